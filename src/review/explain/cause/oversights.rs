//! The causes that are tactical: a threat not seen, a guard that left, a blow not struck.

use shakmaty::{Position as _, Role, attacks};

use super::{Case, Finding, LASTING_PLIES};
use crate::{
    review::{
        explain::{
            board::{in_danger, mate_threatened, newly_attacked, newly_pinned, passed, pieces_on, winnable},
            tactic::is_taken,
            words::{move_name, piece_on},
        },
        motif::{
            Combination, HalfMove,
            safety::{exchange_gain, value},
        },
    },
    rules::Style,
    text::capitalised,
};

/// The opponent's first move of the refutation that wins something or mates, with its place, unless a quiet one comes first.
fn first_blow<'a>(case: &Case<'a>, most_plies: usize) -> Option<(usize, &'a HalfMove)> {
    let is_blow = |half: &HalfMove| {
        half.after.is_checkmate() || half.played.is_capture() && exchange_gain(&half.before, half.played) > 0
    };
    let is_forcing = |(_, half): &(usize, &HalfMove)| half.played.is_capture() || half.after.is_check();
    let theirs = case.refutation.moves.iter().enumerate().take(most_plies).step_by(2);
    theirs.take_while(is_forcing).find(|(_, half)| is_blow(half))
}

/// Says that the opponent takes, where no claim of a loss will.
fn with_sequel(case: &Case, fault: String, ply: usize) -> Option<Finding> {
    match case.loss {
        Some(_) => Finding::fault(format!("{fault}.")),
        None => Finding::fault(format!("{fault}, and {} follows.", case.follows(ply + 1))),
    }
}

/// What the moved piece was doing for the square that a move of the opponent's goes to.
fn duty(case: &Case, half: &HalfMove) -> Option<&'static str> {
    let (tried, square) = (case.tried, half.to());
    let is_there_all_along = tried.before.board().piece_at(square) == half.before.board().piece_at(square);
    if square == tried.to() || !is_there_all_along || tried.played.is_castle() {
        return None;
    }
    let guarded = tried.before.board().attacks_from(tried.from()).contains(square);
    let pushes_only =
        tried.played.role() == Role::King && !half.played.is_capture() && !half.after.is_checkmate();
    // A guard would not have kept a cheaper piece from taking.
    let is_too_dear =
        half.played.capture().is_some_and(|victim| value(victim) > value(half.played.role()) + 2);
    if guarded
        && !pushes_only
        && !is_too_dear
        && !tried.after.board().attacks_from(tried.to()).contains(square)
    {
        return Some("guarding");
    }
    let king = tried.before.board().king_of(case.mover())?;
    let is_check_through_gap =
        half.after.checkers().contains(square) && attacks::between(square, king).contains(tried.from());
    if is_check_through_gap && !half.played.is_capture() && half.after.board().kings().contains(king) {
        return Some("shielding the king from a check on");
    }
    let stood_there = tried.before.board().piece_at(half.from()) == half.before.board().piece_at(half.from());
    (stood_there && attacks::between(half.from(), square).contains(tried.from())).then_some("shielding")
}

/// The duty that the moved piece left, in words, with the place of the move that uses that.
fn duty_left(case: &Case) -> Option<(String, usize)> {
    let is_forcing = |&(_, half): &(usize, &HalfMove)| case.loss.is_some() && half.after.is_check();
    let opening_check = case.reply().map(|reply| (0, reply)).filter(is_forcing);
    [first_blow(case, if case.loss.is_some() { 5 } else { 1 }), opening_check].into_iter().flatten().find_map(
        |(ply, half)| {
            let is_lost_anyway =
                case.loss.is_none() && is_taken(&case.better.cut(LASTING_PLIES).moves, half.to());
            let duty = duty(case, half).filter(|_| !is_lost_anyway)?;
            let what = match half.played.capture() {
                Some(_) => piece_on(half.before.board(), half.to()),
                None => half.to().to_string(),
            };
            Some((format!("{} was {duty} {what}", case.moved_piece()), ply))
        },
    )
}

pub(super) fn moved_defender(case: &Case) -> Option<Finding> {
    let (duty, ply) =
        duty_left(case).filter(|_| case.best.from() != case.tried.from() || case.loss.is_some())?;
    with_sequel(case, capitalised(duty), ply)
}

pub(super) fn recapture_with_defender(case: &Case) -> Option<Finding> {
    let square = case.tried.to();
    let (duty, ply) = duty_left(case).filter(|_| case.takes_the_same())?;
    let finding = with_sequel(case, format!("The wrong piece takes on {square}: {duty}"), ply)?;
    Some(Finding {
        cure: Some(format!("Instead, {} leaves it at its post.", case.name(case.best))),
        ..finding
    })
}

/// The refutation's first half-moves as they go if the mover passes, while the move makes no difference.
fn as_threat(case: &Case, plies: usize) -> Option<Combination> {
    let mut line = Combination::new(&passed(&case.tried.before)?, None, &[]);
    for half in case.refutation.moves.get(..plies)? {
        let is_involved =
            [half.from(), half.to()].contains(&case.tried.to()) || half.to() == case.tried.from();
        if is_involved || half.before.turn() != case.mover() && duty(case, half).is_some() {
            return None;
        }
        // The move may have taken a square of flight from the piece that is hunted.
        let blocks = half.before.turn() == case.mover()
            && half.before.board().attacks_from(half.from()).contains(case.tried.to());
        let again = half
            .replayed(line.end())
            .filter(|again| again.after.is_check() == half.after.is_check() && !blocks)?;
        line.push(again.played);
    }
    Some(line)
}

pub(super) fn ignored_threat(case: &Case) -> Option<Finding> {
    // An exchange only puts the loss off.
    let is_exchange = case.tried.played.is_capture() && case.reply()?.captures_on(case.tried.to());
    let ply = if is_exchange && case.loss.is_none() { 2 } else { 0 };
    let reply = case.refutation.moves.get(ply)?;
    let is_mated = case.loss.is_some_and(|loss| loss.end().is_checkmate());
    if reply.played.is_capture() && !is_mated && reply.to() != case.tried.to() {
        let is_old = in_danger(&case.tried.before).contains(reply.to());
        let is_lost_anyway =
            case.better.moves.iter().skip(1).step_by(2).take(2).any(|theirs| theirs.captures_on(reply.to()))
                && !case.best.captures_on(reply.from())
                && case.best.from() != reply.to();
        let taken = case.tried.played.capture().filter(|_| !is_exchange).map_or(0, value);
        let is_only_traded = case.loss.is_none() && exchange_gain(&reply.before, reply.played) <= taken;
        if is_old && !is_lost_anyway && !is_only_traded {
            let victim = capitalised(piece_on(reply.before.board(), reply.to()));
            return with_sequel(case, format!("{victim} was already under attack"), ply);
        }
    }
    let loss = case.loss?;
    let threat = as_threat(case, loss.moves.len())?;
    let is_same = threat.end().is_checkmate() == loss.end().is_checkmate();
    // The same moves may be legal after a pass, and yet fail to another defence.
    let is_refuted =
        !loss.end().is_checkmate() && case.attempt.was_reply_threatened(case.lines) == Some(false);
    let first = threat.moves.first().filter(|_| is_same && !is_refuted)?;
    Finding::fault(format!("{} was threatening {}.", case.opponent(), case.name(first)))
}

/// The reply pins the piece that has just moved.
pub(super) fn into_a_pin(case: &Case) -> Option<Finding> {
    let reply = case.reply()?;
    let (pinned, behind) = newly_pinned(reply).filter(|&(pinned, _)| pinned == case.tried.to())?;
    let [pinned, behind] = [pinned, behind].map(|square| piece_on(reply.after.board(), square));
    Finding::fault(format!("After {} {pinned} is attacked, and pinned against {behind}.", case.follows(1)))
}

pub(super) fn threat_of(case: &Case, half: &HalfMove) -> Option<String> {
    threat_in_words(half, case.attempt.style)
}

/// What a move threatens, as it reads after the move's name.
pub(in crate::review::explain) fn threat_in_words(half: &HalfMove, style: Style) -> Option<String> {
    if let Some(mate) = mate_threatened(half) {
        return Some(format!("threatens {}", move_name(&mate, style)));
    }
    let board = half.after.board();
    // To attack a piece with its like is to offer a trade.
    let attacked = newly_attacked(half) & !(board.by_role(half.landed()) & !board.pawns());
    // A piece that can simply be taken threatens nothing.
    let is_offered =
        exchange_gain(&half.before, half.played) < 0 || winnable(&half.after).contains(half.to());
    match newly_pinned(half) {
        _ if is_offered => None,
        Some((pinned, behind)) => {
            Some(format!("pins {} against {}", piece_on(board, pinned), piece_on(board, behind)))
        }
        None => attacked.any().then(|| format!("attacks {}", pieces_on(board, attacked))),
    }
}
