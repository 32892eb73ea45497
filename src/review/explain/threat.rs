//! What a line threatens beyond a plain capture, which takes a search to see.

use shakmaty::{Bitboard, Position as _, Role};

use super::{
    Attempt, Cause, Lines,
    board::{newly_attacked, passed, winnable},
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

/// Whether the move that carries out a threat would do as much after the other line's first move.
fn is_there_anyway(lines: &Lines, threat: &HalfMove) -> bool {
    let side = threat.before.turn();
    let free = if side == lines.tried.before.turn() {
        passed(&lines.tried.after)
    } else {
        lines.better.moves.first().map(|best| best.after.clone())
    };
    let support = |half: &HalfMove| attackers(half.after.board(), half.to(), side).count();
    free.and_then(|free| threat.replayed(&free)).is_some_and(|again| {
        again.after.is_check() == threat.after.is_check()
            && again.gain() >= threat.gain()
            && support(&again) >= support(threat)
            && newly_attacked(threat).is_subset(newly_attacked(&again))
    })
}

/// The threat of the refutation or of the better line, with the place of the move that makes it.
pub(super) fn threat_in(attempt: &Attempt, lines: &Lines, line: &Combination) -> Option<(usize, Deed)> {
    let (carried_out, score) = attempt.what_if(&lines.given_for_threat(line)?)?;
    let met = attempt.analysis_of(line).score()?;
    let step = Step::first_of(&carried_out, Some(score), attempt.style)
        .filter(|step| !is_there_anyway(lines, step.half))?;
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
    Some((until_free_move(line)?.moves.len() - 1, deed))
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
