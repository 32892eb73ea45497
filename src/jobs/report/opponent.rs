//! One page on an opponent: where their games meet the user's repertoire, what they play, and where they do badly.

use std::collections::HashSet;

use serde_json::json;
use shakmaty::Color;

use super::{GAMES, ReportDraft, lines, parted, played::Played, pools, results::Scoreline, subtitle};
use crate::{
    document::{BoardLink, Column, Document, Row, Section, Shape, Value, Within, column},
    jobs::JobError,
    library::{Library, Selection},
    order::OrderBy,
    rules::{Position, Style, color_name},
    task::Task,
    training::repertoire::{Meeting, Repertoire, meetings},
};

/// So many rows of each section fit on a screen.
const ROWS_SHOWN: usize = 4;
/// So many of the latest games with the colour tell what they play now.
const RECENT_GAMES: usize = 25;
/// A line that is less likely than this is not drilled.
const WORTH_DRILLING: f64 = 0.01;
const WORTH_MENTIONING: f64 = 0.05;
const CHANCE: &[Column] = &[column("chance", "Chance"), GAMES];
const SCORE: Column = column("score", "Score");

pub(crate) struct Options {
    /// Its filter names the opponent.
    pub(crate) selection: Selection,
    /// The user's colour.
    pub(crate) side: Color,
    /// The user's, for either colour.
    pub(crate) repertoires: Vec<Repertoire>,
    pub(crate) style: Style,
}

pub(crate) struct Preparation {
    pub(crate) document: Document,
    /// The keys of the positions in the likely lines.
    pub(crate) likely: HashSet<u64>,
    pub(crate) has_repertoire: bool,
}

fn ranked(
    key: &'static str,
    title: impl Into<String>,
    columns: &'static [Column],
    rows: Vec<Row>,
) -> Section {
    Section {
        folded: rows.len().saturating_sub(ROWS_SHOWN),
        rows,
        shape: Shape::Ranked,
        ..Section::new(key, title, columns)
    }
}

fn meeting_row(meeting: &Meeting, repertoires: &[Repertoire], style: Style) -> Row {
    let Meeting { path, unanswered, share, games } = meeting;
    let moves = path.start.spell_line(&Vec::from_iter(path.plays.iter().copied().chain(*unanswered)), style);
    let end = path.start.after_line(&path.plays);
    let board = repertoires
        .iter()
        .find(|repertoire| repertoire.find(&end).is_some())
        .and_then(|own| own.link(path.clone(), *unanswered));
    Row {
        board,
        ..Row::new(moves, vec![Value::percent(Some(*share)), Value::Count(games.len())], games.clone())
    }
}

/// Gives a row the position that its last game opens at.
fn with_board(row: Row, games: &[&Played]) -> Row {
    let board = row.games.last().and_then(|at| {
        let game = games.iter().find(|game| game.at.game == at.game)?;
        let plays = game.plays.get(..at.ply? as usize)?.to_vec();
        Some(BoardLink {
            start: game.start.clone(),
            plays,
            reply: None,
            side: game.color,
            within: Within::GamesOf(game.name.clone()),
            against: None,
        })
    });
    Row { board, group: None, ..row }
}

fn openings(games: &[&Played]) -> Section {
    const COLUMNS: &[Column] = &[column("recent", "Lately"), column("overall", "Overall"), GAMES, SCORE];
    let recent = &games[games.len().saturating_sub(RECENT_GAMES)..];
    let mut rows = Vec::new();
    for (family, own) in parted(games, |game| Some(&game.opening.as_ref()?.family)) {
        let lately = recent
            .iter()
            .filter(|game| game.opening.as_ref().is_some_and(|opening| opening.family == family))
            .count();
        let [lately, overall] =
            [(lately, recent.len()), (own.len(), games.len())].map(|(part, all)| part as f64 / all as f64);
        let values = vec![
            Value::percent(Some(lately)),
            Value::percent(Some(overall)),
            Value::Count(own.len()),
            Value::percent(Scoreline::of(&own).share()),
        ];
        let places = own
            .iter()
            .map(|game| game.at_ply(game.opening.as_ref().map_or(0, |opening| opening.ply)))
            .collect();
        rows.push((lately + overall, with_board(Row::new(family, values, places), games)));
    }
    rows.order_by(|(one, _), (other, _)| other.total_cmp(one));
    let title = format!("What they play (lately: the last {})", recent.len());
    ranked("openings", title, COLUMNS, rows.into_iter().map(|(_, row)| row).collect())
}

fn worst_lines(games: &[&Played]) -> Section {
    let mut draft = ReportDraft::default();
    lines::add(&mut draft, games);
    let row = |row: Row| {
        let values = vec![row.values[0], row.values[4]];
        with_board(Row { values, ..row }, games)
    };
    ranked(
        "lines",
        "Where they score worst",
        &[GAMES, SCORE],
        draft.sections.into_iter().flat_map(|section| section.rows).map(row).collect(),
    )
}

fn latest(games: &[&Played]) -> Section {
    let row = |game: &&Played| Row::new(game.caption(None), Vec::new(), vec![game.at]);
    ranked("latest", "Their latest games", &[], games.iter().rev().take(RECENT_GAMES).map(row).collect())
}

fn likely_positions(met: &[Meeting]) -> HashSet<u64> {
    let mut keys = HashSet::new();
    for Meeting { path, .. } in met.iter().filter(|meeting| meeting.share >= WORTH_DRILLING) {
        let mut position = path.start.clone();
        for &play in &path.plays {
            keys.insert(position.key());
            position.play(play);
        }
    }
    keys
}

pub(crate) fn run(library: &Library, mut options: Options, task: &Task) -> Result<Preparation, JobError> {
    let (side, style) = (options.side, options.style);
    let mut all: Vec<_> = library
        .games_of_player(&options.selection, task, Played::of)?
        .into_iter()
        .map(|game| game.value)
        .collect();
    all.order_by_key(|game| game.began);
    pools::settle(&mut all);
    // The fullest spelling fits the fewest other people.
    let name = all.iter().map(|game| &game.name).max_by_key(|name| name.len()).cloned().unwrap_or_default();
    all.iter_mut().for_each(|game| game.name.clone_from(&name));
    let games: Vec<_> =
        all.iter().filter(|game| game.color != side && game.start == Position::default()).collect();
    if games.is_empty() {
        return Err(JobError::NoGamesWith(name, color_name(!side)));
    }
    options.repertoires.retain(|repertoire| repertoire.side() == side);
    let met = meetings(&options.repertoires, games.iter().map(|game| (game.at, &game.plays[..])));
    let rows = |is_gap: bool| {
        let alike = met.iter().filter(|meeting| meeting.unanswered.is_some() == is_gap);
        alike.map(|meeting| meeting_row(meeting, &options.repertoires, style)).collect()
    };
    let mut sections = vec![
        ranked("likely", "The lines that you will probably get", CHANCE, rows(false)),
        ranked("gaps", "Where you have no answer", CHANCE, rows(true)),
        openings(&games),
        worst_lines(&games),
        latest(&games),
    ];
    sections.retain(|section| !section.rows.is_empty());
    if let [only] = Vec::from_iter(library.sources())[..] {
        for board in
            sections.iter_mut().flat_map(|section| &mut section.rows).filter_map(|row| row.board.as_mut())
        {
            board.against = only.path().map(|path| (path.to_owned(), name.clone()));
        }
    }

    let rating = all.iter().rev().find_map(|game| game.written_rating);
    let score = Scoreline::of(&games)
        .share()
        .map(|share| format!("Scores {:.0}% with {}.", 100.0 * share, color_name(!side)));
    let mut facts =
        Vec::from_iter(rating.map(|rating| format!("Last rated {rating}.")).into_iter().chain(score));
    let has_repertoire = !options.repertoires.is_empty();
    let open: f64 =
        met.iter().filter(|meeting| meeting.unanswered.is_some()).map(|meeting| meeting.share).sum();
    facts.push(match (has_repertoire, met.is_empty()) {
        (false, _) => format!("You have no repertoire with {} yet.", color_name(side)),
        (true, true) => "None of these games meets your repertoire.".into(),
        (true, false) => {
            format!("The chance of a move that you have no answer to is {:.0}%.", 100.0 * open.abs())
        }
    });
    let unmet = 1.0 - met.iter().map(|meeting| meeting.share).sum::<f64>();
    if !met.is_empty() && unmet >= WORTH_MENTIONING {
        facts.push(format!(
            "Another {:.0}% goes to lines that are rare or missing in their games.",
            100.0 * unmet
        ));
    }
    let document = Document {
        subtitle: subtitle(&games, 0),
        notes: vec![facts.join(" ")],
        sections,
        json: json!({"player": name, "games": games.len(), "rating": rating, "likely": [], "gaps": []}),
        ..Document::new(format!("{name} with {}", color_name(!side)), library)
    };
    Ok(Preparation { document, likely: likely_positions(&met), has_repertoire })
}
