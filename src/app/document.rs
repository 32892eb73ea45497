//! The open file as a set of games, some of them changed, and the journal of those changes.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use super::{App, Effect, Outcome, Screen, Study};
use crate::{
    game::Game,
    library::Catalog,
    pgn::{Reading, to_pgn},
    rules::Position,
    store::{Cursor, Header, Record, Slot},
};

/// What the viewer needs to know of a source.
#[derive(Clone, Debug, Default)]
pub(crate) struct OpenedFile {
    pub(crate) header: Header,
    /// Whether `:w` may write it; a sample, a pipe and an archive need another name.
    pub(crate) is_writable: bool,
    pub(crate) catalog: Catalog,
}

pub(crate) struct Document {
    pub(crate) file: OpenedFile,
    /// The place of the game on the board.
    pub(crate) slot: Slot,
    /// Games off the board that hold edits, or that no file holds. The others are freed.
    pub(crate) shelf: BTreeMap<Slot, Study>,
    pub(crate) removed: BTreeSet<Slot>,
    /// Rises when saving gives the games new places.
    pub(super) epoch: u64,
    pending: Vec<Record>,
    /// The cursor as the journal has it; none while there is no journal.
    journaled: Option<Cursor>,
}

impl Default for Document {
    fn default() -> Self {
        let (shelf, removed, pending) = Default::default();
        Self {
            file: OpenedFile::default(),
            slot: Slot::Added(0),
            shelf,
            removed,
            epoch: 0,
            pending,
            journaled: None,
        }
    }
}

impl Document {
    pub(crate) fn name(&self) -> &str {
        if self.file.header.name.is_empty() { "untitled" } else { &self.file.header.name }
    }

    pub(crate) fn path(&self) -> Option<&PathBuf> {
        self.file.header.path.as_ref().filter(|_| self.file.is_writable)
    }

    pub(crate) fn added(&self) -> usize {
        let slots = self.shelf.keys().next_back().into_iter().chain([&self.slot]);
        slots.map(|slot| if let Slot::Added(index) = slot { index + 1 } else { 0 }).max().unwrap_or(0)
    }

    pub(crate) fn len(&self) -> usize {
        self.file.catalog.len() + self.added()
    }

    /// A game's number, from 1.
    pub(crate) fn number(&self, slot: Slot) -> usize {
        match slot {
            Slot::Stored(index) => index + 1,
            Slot::Added(index) => self.file.catalog.len() + index + 1,
        }
    }

    fn slot_of(&self, number: usize) -> Option<Slot> {
        let index = number.checked_sub(1).filter(|&index| index < self.len())?;
        Some(index.checked_sub(self.file.catalog.len()).map_or(Slot::Stored(index), Slot::Added))
    }
}

impl App {
    pub(crate) fn study_at(&self, slot: Slot) -> Option<&Study> {
        if slot == self.document.slot { Some(&self.study) } else { self.document.shelf.get(&slot) }
    }

    pub(super) fn studies(&mut self) -> impl Iterator<Item = (Slot, &mut Study)> {
        let shelved = self.document.shelf.iter_mut().map(|(&slot, study)| (slot, study));
        shelved.chain([(self.document.slot, &mut self.study)])
    }

    pub(crate) fn has_unsaved_work(&self) -> bool {
        let mut studies = self.document.shelf.values().chain([&self.study]);
        !self.document.removed.is_empty() || studies.any(|study| study.is_dirty)
    }

    /// Drops the open games, saved or not, for another file's.
    pub(super) fn replace_document(&mut self, file: OpenedFile, slot: Slot, study: Study) {
        self.effects.retain(|effect| !matches!(effect, Effect::Load(..)));
        self.effects.extend([Effect::StopReview, Effect::DiscardJournal]);
        self.document = Document { file, slot, epoch: self.document.epoch + 1, ..Document::default() };
        self.reviewing.forget();
        self.list.reset();
        self.flipped = false;
        self.travel.pin = None;
        self.put_on_board(study);
    }

    /// Starts a document of one game that no file holds.
    pub(super) fn start_document(&mut self, study: Study) {
        self.effects.push(Effect::Close);
        self.replace_document(OpenedFile::default(), Slot::Added(0), study);
    }

    /// Back to the start screen, and the snapshots are freed.
    pub(super) fn drop_document(&mut self) {
        self.start_document(Study::default());
        self.screen = Screen::Start;
    }

    pub(crate) fn open_position(&mut self, position: Position) {
        self.start_document(Game::new(position).into());
    }

    fn put_on_board(&mut self, study: Study) -> Study {
        (self.screen, self.training, self.focus) = (Screen::Board, None, None);
        self.autoplay.is_on = false;
        (self.travel.route, self.reviewing.then_learn) = (None, None);
        self.entry.clear();
        self.analyst.leave_game();
        std::mem::replace(&mut self.study, study)
    }

    pub(super) fn switch_to(&mut self, slot: Slot, study: Study) {
        let (old_slot, old) = (std::mem::replace(&mut self.document.slot, slot), self.put_on_board(study));
        if matches!(old_slot, Slot::Added(_)) || old.is_dirty || old.needs_journal || !old.history.is_empty()
        {
            self.document.shelf.insert(old_slot, old);
        }
    }

    /// Adds a game to the open file, or starts a document with it.
    pub(super) fn add_study(&mut self, study: Study) {
        match self.screen {
            Screen::Start => self.start_document(study),
            _ => self.switch_to(Slot::Added(self.document.added()), study),
        }
    }

    pub(super) fn open_slot(&mut self, slot: Slot, ply: Option<usize>) {
        match (self.document.shelf.remove(&slot), slot) {
            (Some(study), _) => self.switch_to(slot, study),
            (None, Slot::Stored(index)) if slot != self.document.slot => {
                return self.effects.push(Effect::Load(index, ply.unwrap_or(0)));
            }
            _ => self.screen = Screen::Board,
        }
        if let Some(id) = ply.and_then(|ply| self.study.game.main_line().nth(ply)) {
            self.study.line = crate::game::Line::through(&self.study.game, id);
        }
    }

    pub(crate) fn game_loaded(&mut self, index: usize, reading: Reading, ply: usize) {
        self.switch_to(Slot::Stored(index), reading.into());
        self.study.line.set_ply(ply);
        self.mention_problems();
    }

    pub(super) fn mention_problems(&mut self) {
        let problems = &self.study.problems;
        let Some(first) = problems.iter().find(|problem| problem.is_error()).or(problems.first()) else {
            return;
        };
        let more = if problems.len() > 1 {
            format!(" (:problems shows all {})", problems.len())
        } else {
            String::new()
        };
        let text = format!("Line {}, column {}: {}{more}", first.line, first.column, first.message);
        if first.is_error() { self.warn(text) } else { self.say(text) }
    }

    pub(crate) fn open_game_number(&mut self, number: usize) -> Outcome {
        let still = if self.document.file.catalog.progress.is_some() { " so far" } else { "" };
        let range =
            format!("There is no game {number}: the games run from 1 to {}{still}", self.document.len());
        self.open_slot(self.document.slot_of(number).ok_or(range)?, None);
        Ok(())
    }

    /// The next or previous game, in the list's order if the list shows this one.
    pub(super) fn neighbour_game(&mut self, forward: bool) -> Outcome {
        let step = |at: usize| at.checked_add_signed(if forward { 1 } else { -1 });
        let listed = self.list_row(self.list.selected).is_some_and(|(slot, _)| slot == self.document.slot);
        let next = match listed {
            true => step(self.list.selected)
                .and_then(|row| self.list_row(row).inspect(|_| self.list.selected = row)),
            false => step(self.document.number(self.document.slot))
                .and_then(|number| Some((self.document.slot_of(number)?, None))),
        };
        let (slot, ply) =
            next.ok_or(if forward { "This is the last game" } else { "This is the first game" })?;
        self.open_slot(slot, ply);
        Ok(())
    }

    /// Marks a game to be left out when the file is saved, or takes the mark back.
    pub(super) fn toggle_removal(&mut self, slot: Slot) -> Outcome {
        let number = self.document.number(slot);
        if self.document.removed.remove(&slot) {
            self.document.pending.push(Record::Kept(slot));
            return self.said(format!("Game {number} stays"));
        }
        if self.document.removed.len() + 1 >= self.document.len() {
            return Err("A file needs at least one game".into());
        }
        self.mark_removed(slot);
        self.said(format!("Game {number} will be removed when you save; the same command keeps it"))
    }

    /// Every game that a save has to write or leave out.
    pub(super) fn changes(&mut self) -> BTreeMap<Slot, Option<String>> {
        let written = self.studies().filter(|(slot, study)| study.is_dirty || matches!(slot, Slot::Added(_)));
        let mut changes: BTreeMap<_, _> =
            written.map(|(slot, study)| (slot, Some(to_pgn(&study.game)))).collect();
        changes.extend(self.document.removed.iter().map(|&slot| (slot, None)));
        changes
    }

    /// Takes a just-written file as the open one. `written` lists the old slots that are in it,
    /// where that is not simply every game but the removed ones.
    pub(super) fn rebase(&mut self, file: OpenedFile, stored: usize, written: Option<Vec<Slot>>) {
        let removed = std::mem::take(&mut self.document.removed);
        let new_slot = |slot: Slot| match (&written, slot) {
            _ if removed.contains(&slot) => None,
            (Some(written), _) => written.iter().position(|&own| own == slot),
            (None, Slot::Stored(index)) => Some(index - removed.range(..slot).count()),
            (None, Slot::Added(index)) => Some(stored + index - removed.range(..slot).count()),
        };
        self.studies().for_each(|(_, study)| study.mark_saved());
        let shelf = std::mem::take(&mut self.document.shelf).into_iter();
        self.document.shelf =
            shelf.filter_map(|(slot, study)| Some((Slot::Stored(new_slot(slot)?), study))).collect();
        self.document.file = file;
        self.document.pending.clear();
        if !removed.is_empty() || written.is_some() {
            self.document.epoch += 1;
            self.stop_review();
        }
        self.list.refresh();
        match new_slot(self.document.slot) {
            Some(index) => self.document.slot = Slot::Stored(index),
            None => {
                // The game on the board is gone, so another takes its place.
                (self.document.slot, self.study) = (Slot::Stored(usize::MAX), Study::default());
                self.open_slot(Slot::Stored(0), None);
            }
        }
    }

    pub(super) fn keep_journal(&mut self) {
        let mut records = std::mem::take(&mut self.document.pending);

        for (slot, study) in self.studies().filter(|(_, study)| study.needs_journal) {
            study.needs_journal = false;
            records
                .push(study.unsaved_pgn().map_or(Record::Unchanged(slot), |pgn| Record::Game { slot, pgn }));
        }
        if !self.has_unsaved_work() {
            return self.effects.extend(self.document.journaled.take().map(|_| Effect::DiscardJournal));
        }
        let Study { game, line, seats, .. } = &self.study;
        let cursor = Cursor {
            slot: self.document.slot,
            turns: line.turns(game),
            ply: line.ply(),
            flipped: self.flipped,
            seats: *seats,
        };
        if !records.is_empty() || self.document.journaled.as_ref() != Some(&cursor) {
            records.push(Record::Cursor(cursor.clone()));
            self.document.journaled = Some(cursor);
            self.effects.push(Effect::Journal(records));
        }
    }

    pub(super) fn mark_removed(&mut self, slot: Slot) {
        self.document.removed.insert(slot);
        self.document.pending.push(Record::Removed(slot));
    }
}
