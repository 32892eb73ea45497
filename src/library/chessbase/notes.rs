//! Comments, symbols and arrows, put on their moves.

use encoding_rs::WINDOWS_1252;

use super::{
    codec::{self, Annotation},
    setup::square,
};
use crate::{
    game::{Brush, Game, Mark, SnapshotId, with_old_signs_read, with_signs_read},
    pgn::ReadOptions,
    text::printable,
};

const DIAGRAM: u8 = 0x9e;
/// ChessBase's font draws pieces for the bytes from here on.
const FIRST_FIGURINE: u8 = 0xa2;
const FIGURINE_LETTERS: &[u8] = b"KQNBR";

/// The bytes that it draws as pieces and as Informant's signs, and that no Windows code page has as letters.
pub(super) const SURE_SIGNS: &[u8] = b"\x84\x85\xa4\xa6\xa7\xb1\xb5";
/// The others, which are Polish or Ukrainian letters inside a word.
const OTHER_SIGNS: &[u8] = b"\x83\xa2\xa3\xa5\xb2\xb3\xb9";

fn is_letter(byte: Option<&u8>) -> bool {
    byte.is_some_and(|&byte| byte.is_ascii_alphabetic() || byte >= 0xc0)
}

/// The signs are the same in every language, so only the words tell a note's encoding.
fn decoded(bytes: &[u8], options: ReadOptions) -> String {
    let is_sign = |at: usize| {
        let next = bytes.get(at + 1).filter(|next| !b"KQRBN".contains(next));
        let is_in_word = is_letter(bytes[..at].last()) || is_letter(next);
        SURE_SIGNS.contains(&bytes[at]) || OTHER_SIGNS.contains(&bytes[at]) && !is_in_word
    };
    let words = Vec::from_iter((0..bytes.len()).filter(|&at| !is_sign(at)).map(|at| bytes[at]));
    let encoding = if words.is_ascii() { WINDOWS_1252 } else { options.encoding_of(&words) };
    with_old_signs_read(&options.encoding.unwrap_or(encoding).decode_without_bom_handling(bytes).0)
}

/// Spells out the pieces of moves, and the diagram sign.
fn without_own_signs(bytes: &[u8]) -> Vec<u8> {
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
    let text = match str::from_utf8(bytes) {
        Ok(_) => with_signs_read(&options.decode(bytes)).into_owned(),
        Err(_) => decoded(&without_own_signs(bytes), options),
    };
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
