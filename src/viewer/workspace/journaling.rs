//! Keeping each file's journal in step with its unsaved work.

use std::{io, path::PathBuf};

use super::{OpenFile, Workspace, held::Held};
use crate::{
    game::Line,
    library::GameRef,
    store::{Cursor, EditedGame, Folders, Header, Journal, Journals, Removal, Slot, Spot, Work, sync},
    text::counted,
};

impl OpenFile {
    /// The unsaved work, which is empty if there is none.
    fn work(&self) -> Work {
        let mut work = Work::default();
        let mut has_work = false;
        for (slot, id, held) in self.listed_held() {
            let is_stored = matches!(slot, Slot::Stored(_));
            let is_edited = held.is_edited();
            let is_removed = self.removed.contains(&id);
            has_work |= is_edited || is_removed || !(is_stored || self.blanks.contains(&id));
            let original = (is_stored && (is_edited || is_removed)).then(|| held.stored_checksums());
            if is_edited || !is_stored {
                work.games.insert(slot, EditedGame { pgn: held.pgn(), original });
            }
            if is_removed {
                let keeper = self.keepers.get(&id).map(|(_, keeper)| keeper.clone());
                work.removed.insert(slot, Removal { original, keeper });
            }
        }
        if !has_work {
            return Work::default();
        }
        work.header = Header {
            path: self.path.clone(),
            fingerprint: self.fingerprint().cloned(),
            name: self.name.clone(),
            beside: self.scratch_beside.clone(),
        };
        work
    }

    /// What a save would do to the file, such as `1 game changed (Ash – Elm), 2 games removed`.
    pub(crate) fn describe_changes(&self) -> String {
        let [mut changed, mut added, mut removed] = [const { Vec::new() }; 3];
        for (slot, id, held) in self.listed_held() {
            match slot {
                Slot::Stored(_) if self.removed.contains(&id) => removed.push(id),
                _ if self.removed.contains(&id) => {}
                Slot::Stored(_) if held.is_edited() => changed.push(id),
                Slot::Added(_) if held.is_edited() || !self.blanks.contains(&id) => added.push(id),
                _ => {}
            }
        }
        let mut parts = Vec::new();
        for (games, what) in [(changed, "changed"), (added, "added"), (removed, "removed")] {
            match games[..] {
                [] => {}
                [only] if let Some(game) = self.summary(only).filter(|game| game.white != "?") => {
                    parts.push(format!("1 game {what} ({} – {})", game.white, game.black));
                }
                _ => parts.push(format!("{} {what}", counted(games.len(), "game"))),
            }
        }
        parts.join(", ")
    }

    fn spot(&self, game: GameRef, line: &Line) -> Option<Spot> {
        let open = self.held.get(&game.game)?.as_open()?;
        Some(Spot { slot: self.slot_of(game.game)?, turns: line.turns(open.game()), ply: line.ply() })
    }

    fn cursor(&self, game: GameRef, flipped: bool) -> Option<Cursor> {
        let open = self.held.get(&game.game).and_then(Held::as_open)?;
        let played_from = open.playing.and_then(|playing| playing.played_from).and_then(|from| {
            let original = self.held.get(&from.game.game)?.as_open()?;
            self.spot(from.game, &Line::through(original.game(), from.snapshot))
        });
        Some(Cursor {
            spot: self.spot(game, &open.line)?,
            flipped,
            seats: open.playing.map(|playing| playing.seats),
            played_from,
        })
    }

    fn write_journal(
        &mut self,
        journals: &mut Journals,
        folders: &Folders,
        cursor: Option<Cursor>,
    ) -> io::Result<()> {
        let work = Work { cursor, ..self.work() };
        self.needs_journal = false;
        self.has_unsaved_work = !work.is_empty();
        if self.has_unsaved_work {
            return self.journal.get_or_insert_with(|| journals.start(folders)).keep(work);
        }
        if let Some(journal) = self.journal.take() {
            journal.discard();
        }
        Ok(())
    }

    pub(super) fn is_journaled(&self) -> bool {
        self.journal.as_ref().is_some_and(Journal::is_on_disk)
    }
}

impl Workspace {
    /// Brings every journal up to date. `on_board` and `flipped` are where Resume returns to.
    pub(crate) fn keep_journals(&mut self, on_board: Option<GameRef>, flipped: bool) {
        for file in &mut self.files {
            if !file.needs_journal && file.journal.is_none() {
                continue;
            }
            let cursor =
                on_board.filter(|game| game.file == file.id).and_then(|game| file.cursor(game, flipped));
            if file.needs_journal {
                if let Err(error) = file.write_journal(&mut self.journals, &self.folders, cursor) {
                    let warning = format!(
                        "The journal cannot be written ({error}), so a crash would lose this: save it"
                    );
                    if !self.warnings.contains(&warning) {
                        self.warnings.push(warning);
                    }
                }
            } else if let (Some(journal), Some(cursor)) = (&mut file.journal, cursor) {
                journal.keep_cursor(cursor);
            }
        }
    }

    /// Makes sure that the next start will find all unsaved work, or says why it will not.
    pub(crate) fn secure_work(&mut self) -> io::Result<()> {
        let mut outcome = Ok(());
        for file in &mut self.files {
            if file.needs_journal || (file.has_unsaved_work && !file.is_journaled()) {
                outcome = outcome.and(file.write_journal(&mut self.journals, &self.folders, None));
            }
        }
        outcome
    }

    /// The last resort when no journal can be written: the changed games go to the temporary folder.
    pub(crate) fn rescue_work(&self) -> io::Result<PathBuf> {
        let mut rescue = tempfile::Builder::new().prefix("plyback-unsaved-").suffix(".pgn").tempfile()?;
        for file in self.files.iter().filter(|file| !file.is_journaled()) {
            for game in file.work().games.values() {
                io::Write::write_all(&mut rescue, format!("{}\n", game.pgn).as_bytes())?;
            }
        }
        sync(rescue.as_file())?;
        Ok(rescue.into_temp_path().keep()?)
    }
}
