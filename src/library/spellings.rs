//! The ways that a name is spelled, and changing one for another.

use std::{cmp::Reverse, collections::HashMap, str::FromStr};

use serde::Serialize;

use super::{
    Block, Filter, Hit, Needs, Searched,
    names::{NameQuery, Person},
    search::units,
};
use crate::{game::Tags, text::printable};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Spelling {
    pub(crate) name: String,
    pub(crate) games: usize,
}

/// Counts the players' names that hold some text or have its surname.
pub(crate) struct Spellings {
    query: NameQuery,
    person: Person,
}

impl Spellings {
    pub(crate) fn of(name: &str) -> Self {
        Self { query: NameQuery::new(name), person: Person::new(name) }
    }

    /// Needs the block's rows.
    pub(crate) fn in_block(&self, block: &Block, hits: &[Hit]) -> Vec<Spelling> {
        let mut games = vec![0; block.table.names.iter().len()];
        for hit in hits {
            let row = &block.rows()[hit.index];
            games[row.white as usize] += 1;
            games[row.black as usize] += usize::from(row.black != row.white);
        }
        let is_wanted = |name| self.query.matches(name) || self.person.has_surname_of(&Person::new(name));
        let counted =
            block.table.names.iter().zip(games).filter(|&(name, games)| games > 0 && is_wanted(name));
        counted.map(|(name, games)| Spelling { name: name.to_owned(), games }).collect()
    }

    /// Adds up the counts of blocks. The commonest spelling comes first.
    pub(crate) fn total(counted: Vec<Spelling>) -> Vec<Spelling> {
        let mut totals = HashMap::<String, usize>::new();
        for Spelling { name, games } in counted {
            *totals.entry(name).or_default() += games;
        }
        let mut spellings: Vec<_> =
            totals.into_iter().map(|(name, games)| Spelling { name, games }).collect();
        spellings.sort_by_cached_key(|spelling| (Reverse(spelling.games), spelling.name.clone()));
        spellings
    }
}

/// The players' names that hold this text or have its surname, among the games listed so far.
pub(crate) fn spellings(sources: &[Searched], name: &str) -> Result<Vec<Spelling>, String> {
    let wanted = Spellings::of(name);
    let mut counted = Vec::new();
    for unit in units(sources, Needs::ROWS, &|_| ())? {
        let hits = unit.hits(&Filter::default()).map_err(|error| error.to_string())?;
        counted.extend(wanted.in_block(&unit.block, &hits));
    }
    Ok(Spellings::total(counted))
}

/// A new spelling for the player whose whole name is `old`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rename {
    pub(crate) old: String,
    pub(crate) new: String,
}

impl FromStr for Rename {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('=').map(|(old, new)| (old.trim(), new.trim())) {
            Some((old, new)) if !old.is_empty() && !new.is_empty() => {
                Ok(Self { old: old.into(), new: printable(&new.replace('\n', " ")).into_owned() })
            }
            _ => Err("expected OLD=NEW, such as \"Kasparov,G=Kasparov, Garry\""),
        }
    }
}

impl Rename {
    pub(crate) fn applies_to(&self, name: &str) -> bool {
        self.old.trim() == name.trim()
    }

    /// A name after the first of the renames that applies to it, so that two can swap names.
    pub(super) fn respelled<'a>(renames: &'a [Self], name: &'a str) -> &'a str {
        renames.iter().find(|rename| rename.applies_to(name)).map_or(name, |rename| &rename.new)
    }

    /// Respells White and Black.
    pub(crate) fn apply(renames: &[Self], tags: &mut Tags) {
        for side in ["White", "Black"] {
            let Some(name) = tags.get(side) else { continue };
            if let Some(rename) = renames.iter().find(|rename| rename.applies_to(name)) {
                tags.set(side, &rename.new);
            }
        }
    }
}
