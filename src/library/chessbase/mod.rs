//! ChessBase databases. The records of the `.cbh` file are the source's text, and point into the
//! files beside it.

mod archive;
mod codec;
mod companions;
mod moves;
mod names;
mod notes;
mod pieces;
mod reader;
mod setup;
mod shelf;

#[cfg(test)]
mod tests;

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::Path,
    sync::Arc,
};

use encoding_rs::WINDOWS_1252;

use self::{
    archive::Archive,
    codec::HEADER_BYTES,
    companions::{Companion, Findings, OpenFile, home_of, open_beside},
    names::Names,
    reader::GameReader,
    shelf::Shelf,
};
use super::Opener;
use crate::{
    game::Game,
    pgn::{Counted, Format, Opened, ReadOptions, Record, RecordReader, Remark, Source, SourceError, to_pgn},
    text::{counted, shortened},
};

/// How the other files of a database end. Those of ChessBase 17 start with a 2.
pub(super) const COMPANIONS: &[&str] = &[
    ".cba", ".cbb", ".cbc", ".cbe", ".cbg", ".cbgi", ".cbj", ".cbl", ".cbm", ".cbp", ".cbs", ".cbt", ".cbtt",
    ".cib", ".cib2", ".cit", ".cit2", ".2cba", ".2cbg", ".2lcd", ".2lgd", ".2lid",
];
const NEWER_FORMAT: &str = "this is the format of ChessBase 17 and later (.2cbh), which plyback cannot read; \
                            ChessBase can save it as .cbh or as PGN";

const GAMES_SAMPLED: usize = 100;

struct Database {
    /// The start of the `.cbh` file, which is as long as a record.
    head: [u8; HEADER_BYTES],
    moves: Companion,
    annotations: Option<Companion>,
    names: Names,
    options: ReadOptions,
    findings: Findings,
}

impl Database {
    fn new(
        headers: &Companion,
        open: OpenFile,
        mut findings: Findings,
        options: ReadOptions,
    ) -> io::Result<Self> {
        let mut records = BufReader::with_capacity(64 << 10, headers.text.reader(0));
        let mut head = [0; HEADER_BYTES];
        // Its fourth and fifth bytes give the length of a record.
        if records.read_exact(&mut head).is_err() || head[3..5] != [0, HEADER_BYTES as u8] {
            return Err(io::Error::other("this is not a ChessBase database, or its start is damaged"));
        }
        findings.remarks.extend(survey(records, headers.len)?);
        // The head counts the records, itself among them.
        let records = u32::from_be_bytes([head[6], head[7], head[8], head[9]]);
        if !headers.len.is_multiple_of(HEADER_BYTES as u64)
            || headers.len / (HEADER_BYTES as u64) < records.into()
        {
            findings.remarks.push(Remark::error("the .cbh file is cut short, so its last games are lost"));
        }
        let moves = open("cbg", &mut findings)
            .map_err(|error| io::Error::other(format!("{error}, so there are no moves")))?;
        let annotations = open("cba", &mut findings);
        if let Err(error) = &annotations {
            findings.remarks.push(Remark::error(format!("{error}, so the games have no comments")));
        }
        let names = Names::new(open, &mut findings);
        Ok(Self { head, moves, annotations: annotations.ok(), names, options, findings })
    }
}

/// Counts what will be passed over.
fn survey(mut records: impl Read, len: u64) -> io::Result<Option<Remark>> {
    let mut deleted = 0;
    let mut pages = 0;
    let mut record = [0; HEADER_BYTES];
    for _ in 1..len / HEADER_BYTES as u64 {
        records.read_exact(&mut record)?;
        if codec::header(&record).is_deleted() {
            deleted += 1;
        } else if !codec::is_game(&record) {
            pages += 1;
        }
    }
    let skipped = [(deleted, "deleted game"), (pages, "text page")];
    let skipped: Vec<_> =
        skipped.iter().filter(|(count, _)| *count > 0).map(|&(n, noun)| counted(n, noun)).collect();
    Ok((!skipped.is_empty()).then(|| Remark::warning(format!("skipped {}", skipped.join(" and ")))))
}

impl Format for Database {
    fn first_record(&self, bytes: &[u8]) -> Record {
        match bytes.first_chunk() {
            Some(record) => {
                Record { len: HEADER_BYTES, is_game: *record != self.head && codec::is_game(record) }
            }
            None => Record { len: bytes.len(), is_game: false },
        }
    }

    /// A game's line is its number in ChessBase, which counts deleted games too.
    fn lines(&self, records: &[u8]) -> u64 {
        (records.len() / HEADER_BYTES - usize::from(records.starts_with(&self.head))) as u64
    }

    fn identity(&self) -> String {
        format!("chessbase 2 {}", self.findings.identity)
    }

    fn remarks(&self) -> &[Remark] {
        &self.findings.remarks
    }

    fn is_intact(&self) -> bool {
        self.annotations.iter().chain([&self.moves]).all(|file| file.text.check_unchanged().is_ok())
    }

    fn reader(self: Arc<Self>) -> Box<dyn RecordReader> {
        Box::new(GameReader::new(self))
    }
}

/// Each name and note is a text of its own, so the first games together tell the usual encoding.
fn guess_encoding(database: &mut Arc<Database>, headers: &Companion, options: ReadOptions) {
    let mut sample = Vec::new();
    let mut reader = GameReader::new(Arc::clone(database));
    let mut records = BufReader::new(headers.text.reader(HEADER_BYTES as u64));
    let mut record = [0; HEADER_BYTES];
    let mut game = Game::default();
    for _ in 0..GAMES_SAMPLED {
        if records.read_exact(&mut record).is_ok() && codec::is_game(&record) {
            reader.read(&record, &mut game);
            sample.extend_from_slice(&WINDOWS_1252.encode(&to_pgn(&game)).0);
        }
    }
    drop(reader);
    sample.retain(|byte| !notes::SURE_SIGNS.contains(byte));
    if let Some(database) = Arc::get_mut(database) {
        database.options = options.for_source(&sample);
    }
}

fn database(
    headers: &Companion,
    open: OpenFile,
    findings: Findings,
    options: ReadOptions,
) -> io::Result<Arc<Database>> {
    // This code page has a character for every byte, so the sample can be turned back into its bytes.
    let as_bytes = ReadOptions { encoding: Some(WINDOWS_1252), ..options };
    let mut database = Arc::new(Database::new(headers, open, findings, as_bytes)?);
    guess_encoding(&mut database, headers, options);
    Ok(database)
}

fn opened(
    input: impl Read + Send + 'static,
    size: u64,
    format: Arc<dyn Format>,
    options: ReadOptions,
) -> Opened {
    let consumed = Arc::default();
    let text = Box::new(BufReader::new(Counted { input, count: Arc::clone(&consumed) }));
    Opened {
        text,
        options,
        transcoded_from: None,
        is_plain_file: false,
        size: Some(size),
        consumed,
        format: Some(format),
    }
}

/// Runs `open` on a source that is a regular file, and names the source in any error.
fn with_file(
    source: &Source,
    open: impl FnOnce(&Path, File) -> io::Result<Opened>,
) -> Result<Opened, SourceError> {
    let opened = match source.path().filter(|path| path.is_file()) {
        Some(path) => File::open(path).and_then(|file| open(path, file)),
        None => Err(io::Error::other("a ChessBase database has to be a regular file")),
    };
    opened.map_err(|error| source.unreadable(error))
}

pub(super) fn open_database(source: &Source, opener: &Opener) -> Result<Opened, SourceError> {
    with_file(source, |path, file| {
        let home = home_of(path);
        let open: OpenFile = &|extension, findings| open_beside(&home, extension, findings);
        let headers = Companion::of_file(file)?;
        let database = database(&headers, open, Findings::default(), opener.options)?;
        let opened = opened(headers.text.reader(0), headers.len, database, opener.options);
        Ok(Opened { is_plain_file: true, ..opened })
    })
}

pub(super) fn open_archive(source: &Source, opener: &Opener) -> Result<Opened, SourceError> {
    with_file(source, |_, file| {
        let archive = Archive::new(Companion::of_file(file)?, &opener.cache)?;
        let unpack = |stem: &str| {
            let mut findings = Findings::default();
            let headers = archive.open(stem, "cbh", &mut findings)?;
            let open: OpenFile = &|extension, findings| archive.open(stem, extension, findings);
            Ok::<_, io::Error>((database(&headers, open, findings, opener.options)?, headers))
        };
        if let [only] = &archive.stems[..] {
            let (database, headers) = unpack(only)?;
            return Ok(opened(headers.text.reader(0), headers.len, database, opener.options));
        }
        let (mut shelf, mut all_headers) = (Shelf::default(), Vec::new());
        for stem in &archive.stems {
            let remarks = match unpack(stem) {
                Ok((database, headers)) => {
                    all_headers.push(headers);
                    shelf.databases.push(Arc::clone(&database));
                    database.remarks().to_vec()
                }
                Err(error) => vec![Remark::error(error.to_string())],
            };
            for remark in remarks {
                let message = format!("in {}, {}", shortened(stem, 60), remark.message);
                shelf.remarks.push(Remark { message, ..remark });
            }
        }
        if let ([], Some(fault)) = (&all_headers[..], shelf.remarks.first()) {
            return Err(io::Error::other(fault.message.clone()));
        }
        let (records, size) = shelf::records(&all_headers);
        Ok(opened(records, size, Arc::new(shelf), opener.options))
    })
}

pub(super) fn refuse_newer(source: &Source, _: &Opener) -> Result<Opened, SourceError> {
    Err(source.unreadable(io::Error::other(NEWER_FORMAT)))
}

pub(super) fn refuse_companion(source: &Source, _: &Opener) -> Result<Opened, SourceError> {
    let extension = source.path().and_then(Path::extension).unwrap_or_default();
    let cause = if extension.as_encoded_bytes().starts_with(b"2") {
        NEWER_FORMAT
    } else {
        "this is one part of a ChessBase database; open the .cbh file beside it"
    };
    Err(source.unreadable(io::Error::other(cause)))
}
