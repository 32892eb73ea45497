//! Changes to a game. Each swaps a value and keeps the old one, which is its own undo.

use shakmaty::Outcome;

use super::{Game, Notes, SnapshotId, Tags, tree::Children};
use crate::rules::Play;

#[derive(Clone, Debug)]
enum Swap {
    Children(SnapshotId, Children),
    Notes(SnapshotId, Option<Box<Notes>>),
    Tags(Tags),
}

impl Swap {
    fn apply(&mut self, game: &mut Game) {
        use std::mem::swap;
        match self {
            Self::Children(id, children) => swap(children, &mut game.snapshot_mut(*id).children),
            Self::Notes(id, notes) => swap(notes, &mut game.snapshot_mut(*id).notes),
            Self::Tags(tags) => swap(tags, &mut game.tags),
        }
    }
}

/// What new moves become, beside the old continuation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum BranchAs {
    /// A side line
    Variation,
    /// A variation even at the end of an unfinished game, as nobody has played it
    #[value(skip)]
    Analysis,
    /// The main line; the old one becomes a variation
    #[value(name = "main")]
    MainLine,
    /// The only line; the result comes from the board
    Game,
}

/// One undoable change in the making.
pub(crate) struct Edit<'game> {
    game: &'game mut Game,
    swaps: Vec<Swap>,
}

impl<'game> Edit<'game> {
    pub(crate) fn new(game: &'game mut Game) -> Self {
        Self { game, swaps: Vec::new() }
    }

    pub(crate) fn game(&self) -> &Game {
        self.game
    }

    fn swap(&mut self, mut swap: Swap) {
        swap.apply(self.game);
        self.swaps.push(swap);
    }

    fn children(&mut self, id: SnapshotId, change: impl FnOnce(&mut Children)) {
        let mut children = self.game[id].children.clone();
        change(&mut children);
        if children != self.game[id].children {
            self.swap(Swap::Children(id, children));
        }
    }

    pub(crate) fn notes(&mut self, id: SnapshotId, change: impl FnOnce(&mut Notes)) {
        let mut notes = self.game[id].notes().clone();
        change(&mut notes);
        if notes != *self.game[id].notes() {
            self.swap(Swap::Notes(id, Some(Box::new(notes))));
        }
    }

    pub(crate) fn tags(&mut self, change: impl FnOnce(&mut Tags)) {
        let mut tags = self.game.tags.clone();
        change(&mut tags);
        if tags != self.game.tags {
            self.swap(Swap::Tags(tags));
        }
    }

    pub(crate) fn set_result(&mut self, result: Outcome) {
        if result != self.game.result() {
            self.tags(|tags| {
                tags.set("Result", result.as_str());
                tags.remove("Termination");
            });
        }
    }

    /// Sets the result to what the board says at the end of the main line.
    pub(crate) fn result_from_board(&mut self) {
        let ending = self.game.ending(self.game.end());
        self.set_result(Outcome::from_known(ending.map(|ending| ending.outcome)));
    }

    /// Follows the move if the tree has it, and adds it otherwise.
    pub(super) fn play(&mut self, from: SnapshotId, play: Play) -> SnapshotId {
        self.game.child_with(from, play).unwrap_or_else(|| self.add(from, play))
    }

    /// Adds a move as the last variation, even if the tree has it already.
    pub(crate) fn add(&mut self, from: SnapshotId, play: Play) -> SnapshotId {
        let child = self.game.detached(from, play);
        self.children(from, |children| children.push(child));
        child
    }

    /// Plays legal moves from a snapshot, and returns the last one's.
    pub(crate) fn branch(&mut self, from: SnapshotId, plays: &[Play], how: BranchAs) -> SnapshotId {
        let old_end = self.game.end();
        if how == BranchAs::Game {
            self.cut_after(from);
        }
        // Moves after the end of a finished game were never played in it. PGN has no other way to
        // say so than a variation that repeats the last move.
        let is_over = how == BranchAs::Variation && self.game.result().is_known();
        let is_afterword = from == old_end && (is_over || how == BranchAs::Analysis);
        let from = match self.game[from].origin {
            Some((parent, last)) if is_afterword && !plays.is_empty() => {
                let mut variations = self.game[parent].children()[1..].iter().copied();
                variations
                    .find(|&id| self.game[id].played() == Some(last))
                    .unwrap_or_else(|| self.add(parent, last))
            }
            _ => from,
        };
        let last = plays.iter().fold(from, |at, &play| self.play(at, play));
        if matches!(how, BranchAs::MainLine | BranchAs::Game) {
            self.make_main(last);
        }
        match how {
            BranchAs::Game => self.result_from_board(),
            _ => self.record_ending(old_end),
        }
        last
    }

    /// Takes the result from the board, if the main line has changed and now ends by the rules.
    pub(crate) fn record_ending(&mut self, old_end: SnapshotId) {
        let end = self.game.end();
        if end != old_end && self.game.ending(end).is_some() {
            self.result_from_board();
        }
    }

    /// Removes a move and all that follows it.
    pub(crate) fn delete(&mut self, id: SnapshotId) {
        if let Some(parent) = self.game[id].parent() {
            self.children(parent, |children| children.retain(|child| *child != id));
        }
    }

    pub(crate) fn cut_after(&mut self, id: SnapshotId) {
        self.children(id, Children::clear);
        self.notes(id, |notes| drop(notes.take_broken_line()));
    }

    /// Moves a move one place up or down among its alternatives.
    pub(crate) fn shift(&mut self, id: SnapshotId, up: bool) {
        let old_end = self.game.end();
        let Some(parent) = self.game[id].parent() else { return };
        self.children(parent, |children| {
            let Some(at) = children.iter().position(|&child| child == id) else { return };
            let to = if up { at.saturating_sub(1) } else { (at + 1).min(children.len() - 1) };
            children.swap(at, to);
        });
        self.record_ending(old_end);
    }

    /// Makes the line through `id` the main line, and keeps the old one as a variation.
    pub(crate) fn make_main(&mut self, id: SnapshotId) {
        let turns: Vec<_> = self.game.backward(id).filter(|&id| self.game.starts_variation(id)).collect();
        for turn in turns {
            let parent = self.game[turn].parent().unwrap_or_default();
            self.children(parent, |children| {
                children.retain(|child| *child != turn);
                children.insert(0, turn);
            });
        }
    }

    /// Puts a new move, with the old one's notes and nothing after it, in the place of `id`.
    pub(crate) fn substitute(&mut self, id: SnapshotId, play: Play) -> SnapshotId {
        let parent = self.game[id].parent().unwrap_or_default();
        let new = self.game.detached(parent, play);
        self.game.snapshot_mut(new).notes = self.game[id].notes.clone();
        self.children(parent, |children| {
            if let Some(place) = children.iter().position(|&child| child == id) {
                children[place] = new;
            }
        });
        new
    }

    /// Copies the moves and notes of a game that starts in the position at `onto`.
    pub(crate) fn graft(&mut self, onto: SnapshotId, branch: &Game) {
        let start = &branch[SnapshotId::ROOT];
        self.notes(onto, |notes| {
            notes.nags.extend(&start.notes().nags);
            notes.after.extend_from_slice(&start.notes().after);
        });
        for &first in start.children() {
            // Undoing a first move unlinks all that follows it, so only those are recorded.
            self.swaps.push(Swap::Children(onto, self.game[onto].children.clone()));
            self.game.append_copy(onto, branch, first);
        }
    }
}

#[derive(Clone, Debug)]
struct Undoable {
    swaps: Vec<Swap>,
    cursor_before: SnapshotId,
    cursor_after: SnapshotId,
}

/// A game's undo and redo stacks.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    done: Vec<Undoable>,
    undone: Vec<Undoable>,
}

impl History {
    /// Runs an edit, which returns where the cursor goes. Also tells whether anything changed.
    pub(crate) fn record(
        &mut self,
        game: &mut Game,
        cursor_before: SnapshotId,
        change: impl FnOnce(&mut Edit) -> SnapshotId,
    ) -> (SnapshotId, bool) {
        let mut edit = Edit::new(game);
        let cursor_after = change(&mut edit);
        let changed = !edit.swaps.is_empty();
        if changed {
            self.done.push(Undoable { swaps: edit.swaps, cursor_before, cursor_after });
            self.undone.clear();
        }
        (cursor_after, changed)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.done.is_empty() && self.undone.is_empty()
    }

    /// Removes a last move that is older than the history, as if undoing it: redo brings it back.
    pub(crate) fn take_back(&mut self, game: &mut Game, leaf: SnapshotId) -> Option<SnapshotId> {
        let parent = game[leaf].parent()?;
        let was_end = game.end() == leaf;
        let mut edit = Edit::new(game);
        edit.delete(leaf);
        if was_end {
            edit.result_from_board();
        }
        edit.swaps.reverse();
        self.undone.push(Undoable { swaps: edit.swaps, cursor_before: parent, cursor_after: leaf });
        Some(parent)
    }

    /// Undoes the last edit, and returns where the cursor was before it.
    pub(crate) fn undo(&mut self, game: &mut Game) -> Option<SnapshotId> {
        let mut change = self.done.pop()?;
        for swap in change.swaps.iter_mut().rev() {
            swap.apply(game);
        }
        let cursor = change.cursor_before;
        self.undone.push(change);
        Some(cursor)
    }

    pub(crate) fn redo(&mut self, game: &mut Game) -> Option<SnapshotId> {
        let mut change = self.undone.pop()?;
        for swap in &mut change.swaps {
            swap.apply(game);
        }
        let cursor = change.cursor_after;
        self.done.push(change);
        Some(cursor)
    }
}
