//! A piece that is lost after the better move too. The error is then in how little the mover gets for it.

use std::cmp::Reverse;

use shakmaty::{Color, Position as _, Role};

use super::{
    board::is_unprovoked,
    case::Case,
    payoff::{COMPARED_PLIES, gain_near, rests, until_last_change},
    trade::counted,
};
use crate::{
    order::OrderBy,
    review::motif::{Combination, safety::value},
};

/// A longer line depends on the other side's choices.
const LONGEST_SALE_PLIES: usize = 6;
/// In centipawns. Outside these bounds, the fall is not about the difference in price.
const FALL_FOR_A_POINT: std::ops::RangeInclusive<i32> = 45..=200;

pub(super) struct Price {
    /// Such as "a rook".
    pub(super) lost: String,
    /// Whether the move played gets anything for it.
    pub(super) is_paid_in_part: bool,
    /// The move and its refutation, up to the end of the exchange.
    pub(super) loss: Combination,
    /// The better line, up to its last capture.
    pub(super) sale: Combination,
    /// What that takes and the move played does not, such as "two pawns".
    pub(super) more: String,
}

/// What a side takes in a line, the dearest first.
fn taken_by(line: &Combination, side: Color) -> Vec<Role> {
    let own = line.moves.iter().filter(|half| half.before.turn() == side);
    let mut taken = Vec::from_iter(own.filter_map(|half| half.played.capture()));
    taken.order_by_key(|&role| Reverse(role));
    taken
}

/// What is left of some pieces without the others. None if they are not all among them.
fn beyond(mut pieces: Vec<Role>, others: &[Role]) -> Option<Vec<Role>> {
    for other in others {
        pieces.remove(pieces.iter().position(|role| role == other)?);
    }
    Some(pieces)
}

/// The line up to the end of the first exchange in which the mover loses more than a pawn.
fn until_loss(line: &Combination, mover: Color) -> Option<Combination> {
    let has_lost_a_piece = |part: &Combination| taken_by(part, !mover).first() > Some(&Role::Pawn);
    let part =
        rests(line, line.start.board()).iter().map(|rest| line.cut(rest.plies)).find(has_lost_a_piece)?;
    let part = until_last_change(&part)?;
    let promotes = part.moves.iter().any(|half| half.played.is_promotion());
    (part.moves.len() <= LONGEST_SALE_PLIES && !promotes).then_some(part)
}

impl Price {
    pub(super) fn of(case: &Case) -> Option<Self> {
        let (mover, tried) = (case.mover(), case.tried);
        // A piece that both moves give away could have stayed where it was.
        if tried.from() == case.best.from() && is_unprovoked(tried) && case.reply()?.captures_on(tried.to()) {
            return None;
        }
        let (loss, sale) = (until_loss(&case.played, mover)?, until_loss(&case.lines.better, mover)?);
        let (lost, paid) = (taken_by(&loss, !mover), taken_by(&loss, mover));
        let [piece] = lost[..] else { return None };
        let more = beyond(taken_by(&sale, mover), &paid)?;
        let points = |pieces: &[Role]| pieces.iter().map(|&role| value(role)).sum::<i32>();
        let is_the_same_loss = matches!(taken_by(&sale, !mover)[..], [other] if value(other) == value(piece));
        let is_kept = gain_near(&case.lines.better, case.tried.before.board(), COMPARED_PLIES)
            > gain_near(&case.played, case.tried.before.board(), COMPARED_PLIES);
        // Otherwise the better line is only an even trade.
        let is_still_a_loss = points(&more) + points(&paid) < value(piece);
        let is_the_matter = !more.is_empty() && FALL_FOR_A_POINT.contains(&(case.fall / points(&more)));
        (is_the_same_loss && is_kept && is_still_a_loss && is_the_matter).then(|| Self {
            lost: counted(&lost),
            is_paid_in_part: !paid.is_empty(),
            loss,
            sale,
            more: counted(&more),
        })
    }
}
