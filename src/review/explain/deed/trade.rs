//! The deeds that lie in an even trade: what it leaves, and whom it suits.

use shakmaty::{Bitboard, Board, File, Position as _, Role};

use super::{Found, Step, found, small_point};
use crate::{
    review::{
        explain::{
            board::{besiegers, doubled_pawns, has_only_pawns, lead, passed_pawns, pawns},
            standing::Standing,
        },
        motif::{
            HalfMove,
            safety::{is_badly_placed, material_gain},
        },
    },
    rules::color_name,
};

/// The boards before and after the even exchange that a move starts, ends or forces.
fn exchange<'a>(step: &Step<'a>) -> Option<[&'a Board; 2]> {
    let half = step.half;
    let start =
        step.last().filter(|last| last.captures_on(half.to()) && half.played.is_capture()).unwrap_or(half);
    let is_part = |next: &&HalfMove| {
        next.captures_on(half.to()) || next.played.is_capture() && half.played.capture() != Some(Role::Pawn)
    };
    let captures = step.sequel().iter().take_while(is_part);
    let end = captures.last().unwrap_or(half);
    let [before, after] = [start.before.board(), end.after.board()];
    let is_even = material_gain(before, after, step.side()).abs() <= 1;
    (is_even && after.occupied().count() + 2 <= before.occupied().count()).then_some([before, after])
}

fn comes_with_exchange(step: &Step, has: impl Fn(&Board) -> bool) -> bool {
    exchange(step).is_some_and(|[before, after]| !has(before) && has(after) && has(step.later_board()))
}

pub(super) fn leaves_pawn_ending(step: &Step) -> Option<Found> {
    let side = color_name(step.side());
    let words = match step.standing()? {
        Standing::Winning => format!("leaves a pawn ending that {side} wins"),
        Standing::Better => format!("leaves a pawn ending that favours {side}"),
        Standing::Level => format!("leaves a pawn ending that {side} holds"),
        _ => return None,
    };
    found(words).filter(|_| comes_with_exchange(step, has_only_pawns))
}

pub(super) fn leaves_opposite_bishops(step: &Step) -> Option<Found> {
    let has_opposite_bishops = |board: &Board| {
        let [ours, theirs] =
            [step.side(), !step.side()].map(|side| board.by_piece(Role::Bishop.of(side)).single_square());
        (board.knights() | board.queens()).is_empty()
            && ours.zip(theirs).is_some_and(|(a, b)| a.is_light() != b.is_light())
    };
    let has_only_those = |board: &Board| has_opposite_bishops(board) && board.rooks().is_empty();
    let is_left =
        comes_with_exchange(step, has_opposite_bishops) || comes_with_exchange(step, has_only_those);
    let is_defending = step.standing()? <= Standing::Level && lead(step.later_board(), step.side()) <= 0;
    found("leaves bishops of opposite colours, where an advantage is hard to win with")
        .filter(|_| is_left && is_defending && step.half.played.is_capture())
}

pub(super) fn trades_queens(step: &Step) -> Option<Found> {
    let [before, after] =
        exchange(step).filter(|_| comes_with_exchange(step, |board| board.queens().is_empty()))?;
    let half = step.half;
    if spoils_pawns(step).is_some() && lead(before, step.side()) <= 1
        || half.played.capture() != Some(Role::Queen)
            && (half.played.role() != Role::Queen || half.played.is_capture())
    {
        return None;
    }
    let attackers = besiegers(before, !step.side());
    if (attackers & before.queens()).any() && attackers.more_than_one() {
        found("trades off the attacking queen")
    } else if lead(before, step.side()).min(lead(after, step.side())) > 0
        && step.standing()? >= Standing::Better
    {
        // A mere offer may be declined, so the trade is told where it is made.
        found(format!("trades queens, with {} ahead in material", color_name(step.side())))
            .filter(|_| half.played.is_capture() || half.after.is_check())
    } else {
        found("trades queens and takes the pressure off")
            .filter(|_| step.standing() <= Some(Standing::Level) && half.played.is_capture())
    }
}

pub(super) fn spoils_pawns(step: &Step) -> Option<Found> {
    let (victim, file) = (!step.side(), step.half.to().file());
    let is_doubled = |board: &Board| {
        (doubled_pawns(board, victim) & Bitboard::from_file(file)).any()
            && !(board.pawns().contains(step.half.to()) && is_badly_placed(board, step.half.to()))
    };
    let weak = if has_no_neighbour(pawns(step.later_board(), victim), file) { "weak " } else { "" };
    let [before, later] =
        [step.half.before.board(), step.later_board()].map(|board| doubled_pawns(board, victim).count());
    small_point(format!("leaves {weak}doubled pawns on the {file}-file"))
        .filter(|_| step.half.played.is_capture() && later > before && comes_with_exchange(step, is_doubled))
}

fn has_no_neighbour(own_pawns: Bitboard, file: File) -> bool {
    own_pawns.into_iter().all(|pawn| pawn.file().distance(file) != 1)
}

pub(super) fn isolates_pawn(step: &Step) -> Option<Found> {
    let (victim, square) = (!step.side(), step.half.to());
    let is_isolated = |board: &Board| {
        let own = pawns(board, victim);
        own.contains(square) && has_no_neighbour(own, square.file())
    };
    let is_passed = passed_pawns(step.later_board(), victim).contains(square);
    small_point(format!("leaves an isolated pawn on {square}")).filter(|_| {
        step.half.played.is_capture()
            && comes_with_exchange(step, is_isolated)
            && !is_passed
            && step.board().pawns().count() >= 8
    })
}

/// The move puts a piece against its like, which has come near. That may meet a threat, but it makes none.
pub(super) fn challenges(step: &Step) -> Option<Found> {
    let (half, board) = (step.half, step.board());
    let likes =
        board.by_role(half.landed()) & !board.pawns() & half.after.us() & board.attacks_from(half.to());
    let piece = likes.first().filter(|_| {
        !half.played.is_capture() && !half.before.board().attacks_from(half.from()).intersects(likes)
    })?;
    found(format!("challenges {}", step.name(piece)))
        .filter(|_| step.rival.is_some() || half.before.is_check())
}

/// Each trade brings the side with more material nearer to a won ending.
pub(super) fn simplifies(step: &Step) -> Option<Found> {
    let [before, after] = exchange(step)?;
    let is_of_pieces = step.half.played.capture().is_some_and(|victim| victim != Role::Pawn);
    let lead = lead(before, step.side()).min(lead(after, step.side()));
    let is_of_rooks = step.half.played.capture() == Some(Role::Rook);
    // The smaller the lead, the more must come off for that to matter.
    let least_lead = 3 - i32::from(after.queens().is_empty()) - i32::from(is_of_rooks);
    let is_ahead = lead >= least_lead && step.standing()? >= Standing::Better;
    found(format!("simplifies, with {} ahead in material", color_name(step.side())))
        .filter(|_| is_of_pieces && is_ahead)
}

/// A knight takes one of two bishops, or attacks it and takes it next.
pub(super) fn takes_bishop_pair(step: &Step) -> Option<Found> {
    let (half, theirs) = (step.half, Role::Bishop.of(!step.side()));
    let takes =
        |own: &HalfMove| own.played.role() == Role::Knight && own.played.capture() == Some(Role::Bishop);
    let is_next = step.next().is_some_and(|next| next.from() == half.to() && takes(next));
    let is_kept = step.later_board().by_piece(Role::Bishop.of(step.side())).more_than_one();
    let is_broken = half.before.board().by_piece(theirs).more_than_one() && is_kept && !step.takes_back();
    small_point(if takes(half) { "wins the bishop pair" } else { "goes after the bishop pair" })
        .filter(|_| is_broken && (takes(half) && half.gain() == 0 || is_next))
}
