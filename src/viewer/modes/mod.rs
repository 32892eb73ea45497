//! The viewer is in one mode at a time. A mode owns its state, so leaving it drops that state, and
//! with it every hint, focus and piece of pending work.

mod list;
mod play;
mod quiz;
mod start;
mod study;

use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use self::{list::List, play::LiveGame, quiz::Quiz, study::Study};
use super::{
    actions::{self, files, options, paste},
    board::{self, Board, TakesMoves},
    command::Command,
    context::{Context, Done, Screen},
    panels::OpenPanels,
    pointer::{Click, Target},
    remark::Hint,
    thinking::{Inquiry, Query},
    view::{Body, StartView},
};
use crate::{
    engine::Analysis,
    library::GameRef,
    rules::{Play, Position},
};

pub(crate) enum Mode {
    Start(StartView),
    List(List),
    Study(Box<Study>),
    Play(Box<LiveGame>),
    Quiz(Box<Quiz>),
}

impl Mode {
    pub(crate) fn start(context: &Context) -> Self {
        Self::Start(StartView::new(context))
    }

    /// None for a quiz that has no card.
    pub(crate) fn of_screen(context: &mut Context, screen: Screen) -> Option<Self> {
        Some(match screen {
            Screen::Start => Self::start(context),
            Screen::List => Self::List(List::default()),
            Screen::Game(game) => match context.workspace.game(game).ok().and_then(|open| open.playing) {
                Some(playing) => Self::Play(LiveGame::new(context, game, playing).into()),
                None => Self::Study(Study::new(game).into()),
            },
            Screen::Quiz(drill, game) => Self::Quiz(Quiz::new(context, drill, game)?.into()),
        })
    }

    /// The game on the board, or the chosen one in the list.
    pub(crate) fn game(&self, context: &Context) -> Option<GameRef> {
        match self {
            Self::Start(_) => None,
            Self::List(_) => context.listing.chosen(&context.workspace).map(|listed| listed.game),
            Self::Study(study) => Some(study.board.game),
            Self::Play(game) => Some(game.board.game),
            Self::Quiz(quiz) => quiz.game,
        }
    }

    fn board(&mut self) -> Option<&mut Board> {
        self.takes_moves()?.board().ok()
    }

    fn takes_moves(&mut self) -> Option<&mut dyn TakesMoves> {
        match self {
            Self::Start(_) | Self::List(_) => None,
            Self::Study(study) => Some(study.as_mut()),
            Self::Play(game) => Some(game.as_mut()),
            Self::Quiz(quiz) => Some(quiz.as_mut()),
        }
    }

    pub(crate) fn has_board(&self) -> bool {
        !matches!(self, Self::Start(_) | Self::List(_))
    }

    pub(crate) fn is_typing_text(&mut self) -> bool {
        matches!(self, Self::List(_)) || self.takes_moves().is_some_and(|mode| !mode.entry().text.is_empty())
    }

    /// The time to the next move, while moves play by themselves.
    pub(crate) fn pause(&self, context: &Context) -> Option<Duration> {
        let is_autoplaying = match self {
            Self::Start(_) | Self::List(_) => false,
            Self::Study(study) => study.board.is_playing_by_itself(),
            Self::Play(game) => game.board.is_autoplaying,
            Self::Quiz(quiz) => return quiz.pause(context),
        };
        is_autoplaying.then(|| context.choices.autoplay_pause())
    }

    /// How long until the screen changes by itself, while a clock runs.
    pub(crate) fn until_next_figure(&self, context: &Context) -> Option<Duration> {
        let Self::Play(game) = self else { return None };
        game.until_next_figure(context)
    }

    pub(crate) fn tick(&mut self, context: &mut Context) -> Done {
        match self {
            Self::Start(_) | Self::List(_) => Ok(()),
            Self::Study(study) => study.board.tick(context),
            Self::Play(game) => game.board.tick(context),
            Self::Quiz(quiz) => quiz.tick(),
        }
    }

    /// The mode has the first say, then its board, and then the commands that need neither.
    pub(crate) fn run(&mut self, context: &mut Context, command: Command, argument: &str) -> Done {
        let own = match self {
            Self::Start(_) => start::run(context, command, argument),
            Self::List(list) => list.run(context, command, argument),
            Self::Study(study) => study.run(context, command, argument),
            Self::Play(game) => game.run(context, command),
            Self::Quiz(quiz) => quiz.run(context, command),
        };
        let done = own.or_else(|| self.board()?.run(context, command, argument));
        if let Some(done) = done.or_else(|| actions::run(context, command, argument)) {
            return done;
        }
        match self {
            Self::Start(_) => Err("Open a game first".into()),
            Self::List(_) => Err("Open a game first: Enter opens the chosen one".into()),
            Self::Study(_) => Err("No game is being played".into()),
            Self::Play(game) => game.refuse(context, command, argument),
            Self::Quiz(_) => Err(quiz::REFUSAL.into()),
        }
    }

    /// Runs what was typed after `:`. A move or a move number works there too.
    pub(crate) fn run_line(&mut self, context: &mut Context, line: &str) -> Done {
        let line = line.trim();
        let (name, argument) = line.split_once(' ').unwrap_or((line, ""));
        if let Some(row) = context.keymap.named(name) {
            return self.run(context, row.command, argument.trim());
        }
        match self.takes_moves() {
            _ if name.is_empty() => Ok(()),
            Some(mode) if board::is_entry(mode, context, name) && argument.is_empty() => {
                board::enter_word(mode, context, name)
            }
            Some(mode) if board::is_entry(mode, context, name) || name.ends_with('.') => {
                board::enter_words(mode, context, line)
            }
            _ => Err(format!("There is no command '{name}'; {} lists them", context.key_for(Command::Help))),
        }
    }

    pub(crate) fn key(&mut self, context: &mut Context, key: KeyEvent) -> Done {
        let typed = self.takes_moves().and_then(|mode| board::entry_key(mode, context, key));
        let taken = typed.or_else(|| match self {
            Self::List(list) => list.key(context, key),
            _ if key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT) => None,
            Self::Start(start) => start.key(context, key.code),
            Self::Study(study) => study.panel_key(context, key.code),
            Self::Play(_) | Self::Quiz(_) => None,
        });
        if let Some(done) = taken {
            return done;
        }
        match (context.keymap.command(key), key.code) {
            (Some(command), _) => self.run(context, command, context.keymap.argument(key)),
            (None, KeyCode::Esc) => self.escape(context),
            (None, KeyCode::Enter) => self.proceed(context),
            _ => Ok(()),
        }
    }

    /// Ends the innermost thing that is going on, and else opens the menu.
    fn escape(&mut self, context: &mut Context) -> Done {
        if self.takes_moves().is_some_and(|mode| mode.entry().picked.take().is_some())
            || self.board().is_some_and(|board| board.route.take().is_some())
        {
            return Ok(());
        }
        match self {
            Self::Quiz(quiz) => quiz.escape(context),
            Self::Study(study) => study.escape(context),
            _ => options::menu(context),
        }
    }

    /// Enter with nothing typed does what the screen is offering.
    pub(crate) fn proceed(&mut self, context: &mut Context) -> Done {
        match self {
            Self::Start(_) | Self::List(_) => Ok(()),
            Self::Study(study) => study.board.proceed(context),
            Self::Play(game) => game.proceed(context),
            Self::Quiz(quiz) => quiz.proceed(context),
        }
    }

    pub(crate) fn click(&mut self, context: &mut Context, click: Click) -> Done {
        match (click, &mut *self) {
            (Click::WheelDown, _) => self.run(context, Command::Forward, ""),
            (Click::WheelUp, _) => self.run(context, Command::Back, ""),
            (Click::Press(Some(Target::Command(command))), _) => self.run(context, command, ""),
            (Click::Press(Some(Target::Row(row))), Self::Start(start)) => start.open(context, row),
            (Click::Press(Some(Target::Row(row))), Self::List(list)) => list.click_row(context, row),
            (Click::Press(Some(Target::Column(column))), Self::List(_)) => list::sort_by(context, column),
            (Click::Press(Some(Target::PanelRow(panel, row))), Self::Study(study)) => {
                study.choose(context, panel, row)
            }
            (Click::Draw(_), Self::Study(study)) if study.board.is_away() => {
                Err("This position is not in the game: :keep adds it".into())
            }
            _ => self.takes_moves().map_or(Ok(()), |mode| click_board(mode, context, click)),
        }
    }

    /// A pasted move is typed in. Anything else is a position, games or a name.
    pub(crate) fn paste(&mut self, context: &mut Context, text: &str) -> Done {
        let word = text.trim();
        if let Some(mode) = self.takes_moves()
            && !word.contains(char::is_whitespace)
            && board::is_entry(mode, context, word)
        {
            mode.entry().text = word.into();
            return Ok(());
        }
        paste::take(context, text)
    }

    pub(crate) fn look(&mut self, context: &mut Context, play: Play) -> Done {
        let Self::Study(study) = self else { return Ok(()) };
        study.board.settle(context);
        study.board.look_further(context, play)
    }

    /// Plays a move that was chosen in a dialog, unless the board has moved on since.
    pub(crate) fn play_in(&mut self, context: &mut Context, position: &Position, play: Play) -> Done {
        match self.takes_moves() {
            Some(mode) if mode.position(context).is_ok_and(|now| now == *position) => {
                mode.play(context, play)
            }
            _ => Err("The position has changed, so that move was not played".into()),
        }
    }

    /// Brings the mode's state in line with whatever has just happened.
    pub(crate) fn settle(&mut self, context: &mut Context) {
        let has_lost_game = self.has_board()
            && self.game(context).is_some_and(|game| {
                context.workspace.number(game).is_none() || context.workspace.game(game).is_err()
            });
        let settled = match self {
            _ if has_lost_game => {
                files::show_beginning(context).or_else(|why| context.show_list().and(Err(why)))
            }
            Self::Start(_) => Ok(()),
            Self::List(list) => list.settle(context),
            Self::Study(study) => study.settle(context),
            Self::Play(game) => game.settle(context),
            Self::Quiz(quiz) => quiz.settle(context),
        };
        context.report(settled);
    }

    /// What the engine should think about now.
    pub(crate) fn inquiry(&self, context: &Context) -> Option<Inquiry> {
        let playable =
            |board: &Board| board.open(context).ok().filter(|open| open.game().unplayable.is_none());
        let query = match self {
            Self::Start(_) | Self::List(_) => return None,
            Self::Study(study) => study.query(context, playable(&study.board)?)?,
            Self::Play(game) => game.query(playable(&game.board)?)?,
            Self::Quiz(quiz) => quiz.query()?,
        };
        Some(Inquiry { game: self.game(context), query })
    }

    /// Takes the engine's answer to the current inquiry.
    pub(crate) fn hear(&mut self, context: &mut Context, query: Query, analysis: Analysis) -> Done {
        if let (Query::Glance(id), Some(board)) = (&query, self.board()) {
            context.workspace.look_at(board.game)?.evaluations.insert(*id, analysis);
            return Ok(());
        }
        match self {
            Self::Start(_) | Self::List(_) => Ok(()),
            Self::Study(study) => study.hear(context, query, analysis),
            Self::Play(game) => game.hear(context, &analysis),
            Self::Quiz(quiz) => quiz.hear(query, analysis),
        }
    }

    /// The engine has failed, so nothing may go on asking it.
    pub(crate) fn do_without_engine(&mut self, context: &mut Context) {
        if let Some(board) = self.board() {
            board.hint_at = None;
        }
        match self {
            Self::Start(_) | Self::List(_) => {}
            Self::Study(study) => study.do_without_engine(context),
            Self::Play(game) => game.is_engine_held = true,
            Self::Quiz(quiz) => quiz.do_without_engine(),
        }
    }

    /// Whether a search that the mode shows is still running.
    pub(crate) fn is_waiting(&self, context: &Context) -> bool {
        match self {
            Self::List(_) => context.listing.is_searching(),
            Self::Study(study) => study.open_panels(context).any(|panel| panel.is_waiting()),
            Self::Play(game) => game.is_looking_up(),
            Self::Start(_) | Self::Quiz(_) => false,
        }
    }

    pub(crate) fn panels<'a>(&'a self, context: &'a Context) -> Option<OpenPanels<'a>> {
        let Self::Study(study) = self else { return None };
        Some(OpenPanels { context, board: &study.board, panels: study.open_panels(context).collect() })
    }

    pub(crate) fn close_panel(&mut self, context: &mut Context, panel: Command) {
        if let Self::Study(study) = self {
            study.close_panel(context, panel);
        }
    }

    /// Plays a whole move that has been typed, and not yet entered.
    pub(crate) fn close_entry(&mut self, context: &mut Context) {
        if let Some(mode) = self.takes_moves() {
            board::close_entry(mode, context);
        }
    }

    pub(crate) fn view<'a>(&'a self, context: &'a Context) -> Body<'a> {
        let board = match self {
            Self::Start(start) => return Body::Start(start),
            Self::List(list) => return Body::List(list.view(context)),
            Self::Study(study) => study.view(context),
            Self::Play(game) => game.view(context),
            Self::Quiz(quiz) => quiz.view(context),
        };
        board.map_or(Body::Nothing, |board| Body::Board(board.into()))
    }

    pub(crate) fn hints(&self, context: &Context) -> Vec<Hint> {
        let (entry, mut hints) = match self {
            Self::Start(_) => return start::hints(context),
            Self::List(list) => return list.hints(context),
            Self::Study(study) => (&study.board.entry, study.hints(context)),
            Self::Play(game) => (&game.board.entry, game.hints(context)),
            Self::Quiz(quiz) => (&quiz.entry, quiz.hints(context)),
        };
        if entry.is_open() || entry.offers_misprint() {
            return entry.hints();
        }
        hints.extend(
            [Command::Menu, Command::Help]
                .map(|command| Hint::command(&context.keymap, command, command.name())),
        );
        hints
    }
}

fn click_board(mode: &mut dyn TakesMoves, context: &mut Context, click: Click) -> Done {
    match click {
        Click::Press(Some(Target::Square(square))) => return board::click_square(mode, context, square),
        Click::Drop(square) if mode.entry().picked.is_some() => {
            return board::click_square(mode, context, square);
        }
        Click::Press(Some(Target::Piece(piece))) => return board::click_hand(mode, context, piece),
        Click::Press(Some(Target::Snapshot(_))) => board::close_entry(mode, context),
        _ => {}
    }
    match (click, mode.board()) {
        (Click::Press(Some(Target::Snapshot(id))), Ok(board)) => board.jump(context, id),
        (Click::Press(Some(Target::Fold(id))), Ok(board)) => board.toggle_fold(context, id),
        (Click::Draw(mark), Ok(board)) => board.draw_mark(context, mark),
        _ => Ok(()),
    }
}
