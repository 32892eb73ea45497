//! Every command, with its keys, its help and the modes that it works in.

use super::{Group, command, gesture, open_command_line, show_help};
use crate::{
    app::{
        PromptKind,
        actions::{
            collecting, comparing, copies, fetching, files, finding, games, handouts, jobs, marks, new_game,
            options, paste, puzzles, repertoire, report, reviewing, saving, share, spellings, tags, training,
        },
        board::{
            Board, CommentPlace,
            Direction::{Backward, Forward},
            Phase, TakesMoves,
        },
        dialogs::{open_setup, reopen_outline},
        modes::Study,
    },
    export::Format,
    rules::Play,
    training::{GUESS_THE_MOVE, LEARN_FROM_MISTAKES},
    workspace::IfDifferent,
};

pub(super) const GROUPS: [Group; 11] =
    [STEPPING, JOBS, READING, EDITING, TRAVELLING, ANALYSIS, PLAYING, SHARING, GAMES, FILES, GENERAL];

const STEPPING: Group = Group {
    title: "Stepping",
    gestures: &[
        gesture("27 Enter", "Jump to White's move 27; 27b is Black's"),
        gesture("Mouse", "Click a move or the timeline; the wheel steps"),
    ],
    commands: &[
        command("forward", "Right", "One half-move forward")
            .study(|study, context, _| study.step(context, Forward))
            .board(|board, context, _| board.step(context, 1))
            .quiz(|quiz, _, _| quiz.step(Forward)),
        command("back", "Left", "One half-move back")
            .study(|study, context, _| study.step(context, Backward))
            .board(|board, context, _| board.step(context, -1))
            .quiz(|quiz, _, _| quiz.step(Backward)),
        command("first", "Home", "The start of the game")
            .board(|board, context, _| board.go_to_ply(context, 0)),
        command("last", "End", "The end of the line")
            .board(|board, context, _| board.go_to_ply(context, usize::MAX)),
        command("forward-ten", "PageDown", "Ten moves forward")
            .board(|board, context, _| board.step(context, 20)),
        command("back-ten", "PageUp", "Ten moves back").board(|board, context, _| board.step(context, -20)),
        command("next-line", "Down", "At a fork: the next choice")
            .board(|board, context, _| board.choose_line(context, Forward)),
        command("previous-line", "Up", "At a fork: the previous choice")
            .board(|board, context, _| board.choose_line(context, Backward)),
        command("return", "r", "Return to the game from a side line")
            .board(|board, context, _| board.return_to_game(context)),
        command("autoplay", "Space", "Play through the moves, or pause")
            .play(|game, context, _| game.pause_or_go_on(context))
            .board(|board, context, _| board.toggle_autoplay(context)),
        command("faster", "+", "Faster autoplay").anywhere(|context, _| options::change_speed(context, 1)),
        command("slower", "-", "Slower autoplay").anywhere(|context, _| options::change_speed(context, -1)),
    ],
};

const JOBS: Group = Group {
    title: "Getting better, and preparing",
    gestures: &[],
    commands: &[
        command("jobs", "F3", "What would you like to do?").anywhere(|context, _| jobs::menu(context)),
        command("fetch", "", "Get games from lichess or chess.com")
            .taking("[lichess:NAME|ADDRESS]")
            .anywhere(fetching::command),
        command("report", "", "A player's results, and what to work on")
            .taking("[NAME] [review]")
            .with_games(report::command),
        command("puzzles", "", "Make exercises from a player's mistakes")
            .taking("[NAME]")
            .with_games(puzzles::command),
        command("train", "", "Drill a repertoire, or solve exercises")
            .taking("[white|black|exercises|due]")
            .anywhere(training::command),
        command("repertoire", "", "Where a player's games left the repertoire")
            .taking("[NAME]")
            .with_games(repertoire::check),
        command("departure", "", "Go to where this game left the repertoire")
            .with_games(|context, _| repertoire::go_to_departure(context)),
        command("prepare", "", "Explore an opponent's openings").taking("[NAME]").with_games(jobs::prepare),
    ],
};

const READING: Group = Group {
    title: "Reading",
    gestures: &[gesture("Enter", "Read a long comment, or mend a broken game")],
    commands: &[
        command("read", "#", "Read the game as text, or as columns again")
            .board(|_, context, _| options::toggle_reading(context)),
        command("fold", "(", "Fold or unfold the side lines here")
            .board(|board, context, _| board.fold(context)),
        command("fold-all", ")", "Fold or unfold every side line")
            .board(|board, context, _| board.fold_all(context)),
    ],
};

const EDITING: Group = Group {
    title: "Moves and notes",
    gestures: &[
        gesture("Nf3 Enter", "Play a move (also g1f3, O-O, N@e5); Tab completes"),
        gesture("e4 e5 nf3", "Space plays a move, and waits for the next"),
        gesture("1-0 Enter", "Set the result (also 0-1, 1/2)"),
        gesture("Two clicks", "Play a move, or drop a piece from the hand"),
        gesture("Right button", "Click marks a square, drag draws an arrow"),
    ],
    commands: &[
        command("undo", "u", "Undo, or take back one half-move")
            .list(|_, context, _| games::undo(context))
            .study(|study, context, _| study.board.undo(context))
            .play(|game, context, _| game.undo(context)),
        command("redo", "Ctrl-R", "Redo")
            .list(|_, context, _| games::redo(context))
            .board(|board, context, _| board.redo(context)),
        command("edit", ".", "The menu of edits; in the list, of actions")
            .list(|_, context, _| marks::menu(context))
            .board(|board, context, _| board.edit_menu(context)),
        command("comment", ";", "Comment after this move")
            .taking("[TEXT]")
            .board(|board, context, text| board.comment(context, CommentPlace::After, text)),
        command("comment-before", "", "Comment before this move")
            .taking("[TEXT]")
            .board(|board, context, text| board.comment(context, CommentPlace::Before, text)),
        command("nag", "!", "Add or remove a symbol: !, ?, ±").taking("[SYMBOL]").board(Board::nag),
        command("mark", "", "Draw arrows and mark squares").taking("[e2e4 red d5]").board(Board::mark),
        command("unmark", "", "Remove the arrows and marks here")
            .board(|board, context, _| board.unmark(context)),
        command("diagram", "Ctrl-D", "Print a diagram here in books and worksheets")
            .board(|board, context, _| board.toggle_diagram(context)),
        command("tag", "Ctrl-T", "The players, event, date and result")
            .taking("[NAME VALUE]")
            .board(|board, context, text| tags::command(context, board.game, text)),
        command("promote", "^", "Move this variation up").board(|board, context, _| board.promote(context)),
        command("demote", "_", "Move this line down").board(|board, context, _| board.demote(context)),
        command("mainline", "", "Make this line the main line")
            .board(|board, context, _| board.make_main_line(context)),
        command("delete", "Delete", "Delete this variation")
            .board(|board, context, _| board.delete_variation(context)),
        command("cut", "", "Cut the moves after this one").board(|board, context, _| board.cut_rest(context)),
        command("replace", "", "Replace a wrong move, keep the rest").taking("[MOVE]").board(Board::replace),
        command("null", "", "Insert a null move")
            .study(|study, context, _| study.play(context, Play::Null))
            .play(|game, context, _| game.play(context, Play::Null)),
        command("problems", "", "What was wrong in this game's text")
            .board(|board, context, _| board.show_problems(context)),
    ],
};

const TRAVELLING: Group = Group {
    title: "Travelling",
    gestures: &[],
    commands: &[
        command("jump", "j", "The menu of jumps").board(|board, context, _| board.jump_menu(context)),
        command("next", "n", "Next capture, check, promotion, trade, comment or fork")
            .taking("[KIND]")
            .study(|study, context, kind| study.seek(context, kind, Forward))
            .board(|board, context, kind| board.seek(context, kind, Forward)),
        command("previous", "p", "The previous one; alone, both repeat")
            .taking("[KIND]")
            .study(|study, context, kind| study.seek(context, kind, Backward))
            .board(|board, context, kind| board.seek(context, kind, Backward)),
        command("search", "/", "Search the comments and moves").taking("[TEXT]").board(Board::search),
        command("middlegame", "", "The start of the middlegame")
            .board(|board, context, _| board.go_to_phase(context, Phase::Middlegame)),
        command("endgame", "", "The start of the endgame")
            .board(|board, context, _| board.go_to_phase(context, Phase::Endgame)),
        command("jump-back", "Backspace", "Back to before the last jump")
            .board(|board, context, _| board.retrace(context, Backward)),
        command("jump-forward", "Ctrl-N", "Forward again through the jumps")
            .board(|board, context, _| board.retrace(context, Forward)),
        command("route", "", "Follow a piece through the game").taking("[SQUARE]").board(Board::follow_piece),
        command("square", "", "Step through the changes on a square")
            .taking("[SQUARE]")
            .board(Board::watch_square),
        command("pin", "k", "Keep this position beside the board")
            .board(|board, context, _| board.toggle_pin(context)),
        command("transposition", "=", "Another line with this position")
            .board(|board, context, _| board.go_to_transposition(context)),
        command("overview", "z", "The game in six diagrams")
            .board(|board, context, _| board.overview(context)),
    ],
};

const ANALYSIS: Group = Group {
    title: "Analysis",
    gestures: &[],
    commands: &[
        command("engine", "i", "Live analysis on or off")
            .study(|study, context, _| study.toggle_engine(context)),
        command("threat", "t", "Show the opponent's threat")
            .study(|study, context, _| study.toggle_threat(context)),
        command("why", "%", "Say why this move is good or bad, and play it out")
            .study(|study, context, _| study.why(context))
            .quiz(|quiz, context, _| quiz.why(context)),
        command("panel", "Tab", "Choose among engine lines or explorer moves")
            .study(|study, context, _| study.cycle_focus(context)),
        command("keep", "", "Keep the moves being looked at as a variation")
            .study(|study, context, _| study.keep_excursion(context)),
        command("when", "", "When did this move work?").taking("[MOVE]").study(Study::when),
        command("review", "v", "Review the game or the file; again stops")
            .taking("[all] [deep]")
            .list(|_, context, scope| reviewing::command(context, scope))
            .study(|_, context, scope| reviewing::command(context, scope)),
        command("next-error", ">", "The next inaccuracy, mistake or blunder")
            .study(|study, context, _| study.board.go_to_error(context, Forward)),
        command("previous-error", "<", "The previous one")
            .study(|study, context, _| study.board.go_to_error(context, Backward)),
        command("learn", "", "Learn from your mistakes")
            .taking("[white|black]")
            .study(|study, context, side| study.start_quiz(context, &LEARN_FROM_MISTAKES, side)),
        command("guess", "", "Guess the move")
            .taking("[white|black]")
            .study(|study, context, side| study.start_quiz(context, &GUESS_THE_MOVE, side)),
        command("explorer", "o", "The opening explorer; it shares the list's filter")
            .taking("[FILTER|all]")
            .list(|_, context, filter| games::explore(context, filter))
            .study(Study::toggle_explorer),
        command("variations", "", "Make the explorer count side lines too, or not")
            .study(|study, context, _| study.toggle_variations(context)),
        command("games-here", "w", "List the games that reached this position")
            .study(|study, context, _| study.list_games_here(context)),
    ],
};

const PLAYING: Group = Group {
    title: "Playing",
    gestures: &[],
    commands: &[
        command("play", "Ctrl-G", "Play on from here; in a game, its menu")
            .study(|study, context, _| new_game::play_on(context, study.board.game))
            .play(|game, context, _| game.menu(context)),
        command("hint", "*", "Show a good move")
            .board(|board, context, _| board.hint(context))
            .quiz(|quiz, context, _| quiz.hint(context)),
        command("takeback", "Ctrl-U", "Take back your move and the reply")
            .play(|game, context, _| game.take_back_move(context)),
        command("resign", "", "Resign").taking("[white|black]").board(Board::resign),
        command("draw", "", "Claim or agree a draw")
            .play(|game, context, _| game.offer_draw(context))
            .board(|board, context, _| board.offer_draw(context)),
        command("stop", "", "Stop playing, and study the game")
            .play(|game, context, _| game.stop(context))
            .quiz(|quiz, context, _| quiz.end(context)),
    ],
};

const SHARING: Group = Group {
    title: "Sharing",
    gestures: &[],
    commands: &[
        command("share", "s", "The menu of pictures, pages and copies")
            .list(|_, context, _| handouts::menu(context))
            .board(|board, context, _| share::menu(context, board.game)),
        command("export", "", "Write .png, .svg, .gif, .html, .json or .pgn")
            .taking("[FILE]")
            .list(|_, context, name| handouts::export(context, name))
            .board(|board, context, name| share::export(context, board.game, name, Format::Png)),
        command("handout", "", "A book, a worksheet or a quiz for a pupil")
            .taking("[LAYOUT FILE]")
            .list(|_, context, text| handouts::command(context, text))
            .board(|_, context, text| handouts::command(context, text)),
        command("collect", "", "Add this game, or the marked ones, to another file")
            .taking("[FILE]")
            .list(|_, context, name| collecting::collect(context, name))
            .board(|_, context, name| collecting::collect(context, name)),
        command("exercise", "", "Add this position to a file of exercises")
            .taking("[FILE]")
            .study(|study, context, name| collecting::exercise(context, study.board.game, name)),
        command("fen", "", "Show the position's FEN")
            .study(|study, context, _| context.said(study.position(context)?.fen()))
            .board(|board, context, _| context.said(board.open(context)?.position().fen()))
            .quiz(|quiz, context, _| context.said(quiz.position(context)?.fen())),
        command("copy-fen", "y", "Copy the position")
            .study(|study, context, _| share::copy_fen(context, study.position(context)?.fen()))
            .board(|board, context, _| share::copy_fen(context, board.open(context)?.position().fen())),
        command("copy-pgn", "", "Copy the game")
            .board(|board, context, _| share::copy_pgn(context, board.game)),
    ],
};

const GAMES: Group = Group {
    title: "The games of a file",
    gestures: &[
        gesture("Typing", "In the list: filter, as in  tal year:1960 eco:B90"),
        gesture("A number", "In the list: go to that game"),
        gesture("Tab, Right", "In the list: sort by the next column, or reverse"),
        gesture("↓, then Space", "In the list: mark the game; . has the actions"),
        gesture("Delete", "In the list: remove the game or the marked ones, or keep it"),
    ],
    commands: &[
        command("list", "l", "The game list").taking("[FILTER]").with_games(games::list),
        command("find", "Ctrl-F", "Find games by theme, pawns, material or moves")
            .list(|_, context, _| finding::menu(context, None))
            .study(|study, context, _| finding::menu(context, Some(&study.position(context)?))),
        command("select", "Insert", "Mark this game, or games by number")
            .taking("[N N]")
            .with_games(marks::select),
        command("select-all", "Ctrl-A", "Mark every listed game, or none")
            .list(|_, context, _| marks::select_all(context)),
        command("copies", "", "Find copies of games, and remove them")
            .with_games(|context, _| copies::find(context)),
        command("spellings", "", "List a name's spellings, and rename")
            .taking("[NAME]")
            .with_games(spellings::list),
        command("rename", "", "Respell a player in every game")
            .taking("OLD=NEW")
            .with_games(spellings::rename),
        command("compare", "", "Take or leave the changes of an edited copy")
            .taking("[FILE]")
            .with_games(comparing::command),
        command("findings", "\\", "Back to the last report or check")
            .with_games(|context, _| reopen_outline(context)),
        command("next-game", "]", "The next game")
            .with_games(|context, _| games::neighbour(context, Forward)),
        command("previous-game", "[", "The previous game")
            .with_games(|context, _| games::neighbour(context, Backward)),
        command("game", "", "Open game N").taking("N").with_games(games::open_number),
        command("add-game", "", "Add an empty game to the file")
            .with_games(|context, _| games::add_empty(context)),
        command("remove-game", "", "Remove this game, or keep it after all")
            .list(|list, context, _| list.toggle_removal(context))
            .with_games(|context, _| games::toggle_removal(context)),
    ],
};

const FILES: Group = Group {
    title: "Files",
    gestures: &[],
    commands: &[
        command("w", "Ctrl-S", "Save")
            .taking("[FILE]")
            .anywhere(|context, name| saving::save(context, name, IfDifferent::Ask, None)),
        command("w!", "", "Save, and replace without asking")
            .taking("[FILE]")
            .anywhere(|context, name| saving::save(context, name, IfDifferent::Replace, None)),
        command("wq", "", "Save and quit").taking("[FILE]").anywhere(saving::save_and_quit),
        command("load", "Ctrl-O", "Open a file, a folder or a sample").taking("[FILE]").anywhere(files::load),
        command("new", "", "Start an analysis board or a game").anywhere(|context, _| new_game::ask(context)),
        command("setup", "", "Set up a position by hand")
            .board(|board, context, _| open_setup(context, &board.open(context)?.position().clone(), None))
            .anywhere(|context, _| open_setup(context, &Default::default(), None)),
        command("paste", "", "Add a PGN or FEN; plain pasting works too")
            .taking("[TEXT]")
            .anywhere(paste::command),
        command("home", "", "The start screen, with the samples")
            .anywhere(|context, _| files::go_home(context)),
        command("q", "q", "Quit").anywhere(|context, _| files::quit(context)),
        command("q!", "", "Quit, and drop unsaved work").anywhere(|context, _| files::quit_dropping(context)),
    ],
};

const GENERAL: Group = Group {
    title: "General",
    gestures: &[
        gesture("Enter, Esc", "In every question: accept, or cancel"),
        gesture("Esc", "Close what is open; else the options menu"),
        gesture("Ctrl-C", "Leave at once; unsaved work is offered next time"),
    ],
    commands: &[
        command("menu", "m F2", "The options menu").anywhere(|context, _| options::menu(context)),
        command("help", "? F1", "Every key").anywhere(|context, _| show_help(context)),
        command("command", ":", "The command line")
            .anywhere(|context, _| open_command_line(context, PromptKind::Command)),
        command("commands", "Ctrl-P", "Search all commands")
            .anywhere(|context, _| open_command_line(context, PromptKind::Palette)),
        command("flip", "x", "Turn the board round").anywhere(|context, _| options::flip(context)),
        command("settings", ",", "Theme, pieces, notation, engine")
            .anywhere(|context, _| options::settings_menu(context, 0)),
        command("set", "", "Show or change one setting").taking("NAME [VALUE]").anywhere(options::set),
        command("bind", "", "Give a command other keys").taking("COMMAND KEY").anywhere(options::bind),
    ],
};
