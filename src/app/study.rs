//! One open game: its snapshots, the cursor, its undo history and what is known about it.

use std::{
    cell::OnceCell,
    collections::HashMap,
    sync::atomic::{AtomicU64, Ordering},
};

use crate::{
    engine::Analysis,
    game::{Edit, Game, History, Line, Notes, SnapshotId},
    pgn::{Problem, Reading, to_pgn},
    review::Report,
    rules::Position,
    store::Seats,
};

/// What follows from the game alone, worked out when first wanted after each edit.
#[derive(Default)]
struct Derived {
    report: OnceCell<Report>,
    transpositions: OnceCell<HashMap<SnapshotId, SnapshotId>>,
}

pub(crate) struct Study {
    pub(crate) game: Game,
    pub(crate) line: Line,
    pub(crate) problems: Vec<Problem>,
    /// No two studies share one, so a worker's answer finds its game whatever was saved meanwhile.
    pub(super) identity: u64,
    /// Changes with every edit, and is never the same for two studies.
    pub(crate) revision: u64,
    pub(super) history: History,
    /// The game as last read or saved; none until the first edit.
    saved_pgn: Option<String>,
    pub(crate) is_dirty: bool,
    pub(super) needs_journal: bool,
    /// Only part of it was read, so it must never be written.
    is_refused: bool,
    pub(super) was_resumed: bool,
    pub(crate) seats: Option<Seats>,
    pub(crate) evaluations: HashMap<SnapshotId, Analysis>,
    /// The places jumped from, and the ones come back from.
    pub(super) jumps: [Vec<SnapshotId>; 2],
    derived: Derived,
}

fn next_number() -> u64 {
    static COUNTER: AtomicU64 = AtomicU64::new(0);
    COUNTER.fetch_add(1, Ordering::Relaxed)
}

impl Default for Study {
    fn default() -> Self {
        Game::default().into()
    }
}

impl From<Game> for Study {
    fn from(game: Game) -> Self {
        Reading { game, ..Reading::default() }.into()
    }
}

impl From<Reading> for Study {
    fn from(Reading { game, problems, refused }: Reading) -> Self {
        Self {
            line: Line::main(&game),
            game,
            problems,
            identity: next_number(),
            revision: next_number(),
            history: History::default(),
            saved_pgn: None,
            is_dirty: false,
            needs_journal: false,
            is_refused: refused,
            was_resumed: false,
            seats: None,
            evaluations: HashMap::new(),
            jumps: Default::default(),
            derived: Derived::default(),
        }
    }
}

impl Study {
    /// The same game, as work that no file holds yet.
    pub(super) fn unsaved(self) -> Self {
        Self { saved_pgn: Some(String::new()), is_dirty: true, needs_journal: true, ..self }
    }

    pub(crate) fn cursor(&self) -> SnapshotId {
        self.line.cursor()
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

    /// Where another line reaches the cursor's position.
    pub(crate) fn transposition(&self) -> Option<SnapshotId> {
        self.derived.transpositions.get_or_init(|| self.game.transpositions()).get(&self.cursor()).copied()
    }

    /// Whether a snapshot is still in the tree.
    pub(super) fn holds(&self, id: SnapshotId) -> bool {
        !self.game.backward(id).any(|id| self.is_unlinked(id))
    }

    fn is_unlinked(&self, id: SnapshotId) -> bool {
        self.game[id].parent().is_some_and(|parent| !self.game[parent].children().contains(&id))
    }

    /// Moves the cursor, and keeps the line if it passes through there.
    pub(super) fn go(&mut self, id: SnapshotId) {
        let plies = |id: SnapshotId| self.game[id].position.move_number().plies_before();
        let ply = usize::try_from(plies(id) - plies(SnapshotId::ROOT)).unwrap_or(0);
        match self.line.snapshots().get(ply) == Some(&id) {
            true => self.line.set_ply(ply),
            false => self.line = Line::through(&self.game, id),
        }
    }

    /// Changes the game through its history. `change` returns where the cursor goes, or none if
    /// nothing changed.
    pub(super) fn change(
        &mut self,
        change: impl FnOnce(&mut History, &mut Game) -> Option<SnapshotId>,
    ) -> bool {
        if self.is_refused {
            return false;
        }
        self.saved_pgn.get_or_insert_with(|| to_pgn(&self.game));
        let Some(cursor) = change(&mut self.history, &mut self.game) else { return false };
        let leaf = self.line.snapshots()[self.line.last_ply()];
        let cut_off = self.game.backward(cursor).filter(|&id| self.is_unlinked(id)).last();
        let cursor = cut_off.and_then(|id| self.game[id].parent()).unwrap_or(cursor);
        let keeps_line = cursor == self.cursor() && self.holds(leaf);
        self.line = Line::through(&self.game, if keeps_line { leaf } else { cursor });
        self.go(cursor);
        (self.revision, self.derived, self.needs_journal) = (next_number(), Derived::default(), true);
        true
    }

    /// Makes one undoable edit, which returns where the cursor goes.
    pub(super) fn edit(&mut self, edit: impl FnOnce(&mut Edit) -> SnapshotId) -> bool {
        let (before, mut after) = (self.cursor(), self.cursor());
        let changed = self.change(|history, game| {
            let (cursor, changed) = history.record(game, before, edit);
            after = cursor;
            changed.then_some(cursor)
        });
        if !changed {
            self.go(after);
        }
        changed
    }

    /// The PGN if it differs from the saved one, which also settles `is_dirty`.
    pub(super) fn unsaved_pgn(&mut self) -> Option<String> {
        let pgn = self
            .saved_pgn
            .as_ref()
            .map(|_| to_pgn(&self.game))
            .filter(|pgn| Some(pgn) != self.saved_pgn.as_ref());
        self.is_dirty = pgn.is_some();
        pgn
    }

    pub(super) fn mark_saved(&mut self) {
        (self.saved_pgn, self.is_dirty, self.needs_journal) = (None, false, false);
    }
}
