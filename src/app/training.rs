//! Learning from mistakes, and guessing the master's move. Neither changes the game.

use shakmaty::Color;

use super::{App, Menu, Outcome, Study, analysis::Job, commands::side};
use crate::{
    engine::Analysis,
    game::{Line, Score, SnapshotId},
    review::{is_good_enough, points_lost},
    rules::{Play, color_name},
};

const MOST_POINTS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Asking,
    /// A move was tried, and perhaps the position after it has been scored.
    Judging(Play, Option<Score>),
    /// The answer was asked for.
    Revealing,
    /// With the move to show on the board.
    Answered(Play),
}

pub(crate) struct Training {
    pub(crate) is_guessing: bool,
    /// The game's moves to find or to better.
    tasks: Vec<SnapshotId>,
    task: usize,
    stage: Stage,
    points: u32,
    /// What the last try came to, and whether it was good.
    pub(crate) feedback: Option<(String, bool)>,
}

impl Training {
    fn task(&self) -> SnapshotId {
        self.tasks[self.task]
    }

    /// The evaluation that the stage still lacks.
    pub(super) fn job(&self, study: &Study) -> Option<Job> {
        let glance = |id: SnapshotId| (!study.evaluations.contains_key(&id)).then_some(Job::Glance(id));
        let here = study.cursor();
        match self.stage {
            Stage::Judging(play, score) => glance(here)
                .or(glance(self.task()).filter(|_| self.is_guessing))
                .or(score.is_none().then(|| Job::Trial(study.position().after(play).into()))),
            Stage::Revealing => glance(here),
            Stage::Asking | Stage::Answered(_) => None,
        }
    }

    /// The game's own mistake, and the move found or shown.
    pub(super) fn arrows(&self, study: &Study) -> [Option<Play>; 2] {
        let answer = match self.stage {
            Stage::Answered(play) | Stage::Judging(play, _) => Some(play),
            _ => None,
        };
        [study.game[self.task()].played().filter(|_| !self.is_guessing), answer]
    }
}

impl App {
    fn choose_side(&mut self, title: &str, named: &str, start: fn(&mut Self, Color) -> Outcome) -> Outcome {
        if let Some(color) = side(named)? {
            return start(self, color);
        }
        let menu = [Color::White, Color::Black].into_iter().fold(Menu::new(title), |menu, color| {
            let name = self.study.game.tags.known(color_name(color)).unwrap_or_default();
            menu.item(format!("As {}", color_name(color)), move |app| start(app, color)).detail(name)
        });
        self.open_dialog(menu)
    }

    pub(super) fn learn(&mut self, named: &str) -> Outcome {
        self.choose_side("Learn from your mistakes", named, |app, color| {
            if app.study.report().has_scores() && app.study.report().shortfall().is_none() {
                return app.start_learning(color);
            }
            if app.reviewing.progress.is_none() {
                app.review("")?;
            }
            app.reviewing.then_learn = Some(color);
            app.said("Reviewing the game first")
        })
    }

    pub(super) fn start_learning(&mut self, color: Color) -> Outcome {
        let errors = self
            .study
            .report()
            .plies
            .iter()
            .filter(|judged| judged.verdict.is_some())
            .map(|judged| judged.id);
        let tasks = errors.filter(|&id| self.study.game[id].position.turn() != color).collect();
        self.start_training(false, color, tasks)
            .ok_or(format!("{} made no mistake to learn from", color_name(color)))
    }

    /// From the cursor on, or from the start if the cursor is at the end.
    pub(super) fn guess(&mut self, named: &str) -> Outcome {
        self.choose_side("Guess the move", named, |app, color| {
            let game = &app.study.game;
            let is_own = |&(_, id): &(usize, SnapshotId)| {
                game[id].position.turn() != color && game[id].played().is_some_and(|play| play != Play::Null)
            };
            let own: Vec<_> = game.main_line().enumerate().filter(is_own).collect();
            let first = own.iter().position(|&(ply, _)| ply > app.study.line.ply()).unwrap_or(0);
            app.start_training(true, color, own[first..].iter().map(|&(_, id)| id).collect())
                .ok_or("There are no moves to guess".into())
        })
    }

    fn start_training(&mut self, is_guessing: bool, color: Color, tasks: Vec<SnapshotId>) -> Option<()> {
        tasks.first()?;
        (self.flipped, self.focus, self.travel.route, self.travel.pin) = (color.is_black(), None, None, None);
        (self.explorer.is_on, self.analyst.is_on, self.analyst.shows_threat) = (false, false, false);
        self.training =
            Some(Training { is_guessing, tasks, task: 0, stage: Stage::Asking, points: 0, feedback: None });
        self.pose_task();
        Some(())
    }

    fn pose_task(&mut self) {
        if let Some(training) = &self.training {
            self.study.line = Line::through(
                &self.study.game,
                self.study.game[training.task()].parent().unwrap_or_default(),
            );
            (self.analyst.hint_at, self.autoplay.is_on) = (None, false);
            self.entry.clear();
        }
    }

    /// The panel's title, and what it asks.
    pub(crate) fn training_task(&self) -> Option<(String, String)> {
        let training = self.training.as_ref()?;
        let (number, count, side) =
            (training.task + 1, training.tasks.len(), color_name(self.study.position().turn()));
        let ask = match training.stage {
            Stage::Judging(..) | Stage::Revealing => "Thinking…".into(),
            Stage::Answered(_) => "Enter goes on.".into(),
            Stage::Asking if training.is_guessing => format!("What did {side} play here? Enter shows it."),
            Stage::Asking => {
                let played = self.study.game.label(training.task(), self.style());
                format!("{played} was played. Find a better move for {side}; Enter shows the answer.")
            }
        };
        Some(match training.is_guessing {
            true if training.task == 0 => ("Guess the move".into(), ask),
            true => (
                format!(
                    "Guess the move: {} of {} points",
                    training.points,
                    training.task as u32 * MOST_POINTS
                ),
                ask,
            ),
            false => (format!("Mistake {number} of {count}"), ask),
        })
    }

    pub(super) fn try_move(&mut self, play: Play) -> Outcome {
        match &mut self.training {
            Some(training) if training.stage == Stage::Asking => training.stage = Stage::Judging(play, None),
            _ => return Err("Enter goes on to the next position".into()),
        }
        self.entry.clear();
        self.settle_training();
        Ok(())
    }

    pub(super) fn trial_judged(&mut self, analysis: &Analysis) {
        if let Some(Training { stage: Stage::Judging(_, score), .. }) = &mut self.training {
            *score = analysis.score();
        }
    }

    /// Gives the verdict, once the engine has said all that it needs.
    pub(super) fn settle_training(&mut self) {
        let (study, style) = (&self.study, self.settings.style);
        let Some(training) = self.training.as_mut().filter(|training| training.job(study).is_none()) else {
            return;
        };
        let (position, played) = (study.position(), study.game[training.task()].played());
        let Some((before, best)) =
            study.evaluations.get(&study.cursor()).and_then(|it| it.score().zip(it.best()))
        else {
            return;
        };
        let [best_text, played_text] = [best, played.unwrap_or(best)].map(|play| position.spell(play, style));
        let (play, after) = match training.stage {
            Stage::Judging(play, Some(after)) => (play, after),
            Stage::Revealing => {
                (training.stage, training.feedback) =
                    (Stage::Answered(best), Some((format!("The answer is {best_text}."), true)));
                return;
            }
            _ => return,
        };
        let tried = position.spell(play, style);
        if !training.is_guessing {
            let is_solved =
                Some(play) != played && (play == best || is_good_enough(before, after, position.turn()));
            training.points += u32::from(is_solved);
            training.stage = if is_solved { Stage::Answered(play) } else { Stage::Asking };
            let words = match is_solved {
                true if play == best => format!("Yes: {tried} is the best move."),
                true => format!("Yes: {tried} is good. The engine plays {best_text}."),
                false if Some(play) == played => format!("{tried} is the mistake itself. Try again."),
                false => format!("{tried} is not good enough ({after}). Try again."),
            };
            training.feedback = Some((words, is_solved));
            return;
        }
        let master = study.evaluations.get(&training.task()).and_then(Analysis::score).unwrap_or(before);
        let (points, words) = match points_lost(master, after, position.turn()) {
            _ if Some(play) == played => (MOST_POINTS, "the game's move"),
            _ if play == best => (MOST_POINTS, "the engine's move"),
            ..2.0 => (4, "as good as the game's move"),
            ..5.0 => (3, "a little weaker"),
            ..10.0 => (1, "clearly weaker"),
            _ => (0, "a mistake"),
        };
        training.points += points;
        let mut words = format!("{tried} is {words}: {points} point{}.", if points == 1 { "" } else { "s" });
        for (whose, text) in [("The game went", played_text), ("The engine plays", best_text)] {
            if text != tried {
                words += &format!(" {whose} {text}.");
            }
        }
        self.next_task(Some((words, points >= 3)));
    }

    fn next_task(&mut self, feedback: Option<(String, bool)>) {
        let Some(training) = &mut self.training else { return };
        if training.task + 1 < training.tasks.len() {
            (training.task, training.stage, training.feedback) = (training.task + 1, Stage::Asking, feedback);
            return self.pose_task();
        }
        let (last, count, points) = (training.task(), training.tasks.len() as u32, training.points);
        let total = match training.is_guessing {
            true => format!("You scored {points} of {} points.", count * MOST_POINTS),
            false => format!("You mended {points} of {count} mistakes."),
        };
        self.training = None;
        self.study.go(last);
        self.show_text("Training done", feedback.map_or(String::new(), |(words, _)| words + "\n\n") + &total);
    }

    /// Enter: shows the answer, or goes on after it.
    pub(super) fn training_next(&mut self) -> Outcome {
        let Some(training) = &mut self.training else { return Ok(()) };
        match training.stage {
            Stage::Asking if training.is_guessing => {
                let played = self.study.game.label(training.task(), self.settings.style);
                self.next_task(Some((format!("The game went {played}."), true)));
            }
            Stage::Asking => training.stage = Stage::Revealing,
            Stage::Answered(_) => self.next_task(None),
            Stage::Judging(..) | Stage::Revealing => {}
        }
        self.settle_training();
        Ok(())
    }

    pub(super) fn end_training(&mut self) -> Outcome {
        let title = self.training_task().map(|(title, _)| title).unwrap_or_default();
        (self.training, self.analyst.hint_at) = (None, None);
        self.said(format!("Training ended. {title}"))
    }
}
