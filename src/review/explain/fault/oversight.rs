//! The faults that are tactical: a threat not seen, a guard that left, a piece put in the way.

use shakmaty::{Bitboard, Position as _, Role, Square, attacks};

use super::{Blame, trade::wrong_recapture};
use crate::{
    review::{
        explain::{
            board::{in_danger, newly_attacked, passed, pin_on},
            deed::TELLING,
            payoff::COMPARED_PLIES,
            tactic::is_taken,
            words::{piece_on, role_name},
        },
        motif::{
            Combination, HalfMove, is_trapped,
            safety::{value, value_at},
        },
    },
    rules::color_name,
};

/// The opponent's first move that wins something or mates, unless a quiet one comes first.
fn first_blow<'a>(blame: &Blame<'a>) -> Option<&'a HalfMove> {
    let is_blow = |half: &&HalfMove| {
        let wins = half.played.is_capture() && half.gain() > 0;
        half.after.is_checkmate() || wins && (blame.is_forced || blame.is_target(half.to()))
    };
    let theirs = blame.line.moves.iter().step_by(2).take(3);
    theirs.take_while(|half| half.played.is_capture() || half.after.is_check()).find(is_blow)
}

pub(super) fn left_unguarded(tried: &HalfMove) -> Bitboard {
    tried.before.board().attacks_from(tried.from()) & !tried.after.board().attacks_from(tried.to())
}

/// What the moved piece was doing for the square that a move of the opponent's goes to.
fn duty(tried: &HalfMove, half: &HalfMove) -> Option<&'static str> {
    let (square, before) = (half.to(), tried.before.board());
    let was_there = |at| before.piece_at(at) == half.before.board().piece_at(at);
    if square == tried.to() || !was_there(square) || tried.played.is_castle() {
        return None;
    }
    let is_no_guard = match half.played.capture() {
        // A guard would not have kept a cheaper piece from coming.
        Some(victim) if half.gain() < value(victim) => value(victim) > value(half.played.role()),
        Some(victim) => value(victim) > value(half.played.role()) + 2,
        None => tried.played.role() == Role::King && half.played.role() != Role::King,
    };
    if left_unguarded(tried).contains(square) && !is_no_guard {
        return Some("guarding");
    }
    let king = before.king_of(tried.before.turn())?;
    let is_check_through_gap =
        half.after.checkers().contains(square) && attacks::between(square, king).contains(tried.from());
    if is_check_through_gap && !half.played.is_capture() && half.after.board().kings().contains(king) {
        return Some("shielding the king from a check on");
    }
    (was_there(half.from()) && attacks::between(half.from(), square).contains(tried.from()))
        .then_some("shielding")
}

/// Whether the reply does its harm from a square that it could not have gone to before the move.
fn comes_in(blame: &Blame, reply: &HalfMove) -> bool {
    if blame.is_forced {
        // A check on the way to something that hangs anyway is not how it is lost.
        let is_on_the_way =
            first_blow(blame).is_some_and(|blow| blow.from() != reply.to() && blow.played.is_capture());
        return reply.after.is_check() && (blame.is_mated() || !is_on_the_way);
    }
    let is_telling =
        |weight, plies| weight >= TELLING - i32::from(reply.played.role() == Role::King) && plies == 1;
    let was_safe = passed(&blame.tried().before)
        .and_then(|free| reply.replayed(&free))
        .is_some_and(|again| again.gain() >= 0);
    blame.harm.is_some_and(|harm| is_telling(harm.chief.weight, harm.plies)) && reply.gain() >= 0 && !was_safe
}

/// A piece that the reply attacks, and that the moved piece would have kept safe from it.
fn unguarded_target(blame: &Blame, reply: &HalfMove) -> Option<Square> {
    let targets = blame.harm?.targets & left_unguarded(blame.tried()) & in_danger(&reply.after);
    let needs_a_guard = |&at: &Square| value_at(reply.after.board(), at) <= value(reply.played.role());
    targets.without(blame.tried().to()).into_iter().find(needs_a_guard).filter(|_| blame.is_sharp())
}

pub(super) fn moved_defender(blame: &Blame) -> Option<String> {
    let (tried, best, reply) = (blame.tried(), blame.case.best, blame.reply()?);
    let mut blows = first_blow(blame).into_iter().chain(comes_in(blame, reply).then_some(reply));
    let (duty, square) = match blows.find_map(|half| Some((duty(tried, half)?, half))) {
        // Where the better move leaves the same post, that is not the matter.
        Some((_, half)) if duty(best, half).is_some() && best.from() == tried.from() => return None,
        Some((duty, half)) => (duty, half.to()),
        None => ("guarding", unguarded_target(blame, reply).filter(|_| best.from() != tried.from())?),
    };
    let board = tried.before.board();
    // An account names the piece in its next sentence.
    let is_named = blame.is_forced && tried.before.us().contains(square);
    let what = if is_named { piece_on(board, square) } else { square.to_string() };
    let is_kings_flight = tried.played.role() == Role::King && blame.is_mated();
    (!is_kings_flight).then(|| format!("{} was {duty} {what}", piece_on(board, tried.from())))
}

pub(super) fn recapture_with_defender(blame: &Blame) -> Option<String> {
    Some(format!("{}: {}", wrong_recapture(blame)?, moved_defender(blame)?))
}

pub(super) fn ignored_attack(blame: &Blame) -> Option<String> {
    let (case, tried, blow) = (blame.case, blame.tried(), first_blow(blame)?);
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
        let is_the_loss = if blame.is_forced { is_taken(&blame.line.moves, at) } else { blame.is_target(at) };
        is_the_loss && before.attacks_from(at).contains(tried.to()) && is_trapped(&reply.after, at)
    };
    let hunted = (newly_attacked(reply) & !after.pawns()).without(tried.to());
    let piece = hunted.into_iter().find(is_cut_off).filter(|_| !tried.played.is_capture())?;
    Some(format!("this blocks the retreat of {}", piece_on(after, piece)))
}

/// The reply attacks something through the square that the move has left.
pub(super) fn opened_line(blame: &Blame) -> Option<String> {
    let (tried, reply) = (blame.tried(), blame.reply()?);
    let is_the_matter =
        |at| if blame.is_forced { is_taken(&blame.line.moves, at) } else { blame.is_target(at) };
    let is_behind =
        |&at: &Square| attacks::between(reply.to(), at).contains(tried.from()) && is_the_matter(at);
    let target = (newly_attacked(reply) & reply.after.board().attacks_from(reply.to()))
        .without(tried.to())
        .into_iter()
        .find(is_behind)?;
    let line = match (target.file() == tried.from().file(), target.rank() == tried.from().rank()) {
        (true, _) => format!("{}-file", target.file()),
        (_, true) => "rank".into(),
        _ => "diagonal".into(),
    };
    (blame.case.best.from() != tried.from() && !reply.captures_on(tried.to()) && !blame.is_mated())
        .then(|| format!("this opens the {line} to {}", piece_on(reply.after.board(), target)))
}

/// The move takes something worth much less than the piece that is then taken.
pub(super) fn unsound_sacrifice(blame: &Blame) -> Option<String> {
    let (tried, victim) = (blame.tried(), blame.tried().played.capture()?);
    let price = value(tried.played.role()) - value(victim);
    let is_taken = blame.reply()?.captures_on(tried.to()) && price > 1 && tried.gain() == -price;
    let was_free = !in_danger(&tried.before).contains(tried.from());
    (is_taken && was_free && blame.case.swing > 0).then(|| {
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
    let was_safe = !in_danger(&tried.before).contains(tried.from());
    let is_hung = was_safe && reply.captures_on(tried.to()) && tried.gain() <= -value(Role::Knight);
    (blame.is_mated() && is_hung && blame.line.moves.len() > 1)
        .then(|| format!("on {} the {} is simply taken", tried.to(), role_name(tried.played.role())))
}

pub(super) fn made_a_target(blame: &Blame) -> Option<String> {
    let (tried, square) = (blame.tried(), blame.tried().to());
    let is_hit = blame.line.moves.iter().step_by(2).any(|half| newly_attacked(half).contains(square));
    let is_a_piece = tried.played.role() != Role::Pawn && !tried.after.is_check();
    (is_hit && is_a_piece && blame.harm?.chief.targets.contains(square))
        .then(|| format!("on {square} the {} is a target", role_name(tried.played.role())))
}
