//! What one of an error's lines wins and the other does not, where that is not forced enough to claim.

use std::cmp::Reverse;

use shakmaty::{Position as _, Role, Square};

use super::{
    Lines,
    board::is_unprovoked,
    choice::{is_thrown_away, sure_gain},
    payoff::{COMPARED_PLIES, Rest, gain_near, rests, until_last_change},
    tactic::{capture_of, is_taken, is_won},
    trade::Trade,
};
use crate::{
    game::Score,
    review::motif::{
        Combination, HalfMove,
        safety::{value, value_at},
    },
};

/// A gain is told only if it comes within so many half-moves.
pub(super) const GAIN_PLIES: usize = 9;
/// Beyond this half-move, a gain that the loser could avoid is an accident of the line.
const FIRST_PLIES: usize = 4;
/// It must last for so many more. The end of an engine's line is little more than a guess.
const KEPT_PLIES: usize = 5;
/// In centipawns. If the score falls by less, the engine itself does not believe in the gain.
const LEAST_FALL_FOR_A_POINT: i32 = 70;
/// In centipawns. If it falls by this much, the loser's other ways are no better.
const FULL_FALL_FOR_A_POINT: i32 = 85;
/// In centipawns. With queens on the board, a greater fall is about more than a pawn.
const MOST_FALL_FOR_A_PAWN: i32 = 280;

#[derive(Clone)]
pub(super) struct Gain {
    /// Up to the capture of the victim.
    pub(super) line: Combination,
    /// How many half-moves it takes until the exchanges have ended.
    pub(super) plies: usize,
    /// Where the dearest piece that falls stands at the start.
    victim: Square,
    /// In points.
    pub(super) net: i32,
    /// Whether the loser has no way to keep everything, as far as captures show.
    pub(super) is_sure: bool,
    /// Such as "a pawn". None where the loser could keep it in another way, and the score leaves that open.
    pub(super) words: Option<String>,
}

/// The first of some rests, and those that show whether its gain is kept.
fn soon_after(rests: &[Rest]) -> &[Rest] {
    let soon = rests.iter().take_while(|later| later.plies <= rests[0].plies + KEPT_PLIES).count();
    // A run of checks and captures has no rest, and may win everything back.
    let is_interrupted = rests.get(soon).is_some_and(|next| next.plies > rests[soon - 1].plies + 2);
    &rests[..soon + usize::from(is_interrupted)]
}

impl Gain {
    /// What one of the lines wins soon and keeps, if that fits a fall of so many centipawns.
    pub(super) fn of(lines: &Lines, line: &Combination, other: &Combination, fall: i32) -> Option<Self> {
        let baseline = lines.baseline();
        let rests = rests(line, baseline);
        // An exchange that is under way by then is followed to its end.
        let near =
            rests.iter().enumerate().take(1 + rests.iter().filter(|rest| rest.plies < GAIN_PLIES).count());
        let lasting = near.filter(|&(place, rest)| {
            let anyway = -gain_near(other, baseline, rest.plies + 1);
            let is_kept = |later: &Rest| {
                later.gain > anyway.max(0) && (later.gain > 1 || rest.gain <= value(Role::Knight))
            };
            soon_after(&rests[place..]).iter().all(is_kept)
        });
        let gains = lasting.filter_map(|(_, rest)| {
            let line = until_last_change(&line.cut(rest.plies))?;
            Self::at_end_of(lines, &line, other, fall)
        });
        // A piece comes before a pawn that is picked up on the way.
        gains.min_by_key(|gain| gain.line.start.board().pawns().contains(gain.victim))
    }

    fn at_end_of(lines: &Lines, line: &Combination, other: &Combination, fall: i32) -> Option<Self> {
        let baseline = lines.baseline();
        let (mut trade, start) =
            (Trade::between(baseline, line.end().board(), line.us()), line.start.board());
        trade.name_the_lost_piece(line);
        let is_too_small = trade.net < 2 && fall > MOST_FALL_FOR_A_PAWN && baseline.queens().any();
        if is_too_small || fall < LEAST_FALL_FOR_A_POINT * trade.net.min(3) {
            return None;
        }
        let soon = other.cut(line.moves.len() + KEPT_PLIES);
        let falls_anyway = |at| {
            let is_there = other.start.board().piece_at(at) == start.piece_at(at);
            let is_taken_by_the_move = other.lead_in.as_ref().is_some_and(|played| played.captures_on(at));
            is_taken_by_the_move && other.us() != line.us() && !is_there
                || is_there && is_won(&soon.moves, at)
        };
        // The piece that has just moved may have taken its like, or only just have become a queen.
        let is_paid_for = |at| {
            let tried = &lines.tried;
            let is_even = tried.played.capture().map(value) == Some(value_at(start, at));
            line.us() != tried.before.turn() && tried.to() == at && (is_even || tried.played.is_promotion())
        };
        // A pawn that steps forward to be taken is given, not lost.
        let is_offered = |at| {
            let ply = capture_of(&line.moves, at).filter(|&ply| ply > 0 && start.pawns().contains(at));
            let last = ply.map(|ply| &line.moves[ply - 1]);
            last.is_some_and(|push| push.from() == at && !push.played.is_capture() && is_unprovoked(push))
        };
        let is_victim = |&at: &Square| {
            trade.has_worth(value_at(start, at))
                && is_taken(&line.moves, at)
                && !falls_anyway(at)
                && !is_paid_for(at)
                && !is_offered(at)
        };
        let victims = line.start.them().into_iter().filter(is_victim);
        let victim = victims.max_by_key(|&at| {
            (value_at(start, at), is_won(&line.moves, at), Reverse(capture_of(&line.moves, at)))
        })?;
        if start.role_at(victim) == Some(Role::Pawn) && trade.taken[0] != Role::Pawn {
            return None;
        }
        let sure = sure_gain(line, baseline);
        if sure < 1 && lines.findings_of(line).way_out.is_some() {
            return None;
        }
        let ply = capture_of(&line.moves, victim).filter(|&ply| ply < COMPARED_PLIES)?;
        let promotes = line.lead_in.iter().chain(&line.moves).any(|half| half.played.is_promotion());
        let words = match trade.net {
            1 if start.role_at(victim) == Some(Role::Queen) && trade.taken.len() == 1 => {
                Some(trade.in_words())
            }
            1 if sure < 1 && ply > FIRST_PLIES => return None,
            _ if sure < 1 && is_thrown_away(&line.cut(ply + 1)) => {
                (fall >= FULL_FALL_FOR_A_POINT * 4).then(|| "material".into())
            }
            // A tally would count a new queen among the pieces taken.
            net if sure >= net && trade.is_simple() && !promotes => Some(trade.in_words()),
            1 if sure < 1 => None,
            net => (sure >= 1 || fall >= FULL_FALL_FOR_A_POINT * net.clamp(3, 4)).then(|| "material".into()),
        };
        Some(Self {
            line: line.cut(ply + 1),
            plies: line.moves.len(),
            victim,
            net: trade.net,
            is_sure: sure > 0,
            words,
        })
    }

    /// Where every move draws, the engine gives pieces away at random.
    pub(super) fn fits(&self, score: Option<Score>) -> bool {
        self.is_sure || score != Some(Score::Centipawns(0))
    }

    /// Whether the victim is given up in answer to a half-move, or to the check that follows it.
    pub(super) fn is_given_after(&self, ply: usize) -> bool {
        let is_given = |answer: &HalfMove| answer.to() == self.line.moves[self.line.moves.len() - 1].to();
        match self.line.moves.get(ply..) {
            Some([half, answer, _]) => is_given(answer) && (answer.captures_on(half.to()) || self.net > 1),
            Some([_, _, check, answer, _]) => check.after.is_check() && is_given(answer) && self.net > 1,
            _ => false,
        }
    }

    /// Whether the victim is given for the piece that makes a half-move.
    pub(super) fn takes_the_attacker(&self, ply: usize) -> bool {
        matches!(self.line.moves.get(ply..), Some([half, answer, _]) if answer.captures_on(half.to()))
    }

    /// Where the victim stands at a half-move of the line; nowhere once it is taken.
    pub(super) fn victim_at(&self, ply: usize) -> Option<Square> {
        self.line.moves.get(ply)?;
        Some(
            self.line.moves[..ply]
                .iter()
                .fold(self.victim, |at, half| if half.from() == at { half.to() } else { at }),
        )
    }
}
