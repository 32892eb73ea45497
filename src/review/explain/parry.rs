//! Tries the reply to an error after the better move. How it is met there is what that move changes.

use shakmaty::Position as _;

use super::{
    board::newly_attacked,
    case::Case,
    deed::{Sort, Step},
    lesson::WORTH_A_SENTENCE,
    words::{plays_of, spell},
};
use crate::{review::motif::Combination, rules::Play};

/// In centipawns. A reply that costs less is one that the opponent might well play.
const COST_OF_A_BAD_REPLY: i32 = 120;
/// In centipawns. A reply that leaves something to be taken, and yet costs less, is no oversight.
const COST_OF_AN_OVERSIGHT: i32 = 60;

pub(super) struct Parry {
    /// Such as "meets Bb4 with 19. c3".
    pub(super) words: String,
    /// The better move, the reply and its answer.
    pub(super) plays: Vec<Play>,
}

impl Case<'_> {
    /// What follows the better move and the reply, and by how many centipawns the opponent could do better.
    fn after_reply(&self) -> Option<(Combination, i32)> {
        let reply = self.reply()?.replayed(&self.best.after)?;
        let (better, given) = (&self.lines.better, self.lines.given_for_parry()?);
        let (lead_in, plays) = (Some(reply.clone()), plays_of(better));
        if let Some(sequel) = plays.strip_prefix(&given[..]) {
            return Some((Combination::new(&reply.after, lead_in, sequel), 0));
        }
        let (sequel, score) = self.attempt.what_if(&given)?;
        let cost = score.clamped(self.mover()) - self.attempt.before.score()?.clamped(self.mover());
        Some((Combination { lead_in, ..sequel }, cost))
    }

    /// Whether the reply would be a bad move after the better one.
    pub(super) fn is_reply_refuted(&self) -> bool {
        self.after_reply().is_some_and(|(_, cost)| cost >= COST_OF_A_BAD_REPLY)
    }

    /// None where the reply is met in the same way after the error, or in a way that shows nothing.
    pub(super) fn parry(&self) -> Option<Parry> {
        let (sequel, cost) = self.after_reply()?;
        let (reply, style) = (sequel.lead_in.as_ref()?, self.attempt.style);
        let step = Step::first_of(&sequel, self.attempt.before.score(), style)?;
        let (answer, usual) = (step.half, self.lines.refutation.moves.get(1)?);
        let is_the_same = usual.to() == answer.to() && usual.played.role() == answer.played.role();
        let is_playable = cost < COST_OF_A_BAD_REPLY;
        // Nobody would play a move that simply leaves a piece to be taken.
        let is_careless = answer.gain() > 1 && cost >= COST_OF_AN_OVERSIGHT;
        let hits_back = answer.captures_on(reply.to()) || newly_attacked(answer).contains(reply.to());
        let deed = step
            .deeds()
            .into_iter()
            .find(|deed| deed.weight > WORTH_A_SENTENCE && deed.sort != Sort::Capture);
        let flees = newly_attacked(reply).contains(answer.from()) || reply.after.is_check();
        let says_something = deed.is_some() || answer.played.is_capture() || answer.after.is_check() || flees;
        let mut words = format!("meets {} with {}", self.name(reply), spell(&sequel, ..1, style));
        words.extend(deed.map(|deed| format!(", which {}", deed.words)));
        let plays = [self.best, reply, answer].map(|half| Play::Move(half.played)).to_vec();
        (!is_the_same && !is_careless && says_something && (is_playable || hits_back))
            .then_some(Parry { words, plays })
    }
}
