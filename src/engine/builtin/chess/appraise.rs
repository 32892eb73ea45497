//! The evaluation as the search uses it: corrected by what searching like positions has shown
//! (correction history).

use shakmaty::{Bitboard, Position};

use super::{
    super::is_mate,
    evaluate::Evaluator,
    experience::nudge,
    node::{Node, hash},
    table::Finding,
};

const SLOT_BITS: u32 = 14;
const LIKENESSES: usize = 5;
/// Corrections are kept in fractions of a centipawn, so that small lessons add up.
const GRAIN: i32 = 256;
const MOST_CORRECTION: i32 = 40 * GRAIN;

pub(super) struct Appraiser {
    evaluator: Evaluator,
    /// For each likeness and side to move, how far searches have ended from the evaluation.
    corrections: Vec<[i16; 2]>,
}

/// Positions are alike in their pawns, in either side's officers, in their minor pieces and kings, or
/// in the last two moves.
fn slots(node: &Node) -> [usize; LIKENESSES] {
    let board = node.position.board();
    let officers = |men: Bitboard| hash([men & !board.pawns(), men & board.rooks_and_queens()]);
    let keys = [
        hash([board.pawns(), board.pawns() & board.white()]),
        officers(board.white()),
        officers(board.black()),
        hash([board.knights() | board.kings(), board.bishops()]),
        hash([Bitboard(u64::from(node.trail[0]) << 16 | u64::from(node.trail[1]))]),
    ];
    std::array::from_fn(|likeness| likeness << SLOT_BITS | (keys[likeness] >> (64 - SLOT_BITS)) as usize)
}

impl Appraiser {
    pub(super) fn new() -> Self {
        Self { evaluator: Evaluator::new(), corrections: vec![[0; 2]; LIKENESSES << SLOT_BITS] }
    }

    pub(super) fn evaluate(&mut self, node: &Node) -> i32 {
        if node.in_check { 0 } else { self.evaluator.evaluate(&node.position) }
    }

    pub(super) fn correct(&self, node: &Node, evaluation: i32) -> i32 {
        // A dead draw stays one, whatever like positions were worth.
        if evaluation == 0 {
            return 0;
        }
        let turn = node.position.turn() as usize;
        let sum: i32 = slots(node).into_iter().map(|slot| i32::from(self.corrections[slot][turn])).sum();
        // A lead fades as the fifty moves run out, which makes the search look for progress.
        evaluation * (200 - node.position.halfmoves().min(100) as i32) / 200 + sum / GRAIN
    }

    /// Moves the corrections towards a search's result, if its bound shows that `standing` was off.
    pub(super) fn learn(&mut self, node: &Node, standing: i32, finding: &Finding) {
        if !is_mate(finding.score) && finding.decides(standing) {
            let change = (finding.score - standing) * finding.depth;
            let change = change.clamp(-MOST_CORRECTION / 4, MOST_CORRECTION / 4);
            for slot in slots(node) {
                nudge(&mut self.corrections[slot][node.position.turn() as usize], change, MOST_CORRECTION);
            }
        }
    }
}
