//! Mates and promotions. The actor is the piece that moved, and a mate's target is the king.

use shakmaty::{Bitboard, Position as _, attacks};

use super::{Squares, combination::Turn, safety::attackers};

/// The length that also stands for all longer mates.
const LONGEST_NAMED_MATE: usize = 5;

pub(super) fn promotion(turn: &Turn) -> Option<Squares> {
    turn.ours.played.is_promotion().then(|| Squares { actor: turn.ours.to(), targets: Vec::new() })
}

fn mate(turn: &Turn) -> Option<Squares> {
    let end = &turn.ours.after;
    let king = end.board().king_of(end.turn())?;
    end.is_checkmate().then(|| Squares { actor: turn.ours.to(), targets: vec![king] })
}

pub(super) fn mate_in<const MOVES: usize>(turn: &Turn) -> Option<Squares> {
    let moves = turn.ply / 2 + 1;
    if moves.min(LONGEST_NAMED_MATE) == MOVES { mate(turn) } else { None }
}

pub(super) fn smothered_mate(turn: &Turn) -> Option<Squares> {
    let end = &turn.ours.after;
    let king = end.board().king_of(end.turn())?;
    let is_smothered = attacks::king_attacks(king).is_subset(end.us());
    if is_smothered && end.checkers().intersects(end.board().knights()) { mate(turn) } else { None }
}

pub(super) fn back_rank_mate(turn: &Turn) -> Option<Squares> {
    let end = &turn.ours.after;
    let king = end.board().king_of(end.turn())?;
    let home_rank = Bitboard::from_rank(end.turn().backrank());
    if !home_rank.contains(king) || !end.checkers().intersects(home_rank) || smothered_mate(turn).is_some() {
        return None;
    }
    let in_front = attacks::king_attacks(king) & !home_rank;
    let is_attacked = in_front.into_iter().any(|square| attackers(end.board(), square, !end.turn()).any());
    if in_front.is_subset(end.us()) && !is_attacked { mate(turn) } else { None }
}
