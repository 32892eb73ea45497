//! The short searches that show what a move's two lines do not.

use shakmaty::Position as _;

use super::{
    Attempt, Lines,
    case::Case,
    claim::about_error,
    natural::{capture_put_off, last_chance},
    recapture::recapture_put_off,
    threat::until_free_move,
    words::plays_of,
};
use crate::{
    engine::Analysis,
    game::Score,
    review::{
        Verdict,
        motif::{Combination, safety::captures_on},
    },
    rules::Play,
};

/// The moves after which the engine is asked for its line.
pub(in crate::review) struct Query {
    pub(in crate::review) given: Vec<Play>,
    /// The moves that the line may start with; all, if empty.
    pub(in crate::review) among: Vec<Play>,
}

impl Query {
    fn after(given: Vec<Play>) -> Self {
        Self { given, among: Vec::new() }
    }
}

impl Lines {
    /// A line's first half-moves, after the move played if the line is the one that follows it.
    pub(super) fn given_until(&self, line: &Combination, plies: usize) -> Vec<Play> {
        let lead_in = (line.us() != self.tried.before.turn()).then_some(Play::Move(self.tried.played));
        lead_in.into_iter().chain(plays_of(&line.cut(plies))).collect()
    }

    fn query_for_recapture(&self, line: &Combination) -> Option<Query> {
        let square = recapture_put_off(line)?.to();
        let among = captures_on(&line.moves.first()?.after, square).map(Play::Move).collect();
        Some(Query { given: self.given_until(line, 1), among })
    }

    pub(super) fn given_for_capture(&self) -> Option<Vec<Play>> {
        Some([self.tried.played, capture_put_off(&self.refutation)?].map(Play::Move).to_vec())
    }

    fn query_for_rescue(&self, line: &Combination) -> Option<Query> {
        let (ply, rescues) = last_chance(line, self.baseline())?;
        Some(Query {
            given: self.given_until(line, ply),
            among: rescues.into_iter().map(Play::Move).collect(),
        })
    }

    /// The better move, and the reply that the move played gets.
    pub(super) fn given_for_parry(&self) -> Option<Vec<Play>> {
        let best = self.better.moves.first()?;
        let reply = self.refutation.moves.first()?.replayed(&best.after)?;
        Some([best.played, reply.played].map(Play::Move).to_vec())
    }

    pub(super) fn given_for_threat(&self, line: &Combination) -> Option<Vec<Play>> {
        Some([self.given_until(line, until_free_move(line)?.moves.len()), vec![Play::Null]].concat())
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

    /// The lines of an error that is worth tracing, and loses or misses nothing by force.
    fn obscure_lines(&self) -> Option<Lines> {
        let lines = self.is_worth_tracing().then(|| Lines::of(self))??;
        about_error(self, &lines, Case::new(self, &lines).as_ref()).is_empty().then_some(lines)
    }

    pub(in crate::review) fn is_obscure(&self) -> bool {
        self.obscure_lines().is_some()
    }

    /// The searches that settle which lines are told.
    pub(in crate::review) fn queries_on_lines(&self) -> Vec<Query> {
        let Some(lines) = Lines::as_found(self) else { return Vec::new() };
        if !self.is_worth_tracing() {
            return Vec::from_iter(self.query_for_offer(&lines));
        }
        let defences = [&lines.refutation, &lines.better]
            .map(|line| lines.query_for_recapture(line).or_else(|| lines.query_for_rescue(line)));
        let others = [lines.given_for_capture(), lines.given_for_pass()].map(|given| given.map(Query::after));
        others.into_iter().chain(defences).flatten().collect()
    }

    /// The searches for an error that those leave obscure.
    pub(in crate::review) fn queries_on_lesson(&self) -> Vec<Query> {
        let Some(lines) = self.obscure_lines() else { return Vec::new() };
        let threats = [&lines.refutation, &lines.better].map(|line| lines.given_for_threat(line));
        let parry = lines.given_for_parry().filter(|given| !plays_of(&lines.better).starts_with(given));
        let is_open = |given: &Vec<Play>| self.what_if(given).is_none();
        threats.into_iter().chain([parry]).flatten().filter(is_open).map(Query::after).collect()
    }

    /// An answer is known by its given moves alone. No other query gives the same as one for a defence, since a
    /// line has only one of those, and it stops short of a pass.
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
        // A plain capture that was put in has no lead of its own.
        let first = Play::Move(line.moves.first()?.played);
        if analysis.best() != Some(first) {
            return None;
        }
        let is_still_best = best.plays.first() == Some(&first);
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
