//! The thread that owns the hash and searches, one task after another.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::Receiver,
    },
    thread::{self, Thread},
};

use super::{
    budget::Budget,
    chess::{ChessSearch, Memory},
    deepen::deepen,
    dobutsu::DobutsuSearch,
    orders::Orders,
};
use crate::rules::{Play, Position};

pub(super) enum WorkerTask {
    ResizeHash { megabytes: usize },
    ClearMemory,
    SayReady,
    Search { history: Vec<Position>, orders: Orders, control: Arc<SearchControl> },
}

/// What the thread that reads commands shares with one search.
pub(super) struct SearchControl {
    pub(super) is_endless: bool,
    must_stop: AtomicBool,
    is_over: AtomicBool,
}

impl SearchControl {
    pub(super) fn new(orders: &Orders) -> Self {
        Self { is_endless: orders.is_endless, must_stop: false.into(), is_over: false.into() }
    }

    pub(super) fn stop(&self, worker: &Thread) {
        self.must_stop.store(true, Ordering::Relaxed);
        worker.unpark();
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_over.load(Ordering::Relaxed)
    }
}

/// The hash is allocated at once, and again when it is resized, so that no search pays for it from its clock.
pub(super) fn work(tasks: Receiver<WorkerTask>, hash_megabytes: usize, reply: &dyn Fn(String)) {
    let mut memory = Memory::new(hash_megabytes);
    for task in tasks {
        match task {
            WorkerTask::ResizeHash { megabytes } => {
                // The old hash goes first, or both would have to fit.
                drop(memory);
                memory = Memory::new(megabytes);
            }
            WorkerTask::ClearMemory => memory.clear(),
            WorkerTask::SayReady => reply("readyok".into()),
            WorkerTask::Search { history, orders, control } => {
                let budget = Budget::new(&orders, &control.must_stop);
                let best = best_move(&history, &orders, &budget, &mut memory, reply);
                while control.is_endless && !control.must_stop.load(Ordering::Relaxed) {
                    thread::park();
                }
                control.is_over.store(true, Ordering::Relaxed);
                reply(format!("bestmove {}", best.as_deref().unwrap_or("(none)")));
            }
        }
    }
}

/// Searches the last position of `history`, and gives its best move in UCI's notation.
fn best_move(
    history: &[Position],
    orders: &Orders,
    budget: &Budget,
    memory: &mut Memory,
    reply: &dyn Fn(String),
) -> Option<String> {
    let position = history.last()?;
    let best = if let Some(chess) = position.as_chess() {
        let mut search = ChessSearch::new(chess, history, memory, budget);
        deepen(&mut search, position, orders, budget, reply)?
    } else {
        let mut search = DobutsuSearch::new(history, budget);
        deepen(&mut search, position, orders, budget, reply)?
    };
    Some(position.uci(Play::Move(best)))
}
