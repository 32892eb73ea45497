//! The causes that belong to the endgame: passed pawns, the king's place, and stalemate.

use shakmaty::{Board, Color, Position as _, Rank, Role, Square};

use super::{
    Case, Finding, LASTING_PLIES, NEAR_PLIES,
    board::{passed_pawns, pawns},
};
use crate::{
    game::Score,
    review::{
        explain::{standing::Standing, words::spell},
        motif::{Combination, HalfMove},
    },
};

/// Neither side has a queen, or more than two pieces.
pub(super) fn is_ending(board: &Board) -> bool {
    let pieces = board.occupied() & !board.pawns() & !board.kings();
    board.queens().is_empty()
        && Color::ALL.into_iter().all(|side| (pieces & board.by_color(side)).count() <= 2)
}

pub(super) fn stalemate(case: &Case) -> Option<Finding> {
    let is_drawn = |score| score == Some(Score::Centipawns(0));
    if case.refutation.end().is_stalemate() && is_drawn(case.attempt.after.score()) && case.reply().is_some()
    {
        return Finding::fault(format!("This allows a stalemate: {}.", case.follows(usize::MAX)));
    }
    let moves = spell(case.better, .., case.attempt.style);
    Finding::cure(format!("A stalemate would have saved the game: {moves}."))
        .filter(|_| case.better.end().is_stalemate() && is_drawn(case.attempt.before.score()))
}

/// Whether the side that starts a line soon has a passed pawn more than in the other line, and keeps it.
fn makes_passed_pawn(line: &Combination, other: &Combination, start: &Board) -> bool {
    let count =
        |line_of: &Combination, plies| passed_pawns(line_of.cut(plies).end().board(), line.us()).count();
    let had = passed_pawns(start, line.us()).count().max(count(other, LASTING_PLIES));
    count(line, NEAR_PLIES) > had && count(line, LASTING_PLIES) > had
}

/// The pawn that a line runs with, and that the other line holds back by two ranks or more.
fn runner(line: &Combination, other: &Combination, start: &Board) -> Option<Square> {
    let side = line.us();
    let farthest = |line: &Combination| {
        let is_push = |half: &&HalfMove| half.before.turn() == side && half.played.role() == Role::Pawn;
        let pushes = line.moves.iter().take(LASTING_PLIES + 2).filter(is_push);
        pushes.map(HalfMove::to).max_by_key(|to| side.relative_rank(to.rank()))
    };
    let reached = farthest(line).filter(|to| side.relative_rank(to.rank()) >= Rank::Seventh)?;
    let is_held_back = farthest(other).is_none_or(|to| to.rank().distance(reached.rank()) >= 2);
    passed_pawns(start, side).into_iter().find(|pawn| pawn.file() == reached.file()).filter(|_| is_held_back)
}

pub(super) fn passed_pawn(case: &Case) -> Option<Finding> {
    let (start, opponent) = (case.tried.before.board(), case.opponent());
    if case.refutation.cut(NEAR_PLIES).end().board().queens().any() {
        return None;
    }
    let better = |plies: usize| spell(case.better, ..case.better.moves.len().min(plies), case.attempt.style);
    if let Some(pawn) = runner(case.refutation, case.better, start) {
        Finding::fault(format!("This lets the passed pawn on {pawn} run: {}.", case.follows(5)))
    } else if let Some(pawn) = runner(case.better, case.refutation, start) {
        Finding::cure(format!("The passed pawn on {pawn} could have run: {}.", better(5)))
    } else if case.swing >= 2 {
        None
    } else if makes_passed_pawn(case.refutation, case.better, start) {
        Finding::fault(format!("This gives {opponent} a passed pawn, after {}.", case.follows(NEAR_PLIES)))
    } else {
        Finding::cure(format!("{} makes a passed pawn.", better(NEAR_PLIES)))
            .filter(|_| makes_passed_pawn(case.better, case.refutation, start))
    }
}

pub(super) fn kings_place(case: &Case) -> Option<Finding> {
    let (board, mover, best) = (case.tried.before.board(), case.mover(), case.name(case.best));
    // More than a pawn changing hands outweighs where the king stands.
    let reply = case.reply().filter(|_| is_ending(board) && case.swing < 2)?;
    let comes_forward =
        mover.relative_rank(reply.to().rank()) <= mover.relative_rank(reply.from().rank()).min(Rank::Fifth);
    if reply.played.role() == Role::King
        && comes_forward
        && reply.replayed(&case.best.after).is_none()
        && !case.best.after.is_check()
        && !reply.before.is_check()
    {
        return Some(Finding {
            fault: Some(format!("This lets {}'s king in: {}.", case.opponent(), case.follows(1))),
            cure: Some(format!("Instead, {best} keeps it out of {}.", reply.to())),
        });
    }
    if case.best.played.role() != Role::King || case.best.played.is_capture() {
        return None;
    }
    let [played, better] = [case.tried, case.best].map(|half| half.after.board().king_of(mover));
    let (played, better, theirs) = (played?, better?, board.king_of(!mover)?);
    let faces = |king: Square| {
        king.distance(theirs) == 2 && (king.file() == theirs.file() || king.rank() == theirs.rank())
    };
    let is_nearer = |&to: &Square| better.distance(to) < played.distance(to);
    let farthest_on =
        passed_pawns(board, !mover).into_iter().min_by_key(|pawn| mover.relative_rank(pawn.rank()));
    let is_king_move = |half: &&HalfMove| half.played.role() == Role::King && half.before.turn() == mover;
    let eaten =
        case.better.moves.iter().filter(is_king_move).find(|half| half.played.is_capture()).map(HalfMove::to);
    let had = case.attempt.before.score()?;
    let aim = if board.occupied() == board.pawns() | board.kings() && faces(better) && !faces(played) {
        "takes the opposition".into()
    } else if let Some(pawn) = eaten.filter(is_nearer).filter(|&at| pawns(board, !mover).contains(at)) {
        format!("heads for the pawn on {pawn}")
    } else if let Some(pawn) =
        farthest_on.filter(is_nearer).filter(|_| Standing::of(had, mover) > Standing::Losing)
    {
        format!("keeps nearer to the passed pawn on {pawn}")
    } else {
        return None;
    };
    Finding::cure(format!("The king was needed: {best} {aim}."))
}
