//! Iterative deepening with several lines, for either game.

use std::{
    cell::Cell,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use shakmaty::Move;

use super::{MATE, Window, is_mate};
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
    /// The first depth may run over the limits, within reason, so that there is a move to give.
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

/// A root move, and what is known of it.
pub(super) struct Candidate {
    pub(super) first: Move,
    pub(super) score: i32,
    /// Otherwise the true score may be higher.
    pub(super) is_exact: bool,
    pub(super) rest: Vec<Move>,
}

impl Candidate {
    /// Puts this in front, in place of what was known of its move.
    pub(super) fn lead(self, candidates: &mut [Self]) {
        if let Some(place) = candidates.iter().position(|own| own.first == self.first) {
            candidates[place] = self;
            candidates[..=place].rotate_right(1);
        }
    }
}

pub(super) trait Searcher {
    /// The best score among the candidates; none if the budget ends. Each that raises alpha takes the
    /// lead at once, so what is found before then still counts.
    fn search_root(&mut self, candidates: &mut [Candidate], depth: i32, window: Window) -> Option<i32>;
}

/// Brings the best candidate to the front. A narrow window around the last score is tried first.
fn choose(searcher: &mut impl Searcher, candidates: &mut [Candidate], depth: i32) -> Option<()> {
    let (guess, mut width) = (candidates[0].score, if depth > 3 { 12 } else { 2 * MATE });
    let mut window = Window { alpha: (guess - width).max(-MATE), beta: (guess + width).min(MATE) };
    loop {
        let score = searcher.search_root(candidates, depth, window)?;
        if score <= window.alpha {
            window = Window { alpha: (score - width).max(-MATE), beta: window.alpha.midpoint(window.beta) };
        } else if score >= window.beta {
            window.beta = (score + width).min(MATE);
        } else {
            return Some(());
        }
        width = (width * 3 / 2).min(2 * MATE);
    }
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
    let mut candidates: Vec<_> =
        moves.map(|first| Candidate { first, score: 0, is_exact: false, rest: Vec::new() }).collect();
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
        // Of an unfinished depth, only a new best move is news.
        let told = if finished { lines } else { usize::from(candidates[0].first != before || depth == 1) };
        for (rank, candidate) in candidates[..told].iter().enumerate() {
            reply(info(position, depth, rank, candidate, budget));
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
    let bound = if candidate.is_exact { "" } else { " lowerbound" };
    let line = std::iter::once(&candidate.first).chain(&candidate.rest);
    let line: Vec<_> = line.map(|&m| position.uci(Play::Move(m))).collect();
    let (nodes, elapsed) = (budget.nodes.get(), budget.started.elapsed());
    format!(
        "info depth {depth} multipv {} score {score}{bound} nodes {nodes} nps {} time {} pv {}",
        rank + 1,
        (nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64,
        elapsed.as_millis(),
        line.join(" "),
    )
}
