//! Why a move cannot be played, in a player's words.

use shakmaty::{Bitboard, CastlingSide, Move, Piece, Position as _, Role, Square, attacks};

use super::{Position, Target, Variant, Written, color_name, dobutsu};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MoveError {
    #[error("not a move")]
    Unreadable,
    #[error("illegal: {0}")]
    Illegal(String),
    #[error("ambiguous: {0}")]
    Ambiguous(String),
}

impl MoveError {
    #[cold]
    pub(super) fn illegal(position: &Position, written: Written) -> Self {
        Self::Illegal(match (position.ending(), written) {
            (Some(ending), _) if position.legal_moves().is_empty() => {
                format!("the game is over ({})", ending.reason.to_lowercase())
            }
            (_, Written::Null) => "a side in check cannot pass".into(),
            (_, Written::Castle(side)) => why_not_castle(position, side),
            (_, Written::Drop { role, to }) => why_not_drop(position, role, to),
            (_, Written::Move(target)) => why_not_move(position, &target),
        })
    }

    #[cold]
    pub(super) fn ambiguous(position: &Position, moves: &[Move]) -> Self {
        let origins: Bitboard = moves.iter().filter_map(|m| m.from()).collect();
        let mut origins: Vec<_> = origins.into_iter().map(|square| square.to_string()).collect();
        Self::Ambiguous(match (origins.pop(), moves.first()) {
            (Some(last), Some(m)) if !origins.is_empty() => format!(
                "the {}s on {} and {last} can {} go there",
                position.variant().role_name(m.role()),
                origins.join(", "),
                if origins.len() == 1 { "both" } else { "all" },
            ),
            _ => "name the piece to promote to".into(),
        })
    }
}

fn why_not_castle(position: &Position, side: CastlingSide) -> String {
    let Position::Chess(chess) = position else { return "there is no castling in this game".into() };
    if !chess.castles().has(chess.turn(), side) {
        format!("{} has lost the right to castle on that side", color_name(chess.turn()))
    } else if chess.castles().path(chess.turn(), side).intersects(chess.board().occupied()) {
        "a piece stands in the way of castling".into()
    } else {
        "the king may not castle out of, through or into check".into()
    }
}

fn why_not_drop(position: &Position, role: Role, to: Square) -> String {
    let Some(pockets) = position.pockets() else { return "this game has no drops".into() };
    let name = position.variant().role_name(role);
    if pockets[position.turn()][role] == 0 {
        format!("{} has no {name} in hand", color_name(position.turn()))
    } else if !position.squares().any(|square| square == to) {
        format!("{to} is not on the board")
    } else if position.board().occupied().contains(to) {
        format!("a drop needs an empty square, and {to} is taken")
    } else if position.checked_king().is_some() {
        "the king is in check, and that drop does not block it".into()
    } else {
        format!("a {name} may not be dropped on the first or last rank")
    }
}

fn why_not_move(position: &Position, target: &Target) -> String {
    let board = position.board();
    let turn = position.turn();
    let piece = target.mover(position).of(turn);
    let name = position.variant().role_name(piece.role);
    let side = color_name(turn);
    let Some(to) = target.to_rank.map(|rank| Square::from_coords(target.to_file, rank)) else {
        return format!("no {turn} pawn can capture on the {} file", target.to_file);
    };
    if let Some(from) = target.origin().filter(|&from| board.piece_at(from) != Some(piece)) {
        return format!("{side} has no {} on {from}", if target.role.is_some() { name } else { "piece" });
    }
    let is_push = piece.role == Role::Pawn && target.file.is_none() && !target.capture;
    let origins = if is_push { Bitboard::from_file(to.file()) } else { target.origins() };
    let named = board.by_piece(piece) & origins;
    let reaches = |from| reach(position, piece, from).contains(to);
    if !position.squares().any(|square| square == to) {
        format!("{to} is not on the board")
    } else if board.by_piece(piece).is_empty() {
        format!("{side} has no {name}")
    } else if let Some(own) = board.piece_at(to).filter(|piece| piece.color == turn) {
        format!("{side}'s own {} stands on {to}", position.variant().role_name(own.role))
    } else if !named.into_iter().any(reaches) {
        let place = match (target.file, target.rank) {
            (None, None) => return format!("no {turn} {name} can reach {to}"),
            (Some(file), Some(rank)) => return format!("the {name} on {file}{rank} cannot reach {to}"),
            (Some(file), None) => format!("on the {file} file"),
            (None, Some(rank)) => format!("on rank {rank}"),
        };
        if named.is_empty() {
            format!("{side} has no {name} {place}")
        } else {
            format!("no {turn} {name} {place} can reach {to}")
        }
    } else if target.promotion.is_some() && !position.moves_to(piece.role, to).is_empty() {
        "that promotion is not possible".into()
    } else {
        match position.variant() {
            Variant::Antichess => "a capture must be played".into(),
            Variant::RacingKings => "no king may be put in check".into(),
            Variant::Atomic => "the king would be in check, or explode".into(),
            _ => format!("{side}'s king would be in check"),
        }
    }
}

/// Where a piece could go if no king mattered.
fn reach(position: &Position, piece: Piece, from: Square) -> Bitboard {
    let board = position.board();
    if matches!(position, Position::Dobutsu(_)) {
        return dobutsu::reach(piece, from);
    }
    let attacked = attacks::attacks(from, piece, board.occupied());
    if piece.role != Role::Pawn {
        return attacked;
    }
    let step = |squares: Bitboard| squares.shift(piece.color.fold_wb(8, -8)) & !board.occupied();
    let single = step(from.into());
    let third_rank = Bitboard::from_rank(piece.color.relative_rank(shakmaty::Rank::Third));
    (attacked & board.by_color(!piece.color)) | single | step(single & third_rank)
}
