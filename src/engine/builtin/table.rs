//! The transposition table.

use shakmaty::Move;

use super::is_mate;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Bound {
    #[default]
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    check: u32,
    pub(super) best: Option<Move>,
    score: i16,
    pub(super) depth: i8,
    pub(super) bound: Bound,
}

/// Mates are stored as distances from their own node, not from the root.
fn shifted(score: i32, plies: i32) -> i32 {
    if is_mate(score) { score + score.signum() * plies } else { score }
}

impl Entry {
    pub(super) fn score(&self, ply: usize) -> i32 {
        shifted(self.score.into(), -(ply as i32))
    }

    /// Whether the score's bound tells on which side of `limit` the true score is.
    pub(super) fn decides(&self, limit: i32, ply: usize) -> bool {
        self.bound == Bound::Exact || (self.bound == Bound::Lower) == (self.score(ply) >= limit)
    }
}

pub(super) struct Table {
    entries: Vec<Entry>,
    pub(super) megabytes: usize,
}

impl Table {
    pub(super) fn new(megabytes: usize) -> Self {
        Self { entries: vec![Entry::default(); (megabytes << 20) / size_of::<Entry>()], megabytes }
    }

    pub(super) fn clear(&mut self) {
        self.entries.fill(Entry::default());
    }

    fn slot(&self, key: u64) -> usize {
        (((key >> 32) * self.entries.len() as u64) >> 32) as usize
    }

    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        Some(self.entries[self.slot(key)]).filter(|entry| entry.check == key as u32)
    }

    pub(super) fn put(
        &mut self,
        key: u64,
        best: Option<Move>,
        (score, bound): (i32, Bound),
        depth: i32,
        ply: usize,
    ) {
        let (slot, old) = (self.slot(key), self.get(key));
        // Quiescence fills the table fastest with what is cheapest to find again.
        let displaces_deep = depth == 0 && self.entries[slot].depth > 3;
        if !displaces_deep && old.is_none_or(|old| i32::from(old.depth) < depth + 4) {
            let (best, score) = (best.or(old.and_then(|old| old.best)), shifted(score, ply as i32) as i16);
            self.entries[slot] = Entry { check: key as u32, best, score, depth: depth as i8, bound };
        }
    }
}
