//! Tells a loss that is forced from one that the engine's line chooses among others as bad.

use shakmaty::{Board, Chess, Move, Position as _, Role};

use super::board::{is_unprovoked, mate_in_one, passed};
use crate::review::motif::{
    Combination, HalfMove,
    safety::{exchange_gain, material_gain, value},
};

/// How many captures in a row are followed.
const MOST_CAPTURES: usize = 5;

/// The points that a line wins from the board `baseline` however the loser plays, as far as captures show.
/// Where that is less than the line's own gain, the engine has seen some other loss, and the line names the wrong one.
pub(super) fn sure_gain(line: &Combination, baseline: &Board) -> i32 {
    let mut least = material_gain(baseline, line.end().board(), line.us());
    for answer in line.moves.iter().skip(1).step_by(2) {
        for other in others(answer) {
            least = loss_below(&other, baseline, least).unwrap_or(least);
        }
    }
    least
}

/// The moves in place of the loser's that give less than so many points, as far as captures show.
pub(super) fn ways_out(answer: &HalfMove, baseline: &Board, points: i32) -> Vec<Move> {
    let ways = others(answer).filter(|other| loss_below(other, baseline, points).is_some());
    ways.map(|other| other.played).collect()
}

fn others(half: &HalfMove) -> impl Iterator<Item = HalfMove> {
    let moves = half.before.legal_moves().into_iter().filter(|&other| other != half.played);
    moves.map(|other| HalfMove::new(&half.before, other))
}

/// The points that a move's side is down from the board `baseline` once the captures end, if that is below a bound.
fn loss_below(half: &HalfMove, baseline: &Board, bound: i32) -> Option<i32> {
    let (after, lost) = (&half.after, material_gain(baseline, half.after.board(), half.after.turn()));
    // A check only puts the loss off.
    let may_do = lost < bound && passed(after).is_some() && mate_in_one(after).is_none();
    may_do.then(|| lost + won_by_captures(after, MOST_CAPTURES)).filter(|&lost| lost < bound)
}

/// Whether a line ends by taking a piece that was offered with nothing attacking it. That only shows that the
/// loser was desperate.
pub(super) fn is_thrown_away(line: &Combination) -> bool {
    let [first, .., offer, capture] = &line.moves[..] else { return false };
    capture.captures_on(offer.to())
        && line.moves.len() % 2 == 1
        && offer.gain() < -1
        && offer.to() != first.to()
        && is_unprovoked(offer)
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
