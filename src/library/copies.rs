//! Finding the copies of games by the index: those with the same moves whose tags agree.

use std::{collections::HashMap, io};

use rayon::prelude::*;

use super::{
    Found, Library, Match, Needs, Rename, ScanError, Selection,
    names::ParsedName,
    same_game::{Details, Identity, TELLING_PLIES, text_code},
    units::{Unit, search_units},
};
use crate::task::Task;

/// A game among those searched, by its place in the lists of units and of their hits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct GameIndex {
    unit: u32,
    index: u32,
    plies: u32,
}

/// Every name of the units, each taken apart once.
struct Persons {
    persons: Vec<ParsedName>,
    /// The same names as those of events.
    events: Vec<Option<u32>>,
    /// For each unit, the index of the person for each of its names.
    by_unit: Vec<Vec<u32>>,
}

impl Persons {
    fn of(units: &[Unit], renames: &[Rename]) -> Self {
        let mut names = Vec::new();
        let mut indexes = HashMap::new();
        let mut by_unit = Vec::new();
        for unit in units {
            let index_of = |name| {
                *indexes.entry(name).or_insert_with(|| {
                    names.push(name);
                    names.len() as u32 - 1
                })
            };
            by_unit.push(unit.block.table.names.iter().map(index_of).collect());
        }
        let persons =
            names.par_iter().map(|name| ParsedName::new(Rename::respelled(renames, name))).collect();
        Self { persons, events: names.par_iter().map(|name| text_code(name)).collect(), by_unit }
    }

    fn identity(&self, units: &[Unit], at: GameIndex) -> Identity<'_> {
        let table = &units[at.unit as usize].block.table;
        let row = &table.rows[at.index as usize];
        let index_of = |name: u32| self.by_unit[at.unit as usize][name as usize] as usize;
        Identity {
            players: [row.white, row.black].map(|name| &self.persons[index_of(name)]),
            details: Details {
                date: row.date(),
                round: row.round,
                result: row.result().known(),
                event: self.events[index_of(row.event)],
                markers: table.markers(at.index as usize),
            },
        }
    }

    /// Sorts games with the same moves into groups of copies.
    fn groups(&self, units: &[Unit], same_moves: impl Iterator<Item = GameIndex>) -> Vec<Vec<GameIndex>> {
        let mut groups: Vec<CopyGroup> = Vec::new();
        // Thousands of games may have no moves at all, so not each is compared with each.
        let mut by_surnames = HashMap::<_, Vec<usize>>::new();
        for at in same_moves {
            let identity = self.identity(units, at);
            let admits = |&group: &usize| groups[group].admits(identity, at.plies as usize);
            // Most copies are of the first game, and that takes no search to see.
            let found = (0..groups.len().min(1)).find(admits).or_else(|| {
                let namesakes = surnames(identity).filter_map(|pair| by_surnames.get(&pair)).flatten();
                namesakes.copied().filter(admits).min()
            });
            let group = found.unwrap_or_else(|| {
                for pair in surnames(identity) {
                    by_surnames.entry(pair).or_default().push(groups.len());
                }
                groups.push(CopyGroup::default());
                groups.len() - 1
            });
            groups[group].add(identity, at);
        }
        groups.into_iter().map(|group| group.games).filter(|games| games.len() > 1).collect()
    }
}

/// The pairs of surnames that the players may have. Copies share at least one.
fn surnames(identity: Identity<'_>) -> impl Iterator<Item = (&str, &str)> {
    let [white, black] = identity.players;
    white.surnames().flat_map(move |white| black.surnames().map(move |black| (white, black)))
}

#[derive(Default)]
struct CopyGroup<'a> {
    /// Each once. A game without a date fits any day, so a new copy has to fit them all.
    identities: Vec<Identity<'a>>,
    games: Vec<GameIndex>,
}

impl<'a> CopyGroup<'a> {
    fn admits(&self, identity: Identity, plies: usize) -> bool {
        self.identities.iter().all(|own| own.is_copy_of(identity, plies))
    }

    fn add(&mut self, identity: Identity<'a>, game: GameIndex) {
        if !self.identities.contains(&identity) {
            self.identities.push(identity);
        }
        self.games.push(game);
    }
}

/// The groups of copies among the games that pass, each in the order of the sources.
fn groups(units: &[Unit], selection: &Selection) -> io::Result<Vec<Vec<GameIndex>>> {
    let keys = |unit: usize, mut found: Found| {
        let mut keys = Vec::new();
        found.block.lines()?.retain(&mut found.hits, |hit, line| {
            let plies = line.moves().take(TELLING_PLIES).count() as u32;
            keys.push((line.key(), GameIndex { unit: unit as u32, index: hit.index as u32, plies }));
            false
        })?;
        Ok(keys)
    };
    let mut keyed = Vec::new();
    for part in search_units(units, selection, keys) {
        keyed.extend(part?);
    }
    let place = |at: GameIndex| {
        let unit = &units[at.unit as usize];
        (unit.member.file, unit.first + at.index as usize)
    };
    keyed.par_sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| place(a.1).cmp(&place(b.1))));
    let persons = Persons::of(units, &selection.renames);
    let same_moves = keyed.par_chunk_by(|a, b| a.0 == b.0).filter(|games| games.len() > 1);
    let mut groups: Vec<_> =
        same_moves.flat_map_iter(|games| persons.groups(units, games.iter().map(|&(_, at)| at))).collect();
    groups.sort_by_key(|group| place(group[0]));
    Ok(groups)
}

impl Library {
    /// The selected games that have copies among the selected. Each group starts with the first copy,
    /// and the groups are in the order of those.
    pub(crate) fn copies(&self, selection: &Selection, task: &Task) -> Result<Vec<Vec<Match>>, ScanError> {
        let library = self.hold(task)?;
        let groups = library.copy_groups(selection, task)?;
        task.check()?;
        library.tell_of_held(selection, task)?;
        Ok(groups)
    }

    pub(super) fn copy_groups(
        &self,
        selection: &Selection,
        task: &Task,
    ) -> Result<Vec<Vec<Match>>, ScanError> {
        let units = self.units(Needs::LINES, task)?;
        let to_match = |at: GameIndex| {
            let unit = &units[at.unit as usize];
            Match::from(unit.member.game_at(unit.first + at.index as usize))
        };
        let groups = groups(&units, selection)?;
        Ok(groups.into_iter().map(|group| group.into_iter().map(to_match).collect()).collect())
    }
}

/// Makes the units pass over every copy but the first.
pub(super) fn hide_later_copies(units: &mut [Unit], selection: &Selection) -> io::Result<()> {
    for group in groups(units, selection)? {
        for at in &group[1..] {
            let unit = &mut units[at.unit as usize];
            unit.is_later_copy.resize(unit.block.extent.games, false);
            unit.is_later_copy[at.index as usize] = true;
        }
    }
    Ok(())
}
