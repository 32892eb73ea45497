//! What a quiz shows of its card, and of the last answer.

use crossterm::event::KeyCode;

use super::{Help, Quiz, QuizState};
use crate::{
    engine::Analysis,
    game::{Brush, Mark},
    picture::Scene,
    rules::Play,
    training::{Answer, Then},
    viewer::{
        board::{BoardView, QuestionView},
        command::Command,
        context::Context,
        remark::{Hint, Ink, Remark},
    },
};

impl Quiz {
    fn marks(&self, hint: Option<Play>) -> Vec<Mark> {
        let mut marks = self.card.marks.clone();
        let about_this_card = self.last_ruling.as_ref().filter(|ruling| ruling.then != Then::NextCard);
        marks.extend(about_this_card.iter().flat_map(|ruling| &ruling.marks));
        let arrow = |play: Option<Play>, brush| play.and_then(|play| Mark::of_play(play, brush));
        match self.stage {
            QuizState::Asking => marks.extend(arrow(hint, Brush::Green)),
            QuizState::Judging(Answer::GiveUp) => {}
            QuizState::Judging(Answer::Move(play)) => marks.extend(arrow(Some(play), Brush::Blue)),
            QuizState::Showing { right, wrong } => {
                marks.extend(arrow(wrong, Brush::Red).into_iter().chain(arrow(Some(right), Brush::Green)));
            }
        }
        if let (Help::Piece(square), QuizState::Asking) = (self.help, self.stage) {
            marks.push(Mark { from: square, to: square, brush: Brush::Green });
        }
        marks
    }

    fn feedback(&self) -> Vec<Remark> {
        let mut remarks = Vec::new();
        if let Some(ruling) = &self.last_ruling {
            remarks.push(Remark::new(&ruling.words, if ruling.is_good { Ink::Good } else { Ink::Bad }));
            remarks.push(Remark::new(&ruling.reason, Ink::Reason));
        }
        remarks.retain(|remark| !remark.text.is_empty());
        remarks
    }

    pub(crate) fn view<'a>(&'a self, context: &'a Context) -> Option<BoardView<'a>> {
        let position = self.card.position();
        let style = context.style();
        let known = self.evaluations.of(position);
        let hint = if self.help == Help::EnginesMove { known.and_then(Analysis::best) } else { None };
        let open = &self.so_far;
        let mut scene =
            Scene::of_snapshot(open.game(), open.cursor(), context.bottom(), context.settings.theme);
        if !self.is_leading_in() {
            scene.marks = self.marks(hint);
        }
        self.entry.draw_on(&mut scene, position, style);
        let (question, note) = match self.stage {
            QuizState::Asking => (self.card.question.as_str(), self.card.note.as_str()),
            QuizState::Judging(_) => ("Thinking…", ""),
            QuizState::Showing { .. } => ("Enter goes on.", ""),
        };
        let mut view = BoardView {
            awaits_enter: true,
            remarks: self.entry.remarks(),
            can_play_out: self.proof().is_some() && self.excursion.is_none(),
            hint,
            entry: self.entry.view(position, style),
            picked: self.entry.picked,
            question: Some(QuestionView {
                title: &self.card.title,
                question,
                note,
                starts_afresh: self.card.lead_in.is_none(),
                is_judging: matches!(self.stage, QuizState::Judging(_)),
                feedback: self.feedback(),
            }),
            ..BoardView::new(context, self.game, open, scene, &self.folds)?
        };
        if let Some(excursion) = &self.excursion {
            excursion.show(context, &mut view);
        }
        Some(view)
    }

    pub(crate) fn hints(&self, context: &Context) -> Vec<Hint> {
        if self.excursion.is_some() {
            return vec![Hint::plain("←→", "step"), Hint::key(KeyCode::Esc, "back")];
        }
        let mut hints = match self.stage {
            QuizState::Showing { .. } => vec![Hint::key(KeyCode::Enter, "next")],
            _ if self.card.is_lesson => {
                vec![Hint::plain("Nf3⏎", "or two clicks"), Hint::key(KeyCode::Enter, "next")]
            }
            _ => vec![
                Hint::plain("Nf3⏎", "or two clicks"),
                Hint::command(&context.keymap, Command::Hint, "hint"),
                Hint::command(&context.keymap, Command::Forward, "show the answer"),
            ],
        };
        if self.proof().is_some() {
            hints.push(Hint::command(&context.keymap, Command::Why, "play it out"));
        }
        hints.push(Hint::key(KeyCode::Esc, "end"));
        hints
    }
}
