//! What a job has found: sections of rows that lead to games. The shell writes a document as text,
//! JSON or a page, and the viewer shows it as an outline.

mod json;
mod page;
mod text;

use std::{fmt, path::PathBuf};

use shakmaty::Color;

pub(crate) use self::{json::game_json, page::PAGE_STYLE};
use crate::{
    game::{Date, Game},
    library::{Library, Match},
    rules::{Play, Position},
    text::grouped,
};

#[derive(Clone)]
pub(crate) struct Document {
    pub(crate) title: String,
    /// What it covers; may be empty.
    pub(crate) subtitle: String,
    /// Sentences that stand before the sections.
    pub(crate) notes: Vec<String>,
    pub(crate) sections: Vec<Section>,
    /// The fields that its JSON object has besides the sections.
    pub(crate) json: serde_json::Value,
    /// Where its games are, which gives them their numbers.
    pub(crate) library: Library,
}

impl Document {
    pub(crate) fn new(title: impl Into<String>, library: &Library) -> Self {
        Self {
            title: title.into(),
            subtitle: String::new(),
            notes: Vec::new(),
            sections: Vec::new(),
            json: serde_json::json!({}),
            library: library.clone(),
        }
    }

    pub(crate) fn heading(&self) -> String {
        if self.subtitle.is_empty() {
            self.title.clone()
        } else {
            format!("{}: {}", self.title, self.subtitle)
        }
    }
}

/// One of a row's games, named for a reader who cannot open it.
#[derive(Clone, Debug)]
pub(crate) struct Example {
    pub(crate) game: Match,
    /// The players, date and result, and the move if the finding is about one.
    pub(crate) caption: String,
    /// The game's web address, if its tags give one.
    pub(crate) link: Option<String>,
    /// The game itself, for a page that shows it on a board.
    pub(crate) replay: Option<Game>,
}

/// A position that a row leads to, by its moves.
#[derive(Clone, Debug)]
pub(crate) struct BoardLink {
    pub(crate) start: Position,
    pub(crate) plays: Vec<Play>,
    /// One more move, which the repertoire lacks.
    pub(crate) reply: Option<Play>,
    /// The side whose repertoire or games these are.
    pub(crate) side: Color,
    pub(crate) within: Within,
    /// The file and the name of the opponent whom this line of a repertoire is prepared for.
    pub(crate) against: Option<(PathBuf, String)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Within {
    Repertoire(PathBuf),
    /// A player's name.
    GamesOf(String),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Column {
    pub(super) key: &'static str,
    pub(crate) title: &'static str,
}

pub(crate) const fn column(key: &'static str, title: &'static str) -> Column {
    Column { key, title }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Shape {
    #[default]
    Table,
    /// A table whose rows are ranked, so that the first few of each group will do.
    Ranked,
    /// Sentences with their examples.
    Numbered,
    /// One whole line to a row, right under the document's heading.
    Lines,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Section {
    /// Its name in JSON, which leaves out a section that has none.
    pub(crate) key: &'static str,
    pub(crate) title: String,
    /// How to read it; may be empty.
    pub(crate) note: String,
    pub(crate) columns: &'static [Column],
    /// Those of one group stand together.
    pub(crate) rows: Vec<Row>,
    pub(crate) shape: Shape,
    pub(crate) curves: Vec<Curve>,
    /// So many rows at the end of a ranked table matter too little to be shown unasked.
    pub(crate) folded: usize,
}

impl Section {
    pub(crate) fn new(key: &'static str, title: impl Into<String>, columns: &'static [Column]) -> Self {
        Self { key, title: title.into(), columns, ..Self::default() }
    }

    /// How many rows of a group are shown, where a ranked table shows its `top` ones.
    pub(crate) fn shown_of(&self, group: &[Row], top: usize) -> usize {
        if self.shape == Shape::Ranked {
            group.len().saturating_sub(self.folded).min(top)
        } else {
            group.len()
        }
    }

    /// The rows, group by group.
    pub(crate) fn groups(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(|a, b| a.group == b.group)
    }

    pub(super) fn value(&self, row: &Row, key: &str) -> Option<f64> {
        row.values.get(self.columns.iter().position(|column| column.key == key)?)?.number()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// A subheading, such as a colour or a speed.
    pub(crate) group: Option<String>,
    pub(crate) label: String,
    /// One for each column.
    pub(crate) values: Vec<Value>,
    /// Oldest first, each with the ply to open it at. A game comes once for each move that counts.
    pub(crate) games: Vec<Match>,
    pub(crate) examples: Vec<Example>,
    /// The position that it is about.
    pub(crate) board: Option<BoardLink>,
    /// Its JSON, where that is not simply its label, values and games.
    pub(crate) json: Option<serde_json::Value>,
}

impl Row {
    pub(crate) fn new(label: impl Into<String>, values: Vec<Value>, games: Vec<Match>) -> Self {
        Self {
            group: None,
            label: label.into(),
            values,
            games,
            examples: Vec::new(),
            board: None,
            json: None,
        }
    }

    pub(crate) fn under(self, group: &str) -> Self {
        Self { group: Some(group.to_owned()), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Value {
    Count(usize),
    /// From 0 to 100.
    Percent(f64),
    Rating(i32),
    Unknown,
}

impl Value {
    pub(crate) fn percent(share: Option<f64>) -> Self {
        share.map_or(Self::Unknown, |share| Self::Percent((1000.0 * share).round() / 10.0))
    }

    pub(super) fn number(self) -> Option<f64> {
        match self {
            Self::Count(count) => Some(count as f64),
            Self::Percent(percent) => Some(percent),
            Self::Rating(rating) => Some(rating.into()),
            Self::Unknown => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Count(count) => grouped(count),
            Self::Percent(percent) => format!("{percent:.1}%"),
            Self::Rating(rating) => rating.to_string(),
            Self::Unknown => "-".into(),
        })
    }
}

/// A rating from day to day.
#[derive(Clone, Debug)]
pub(crate) struct Curve {
    pub(crate) name: String,
    pub(crate) points: Vec<(Date, u16)>,
}
