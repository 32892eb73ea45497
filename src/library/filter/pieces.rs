//! `pieces`: where some pieces stand, as in `Pd4, no Pc, R7, q`.

use shakmaty::{Bitboard, Board, Color, File, Piece, Rank, Role, Square};

use super::value::{BadValue, parts};
use crate::library::index::{Placement, slot_of};

const EXAMPLE: &str = "Pd4, no Pc, R7, q";

#[derive(Clone, Copy, Debug)]
pub(super) struct PieceTerm {
    piece: Piece,
    place: Bitboard,
    /// How many such pieces must be there. None may be if it is 0.
    least: usize,
}

pub(super) struct PieceArrival {
    pub(super) color: Color,
    pub(super) place: Bitboard,
}

impl PieceTerm {
    pub(super) fn mirrored(self) -> Self {
        let piece = self.piece.role.of(!self.piece.color);
        Self { piece, place: self.place.flip_vertical(), least: self.least }
    }

    #[inline]
    pub(super) fn holds(&self, placement: &Placement) -> bool {
        let there = placement.squares(slot_of(self.piece)) & self.place;
        if self.least > 1 { there.count() >= self.least } else { there.any() == (self.least == 1) }
    }

    /// Where some move of the piece's side must go in standard chess, before the term can hold.
    pub(super) fn needed_arrival(&self) -> Option<PieceArrival> {
        let Piece { color, role } = self.piece;
        let mut without_arrival = Board::new().by_piece(self.piece);
        if matches!(role, Role::King | Role::Rook) {
            // The index has castling as a move to the rook's square.
            without_arrival.extend(
                [File::C, File::D, File::F, File::G].map(|file| Square::from_coords(file, color.backrank())),
            );
        }
        (self.least > 0 && !self.place.intersects(without_arrival))
            .then_some(PieceArrival { color, place: self.place })
    }

    /// The piece, and how many of them the board must have for the term to hold.
    pub(super) fn demand(&self) -> (Piece, usize) {
        (self.piece, self.least)
    }

    /// The pawn's colour and place, if the term asks for a pawn.
    pub(super) fn pawn_place(&self) -> Option<(Piece, Bitboard)> {
        (self.piece.role == Role::Pawn && self.least > 0).then_some((self.piece, self.place))
    }
}

fn place(text: &str) -> Option<Bitboard> {
    let mut letters = text.chars();
    match (text, letters.next(), letters.next()) {
        ("", ..) => Some(Bitboard::FULL),
        ("light", ..) => Some(Bitboard::LIGHT_SQUARES),
        ("dark", ..) => Some(Bitboard::DARK_SQUARES),
        (_, Some(only), None) => {
            File::from_char(only).map(Bitboard::from).or(Rank::from_char(only).map(Bitboard::from))
        }
        _ => text.parse::<Square>().ok().map(Bitboard::from),
    }
}

fn term(text: &str) -> Result<PieceTerm, BadValue> {
    let (least, rest) = match text.split_at_checked(1) {
        _ if text.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("no ")) => (0, &text[3..]),
        Some((digit, rest)) if let Ok(least @ 1..) = digit.parse() => (least, rest),
        _ => (1, text),
    };
    let mut letters = rest.trim_start().chars();
    let piece = letters.next().and_then(Piece::from_char);
    let piece = piece.ok_or("it must start with one of KQRBNP for White or kqrbnp for Black")?;
    let written = letters.as_str().trim();
    let place = place(written).ok_or_else(|| format!("{written} is no square, file or rank"))?;
    Ok(PieceTerm { piece, place, least })
}

pub(super) fn read(text: &str) -> Result<Vec<PieceTerm>, BadValue> {
    let mut terms = Vec::new();
    for part in parts(text, |c| c == ',') {
        terms.push(term(part).map_err(|reason| reason.at(part, text, EXAMPLE))?);
    }
    if terms.is_empty() {
        return Err(format!("it is empty; a right one is \"{EXAMPLE}\"").into());
    }
    Ok(terms)
}
