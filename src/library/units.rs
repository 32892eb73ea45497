//! The blocks of a held library, which can be searched in any order and all at once.

use std::{io, sync::Arc};

use rayon::prelude::*;

use super::{Block, Catalog, Found, Library, Member, Needs, ScanError, Selection, copies::hide_later_copies};
use crate::task::{Progress, Task};

/// How many units are searched before their results are taken, so that a million are not held twice.
const AT_ONCE: usize = 32;

/// A block of a source's stored games, or one unsaved game.
pub(super) struct Unit<'a> {
    pub(super) block: Arc<Block>,
    pub(super) member: &'a Member,
    /// The index of its first game in the source.
    pub(super) first: usize,
    is_stored: bool,
    /// By index. It is empty where there is none, or copies count.
    pub(super) is_later_copy: Vec<bool>,
}

impl Unit<'_> {
    pub(super) fn found(&self, selection: &Selection) -> io::Result<Found<'_>> {
        let mut found = Found::new(self.member, &self.block, self.first, selection)?;
        let replaced = &self.member.edits.replaced;
        if self.is_stored && replaced.range(self.block.extent.indexes()).next().is_some() {
            found.hits.retain(|hit| !replaced.contains_key(&(self.first + hit.index)));
        }
        if !self.is_later_copy.is_empty() {
            found.hits.retain(|hit| !self.is_later_copy[hit.index]);
        }
        Ok(found)
    }
}

/// What `work` makes of each unit's place and selected games, in order and on all cores.
pub(super) fn search_units<T: Send>(
    units: &[Unit],
    selection: &Selection,
    work: impl Fn(usize, Found) -> io::Result<T> + Sync,
) -> impl Iterator<Item = io::Result<T>> {
    (0..units.len()).step_by(AT_ONCE).flat_map(move |start| {
        let places = (start..units.len().min(start + AT_ONCE)).into_par_iter();
        places.map(|place| work(place, units[place].found(selection)?)).collect::<Vec<_>>()
    })
}

impl Library {
    pub(super) fn wait_until_indexed(&self) {
        for collection in self.members.iter().filter_map(Member::collection) {
            collection.wait_until_indexed();
        }
    }

    /// Every block. Without a need for moves, it takes the games that are indexed so far.
    pub(super) fn units(&self, needs: Needs, task: &Task) -> Result<Vec<Unit<'_>>, ScanError> {
        let mut units = Vec::new();
        for (place, member) in self.members.iter().enumerate() {
            task.check()?;
            let advance = |done: f64| {
                let fraction = Some((place as f64 + done) / self.members.len() as f64);
                task.advance(|| Progress { words: "Reading the moves, once".into(), fraction });
            };
            let catalog = match member.collection() {
                Some(collection) if needs.lines => collection
                    .catalog_with_moves(&advance)
                    .map_err(|error| collection.source().unreadable(error))?,
                Some(collection) => collection.catalog(),
                None => Catalog::default(),
            };
            let unit =
                |block, first, is_stored| Unit { block, member, first, is_stored, is_later_copy: Vec::new() };
            units
                .extend(catalog.blocks.iter().map(|block| unit(Arc::clone(block), block.extent.first, true)));
            units.extend(member.edits.replaced.iter().map(|(&index, game)| unit(game.block(), index, false)));
            for (added, (_, game)) in member.edits.added.iter().enumerate() {
                units.push(unit(game.block(), member.first_added() + added, false));
            }
        }
        Ok(units)
    }

    /// The blocks as a selection needs them, without the copies that it does not count.
    pub(super) fn units_for(&self, selection: &Selection, task: &Task) -> Result<Vec<Unit<'_>>, ScanError> {
        if !selection.filter.is_unique() {
            return self.units(selection.filter.needs(), task);
        }
        let mut units = self.units(Needs::LINES, task)?;
        hide_later_copies(&mut units, selection)?;
        Ok(units)
    }
}
