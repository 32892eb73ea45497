//! Whether the file that `-o` replaces is one of the command's sources, under whatever name.

use std::{
    collections::BTreeSet,
    fs::File,
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::{library::Visit, pgn::Source, store::Text};

pub(super) struct Replaced {
    /// The source that is this very file: by its name, by a link, or as standard input.
    same_file: Option<usize>,
    /// The file's bytes and their number, for comparing a pipe with.
    text: Option<(Text, u64)>,
    state: Mutex<State>,
}

struct State {
    /// For each source that is a pipe: how many bytes it has given, while they are all the file's.
    alike: Vec<Option<u64>>,
    with_unread_text: BTreeSet<usize>,
}

#[cfg(unix)]
fn is_same_file(source: &Source, path: &Path) -> bool {
    use std::os::{fd::AsFd, unix::fs::MetadataExt};
    let theirs = match source {
        Source::File(source) => source.metadata(),
        Source::Stdin => {
            std::io::stdin().as_fd().try_clone_to_owned().and_then(|fd| File::from(fd).metadata())
        }
        Source::Sample { .. } => return false,
    };
    match (theirs, path.metadata()) {
        (Ok(theirs), Ok(ours)) => theirs.dev() == ours.dev() && theirs.ino() == ours.ino(),
        _ => false,
    }
}

/// Standard input is known here by its text alone, as a pipe is.
#[cfg(not(unix))]
fn is_same_file(source: &Source, path: &Path) -> bool {
    let real = |path: &Path| path.canonicalize().ok();
    real(path).is_some_and(|path| source.path().and_then(real) == Some(path))
}

fn is_pipe(source: &Source) -> bool {
    *source == Source::Stdin || source.path().is_some_and(|path| !path.is_file())
}

impl Replaced {
    pub(super) fn new(path: &Path, sources: &[Source]) -> Self {
        let opened = File::open(path).and_then(|file| {
            let len = file.metadata()?.len();
            Ok((Text::of_file(file)?, len))
        });
        let text = opened.ok().filter(|(_, len)| *len > 0);
        let alike = sources.iter().map(|source| (text.is_some() && is_pipe(source)).then_some(0)).collect();
        Self {
            same_file: sources.iter().position(|source| is_same_file(source, path)),
            text,
            state: Mutex::new(State { alike, with_unread_text: BTreeSet::new() }),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn may_be_piped(&self, source: usize) -> bool {
        self.state().alike[source].is_some()
    }

    /// A pipe has no name, but one that gives exactly the file's bytes is taken to come from it.
    pub(super) fn compare(&self, source: usize, visit: &Visit) {
        let (Some((text, _)), Some(batch), true) =
            (&self.text, visit.batch_in_hand(), self.may_be_piped(source))
        else {
            return;
        };
        let range = batch.origin.offset..batch.origin.offset + batch.bytes.len() as u64;
        let is_alike = text.bytes(range).is_ok_and(|bytes| bytes == batch.bytes);
        let alike = &mut self.state().alike[source];
        *alike = if is_alike { alike.map(|bytes| bytes + batch.span) } else { None };
    }

    pub(super) fn source(&self) -> Option<usize> {
        let len = self.text.as_ref()?.1;
        self.same_file.or_else(|| self.state().alike.iter().position(|&bytes| bytes == Some(len)))
    }

    pub(super) fn note_unread_text(&self, source: usize) {
        self.state().with_unread_text.insert(source);
    }

    pub(super) fn would_lose_text(&self) -> bool {
        self.source().is_some_and(|source| self.state().with_unread_text.contains(&source))
    }
}
