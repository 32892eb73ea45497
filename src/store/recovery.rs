//! Finds the journals of runs that died, and reads them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    path::{Path, PathBuf},
};

use super::{
    Cursor, Folders, Header, Record, Slot,
    journal::{self, VERSION},
};

/// The state that a journal holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Work {
    pub(crate) header: Header,
    pub(crate) games: BTreeMap<Slot, String>,
    pub(crate) removed: BTreeSet<Slot>,
    pub(crate) cursor: Option<Cursor>,
}

/// A dead run's journal, locked so that no other plyback takes it meanwhile.
pub(crate) struct Interrupted {
    path: PathBuf,
    _lock: File,
    pub(crate) work: Work,
    pub(crate) modified: Option<std::time::SystemTime>,
}

impl Interrupted {
    pub(crate) fn discard(self) {
        journal::remove(&self.path);
    }
}

enum Flaw {
    Newer,
    /// With whatever could still be read.
    Damaged(Option<Box<Work>>),
}

fn checked(line: &[u8]) -> Option<&[u8]> {
    let (sum, json) = line.strip_suffix(b"\n")?.split_at_checked(9)?;
    (sum == format!("{:08x} ", crc32fast::hash(json)).as_bytes()).then_some(json)
}

fn parse(bytes: &[u8]) -> Result<Work, Flaw> {
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let first = lines.next().unwrap_or_default();
    // A newer format may check its lines in another way, so the version comes first.
    let opening =
        serde_json::from_slice::<serde_json::Value>(first.get(9..).unwrap_or_default()).unwrap_or_default();
    if opening["plyback_journal"].as_u64().is_some_and(|version| version > VERSION.into()) {
        return Err(Flaw::Newer);
    }
    let header = checked(first).and_then(|json| serde_json::from_slice(json).ok());
    let mut work = Work { header: header.ok_or(Flaw::Damaged(None))?, ..Work::default() };
    let mut is_whole = true;
    for line in lines {
        match checked(line).and_then(|json| serde_json::from_slice(json).ok()) {
            Some(Record::Cursor(cursor)) => work.cursor = Some(cursor),
            Some(Record::Game { slot, pgn }) => _ = work.games.insert(slot, pgn),
            Some(Record::Unchanged(slot)) => _ = work.games.remove(&slot),
            Some(Record::Removed(slot)) => _ = work.removed.insert(slot),
            Some(Record::Kept(slot)) => _ = work.removed.remove(&slot),
            None => is_whole = false,
        }
    }
    let has_work = !work.games.is_empty() || !work.removed.is_empty();
    if is_whole && has_work { Ok(work) } else { Err(Flaw::Damaged(has_work.then(|| work.into()))) }
}

/// Moves a journal out of the way, or with `keep` copies it, and says so.
fn set_aside(path: &Path, why: &str, keep: bool) -> String {
    let aside = path.with_extension("set-aside");
    match fs::copy(path, &aside) {
        Ok(_) => {
            if !keep {
                journal::remove(path);
            }
            let rest = if keep { " What could be read of it is offered next." } else { "" };
            format!("A journal of unsaved work {why}. It was set aside as {}.{rest}", aside.display())
        }
        Err(error) => format!("The journal {} {why}, and could not be set aside: {error}", path.display()),
    }
}

/// The unsaved work of dead runs, newest first, and a message for each journal set aside.
pub(crate) fn find_interrupted(folders: &Folders) -> (Vec<Interrupted>, Vec<String>) {
    let (mut found, mut messages) = (Vec::new(), Vec::new());
    let entries = fs::read_dir(folders.journals()).into_iter().flatten().flatten().map(|entry| entry.path());
    for path in entries.filter(|path| path.extension().is_some_and(|extension| extension == "journal")) {
        // Whoever holds the lock is alive.
        let Ok(lock) = journal::lock(&path) else { continue };
        let Ok(bytes) = fs::read(&path) else { continue };
        let work = parse(&bytes).map(Some).unwrap_or_else(|flaw| {
            let (why, salvaged) = match flaw {
                Flaw::Newer => ("comes from a newer plyback", None),
                Flaw::Damaged(salvaged) => ("is damaged", salvaged.map(|work| *work)),
            };
            // Told once: the copy shows that an earlier start has said it.
            if salvaged.is_none() || !path.with_extension("set-aside").exists() {
                messages.push(set_aside(&path, why, salvaged.is_some()));
            }
            salvaged
        });
        let modified = path.metadata().and_then(|metadata| metadata.modified()).ok();
        found.extend(work.map(|work| Interrupted { path, _lock: lock, work, modified }));
    }
    found.sort_by_key(|interrupted| std::cmp::Reverse(interrupted.modified));
    (found, messages)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Journal;

    const VERSION_1: &str = include_str!("../../tests/fixtures/journal-v1.journal");

    fn with_journal(text: &str) -> (tempfile::TempDir, Folders) {
        let root = tempfile::tempdir().unwrap();
        let folders = Folders::under(root.path());
        fs::create_dir_all(folders.journals()).unwrap();
        fs::write(folders.journals().join("old.journal"), text).unwrap();
        (root, folders)
    }

    #[test]
    fn version_1_opens_whole() {
        let (found, messages) = find_interrupted(&with_journal(VERSION_1).1);
        let work = &found[0].work;
        assert_eq!((messages.len(), work.header.name.as_str()), (0, "club.pgn"));
        assert_eq!(work.games.keys().collect::<Vec<_>>(), [&Slot::Stored(1), &Slot::Added(0)]);
        assert!(
            work.games[&Slot::Stored(1)].contains("(1... c5 {Sicilian})")
                && work.removed.contains(&Slot::Stored(0))
        );
        let cursor = work.cursor.as_ref().unwrap();
        assert_eq!((&cursor.turns[..], cursor.ply, cursor.seats.unwrap().level), (&[(1, 1)][..], 2, 3));
    }

    #[test]
    fn a_newer_or_damaged_journal_is_set_aside_whole() {
        for (text, why, salvaged) in [
            (VERSION_1.replace("\"plyback_journal\":1", "\"plyback_journal\":2"), "newer", 0),
            ("nonsense".into(), "damaged", 0),
            (VERSION_1[..VERSION_1.len() - 9].into(), "damaged", 1),
        ] {
            let (_root, folders) = with_journal(&text);
            let (found, messages) = find_interrupted(&folders);
            assert!(messages[0].contains(why) && found.len() == salvaged, "{messages:?}");
            assert_eq!(fs::read_to_string(folders.journals().join("old.set-aside")).unwrap(), text);
        }
    }

    #[test]
    fn a_live_journal_is_never_taken_and_stays_small() {
        let root = tempfile::tempdir().unwrap();
        let folders = Folders::under(root.path());
        let mut journal = Journal::create(&folders, &Header::default()).unwrap();
        for edit in 0..40 {
            journal
                .append(&[Record::Game { slot: Slot::Added(0), pgn: format!("{edit:>60000}").repeat(4) }])
                .unwrap();
        }
        assert_eq!(find_interrupted(&folders).0.len(), 0);
        drop(journal);
        let (found, _) = find_interrupted(&folders);
        assert!(
            found[0].work.games[&Slot::Added(0)].ends_with("39")
                && found[0].path.metadata().unwrap().len() < 6 << 20
        );
        assert_eq!(find_interrupted(&folders).0.len(), 0, "an offered journal is taken too");
    }
}
