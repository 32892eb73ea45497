//! Studying a game: trying moves, with the engine and the explorer beside the board.

mod departure;
mod engine;
mod explorer;
mod looking;
mod verdict;
mod when;

use std::collections::HashMap;

use crossterm::event::KeyCode;
use shakmaty::Color;

use self::{departure::KnownDeparture, explorer::Explorer, when::Moments};
use super::Quiz;
use crate::{
    app::{
        Context, Done, Menu, Panel,
        actions::{options, reviewing},
        board::{Board, Direction, Entry, Excursion, Purpose, TakesMoves, ending_at},
        commands::side,
        dialogs::moved,
        view::{BoardView, Hint},
    },
    engine::{Analysis, is_exact},
    game::SnapshotId,
    rules::{Play, Position, Variant, color_name},
    training::{GameQuiz, Material},
    workspace::GameRef,
};

/// The panel that has the arrow keys, and its chosen row.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Focus {
    panel: Panel,
    row: usize,
}

/// A quiz that starts when the review has ended.
struct WaitingQuiz {
    kind: &'static GameQuiz,
    side: Color,
}

pub(in crate::app) struct Study {
    pub(in crate::app) board: Board,
    focus: Option<Focus>,
    excursion: Option<Excursion>,
    /// The engine's lines as they were when the user began to choose among them.
    frozen_lines: Option<Analysis>,
    /// The move that the user last tried, or asked about.
    tried: Option<SnapshotId>,
    /// The move whose explanation is to be played out once the engine has given it.
    why_at: Option<SnapshotId>,
    threats: HashMap<SnapshotId, Analysis>,
    /// The engine that the threats and the frozen lines came from.
    engine_changes: u64,
    departure: KnownDeparture,
    explorer: Explorer,
    moments: Option<Moments>,
    waiting_quiz: Option<WaitingQuiz>,
}

impl Study {
    pub(super) fn new(game: GameRef) -> Self {
        Self {
            board: Board::new(game),
            focus: None,
            excursion: None,
            frozen_lines: None,
            tried: None,
            why_at: None,
            threats: HashMap::new(),
            engine_changes: 0,
            departure: KnownDeparture::default(),
            explorer: Explorer::default(),
            moments: None,
            waiting_quiz: None,
        }
    }

    fn chosen_in(&self, panel: Panel) -> Option<usize> {
        self.focus.filter(|focus| focus.panel == panel).map(|focus| focus.row)
    }

    fn set_focus(&mut self, context: &Context, focus: Option<Focus>) {
        self.focus = focus;
        self.excursion.take_if(|excursion| excursion.purpose == Purpose::EngineLine);
        match self.chosen_in(Panel::Engine) {
            Some(row) => self.look_at_engine_line(context, row),
            None => self.frozen_lines = None,
        }
    }

    fn unfocus(&mut self, context: &Context, panel: Panel) {
        if self.chosen_in(panel).is_some() {
            self.set_focus(context, None);
        }
    }

    pub(in crate::app) fn cycle_focus(&mut self, context: &mut Context) -> Done {
        let desk = &context.desk;
        let next = match self.focus.map(|focus| focus.panel) {
            None if desk.shows_engine => Some(Panel::Engine),
            None | Some(Panel::Engine) if desk.shows_explorer => Some(Panel::Explorer),
            None => return Err("Turn on the engine or the explorer first".into()),
            Some(_) => None,
        };
        self.set_focus(context, next.map(|panel| Focus { panel, row: 0 }));
        Ok(())
    }

    pub(super) fn panel_key(&mut self, context: &mut Context, code: KeyCode) -> Option<Done> {
        let Focus { panel, row } = self.focus?;
        match (code, panel) {
            (KeyCode::Esc, Panel::Explorer) if self.excursion.is_some() => self.excursion = None,
            (KeyCode::Esc, _) => self.set_focus(context, None),
            (KeyCode::Up | KeyCode::Down, _) => {
                let rows = match panel {
                    Panel::Engine => self.lines_shown(context),
                    Panel::Explorer => self.explorer.rows(),
                };
                self.set_focus(context, Some(Focus { panel, row: moved(row, rows, code).unwrap_or(0) }));
            }
            (KeyCode::Enter, Panel::Engine) => return Some(self.keep_excursion(context)),
            (KeyCode::Enter, Panel::Explorer) => return Some(self.choose_in_explorer(context, row)),
            _ => return None,
        }
        Some(Ok(()))
    }

    pub(super) fn click_panel(&mut self, context: &mut Context, panel: Panel, row: usize) -> Done {
        let focus = Some(Focus { panel, row });
        if panel == Panel::Engine && self.focus == focus {
            return self.keep_excursion(context);
        }
        self.set_focus(context, focus);
        if panel == Panel::Explorer { self.choose_in_explorer(context, row) } else { Ok(()) }
    }

    /// Closes whatever was opened over the game last, and else opens the menu.
    pub(super) fn escape(&mut self, context: &mut Context) -> Done {
        let has_closed = self.excursion.take().is_some()
            || self.moments.take().is_some()
            || std::mem::take(&mut context.desk.shows_explorer);
        if has_closed { Ok(()) } else { options::menu(context) }
    }

    pub(in crate::app) fn seek(&mut self, context: &mut Context, kind: &str, direction: Direction) -> Done {
        if kind.is_empty() && self.moments.is_some() && self.board.route.is_none() {
            return self.go_to_moment(context, direction);
        }
        self.moments = None;
        self.board.seek(context, kind, direction)
    }

    pub(in crate::app) fn start_quiz(
        &mut self,
        context: &mut Context,
        kind: &'static GameQuiz,
        named: &str,
    ) -> Done {
        let command = kind.command;
        let open = self.board.open(context)?;
        let Some(side) = side(named)? else {
            let mut menu = Menu::new(kind.name);
            for name in [Color::White, Color::Black].map(color_name) {
                menu = menu
                    .item(format!("As {name}"), move |context| context.then_run(format!("{command} {name}")));
                menu = menu.detail(open.game().tags.known(name).unwrap_or_default());
            }
            return context.open_dialog(menu);
        };
        if !kind.needs_review || self.is_reviewed(context) {
            return self.begin_quiz(context, kind, side);
        }
        if context.review.is_none() {
            reviewing::review_game(context, self.board.game, reviewing::usual_effort(context))?;
        }
        self.waiting_quiz = Some(WaitingQuiz { kind, side });
        context.said("Reviewing the game first")
    }

    fn begin_quiz(&self, context: &mut Context, kind: &GameQuiz, side: Color) -> Done {
        let open = self.board.open(context)?;
        let material = Material { game: open.game(), report: open.report(), side, ply: open.line.ply() };
        let drill = (kind.start)(&material)?;
        Quiz::start(context, drill, Some(self.board.game))
    }

    fn is_reviewed(&self, context: &Context) -> bool {
        self.board
            .open(context)
            .is_ok_and(|open| open.report().has_scores() && open.report().shortfall().is_none())
    }

    pub(super) fn settle(&mut self, context: &mut Context) -> Done {
        if self.board.settle(context) {
            self.excursion = None;
            self.unfocus(context, Panel::Engine);
            if let Some(focus) = &mut self.focus {
                focus.row = 0;
            }
        }
        if self.engine_changes != context.desk.engine_changes {
            self.engine_changes = context.desk.engine_changes;
            self.threats.clear();
            self.unfocus(context, Panel::Engine);
        }
        self.departure.follow(context, self.board.open(context)?);
        self.answer_why(context)?;
        self.keep_exploring(context)?;
        // A quiz never starts under an open question, or in the middle of a move.
        let is_free = context.review.is_none()
            && context.dialogs.is_empty()
            && context.waiting.is_none()
            && !self.board.entry.is_open();
        if let Some(waiting) = self.waiting_quiz.take_if(|_| is_free)
            && self.is_reviewed(context)
        {
            return self.begin_quiz(context, waiting.kind, waiting.side);
        }
        Ok(())
    }

    pub(super) fn view<'a>(&'a self, context: &'a Context) -> Option<BoardView<'a>> {
        let open = self.board.open(context).ok()?;
        let mut opinion = self.opinion(context, open);
        self.departure.remark_on(context, open, &mut opinion);
        let mut view = self.board.view(context, opinion.remarks)?;
        view.can_play_out = opinion.proof.is_some() && self.excursion.is_none();
        if self.board.route.is_none() {
            view.scene.marks.extend(opinion.marks);
        }
        view.review = context.review.as_ref();
        view.score_change = self.score_change(context, open);
        if (context.desk.shows_engine || view.hint.is_some())
            && let Some(exact) = open.evaluations.get(&open.cursor()).filter(|analysis| is_exact(analysis))
        {
            view.results = engine::results(open.position(), exact, context.style());
        }
        if context.desk.shows_engine || view.hint.is_some() || open.notes().eval().is_some() {
            view.score = open.score(open.cursor());
        }
        view.engine = self.engine_view(context, open);
        view.explorer = self.explorer_view(context, open);
        view.moments = self.moments_view(context, open);
        self.draw_engine_arrows(context, &mut view.scene);
        self.draw_moment(open, &mut view.scene);
        self.show_excursion(context, &mut view);
        Some(view)
    }

    pub(super) fn hints(&self, context: &Context) -> Vec<Hint> {
        let command = |name, word| Hint::command(&context.keymap, name, word);
        let back = Hint::key(KeyCode::Esc, "back");
        match self.focus.map(|focus| focus.panel) {
            Some(Panel::Engine) => {
                let keep = Hint::key(KeyCode::Enter, "add as a variation");
                return vec![Hint::plain("↑↓", "line"), Hint::plain("←→", "preview"), keep, back];
            }
            Some(Panel::Explorer) => {
                let mut hints = vec![
                    Hint::plain("↑↓", "choose"),
                    Hint::key(KeyCode::Enter, "look"),
                    Hint::plain("←", "back"),
                ];
                if self.excursion.is_some() {
                    hints.push(command("keep", "as a variation"));
                }
                hints.extend([command("games-here", "games"), command("explorer", "close")]);
                hints.push(command("variations", "count side lines"));
                return hints;
            }
            None if self.excursion.is_some() => {
                return vec![Hint::plain("←→", "step"), command("keep", "as a variation"), back];
            }
            None if self.moments.is_some() => {
                let step = Hint::plain("←→", "step");
                return vec![
                    command("next", "later"),
                    command("previous", "earlier"),
                    step,
                    Hint::key(KeyCode::Esc, "end"),
                ];
            }
            None => {}
        }
        let Ok(open) = self.board.open(context) else { return Vec::new() };
        let is_reading = context.settings.moves == crate::store::MoveList::Text;
        let mut hints = Vec::new();
        if open.line.last_ply() == 0 {
            hints.extend([
                Hint::plain("e4 e5 nf3", "enter moves"),
                command("tag", "players"),
                command("setup", "position"),
            ]);
        } else {
            let example = if open.position().variant() == Variant::Dobutsu { "b2b3⏎" } else { "Nf3⏎" };
            hints.extend([Hint::plain("←→", "step"), Hint::plain(example, "try")]);
        }
        if self.tried == Some(open.cursor()) || open.notes().judgement().is_some() {
            hints.push(command("why", "why"));
        }
        if open.game().variation_start(open.cursor()).is_some() {
            hints.push(command("return", "to game"));
        }
        if context.workspace.has_unsaved_work() {
            hints.push(command("w", "save"));
        }
        if context.desk.shows_engine {
            hints.push(command("panel", "lines"));
        }
        if context.workspace.len() > 1 {
            hints.push(command("list", "list"));
        }
        hints.push(command("read", if is_reading { "columns" } else { "read" }));
        if is_reading {
            hints.push(command("fold", "fold"));
        }
        hints.extend([command("engine", "engine"), command("review", "review"), command("edit", "edit")]);
        hints.extend([
            Hint::plain("27⏎", "jump"),
            command("autoplay", if self.board.is_autoplaying { "pause" } else { "autoplay" }),
            command("flip", "flip"),
            command("jump", "jumps"),
            command("overview", "overview"),
            command("explorer", "explorer"),
            command("find", "find games"),
            command("share", "share"),
            command("play", "play on"),
            command("commands", "commands"),
        ]);
        hints
    }
}

impl TakesMoves for Study {
    fn entry(&mut self) -> &mut Entry {
        &mut self.board.entry
    }

    fn position(&self, context: &Context) -> Result<Position, String> {
        match &self.excursion {
            Some(excursion) => Ok(excursion.position()),
            None => Ok(self.board.open(context)?.position().clone()),
        }
    }

    /// A move of the user's own is always kept, and so are the moves that were looked at on the way to it.
    fn play(&mut self, context: &mut Context, play: Play) -> Done {
        if let Some(excursion) = self.excursion.take_if(|excursion| excursion.has_left()) {
            if play == Play::Null && excursion.position().passed().is_none() {
                return Err("A side in check cannot pass".into());
            }
            self.excursion = Some(excursion.further(play));
            return self.keep_excursion(context);
        }
        let open = self.board.open(context)?;
        let game = open.game();
        let from = open.cursor();
        let has_continuation =
            game[from].next().is_some() || (from == game.end() && game.result().is_known());
        let starts_variation = has_continuation && game.child_with(from, play).is_none();
        self.board.play(context, play)?;
        let open = self.board.open(context)?;
        self.tried = Some(open.cursor());
        if let Some(ending) = ending_at(open.game(), open.cursor()) {
            context.say(ending);
        } else if starts_variation {
            let [undo, back] = ["undo", "return"].map(|name| context.key_for(name));
            context.say(format!("A new variation: {undo} undoes, {back} returns to the game"));
        }
        Ok(())
    }

    fn board(&mut self) -> Result<&mut Board, String> {
        Ok(&mut self.board)
    }
}
