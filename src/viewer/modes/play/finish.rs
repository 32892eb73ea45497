//! The end of a game that was played, and what becomes of it.

use super::LiveGame;
use crate::{
    game::{Game, SnapshotId},
    library::GameRef,
    rules::Style,
    viewer::{
        board::ending_at,
        command::Command,
        context::{Context, Done, Screen},
        dialogs::Menu,
        workspace::{MoveRef, OpenGame},
    },
};

/// So many half-moves of each game are named where they part.
const PLIES_COMPARED: usize = 6;

fn stop_playing(context: &mut Context, game: GameRef) -> Done {
    context.workspace.look_at(game)?.playing = None;
    context.enter(Screen::Game(game))
}

/// Where the two games part, and how the original ended.
fn comparison(played: &Game, joint: SnapshotId, original: &Game, from: SnapshotId, style: Style) -> String {
    let pairs = played.onward(joint).zip(original.onward(from));
    let same = pairs.take_while(|&(ours, theirs)| played[ours].position == original[theirs].position).last();
    let (ours, theirs) = same.unwrap_or((joint, from));
    let moves_after = |game: &Game, id: SnapshotId| {
        let plays: Vec<_> =
            game.onward(id).skip(1).take(PLIES_COMPARED).filter_map(|id| game[id].played()).collect();
        game[id].position.spell_line(&plays, style)
    };
    let mut text = match (moves_after(played, ours), moves_after(original, theirs)) {
        (ours, _) if ours.is_empty() => "You followed the original all the way.".into(),
        (ours, theirs) if theirs.is_empty() => format!("You went on with {ours}, where the original ends."),
        (ours, theirs) => format!("Your game went {ours}.\nThe original went {theirs}."),
    };
    let end = original.onward(from).last().unwrap_or(from);
    if end == original.end() && original.result().is_known() {
        text += &format!("\nIt ended {} after {}.", original.result(), original.label(end, style));
    }
    text
}

/// Takes the played game out of the file, and goes back to the original.
fn return_to_original(context: &mut Context, game: GameRef, from: MoveRef) -> Done {
    context.workspace.look_at(game)?.playing = None;
    context.workspace.take_out(game)?;
    context.show_game(from.game, None)
}

fn keep_as_variation(context: &mut Context, game: GameRef, from: MoveRef) -> Done {
    let played = context.workspace.game(game)?.game().clone();
    let original = context.workspace.change_at(from)?;
    original.edit_and_go(|edit| {
        edit.merge_moves(&played, usize::MAX);
        edit.game().reached_by(&played.plays_to(played.end())).unwrap_or(from.snapshot)
    });
    return_to_original(context, game, from)?;
    context
        .said(format!("Kept as a variation; {} returns to the game", context.key_for(Command::ReturnToGame)))
}

fn keep_as_game(context: &mut Context, game: GameRef) -> Done {
    context.workspace.count_as_work(game)?;
    stop_playing(context, game)?;
    let number = context.workspace.number(game).unwrap_or_default();
    let [review, save] = [Command::Review, Command::Save].map(|name| context.key_for(name));
    context.said(format!("Kept as game {number}; {review} reviews it, {save} saves"))
}

impl LiveGame {
    /// The game that this one plays on from, if that is still in its file.
    fn original<'a>(&self, context: &'a Context) -> Option<(MoveRef, &'a OpenGame)> {
        let from = self.playing.played_from?;
        context.workspace.number(from.game)?;
        let original = context.workspace.game(from.game).ok().filter(|open| open.holds(from.snapshot))?;
        Some((from, original))
    }

    /// Where the person left their repertoire, in a sentence.
    fn departure(&self, context: &Context) -> Option<String> {
        let departure = context
            .trained
            .departure(self.board.open(context).ok()?.game(), self.playing.seats.lone_person()?)?;
        Some(format!("{}.", departure.describe(context.style())))
    }

    fn closing_menu(&self, context: &Context, title: &str, ending: &str) -> Menu {
        let departure = self.departure(context);
        let mut menu = Menu::new(title)
            .text(format!("{ending}\n{}", departure.as_deref().unwrap_or_default()).trim())
            .item("Save the game", |context| context.then_run(Command::Save))
            .item("Review it", |context| context.then_run(Command::Review));
        if departure.is_some() {
            let game = self.board.game;
            menu = menu.item("Go to where it left the repertoire", move |context| {
                stop_playing(context, game)?;
                context.then_run(Command::Departure)
            });
        }
        menu.item("Back to the board", |_| Ok(()))
    }

    /// For a game that was played on: how it differs from the original, and what to keep of it.
    fn keeping_menu(&self, context: &Context, title: &str, ending: &str) -> Option<Menu> {
        let game = self.board.game;
        let played = self.board.open(context).ok()?.game();
        let (from, original) = self.original(context)?;
        let joint = played.reached_by(&original.game().plays_to(from.snapshot))?;
        let compared = comparison(played, joint, original.game(), from.snapshot, context.style());
        let menu = Menu::new(title)
            .text(format!("{ending}\n{compared}\n{}", self.departure(context).unwrap_or_default()).trim())
            .item("Keep it as a variation", move |context| keep_as_variation(context, game, from))
            .item("Keep it as a new game", move |context| keep_as_game(context, game))
            .item("Drop it", move |context| return_to_original(context, game, from))
            .item("Back to the board", |_| Ok(()))
            .item("Keep it as a new game, and review it", move |context| {
                keep_as_game(context, game)?;
                context.then_run(Command::Review)
            });
        Some(menu)
    }

    pub(crate) fn stop(&mut self, context: &mut Context) -> Done {
        let game = self.board.game;
        if let Some((from, _)) = self.original(context)
            && !context.workspace.is_changed(game)
            && self.board.open(context)?.line.last_ply() <= self.first_ply(context)
        {
            return return_to_original(context, game, from);
        }
        if let Some(menu) = self.keeping_menu(context, "Stop playing", "") {
            self.is_engine_held = true;
            return context.open_dialog(menu);
        }
        if self.board.open(context)?.openings.is_some() {
            context.open_dialog(self.closing_menu(context, "Playing has stopped", "").yielding())?;
        }
        stop_playing(context, game)?;
        context.said("Playing has stopped; moves now go into the study")
    }

    /// The engine's opinion has to wait for the end of a game against it. Between two people, and
    /// once the game is over, asking for it ends the playing.
    pub(crate) fn refuse(&mut self, context: &mut Context, command: Command, argument: &str) -> Done {
        let open = self.board.open(context)?;
        let is_over = ending_at(open.game(), open.leaf()).is_some() || open.game().result().is_known();
        let has_engine = self.playing.seats.white_is_engine || self.playing.seats.black_is_engine;
        if !is_over && (has_engine || self.original(context).is_some()) {
            return Err("Not during a game: :stop ends it".into());
        }
        if self.original(context).is_some() {
            return self.stop(context);
        }
        stop_playing(context, self.board.game)?;
        context.then_run_with(command, argument)
    }

    /// Announces the end of the game once, when no other question is open.
    pub(crate) fn settle(&mut self, context: &mut Context) -> Done {
        self.board.settle(context);
        self.spar(context)?;
        self.run_clock(context)?;
        let open = self.board.open(context)?;
        let Some(ending) = ending_at(open.game(), open.leaf()) else {
            self.announced = None;
            return Ok(());
        };
        if open.cursor() != open.leaf() || self.announced == Some(open.leaf()) || !context.dialogs.is_empty()
        {
            return Ok(());
        }
        self.announced = Some(open.leaf());
        self.board.entry.close();
        let menu = self
            .keeping_menu(context, "Game over", &ending)
            .unwrap_or_else(|| self.closing_menu(context, "Game over", &ending));
        context.say(ending);
        context.open_dialog(menu.yielding())
    }
}
