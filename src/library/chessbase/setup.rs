//! The position that a game starts from.

use shakmaty::{Board, Color, File, Piece, Rank, Role, Square};

use super::companions::Fault;
use crate::rules::{Position, Variant, parse_fen_forgiving};

pub(super) const SETUP_BYTES: usize = 28;
/// They follow the set-up: the squares of both kings and of the four rooks, and the start's number.
pub(super) const CHESS960_BYTES: usize = 8;
const ROLES: [Role; 6] = [Role::King, Role::Queen, Role::Knight, Role::Bishop, Role::Rook, Role::Pawn];

/// ChessBase counts squares along the files: a1, a2, and on to h8.
pub(super) fn square(number: u8) -> Square {
    Square::from_coords(File::new(u32::from(number >> 3 & 7)), Rank::new(u32::from(number & 7)))
}

fn board(bytes: &[u8]) -> Option<Board> {
    let mut bits = bytes.iter().flat_map(|byte| (0..8).rev().map(move |place| byte >> place & 1));
    let mut board = Board::empty();
    for number in 0..64 {
        if bits.next()? == 1 {
            let color = Color::from_black(bits.next()? == 1);
            let code = bits.next()? << 2 | bits.next()? << 1 | bits.next()?;
            let role = *ROLES.get(usize::from(code).checked_sub(1)?)?;
            board.set_piece_at(square(number), Piece { color, role });
        }
    }
    Some(board)
}

/// The FEN's field. In Chess960 it names the rooks' files, if the record has them right.
fn castling_rights(bits: u8, board: &Board, chess960: &[u8]) -> String {
    let mut rights = String::new();
    for (bit, letter, rook_byte) in [(1, 'K', 2), (0, 'Q', 3), (3, 'k', 4), (2, 'q', 5)] {
        if bits >> bit & 1 == 0 {
            continue;
        }
        let color = Color::from_white(letter.is_ascii_uppercase());
        let rook = chess960.get(rook_byte).map(|&number| square(number));
        let rook = rook
            .filter(|&rook| rook.rank() == color.backrank() && board.piece_at(rook) == Some(color.rook()));
        rights.push(rook.map_or(letter, |rook| color.fold_wb(rook.file().upper_char(), rook.file().char())));
    }
    if rights.is_empty() { "-".into() } else { rights }
}

/// Reads a set-up, with the bytes for Chess960 after it if there are any.
pub(super) fn position(bytes: &[u8]) -> Result<Position, Fault> {
    let (setup, chess960) = bytes.split_at_checked(SETUP_BYTES).ok_or(Fault::Damaged)?;
    let board = board(&setup[4..]).ok_or(Fault::Damaged)?;
    let turn = Color::from_black(setup[1] & 0x10 != 0);
    let en_passant = match setup[1] & 0x0f {
        file @ 1..=8 => format!("{}{}", char::from(b'a' + file - 1), turn.fold_wb(6, 3)),
        _ => "-".into(),
    };
    let rights = castling_rights(setup[2], &board, chess960);
    let fen = format!("{board} {} {rights} {en_passant} 0 {}", turn.char(), setup[3].max(1));
    let variant = if chess960.is_empty() { Variant::Standard } else { Variant::Chess960 };
    // ChessBase's editor leaves impossible castling rights behind, and ignores them itself.
    Ok(parse_fen_forgiving(&fen, Some(variant))?.0)
}
