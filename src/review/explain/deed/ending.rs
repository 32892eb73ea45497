//! The deeds of the endgame: passed pawns, the king's place, and stalemate.

use shakmaty::{Bitboard, Board, Color, Position as _, Rank, Role, Square};

use super::{Found, Step, aimed_at, found};
use crate::{
    game::Score,
    review::{
        explain::{
            board::{has_only_pawns, is_forcing, passed_pawns, pawns},
            gain::GAIN_PLIES,
            standing::Standing,
            tactic::is_taken,
        },
        motif::HalfMove,
    },
};

/// Neither side has a queen, or more than two pieces.
fn is_ending(board: &Board) -> bool {
    let pieces = board.occupied() & !board.pawns() & !board.kings();
    board.queens().is_empty()
        && Color::ALL.into_iter().all(|side| (pieces & board.by_color(side)).count() <= 2)
}

fn rank(step: &Step, square: Square) -> Rank {
    step.side().relative_rank(square.rank())
}

pub(super) fn stalemates(step: &Step) -> Option<Found> {
    let end = step.line.end();
    found("leads to stalemate").filter(|_| {
        end.is_stalemate()
            && step.sequel().len() < GAIN_PLIES
            && end.turn() == step.side()
            && step.score == Some(Score::Centipawns(0))
    })
}

fn is_passed_pawns_step(step: &Step) -> bool {
    passed_pawns(step.half.before.board(), step.side()).contains(step.half.from()) && !step.is_taken_at_once()
}

/// The side's later move that makes a queen, where the other side neither takes that nor makes its own.
fn promotion<'a>(step: &Step<'a>) -> Option<&'a HalfMove> {
    let sequel = step.sequel();
    let shown = GAIN_PLIES.saturating_sub(step.ply + 1);
    let ply = sequel.iter().take(shown).position(|half| half.played.is_promotion())?;
    let rest = &sequel[ply + 1..sequel.len().min(ply + 4)];
    let is_in_vain =
        is_taken(rest, sequel[ply].to()) || rest.iter().step_by(2).any(|half| half.played.is_promotion());
    Some(&sequel[ply]).filter(|half| half.before.turn() == step.side() && !is_in_vain)
}

pub(super) fn runs(step: &Step) -> Option<Found> {
    let file = step.half.to().file();
    let outcome =
        if promotion(step).is_some_and(|half| half.from().file() == file) { ", which promotes" } else { "" };
    let is_far_on = |half: &HalfMove| {
        half.before.turn() == step.side()
            && half.played.role() == Role::Pawn
            && half.to().file() == file
            && rank(step, half.to()) >= Rank::Seventh
    };
    found(format!("runs with the passed {file}-pawn{outcome}")).filter(|_| {
        is_passed_pawns_step(step)
            && !step.half.played.is_promotion()
            && (is_far_on(step.half) || step.soon().iter().any(is_far_on))
    })
}

pub(super) fn pushes_passed_pawn(step: &Step) -> Option<Found> {
    let is_far_on = (Rank::Fifth..=Rank::Seventh).contains(&rank(step, step.half.to()));
    found("pushes the passed pawn on").filter(|_| is_passed_pawns_step(step) && is_far_on)
}

pub(super) fn makes_passed_pawn(step: &Step) -> Option<Found> {
    let half = step.half;
    let count = |board: &Board| passed_pawns(board, step.side()).count();
    let soon = step
        .sequel()
        .iter()
        .take(2)
        .take_while(|next| {
            next.captures_on(half.to()) || next.played.is_capture() && next.played.role() == Role::Pawn
        })
        .last()
        .unwrap_or(half)
        .after
        .board();
    let is_near =
        |pawn: Square| pawn.distance(half.to()) <= 1 && (rank(step, pawn) >= Rank::Fifth || is_ending(soon));
    let is_new =
        count(soon) > count(half.before.board()) && count(step.later_board()) > count(half.before.board());
    found("makes a passed pawn").filter(|_| {
        half.played.role() == Role::Pawn
            && !passed_pawns(half.before.board(), step.side()).contains(half.from())
            && is_new
            && (half.before.board().queens().is_empty() || !half.played.is_capture())
            && passed_pawns(soon, step.side()).into_iter().any(is_near)
    })
}

/// A move after which another pawn, or one that was not passed, soon promotes.
pub(super) fn escorts(step: &Step) -> Option<Found> {
    let (half, file) = (step.half, promotion(step)?.from().file());
    let bears_on_its_way =
        step.board().attacks_from(half.to()).with(half.from()).intersects(Bitboard::from_file(file));
    found(format!("helps the {file}-pawn to promote")).filter(|_| is_forcing(half) || bears_on_its_way)
}

pub(super) fn gets_behind(step: &Step) -> Option<Found> {
    let (half, board) = (step.half, step.board());
    let seen = board.attacks_from(half.to()) & Bitboard::from_file(half.to().file());
    let is_ahead = |side: Color, pawn: Square| {
        side.relative_rank(pawn.rank()) > side.relative_rank(half.to().rank()).max(Rank::Fourth)
    };
    let behind = |side| (passed_pawns(board, side) & seen).into_iter().find(|&pawn| is_ahead(side, pawn));
    let pawn = Color::ALL.into_iter().find_map(behind)?;
    found(format!("puts the rook behind the passed pawn on {pawn}"))
        .filter(|_| half.played.role() == Role::Rook && half.from().file() != pawn.file() && is_ending(board))
}

pub(super) fn blockades(step: &Step) -> Option<Found> {
    let pawn = step.square_ahead()?;
    found(format!("blockades the passed pawn on {pawn}")).filter(|_| {
        passed_pawns(step.board(), !step.side()).contains(pawn)
            && step.half.played.role() != Role::Queen
            && !step.half.played.is_capture()
            && (!step.side()).relative_rank(pawn.rank()) >= Rank::Fifth
            && step.soon().iter().all(|later| later.from() != step.half.to())
    })
}

/// The squares between which the king steps, where it does so in an ending.
fn kings_step(step: &Step) -> Option<[Square; 2]> {
    let half = step.half;
    (half.played.role() == Role::King && !half.played.is_capture() && is_ending(step.board()))
        .then(|| [half.from(), half.to()])
}

pub(super) fn takes_opposition(step: &Step) -> Option<Found> {
    let ([_, king], theirs) = (kings_step(step)?, step.board().king_of(!step.side())?);
    let faces = king.distance(theirs) == 2 && (king.file() == theirs.file() || king.rank() == theirs.rank());
    // The opposition is worth nothing to a side that loses all the same.
    let matters = has_only_pawns(step.board()) && step.standing() != Some(Standing::Losing);
    found("takes the opposition").filter(|_| faces && matters)
}

pub(super) fn heads_for_pawn(step: &Step) -> Option<Found> {
    let [from, to] = kings_step(step).filter(|_| {
        passed_pawns(step.board(), step.side()).into_iter().all(|pawn| rank(step, pawn) < Rank::Sixth)
    })?;
    let mut own_moves = step.own_moves().skip(1).take(4);
    let eaten = own_moves.find(|half| half.played.role() == Role::King && half.played.is_capture())?.to();
    aimed_at(eaten, format!("heads for {}", step.name(eaten))).filter(|_| {
        pawns(step.board(), !step.side()).contains(eaten) && to.distance(eaten) < from.distance(eaten)
    })
}

pub(super) fn nears_passed_pawn(step: &Step) -> Option<Found> {
    let [from, to] = kings_step(step)?;
    let pawn = passed_pawns(step.board(), !step.side()).into_iter().min_by_key(|&pawn| rank(step, pawn))?;
    // A king that goes by the pawn, or after something else, is no nearer to stopping it.
    let goal = Square::from_coords(pawn.file(), step.side().backrank());
    let later = step.later_board().king_of(step.side())?;
    found(format!("brings the king nearer to the passed pawn on {pawn}")).filter(|_| {
        to.distance(pawn) < from.distance(pawn)
            && to.distance(goal) <= from.distance(goal)
            && later.file().distance(pawn.file()) <= 1
    })
}

pub(super) fn advances_king(step: &Step) -> Option<Found> {
    let [from, to] = kings_step(step)?;
    found("brings the king in").filter(|_| rank(step, to) > rank(step, from) && rank(step, to) >= Rank::Fifth)
}

pub(super) fn centres_king(step: &Step) -> Option<Found> {
    let [from, to] = kings_step(step).filter(|_| !step.half.before.is_check())?;
    let off_centre = |square: Square| Bitboard::CENTER.into_iter().map(|at| at.distance(square)).min();
    found("brings the king towards the centre").filter(|_| off_centre(to) < off_centre(from))
}
