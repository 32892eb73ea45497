//! What a new version of a game adds, drops and changes, as differences that can be taken one by one.

use super::{
    Edit, Game, Notes, SnapshotId,
    merge::{DERIVED_TAGS, plays_from, twins_after},
    merge_notes::unwrapped,
    nag_symbol,
};
use crate::{
    rules::{Play, Position, Style},
    text::shortened,
};

/// How much of a line or a comment a description shows.
const SHOWN_PLIES: usize = 8;
const SHOWN_CHARACTERS: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct Difference {
    /// The moves from the start to the place. A note is on the last of them.
    pub(crate) after: Vec<Play>,
    pub(crate) change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CommentPlace {
    BeforeMove,
    AfterMove,
}

/// An addition has no `old`, and a removal no `new`.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    Tag {
        name: String,
        old: Option<String>,
        new: Option<String>,
    },
    Comment {
        place: CommentPlace,
        old: Vec<String>,
        new: Vec<String>,
    },
    Nag {
        old: Option<u8>,
        new: Option<u8>,
    },
    /// A variation, or the end of the main line, is added or dropped.
    Line {
        old: Option<Branch>,
        new: Option<Branch>,
    },
    /// The main line goes on with another move.
    MainLine {
        old: Option<Branch>,
        new: Branch,
        keeps_old: bool,
    },
}

/// One move with all that follows it, as a game of its own.
#[derive(Clone, Debug)]
pub(crate) struct Branch {
    pub(crate) play: Play,
    /// It starts in the position before the move.
    pub(crate) game: Game,
}

impl Branch {
    fn of(game: &Game, twins: &[SnapshotId], play: Play) -> Self {
        let mut copy = Game::new(game[twins[0]].position.clone());
        for first in twins_after(game, twins, play) {
            copy.append_copy(SnapshotId::ROOT, game, first);
        }
        Self { play, game: copy }
    }

    /// The first move and those that continue its line.
    pub(crate) fn line(&self) -> Vec<Play> {
        self.game.plays_to(self.game.end())
    }

    fn spelled(&self, style: Style) -> String {
        let line = self.line();
        let more = if line.len() > SHOWN_PLIES { " …" } else { "" };
        self.game.start().spell_line(&line[..line.len().min(SHOWN_PLIES)], style) + more
    }
}

/// A place that both versions have.
struct SharedPlace {
    old: Vec<SnapshotId>,
    new: Vec<SnapshotId>,
    is_in_main_line: bool,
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

fn move_changes(old: &Game, new: &Game, place: &SharedPlace) -> Vec<Change> {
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
        changes.push(Change::MainLine {
            old: old_main.map(old_branch),
            new: new_branch(new_main),
            keeps_old,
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
    let at_start = |change| Difference { after: Vec::new(), change };
    let mut differences: Vec<_> = tag_changes(old, new).into_iter().map(at_start).collect();
    if old.start() != new.start() {
        return differences;
    }
    let root = || vec![SnapshotId::ROOT];
    let mut waiting = vec![SharedPlace { old: root(), new: root(), is_in_main_line: true }];
    while let Some(place) = waiting.pop() {
        let mut changes = note_changes(notes_of(old, &place.old), notes_of(new, &place.new));
        changes.extend(move_changes(old, new, &place));
        differences.extend(
            changes.into_iter().map(|change| Difference { after: new.plays_to(place.new[0]), change }),
        );
        let mut plays = plays_from(new, &place.new);
        // The stack gives the variations in their order, and then the line that they interrupt.
        if let Some((_, variations)) = plays.split_first_mut() {
            variations.reverse();
        }
        for play in plays {
            let old = twins_after(old, &place.old, play);
            if !old.is_empty() {
                let is_in_main_line = place.is_in_main_line && next_play(new, place.new[0]) == Some(play);
                waiting.push(SharedPlace { old, new: twins_after(new, &place.new, play), is_in_main_line });
            }
        }
    }
    differences
}

impl Difference {
    fn twins_in(&self, game: &Game) -> Vec<SnapshotId> {
        self.after.iter().fold(vec![SnapshotId::ROOT], |twins, &play| twins_after(game, &twins, play))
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
        }
        Some(here)
    }

    /// The move that its place follows, such as `12... Nf6`. `start` is the game's.
    pub(crate) fn place_name(&self, start: &Position, style: Style) -> String {
        let Some((&last, earlier)) = self.after.split_last() else { return "Start".into() };
        earlier.iter().fold(start.clone(), |position, &play| position.after(play)).spell_numbered(last, style)
    }

    /// One line that says what the new version does, such as `adds 13. Bxf6 gxf6`.
    pub(crate) fn describe(&self, style: Style) -> String {
        let quoted = |text: &str| format!("“{}”", shortened(text, SHOWN_CHARACTERS));
        let comment = |comments: &[String]| (!comments.is_empty()).then(|| quoted(&unwrapped(comments)));
        let spelled = |branch: &Option<Branch>| branch.as_ref().map(|branch| branch.spelled(style));
        match &self.change {
            Change::Tag { name, old, new } => {
                said(&format!("the {name} tag "), old.as_deref().map(quoted), new.as_deref().map(quoted))
            }
            Change::Comment { old, new, .. } => said("the comment ", comment(old), comment(new)),
            Change::Nag { old, new } => said("the sign ", old.map(nag_symbol), new.map(nag_symbol)),
            Change::Line { old, new } => said("", spelled(old), spelled(new)),
            Change::MainLine { old: None, new, .. } => format!("goes on with {}", new.spelled(style)),
            Change::MainLine { old: Some(old), new, keeps_old } => {
                let kept = if *keeps_old { ", which stays as a variation" } else { "" };
                format!("plays {} in place of {}{kept}", new.spelled(style), old.spelled(style))
            }
        }
    }
}

fn said(what: &str, old: Option<String>, new: Option<String>) -> String {
    match (old, new) {
        (Some(old), Some(new)) => format!("changes {what}{old} to {new}"),
        (Some(old), None) => format!("drops {what}{old}"),
        (None, new) => format!("adds {what}{}", new.unwrap_or_default()),
    }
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
