//! The deeds that take something.

use shakmaty::{Bitboard, Position as _, Role, Square, attacks};

use super::{Found, Step, aimed_at, found};
use crate::review::{
    explain::{
        board::{is_forcing, is_on_central_file},
        tactic::is_taken,
        words::{move_name, piece_on, role_name},
    },
    motif::safety::{attackers, material_gain, value, value_at},
};

pub(super) fn promotes(step: &Step) -> Option<Found> {
    found("promotes").filter(|_| step.half.played.is_promotion() && !is_taken(step.soon(), step.half.to()))
}

/// The worth of what the other side has just taken on the same square, or gained there by promoting.
fn just_lost(step: &Step) -> i32 {
    let last = step.last().filter(|last| last.to() == step.half.to());
    last.map_or(0, |last| material_gain(last.before.board(), last.after.board(), !step.side()))
}

/// Takes something for less than its worth, since taking back is not possible or fails.
fn takes_for_gain(step: &Step) -> Option<Found> {
    let half = step.half;
    let victim = half.played.capture()?;
    let is_taken_back = step.soon().iter().take(3).any(|later| later.captures_on(half.to()));
    // An engine that does not take back at once may only have something more urgent to do.
    let is_a_trade = half.gain() == 0 && victim != Role::Pawn && step.answer().is_some_and(is_forcing);
    let gain = if is_taken_back || is_a_trade { half.gain() } else { value(victim) };
    let check = if half.after.is_check() { " with check" } else { "" };
    let how = if half.played.is_en_passant() { " en passant" } else { "" };
    aimed_at(half.victim_square(), format!("{}{how}{check}", step.taking()))
        .filter(|_| gain > just_lost(step))
}

pub(super) fn takes_piece(step: &Step) -> Option<Found> {
    let half = step.half;
    // Where the exchange yields only a pawn, the piece is merely traded.
    let is_free = match half.gain() - just_lost(step) {
        1 => !step.is_taken_at_once(),
        gain => gain > 0 || step.ply == 0,
    };
    takes_for_gain(step).filter(|_| half.played.capture() != Some(Role::Pawn) && is_free)
}

pub(super) fn takes_pawn(step: &Step) -> Option<Found> {
    takes_for_gain(step).filter(|_| step.half.played.capture() == Some(Role::Pawn))
}

/// The move and its answer are followed by a capture that wins something.
fn prize(step: &Step) -> Option<Square> {
    let next = step.next().filter(|next| next.to() != step.half.to())?;
    let stood_there = step.half.before.them().contains(next.to());
    (next.played.is_capture() && stood_there && next.gain() > 0).then(|| next.to())
}

pub(super) fn takes_guard(step: &Step) -> Option<Found> {
    let (guard, prize) = (
        step.half.played.capture().filter(|&role| just_lost(step) == 0 && role != Role::Queen)?,
        prize(step)?,
    );
    // What is taken for nothing is prize enough beside a pawn.
    let needs_a_guard = value_at(step.board(), prize) <= value(step.next()?.played.role()) + 2;
    let is_a_means = needs_a_guard && (step.is_taken_at_once() || !step.board().pawns().contains(prize));
    aimed_at(prize, format!("takes the {} that guards {prize}", role_name(guard))).filter(|_| {
        is_a_means && attackers(step.half.before.board(), prize, !step.side()).contains(step.half.to())
    })
}

pub(super) fn lures_guard(step: &Step) -> Option<Found> {
    let (answer, prize) = (step.answer()?, prize(step)?);
    let leaves_its_post = answer.captures_on(step.half.to())
        && step.half.before.board().attacks_from(answer.from()).contains(prize)
        && !answer.after.board().attacks_from(answer.to()).contains(prize);
    aimed_at(prize, format!("draws the {} away from guarding {prize}", role_name(answer.played.role())))
        .filter(|_| leaves_its_post)
}

pub(super) fn sacrifices_at_king(step: &Step) -> Option<Found> {
    let (half, king) = (step.half, step.board().king_of(!step.side())?);
    let is_sacrifice = half.gain() < -1
        && step.answer()?.captures_on(half.to())
        && half.played.capture() == Some(Role::Pawn)
        && material_gain(
            half.before.board(),
            step.soon().iter().take(5).next_back()?.after.board(),
            step.side(),
        ) < 0;
    let is_in_centre = is_on_central_file(king) && is_on_central_file(half.to());
    let aim = if is_in_centre { "open the centre while the king is still there" } else { "get at the king" };
    let checks_follow = step.soon().iter().skip(1).step_by(2).any(|own| own.after.is_check());
    found(format!("gives the {} to {aim}", role_name(half.played.role()))).filter(|_| {
        is_sacrifice && checks_follow && (is_in_centre || attacks::king_attacks(king).contains(half.to()))
    })
}

/// The moved piece is taken, and what it has uncovered an attack on falls for it.
pub(super) fn uncovers_by_offer(step: &Step) -> Option<Found> {
    let (half, prize) = (step.half, prize(step)?);
    let taker = step.next()?.from();
    let is_uncovered = attacks::between(taker, prize).contains(half.from())
        && step.board().attacks_from(taker).contains(prize);
    let verb =
        if half.played.is_capture() { format!("{}, uncovering", step.taking()) } else { "uncovers".into() };
    aimed_at(prize, format!("{verb} an attack on {}", step.name(prize)))
        .filter(|_| is_uncovered && step.sequel()[0].captures_on(half.to()))
}

/// The piece that takes back leaves something dearer to be taken.
pub(super) fn takes_what_looks_defended(step: &Step) -> Option<Found> {
    let ([answer, next, ..], prize) = (step.sequel(), prize(step)?) else { return None };
    let (half, name) = (step.half, |half| move_name(half, step.style));
    let pays = half.gain() + next.gain() > just_lost(step);
    let is_opened = attacks::between(next.from(), prize).contains(answer.from());
    let words = format!(
        "takes {}, since {} fails to {}",
        piece_on(half.before.board(), half.to()),
        name(answer),
        name(next)
    );
    aimed_at(Bitboard::from(half.to()).with(prize), words).filter(|_| {
        half.before.them().contains(half.to()) && answer.captures_on(half.to()) && pays && is_opened
    })
}

pub(super) fn takes(step: &Step) -> Option<Found> {
    let half = Some(step.half).filter(|half| half.played.is_capture() && !half.played.is_en_passant())?;
    match just_lost(step) {
        0 if half.gain() == 0 && half.played.capture() != Some(Role::Pawn) => {
            aimed_at(half.to(), step.trading_off())
        }
        0 => aimed_at(half.to(), step.taking()),
        _ => aimed_at(half.to(), format!("takes back on {}", half.to())),
    }
}
