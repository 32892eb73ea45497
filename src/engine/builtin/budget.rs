//! Counts a search's nodes, and knows when it must end.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use super::orders::Orders;

/// Reading the clock at every node would be slow.
const NODES_BETWEEN_CHECKS: u64 = 256;
/// The first depth may run over the limits up to here, so that there is a move to give.
const MOST_NODES_FOR_FIRST_DEPTH: u64 = 1 << 20;

pub(super) struct Budget<'a> {
    orders: &'a Orders,
    must_stop: &'a dyn Fn() -> bool,
    started: Instant,
    nodes: Cell<u64>,
    has_move: Cell<bool>,
    is_spent: Cell<bool>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(orders: &'a Orders, must_stop: &'a dyn Fn() -> bool) -> Self {
        let (nodes, has_move, is_spent) = Default::default();
        Self { orders, must_stop, started: Instant::now(), nodes, has_move, is_spent }
    }

    /// Counts a node. It gives none once the search must end, so that `?` unwinds the search.
    #[inline]
    pub(super) fn spend(&self) -> Option<()> {
        let nodes = self.nodes.get() + 1;
        self.nodes.set(nodes);
        if nodes.is_multiple_of(NODES_BETWEEN_CHECKS)
            && (self.has_move.get() || nodes > MOST_NODES_FOR_FIRST_DEPTH)
        {
            let is_late = self.orders.time.is_some_and(|time| self.elapsed() >= time);
            self.is_spent.set(is_late || nodes >= self.orders.nodes || (self.must_stop)());
        }
        if self.is_spent.get() { None } else { Some(()) }
    }

    pub(super) fn note_finished_depth(&self) {
        self.has_move.set(true);
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.get()
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}
