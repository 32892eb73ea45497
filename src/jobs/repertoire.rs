//! Checking a repertoire: its size, where a player's games left it, and its gaps.

use std::collections::HashMap;

use serde_json::{Value as Json, json};
use shakmaty::Color;

use super::JobError;
use crate::{
    document::{Column, Document, Example, Row, Section, Shape, Value, column, game_json},
    library::{Filter, Library, Match, Opener, PlayersGame, ReadGame, Selection},
    pgn::Source,
    rules::{Style, color_name},
    store::{Folders, answers::trained_files},
    task::Task,
    text::counted,
    training::repertoire::{Departure, Group, LeftBy, Repertoire, Replies, group_departures},
};

const GAMES: Column = column("games", "Games");
/// A row names so many of its latest games.
const EXAMPLES: usize = 3;
/// More departures of one game each than this would bury those that come again.
const MOST_SINGLES: usize = 3;

#[derive(Clone)]
pub(crate) struct Options {
    /// The player, whose own games are in `games`.
    pub(crate) player: Option<String>,
    pub(crate) games: Option<Library>,
    /// Games that show what opponents play.
    pub(crate) reference: Option<Library>,
    pub(crate) style: Style,
}

/// The repertoire, and how many chapters it has.
fn read(library: &Library, side: Color, task: &Task) -> Result<(Repertoire, usize), JobError> {
    let mut games = library.games(&Selection::default(), task);
    let chapters: Vec<_> = games.by_ref().map(|(_, game)| game).collect();
    games.finish()?;
    let mut repertoire = Repertoire::new(&chapters, side);
    repertoire.file = library.sources().find_map(Source::path).map(Into::into);
    Ok((repertoire, chapters.len()))
}

/// The files of the repertoires that the person with these folders trains.
fn trained(folders: &Folders, opener: &Opener, task: &Task) -> Result<Vec<(Library, Color)>, JobError> {
    let mut found = Vec::new();
    for file in trained_files(folders)? {
        let Some(side) = file.subject.side() else { continue };
        let source = Source::File(file.path.clone());
        if file.path.exists() {
            found.push((Library::of_sources(vec![source], &opener.guessing_encodings()), side));
        } else {
            task.warn(format!("{} has moved or gone", source.name()));
        }
    }
    Ok(found)
}

pub(crate) fn read_trained(
    folders: &Folders,
    opener: &Opener,
    task: &Task,
) -> Result<Vec<Repertoire>, JobError> {
    trained(folders, opener, task)?.iter().map(|(library, side)| Ok(read(library, *side, task)?.0)).collect()
}

/// Each game of the library is a chapter of the repertoire of `side`.
pub(crate) fn run(
    library: &Library,
    side: Color,
    options: &Options,
    task: &Task,
) -> Result<Document, JobError> {
    let (repertoire, chapters) = read(library, side, task)?;
    let positions = repertoire.answered_positions();
    let mut document = Document::new(library.title(), options.games.as_ref().unwrap_or(library));
    let [answers, chapters] = [counted(positions, "position"), counted(chapters, "chapter")];
    document.subtitle = format!("{answers} with an answer for {}, in {chapters}", color_name(side));
    document.notes = repertoire.left_out();
    document.json = json!({"positions": positions, "left_out": document.notes, "games": [], "gaps": []});
    let filter = options.player.as_deref().map(Filter::of_player);
    if let Some(reference) = &options.reference {
        let replies = count_replies(reference, &repertoire, filter.as_ref(), task)?;
        add_gaps(&mut document, &repertoire, &replies, options.style);
    }
    if let (Some(filter), Some(_)) = (&filter, &options.games) {
        add_departures(&mut document, &repertoire, &filter.clone().into(), options.style, task)?;
    }
    Ok(document)
}

/// The same for each repertoire that the user trains, with its side.
pub(crate) fn run_on_trained(
    folders: &Folders,
    games: &Library,
    options: &Options,
    task: &Task,
) -> Result<Vec<(Color, Document)>, JobError> {
    let mut documents = Vec::new();
    for (library, side) in trained(folders, games.opener(), task)? {
        documents.push((side, run(&library, side, options, task)?));
    }
    if documents.is_empty() { Err(JobError::NoRepertoire) } else { Ok(documents) }
}

fn departure_json(departure: Option<&Departure>) -> Json {
    let Some(departure) = departure else {
        return json!({"ply": null, "left_by": null, "played": null, "expected": []});
    };
    let san = |&play| departure.position.san(play);
    json!({
        "ply": departure.ply,
        "left_by": departure.left_by,
        "played": departure.played.as_ref().map(san),
        "expected": departure.expected.iter().map(san).collect::<Vec<_>>(),
    })
}

/// Each game opens on the move that left, where the board shows the repertoire's.
fn after_leaving(at: Match) -> Match {
    at.at_ply(at.ply.unwrap_or(0) as usize + 1)
}

fn departure_row(
    group: &Group,
    captions: &dyn Fn(Match) -> String,
    repertoire: &Repertoire,
    style: Style,
    library: &Library,
) -> Row {
    let departure = &group.departure;
    let path = repertoire.path_to(departure.entry);
    let mut json = departure_json(Some(departure));
    json["after"] = path.sans().into();
    json["games"] = group.games.iter().map(|&at| game_json(at, library)).collect();
    let mut words = departure.describe(style);
    if departure.left_by == Some(LeftBy::End) {
        json["played"] = Json::Null;
        words = "The line ends".into();
    }
    let latest = &group.games[group.games.len().saturating_sub(EXAMPLES)..];
    let examples = latest
        .iter()
        .map(|&game| Example { game, caption: captions(game), link: None, replay: None })
        .collect();
    let games = group.games.iter().copied().map(after_leaving).collect();
    let row =
        Row::new(format!("{words}\n{}", path.as_place(style)), vec![Value::Count(group.games.len())], games);
    // The user's own departure is mended at the position before it.
    let reply = departure.played.filter(|_| departure.position.turn() != repertoire.side());
    Row { examples, json: Some(json), board: repertoire.link(path, reply), ..row }
}

/// The games that left a repertoire, each with its caption, by where they did.
pub(super) fn departures_section(
    repertoire: &Repertoire,
    left: Vec<(Match, Departure, String)>,
    style: Style,
    library: &Library,
) -> Section {
    let titles: HashMap<_, _> = left.iter().map(|(at, _, title)| (at.game, title.clone())).collect();
    let captions = |at: Match| titles[&at.game].clone();
    let groups = group_departures(left.into_iter().map(|(at, departure, _)| (at, departure)));
    let singles = groups.iter().filter(|group| group.games.len() == 1).count();
    Section {
        rows: groups
            .iter()
            .map(|group| departure_row(group, &captions, repertoire, style, library))
            .collect(),
        shape: Shape::Ranked,
        folded: if singles > MOST_SINGLES && singles < groups.len() { singles } else { 0 },
        ..Section::new("departures", "Where they left it, the commonest first", &[GAMES])
    }
}

fn add_departures(
    document: &mut Document,
    repertoire: &Repertoire,
    selection: &Selection,
    style: Style,
    task: &Task,
) -> Result<(), JobError> {
    let library = &document.library;
    let mut found = library
        .games_of_player(selection, task, |_, game, _| (repertoire.departure(game), game.tags.title()))?;
    let player = found[0].name.clone();
    found.retain(|game| game.color == repertoire.side());
    let to_json = |game: &PlayersGame<(Option<Departure>, String)>| {
        library.name_of(game.at.game).added_to(departure_json(game.value.0.as_ref()))
    };
    document.json["games"] = found.iter().map(to_json).collect();

    let title =
        format!("{} of {player} with {}", counted(found.len(), "game"), color_name(repertoire.side()));
    let mut totals = Section::new("", title, &[GAMES]);
    for (left_by, label) in [
        (Some(Some(LeftBy::Player)), "You left it first"),
        (Some(Some(LeftBy::Opponent)), "The opponent left it first"),
        (Some(Some(LeftBy::End)), "Reached the end of a line"),
        (Some(None), "Stopped inside it"),
        (None, "Never reached it"),
    ] {
        let alike = found.iter().filter(|game| game.value.0.as_ref().map(|left| left.left_by) == left_by);
        let games: Vec<_> =
            alike.map(|game| game.at.at_ply(game.value.0.as_ref().map_or(0, |left| left.ply + 1))).collect();
        if !games.is_empty() {
            totals.rows.push(Row::new(label, vec![Value::Count(games.len())], games));
        }
    }

    let left = found.into_iter().filter_map(|game| Some((game.at, game.value.0?, game.value.1)));
    let departures = departures_section(repertoire, left.collect(), style, library);
    document.sections.extend([departures, totals]);
    Ok(())
}

/// What the player replies with the other colour says nothing about opponents, and is left out.
fn count_replies(
    reference: &Library,
    repertoire: &Repertoire,
    player: Option<&Filter>,
    task: &Task,
) -> Result<Replies, JobError> {
    let player = player.and_then(Filter::player);
    let each = |replies: &mut Replies, ReadGame { reading, .. }: ReadGame| {
        reading.problems.retain(|problem| problem.is_error());
        let opponent = reading.game.tags.get(color_name(!repertoire.side()));
        if !player.zip(opponent).is_some_and(|(player, name)| player.matches_words_of(name)) {
            replies.add_game(repertoire, &reading.game);
        }
        Ok(())
    };
    let mut all = Replies::default();
    reference.read_all(&Selection::default(), task, each, |replies| {
        all.merge(replies);
        Ok::<_, JobError>(())
    })?;
    Ok(all)
}

fn add_gaps(document: &mut Document, repertoire: &Repertoire, replies: &Replies, style: Style) {
    const COLUMNS: &[Column] = &[column("share", "Share"), GAMES];
    let coverage = repertoire.coverage(replies);
    let games = counted(coverage.reference_games, "reference game");
    document.json["coverage"] = coverage.covered.into();
    document.notes.push(match coverage.covered {
        Some(covered) => format!("By {games}, it answers {:.1}% of the likely replies.", 100.0 * covered),
        None => format!("In {games}, no opponent had a move to make inside the repertoire."),
    });
    let mut section = Section { shape: Shape::Ranked, ..Section::new("gaps", "The biggest gaps", COLUMNS) };
    section.note =
        "The share of your games that would meet the reply, and the reference games with it.".into();
    for gap in &coverage.gaps {
        let json = json!({
            "start": gap.after.start.fen(),
            "after": gap.after.sans(),
            "reply": gap.position.san(gap.reply),
            "share": gap.share,
            "games": gap.games,
        });
        let label =
            format!("{} {}", gap.position.spell_numbered(gap.reply, style), gap.after.as_place(style));
        let values = vec![Value::percent(Some(gap.share)), Value::Count(gap.games)];
        let board = repertoire.link(gap.after.clone(), Some(gap.reply));
        section.rows.push(Row { json: Some(json), board, ..Row::new(label, values, Vec::new()) });
    }
    if !section.rows.is_empty() {
        document.sections.push(section);
    }
}
