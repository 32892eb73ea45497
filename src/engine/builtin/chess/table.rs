//! The transposition table.

use shakmaty::Move;

use super::{
    super::{Window, is_mate},
    node::Node,
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Bound {
    /// The position was evaluated, and not searched.
    #[default]
    None,
    Upper,
    Lower,
    Exact,
}

impl Bound {
    pub(super) fn of(score: i32, window: Window) -> Self {
        if score >= window.beta {
            Self::Lower
        } else if score <= window.alpha {
            Self::Upper
        } else {
            Self::Exact
        }
    }
}

/// What a search found out about a position.
#[derive(Clone, Copy, Default)]
pub(super) struct SearchResult {
    pub(super) best: Option<Move>,
    pub(super) score: i32,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    /// Before any correction; 0 in check.
    pub(super) evaluation: i32,
}

impl SearchResult {
    pub(super) fn unsearched(evaluation: i32) -> Self {
        Self { evaluation, ..Self::default() }
    }

    /// Whether the bound tells on which side of `target` the true score is.
    pub(super) fn decides(&self, target: i32) -> bool {
        match self.bound {
            Bound::None => false,
            Bound::Upper => self.score < target,
            Bound::Lower => self.score >= target,
            Bound::Exact => true,
        }
    }

    /// The score, where it says more than the static score does.
    pub(super) fn refine(&self, static_score: i32) -> i32 {
        if self.decides(static_score) && !is_mate(self.score) { self.score } else { static_score }
    }
}

/// A result in 16 bytes.
#[derive(Clone, Copy, Default)]
struct HashEntry {
    /// The half of the key that does not choose the slot.
    check: u32,
    best: Option<Move>,
    score: i16,
    evaluation: i16,
    depth: i8,
    bound: Bound,
    /// The number of the search that wrote it.
    age: u8,
}

const _: () = assert!(size_of::<HashEntry>() == 16);

/// Mates are stored as distances from their own node, not from the root.
fn shift_mate(score: i32, plies: i32) -> i32 {
    if is_mate(score) { score + score.signum() * plies } else { score }
}

pub(super) struct HashTable {
    /// A position has two places: the first for the deeper result, the second for the newer.
    pairs: Vec<[HashEntry; 2]>,
    age: u8,
}

impl HashTable {
    pub(super) fn new(megabytes: usize) -> Self {
        Self { pairs: vec![Default::default(); (megabytes << 20) / size_of::<[HashEntry; 2]>()], age: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.pairs.fill(Default::default());
        self.age = 0;
    }

    /// From now on, the results so far give up their places first.
    pub(super) fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    fn slot(&self, key: u64) -> usize {
        (((key >> 32) * self.pairs.len() as u64) >> 32) as usize
    }

    pub(super) fn get(&self, node: &Node) -> Option<SearchResult> {
        let entry = self.pairs[self.slot(node.key)].iter().find(|entry| entry.check == node.key as u32)?;
        Some(SearchResult {
            best: entry.best,
            score: shift_mate(entry.score.into(), -(node.ply as i32)),
            bound: entry.bound,
            depth: entry.depth.into(),
            evaluation: entry.evaluation.into(),
        })
    }

    pub(super) fn put(&mut self, node: &Node, result: SearchResult) {
        let mut new = HashEntry {
            check: node.key as u32,
            best: result.best,
            score: shift_mate(result.score, node.ply as i32) as i16,
            evaluation: result.evaluation as i16,
            depth: result.depth as i8,
            bound: result.bound,
            age: self.age,
        };
        let slot = self.slot(node.key);
        let pair = &mut self.pairs[slot];
        if let Some(old) = pair.iter_mut().find(|entry| entry.check == new.check) {
            new.best = new.best.or(old.best);
            if new.bound == Bound::Exact || result.depth + 4 > old.depth.into() {
                *old = new;
            }
        } else {
            let takes_first = new.depth >= pair[0].depth || new.age != pair[0].age;
            *pair = if takes_first { [new, pair[0]] } else { [pair[0], new] };
        }
    }
}
