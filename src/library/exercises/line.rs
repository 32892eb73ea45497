//! What both formats do with a line: find its end, and make a game of a position and moves.

use shakmaty::uci::UciMove;

use crate::{
    game::{Game, SnapshotId, Tags, UNREAD},
    pgn::Remark,
    rules::{Language, MoveError, Play, Position, parse_fen_forgiving},
    text::{printable, shortened},
};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The length of the first line, with its line end.
pub(super) fn line_len(bytes: &[u8]) -> usize {
    match memchr::memchr2(b'\n', b'\r', bytes) {
        Some(end) if bytes[end..].starts_with(b"\r\n") => end + 2,
        Some(end) => end + 1,
        None => bytes.len(),
    }
}

pub(super) fn trimmed(line: &[u8]) -> &[u8] {
    let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    // A tab at either end may part empty cells.
    let is_edge = |byte: &&u8| matches!(byte, b' ' | b'\r' | b'\n' | 0x1a);
    let line = &line[line.iter().take_while(is_edge).count()..];
    &line[..line.len() - line.iter().rev().take_while(is_edge).count()]
}

pub(super) fn first_lines(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = std::iter::from_fn(move || {
        let (line, rest) = bytes.split_at(line_len(bytes));
        bytes = rest;
        (!line.is_empty()).then(|| trimmed(line))
    });
    lines.filter(|line| !line.is_empty())
}

/// Sets a tag to a text from the file, unless that is empty.
pub(super) fn set_tag(tags: &mut Tags, name: &str, value: &str) {
    let value = printable(value.trim());
    if value.contains('\n') {
        tags.set(name, &value.replace('\n', " "));
    } else if !value.is_empty() {
        tags.set(name, &value);
    }
}

#[derive(Debug, thiserror::Error)]
#[error("cannot play {number} {text}: {cause}")]
pub(super) struct Unplayable {
    number: String,
    text: String,
    cause: MoveError,
}

/// Takes UCI and standard notation.
pub(super) fn play_of(position: &Position, text: &str) -> Result<Play, Unplayable> {
    let uci = text.parse::<UciMove>().ok();
    let as_uci = position.as_chess().zip(uci).and_then(|(chess, uci)| uci.to_move(chess).ok());
    match as_uci {
        Some(found) => Ok(Play::Move(found)),
        None => position.parse_move(text, Language::English).map_err(|cause| Unplayable {
            number: position.move_number().dotted().to_string(),
            text: shortened(text, 30),
            cause,
        }),
    }
}

/// A game that is being made of one line.
pub(super) struct ExerciseDraft<'a> {
    pub(super) game: &'a mut Game,
    pub(super) remarks: Vec<Remark>,
}

impl<'a> ExerciseDraft<'a> {
    pub(super) fn new(game: &'a mut Game) -> Self {
        game.tags = Tags::default();
        game.unplayable = None;
        game.restart(Position::default());
        Self { game, remarks: Vec::new() }
    }

    /// None if it cannot be played, which makes the game unplayable.
    pub(super) fn position(&mut self, fen: &str) -> Option<Position> {
        match parse_fen_forgiving(fen, None) {
            Ok((position, forgiven)) => {
                self.remarks.extend(forgiven.map(|fault| Remark::warning(fault.to_string())));
                Some(position)
            }
            Err(error) => {
                self.game.tags.set("SetUp", "1");
                set_tag(&mut self.game.tags, "FEN", &shortened(fen, 200));
                let remark = Remark::error_at(SnapshotId::ROOT, format!("invalid FEN: {error}"));
                self.game.unplayable = Some(remark.message.clone());
                self.remarks.push(remark);
                None
            }
        }
    }

    pub(super) fn start_from(&mut self, start: Position) {
        let tags = &mut self.game.tags;
        if start.as_chess().is_none() || start.castles_freely() {
            tags.set("Variant", start.variant().into_str());
        }
        tags.set("SetUp", "1");
        tags.set("FEN", &start.fen());
        tags.set("Orientation", start.turn().fold_wb("white", "black"));
        self.game.restart(start);
    }

    /// Adds a line from the start, and gives its first move. What cannot be played stays as text.
    pub(super) fn add_line(&mut self, moves: &[&str]) -> Option<SnapshotId> {
        let mut first = None;
        let mut at = SnapshotId::ROOT;
        for (index, text) in moves.iter().enumerate() {
            match play_of(&self.game[at].position, text) {
                Ok(play) => at = self.game.child_with(at, play).unwrap_or_else(|| self.game.append(at, play)),
                Err(message) => {
                    self.keep_unread(at, &moves[index..], &message);
                    break;
                }
            }
            first = first.or(Some(at));
        }
        first
    }

    pub(super) fn keep_unread(&mut self, at: SnapshotId, moves: &[&str], error: &Unplayable) {
        self.game.notes_mut(at).after.push(format!("{UNREAD} {}", printable(&moves.join(" "))));
        self.remarks.push(Remark::error_at(at, error.to_string()));
    }
}

/// The moves of a text, without their numbers, a result, and signs that stand alone.
pub(super) fn moves_in(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',');
    let unnumbered = words.map(|word| match word.rsplit_once('.') {
        Some((_, rest)) if word.starts_with(|c: char| c.is_ascii_digit()) => rest,
        _ => word,
    });
    let is_sign =
        |word: &str| word != "--" && word.trim_matches(['+', '#', '!', '?', '-', '=', '/']).is_empty();
    unnumbered.filter(|word| !is_sign(word) && !["*", "1-0", "0-1", "1/2-1/2"].contains(word)).collect()
}
