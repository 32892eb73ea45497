//! The faults that put the king in danger.

use shakmaty::{File, Position as _, Rank, Role, Square, attacks};

use super::{Blame, habit::is_opening};
use crate::review::{explain::board::is_on_central_file, motif::HalfMove};

pub(super) fn king_in_the_way(blame: &Blame) -> Option<String> {
    let (case, reply) = (blame.case, blame.reply()?);
    let comes_anyway = reply.replayed(&case.best.after).is_some_and(|again| again.after.is_check());
    // A mate, or a capture, speaks for itself.
    let is_plain = blame.is_mated() || reply.played.is_capture();
    (case.tried.played.role() == Role::King && reply.after.is_check() && !comes_anyway && !is_plain)
        .then(|| format!("on {} the king walks into a check", case.tried.to()))
}

/// A pawn leaves the king, and a check soon comes through the gap.
pub(super) fn opened_king(blame: &Blame) -> Option<String> {
    let (tried, mover) = (blame.tried(), blame.case.mover());
    let king = tried.before.board().king_of(mover)?;
    let was_shelter = tried.played.role() == Role::Pawn && attacks::king_attacks(king).contains(tried.from());
    let goes_through_the_gap = |half: &HalfMove| {
        let mut checkers = half.after.checkers().into_iter();
        half.after.board().king_of(mover) == Some(king)
            && checkers.any(|checker| attacks::between(checker, king).contains(tried.from()))
    };
    let is_used = blame.case.lines.refutation.moves.iter().take(3).any(goes_through_the_gap);
    (was_shelter && is_used && tried.before.board().queens().any()).then(|| "this opens the king".into())
}

pub(super) fn early_f_pawn(blame: &Blame) -> Option<String> {
    let (tried, mover, board) = (blame.tried(), blame.case.mover(), blame.tried().before.board());
    let (home, square) = (|file| Square::from_coords(file, mover.backrank()), tried.to());
    let is_the_step = tried.played.role() == Role::Pawn
        && square == Square::from_coords(File::F, mover.relative_rank(Rank::Third));
    let are_at_home = board.king_of(mover) == Some(home(File::E))
        && board.piece_at(home(File::G)) == Some(Role::Knight.of(mover));
    (is_the_step && !tried.played.is_capture() && are_at_home && is_opening(blame) && board.queens().any())
        .then(|| format!("this opens the diagonals to the king before it has castled, and takes {square} from the knight"))
}

/// Whether the move is that of a pawn before a king on the wing, with an enemy queen on the board.
pub(super) fn is_shelter(blame: &Blame) -> bool {
    let (tried, board, mover) = (blame.tried(), blame.tried().before.board(), blame.case.mover());
    let is_behind = |king: Square| king.distance(tried.from()) == 1 && !is_on_central_file(king);
    tried.played.role() == Role::Pawn
        && board.king_of(mover).is_some_and(is_behind)
        && board.by_piece(Role::Queen.of(!mover)).any()
}

/// The knight's pawn runs from a castled king, and the opponent turns to that wing.
pub(super) fn loosened_king(blame: &Blame) -> Option<String> {
    let (square, mover) = (blame.tried().to(), blame.case.mover());
    let runs =
        matches!(square.file(), File::B | File::G) && mover.relative_rank(square.rank()) == Rank::Fourth;
    let is_on_that_wing = |half: &HalfMove| half.to().file().distance(square.file()) <= 1;
    let is_used = blame.case.lines.refutation.moves.iter().step_by(2).take(2).any(is_on_that_wing);
    (is_shelter(blame) && runs && is_used).then(|| "this loosens the pawns in front of the king".into())
}
