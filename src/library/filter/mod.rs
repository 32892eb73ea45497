//! The filters of a search, and the games of a block that pass them.

mod builder;
mod material;
mod opening;
mod pattern;
mod pieces;
mod played;
mod position;
mod structure;
mod table;
mod tags;
mod themes;
mod typed;
mod value;
mod when;

#[cfg(test)]
mod tests;

use std::{io, sync::Arc};

use shakmaty::Color;

use self::{
    builder::AnyOf,
    builder::{FilterBuilder, Mirroring},
    position::WantedPosition,
    value::BadValue,
};
use super::{Block, Needs, ScanError, index::Packed, names::NameQuery};
use crate::rules::{Position, Variant};

pub(crate) use material::material_term;
pub(crate) use structure::structure_term;
pub(crate) use table::FILTERS;
pub(crate) use themes::THEMES;

/// A game that has passed so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hit {
    /// Its index in the block.
    pub(crate) index: usize,
    /// Where its moves first match.
    pub(crate) ply: Option<u32>,
    /// The move that it played from the filter's position.
    pub(super) next: Option<Packed>,
}

impl Hit {
    pub(super) fn of_game(index: usize) -> Self {
        Self { index, ply: None, next: None }
    }

    /// Tells whether a test found the game at a ply. The first test that does says where it opens.
    fn found_at(&mut self, ply: Option<usize>) -> bool {
        self.ply = self.ply.or(ply.map(|ply| ply as u32));
        ply.is_some()
    }
}

/// Something that a game must have.
trait Test: Send + Sync {
    /// Most tests look at the moves alone.
    fn needs(&self) -> Needs {
        Needs::LINES
    }

    /// Whether the unread part of a broken game might have passed it.
    fn searches_moves(&self) -> bool {
        self.needs().lines
    }

    /// Removes the hits that fail, and keeps the others in order.
    fn narrow(&self, block: &Block, hits: &mut Vec<Hit>) -> io::Result<()>;
}

/// A filter as it was given. A bare word has no name.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Term {
    name: Option<&'static str>,
    value: String,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum FilterError {
    #[error("{name}: {reason}")]
    Value { name: &'static str, reason: BadValue },
    #[error("{0}: try {names}", names = FILTERS.iter().map(|filter| filter.name).collect::<Vec<_>>().join(" "))]
    Unknown(String),
    #[error("the board gives the position here")]
    SecondPosition,
}

/// Filters that must all hold.
#[derive(Clone, Default)]
pub(crate) struct Filter {
    terms: Vec<Term>,
    tests: Vec<Arc<dyn Test>>,
    /// The position that a match opens at, and that the explorer counts from.
    target: Option<WantedPosition>,
    /// With `either-side` the tests look for the position or its mirror image, so it may be missed.
    is_target_optional: bool,
    variant: Option<Variant>,
    player: Option<NameQuery>,
    knows_people: bool,
    is_unique: bool,
    counts_variations: bool,
}

impl PartialEq for Filter {
    fn eq(&self, other: &Self) -> bool {
        self.terms == other.terms && self.target == other.target
    }
}

/// A typed filter about a position, with the variant that its games are of.
fn term_in_variant(position: &Position, term: &str) -> Option<String> {
    match position.variant() {
        Variant::Dobutsu => None,
        Variant::Standard | Variant::Chess960 => Some(term.to_owned()),
        variant => Some(format!("variant:{} {term}", variant.into_str().replace(' ', ""))),
    }
}

impl Filter {
    /// The filter of flags and their values. A switch has an empty value.
    pub(crate) fn of_flags(flags: &[(&'static str, String)]) -> Result<Self, FilterError> {
        Self::of_terms(
            flags.iter().map(|(name, value)| Term { name: Some(name), value: value.clone() }).collect(),
        )
    }

    /// Reads what is typed over the game list: words, and filters such as `year:1990-1999` or
    /// `moves:"e4 c5"`.
    pub(crate) fn parse(typed: &str) -> Result<Self, FilterError> {
        Self::of_terms(typed::terms(typed)?)
    }

    /// The same, where the position is given already.
    pub(crate) fn parse_without_position(typed: &str) -> Result<Self, FilterError> {
        let filter = Self::parse(typed)?;
        if filter.target.is_some() {
            return Err(FilterError::SecondPosition);
        }
        Ok(filter)
    }

    pub(crate) fn of_player(name: &str) -> Self {
        // Any text is a name, so this cannot fail.
        Self::of_flags(&[("player", name.to_owned())]).unwrap_or_default()
    }

    /// Whether it names a player, and it is not yet known who is meant.
    pub(crate) fn has_open_names(&self) -> bool {
        !self.knows_people
            && self.terms.iter().any(|term| matches!(term.name, Some("player" | "white" | "black")))
    }

    /// The same, with each name narrowed to the spellings of one person, and each game once.
    pub(super) fn with_one_person_for_each_name(
        &self,
        spellings_of: &dyn Fn(&str) -> Result<Vec<String>, ScanError>,
    ) -> Result<Self, ScanError> {
        if !self.has_open_names() {
            return Ok(self.clone());
        }
        let mut builder = FilterBuilder::new(Mirroring::AsGiven);
        for term in &self.terms {
            let side = match term.name {
                Some("player") => None,
                Some("white") => Some(Color::White),
                Some("black") => Some(Color::Black),
                _ => continue,
            };
            tags::require_player(&mut builder, NameQuery::exactly(spellings_of(&term.value)?), side);
        }
        let tests = [builder.tests, self.tests.clone()].concat();
        Ok(Self { tests, player: builder.player, is_unique: true, knows_people: true, ..self.clone() })
    }

    /// The filter of the games in which a player has exactly this name.
    pub(crate) fn of_spelling(name: &str) -> Self {
        let mut builder = FilterBuilder::new(Mirroring::AsGiven);
        tags::require_player(&mut builder, NameQuery::exactly(vec![name.into()]), None);
        Self { terms: vec![Term { name: None, value: name.into() }], tests: builder.tests, ..Self::default() }
    }

    fn of_terms(terms: Vec<Term>) -> Result<Self, FilterError> {
        let mut given = FilterBuilder::new(Mirroring::AsGiven);
        given.read(&terms)?;
        let is_mirrored_too = given.is_either_side && given.is_one_sided;
        let target = given.targets.last().cloned();
        let tests = if is_mirrored_too {
            let mut mirrored = FilterBuilder::new(Mirroring::Mirrored);
            mirrored.read(&terms)?;
            let ways = AnyOf(vec![given.take_move_tests(), mirrored.take_move_tests()]);
            given.require(ways);
            given.tests
        } else {
            given.targets.pop();
            let on_moves = given.take_move_tests();
            [given.tests, on_moves].concat()
        };
        Ok(Self {
            terms,
            tests,
            target,
            is_target_optional: is_mirrored_too,
            variant: given.variant,
            player: given.player,
            knows_people: false,
            is_unique: given.is_unique,
            counts_variations: given.counts_variations,
        })
    }

    /// The same filters, for games of this position's variant that also reach it.
    pub(crate) fn reaching(mut self, position: Position) -> Self {
        let earlier = self.target.replace(WantedPosition::new(position, self.counts_variations));
        if !self.is_target_optional
            && let Some(earlier) = earlier
        {
            self.tests.push(Arc::new(earlier));
        }
        self.is_target_optional = false;
        self
    }

    /// The same filters for the explorer: games reach the position, or else their variant's start.
    pub(crate) fn with_position(self) -> Self {
        if self.target.is_some() {
            let target = self.target.map(WantedPosition::with_fixed_turn);
            return Self { is_target_optional: false, target, ..self };
        }
        let start = Position::start(self.variant.unwrap_or_default());
        self.reaching(start)
    }

    /// The same with the other side to move, if the position was given without one.
    pub(super) fn with_other_turn(&self) -> Option<Self> {
        Some(Self { target: Some(self.target.as_ref()?.with_other_turn()?), ..self.clone() })
    }

    pub(crate) fn position(&self) -> Option<&Position> {
        self.target.as_ref().map(WantedPosition::position)
    }

    /// Whether every game passes.
    pub(crate) fn is_empty(&self) -> bool {
        self.terms.is_empty() && self.target.is_none()
    }

    /// Whether a game's place is just after a move that it looks for.
    pub(crate) fn finds_a_move(&self) -> bool {
        let is_of_moves = |term: &Term| match term.name {
            Some("theme") => {
                themes::named(&term.value).is_some_and(|theme| theme.forms[0].starts_with("played:"))
            }
            name => name == Some("played"),
        };
        self.target.is_none() && self.terms.iter().any(is_of_moves)
    }

    /// The names that it asks for, each with whether it may be an event's.
    pub(super) fn names(&self) -> impl Iterator<Item = (&str, bool)> {
        self.terms.iter().filter_map(|term| match term.name {
            Some("player" | "white" | "black") => Some((term.value.as_str(), false)),
            None if term.value.chars().all(char::is_alphabetic) => Some((term.value.as_str(), true)),
            _ => None,
        })
    }

    /// The words that it looks for in the themes of puzzles.
    pub(super) fn puzzle_themes(&self) -> impl Iterator<Item = &str> {
        let themes =
            self.terms.iter().filter(|term| term.name == Some("theme")).map(|term| term.value.as_str());
        themes.filter(|name| themes::named(name).is_none())
    }

    /// The same, with each game once.
    pub(crate) fn without_copies(mut self) -> Self {
        self.terms.push(Term { name: Some("unique"), value: String::new() });
        Self { is_unique: true, ..self }
    }

    /// Whether only the first copy of a game counts. [`Self::hits`] cannot see that in one block.
    pub(crate) fn is_unique(&self) -> bool {
        self.is_unique
    }

    /// Whether it looks for something that the unread part of a broken game might hold.
    pub(crate) fn searches_moves(&self) -> bool {
        self.target.is_some() || self.tests.iter().any(|test| test.searches_moves())
    }

    /// Whether it passes over the games of variants, without having been asked to.
    pub(crate) fn is_for_chess_only(&self) -> bool {
        self.variant.is_none()
            && self.searches_moves()
            && self.target.as_ref().is_none_or(WantedPosition::is_chess)
    }

    pub(crate) fn needs(&self) -> Needs {
        let for_target = if self.target.is_some() { Needs::LINES } else { Needs::default() };
        self.tests.iter().fold(for_target, |needs, test| needs.and(test.needs()))
    }

    /// The name of that player, as it was given.
    pub(crate) fn player_name(&self) -> Option<&str> {
        self.terms.iter().find(|term| term.name == Some("player")).map(|term| term.value.trim())
    }

    /// The player whose games the explorer splits by colour.
    pub(crate) fn player(&self) -> Option<&NameQuery> {
        self.player.as_ref()
    }

    /// Every move that a hit has from the position, if its variations count and it has any.
    pub(super) fn moves_in_variations(&self, block: &Block, hit: Hit) -> Option<Vec<Packed>> {
        Some(self.target.as_ref()?.find_in_tree(block.lines.as_ref()?, hit.index)?.moves)
    }

    /// The games of a block that pass, in file order.
    pub(crate) fn hits(&self, block: &Block) -> io::Result<Vec<Hit>> {
        let mut hits: Vec<_> = (0..block.extent.games).map(Hit::of_game).collect();
        // The tests of tags come first, since they are the quickest.
        let on_tags = self.tests.iter().filter(|test| !test.needs().lines).map(Arc::as_ref);
        let on_target =
            self.target.iter().filter(|_| !self.is_target_optional).map(|target| target as &dyn Test);
        let on_moves = self.tests.iter().filter(|test| test.needs().lines).map(Arc::as_ref);
        for test in on_tags.chain(on_target).chain(on_moves) {
            if !hits.is_empty() {
                test.narrow(block, &mut hits)?;
            }
        }
        // A variant alone stands for its start.
        if self.variant.is_some() {
            for hit in &mut hits {
                hit.found_at(Some(0));
            }
        }
        Ok(hits)
    }
}
