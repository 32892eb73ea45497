//! Iterative deepening with several lines, for either game.

use shakmaty::Move;

use super::{MATE, Window, budget::Budget, chess, is_mate, orders::Orders};
use crate::rules::{Play, Position};

/// How far from the last depth's score the next is first looked for.
const FIRST_WINDOW_MARGIN: i32 = 12;
/// A mate is final once the search has gone this many plies past it.
const PLIES_TO_CONFIRM_MATE: i32 = 8;

/// A root move, and what is known of it.
pub(super) struct Candidate {
    pub(super) first: Move,
    pub(super) score: i32,
    /// Otherwise the true score may be higher.
    pub(super) is_exact: bool,
    /// The best line after the move.
    pub(super) rest: Vec<Move>,
}

impl Candidate {
    /// Puts this in front, in place of what was known of its move.
    pub(super) fn move_to_front(self, candidates: &mut [Self]) {
        if let Some(place) = candidates.iter().position(|own| own.first == self.first) {
            candidates[place] = self;
            candidates[..=place].rotate_right(1);
        }
    }

    fn is_confirmed_mate(&self, depth: i32) -> bool {
        is_mate(self.score) && MATE - self.score.abs() + PLIES_TO_CONFIRM_MATE < depth
    }
}

pub(super) trait Searcher {
    /// The best score among the candidates; none if the budget ends. Each that raises alpha moves to the
    /// front at once, so what is found before then still counts.
    fn search_root(&mut self, candidates: &mut [Candidate], depth: i32, window: Window) -> Option<i32>;
}

/// A narrow window around the last score is tried first, and widened until the score lies inside it.
fn bring_best_to_front(searcher: &mut impl Searcher, candidates: &mut [Candidate], depth: i32) -> Option<()> {
    let guess = candidates[0].score;
    let mut margin = if depth > 3 { FIRST_WINDOW_MARGIN } else { 2 * MATE };
    let mut window = Window { alpha: (guess - margin).max(-MATE), beta: (guess + margin).min(MATE) };
    loop {
        let score = searcher.search_root(candidates, depth, window)?;
        if score <= window.alpha {
            window.beta = window.alpha.midpoint(window.beta);
            window.alpha = (score - margin).max(-MATE);
        } else if score >= window.beta {
            window.beta = (score + margin).min(MATE);
        } else {
            return Some(());
        }
        margin = (margin * 3 / 2).min(2 * MATE);
    }
}

pub(super) fn deepen(
    searcher: &mut impl Searcher,
    position: &Position,
    orders: &Orders,
    budget: &Budget,
    reply: &dyn Fn(String),
) -> Option<Move> {
    let mut candidates = Vec::new();
    for first in position.legal_moves() {
        if orders.allowed_moves.is_empty() || orders.allowed_moves.contains(&first) {
            candidates.push(Candidate { first, score: 0, is_exact: false, rest: Vec::new() });
        }
    }
    let lines = orders.lines.min(candidates.len());
    if lines == 0 {
        let is_lost = position.ending().is_some_and(|ending| ending.outcome.winner().is_some());
        reply(format!("info depth 0 score {} 0", if is_lost { "mate" } else { "cp" }));
        return None;
    }
    for depth in 1..=orders.depth {
        let earlier_best = candidates[0].first;
        let is_finished =
            (0..lines).all(|rank| bring_best_to_front(searcher, &mut candidates[rank..], depth).is_some());
        if !is_finished {
            // Of an unfinished depth, only a new best move is news.
            if candidates[0].first != earlier_best || depth == 1 {
                reply(info_line(position, depth, 0, &candidates[0], budget));
            }
            break;
        }
        candidates[..lines].sort_by_key(|candidate| -candidate.score);
        for (rank, candidate) in candidates[..lines].iter().enumerate() {
            reply(info_line(position, depth, rank, candidate, budget));
        }
        budget.note_finished_depth();
        if candidates[..lines].iter().all(|candidate| candidate.is_confirmed_mate(depth)) {
            break;
        }
    }
    Some(candidates[0].first)
}

fn info_line(position: &Position, depth: i32, rank: usize, candidate: &Candidate, budget: &Budget) -> String {
    let score = if is_mate(candidate.score) {
        let plies = MATE - candidate.score.abs();
        format!("mate {}", candidate.score.signum() * ((plies + 1) / 2))
    } else if position.as_chess().is_some() {
        format!("cp {}", chess::centipawns(candidate.score))
    } else {
        format!("cp {}", candidate.score)
    };
    let bound = if candidate.is_exact { "" } else { " lowerbound" };
    let moves = std::iter::once(&candidate.first).chain(&candidate.rest);
    let line: Vec<_> = moves.map(|&m| position.uci(Play::Move(m))).collect();
    let nodes = budget.nodes();
    let elapsed = budget.elapsed();
    let nodes_per_second = (nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64;
    format!(
        "info depth {depth} multipv {} score {score}{bound} nodes {nodes} nps {nodes_per_second} time {} pv {}",
        rank + 1,
        elapsed.as_millis(),
        line.join(" "),
    )
}
