//! A file that a job's result goes into. It changes only once the result is whole, and never loses
//! a game, a move or a note unless the user has said that it may.

mod loss;

use std::{
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write},
    path::{Path, PathBuf},
};

use encoding_rs::{Encoding, UTF_8};

use self::loss::Loss;
use crate::{
    export::Format,
    library::{Library, Opener, Rename, ScanError, append_games, check_not_imported},
    pgn::{Batches, Source},
    store::{Draft, Expected, SaveError, append_to_version, real_path, until_unchanged},
    task::Task,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    Pgn,
    /// Lines of anything else.
    Text,
    /// A picture or a page, which cannot follow another in one file.
    Whole,
}

impl From<Format> for Content {
    fn from(format: Format) -> Self {
        match format {
            Format::Pgn => Self::Pgn,
            Format::Json => Self::Text,
            Format::Svg | Format::Png | Format::Gif | Format::Html => Self::Whole,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IfExists {
    Refuse,
    ReplaceWithoutLoss,
    Replace,
    Append,
}

/// Each reads as a clause after the file's name.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error("it would lose {0}. --append adds to it, and --force replaces it")]
    WouldLose(Loss),
    #[error("a source was not read to its end. --force replaces it all the same")]
    SourceCutShort,
    #[error("it cannot be read, so it may hold games ({0}). --force replaces it")]
    Unreadable(#[from] ScanError),
    #[error(
        "it is not in UTF-8, and its encoding is only a guess. Name that with --encoding, or write another file"
    )]
    EncodingGuessed,
    #[error("it is in UTF-8 already, so read it without --encoding")]
    ConvertedAlready,
    #[error("--append cannot add to a picture or a page")]
    CannotFollow,
    #[error("--append would put other text among its games")]
    TextAmongGames,
    /// The work is done, so it is kept under another name.
    #[error("{cause}. The result is in {}", beside.display())]
    KeptBeside { cause: SaveError, beside: PathBuf },
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::Save(error.into())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{} was not written: {refusal}", path.display())]
pub(crate) struct OutputError {
    path: PathBuf,
    pub(crate) refusal: Refusal,
}

pub(crate) struct Destination {
    pub(crate) path: PathBuf,
    pub(crate) content: Content,
    pub(crate) if_exists: IfExists,
    pub(crate) opener: Opener,
    /// What the result is made from.
    pub(crate) sources: Vec<Source>,
    /// The players whom the result spells otherwise.
    pub(crate) renames: Vec<Rename>,
}

pub(crate) struct OutputFile {
    to: Destination,
    expected: Expected,
    draft: Draft,
    out: BufWriter<File>,
}

/// How a file's letters are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Letters {
    Ascii,
    Utf8,
    /// UTF-16, which its first bytes announce.
    Marked,
    Unknown,
}

fn letters_of(path: &Path) -> io::Result<Letters> {
    let mut file = BufReader::new(File::open(path)?);
    if Encoding::for_bom(file.fill_buf()?).is_some_and(|(encoding, _)| encoding != UTF_8) {
        return Ok(Letters::Marked);
    }
    let mut letters = Letters::Ascii;
    for line in file.split(b'\n') {
        match str::from_utf8(&line?) {
            Ok(text) if text.is_ascii() => {}
            Ok(_) => letters = Letters::Utf8,
            Err(_) => return Ok(Letters::Unknown),
        }
    }
    Ok(letters)
}

/// Whether every line is text in this encoding, and none looks like UTF-8, as in joined files.
fn is_wholly_in(encoding: &'static Encoding, path: &Path) -> io::Result<bool> {
    for line in BufReader::new(File::open(path)?).split(b'\n') {
        let line = line?;
        let is_utf8 = !line.is_ascii() && str::from_utf8(&line).is_ok();
        if is_utf8 || encoding.decode_without_bom_handling_and_without_replacement(&line).is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Destination {
    /// Whatever can be refused before the work is refused here.
    pub(crate) fn create(self) -> Result<OutputFile, OutputError> {
        let begin = || {
            if self.if_exists == IfExists::Append && self.content == Content::Whole {
                return Err(Refusal::CannotFollow);
            }
            check_not_imported(&self.path)?;
            let draft = Draft::of(&self.path)?;
            // This comes before any source is opened, so no later change can go unseen.
            let expected = Expected::as_it_is(&self.path)?;
            match (self.if_exists, self.content) {
                _ if expected == Expected::Absent => {}
                (IfExists::Refuse, _) => return Err(SaveError::Exists.into()),
                (IfExists::Append, Content::Text) if self.is_a_source() || self.check_loss(None).is_err() => {
                    return Err(Refusal::TextAmongGames);
                }
                (IfExists::ReplaceWithoutLoss, Content::Text | Content::Whole) => self.check_loss(None)?,
                (IfExists::ReplaceWithoutLoss | IfExists::Replace, Content::Pgn) if self.is_a_source() => {
                    self.check_encoding()?
                }
                _ => {}
            }
            Ok((expected, BufWriter::with_capacity(64 << 10, draft.file().try_clone()?), draft))
        };
        match begin() {
            Ok((expected, out, draft)) => Ok(OutputFile { to: self, expected, draft, out }),
            Err(refusal) => Err(self.refuse(refusal)),
        }
    }

    fn refuse(&self, refusal: impl Into<Refusal>) -> OutputError {
        OutputError { path: self.path.clone(), refusal: refusal.into() }
    }

    fn is_a_source(&self) -> bool {
        let path = real_path(&self.path);
        self.sources.iter().filter_map(Source::path).any(|source| real_path(source) == path)
    }

    /// A result is in UTF-8, so writing it over the file that it came from converts that for good.
    fn check_encoding(&self) -> Result<(), Refusal> {
        match (letters_of(&self.path)?, self.opener.options().encoding) {
            (Letters::Unknown, None) => Err(Refusal::EncodingGuessed),
            (Letters::Unknown, Some(named))
                if named.is_ascii_compatible() && !is_wholly_in(named, &self.path)? =>
            {
                Err(SaveError::Undecodable(named).into())
            }
            (Letters::Utf8, Some(named)) if named != UTF_8 => Err(Refusal::ConvertedAlready),
            _ => Ok(()),
        }
    }

    fn check_loss(&self, result: Option<&File>) -> Result<(), Refusal> {
        let format = Format::of_path(&self.path);
        // A page or a picture can be made again, although it may have a game's text inside.
        if result.is_none() && format.is_some_and(|format| format != Format::Pgn) {
            return Ok(());
        }
        let is_as_named = letters_of(&self.path)? == Letters::Unknown;
        let opener = if is_as_named { self.opener.clone() } else { self.opener.guessing_encodings() };
        let file = Library::of_sources(vec![Source::File(self.path.clone())], &opener);
        let may_be_any_text = result.is_none() && format.is_none();
        Loss::find(&file, result, self, may_be_any_text)?.map_or(Ok(()), |loss| Err(Refusal::WouldLose(loss)))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).map_err(|error| io::Error::other(self.to.refuse(error)))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl OutputFile {
    /// Puts the result in its place. `task` is that of the job which made it.
    pub(crate) fn commit(mut self, task: &Task) -> Result<(), OutputError> {
        let committed = self.out.flush().map_err(Refusal::from).and_then(|()| match self.to.if_exists {
            IfExists::Append => self.append(),
            _ => self.replace(task),
        });
        match committed {
            Ok(()) => Ok(()),
            Err(Refusal::Save(
                cause @ (SaveError::Changed
                | SaveError::Exists
                | SaveError::ReadOnly
                | SaveError::Encoding(_)
                | SaveError::Undecodable(_)),
            )) => {
                let beside = self.draft.commit_beside().map_err(|error| self.to.refuse(error))?;
                Err(self.to.refuse(Refusal::KeptBeside { cause, beside }))
            }
            Err(refusal) => Err(self.to.refuse(refusal)),
        }
    }

    fn is_same_as_file(&self) -> io::Result<bool> {
        let mut result = self.draft.file();
        result.rewind()?;
        let mut file = File::open(&self.to.path)?;
        if file.metadata()?.len() != result.metadata()?.len() {
            return Ok(false);
        }
        let mut result = BufReader::with_capacity(1 << 20, result);
        let mut old = Vec::new();
        loop {
            let new = result.fill_buf()?;
            old.resize(new.len(), 0);
            file.read_exact(&mut old)?;
            if new.is_empty() || new != old {
                return Ok(new.is_empty());
            }
            result.consume(old.len());
        }
    }

    fn replace(&self, task: &Task) -> Result<(), Refusal> {
        let to = &self.to;
        self.expected.check(&to.path)?;
        let has_text = to.path.metadata().is_ok_and(|file| file.len() > 0);
        if has_text && to.if_exists == IfExists::ReplaceWithoutLoss && !self.is_same_as_file()? {
            if !task.unread_sources().is_empty() {
                return Err(Refusal::SourceCutShort);
            }
            if to.content == Content::Pgn {
                to.check_loss(Some(self.draft.file()))?;
                // A pipe may come from the very file.
                if to.sources.iter().any(|source| {
                    *source == Source::Stdin || source.path().is_some_and(|path| !path.is_file())
                }) {
                    to.check_encoding()?;
                }
            }
        }
        let is_converted = has_text
            && to.content == Content::Pgn
            && to.is_a_source()
            && matches!(letters_of(&to.path)?, Letters::Marked | Letters::Unknown);
        self.draft.commit(&self.expected)?;
        if is_converted {
            task.inform(format!("{} is now in UTF-8, and needs no --encoding", to.path.display()));
        }
        Ok(())
    }

    /// The file is read only now, so whatever was added to it meanwhile is kept too.
    fn append(&self) -> Result<(), Refusal> {
        let mut result = self.draft.file();
        result.rewind()?;
        let added = io::read_to_string(result)?;
        if added.is_empty() && self.to.path.exists() {
            return Ok(());
        }
        if self.to.content != Content::Pgn {
            let path = &self.to.path;
            until_unchanged(|| append_to_version(path, &Expected::as_it_is(path)?, added.as_bytes()))?;
            return Ok(());
        }
        let mut games = Vec::new();
        for batch in Batches::new(added.as_bytes()) {
            let batch = batch?;
            games.extend(
                batch.games().map(|piece| format!("{}\n", String::from_utf8_lossy(batch.bytes_of(piece)))),
            );
        }
        Ok(append_games(&self.to.opener, &games.into(), &self.to.path).map(drop)?)
    }
}
