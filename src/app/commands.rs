//! The one table behind the keys, the `:` commands, the menus, the help and the key reference.

use shakmaty::Color;

use super::{App, Keymap, Outcome, PromptKind};
use crate::export::Format;

pub(crate) struct Command {
    pub(super) name: &'static str,
    /// What may follow the name; in brackets if it can be left out.
    pub(super) argument: &'static str,
    pub(super) keys: &'static str,
    pub(super) help: &'static str,
    pub(super) run: fn(&mut App, &str) -> Outcome,
}

/// Where a group's commands work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Anywhere,
    /// With a file open, in the list or on the board.
    File,
    Board,
}

pub(super) struct Group {
    pub(super) title: &'static str,
    pub(super) scope: Scope,
    /// Ways of working that are not commands: keys or mouse, and what they do.
    pub(super) gestures: &'static [(&'static str, &'static str)],
    pub(super) commands: &'static [Command],
}

macro_rules! commands {
    ($($name:literal $argument:literal $keys:literal $help:literal $run:expr;)*) => {
        &[$(Command { name: $name, argument: $argument, keys: $keys, help: $help, run: $run }),*]
    };
}

#[rustfmt::skip]
pub(super) const GROUPS: [Group; 9] = [
    Group { title: "Stepping", scope: Scope::Board, gestures: &[
        ("27 Enter", "Jump to White's move 27; 27b is Black's"),
        ("Mouse", "Click a move or the timeline; the wheel steps"),
    ], commands: commands![
        "forward" "" "Right" "One half-move forward" |app, _| app.step(1);
        "back" "" "Left" "One half-move back" |app, _| app.step(-1);
        "first" "" "Home" "The start of the game" |app, _| app.go_to_ply(0);
        "last" "" "End" "The end of the line" |app, _| app.go_to_ply(usize::MAX);
        "forward-ten" "" "PageDown" "Ten moves forward" |app, _| app.step(20);
        "back-ten" "" "PageUp" "Ten moves back" |app, _| app.step(-20);
        "next-line" "" "Down" "At a fork: the next choice" |app, _| app.choose_line(true);
        "previous-line" "" "Up" "At a fork: the previous choice" |app, _| app.choose_line(false);
        "return" "" "r" "Return to the game from a side line" |app, _| app.return_to_game();
        "autoplay" "" "Space" "Play through the moves, or pause" |app, _| app.toggle_autoplay();
        "faster" "" "+" "Faster autoplay" |app, _| app.change_speed(true);
        "slower" "" "-" "Slower autoplay" |app, _| app.change_speed(false);
    ] },
    Group { title: "Moves and notes", scope: Scope::Board, gestures: &[
        ("Nf3 Enter", "Play a move (also g1f3, O-O, N@e5); Tab completes"),
        ("Two clicks", "Play a move, or drop a piece from the hand"),
        ("Right button", "Click marks a square, drag draws an arrow"),
        ("Enter", "Read a long comment, or mend a broken game"),
    ], commands: commands![
        "undo" "" "u" "Undo, or take back one half-move" |app, _| app.undo();
        "redo" "" "Ctrl-R" "Redo" |app, _| app.redo();
        "edit" "" "." "The menu of edits" |app, _| app.edit_menu();
        "comment" "[TEXT]" ";" "Comment after this move" |app, text| app.comment(false, text);
        "comment-before" "[TEXT]" "" "Comment before this move" |app, text| app.comment(true, text);
        "nag" "[SYMBOL]" "!" "Add or remove a symbol: !, ?, ±" App::nag;
        "mark" "[e2e4 red]" "" "Draw an arrow or mark a square" App::mark;
        "unmark" "" "" "Remove the arrows and marks here" |app, _| app.unmark();
        "tag" "[NAME VALUE]" "" "Edit the tags: players, event, result" App::tag;
        "promote" "" "^" "Move this variation up" |app, _| app.shift_variation(true);
        "demote" "" "_" "Move this line down" |app, _| app.shift_variation(false);
        "mainline" "" "" "Make this line the main line" |app, _| app.make_main_line();
        "delete" "" "Delete" "Delete this variation" |app, _| app.delete_variation();
        "cut" "" "" "Cut the moves after this one" |app, _| app.cut_rest();
        "replace" "[MOVE]" "" "Replace a wrong move, keep the rest" App::replace;
        "null" "" "" "Insert a null move" |app, _| app.play_move(crate::rules::Play::Null);
        "problems" "" "" "What was wrong in this game's text" |app, _| app.show_problems();
    ] },
    Group { title: "Travelling", scope: Scope::Board, gestures: &[], commands: commands![
        "jump" "" "j" "The menu of jumps" |app, _| app.jump_menu();
        "next" "[KIND]" "n" "Next capture, check, promotion, trade, comment or fork" |app, kind| app.seek(kind, true);
        "previous" "[KIND]" "p" "The previous one; alone, both repeat" |app, kind| app.seek(kind, false);
        "search" "[TEXT]" "/" "Search the comments and moves" App::search;
        "middlegame" "" "" "The start of the middlegame" |app, _| app.go_to_phase(false);
        "endgame" "" "" "The start of the endgame" |app, _| app.go_to_phase(true);
        "jump-back" "" "Backspace" "Back to before the last jump" |app, _| app.retrace(true);
        "jump-forward" "" "Ctrl-N" "Forward again through the jumps" |app, _| app.retrace(false);
        "route" "[SQUARE]" "" "Follow a piece through the game" App::route;
        "square" "[SQUARE]" "" "Step through the changes on a square" App::watch_square;
        "pin" "" "k" "Keep this position beside the board" |app, _| app.toggle_pin();
        "transposition" "" "=" "Another line with this position" |app, _| app.go_to_transposition();
        "overview" "" "z" "The game in six diagrams" |app, _| app.overview();
    ] },
    Group { title: "Analysis", scope: Scope::Board, gestures: &[], commands: commands![
        "engine" "" "i" "Live analysis on or off" |app, _| app.toggle_analysis();
        "threat" "" "t" "Show the opponent's threat" |app, _| app.toggle_threat();
        "panel" "" "Tab" "Choose among engine lines or explorer moves" |app, _| app.cycle_focus();
        "review" "[all]" "v" "Review the game or the file; again stops" App::review;
        "next-error" "" ">" "The next inaccuracy, mistake or blunder" |app, _| app.go_to_error(true);
        "previous-error" "" "<" "The previous one" |app, _| app.go_to_error(false);
        "learn" "[white|black]" "" "Learn from your mistakes" App::learn;
        "guess" "[white|black]" "" "Guess the move" App::guess;
        "explorer" "[FILTER]" "o" "The opening explorer; filter as in the list" App::toggle_explorer;
        "games-here" "" "w" "List the games that reached this position" |app, _| app.list_games_here();
    ] },
    Group { title: "Playing", scope: Scope::Board, gestures: &[], commands: commands![
        "play" "" "Ctrl-G" "Play on from here; in a game, its menu" |app, _| app.play_menu();
        "hint" "" "*" "Show a good move" |app, _| app.hint();
        "resign" "[white|black]" "" "Resign" App::resign;
        "draw" "" "" "Claim or agree a draw" |app, _| app.draw();
        "stop" "" "" "Stop playing, and study the game" |app, _| app.stop_playing();
    ] },
    Group { title: "Sharing", scope: Scope::Board, gestures: &[], commands: commands![
        "share" "" "s" "The menu of pictures, pages and copies" |app, _| app.share_menu();
        "export" "[FILE]" "" "Write .png, .svg, .gif, .html, .json or .pgn" |app, name| app.export(name, Format::Png);
        "fen" "" "" "Show the position's FEN" |app, _| app.said(app.study.position().fen());
        "copy-fen" "" "y" "Copy the position" |app, _| app.copy(false);
        "copy-pgn" "" "" "Copy the game" |app, _| app.copy(true);
    ] },
    Group { title: "The games of a file", scope: Scope::File, gestures: &[
        ("Typing", "In the list: filter, as in  tal year:1960 eco:B90"),
        ("Tab, Right", "In the list: sort by the next column, or reverse"),
        ("Delete", "In the list: remove the game, or keep it after all"),
    ], commands: commands![
        "list" "" "l" "The game list" |app, _| app.show_list();
        "next-game" "" "]" "The next game" |app, _| app.neighbour_game(true);
        "previous-game" "" "[" "The previous game" |app, _| app.neighbour_game(false);
        "game" "N" "" "Open game N" |app, number| app.open_game_number(number.parse().map_err(|_| "Type :game and a number")?);
        "add-game" "" "" "Add an empty game to the file" |app, _| app.add_blank_game();
        "remove-game" "" "" "Remove this game, or keep it after all" |app, _| app.remove_game();
    ] },
    Group { title: "Files", scope: Scope::Anywhere, gestures: &[], commands: commands![
        "w" "[FILE]" "Ctrl-S" "Save" |app, name| app.save(name, false);
        "w!" "[FILE]" "" "Save, and replace without asking" |app, name| app.save(name, true);
        "wq" "[FILE]" "" "Save and quit" App::save_and_quit;
        "load" "[FILE]" "Ctrl-O" "Open a file or a sample" App::load;
        "new" "" "" "Start a new game" |app, _| app.new_game_menu(None);
        "setup" "" "" "Set up a position by hand" |app, _| app.open_setup(None);
        "paste" "[TEXT]" "" "Add a PGN or FEN; plain pasting works too" App::paste_command;
        "home" "" "" "The start screen, with the samples" |app, _| app.go_home();
        "q" "" "q" "Quit" |app, _| app.quit();
        "q!" "" "" "Quit, and drop unsaved work" |app, _| app.quit_dropping();
    ] },
    Group { title: "General", scope: Scope::Anywhere, gestures: &[
        ("Esc", "Close what is open; else the options menu"),
        ("Ctrl-C", "Leave at once; unsaved work is offered next time"),
    ], commands: commands![
        "menu" "" "m F2" "The options menu" |app, _| app.options_menu();
        "help" "" "? F1" "Every key" |app, _| app.help();
        "command" "" ":" "The command line" |app, _| app.open_command_line(PromptKind::Command);
        "commands" "" "Ctrl-P" "Search all commands" |app, _| app.open_command_line(PromptKind::Palette);
        "flip" "" "x" "Turn the board round" |app, _| app.flip();
        "settings" "" "," "Theme, pieces, notation, engine" |app, _| app.settings_menu(0);
        "set" "NAME VALUE" "" "Change one setting" App::set;
        "bind" "COMMAND KEY" "" "Give a command other keys" App::bind;
    ] },
];

const ALIASES: [(&str, &str); 7] = [
    ("write", "w"),
    ("save", "w"),
    ("quit", "q"),
    ("quit!", "q!"),
    ("open", "load"),
    ("e", "load"),
    ("x", "wq"),
];

pub(super) fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.iter().flat_map(|group| group.commands)
}

pub(super) fn find(name: &str) -> Option<&'static Command> {
    let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, own)| own);
    all().find(|command| command.name == name)
}

pub(super) fn scope(command: &Command) -> Scope {
    let group = GROUPS.iter().find(|group| group.commands.iter().any(|own| own.name == command.name));
    group.map_or(Scope::Anywhere, |group| group.scope)
}

/// Reads a command's `white` or `black`.
pub(super) fn side(text: &str) -> Result<Option<Color>, String> {
    match text {
        "" => Ok(None),
        _ => {
            text.to_lowercase().parse().map(Some).map_err(|_| format!("'{text}' is neither white nor black"))
        }
    }
}

impl Group {
    /// For each gesture and command: its keys, its command line, and what it does.
    pub(super) fn rows(&self, keymap: &Keymap) -> Vec<[String; 3]> {
        let gestures = self.gestures.iter().map(|&(keys, help)| [keys.into(), String::new(), help.into()]);
        let commands = self.commands.iter().map(|command| {
            [
                keymap.keys(command.name).join(", "),
                format!(":{} {}", command.name, command.argument).trim_end().into(),
                command.help.into(),
            ]
        });
        gestures.chain(commands).collect()
    }
}

/// The page `docs/keys.md`.
pub(crate) fn key_reference() -> String {
    let code =
        |text: &str| if text.is_empty() { String::new() } else { format!("`{}`", text.replace('|', "\\|")) };
    let mut page = String::from(
        "# Keys and commands\n\n`plyback keys` prints this page from the keymap. [Settings](settings.md) can change the keys.\n",
    );
    for group in &GROUPS {
        page += &format!("\n## {}\n\n| Key | Command | Does |\n| --- | --- | --- |\n", group.title);
        for [keys, line, help] in group.rows(&Keymap::default()) {
            page += &format!("| {} | {} | {help} |\n", code(&keys), code(&line));
        }
    }
    page
}
