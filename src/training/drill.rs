//! What every kind of quiz offers to whoever plays it.

use shakmaty::Square;

use super::schedule::AnswerRecord;
use crate::{
    engine::Analysis,
    game::{Game, Mark, SnapshotId},
    review::{Attempt, Explanation, PlayedMove},
    rules::{Play, Position, Style},
    store::answers::Moment,
};

/// One position to answer. It holds nothing that may not be shown.
#[derive(Clone, Debug)]
pub(crate) struct Card {
    /// The moves up to the question, which is asked at their end.
    pub(crate) so_far: Game,
    /// How many of those lead on from the last card. None if this one starts afresh.
    pub(crate) lead_in: Option<usize>,
    pub(crate) title: String,
    pub(crate) question: String,
    /// The annotator's words, for a move that is being taught.
    pub(crate) note: String,
    pub(crate) marks: Vec<Mark>,
    /// Whether it shows its move, and so cannot be failed.
    pub(crate) is_lesson: bool,
}

impl Card {
    /// Copies the moves up to a snapshot, without the result or any note that could hint at what follows.
    pub(super) fn at(game: &Game, end: SnapshotId, title: String, question: String) -> Self {
        let mut tags = game.tags.clone();
        tags.remove("Result");
        let mut so_far = Game::from_start(tags, game.start().clone());
        let mut last = SnapshotId::ROOT;
        let mut path: Vec<_> = game.backward(end).collect();
        path.reverse();
        for id in path {
            let Some(play) = game[id].played() else { continue };
            last = so_far.append(last, play);
            if let Some(clock) = game[id].notes().command("clk") {
                so_far.notes_mut(last).set_command("clk", Some(clock));
            }
        }
        Self {
            so_far,
            lead_in: None,
            title,
            question,
            note: String::new(),
            marks: Vec::new(),
            is_lesson: false,
        }
    }

    pub(crate) fn position(&self) -> &Position {
        &self.so_far[self.so_far.end()].position
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Move(Play),
    /// The user asks to be shown, or goes on from a move that is being taught.
    GiveUp,
}

/// The engine's analysis of the positions that a drill has asked about.
#[derive(Default)]
pub(crate) struct Evaluations(Vec<(Position, Analysis)>);

impl Evaluations {
    pub(crate) fn of(&self, position: &Position) -> Option<&Analysis> {
        self.0.iter().rev().find(|(own, _)| own == position).map(|(_, analysis)| analysis)
    }

    pub(crate) fn insert(&mut self, position: Position, analysis: Analysis) {
        self.0.push((position, analysis));
    }
}

/// What a drill is told with each answer.
pub(crate) struct Circumstances<'a> {
    pub(crate) evaluations: &'a Evaluations,
    pub(crate) style: Style,
    pub(crate) now: Moment,
}

impl Circumstances<'_> {
    /// None unless the engine has seen both sides of the move.
    pub(super) fn attempt<'a>(&'a self, card: &'a Card, play: Play) -> Option<Attempt<'a>> {
        self.attempt_with(card, play, self.evaluations.of(&card.position().after(play))?)
    }

    /// The same, where `after` stands for what is known of the position that the move leads to.
    pub(super) fn attempt_with<'a>(
        &'a self,
        card: &'a Card,
        play: Play,
        after: &'a Analysis,
    ) -> Option<Attempt<'a>> {
        let position = card.position();
        Some(Attempt {
            tried: PlayedMove { position, play },
            previous: PlayedMove::leading_to(&card.so_far, card.so_far.end()),
            is_repeated: false,
            earlier: None,
            before: self.evaluations.of(position)?,
            after,
            style: self.style,
        })
    }
}

/// What follows an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Then {
    AskAgain,
    /// Shows this move, and waits for the user to go on.
    Show(Play),
    NextCard,
}

pub(crate) struct Ruling {
    pub(crate) words: String,
    pub(crate) is_good: bool,
    /// Why, from the file or from the engine.
    pub(crate) reason: String,
    pub(crate) marks: Vec<Mark>,
    /// A line from the card's position that bears the reason out.
    pub(crate) proof: Vec<Play>,
    /// To be logged before the next card is shown.
    pub(crate) record: Option<AnswerRecord>,
    pub(crate) then: Then,
}

impl Ruling {
    pub(super) fn good(words: String, then: Then) -> Self {
        let reason = String::new();
        Self { words, is_good: true, reason, marks: Vec::new(), proof: Vec::new(), record: None, then }
    }

    pub(super) fn bad(words: String, then: Then) -> Self {
        Self { is_good: false, ..Self::good(words, then) }
    }

    /// Adds what a wrong move allows.
    pub(super) fn refuting(self, wrong: Play, explanation: Explanation) -> Self {
        let proof = [wrong].into_iter().chain(explanation.refutation).collect();
        Self { reason: explanation.sentence, marks: explanation.marks, proof, ..self }
    }

    /// Adds the engine's reply to a wrong move that has no plain fault.
    pub(super) fn with_reply(self, attempt: &Attempt) -> Self {
        let (Some(reply), Some(score)) = (attempt.after.best(), attempt.after.score()) else { return self };
        let PlayedMove { position, play } = attempt.tried;
        let tried = position.spell(play, attempt.style);
        let spelled = position.after(play).spell_numbered(reply, attempt.style);
        Self {
            reason: format!("The engine meets {tried} with {spelled} ({score})."),
            proof: vec![play, reply],
            ..self
        }
    }
}

/// One quiz under way.
pub(crate) trait Drill {
    /// None once it is over.
    fn card(&self, style: Style) -> Option<Card>;

    /// The positions that the engine should score before an answer to the card is judged.
    fn positions_to_score(&self, card: &Card, answer: Answer) -> Vec<Position>;

    /// Judges an answer, and moves on unless it is to be asked again. None if it cannot be judged
    /// without a score that the engine has not given.
    fn answer(&mut self, card: &Card, answer: Answer, circumstances: &Circumstances) -> Option<Ruling>;

    /// The square of the piece to move. With none, the engine's move is the hint.
    fn hint(&mut self) -> Option<Square> {
        None
    }

    /// What it has come to so far.
    fn summary(&self, now: Moment) -> String;

    /// Another round of the same cards, where that is on offer.
    fn practice(&self, _now: Moment) -> Option<Box<dyn Drill>> {
        None
    }
}
