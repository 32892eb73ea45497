//! The filters, as flags.

use anyhow::{Result, anyhow};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use super::WrongCall;
use crate::library::{FILTERS, Filter, FilterError, Selection};

/// A flag for each row of the table of filters.
pub(super) struct FilterArgs(Vec<(&'static str, String)>);

impl FilterArgs {
    /// The same, about this player. Any other is then an opponent.
    pub(super) fn for_player(&self, name: &str) -> Self {
        Self([vec![("player", name.to_owned())], self.0.clone()].concat())
    }
    pub(super) fn selection(&self) -> Result<Selection> {
        match Filter::of_flags(&self.0) {
            Ok(filter) => Ok(filter.into()),
            // A position is input, and a bad one has the status of bad input.
            Err(error @ FilterError::Value { name: "fen" | "moves", .. }) => Err(anyhow!("--{error}")),
            Err(error) => Err(WrongCall(format!("--{error}")).into()),
        }
    }
}

impl Args for FilterArgs {
    fn augment_args(command: Command) -> Command {
        command.args(FILTERS.iter().map(|filter| {
            let flag = Arg::new(filter.name).long(filter.name).help(filter.help);
            let flag = if filter.name == "theme" { flag.alias("motif") } else { flag };
            let flag = flag.help_heading("Filters, which must all hold");
            match filter.value_name {
                Some(value_name) => {
                    flag.value_name(value_name).allow_negative_numbers(true).action(ArgAction::Append)
                }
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
