//! Making exercises from a player's errors.

use std::{
    collections::{BTreeSet, HashSet},
    path::{Path, PathBuf},
};

use shakmaty::Color;

use super::{collecting, files, jobs, reviewing, roster::Roster};
use crate::{
    app::{Advance, Context, Done, Menu, Tools, listing::Listed},
    game::Game,
    pgn::Source,
    review::{PuzzleEvent, PuzzleFinder},
    text::counted,
};

pub(in crate::app) fn command(context: &mut Context, name: &str) -> Done {
    jobs::with_player(context, name, "Puzzles from whose mistakes?", |context, name| {
        let name = name.to_owned();
        collecting::with_file(context, "", "puzzles.pgn", move |context, path| make(context, &name, path))
    })
}

/// The positions that a file has exercises for already. One that is not there yet has none.
fn known_starts(tools: &Tools, path: &Path) -> HashSet<String> {
    let Ok(collection) = tools.opener.open(Source::File(path.into()), || ()) else { return HashSet::new() };
    let indexes = 0..collection.catalog_of(usize::MAX).len();
    indexes.filter_map(|index| Some(collection.read(index).ok()??.game.start().fen())).collect()
}

/// Goes through the marked games, or else all of the player's, from the last to the first.
fn make(context: &mut Context, name: &str, path: PathBuf) -> Done {
    let roster = Roster::new(context, name);
    let feed = context.workspace.feed(None);
    let marked = context.listing.marked.clone();
    let settings = context.settings.clone();
    let effort = reviewing::usual_effort(context);
    let file = path.clone();
    let find = move |tools: &Tools| {
        let studied = roster.study(tools, |_, _, _| ())?;
        let names: BTreeSet<_> = studied.seated.iter().map(|seated| seated.name.as_str()).collect();
        let listed =
            studied.seated.iter().rev().filter_map(|seated| Listed::of_match(&studied.games, seated.game));
        let games =
            listed.map(|listed| listed.game).filter(|game| marked.is_empty() || marked.contains(game));
        let feed = feed.only(games.collect());
        let all = feed.len();
        let known = known_starts(tools, &file);
        let mut found: Vec<Game> = Vec::new();
        let mut done = 0;
        let tell = |done: usize, found: usize| {
            let words = format!("{} from {done} of {all} games. Esc keeps these.", counted(found, "puzzle"));
            (tools.tell)(Advance { words, fraction: Some(done as f64 / all.max(1) as f64) });
        };
        let mut read_failure = None;
        let mut troubles = tools.with_review(&settings, effort, |review, troubles| {
            let is_wanted = |game: &Game, side: Color| names.contains(game.tags.player(side));
            let games = feed.games().map_while(|read| read.map_err(|why| read_failure = Some(why)).ok());
            PuzzleFinder { review, is_wanted: &is_wanted }.run(games, |event| {
                match event {
                    PuzzleEvent::Engine { .. } | PuzzleEvent::Advanced { .. } => {}
                    PuzzleEvent::TableProblem(problem) => troubles.push(problem.to_string()),
                    PuzzleEvent::Finished { exercises: Err(refusal), .. } => {
                        troubles.push(refusal.to_string())
                    }
                    PuzzleEvent::Finished { exercises: Ok(exercises), .. } => {
                        done += 1;
                        found.extend(exercises.into_iter().filter(|new| !known.contains(&new.start().fen())));
                    }
                }
                tell(done, found.len());
            })
        });
        troubles.extend(read_failure);
        Ok((found, troubles))
    };
    context.run_errand("Making puzzles", find, move |context, (found, troubles)| {
        let trouble = troubles.last().map(|trouble| format!("Not every game was used: {trouble}"));
        if found.is_empty() {
            return Err(
                trouble.unwrap_or("No new puzzle was found: one needs an error with one clear answer".into())
            );
        }
        let file = path.clone();
        collecting::add(
            context,
            path,
            "puzzle",
            |_| Ok(found),
            move |context, _| offer_to_solve(context, file, trouble),
        )
    })
}

fn offer_to_solve(context: &mut Context, path: PathBuf, trouble: Option<String>) -> Done {
    let news = context.message.iter().map(|message| message.text.clone()).chain(trouble);
    let menu = Menu::new("Your puzzles")
        .text(news.collect::<Vec<_>>().join(". "))
        .item("Solve them now", move |context| {
            let source = Source::File(path.clone());
            files::unless_unsaved(context, "open them", move |context| {
                files::open(context, vec![source.clone()])?;
                files::show_beginning(context)?;
                context.then_run("train exercises")
            })
        })
        .item("Later", |_| Ok(()));
    context.open_dialog(menu)
}
