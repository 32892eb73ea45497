//! The signs that ChessBase's font draws in prose, as the characters that every font has.

use std::borrow::Cow;

/// What newer files have as private-use characters.
fn private_sign(c: char) -> Option<&'static str> {
    Some(match c {
        '\u{e000}' => "=/∞",
        '\u{e001}' => "♗♗",
        '\u{e002}' => "♗♝",
        '\u{e004}' | '\u{e02e}' => "⩱",
        '\u{e005}' => "[#]",
        '\u{e007}' | '\u{e02f}' => "⩲",
        '\u{e008}' => "♙↑",
        '\u{e009}' => "∞",
        '\u{e00a}' => "±",
        '\u{e00b}' => "≤",
        '\u{e00c}' | '\u{e020}' => "⌓",
        '\u{e00d}' => "∆",
        '\u{e00e}' => "⟪",
        '\u{e00f}' => "⟫",
        '\u{e010}' => "×",
        '\u{e012}' => "↑",
        '\u{e013}' => "→",
        '\u{e017}' => "⇆",
        '\u{e018}' => "⇔",
        '\u{e019}' => "⇗",
        '\u{e01a}' => "∓",
        '\u{e01d}' => "⨀",
        '\u{e01e}' => "⊞",
        '\u{e01f}' => "⊥",
        '\u{e021}' => "□",
        '\u{e023}' => "○",
        '\u{e024}' => "♔",
        '\u{e025}' => "♕",
        '\u{e026}' => "♖",
        '\u{e027}' => "♗",
        '\u{e028}' => "♘",
        '\u{e029}' => "♙",
        '\u{e02a}' => "•",
        _ => return None,
    })
}

/// Older files use characters of the Western code page that chess notes seldom need.
fn old_piece(c: char) -> Option<char> {
    let index = ['¢', '£', '¤', '¥', '¦', '§'].iter().position(|&own| own == c)?;
    Some(['♔', '♕', '♘', '♗', '♖', '♙'][index])
}

fn old_symbol(c: char) -> Option<char> {
    let index = ['²', '³', 'µ', '¹', 'ƒ', '„', '…'].iter().position(|&own| own == c)?;
    Some(['⩲', '⩱', '∓', '⌓', '↑', '⇆', '∆'][index])
}

/// Whether a text starts as a move does after its piece: `f3`, `xe5`, `bd7`.
fn starts_with_square(text: &str) -> bool {
    let way = text.bytes().take_while(|byte| matches!(byte, b'a'..=b'h' | b'1'..=b'8' | b'x' | b':'));
    Vec::from_iter(way.take(5)).windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']))
}

/// What a character stands for, unless it has its usual meaning there: `£5`, `m²`, `„so`, `well…`.
fn old_sign(before: &str, c: char, after: &str) -> Option<char> {
    let (previous, next) = (before.chars().next_back().unwrap_or(' '), after.chars().next().unwrap_or(' '));
    let is_alone = !previous.is_alphanumeric() && !next.is_alphanumeric();
    if let Some(piece) = old_piece(c) {
        let is_alone = is_alone && !after.trim_start().starts_with(|c: char| c.is_ascii_digit());
        return (is_alone || !previous.is_alphabetic() && starts_with_square(after)).then_some(piece);
    }
    let after_piece = after.strip_prefix(|c| "KQRBN".contains(c) || old_piece(c).is_some()).unwrap_or(after);
    let leads_move = starts_with_square(after_piece);
    let is_sign = match c {
        '…' => previous.is_whitespace() && (leads_move || next.is_ascii_digit()),
        _ => !previous.is_alphabetic() && (leads_move || !next.is_alphabetic()),
    };
    old_symbol(c).filter(|_| is_sign)
}

/// For a text that is known to be in ChessBase's old font.
pub(crate) fn with_old_signs_read(text: &str) -> String {
    let read = |(at, c): (usize, char)| old_sign(&text[..at], c, &text[at + c.len_utf8()..]).unwrap_or(c);
    text.char_indices().map(read).collect()
}

/// A text is taken to be in the old font only if it shows that, by a move or by a sign with no other use.
pub(crate) fn with_signs_read(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let shows_old_font = text.char_indices().any(|(at, c)| {
        matches!(c, '¤' | '¦') || old_piece(c).is_some() && starts_with_square(&text[at + c.len_utf8()..])
    });
    let text = if shows_old_font { with_old_signs_read(text) } else { text.to_owned() };
    let mut read = String::new();
    for c in text.chars() {
        match private_sign(c) {
            // The font has this one where its code page has the apostrophe.
            Some("⇗") if read.ends_with(char::is_alphabetic) => read.push('’'),
            Some(sign) => read += sign,
            None => read.push(c),
        }
    }
    read.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_are_read_and_ordinary_text_is_left_alone() {
        for (written, read) in [
            ("\u{e028}xe5\u{e02f} and the \u{e027} pair", "♘xe5⩲ and the ♗ pair"),
            ("¹12.¤bd2² …¥g5, and the ¦ is out„", "⌓12.♘bd2⩲ ∆♗g5, and the ♖ is out„"),
            ("£xd8µ for £5, in 9 m² „so“ well…", "♕xd8∓ for £5, in 9 m² „so“ well…"),
            ("It cost £ 5, see § 3, then …Nf6", "It cost £ 5, see § 3, then …Nf6"),
        ] {
            assert_eq!(with_signs_read(written), read);
        }
    }
}
