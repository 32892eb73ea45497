//! Correcting one move and keeping the rest of the game.

use super::{Reader, suggest, write};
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
    let mut reader = Reader::default();
    reader.continuation(&edit.game()[at].position, &unread);
    let wrong_move = reader.tidied.tokens.iter().find(|token| token.is_move());
    let rest = &unread[wrong_move.map_or(0, |token| token.span().end)..];
    let snapshot = edit.add(at, play);
    // The wrong move's own variations lead the rest, so it is read from before the move.
    let text = format!("{} {rest}", edit.game()[at].position.uci(play));
    let mut stopped = None;
    if let Some((reading, _)) = reader.continuation(&edit.game()[at].position, &text) {
        edit.delete(snapshot);
        edit.graft(at, &reading.game);
        stopped = reading.first_error();
    }
    let is_new = |child: &&SnapshotId| **child >= snapshot;
    Replacement { snapshot: *edit.game()[at].children().iter().find(is_new).unwrap_or(&at), stopped }
}

/// The move after which most of the unread rest at `at` plays.
pub(crate) fn suggested_repair(game: &Game, at: SnapshotId) -> Option<Play> {
    let unread = game[at].notes().broken_line().filter(|_| game.unplayable.is_none())?;
    let mut reader = Reader::default();
    let (_, language) = reader.continuation(&game[at].position, unread)?;
    suggest::best_move(&game[at].position, unread, &reader.tidied.tokens, language)
}

fn take_unread(edit: &mut Edit, at: SnapshotId) -> Option<String> {
    let mut unread = None;
    edit.notes(at, |notes| unread = notes.take_broken_line());
    unread
}

fn continue_with(edit: &mut Edit, at: SnapshotId, text: &str) -> Option<String> {
    let Some((reading, _)) = Reader::default().continuation(&edit.game()[at].position, text) else {
        edit.notes(at, |notes| notes.after.push(format!("{UNREAD} {text}")));
        return Some("the rest is too large to read again".into());
    };
    edit.graft(at, &reading.game);
    reading.first_error()
}
