//! Keeping this run's journal, and taking up an interrupted run's.

use super::{Runtime, files::real_path};
use crate::{
    pgn::{Source, shortened, tags_of},
    store::{Interrupted, Journal, Record, find_interrupted},
};

/// Older ones are offered once these are dealt with.
const MOST_OFFERED: usize = 4;

fn describe(interrupted: &Interrupted) -> String {
    let work = &interrupted.work;
    let name = if work.header.name.is_empty() { "A new game" } else { &work.header.name };
    let what = match (work.games.len() + work.removed.len(), work.games.values().next()) {
        (1, Some(pgn)) => shortened(&tags_of(pgn).title(), 50),
        (count, _) => format!("{count} changed games"),
    };
    let when = interrupted.modified.and_then(|time| jiff::ZonedDateTime::try_from(time).ok());
    format!(
        "{name}: {what}{}",
        when.map(|when| when.strftime(", %Y-%m-%d %H:%M").to_string()).unwrap_or_default()
    )
}

impl Runtime {
    pub(super) fn write_journal(&mut self, records: Vec<Record>) {
        self.unjournaled.extend(records);
        let journal = self
            .journal
            .take()
            .map_or_else(|| Journal::create(&self.folders, &self.app.document.file.header), Ok);
        let written = journal
            .and_then(|journal| self.journal.insert(journal).append(&std::mem::take(&mut self.unjournaled)));
        if let Err(error) = written {
            self.unjournaled.retain(|record| !matches!(record, Record::Cursor(_)));
            self.app.warn(format!(
                "The journal cannot be written ({error}), so a crash would lose this: save it"
            ));
        }
    }

    pub(super) fn discard_journal(&mut self) {
        self.unjournaled.clear();
        self.journal.take().into_iter().for_each(Journal::discard);
    }

    /// Offers the dead runs' work on a source, or with none all of it. Tells whether there is any.
    pub(crate) fn offer_interrupted(&mut self, source: Option<&Source>) -> bool {
        let (found, messages) = find_interrupted(&self.folders);
        let belongs = |interrupted: &Interrupted| {
            let header = &interrupted.work.header;
            source.is_none_or(|source| match source.path() {
                Some(path) => header.path == Some(real_path(path)),
                None => header.path.is_none() && header.name == source.short_name(),
            })
        };
        self.interrupted = found.into_iter().filter(belongs).take(MOST_OFFERED).collect();
        let offers: Vec<_> = self.interrupted.iter().map(describe).collect();
        self.act(|app| match offers.is_empty() {
            true if messages.is_empty() => {}
            true => app.show_text("A journal was set aside", messages.join("\n\n")),
            false => app.attempt(|app| app.offer_resume(offers, messages.join("\n"))),
        });
        !self.interrupted.is_empty()
    }

    fn take_interrupted(&mut self, index: usize) -> Option<Interrupted> {
        std::mem::take(&mut self.interrupted).into_iter().nth(index)
    }

    pub(super) fn resume(&mut self, index: usize) {
        let Some(interrupted) = self.take_interrupted(index) else { return };
        let (work, header) = (interrupted.work.clone(), &interrupted.work.header);
        let source = header.path.clone().map(Source::File).or_else(|| Source::sample(&header.name));
        let opened =
            source.filter(|_| header.fingerprint.is_some()).and_then(|source| self.take_source(source).ok());
        let opened = opened.filter(|(file, _)| file.header.fingerprint == header.fingerprint);
        if opened.is_none() {
            self.library = None;
        }
        if let Some(cursor) = self.act(|app| app.resume(work, opened)) {
            self.act(|app| app.restore_cursor(&cursor));
        }
        // The old journal goes only once this run's holds the same work.
        if self.journal.as_ref().is_some_and(Journal::is_on_disk) {
            interrupted.discard();
        }
    }

    pub(super) fn delete_interrupted(&mut self, index: usize) {
        self.take_interrupted(index).into_iter().for_each(Interrupted::discard);
        self.app.say("The unsaved work was deleted");
    }
}
