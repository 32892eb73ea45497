//! A filter in the making: what the rows of the table have asked for so far.

use std::{io, sync::Arc};

use shakmaty::Color;

use super::{
    FILTERS, FilterError, Hit, Term, Test, pattern::PatternParts, position::WantedPosition, tags,
    value::BadValue,
};
use crate::{
    library::{Block, Needs, names::NameQuery},
    rules::{Position, Variant},
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Mirroring {
    #[default]
    AsGiven,
    /// With the colours swapped and the ranks mirrored.
    Mirrored,
}

#[derive(Default)]
pub(super) struct FilterBuilder {
    side: Mirroring,
    /// Whether some filter would be another one for the other side.
    pub(super) is_one_sided: bool,
    pub(super) tests: Vec<Arc<dyn Test>>,
    pub(super) variant: Option<Variant>,
    pub(super) targets: Vec<WantedPosition>,
    /// The position that `moves` start from, which a game need not reach itself.
    pub(super) moves_start: Option<Position>,
    pub(super) pattern: PatternParts,
    pub(super) player: Option<NameQuery>,
    /// The player whose outcome counts, with the colour if the filter gives it.
    pub(super) first_named: Option<(NameQuery, Option<Color>)>,
    pub(super) is_either_side: bool,
    pub(super) is_unique: bool,
    pub(super) counts_variations: bool,
}

impl FilterBuilder {
    pub(super) fn new(side: Mirroring) -> Self {
        Self { side, ..Self::default() }
    }

    pub(super) fn require(&mut self, test: impl Test + 'static) {
        self.tests.push(Arc::new(test));
    }

    /// A filter that has a side asks this, and if so adds its mirror image in its place.
    pub(super) fn mirrors(&mut self) -> bool {
        self.is_one_sided = true;
        self.side == Mirroring::Mirrored
    }

    pub(super) fn read(&mut self, terms: &[Term]) -> Result<(), FilterError> {
        for term in terms.iter().filter(|term| term.name.is_none()) {
            tags::word(self, &term.value);
        }
        for definition in FILTERS {
            let name = definition.name;
            if name == "outcome"
                && let Some(word) = terms
                    .iter()
                    .find(|term| term.name.is_none() && term.value.chars().all(char::is_alphabetic))
            {
                self.first_named.get_or_insert_with(|| (NameQuery::new(&word.value), None));
            }
            for term in terms.iter().filter(|term| term.name == Some(name)) {
                (definition.add)(self, &term.value).map_err(|reason| FilterError::Value { name, reason })?;
            }
        }
        let patterns = self.pattern.patterns(self.variant.is_some());
        let has = |name| terms.iter().any(|term| term.name == Some(name));
        if has("for") && patterns.is_empty() && !has("theme") {
            let reason = "it needs pieces, material, structure or a theme to hold that long".into();
            return Err(FilterError::Value { name: "for", reason });
        }
        for pattern in patterns {
            self.require(pattern);
        }
        if !self.targets.is_empty() && self.mirrors() {
            self.targets = self.targets.iter().map(WantedPosition::mirrored).collect();
        }
        Ok(())
    }

    /// Takes the positions and the other tests of moves, and leaves those of tags.
    pub(super) fn take_move_tests(&mut self) -> Vec<Arc<dyn Test>> {
        let mut tests: Vec<Arc<dyn Test>> = Vec::new();
        for target in self.targets.drain(..).rev() {
            tests.push(Arc::new(target));
        }
        tests.extend(self.tests.extract_if(.., |test| test.needs().lines));
        tests
    }
}

fn is_on(value: &str) -> Result<bool, BadValue> {
    match value {
        "" | "yes" | "on" | "true" | "1" => Ok(true),
        "no" | "off" | "false" | "0" => Ok(false),
        _ => Err("expected yes or no".into()),
    }
}

pub(super) fn either_side(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    builder.is_either_side = is_on(value)?;
    Ok(())
}

pub(super) fn unique(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    builder.is_unique = is_on(value)?;
    Ok(())
}

pub(super) fn variations(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    builder.counts_variations = is_on(value)?;
    Ok(())
}

/// A game passes if it passes all the tests of one of the ways.
pub(super) struct AnyOf(pub(super) Vec<Vec<Arc<dyn Test>>>);

impl Test for AnyOf {
    fn needs(&self) -> Needs {
        self.0.iter().flatten().fold(Needs::default(), |needs, test| needs.and(test.needs()))
    }

    fn narrow(&self, block: &Block, hits: &mut Vec<Hit>) -> io::Result<()> {
        let mut passed = Vec::new();
        for way in &self.0 {
            let mut left = hits.clone();
            for test in way {
                test.narrow(block, &mut left)?;
            }
            passed.append(&mut left);
        }
        // A game that passes in two ways opens at the earlier match.
        passed.sort_by_key(|hit| (hit.index, hit.ply));
        passed.dedup_by_key(|hit| hit.index);
        *hits = passed;
        Ok(())
    }
}
