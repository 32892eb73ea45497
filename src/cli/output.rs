//! `-o`, `--append` and `--force`: where a result goes.

use std::{
    fs::File,
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result};

use super::{Context, WrongCall, context::Bar};
use crate::{
    jobs::output::{Content, Destination, IfExists, OutputError, Refusal},
    library::{Library, Rename, check_not_imported},
    store::SaveError,
};

#[derive(clap::Args, Clone, Default)]
pub(super) struct Output {
    /// Write to FILE, unless that would lose games, moves or comments that it holds
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub(super) file: Option<PathBuf>,
    /// Add to the end of FILE, and leave what it holds as it is
    #[arg(long, requires = "file")]
    pub(super) append: bool,
    /// Replace FILE whatever it holds
    #[arg(long, requires = "file", conflicts_with = "append")]
    pub(super) force: bool,
    /// The players whom the result spells otherwise, which is no loss.
    #[arg(skip)]
    pub(super) renames: Vec<Rename>,
}

/// Standard output, which may share a terminal with the bar.
struct Printed<'a>(&'a Bar);

impl Write for Printed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut out = io::stdout();
        if out.is_terminal() { self.0.aside(|| out.write(bytes)) } else { out.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

type Job<'a> = &'a mut dyn FnMut(&mut dyn Write) -> Result<()>;

fn buffered(stream: &mut dyn Write, job: Job) -> Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, stream);
    let written = job(&mut out);
    let flushed = out.flush();
    written?;
    Ok(flushed?)
}

/// A refusal that other arguments would avoid has the status of a wrong call.
fn classified(error: OutputError) -> anyhow::Error {
    match error.refusal {
        Refusal::WouldLose(_)
        | Refusal::CannotFollow
        | Refusal::TextAmongGames
        | Refusal::Save(SaveError::Archive | SaveError::Foreign(_)) => WrongCall(error.to_string()).into(),
        _ => error.into(),
    }
}

impl Output {
    pub(super) fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| path.as_os_str() != "-")
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.path().is_none() && io::stdout().is_terminal()
    }

    /// Writes text that comes from no source.
    pub(super) fn print(&self, context: &Context, text: &str) -> Result<()> {
        let nothing = Library::of_sources(Vec::new(), &context.opener);
        self.write(context, &nothing, Content::Text, &mut |out| {
            Ok(writeln!(out, "{}", text.trim_end_matches('\n'))?)
        })
    }

    /// Writes what a job makes of a library. If the job fails, a file is left as it was.
    pub(super) fn write(
        &self,
        context: &Context,
        library: &Library,
        content: Content,
        job: Job,
    ) -> Result<()> {
        let Some(path) = self.path() else { return buffered(&mut Printed(&context.bar), job) };
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return buffered(
                &mut File::create(path).with_context(|| format!("cannot write {}", path.display()))?,
                job,
            );
        }
        check_not_imported(path).map_err(|refusal| WrongCall(format!("{}: {refusal}", path.display())))?;
        let if_exists = match (self.append, self.force) {
            (true, _) => IfExists::Append,
            (_, true) => IfExists::Replace,
            _ => IfExists::ReplaceWithoutLoss,
        };
        let sources = library.sources().cloned().collect();
        let destination = Destination {
            path: path.into(),
            content,
            if_exists,
            opener: context.opener.clone(),
            sources,
            renames: self.renames.clone(),
        };
        let mut file = destination.create().map_err(classified)?;
        job(&mut file)?;
        file.commit(&context.task).map_err(classified)
    }
}
