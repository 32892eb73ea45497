//! Tells a loss that is forced from one that the engine's line chooses among others as bad.

use shakmaty::{Chess, Move, Position as _, Role};

use super::{
    board::{in_danger, mate_threatened},
    tactic::{highlight, shows_the_prize},
    trade::SURE_PLIES,
};
use crate::review::motif::{
    Combination, HalfMove,
    safety::{cheapest_capture, exchange_gain, value},
};

/// Whether the loser, within so many half-moves, lets something be taken that another move would have kept.
/// The engine has seen some other loss then, and the line names the wrong one.
pub(super) fn has_a_choice(line: &Combination, plies: usize) -> bool {
    // A short line with a fork, a pin or the like shows by itself why other moves fail.
    if plies <= SURE_PLIES
        && highlight(&line.cut(plies).up_to_our_last_move()).is_some_and(|found| shows_the_prize(found.motif))
    {
        return false;
    }
    is_offer_declined(&line.cut(plies))
        || (1..plies.saturating_sub(1)).step_by(2).any(|ply| {
            let [last, answer, next] = [ply - 1, ply, ply + 1].map(|ply| &line.moves[ply]);
            if is_given_freely(last, answer, next) {
                return true;
            }
            // A pawn that is left to its fate mostly cannot be held for long, so only one that is pushed to it counts.
            let is_left_pawn = next.played.capture() == Some(Role::Pawn) && next.to() != answer.to();
            if !next.played.is_capture() || is_left_pawn {
                return false;
            }
            let lost = exchange_gain(&next.before, next.played) - taken_by(answer.played);
            // A check, or a capture elsewhere, only puts the loss off.
            let is_a_defence = |other: &HalfMove| {
                let takes_attacker = other.to() == last.to() || other.to() == next.from();
                !other.after.is_check() && (takes_attacker || !other.played.is_capture())
            };
            let others =
                answer.before.legal_moves().into_iter().map(|other| HalfMove::new(&answer.before, other));
            lost > 0 && others.filter(is_a_defence).any(|other| costs_far_less(&other, lost))
        })
}

/// Whether a line wins only pawns, and with a pawn that the loser could have taken at once.
fn is_offer_declined(line: &Combination) -> bool {
    let [offer, answer, ..] = &line.moves[..] else { return false };
    let ours = || line.moves.iter().step_by(2);
    let is_of_pawns = ours().all(|half| half.played.capture().is_none_or(|victim| victim == Role::Pawn));
    let could_take =
        cheapest_capture(&offer.after, offer.to()).is_some_and(|capture| capture.role() == Role::Pawn);
    let takes_later = ours().any(|half| half.from() == offer.to() && half.played.is_capture());
    is_of_pawns && could_take && takes_later && !answer.captures_on(offer.to())
}

/// Whether the loser gives up a piece that nothing has attacked, with no check or mate to stop.
fn is_given_freely(last: &HalfMove, answer: &HalfMove, next: &HalfMove) -> bool {
    let is_pressed = last.after.is_check()
        || mate_threatened(last).is_some()
        || in_danger(&last.after).contains(answer.from());
    let removes_the_threat = answer.to() == last.to();
    answer.played.is_capture()
        && next.captures_on(answer.to())
        && exchange_gain(&answer.before, answer.played) < -1
        && !is_pressed
        && !removes_the_threat
}

fn taken_by(played: Move) -> i32 {
    played.capture().map_or(0, value)
}

/// Another way to lose nearly as much is no escape.
fn costs_far_less(other: &HalfMove, than: i32) -> bool {
    let most = than / 3 + taken_by(other.played);
    other.after.legal_moves().into_iter().all(|reply| gain_by(&other.after, reply) <= most)
}

fn gain_by(position: &Chess, played: Move) -> i32 {
    if HalfMove::new(position, played).after.is_checkmate() {
        value(Role::King)
    } else if played.is_capture() || played.is_promotion() {
        exchange_gain(position, played)
    } else {
        0
    }
}
