//! The short searches that show what an error's two lines do not: the threats, and why a reply fails.

use shakmaty::{Move, Position as _, Role};

use super::{
    Attempt, Lines,
    claim::{Claim, about_threat},
    mates,
    payoff::{changes_material, gain_near, with_exchange_ended},
    standing::centipawns_lost,
    words::{move_name, plays_of, spell},
};
use crate::{
    game::Score,
    review::{
        Verdict,
        motif::{
            Combination, HalfMove,
            safety::{cheapest_capture, exchange_gain, value},
        },
    },
    rules::Play,
};

/// A threat is looked for within so many half-moves of a line.
const FORCING_PLIES: usize = 5;
/// In centipawns. A free move that gains less for each point of a threat does not win them.
const LEAST_GAIN_FOR_A_POINT: i32 = 60;
/// A threat to win more than a piece is believed as soon as one to win a piece is.
const MOST_POINTS_TO_CONFIRM: i32 = 3;

/// In centipawns. A recapture that costs no more is as good as the engine's move.
const MOST_COST_OF_RECAPTURE: i32 = 100;

/// What the side that starts a line would win, if the opponent passed after some of it.
pub(super) struct Threat {
    /// The line up to the move that makes the threat.
    pub(super) made_by: Combination,
    pub(super) claim: Claim,
}

/// The line up to its first own move after which the opponent is not busy with a check or an exchange.
fn until_free_move(line: &Combination) -> Option<Combination> {
    for (ply, half) in line.moves.iter().enumerate().take(FORCING_PLIES).step_by(2) {
        let is_taken_back = line.moves.get(ply + 1).is_some_and(|next| next.captures_on(half.to()));
        let is_busy = half.after.is_check() || (changes_material(half) && is_taken_back);
        if !is_busy {
            return Some(line.cut(ply + 1));
        }
    }
    None
}

/// The capture that takes back on a line's first square, where the engine puts that off.
pub(super) fn recapture_put_off(line: &Combination) -> Option<Move> {
    let [first, answer, ..] = &line.moves[..] else { return None };
    let is_exchange = first.played.is_capture() && exchange_gain(&first.before, first.played) <= 0;
    cheapest_capture(&first.after, first.to()).filter(|_| is_exchange && !answer.captures_on(first.to()))
}

fn ways_to_take_back(capture: &HalfMove) -> usize {
    let is_sound = |back: &Move| back.to() == capture.to() && exchange_gain(&capture.after, *back) > 0;
    capture.after.capture_moves().into_iter().filter(is_sound).count()
}

/// The line up to a later capture of a piece that the opponent does not take back, and then with that done.
/// Only a fall by the piece's whole worth shows that taking back fails.
fn with_trades_completed(line: &Combination, fall: Option<i32>) -> Combination {
    let left_open = (2..line.moves.len().saturating_sub(1)).step_by(2).find(|&ply| {
        let ours = &line.moves[ply];
        let worth = ours.played.capture().map_or(0, value);
        let is_doubted = worth > value(Role::Pawn) && fall.is_some_and(|fall| fall < 100 * worth);
        let takes_back = line.moves[ply - 1].captures_on(ours.to());
        let is_taken = line.moves[ply + 1..].iter().take(3).any(|later| later.captures_on(ours.to()));
        is_doubted && !takes_back && !is_taken && exchange_gain(&ours.before, ours.played) < worth
    });
    match left_open.filter(|_| !line.end().is_checkmate()) {
        Some(ply) => with_exchange_ended(&line.cut(ply + 1)),
        None => line.clone(),
    }
}

impl Lines {
    /// The move played, if this line is the one that follows it.
    fn lead_to(&self, line: &Combination) -> Vec<Play> {
        Vec::from_iter((line.us() != self.tried.before.turn()).then_some(Play::Move(self.tried.played)))
    }

    fn given_for_recapture(&self, line: &Combination) -> Option<Vec<Play>> {
        Some(
            [self.lead_to(line), plays_of(&line.cut(1)), vec![Play::Move(recapture_put_off(line)?)]].concat(),
        )
    }
    fn given_for_threat(&self, line: &Combination) -> Option<Vec<Play>> {
        Some([self.lead_to(line), plays_of(&until_free_move(line)?), vec![Play::Null]].concat())
    }

    fn given_for_pass(&self) -> Option<Vec<Play>> {
        (!self.tried.before.is_check()).then(|| vec![Play::Null])
    }

    /// The best move, and the reply that punishes the move played.
    fn given_for_same_reply(&self) -> Option<Vec<Play>> {
        let best = self.better.moves.first()?;
        let again = self.refutation.moves.first()?.replayed(&best.after)?;
        Some(vec![Play::Move(best.played), Play::Move(again.played)])
    }
}

impl Attempt<'_> {
    /// The moves after which the engine should be asked. An inaccuracy is too small to be traced.
    pub(in crate::review) fn what_ifs(&self) -> Vec<Vec<Play>> {
        let is_wanted = self.verdict() >= Some(Verdict::Mistake) && self.winner_anyway().is_none();
        let Some(lines) = Lines::as_found(self).filter(|_| is_wanted) else { return Vec::new() };
        let all = [
            lines.given_for_recapture(&lines.refutation),
            lines.given_for_recapture(&lines.better),
            lines.given_for_pass(),
            lines.given_for_same_reply(),
            lines.given_for_threat(&lines.refutation),
            lines.given_for_threat(&lines.better),
        ];
        all.into_iter().flatten().collect()
    }

    fn what_if(&self, given: &[Play]) -> Option<(Combination, Score)> {
        let found = self.before.what_ifs.iter().find(|what_if| what_if.given == given)?;
        let start = self.tried.position.after_line(given);
        Some((Combination::new(start.as_chess()?, None, &found.line.plays), found.line.score))
    }

    /// An engine may put off taking back, or not bother in a lost position, and its line then shows a loss
    /// that is none. So the line takes back, unless that has been seen to fail.
    pub(super) fn with_recapture(&self, lines: &Lines, line: &Combination) -> Combination {
        let Some(recapture) = recapture_put_off(line) else {
            return with_trades_completed(line, centipawns_lost(self));
        };
        let mut natural = line.cut(1);
        natural.push(recapture);
        let put_off = if line.us() == self.mover() { self.before } else { self.after }.score();
        let asked = lines.given_for_recapture(line).and_then(|given| self.what_if(&given));
        let Some(((sequel, score), put_off)) = asked.zip(put_off) else { return natural };
        sequel.moves.iter().for_each(|half| natural.push(half.played));
        // Taking back may be the worse move, and yet keep the piece that the engine gives.
        let gain = |of: &Combination| gain_near(of, line.start.board(), FORCING_PLIES + 2);
        let is_worse = score.clamped(line.us()) - put_off.clamped(line.us()) > MOST_COST_OF_RECAPTURE;
        let keeps_more = !mates(Some(score), line.us()) && gain(&natural) + 1 < gain(line);
        // The engine was asked about one way only, which says too little where a pawn is at stake.
        let has_other_way =
            line.moves[0].played.capture() == Some(Role::Pawn) && ways_to_take_back(&line.moves[0]) > 1;
        if is_worse && !keeps_more && !has_other_way || mates(Some(score), line.us()) {
            line.clone()
        } else {
            natural
        }
    }

    /// "8. Bxd5 fails to 8... Qa5+", where a line starts by taking something that looks defended.
    pub(super) fn why_not_taken_back(&self, lines: &Lines, line: &Combination) -> Option<String> {
        let (sequel, _) = self.what_if(&lines.given_for_recapture(line)?)?;
        let capture = line.moves.first().filter(|capture| ways_to_take_back(capture) == 1)?;
        let recapture = HalfMove::new(&capture.after, recapture_put_off(line)?);
        // A mere exchange shows nothing without the move that follows it.
        let plies = if sequel.moves.first()?.captures_on(recapture.to()) { 3 } else { 1 };
        let shown = spell(&sequel.cut(plies), .., self.style);
        Some(format!("Taking back with {} fails to {shown}", move_name(&recapture, self.style)))
    }

    /// `line` is the refutation or the better line.
    pub(super) fn threat_in(&self, lines: &Lines, line: &Combination) -> Option<Threat> {
        let (carried_out, score) = self.what_if(&lines.given_for_threat(line)?)?;
        let claim = about_threat(&carried_out, Some(score))?;
        let met = if line.us() == self.mover() { self.before } else { self.after }.score()?;
        let gain = score.clamped(line.us()) - met.clamped(line.us());
        let is_real = gain >= LEAST_GAIN_FOR_A_POINT * claim.points().min(MOST_POINTS_TO_CONFIRM);
        is_real.then_some(Threat { made_by: until_free_move(line)?, claim })
    }

    /// Whether the opponent would have made the same reply after a pass, to much the same effect.
    pub(super) fn was_reply_threatened(&self, lines: &Lines) -> Option<bool> {
        let (line, passed) = self.what_if(&lines.given_for_pass()?)?;
        let (reply, first) = (lines.refutation.moves.first()?, line.moves.first()?);
        let [before, after, passed] =
            [self.before.score()?, self.after.score()?, passed].map(|score| score.clamped(self.mover()));
        Some(reply.played == first.played && 10 * (before - passed) >= 6 * (before - after))
    }

    /// The mover's answer, had the same reply come after the best move.
    pub(super) fn answer_to_same_reply(&self, lines: &Lines) -> Option<HalfMove> {
        self.what_if(&lines.given_for_same_reply()?)?.0.moves.into_iter().next()
    }
}
