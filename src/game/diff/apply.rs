//! Makes one difference in the old version of a game.

use super::{Branch, Change, CommentPlace, Difference};
use crate::game::{Edit, Game, SnapshotId, merge::twins_after};

impl Difference {
    fn twins_in(&self, game: &Game) -> Vec<SnapshotId> {
        let mut route = self.after.clone();
        let mut twins = vec![SnapshotId::ROOT];
        for ply in 0..route.len() {
            // A correction on the way may not have been made yet.
            if let Some(way) = self.old_ways.iter().find(|way| way.ply == ply)
                && twins_after(game, &twins, route[ply]).is_empty()
            {
                route[ply..ply + way.plays.len()].copy_from_slice(&way.plays);
            }
            twins = twins_after(game, &twins, route[ply]);
        }
        twins
    }

    /// Its place in either version, unless an edit has removed that since.
    pub(crate) fn place_in(&self, game: &Game) -> Option<SnapshotId> {
        self.twins_in(game).first().copied()
    }

    /// Makes this one change in the old version, whichever others have been made. Returns the
    /// snapshot that shows it, or none if its place has gone.
    pub(crate) fn apply(&self, edit: &mut Edit) -> Option<SnapshotId> {
        let mut twins = self.twins_in(edit.game());
        let here = *twins.first()?;
        match &self.change {
            Change::Tag { name, new: Some(new), .. } => edit.tags(|tags| tags.set(name, new)),
            Change::Tag { name, new: None, .. } => edit.tags(|tags| tags.remove(name)),
            Change::Comment { place, new, .. } => {
                for twin in twins {
                    let comments = if twin == here { new.clone() } else { Vec::new() };
                    edit.notes(twin, |notes| match place {
                        CommentPlace::BeforeMove => notes.before = comments,
                        CommentPlace::AfterMove => notes.after = comments,
                    });
                }
            }
            Change::Nag { old, new } => {
                for twin in twins {
                    edit.notes(twin, |notes| {
                        notes.nags.retain(|&nag| Some(nag) != *old && Some(nag) != *new)
                    });
                }
                edit.notes(here, |notes| notes.nags.extend(new));
            }
            Change::Line { old, new } => {
                drop_branch(edit, &twins, old.as_ref());
                if let Some(new) = new {
                    let end = edit.game().end();
                    return add_branch(edit, &mut twins, new, Some(end));
                }
            }
            Change::MainLine { old, new, keeps_old } => {
                let first = add_branch(edit, &mut twins, new, None)?;
                edit.make_main(first);
                if !keeps_old {
                    drop_branch(edit, &twins, old.as_ref());
                }
                return Some(first);
            }
            Change::Corrected { old, new } => {
                let old_ends = ends_of(edit.game(), &twins, old);
                let first = add_branch(edit, &mut twins, new, None)?;
                let new_end = *ends_of(edit.game(), &twins, new).first()?;
                copy_sequels(edit, &old_ends, new_end);
                edit.make_main(first);
                drop_branch(edit, &twins, Some(old));
                return Some(first);
            }
        }
        Some(here)
    }
}

/// Where the line of a branch that starts at `twins` ends.
fn ends_of(game: &Game, twins: &[SnapshotId], branch: &Branch) -> Vec<SnapshotId> {
    branch.line().into_iter().fold(twins.to_vec(), |twins, play| twins_after(game, &twins, play))
}

fn drop_branch(edit: &mut Edit, twins: &[SnapshotId], branch: Option<&Branch>) {
    let Some(branch) = branch else { return };
    for id in twins_after(edit.game(), twins, branch.play) {
        edit.delete(id);
    }
}

/// Returns the snapshot of the branch's first move, which the game may have had already.
fn add_branch(
    edit: &mut Edit,
    twins: &mut Vec<SnapshotId>,
    branch: &Branch,
    final_end: Option<SnapshotId>,
) -> Option<SnapshotId> {
    if twins_after(edit.game(), twins, branch.play).is_empty() {
        let host = edit.host_among(twins, final_end);
        edit.graft(host, &branch.game);
    }
    twins_after(edit.game(), twins, branch.play).first().copied()
}

/// Copies the notes of `twins` and all that follows them to `onto`, which has the same position.
fn copy_sequels(edit: &mut Edit, twins: &[SnapshotId], mut onto: SnapshotId) {
    for (index, &twin) in twins.iter().enumerate() {
        let game = edit.game();
        let mut sequel = Game::new(game[twin].position.clone());
        for &child in game[twin].children() {
            sequel.append_copy(SnapshotId::ROOT, game, child);
        }
        let theirs = game[twin].notes().clone();
        if index > 0
            && let Some((parent, play)) = game[onto].origin
        {
            onto = edit.add(parent, play);
        }
        edit.notes(onto, |notes| {
            notes.before.extend(theirs.before);
            notes.nags.extend(theirs.nags);
            notes.after.extend(theirs.after);
        });
        edit.graft(onto, &sequel);
    }
}
