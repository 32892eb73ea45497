//! What a line threatens beyond a plain capture, which takes a search to see.

use shakmaty::{Bitboard, Chess, Color, Move, Position as _, Role};

use super::{
    Attempt, Cause, Lines,
    board::{is_caught, newly_attacked, passed, winnable},
    deed::{Deed, Sort, Step, TELLING},
    mates,
    payoff::changes_material,
    words::{as_participle, move_name},
};
use crate::review::motif::{
    Combination, HalfMove,
    safety::{attackers, value},
};

/// A threat is looked for within so many half-moves of a line.
const FORCING_PLIES: usize = 5;
/// A longer mate is not what a player would see as the threat.
const LONGEST_MATE_PLIES: usize = 9;
/// In centipawns. A free move that gains less carries out no threat.
const LEAST_GAIN: i32 = 130;

/// The line up to its first own move after which the opponent is not busy with a check or an exchange.
pub(super) fn until_free_move(line: &Combination) -> Option<Combination> {
    for (ply, half) in line.moves.iter().enumerate().take(FORCING_PLIES).step_by(2) {
        let is_taken_back = line.moves.get(ply + 1).is_some_and(|next| next.captures_on(half.to()));
        let is_busy = half.after.is_check() || (changes_material(half) && is_taken_back);
        if !is_busy {
            return Some(line.cut(ply + 1));
        }
    }
    None
}

/// The positions of the other line in which a side has a free move: after that line's first move, and after the
/// reply that it shares with the error.
fn free_moves_otherwise(lines: &Lines, side: Color) -> Vec<Chess> {
    if side == lines.tried.before.turn() {
        return Vec::from_iter(passed(&lines.tried.after));
    }
    let mut better = lines.better.moves.iter();
    let after_best = better.next().map(|best| best.after.clone());
    let is_shared =
        |reply: &&HalfMove| lines.refutation.moves.first().is_some_and(|own| own.played == reply.played);
    after_best
        .into_iter()
        .chain(better.next().filter(is_shared).and_then(|reply| passed(&reply.after)))
        .collect()
}

/// Whether the move that carries out a threat would do as much in the other line.
fn is_there_anyway(lines: &Lines, threat: &HalfMove) -> bool {
    let side = threat.before.turn();
    let support = |half: &HalfMove| attackers(half.after.board(), half.to(), side).count();
    // The other line's move may have put the same piece on another square.
    let alike = |free: Chess| {
        let is_alike =
            |other: &Move| other.role() == threat.played.role() && other.to() == threat.played.to();
        free.legal_moves().into_iter().find(is_alike).map(|other| HalfMove::new(&free, other))
    };
    free_moves_otherwise(lines, side).into_iter().filter_map(alike).any(|again| {
        again.after.is_check() == threat.after.is_check()
            && again.gain() >= threat.gain()
            && support(&again) >= support(threat)
            && newly_attacked(threat).is_subset(newly_attacked(&again))
            && newly_attacked(threat).into_iter().all(|at| is_caught(&again, at) || !is_caught(threat, at))
    })
}

/// The threat of the refutation or of the better line, with the place of the move that makes it.
pub(super) fn threat_in(attempt: &Attempt, lines: &Lines, line: &Combination) -> Option<(usize, Deed)> {
    let (carried_out, score) = attempt.what_if(&lines.given_for_threat(line)?)?;
    let met = attempt.analysis_of(line).score()?;
    let step = Step::first_of(&carried_out, Some(score), attempt.style)
        .filter(|step| !is_there_anyway(lines, step.half))?;
    let place = until_free_move(line)?.moves.len() - 1;
    // A piece that is about to be won threatens nothing.
    if line
        .moves
        .get(place + 1)
        .is_some_and(|answer| answer.captures_on(step.half.from()) && answer.gain() > 0)
    {
        return None;
    }
    let is_mate = mates(Some(score), line.us()) && !mates(Some(met), line.us());
    // A mate that starts by winning a piece is a threat to that piece.
    let deed = if is_mate
        && step.half.gain() < value(Role::Knight)
        && carried_out.moves.len() <= LONGEST_MATE_PLIES
    {
        threat_of_mate(&step)
    } else {
        threat_of_blow(&step).filter(|_| score.clamped(line.us()) - met.clamped(line.us()) >= LEAST_GAIN)?
    };
    Some((place, deed))
}

fn threat_of_mate(step: &Step) -> Deed {
    Deed {
        words: format!("threatens {} and mate", move_name(step.half, step.style)),
        targets: Bitboard::EMPTY,
        sort: Sort::Threat,
        cause: Cause::KingSafety,
        weight: TELLING + 1,
        is_small: false,
    }
}

/// None for a plain capture, which the attack on its victim tells already.
fn threat_of_blow(step: &Step) -> Option<Deed> {
    let half = step.half;
    let is_a_fork = half.played.capture() == Some(Role::Pawn) && half.after.is_check();
    let is_plain = half.played.is_capture() && half.gain() > 0 && !is_a_fork;
    let (pawns, loose) = (half.after.board().pawns(), winnable(&half.before));
    let is_a_blow = |deed: &Deed| {
        // A move ahead, an attack that counts on a pawn or on what hangs already is too far-fetched.
        let is_far_fetched = deed.sort == Sort::Attack
            && (deed.targets.is_subset(pawns) && deed.targets.any() && !half.after.is_check()
                || deed.targets.intersects(loose));
        deed.sort <= Sort::Attack
            && deed.weight > TELLING
            && deed.cause != Cause::LostTime
            && !is_far_fetched
            && !(deed.is_a_win() && half.played.capture() != Some(Role::Pawn))
    };
    let blow = step.deeds().into_iter().find(is_a_blow).filter(|_| !is_plain)?;
    Some(Deed {
        words: format!("threatens {}, {}", move_name(half, step.style), as_participle(&blow.words)),
        targets: Bitboard::from_iter(half.played.is_capture().then(|| half.to())),
        sort: Sort::Threat,
        cause: blow.cause,
        weight: (blow.weight - 1).min(TELLING + 1),
        is_small: false,
    })
}
