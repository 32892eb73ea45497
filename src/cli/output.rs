//! Where results go.

use std::{
    fs::File,
    io::{self, BufWriter, IsTerminal, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};

use super::{Status, WrongCall};
use crate::{
    pgn::Source,
    store::{is_archive, write_atomically},
};

#[derive(clap::Args, Default)]
pub(super) struct Output {
    /// Write to FILE, which is replaced only once it is complete
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub(super) file: Option<PathBuf>,
}

impl Output {
    fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().filter(|path| path.as_os_str() != "-")
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.path().is_none() && io::stdout().is_terminal()
    }

    pub(super) fn is_archive(&self) -> bool {
        self.path().is_some_and(|path| is_archive(path))
    }

    pub(super) fn replaces(&self, source: &Source) -> bool {
        let real = |path: &std::path::Path| path.canonicalize().ok();
        self.path().and_then(|path| real(path)).is_some_and(|path| Some(path) == source.path().and_then(real))
    }

    /// Refuses to put part of a file, or something else, in the place of its games.
    pub(super) fn spare(&self, source: &Source) -> Result<()> {
        match self.replaces(source) {
            true => {
                Err(WrongCall(format!("-o would lose part of {}; name another file", source.name())).into())
            }
            false => Ok(()),
        }
    }

    /// If `write` fails, a file is left as it was.
    pub(super) fn write(&self, write: impl FnOnce(&mut dyn Write) -> Result<Status>) -> Result<Status> {
        let stream: Box<dyn Write> = match self.path() {
            None => Box::new(io::stdout().lock()),
            Some(path) if path.metadata().is_ok_and(|metadata| !metadata.is_file()) => {
                Box::new(File::create(path).with_context(|| format!("cannot write {}", path.display()))?)
            }
            Some(path) if is_archive(path) => {
                return Err(WrongCall(format!(
                    "{}: plyback writes no archives; name a plain file",
                    path.display()
                ))
                .into());
            }
            Some(path) => {
                let mut outcome = None;
                let written = write_atomically(path, |out| match outcome.insert(write(out)) {
                    Ok(_) => Ok(()),
                    Err(_) => Err(io::ErrorKind::Other.into()),
                });
                let status = outcome.transpose()?.unwrap_or_default();
                return written.map(|()| status).with_context(|| format!("cannot write {}", path.display()));
            }
        };
        let mut out = BufWriter::with_capacity(64 << 10, stream);
        let status = write(&mut out);
        out.flush()?;
        status
    }

    pub(super) fn print(&self, text: &str) -> Result<Status> {
        self.write(|out| Ok(writeln!(out, "{}", text.trim_end_matches('\n')).map(|()| Status::Success)?))
    }
}
