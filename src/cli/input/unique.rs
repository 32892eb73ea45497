//! `--unique`, which must see every game before it can give the first.

use std::{
    collections::{HashMap, HashSet},
    io,
    sync::Arc,
};

use anyhow::{Result, anyhow};

use super::Input;
use crate::{
    cli::{progress::progress_bar, selection::Selection},
    game::{Edit, Game},
    library::{Collection, Searched, copies},
};

const BAR_STEPS: u64 = 1000;

/// A game by the index of its source, and its index there.
type Place = (usize, usize);

/// The sources held open, and which of their selected games are copies.
pub(super) struct Copies {
    /// None for a source that could not be opened.
    pub(super) collections: Vec<Option<Arc<dyn Collection>>>,
    later: HashSet<Place>,
    by_first: HashMap<Place, Vec<Place>>,
}

impl Copies {
    pub(super) fn find(input: &Input, selection: &Selection) -> Result<Self> {
        let mut collections = Vec::new();
        for (index, source) in input.sources.iter().enumerate() {
            match input.opener.open(source.clone(), || ()) {
                Ok(collection) => collections.push(Some(collection)),
                Err(error) => {
                    input.pass_over(index, error)?;
                    collections.push(None);
                }
            }
        }
        let searched: Vec<_> = collections
            .iter()
            .cloned()
            .map(|collection| Searched { collection, ..Searched::default() })
            .collect();
        let bar = progress_bar(Some(BAR_STEPS), "{wide_bar} {percent:>3}%  finding copies");
        let progress = |done: f64| bar.set_position((done * BAR_STEPS as f64) as u64);
        let groups = copies(&searched, &selection.filter, &selection.renames, &progress)
            .map_err(|why| anyhow!(why))?;
        let mut found = Self { collections, later: HashSet::new(), by_first: HashMap::new() };
        for group in groups {
            let places = group.iter().map(|found| (found.source as usize, found.game as usize));
            let mut selected = places.filter(|&(_, game)| selection.has_number(game + 1));
            let Some(first) = selected.next() else { continue };
            let later: Vec<_> = selected.collect();
            found.later.extend(&later);
            found.by_first.insert(first, later);
        }
        Ok(found)
    }

    pub(super) fn is_later_copy(&self, place: Place) -> bool {
        self.later.contains(&place)
    }

    /// Gives a first copy the variations, notes and missing tags of the others.
    pub(super) fn merge_into(&self, first: Place, game: &mut Game) -> io::Result<()> {
        for &(source, index) in self.by_first.get(&first).into_iter().flatten() {
            let Some(collection) = &self.collections[source] else { continue };
            if let Some(copy) = collection.read(index)? {
                Edit::new(game).merge(&copy.game);
            }
        }
        Ok(())
    }
}
