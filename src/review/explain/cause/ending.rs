//! The causes that belong to the endgame: passed pawns, the king's place, and stalemate.

use shakmaty::{Bitboard, Board, Color, Position as _, Rank, Role, Square};

use super::{Case, Finding, LASTING_PLIES, NEAR_PLIES};
use crate::review::explain::board::{has_only_pawns, passed_pawns, pawns};
use crate::{
    engine::Analysis,
    game::Score,
    review::{
        explain::{standing::Standing, words::spell},
        motif::{Combination, HalfMove, safety::material_gain},
    },
    rules::color_name,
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

/// The pawn that a line runs with, and that the other line holds back by two ranks or more.
fn runner(line: &Combination, other: &Combination, start: &Board) -> Option<Square> {
    let side = line.us();
    passed_pawns(start, side).into_iter().find(|pawn| {
        let farthest = |line: &Combination| {
            let boards = line.moves.iter().take(LASTING_PLIES + 2).map(|half| half.after.board());
            let on_its_file = boards.flat_map(|board| pawns(board, side) & Bitboard::from_file(pawn.file()));
            on_its_file.map(|at| side.relative_rank(at.rank())).max()
        };
        let is_pushed_soon = line.moves.iter().take(NEAR_PLIES).any(|half| half.from() == *pawn);
        is_pushed_soon && farthest(line) >= Some(Rank::Seventh) && farthest(other) <= Some(Rank::Fifth)
    })
}

/// The half-moves after which the last pieces have come off in a line, where they stay on in the other.
fn pawn_ending_after(line: &Combination, other: &Combination, start: &Board) -> Option<usize> {
    let ends_the_pieces = |half: &HalfMove| has_only_pawns(half.after.board());
    let plies = line.moves.iter().take(NEAR_PLIES + 2).position(ends_the_pieces)? + 1;
    let is_even = material_gain(start, line.cut(plies).end().board(), line.us()).abs() <= 1
        && line.moves[plies - 1].played.is_capture();
    (is_even && !other.moves.iter().take(LASTING_PLIES).any(ends_the_pieces)).then_some(plies)
}

pub(super) fn pawn_ending(case: &Case) -> Option<Finding> {
    let standing = |found: &Analysis, side| Some(Standing::of(found.score()?, side));
    let kind = |standing| match standing {
        Standing::Winning => Some("wins"),
        Standing::Better => Some("stands better in"),
        _ => None,
    };
    let (mover, opponent, start) = (case.mover(), case.opponent(), case.tried.before.board());
    if let Some(plies) = pawn_ending_after(case.refutation, case.better, start) {
        let (moves, kind) = (case.follows(plies), kind(standing(case.attempt.after, !mover)?)?);
        return Finding::fault(format!(
            "This lets the last pieces come off, and {opponent} {kind} the pawn ending: {moves}."
        ));
    }
    let moves =
        spell(case.better, ..pawn_ending_after(case.better, case.refutation, start)?, case.attempt.style);
    let (side, kind) = (color_name(mover), kind(standing(case.attempt.before, mover)?)?);
    Finding::cure(format!(
        "This misses a trade of the last pieces, after which {side} {kind} the pawn ending: {moves}."
    ))
}

pub(super) fn passed_pawn(case: &Case) -> Option<Finding> {
    let start = case.tried.before.board();
    if case.refutation.cut(NEAR_PLIES).end().board().queens().any() {
        return None;
    }
    if let Some(pawn) = runner(case.refutation, case.better, start) {
        return Finding::fault(format!("This lets the passed pawn on {pawn} run: {}.", case.follows(5)));
    }
    let (pawn, moves) =
        (runner(case.better, case.refutation, start)?, spell(&case.better.cut(5), .., case.attempt.style));
    Finding::cure(format!("The passed pawn on {pawn} could have run: {moves}."))
}

/// The reply pushes a passed pawn, which the better move stands in front of.
pub(super) fn missed_blockade(case: &Case) -> Option<Finding> {
    let reply = case
        .reply()
        .filter(|reply| passed_pawns(reply.before.board(), !case.mover()).contains(reply.from()))?;
    let cure = format!("Instead, {} blocks it.", case.name(case.best));
    (case.best.to() == reply.to()).then(|| Finding {
        fault: Some(format!("This lets the passed pawn advance: {}.", case.follows(1))),
        cure: Some(cure),
    })
}

/// The opponent's king walks in, two ranks deeper than it gets after the better move.
pub(super) fn kings_march(case: &Case) -> Option<Finding> {
    let side = !case.mover();
    let depth = |line: &Combination| {
        let kings =
            line.moves.iter().take(LASTING_PLIES + 2).filter_map(|half| half.after.board().king_of(side));
        kings.map(|king| side.relative_rank(king.rank())).max()
    };
    let (deepest, held) = (depth(case.refutation)?, depth(case.better)?);
    let is_march =
        case.reply()?.played.role() == Role::King && deepest > Rank::Fifth && deepest > held.offset(1)?;
    Finding::fault(format!("This lets {}'s king in: {}.", case.opponent(), case.follows(5)))
        .filter(|_| is_march && is_ending(case.tried.before.board()))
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
    let aim = if has_only_pawns(board) && faces(better) && !faces(played) {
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
