//! A report as plain sections and rows, which the text, the page, JSON and the viewer all draw.

use std::fmt;

use shakmaty::ByColor;

use super::results::Score;
use crate::{
    game::Date,
    library::Match,
    text::{counted, grouped},
};

#[derive(Clone, Debug)]
pub(crate) struct PlayerReport {
    /// As most of the games spell it.
    pub(crate) player: String,
    /// At most five, the surest first.
    pub(crate) findings: Vec<Finding>,
    pub(crate) sections: Vec<Section>,
    /// Sentences about which games count.
    pub(crate) notes: Vec<String>,
    pub(super) period: Option<(Date, Date)>,
    pub(super) scores: ByColor<Score>,
    pub(super) lost_on_time: usize,
    pub(super) reviewed: usize,
    /// How many possible weaknesses were tested.
    pub(super) comparisons: usize,
}

/// The name of each source, where games must say which they are from; else empty.
pub(crate) type SourceNames<'a> = &'a [String];

impl PlayerReport {
    pub(super) fn games(&self) -> usize {
        self.scores.white.games + self.scores.black.games
    }

    /// The games that it covers, in one line.
    pub(crate) fn subtitle(&self) -> String {
        let mut text =
            if self.games() == 1 { "1 game".into() } else { format!("{} games", grouped(self.games())) };
        match self.period {
            Some((first, last)) if first == last => text += &format!(", {first}"),
            Some((first, last)) => text += &format!(", {first} to {last}"),
            None => {}
        }
        if self.reviewed > 0 {
            text += &format!("; {} reviewed", grouped(self.reviewed));
        }
        text
    }

    /// What stands under the findings, or in their place.
    pub(crate) fn findings_note(&self) -> String {
        let tested = counted(self.comparisons, "comparison");
        match (self.findings.len(), self.comparisons) {
            (_, 0) => "There are too few games to tell a weakness from chance.".into(),
            (0, _) => format!("In {tested}, no weakness stands out from chance. Take the tables as hints."),
            _ => format!("These stand out from chance in {tested}. Other differences in the tables may not."),
        }
    }
}

/// A weakness that chance does not explain.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) sentence: String,
    /// All the games, or moves, that it counts; oldest first.
    pub(crate) games: Vec<Match>,
    pub(crate) examples: Vec<Example>,
    /// The key of the section that has its figures.
    pub(super) topic: &'static str,
    /// How often chance alone gives as much, allowing for the number of comparisons.
    pub(super) chance: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Example {
    pub(crate) game: Match,
    /// The players, date and result, and the move if the finding is about one.
    pub(crate) caption: String,
    /// The game's web address, if its tags give one.
    pub(super) link: Option<String>,
}

impl Example {
    /// `game 12`, or `game 12 of club.pgn`.
    pub(super) fn name(&self, sources: SourceNames) -> String {
        match sources.get(self.game.source as usize) {
            Some(source) => format!("game {} of {source}", self.game.game + 1),
            None => format!("game {}", self.game.game + 1),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Column {
    pub(super) key: &'static str,
    pub(crate) title: &'static str,
}

pub(super) const fn column(key: &'static str, title: &'static str) -> Column {
    Column { key, title }
}

pub(super) const GAMES: Column = column("games", "Games");
pub(super) const PLAYER: Column = column("player", "Player");
pub(super) const OPPONENTS: Column = column("opponents", "Opponents");

#[derive(Clone, Debug)]
pub(crate) struct Section {
    /// Its name in JSON.
    pub(super) key: &'static str,
    pub(crate) title: &'static str,
    /// How to read it; may be empty.
    pub(crate) note: &'static str,
    pub(crate) columns: &'static [Column],
    /// Those of one group stand together.
    pub(crate) rows: Vec<Row>,
    /// Whether its rows are ranked, so that the first few of each group will do.
    pub(crate) is_ranked: bool,
    pub(super) curves: Vec<Curve>,
}

impl Section {
    pub(super) fn new(key: &'static str, title: &'static str, columns: &'static [Column]) -> Self {
        Self { key, title, note: "", columns, rows: Vec::new(), is_ranked: false, curves: Vec::new() }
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
}

impl Row {
    pub(super) fn new(label: impl Into<String>, values: Vec<Value>, games: Vec<Match>) -> Self {
        Self { group: None, label: label.into(), values, games }
    }

    pub(super) fn under(self, group: &str) -> Self {
        Self { group: Some(group.to_owned()), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    Count(usize),
    /// From 0 to 100.
    Percent(f64),
    Rating(i32),
    Unknown,
}

impl Value {
    pub(super) fn percent(share: Option<f64>) -> Self {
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
pub(super) struct Curve {
    pub(super) name: String,
    pub(super) points: Vec<(Date, u16)>,
}

pub(super) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut count = 0;
    let sum: f64 = values.into_iter().inspect(|_| count += 1).sum();
    (count > 0).then(|| sum / f64::from(count))
}

/// A share as a sentence gives it.
pub(super) fn in_percent(share: Option<f64>) -> String {
    format!("{:.0}%", 100.0 * share.unwrap_or_default())
}
