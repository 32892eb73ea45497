//! An engine's line is one of several that score alike, and seldom the one that a player would think of. Short
//! searches show whether what hangs can simply be taken, and whether what the line gives up can be kept.

use shakmaty::{Board, Move, Position as _};

use super::{
    Attempt, Lines,
    board::best_capture,
    choice::ways_out,
    gain::GAIN_PLIES,
    mates,
    payoff::{gain_near, rests},
    recapture::recapture_put_off,
};
use crate::review::motif::Combination;

/// In centipawns. A rescue that costs no more is as good as the engine's move.
const MOST_COST_OF_RESCUE: i32 = 50;
/// For so many half-moves a rescue must keep the material.
const RESCUED_PLIES: usize = 5;
/// In hundredths of the fall. A plain capture that gives back no more of it is punishment enough.
const MOST_SHARE_GIVEN_BACK: i32 = 25;

/// What the short searches have shown of a line.
#[derive(Clone, Copy, Default)]
pub(super) struct Findings {
    /// The half-move at which the loser has another move that is as good, and keeps the material.
    pub(super) way_out: Option<usize>,
    /// The capture of something that hangs, where it would be wrong to start with it.
    pub(super) refuted_capture: Option<Move>,
}

/// The capture that wins most at once, if that is more than a pawn and the line starts otherwise.
pub(super) fn capture_put_off(line: &Combination) -> Option<Move> {
    let ((capture, gain), first) = (best_capture(&line.start)?, line.moves.first()?);
    let is_put_off = !first.captures_on(capture.to()) && first.gain() < gain;
    (is_put_off && !line.end().is_checkmate()).then_some(capture)
}

/// The last half-move at which the loser of a line seems able to keep what it wins, and the moves that do so.
pub(super) fn last_chance(line: &Combination, baseline: &Board) -> Option<(usize, Vec<Move>)> {
    if recapture_put_off(line).is_some() || line.end().is_checkmate() {
        return None;
    }
    // The first gain of more than a pawn comes before a pawn that is picked up on the way.
    let near = rests(line, baseline).into_iter().take_while(|rest| rest.plies <= GAIN_PLIES);
    let rest = near.min_by_key(|rest| -rest.gain.min(2)).filter(|rest| rest.gain > 0)?;
    (1..rest.plies).step_by(2).rev().find_map(|ply| {
        let rescues = ways_out(&line.moves[ply], baseline, rest.gain.min(2));
        (!rescues.is_empty()).then_some((ply, rescues))
    })
}

impl Attempt<'_> {
    /// One of the engine's lines as it is told.
    pub(super) fn natural_line(&self, lines: &Lines, line: &Combination) -> (Combination, Findings) {
        let plain = if line.us() == self.mover() { None } else { self.with_plain_capture(lines) };
        if let Some((plain, true)) = plain {
            return (plain, Findings::default());
        }
        let refuted_capture = plain.map(|(refuted, _)| refuted.moves[0].played);
        let findings = Findings { way_out: self.way_out(lines, line), refuted_capture };
        (self.with_recapture(lines, line), findings)
    }

    /// The refutation that starts by taking what hangs, and whether that is about as good.
    fn with_plain_capture(&self, lines: &Lines) -> Option<(Combination, bool)> {
        let (sequel, score) = self.what_if(&lines.given_for_capture()?)?;
        let mut line = lines.refutation.cut(0);
        line.push(capture_put_off(&lines.refutation)?);
        line.moves.extend(sequel.moves);
        let [before, after, plain] =
            [self.before.score()?, self.after.score()?, score].map(|score| score.clamped(line.us()));
        Some((line, 100 * (after - plain) <= MOST_SHARE_GIVEN_BACK * (after - before)))
    }

    fn way_out(&self, lines: &Lines, line: &Combination) -> Option<usize> {
        // Most lines were never asked about, and the last chance is slow to find.
        self.before.what_ifs.first()?;
        let (ply, rescues) = last_chance(line, lines.baseline())?;
        let (sequel, score) = self.what_if(&lines.given_until(line, ply))?;
        // An engine need not keep to the moves that it is given.
        sequel.moves.first().filter(|rescue| rescues.contains(&rescue.played))?;
        let mut rescued = line.cut(ply);
        rescued.moves.extend(sequel.moves);
        let cost = score.clamped(line.us()) - self.analysis_of(line).score()?.clamped(line.us());
        let is_as_good = cost <= MOST_COST_OF_RESCUE && !mates(Some(score), line.us());
        (is_as_good && gain_near(&rescued, lines.baseline(), ply + RESCUED_PLIES) <= 0).then_some(ply)
    }
}
