//! Tells a loss that is forced from one that the engine's line chooses among others as bad.

use shakmaty::{Board, Chess, Position as _, Role};

use super::board::{mate_in_one, passed};
use crate::review::motif::{
    Combination, HalfMove,
    safety::{exchange_gain, material_gain, value},
};

/// How many captures in a row are followed.
const MOST_CAPTURES: usize = 5;

/// The points that a line wins from the board `baseline` however the loser plays, as far as captures show.
/// Where that is less than the line's own gain, the engine has seen some other loss, and the line names the wrong one.
pub(super) fn sure_gain(line: &Combination, baseline: &Board) -> i32 {
    let gain = |board: &Board| material_gain(baseline, board, line.us());
    let mut least = gain(line.end().board());
    for answer in line.moves.iter().skip(1).step_by(2) {
        for other in answer.before.legal_moves().into_iter().filter(|&other| other != answer.played) {
            let after = HalfMove::new(&answer.before, other).after;
            // A check only puts the loss off.
            if passed(&after).is_some() && gain(after.board()) < least && mate_in_one(&after).is_none() {
                least = least.min(gain(after.board()) + won_by_captures(&after, MOST_CAPTURES));
            }
        }
    }
    least
}

/// The points that the side to move wins, where each side takes for as long as it pays.
fn won_by_captures(position: &Chess, captures_left: usize) -> i32 {
    let mut most = 0;
    for played in position.capture_moves().into_iter().chain(position.promotion_moves()) {
        let promoted = played.promotion().map_or(0, |role| value(role) - value(Role::Pawn));
        let taken = played.capture().map_or(0, value) + promoted;
        if captures_left > 0 && taken > most && exchange_gain(position, played) >= 0 {
            most =
                most.max(taken - won_by_captures(&HalfMove::new(position, played).after, captures_left - 1));
        }
    }
    most
}
