//! The viewer's commands: the one table behind the keys, the `:` line, the menus and the help.
//!
//! It is only data. What a command does is in the `run` of the mode, board or panel that it works in.

/// Where a command is offered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Anywhere,
    /// While a game is on the board.
    Board,
}

#[derive(Clone, Copy)]
pub(crate) struct CommandRow {
    pub(crate) command: Command,
    /// What may follow the name; in brackets if it can be left out.
    pub(crate) argument: &'static str,
    /// The usual ones, with spaces between them.
    pub(crate) keys: &'static str,
    pub(crate) scope: Scope,
    pub(crate) help: &'static str,
}

pub(crate) struct Group {
    pub(crate) title: &'static str,
    /// Ways of working that are no commands: what to do, and what it does.
    pub(crate) gestures: &'static [(&'static str, &'static str)],
    pub(crate) rows: &'static [CommandRow],
}

/// The group that the help shows panels' own commands in.
pub(crate) const PANELS_GROUP: &str = "Analysis";

/// Other names for commands.
pub(crate) const ALIASES: [(&str, Command); 8] = [
    ("write", Command::Save),
    ("save", Command::Save),
    ("quit", Command::Quit),
    ("quit!", Command::QuitDropping),
    ("load", Command::Open),
    ("e", Command::Open),
    ("x", Command::SaveAndQuit),
    ("tags", Command::Tag),
];

/// What the names in `[keys]` of a version 1 settings file stand for, where they are no commands.
pub(crate) const BINDINGS_OF_VERSION_1: [(&str, Command, &str); 10] = [
    ("commands", Command::Prompt, ""),
    ("settings", Command::Set, ""),
    ("bind", Command::Set, ""),
    ("share", Command::Export, ""),
    ("exercise", Command::AddPuzzle, ""),
    ("middlegame", Command::SeekNext, "middlegame"),
    ("endgame", Command::SeekNext, "endgame"),
    ("square", Command::SeekNext, "square"),
    ("unmark", Command::Mark, "none"),
    ("variations", Command::Explorer, "variations"),
];

/// Makes the type and its table from one list, so that no command can lack its row.
macro_rules! commands {
    ($($title:literal { $($gesture:expr),* } {
        $($command:ident: $name:literal, $argument:literal, $keys:literal, $scope:ident, $help:literal;)*
    })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Command {
            $($($command,)*)*
            /// The command that a panel brings along, by its name.
            OfPanel(&'static str),
        }

        impl Command {
                        /// A panel's own command has its row in the panel, so here it gets only its name.
            pub(crate) const fn row(self) -> CommandRow {
                let (argument, keys, scope, help) = match self {
                    $($(Self::$command => ($argument, $keys, Scope::$scope, $help),)*)*
                    Self::OfPanel(_) => ("", "", Scope::Board, ""),
                };
                CommandRow { command: self, argument, keys, scope, help }
            }

            /// As it is typed after `:`, and written in the settings.
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $($(Self::$command => $name,)*)*
                    Self::OfPanel(name) => name,
                }
            }
        }

        pub(crate) static GROUPS: &[Group] = &[$(Group {
            title: $title,
            gestures: &[$($gesture),*],
                        rows: &[$(Command::$command.row()),*],
        }),*];
    };
}

commands! {
    "Stepping" {
        ("27 Enter", "Jump to White's move 27; 27b is Black's"),
        ("Mouse", "Click a move or the timeline; the wheel steps")
    } {
        Forward: "forward", "", "Right", Board, "One half-move forward";
        Back: "back", "", "Left", Board, "One half-move back";
        First: "first", "", "Home", Board, "The start of the game";
        Last: "last", "", "End", Board, "The end of the line";
        ForwardTen: "forward-ten", "", "PageDown", Board, "Ten moves forward";
        BackTen: "back-ten", "", "PageUp", Board, "Ten moves back";
        NextLine: "next-line", "", "Down", Board, "At a fork: the next choice";
        PreviousLine: "previous-line", "", "Up", Board, "At a fork: the previous choice";
        ReturnToGame: "return", "", "r", Board, "Return to the game from a side line";
        Autoplay: "autoplay", "", "Space", Board, "Play through the moves, or pause";
        Faster: "faster", "", "+", Anywhere, "Faster autoplay";
        Slower: "slower", "", "-", Anywhere, "Slower autoplay";
    }
    "Getting better, and preparing" {} {
                Jobs: "jobs", "", "F3", Anywhere, "Jobs: report, prepare, teach";
        CatchUp: "catch-up", "[PERSON]", "F5", Anywhere, "Fetch and review new games, and make cards of the mistakes";
        People: "people", "[PERSON]", "", Anywhere, "You and your pupils";
        Fetch: "fetch", "[lichess:NAME|ADDRESS]", "", Anywhere, "Get games from lichess or chess.com";
        Report: "report", "[NAME] [review]", "", Anywhere, "A player's results, and what to work on";
        Puzzles: "puzzles", "[NAME] [handout]", "", Anywhere, "Make puzzles from a player's mistakes";
        Train: "train", "[white|black|puzzles|due]", "F4", Anywhere, "Drill a repertoire, or solve puzzles";
        Repertoire: "repertoire", "[NAME]", "", Anywhere, "Where a player's games left the repertoire";
        Departure: "departure", "", "&", Anywhere, "Go to where this game left your repertoire, the book or the reference games";
        Prepare: "prepare", "[NAME]", "", Anywhere, "One screen on an opponent, with drills and sparring";
    }
    "Reading" {
        ("Enter", "Read a long comment, or mend a broken game")
    } {
        Read: "read", "", "#", Board, "Read the game as text, or as columns again";
        Fold: "fold", "", "(", Board, "Fold or unfold the side lines here";
        FoldAll: "fold-all", "", ")", Board, "Fold or unfold every side line";
    }
    "Moves and comments" {
        ("Nf3 Enter", "Play a move (also g1f3, O-O, N@e5); Tab completes"),
        ("e4 e5 nf3", "Space plays a move, and waits for the next"),
        ("1-0 Enter", "Set the result (also 0-1, 1/2)"),
        ("Two clicks", "Play a move, or drop a piece from the hand"),
        ("Right button", "Click marks a square, drag draws an arrow")
    } {
        Undo: "undo", "", "u", Anywhere, "Undo, or take back one half-move";
        Redo: "redo", "", "Ctrl-R", Anywhere, "Redo";
        Edit: "edit", "", ".", Anywhere, "The menu of edits; in the list, of actions";
        Comment: "comment", "[TEXT]", ";", Board, "Comment after this move";
        CommentBefore: "comment-before", "[TEXT]", "", Board, "Comment before this move";
        Nag: "nag", "[SYMBOL]", "!", Board, "Add or remove a symbol: !, ?, ±";
        Mark: "mark", "[e2e4 red d5|none]", "", Board, "Draw arrows and mark squares, or remove them";
        Diagram: "diagram", "", "Ctrl-D", Board, "Print a diagram here in books and worksheets";
        Tag: "tag", "[NAME VALUE]", "Ctrl-T", Board, "The players, event, date and result";
        Promote: "promote", "", "^", Board, "Move this variation up";
        Demote: "demote", "", "_", Board, "Move this line down";
        Mainline: "mainline", "", "", Board, "Make this line the main line";
        Delete: "delete", "", "Delete", Board, "Delete this variation";
        Cut: "cut", "", "", Board, "Cut the moves after this one";
        Replace: "replace", "[MOVE]", "", Board, "Replace a wrong move, keep the rest";
        NullMove: "null", "", "", Board, "Insert a null move";
        Problems: "problems", "", "", Board, "What was wrong in this game's text";
    }
    "Travelling" {} {
        Jump: "jump", "", "j", Board, "The menu of jumps";
        SeekNext: "next", "[KIND|SQUARE]", "n", Board, "Next capture, check, comment, fork, endgame, change on a square…";
        SeekPrevious: "previous", "[KIND]", "p", Board, "The previous one; alone, both repeat";
        Search: "search", "[TEXT]", "/", Board, "Search the comments and moves";
                JumpBack: "jump-back", "", "Backspace", Board, "Back to before the last jump";
        JumpForward: "jump-forward", "", "Ctrl-N", Board, "Forward again through the jumps";
        Route: "route", "[SQUARE]", "", Board, "Follow a piece through the game";
                Pin: "pin", "", "k", Board, "Keep this position beside the board";
        Transposition: "transposition", "", "=", Board, "Another line with this position";
        Overview: "overview", "", "z", Board, "The game in six diagrams";
    }
    "Analysis" {} {
        Engine: "engine", "", "i", Board, "Live analysis on or off";
        Threat: "threat", "", "t", Board, "Show the opponent's threat";
        Why: "why", "", "%", Board, "Say why this move is good or bad, and play it out";
        FocusPanel: "panel", "", "Tab", Board, "Choose among engine lines or explorer moves";
        Keep: "keep", "", "", Board, "Keep the moves being looked at as a variation";
        Review: "review", "[all] [deep]", "v", Anywhere, "Review the game or the file; again stops";
        NextError: "next-error", "", ">", Board, "The next inaccuracy, mistake or blunder";
        PreviousError: "previous-error", "", "<", Board, "The previous one";
        Learn: "learn", "[white|black]", "", Board, "Learn from your mistakes";
        Guess: "guess", "[white|black]", "", Board, "Guess the move";
        Explorer: "explorer", "[FILTER|variations|all]", "o", Anywhere, "The opening explorer; it shares the list's filter";
                GamesHere: "games-here", "", "w", Board, "List the games that reached this position";
    }
    "Playing" {} {
        PlayOn: "play", "", "Ctrl-G", Board, "Play from here, with a clock or someone's openings; in a game, its menu";
        Hint: "hint", "", "*", Board, "Help with the move";
        Takeback: "takeback", "", "Ctrl-U", Board, "Take back your move and the reply";
        Resign: "resign", "[white|black]", "", Board, "Resign";
        Draw: "draw", "", "", Board, "Claim or agree a draw";
        Stop: "stop", "", "", Board, "Stop playing, and study the game";
    }
    "Sharing" {} {
                Export: "export", "[FILE]", "s", Anywhere, "Share as .png, .svg, .gif, .html, .json or .pgn";
        Handout: "handout", "[LAYOUT FILE]", "", Anywhere, "A book, a worksheet or a quiz for a pupil";
        Collect: "collect", "[FILE]", "", Anywhere, "Add this game, or the marked ones, to another file";
        AddPuzzle: "add-puzzle", "[FILE]", "", Board, "Add this position to a file of puzzles";
        Fen: "fen", "", "", Board, "Show the position's FEN";
        CopyFen: "copy-fen", "", "y", Board, "Copy the position";
        CopyPgn: "copy-pgn", "", "", Board, "Copy the game";
    }
    "The games of a file" {
        ("Typing", "In the list: filter, as in  tal year:1960 eco:B90"),
        ("A number", "In the list: go to that game"),
        ("Tab, Right", "In the list: sort by the next column, or reverse"),
        ("↓, then Space", "In the list: mark the game; . has the actions"),
        ("Delete", "In the list: remove the game or the marked ones, or keep it")
    } {
        List: "list", "[FILTER]", "l", Anywhere, "The game list";
        Find: "find", "", "Ctrl-F", Anywhere, "Find games by theme, pawns, material or moves";
        Select: "select", "[N N]", "Insert", Anywhere, "Mark this game, or games by number";
        SelectAll: "select-all", "", "Ctrl-A", Anywhere, "Mark every listed game, or none";
                Table: "table", "", "", Anywhere, "The event's standings and cross-table";
        Copies:  "copies", "", "", Anywhere, "Find copies of games, and remove them";
        Spellings: "spellings", "[NAME]", "", Anywhere, "List a name's spellings, and rename";
        Rename: "rename", "OLD=NEW", "", Anywhere, "Respell a player in every game";
        Compare: "compare", "[FILE]", "", Anywhere, "Take or leave the changes of an edited copy";
        Findings: "findings", "", "\\", Anywhere, "Back to the last report or check";
        NextGame: "next-game", "", "]", Anywhere, "The next game";
        PreviousGame: "previous-game", "", "[", Anywhere, "The previous game";
        OpenGame: "game", "N", "", Anywhere, "Go to game N";
        AddGame: "add-game", "", "", Anywhere, "Add an empty game to the file";
        RemoveGame: "remove-game", "", "", Anywhere, "Remove this game, or keep it after all";
    }
    "Files" {} {
        Save: "w", "[FILE]", "Ctrl-S", Anywhere, "Save";
        SaveOver: "w!", "[FILE]", "", Anywhere, "Save, and replace without asking";
        SaveAndQuit: "wq", "[FILE]", "", Anywhere, "Save and quit";
        Open: "open", "[FILE]", "Ctrl-O", Anywhere, "Open a file, a folder or a sample";
        Switch: "switch", "[close]", "F6", Anywhere, "Go to another open file, or close this one";
        NewGame: "new", "", "", Anywhere, "Start an analysis board or a game";
        Setup: "setup", "", "", Anywhere, "Set up a position by hand";
        Paste: "paste", "[TEXT]", "", Anywhere, "Add a PGN or FEN; plain pasting works too";
        StartScreen: "home", "", "", Anywhere, "The start screen, with the samples";
        Quit: "q", "", "q", Anywhere, "Quit";
        QuitDropping: "q!", "", "", Anywhere, "Quit, and drop unsaved work";
    }
    "General" {
        ("Enter, Esc", "In every question: accept, or cancel"),
        ("Esc", "Close what is open; else the options menu"),
        ("Ctrl-C", "Leave at once; unsaved work is offered next time")
    } {
        Menu: "menu", "", "m F2", Anywhere, "The options menu";
        Help: "help", "", "? F1", Anywhere, "Every key";
        Prompt: "command", "", ": Ctrl-P", Anywhere, "Type a command, or search them all";
        Flip: "flip", "", "x", Anywhere, "Turn the board round";
                Set: "set", "[NAME VALUE]", ",", Anywhere, "The settings: colours, pieces, notation, engine, keys";
    }
}
