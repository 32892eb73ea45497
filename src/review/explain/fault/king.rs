//! The faults that put the king in danger.

use shakmaty::{File, Position as _, Rank, Role, Square, attacks};

use super::{Blame, habit::is_opening};
use crate::{
    review::{
        explain::{
            Cause,
            account::Account,
            board::{is_on_central_file, winnable},
            deed::TELLING,
        },
        motif::HalfMove,
    },
    rules::color_name,
};

pub(super) fn king_in_the_way(blame: &Blame) -> Option<String> {
    let (case, reply) = (blame.case, blame.reply()?);
    let comes_anyway = reply.replayed(&case.best.after).is_some_and(|again| again.after.is_check());
    // A mate, or a capture, speaks for itself.
    let is_plain = blame.is_mated() || reply.played.is_capture();
    let hits_something =
        |harm: &Account| harm.chief.cause == Cause::KingSafety || harm.plies == 1 && harm.targets.any();
    let matters = blame.harm.is_none_or(hits_something)
        && !winnable(&case.tried.after).into_iter().any(|at| blame.is_forced && blame.is_about(at));
    (case.tried.played.role() == Role::King
        && reply.after.is_check()
        && matters
        && !comes_anyway
        && !is_plain)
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
    let is_quiet = !tried.played.is_capture()
        && !attacks::pawn_attacks(mover, square).intersects(board.by_color(!mover));
    (is_the_step && is_quiet && are_at_home && is_opening(blame) && board.queens().any()).then(|| {
        format!(
            "this opens the diagonals to the king before it has castled, and takes {square} from the knight"
        )
    })
}

/// Whether the move is that of a pawn before a king on the wing, with an enemy queen on the board.
pub(super) fn is_shelter(tried: &HalfMove) -> bool {
    let (board, mover) = (tried.before.board(), tried.before.turn());
    let is_behind = |king: Square| king.distance(tried.from()) == 1 && !is_on_central_file(king);
    tried.played.role() == Role::Pawn
        && board.king_of(mover).is_some_and(is_behind)
        && board.by_piece(Role::Queen.of(!mover)).any()
}

/// A pawn before a castled king runs, takes towards the edge, or leaves while the opponent goes for the king.
pub(super) fn loosened_king(blame: &Blame) -> Option<String> {
    let (case, square) = (blame.case, blame.tried().to());
    let is_at_the_edge = matches!(square.file(), File::A | File::H);
    let steps_aside =
        is_at_the_edge && case.tried.played.capture() == Some(Role::Pawn) && !case.takes_the_same();
    let runs = matches!(square.file(), File::B | File::G)
        && case.mover().relative_rank(square.rank()) == Rank::Fourth;
    let goes_for_the_king =
        |harm: &Account| harm.chief.cause == Cause::KingSafety && harm.chief.weight >= TELLING;
    // A step of the rook's pawn only gives the king air.
    let is_attacked = !is_at_the_edge && blame.harm.is_some_and(goes_for_the_king);
    let was_needless = !is_shelter(case.best) && (runs || is_attacked);
    (is_shelter(case.tried) && (steps_aside || was_needless))
        .then(|| "this loosens the pawns in front of the king".into())
}

/// The king steps off its square, and the better move keeps the right to castle.
pub(super) fn lost_castling(blame: &Blame) -> Option<String> {
    let (tried, mover) = (blame.tried(), blame.case.mover());
    let can_castle = |half: &HalfMove| half.played.is_castle() || half.after.castles().has_color(mover);
    let has_queen = tried.after.board().by_piece(Role::Queen.of(!mover)).any();
    (tried.played.role() == Role::King && !can_castle(tried) && can_castle(blame.case.best) && has_queen)
        .then(|| "this gives up castling, and leaves the king in the centre".into())
}

/// The king castles on the wing where the opponent's pawns then advance, away from their own king.
pub(super) fn castled_into_attack(blame: &Blame) -> Option<String> {
    let (case, board) = (blame.case, blame.tried().after.board());
    let (own, theirs) = (board.king_of(case.mover())?, board.king_of(!case.mover())?);
    let storms = |half: &HalfMove| {
        half.played.role() == Role::Pawn
            && half.to().file().distance(own.file()) <= 2
            && !is_on_central_file(half.to())
    };
    let is_stormed = case.lines.refutation.moves.iter().step_by(2).take(2).any(storms);
    let is_opposite =
        own.file().distance(theirs.file()) > 2 && board.by_piece(Role::Queen.of(!case.mover())).any();
    (case.tried.played.is_castle() && !case.best.played.is_castle() && is_stormed && is_opposite)
        .then(|| format!("this castles into {}'s attack on that wing", color_name(!case.mover())))
}
