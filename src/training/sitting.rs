//! Repertoires and exercises as a quiz, on their schedule.

use shakmaty::Square;

use super::{
    Answer, Card, Circumstances, Drill, Ruling, Then,
    deck::{Course, Deck, MoveCheck, Step, StepKind},
    repertoire::spell_choices,
};
use crate::{
    game::{Brush, Game, Mark, SnapshotId, Tags, is_task},
    review::{Attempt, is_good_enough},
    rules::{Play, Position, Style, color_name},
    store::answers::Moment,
};

/// The other tags of an exercise could give its answer away.
const HARMLESS_TAGS: [&str; 6] = ["White", "Black", "Date", "FEN", "SetUp", "Variant"];

/// A comment that begins otherwise may well name the idea.
const TASK_OPENINGS: [&str; 4] = ["Mate in ", "Find ", "Win ", "Draw "];

/// The file's own task, if it is worded so that it gives nothing away.
fn task_of(game: &Game, side: &str) -> String {
    let own = game[SnapshotId::ROOT].notes().prose();
    let own = own.trim();
    if is_task(own) && own.starts_with(&format!("{side} to ")) {
        own.into()
    } else if is_task(own) && TASK_OPENINGS.iter().any(|opening| own.starts_with(opening)) {
        format!("{side} to play. {own}")
    } else {
        format!("Find the best move for {side}.")
    }
}

fn without_telling_tags(game: &mut Game) {
    let mut tags = Tags::default();
    for (name, value) in game.tags.iter().filter(|(name, _)| HARMLESS_TAGS.contains(name)) {
        tags.set(name, value);
    }
    game.tags = tags;
}

fn is_as_good(step: &Step, attempt: &Attempt, circumstances: &Circumstances) -> Option<bool> {
    let solution = circumstances.evaluations.of(&step.position.after(step.right[0].play))?;
    Some(is_good_enough(solution.score()?, attempt.after.score()?, step.position.turn()))
}

fn praise(step: &Step, played: Play, is_card_done: bool, style: Style) -> Ruling {
    let is_exercise = step.kind == StepKind::Solve;
    let mut words = format!("Yes: {}.", step.position.spell_numbered(played, style));
    let mut others = step.right_plays();
    others.retain(|&other| other != played);
    if !others.is_empty() {
        let also = if is_exercise { "The solution has" } else { "You also have" };
        words += &format!(" {also} {}.", spell_choices(&step.position, &others, style));
    }
    let in_file = step.right.iter().find(|right| right.play == played);
    let (reason, marks) =
        in_file.map(|right| (right.note_in(style), right.marks.clone())).unwrap_or_default();
    if !is_exercise {
        Ruling { reason, ..Ruling::good(words, Then::NextCard) }
    } else if is_card_done {
        Ruling { reason, marks, ..Ruling::good(words + " Solved.", Then::Show(played)) }
    } else {
        // A note in the middle of an exercise may tell how it goes on.
        Ruling::good(words, Then::NextCard)
    }
}

/// `attempt` is the wrong move as the engine sees it, where it was asked.
fn correction(
    course: &Course,
    step: &Step,
    wrong: Option<Play>,
    attempt: Option<Attempt>,
    style: Style,
) -> Ruling {
    let position = &step.position;
    let shown = &step.right[0];
    let (right, proof, note) = if step.kind == StepKind::Solve {
        let (solution, notes) = course.solution(step.spot, style);
        (format!("The solution is {}.", position.spell_line(&solution, style)), solution, notes)
    } else {
        let all = spell_choices(position, &step.right_plays(), style);
        (format!("Your repertoire has {all}."), Vec::new(), shown.note.clone())
    };
    let tried = wrong.map(|wrong| position.spell(wrong, style));
    let words = tried.as_ref().map_or(right.clone(), |tried| format!("Not {tried}. {right}"));
    let mut ruling = Ruling { proof, ..Ruling::bad(words, Then::Show(shown.play)) };
    let mut reasons = vec![note];
    let warning = wrong.map(|wrong| course.warning(step, wrong)).filter(|warning| !warning.is_empty());
    if let (Some(tried), Some(warning)) = (&tried, warning) {
        reasons.push(format!("{tried}: {warning}"));
    } else if let (Some(tried), Some(attempt)) = (&tried, attempt) {
        // That the move misses the right one has been said already.
        if let Some(explanation) = attempt.verdict().and_then(|_| attempt.explain_fault()) {
            ruling = ruling.refuting(attempt.tried.play, explanation);
            reasons.push(format!("{tried}: {}", ruling.reason));
        } else {
            ruling = ruling.with_reply(&attempt);
            reasons.push(ruling.reason.clone());
        }
    }
    reasons.retain(|reason| !reason.is_empty());
    Ruling { reason: reasons.join(" "), marks: shown.marks.clone(), ..ruling }
}

impl Drill for Deck {
    fn card(&self, style: Style) -> Option<Card> {
        let step = self.step()?;
        let side = color_name(step.position.turn());
        let question = match step.kind {
            StepKind::Learn => {
                let number = step.position.move_number().dotted();
                let moves = spell_choices(&step.position, &step.right_plays(), style);
                format!("New: {number} {moves}. Play it, or press Enter.")
            }
            StepKind::Recall if step.is_repeat => "Once more: what do you play here?".into(),
            StepKind::Recall => "What do you play here?".into(),
            StepKind::Solve if step.lead_in.is_some() => "Go on: find the next move.".into(),
            StepKind::Solve => task_of(self.game(step), side),
        };
        let mut card = Card::at(self.game(step), step.spot.snapshot, self.title(), question);
        card.lead_in = step.lead_in;
        match step.kind {
            StepKind::Solve => without_telling_tags(&mut card.so_far),
            StepKind::Learn | StepKind::Recall => {
                card.so_far.tags.set("Title", &self.course(step).chapter_name(step.spot.game));
            }
        }
        if step.kind == StepKind::Learn {
            card.is_lesson = true;
            card.note.clone_from(&step.right[0].note);
            card.marks.clone_from(&step.right[0].marks);
            card.marks.extend(step.right.iter().filter_map(|right| Mark::of_play(right.play, Brush::Green)));
        }
        Some(card)
    }

    fn positions_to_score(&self, _: &Card, answer: Answer) -> Vec<Position> {
        let (Some(step), Answer::Move(play)) = (self.step(), answer) else { return Vec::new() };
        let position = &step.position;
        match step.judge(play) {
            MoveCheck::AskEngine => {
                vec![position.after(play), position.after(step.right[0].play), position.clone()]
            }
            MoveCheck::Wrong if step.kind != StepKind::Learn && step.right[0].note.is_empty() => {
                vec![position.after(play), position.clone()]
            }
            MoveCheck::Right | MoveCheck::Wrong => Vec::new(),
        }
    }

    fn answer(&mut self, card: &Card, answer: Answer, circumstances: &Circumstances) -> Option<Ruling> {
        let step = self.step()?.clone();
        let played = if let Answer::Move(play) = answer { Some(play) } else { None };
        let check = played.map(|play| step.judge(play));
        if step.kind == StepKind::Learn {
            if check == Some(MoveCheck::Wrong) {
                return Some(Ruling::bad("Play the move of the green arrow.".into(), Then::AskAgain));
            }
            self.go_on(played, circumstances.now);
            return Some(Ruling::good(String::new(), Then::NextCard));
        }
        let attempt = played.and_then(|play| circumstances.attempt(card, play));
        let accepted = match check {
            Some(MoveCheck::Right) => played,
            Some(MoveCheck::AskEngine) if is_as_good(&step, &attempt?, circumstances)? => played,
            _ => None,
        };
        let record =
            self.go_on(accepted, circumstances.now).and_then(|answer| self.with_enrolment(&step, answer));
        let ruling = match accepted {
            Some(play) => praise(&step, play, record.is_some(), circumstances.style),
            None => correction(self.course(&step), &step, played, attempt, circumstances.style),
        };
        Some(Ruling { record, ..ruling })
    }

    /// The card then comes back sooner than it would have.
    fn hint(&mut self) -> Option<Square> {
        let step = self.current.as_mut()?;
        let (from, to) = step.right[0].play.squares()?;
        step.was_hinted = true;
        Some(from.unwrap_or(to))
    }

    fn summary(&self, now: Moment) -> String {
        self.outcome(now)
    }

    fn practice(&self, now: Moment) -> Option<Box<dyn Drill>> {
        let mut deck = self.clone();
        deck.practise(now);
        deck.step()?;
        Some(Box::new(deck))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::testing::game;

    #[test]
    fn a_task_is_shown_unless_it_gives_something_away() {
        for (comment, task) in [
            ("White to move. Mate in two.", "White to move. Mate in two."),
            ("Mate in 2", "White to play. Mate in 2"),
            ("White to play. Rd8 wins.", "Find the best move for White."),
            ("The back rank is weak.", "Find the best move for White."),
        ] {
            assert_eq!(task_of(&game(&format!("{{{comment}}} 1. e4 *")), "White"), task);
        }
    }
}
