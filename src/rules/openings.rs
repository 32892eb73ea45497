//! Opening names, by position. They come from lichess's CC0 list.

use std::{collections::HashMap, fmt, sync::OnceLock};

use shakmaty::{Chess, Position as _, san::San};

use super::{Position, Variant};

const LIST: &str = include_str!("../../data/openings.tsv");

/// The longest named opening is shorter than this.
pub(crate) const OPENING_PLIES: usize = 40;

static BY_KEY: OnceLock<HashMap<u64, Opening>> = OnceLock::new();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Opening {
    pub(crate) eco: &'static str,
    pub(crate) name: &'static str,
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.eco, self.name)
    }
}

fn read_row(row: &'static str) -> Option<(u64, Opening)> {
    let (eco, rest) = row.split_once('\t')?;
    let (name, moves) = rest.split_once('\t')?;
    let mut position = Chess::default();
    for san in moves.split(' ') {
        let san = San::from_ascii(san.trim_end_matches(['+', '#']).as_bytes()).ok()?;
        position.play_unchecked(san.to_move(&position).ok()?);
    }
    Some((Position::from(position).key(), Opening { eco, name }))
}

impl Opening {
    /// Reads the list, unless that has been done. It is too slow to do while a frame is drawn.
    pub(crate) fn load() -> &'static HashMap<u64, Self> {
        BY_KEY.get_or_init(|| LIST.lines().rev().filter_map(read_row).collect())
    }

    /// The opening that the list gives for exactly this position.
    pub(crate) fn of(position: &Position) -> Option<Self> {
        if position.variant() != Variant::Standard {
            return None;
        }
        Self::load().get(&position.key()).copied()
    }

    /// As [`Self::of`], for a caller that must not wait: none until the list is loaded.
    pub(crate) fn of_if_loaded(position: &Position) -> Option<Self> {
        if Self::are_loaded() { Self::of(position) } else { None }
    }

    pub(crate) fn are_loaded() -> bool {
        BY_KEY.get().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_read() {
        assert_eq!(LIST.lines().find(|row| read_row(row).is_none()), None);
    }

    #[test]
    fn a_transposition_has_the_same_name() {
        for moves in ["d4 Nf6 c4 e6 Nc3 Bb4", "c4 e6 Nc3 Nf6 d4 Bb4"] {
            let plays = Position::default().parse_line(moves.split(' ')).unwrap();
            let end = plays.into_iter().fold(Position::default(), |position, play| position.after(play));
            assert_eq!(Opening::of(&end).unwrap().to_string(), "E20 Nimzo-Indian Defense");
        }
    }
}
