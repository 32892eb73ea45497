//! Offering the work of an interrupted run, and taking it up.

use super::{App, Effect, Menu, OpenedFile, Outcome, Study};
use crate::{
    game::Line,
    pgn::{Reading, read_text},
    store::{Cursor, Header, Slot, Work},
};

impl App {
    /// Each offer describes one journal, the newest first. The notice goes above them.
    pub(crate) fn offer_resume(&mut self, offers: Vec<String>, notice: String) -> Outcome {
        let is_alone = offers.len() == 1;
        let label = |verb: &str, index: usize| {
            if is_alone { verb.to_owned() } else { format!("{verb} {}", char::from(b'A' + index as u8)) }
        };
        let lines = offers
            .iter()
            .zip('A'..)
            .map(|(offer, letter)| if is_alone { offer.clone() } else { format!("{letter}: {offer}") });
        let text = [notice].into_iter().chain(lines).collect::<Vec<_>>().join("\n");
        let mut menu = Menu::new("Unsaved work was found").text(text.trim());
        for index in 0..offers.len() {
            menu = menu.item(label("Resume", index), move |app| app.ask_for(Effect::Resume(index)));
        }
        menu = menu.item("Start fresh, and keep it for later", |app| app.ask_for(Effect::ReleaseInterrupted));
        for (index, offer) in offers.iter().cloned().enumerate() {
            let offers = offers.clone();
            menu = menu.item(label("Delete", index) + "…", move |app| {
                let offers = offers.clone();
                let question = Menu::new("Delete this work for good?")
                    .text(offer.clone())
                    .keyed('n', "No, keep it", move |app| app.offer_resume(offers.clone(), String::new()))
                    .keyed('y', "Yes, delete it", move |app| app.ask_for(Effect::DeleteInterrupted(index)));
                app.open_dialog(question)
            });
        }
        self.open_dialog(menu.on_escape(|app| app.ask_for(Effect::ReleaseInterrupted)))
    }

    /// `source` is the file and its first game, if it is still what the work was based on.
    /// Otherwise the journal's games stand alone, and saving asks for a name. Returns the cursor to restore.
    pub(crate) fn resume(&mut self, work: Work, source: Option<(OpenedFile, Reading)>) -> Option<Cursor> {
        let is_attached = source.is_some();
        let (mut added, mut first) = (0, None);
        let mut studies = Vec::new();
        for (&old_slot, pgn) in &work.games {
            let Some(reading) = read_text(pgn).into_iter().next() else { continue };
            let slot = match old_slot {
                Slot::Stored(_) if is_attached => old_slot,
                _ => {
                    added += 1;
                    Slot::Added(added - 1)
                }
            };
            let mut study = Study::from(reading.game).unsaved();
            study.was_resumed = true;
            first.get_or_insert(slot);
            studies.push((old_slot, slot, study));
        }
        let lost = OpenedFile {
            header: Header { fingerprint: None, ..work.header.clone() },
            ..OpenedFile::default()
        };
        match source {
            Some((file, reading)) => self.replace_document(file, Slot::Stored(0), reading.into()),
            None => self.replace_document(lost, Slot::Added(0), Study::default()),
        }
        let wanted = work.cursor.as_ref().map(|cursor| cursor.slot);
        let mut shown = wanted.filter(|slot| is_attached && matches!(slot, Slot::Stored(_)));
        for (old_slot, slot, study) in studies {
            shown = if Some(old_slot) == wanted { Some(slot) } else { shown };
            if work.removed.contains(&old_slot)
                && matches!(slot, Slot::Added(_))
                && work.games.len() > work.removed.len()
            {
                self.mark_removed(slot);
            }
            match slot == self.document.slot {
                true => self.study = study,
                false => _ = self.document.shelf.insert(slot, study),
            }
        }
        for &slot in work.removed.iter().filter(|slot| is_attached && matches!(slot, Slot::Stored(_))) {
            self.mark_removed(slot);
        }
        self.open_slot(shown.or(first).unwrap_or(self.document.slot), None);
        match !is_attached && work.header.path.is_some() {
            true => self.warn(format!(
                "Resumed. {} has changed or gone, so only your changed games are here",
                self.document.name()
            )),
            false => self.say("Resumed where you left off"),
        }
        work.cursor.filter(|_| shown.is_some())
    }

    /// Puts the cursor back, once its game has been read.
    pub(crate) fn restore_cursor(&mut self, cursor: &Cursor) {
        self.study.line = Line::from_turns(&self.study.game, &cursor.turns, cursor.ply);
        (self.study.seats, self.flipped) = (cursor.seats, cursor.flipped);
    }
}
