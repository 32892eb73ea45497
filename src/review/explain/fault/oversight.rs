//! The faults that are tactical: a threat not seen, or a piece put in harm's way.

use shakmaty::{Position as _, Role, Square};

use super::{Blame, guard::duty};
use crate::{
    review::{
        explain::{
            board::{in_danger, newly_attacked, passed, pin_on},
            deed::TELLING,
            payoff::{COMPARED_PLIES, gain_near},
            tactic::is_taken,
            words::{piece_on, role_name},
        },
        motif::{Combination, HalfMove, is_trapped, safety::value},
    },
    rules::color_name,
};

pub(super) fn ignored_attack(blame: &Blame) -> Option<String> {
    let (case, tried, blow) = (blame.case, blame.tried(), blame.first_blow()?);
    let victim = blow.to();
    let is_a_trade = [tried, blow].iter().all(|half| half.played.capture() == Some(Role::Queen));
    let is_at_once =
        blame.reply()?.to() == victim && victim != tried.to() && !blame.is_mated() && !is_a_trade;
    // A piece that was guarded, and can now be taken for nothing, has been lost in a new way.
    let is_free = blame.is_forced && blame.line.moves.len() == 1;
    let was_as_grave = |old: &HalfMove| !is_free || 2 * old.gain() >= old.played.capture().map_or(0, value);
    let is_old = in_danger(&tried.before).contains(victim)
        && passed(&tried.before)
            .is_none_or(|free| blow.replayed(&free).is_some_and(|old| was_as_grave(&old)));
    let is_the_loss = blame.is_forced
        || blame.harm?.chief.weight >= TELLING - 1
            && !case.takes_the_same()
            && (case.swing > 0 || !tried.played.is_capture())
            && !is_taken(&case.lines.better.cut(COMPARED_PLIES).moves, victim);
    (is_at_once && is_old && is_the_loss)
        .then(|| format!("{} was already under attack", piece_on(tried.before.board(), victim)))
}

/// The refutation as it goes if the mover passes, where the move makes no difference to it.
fn as_threat(blame: &Blame) -> Option<Combination> {
    let tried = blame.tried();
    let mut line = Combination::new(&passed(&tried.before)?, None, &[]);
    for half in &blame.line.moves {
        let is_own = half.before.turn() == blame.case.mover();
        let is_involved = [half.from(), half.to()].contains(&tried.to()) || half.to() == tried.from();
        // The move may have taken a square of flight from the piece that is hunted.
        let blocks = is_own && half.before.board().attacks_from(half.from()).contains(tried.to());
        if is_involved || blocks || !is_own && duty(tried, half).is_some() {
            return None;
        }
        let does_as_much =
            |again: &HalfMove| again.after.is_check() == half.after.is_check() && again.gain() >= half.gain();
        line.push(half.replayed(line.end()).filter(does_as_much)?.played);
    }
    Some(line).filter(|line| line.end().is_checkmate() == blame.is_mated())
}

pub(super) fn ignored_threat(blame: &Blame) -> Option<String> {
    let case = blame.case;
    // The answer to a check is a parry before it is anything else.
    let first = as_threat(blame).filter(|_| !case.tried.after.is_check())?.moves.into_iter().next()?;
    // The same moves may be legal after a pass, and yet fail to another defence.
    let is_confirmed = match case.attempt.was_reply_threatened(case.lines) {
        _ if blame.is_mated() => true,
        Some(was_threatened) => was_threatened && !blame.is_target(case.tried.to()),
        None => blame.is_forced,
    };
    let is_a_blow = blame.is_forced
        || blame.is_sharp() && blame.harm.is_some_and(|harm| harm.targets.any() && harm.plies == 1);
    (is_confirmed && is_a_blow)
        .then(|| format!("{} was threatening {}", color_name(!case.mover()), case.name(&first)))
}

/// The reply traps a piece, which could have fled to or across the moved piece's square.
pub(super) fn blocked_retreat(blame: &Blame) -> Option<String> {
    let (tried, reply) = (blame.tried(), blame.reply()?);
    let (before, after) = (tried.before.board(), reply.after.board());
    let is_cut_off = |&at: &Square| {
        blame.is_about(at) && before.attacks_from(at).contains(tried.to()) && is_trapped(&reply.after, at)
    };
    let hunted = (newly_attacked(reply) & !after.pawns()).without(tried.to());
    let piece = hunted.into_iter().find(is_cut_off).filter(|_| !tried.played.is_capture())?;
    Some(format!("this blocks the retreat of {}", piece_on(after, piece)))
}

/// The move takes something worth much less than the piece that is then taken.
pub(super) fn unsound_sacrifice(blame: &Blame) -> Option<String> {
    let (tried, victim) = (blame.tried(), blame.tried().played.capture()?);
    let price = value(tried.played.role()) - value(victim);
    let is_taken = blame.reply()?.captures_on(tried.to()) && price > 1 && tried.gain() == -price;
    let stays_down = gain_near(&blame.case.lines.refutation, tried.before.board(), COMPARED_PLIES) > 0;
    (is_taken && blame.was_mover_safe() && stays_down && blame.case.swing > 0).then(|| {
        format!("giving the {} for a {} does not pay", role_name(tried.played.role()), role_name(victim))
    })
}

/// The move leaves a piece pinned, which the opponent then goes for.
pub(super) fn walked_into_pin(blame: &Blame) -> Option<String> {
    let (case, tried, board) = (blame.case, blame.tried(), blame.tried().after.board());
    let is_new = |at: Square| {
        pin_on(tried.before.board(), if at == tried.to() { tried.from() } else { at }).is_none()
            && pin_on(case.best.after.board(), at).is_none()
    };
    let is_used = |at: Square| {
        let mut theirs = case.lines.refutation.moves.iter().step_by(2).take(2);
        theirs.any(|half| {
            let after = half.after.board();
            after.piece_at(at) == board.piece_at(at)
                && pin_on(after, at).is_some_and(|(by, _)| by != half.to())
                && after.attacks_from(half.to()).contains(at)
        })
    };
    (board.by_color(case.mover()) & !board.pawns() & !board.kings()).into_iter().find_map(|at| {
        let (_, behind) = pin_on(board, at)
            .filter(|&(_, behind)| [at, behind].contains(&tried.to()) && is_new(at) && is_used(at))?;
        Some(format!("this leaves {} pinned against {}", piece_on(board, at), piece_on(board, behind)))
    })
}

/// The words on a mate would not say that it starts by taking the moved piece for nothing.
pub(super) fn hung_before_mate(blame: &Blame) -> Option<String> {
    let (tried, reply) = (blame.tried(), blame.reply()?);
    let is_hung =
        blame.was_mover_safe() && reply.captures_on(tried.to()) && tried.gain() <= -value(Role::Knight);
    (blame.is_mated() && is_hung && blame.line.moves.len() > 1)
        .then(|| format!("on {} the {} is simply taken", tried.to(), role_name(tried.played.role())))
}

pub(super) fn made_a_target(blame: &Blame) -> Option<String> {
    let (tried, square) = (blame.tried(), blame.tried().to());
    let is_hit = blame.line.moves.iter().step_by(2).any(|half| newly_attacked(half).contains(square));
    let is_a_piece = tried.played.role() != Role::Pawn && !tried.after.is_check();
    // To go for a piece that has just taken one is only to take back.
    let is_paid_for = tried.played.capture() > Some(Role::Pawn);
    // A square that the better line soon uses too is not to blame.
    let is_shunned = blame.case.lines.better.moves.iter().take(3).all(|half| half.to() != square);
    (is_hit && is_a_piece && !is_paid_for && is_shunned && blame.harm?.chief.targets.contains(square))
        .then(|| format!("on {square} the {} is a target", role_name(tried.played.role())))
}
