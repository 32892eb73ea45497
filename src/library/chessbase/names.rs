//! Players, tournaments, annotators and sources, which a game names by number.

use super::{
    codec::{self, Header},
    companions::{Companion, Findings, OpenFile},
};
use crate::{
    game::Tags,
    pgn::{ReadOptions, Remark},
    text::printable,
};

const MAGIC: u32 = 1_234_567_890;
const HEAD_BYTES: usize = 28;
/// Each entry starts with its place in a sorted tree.
const LINK_BYTES: usize = 9;
const DELETED: [u8; 4] = (-999_i32).to_le_bytes();
/// Ten times the players of the largest database that is sold.
const MOST_BYTES: u64 = 512 << 20;

/// One file of names, held whole.
#[derive(Default)]
struct NameFile {
    bytes: Vec<u8>,
    start: usize,
    entry_bytes: usize,
    /// As many as the file's head counts.
    entries: usize,
}

impl NameFile {
    fn read(file: &Companion) -> Option<Self> {
        if file.len > MOST_BYTES {
            return None;
        }
        let bytes = file.text.bytes(0..file.len).ok()?;
        let numbers = bytes.get(..HEAD_BYTES)?.as_chunks().0;
        let [entries, magic, data_bytes, extra_bytes] =
            [0, 2, 3, 6].map(|index| u32::from_le_bytes(numbers[index]));
        let is_sound = magic == MAGIC && (25..=1 << 16).contains(&data_bytes) && extra_bytes <= 4;
        let (start, entry_bytes) = (HEAD_BYTES + extra_bytes as usize, LINK_BYTES + data_bytes as usize);
        is_sound.then_some(Self { bytes, start, entry_bytes, entries: entries as usize })
    }

    fn is_cut_short(&self) -> bool {
        self.bytes.len().saturating_sub(self.start) / self.entry_bytes < self.entries
    }

    /// Empty for an entry that is not there.
    fn entry(&self, id: u32) -> &[u8] {
        let at = (id as usize).saturating_mul(self.entry_bytes).saturating_add(self.start);
        let entry = self.bytes.get(at..at.saturating_add(self.entry_bytes));
        let live = entry.filter(|entry| !entry.starts_with(&DELETED));
        live.and_then(|entry| entry.get(LINK_BYTES..)).unwrap_or_default()
    }
}

/// A field's text, which ends at a zero or fills it.
fn field(entry: &[u8], start: usize, len: usize) -> &[u8] {
    let field = entry.get(start..start + len).unwrap_or_default();
    field[..memchr::memchr(0, field).unwrap_or(field.len())].trim_ascii()
}

pub(super) struct Names {
    players: NameFile,
    tournaments: NameFile,
    annotators: NameFile,
    sources: NameFile,
}

/// Fills a game's tags.
struct TagWriter {
    tags: Tags,
    options: ReadOptions,
}

impl TagWriter {
    fn add(&mut self, name: &str, value: &[u8]) {
        match str::from_utf8(value) {
            Ok("") => {}
            Ok(plain) if value.iter().all(|byte| (b' '..0x7f).contains(byte)) => {
                self.tags.push_new(name, plain)
            }
            _ => {
                let text = self.options.decode(value);
                self.tags.push_new(name, &printable(&text.replace(['\r', '\n'], " ")));
            }
        }
    }

    /// For the tags that every game has.
    fn add_or_unknown(&mut self, name: &str, value: &[u8]) {
        self.add(name, if value.is_empty() { b"?" } else { value });
    }

    fn add_player(&mut self, side: &str, entry: &[u8]) {
        let (surname, forename) = (field(entry, 0, 30), field(entry, 30, 20));
        let comma: &[u8] = if surname.is_empty() || forename.is_empty() { b"" } else { b", " };
        self.add_or_unknown(side, &[surname, comma, forename].concat());
    }
}

impl Names {
    pub(super) fn new(open: OpenFile, findings: &mut Findings) -> Self {
        let mut table = |extension, whose| {
            let read = open(extension, findings).map(|file| NameFile::read(&file));
            let file = format!("the file of {whose} (.{extension})");
            let fault = match &read {
                // Few games name a source, so that file is not missed.
                Err(_) if extension == "cbs" => None,
                Err(error) => Some(format!("{error}, so the {whose} have no names")),
                Ok(None) => Some(format!("{file} is damaged, so they have no names")),
                Ok(Some(table)) => {
                    table.is_cut_short().then(|| format!("{file} is cut short, so some have no names"))
                }
            };
            findings.remarks.extend(fault.map(Remark::error));
            read.ok().flatten().unwrap_or_default()
        };
        Self {
            players: table("cbp", "players"),
            tournaments: table("cbt", "tournaments"),
            annotators: table("cbc", "annotators"),
            sources: table("cbs", "sources"),
        }
    }

    pub(super) fn tags(&self, header: &Header, options: ReadOptions) -> Tags {
        let mut writer = TagWriter { tags: Tags::default(), options };
        let tournament = self.tournaments.entry(header.tournament());
        let (result, termination) = codec::result(header);
        let round = match (header.round(), header.subround()) {
            (0, _) => String::new(),
            (round, 0) => round.to_string(),
            (round, subround) => format!("{round}.{subround}"),
        };
        writer.add_or_unknown("Event", field(tournament, 0, 40));
        writer.add_or_unknown("Site", field(tournament, 40, 30));
        writer.add("Date", &header.played_date().text());
        writer.add_or_unknown("Round", round.as_bytes());
        writer.add_player("White", self.players.entry(header.white()));
        writer.add_player("Black", self.players.entry(header.black()));
        writer.add("Result", result.as_bytes());
        if let Some(code) = header.eco().code_text() {
            writer.add("ECO", &code);
        }
        for (name, rating) in [("WhiteElo", header.white_elo()), ("BlackElo", header.black_elo())] {
            if rating > 0 {
                writer.add(name, rating.to_string().as_bytes());
            }
        }
        writer.add("Annotator", field(self.annotators.entry(header.annotator()), 0, 45));
        if let Some(&date) =
            tournament.get(70..).and_then(<[u8]>::first_chunk).filter(|&&date| date != [0; 4])
        {
            writer.add("EventDate", &codec::date_text(i32::from_le_bytes(date)));
        }
        writer.add("SourceTitle", field(self.sources.entry(header.source()), 0, 25));
        writer.add("Termination", termination.unwrap_or_default().as_bytes());
        writer.tags
    }
}
