//! What a mode allows to be shown. The screen and plain mode both render this and nothing else, so
//! neither can give away what the mode keeps back.

use crossterm::event::KeyCode;
use shakmaty::Color;
use tui_input::Input;

use super::{
    Context, Dialog, Folds, Keymap, Message, Pick, Pin, Reviewing, Start, Target, Waiting, listing::Listing,
};
use crate::{
    game::{Game, Score, SnapshotId},
    library::{Exploration, Order, Summary},
    picture::Scene,
    review::Verdict,
    rules::{Play, Position, Variant, color_name},
    store::Settings,
    workspace::{GameRef, OpenGame, Workspace},
};

pub(crate) struct View<'a> {
    pub(crate) body: Body<'a>,
    pub(crate) dialog: Option<&'a Dialog>,
    pub(crate) waiting: Option<&'a Waiting>,
    pub(crate) message: Option<&'a Message>,
    /// The most useful first. The last two stay on even the narrowest screen.
    pub(crate) hints: Vec<Hint>,
    pub(crate) has_unsaved_work: bool,
    pub(crate) settings: &'a Settings,
    pub(crate) keymap: &'a Keymap,
}

pub(crate) enum Body<'a> {
    Start(&'a Start),
    List(ListView<'a>),
    Board(Box<BoardView<'a>>),
    /// Only between the loss of a game and the end of that update.
    Nothing,
}

/// A key, and a word for what it does.
pub(crate) struct Hint {
    pub(crate) keys: String,
    pub(crate) word: &'static str,
    pub(crate) click: Option<Target>,
}

impl Hint {
    pub(super) fn plain(keys: &str, word: &'static str) -> Self {
        Self { keys: keys.into(), word, click: None }
    }

    pub(super) fn key(code: KeyCode, word: &'static str) -> Self {
        let keys = if code == KeyCode::Enter { "Enter".into() } else { code.to_string() };
        Self { keys, word, click: Some(Target::Key(code)) }
    }

    pub(super) fn command(keymap: &Keymap, name: &'static str, word: &'static str) -> Self {
        Self { keys: keymap.hint(name), word, click: Some(Target::Command(name)) }
    }
}

/// What kind of thing a text is. The screen chooses a colour by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    /// The annotator's own words.
    Comment,
    /// Why a move is good or bad.
    Reason,
    /// The same, where it stands in the game's comment too.
    SavedReason,
    Faint,
    Prompt,
    Good,
    Bad,
    Note,
    Verdict(Verdict),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub(crate) text: String,
    pub(crate) tone: Tone,
}

impl Remark {
    pub(super) fn new(text: impl Into<String>, tone: Tone) -> Self {
        Self { text: text.into(), tone }
    }
}

pub(crate) struct ListView<'a> {
    pub(super) listing: &'a Listing,
    pub(super) workspace: &'a Workspace,
    pub(crate) title: String,
    /// All games, whether or not they pass the filter.
    pub(crate) total: usize,
    /// The games that pass it.
    pub(crate) len: usize,
    pub(crate) selected: usize,
    pub(crate) typed: &'a Input,
    /// What the listed games have in common, apart from what is typed.
    pub(crate) scope: Option<String>,
    pub(crate) marked: usize,
    pub(crate) order: Order,
    pub(crate) fault: Option<&'a str>,
    pub(crate) is_searching: bool,
    /// How the reading or the search stands.
    pub(crate) state: Option<Remark>,
    pub(crate) preview: Option<Preview<'a>>,
}

/// The chosen game of the list.
pub(crate) struct Preview<'a> {
    pub(crate) game: &'a Game,
    pub(crate) snapshot: SnapshotId,
    /// Only when several files are open.
    pub(crate) file: Option<&'a str>,
}

pub(crate) struct ListRow {
    pub(crate) number: usize,
    pub(crate) summary: Summary,
    pub(crate) is_marked: bool,
    pub(crate) is_changed: bool,
    pub(crate) is_removed: bool,
}

impl ListView<'_> {
    pub(crate) fn row(&self, row: usize) -> Option<ListRow> {
        let game = self.listing.row(self.workspace, row)?.game;
        Some(ListRow {
            number: self.workspace.index_of(game)? + 1,
            summary: self.workspace.summary(game)?,
            is_marked: self.listing.marked.contains(&game),
            is_changed: self.workspace.is_changed(game),
            is_removed: self.workspace.is_removed(game),
        })
    }
}

pub(crate) struct BoardView<'a> {
    /// None in a quiz whose cards come from elsewhere.
    pub(crate) identity: Option<GameRef>,
    /// In a quiz, this is a copy that ends at the question.
    pub(crate) open: &'a OpenGame,
    /// The file's name, and the game's number in it.
    pub(crate) place: Place<'a>,
    pub(crate) scene: Scene,
    /// Moves that the board shows beyond the cursor, and that are not in the game.
    pub(crate) excursion: Option<ExcursionView>,
    /// Whose move it is, or how the game has ended.
    pub(crate) state: Remark,
    /// Whether Enter has something to do, other than reading a comment.
    pub(crate) awaits_enter: bool,
    /// Who the user plays against.
    pub(crate) opponent: Option<String>,
    /// For the bar beside the board.
    pub(crate) score: Option<Score>,
    pub(crate) score_change: Option<ScoreChange>,
    /// The comment on the current move, and what plyback has to add.
    pub(crate) remarks: Vec<Remark>,
    /// Whether the command `why` has a line to show for those remarks.
    pub(crate) can_play_out: bool,
    pub(crate) hint: Option<Play>,
    /// From the tables: the moves that win, that draw and that lose.
    pub(crate) results: Vec<Remark>,
    pub(crate) entry: Option<EntryView<'a>>,
    pub(crate) picked: Option<Pick>,
    pub(crate) folds: &'a Folds,
    pub(crate) pin: Option<&'a Pin>,
    pub(crate) review: Option<&'a Reviewing>,
    pub(crate) engine: Option<EngineView<'a>>,
    pub(crate) explorer: Option<ExplorerView<'a>>,
    pub(crate) moments: Option<MomentsView>,
    pub(crate) question: Option<QuestionView<'a>>,
}

#[derive(Default)]
pub(crate) struct Place<'a> {
    pub(crate) file: &'a str,
    pub(crate) number: usize,
    pub(crate) games: usize,
    pub(crate) is_removed: bool,
}

pub(crate) struct ExcursionView {
    /// The moves shown so far, with their numbers.
    pub(crate) moves: String,
    /// The position that they lead to.
    pub(crate) position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScoreChange {
    pub(crate) before: Option<Score>,
    pub(crate) after: Score,
}

/// A move on its way in.
pub(crate) struct EntryView<'a> {
    /// The move's number, or "Go to move".
    pub(crate) label: String,
    pub(crate) text: &'a str,
    /// The moves that it could become, or why there is none.
    pub(crate) note: Remark,
}

pub(crate) struct EngineView<'a> {
    /// None until the engine has started.
    pub(crate) name: Option<&'a str>,
    pub(crate) depth: Option<u32>,
    pub(crate) lines: Vec<EngineLine>,
    /// How many lines there will be, which keeps the panel steady while they arrive.
    pub(crate) rows: usize,
    pub(crate) chosen: Option<usize>,
    pub(crate) threat: Option<Threat>,
}

pub(crate) struct EngineLine {
    pub(crate) score: Score,
    pub(crate) moves: String,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Threat {
    TheCheckItself,
    NotKnownYet,
    /// What the opponent would play if it were their move.
    Line {
        position: Box<Position>,
        score: Score,
        plays: Vec<Play>,
    },
}

pub(crate) struct ExplorerView<'a> {
    /// The games that count: the file or the filter.
    pub(crate) title: String,
    pub(crate) position: Position,
    /// The side whose score and ratings the figures are.
    pub(crate) scorer: Color,
    /// None until the answer for this position has come.
    pub(crate) found: Option<&'a Exploration>,
    /// How many rows the last answer had.
    pub(crate) last_rows: usize,
    /// The percentage that the filter's player scores.
    pub(crate) player_score: Option<f64>,
    /// What to say when there are no rows.
    pub(crate) explanation: String,
    /// The move that the game goes on with.
    pub(crate) played: Option<Play>,
    pub(crate) chosen: Option<usize>,
}

/// The positions in which one move was legal.
pub(crate) struct MomentsView {
    pub(crate) title: String,
    /// In brief, as the rows may not all fit. It holds once every moment is scored.
    pub(crate) answer: String,
    pub(crate) moments: Vec<MomentView>,
}

pub(crate) struct MomentView {
    pub(crate) snapshot: SnapshotId,
    pub(crate) ply: usize,
    /// The move, with its number.
    pub(crate) label: String,
    /// None until the engine has scored it.
    pub(crate) timing: Option<Remark>,
    pub(crate) score: Option<Score>,
    /// The best move there and its score, if that is another move.
    pub(crate) best: Option<(String, Score)>,
}

pub(crate) struct QuestionView<'a> {
    pub(crate) title: &'a str,
    pub(crate) question: &'a str,
    /// The annotator's words on a move that is being taught.
    pub(crate) note: &'a str,
    /// Whether the position is no continuation of the last card's.
    pub(crate) starts_afresh: bool,
    pub(crate) is_judging: bool,
    /// What the last answer came to.
    pub(crate) feedback: Vec<Remark>,
}

/// Whose move it is, in the words of the position's game.
pub(super) fn state_of(position: &Position) -> Remark {
    let side = color_name(position.turn());
    if let Some(ending) = position.ending() {
        Remark::new(ending.to_string(), Tone::Prompt)
    } else if position.checked_king().is_none() {
        Remark::new(format!("{side} to move"), Tone::Faint)
    } else if position.variant() == Variant::Dobutsu {
        Remark::new(format!("{side}'s lion is in danger"), Tone::Bad)
    } else {
        Remark::new(format!("Check! {side} to move"), Tone::Bad)
    }
}

impl<'a> BoardView<'a> {
    /// The position that the board shows.
    pub(crate) fn position(&self) -> &Position {
        self.excursion.as_ref().map_or(self.open.position(), |excursion| &excursion.position)
    }

    /// The board and the moves alone. A mode adds what else it allows.
    pub(super) fn new(
        context: &'a Context,
        identity: Option<GameRef>,
        open: &'a OpenGame,
        scene: Scene,
        folds: &'a Folds,
    ) -> Option<Self> {
        let workspace = &context.workspace;
        let place = match identity {
            Some(game) => Place {
                file: workspace.file(game.file).ok()?.name(),
                number: workspace.index_of(game)? + 1,
                games: workspace.len(),
                is_removed: workspace.is_removed(game),
            },
            None => Place::default(),
        };
        let is_playable = open.game().unplayable.is_none();
        Some(Self {
            identity,
            open,
            place,
            scene,
            excursion: None,
            state: if is_playable {
                state_of(open.position())
            } else {
                Remark::new("cannot be played", Tone::Bad)
            },
            awaits_enter: false,
            opponent: None,
            score: None,
            score_change: None,
            remarks: Vec::new(),
            can_play_out: false,
            hint: None,
            results: Vec::new(),
            entry: None,
            picked: None,
            folds,
            pin: None,
            review: None,
            engine: None,
            explorer: None,
            moments: None,
            question: None,
        })
    }
}
