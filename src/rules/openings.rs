//! Opening names, by position. They come from lichess's CC0 list.

use std::{cmp::Reverse, collections::HashMap, fmt, sync::OnceLock};

use shakmaty::{Chess, Position as _, san::San};

use super::{Play, Position, Variant};

const LIST: &str = include_str!("../../data/openings.tsv");

/// The longest named opening is shorter than this.
pub(crate) const OPENING_PLIES: usize = 40;

static BY_KEY: OnceLock<HashMap<u64, Opening>> = OnceLock::new();

static NEXT_BY_KEY: OnceLock<HashMap<u64, Vec<NamedMove>>> = OnceLock::new();

/// A move towards named openings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NamedMove {
    pub(crate) play: Play,
    /// The nearest one that it leads to.
    pub(crate) opening: Opening,
    plies_to_it: usize,
    /// How many it leads to.
    lines: usize,
}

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

fn add_moves(row: &'static str, all: &mut HashMap<u64, Vec<NamedMove>>) -> Option<()> {
    let (_, opening) = read_row(row)?;
    let mut position = Position::default();
    let plays = position.parse_line(row.rsplit('\t').next()?.split(' '))?;
    for (ply, &play) in plays.iter().enumerate() {
        let new = NamedMove { play, opening, plies_to_it: plays.len() - ply, lines: 1 };
        let moves = all.entry(position.key()).or_default();
        match moves.iter_mut().find(|known| known.play == play) {
            Some(known) if new.plies_to_it < known.plies_to_it => {
                *known = NamedMove { lines: known.lines + 1, ..new }
            }
            Some(known) => known.lines += 1,
            None => moves.push(new),
        }
        position.play(play);
    }
    Some(())
}

/// The first call is slow.
fn known_moves(position: &Position) -> &'static [NamedMove] {
    if position.variant() != Variant::Standard {
        return &[];
    }
    let all = NEXT_BY_KEY.get_or_init(|| {
        let mut all = HashMap::new();
        LIST.lines().for_each(|row| _ = add_moves(row, &mut all));
        all
    });
    all.get(&position.key()).map_or(&[], Vec::as_slice)
}

/// Whether a position has a name, or lies on the way to one that has.
pub(crate) fn is_in_book(position: &Position) -> bool {
    Opening::of(position).is_some() || !known_moves(position).is_empty()
}

impl Opening {
    /// The moves that lead on to named openings, those with most lines first.
    pub(crate) fn moves_from(position: &Position) -> Vec<NamedMove> {
        let mut moves = known_moves(position).to_vec();
        for named in &mut moves {
            named.opening = Self::of(&position.after(named.play)).unwrap_or(named.opening);
        }
        moves.sort_by_key(|named| Reverse(named.lines));
        moves
    }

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
