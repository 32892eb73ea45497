//! The causes that concern the king's safety.

use shakmaty::{Bitboard, Board, Color, File, Position as _, Role, attacks};

use super::{
    Case, Finding, LASTING_PLIES, NEAR_PLIES,
    board::{mate_threatened, pin_on},
};
use crate::{
    game::Score,
    review::{
        explain::words::{piece_on, spell},
        motif::{Combination, HalfMove},
    },
};

/// The threat of mate that material has to be given for.
pub(super) fn mating_threat(case: &Case) -> Option<Finding> {
    let loss = case.loss.filter(|loss| !loss.end().is_checkmate())?;
    let before_the_last = loss.moves[..loss.moves.len() - 1].iter().enumerate().step_by(2);
    let mut before_the_first_gain =
        before_the_last.take_while(|(_, half)| !half.played.is_capture() && !half.after.is_check());
    let (ply, mate) = before_the_first_gain.find_map(|(ply, half)| Some((ply, mate_threatened(half)?)))?;
    Finding::fault(format!(
        "The king is in danger: {} threatens {}.",
        case.follows(ply + 1),
        case.name(&mate)
    ))
}

/// The piece that has to block a line's opening check on the e-file, and is still pinned a move later.
fn pinned_in_centre(line: &Combination) -> Option<String> {
    let [check, block, next, ..] = &line.moves[..] else { return None };
    let is_blocked =
        check.after.is_check() && block.played.role() != Role::King && !block.played.is_capture();
    let is_held = check.to().file() == File::E && pin_on(next.after.board(), block.to()).is_some();
    (is_blocked && is_held && check.after.castles().has_color(!line.us()))
        .then(|| piece_on(next.after.board(), block.to()))
}

pub(super) fn caught_in_centre(case: &Case) -> Option<Finding> {
    if let Some(pinned) = pinned_in_centre(case.refutation) {
        return Finding::fault(format!(
            "The king is caught in the centre: {} leaves {pinned} pinned.",
            case.follows(2)
        ));
    }
    let (pinned, moves) = (pinned_in_centre(case.better)?, spell(case.better, ..2, case.attempt.style));
    Finding::cure(format!("The king could be caught in the centre: {moves} leaves {pinned} pinned."))
}

pub(super) fn perpetual_check(case: &Case) -> Option<Finding> {
    let line = case.refutation;
    let is_forcing = |(ply, half): &(usize, &HalfMove)| ply % 2 == 1 || half.after.is_check();
    let repeats =
        |(ply, half): &(usize, &HalfMove)| line.moves[..*ply].iter().any(|old| old.before == half.after);
    let (ply, _) = line.moves.iter().enumerate().take_while(is_forcing).find(repeats)?;
    let is_drawn = case.attempt.after.score() == Some(Score::Centipawns(0));
    Finding::fault(format!("This allows a perpetual check: {}.", case.follows(ply + 1))).filter(|_| is_drawn)
}

/// A check through the square that a pawn has left, or one that makes the king give up castling.
pub(super) fn opened_king(case: &Case) -> Option<Finding> {
    let (tried, mover) = (case.tried, case.mover());
    let king = tried.before.board().king_of(mover)?;
    let was_shelter = tried.played.role() == Role::Pawn && attacks::king_attacks(king).contains(tried.from());
    let goes_through_the_gap = |half: &HalfMove| {
        let mut checkers = half.after.checkers().into_iter();
        half.after.board().king_of(mover) == Some(king)
            && checkers.any(|checker| attacks::between(checker, king).contains(tried.from()))
    };
    let near = case.refutation.cut(NEAR_PLIES + 1);
    if was_shelter && let Some(ply) = near.moves.iter().position(goes_through_the_gap) {
        return Finding::fault(format!("This opens the king: {}.", case.follows(ply + 1)));
    }
    let is_forced_to_move = |half: &HalfMove| {
        let is_own = half.before.turn() == mover && half.before.castles().has_color(mover);
        is_own && half.before.is_check() && half.played.role() == Role::King
    };
    let ply = near.moves.iter().position(is_forced_to_move).filter(|_| castles_or_may(case.better, mover))?;
    let has_queens = near.end().board().queens().any();
    Finding::fault(format!("The king is driven out and cannot castle: {}.", case.follows(ply + 1)))
        .filter(|_| has_queens)
}

fn castles_or_may(line: &Combination, side: Color) -> bool {
    line.moves.iter().step_by(2).any(|half| half.played.is_castle()) || line.end().castles().has_color(side)
}

/// The pieces, without pawns, that bear on the squares around the other side's king.
fn besiegers(board: &Board, side: Color) -> Bitboard {
    let Some(king) = board.king_of(!side) else { return Bitboard::EMPTY };
    let pieces = board.by_color(side) & !board.pawns() & !board.kings();
    pieces.into_iter().filter(|&at| (board.attacks_from(at) & attacks::king_attacks(king)).any()).collect()
}

/// The half-moves after which a line has brought the queen and more against the king than the other line does.
fn attack_after(line: &Combination, other: &Combination) -> Option<usize> {
    let side = line.us();
    let force = |board: &Board| besiegers(board, side).count();
    let elsewhere = other.moves.iter().take(LASTING_PLIES).map(|half| force(half.after.board()));
    let usual = elsewhere.fold(force(line.start.board()), usize::max);
    let is_attack = |half: &HalfMove| {
        let board = half.after.board();
        let brought = besiegers(board, side) & !line.start.us();
        force(board) > usual.max(1) && (brought & board.queens()).any() && brought.contains(half.to())
    };
    let mut own = line.moves.iter().step_by(2).take(4);
    own.find(|half| half.after.is_check() || mate_threatened(half).is_some())?;
    line.moves.iter().step_by(2).take(3).position(is_attack).map(|turn| 2 * turn + 1)
}

pub(super) fn attack_on_king(case: &Case) -> Option<Finding> {
    if let Some(plies) = attack_after(case.refutation, case.better) {
        return Finding::fault(format!(
            "This lets {} bring pieces against the king: {}.",
            case.opponent(),
            case.follows(plies)
        ));
    }
    let is_check = |ply: usize| case.refutation.moves.get(ply).is_some_and(|half| half.after.is_check());
    let has_queen =
        case.refutation.cut(NEAR_PLIES).end().board().by_piece(Role::Queen.of(!case.mover())).any();
    if is_check(0) && is_check(2) && has_queen && case.is_grave() && !case.is_small() {
        return Finding::fault(format!("This leaves the king open to checks: {}.", case.follows(5)));
    }
    let plies = attack_after(case.better, case.refutation)?;
    let moves = spell(case.better, ..plies, case.attempt.style);
    Finding::cure(format!("This misses an attack on the king: {moves}."))
}

pub(super) fn late_castling(case: &Case) -> Option<Finding> {
    let castles_soon =
        case.refutation.moves.iter().skip(1).step_by(2).take(2).any(|half| half.played.is_castle());
    let is_late = case.best.played.is_castle() && !case.tried.played.is_castle() && !castles_soon;
    let cure = format!("The king stays in the centre, where {} took it to safety.", case.name(case.best));
    Finding::cure(cure).filter(|_| is_late)
}
