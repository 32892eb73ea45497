//! An error with its two lines, set against each other.

use shakmaty::{Color, Move, Position as _, Role};

use super::{
    Attempt, Lines,
    board::is_forcing,
    contrast::Contrast,
    deed::Step,
    gain::Gain,
    payoff::{COMPARED_PLIES, gain_near},
    standing::Standing,
    threat::threat_in,
    words::move_name,
};
use crate::review::motif::{Combination, HalfMove, safety::value};

pub(super) struct Case<'a> {
    pub(super) attempt: &'a Attempt<'a>,
    pub(super) lines: &'a Lines,
    pub(super) tried: &'a HalfMove,
    pub(super) best: &'a HalfMove,
    /// By how many centipawns the score falls.
    pub(super) fall: i32,
    /// The points of material that the mover has less than in the better line, a few moves on.
    pub(super) swing: i32,
    /// The move and its refutation.
    pub(super) played: Combination,
    /// What the refutation soon wins, and the better move would have kept.
    loss: Option<Gain>,
}

impl<'a> Case<'a> {
    pub(super) fn new(attempt: &'a Attempt, lines: &'a Lines) -> Option<Self> {
        let Lines { tried, refutation, better, .. } = lines;
        let best = better.moves.first().filter(|best| best.played != tried.played)?;
        let mut played = better.cut(0);
        played.moves = Vec::from_iter([tried].into_iter().chain(&refutation.moves).cloned());
        let (board, mover) = (tried.before.board(), attempt.mover());
        let fall = attempt.before.score()?.clamped(mover) - attempt.after.score()?.clamped(mover);
        let swing =
            gain_near(refutation, board, COMPARED_PLIES) + gain_near(better, board, COMPARED_PLIES + 1);
        let loss = Gain::of(lines, refutation, better, fall).filter(|loss| loss.fits(attempt.after.score()));
        let mut case = Self { attempt, lines, tried, best, fall, swing, played, loss };
        if case.loss.as_ref().is_some_and(|loss| loss.line.moves.len() == 1) && case.is_reply_let_be() {
            case.loss = None;
        }
        Some(case)
    }

    fn first_step<'b>(&self, line: &'b Combination) -> Option<Step<'b>> {
        Step::first_of(line, self.attempt.analysis_of(line).score(), self.attempt.style)
    }

    fn contrast<'b>(
        &'b self,
        first: Step<'b>,
        otherwise: Option<Step<'b>>,
        gain: Option<Gain>,
    ) -> Contrast<'b> {
        Contrast {
            first,
            otherwise,
            threat: threat_in(self.attempt, self.lines, first.line),
            gain,
            case: self,
        }
    }

    /// What the opponent does after the move. `chance` is the line that this is to be an escape from.
    pub(super) fn harm<'b>(&'b self, chance: Option<&'b Combination>) -> Option<Contrast<'b>> {
        let Lines { refutation, better, .. } = self.lines;
        let reply = Step { rival: chance, ..self.first_step(refutation)? };
        Some(self.contrast(reply, self.first_step(better)?.at(1), self.loss.clone()))
    }

    /// What the better move does. `punishment` is the line that it is to be a defence against.
    pub(super) fn cure<'b>(&'b self, punishment: Option<&'b Combination>) -> Option<Contrast<'b>> {
        let best = Step { rival: punishment, ..self.first_step(&self.lines.better)? };
        let tried = Step { line: &self.played, half: self.tried, score: self.attempt.after.score(), ..best };
        let standing = Standing::of(self.attempt.before.score()?, self.mover());
        // Whoever is lost may give a piece away to last longer, which is no cure.
        if standing == Standing::Losing && punishment.is_some() && self.best.gain() < -1 {
            return None;
        }
        let enough = if punishment.is_some() { Standing::Winning } else { Standing::Better };
        let only_holds = !self.is_missed_chance() && standing < enough;
        // A move that only holds the position wins nothing, whatever the opponent then chooses to give.
        let is_won = |gain: &Gain| gain.line.moves.len() == 1 || gain.is_sure || !only_holds;
        let gain = Gain::of(self.lines, best.line, &self.lines.refutation, self.fall);
        Some(self.contrast(best, Some(tried), gain.filter(|gain| is_won(gain) && gain.fits(best.score))))
    }

    pub(super) fn points_given(&self) -> i32 {
        self.loss.as_ref().map_or(0, |loss| loss.net)
    }

    /// Whether the move gives material away, or leaves a rook or the queen to be taken.
    pub(super) fn is_a_loss(&self) -> bool {
        let takes_a_heavy_piece =
            |reply: &HalfMove| reply.gain() > value(Role::Knight) && reply.to() != self.tried.to();
        // The lines may differ only by what the better one wins.
        let is_down = gain_near(&self.lines.refutation, self.lines.baseline(), COMPARED_PLIES) > 0;
        self.points_given() > 0 || self.swing > 1 && is_down || self.reply().is_some_and(takes_a_heavy_piece)
    }

    /// Whether the reply takes more than the move did, and keeps it for now.
    pub(super) fn reply_wins_something(&self) -> bool {
        self.reply().is_some_and(|reply| {
            reply.played.is_capture()
                && reply.gain() > self.tried.played.capture().map_or(0, value)
                && gain_near(&self.lines.refutation, self.lines.baseline(), 1) > 0
                && self.reply_to_best() != Some(reply.played)
        })
    }

    /// Whether the opponent's last move gave at least half of what this one gives back.
    pub(super) fn is_missed_chance(&self) -> bool {
        let scores = [self.attempt.earlier, Some(self.attempt.before)]
            .map(|found| Some(found?.score()?.clamped(self.mover())));
        let [Some(earlier), Some(before)] = scores else { return false };
        2 * (before - earlier) >= self.fall && !self.was_reply_passed_over()
    }

    /// Whether the reply is a blow that the opponent should have struck a move ago.
    fn was_reply_passed_over(&self) -> bool {
        let passed_over = self.attempt.earlier.and_then(|earlier| earlier.best()?.as_move());
        let was_played = self.played.lead_in.as_ref().map(|theirs| theirs.played) == passed_over;
        !was_played
            && self.reply().is_some_and(|reply| Some(reply.played) == passed_over && is_forcing(reply))
    }

    /// Whether the move and the better one capture on the same square.
    pub(super) fn takes_the_same(&self) -> bool {
        self.tried.played.is_capture() && self.best.captures_on(self.tried.to())
    }

    pub(super) fn mover(&self) -> Color {
        self.tried.before.turn()
    }

    pub(super) fn reply(&self) -> Option<&'a HalfMove> {
        self.lines.refutation.moves.first()
    }

    pub(super) fn reply_to_best(&self) -> Option<Move> {
        Some(self.lines.better.moves.get(1)?.played)
    }

    pub(super) fn name(&self, half: &HalfMove) -> String {
        move_name(half, self.attempt.style)
    }
}
