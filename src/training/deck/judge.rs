//! Judging an answer, and what follows from it.

use shakmaty::Square;

use super::{
    Deck, Judgement, LeadIn, Reply, RightMove, Step, Task, Verdict,
    course::next_move,
    order::{Board, Stage},
    part::{Stop, spot_of},
};
use crate::{
    rules::Play,
    store::answers::{Answer, Grade, Moment},
    training::{repertoire::Spot, schedule::CardKey},
};

impl Step {
    fn judge(&self, play: Play) -> Judgement {
        if self.right.iter().any(|right| right.play == play) {
            Judgement::Right
        } else if self.task != Task::Solve || play == Play::Null {
            Judgement::Wrong
        } else if self.position.is_won_by(play) {
            Judgement::Right
        } else if self.position.is_won_by(self.right[0].play) {
            Judgement::Wrong
        } else {
            Judgement::AskEngine
        }
    }

    /// The move of a reply, if it is right.
    fn accepted(&self, reply: Reply) -> Option<Play> {
        match reply {
            Reply::Move(play) if self.judge(play) == Judgement::Right => Some(play),
            Reply::EquallyGood(play) if self.judge(play) != Judgement::Wrong => Some(play),
            _ => None,
        }
    }
}

impl Deck {
    /// What an answer with this move would be. It changes nothing.
    pub(crate) fn judge(&self, play: Play) -> Judgement {
        self.step().map_or(Judgement::Wrong, |step| step.judge(play))
    }

    /// The square of the piece to move. The card then comes back sooner than it would have.
    pub(crate) fn hint(&mut self) -> Option<Square> {
        let current = self.current.as_mut()?;
        let (from, to) = current.step.right[0].play.squares()?;
        current.was_hinted = true;
        Some(from.unwrap_or(to))
    }

    /// Goes on from a move that was shown.
    pub(crate) fn go_on(&mut self) {
        let Some(current) = self.current.take_if(|current| current.step.task == Task::Learn) else { return };
        self.items[current.item].stage = Stage::Shown;
        let board = self.board_after(current.item, &current.step, current.step.right[0].play);
        self.advance(board);
    }

    /// Takes the answer to the step in hand, and goes on. None if nothing is being asked.
    pub(crate) fn answer(&mut self, reply: Reply, now: Moment) -> Option<Verdict> {
        let mut current = self.current.take_if(|current| current.step.task != Task::Learn)?;
        let accepted = current.step.accepted(reply);
        let mut verdict = self.verdict(current.item, &current.step, reply, accepted);
        if let Some(next) = accepted.and_then(|play| self.next_in_exercise(&current.step, play)) {
            current.step = next;
            self.current = Some(current);
            return Some(verdict);
        }
        let grade = match accepted {
            None => Grade::Missed,
            Some(_) if current.was_hinted => Grade::Hinted,
            Some(_) => Grade::Right,
        };
        verdict.record = self.record(current.item, &current.step, accepted, grade, now);
        if let Some(record) = &verdict.record {
            self.schedule.add(record.clone());
        }
        self.answers += 1;
        let item = &mut self.items[current.item];
        item.was_missed |= accepted.is_none();
        item.stage = if accepted.is_some() { Stage::Done } else { Stage::Missed { at: self.answers } };
        let board = self.board_after(current.item, &current.step, verdict.shown.play);
        self.advance(board);
        Some(verdict)
    }

    fn verdict(&self, item: usize, step: &Step, reply: Reply, accepted: Option<Play>) -> Verdict {
        let course = &self.parts[step.part].course;
        let play = accepted.unwrap_or(step.right[0].play);
        let in_file = step.right.iter().find(|right| right.play == play).cloned();
        let mut verdict = Verdict {
            is_right: accepted.is_some(),
            shown: in_file.unwrap_or(RightMove { play, note: String::new(), marks: Vec::new() }),
            others: step.right.iter().map(|right| right.play).filter(|&other| other != play).collect(),
            warning: String::new(),
            solution: Vec::new(),
            record: None,
        };
        if verdict.is_right {
            return verdict;
        }
        if let Reply::Move(wrong) | Reply::EquallyGood(wrong) = reply {
            verdict.warning = course.warning(self.items[item].stop.card, step.spot, wrong);
        }
        if step.task == Task::Solve {
            // An exercise is often explained only at its end, which a miss never reaches.
            let game = self.game(step);
            let mut notes = Vec::new();
            let mut snapshot = step.spot.snapshot;
            while let Some((next, play)) = next_move(game, snapshot) {
                snapshot = next;
                verdict.solution.push(play);
                notes.push(course.noted(play, Spot { snapshot, ..step.spot }).note);
            }
            notes.retain(|note| !note.is_empty());
            verdict.shown.note = notes.join(" ");
        }
        verdict
    }

    /// An exercise is one card, which the log knows by its start and first move.
    fn record(
        &self,
        item: usize,
        step: &Step,
        accepted: Option<Play>,
        grade: Grade,
        now: Moment,
    ) -> Option<Answer> {
        let key = match accepted {
            Some(play) if step.task == Task::Recall => CardKey::new(&step.position, [play]),
            _ => self.parts[step.part].course.keys()[self.items[item].stop.card].clone()?,
        };
        Some(key.answered(grade, now))
    }

    /// The solver's next move, if the solution was played and has one.
    fn next_in_exercise(&self, step: &Step, played: Play) -> Option<Step> {
        if step.task != Task::Solve || played != step.right[0].play {
            return None;
        }
        let game = self.game(step);
        let (after_own, _) = next_move(game, step.spot.snapshot)?;
        let (after_reply, reply) = next_move(game, after_own)?;
        let (after_next, next) = next_move(game, after_reply)?;
        Some(Step {
            spot: Spot { snapshot: after_reply, ..step.spot },
            position: game[after_reply].position.clone(),
            lead_in: LeadIn { from: game[after_own].position.clone(), plays: vec![reply], continues: true },
            right: vec![self.parts[step.part].course.noted(next, Spot { snapshot: after_next, ..step.spot })],
            ..step.clone()
        })
    }

    fn board_after(&self, item: usize, step: &Step, play: Play) -> Option<Board> {
        let entry = &self.parts[step.part].course.repertoire()?.entries()[self.items[item].stop.card];
        let book_move = entry.moves.iter().find(|book_move| book_move.play == play)?;
        let stop = Stop { card: book_move.leads_to, spot: spot_of(book_move, step.spot.game) };
        Some(Board { part: step.part, stop, was_shown: step.task == Task::Learn })
    }
}
