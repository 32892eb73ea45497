//! Score and performance by colour, speed, opponent's strength and opening.

use std::ops::RangeInclusive;

use serde::Serialize;
use shakmaty::Color;

use super::{
    GAMES, Played, ReportDraft,
    chance::{Chance, of_so_low_a_sum},
    findings::{Area, FEWEST_GAMES, Suspicion},
    in_percent, parted, with_color,
};
use crate::{
    document::{Column, Row, Section, Shape, Value, column},
    game::{UNKNOWN_SPEED, Venue},
    library::{self, Match},
    rules::color_name,
    text::counted,
};

pub(super) const SCORE_COLUMNS: &[Column] = &[
    GAMES,
    column("wins", "Won"),
    column("draws", "Drawn"),
    column("losses", "Lost"),
    column("score", "Score"),
    column("performance", "Perf."),
];
const STRENGTHS: [(&str, RangeInclusive<i32>); 5] = [
    ("over 100 lower", i32::MIN..=-101),
    ("26 to 100 lower", -100..=-26),
    ("within 25 points", -25..=25),
    ("26 to 100 higher", 26..=100),
    ("over 100 higher", 101..=i32::MAX),
];

/// The player's results in some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Scoreline {
    /// This counts games without a result too.
    pub(super) games: usize,
    pub(super) wins: usize,
    pub(super) draws: usize,
    pub(super) losses: usize,
}

impl Scoreline {
    pub(super) fn of(games: &[&Played]) -> Self {
        let mut score = Self { games: games.len(), ..Self::default() };
        for game in games {
            match game.result.map(|result| result.winner()) {
                Some(Some(winner)) if winner == game.color => score.wins += 1,
                Some(Some(_)) => score.losses += 1,
                Some(None) => score.draws += 1,
                None => {}
            }
        }
        score
    }

    pub(super) fn finished(self) -> usize {
        self.wins + self.draws + self.losses
    }

    pub(super) fn share(self) -> Option<f64> {
        (self.finished() > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / self.finished() as f64)
    }

    fn without(self, part: Self) -> Self {
        Self {
            games: self.games - part.games,
            wins: self.wins - part.wins,
            draws: self.draws - part.draws,
            losses: self.losses - part.losses,
        }
    }
}

/// The rating that would be expected to score as much against these opponents. One game tells none.
fn performance(games: &[&Played]) -> Option<i32> {
    let rated = games.iter().filter_map(|game| Some((f64::from(game.ratings[!game.color]?), game.points()?)));
    // The ratings of two sites have nothing to do with each other.
    let with_ratings = games.iter().filter(|game| game.ratings[!game.color].is_some());
    let mut venues = with_ratings.map(|game| game.venue).filter(|&venue| venue != Venue::Unknown);
    if venues.next().is_some_and(|first| venues.any(|venue| venue != first)) {
        return None;
    }
    library::performance_over(rated).map(i32::from)
}

/// Some games, each with the place to open it at.
pub(super) struct Subset<'a> {
    pub(super) games: Vec<&'a Played>,
    pub(super) places: Vec<Match>,
}

impl<'a> Subset<'a> {
    pub(super) fn new(games: Vec<&'a Played>, place: impl Fn(&Played) -> Match) -> Self {
        Self { places: games.iter().map(|game| place(game)).collect(), games }
    }

    pub(super) fn row(&self, label: impl Into<String>) -> Row {
        let score = Scoreline::of(&self.games);
        let mut values = Vec::from([score.games, score.wins, score.draws, score.losses].map(Value::Count));
        values.push(Value::percent(score.share()));
        values.push(performance(&self.games).map_or(Value::Unknown, Value::Rating));
        Row::new(label, values, self.places.clone())
    }
}

/// The games that parts of them are compared with.
pub(super) struct Pool {
    pub(super) score: Scoreline,
    /// For each finished game, the points beyond what the ratings predict.
    surprises: Vec<f64>,
    chance: Chance,
    /// What a sentence calls the games outside a part.
    others: String,
}

fn surprises(games: &[&Played]) -> Vec<f64> {
    games.iter().filter_map(|game| Some(game.points()? - game.expected_points())).collect()
}

impl Pool {
    pub(super) fn new(games: &[&Played], others: impl Into<String>) -> Self {
        let chance = Chance::new(games.len());
        Self { score: Scoreline::of(games), surprises: surprises(games), chance, others: others.into() }
    }

    pub(super) fn of_color(games: &[&Played], color: Color) -> Self {
        Self::new(games, format!("the other games with {}", color_name(color)))
    }

    /// That a part scores worse than the rest. It must do so both outright and allowing for the
    /// ratings, or a part that happens to hold the stronger opponents would be blamed.
    pub(super) fn suspect(
        &self,
        part: &Subset,
        kind: Area,
        topic: &'static str,
        opening_words: &str,
    ) -> Option<Suspicion> {
        let score = Scoreline::of(&part.games);
        let rest = self.score.without(score);
        if score.finished().min(rest.finished()) < FEWEST_GAMES {
            return None;
        }
        let outright = self.chance.of_so_few_points(score, self.score);
        let by_ratings =
            of_so_low_a_sum(surprises(&part.games).iter().sum(), score.finished(), &self.surprises);
        let results = [(score.wins, "won"), (score.draws, "drawn"), (score.losses, "lost")];
        let results = results.into_iter().filter(|&(count, _)| count > 0);
        let lost = part.games.iter().zip(&part.places).filter(|(game, _)| game.is_lost());
        Some(Suspicion {
            kind,
            topic,
            chance: outright.max(by_ratings),
            sentence: format!(
                "{opening_words}, the score is {} in {} ({}), against {} in {}.",
                in_percent(score.share()),
                counted(score.finished(), "game"),
                Vec::from_iter(results.map(|(count, word)| format!("{count} {word}"))).join(", "),
                in_percent(rest.share()),
                self.others,
            ),
            games: part.places.clone(),
            telling: lost.map(|(_, &place)| place).collect(),
        })
    }
}

fn add_colors(draft: &mut ReportDraft, games: &[&Played], pool: &Pool) {
    let mut section = Section::new("colors", "By colour", SCORE_COLUMNS);
    section.note =
        "Perf. is the rating that would be expected to score as much against the same opponents.".into();
    for color in Color::ALL {
        let part = Subset::new(with_color(games, color), |game| game.at);
        if !part.games.is_empty() {
            section.rows.push(part.row(color_name(color)));
        }
        // Everyone scores less with Black.
        if color == Color::White {
            draft.suspicions.extend(pool.suspect(&part, Area::Results, section.key, "With White"));
        }
    }
    section.rows.push(Subset::new(games.to_vec(), |game| game.at).row("All"));
    draft.add(section);
}

fn add_speeds(draft: &mut ReportDraft, games: &[&Played], pool: &Pool) {
    if !games.iter().any(|game| game.has_speed()) {
        return;
    }
    let mut section = Section::new("speeds", "By speed", SCORE_COLUMNS);
    for (speed, games) in parted(games, |game| Some(&game.speed)) {
        let part = Subset::new(games, |game| game.at);
        section.rows.push(part.row(speed));
        if speed != UNKNOWN_SPEED {
            draft.suspicions.extend(pool.suspect(&part, Area::Results, section.key, &format!("At {speed}")));
        }
    }
    draft.add(section);
}

/// Nothing is suspected here: everyone scores less against the stronger, and Elo's curve is too
/// rough at its ends to say by how much they should.
fn add_strengths(draft: &mut ReportDraft, games: &[&Played]) {
    let mut section = Section::new("strengths", "By the opponent's rating", SCORE_COLUMNS);
    for (name, gaps) in STRENGTHS {
        let within =
            games.iter().copied().filter(|game| game.rating_gap().is_some_and(|gap| gaps.contains(&gap)));
        let part = Subset::new(within.collect(), |game| game.at);
        if !part.games.is_empty() {
            section.rows.push(part.row(name));
        }
    }
    draft.add(section);
}

fn add_openings(draft: &mut ReportDraft, games: &[&Played]) {
    let mut section = Section::new("openings", "By opening", SCORE_COLUMNS);
    section.shape = Shape::Ranked;
    for color in Color::ALL {
        let games = with_color(games, color);
        let pool = Pool::of_color(&games, color);
        for (family, games) in parted(&games, |game| Some(&game.opening.as_ref()?.family)) {
            let part = Subset::new(games, |game| {
                game.at_ply(game.opening.as_ref().map_or(0, |opening| opening.ply))
            });
            section.rows.push(part.row(family).under(color_name(color)));
            let words = format!("With {} in the {family}", color_name(color));
            draft.suspicions.extend(pool.suspect(&part, Area::Openings, section.key, &words));
        }
    }
    draft.add(section);
}

pub(super) fn add(draft: &mut ReportDraft, games: &[&Played]) {
    let pool = Pool::new(games, "the other games");
    add_colors(draft, games, &pool);
    add_speeds(draft, games, &pool);
    add_strengths(draft, games);
    add_openings(draft, games);
}
