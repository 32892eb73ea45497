//! What a piece is worth, and whether it is safe where it stands.

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position as _, Role, Square, attacks};

/// In pawns. The king is dearer than everything else together.
pub(in crate::review) fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 200,
    }
}

/// The value of the piece on a square; 0 if it is empty.
pub(in crate::review) fn value_at(board: &Board, square: Square) -> i32 {
    board.role_at(square).map_or(0, value)
}

/// The points by which a side's lead in material has grown from one board to another.
pub(in crate::review) fn material_gain(from: &Board, to: &Board, side: Color) -> i32 {
    let total = |board: &Board, color| -> i32 {
        board.by_color(color).into_iter().map(|square| value_at(board, square)).sum()
    };
    let lead = |board| total(board, side) - total(board, !side);
    lead(to) - lead(from)
}

pub(in crate::review) fn attackers(board: &Board, square: Square, side: Color) -> Bitboard {
    board.attacks_to(square, side, board.occupied())
}

/// Whether nothing defends a piece, not even from behind a bishop, rook or queen that attacks it.
pub(in crate::review) fn hangs(board: &Board, square: Square) -> bool {
    let Some(owner) = board.color_at(square) else { return false };
    if attackers(board, square, owner).any() {
        return false;
    }
    let sliders = attackers(board, square, !owner) & board.sliders();
    sliders
        .into_iter()
        .all(|slider| board.attacks_to(square, owner, board.occupied().without(slider)).is_empty())
}

/// Whether a piece is attacked, and either hangs or is attacked by a cheaper one.
pub(in crate::review) fn is_badly_placed(board: &Board, square: Square) -> bool {
    let Some(piece) = board.piece_at(square) else { return false };
    let enemies = attackers(board, square, !piece.color);
    let has_cheaper_attacker = enemies.into_iter().any(|enemy| value_at(board, enemy) < value(piece.role));
    enemies.any() && (has_cheaper_attacker || hangs(board, square))
}

/// The piece that pins this one to its king.
pub(in crate::review) fn pinner(board: &Board, square: Square) -> Option<Square> {
    let owner = board.color_at(square)?;
    let king = board.king_of(owner)?;
    let uncovered = board.attacks_to(king, !owner, board.occupied().without(square));
    uncovered.into_iter().find(|&enemy| attacks::between(enemy, king).contains(square))
}

/// The points that a legal move wins once both sides have taken on its square for as long as it pays.
pub(in crate::review) fn exchange_gain(position: &Chess, played: Move) -> i32 {
    let promoted = played.promotion().map_or(0, |role| value(role) - value(Role::Pawn));
    let mut after = position.clone();
    after.play_unchecked(played);
    let lost = cheapest_capture(&after, played.to()).map_or(0, |reply| exchange_gain(&after, reply).max(0));
    played.capture().map_or(0, value) + promoted - lost
}

pub(in crate::review) fn captures_on(position: &Chess, square: Square) -> impl Iterator<Item = Move> {
    position.capture_moves().into_iter().filter(move |capture| capture.to() == square)
}

/// The legal capture on a square with the least valuable piece.
pub(in crate::review) fn cheapest_capture(position: &Chess, square: Square) -> Option<Move> {
    captures_on(position, square)
        .min_by_key(|capture| (value(capture.role()), -capture.promotion().map_or(0, value)))
}
