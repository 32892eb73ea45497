//! Reading a FEN, with errors that name the rank and the fault.

use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, Board, ByColor, ByRole, CastlingMode, Color, Piece, PositionError, PositionErrorKinds as Kinds,
    Role, Setup, Square,
    fen::{Fen, ParseFenError},
    variant::{Variant as ChessRules, VariantPosition},
};

use super::{Language, Position, Variant, color_name, dobutsu::Dobutsu};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct FenError(pub(super) String);

/// Reads a FEN. With no variant given, its shape decides: pockets, check counts, board size.
pub(crate) fn parse_fen(text: &str, variant: Option<Variant>) -> Result<Position, FenError> {
    match parse_fen_forgiving(text, variant)? {
        (position, None) => Ok(position),
        (_, Some(fault)) => Err(fault),
    }
}

/// As [`parse_fen`], but drops impossible castling rights and en passant squares, which editors
/// often leave behind, and returns that fault beside the position.
pub(crate) fn parse_fen_forgiving(
    text: &str,
    variant: Option<Variant>,
) -> Result<(Position, Option<FenError>), FenError> {
    let fields = tidy_fields(text);
    let fields: Vec<_> = fields.iter().map(String::as_str).collect();
    let placement = *fields.first().ok_or_else(|| FenError("the FEN is empty".into()))?;
    let variant = variant.unwrap_or_else(|| variant_by_shape(placement, &fields));
    let (ranks, pocket) = split_pocket(placement, variant);
    let board = read_board(ranks, variant)?;
    let Some(rules) = variant.chess_rules() else {
        return Ok((Position::Dobutsu(read_dobutsu(board, pocket, &fields)?), None));
    };
    let setup = Fen::from_ascii(fields.join(" ").as_bytes()).map_err(field_fault)?.into_setup();
    let is_chess960 = variant == Variant::Chess960 || looks_shuffled(&setup, fields.get(2).unwrap_or(&"-"));
    validate(setup, rules, CastlingMode::from_chess960(is_chess960))
}

/// The fields of a FEN, without what URLs, word processors and board editors do to them.
fn tidy_fields(text: &str) -> Vec<String> {
    let text = text.replace('_', " ").replace(super::is_dash, "-").replace('\\', "/");
    let text = text.replace(" /", "/");
    let mut fields: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match &mut fields[..] {
            [ranks]
                if ranks.ends_with('/')
                    && ranks.trim_matches('/').matches('/').count() < 7
                    && word != "w"
                    && word != "b" =>
            {
                ranks.push_str(word);
            }
            _ => fields.push(word.into()),
        }
    }
    if let Some(ranks) = fields.first_mut() {
        *ranks = ranks.trim_matches('/').into();
    }
    fields
}

/// Whether castling rights that fit only Chess960 are meant, and not left behind by a board editor.
fn looks_shuffled(setup: &Setup, rights: &str) -> bool {
    let board = &setup.board;
    let names_rook_files = rights.contains(|c| !"KQkq-".contains(c));
    let has_full_back_ranks = (board.occupied() & Bitboard::BACKRANKS).count() == 16;
    let is_mirrored = |squares: Bitboard| squares == squares.flip_vertical();
    let is_start =
        board.pawns() == Board::new().pawns() && is_mirrored(board.kings()) && is_mirrored(board.rooks());
    CastlingMode::detect(setup).is_chess960() && (names_rook_files || has_full_back_ranks || is_start)
}

/// Whether a FEN of a playable position is in the form that every program reads.
pub(crate) fn is_standard_fen(text: &str, variant: Variant) -> bool {
    let fields = tidy_fields(text);
    fields.len() >= 6
        && fields[5] != "0"
        && fields.join(" ") == text
        && parse_fen(text, Some(variant)).is_ok()
}

fn validate(
    setup: Setup,
    rules: ChessRules,
    mode: CastlingMode,
) -> Result<(Position, Option<FenError>), FenError> {
    let playable = VariantPosition::from_setup(rules, setup.clone(), mode)
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check);
    match playable {
        Ok(position) => Ok((Position::Chess(position), None)),
        Err(error) => {
            let forgiven = position_fault(error.kinds(), &setup);
            let position = (error.ignore_invalid_castling_rights())
                .or_else(PositionError::ignore_invalid_ep_square)
                .map_err(|error| position_fault(error.kinds(), &setup))?;
            Ok((Position::Chess(position), Some(forgiven)))
        }
    }
}

fn variant_by_shape(placement: &str, fields: &[&str]) -> Variant {
    if placement.matches('/').count() == 3 && placement.contains(['l', 'L']) {
        Variant::Dobutsu
    } else if placement.contains('[') {
        Variant::Crazyhouse
    } else if fields.iter().skip(1).any(|field| field.contains('+')) {
        Variant::ThreeCheck
    } else {
        Variant::Standard
    }
}

fn split_pocket(placement: &str, variant: Variant) -> (&str, &str) {
    let ninth_rank = variant == Variant::Crazyhouse && placement.matches('/').count() == 8;
    let split = if ninth_rank { placement.rsplit_once('/') } else { placement.split_once('[') };
    split.map_or((placement, ""), |(ranks, pocket)| (ranks, pocket.trim_end_matches(']')))
}

fn piece_of(letter: char, variant: Variant) -> Option<Piece> {
    if !letter.is_ascii() {
        return None;
    }
    let capital = letter.to_ascii_uppercase();
    let role = Language::English.letters(variant).role(capital)?;
    Some(role.of(Color::from_white(letter == capital)))
}

fn read_board(placement: &str, variant: Variant) -> Result<Board, FenError> {
    let (files, ranks) = variant.size();
    let mut board = Board::empty();
    for (rank, row) in (0..ranks).rev().zip(placement.split('/')) {
        let shown: String = row.chars().take(24).collect();
        let fault = |what: String| FenError(format!("rank {} ({shown}) {what}", rank + 1));
        let mut file = 0u32;
        let mut previous = ' ';
        for symbol in row.chars() {
            match (symbol, piece_of(symbol, variant)) {
                (_, Some(mut piece)) => {
                    if previous == '+' {
                        piece.role = Role::Queen;
                    }
                    if file < files {
                        board.set_piece_at(Square::new(rank * 8 + file), piece);
                    }
                    file += 1;
                }
                ('0'..='9', _) if previous.is_ascii_digit() => {
                    return Err(fault(format!("has two digits in a row; it holds {files} squares")));
                }
                ('1'..='9', _) => file = file.saturating_add(symbol as u32 - '0' as u32),
                ('~', _) if previous.is_ascii_alphabetic() => {}
                ('+', _) if variant == Variant::Dobutsu => {}
                _ => return Err(fault(format!("has '{symbol}', which is neither a piece nor a count"))),
            }
            previous = symbol;
        }
        if file != files {
            return Err(fault(format!("has {file} squares, not {files}")));
        }
    }
    match placement.split('/').count() {
        count if count < ranks as usize => Err(FenError(format!(
            "rank {} is missing: there are {count} ranks, not {ranks}",
            ranks as usize - count
        ))),
        count if count > ranks as usize => {
            Err(FenError(format!("a rank follows rank 1: there are {count} ranks, not {ranks}")))
        }
        _ => Ok(board),
    }
}

fn read_dobutsu(board: Board, pocket: &str, fields: &[&str]) -> Result<Dobutsu, FenError> {
    let mut hands = ByColor::<ByRole<u8>>::default();
    for letter in pocket.chars().filter(|&letter| letter != '-') {
        let piece = piece_of(letter, Variant::Dobutsu)
            .filter(|piece| !matches!(piece.role, Role::King | Role::Queen))
            .ok_or_else(|| FenError(format!("'{letter}' cannot be in a hand")))?;
        hands[piece.color][piece.role] = hands[piece.color][piece.role].saturating_add(1);
    }
    for (role, on_board) in [
        (Role::Pawn, board.pawns() | board.queens()),
        (Role::Bishop, board.bishops()),
        (Role::Rook, board.rooks()),
    ] {
        if on_board.count() + usize::from(hands.white[role]) + usize::from(hands.black[role]) > 2 {
            return Err(FenError(format!("the game has only two {}s", Variant::Dobutsu.role_name(role))));
        }
    }
    // One lion may be gone: that is how a game ends.
    let lions = Color::ALL.map(|color| board.by_piece(color.king()).count());
    if !matches!(lions, [1, 0..=1] | [0, 1]) {
        return Err(FenError("each side needs one lion".into()));
    }
    let turn = match fields.get(1).copied() {
        None | Some("w") => Color::White,
        Some("b") => Color::Black,
        Some(_) => return Err(field_fault(ParseFenError::InvalidTurn)),
    };
    let fullmoves = fields.iter().skip(2).last().and_then(|field| field.parse().ok());
    Ok(Dobutsu { board, hands, turn, fullmoves: fullmoves.unwrap_or(NonZeroU32::MIN) })
}

fn field_fault(error: ParseFenError) -> FenError {
    FenError(String::from(match error {
        ParseFenError::InvalidPocket => "the pieces in brackets are not valid",
        ParseFenError::InvalidTurn => "the side to move must be w or b",
        ParseFenError::InvalidCastling => "the castling rights must be letters of KQkq, files, or -",
        ParseFenError::InvalidEpSquare => "the en passant field must be a square or -",
        ParseFenError::InvalidRemainingChecks => "the check counts are not valid",
        ParseFenError::InvalidHalfmoveClock => "the half-move clock must be a number",
        ParseFenError::InvalidFullmoves => "the move number must be a number",
        _ => "there are too many fields, or one is malformed",
    }))
}

fn position_fault(kinds: Kinds, setup: &Setup) -> FenError {
    let board = &setup.board;
    let kings = |color: Color| board.by_piece(color.king());
    let side = |test: fn(Bitboard) -> bool| color_name(Color::from_white(test(kings(Color::White))));
    FenError(if kinds.contains(Kinds::EMPTY_BOARD) {
        "the board is empty".into()
    } else if kinds.contains(Kinds::MISSING_KING) {
        format!("{} has no king", side(Bitboard::is_empty))
    } else if kinds.contains(Kinds::TOO_MANY_KINGS) {
        format!("{} has too many kings", side(Bitboard::more_than_one))
    } else if kinds.contains(Kinds::PAWNS_ON_BACKRANK) {
        let pawn = (board.pawns() & Bitboard::BACKRANKS).last().unwrap_or(Square::A1);
        format!("rank {} has a pawn on {pawn}", pawn.rank())
    } else if kinds.contains(Kinds::OPPOSITE_CHECK) {
        format!("{} is in check, but it is {}'s move", color_name(!setup.turn), color_name(setup.turn))
    } else if kinds.contains(Kinds::VARIANT) {
        "the position breaks the rules of this variant".into()
    } else if kinds.contains(Kinds::INVALID_CASTLING_RIGHTS) {
        "the castling rights need a king and a rook on their starting squares".into()
    } else {
        "no pawn can just have passed the en passant square".into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_is_named_with_its_rank() {
        for (fen, fault) in [
            ("4k3/8/8/8/8/8/PPZ5/4K3 w", "rank 2 (PPZ5) has 'Z', which is neither a piece nor a count"),
            ("4k3/8/8/8/8/8/8/4K2 w", "rank 1 (4K2) has 7 squares, not 8"),
            ("4k3/8/8/10/8/8/8/4K3 w", "rank 5 (10) has two digits in a row; it holds 8 squares"),
            ("4k3/8/8/8/8/8/4K3 w", "rank 1 is missing: there are 7 ranks, not 8"),
            ("P3k3/8/8/8/8/8/8/4K3 w", "rank 8 has a pawn on a8"),
            ("8/8/8/8/8/8/8/4K3 w", "Black has no king"),
            ("4k3/8/8/8/8/8/8/4K3 x", "the side to move must be w or b"),
            ("4k3/8/8/8/8/8/8/4RK2 w", "Black is in check, but it is White's move"),
        ] {
            assert_eq!(parse_fen(fen, None).unwrap_err().to_string(), fault);
        }
    }

    #[test]
    fn stale_castling_rights_are_dropped_with_a_word() {
        let (position, fault) = parse_fen_forgiving("4k3/8/8/8/8/8/8/R2K3R w KQ - 0 1", None).unwrap();
        assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/R2K3R w - - 0 1");
        assert!(fault.unwrap().to_string().contains("castling"));
    }

    #[test]
    fn odd_slashes_are_forgiven() {
        for fen in [
            "4k3/8/8/8/8/8/4P3/4K3/ w",
            "/4k3/8/8/8/8/8/4P3/4K3 w",
            "4k3 / 8 / 8 / 8 / 8 / 8 / 4P3 / 4K3 / w",
            r"4k3\8\8\8\8\8\4P3\4K3 w",
        ] {
            assert_eq!(parse_fen(fen, None).unwrap().fen(), "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
        }
    }

    #[test]
    fn the_shape_tells_the_variant() {
        for variant in [Variant::Standard, Variant::Crazyhouse, Variant::ThreeCheck, Variant::Dobutsu] {
            let start = Position::start(variant);
            assert_eq!(parse_fen(&start.fen(), None).unwrap().variant(), variant);
        }
        assert_eq!(parse_fen(&Position::chess960(7).fen(), None).unwrap().variant(), Variant::Chess960);
    }
}
