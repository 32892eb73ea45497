//! Writes standard PGN: the seven tags first, lines under 80 columns, and all that was read.

mod flow;
mod tags;

use std::{cell::OnceCell, fmt::Write};

use compact_str::CompactString;
use flow::{Flow, Script};

use super::comment;
use crate::{
    game::{EvalUnit, Game, SnapshotId, Step},
    rules::{Language, MoveNumber, Notation, Style},
};

const USUAL_MOVE_BYTES: usize = 8;

/// The game in standard notation, ending in a line end.
pub(crate) fn to_pgn(game: &Game) -> String {
    let mut text = String::new();
    write_game(game, Style::default(), &mut text);
    text
}

pub(crate) fn write_game(game: &Game, style: Style, out: &mut String) {
    if !tags::has_foreign_letters(game, style) {
        return write_game_with(game, style, &[], out);
    }
    let mut translated = game.clone();
    translated.translate_own_words(style.language);
    write_game_with(&translated, style, &[], out);
}

/// The moves of one game as PGN has them, by id, for a game that is written after every edit. A snapshot's
/// move never changes, so each is spelled once.
#[derive(Default)]
pub(crate) struct SpelledMoves(Vec<CompactString>);

impl SpelledMoves {
    /// The same as [`to_pgn`].
    pub(crate) fn pgn_of(&mut self, game: &Game) -> String {
        let mut text = String::new();
        for id in game.ids_from(self.0.len()) {
            write_move(game, id, Style::default(), false, &mut text);
            self.0.push(text.as_str().into());
            text.clear();
        }
        text.reserve(self.0.len() * USUAL_MOVE_BYTES);
        write_game_with(game, Style::default(), &self.0, &mut text);
        text
    }
}

fn write_game_with(game: &Game, style: Style, spelled: &[CompactString], out: &mut String) {
    tags::write_tags(game, style, out);
    out.push('\n');
    let mut writer = Writer { spelled, ..Writer::new(game, style, out) };
    writer.notes(SnapshotId::ROOT);
    writer.moves(SnapshotId::ROOT);
    writer.flow.word(Script::Ascii, |out| out.push_str(game.result().as_str()));
    out.push('\n');
}

/// The moves after a snapshot, as bare movetext.
pub(super) fn continuation(game: &Game, from: SnapshotId) -> String {
    let mut text = String::new();
    // A part of a game cannot tell what its evaluations count, so it is written and read in pawns.
    let eval_unit = OnceCell::from(EvalUnit::Pawns);
    Writer { eval_unit, ..Writer::new(game, Style::default(), &mut text) }.moves(from);
    text
}

struct Writer<'a> {
    game: &'a Game,
    style: Style,
    flow: Flow<'a>,
    /// Empty, or every move by id.
    spelled: &'a [CompactString],
    eval_unit: OnceCell<EvalUnit>,
    /// Black's move needs its number when something stands between it and White's.
    needs_number: bool,
}

impl<'a> Writer<'a> {
    fn new(game: &'a Game, style: Style, out: &'a mut String) -> Self {
        Self {
            game,
            style,
            flow: Flow::new(out),
            spelled: &[],
            eval_unit: OnceCell::new(),
            needs_number: true,
        }
    }

    fn moves(&mut self, from: SnapshotId) {
        let game = self.game;
        let style = self.style;
        let is_ascii = style.notation != Notation::Figurine && style.language != Language::Russian;
        let script = if is_ascii { Script::Ascii } else { Script::Any };
        let mut is_after_bracket = false;
        for step in game.walk(from) {
            let Step::Move(id) = step else {
                if step == Step::BeginVariation {
                    self.flow.open_variation();
                } else {
                    self.flow.close_variation();
                }
                self.needs_number = true;
                is_after_bracket = true;
                continue;
            };
            let has_notes = game.has_notes(id);
            for text in if has_notes { &game[id].notes().before[..] } else { &[] } {
                if is_after_bracket {
                    self.flow.comment(text);
                } else {
                    self.flow.comment(&format!("{} {text}", comment::BEFORE));
                }
                self.needs_number = true;
            }
            self.flow.word(script, |out| match self.spelled.get(id.index()) {
                Some(word) if !self.needs_number => out.push_str(word),
                _ => write_move(game, id, style, self.needs_number, out),
            });
            self.needs_number = false;
            is_after_bracket = false;
            if has_notes {
                self.notes(id);
            }
        }
    }

    /// Writes what follows a move.
    fn notes(&mut self, id: SnapshotId) {
        let notes = self.game.notes_to_write(id, &self.eval_unit);
        for nag in &notes.nags {
            self.flow.word(Script::Ascii, |out| _ = write!(out, "${nag}"));
        }
        for text in &notes.after {
            match comment::as_percent_line(text) {
                Some(line) => self.flow.whole_line(line),
                None => self.flow.comment(text),
            }
            self.needs_number = true;
        }
    }
}

/// White's move always has its number.
#[inline(always)]
fn write_move(game: &Game, id: SnapshotId, style: Style, needs_number: bool, out: &mut String) {
    let Some(parent) = game[id].parent() else { return };
    let number = game[parent].position.move_number();
    if needs_number || number.side.is_white() {
        write_number(number, out);
    }
    game.write_move(id, style, out);
}

/// Writes `27. ` or `27... `. Formatting would be slow, so the usual numbers go digit by digit.
#[inline]
fn write_number(MoveNumber { number, side }: MoveNumber, out: &mut String) {
    if number >= 100 {
        _ = write!(out, "{}", number / 100);
    }
    let [tens, ones] = [number / 10 % 10, number % 10].map(|digit| char::from(b'0' + digit as u8));
    if number >= 10 {
        out.push(tens);
    }
    out.push(ones);
    if side.is_white() { out.push_str(". ") } else { out.push_str("... ") }
}
