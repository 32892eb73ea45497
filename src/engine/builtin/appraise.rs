//! The evaluation as the search uses it: cached, and corrected by what searching has shown.

use shakmaty::{Chess, Color, Position};

use super::{evaluate::evaluate, is_mate, table::Bound};

const SLOT_BITS: u32 = 15;
/// Corrections are kept in fractions of a centipawn, so that small lessons add up.
const GRAIN: i32 = 256;
const MOST_CORRECTION: i32 = 80;

pub(super) struct Appraiser {
    /// The low half of a position's key, and its evaluation.
    cache: Vec<(u32, i32)>,
    /// By pawn structure and side to move, how far searches have ended from the evaluation.
    corrections: Vec<i32>,
}

fn slot(key: u64) -> usize {
    (key >> (64 - SLOT_BITS)) as usize
}

fn structure(position: &Chess) -> usize {
    let mix = |key: u64, color: Color| {
        (key.rotate_left(32) ^ position.board().by_piece(color.pawn()).0).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    slot(Color::ALL.into_iter().fold(0, mix)) ^ position.turn() as usize
}

impl Appraiser {
    pub(super) fn new() -> Self {
        Self { cache: vec![(0, 0); 1 << SLOT_BITS], corrections: vec![0; 1 << SLOT_BITS] }
    }

    pub(super) fn appraise(&mut self, position: &Chess, key: u64) -> i32 {
        let cached = &mut self.cache[slot(key)];
        if cached.0 != key as u32 {
            *cached = (key as u32, evaluate(position));
        }
        // A dead draw stays one, whatever other positions with these pawns were worth.
        let correction = if cached.1 == 0 { 0 } else { self.corrections[structure(position)] / GRAIN };
        // A lead fades as the fifty moves run out, which makes the search look for progress.
        (cached.1 + correction) * (200 - position.halfmoves().min(100) as i32) / 200
    }

    /// Moves the correction towards a search's result, if its bound shows that `standing` was off.
    pub(super) fn learn(
        &mut self,
        position: &Chess,
        standing: i32,
        (score, bound): (i32, Bound),
        depth: i32,
    ) {
        if !is_mate(score) && (bound == Bound::Exact || (bound == Bound::Lower) == (score > standing)) {
            let correction = &mut self.corrections[structure(position)];
            let change = (score - standing).clamp(-150, 150) * depth.min(12) * 2;
            *correction += change - *correction * change.abs() / (MOST_CORRECTION * GRAIN);
        }
    }
}
