//! The causes that are tactical: a threat not seen, a guard that left, a blow not struck.

use shakmaty::{Position as _, Role, Square, attacks};

use super::{
    Case, Finding,
    board::{in_danger, mate_threatened, newly_attacked, newly_pinned, passed, pieces_on, pin_on, winnable},
    ending::is_ending,
};
use crate::{
    review::{
        explain::{
            payoff::{abandons_a_piece, changes_material, has_a_gift, rests},
            tactic::is_taken,
            trade::Trade,
            words::{move_name, piece_on},
        },
        motif::{
            Combination, HalfMove, is_trapped,
            safety::{exchange_gain, value},
        },
    },
    rules::Style,
    text::capitalised,
};

/// A loss that is not forced is told only if it comes within so many half-moves.
const SLOW_PLIES: usize = 7;
/// In centipawns. Beyond this for each point, and one more, the material is not why the score falls.
const MOST_FALL_FOR_A_POINT: i32 = 170;
const LEAST_FALL_FOR_A_POINT: i32 = 60;

/// The opponent's first move of the refutation that wins something or mates, with its place.
fn first_blow<'a>(case: &Case<'a>, most_plies: usize) -> Option<(usize, &'a HalfMove)> {
    let is_blow = |half: &HalfMove| {
        half.after.is_checkmate() || half.played.is_capture() && exchange_gain(&half.before, half.played) > 0
    };
    case.refutation.moves.iter().enumerate().take(most_plies).step_by(2).find(|(_, half)| is_blow(half))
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
            let duty = duty(case, half)?;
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
    if !case.tried.played.is_capture() || !case.best.captures_on(square) {
        return None;
    }
    let (duty, ply) = duty_left(case)?;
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
    if reply.played.is_capture() && !reply.after.is_checkmate() && reply.to() != case.tried.to() {
        let is_old = in_danger(&case.tried.before).contains(reply.to());
        let is_lost_anyway =
            case.better.moves.iter().skip(1).step_by(2).take(2).any(|theirs| theirs.captures_on(reply.to()))
                && !case.best.captures_on(reply.from())
                && case.best.from() != reply.to();
        if is_old && !is_lost_anyway {
            let victim = capitalised(piece_on(reply.before.board(), reply.to()));
            return with_sequel(case, format!("{victim} was already under attack"), ply);
        }
    }
    let loss = case.loss?;
    let threat = as_threat(case, loss.moves.len())?;
    let is_same = threat.end().is_checkmate() == loss.end().is_checkmate();
    let first = threat.moves.first().filter(|_| is_same)?;
    Finding::fault(format!("{} was threatening {}.", case.opponent(), case.name(first)))
}

pub(super) fn loose_pieces(case: &Case) -> Option<Finding> {
    if case.swing < 1 {
        return None;
    }
    case.refutation.moves.iter().enumerate().step_by(2).take(2).find_map(|(ply, half)| {
        let (board, endangered) = (half.after.board(), in_danger(&half.after));
        let is_lost = |&at: &Square| is_taken(&case.refutation.moves[ply + 1..], at);
        let follows = case.follows(ply + 1);
        // The engine may give something else for a trapped piece.
        let costs_a_piece = |at: &Square| is_lost(at) || case.swing > 1;
        if let Some(trapped) =
            endangered.into_iter().filter(costs_a_piece).find(|&at| is_trapped(&half.after, at))
        {
            return Finding::fault(format!(
                "After {follows} {} has no safe square.",
                piece_on(board, trapped)
            ));
        }
        // While the mover has something to take too, nothing is lost yet.
        let is_one_sided = newly_attacked(half).any() && winnable(&half.after).is_empty();
        let victim = endangered.into_iter().find(is_lost).filter(|_| is_one_sided)?;
        let pieces = endangered & !board.pawns();
        if pieces.more_than_one() {
            Finding::fault(format!("After {follows} {} are both attacked.", pieces_on(board, pieces)))
        } else if ply > 0 {
            None
        } else if let Some((_, behind)) = pin_on(board, victim) {
            let (victim, behind) = (piece_on(board, victim), piece_on(board, behind));
            Finding::fault(format!("After {follows} {victim} is attacked, and pinned against {behind}."))
        } else if endangered.more_than_one()
            && (endangered & newly_attacked(half)) == endangered
            && !half.played.is_capture()
        {
            Finding::fault(format!("After {follows} {} are both attacked.", pieces_on(board, endangered)))
        } else if half.after.is_check() {
            Finding::fault(format!(
                "After {follows} the king and {} are both attacked.",
                piece_on(board, victim)
            ))
        } else {
            None
        }
    })
}

/// The reply pins the piece that has just moved.
pub(super) fn into_a_pin(case: &Case) -> Option<Finding> {
    let reply = case.reply()?;
    let (pinned, behind) = newly_pinned(reply).filter(|&(pinned, _)| pinned == case.tried.to())?;
    let [pinned, behind] = [pinned, behind].map(|square| piece_on(reply.after.board(), square));
    Finding::fault(format!("After {} {pinned} is attacked, and pinned against {behind}.", case.follows(1)))
}

/// The start of a line that wins what the two lines differ by, and what it wins.
fn slowly_won(case: &Case, line: &Combination) -> Option<(Combination, Trade)> {
    let baseline = case.tried.before.board();
    let rests = rests(line, baseline);
    let is_kept = |at: usize| rests[at..].iter().take(4).all(|later| later.gain >= 1);
    let rest = rests[(0..rests.len()).find(|&at| is_kept(at))?];
    let line = line.cut(line.cut(rest.plies).moves.iter().rposition(changes_material)? + 1);
    // With few pieces, one pawn may be the whole game.
    let most = if is_ending(baseline) { i32::MAX } else { MOST_FALL_FOR_A_POINT * (rest.gain + 1) };
    let fitting = LEAST_FALL_FOR_A_POINT * rest.gain..=most;
    let fits_score = case.fall().is_some_and(|fall| fitting.contains(&fall))
        && !has_a_gift(&line, line.moves.len())
        && !abandons_a_piece(&line);
    let trade = Trade::between(baseline, line.end().board(), line.us());
    let is_plain = !trade.taken.is_empty()
        && line.moves.len() > 1
        && !line.moves.iter().any(|half| half.played.is_promotion());
    (case.swing >= rest.gain && line.moves.len() <= SLOW_PLIES && fits_score && is_plain)
        .then_some((line, trade))
}

pub(super) fn slow_loss(case: &Case) -> Option<Finding> {
    let (line, trade) = slowly_won(case, case.refutation)?;
    let attacked = newly_attacked(case.reply()?);
    let victim = attacked.into_iter().find(|&at| is_taken(&line.moves[1..], at));
    let (cost, follows) = (trade.in_words(), case.follows(line.moves.len()));
    Finding::fault(match victim {
        Some(at) => {
            let victim = piece_on(case.reply()?.after.board(), at);
            format!(
                "{} can go after {victim}, which costs {cost} in the engine's line: {follows}.",
                case.opponent()
            )
        }
        None => format!("This costs {cost} in the engine's line: {follows}."),
    })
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
