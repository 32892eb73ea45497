//! Playing cards of any kind. The game itself is never shown or changed: the board has a copy that
//! ends at the question.

use crossterm::event::KeyCode;
use shakmaty::Color;

use super::Mode;
use crate::{
    app::{
        Context, Done, Folds,
        board::{Board, Entry, TakesMoves, arrow},
        thinking::Task,
        view::{BoardView, Hint, QuestionView, Remark, Tone},
    },
    engine::Analysis,
    game::{Brush, Game, SnapshotId},
    picture::Scene,
    rules::{Play, Position},
    training::{Answer, Card, Drill, Evaluations, Material, Standing, Then},
    workspace::{GameRef, OpenGame},
};

pub(super) const REFUSAL: &str = "Not during training: Esc ends it";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Asking,
    /// The engine has yet to score what the drill needs.
    Judging(Answer),
    /// This move is on the board, until the user goes on.
    Showing(Play),
}

pub(in crate::app) struct Quiz {
    pub(super) game: GameRef,
    pub(super) entry: Entry,
    drill: &'static dyn Drill,
    cards: Vec<Card>,
    done: usize,
    points: u32,
    stage: Stage,
    feedback: Option<Remark>,
    wants_hint: bool,
    evaluations: Evaluations,
    so_far: Box<OpenGame>,
    folds: Folds,
}

/// The moves up to a snapshot, without the result or any note that could hint at what follows.
fn copy_up_to(game: &Game, end: SnapshotId) -> Box<OpenGame> {
    let mut tags = game.tags.clone();
    tags.remove("Result");
    let mut copy = Game::from_start(tags, game.start().clone());
    let mut last = SnapshotId::ROOT;
    let mut path: Vec<_> = game.backward(end).collect();
    path.reverse();
    for id in path {
        let Some(play) = game[id].played() else { continue };
        last = copy.append(last, play);
        if let Some(clock) = game[id].notes().command("clk") {
            copy.notes_mut(last).set_command("clk", Some(clock));
        }
    }
    let mut open = OpenGame::from(copy);
    open.go(last);
    open.into()
}

impl Quiz {
    pub(super) fn start(
        context: &mut Context,
        game: GameRef,
        drill: &'static dyn Drill,
        side: Color,
    ) -> Done {
        let open = context.workspace.game(game)?;
        let cards = drill.cards(&Material {
            game: open.game(),
            report: open.report(),
            side,
            ply: open.line.ply(),
        })?;
        // What the review has found out already need not be asked again.
        let mut evaluations = Evaluations::default();
        for card in &cards {
            if let Some(known) = open.evaluations.get(&card.asked_at).filter(|known| known.best().is_some()) {
                evaluations.insert(card.position.clone(), known.clone());
            }
        }
        let quiz = Self {
            game,
            entry: Entry::default(),
            drill,
            so_far: copy_up_to(open.game(), cards[0].asked_at),
            cards,
            done: 0,
            points: 0,
            stage: Stage::Asking,
            feedback: None,
            wants_hint: false,
            evaluations,
            folds: Folds::default(),
        };
        context.desk.is_flipped = side.is_black();
        context.message = None;
        context.enter(Mode::Quiz(quiz))
    }

    /// After the last card, this is still the last.
    fn card(&self) -> &Card {
        &self.cards[self.done.min(self.cards.len() - 1)]
    }

    fn standing(&self) -> Standing {
        Standing { done: self.done, cards: self.cards.len(), points: self.points }
    }

    pub(in crate::app) fn hint(&mut self) -> Done {
        self.wants_hint = true;
        Ok(())
    }

    pub(super) fn task(&self) -> Option<Task> {
        let mut wanted = Vec::new();
        if let Stage::Judging(answer) = self.stage {
            wanted = self.drill.positions_to_score(self.card(), answer);
        }
        if self.wants_hint {
            wanted.push(self.card().position.clone());
        }
        let unscored = wanted.into_iter().find(|position| self.evaluations.of(position).is_none())?;
        Some(Task::Score(unscored.into()))
    }

    pub(super) fn hear(&mut self, task: Task, analysis: Analysis) -> Done {
        if let Task::Score(position) = task {
            self.evaluations.insert(*position, analysis);
        }
        Ok(())
    }

    /// Gives the ruling, once the engine has said all that it needs.
    pub(super) fn settle(&mut self, context: &mut Context) -> Done {
        let (Stage::Judging(answer), None) = (self.stage, self.task()) else { return Ok(()) };
        self.stage = Stage::Asking;
        let ruling = self.drill.judge(self.card(), answer, &self.evaluations, context.style());
        let ruling = ruling.ok_or("The engine gave no score here, so it cannot judge")?;
        self.points += ruling.points;
        self.feedback = Some(Remark::new(ruling.words, if ruling.is_good { Tone::Good } else { Tone::Bad }));
        match ruling.then {
            Then::AskAgain => {}
            Then::Show(play) => self.stage = Stage::Showing(play),
            Then::NextCard => return self.next_card(context),
        }
        Ok(())
    }

    fn next_card(&mut self, context: &mut Context) -> Done {
        self.done += 1;
        self.stage = Stage::Asking;
        self.wants_hint = false;
        let open = context.workspace.game(self.game)?;
        if self.done < self.cards.len() {
            self.so_far = copy_up_to(open.game(), self.card().asked_at);
            return Ok(());
        }
        let mut text = self.drill.summary(self.standing());
        if let Some(feedback) = &self.feedback {
            text = format!("{}\n\n{text}", feedback.text);
        }
        let last_move = open.game().child_with(self.card().asked_at, self.card().played);
        context.show_text("Training done", text);
        self.leave_at(context, last_move.unwrap_or(self.card().asked_at))
    }

    fn leave_at(&self, context: &mut Context, id: SnapshotId) -> Done {
        let open = context.workspace.look_at(self.game)?;
        if open.holds(id) {
            open.go_along(id);
        }
        context.enter(Mode::on_game(context, self.game))
    }

    /// Enter shows the answer, or goes on after it.
    pub(super) fn proceed(&mut self, context: &mut Context) -> Done {
        match self.stage {
            Stage::Asking => self.stage = Stage::Judging(Answer::GiveUp),
            Stage::Judging(_) => {}
            Stage::Showing(_) => {
                self.feedback = None;
                return self.next_card(context);
            }
        }
        Ok(())
    }

    pub(in crate::app) fn end(&mut self, context: &mut Context) -> Done {
        context.say(format!("Training ended. {}", self.drill.title(self.standing())));
        self.leave_at(context, self.card().asked_at)
    }

    pub(super) fn view<'a>(&'a self, context: &'a Context) -> Option<BoardView<'a>> {
        let card = self.card();
        let style = context.style();
        let hint = self.evaluations.of(&card.position).filter(|_| self.wants_hint).and_then(Analysis::best);
        let (answer, question) = match self.stage {
            Stage::Asking => (None, self.drill.question(card, style)),
            Stage::Judging(Answer::Move(play)) => (Some(play), "Thinking…".into()),
            Stage::Judging(Answer::GiveUp) => (None, "Thinking…".into()),
            Stage::Showing(play) => (Some(play), "Enter goes on.".into()),
        };
        let open = &self.so_far;
        let mut scene =
            Scene::of_snapshot(open.game(), open.cursor(), context.bottom(), context.settings.theme);
        scene.marks.extend(self.drill.move_to_better(card).and_then(|play| arrow(play, Brush::Red)));
        scene.marks.extend(answer.or(hint).and_then(|play| arrow(play, Brush::Green)));
        self.entry.draw_on(&mut scene, &card.position, style);
        let title = self.drill.title(self.standing());
        Some(BoardView {
            awaits_enter: true,
            remarks: self.entry.remarks(),
            hint,
            entry: self.entry.view(&card.position, style),
            picked: self.entry.picked,
            question: Some(QuestionView {
                title,
                question,
                is_judging: matches!(self.stage, Stage::Judging(_)),
                feedback: self.feedback.as_ref(),
            }),
            ..BoardView::new(context, self.game, open, scene, &self.folds)?
        })
    }
}

impl TakesMoves for Quiz {
    fn entry(&mut self) -> &mut Entry {
        &mut self.entry
    }

    fn position(&self, _: &Context) -> Result<Position, String> {
        Ok(self.card().position.clone())
    }

    fn play(&mut self, _: &mut Context, play: Play) -> Done {
        if self.stage != Stage::Asking {
            return Err("Enter goes on to the next position".into());
        }
        self.stage = Stage::Judging(Answer::Move(play));
        Ok(())
    }

    fn board(&mut self) -> Result<&mut Board, String> {
        Err(REFUSAL.into())
    }
}

pub(super) fn hints(context: &Context) -> Vec<Hint> {
    vec![
        Hint::plain("Nf3", "try a move"),
        Hint::key(KeyCode::Enter, "answer, next"),
        Hint::command(&context.keymap, "hint", "hint"),
        Hint::key(KeyCode::Esc, "end"),
    ]
}
