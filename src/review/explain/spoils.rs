//! What a capture comes to where it is not how the line gains: a trade, or something that falls anyway.

use shakmaty::{Position as _, Role, Square};

use super::{
    Cause,
    board::taken_for,
    case::Case,
    deed::{Deed, Step, TELLING},
    gain::GAIN_PLIES,
    payoff::{COMPARED_PLIES, gain_near},
    tactic::{is_taken, is_won},
    trade::SURE_PLIES,
    words::role_name,
};
use crate::review::motif::{HalfMove, safety::value};

/// The weight of a pawn's capture that the line makes up for.
pub(super) const PAWN_THAT_COMES_BACK: i32 = 3;

/// In centipawns.
const FALL_FOR_A_PIECE: i32 = 300;

/// Where the piece on a square stood before these moves.
fn origin(moves: &[HalfMove], square: Square) -> Square {
    moves.iter().rev().fold(square, |at, half| if half.to() == at { half.from() } else { at })
}

/// Whether a line starts by taking a piece that is not taken back, and soon gives its like away for good.
fn comes_back(step: &Step) -> bool {
    let worth = |half: &HalfMove| half.played.capture().map(value);
    let mut answers = step.line.moves.iter().take(SURE_PLIES + 1).skip(1).step_by(2);
    let is_level = |plies| gain_near(step.line, step.half.before.board(), plies) <= value(Role::Pawn);
    step.ply == 0
        && !step.is_taken_at_once()
        && answers.any(|answer| worth(answer) == worth(step.half))
        && is_level(SURE_PLIES)
        && is_level(GAIN_PLIES)
}

fn trade_in_words(given: Role, taken: Role) -> String {
    match [given, taken].map(role_name) {
        [given, taken] if given == taken => format!("trades {taken}s"),
        [given, taken] => format!("trades a {given} for a {taken}"),
    }
}

impl Case<'_> {
    /// Whether the piece that stands on a square before a move is lost in the other line too.
    pub(super) fn is_won_otherwise(&self, step: &Step, square: Square) -> bool {
        let is_harm = step.line.us() != self.mover();
        let (own, other) =
            if is_harm { (&self.played, &self.lines.better) } else { (&self.lines.better, &self.played) };
        let plies = step.ply + usize::from(is_harm);
        let (victim, soon) = (origin(&own.moves[..plies], square), other.cut(plies + COMPARED_PLIES).moves);
        is_won(&soon, victim) || step.half.before.board().pawns().contains(square) && is_taken(&soon, victim)
    }

    /// Whether what a move takes is lost in the other line too.
    fn falls_anyway(&self, step: &Step) -> bool {
        let is_the_reply = step.line.us() != self.mover() && step.ply == 0;
        self.is_won_otherwise(step, step.half.victim_square())
            || step.half.played.capture() == Some(Role::Pawn) && is_the_reply && self.is_reply_let_be()
    }

    /// Whether the better line takes the very piece that the move played takes too.
    fn is_taken_by_the_move(&self, step: &Step) -> bool {
        let victim = origin(&step.line.moves[..step.ply], step.half.to());
        step.line.us() == self.mover() && self.tried.captures_on(victim)
    }

    /// Whether the better move takes something first, and leaves the reply's prize where it is.
    pub(super) fn is_reply_let_be(&self) -> bool {
        let is_a_grab = self.best.played.capture() == Some(Role::Pawn) && !self.best.after.is_check();
        self.reply().filter(|reply| is_a_grab && reply.gain() > 0).is_some_and(|reply| {
            let again = reply.replayed(&self.best.after);
            let is_played = self.reply_to_best().is_none_or(|answer| answer == reply.played);
            again.is_some_and(|again| again.gain() >= reply.gain()) && (is_played || self.swing <= 1)
        })
    }

    /// Whether the line has gained nothing, once the exchanges around a move have ended.
    fn is_even(&self, step: &Step) -> bool {
        gain_near(step.line, self.lines.baseline(), step.ply + 1) <= 0
    }

    /// None where the capture goes unsaid. `is_on_the_way` is whether the line goes on to win a piece.
    pub(super) fn weigh_pawn(&self, deed: Deed, step: &Step, is_on_the_way: bool) -> Option<Deed> {
        let (is_ahead, is_even, falls_anyway) = (self.swing > 0, self.is_even(step), self.falls_anyway(step));
        let is_won = !is_even && !falls_anyway;
        let is_only_put_off = step.line.us() == self.mover()
            && self.played.moves.get(2).is_some_and(|next| next.played == step.half.played);
        let weight = match step.ply {
            0 if is_won && is_ahead => deed.weight,
            0 if is_won => TELLING - 1,
            _ if is_on_the_way => 0,
            0 if self.reply_to_best() == Some(step.half.played) => 0,
            0 if is_only_put_off => 0,
            0 if is_ahead => PAWN_THAT_COMES_BACK,
            0 if !is_even => PAWN_THAT_COMES_BACK - 1,
            0 => 0,
            _ if is_won => PAWN_THAT_COMES_BACK,
            _ => return None,
        };
        Some(Deed { weight, ..deed })
    }

    /// The capture of a piece is always named, or the rest would make no sense. But it is not called a win
    /// where it is none.
    pub(super) fn weigh_piece(&self, deed: Deed, step: &Step) -> Deed {
        let (is_ahead, is_even, falls_anyway) = (self.swing > 0, self.is_even(step), self.falls_anyway(step));
        let before = step.last().and_then(|last| taken_for(step.half, last)).filter(|_| is_even);
        let after = step.answer().and_then(|answer| answer.played.capture()).filter(|_| step.is_traded());
        let (words, weight) = if before.is_some() {
            (format!("{} in return", deed.words), 0)
        } else if let Some((given, taken)) = after.zip(step.half.played.capture()) {
            (trade_in_words(given, taken), if is_ahead { PAWN_THAT_COMES_BACK } else { 0 })
        } else if falls_anyway
            && step.line.us() != self.mover()
            && self.points_given() < 2
            && !self.is_reply_refuted()
            && self.best.from() != step.half.to()
        {
            (format!("{}, which falls in any case", deed.words), 0)
        } else if (!is_ahead || is_even) && comes_back(step) {
            (format!("{}, though the piece comes back", deed.words), 0)
        } else if is_even && step.is_taken_at_once() {
            (step.trading_off(), 0)
        } else if falls_anyway || self.is_taken_by_the_move(step) || is_ahead && is_even && step.ply > 0 {
            (deed.words, 0)
        } else {
            // Where the lines and their scores end less than a piece apart, this one is not the difference.
            let is_felt = self.swing > 1 || is_ahead && self.fall >= FALL_FOR_A_PIECE;
            let weight = if is_even { TELLING - 1 } else { TELLING + 1 };
            return Deed { weight: if is_felt { weight } else { 0 }, ..deed };
        };
        Deed { words, weight, cause: Cause::BadTrade, ..deed }
    }
}
