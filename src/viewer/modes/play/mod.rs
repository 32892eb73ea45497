//! A game under way: whose move it is, and taking moves back.

mod clocks;
mod finish;
mod sparring;

use crate::{
    engine::{Analysis, Level},
    game::{Score, SnapshotId},
    library::GameRef,
    rules::{Ending, Play, Position, Variant, color_name},
    viewer::{
        actions::new_game,
        board::{Board, BoardView, Entry, TakesMoves, ending_at},
        command::Command,
        context::{Context, Done},
        dialogs::Menu,
        remark::{Hint, Ink, Remark},
        thinking::Query,
        workspace::{OpenGame, Playing, Stopwatch},
    },
};

/// The engine agrees to no draw before so many half-moves.
const EARLIEST_DRAW: usize = 30;

pub(crate) struct LiveGame {
    pub(crate) board: Board,
    playing: Playing,
    /// After a takeback or a failure, the engine moves only when it is told to.
    pub(super) is_engine_held: bool,
    /// The snapshot that play has reached, which may be in the middle of a line that was taken back.
    live_at: SnapshotId,
    /// How the engine saw the game at its last move.
    engine_score: Option<Score>,
    /// Where the end of the game has been announced.
    announced: Option<SnapshotId>,
    stopwatch: Stopwatch,
    /// The position whose move the stopwatch is timing.
    timed_at: Option<SnapshotId>,
    sparring: sparring::Sparring,
}

impl LiveGame {
    pub(super) fn new(context: &Context, game: GameRef, playing: Playing) -> Self {
        let open = context.workspace.game(game).ok();
        let (timed_at, spent) = open.and_then(|open| open.time_spent).unzip();
        let (board, live_at) = (Board::new(game), open.map(OpenGame::cursor).unwrap_or_default());
        Self {
            board,
            playing,
            is_engine_held: false,
            live_at,
            engine_score: None,
            announced: None,
            stopwatch: Stopwatch::showing(spent.unwrap_or_default()),
            timed_at,
            sparring: Default::default(),
        }
    }

    fn level(&self) -> Level {
        Level::new(self.playing.seats.level)
    }

    /// The engine never answers in the middle of a line that the user only steps through.
    fn is_engines_turn(&self, open: &OpenGame) -> bool {
        let is_live = open.line.next().is_none() || self.live_at == open.cursor();
        let is_over = ending_at(open.game(), open.cursor()).is_some()
            || (open.game().is_end(open.cursor()) && open.game().result().is_known());
        self.playing.seats.is_engine(open.position().turn()) && is_live && !is_over
    }

    pub(super) fn query(&self, open: &OpenGame) -> Option<Query> {
        if self.is_engines_turn(open) && !self.is_engine_held {
            return (!self.awaits_book(open))
                .then(|| Query::Move(open.cursor(), self.level(), self.time_for_engine(open)));
        }
        self.board.hint_query(open)
    }

    pub(super) fn hear(&mut self, context: &mut Context, analysis: &Analysis) -> Done {
        self.engine_score = analysis.score();
        let position = self.board.position(context)?;
        let played = match self.level().choose(&position, analysis, &mut context.chance) {
            Some(play) => self.make_move(context, play),
            None => Err("The engine gave no move".into()),
        };
        self.is_engine_held = played.is_err();
        played
    }

    fn make_move(&mut self, context: &mut Context, play: Play) -> Done {
        self.run_clock(context)?;
        let open = self.board.open(context)?;
        if let Some(ending) = ending_at(open.game(), open.cursor())
            && open.game().child_with(open.cursor(), play).is_none()
        {
            return Err(format!("The game is over. {ending}"));
        }
        self.board.play_with_clock(context, play, self.time_after_move(open))?;
        let open = self.board.open(context)?;
        self.live_at = open.cursor();
        self.is_engine_held = false;
        if let Some(claim) = open.game().claimable_draw(open.cursor()) {
            context.say(format!("{}: :draw claims a draw", claim.reason));
        }
        Ok(())
    }

    /// The half-move that play began at. What lies before it belongs to the original game.
    fn first_ply(&self, context: &Context) -> usize {
        let Some(from) = self.playing.played_from else { return 0 };
        context.workspace.game(from.game).map_or(0, |original| original.ply_of(from.snapshot))
    }

    pub(crate) fn undo(&mut self, context: &mut Context) -> Done {
        let line = &self.board.open(context)?.line;
        let may_take_back = line.next().is_none() && line.ply() > self.first_ply(context);
        self.board.undo_edit(context, may_take_back)?;
        self.is_engine_held = true;
        self.timed_at = None;
        Ok(())
    }

    /// Goes back to the last position in which the person was to move.
    pub(crate) fn take_back_move(&mut self, context: &mut Context) -> Done {
        let open = self.board.open(context)?;
        let game = open.game();
        let leaf = open.leaf();
        let person = self.playing.seats.lone_person().unwrap_or(game[leaf].position.turn());
        let earlier = game.backward(leaf).skip(1).find(|&id| game[id].position.turn() == person);
        let target = earlier.map(|id| open.ply_of(id)).filter(|&ply| ply >= self.first_ply(context));
        let target = target.ok_or("You have no move to take back")?;
        let first_undone = open.line.snapshots()[target + 1];
        let label = game.label(first_undone, context.style());
        let last_kept = open.line.snapshots()[target];
        let was_the_end = leaf == game.end();
        let open = context.workspace.change(self.board.game)?;
        open.edit_and_go(|edit| {
            edit.delete(first_undone);
            if was_the_end {
                edit.result_from_board();
            }
            last_kept
        });
        self.live_at = open.cursor();
        self.is_engine_held = self.playing.seats.are_both_engines();
        context.said(format!("Took back {label}: play again"))
    }

    pub(super) fn proceed(&mut self, context: &mut Context) -> Done {
        if self.is_engine_held && self.is_engines_turn(self.board.open(context)?) {
            self.is_engine_held = false;
            return Ok(());
        }
        self.board.proceed(context)
    }

    /// Space holds two engines, lets a held one move, and else plays through the moves.
    pub(crate) fn pause_or_go_on(&mut self, context: &mut Context) -> Done {
        let is_engines_turn = self.is_engines_turn(self.board.open(context)?);
        if is_engines_turn && (self.is_engine_held || self.playing.seats.are_both_engines()) {
            self.is_engine_held = !self.is_engine_held;
            return Ok(());
        }
        self.board.toggle_autoplay(context)
    }

    pub(crate) fn menu(&mut self, context: &mut Context) -> Done {
        let names =
            [Command::Hint, Command::Takeback, Command::Undo, Command::Draw, Command::Resign, Command::Stop];
        context.open_dialog(Menu::new("This game").commands(&context.keymap, &names))
    }

    pub(crate) fn offer_draw(&mut self, context: &mut Context) -> Done {
        let open = self.board.open(context)?;
        let Some(person) = self.playing.seats.lone_person() else { return self.board.offer_draw(context) };
        if open.game().claimable_draw(open.leaf()).is_some() {
            return self.board.offer_draw(context);
        }
        let is_no_better = self.engine_score.is_some_and(|score| score.clamped(!person) <= 0);
        if !is_no_better || open.line.last_ply() < EARLIEST_DRAW {
            return Err("There is no draw to claim, and the engine plays on".into());
        }
        self.board.declare(context, Ending::draw("Agreed"))
    }

    fn opponent(&self, variant: Variant) -> Option<String> {
        let seats = self.playing.seats;
        if !seats.white_is_engine && !seats.black_is_engine {
            return None;
        }
        let mut words = format!("Engine at level {}, {}", seats.level, self.level().name());
        let strength = new_game::strength_of(self.level(), variant);
        if !strength.is_empty() {
            words += &format!("\n{strength}");
        }
        Some(words)
    }

    pub(super) fn view<'a>(&'a self, context: &'a Context) -> Option<BoardView<'a>> {
        let mut view = self.board.view(context, Vec::new())?;
        let position = view.open.position();
        view.opponent = self.opponent(position.variant());
        if let Some(partner) = self.sparring_partner(view.open) {
            view.opponent = Some(format!(
                "{partner}\nEngine at level {}, {}",
                self.playing.seats.level,
                self.level().name()
            ));
        }
        view.clocks = self.times_left(view.open);
        if self.is_engines_turn(view.open) {
            view.awaits_enter = self.is_engine_held;
            view.state = if self.is_engine_held {
                Remark::new("Enter: the engine moves", Ink::Accent)
            } else {
                Remark::new(format!("{} is thinking…", color_name(position.turn())), Ink::Note)
            };
        }
        Some(view)
    }

    pub(super) fn hints(&self, context: &Context) -> Vec<Hint> {
        let command = |name, word| Hint::command(&context.keymap, name, word);
        if self.playing.seats.are_both_engines() {
            let pause = command(Command::Autoplay, if self.is_engine_held { "go on" } else { "pause" });
            return vec![
                pause,
                Hint::plain("←→", "step"),
                command(Command::PlayOn, "end…"),
                command(Command::Save, "save"),
            ];
        }
        let is_chess =
            self.board.open(context).is_ok_and(|open| open.position().variant() != Variant::Dobutsu);
        vec![
            Hint::plain(if is_chess { "e4⏎" } else { "b2b3⏎" }, "or click"),
            command(Command::Takeback, "take back"),
            command(Command::Hint, "hint"),
            command(Command::PlayOn, "resign…"),
            command(Command::Undo, "half-move back"),
            command(Command::Save, "save"),
        ]
    }

    pub(super) fn run(&mut self, context: &mut Context, command: Command) -> Option<Done> {
        Some(match command {
            Command::Autoplay => self.pause_or_go_on(context),
            Command::Undo => self.undo(context),
            Command::NullMove => self.play(context, Play::Null),
            Command::PlayOn => self.menu(context),
            Command::Takeback => self.take_back_move(context),
            Command::Draw => self.offer_draw(context),
            Command::Stop => self.stop(context),
            _ => return None,
        })
    }
}

impl TakesMoves for LiveGame {
    fn entry(&mut self) -> &mut Entry {
        &mut self.board.entry
    }

    fn position(&self, context: &Context) -> Result<Position, String> {
        self.board.position(context)
    }

    fn play(&mut self, context: &mut Context, play: Play) -> Done {
        if self.is_engines_turn(self.board.open(context)?) && !self.is_engine_held {
            return Err("Wait for the engine's move".into());
        }
        self.make_move(context, play)
    }

    fn board(&mut self) -> Result<&mut Board, String> {
        Ok(&mut self.board)
    }
}
