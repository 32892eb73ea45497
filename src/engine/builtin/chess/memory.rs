//! What one search of a game hands on to the next.

use super::{correction::Corrections, evaluate::Evaluator, history::MoveHistory, table::HashTable};

pub(crate) struct SearchMemory {
    pub(super) table: HashTable,
    pub(super) history: MoveHistory,
    pub(super) corrections: Corrections,
    pub(super) evaluator: Evaluator,
}

impl SearchMemory {
    pub(crate) fn new(megabytes: usize) -> Self {
        Self {
            table: HashTable::new(megabytes),
            history: MoveHistory::new(),
            corrections: Corrections::new(),
            evaluator: Evaluator::new(),
        }
    }

    /// What the evaluator keeps only saves time, so it stays.
    pub(crate) fn clear(&mut self) {
        self.table.clear();
        self.history = MoveHistory::new();
        self.corrections = Corrections::new();
    }
}
