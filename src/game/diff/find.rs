//! Walks two versions of a game side by side.

use super::{Branch, Change, CommentPlace, Difference, OldMoves};
use crate::{
    game::{
        Game, Notes, SnapshotId,
        merge::{DERIVED_TAGS, plays_from, twins_after},
        merge_notes::unwrapped,
    },
    rules::Play,
};

/// A place that both versions have.
struct SharedPlace {
    old: Vec<SnapshotId>,
    new: Vec<SnapshotId>,
    is_in_main_line: bool,
    old_ways: Vec<OldMoves>,
}

fn tag_changes(old: &Game, new: &Game) -> Vec<Change> {
    let only_new = new.tags.iter().filter(|(name, _)| old.tags.get(name).is_none());
    let mut changes = Vec::new();
    for (name, _) in old.tags.iter().chain(only_new).filter(|(name, _)| !DERIVED_TAGS.contains(name)) {
        let [old, new] = [old, new].map(|game| game.tags.known(name).map(str::to_owned));
        if old != new {
            changes.push(Change::Tag { name: name.into(), old, new });
        }
    }
    changes
}

fn notes_of(game: &Game, twins: &[SnapshotId]) -> Notes {
    let mut all = Notes::default();
    for notes in twins.iter().map(|&twin| game[twin].notes()) {
        all.before.extend_from_slice(&notes.before);
        all.nags.extend_from_slice(&notes.nags);
        all.after.extend_from_slice(&notes.after);
    }
    all.nags.sort_unstable();
    all.nags.dedup();
    all
}

fn note_changes(old: Notes, new: Notes) -> Vec<Change> {
    let mut changes = Vec::new();
    let dropped: Vec<_> = old.nags.iter().copied().filter(|nag| !new.nags.contains(nag)).collect();
    let added: Vec<_> = new.nags.iter().copied().filter(|nag| !old.nags.contains(nag)).collect();
    if let (&[old], &[new]) = (dropped.as_slice(), added.as_slice()) {
        changes.push(Change::Nag { old: Some(old), new: Some(new) });
    } else {
        changes.extend(dropped.into_iter().map(|nag| Change::Nag { old: Some(nag), new: None }));
        changes.extend(added.into_iter().map(|nag| Change::Nag { old: None, new: Some(nag) }));
    }
    for (place, old, new) in
        [(CommentPlace::BeforeMove, old.before, new.before), (CommentPlace::AfterMove, old.after, new.after)]
    {
        if unwrapped(&old) != unwrapped(&new) {
            changes.push(Change::Comment { place, old, new });
        }
    }
    changes
}

fn next_play(game: &Game, id: SnapshotId) -> Option<Play> {
    game[game[id].next()?].played()
}

/// Where the main line leaves `place` by a move that only one version has in each, the next
/// place at which both lines have the same position.
fn reunion(old: &Game, new: &Game, place: &SharedPlace) -> Option<SharedPlace> {
    let (old_main, new_main) = (next_play(old, place.old[0])?, next_play(new, place.new[0])?);
    let is_shared =
        plays_from(old, &place.old).contains(&new_main) || plays_from(new, &place.new).contains(&old_main);
    if !place.is_in_main_line || is_shared {
        return None;
    }
    let (mut old_twins, mut new_twins) = (place.old.clone(), place.new.clone());
    let mut plays = Vec::new();
    loop {
        let old_play = next_play(old, old_twins[0])?;
        old_twins = twins_after(old, &old_twins, old_play);
        new_twins = twins_after(new, &new_twins, next_play(new, new_twins[0])?);
        plays.push(old_play);
        // A move that stands twice has no one line to cut.
        let (&[old_id], &[new_id]) = (old_twins.as_slice(), new_twins.as_slice()) else { return None };
        if old[old_id].position == new[new_id].position {
            let mut old_ways = place.old_ways.clone();
            old_ways.push(OldMoves { ply: new.plays_to(place.new[0]).len(), plays });
            return Some(SharedPlace { old: old_twins, new: new_twins, is_in_main_line: true, old_ways });
        }
    }
}

fn move_changes(old: &Game, new: &Game, place: &SharedPlace, reunion: Option<&SharedPlace>) -> Vec<Change> {
    let mut changes = Vec::new();
    let old_branch = |play| Branch::of(old, &place.old, play);
    let new_branch = |play| Branch::of(new, &place.new, play);
    let old_plays = plays_from(old, &place.old);
    let new_plays = plays_from(new, &place.new);
    let mut dropped: Vec<_> = old_plays.iter().copied().filter(|play| !new_plays.contains(play)).collect();
    let mut added: Vec<_> = new_plays.iter().copied().filter(|play| !old_plays.contains(play)).collect();
    let old_main = next_play(old, place.old[0]);
    if place.is_in_main_line
        && let Some(new_main) = next_play(new, place.new[0])
        && Some(new_main) != old_main
    {
        let keeps_old = old_main.is_some_and(|play| new_plays.contains(&play));
        let (old, new) = (old_main.map(old_branch), new_branch(new_main));
        let corrected_plies = reunion.and_then(|reunion| reunion.old_ways.last()).map(|way| way.plays.len());
        changes.push(match (old, corrected_plies) {
            (Some(old), Some(plies)) => {
                Change::Corrected { old: old.stopping_at(plies), new: new.stopping_at(plies) }
            }
            (old, _) => Change::MainLine { old, new, keeps_old },
        });
        dropped.retain(|&play| Some(play) != old_main);
        added.retain(|&play| play != new_main);
    }
    changes.extend(dropped.into_iter().map(|play| Change::Line { old: Some(old_branch(play)), new: None }));
    changes.extend(added.into_iter().map(|play| Change::Line { old: None, new: Some(new_branch(play)) }));
    changes
}

/// What makes `new` of `old`, in the order of reading: tags, then moves. Wrapping and the order of
/// variations do not count. Both games must have the same start, or only their tags are compared.
pub(crate) fn differences(old: &Game, new: &Game) -> Vec<Difference> {
    let at_start = |change| Difference { after: Vec::new(), change, old_ways: Vec::new() };
    let mut differences: Vec<_> = tag_changes(old, new).into_iter().map(at_start).collect();
    if old.start() != new.start() {
        return differences;
    }
    let root = || vec![SnapshotId::ROOT];
    let mut waiting =
        vec![SharedPlace { old: root(), new: root(), is_in_main_line: true, old_ways: Vec::new() }];
    while let Some(place) = waiting.pop() {
        let mut changes = note_changes(notes_of(old, &place.old), notes_of(new, &place.new));
        let reunion = reunion(old, new, &place);
        changes.extend(move_changes(old, new, &place, reunion.as_ref()));
        for change in changes {
            differences.push(Difference {
                after: new.plays_to(place.new[0]),
                change,
                old_ways: place.old_ways.clone(),
            });
        }
        waiting.extend(reunion);
        let mut plays = plays_from(new, &place.new);
        // The stack gives the variations in their order, and then the line that they interrupt.
        if let Some((_, variations)) = plays.split_first_mut() {
            variations.reverse();
        }
        for play in plays {
            let old = twins_after(old, &place.old, play);
            if !old.is_empty() {
                let is_in_main_line = place.is_in_main_line && next_play(new, place.new[0]) == Some(play);
                let new = twins_after(new, &place.new, play);
                waiting.push(SharedPlace { old, new, is_in_main_line, old_ways: place.old_ways.clone() });
            }
        }
    }
    differences
}
