//! Reads an engine's `info` and `option` lines.

use super::Variation;
use crate::{
    game::Score,
    rules::{Language, Play, Position},
};

#[derive(Default)]
pub(super) struct Info {
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    /// The line's place among the engine's best, from 0.
    pub(super) rank: usize,
    /// Whether the score is only a lower or upper bound.
    pub(super) is_bound: bool,
    pub(super) score: Option<Score>,
    /// As far as they are legal.
    pub(super) plays: Vec<Play>,
}

/// A move in UCI's notation, if it is legal.
pub(super) fn legal_move(position: &Position, text: &str) -> Option<Play> {
    position.parse_move(text, Language::English).ok().filter(|&play| play != Play::Null)
}

impl Info {
    /// None for any other line, and for one that is damaged or about another position.
    pub(super) fn parse(line: &str, position: &Position) -> Option<Self> {
        let mut words = line.strip_prefix("info ")?.split(' ');
        let mut info = Self::default();
        let mover = position.turn();
        while let Some(word) = words.next() {
            match word {
                "string" => break,
                "depth" => info.depth = Some(words.next()?.parse().ok()?),
                // A count that has overflowed does not spoil the score beside it.
                "nodes" => info.nodes = words.next()?.parse().ok(),
                "multipv" => info.rank = words.next()?.parse::<usize>().ok()?.saturating_sub(1),
                "lowerbound" | "upperbound" => info.is_bound = true,
                "cp" => {
                    let for_mover: i32 = words.next()?.parse().ok()?;
                    info.score = Some(Score::Centipawns(for_mover.saturating_mul(mover.fold_wb(1, -1))));
                }
                "mate" => {
                    let moves: i32 = words.next()?.parse().ok()?;
                    let winner = if moves > 0 { mover } else { !mover };
                    info.score = Some(Score::Mate { winner, moves: moves.unsigned_abs() });
                }
                "pv" => {
                    info.plays = legal_line(position, words.clone());
                    let has_moves = words.clone().next().is_some();
                    if has_moves && info.plays.is_empty() {
                        return None;
                    }
                }
                _ => {}
            }
        }
        Some(info)
    }

    /// The scored line, unless the score is a bound or comes with no move.
    pub(super) fn variation(&self) -> Option<Variation> {
        if self.is_bound || self.plays.is_empty() {
            return None;
        }
        Some(Variation { score: self.score?, plays: self.plays.clone() })
    }
}

fn legal_line<'a>(position: &Position, words: impl Iterator<Item = &'a str>) -> Vec<Play> {
    let mut position = position.clone();
    let mut plays = Vec::new();
    for word in words {
        let Some(play) = legal_move(&position, word) else { break };
        position.play(play);
        plays.push(play);
    }
    plays
}

pub(super) struct EngineOption {
    /// In the engine's own spelling, since some engines ignore any other.
    name: String,
    is_button: bool,
    /// What a `combo` can be set to.
    pub(super) choices: Vec<String>,
    /// The value that was last sent.
    value: Option<String>,
}

impl EngineOption {
    /// Reads an `option` line whose words are one space apart.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let (name, details) = line.strip_prefix("option name ")?.split_once(" type ")?;
        Some(Self {
            name: name.to_owned(),
            is_button: details.starts_with("button"),
            choices: details.split(" var ").skip(1).map(str::to_lowercase).collect(),
            value: None,
        })
    }

    /// Neither case nor the kind of white space matters.
    pub(super) fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase().split_whitespace().eq(name.to_lowercase().split_whitespace())
    }

    /// The command that sets the value; none if the engine has it already.
    pub(super) fn change_to(&mut self, value: &str) -> Option<String> {
        if self.is_button {
            return Some(format!("setoption name {}", self.name));
        }
        if self.value.as_deref() == Some(value) {
            return None;
        }
        self.value = Some(value.to_owned());
        Some(format!("setoption name {} value {}", self.name, value.replace(['\n', '\r'], " ")))
    }
}
