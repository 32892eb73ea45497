//! The deeds in which the moved piece goes for something directly.

use shakmaty::{Bitboard, File, Position as _, Rank, Role, Square};

use super::{Found, Step, aimed_at};
use crate::review::{
    explain::{
        board::{dearest, in_danger, is_forced_retreat, newly_attacked, newly_pinned, pieces_on, winnable},
        tactic::is_taken,
    },
    motif::safety::{attackers, cheapest_capture, exchange_gain, value, value_at},
};

/// The enemy pieces that the moved piece bears on, and did not before.
pub(super) fn struck(step: &Step) -> Bitboard {
    let before = step.half.before.board().attacks_from(step.half.from());
    step.board().attacks_from(step.half.to()) & !before & step.half.after.us() & !step.board().kings()
}

/// What the move puts in danger. To attack a piece with its like is only to offer a trade.
fn endangered(step: &Step) -> Bitboard {
    let board = step.board();
    let likes = board.by_role(step.half.landed()) & !board.pawns() & board.attacks_from(step.half.to());
    newly_attacked(step.half) & !likes
}

/// The same, without pawns.
pub(super) fn endangered_pieces(step: &Step) -> Bitboard {
    endangered(step) & !step.board().pawns()
}

/// What the moved piece bears on and wins with its next move, though that seemed safe enough.
fn picked_up(step: &Step) -> Bitboard {
    let next = step.next().filter(|next| next.from() == step.half.to() && next.gain() > 1);
    struck(step) & Bitboard::from_iter(next.map(|next| next.to()))
}

pub(super) fn forks_with_check(step: &Step) -> Option<Found> {
    let (half, board) = (step.half, step.board());
    let costs = |&at: &Square| {
        if board.pawns().contains(at) {
            step.wins(at)
        } else {
            is_taken(step.soon(), at)
                || step.is_taken_at_once()
                || step.answer().is_some_and(|answer| winnable(&answer.after).contains(at))
        }
    };
    let attacked = (endangered(step) | picked_up(step)) & board.attacks_from(half.to());
    let victim = dearest(step.board(), attacked.into_iter().filter(costs).collect())?;
    aimed_at(victim, format!("forks the king and {}", step.name(victim)))
        .filter(|_| half.after.checkers().contains(half.to()))
}

fn attacks_both(step: &Step, victims: Bitboard) -> Option<Found> {
    aimed_at(victims, format!("attacks both {}", pieces_on(step.board(), victims)))
        .filter(|_| victims.more_than_one() && !step.half.after.is_check())
}

pub(super) fn attacks_two_pieces(step: &Step) -> Option<Found> {
    attacks_both(step, endangered_pieces(step) | picked_up(step))
}

pub(super) fn attacks_two(step: &Step) -> Option<Found> {
    // A pawn that is left alone is not what a blow at a piece is about.
    let is_meant = |&at: &Square| {
        endangered_pieces(step).is_empty()
            || !step.board().pawns().contains(at)
            || step.wins(at)
            || step.answer().is_some_and(|answer| {
                answer.after.board().attacks_from(answer.to()).contains(at) || answer.from() == at
            })
    };
    attacks_both(step, endangered(step).into_iter().filter(is_meant).collect())
}

pub(super) fn attacks_while_another_hangs(step: &Step) -> Option<Found> {
    let new = dearest(step.board(), endangered_pieces(step))?;
    let old = dearest(step.board(), (in_danger(&step.half.after) & !step.board().pawns()).without(new))?;
    let costs_one = step.wins(old) || step.wins(new) && step.answer()?.from() == old;
    let words = format!("attacks {} while {} hangs", step.name(new), step.name(old));
    aimed_at(Bitboard::from(new).with(old), words).filter(|_| costs_one)
}

/// The move attacks or pins the guard of something that is under attack already.
pub(super) fn attacks_guard(step: &Step) -> Option<Found> {
    let (board, pinned) = (step.board(), newly_pinned(step.half).map(|(pinned, _)| pinned));
    let guard = pinned.or_else(|| dearest(step.board(), endangered_pieces(step)))?;
    let is_prize = |&at: &Square| {
        let falls = step.soon().iter().any(|later| later.captures_on(at)) && step.wins(at);
        let needs_it = if attackers(board, at, !step.side()) == Bitboard::from(guard) {
            falls || !board.pawns().contains(at)
        } else {
            let [guards, attacking] =
                [!step.side(), step.side()].map(|side| attackers(board, at, side).count());
            // One more attacker may stand behind another.
            falls && !board.queens().contains(guard) && guards <= attacking + 1
        };
        needs_it && attackers(board, at, step.side()).without(step.half.to()).any()
    };
    let guarded =
        board.attacks_from(guard) & step.half.after.us() & !board.kings() & !in_danger(&step.half.after);
    let prize = guarded.into_iter().find(is_prize)?;
    let verb = if pinned.is_some() { "pins" } else { "attacks" };
    let words = format!("{verb} {}, which guards {}", step.name(guard), step.name(prize));
    aimed_at(Bitboard::from(prize).with(guard), words)
}

pub(super) fn drives_back(step: &Step) -> Option<Found> {
    let answer = step.answer().filter(|answer| endangered_pieces(step).contains(answer.from()))?;
    let (from, to) = (answer.from(), answer.to());
    let is_home = (!step.side()).relative_rank(to.rank()) == Rank::First;
    let is_passive = match answer.played.role() {
        Role::Knight => is_home || matches!(to.file(), File::A | File::H),
        role => role == Role::Bishop && is_home,
    };
    // An attacker that can be taken drives nothing off, whatever the engine prefers.
    let can_be_taken = cheapest_capture(&step.half.after, step.half.to())
        .is_some_and(|capture| exchange_gain(&step.half.after, capture) >= 0);
    if !is_passive || answer.played.is_capture() || can_be_taken {
        return None;
    }
    let piece = step.name(from);
    let words = if is_forced_retreat(answer) {
        format!("drives {piece} off to {to}")
    } else {
        format!("drives off {piece}")
    };
    aimed_at(from, words)
}

pub(super) fn attacks_piece(step: &Step) -> Option<Found> {
    let victim = dearest(step.board(), endangered_pieces(step))?;
    let is_driven = step.answer().is_some_and(|answer| answer.from() == victim)
        && value_at(step.board(), victim) > value(step.half.landed())
        && !step.wins(victim);
    aimed_at(victim, format!("{} {}", if is_driven { "gains time on" } else { "attacks" }, step.name(victim)))
}

pub(super) fn attacks_pawn(step: &Step) -> Option<Found> {
    let victim = endangered(step).first().filter(|_| !step.half.after.is_check())?;
    aimed_at(victim, format!("attacks {}", step.name(victim)))
}
