//! Joining another version of a game into it, with every move and note once.

use super::{Edit, Game, SnapshotId, Tags, merge_notes::add_notes};
use crate::rules::Play;

/// Tags that follow from a game's own start and moves, so that another version's say nothing.
pub(super) const DERIVED_TAGS: [&str; 4] = ["FEN", "SetUp", "Variant", "PlyCount"];

/// The snapshots after `play` from any of `twins`. Snapshots are twins when the same moves lead to
/// them, as where a variation repeats the last move of a game.
pub(super) fn twins_after(game: &Game, twins: &[SnapshotId], play: Play) -> Vec<SnapshotId> {
    let children = twins.iter().flat_map(|&twin| game[twin].children());
    children.copied().filter(|&child| game[child].played() == Some(play)).collect()
}

/// The moves from any of `twins`, each once.
pub(super) fn plays_from(game: &Game, twins: &[SnapshotId]) -> Vec<Play> {
    let mut plays = Vec::new();
    for play in twins.iter().flat_map(|&twin| game[twin].children()).filter_map(|&child| game[child].played())
    {
        if !plays.contains(&play) {
            plays.push(play);
        }
    }
    plays
}

/// Whether a date only adds what the other leaves open, as `2001.03.17` does to `2001.??.??`.
fn is_fuller_date(fuller: &str, date: &str) -> bool {
    fuller.len() == date.len()
        && fuller.chars().zip(date.chars()).all(|(full, own)| own == '?' || own == full)
}

fn add_missing_tags(tags: &mut Tags, other: &Tags) {
    for (name, value) in other.iter().filter(|(name, _)| other.known(name).is_some()) {
        let is_missing = match tags.known(name) {
            None => true,
            Some(own) => name.ends_with("Date") && is_fuller_date(value, own),
        };
        if is_missing && name != "Result" && !DERIVED_TAGS.contains(&name) {
            tags.set(name, value);
        }
    }
}

impl Edit<'_> {
    /// Adds the moves, notes and tags of another version that this game lacks. The main line stays,
    /// and goes on only if the game has no result yet. Games with different starts are not joined.
    pub(crate) fn merge(&mut self, other: &Game) {
        if self.game().start() != other.start() {
            return;
        }
        self.merge_moves(other, usize::MAX);
        self.tags(|tags| add_missing_tags(tags, &other.tags));
        let game = self.game();
        let ends_alike = game.plays_to(game.end()) == other.plays_to(other.end());
        if ends_alike && game.result().is_unknown() && other.result().is_known() {
            self.tags(|tags| tags.set("Result", other.result().as_str()));
        }
    }

    /// Adds the moves and notes of a game with the same start, up to so many half-moves.
    pub(crate) fn merge_moves(&mut self, other: &Game, most_plies: usize) {
        let final_end = self.game().result().is_known().then(|| self.game().end());
        let mut waiting = vec![(vec![SnapshotId::ROOT], vec![SnapshotId::ROOT], 0)];
        while let Some((mut ours, theirs, plies)) = waiting.pop() {
            for &twin in &theirs {
                add_notes(self, &ours, other[twin].notes());
            }
            if plies == most_plies {
                continue;
            }
            for play in plays_from(other, &theirs) {
                let mut after = twins_after(self.game(), &ours, play);
                if after.is_empty() {
                    let host = self.host_among(&mut ours, final_end);
                    after.push(self.add(host, play));
                }
                waiting.push((after, twins_after(other, &theirs, play), plies + 1));
            }
        }
    }

    /// The twin that a new move can follow without making the main line go on after `final_end`.
    /// If there is none, one is made.
    pub(super) fn host_among(
        &mut self,
        twins: &mut Vec<SnapshotId>,
        final_end: Option<SnapshotId>,
    ) -> SnapshotId {
        if let Some(&host) = twins.iter().find(|&&twin| Some(twin) != final_end) {
            return host;
        }
        let Some((parent, last)) = self.game()[twins[0]].origin else { return twins[0] };
        let repeat = self.add(parent, last);
        twins.push(repeat);
        repeat
    }
}
