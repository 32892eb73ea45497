//! Corrects an evaluation by how far off it was in similar positions (correction history).

use shakmaty::{Bitboard, Position};

use super::{
    super::is_mate,
    history::nudge,
    node::{Node, hash},
    table::SearchResult,
};

const SLOT_BITS: u32 = 14;
/// There is a table for each way in which positions can be similar.
const TABLES: usize = 5;
/// Corrections are kept in fractions of a centipawn, so that small ones add up.
const UNITS_PER_CENTIPAWN: i32 = 256;
const MOST_CORRECTION: i32 = 40 * UNITS_PER_CENTIPAWN;

pub(super) struct Corrections {
    /// For each side to move, how far searches have ended from the evaluation.
    errors: Vec<[i16; 2]>,
}

/// Positions are similar in their pawns, in either side's other pieces, in their minor pieces and kings, or
/// in the last two moves.
fn slots(node: &Node) -> [usize; TABLES] {
    let board = node.position.board();
    let pieces_key = |side: Bitboard| hash([side & !board.pawns(), side & board.rooks_and_queens()]);
    let last_two_moves = u64::from(node.recent_kinds[0]) << 16 | u64::from(node.recent_kinds[1]);
    let keys = [
        hash([board.pawns(), board.pawns() & board.white()]),
        pieces_key(board.white()),
        pieces_key(board.black()),
        hash([board.knights() | board.kings(), board.bishops()]),
        hash([Bitboard(last_two_moves)]),
    ];
    std::array::from_fn(|table| table << SLOT_BITS | (keys[table] >> (64 - SLOT_BITS)) as usize)
}

impl Corrections {
    pub(super) fn new() -> Self {
        Self { errors: vec![[0; 2]; TABLES << SLOT_BITS] }
    }

    /// The node's static score: its evaluation as the search uses it.
    pub(super) fn apply(&self, node: &Node, evaluation: i32) -> i32 {
        // A dead draw stays one, whatever similar positions were worth.
        if evaluation == 0 {
            return 0;
        }
        let turn = node.position.turn() as usize;
        let correction: i32 = slots(node).into_iter().map(|slot| i32::from(self.errors[slot][turn])).sum();
        // A lead fades as the fifty moves run out, which makes the search look for progress.
        let faded = evaluation * (200 - node.position.halfmoves().min(100) as i32) / 200;
        faded + correction / UNITS_PER_CENTIPAWN
    }

    /// Moves the corrections towards a search's result, if its bound shows that the static score was off.
    pub(super) fn learn(&mut self, node: &Node, static_score: i32, result: &SearchResult) {
        if is_mate(result.score) || !result.decides(static_score) {
            return;
        }
        let change = (result.score - static_score) * result.depth;
        let change = change.clamp(-MOST_CORRECTION / 4, MOST_CORRECTION / 4);
        for slot in slots(node) {
            nudge(&mut self.errors[slot][node.position.turn() as usize], change, MOST_CORRECTION);
        }
    }
}
