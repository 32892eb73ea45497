//! Stepping through what another version of the open games changes, to take or leave each difference.

use std::{collections::BTreeMap, path::PathBuf, rc::Rc};

use super::copies;
use crate::{
    game::{Difference, Game},
    jobs::compare::{self, Pair},
    library::{GameRef, Library},
    sites::is_address,
    text::counted,
    viewer::{
        command::Command,
        context::{Context, Done},
        dialogs::{Menu, Prompt},
    },
};

struct Offer {
    /// An index into the comparison's pairs.
    pair: usize,
    /// With an index into the pair's differences, which take too much room to keep. None for a game that only the other file has.
    change: Option<(GameRef, usize)>,
}

struct Comparison {
    name: String,
    pairs: Vec<Pair>,
    offers: Vec<Offer>,
}

impl Comparison {
    fn new(name: String, pairs: Vec<Pair>) -> Self {
        let mut offers = Vec::new();
        for (pair, versions) in pairs.iter().enumerate() {
            match versions {
                Pair::Changed { old, .. } => {
                    let change = |difference| Offer { pair, change: Some((old.at, difference)) };
                    offers.extend((0..versions.differences().1.len()).map(change));
                }
                Pair::Added(_) => offers.push(Offer { pair, change: None }),
                Pair::Dropped(_) => {}
            }
        }
        Self { name, pairs, offers }
    }

    fn difference(&self, pair: usize, index: usize) -> Difference {
        self.pairs[pair].differences().1.swap_remove(index)
    }

    /// The other file's game.
    fn theirs(&self, pair: usize) -> Game {
        self.pairs[pair].new_version().map(|version| version.game()).unwrap_or_default()
    }
}

pub(crate) fn command(context: &mut Context, name: &str) -> Done {
    if name.is_empty() {
        let hint = "An edited copy of these games, or a study's address";
        return Prompt::for_command(Command::Compare, "Compare with", hint).open_for_file(context);
    }
    let path = match context.workspace.sources_named(name) {
        Err(_) if is_address(name) => PathBuf::from(name),
        sources => match &sources?[..] {
            [only] => only.path().map_or_else(|| only.name().into(), PathBuf::from),
            _ => return Err("Name one file".into()),
        },
    };
    let ours = context.workspace.library();
    context.run_job(
        "Comparing",
        move |task| {
            let theirs = Library::of_path(&path, ours.opener(), task)?;
            Ok(Comparison::new(theirs.title(), compare::run(&ours, &theirs, task)?))
        },
        |context, comparison| {
            Stepping { comparison: comparison.into(), next: 0, taken: 0, declined: None }.ask(context)
        },
    )
}

#[derive(Clone)]
struct Stepping {
    comparison: Rc<Comparison>,
    next: usize,
    taken: usize,
    /// The last game of the other file in which a difference was left.
    declined: Option<usize>,
}

impl Stepping {
    fn after(&self, taken: usize) -> Self {
        Self { next: self.next + 1, taken: self.taken + taken, ..self.clone() }
    }

    fn ask(self, context: &mut Context) -> Done {
        let comparison = Rc::clone(&self.comparison);
        let Some(&Offer { pair, ref change }) = comparison.offers.get(self.next) else {
            return self.end(context);
        };
        let style = context.style();
        let text = match change {
            Some((game, index)) => {
                let difference = comparison.difference(pair, *index);
                let open = context.workspace.open_game(*game)?;
                let place = difference.place_name(open.game().start(), style);
                if let Some(id) = difference.place_in(open.game()) {
                    open.go_along(id);
                }
                context.show_game(*game, None)?;
                let mut text = format!("{place}: {} {}", comparison.name, difference.describe(style));
                if let Some(error) =
                    comparison.pairs[pair].new_version().and_then(|version| version.error.as_ref())
                {
                    text += &format!("\nTake care: that game has an error ({error}).");
                }
                text
            }
            None => {
                let tags = comparison.theirs(pair).tags;
                format!("{} adds a game: {} {}", comparison.name, tags.title(), tags.occasion())
            }
        };
        let [take, leave, merge, stop] = [(); 4].map(|()| self.clone());
        let mut menu = Menu::new(format!("Difference {} of {}", self.next + 1, comparison.offers.len()))
            .text(text)
            .keyed('y', "Take it", move |context| take.take(context))
            .keyed('n', "Leave it", move |context| {
                Self { declined: Some(pair), ..leave.after(0) }.ask(context)
            });
        // A merge takes a game whole, and so would bring back what was just left out of it.
        if self.declined != Some(pair) {
            menu =
                menu.keyed('m', "Merge the rest, lose nothing", move |context| merge.merge_the_rest(context));
        }
        context.open_dialog(menu.on_cancel(move |context| stop.end(context)))
    }

    fn add_games(&self, context: &mut Context, pairs: &[usize]) -> Done {
        if !pairs.is_empty() {
            let games = pairs.iter().map(|&pair| self.comparison.theirs(pair).into());
            let file = context.file_in_view()?.id();
            context.workspace.add_games(file, games, context.in_view)?;
        }
        Ok(())
    }

    fn take(&self, context: &mut Context) -> Done {
        let mut is_taken = true;
        let offer = &self.comparison.offers[self.next];
        match &offer.change {
            Some((game, index)) => {
                let difference = self.comparison.difference(offer.pair, *index);
                context.workspace.open_game(*game)?;
                is_taken = context.workspace.change(*game)?.edit(|edit| _ = difference.apply(edit));
            }
            None => self.add_games(context, &[offer.pair])?,
        }
        self.after(usize::from(is_taken)).ask(context)?;
        if is_taken {
            Ok(())
        } else {
            Err("The last one was not taken: its move is no longer in the game".into())
        }
    }

    /// Adds what the other versions of the remaining games have, and drops nothing of ours. A version
    /// that may be another game is added as one.
    fn merge_the_rest(&self, context: &mut Context) -> Done {
        let first = self.comparison.offers[self.next].pair;
        let mut versions = BTreeMap::new();
        let mut new_games = Vec::new();
        for (index, pair) in self.comparison.pairs.iter().enumerate().skip(first) {
            match pair {
                Pair::Changed { old, may_be_joined: true, .. } => _ = versions.insert(old.at, index),
                Pair::Changed { .. } | Pair::Added(_) => new_games.push(index),
                Pair::Dropped(_) => {}
            }
        }
        let games: Vec<_> = versions.keys().copied().collect();
        let mut dropped = Vec::new();
        let merged = context.workspace.edit_games(&games, Vec::new(), &mut |workspace, game| {
            let theirs = self.comparison.theirs(versions[&game]);
            dropped.extend(workspace.peek(game)?.tags.merge(&theirs.tags));
            Ok(Box::new(move |edit| _ = edit.merge(&theirs)))
        })?;
        self.add_games(context, &new_games)?;
        let added = counted(new_games.len(), "game");
        context.said(format!(
            "Merged {} and added {added}; {} saves{}",
            counted(merged, "game"),
            context.key_for(Command::Save),
            copies::about_dropped(&dropped)
        ))
    }

    fn end(&self, context: &mut Context) -> Done {
        let Comparison { name, offers, pairs } = &*self.comparison;
        let only_ours = pairs.iter().filter(|pair| matches!(pair, Pair::Dropped(_))).count();
        let mut news = match offers.len() {
            0 => format!("{name} adds and changes nothing"),
            all => format!("Took {} of {}", self.taken, counted(all, "difference")),
        };
        if self.taken > 0 {
            news += &format!("; {} saves", context.key_for(Command::Save));
        }
        if only_ours > 0 {
            news += &format!(". {name} lacks {} of yours; nothing is removed", counted(only_ours, "game"));
        }
        context.said(news)
    }
}
