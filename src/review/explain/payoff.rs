//! Finds where in an engine's line material is won, and stays won.

use shakmaty::{Board, Position as _, Rank, Role, Square};

use super::{
    choice::sure_gain,
    tactic::{highlight, is_taken, is_won, shows_the_prize},
    trade::{SURE_PLIES, Trade},
};
use crate::{
    order::OrderBy,
    review::motif::{
        Combination, HalfMove,
        safety::{cheapest_capture, exchange_gain, material_gain, value},
    },
};

/// Further off than this, a gain is the engine's taste more than the move's fault.
const HORIZON: usize = 9;
/// Each quiet move leaves the opponent a choice, and brings the horizon so much nearer.
const PLIES_FOR_A_QUIET_MOVE: usize = 2;
/// How far into two lines their material is compared. What both lose by then is lost anyway.
pub(super) const COMPARED_PLIES: usize = 7;
const QUICK_PLIES: usize = 6;
const MOST_QUIET_MOVES: usize = 2;
/// In centipawns. If the score falls by less, the engine itself does not believe in the gain.
const LEAST_FALL_FOR_A_POINT: i32 = 50;
/// If the score falls by more, the pawns are not the reason.
const MOST_FALL_FOR_A_PAWN: i32 = 250;
/// If the score falls by this much, a gain is the reason, even if the line soon gives some of it back.
const CONFIRMING_FALL_FOR_A_POINT: i32 = 75;
/// How many half-moves a gain must outlast.
const LASTING: usize = 6;
/// So many half-moves leave room for a fork and its capture.
const AT_ONCE: usize = 3;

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
            // The engine may put off taking back, since that will not run away.
            Some(next) => !changes_material(next) && !position.is_check() && !can_be_taken_back(half),
            None => {
                !position.is_check()
                    && position
                        .capture_moves()
                        .into_iter()
                        .all(|capture| exchange_gain(position, capture) <= 0)
            }
        };
        if is_at_rest {
            let gain = material_gain(baseline, position.board(), line.us());
            rests.push(Rest { plies: ply + 1, gain });
        }
    }
    rests
}

fn can_be_taken_back(half: &HalfMove) -> bool {
    let capture = cheapest_capture(&half.after, half.to());
    half.played.is_capture() && capture.is_some_and(|capture| exchange_gain(&half.after, capture) > 0)
}

pub(super) fn changes_material(half: &HalfMove) -> bool {
    half.played.is_capture() || half.played.is_promotion()
}

/// The line up to its last capture or promotion. None if it has neither.
pub(super) fn until_last_change(line: &Combination) -> Option<Combination> {
    Some(line.cut(line.moves.iter().rposition(changes_material)? + 1))
}

/// The first place where the line has won, by force, the most that it wins soon and keeps.
/// `fall` is what the error cost in centipawns, where that is known.
pub(super) fn forced_gain(line: &Combination, baseline: &Board, fall: Option<i32>) -> Option<Rest> {
    let rests = rests(line, baseline);
    let mut candidates = rests.clone();
    candidates.extend(gains_before_a_parting_shot(line, baseline, &rests));
    candidates.order_by_key(|rest| rest.plies);
    let mut best: Option<Rest> = None;
    for rest in candidates {
        if !is_convincing(line, baseline, rest, fall) || !lasts(line, rest, &rests, fall) {
            continue;
        }
        // A longer line is preferred only if it wins much more, or wins a piece by force.
        let is_worth_telling = best.is_none_or(|earlier| {
            let follows_by_force =
                quiet_moves_within(line, rest.plies) == quiet_moves_within(line, earlier.plies);
            let is_confirmed = fall.is_none_or(|fall| fall >= CONFIRMING_FALL_FOR_A_POINT * rest.gain);
            let is_much_more = earlier.gain < 3 && rest.gain > 2 * earlier.gain && is_confirmed;
            let is_sure = || sure_gain(&line.cut(rest.plies), baseline) > earlier.gain;
            (is_much_more || (follows_by_force && earlier.gain < 3 && rest.gain >= earlier.gain + 2))
                && is_sure()
        });
        if is_worth_telling {
            best = Some(rest);
        }
    }
    best
}

/// The places where we have taken a piece, and the opponent only grabs a pawn elsewhere, in vain.
fn gains_before_a_parting_shot(line: &Combination, baseline: &Board, rests: &[Rest]) -> Vec<Rest> {
    let mut places = Vec::new();
    for (turn, pair) in line.moves.chunks_exact(2).enumerate() {
        let [ours, reply] = pair else { continue };
        let place =
            Rest { plies: 2 * turn + 1, gain: material_gain(baseline, ours.after.board(), line.us()) };
        let grabs_a_pawn = reply.played.capture() == Some(Role::Pawn) && reply.to() != ours.to();
        let next_rest = rests.iter().find(|rest| rest.plies > place.plies);
        let is_in_vain = match next_rest {
            Some(rest) if reply.gain() < 0 => rest.gain >= place.gain - 1,
            Some(rest) => rest.gain >= place.gain && !reply.after.is_check(),
            None => false,
        };
        if ours.played.is_capture() && grabs_a_pawn && place.gain >= 2 && is_in_vain {
            places.push(place);
        }
    }
    places
}

/// A short line of captures and checks speaks for itself. A longer one may be only one of many,
/// so it must agree with the fall of the score.
fn is_convincing(line: &Combination, baseline: &Board, rest: Rest, fall: Option<i32>) -> bool {
    let quiet_moves = quiet_moves_within(line, rest.plies);
    // A side that is losing gives pieces away for want of anything better, and then the line names the wrong loss.
    let is_forced = || {
        let told = line.cut(rest.plies);
        // A short line with a fork, a pin or the like shows by itself why other moves fail.
        let has_motif =
            highlight(&told.up_to_our_last_move()).is_some_and(|found| shows_the_prize(found.motif));
        rest.plies <= SURE_PLIES + 1 && has_motif || sure_gain(&told, baseline) >= rest.gain.min(2)
    };
    if quiet_moves == 0 && rest.plies <= QUICK_PLIES {
        let fits_the_score =
            rest.plies <= 2 || fall.is_none_or(|fall| fall >= LEAST_FALL_FOR_A_POINT * rest.gain.min(3));
        return rest.gain >= 1 && fits_the_score && is_forced();
    }
    let takes_only_pawns = line.moves[..rest.plies].iter().step_by(2).all(|ours| {
        !ours.played.is_promotion() && ours.played.capture().is_none_or(|victim| victim == Role::Pawn)
    });
    let fits_the_score = fall.is_none_or(|fall| {
        fall >= LEAST_FALL_FOR_A_POINT * rest.gain
            && (!takes_only_pawns || fall <= MOST_FALL_FOR_A_PAWN * rest.gain)
    }) && (!takes_only_pawns || rest.plies <= QUICK_PLIES);
    let is_near =
        quiet_moves <= MOST_QUIET_MOVES && rest.plies + PLIES_FOR_A_QUIET_MOVE * quiet_moves <= HORIZON;
    rest.gain >= 2 && is_near && fits_the_score && is_forced()
}

/// Whether the chief prize of a line falls in the other line too, whose gains count from the board `baseline`.
/// The two start a half-move apart.
pub(super) fn is_lost_anyway(
    line: &Combination,
    trade: &Trade,
    other: &Combination,
    baseline: &Board,
) -> bool {
    let Some(&role) = trade.taken.first() else { return false };
    let sooner = other.cut(line.moves.len() + LASTING);
    let alike = |of: &Combination| of.start.board().by_piece(role.of(!line.us()));
    let taken = Vec::from_iter(alike(line).into_iter().filter(|&at| is_taken(&line.moves, at)));
    let falls_too = |&at: &Square| alike(other).contains(at) && is_won(&sooner.moves, at);
    match role {
        Role::Pawn => !taken.is_empty() && taken.iter().all(falls_too),
        // What is given for a piece may differ so much that its loss is the matter after all.
        _ => {
            let otherwise = gain_near(other, baseline, sooner.moves.len());
            taken.iter().any(falls_too) && otherwise < 0 && trade.net + otherwise < value(Role::Knight)
        }
    }
}

/// Whether most of a gain is still there at the rests that follow it. Where the score confirms a
/// quick gain, some of it is enough.
fn lasts(line: &Combination, place: Rest, rests: &[Rest], fall: Option<i32>) -> bool {
    let is_quick = place.plies <= QUICK_PLIES && quiet_moves_within(line, place.plies) == 0;
    let is_confirmed = is_quick && fall.is_some_and(|fall| fall >= CONFIRMING_FALL_FOR_A_POINT * place.gain);
    // A piece that is won back at once was only traded, whatever pawns go with it.
    let comes_back = |rest: &Rest| {
        let wins_a_piece =
            |half: &HalfMove| half.before.turn() != line.us() && half.gain() > value(Role::Pawn);
        let is_at_once = rest.plies <= place.plies + AT_ONCE && rest.gain < place.gain;
        rest.gain < 1 || is_at_once && line.moves[place.plies..rest.plies].iter().any(wins_a_piece)
    };
    let later = rests.iter().filter(|rest| rest.plies > place.plies);
    let soon = later.clone().filter(|rest| rest.plies <= place.plies + LASTING).count();
    later.take(soon.max(1)).all(|rest| 3 * rest.gain >= 2 * place.gain || (is_confirmed && !comes_back(rest)))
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
    let at_the_end = material_gain(baseline, line.end().board(), line.us());
    near.map_or(at_the_end, |rest| rest.gain)
}
