//! The signs and words that stand between moves.

use std::{cmp::Reverse, ops::RangeInclusive};

use super::words::LONGEST_MOVE;
use crate::{game::NAGS, rules::is_dash};

/// Spellings beyond the ones that plyback shows.
const OTHER_SIGNS: [(&str, u8); 34] = [
    ("!!!", 3),
    ("‼", 3),
    ("???", 4),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("~", 13),
    ("⩲", 14),
    ("+/=", 14),
    ("⩱", 15),
    ("=/+", 15),
    ("+/-", 16),
    ("-/+", 17),
    ("+--", 20),
    ("--+", 21),
    ("⨀", 22),
    ("○", 26),
    ("⟳", 32),
    ("|^", 36),
    ("->", 40),
    ("=/∞", 44),
    ("=/~", 44),
    ("~=", 44),
    ("⇄", 132),
    ("<=>", 132),
    ("Δ", 140),
    ("/\\", 140),
    ("∇", 141),
    ("≥", 142),
    ("⌓", 142),
    (">=", 142),
    ("≤", 143),
    ("<=", 143),
    ("TN", 146),
];

/// Marks that add nothing to their move.
const IDLE_SIGNS: [&str; 11] = ["e.p.", "e.p", "e.", "p.", "ep", "++", "+", "#", "-", ".", "…"];
const NO_NAG: u8 = 0;
/// The NAGs that speak of the move after them, such as "better is".
const LEADING: RangeInclusive<u8> = 140..=143;

#[derive(Clone, Copy)]
pub(super) struct Sign {
    pub(super) nag: u8,
    pub(super) len: usize,
}

/// The length of `sign` at the start of `text`, where any dash passes for a hyphen.
fn len_at_start(sign: &str, text: &str) -> Option<usize> {
    let mut rest = text.chars();
    for wanted in sign.chars() {
        let written = rest.next()?;
        if written != wanted && !(wanted == '-' && is_dash(written)) {
            return None;
        }
    }
    Some(text.len() - rest.as_str().len())
}

/// The longest sign that `text` starts with.
fn sign_at(text: &str) -> Option<Sign> {
    let shown = NAGS.iter().map(|&(nag, sign, _)| (sign, nag));
    let known = shown.chain(OTHER_SIGNS).chain(IDLE_SIGNS.map(|sign| (sign, NO_NAG)));
    let found = known.filter_map(|(sign, nag)| Some(Sign { nag, len: len_at_start(sign, text)? }));
    // Of two NAGs with one sign, White's comes first.
    found.min_by_key(|sign| Reverse(sign.len))
}

/// The NAGs of a word that is all signs.
pub(super) fn nags(mut word: &str) -> Option<Vec<u8>> {
    if word.len() > LONGEST_MOVE {
        return None;
    }
    let mut nags = Vec::new();
    while !word.is_empty() {
        let sign = sign_at(word)?;
        if sign.nag != NO_NAG {
            nags.push(sign.nag);
        }
        word = &word[sign.len..];
    }
    Some(nags)
}

/// Whether a word is one that books put after the last move.
pub(super) fn is_closing_word(word: &str) -> bool {
    const WORDS: &str = "white black resigns resigned resign mate checkmate stalemate draw drawn agreed wins won \
                         and lost on time etc check ch forfeit ff default";
    let word = word.trim_end_matches(['.', '!']);
    WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// The sign that `text` starts with, if it speaks of the move after it.
pub(super) fn leading_sign(text: &str) -> Option<Sign> {
    sign_at(text).filter(|sign| LEADING.contains(&sign.nag))
}
