//! Joining another version of a game into it, with every move and note once.

use std::fmt;

use super::{Edit, Game, SnapshotId, Tags, merge_notes::add_notes};
use crate::rules::Play;

/// Tags that follow from a game's own start and moves, so that another version's say nothing.
pub(super) const DERIVED_TAGS: [&str; 4] = ["FEN", "SetUp", "Variant", "PlyCount"];

/// A tag to which two versions give different values, of which only one can stay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DroppedTag {
    name: String,
    kept: String,
    dropped: String,
}

impl fmt::Display for DroppedTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} “{}” is dropped for “{}”", self.name, self.dropped, self.kept)
    }
}

/// How much of another version a game does not have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lacking {
    pub(crate) moves: usize,
    /// The moves with a comment or a sign that it lacks.
    pub(crate) notes: usize,
    pub(crate) tags: usize,
}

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

/// The tags that say something of their own.
fn telling_tags(tags: &Tags) -> impl Iterator<Item = (&str, &str)> {
    let is_derived = |name| DERIVED_TAGS.contains(&name) || matches!(name, "Result" | "PieceLetters");
    tags.iter().filter(move |&(name, _)| tags.known(name).is_some() && !is_derived(name))
}

impl Tags {
    /// Adds the tags of another version that these lack, and returns those that they contradict.
    pub(crate) fn merge(&mut self, other: &Self) -> Vec<DroppedTag> {
        let mut dropped = Vec::new();
        for (name, value) in telling_tags(other) {
            let is_date = name.ends_with("Date");
            match self.known(name) {
                Some(own) if own == value || (is_date && is_fuller_date(own, value)) => {}
                Some(own) if !(is_date && is_fuller_date(value, own)) => {
                    dropped.push(DroppedTag { name: name.into(), kept: own.into(), dropped: value.into() });
                }
                _ => self.set(name, value),
            }
        }
        dropped
    }
}

impl Game {
    /// What merging a version with the same start would add to this game.
    pub(crate) fn lacks(&self, other: &Self) -> Lacking {
        let mut other = other.clone();
        // One score can be written in pawns or in centipawns.
        let main_lines: Vec<_> = self.main_line().zip(other.main_line()).collect();
        for (ours, theirs) in main_lines {
            let score = other[theirs].notes().original_eval();
            if score.is_some() && score == self[ours].notes().original_eval() {
                other.notes_mut(theirs).set_command("eval", None);
            }
        }
        let mut merged = self.clone();
        Edit::new(&mut merged).merge_moves(&other, usize::MAX);
        let has_new_notes = |&id: &SnapshotId| {
            let (ours, all) = (self[id].notes(), merged[id].notes());
            (&ours.before, &ours.nags, &ours.after) != (&all.before, &all.nags, &all.after)
        };
        let lacks_result = other.result().is_known() && self.result().is_unknown();
        Lacking {
            moves: merged.id_bound() - self.id_bound(),
            notes: self.all().filter(has_new_notes).count(),
            tags: telling_tags(&other.tags).filter(|(name, _)| self.tags.known(name).is_none()).count()
                + usize::from(lacks_result),
        }
    }
}

impl Edit<'_> {
    /// Adds the moves, notes and tags of another version that this game lacks. The main line stays,
    /// and goes on only if the game has no result yet. Games with different starts are not joined.
    pub(crate) fn merge(&mut self, other: &Game) -> Vec<DroppedTag> {
        let mut dropped = Vec::new();
        if self.game().start() != other.start() {
            return dropped;
        }
        self.merge_moves(other, usize::MAX);
        self.tags(|tags| dropped = tags.merge(&other.tags));
        let game = self.game();
        let ends_alike = game.plays_to(game.end()) == other.plays_to(other.end());
        if ends_alike && game.result().is_unknown() && other.result().is_known() {
            self.tags(|tags| tags.set("Result", other.result().as_str()));
        }
        dropped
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
