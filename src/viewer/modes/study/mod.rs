//! Studying a game: trying moves, with the engine and the explorer beside the board.

mod panels;
mod verdict;

use crossterm::event::KeyCode;
use shakmaty::Color;

use self::verdict::threat_query;
use crate::{
    engine::{Analysis, is_exact},
    game::SnapshotId,
    library::GameRef,
    rules::{Play, Position, Variant, color_name},
    store::MoveList,
    training::{GUESS_THE_MOVE, GameQuiz, LEARN_FROM_MISTAKES, Material},
    viewer::{
        actions::{Direction, collecting, finding, new_game, reviewing},
        board::{Board, BoardView, Entry, TakesMoves, ending_at, side_named},
        command::Command,
        context::{Context, Done, Screen},
        dialogs::Menu,
        panels::{Panel, all_panels},
        remark::Hint,
        thinking::Query,
        workspace::OpenGame,
    },
};

/// A quiz that starts when the review has ended.
struct WaitingQuiz {
    kind: &'static GameQuiz,
    side: Color,
}

pub(crate) struct Study {
    pub(crate) board: Board,
    panels: Vec<Box<dyn Panel>>,
    /// The move whose explanation is to be played out once the engine has given it.
    why_at: Option<SnapshotId>,
    waiting_quiz: Option<WaitingQuiz>,
}

impl Study {
    pub(super) fn new(game: GameRef) -> Self {
        Self { board: Board::new(game), panels: all_panels(), why_at: None, waiting_quiz: None }
    }

    /// None for another command.
    pub(super) fn run(&mut self, context: &mut Context, command: Command, argument: &str) -> Option<Done> {
        if let Some(done) = self.run_in_panels(context, command, argument) {
            return Some(done);
        }
        Some(match command {
            Command::Forward => self.board.step_as_shown(context, Direction::Forward),
            Command::Back => self.board.step_as_shown(context, Direction::Backward),
            Command::Undo => self.board.undo(context),
            Command::NullMove => self.play(context, Play::Null),
            Command::Why => self.why(context),
            Command::FocusPanel => self.cycle_focus(context),
            Command::Keep => self.board.keep_excursion(context),
            Command::Review => reviewing::command(context, argument),
            Command::NextError => self.board.go_to_error(context, Direction::Forward),
            Command::PreviousError => self.board.go_to_error(context, Direction::Backward),
            Command::Learn => self.start_quiz(context, command, &LEARN_FROM_MISTAKES, argument),
            Command::Guess => self.start_quiz(context, command, &GUESS_THE_MOVE, argument),
            Command::PlayOn => new_game::play_on(context, self.board.game),
            Command::AddPuzzle => collecting::exercise(context, self.board.game, argument),
            Command::Find => {
                self.position(context).and_then(|position| finding::menu(context, Some(&position)))
            }
            _ => return None,
        })
    }

    /// What somebody waits for comes before live analysis, which never ends.
    pub(super) fn query(&self, context: &Context, open: &OpenGame) -> Option<Query> {
        let hint = self.board.hint_query(open);
        let own = hint.or_else(|| threat_query(context, open)).or_else(|| self.why_query(open));
        let of_panels = self.open_panels(context).filter_map(|panel| panel.query(context, &self.board));
        own.or_else(|| of_panels.min_by_key(|query| matches!(query, Query::Live(_))))
    }

    pub(super) fn hear(&mut self, context: &mut Context, query: Query, analysis: Analysis) -> Done {
        let open = context.workspace.look_at(self.board.game)?;
        match query {
            Query::Live(id) => {
                // A fresh search replaces a deep answer only once it has caught up.
                let has_caught_up = |known: &Analysis| {
                    analysis.depth >= known.depth || analysis.lines.len() > known.lines.len()
                };
                if open.evaluations.get(&id).is_none_or(has_caught_up) {
                    open.evaluations.insert(id, analysis);
                }
            }
            Query::Threat(id) => _ = open.threats.insert(id, analysis),
            Query::Skim(position) | Query::Score(position) => {
                self.panels.iter_mut().for_each(|panel| panel.hear(&position, &analysis))
            }
            Query::Move(..) | Query::Glance(_) => {}
        }
        Ok(())
    }

    pub(super) fn do_without_engine(&mut self, context: &mut Context) {
        self.why_at = None;
        context.show(Command::Threat, false);
        for panel in &mut self.panels {
            if panel.query(context, &self.board).is_some() {
                panel.close(context);
            }
        }
    }

    fn start_quiz(
        &mut self,
        context: &mut Context,
        command: Command,
        kind: &'static GameQuiz,
        named: &str,
    ) -> Done {
        let open = self.board.open(context)?;
        let Some(side) = side_named(named)? else {
            let mut menu = Menu::new(kind.name);
            for name in [Color::White, Color::Black].map(color_name) {
                menu = menu.item(format!("As {name}"), move |context| context.then_run_with(command, name));
                menu = menu.detail(open.game().tags.known(name).unwrap_or_default());
            }
            return context.open_dialog(menu);
        };
        if !kind.needs_review || self.is_reviewed(context) {
            return self.begin_quiz(context, kind, side);
        }
        if context.review.is_none() {
            reviewing::command(context, "")?;
        }
        self.waiting_quiz = Some(WaitingQuiz { kind, side });
        context.said("Reviewing the game first")
    }

    fn begin_quiz(&self, context: &mut Context, kind: &GameQuiz, side: Color) -> Done {
        let open = self.board.open(context)?;
        let material = Material { game: open.game(), report: open.report(), side, ply: open.line.ply() };
        let drill = (kind.start)(&material).map_err(|why| why.to_string())?;
        context.message = None;
        context.enter(Screen::Quiz(drill, Some(self.board.game)))
    }

    fn is_reviewed(&self, context: &Context) -> bool {
        self.board
            .open(context)
            .is_ok_and(|open| open.report().has_scores() && open.report().shortfall().is_none())
    }

    pub(super) fn settle(&mut self, context: &mut Context) -> Done {
        self.board.settle(context);
        self.answer_why(context)?;
        self.settle_panels(context)?;
        // A quiz never starts under an open question, or in the middle of a move.
        let is_free = context.review.is_none()
            && context.dialogs.is_empty()
            && context.waiting.is_none()
            && !self.board.entry.is_open();
        if is_free
            && let Some(waiting) = self.waiting_quiz.take()
            && self.is_reviewed(context)
        {
            return self.begin_quiz(context, waiting.kind, waiting.side);
        }
        Ok(())
    }

    pub(super) fn view<'a>(&'a self, context: &'a Context) -> Option<BoardView<'a>> {
        let open = self.board.open(context).ok()?;
        let mut opinion = self.opinion(context, open);
        opinion.add_departure(context, open);
        let mut view = self.board.view(context, opinion.remarks)?;
        view.can_play_out = opinion.proof.is_some() && self.board.excursion.is_none();
        if self.board.route.is_none() {
            view.scene.marks.extend(opinion.marks);
        }
        view.review = context.review.as_ref();
        view.score_change = self.score_change(context, open);
        if (context.shows(Command::Engine) || view.hint.is_some())
            && let Some(exact) = open.evaluations.get(&open.cursor()).filter(|analysis| is_exact(analysis))
        {
            view.results = verdict::table_results(open.position(), exact, context.style());
        }
        if context.shows(Command::Engine) || view.hint.is_some() || open.notes().eval().is_some() {
            view.score = open.score(open.cursor());
        }
        for panel in self.open_panels(context) {
            panel.mark(context, &self.board, &mut view);
        }
        self.board.show_excursion(context, &mut view);
        Some(view)
    }

    pub(super) fn hints(&self, context: &Context) -> Vec<Hint> {
        let command = |name, word| Hint::command(&context.keymap, name, word);
        let mut of_panels = self.open_panels(context).map(|panel| panel.hints(context, &self.board));
        if let Some(hints) = of_panels.find(|hints| !hints.is_empty()) {
            return hints;
        }
        if self.board.excursion.is_some() {
            return vec![
                Hint::plain("←→", "step"),
                match self.cure_to_follow(context) {
                    Some(_) => command(Command::Why, "the better move"),
                    None => Hint::plain("Nf3⏎", "add a move"),
                },
                command(Command::Keep, "as a variation"),
                Hint::key(KeyCode::Esc, "back"),
                command(Command::Autoplay, if self.board.is_playing_by_itself() { "pause" } else { "play" }),
            ];
        }
        let Ok(open) = self.board.open(context) else { return Vec::new() };
        let is_reading = context.settings.moves == MoveList::Text;
        let mut hints = Vec::new();
        if open.line.last_ply() == 0 {
            hints.extend([
                Hint::plain("e4 e5 nf3", "enter moves"),
                command(Command::Tag, "players"),
                command(Command::Setup, "position"),
            ]);
        } else {
            let example = if open.position().variant() == Variant::Dobutsu { "b2b3⏎" } else { "Nf3⏎" };
            hints.extend([Hint::plain("←→", "step"), Hint::plain(example, "try")]);
        }
        if self.board.tried == Some(open.cursor()) || open.notes().judgement().is_some() {
            hints.push(command(Command::Why, "why"));
        }
        if open.game().variation_start(open.cursor()).is_some() {
            hints.push(command(Command::ReturnToGame, "to game"));
        }
        if context.workspace.is_unsaved(context.workspace.tab()) {
            hints.push(command(Command::Save, "save"));
        }
        hints.extend(context.ways_back());
        if context.shows(Command::Engine) {
            hints.push(command(Command::FocusPanel, "lines"));
        }
        if context.workspace.len() > 1 {
            hints.push(command(Command::List, "list"));
        }
        hints.push(command(Command::Read, if is_reading { "columns" } else { "read" }));
        if is_reading {
            hints.push(command(Command::Fold, "fold"));
        }
        hints.extend([
            command(Command::Engine, "engine"),
            command(Command::Review, "review"),
            command(Command::Edit, "edit"),
        ]);
        hints.extend([
            Hint::plain("27⏎", "jump"),
            command(Command::Autoplay, if self.board.is_autoplaying { "pause" } else { "autoplay" }),
            command(Command::Flip, "flip"),
            command(Command::Jump, "jumps"),
            command(Command::Overview, "overview"),
            command(Command::Explorer, "explorer"),
            command(Command::Find, "find games"),
            command(Command::Export, "share"),
            command(Command::PlayOn, "play on"),
            command(Command::Prompt, "commands"),
        ]);
        hints
    }
}

impl TakesMoves for Study {
    fn entry(&mut self) -> &mut Entry {
        &mut self.board.entry
    }

    fn position(&self, context: &Context) -> Result<Position, String> {
        self.board.position(context)
    }

    /// A move of the user's own is always kept, and so are the moves that were looked at on the way to it.
    fn play(&mut self, context: &mut Context, play: Play) -> Done {
        if let Some(excursion) = self.board.excursion.take_if(|excursion| excursion.has_left()) {
            if play == Play::Null && excursion.position().passed().is_none() {
                return Err("A side in check cannot pass".into());
            }
            self.board.excursion = Some(excursion.further(play));
            return self.board.keep_excursion(context);
        }
        let open = self.board.open(context)?;
        let game = open.game();
        let from = open.cursor();
        let has_continuation =
            game[from].next().is_some() || (from == game.end() && game.result().is_known());
        let starts_variation = has_continuation && game.child_with(from, play).is_none();
        self.board.play(context, play)?;
        let open = self.board.open(context)?;
        self.board.tried = Some(open.cursor());
        if let Some(ending) = ending_at(open.game(), open.cursor()) {
            context.say(ending);
        } else if starts_variation {
            let [undo, back] = [Command::Undo, Command::ReturnToGame].map(|name| context.key_for(name));
            context.say(format!("A new variation: {undo} undoes, {back} returns to the game"));
        }
        Ok(())
    }

    fn board(&mut self) -> Result<&mut Board, String> {
        Ok(&mut self.board)
    }
}
