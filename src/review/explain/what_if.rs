//! The short searches that show what an error's two lines do not.

use shakmaty::Position as _;

use super::{
    Attempt, Lines, case::Case, claim::about_error, recapture::recapture_put_off, threat::until_free_move,
    words::plays_of,
};
use crate::{
    engine::Analysis,
    game::Score,
    review::{Verdict, motif::Combination},
    rules::Play,
};

impl Lines {
    /// The move played, if this line is the one that follows it.
    fn lead_to(&self, line: &Combination) -> Vec<Play> {
        Vec::from_iter((line.us() != self.tried.before.turn()).then_some(Play::Move(self.tried.played)))
    }

    pub(super) fn given_for_recapture(&self, line: &Combination) -> Option<Vec<Play>> {
        Some(
            [self.lead_to(line), plays_of(&line.cut(1)), vec![Play::Move(recapture_put_off(line)?)]].concat(),
        )
    }

    pub(super) fn given_for_threat(&self, line: &Combination) -> Option<Vec<Play>> {
        Some([self.lead_to(line), plays_of(&until_free_move(line)?), vec![Play::Null]].concat())
    }

    fn given_for_pass(&self) -> Option<Vec<Play>> {
        (!self.tried.before.is_check()).then(|| vec![Play::Null])
    }
}

impl Attempt<'_> {
    /// An inaccuracy is too small to be traced, and so is any error in a decided game.
    fn is_worth_tracing(&self) -> bool {
        self.verdict() >= Some(Verdict::Mistake) && self.winner_anyway().is_none()
    }

    /// Whether the error is worth tracing, and loses or misses nothing by force.
    pub(in crate::review) fn is_obscure(&self) -> bool {
        let has_no_claim =
            |lines: Lines| about_error(self, &lines, Case::new(self, &lines).as_ref()).is_empty();
        self.is_worth_tracing() && Lines::of(self).is_some_and(has_no_claim)
    }

    /// The moves after which the engine should be asked for its line.
    pub(in crate::review) fn what_ifs(&self) -> Vec<Vec<Play>> {
        let Some(lines) = Lines::as_found(self).filter(|_| self.is_worth_tracing()) else {
            return Vec::new();
        };
        let both = [&lines.refutation, &lines.better];
        let recaptures = both.map(|line| lines.given_for_recapture(line));
        let may_be_obscure = recaptures.iter().any(Option::is_some) || self.is_obscure();
        let threats = both.map(|line| lines.given_for_threat(line).filter(|_| may_be_obscure));
        recaptures.into_iter().chain([lines.given_for_pass()]).chain(threats).flatten().collect()
    }

    pub(super) fn what_if(&self, given: &[Play]) -> Option<(Combination, Score)> {
        let found = self.before.what_ifs.iter().find(|what_if| what_if.given == given)?;
        let start = self.tried.position.after_line(given);
        Some((Combination::new(start.as_chess()?, None, &found.line.plays), found.line.score))
    }

    /// The search that the refutation or the better line comes from.
    pub(super) fn analysis_of(&self, line: &Combination) -> &Analysis {
        if line.us() == self.mover() { self.before } else { self.after }
    }

    /// By how many centipawns a line's first move beats the next best, in a second look at both.
    pub(super) fn lead_of(&self, line: &Combination) -> Option<i32> {
        let analysis = self.analysis_of(line);
        let mut choices = analysis.what_ifs.iter().filter(|what_if| what_if.given.is_empty());
        let (best, second) = (&choices.next()?.line, &choices.next()?.line);
        let is_still_best = best.plays.first().copied() == analysis.best();
        Some(if is_still_best { best.score.clamped(line.us()) - second.score.clamped(line.us()) } else { 0 })
    }

    /// Whether the opponent would have made the same reply after a pass, to much the same effect.
    pub(super) fn was_reply_threatened(&self, lines: &Lines) -> Option<bool> {
        let (line, passed) = self.what_if(&lines.given_for_pass()?)?;
        let (reply, first) = (lines.refutation.moves.first()?, line.moves.first()?);
        let [before, after, passed] =
            [self.before.score()?, self.after.score()?, passed].map(|score| score.clamped(self.mover()));
        Some(reply.played == first.played && 10 * (before - passed) >= 6 * (before - after))
    }
}
