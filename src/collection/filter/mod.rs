//! The filters of a search, and the games of a block that pass them.

mod pattern;
mod position;
mod table;
mod tags;
mod typed;

use std::{fmt, io, sync::Arc};

pub(crate) use table::{Definition, FILTERS};

use self::position::Target;
use super::{Block, Needs, index::Packed, names::NameQuery};
use crate::rules::{Position, Variant};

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

/// Something that a game must have.
trait Test: Send + Sync {
    fn needs(&self) -> Needs;

    /// Removes the hits that fail. A test of the moves gives a ply to each hit that has none yet.
    fn narrow(&self, block: &Block, hits: &mut Vec<Hit>) -> io::Result<()>;
}

/// A filter as it was given. A bare word has no name.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Term {
    name: Option<&'static str>,
    value: String,
}

/// Why a filter's value was refused.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {reason}")]
pub(crate) struct FilterError {
    pub(crate) name: &'static str,
    pub(crate) reason: String,
}

/// What the filters read so far ask for.
#[derive(Default)]
struct Builder {
    tests: Vec<Arc<dyn Test>>,
    variant: Option<Variant>,
    targets: Vec<Target>,
    /// The position that `moves` start from, which a game need not reach itself.
    moves_start: Option<Position>,
    player: Option<NameQuery>,
}

impl Builder {
    fn require(&mut self, test: impl Test + 'static) {
        self.tests.push(Arc::new(test));
    }
}

/// Filters that must all hold.
#[derive(Clone, Default)]
pub(crate) struct Filter {
    terms: Vec<Term>,
    /// The tests of tags come first, since they are the quickest.
    tests: Vec<Arc<dyn Test>>,
    /// The position that a match opens at, and that the explorer counts from.
    target: Option<Target>,
    variant: Option<Variant>,
    player: Option<NameQuery>,
}

impl PartialEq for Filter {
    fn eq(&self, other: &Self) -> bool {
        self.terms == other.terms && self.target == other.target
    }
}

impl fmt::Debug for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Filter").field("terms", &self.terms).field("target", &self.target).finish()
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
    pub(crate) fn parse(typed: &str) -> Result<Self, String> {
        Self::of_terms(typed::terms(typed)?).map_err(|error| error.to_string())
    }

    /// The same, where the position is given already.
    pub(crate) fn parse_without_position(typed: &str) -> Result<Self, String> {
        let filter = Self::parse(typed)?;
        if filter.target.is_some() {
            return Err("the board gives the position here".into());
        }
        Ok(filter)
    }

    fn of_terms(terms: Vec<Term>) -> Result<Self, FilterError> {
        let mut builder = Builder::default();
        for term in terms.iter().filter(|term| term.name.is_none()) {
            tags::word(&mut builder, &term.value);
        }
        for Definition { name, add, .. } in FILTERS {
            for term in terms.iter().filter(|term| term.name == Some(name)) {
                add(&mut builder, &term.value).map_err(|reason| FilterError { name, reason })?;
            }
        }
        let target = builder.targets.pop();
        for other in std::mem::take(&mut builder.targets) {
            builder.require(other);
        }
        Ok(Self { terms, tests: builder.tests, target, variant: builder.variant, player: builder.player })
    }

    /// The same filters, for games of this position's variant that also reach it.
    pub(crate) fn reaching(mut self, position: Position) -> Self {
        if let Some(earlier) = self.target.replace(Target::new(position)) {
            self.tests.push(Arc::new(earlier));
        }
        self
    }

    /// The same filters, which reach the start of their variant if they name no position.
    pub(crate) fn with_position(self) -> Self {
        if self.target.is_some() {
            return self;
        }
        let start = Position::start(self.variant.unwrap_or_default());
        self.reaching(start)
    }

    pub(crate) fn position(&self) -> Option<&Position> {
        self.target.as_ref().map(Target::position)
    }

    /// Whether every game passes.
    pub(crate) fn is_empty(&self) -> bool {
        self.terms.is_empty() && self.target.is_none()
    }

    /// Whether it looks for something that the unread part of a broken game might hold.
    pub(crate) fn searches_moves(&self) -> bool {
        self.needs().lines
    }

    /// Whether it passes over the games of variants, without having been asked to.
    pub(crate) fn is_for_chess_only(&self) -> bool {
        self.variant.is_none() && self.searches_moves() && self.target.as_ref().is_none_or(Target::is_chess)
    }

    pub(crate) fn needs(&self) -> Needs {
        let for_target = if self.target.is_some() { Needs::LINES } else { Needs::default() };
        self.tests.iter().fold(for_target, |needs, test| needs.and(test.needs()))
    }

    /// The player whose games the explorer splits by colour.
    pub(super) fn player(&self) -> Option<&NameQuery> {
        self.player.as_ref()
    }

    /// The games of a block that pass, in file order.
    pub(crate) fn hits(&self, block: &Block) -> io::Result<Vec<Hit>> {
        let mut hits: Vec<_> =
            (0..block.extent.games).map(|index| Hit { index, ply: None, next: None }).collect();
        let on_tags = self.tests.iter().filter(|test| !test.needs().lines).map(Arc::as_ref);
        let on_target = self.target.iter().map(|target| target as &dyn Test);
        let on_moves = self.tests.iter().filter(|test| test.needs().lines).map(Arc::as_ref);
        for test in on_tags.chain(on_target).chain(on_moves) {
            if !hits.is_empty() {
                test.narrow(block, &mut hits)?;
            }
        }
        // A variant alone stands for its start.
        if self.variant.is_some() {
            for hit in &mut hits {
                hit.ply.get_or_insert(0);
            }
        }
        Ok(hits)
    }
}
