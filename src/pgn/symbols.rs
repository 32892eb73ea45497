//! The signs and words that stand between moves.

use crate::{game::NAGS, rules::is_dash};

/// Spellings beyond the ones that plyback shows. 0 is a sign that adds nothing to its move.
const OTHER_SIGNS: [(&str, u8); 37] = [
    ("∇", 141),
    ("≥", 142),
    ("≤", 143),
    ("e.", 0),
    ("p.", 0),
    ("!!!", 3),
    ("???", 4),
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("⩲", 14),
    ("+/=", 14),
    ("⩱", 15),
    ("=/+", 15),
    ("+/-", 16),
    ("-/+", 17),
    ("+--", 20),
    ("--+", 21),
    ("~", 13),
    ("=/∞", 44),
    ("=/~", 44),
    ("⨀", 22),
    ("○", 26),
    ("⟳", 32),
    ("Δ", 140),
    ("⌓", 142),
    ("TN", 146),
    ("⇄", 132),
    ("e.p.", 0),
    ("e.p", 0),
    ("ep", 0),
    ("++", 0),
    ("+", 0),
    ("#", 0),
    ("-", 0),
    (".", 0),
];

/// The longest sign that `text` starts with: its NAG and its length.
fn sign_at(text: &str) -> Option<(u8, usize)> {
    let signs = NAGS.iter().map(|&(nag, sign, _)| (sign, nag)).chain(OTHER_SIGNS);
    let lengths = signs.filter_map(|(sign, nag)| {
        let mut written = text.chars();
        let agrees = |c| written.next().is_some_and(|own| own == c || (c == '-' && is_dash(own)));
        sign.chars().all(agrees).then(|| (nag, text.len() - written.as_str().len()))
    });
    // Of two NAGs with one sign, White's comes first.
    lengths.min_by_key(|&(_, len)| std::cmp::Reverse(len))
}

/// The NAGs of a word that is all signs.
pub(super) fn nags(mut word: &str) -> Option<Vec<u8>> {
    let mut nags = Vec::new();
    while !word.is_empty() {
        let (nag, len) = sign_at(word).or_else(|| word.starts_with('…').then_some((0, '…'.len_utf8())))?;
        nags.extend((nag > 0).then_some(nag));
        word = &word[len..];
    }
    Some(nags)
}

/// Whether a word is one that books put after the last move.
pub(super) fn is_closing_word(word: &str) -> bool {
    const WORDS: [&str; 20] = [
        "white",
        "black",
        "resigns",
        "resigned",
        "resign",
        "mate",
        "checkmate",
        "stalemate",
        "draw",
        "drawn",
        "agreed",
        "wins",
        "won",
        "and",
        "lost",
        "on",
        "time",
        "etc",
        "check",
        "ch",
    ];
    WORDS.iter().any(|known| known.eq_ignore_ascii_case(word.trim_end_matches(['.', '!'])))
}

/// A sign that speaks of the move after it, if the text starts with one: its NAG and its length.
pub(super) fn leading_sign(text: &str) -> Option<(u8, usize)> {
    sign_at(text).filter(|(nag, _)| (140..=143).contains(nag))
}
