//! A report on a player: results, openings, rating, clock and, after a review, weaknesses.
//!
//! Each game is boiled down to a [`Played`]. From those, each topic writes its sections and says what
//! it suspects; `findings` keeps the suspicions that chance does not explain.

mod accuracy;
mod chance;
mod clock;
mod findings;
mod lines;
mod motifs;
pub(crate) mod opponent;
mod played;
mod pools;
mod rating;
mod results;
mod reviewed;

#[cfg(test)]
mod tests;

use std::{cmp::Reverse, collections::BTreeMap};

use serde_json::json;
use shakmaty::{ByColor, Color};

use self::{findings::Suspicion, played::Played, results::Scoreline};
use super::JobError;
use crate::{
    document::{Column, Document, Row, Section, Shape, column, game_json},
    library::{Library, Selection},
    order::OrderBy,
    review::Review,
    task::Task,
    text::{counted, grouped},
};

pub(crate) use self::reviewed::LATEST_GAMES;

const GAMES: Column = column("games", "Games");
const PLAYER: Column = column("player", "Player");
const OPPONENTS: Column = column("opponents", "Opponents");
/// Scripts can rely on these being there, even if the games give no row.
const ALWAYS_IN_JSON: [&str; 8] =
    ["colors", "speeds", "strengths", "openings", "lines", "ratings", "time_left", "time_trouble"];

/// The names that a note lists, where a report covers several.
const NAMES_LISTED: usize = 5;

pub(crate) struct Options {
    /// Its filter names the player.
    pub(crate) selection: Selection,
    /// How to review the latest games, and how many.
    pub(crate) review: Option<(Review, usize)>,
}

/// A review that is stopped or fails still leaves a report, on the games that it finished.
pub(crate) fn run(library: &Library, options: &Options, task: &Task) -> Result<Document, JobError> {
    let found = library.games_of_player(&options.selection, task, Played::of)?;
    let mut games: Vec<_> = found.into_iter().map(|game| game.value).collect();
    if let Some((review, latest)) = &options.review {
        let outcome = reviewed::review_latest(review, &mut games, *latest, task);
        super::end_engine_work(outcome, games.iter().any(|game| game.review.is_some()), task)?;
    }
    Ok(document(games, library))
}

fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut count = 0;
    let sum: f64 = values.into_iter().inspect(|_| count += 1).sum();
    (count > 0).then(|| sum / f64::from(count))
}

/// A share as a sentence gives it.
fn in_percent(share: Option<f64>) -> String {
    format!("{:.0}%", 100.0 * share.unwrap_or_default())
}

/// What the topics have written so far.
#[derive(Default)]
struct ReportDraft {
    sections: Vec<Section>,
    suspicions: Vec<Suspicion>,
}

impl ReportDraft {
    fn add(&mut self, section: Section) {
        if !section.rows.is_empty() {
            self.sections.push(section);
        }
    }
}

/// Parts the games by a name, the biggest part first. A game without one is left out.
fn parted<'a>(
    games: &[&'a Played],
    name_of: impl Fn(&'a Played) -> Option<&'a str>,
) -> Vec<(&'a str, Vec<&'a Played>)> {
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    for &game in games {
        if let Some(name) = name_of(game) {
            parts.entry(name).or_default().push(game);
        }
    }
    let mut parts: Vec<_> = parts.into_iter().collect();
    parts.order_by_key(|(_, games)| Reverse(games.len()));
    parts
}

fn with_color<'a>(games: &[&'a Played], color: Color) -> Vec<&'a Played> {
    games.iter().copied().filter(|game| game.color == color).collect()
}

fn notes(games: &[&Played]) -> Vec<String> {
    let mut notes = Vec::new();
    let names = parted(games, |game| Some(&game.name));
    if names.len() > 1 {
        let listed = names.iter().take(NAMES_LISTED).map(|(name, games)| format!("{name} ({})", games.len()));
        let more = if names.len() > NAMES_LISTED { "; …" } else { "" };
        let listed = listed.collect::<Vec<_>>().join("; ");
        notes.push(format!("It covers {} spellings: {listed}{more}.", names.len()));
    }
    let unfinished = games.iter().filter(|game| game.result.is_none()).count();
    if unfinished > 0 {
        notes.push(format!("Scores leave out {} without a result.", counted(unfinished, "game")));
    }
    notes
}

/// The games that a report covers, in one line.
fn subtitle(games: &[&Played], reviewed: usize) -> String {
    let mut text = if games.len() == 1 { "1 game".into() } else { format!("{} games", grouped(games.len())) };
    let mut dates = games.iter().filter_map(|game| game.date());
    match (dates.next(), dates.next_back()) {
        (Some(first), Some(last)) if first != last => text += &format!(", {first} to {last}"),
        (Some(only), _) => text += &format!(", {only}"),
        (None, _) => {}
    }
    if reviewed > 0 {
        text += &format!("; {} reviewed", grouped(reviewed));
    }
    text
}

fn findings_section(suspicions: Vec<Suspicion>, played: &[&Played], library: &Library) -> Section {
    let comparisons = suspicions.len();
    let findings = findings::confirm(suspicions);
    let mut section = Section { shape: Shape::Numbered, ..Section::new("findings", "What to work on", &[]) };
    let tested = counted(comparisons, "comparison");
    section.note = match (findings.len(), comparisons) {
        (_, 0) => "There are too few games to tell a weakness from chance.".into(),
        (0, _) => format!("In {tested}, no weakness stands out from chance. Take the tables as hints."),
        _ => format!("These stand out from chance in {tested}. Other differences in the tables may not."),
    };
    for Suspicion { sentence, games, telling, topic, chance, .. } in findings {
        let examples = findings::examples(&telling, played);
        let json = json!({
            "text": sentence,
            "topic": topic,
            "count": games.len(),
            "chance": chance,
            "examples": examples.iter().map(|example| game_json(example.game, library)).collect::<Vec<_>>(),
            "in": games.iter().map(|&at| game_json(at, library)).collect::<Vec<_>>(),
        });
        section.rows.push(Row { examples, json: Some(json), ..Row::new(sentence, Vec::new(), games) });
    }
    section
}

fn document(mut games: Vec<Played>, library: &Library) -> Document {
    // Games without a date come before the others, in the order of their files.
    games.order_by_key(|game| game.began);
    pools::settle(&mut games);
    let games: Vec<_> = games.iter().collect();
    let mut draft = ReportDraft::default();
    results::add(&mut draft, &games);
    lines::add(&mut draft, &games);
    rating::add(&mut draft, &games);
    clock::add(&mut draft, &games);
    accuracy::add(&mut draft, &games);
    let comparisons = draft.suspicions.len();
    draft.sections.insert(0, findings_section(draft.suspicions, &games, library));

    let player = parted(&games, |game| Some(&game.name)).first().map(|(name, _)| *name).unwrap_or_default();
    let scores = ByColor::new_with(|color| Scoreline::of(&with_color(&games, color)));
    let reviewed = games.iter().filter(|game| game.review.is_some()).count();
    let notes = notes(&games);
    let mut json = json!({
        "player": player,
        "games": games.len(),
        "white": scores.white,
        "black": scores.black,
        "lost_on_time": games.iter().filter(|game| game.flagged == Some(game.color)).count(),
        "reviewed": reviewed,
        "notes": notes,
        "comparisons": comparisons,
    });
    for key in ALWAYS_IN_JSON {
        json[key] = json!([]);
    }
    let subtitle = subtitle(&games, reviewed);
    Document { subtitle, notes, sections: draft.sections, json, ..Document::new(player, library) }
}
