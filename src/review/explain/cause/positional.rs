//! The causes that win nothing at once: time, and the pieces' activity.

use shakmaty::{Bitboard, File, Position as _, Rank, Role, Square, attacks};

use super::{Case, Finding, habits::is_sharp, threats::parry};
use crate::{
    review::{
        explain::{
            board::{develops, newly_attacked, pawns, pieces_on, reaches_seventh_rank, undeveloped},
            words::{piece_on, role_name},
        },
        motif::{
            Combination, HalfMove,
            safety::{exchange_gain, value, value_at},
        },
    },
    text::capitalised,
};

/// In centipawns. A gain of time explains no greater fall.
const MOST_FALL_FOR_TIME: i32 = 220;

/// "drives the knight on f3 back to g1", of a line's first move that the other line never gets in.
fn drive(line: &Combination, other: &Combination) -> Option<String> {
    let [attack, answer, ..] = &line.moves[..] else { return None };
    let (board, from, to) = (attack.after.board(), answer.from(), answer.to());
    let comes_anyway = other.moves.iter().take(4).any(|half| half.played == attack.played);
    let is_driven =
        newly_attacked(attack).contains(from) && value_at(board, from) > value(attack.played.role());
    if !is_driven || comes_anyway || attack.played.is_capture() || answer.played.is_capture() {
        return None;
    }
    let rank = |square: Square| (!line.us()).relative_rank(square.rank());
    let is_at_the_edge = matches!(to.file(), File::A | File::H) && answer.played.role() == Role::Knight;
    let way = if is_at_the_edge {
        "to the edge, on"
    } else if rank(to) < rank(from) {
        "back to"
    } else {
        "off to"
    };
    Some(format!("gains time by driving {} {way} {to}", piece_on(board, from)))
}

pub(super) fn missed_tempo(case: &Case) -> Option<Finding> {
    let is_matched = (newly_attacked(case.tried) & !case.tried.after.board().pawns()).any();
    let deed = drive(case.better, case.refutation)
        .filter(|_| !is_matched && case.fall() <= Some(MOST_FALL_FOR_TIME))?;
    case.misses(1, &deed)
}

pub(super) fn allowed_tempo(case: &Case) -> Option<Finding> {
    let deed = drive(case.refutation, case.better).filter(|_| case.fall() <= Some(MOST_FALL_FOR_TIME))?;
    let driven = case.refutation.moves.get(1)?.from();
    let comes_anyway =
        case.attempt.answer_to_same_reply(case.lines).is_some_and(|answer| answer.from() == driven);
    case.allows(1, &deed).filter(|_| !comes_anyway)
}

/// The reply takes a square in the mover's half that the better move kept under a pawn's eye.
pub(super) fn square_given_up(case: &Case) -> Option<Finding> {
    let reply =
        case.reply().filter(|reply| !reply.played.is_capture() && reply.played.role() != Role::Pawn)?;
    let answer = case.attempt.answer_to_same_reply(case.lines)?;
    let is_near = case.mover().relative_rank(reply.to().rank()) <= Rank::Fourth;
    let fault = format!("This lets the {} in on {}.", role_name(reply.played.role()), reply.to());
    let cure = parry(case).filter(|_| is_near && answer.played.role() == Role::Pawn)?;
    Some(Finding { fault: Some(fault), cure: Some(cure) })
}

/// The reply attacks the piece that has just moved, where it could not have been attacked before.
pub(super) fn chased_piece(case: &Case) -> Option<Finding> {
    let (tried, reply) = (case.tried, case.reply().filter(|reply| !reply.played.is_capture())?);
    let is_a_target = tried.played.role() != Role::Pawn && newly_attacked(reply).contains(tried.to());
    let comes_anyway = case.is_answer_to_best(reply);
    let is_small = case.swing < 2 && case.fall() <= Some(MOST_FALL_FOR_TIME);
    let how = if develops(reply) { "brings a piece out" } else { "gains a move" };
    let victim = piece_on(reply.after.board(), tried.to());
    Finding::fault(format!("This costs time: {} {how} by attacking {victim}.", case.follows(1)))
        .filter(|_| is_a_target && is_small && !comes_anyway)
}

pub(super) fn slow_development(case: &Case) -> Option<Finding> {
    let (tried, board) = (case.tried, case.tried.before.board());
    let at_home = undeveloped(board, case.mover());
    let frees_a_bishop =
        tried.played.role() == Role::Pawn && (File::D..=File::E).contains(&tried.from().file());
    let is_idle =
        !develops(tried) && !frees_a_bishop && !tried.played.is_castle() && !tried.played.is_capture();
    let is_opening = tried.before.fullmoves().get() <= 15 && at_home.more_than_one()
        || at_home.any() && develops(case.best) && tried.before.board().queens().any();
    if !is_idle
        || is_sharp(case)
        || !is_opening
        || tried.before.is_check()
        || !(develops(case.best) || case.best.played.is_castle())
    {
        return None;
    }
    let what = match tried.played.role() {
        Role::Pawn => "a pawn moves".into(),
        role if tried.from().rank() == case.mover().backrank() => format!("the {} moves", role_name(role)),
        role => format!("the {} moves again", role_name(role)),
    };
    let gain = if case.best.played.is_castle() { "takes the king to safety" } else { "brings a piece out" };
    let are = if at_home.more_than_one() { "are" } else { "is" };
    Some(Finding {
        fault: Some(format!(
            "{} while {} {are} still at home.",
            capitalised(what),
            pieces_on(board, at_home)
        )),
        cure: Some(format!("Instead, {} {gain}.", case.name(case.best))),
    })
}

/// What a move does for its piece, as it reads after the move's name.
pub(super) fn improvement(half: &HalfMove) -> Option<String> {
    let (board, side, to) = (half.after.board(), half.before.turn(), half.to());
    let file = Bitboard::from_file(to.file());
    let can_be_driven_off = pawns(board, !side).into_iter().any(|pawn| {
        pawn.file().distance(to.file()) == 1
            && side.relative_rank(pawn.rank()) > side.relative_rank(to.rank())
    });
    let is_held = (attacks::pawn_attacks(!side, to) & pawns(board, side)).any();
    let sees_far = (board.attacks_from(to) & file).count() > 3;
    let struck = attacks::pawn_attacks(side, to) & pawns(board, !side);
    Some(match half.played.role() {
        _ if half.played.is_capture() => return None,
        Role::Rook if reaches_seventh_rank(half) => "brings the rook to the seventh rank".into(),
        Role::Rook
            if board.pawns().any()
                && half.from().file() != to.file()
                && (board.pawns() & file).is_empty()
                && sees_far =>
        {
            format!("takes the open {}-file", to.file())
        }
        Role::Knight if side.relative_rank(to.rank()) >= Rank::Fifth && is_held && !can_be_driven_off => {
            "puts the knight where no pawn can drive it off".into()
        }
        Role::Pawn
            if struck.any()
                && (board.attacks_from(to) & half.after.us()) == struck
                && (File::C..=File::F).contains(&to.file()) =>
        {
            format!("strikes at {}", pieces_on(board, struck))
        }
        _ => return None,
    })
}

pub(super) fn activity(case: &Case) -> Option<Finding> {
    let is_in = |line: &Combination, half: &HalfMove| {
        line.moves.iter().take(4).any(|other| other.played == half.played)
    };
    let is_missed = !is_in(case.refutation, case.best)
        && case.tried.to() != case.best.to()
        && !case.tried.played.is_capture();
    if let Some(gain) = improvement(case.best).filter(|_| is_missed) {
        return Finding::cure(format!("{} was more active: it {gain}.", case.name(case.best)));
    }
    let reply = case.reply().filter(|reply| !is_in(case.better, reply))?;
    let was_kept_out = case.tried.played.role() == Role::Pawn
        && attacks::pawn_attacks(case.mover(), case.tried.from()).contains(reply.to())
        && matches!(reply.played.role(), Role::Knight | Role::Bishop);
    let (square, piece) = (reply.to(), role_name(reply.played.role()));
    Finding::fault(format!(
        "This gives {square} to the {piece}, which the pawn kept out: {}.",
        case.follows(1)
    ))
    .filter(|_| was_kept_out && !reply.played.is_capture())
}

/// "shuts in the bishop on a7", of a pawn's move that leaves a stray piece no safe move.
fn shutting_in(line: &Combination) -> Option<String> {
    let half =
        line.moves.first().filter(|half| half.played.role() == Role::Pawn && !half.after.is_check())?;
    let (before, after) = (half.before.board(), half.after.board());
    let moves = half.after.legal_moves();
    let is_shut_in = |&at: &Square| {
        let is_at_the_edge = after.knights().contains(at) && matches!(at.file(), File::A | File::H);
        let is_far_out = is_at_the_edge || line.us().relative_rank(at.rank()) <= Rank::Third;
        let is_stuck =
            moves.iter().all(|flight| flight.from() != Some(at) || exchange_gain(&half.after, *flight) < 0);
        let stays = line.moves.iter().take(4).all(|later| later.from() != at || later.played.is_capture());
        is_far_out && is_stuck && stays && before.attacks_from(at).contains(half.to())
    };
    let piece = (half.after.us() & !after.pawns() & !after.kings()).into_iter().find(is_shut_in)?;
    Some(format!("shuts in {}", piece_on(after, piece)))
}

pub(super) fn shut_in_piece(case: &Case) -> Option<Finding> {
    match shutting_in(case.refutation) {
        Some(deed) => case.allows(1, &deed),
        None => case.misses(1, &shutting_in(case.better)?),
    }
}
