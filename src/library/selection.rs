//! Which games of a library a job works on.

use std::{ops::RangeInclusive, str::FromStr};

use super::{Filter, GameRef, Rename};
use crate::rules::is_dash;

/// Game numbers such as `3,7,10-12`. They count from 1 within each source.
#[derive(Clone, Debug)]
pub(crate) struct GameNumbers(Vec<RangeInclusive<usize>>);

#[derive(Debug, thiserror::Error)]
#[error("'{0}' is no game number or rising range; try 3, or 3,7,10-12")]
pub(crate) struct GameNumbersError(String);

impl FromStr for GameNumbers {
    type Err = GameNumbersError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut ranges = Vec::new();
        for part in text.split(',') {
            let (first, last) = part.split_once(is_dash).unwrap_or((part, part));
            match (first.trim().parse(), last.trim().parse()) {
                (Ok(first), Ok(last)) if first <= last => ranges.push(first..=last),
                _ => return Err(GameNumbersError(part.into())),
            }
        }
        Ok(Self(ranges))
    }
}

impl GameNumbers {
    pub(super) fn contains(&self, number: usize) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    /// Whether a source has any of them among its first `games`.
    pub(super) fn has_any_in(&self, games: usize) -> bool {
        self.0.iter().any(|range| *range.start() <= games && *range.end() > 0)
    }

    /// The lowest of them that a source of so many games lacks.
    pub(super) fn first_missing(&self, games: usize) -> Option<usize> {
        if self.contains(0) {
            return Some(0);
        }
        let beyond = self.0.iter().filter(|range| *range.end() > games);
        beyond.map(|range| (games + 1).max(*range.start())).min()
    }
}

/// All of its parts must hold. The default is every game.
#[derive(Clone, Default)]
pub(crate) struct Selection {
    pub(crate) filter: Filter,
    pub(crate) numbers: Option<GameNumbers>,
    /// Games of a held library that the user has picked. They are read in this order.
    pub(crate) chosen: Option<Vec<GameRef>>,
    /// The filter `unique` compares players by the names that these give them.
    pub(crate) renames: Vec<Rename>,
}

impl From<Filter> for Selection {
    fn from(filter: Filter) -> Self {
        Self { filter, ..Self::default() }
    }
}

impl Selection {
    pub(crate) fn of_games(games: Vec<GameRef>) -> Self {
        Self { chosen: Some(games), ..Self::default() }
    }

    pub(crate) fn of_number(number: usize) -> Self {
        Self { numbers: Some(GameNumbers(vec![number..=number])), ..Self::default() }
    }

    pub(crate) fn is_everything(&self) -> bool {
        self.filter.is_empty() && self.numbers.is_none() && self.chosen.is_none()
    }

    /// Whether no game after the first `games` of a source is selected.
    pub(super) fn ends_within(&self, games: usize) -> bool {
        self.numbers.as_ref().is_some_and(|numbers| numbers.first_missing(games).is_none())
    }
}
