//! The main tags of a block's games, as numbers.

use std::{collections::HashMap, ops::Range};

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use shakmaty::{Color, KnownOutcome, Outcome};

use crate::{
    game::{Date, SPEEDS, Tags},
    library::same_game::{Markers, Round},
    pgn::{Piece, PieceKind},
};

/// What lists and filters need of one game. Names are indexes into the block's table.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Row {
    start: u32,
    len: u32,
    pub(crate) white: u32,
    pub(crate) black: u32,
    pub(crate) event: u32,
    /// As YYYYMMDD, with zeros for what is unknown.
    pub(crate) date: u32,
    pub(crate) round: Option<Round>,
    /// White's and Black's, with 0 for none.
    pub(crate) ratings: [u16; 2],
    /// A00 is 1 and E99 is 500; 0 is none.
    pub(crate) eco: u16,
    /// Its place in `RESULTS`.
    pub(crate) result: u8,
    /// Its place in `SPEEDS`, from 1; 0 without a time control.
    pub(crate) speed: u8,
    pub(super) is_oversize: bool,
}

/// The tags that only exercises have.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ExerciseRow {
    /// The index of its row.
    index: usize,
    /// Its `Themes`, as a name.
    pub(crate) themes: u32,
    /// Its `Rating`, with 0 for none.
    pub(crate) difficulty: u16,
}

/// In the order that a list sorts them.
const RESULTS: [Outcome; 4] = [
    Outcome::Known(KnownOutcome::Decisive { winner: Color::White }),
    Outcome::Known(KnownOutcome::Draw),
    Outcome::Known(KnownOutcome::Decisive { winner: Color::Black }),
    Outcome::Unknown,
];

pub(crate) fn eco_code(text: &str) -> Option<u16> {
    let [volume @ (b'A'..=b'E' | b'a'..=b'e'), tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] =
        *text.trim().as_bytes()
    else {
        return None;
    };
    let hundreds = u16::from(volume.to_ascii_uppercase() - b'A');
    Some(hundreds * 100 + u16::from(tens - b'0') * 10 + u16::from(ones - b'0') + 1)
}

fn date_code(Date { year, month, day }: Date) -> u32 {
    u32::from(year) * 10_000 + u32::from(month.unwrap_or(0)) * 100 + u32::from(day.unwrap_or(0))
}

impl Row {
    pub(crate) const WHITE_WON: u8 = 0;
    pub(crate) const DRAWN: u8 = 1;
    pub(crate) const BLACK_WON: u8 = 2;

    pub(crate) fn date(&self) -> Option<Date> {
        let [month, day] =
            [self.date / 100, self.date].map(|code| Some((code % 100) as u8).filter(|&n| n > 0));
        Some(Date { year: self.year()? as u16, month, day })
    }

    pub(crate) fn result(&self) -> Outcome {
        RESULTS[usize::from(self.result) % RESULTS.len()]
    }

    pub(crate) fn year(&self) -> Option<u32> {
        Some(self.date / 10_000).filter(|&year| year > 0)
    }

    pub(crate) fn eco(&self) -> Option<String> {
        let code = self.eco.checked_sub(1)?;
        Some(format!("{}{:02}", char::from(b'A' + (code / 100 % 5) as u8), code % 100))
    }

    /// The game's bytes within its block.
    pub(super) fn range(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// A block's players and events, each once, in one string.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Names {
    text: String,
    ends: Vec<u32>,
}

impl Names {
    fn push(&mut self, name: &str) -> u32 {
        self.text.push_str(name);
        self.ends.push(self.text.len() as u32);
        self.ends.len() as u32 - 1
    }

    /// Adds a name unless it is here. It looks at every name, so it suits a short table.
    pub(super) fn id_of(&mut self, name: &str) -> u32 {
        let known = self.iter().position(|known| known == name);
        known.map_or_else(|| self.push(name), |id| id as u32)
    }

    pub(crate) fn get(&self, id: u32) -> &str {
        let id = id as usize;
        let Some(&end) = self.ends.get(id) else { return "?" };
        let start = if id == 0 { 0 } else { self.ends[id - 1] };
        self.text.get(start as usize..end as usize).unwrap_or("?")
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.ends.len() as u32).map(|id| self.get(id))
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Rows {
    pub(crate) rows: Vec<Row>,
    pub(crate) names: Names,
    /// By index. They stand apart, so that a million games do not carry room for them.
    exercises: Vec<ExerciseRow>,
    /// By index, up to the last game that has any, for the same reason.
    markers: Vec<Markers>,
}

impl Rows {
    /// The table of one game that is in no file.
    pub(crate) fn of_tags(tags: &Tags) -> Self {
        let mut builder = RowsBuilder::default();
        builder.push(tags, &Piece { kind: PieceKind::Game, range: 0..0, number: 1 });
        builder.finish()
    }

    pub(crate) fn exercise(&self, index: usize) -> Option<ExerciseRow> {
        let place = self.exercises.binary_search_by_key(&index, |exercise| exercise.index).ok()?;
        Some(self.exercises[place])
    }

    pub(crate) fn markers(&self, index: usize) -> Markers {
        self.markers.get(index).copied().unwrap_or_default()
    }
}

#[derive(Default)]
pub(super) struct RowsBuilder {
    table: Rows,
    ids: HashMap<CompactString, u32>,
}

impl RowsBuilder {
    fn name_id(&mut self, name: Option<&str>) -> u32 {
        let name = name.unwrap_or("?");
        if let Some(&id) = self.ids.get(name) {
            return id;
        }
        let id = self.table.names.push(name);
        self.ids.insert(name.into(), id);
        id
    }

    pub(super) fn push(&mut self, tags: &Tags, piece: &Piece) {
        let result = tags.get("Result").and_then(|text| text.parse().ok()).unwrap_or(Outcome::Unknown);
        let row = Row {
            start: piece.range.start as u32,
            len: piece.range.len() as u32,
            white: self.name_id(tags.get("White")),
            black: self.name_id(tags.get("Black")),
            event: self.name_id(tags.get("Event")),
            date: tags.date().map_or(0, date_code),
            round: Round::of(tags),
            ratings: [Color::White, Color::Black].map(|color| tags.rating(color).unwrap_or(0)),
            eco: tags.get("ECO").and_then(eco_code).unwrap_or(0),
            result: RESULTS.iter().position(|&own| own == result).unwrap_or_default() as u8,
            speed: tags
                .speed()
                .and_then(|speed| SPEEDS.iter().position(|&own| own == speed))
                .map_or(0, |place| place as u8 + 1),
            is_oversize: piece.kind == PieceKind::Oversize,
        };
        let themes = tags.get("Themes");
        let difficulty = tags.get("Rating").and_then(|text| text.trim().parse().ok());
        if themes.is_some() || difficulty.is_some() {
            let themes = self.name_id(themes);
            let index = self.table.rows.len();
            self.table.exercises.push(ExerciseRow { index, themes, difficulty: difficulty.unwrap_or(0) });
        }
        let markers = Markers::of(tags);
        if markers != Markers::default() {
            self.table.markers.resize(self.table.rows.len(), Markers::default());
            self.table.markers.push(markers);
        }
        self.table.rows.push(row);
    }

    pub(super) fn finish(self) -> Rows {
        let mut table = self.table;
        table.markers.shrink_to_fit();
        table.exercises.shrink_to_fit();
        table.rows.shrink_to_fit();
        table.names.text.shrink_to_fit();
        table.names.ends.shrink_to_fit();
        table
    }
}
