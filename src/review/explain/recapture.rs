//! An engine may put off taking back, or not bother in a lost position, and its line then shows a loss
//! that is none. So a line is made to take back, unless that has been seen to fail.

use shakmaty::{Move, Position as _, Role};

use super::{
    Attempt, Lines, mates,
    payoff::{COMPARED_PLIES, gain_near, with_exchange_ended},
    standing::centipawns_lost,
    words::spell,
};
use crate::{
    game::Score,
    review::motif::{
        Combination,
        safety::{cheapest_capture, value},
    },
};

/// In centipawns. A recapture that costs no more is as good as the engine's move.
const MOST_COST_OF_RECAPTURE: i32 = 100;

/// The capture that takes back on a line's first square, where the engine puts that off.
pub(super) fn recapture_put_off(line: &Combination) -> Option<Move> {
    let [first, answer, ..] = &line.moves[..] else { return None };
    let is_exchange = first.played.is_capture() && first.gain() <= 0;
    cheapest_capture(&first.after, first.to()).filter(|_| is_exchange && !answer.captures_on(first.to()))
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
        is_doubted && !takes_back && !is_taken && ours.gain() < worth
    });
    let completed = |ply: usize| {
        let (completed, start) = (with_exchange_ended(&line.cut(ply + 1)), line.start.board());
        // The engine may take something else instead, and lose less that way.
        (gain_near(&completed, start, ply + 1) < gain_near(line, start, ply + 1)).then_some(completed)
    };
    left_open.filter(|_| !line.end().is_checkmate()).and_then(completed).unwrap_or_else(|| line.clone())
}

impl Attempt<'_> {
    /// The best of the ways to take back and what follows it, where the engine's line puts that off.
    fn best_recapture(&self, lines: &Lines, line: &Combination) -> Option<(Combination, Score)> {
        let square = recapture_put_off(line)?.to();
        let found = self.what_if(&lines.given_until(line, 1));
        // An engine need not keep to the moves that it is given.
        found.filter(|(sequel, _)| sequel.moves.first().is_some_and(|back| back.captures_on(square)))
    }

    pub(super) fn with_recapture(&self, lines: &Lines, line: &Combination) -> Combination {
        let Some(recapture) = recapture_put_off(line) else {
            return with_trades_completed(line, centipawns_lost(self));
        };
        let mut natural = line.cut(1);
        let Some(((sequel, score), put_off)) =
            self.best_recapture(lines, line).zip(self.analysis_of(line).score())
        else {
            natural.push(recapture);
            // An engine that is mated has tried taking back.
            return if line.end().is_checkmate() { line.clone() } else { natural };
        };
        natural.moves.extend(sequel.moves);
        // Taking back may be the worse move, and yet keep the piece that the engine gives.
        let gain = |of: &Combination| gain_near(of, line.start.board(), COMPARED_PLIES);
        let is_worse = score.clamped(line.us()) - put_off.clamped(line.us()) > MOST_COST_OF_RECAPTURE;
        let keeps_more = !mates(Some(score), line.us()) && gain(&natural) + 1 < gain(line);
        if is_worse && !keeps_more || mates(Some(score), line.us()) { line.clone() } else { natural }
    }

    /// "8. Bxd5 fails to 8... Qa5+", where a line starts by taking something that looks defended.
    pub(super) fn why_not_taken_back(&self, lines: &Lines, line: &Combination) -> Option<String> {
        let (sequel, _) = self.best_recapture(lines, line)?;
        let [recapture, blow, later @ ..] = &sequel.moves[..] else { return None };
        // A mere exchange shows nothing without the move that follows it.
        let is_an_exchange = blow.captures_on(recapture.to())
            || blow.played.is_capture() && later.first().is_some_and(|back| back.captures_on(blow.to()));
        let plies = if is_an_exchange { sequel.moves.len().min(4) } else { 2 };
        let (name, shown) = (spell(&sequel, ..1, self.style), spell(&sequel, 1..plies, self.style));
        (recapture.gain() > 0).then(|| format!("Taking back with {name} fails to {shown}."))
    }
}
