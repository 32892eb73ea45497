//! Iterative deepening with several lines, for either game.

use std::{
    cell::Cell,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use shakmaty::Move;

use super::{MATE, is_mate};
use crate::rules::{Play, Position};

/// What a `go` command asks for.
pub(super) struct Orders {
    pub(super) depth: i32,
    pub(super) nodes: u64,
    pub(super) time: Option<Duration>,
    pub(super) is_endless: bool,
    pub(super) lines: usize,
    /// The moves to choose among; all, if empty.
    pub(super) only: Vec<Move>,
}

/// Counts nodes, and knows when the search must end.
pub(super) struct Budget<'a> {
    orders: &'a Orders,
    stop: &'a AtomicBool,
    started: Instant,
    nodes: Cell<u64>,
    /// The first depth always finishes, so that there is a move to give.
    has_move: Cell<bool>,
    is_spent: Cell<bool>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(orders: &'a Orders, stop: &'a AtomicBool) -> Self {
        Self {
            orders,
            stop,
            started: Instant::now(),
            nodes: 0.into(),
            has_move: false.into(),
            is_spent: false.into(),
        }
    }

    /// Counts a node; none once the search must unwind.
    #[inline]
    pub(super) fn spend(&self) -> Option<()> {
        let nodes = self.nodes.get() + 1;
        self.nodes.set(nodes);
        if nodes.is_multiple_of(256) && (self.has_move.get() || nodes > 1 << 20) {
            let is_late = self.orders.time.is_some_and(|time| self.started.elapsed() >= time);
            self.is_spent.set(is_late || nodes >= self.orders.nodes || self.stop.load(Ordering::Relaxed));
        }
        (!self.is_spent.get()).then_some(())
    }
}

pub(super) trait Searcher {
    /// The score of a root move within a window, and the line that follows it.
    fn score(&mut self, m: Move, depth: i32, alpha: i32, beta: i32) -> Option<(i32, Vec<Move>)>;
}

struct Candidate {
    first: Move,
    score: i32,
    rest: Vec<Move>,
}

/// Brings the best candidate to the front. What is found before the budget ends still counts.
fn choose(searcher: &mut impl Searcher, candidates: &mut [Candidate], depth: i32) -> Option<()> {
    let (first, mut guess) = (candidates[0].first, candidates[0].score);
    let mut window = if depth > 4 { 25 } else { 2 * MATE };
    (candidates[0].score, candidates[0].rest) = loop {
        let found = searcher.score(first, depth, (guess - window).max(-MATE), (guess + window).min(MATE))?;
        if (found.0 - guess).abs() < window {
            break found;
        }
        (guess, window) = (found.0, if window < 200 { 3 * window } else { 2 * MATE });
    };
    for index in 1..candidates.len() {
        let (m, alpha) = (candidates[index].first, candidates[0].score);
        let reduced = depth - i32::from(depth > 3 && index > 3 && !m.is_capture());
        if searcher.score(m, reduced, alpha, alpha + 1)?.0 > alpha
            && let (score, rest) = searcher.score(m, depth, alpha, MATE)?
            && score > alpha
        {
            candidates[index] = Candidate { first: m, score, rest };
            candidates[..=index].rotate_right(1);
        }
    }
    Some(())
}

pub(super) fn deepen(
    searcher: &mut impl Searcher,
    position: &Position,
    orders: &Orders,
    budget: &Budget,
    reply: &dyn Fn(String),
) -> Option<Move> {
    let moves =
        position.legal_moves().into_iter().filter(|m| orders.only.is_empty() || orders.only.contains(m));
    let mut candidates: Vec<_> = moves.map(|first| Candidate { first, score: 0, rest: Vec::new() }).collect();
    let lines = orders.lines.min(candidates.len());
    if lines == 0 {
        let is_lost = position.ending().is_some_and(|ending| ending.outcome.winner().is_some());
        reply(format!("info depth 0 score {} 0", if is_lost { "mate" } else { "cp" }));
        return None;
    }
    for depth in 1..=orders.depth {
        let before = candidates[0].first;
        let finished = (0..lines).all(|rank| choose(searcher, &mut candidates[rank..], depth).is_some());
        if finished {
            candidates[..lines].sort_by_key(|candidate| -candidate.score);
        }
        if finished || candidates[0].first != before || depth == 1 {
            for (rank, candidate) in candidates[..lines].iter().enumerate() {
                reply(info(position, depth, rank, candidate, budget));
            }
        }
        budget.has_move.set(true);
        let is_settled =
            candidates[..lines].iter().all(|line| is_mate(line.score) && MATE - line.score.abs() + 8 < depth);
        if !finished || is_settled {
            break;
        }
    }
    Some(candidates[0].first)
}

fn info(position: &Position, depth: i32, rank: usize, candidate: &Candidate, budget: &Budget) -> String {
    let score = match candidate.score {
        score if is_mate(score) => format!("mate {}", score.signum() * ((MATE - score.abs() + 1) / 2)),
        score => format!("cp {score}"),
    };
    let line = std::iter::once(&candidate.first).chain(&candidate.rest);
    let line: Vec<_> = line.map(|&m| position.uci(Play::Move(m))).collect();
    let (nodes, elapsed) = (budget.nodes.get(), budget.started.elapsed());
    format!(
        "info depth {depth} multipv {} score {score} nodes {nodes} nps {} time {} pv {}",
        rank + 1,
        (nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64,
        elapsed.as_millis(),
        line.join(" "),
    )
}
