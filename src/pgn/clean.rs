//! Reads a game that is only numbers, legal moves and a result, in one pass. Most games of a large file are.
//!
//! Every byte must be a blank, the right move number, a move in standard notation or the final result, so nothing can
//! be dropped. At anything else it gives up, and the game is tidied and given to pgn-reader.

use shakmaty::{
    File, Rank, Role, Square,
    san::{San, SanPlus},
};

use super::{lex, limits, tidy::WrittenResult};
use crate::{
    game::{Game, SnapshotId},
    rules::{Play, Position},
};

const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// The piece that each byte names. Looking it up spares a branch that a processor would guess wrong.
const ROLES: [Role; 256] = {
    let mut roles = [Role::Pawn; 256];
    roles[b'N' as usize] = Role::Knight;
    roles[b'B' as usize] = Role::Bishop;
    roles[b'R' as usize] = Role::Rook;
    roles[b'Q' as usize] = Role::Queen;
    roles[b'K' as usize] = Role::King;
    roles
};

/// The move of `len` bytes that the text starts with, which is known to have an everyday shape.
#[inline(always)]
fn everyday_san(text: &[u8; 8], len: usize) -> San {
    let byte = |place: usize| text[place % 8];
    let role = ROLES[usize::from(text[0])];
    let square_at = len - 2 - usize::from(byte(len - 1) < b'0');
    let capture = (square_at > 0) & (byte(square_at.wrapping_sub(1)) == b'x');
    let origin_at = usize::from(role != Role::Pawn);
    let origin = if origin_at + usize::from(capture) < square_at { byte(origin_at) } else { 0 };
    let file_of = |byte: u8| File::new(u32::from(byte.wrapping_sub(b'a') % 8));
    let rank_of = |byte: u8| Rank::new(u32::from(byte.wrapping_sub(b'1') % 8));
    San::Normal {
        role,
        file: (origin >= b'a').then_some(file_of(origin)),
        rank: (b'1'..=b'8').contains(&origin).then_some(rank_of(origin)),
        capture,
        to: Square::from_coords(file_of(byte(square_at)), rank_of(byte(square_at + 1))),
        promotion: None,
    }
}

/// Castling, a promotion, en passant or a move near the end of the text, with its length.
#[inline(never)]
fn rarer_move(position: &Position, text: &[u8]) -> Option<(Play, usize)> {
    let (SanPlus { san, .. }, len) = SanPlus::from_ascii_prefix(text).ok()?;
    // shakmaty takes `bb5` and `Pc3` for a pawn's moves, but they may be a bishop's and a Dutch knight's.
    if !matches!(text.get(len), Some(b' ' | b'\r' | b'\n')) || matches!(text, [b'b', b'b', ..] | [b'P', ..]) {
        return None;
    }
    let play = position.resolve(san.into()).ok()?;
    let is_as_written = match (san, play) {
        (San::Normal { capture, .. }, Play::Move(played)) => capture == played.is_capture(),
        (San::Castle(_), _) => true,
        _ => false,
    };
    is_as_written.then_some((play, len))
}

#[inline(always)]
fn move_at(position: &Position, text: &[u8]) -> Option<(Play, usize)> {
    if let Some(start) = text.first_chunk()
        && let Some(len) = lex::everyday_move_len(start)
        && let Some(played) = position.everyday_move(everyday_san(start, len))
    {
        return Some((Play::Move(played), len));
    }
    rarer_move(position, text)
}

#[inline(always)]
fn without_blanks(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\r' | b'\n', rest @ ..] = text {
        text = rest;
    }
    text
}

/// What follows `27.`, if the text starts with that number.
#[inline(always)]
fn after_number(text: &[u8], number: usize) -> Option<&[u8]> {
    let digit = |byte: u8| usize::from(byte - b'0');
    let (written, rest) = match *text {
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'.', ..] => (10 * digit(tens) + digit(ones), &text[3..]),
        [ones @ b'1'..=b'9', b'.', ..] => (digit(ones), &text[2..]),
        [b'1', tens @ b'0'..=b'9', ones @ b'0'..=b'9', b'.', ..] => {
            (100 + 10 * digit(tens) + digit(ones), &text[4..])
        }
        _ => return None,
    };
    (written == number).then(|| without_blanks(rest))
}

/// What the moves of a game are played onto: all its snapshots, or just the latest board.
pub(crate) trait Course {
    fn position(&self) -> &Position;
    fn play(&mut self, play: Play);
}

/// A game's main line, which grows at its end.
pub(super) struct Growing<'a> {
    pub(super) game: &'a mut Game,
    pub(super) end: SnapshotId,
}

impl Course for Growing<'_> {
    #[inline(always)]
    fn position(&self) -> &Position {
        &self.game[self.end].position
    }

    #[inline(always)]
    fn play(&mut self, play: Play) {
        self.end = self.game.append(self.end, play);
    }
}

#[derive(Default)]
pub(super) struct Counting {
    pub(super) position: Position,
    pub(super) plies: usize,
}

impl Course for Counting {
    #[inline(always)]
    fn position(&self) -> &Position {
        &self.position
    }

    #[inline(always)]
    fn play(&mut self, play: Play) {
        self.position.play(play);
        self.plies += 1;
    }
}

/// Plays the text from the byte `from` onto the start of standard chess.
pub(super) fn read(text: &str, from: usize, course: &mut impl Course) -> Option<WrittenResult> {
    let all = text.as_bytes().trim_ascii_end();
    let result = RESULTS.into_iter().find(|result| all.ends_with(result.as_bytes()))?;
    let mut rest = without_blanks(all.get(from..)?);
    for ply in 0..limits::GAME_MOVES {
        if rest.len() == result.len() {
            let span = all.len() - result.len()..all.len();
            return Some(WrittenResult { outcome: lex::parse_result(result)?, span });
        }
        if ply % 2 == 0 {
            rest = after_number(rest, ply / 2 + 1)?;
        }
        let (play, len) = move_at(course.position(), rest)?;
        course.play(play);
        rest = without_blanks(&rest[len..]);
    }
    None
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::pgn::{Batches, Reader, Reading, read_text, testing::random_play, to_pgn};

    fn random_movetext(rng: &mut Rng) -> String {
        let (mut position, mut text) = (Position::default(), String::new());
        for ply in 0..rng.usize(..240) {
            let Some(play @ Play::Move(_)) = random_play(rng, &position) else { break };
            if ply % 2 == 0 {
                text += &format!("{}.{}", ply / 2 + 1, ["", " "][rng.usize(..2)]);
            }
            text += &(position.san(play) + [" ", " ", "\n", "\r\n"][rng.usize(..4)]);
            position.play(play);
        }
        text + RESULTS[rng.usize(..RESULTS.len())]
    }

    /// Whatever is read in one pass, after any damage, is read in just that way by pgn-reader.
    #[test]
    fn both_ways_of_reading_agree() {
        let mut rng = Rng::with_seed(29);
        let (mut whole, mut damaged, mut counted) = (0, 0, 0);
        for round in 0..3000 {
            let mut text = random_movetext(&mut rng);
            let is_damaged = round % 10 > 0;
            if is_damaged {
                let (at, kept) = (rng.usize(..text.len()), rng.usize(..2));
                let strays =
                    ["", "x", "b", "e", "N", "K", "1", "8", "+", "#", ".", " ", ")", "=Q", "-", "O", "P"];
                text.replace_range(at..at + kept, strays[rng.usize(..strays.len())]);
            }
            let mut course = Growing { game: &mut Game::default(), end: SnapshotId::ROOT };
            let is_read = read(&text, 0, &mut course).is_some();
            assert!(is_read || is_damaged, "{text}");
            if is_read {
                *(if is_damaged { &mut damaged } else { &mut whole }) += 1;
                // An empty comment changes nothing but the way in which the game is read.
                let [quickly, slowly] = ["", "{} "].map(|lead| {
                    let found = read_text(&format!("[Event \"?\"]\n\n{lead}{text}"));
                    let seen = |reading: &Reading| {
                        (
                            to_pgn(&reading.game),
                            Vec::from_iter(reading.problems.iter().map(|problem| problem.message.clone())),
                        )
                    };
                    Vec::from_iter(found.iter().map(seen))
                });
                assert_eq!(quickly, slowly, "{text}");
                let result = RESULTS.into_iter().find(|result| text.ends_with(result)).unwrap();
                let pgn = format!("[Result \"{result}\"]\n\n{text}");
                let batch = Batches::new(pgn.as_bytes()).next().unwrap().unwrap();
                if let Some(plies) = Reader::default().plies_if_faultless(&batch, &batch.pieces[0]) {
                    let reading = &read_text(&pgn)[0];
                    assert_eq!(
                        (reading.game.main_line().count() - 1, reading.problems.len()),
                        (plies, 0),
                        "{pgn}"
                    );
                    counted += 1;
                }
            }
        }
        assert!(whole == 300 && damaged > 100 && counted > 300, "{whole} {damaged} {counted}");
    }
}
