//! Finds where in an engine's line material is won, and stays won.

use shakmaty::{Board, Position as _, Rank, Role};

use crate::review::motif::{
    Combination, HalfMove,
    safety::{cheapest_capture, exchange_gain, material_lead},
};

/// Further off than this, a gain is the engine's taste more than the move's fault.
const HORIZON: usize = 13;
const HORIZON_FOR_A_PAWN: usize = 7;
/// How many half-moves a gain must outlast.
const LASTING: usize = 6;

/// A place in a line where no exchange is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rest {
    pub(super) plies: usize,
    /// In points, for the side that starts the line.
    pub(super) gain: i32,
}

/// The line with the last exchange played to its end.
pub(super) fn with_exchange_ended(line: &Combination) -> Combination {
    let mut line = line.clone();
    while let Some(last) = line.moves.last()
        && let Some(capture) = cheapest_capture(&last.after, last.to())
        && exchange_gain(&last.after, capture) > 0
    {
        line.push(capture);
    }
    line
}

/// The places of rest in a line, with gains counted from the board `baseline`.
pub(super) fn rests(line: &Combination, baseline: &Board) -> Vec<Rest> {
    let mut rests = Vec::new();
    for (ply, half) in line.moves.iter().enumerate() {
        let position = &half.after;
        let is_at_rest = match line.moves.get(ply + 1) {
            Some(next) => !changes_material(next) && !position.is_check(),
            None => position.capture_moves().into_iter().all(|capture| exchange_gain(position, capture) <= 0),
        };
        if is_at_rest {
            let gain = material_lead(position.board(), line.us()) - material_lead(baseline, line.us());
            rests.push(Rest { plies: ply + 1, gain });
        }
    }
    rests
}

fn changes_material(half: &HalfMove) -> bool {
    half.played.is_capture() || half.played.is_promotion()
}

/// The first place where the line has won, by force, the most that it wins soon and keeps.
pub(super) fn forced_gain(line: &Combination, baseline: &Board) -> Option<Rest> {
    let rests = rests(line, baseline);
    let mut best: Option<Rest> = None;
    for (index, &rest) in rests.iter().enumerate() {
        let (horizon, quiet_moves_allowed) =
            if rest.gain == 1 { (HORIZON_FOR_A_PAWN, 1) } else { (HORIZON, 2) };
        let quiet_moves = quiet_moves_within(line, rest.plies);
        if rest.gain < 1
            || rest.plies > horizon
            || quiet_moves > quiet_moves_allowed
            || !lasts(&rests[index..])
        {
            continue;
        }
        // A longer story is told only if it is a much bigger one, or follows by force.
        let is_worth_telling = best.is_none_or(|earlier| {
            let follows_by_force = quiet_moves == quiet_moves_within(line, earlier.plies);
            rest.gain > 2 * earlier.gain || (follows_by_force && rest.gain >= earlier.gain + 2)
        });
        if is_worth_telling {
            best = Some(rest);
        }
    }
    best
}

/// Whether most of the first rest's gain is still there at those that follow it.
fn lasts(rests: &[Rest]) -> bool {
    let [first, later @ ..] = rests else { return false };
    let soon = later.iter().filter(|rest| rest.plies <= first.plies + LASTING).count();
    later.iter().take(soon.max(1)).all(|rest| 3 * rest.gain >= 2 * first.gain)
}

/// Our moves that neither take, check, answer a check nor run for promotion.
fn quiet_moves_within(line: &Combination, plies: usize) -> usize {
    let is_forcing = |half: &HalfMove| {
        let is_far_advanced = line.us().relative_rank(half.to().rank()) >= Rank::Sixth;
        changes_material(half)
            || half.before.is_check()
            || half.after.is_check()
            || (half.played.role() == Role::Pawn && is_far_advanced)
    };
    // A quiet move after the last capture has no part in winning anything.
    let won_by = line.moves[..plies].iter().rposition(changes_material).unwrap_or(0);
    line.moves[..won_by].iter().step_by(2).filter(|half| !is_forcing(half)).count()
}

/// The points that a line has won or lost by about the half-move `plies`, forced or not.
pub(super) fn gain_near(line: &Combination, baseline: &Board, plies: usize) -> i32 {
    let rests = rests(line, baseline);
    let near = rests.iter().find(|rest| rest.plies >= plies).or(rests.last());
    let at_the_end = material_lead(line.end().board(), line.us()) - material_lead(baseline, line.us());
    near.map_or(at_the_end, |rest| rest.gain)
}
