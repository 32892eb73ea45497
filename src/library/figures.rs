//! How a set of games went: their results, and the ratings of one side.

use serde::Serialize;
use shakmaty::Color;

use super::index::Row;

/// The most that a performance lies above or below the opponents' rating, as in FIDE's table.
const MOST_PERFORMANCE_LEAD: f64 = 800.0;

/// The rating that would be expected to take this share of the points from opponents of this average
/// rating. The formula fails beginners where it falls to nothing.
fn performance(opponents: f64, share: f64) -> Option<u16> {
    let lead = (400.0 * (share / (1.0 - share)).log10()).clamp(-MOST_PERFORMANCE_LEAD, MOST_PERFORMANCE_LEAD);
    Some((opponents + lead).round() as u16).filter(|&rating| rating > 0)
}

/// The same over some games, each with the opponent's rating and the points taken. One game tells none.
pub(crate) fn performance_over(games: impl Iterator<Item = (f64, f64)>) -> Option<u16> {
    let (mut count, mut ratings, mut points) = (0.0, 0.0, 0.0);
    for (rating, taken) in games {
        count += 1.0;
        ratings += rating;
        points += taken;
    }
    if count > 1.0 { performance(ratings / count, points / count) } else { None }
}

/// Games by result. Unfinished ones count in `games` only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Tally {
    pub(crate) games: usize,
    pub(crate) white: usize,
    pub(crate) draws: usize,
    pub(crate) black: usize,
}

impl Tally {
    #[inline]
    fn of(row: &Row) -> Self {
        let is = |place| usize::from(row.result == place);
        Self { games: 1, white: is(Row::WHITE_WON), draws: is(Row::DRAWN), black: is(Row::BLACK_WON) }
    }

    #[inline]
    fn add(&mut self, other: Self) {
        self.games += other.games;
        self.white += other.white;
        self.draws += other.draws;
        self.black += other.black;
    }

    /// The percentage of the points that `side` took in the finished games.
    pub(crate) fn score(self, side: Color) -> Option<f64> {
        let wins = side.fold_wb(self.white, self.black);
        let finished = self.white + self.draws + self.black;
        (finished > 0).then(|| 100.0 * (wins as f64 + self.draws as f64 / 2.0) / finished as f64)
    }
}

/// One side's figures over some games. Each is none where no game gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Figures {
    /// The percentage of the points, to one decimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) score: Option<f64>,
    /// The average of that side's own ratings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) rating: Option<u16>,
    /// The rating at which its score against rated opponents was to be expected.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) performance: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) last_year: Option<u32>,
    #[serde(skip)]
    pub(super) is_mostly_rated: bool,
}

impl Figures {
    /// Beside a count of games, a few rated opponents must not seem to speak for them all.
    pub(crate) fn performance_to_show(self) -> Option<u16> {
        self.performance.filter(|_| self.is_mostly_rated)
    }
}

/// What the tally and the figures of one side are worked out from.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    pub(super) tally: Tally,
    rated_games: u32,
    ratings: u64,
    /// The finished games against rated opponents, with their ratings and the half points taken.
    opposed_games: u32,
    opponent_ratings: u64,
    half_points: u32,
    last_date: u32,
}

impl Sums {
    /// It has no branches, since results and ratings come in no order that could be guessed.
    #[inline]
    pub(super) fn of(row: &Row, side: Color) -> Self {
        let [white, black] = row.ratings;
        let (own, opponent) = side.fold_wb((white, black), (black, white));
        let tally = Tally::of(row);
        let opposed_games = u32::from(opponent > 0) * (tally.white + tally.draws + tally.black) as u32;
        Self {
            tally,
            rated_games: u32::from(own > 0),
            ratings: own.into(),
            opposed_games,
            opponent_ratings: u64::from(opposed_games) * u64::from(opponent),
            half_points: opposed_games * (2 * side.fold_wb(tally.white, tally.black) + tally.draws) as u32,
            last_date: row.date,
        }
    }

    #[inline]
    pub(super) fn add(&mut self, other: &Self) {
        self.tally.add(other.tally);
        self.rated_games += other.rated_games;
        self.ratings += other.ratings;
        self.opposed_games += other.opposed_games;
        self.opponent_ratings += other.opponent_ratings;
        self.half_points += other.half_points;
        self.last_date = self.last_date.max(other.last_date);
    }

    pub(super) fn figures(&self, side: Color) -> Figures {
        let average = |sum: u64, games: u32| (games > 0).then(|| sum as f64 / f64::from(games));
        let share = f64::from(self.half_points) / f64::from(2 * self.opposed_games);
        let finished = self.tally.white + self.tally.draws + self.tally.black;
        let opponents = average(self.opponent_ratings, self.opposed_games);
        Figures {
            score: self.tally.score(side).map(|score| (score * 10.0).round() / 10.0),
            rating: average(self.ratings, self.rated_games).map(|rating| rating.round() as u16),
            performance: opponents.and_then(|opponents| performance(opponents, share)),
            is_mostly_rated: 2 * self.opposed_games as usize >= finished,
            last_year: Some(self.last_date / 10_000).filter(|&year| year > 0),
        }
    }
}
