//! Which games are a player's, and with which colour.

use std::io;

use shakmaty::{ByColor, Color};

use crate::{
    collection::{Block, Filter, FilterError},
    text::folded,
};

pub(crate) struct Player {
    typed: String,
    filters: ByColor<Filter>,
}

/// A side of a game that has a name like the player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seat {
    /// The game's index in its source.
    pub(crate) game: usize,
    pub(crate) color: Color,
}

impl Player {
    pub(crate) fn new(typed: &str) -> Result<Self, FilterError> {
        let typed = typed.trim();
        if typed.is_empty() {
            return Err(FilterError { name: "player", reason: "expected a name".into() });
        }
        let filter = |side| Filter::of_flags(&[(side, typed.to_owned())]);
        Ok(Self {
            typed: typed.to_owned(),
            filters: ByColor { white: filter("white")?, black: filter("black")? },
        })
    }

    pub(crate) fn name(&self) -> &str {
        &self.typed
    }

    /// The seats in a block, which needs its rows, in the order of the games.
    pub(crate) fn seats(&self, block: &Block) -> io::Result<Vec<Seat>> {
        let mut seats = Vec::new();
        for color in Color::ALL {
            let hits = self.filters[color].hits(block)?;
            seats.extend(hits.iter().map(|hit| Seat { game: block.extent.first + hit.index, color }));
        }
        seats.sort_by_key(|seat| seat.game);
        Ok(seats)
    }

    /// A filter takes any part of a name, but `Berg` does not mean Bergman where there is a Berg.
    /// This drops what is only part of a longer word, unless that is all there is.
    pub(crate) fn keep_meant<T>(&self, found: &mut Vec<T>, name_of: impl Fn(&T) -> &str) {
        let typed = folded(&self.typed);
        let is_meant = |one: &T| !is_only_inside_words(&typed, &folded(name_of(one)));
        if found.iter().any(is_meant) {
            found.retain(is_meant);
        }
    }
}

fn is_only_inside_words(part: &str, name: &str) -> bool {
    // An initial, as in `Berg, A`, is meant to be the start of a longer word.
    let ends_in_initial = part.rsplit([' ', ',']).next().is_some_and(|word| word.len() <= 2 && word != part);
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_inside = |(at, _): (usize, &str)| {
        name[..at].ends_with(in_word) || (name[at + part.len()..].starts_with(in_word) && !ends_in_initial)
    };
    name.contains(part) && name.match_indices(part).all(is_inside)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_name_wins_over_part_of_one() {
        for (typed, found, meant) in [
            ("rival1", &["rival1", "rival10", "Rival1", "rival1_b"][..], &["rival1", "Rival1"][..]),
            ("berg", &["Berg, Anna", "Bergman, Per", "Anna Bérg"], &["Berg, Anna", "Anna Bérg"]),
            ("Berg, A", &["Berg, A.", "Berg, Anna", "A. Berg"], &["Berg, A.", "Berg, Anna", "A. Berg"]),
            ("asparo", &["Kasparov, G"], &["Kasparov, G"]),
        ] {
            let mut names = found.to_vec();
            Player::new(typed).unwrap().keep_meant(&mut names, |name| name);
            assert_eq!(names, meant);
        }
    }
}
