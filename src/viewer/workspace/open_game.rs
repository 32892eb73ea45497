//! One open game: its snapshots, the cursor, its undo history and what is known about it.

use std::{
    cell::{OnceCell, RefCell},
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use shakmaty::Color;

use super::finder::{self, StoredGame};
use crate::{
    engine::Analysis,
    game::{Edit, Game, History, Line, Notes, Score, SnapshotId},
    jobs::spar::Openings,
    library::{GameRef, Summary, Unsaved},
    pgn::{Problem, Reading, SpelledMoves},
    review::{Report, Side, Story, Verdict},
    rules::{Position, Style},
    store::Seats,
};

/// A point in the order of all changes. No two are equal, even between games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Revision(u64);

impl Revision {
    pub(crate) fn next() -> Self {
        static COUNTER: AtomicU64 = AtomicU64::new(0);
        Self(COUNTER.fetch_add(1, Ordering::Relaxed))
    }
}

/// One snapshot of one game. A dialog holds the one that it will change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveRef {
    pub(crate) game: GameRef,
    pub(crate) snapshot: SnapshotId,
}

/// A game under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Playing {
    pub(crate) seats: Seats,
    /// The position of another game that this one plays on from.
    pub(crate) played_from: Option<MoveRef>,
}

/// What follows from the game alone, worked out when first wanted after each edit.
#[derive(Default)]
struct Derived {
    text: OnceCell<Unsaved>,
    report: OnceCell<Report>,
    is_preview: bool,
    story: OnceCell<Option<Story>>,
    figures: OnceCell<[Side; 2]>,
    transpositions: OnceCell<HashMap<SnapshotId, SnapshotId>>,
}

pub(crate) struct OpenGame {
    game: Game,
    pub(crate) line: Line,
    pub(crate) problems: Vec<Problem>,
    pub(crate) playing: Option<Playing>,
    /// The time spent on the move after a snapshot, which still counts after a look at another file.
    pub(crate) time_spent: Option<(SnapshotId, Duration)>,
    /// What the engine's side plays for as long as they last.
    pub(crate) openings: Option<Openings>,
    pub(crate) evaluations: HashMap<SnapshotId, Analysis>,
    /// What the opponent would play in a position, if it were their move.
    pub(crate) threats: HashMap<SnapshotId, Analysis>,
    /// The places that jumps left, and the ones that going back left.
    pub(crate) jumps_back: Vec<SnapshotId>,
    pub(crate) jumps_forward: Vec<SnapshotId>,
    revision: Revision,
    history: History,
    /// When each edit that can be undone was made.
    edited_at: Vec<Revision>,
    /// None while the game is unchanged since then, so that only looking never writes its PGN.
    stored: Option<StoredGame>,
    /// Only part of it was read, so it must never be written.
    is_refused: bool,
    /// It came from a journal, so its last moves are older than its history.
    pub(super) was_resumed: bool,
    derived: Derived,
    spelled: RefCell<SpelledMoves>,
}

impl From<Game> for OpenGame {
    fn from(game: Game) -> Self {
        Reading { game, ..Reading::default() }.into()
    }
}

impl From<Reading> for OpenGame {
    fn from(reading: Reading) -> Self {
        Self {
            line: Line::main(&reading.game),
            game: reading.game,
            problems: reading.problems,
            playing: None,
            time_spent: None,
            openings: None,
            evaluations: HashMap::new(),
            threats: HashMap::new(),
            jumps_back: Vec::new(),
            jumps_forward: Vec::new(),
            revision: Revision::next(),
            history: History::default(),
            edited_at: Vec::new(),
            stored: None,
            is_refused: reading.refused,
            was_resumed: false,
            derived: Derived::default(),
            spelled: RefCell::default(),
        }
    }
}

impl OpenGame {
    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn revision(&self) -> Revision {
        self.revision
    }

    pub(crate) fn cursor(&self) -> SnapshotId {
        self.line.cursor()
    }

    /// The last snapshot of the current line.
    pub(crate) fn leaf(&self) -> SnapshotId {
        self.line.snapshots()[self.line.last_ply()]
    }

    pub(crate) fn position(&self) -> &Position {
        &self.game[self.cursor()].position
    }

    pub(crate) fn notes(&self) -> &Notes {
        self.game[self.cursor()].notes()
    }

    pub(crate) fn is_refused(&self) -> bool {
        self.is_refused
    }

    pub(crate) fn report(&self) -> &Report {
        self.derived.report.get_or_init(|| Report::of_notes(&self.game))
    }

    /// Stands in for the report of a game that has no scores, unless the game was edited since the review began.
    pub(crate) fn preview_review(&mut self, mut report: Report, began_at: Revision) {
        if self.revision < began_at && (self.derived.is_preview || !self.report().has_scores()) {
            // The review has read the game anew, so its snapshots have other ids.
            report.plies.iter_mut().zip(self.game.main_line()).for_each(|(judged, id)| judged.id = id);
            self.derived.report = report.into();
            self.derived.is_preview = true;
        }
    }

    pub(crate) fn end_preview(&mut self) {
        self.derived = Derived::default();
    }

    /// The verdict on a move, while the review that will write it down is still running.
    pub(crate) fn previewed_verdict(&self, id: SnapshotId) -> Option<Verdict> {
        let report = self.derived.report.get().filter(|_| self.derived.is_preview)?;
        report.plies.get(self.ply_of(id)).filter(|judged| judged.id == id)?.verdict
    }

    /// How the game went, if plyback has reviewed it.
    pub(crate) fn story(&self) -> Option<&Story> {
        self.derived.story.get_or_init(|| Story::of(&self.game, Style::default())).as_ref()
    }

    /// A player's accuracy and errors.
    pub(crate) fn figures(&self, color: Color) -> Side {
        let of = |color| self.report().side(&self.game, color);
        let [white, black] = self.derived.figures.get_or_init(|| [of(Color::White), of(Color::Black)]);
        *color.fold_wb(white, black)
    }

    /// The score that the game's own notes give a snapshot.
    pub(crate) fn noted_score(&self, id: SnapshotId) -> Option<Score> {
        match self.report().plies.get(self.ply_of(id)) {
            Some(judged) if judged.id == id => judged.score,
            _ => self.game[id].notes().eval(),
        }
    }

    /// The engine's score of a snapshot, or else the one in its notes.
    pub(crate) fn score(&self, id: SnapshotId) -> Option<Score> {
        self.evaluations.get(&id).and_then(Analysis::score).or_else(|| self.noted_score(id))
    }

    /// Where another line reaches the cursor's position.
    pub(crate) fn transposition(&self) -> Option<SnapshotId> {
        self.derived.transpositions.get_or_init(|| self.game.transpositions()).get(&self.cursor()).copied()
    }

    /// Whether a snapshot is still in the tree.
    pub(crate) fn holds(&self, id: SnapshotId) -> bool {
        id.index() < self.game.id_bound() && !self.game.backward(id).any(|id| self.game.is_unlinked(id))
    }

    /// The half-moves from the start to a snapshot.
    pub(crate) fn ply_of(&self, id: SnapshotId) -> usize {
        let plies = |id: SnapshotId| self.game[id].position.move_number().plies_before();
        usize::try_from(plies(id) - plies(SnapshotId::ROOT)).unwrap_or(0)
    }

    /// Moves the cursor, and keeps the line if it passes through there.
    pub(crate) fn go(&mut self, id: SnapshotId) {
        let ply = self.ply_of(id);
        if self.line.snapshots().get(ply) == Some(&id) {
            self.line.set_ply(ply);
        } else {
            self.line = Line::through(&self.game, id);
        }
    }

    /// Moves the cursor, on the line that continues from there by first choices.
    pub(crate) fn go_along(&mut self, id: SnapshotId) {
        self.line = Line::through(&self.game, id);
    }

    /// Changes the game through its history. `change` returns where the cursor goes, or none if
    /// nothing changed.
    fn change(&mut self, change: impl FnOnce(&mut History, &mut Game) -> Option<SnapshotId>) -> bool {
        if self.is_refused {
            return false;
        }
        if self.stored.is_none() {
            self.stored = Some(self.stored());
        }
        let Some(mut cursor) = change(&mut self.history, &mut self.game) else { return false };
        if let Some(cut_off) = self.game.backward(cursor).filter(|&id| self.game.is_unlinked(id)).last() {
            cursor = self.game[cut_off].parent().unwrap_or_default();
        }
        let keeps_line = cursor == self.cursor() && self.holds(self.leaf());
        self.go_along(if keeps_line { self.leaf() } else { cursor });
        self.go(cursor);
        self.revision = Revision::next();
        self.derived = Derived::default();
        true
    }

    /// Makes one undoable edit, which returns where the cursor goes. Tells whether it changed anything.
    pub(crate) fn edit_and_go(&mut self, edit: impl FnOnce(&mut Edit) -> SnapshotId) -> bool {
        let before = self.cursor();
        let mut after = before;
        let changed = self.change(|history, game| {
            let (cursor, changed) = history.record(game, before, edit);
            after = cursor;
            changed.then_some(cursor)
        });
        if changed {
            self.edited_at.push(self.revision);
        } else {
            self.go(after);
        }
        changed
    }

    /// The same, where the cursor stays.
    pub(crate) fn edit(&mut self, edit: impl FnOnce(&mut Edit)) -> bool {
        let here = self.cursor();
        self.edit_and_go(|change| {
            edit(change);
            here
        })
    }

    pub(crate) fn undo(&mut self) -> bool {
        self.edited_at.pop();
        self.change(|history, game| history.undo(game))
    }

    /// Removes the move at the cursor although it is older than the history. Redo brings it back.
    pub(crate) fn take_back(&mut self) -> bool {
        let leaf = self.cursor();
        self.change(|history, game| history.take_back(game, leaf))
    }

    /// Whether the move at the cursor was probably entered in an earlier run, and may be taken back.
    pub(crate) fn ends_in_resumed_move(&self) -> bool {
        let is_unfinished =
            self.game.variation_start(self.cursor()).is_some() || self.game.result().is_unknown();
        self.was_resumed && is_unfinished && self.line.next().is_none()
    }

    pub(crate) fn redo(&mut self) -> bool {
        let changed = self.change(|history, game| history.redo(game));
        if changed {
            self.edited_at.push(self.revision);
        }
        changed
    }

    /// When the edit that an undo would take back was made.
    pub(crate) fn last_edit(&self) -> Option<Revision> {
        self.edited_at.last().copied()
    }

    /// Whether reading the game again from its file would lose nothing.
    pub(super) fn is_untouched(&self) -> bool {
        self.history.is_empty() && self.playing.is_none() && !self.is_edited()
    }

    /// Becomes another version of the same game, in one undoable edit.
    pub(super) fn turn_into(&mut self, version: &Game) {
        self.edit(|edit| {
            edit.cut_after(SnapshotId::ROOT);
            edit.graft(SnapshotId::ROOT, version);
            edit.notes(SnapshotId::ROOT, |notes| *notes = version[SnapshotId::ROOT].notes().clone());
            edit.tags(|tags| *tags = version.tags.clone());
        });
    }

    pub(super) fn forget_history(&mut self) {
        (self.history, self.edited_at) = Default::default();
    }

    pub(crate) fn pgn(&self) -> Arc<str> {
        self.unsaved().pgn
    }

    pub(super) fn unsaved(&self) -> Unsaved {
        self.derived
            .text
            .get_or_init(|| Unsaved::from(Arc::from(self.spelled.borrow_mut().pgn_of(&self.game))))
            .clone()
    }

    /// The game as it was last read or saved.
    pub(super) fn stored(&self) -> StoredGame {
        match &self.stored {
            Some(stored) => stored.clone(),
            None => StoredGame::new(self.pgn(), finder::names(&Summary::of_game(&self.game))),
        }
    }

    /// Says what the file holds in this game's place.
    pub(super) fn set_stored(&mut self, stored: StoredGame) {
        self.stored = Some(stored);
    }

    pub(crate) fn is_edited(&self) -> bool {
        self.stored.as_ref().is_some_and(|stored| stored.pgn != self.pgn())
    }

    pub(super) fn mark_saved(&mut self) {
        self.stored = None;
    }
}
