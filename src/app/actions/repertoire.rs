//! Checking games against the repertoires that the user trains.

use std::path::Path;

use super::{
    games, jobs,
    roster::{Roster, Studied, picked},
    training,
};
use crate::{
    app::{Context, Done, Outline, Studies, Tools, studies::Book},
    library::Match,
    pgn::Source,
    rules::{Style, color_name},
    text::counted,
    training::repertoire::{Coverage, Departure, Group, LeftBy, Replies, group_departures},
    workspace::Searchable,
};

const GAPS_SHOWN: usize = 10;

struct Checked {
    book: Book,
    /// The player's games with the repertoire's colour.
    games: usize,
    groups: Vec<Group>,
    coverage: Option<Coverage>,
}

pub(in crate::app) fn go_to_departure(context: &mut Context) -> Done {
    let game = context.in_view.ok_or("No game is chosen")?;
    let departure = context.studies.departure(&context.workspace.peek(game)?, context.bottom());
    let departure = departure.ok_or(
        "This game follows none of your repertoires for the colour at the bottom, or never leaves it",
    )?;
    context.show_game(game, Some(departure.ply + 1))
}

fn coverages(tools: &Tools, reference: &Path, books: &[Book]) -> Result<Vec<Coverage>, String> {
    let opened = Source::find(reference).and_then(|source| tools.opener.open(source, || ()));
    let collection = opened.map_err(|error| error.to_string())?;
    let count = collection.catalog_of(usize::MAX).len();
    let mut replies = vec![Replies::default(); books.len()];
    for index in 0..count {
        tools.count(index, count)?;
        let reading =
            collection.read(index).map_err(|error| collection.source().unreadable(error).to_string())?;
        for (book, replies) in books.iter().zip(&mut replies) {
            reading.iter().for_each(|reading| replies.add_game(&book.repertoire, &reading.game));
        }
    }
    Ok(books.iter().zip(&replies).map(|(book, replies)| book.repertoire.coverage(replies)).collect())
}

pub(in crate::app) fn check(context: &mut Context, name: &str) -> Done {
    jobs::with_player(context, name, "Whose games?", |context, name| {
        let roster = Roster::new(context, name);
        let now = (context.clock)();
        let reference = context.settings.reference.clone();
        let work = move |tools: &Tools| {
            let books = Studies::of(&training::load_agenda(tools, now)?, now).books;
            if books.is_empty() {
                return Err(
                    "you train no repertoire yet: open one and type :train, and it becomes yours".into()
                );
            }
            let Studied { games, seated } = roster.study(tools, |_, game, color| {
                let of_book =
                    |book: &Book| book.repertoire.departure(game).filter(|_| book.repertoire.side() == color);
                books.iter().map(of_book).collect::<Vec<_>>()
            })?;
            let coverages = reference.map(|path| coverages(tools, &path, &books)).transpose()?;
            let mut coverages = coverages.into_iter().flatten();
            let mut all = Vec::new();
            for (index, book) in books.into_iter().enumerate() {
                let own = seated.iter().filter(|seated| seated.color == book.repertoire.side());
                let departures: Vec<(Match, Departure)> = own
                    .clone()
                    .filter_map(|seated| Some((seated.game, seated.value[index].clone()?)))
                    .collect();
                let groups = group_departures(departures);
                all.push(Checked { games: own.count(), book, groups, coverage: coverages.next() });
            }
            Ok((games, all))
        };
        context.run_errand("Checking the games", work, |context, (games, all)| show(context, &games, &all))
    })
}

fn add_departures(outline: &mut Outline, games: &Searchable, checked: &Checked, style: Style) {
    let repertoire = &checked.book.repertoire;
    for group in checked.groups.iter().filter(|group| group.departure.left_by.is_some()) {
        let departure = &group.departure;
        let words = match departure.left_by {
            Some(LeftBy::End) => "The line ends".into(),
            _ => departure.describe(style),
        };
        let text = match repertoire.path_to_departure(departure).spell(style) {
            path if departure.ply == 0 || path.is_empty() => words.clone(),
            path => format!("{words}\n  after {path}"),
        };
        // Each game opens on the move that left, where the board shows the repertoire's.
        let after: Vec<_> =
            group.games.iter().map(|&at| Match { ply: at.ply.map(|ply| ply + 1), ..at }).collect();
        let picked = picked(&words, games, &after);
        let side = repertoire.side();
        outline.link(text, counted(group.games.len(), "game"), move |context| {
            games::open_picked(context, &picked)?;
            context.desk.is_flipped = side.is_black();
            Ok(())
        });
    }
}

fn add_gaps(outline: &mut Outline, checked: &Checked, style: Style) {
    let Some(coverage) = &checked.coverage else { return };
    let reference = counted(coverage.reference_games, "reference game");
    let Some(covered) = coverage.covered else {
        return outline.fact(format!("None of {reference} reaches it."), "");
    };
    outline.heading(format!("The biggest gaps in {}", checked.book.name), "share");
    outline.fact(format!("By {reference}, it answers {:.0}% of the likely replies.", 100.0 * covered), "");
    for gap in coverage.gaps.iter().take(GAPS_SHOWN) {
        let text = format!("{} {}", gap.position.spell_numbered(gap.reply, style), gap.after.as_place(style));
        outline.fact(text, format!("{:.1}%", 100.0 * gap.share));
    }
}

fn show(context: &mut Context, games: &Searchable, all: &[Checked]) -> Done {
    let mut outline = Outline::new("Where the games left your repertoire");
    for checked in all {
        let side = color_name(checked.book.repertoire.side());
        outline.heading(format!("{}, for {side}", checked.book.name), counted(checked.games, "game"));
        add_departures(&mut outline, games, checked, context.style());
        add_gaps(&mut outline, checked, context.style());
    }
    if context.settings.reference.is_none() {
        outline.heading("Gaps", "");
        outline.fact("To see which likely replies it lacks, name master games with :set reference FILE.", "");
    }
    context.open_dialog(outline)
}
