//! Which games a command works on: `--game` and the filters.

use std::{io, ops::RangeInclusive, str::FromStr};

use anyhow::{Result, anyhow};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use super::WrongCall;
use crate::{
    library::{Block, FILTERS, Filter, Hit, Rename},
    rules::is_dash,
};

/// Game numbers such as `3,7,10-12`. They count from 1 within each source.
#[derive(Clone, Debug)]
pub(super) struct GameNumbers(Vec<RangeInclusive<usize>>);

impl FromStr for GameNumbers {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut ranges = Vec::new();
        for part in text.split(',') {
            let (first, last) = part.split_once(is_dash).unwrap_or((part, part));
            match (first.trim().parse(), last.trim().parse()) {
                (Ok(first), Ok(last)) if first <= last => ranges.push(first..=last),
                _ => return Err(format!("'{part}' is no game number or rising range; try 3, or 3,7,10-12")),
            }
        }
        Ok(Self(ranges))
    }
}

impl GameNumbers {
    pub(super) fn only(number: usize) -> Self {
        Self(vec![number..=number])
    }

    fn contains(&self, number: usize) -> bool {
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

#[derive(Clone, Default)]
pub(super) struct Selection {
    pub(super) filter: Filter,
    pub(super) numbers: Option<GameNumbers>,
    /// `--unique` compares players by the names that these give them.
    pub(super) renames: Vec<Rename>,
}

impl Selection {
    pub(super) fn is_everything(&self) -> bool {
        self.filter.is_empty() && self.numbers.is_none()
    }

    /// Whether no game after the first `games` of a source is selected.
    pub(super) fn ends_within(&self, games: usize) -> bool {
        self.numbers.as_ref().is_some_and(|numbers| numbers.first_missing(games).is_none())
    }

    pub(super) fn has_number(&self, number: usize) -> bool {
        self.numbers.as_ref().is_none_or(|numbers| numbers.contains(number))
    }

    pub(super) fn hits(&self, block: &Block) -> io::Result<Vec<Hit>> {
        let mut hits = self.filter.hits(block)?;
        if self.numbers.is_some() {
            hits.retain(|hit| self.has_number(block.extent.first + hit.index + 1));
        }
        Ok(hits)
    }
}

/// A flag for each row of the table of filters.
pub(super) struct FilterArgs(Vec<(&'static str, String)>);

impl FilterArgs {
    pub(super) fn selection(&self) -> Result<Selection> {
        match Filter::of_flags(&self.0) {
            Ok(filter) => Ok(Selection { filter, ..Selection::default() }),
            // A position is input, and a bad one has the status of bad input.
            Err(error) if matches!(error.name, "fen" | "moves") => Err(anyhow!("--{error}")),
            Err(error) => Err(WrongCall(format!("--{error}")).into()),
        }
    }
}

impl Args for FilterArgs {
    fn augment_args(command: Command) -> Command {
        command.args(FILTERS.iter().map(|filter| {
            let flag = Arg::new(filter.name).long(filter.name).help(filter.help);
            let flag = flag.help_heading("Filters, which must all hold");
            match filter.value_name {
                Some(value_name) => flag.value_name(value_name).action(ArgAction::Append),
                None => flag.action(ArgAction::SetTrue),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for FilterArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Vec::new();
        for filter in FILTERS {
            if filter.value_name.is_some() {
                let values = matches.get_many::<String>(filter.name).unwrap_or_default();
                flags.extend(values.map(|value| (filter.name, value.clone())));
            } else if matches.get_flag(filter.name) {
                flags.push((filter.name, String::new()));
            }
        }
        Ok(Self(flags))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
