//! Facts of one board, or of one move, that several deeds and faults need.

use shakmaty::{Bitboard, Board, Chess, Color, File, Move, Position as _, Rank, Role, Square, attacks};

use crate::{
    review::{
        explain::words::piece_on,
        motif::{
            HalfMove, is_trapped,
            safety::{attackers, exchange_gain, hangs, is_badly_placed, material_gain, value, value_at},
        },
    },
    text::listed,
};

/// The position with the other side to move. None in check.
pub(super) fn passed(position: &Chess) -> Option<Chess> {
    position.clone().swap_turn().ok().filter(|_| !position.is_check())
}

/// The squares on which the side to move wins something by taking.
pub(super) fn winnable(position: &Chess) -> Bitboard {
    let captures = position.capture_moves().into_iter().filter(|capture| !capture.is_en_passant());
    captures.filter(|&capture| exchange_gain(position, capture) > 0).map(Move::to).collect()
}

/// The capture that wins most, and its points, if those are more than a pawn's.
pub(super) fn best_capture(position: &Chess) -> Option<(Move, i32)> {
    let captures =
        position.capture_moves().into_iter().map(|capture| (capture, exchange_gain(position, capture)));
    captures.max_by_key(|&(_, gain)| gain).filter(|&(_, gain)| gain > value(Role::Pawn))
}

/// The pieces of the side to move that the other side would win, given a free move.
pub(super) fn in_danger(position: &Chess) -> Bitboard {
    let board = position.board();
    let by_sight =
        || (position.us() & !board.kings()).into_iter().filter(|&at| is_badly_placed(board, at)).collect();
    passed(position).map_or_else(by_sight, |free| winnable(&free))
}

/// The pieces that a move puts in danger.
pub(super) fn newly_attacked(half: &HalfMove) -> Bitboard {
    let side = half.before.turn();
    let has_new_attacker = |&at: &Square| {
        let had = attackers(half.before.board(), at, side);
        let has = attackers(half.after.board(), at, side);
        let stands_behind = |front: Square| {
            attacks::between(half.to(), at).contains(front)
                && [front, half.to()].into_iter().all(|slider| half.after.board().sliders().contains(slider))
                && half.after.board().attacks_from(half.to()).contains(front)
        };
        (has & !had).any() || has.into_iter().any(stands_behind)
    };
    (in_danger(&half.after) & !winnable(&half.before)).into_iter().filter(has_new_attacker).collect()
}

/// Whether a piece that is attacked after a move can neither flee, nor be shielded or guarded.
pub(super) fn is_caught(half: &HalfMove, square: Square) -> bool {
    let saves = |defence: HalfMove| {
        // A queen that guards is soon driven off, unless she offers a trade.
        let board = defence.after.board();
        let holds = defence.played.role() != Role::Queen
            || board.attacks_from(defence.to()).intersects(board.queens());
        let is_quiet = !defence.played.is_capture() && !defence.after.is_check() && holds;
        is_quiet
            && defence.from() != square
            && defence.gain() >= 0
            && !winnable(&defence.after).contains(square)
    };
    is_trapped(&half.after, square)
        && !half.after.legal_moves().into_iter().map(|legal| HalfMove::new(&half.after, legal)).any(saves)
}

pub(super) fn safe_flights(position: &Chess, piece: Square) -> Vec<Move> {
    let is_safe = |flight: &Move| flight.from() == Some(piece) && exchange_gain(position, *flight) >= 0;
    position.legal_moves().into_iter().filter(is_safe).collect()
}

/// Whether a piece that flees had no safe square nearer to the centre. An engine may go back by choice.
pub(super) fn is_forced_retreat(flight: &HalfMove) -> bool {
    let remoteness = |square: Square| Bitboard::CENTER.into_iter().map(|at| at.distance(square)).min();
    let flights = safe_flights(&flight.before, flight.from());
    flights.into_iter().all(|other| remoteness(other.to()) >= remoteness(flight.to()))
}

/// What the other side's move wins on another square, if that is worth as much as what this one takes.
pub(super) fn taken_for(half: &HalfMove, other: &HalfMove) -> Option<Role> {
    let is_as_much = other.played.capture().map(value) == half.played.capture().map(value);
    other.played.capture().filter(|_| is_as_much && other.to() != half.to() && other.gain() > 0)
}

/// Whether neither a check nor an attack on the piece made it move.
pub(super) fn is_unprovoked(half: &HalfMove) -> bool {
    !half.before.is_check() && !in_danger(&half.before).contains(half.from())
}

pub(super) fn is_forcing(half: &HalfMove) -> bool {
    half.played.is_capture() || half.after.is_check() || newly_attacked(half).any()
}

pub(super) fn has_only_pawns(board: &Board) -> bool {
    board.occupied() == board.pawns() | board.kings()
}

pub(super) fn is_on_central_file(square: Square) -> bool {
    (File::D..=File::E).contains(&square.file())
}

/// The piece that gives check because another has moved out of its way.
pub(super) fn uncovered_checker(half: &HalfMove) -> Option<Square> {
    half.after.checkers().without(half.to()).first().filter(|_| !half.played.is_castle())
}

pub(super) fn mate_in_one(position: &Chess) -> Option<HalfMove> {
    let mut moves = position.legal_moves().into_iter().map(|legal| HalfMove::new(position, legal));
    moves.find(|half| half.after.is_checkmate())
}

pub(super) fn mate_threatened(half: &HalfMove) -> Option<HalfMove> {
    mate_in_one(&passed(&half.after)?)
}

/// The enemy that pins a piece, and what stands behind: the king, or something dearer than both or unguarded.
pub(super) fn pin_on(board: &Board, square: Square) -> Option<(Square, Square)> {
    let owner = board.color_at(square)?;
    let pinners = attackers(board, square, !owner) & board.sliders();
    let holds = |&by: &Square| {
        !board.attacks_from(square).contains(by) || value_at(board, square) > value_at(board, by)
    };
    pinners.into_iter().filter(holds).find_map(|by| {
        let through = attacks::attacks(by, board.piece_at(by)?, board.occupied().without(square));
        let behind = (through & !board.attacks_from(by) & board.by_color(owner)).first()?;
        let is_dearer = |other: Square| value_at(board, behind) > value_at(board, other);
        (is_dearer(square) && (is_dearer(by) || hangs(board, behind))).then_some((by, behind))
    })
}

/// The same, unless it is only a pawn before a rook or less, which is seldom why anything is lost.
pub(super) fn telling_pin_on(board: &Board, square: Square) -> Option<(Square, Square)> {
    pin_on(board, square).filter(|&(_, behind)| {
        !board.pawns().contains(square) || (board.kings() | board.queens()).contains(behind)
    })
}

/// The piece, not a pawn, that a move pins, and what stands behind it.
pub(super) fn newly_pinned(half: &HalfMove) -> Option<(Square, Square)> {
    let board = half.after.board();
    let mut pieces = (half.after.us() & !board.kings() & !board.pawns()).into_iter();
    pieces.find_map(|at| {
        let (by, behind) = pin_on(board, at)?;
        (by == half.to() && pin_on(half.before.board(), at).is_none()).then_some((at, behind))
    })
}

pub(super) fn dearest(board: &Board, squares: Bitboard) -> Option<Square> {
    squares.into_iter().max_by_key(|&at| value_at(board, at))
}

/// The two dearest of some pieces, in words.
pub(super) fn pieces_on(board: &Board, squares: Bitboard) -> String {
    let first = dearest(board, squares);
    let second = first.and_then(|first| dearest(board, squares.without(first)));
    listed(&Vec::from_iter(first.into_iter().chain(second).map(|at| piece_on(board, at))), "and")
}

/// The pieces, without pawns, that bear on the squares around the other side's king.
pub(super) fn besiegers(board: &Board, side: Color) -> Bitboard {
    let Some(king) = board.king_of(!side) else { return Bitboard::EMPTY };
    let pieces = board.by_color(side) & !board.pawns() & !board.kings();
    pieces.into_iter().filter(|&at| (board.attacks_from(at) & attacks::king_attacks(king)).any()).collect()
}

/// In points of material.
pub(super) fn lead(board: &Board, side: Color) -> i32 {
    material_gain(&Board::empty(), board, side)
}

pub(super) fn pawns(board: &Board, side: Color) -> Bitboard {
    board.by_piece(Role::Pawn.of(side))
}

pub(super) fn passed_pawns(board: &Board, side: Color) -> Bitboard {
    let is_stopped_by = |pawn: Square, enemy: Square| {
        side.relative_rank(enemy.rank()) > side.relative_rank(pawn.rank())
            && enemy.file().distance(pawn.file()) <= 1
    };
    let is_passed = |&pawn: &Square| !pawns(board, !side).into_iter().any(|enemy| is_stopped_by(pawn, enemy));
    pawns(board, side).into_iter().filter(is_passed).collect()
}

/// The pawns that have another of their own on their file.
pub(super) fn doubled_pawns(board: &Board, side: Color) -> Bitboard {
    let own = pawns(board, side);
    own.into_iter().filter(|pawn| (own & Bitboard::from_file(pawn.file())).more_than_one()).collect()
}

/// The knights and bishops that stand where such pieces start.
pub(super) fn undeveloped(board: &Board, side: Color) -> Bitboard {
    let start = Board::new();
    board.by_color(side)
        & start.by_color(side)
        & (board.knights() & start.knights() | board.bishops() & start.bishops())
}

pub(super) fn develops(half: &HalfMove) -> bool {
    let side = half.before.turn();
    undeveloped(half.after.board(), side).count() < undeveloped(half.before.board(), side).count()
}

pub(super) fn reaches_seventh_rank(half: &HalfMove) -> bool {
    let rank = |square: Square| half.before.turn().relative_rank(square.rank());
    half.played.role() == Role::Rook && rank(half.to()) == Rank::Seventh && rank(half.from()) < Rank::Seventh
}
