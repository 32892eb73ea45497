//! Judging an answer, and what follows from it.

use super::{
    Deck,
    course::next_move,
    order::{Approach, Stage},
    part::{Stop, spot_of},
};
use crate::{
    game::Mark,
    rules::{Play, Position, Style},
    store::answers::{Answer, Grade, Moment},
    training::{repertoire::Spot, schedule::CardKey},
};

impl Step {
    pub(crate) fn right_plays(&self) -> Vec<Play> {
        self.right.iter().map(|right| right.play).collect()
    }

    pub(crate) fn judge(&self, play: Play) -> MoveCheck {
        if self.right.iter().any(|right| right.play == play) {
            MoveCheck::Right
        } else if self.kind != StepKind::Solve || play == Play::Null || self.marked_as_bad.contains(&play) {
            MoveCheck::Wrong
        } else if self.position.is_won_by(play) {
            MoveCheck::Right
        } else if self.position.is_won_by(self.right[0].play) {
            MoveCheck::Wrong
        } else {
            MoveCheck::AskEngine
        }
    }
}

impl Deck {
    /// Goes on from the step in hand, with the move that was accepted or with none after a miss. It
    /// returns the record to log, unless the move was only shown or its exercise goes on.
    pub(crate) fn go_on(&mut self, accepted: Option<Play>, now: Moment) -> Option<Answer> {
        let step = self.current.take()?;
        if step.kind == StepKind::Learn {
            self.items[step.item].stage = Stage::Shown;
            self.advance(self.arrival_after(&step, step.right[0].play));
            return None;
        }
        if let Some(next) = accepted.and_then(|play| self.next_in_exercise(&step, play)) {
            self.current = Some(next);
            return None;
        }
        self.answers += 1;
        let item = &mut self.items[step.item];
        item.was_missed |= accepted.is_none();
        item.stage = if accepted.is_some() { Stage::Done } else { Stage::Missed { at: self.answers } };
        self.advance(self.arrival_after(&step, accepted.unwrap_or(step.right[0].play)));
        let record = self.record(&step, accepted, now)?;
        self.schedule.add(record.clone());
        Some(record)
    }

    /// An exercise is one card, which the log knows by its start and first move.
    fn record(&self, step: &Step, accepted: Option<Play>, now: Moment) -> Option<Answer> {
        let grade = match accepted {
            None => Grade::Missed,
            Some(_) if step.was_hinted => Grade::Hinted,
            Some(_) => Grade::Right,
        };
        let key = match accepted {
            Some(play) if step.kind == StepKind::Recall => CardKey::new(&step.position, [play]),
            _ => self.course(step).keys[step.card].clone()?,
        };
        Some(key.answered(grade, now))
    }

    /// The solver's next move, if the solution was played and has one.
    fn next_in_exercise(&self, step: &Step, played: Play) -> Option<Step> {
        if step.kind != StepKind::Solve || played != step.right[0].play {
            return None;
        }
        let game = self.game(step);
        let (after_own, _) = next_move(game, step.spot.snapshot)?;
        let (after_reply, _) = next_move(game, after_own)?;
        let (after_next, next) = next_move(game, after_reply)?;
        Some(Step {
            spot: Spot { snapshot: after_reply, ..step.spot },
            position: game[after_reply].position.clone(),
            lead_in: Some(1),
            marked_as_bad: Vec::new(),
            right: vec![self.course(step).noted(next, Spot { snapshot: after_next, ..step.spot })],
            ..step.clone()
        })
    }

    fn arrival_after(&self, step: &Step, play: Play) -> Option<Approach> {
        let entry = &self.course(step).repertoire()?.entries()[step.card];
        let book_move = entry.moves.iter().find(|book_move| book_move.play == play)?;
        let stop = Stop { card: book_move.leads_to, spot: spot_of(book_move, step.spot.game) };
        Some(Approach { part: step.part, stop, was_shown: step.kind == StepKind::Learn })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepKind {
    /// A new move of a repertoire is shown. It is asked a little later.
    Learn,
    Recall,
    Solve,
}

/// A right move, with what the file says and draws after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RightMove {
    pub(crate) play: Play,
    pub(crate) note: String,
    /// The part of the note that plyback wrote.
    pub(crate) own_words: String,
    pub(crate) marks: Vec<Mark>,
}

impl RightMove {
    pub(crate) fn note_in(&self, style: Style) -> String {
        style.applied_to_part(&self.note, &self.own_words)
    }
}

/// One position on the board, with the user to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// Its place among the items of the sitting.
    pub(super) item: usize,
    pub(super) part: usize,
    /// Its index in the course of that part.
    pub(super) card: usize,
    pub(crate) spot: Spot,
    pub(crate) position: Position,
    pub(crate) kind: StepKind,
    /// How many half-moves lead here from the last step's right move. None if it starts afresh.
    pub(crate) lead_in: Option<usize>,
    /// Never empty. The first is the main one.
    pub(crate) right: Vec<RightMove>,
    /// The tries that a puzzle gives a `?`. No score makes them right.
    pub(crate) marked_as_bad: Vec<Play>,
    /// The card was missed earlier in this sitting.
    pub(crate) is_repeat: bool,
    pub(crate) was_hinted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveCheck {
    Right,
    Wrong,
    /// It is not an exercise's solution, but might be as good.
    AskEngine,
}
