//! A game's result, in all its spellings.

use shakmaty::{Color, KnownOutcome, Outcome};

use super::skip_spaces;
use crate::rules::is_dash;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Points {
    Zero,
    Half,
    One,
}

fn dash_len(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'-' | b':' | 0x96 | 0x97, ..] => Some(1),
        [0xe2, 0x80, 0x90..=0x95, ..] | [0xe2, 0x88, 0x92, ..] => Some(3),
        _ => None,
    }
}

/// One side's score at `at`, and where it ends.
#[inline]
fn points_at(bytes: &[u8], at: usize) -> Option<(Points, usize)> {
    Some(match bytes[at..] {
        [b'1', b'/', b'2', ..] | [b'0', b'.' | b',', b'5', ..] => (Points::Half, at + 3),
        [0xc2, 0xbd, ..] => (Points::Half, at + 2),
        [0xbd | b'=', ..] => (Points::Half, at + 1),
        [b'1', ..] => (Points::One, at + 1),
        [b'0', ..] => (Points::Zero, at + 1),
        _ => return None,
    })
}

fn won_by(winner: Color) -> Outcome {
    Outcome::Known(KnownOutcome::Decisive { winner })
}

/// The result that `bytes` starts with, and its length. An arbiter's `1/2-0` ends a game too, but is
/// no outcome that PGN knows.
#[inline]
pub(crate) fn result_at(bytes: &[u8]) -> Option<(Outcome, usize)> {
    if bytes.first() == Some(&b'*') {
        return Some((Outcome::Unknown, 1));
    }
    let (white, white_end) = points_at(bytes, 0)?;
    let dash = skip_spaces(bytes, white_end);
    let black = dash_len(&bytes[dash..]).and_then(|len| points_at(bytes, skip_spaces(bytes, dash + len)));
    let draw = Outcome::Known(KnownOutcome::Draw);
    let (outcome, end) = match (white, black) {
        (Points::One, Some((Points::Zero, end))) => (won_by(Color::White), end),
        (Points::Zero, Some((Points::One, end))) => (won_by(Color::Black), end),
        (Points::Half, Some((Points::Half, end))) => (draw, end),
        (Points::Half, Some((Points::Zero, end))) | (Points::Zero, Some((Points::Half, end))) => {
            (Outcome::Unknown, end)
        }
        // `1/2` and `½` are draws by themselves, but `0.5` and `=` are not.
        (Points::Half, _) if !b"0=".contains(&bytes[0]) => (draw, white_end),
        _ => return None,
    };
    let word_goes_on =
        bytes.get(end).is_some_and(|byte| byte.is_ascii_alphanumeric() || b"-/".contains(byte));
    (!word_goes_on).then_some((outcome, end))
}

/// Reads a whole text as one of PGN's four results, in any of its spellings.
pub(crate) fn parse_result(text: &str) -> Option<Outcome> {
    let text = text.trim();
    let (outcome, len) = result_at(text.as_bytes())?;
    (len == text.len() && (outcome.is_known() || text == "*")).then_some(outcome)
}

/// The outcome that a crosstable's sign for an unplayed game stands for. In movetext, most of these
/// signs are usually something else.
pub(crate) fn forfeit(sign: &str) -> Option<Outcome> {
    match sign.trim().replace(is_dash, "-").to_ascii_uppercase().as_str() {
        "+/-" | "+-" | "+:-" | "+--" | "+ -" | "1F-0F" | "1-0F" | "1-0FF" => Some(won_by(Color::White)),
        "-/+" | "-+" | "-:+" | "--+" | "- +" | "0F-1F" | "0-1F" | "0-1FF" => Some(won_by(Color::Black)),
        "-/-" | "-:-" | "0-0" | "0:0" | "0F-0F" => Some(Outcome::Unknown),
        _ => None,
    }
}
