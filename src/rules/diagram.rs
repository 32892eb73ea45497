//! A position as a diagram, a list, a map or a URL, and back.

use shakmaty::{Board, Color, File, Piece, Rank, Role, Square};

use super::{FenError, Language, Position, parse_fen};

const EDITOR: &str = "https://lichess.org/editor/";
const LIST_ORDER: [Role; 6] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

fn letter_at(position: &Position, square: Square) -> Option<char> {
    let letters = Language::English.letters(position.variant());
    position.board().piece_at(square).map(|piece| letters.piece_letter(piece))
}

pub(crate) fn ascii_diagram(position: &Position) -> String {
    let cells: Vec<_> =
        position.squares().map(|square| letter_at(position, square).unwrap_or('.').to_string()).collect();
    let rows: Vec<_> = cells.chunks(position.size().0 as usize).rev().map(|row| row.join(" ")).collect();
    rows.join("\n")
}

pub(crate) fn board_list(position: &Position) -> String {
    let code = |piece: Piece| {
        let index = LIST_ORDER.iter().position(|&role| role == piece.role)?;
        Some((piece.color.fold_wb(21, 11) + index).to_string())
    };
    let entry = |square| position.board().piece_at(square).and_then(code).unwrap_or("None".into());
    format!("[{}]", position.squares().map(entry).collect::<Vec<_>>().join(", "))
}

pub(crate) fn board_map(position: &Position) -> String {
    let entry = |square: Square| {
        Some(format!("('{}', {}): '{}'", square.file(), square.rank(), letter_at(position, square)?))
    };
    format!("{{{}}}", position.squares().filter_map(entry).collect::<Vec<_>>().join(", "))
}

pub(crate) fn editor_url(position: &Position) -> String {
    format!("{EDITOR}{}", position.fen().replace(' ', "_"))
}

/// Reads a position in any of the forms above, or as a FEN.
pub(crate) fn parse_position(text: &str) -> Result<Position, FenError> {
    let text = text.trim();
    if let Some((_, path)) = text.split_once("lichess.org/") {
        let path = path.replace("%20", " ").replace("%2F", "/").replace("%5B", "[").replace("%5D", "]");
        let fen = match path.split_once("fen=") {
            Some((_, query)) => query.replace('+', " "),
            None => path.split_once('/').map_or("", |(_, fen)| fen).replace("standard/", ""),
        };
        parse_fen(fen.split(['?', '&', '#']).next().unwrap_or_default(), None)
    } else if text.starts_with('[') {
        with_likely_rights(&read_list(text)?)
    } else if text.starts_with('{') {
        with_likely_rights(&read_map(text)?)
    } else if !text.contains('/') && text.lines().count() > 1 {
        with_likely_rights(&read_diagram(text)?)
    } else {
        parse_fen(text, None)
    }
}

/// A bare board has White to move unless Black is in check, and castling where the pieces are home.
fn with_likely_rights(board: &Board) -> Result<Position, FenError> {
    let home = |color: Color, file, role: Role| {
        board.piece_at(Square::from_coords(file, color.backrank())) == Some(role.of(color))
    };
    let mut rights = String::new();
    for (letter, file) in [('K', File::H), ('Q', File::A), ('k', File::H), ('q', File::A)] {
        let color = Color::from_white(letter.is_uppercase());
        if home(color, File::E, Role::King) && home(color, file, Role::Rook) {
            rights.push(letter);
        }
    }
    let rights = if rights.is_empty() { "-" } else { &rights };
    let with_turn = |turn| parse_fen(&format!("{} {turn} {rights} - 0 1", board.board_fen()), None);
    with_turn('w').or_else(|error| with_turn('b').map_err(|_| error))
}

fn read_list(text: &str) -> Result<Board, FenError> {
    let entries: Vec<_> = text.trim_matches(['[', ']']).trim_end_matches([',', ' ']).split(',').collect();
    if entries.len() != 64 {
        return Err(FenError(format!("the list has {} entries, not 64", entries.len())));
    }
    let mut board = Board::empty();
    for (square, entry) in Square::ALL.into_iter().zip(entries.into_iter().map(str::trim)) {
        match entry.parse::<usize>() {
            Ok(code @ (11..=16 | 21..=26)) => {
                board.set_piece_at(square, LIST_ORDER[code % 10 - 1].of(Color::from_white(code > 20)));
            }
            _ if matches!(entry, "None" | "null") => {}
            _ => {
                let rank = square.rank();
                return Err(FenError(format!("rank {rank} has {entry} on {square}, which is no piece")));
            }
        }
    }
    Ok(board)
}

fn read_map(text: &str) -> Result<Board, FenError> {
    let mut board = Board::empty();
    for entry in text.split('(').skip(1) {
        let fault = |what| FenError(format!("the entry ({} {what}", entry.trim_end_matches([',', ' ', '}'])));
        let symbols: Vec<_> = entry.chars().filter(|c| c.is_alphanumeric()).collect();
        let [file, rank, ref value @ ..] = *symbols else { return Err(fault("is incomplete")) };
        let (Some(file), Some(rank)) = (File::from_char(file), Rank::from_char(rank)) else {
            return Err(fault("names no square"));
        };
        let square = Square::from_coords(file, rank);
        match *value {
            _ if board.occupied().contains(square) => return Err(fault("repeats a square")),
            ['N', 'o', 'n', 'e'] => {}
            [letter] => {
                board.set_piece_at(square, Piece::from_char(letter).ok_or_else(|| fault("names no piece"))?)
            }
            _ => return Err(fault("is not a square and a piece")),
        }
    }
    Ok(board)
}

fn read_diagram(text: &str) -> Result<Board, FenError> {
    let rows: Vec<String> = text.lines().map(|row| row.split_whitespace().collect()).collect();
    if rows.len() != 8 {
        return Err(FenError(format!("the diagram has {} ranks, not 8", rows.len())));
    }
    let mut board = Board::empty();
    for (rank, row) in Rank::ALL.into_iter().rev().zip(rows) {
        if row.chars().count() != 8 {
            return Err(FenError(format!("rank {rank} has {} squares, not 8", row.chars().count())));
        }
        for (file, symbol) in File::ALL.into_iter().zip(row.chars()).filter(|&(_, symbol)| symbol != '.') {
            let piece = Piece::from_char(symbol)
                .ok_or_else(|| FenError(format!("rank {rank} has '{symbol}', which is no piece")))?;
            board.set_piece_at(Square::from_coords(file, rank), piece);
        }
    }
    Ok(board)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_reads_back() {
        let start = Position::default();
        for write in [ascii_diagram, board_list, board_map, editor_url] {
            assert_eq!(parse_position(&write(&start)).unwrap().fen(), start.fen());
        }
        assert!(ascii_diagram(&start).starts_with("r n b q k b n r\np p p p p p p p\n. . ."));
        assert!(board_list(&start).starts_with("[23, 25, 24, 22, 21, 24, 25, 23, 26,"));
        assert!(board_map(&start).starts_with("{('a', 1): 'R', ('b', 1): 'N',"));
    }

    #[test]
    fn a_bad_entry_is_named() {
        let list = board_list(&Position::default()).replacen("25", "27", 1);
        assert_eq!(parse_position(&list).unwrap_err().0, "rank 1 has 27 on b1, which is no piece");
        assert_eq!(
            parse_position("{('j', 1): 'K'}").unwrap_err().0,
            "the entry ('j', 1): 'K' names no square"
        );
    }
}
