//! Gathers the `info` lines of one search into an analysis.

use super::{Analysis, Question, Variation, info::Info};
use crate::{game::Score, rules::Play};

#[derive(Default)]
pub(super) struct Collector {
    pub(super) analysis: Analysis,
    lines_wanted: usize,
    /// The last score that was a bound or had no line, for an engine that gives no other.
    rough_score: Option<Score>,
    /// The bound that a search has ended on, with its move.
    last_bound: Option<(Play, Score)>,
    /// The highest count that the engine has reported.
    pub(super) nodes: Option<u64>,
    /// A count above this shows that the engine ignores the node limit.
    most_nodes: u64,
    /// Set once the engine has run over the node limit. What it says after that depends on how soon it
    /// reads `stop`, so it is left out and the search is repeatable.
    is_closed: bool,
}

impl Collector {
    pub(super) fn new(question: &Question) -> Self {
        // Even an engine that keeps to the limit runs a little over it.
        let with_slack = |nodes: u64| nodes.saturating_add(nodes / 10 + 4000);
        let most_nodes = question.limit.nodes.map_or(u64::MAX, with_slack);
        Self { lines_wanted: question.lines.max(1), most_nodes, ..Self::default() }
    }

    pub(super) fn has_line(&self) -> bool {
        !self.analysis.lines.is_empty()
    }

    pub(super) fn is_over_node_limit(&self) -> bool {
        self.nodes > Some(self.most_nodes)
    }

    /// Whether the search has moved on. lc0 stays at one depth for long, and only its nodes rise.
    pub(super) fn is_progress(&self, info: &Info) -> bool {
        if info.score.is_some() && info.plays.is_empty() {
            return false;
        }
        let is_deeper = !self.has_line() || info.depth > Some(self.analysis.depth);
        info.nodes > self.nodes || (is_deeper && info.variation().is_some())
    }

    /// Returns whether the analysis changed.
    pub(super) fn add(&mut self, info: &Info) -> bool {
        self.nodes = self.nodes.max(info.nodes);
        if self.is_over_node_limit() && self.has_line() {
            let has_every_line = self.analysis.lines.len() == self.lines_wanted;
            self.is_closed |= has_every_line || info.depth > Some(self.analysis.depth);
        }
        if self.is_closed {
            return false;
        }
        let variation = info.variation();
        if info.rank == 0 && info.score.is_some() {
            self.last_bound = info.plays.first().copied().zip(info.score).filter(|_| info.is_bound);
            if variation.is_none() {
                self.rough_score = info.score;
            }
        }
        let Some(variation) = variation else { return false };
        let is_placed = self.place(variation, info.rank);
        if is_placed && info.rank == 0 {
            self.analysis.depth = info.depth.unwrap_or(self.analysis.depth);
        }
        is_placed
    }

    fn place(&mut self, variation: Variation, rank: usize) -> bool {
        let lines = &mut self.analysis.lines;
        if rank > lines.len() || rank >= self.lines_wanted {
            return false;
        }
        // A move that has climbed the list must not also stand in its old place.
        if let Some(old_rank) = lines.iter().position(|line| line.first_play() == variation.first_play()) {
            if old_rank < rank {
                return false;
            }
            lines.remove(old_rank);
        }
        lines.insert(rank, variation);
        lines.truncate(self.lines_wanted);
        true
    }

    /// The analysis, led by the move that the engine chose in the end.
    pub(super) fn conclude(mut self, best: Play) -> Analysis {
        if self.is_closed {
            return self.analysis;
        }
        let lines = &mut self.analysis.lines;
        if let Some(rank) = lines.iter().position(|line| line.first_play() == Some(best)) {
            lines[..=rank].rotate_right(1);
        } else if let Some(first) = lines.first_mut() {
            first.plays = vec![best];
        } else if let Some(score) = self.rough_score {
            lines.push(Variation { score, plays: vec![best] });
        } else {
            self.analysis.book_move = Some(best);
        }
        // A search that ends while its score moves has seen further than its last whole depth. But a score takes
        // longer to fall than to rise, so the bound alone would lean against the side to move.
        if let ([line], Some((play, Score::Centipawns(bound)))) = (&mut lines[..], self.last_bound)
            && let Score::Centipawns(whole) = line.score
            && play == best
        {
            line.score = Score::Centipawns(whole.midpoint(bound));
        }
        self.analysis
    }
}
