//! The ways that a name is spelled, and changing one for another.

use std::{cmp::Reverse, collections::HashMap, str::FromStr};

use serde::Serialize;

use super::{
    Found, Library, ScanError, Selection,
    names::{NameQuery, ParsedName},
};
use crate::{game::Tags, order::OrderBy, task::Task, text::printable};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Spelling {
    pub(crate) name: String,
    pub(crate) games: usize,
}

impl Library {
    /// The players' names that hold this text or have its surname. The commonest comes first.
    pub(crate) fn spellings(
        &self,
        name: &str,
        selection: &Selection,
        task: &Task,
    ) -> Result<Vec<Spelling>, ScanError> {
        let (query, person) = (NameQuery::new(name), ParsedName::new(name));
        let count = |totals: &mut HashMap<String, usize>, Found { block, hits, .. }: &Found| {
            let mut games = vec![0; block.table.names.iter().len()];
            for hit in hits {
                let row = &block.rows()[hit.index];
                games[row.white as usize] += 1;
                games[row.black as usize] += usize::from(row.black != row.white);
            }
            for (name, games) in block.table.names.iter().zip(games) {
                if games > 0 && (query.matches(name) || person.has_surname_of(&ParsedName::new(name))) {
                    *totals.entry(name.into()).or_default() += games;
                }
            }
        };
        let totals = self.fold(selection, task, count, |mut totals, more| {
            for (name, games) in more {
                *totals.entry(name).or_default() += games;
            }
            totals
        })?;
        let mut spellings: Vec<_> =
            totals.into_iter().map(|(name, games)| Spelling { name, games }).collect();
        spellings.order_by_key(|spelling| (Reverse(spelling.games), spelling.name.clone()));
        Ok(spellings)
    }
}

/// A new spelling for the player whose whole name is `old`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rename {
    pub(crate) old: String,
    pub(crate) new: String,
}

#[derive(Debug, thiserror::Error)]
#[error("expected OLD=NEW, such as \"Kasparov,G=Kasparov, Garry\"")]
pub(crate) struct BadRename;

impl FromStr for Rename {
    type Err = BadRename;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('=').map(|(old, new)| (old.trim(), new.trim())) {
            Some((old, new)) if !old.is_empty() && !new.is_empty() => {
                Ok(Self { old: old.into(), new: printable(&new.replace('\n', " ")).into_owned() })
            }
            _ => Err(BadRename),
        }
    }
}

impl Rename {
    /// Only the first of the renames that fits a name applies, so that two can swap names.
    fn find<'a>(renames: &'a [Self], name: &str) -> Option<&'a Self> {
        renames.iter().find(|rename| rename.old.trim() == name.trim())
    }

    pub(super) fn respelled<'a>(renames: &'a [Self], name: &'a str) -> &'a str {
        Self::find(renames, name).map_or(name, |rename| &rename.new)
    }

    /// Respells White and Black, and returns the old names.
    pub(crate) fn apply(renames: &[Self], tags: &mut Tags) -> Vec<String> {
        let mut met = Vec::new();
        for side in ["White", "Black"] {
            if let Some(rename) = tags.get(side).and_then(|name| Self::find(renames, name)) {
                tags.set(side, &rename.new);
                met.push(rename.old.clone());
            }
        }
        met
    }
}
