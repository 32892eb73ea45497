//! All that plyback takes from the crate `cbvault-format`.

use std::path::Path;

use cbvault_format::{
    archive::{huffman, lz},
    cbh::{GameAnnotations, GameHeaderRef, RECORD_SIZE, annotations},
    game::{self, Date, GameResult, Quotation, timing},
    tables,
};

pub(super) use game::Annotation;

pub(super) const HEADER_BYTES: usize = RECORD_SIZE;
pub(super) const NOTES_HEAD_BYTES: usize = annotations::HEAD;

pub(super) type Header<'a> = GameHeaderRef<'a>;

pub(super) fn header(record: &[u8; HEADER_BYTES]) -> Header<'_> {
    GameHeaderRef::from_bytes(0, record)
}

/// False for a text page, and for a game that was deleted.
pub(super) fn is_game(record: &[u8; HEADER_BYTES]) -> bool {
    let header = header(record);
    !header.is_deleted() && header.kind() != game::RecordKind::Text
}

/// A game's `Result` tag, and its `Termination` if it was not played.
pub(super) fn result(header: &Header) -> (&'static str, Option<&'static str>) {
    match header.result() {
        GameResult::BothLost => ("*", Some("forfeit (-/-)")),
        forfeit @ (GameResult::WhiteWinsForfeit | GameResult::BlackWinsForfeit | GameResult::DrawForfeit) => {
            (forfeit.pgn(), Some("forfeit"))
        }
        played => (played.pgn(), None),
    }
}

pub(super) fn date_text(packed: i32) -> [u8; 10] {
    Date(packed).text()
}

/// The table that unscrambles the moves of an encoding mode, if it is known.
pub(super) fn move_table(mode: u8) -> Option<&'static [u8; 256]> {
    match mode {
        0 => Some(&tables::MODE_0),
        4 => Some(&tables::MODE_4),
        5 => Some(&tables::MODE_5),
        10 => Some(&tables::MODE_10),
        _ => None,
    }
}

/// The length of the record of annotations that starts with this head, unless it is absurd.
pub(super) fn notes_len(head: &[u8]) -> Option<usize> {
    let len = annotations::record_size(head.get(..NOTES_HEAD_BYTES)?);
    (NOTES_HEAD_BYTES..=annotations::MAX_ANNOTATION_RECORD).contains(&len).then_some(len)
}

/// Each annotation with its move's index in stored order, which is none for the whole game. There
/// is no list if the record is damaged.
pub(super) fn annotations(record: &[u8]) -> Option<impl Iterator<Item = (Option<usize>, Annotation<'_>)>> {
    let &[high, middle, low] = record.first_chunk()?;
    let items =
        GameAnnotations::parse(Path::new(""), record, u32::from_be_bytes([0, high, middle, low])).ok()?;
    Some(items.iter().flatten().map(|item| (usize::try_from(item.position).ok(), item.annotation)))
}

/// One of the other annotations as text or a `[%command]`, as ChessBase's own PGN has it.
pub(super) fn as_comment(code: u16, data: &[u8]) -> Option<String> {
    match game::Kind::of(code) {
        game::Kind::TimeSpent => {
            let (hours, minutes, seconds, _) = timing::time_spent(data, true)?;
            Some(format!("[%emt {hours}:{minutes:02}:{seconds:02}]"))
        }
        game::Kind::ComputerEvaluation => {
            // Three little-endian numbers: the score, 1 if that counts moves to mate, and the depth.
            let ([score, is_mate, depth], []) = data.as_chunks::<2>() else { return None };
            let [score, is_mate, depth] = [*score, *is_mate, *depth].map(i16::from_le_bytes);
            match is_mate {
                0 => Some(format!("[%eval {:.2},{depth}]", f64::from(score) / 100.0)),
                1 if score != 0 => Some(format!("[%eval #{score},{depth}]")),
                _ => None,
            }
        }
        game::Kind::Evaluations => {
            let entries = timing::evaluations(data, true)?;
            let values: Vec<_> = entries.iter().map(|entry| entry.profile_value().to_string()).collect();
            Some(format!("[%evp 0,{},{}]", values.len().checked_sub(1)?, values.join(",")))
        }
        game::Kind::Medal => Some(format!("[%mdl {}]", u32::from_be_bytes(data.try_into().ok()?))),
        game::Kind::Quotation => Some(Quotation::parse_classic(data)?.chessbase_text()),
        _ => None,
    }
}

/// Unpacks the blocks of an archive.
#[derive(Default)]
pub(super) struct Unpacker {
    table: Box<huffman::Table>,
    between: Vec<u8>,
}

impl Unpacker {
    /// Appends what a block holds. Its first byte tells how it is packed.
    pub(super) fn unpack(&mut self, block: &[u8], out: &mut Vec<u8>) -> Option<()> {
        match block {
            [0, body @ ..] => out.extend_from_slice(body),
            [1, body @ ..] => lz::decode("", body, out, 0).ok()?,
            [2, body @ ..] => huffman::decode("", body, out, &mut self.table, 0).ok()?,
            [3, body @ ..] => {
                self.between.clear();
                huffman::decode("", body, &mut self.between, &mut self.table, 0).ok()?;
                lz::decode("", &self.between, out, 0).ok()?;
            }
            _ => return None,
        }
        Some(())
    }
}

/// A text as one block, in each of the four packings.
#[cfg(test)]
pub(super) fn packed(text: &[u8], mode: u8) -> Vec<u8> {
    use cbvault_format::archive::blocks::{block, lz_literals};
    let body = if mode & 1 == 1 { lz_literals(text) } else { text.to_vec() };
    if mode & 2 == 0 {
        return block(mode, &body);
    }
    // The plainest Huffman code: each byte has eight bits, which are its own inverted.
    let entries = (0..=255_u8).step_by(2).flat_map(|even| [0x80 | !even >> 4, !even << 4 | 8, !(even + 1)]);
    let length = (body.len() as u16).to_be_bytes();
    block(mode, &length.into_iter().chain(entries).chain(body.iter().map(|byte| !byte)).collect::<Vec<_>>())
}
