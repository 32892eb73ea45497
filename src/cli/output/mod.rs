//! Where results go: standard output, or a file through the one safe write.

mod append;

use std::{
    fs::File,
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail};

use super::{Status, WrongCall, input::Input, selection::Selection, tell};
use crate::{
    library::check_not_imported,
    pgn::Source,
    store::{Draft, Expected, Fingerprint, SaveError, check_readable, check_writable},
};

const BUFFER_BYTES: usize = 64 << 10;
/// A shorter game that was read can always be read again, so checking it would only cost time.
const CHECKED_FROM_BYTES: usize = 32 << 10;

#[derive(clap::Args, Default)]
pub(super) struct Output {
    /// Write to FILE, which is replaced only once it is complete
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub(super) file: Option<PathBuf>,
    /// Add to the end of FILE, and leave what it holds as it is
    #[arg(long, requires = "file")]
    append: bool,
}

/// What a command writes, which decides what it may replace or be added to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Writes {
    /// PGN with all that the sources' games hold, so it may take the place of a source.
    AllGames,
    SomeGames,
    /// Lines of anything else.
    Text,
    /// A picture or a page, which cannot follow another in one file.
    Document,
}

impl Writes {
    pub(super) fn games(selection: &Selection) -> Self {
        if selection.is_everything() { Self::AllGames } else { Self::SomeGames }
    }

    fn is_pgn(self) -> bool {
        matches!(self, Self::AllGames | Self::SomeGames)
    }
}

/// Refuses the PGN of a game that has grown past what plyback reads.
pub(super) fn check_game(pgn: &str) -> Result<(), SaveError> {
    if pgn.len() < CHECKED_FROM_BYTES { Ok(()) } else { check_readable(pgn) }
}

fn would_lose_part(source: &Source) -> WrongCall {
    match source {
        Source::Stdin => {
            WrongCall("-o would lose part of the file on standard input; name another file".into())
        }
        _ => WrongCall(format!("-o would lose part of {}; name another file", source.name())),
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn buffered(stream: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, stream);
    let written = write(&mut out);
    let flushed = out.flush();
    written?;
    Ok(flushed?)
}

impl Output {
    fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| path.as_os_str() != "-")
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.path().is_none() && io::stdout().is_terminal()
    }

    /// Writes a command's results, and gives its status. If `write` fails, a file is left as it was.
    pub(super) fn write_from(
        &self,
        input: &Input,
        writes: Writes,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<Status> {
        self.write(Some(input), writes, write)?;
        Ok(input.status())
    }

    /// Writes text that comes from no source.
    pub(super) fn print(&self, text: &str) -> Result<Status> {
        self.write(None, Writes::Text, |out| Ok(writeln!(out, "{}", text.trim_end_matches('\n'))?))?;
        Ok(Status::Success)
    }

    fn write(
        &self,
        input: Option<&Input>,
        writes: Writes,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        if self.append && writes == Writes::Document {
            bail!(WrongCall("--append cannot add to a picture or a page".into()));
        }
        let Some(path) = self.path() else { return buffered(io::stdout().lock(), write) };
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return buffered(File::create(path).with_context(|| cannot_write(path))?, write);
        }
        check_name(path)?;
        check_not_imported(path).map_err(|refusal| WrongCall(format!("{}: {refusal}", path.display())))?;
        let keeps_its_games = self.append && writes.is_pgn();
        let watched = input.filter(|_| !keeps_its_games);
        if let Some(input) = watched {
            input.will_replace(path);
            if let Some(source) = input.replaced_source().filter(|_| writes != Writes::AllGames) {
                bail!(would_lose_part(source));
            }
        }
        check_writable(path).with_context(|| cannot_write(path))?;
        if self.append {
            let opener = input.filter(|_| writes.is_pgn()).map(Input::opener);
            return append::append(path, opener, write);
        }
        replace(path, input, writes, write)
    }
}

fn check_name(path: &Path) -> Result<(), WrongCall> {
    let name = path.display();
    match check_writable(path) {
        Err(SaveError::Archive) => {
            Err(WrongCall(format!("{name}: plyback writes no archives; name a plain file")))
        }
        Err(refusal @ SaveError::Foreign(_)) => Err(WrongCall(format!("{name}: {refusal}"))),
        _ => Ok(()),
    }
}

fn replace(
    path: &Path,
    input: Option<&Input>,
    writes: Writes,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    // This comes before any source is opened, so no later change can go unseen.
    let expected = Expected::as_it_is(path).with_context(|| cannot_write(path))?;
    let draft = Draft::of(path).with_context(|| cannot_write(path))?;
    buffered(draft.file(), write).map_err(|error| match error.downcast::<io::Error>() {
        Ok(error) => anyhow!(SaveError::from(error)).context(cannot_write(path)),
        Err(error) => error,
    })?;
    let mut news = None;
    if writes.is_pgn() && draft.file().metadata()?.len() == 0 && path.exists() {
        news = Some(format!("warning: nothing was selected, so {} holds no games now", path.display()));
    }
    if let Some(input) = input
        && let Some(source) = input.replaced_source()
        && expected != Expected::Unchanged(Fingerprint::of_open_file(draft.file())?)
    {
        if writes != Writes::AllGames {
            bail!(would_lose_part(source));
        }
        if input.would_lose_text() {
            bail!(
                "{} was left as it is, since some of its text would be lost; name another file",
                path.display()
            );
        }
    }
    match draft.commit(&expected) {
        Ok(_) => {
            if let Some(news) = news {
                tell(&format!("plyback: {news}"));
            }
            Ok(())
        }
        Err(SaveError::Changed | SaveError::Exists) => {
            keep_both(path, draft, "it changed while plyback worked")
        }
        Err(refusal @ SaveError::ReadOnly) => keep_both(path, draft, &refusal.to_string()),
        Err(error) => Err(error).with_context(|| cannot_write(path)),
    }
}

/// Keeps finished work beside the file that it could not go into, and fails.
fn keep_both(path: &Path, draft: Draft, reason: &str) -> Result<()> {
    let name = path.display();
    match draft.commit_beside() {
        Ok(beside) => bail!("{name} was left as it is: {reason}. The result is in {}", beside.display()),
        Err(error) => bail!("{name} was left as it is: {reason}. The result could not be kept: {error}"),
    }
}
