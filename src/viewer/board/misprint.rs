//! When a move of a scoresheet will not play, the fault is often some moves earlier: `Rac8` was
//! written for `Rfc8`. This finds the earlier move whose change makes it legal.

use shakmaty::Move;

use super::Board;
use crate::{
    game::{Game, SnapshotId},
    order::OrderBy,
    pgn::replace_move,
    review::withdraw,
    rules::{Language, Play, Position, Style},
    viewer::{
        context::{Context, Done},
        workspace::MoveRef,
    },
};

/// A piece can stand on the wrong square for a long time before anybody moves it.
const PLIES_SEARCHED: usize = 60;
const MOST_OFFERED: usize = 5;

/// How one move can be taken for another, the commonest slip first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slip {
    /// The other rook or knight went there.
    Piece,
    /// The file or the rank of the square was misread.
    Square,
    /// The piece's letter was misread.
    Letter,
}

impl Slip {
    fn between(written: Move, meant: Move) -> Option<Self> {
        let is_in_line = written.to().file() == meant.to().file() || written.to().rank() == meant.to().rank();
        let is_same_kind = written.role() == meant.role();
        if written == meant {
            None
        } else if written.is_castle() && meant.is_castle() {
            Some(Self::Square)
        } else if written.to() == meant.to() {
            Some(if is_same_kind { Self::Piece } else { Self::Letter })
        } else {
            (is_same_kind && is_in_line).then_some(Self::Square)
        }
    }
}

pub(super) struct Misprint {
    at: SnapshotId,
    play: Play,
    /// The move as it stands, with its number.
    pub(super) written: String,
    pub(super) meant: String,
}

/// Whether the later moves, as they are spelled, and then the typed one all play.
fn plays_on(mut position: Position, later: &[String], typed: &str, language: Language) -> bool {
    for spelled in later {
        match position.parse_move(spelled, Language::English) {
            Ok(play) if position.san(play).contains('x') == spelled.contains('x') => position.play(play),
            _ => return false,
        }
    }
    position.parse_move(typed, language).is_ok()
}

fn find(game: &Game, cursor: SnapshotId, typed: &str, style: Style) -> Vec<Misprint> {
    let mut found = Vec::new();
    let mut later = Vec::new();
    for id in game.backward(cursor).take(PLIES_SEARCHED) {
        let (Some(parent), Some(Play::Move(written))) = (game[id].parent(), game[id].played()) else { break };
        let before = &game[parent].position;
        for meant in before.legal_moves() {
            let play = Play::Move(meant);
            if let Some(slip) = Slip::between(written, meant)
                && plays_on(before.after(play), &later, typed, style.language)
            {
                let (written, meant) = (game.label(id, style), before.spell(play, style));
                let misprint = Misprint { at: id, play, written, meant };
                found.push((slip, misprint));
            }
        }
        // The moves before a variation belong to another line, which is not being entered.
        if game.starts_variation(id) {
            break;
        }
        later.insert(0, game.spell(id, Style::default()));
    }
    found.order_by_key(|(slip, _)| *slip);
    found.into_iter().map(|(_, misprint)| misprint).take(MOST_OFFERED).collect()
}

impl Board {
    /// Only where a game is being entered: at the end of a line that is unfinished or was just edited.
    pub(super) fn misprints(&self, context: &Context, typed: &str) -> Vec<Misprint> {
        let Ok(open) = self.open(context) else { return Vec::new() };
        let faces_engine = open.playing.is_some_and(|playing| playing.seats.lone_person().is_some());
        let is_being_entered = open.game().result().is_unknown() || open.is_edited();
        if open.line.next().is_some() || faces_engine || !is_being_entered {
            return Vec::new();
        }
        find(open.game(), open.cursor(), typed, context.style())
    }

    pub(super) fn mend(&mut self, context: &mut Context, misprint: &Misprint) -> Done {
        let open = context.workspace.change_at(MoveRef { game: self.game, snapshot: misprint.at })?;
        open.edit_and_go(|edit| {
            withdraw(edit, misprint.at);
            let mended = replace_move(edit, misprint.at, misprint.play).snapshot;
            edit.game().onward(mended).last().unwrap_or(mended)
        });
        Ok(())
    }
}
