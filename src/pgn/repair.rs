//! Correcting one move and keeping the rest of the game.

use super::{read::Continuation, suggest, write};
use crate::{
    game::{Edit, Game, SnapshotId, UNREAD},
    rules::Play,
};

/// What became of the game after a corrected move.
pub(crate) struct Replacement {
    pub(crate) snapshot: SnapshotId,
    /// The first move that stopped being legal: where it stood, and why.
    pub(crate) stopped: Option<String>,
}

/// Puts `play` in the place of the move at `id`. The moves after it are read again from their
/// notation, so those that no longer play stay as unread text.
pub(crate) fn replace_move(edit: &mut Edit, id: SnapshotId, play: Play) -> Replacement {
    let rest = write::continuation(edit.game(), id);
    let snapshot = edit.substitute(id, play);
    let mut stopped = continue_with(edit, snapshot, &rest);
    let end = edit.game().onward(snapshot).last().unwrap_or(snapshot);
    if stopped.is_none()
        && let Some(unread) = take_unread(edit, end)
    {
        stopped = continue_with(edit, end, &unread);
    }
    Replacement { snapshot, stopped }
}

/// Plays `play` for the move at which a broken line stops, and reads on in the unread rest.
pub(crate) fn take_up_unread(edit: &mut Edit, at: SnapshotId, play: Play) -> Replacement {
    let unread = take_unread(edit, at).unwrap_or_default();
    let position = edit.game()[at].position.clone();
    let tokens = Continuation::read(&position, &unread).map(|read| read.tokens).unwrap_or_default();
    let wrong_move = tokens.iter().find(|token| token.is_move());
    let rest = &unread[wrong_move.map_or(0, |token| token.span().end)..];
    // The rest starts with the wrong move's own variations, so it is read from before that move.
    let text = format!("{} {rest}", position.uci(play));
    let first_new = edit.game().id_bound();
    let stopped = match Continuation::read(&position, &text) {
        Some(continuation) => graft(edit, at, continuation),
        None => {
            let added = edit.add(at, play);
            continue_with(edit, added, rest)
        }
    };
    let new_child = edit.game()[at].children().iter().find(|child| child.index() >= first_new);
    Replacement { snapshot: new_child.copied().unwrap_or(at), stopped }
}

/// The move after which most of the unread rest at `at` plays.
pub(crate) fn suggested_repair(game: &Game, at: SnapshotId) -> Option<Play> {
    if game.unplayable.is_some() {
        return None;
    }
    let unread = game[at].notes().broken_line()?;
    let read = Continuation::read(&game[at].position, unread)?;
    suggest::best_move(&game[at].position, unread, &read.tokens, read.dialect)
}

fn take_unread(edit: &mut Edit, at: SnapshotId) -> Option<String> {
    let mut unread = None;
    edit.notes(at, |notes| unread = notes.take_broken_line());
    unread
}

/// Adds the moves of a text after `at`, and tells why they stop if they do.
fn continue_with(edit: &mut Edit, at: SnapshotId, text: &str) -> Option<String> {
    let Some(continuation) = Continuation::read(&edit.game()[at].position, text) else {
        edit.notes(at, |notes| notes.after.push(format!("{UNREAD} {text}")));
        return Some("the rest is too large to read again".into());
    };
    graft(edit, at, continuation)
}

fn graft(edit: &mut Edit, at: SnapshotId, Continuation { mut reading, .. }: Continuation) -> Option<String> {
    reading.game.settle_clocks_like(edit.game());
    edit.graft(at, &reading.game);
    reading.first_error()
}
