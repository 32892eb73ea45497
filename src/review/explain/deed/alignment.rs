//! The deeds that use pieces standing on one line: pins, skewers and discovered attacks.

use shakmaty::{Bitboard, Position as _, Role, Square, attacks};

use super::{
    Found, Step, aimed_at,
    attack::{endangered_pieces, struck},
    found,
};
use crate::review::{
    explain::{
        board::{
            dearest, in_danger, newly_attacked, newly_pinned, pin_on, telling_pin_on, uncovered_checker,
        },
        words::role_name,
    },
    motif::safety::{attackers, hangs, value_at},
};

/// What the moved piece would bear on, but for the piece in front of it.
fn seen_through(step: &Step, front: Square) -> Option<Bitboard> {
    let (board, square) = (step.board(), step.half.to());
    let through = attacks::attacks(square, board.piece_at(square)?, board.occupied().without(front));
    Some(through & !board.attacks_from(square))
}

pub(super) fn skewers(step: &Step) -> Option<Found> {
    let (board, theirs) = (step.board(), step.half.after.us());
    let in_front = (endangered_pieces(step) | board.kings()) & theirs & board.attacks_from(step.half.to());
    in_front.into_iter().find_map(|front| {
        let behind = (seen_through(step, front)? & theirs & !board.pawns()).first()?;
        let falls = step.wins(behind) && step.next()?.captures_on(behind);
        // The engine may give the piece in front instead.
        let is_ransomed = step.wins(front) && hangs(board, behind) && step.ply == 0;
        let targets = Bitboard::from_iter(is_ransomed.then_some(front)).with(behind);
        aimed_at(targets, format!("skewers {} and {}", step.name(front), step.name(behind)))
            .filter(|_| (falls || is_ransomed) && value_at(board, front) > value_at(board, behind))
    })
}

/// The piece that is attacked steps aside, and the pawn behind it falls.
pub(super) fn skewers_to_pawn(step: &Step) -> Option<Found> {
    let front = endangered_pieces(step).single_square()?;
    let pawns = seen_through(step, front)? & step.half.after.us() & step.board().pawns();
    let takes_it = |pawn| step.soon().iter().any(|own| own.from() == step.half.to() && own.captures_on(pawn));
    let pawn = pawns.first().filter(|&pawn| step.wins(pawn) && takes_it(pawn))?;
    let words = format!("attacks {} and {} behind it", step.name(front), step.name(pawn));
    aimed_at(Bitboard::from(pawn).with(front), words)
}

pub(super) fn pins(step: &Step) -> Option<Found> {
    let (pinned, behind) = newly_pinned(step.half)?;
    let words = format!("pins {} against {}", step.name(pinned), step.name(behind));
    aimed_at(Bitboard::from(pinned).with(behind), words)
}

pub(super) fn pins_and_wins(step: &Step) -> Option<Found> {
    let (pinned, _) = newly_pinned(step.half)?;
    pins(step).filter(|_| in_danger(&step.half.after).contains(pinned) && step.wins(pinned))
}

pub(super) fn pins_pawn(step: &Step) -> Option<Found> {
    (struck(step) & step.board().pawns()).into_iter().filter(|&at| step.wins(at)).find_map(|at| {
        let (_, behind) = telling_pin_on(step.board(), at).filter(|&(by, _)| by == step.half.to())?;
        aimed_at(at, format!("pins {} against {}", step.name(at), step.name(behind)))
    })
}

pub(super) fn attacks_pinned(step: &Step) -> Option<Found> {
    (struck(step) & in_danger(&step.half.after)).into_iter().find_map(|at| {
        telling_pin_on(step.board(), at).filter(|&(by, _)| by != step.half.to())?;
        aimed_at(at, format!("attacks the pinned {} on {at}", role_name(step.board().role_at(at)?)))
    })
}

/// The pinned piece, not a pawn, that the moved piece comes to bear on.
fn pinned_and_struck(step: &Step) -> Option<(Square, String)> {
    let is_held = |&at: &Square| pin_on(step.board(), at).is_some_and(|(by, _)| by != step.half.to());
    let square = (struck(step) & !step.board().pawns()).into_iter().find(is_held)?;
    Some((square, format!("the pinned {} on {square}", role_name(step.board().role_at(square)?))))
}

/// The pinned piece still has guards enough.
pub(super) fn piles_on(step: &Step) -> Option<Found> {
    let (square, piece) = pinned_and_struck(step)?;
    aimed_at(square, format!("piles up on {piece}"))
        .filter(|_| step.ply == 0 && !step.half.played.is_capture())
}

/// A pawn does so, and has to be taken.
pub(super) fn strikes_at_pinned(step: &Step) -> Option<Found> {
    let (square, piece) = pinned_and_struck(step)?;
    let is_a_push = step.half.played.role() == Role::Pawn && !step.half.played.is_capture();
    aimed_at(square, format!("strikes at {piece}")).filter(|_| is_a_push && !step.stays())
}

/// A check that a piece blocks, which then stays pinned.
pub(super) fn forces_into_pin(step: &Step) -> Option<Found> {
    let (block, later) = (step.answer()?, step.next()?.after.board());
    let (piece, square) = (block.played.role(), block.to());
    let is_block = block.before.is_check()
        && !block.played.is_capture()
        && matches!(piece, Role::Knight | Role::Bishop | Role::Rook);
    let is_held = pin_on(later, square).is_some() && !later.attacks_from(square).contains(step.half.to());
    let is_the_only_way = block
        .before
        .legal_moves()
        .iter()
        .all(|other| [piece, Role::King, Role::Queen].contains(&other.role()));
    aimed_at(block.from(), format!("pins the {} that blocks on {square}", role_name(piece)))
        .filter(|_| is_block && is_held && is_the_only_way && step.ply == 0)
}

pub(super) fn uncovers(step: &Step) -> Option<Found> {
    let (half, attacked) = (step.half, newly_attacked(step.half));
    let is_uncovered = |&at: &Square| {
        let mut enemies = attackers(step.board(), at, step.side()).without(half.to()).into_iter();
        enemies.any(|enemy| attacks::between(enemy, at).contains(half.from()))
    };
    let victim = dearest(step.board(), attacked.into_iter().filter(is_uncovered).collect())?;
    let also = match dearest(step.board(), attacked.without(victim)) {
        Some(other) => format!(", hitting {} too", step.name(other)),
        None if step.board().pawns().contains(victim) && !step.wins(victim) => return None,
        None => String::new(),
    };
    aimed_at(attacked, format!("uncovers an attack on {}{also}", step.name(victim)))
}

pub(super) fn uncovers_check(step: &Step) -> Option<Found> {
    let (half, checker) = (step.half, uncovered_checker(step.half)?);
    let victim = dearest(step.board(), newly_attacked(half) & step.board().attacks_from(half.to()))?;
    aimed_at(
        victim,
        format!("uncovers a check from {}, hitting {} too", step.name(checker), step.name(victim)),
    )
}

/// The moved piece is now all that keeps another from checking, and it moves again next.
pub(super) fn sets_up_discovered_check(step: &Step) -> Option<Found> {
    let (board, square) = (step.board(), step.half.to());
    let king = board.king_of(!step.side())?;
    let but_for_it = board.attacks_to(king, step.side(), board.occupied().without(square));
    let checker = (but_for_it & !step.half.after.checkers()).without(square).first()?;
    let next = step.next()?;
    found(format!("sets up a discovered check from {}", step.name(checker)))
        .filter(|_| next.from() == square && next.after.checkers().contains(checker))
}

/// The move puts a piece opposite the queen, behind one of its own that moves next.
pub(super) fn lines_up(step: &Step) -> Option<Found> {
    let queen = step.board().by_piece(Role::Queen.of(!step.side())).first()?;
    let front = step.next().filter(|next| newly_attacked(next).contains(queen))?.from();
    aimed_at(queen, format!("lines up against {}, behind {}", step.name(queen), step.name(front)))
        .filter(|_| seen_through(step, front).is_some_and(|seen| seen.contains(queen)))
}
