//! A report on a player: results, openings, rating, clock and, after a review, weaknesses.
//!
//! Each game is boiled down to a [`Played`]. From those, each topic writes its sections and says what
//! it suspects; `findings` keeps the suspicions that chance does not explain.

mod accuracy;
mod chance;
mod clock;
mod findings;
mod json;
mod lines;
mod model;
mod motifs;
mod page;
mod played;
mod player;
mod rating;
mod results;
mod reviewed;
mod speed;
mod text;

#[cfg(test)]
mod tests;

use shakmaty::{ByColor, Color};

use self::{findings::Suspicion, results::Score};
pub(crate) use self::{
    model::{Example, Finding, PlayerReport, Row, Section, SourceNames, Value},
    played::Played,
    player::{Player, Seated},
    reviewed::{LATEST_GAMES, ReviewProgress, review_latest},
};
use crate::text::counted;

/// The names that a note lists, where a report covers several.
const NAMES_LISTED: usize = 5;

/// What the topics have written so far.
#[derive(Default)]
struct Draft {
    sections: Vec<Section>,
    suspicions: Vec<Suspicion>,
}

impl Draft {
    fn add(&mut self, section: Section) {
        if !section.rows.is_empty() {
            self.sections.push(section);
        }
    }
}

/// Oldest first. Games without a date come before the others, in the order of their files.
fn in_order(games: &[Played]) -> Vec<&Played> {
    let mut games: Vec<_> = games.iter().collect();
    games.sort_by_key(|game| game.when());
    games
}

/// Parts the games by a name, the biggest part first. A game without one is left out.
fn parted<'a>(
    games: &[&'a Played],
    name_of: impl Fn(&'a Played) -> Option<&'a str>,
) -> Vec<(&'a str, Vec<&'a Played>)> {
    let mut parts = std::collections::BTreeMap::<_, Vec<_>>::new();
    for &game in games {
        if let Some(name) = name_of(game) {
            parts.entry(name).or_default().push(game);
        }
    }
    let mut parts: Vec<_> = parts.into_iter().collect();
    parts.sort_by_key(|(_, games)| std::cmp::Reverse(games.len()));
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
        notes.push(format!("It covers {} names: {listed}{more}.", names.len()));
    }
    let unfinished = games.iter().filter(|game| game.result.is_none()).count();
    if unfinished > 0 {
        notes.push(format!("Scores leave out {} without a result.", counted(unfinished, "game")));
    }
    notes
}

impl PlayerReport {
    pub(crate) fn new(games: &[Played]) -> Self {
        let games = in_order(games);
        let mut draft = Draft::default();
        results::add(&mut draft, &games);
        lines::add(&mut draft, &games);
        rating::add(&mut draft, &games);
        clock::add(&mut draft, &games);
        accuracy::add(&mut draft, &games);
        let mut dates = games.iter().filter_map(|game| game.date);
        let first_date = dates.next();
        let names = parted(&games, |game| Some(&game.name));
        Self {
            player: names.first().map(|(name, _)| (*name).to_owned()).unwrap_or_default(),
            period: first_date.zip(dates.next_back().or(first_date)),
            scores: ByColor::new_with(|color| Score::of(&with_color(&games, color))),
            lost_on_time: games.iter().filter(|game| game.flagged == Some(game.color)).count(),
            reviewed: games.iter().filter(|game| game.review.is_some()).count(),
            notes: notes(&games),
            comparisons: draft.suspicions.len(),
            findings: findings::confirm(draft.suspicions, &games),
            sections: draft.sections,
        }
    }
}
