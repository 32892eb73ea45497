//! Keeps the suspected weaknesses that chance does not explain.
//!
//! Among hundreds of comparisons, some always look bad. So one allowance for being wrong is shared
//! out equally among the kinds of comparison, and within a kind among its comparisons (Bonferroni).

use std::collections::{BTreeMap, HashSet};

use super::Played;
use crate::{document::Example, library::Match, order::OrderBy};

/// Of reports on players who have no weakness, at most this share has a finding.
const ALLOWANCE: f64 = 0.01;
const MOST_FINDINGS: usize = 5;
const EXAMPLES: usize = 3;
/// A comparison of fewer games could hardly show anything, and would only use up the allowance.
pub(super) const FEWEST_GAMES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Area {
    Results,
    Openings,
    Clock,
    Review,
}

/// One comparison that was made, whatever came of it.
pub(super) struct Suspicion {
    pub(super) kind: Area,
    /// The key of the section that has its figures.
    pub(super) topic: &'static str,
    /// How often chance alone gives so bad a figure, were this the only comparison.
    pub(super) chance: f64,
    pub(super) sentence: String,
    /// All the games, or moves, that it counts; oldest first.
    pub(super) games: Vec<Match>,
    /// Those of the games that show it best, oldest first.
    pub(super) telling: Vec<Match>,
}

impl Suspicion {
    /// Whether the two call for the same work. The clock is one habit, whatever the speed or the symptom.
    fn repeats(&self, other: &Self) -> bool {
        let is_about_clock = |it: &Self| it.kind == Area::Clock || it.topic == "time_pressure";
        let are_openings = self.kind == Area::Openings && other.kind == Area::Openings;
        (is_about_clock(self) && is_about_clock(other))
            || (are_openings && overlap(&self.games, &other.games))
    }
}

/// Whether most games of the smaller set are in the larger, so that both tell one story.
pub(super) fn overlap(some: &[Match], others: &[Match]) -> bool {
    let games = |matches: &[Match]| matches.iter().map(|at| at.game).collect::<HashSet<_>>();
    let (some, others) = (games(some), games(others));
    2 * some.intersection(&others).count() > some.len().min(others.len())
}

pub(super) fn examples(telling: &[Match], games: &[&Played]) -> Vec<Example> {
    let mut latest: Vec<_> = telling.iter().rev().copied().collect();
    latest.dedup_by_key(|at| at.game);
    let example = |game: Match| {
        let played = games.iter().find(|played| played.at.game == game.game)?;
        let caption = played.caption(game.ply.map(|ply| ply as usize));
        Some(Example { game, caption, link: played.link.clone(), replay: Some(played.replay()) })
    };
    latest.into_iter().take(EXAMPLES).filter_map(example).collect()
}

/// The strongest suspicions, each with a chance that now allows for the number of comparisons.
pub(super) fn confirm(mut suspicions: Vec<Suspicion>) -> Vec<Suspicion> {
    let mut comparisons = BTreeMap::<Area, usize>::new();
    for suspicion in &suspicions {
        *comparisons.entry(suspicion.kind).or_default() += 1;
    }
    for suspicion in &mut suspicions {
        suspicion.chance *= (comparisons.len() * comparisons[&suspicion.kind]) as f64;
    }
    suspicions.retain(|suspicion| suspicion.chance <= ALLOWANCE);
    suspicions.order_by(|a, b| a.chance.total_cmp(&b.chance));
    let mut kept: Vec<Suspicion> = Vec::new();
    for suspicion in suspicions {
        if kept.len() < MOST_FINDINGS && !kept.iter().any(|earlier| suspicion.repeats(earlier)) {
            kept.push(suspicion);
        }
    }
    kept
}
