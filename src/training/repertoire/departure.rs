//! Where games left the repertoire.

use std::{cmp::Reverse, collections::HashMap};

use serde::Serialize;

use super::{EntryId, Repertoire, spell_choices};
use crate::{
    game::Game,
    library::Match,
    order::OrderBy,
    rules::{Play, Position, Style},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LeftBy {
    Player,
    Opponent,
    /// The repertoire has no move there.
    End,
}

/// The last position of a game's main line that the repertoire has.
#[derive(Clone, Debug)]
pub(crate) struct Departure {
    pub(crate) ply: usize,
    pub(crate) position: Position,
    /// None where the game stops inside the repertoire.
    pub(crate) left_by: Option<LeftBy>,
    pub(crate) played: Option<Play>,
    pub(crate) expected: Vec<Play>,
    pub(crate) entry: EntryId,
}

/// The games that left in one position with one move.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// That of its first game.
    pub(crate) departure: Departure,
    /// Each with the ply of the position that it left from.
    pub(crate) games: Vec<Match>,
}

impl Repertoire {
    /// None for a game that has no position of the repertoire, as from another start.
    pub(crate) fn departure(&self, game: &Game) -> Option<Departure> {
        if game.unplayable.is_some() {
            return None;
        }
        let in_repertoire = |(ply, id)| Some((ply, id, self.find(&game[id].position)?));
        let (ply, id, entry) = game.main_line().enumerate().filter_map(in_repertoire).last()?;
        let position = game[id].position.clone();
        let expected: Vec<_> = self.entries[entry].moves.iter().map(|book_move| book_move.play).collect();
        let played = game[id].next().and_then(|next| game[next].played());
        let left_by = if played.is_none() {
            None
        } else if expected.is_empty() {
            Some(LeftBy::End)
        } else if position.turn() == self.side {
            Some(LeftBy::Player)
        } else {
            Some(LeftBy::Opponent)
        };
        Some(Departure { ply, position, left_by, played, expected, entry })
    }
}

impl Departure {
    pub(crate) fn describe(&self, style: Style) -> String {
        let played = self.played.map(|play| self.position.spell_numbered(play, style)).unwrap_or_default();
        let number = self.position.move_number().dotted();
        let expected = format!("{number} {}", spell_choices(&self.position, &self.expected, style));
        match self.left_by {
            Some(LeftBy::Player) => format!("You left the repertoire with {played}; it has {expected}"),
            Some(LeftBy::Opponent) => {
                format!("Your opponent left the repertoire with {played}; it has {expected}")
            }
            Some(LeftBy::End) => format!("The repertoire ends before {played}"),
            None => "The game stops inside the repertoire".into(),
        }
    }
}

/// Groups the departures from one repertoire, the commonest first. Games that reach the end of a
/// line are one group, whatever they played next.
pub(crate) fn group_departures(departures: impl IntoIterator<Item = (Match, Departure)>) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    let mut places = HashMap::new();
    for (game, departure) in departures {
        let game = game.at_ply(departure.ply);
        let is_end = departure.left_by == Some(LeftBy::End);
        let played = if is_end { None } else { departure.played };
        let place = *places.entry((departure.entry, is_end, played)).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Group { departure, games: Vec::new() });
        }
        groups[place].games.push(game);
    }
    groups.order_by_key(|group| Reverse(group.games.len()));
    groups
}
