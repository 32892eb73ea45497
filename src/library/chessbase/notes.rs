//! Comments, symbols and arrows, put on their moves.

use super::{
    codec::{self, Annotation},
    setup::square,
};
use crate::{
    game::{Brush, Game, Mark, SnapshotId},
    pgn::ReadOptions,
    text::printable,
};

const DIAGRAM: u8 = 0x9e;
/// ChessBase's font draws pieces for the bytes from here on.
const FIRST_FIGURINE: u8 = 0xa2;
const FIGURINE_LETTERS: &[u8] = b"KQNBR";

/// Spells out the bytes that ChessBase gives a meaning of its own, except within a word.
fn without_own_signs(bytes: &[u8]) -> Vec<u8> {
    let is_letter = |byte: Option<&u8>| byte.is_some_and(|&byte| byte.is_ascii_alphabetic() || byte >= 0xc0);
    let mut plain = Vec::with_capacity(bytes.len());
    for (at, &byte) in bytes.iter().enumerate() {
        let rest = &bytes[at + 1..];
        let is_in_word = is_letter(bytes[..at].last());
        let starts_move = matches!(rest, [b'a'..=b'h' | b'x', ..] | [b'1'..=b'8', b'a'..=b'h' | b'x', ..]);
        match FIGURINE_LETTERS.get(usize::from(byte.wrapping_sub(FIRST_FIGURINE))) {
            Some(&letter) if starts_move && !is_in_word => plain.push(letter),
            _ if byte == DIAGRAM && !is_in_word && !is_letter(rest.first()) => plain.extend(b"[#]"),
            _ => plain.push(byte),
        }
    }
    plain
}

fn comment(bytes: &[u8], options: ReadOptions) -> Option<String> {
    let plain = if str::from_utf8(bytes).is_ok() { None } else { Some(without_own_signs(bytes)) };
    let text = options.decode(plain.as_deref().unwrap_or(bytes));
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\0', '\u{feff}'], "");
    let lines: Vec<_> = text.trim().lines().map(str::trim).collect();
    (!lines.is_empty()).then(|| printable(&lines.join("\n")).into_owned())
}

/// The squares count from 1.
fn mark(colour: u8, from: u8, to: u8) -> Mark {
    let brush = match colour {
        2 => Brush::Green,
        3 => Brush::Yellow,
        4 => Brush::Red,
        _ => Brush::Blue,
    };
    Mark { from: square(from.wrapping_sub(1)), to: square(to.wrapping_sub(1)), brush }
}

fn add_marks(game: &mut Game, id: SnapshotId, new: impl Iterator<Item = Mark>) {
    let mut marks = game[id].notes().marks();
    marks.extend(new);
    game.notes_mut(id).set_marks(&marks);
}

pub(super) fn add(game: &mut Game, id: SnapshotId, annotation: Annotation, options: ReadOptions) {
    match annotation {
        Annotation::Text { before: false, text, .. } => {
            game.notes_mut(id).after.extend(comment(text, options))
        }
        // What stands before the first move is a comment on the game, as it is in PGN.
        Annotation::Text { text, .. }
            if id == SnapshotId::ROOT || game[SnapshotId::ROOT].next() == Some(id) =>
        {
            game.notes_mut(SnapshotId::ROOT).after.extend(comment(text, options));
        }
        Annotation::Text { text, .. } => game.notes_mut(id).before.extend(comment(text, options)),
        Annotation::Symbols { on_move, on_position, prefix } => {
            game.notes_mut(id)
                .nags
                .extend([on_move, on_position, prefix].into_iter().filter(|&nag| nag != 0));
        }
        Annotation::Squares(pairs) => {
            add_marks(game, id, pairs.as_chunks().0.iter().map(|&[colour, at]| mark(colour, at, at)));
        }
        Annotation::Arrows(triples) => {
            let arrows = triples.as_chunks().0.iter().map(|&[colour, from, to]| mark(colour, from, to));
            add_marks(game, id, arrows);
        }
        Annotation::Other { code, data } => {
            if let Some(text) = codec::as_comment(code, data) {
                game.notes_mut(id).after.extend(comment(text.as_bytes(), options));
            }
        }
    }
}
