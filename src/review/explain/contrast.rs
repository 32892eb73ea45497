//! Weighs the deeds of one of an error's two lines by what sets it apart. What the other line does too cannot
//! be why their scores differ.

use shakmaty::{Position as _, Role};

use super::{
    Cause,
    board::{newly_attacked, newly_pinned},
    case::Case,
    deed::{Deed, Sort, Step, TELLING},
    gain::Gain,
    payoff::COMPARED_PLIES,
    spoils::PAWN_THAT_COMES_BACK,
};
use crate::{order::OrderBy, review::motif::HalfMove};

/// What a deed gains in weight where it goes for what only this line wins.
pub(super) const FOR_A_GAIN: i32 = 3;
/// In centipawns. With queens on the board, a mere attack on a pawn is seldom why the score falls so far.
const FALL_BEYOND_A_PAWN_ATTACK: i32 = 300;
/// In centipawns. Doubled pawns, or a king that cannot castle, are seldom worth more.
const FALL_BEYOND_A_SMALL_POINT: i32 = 260;

/// One side's moves in the line that is told, and in the line that it is compared with.
pub(super) struct Contrast<'a> {
    pub(super) first: Step<'a>,
    /// The same side's first move in the other line.
    pub(super) otherwise: Option<Step<'a>>,
    /// What only a search has shown the line to threaten, with the place of the move that does.
    pub(super) threat: Option<(usize, Deed)>,
    pub(super) gain: Option<Gain>,
    pub(super) case: &'a Case<'a>,
}

/// Whether another move does the same, or as much to the same pieces.
fn is_echo(deed: &Deed, step: &Step, other: &Deed, other_step: &Step) -> bool {
    let is_the_same =
        |at| step.half.before.board().piece_at(at) == other_step.half.before.board().piece_at(at);
    let aims_alike = deed.aims_within(other) && deed.targets.into_iter().all(is_the_same);
    // To pin a piece is not yet to put it in danger.
    let is_as_real = deed.sort != Sort::Attack
        || deed.targets.is_subset(newly_attacked(other_step.half))
        || !deed.targets.intersects(newly_attacked(step.half));
    deed.words == other.words
        || deed.sort == other.sort && aims_alike && is_as_real && deed.weight <= other.weight
}

impl Contrast<'_> {
    pub(super) fn step(&self, ply: usize) -> Option<Step<'_>> {
        if ply == 0 { Some(self.first) } else { self.first.at(ply) }
    }

    pub(super) fn wins_a_piece(&self) -> bool {
        self.gain.as_ref().is_some_and(|gain| gain.net > 1)
    }

    pub(super) fn aims_at_pawns(&self, ply: usize, deed: &Deed) -> bool {
        let half = &self.first.line.moves[ply];
        deed.targets.any() && deed.targets.is_subset(half.before.board().pawns())
    }

    fn is_of_pawns(&self, ply: usize, deed: &Deed) -> bool {
        deed.sort == Sort::Attack && self.aims_at_pawns(ply, deed)
    }

    /// Whether a deed goes for what only this line wins, or is what that is given to stop.
    pub(super) fn is_borne_out(&self, ply: usize, deed: &Deed) -> bool {
        let Some(gain) = &self.gain else { return false };
        let is_paid_for = |step: Step| step.is_traded() || deed.weight < TELLING && step.is_taken_at_once();
        if deed.is_a_win() && self.step(ply).is_some_and(is_paid_for) {
            return false;
        }
        let is_grave = match deed.sort {
            Sort::Attack if gain.takes_the_attacker(ply) => true,
            Sort::Attack => !self.is_of_pawns(ply, deed) && (gain.is_sure || deed.weight > TELLING),
            sort => sort == Sort::Threat || deed.cause == Cause::Ending && deed.weight > TELLING,
        };
        let is_a_ransom = is_grave && gain.is_given_after(ply);
        is_a_ransom || gain.victim_at(ply).is_some_and(|at| deed.targets.contains(at))
    }

    /// Whether the other line does the same by then. To do it first can be the point of a move, though.
    fn is_done_anyway(&self, deed: &Deed, step: &Step) -> bool {
        let Some(first) = self.otherwise else { return false };
        let turns = if step.ply == 0 && deed.sort != Sort::Capture { 0 } else { step.ply / 2 + 1 };
        let later = (1..=turns).filter_map(|turn| first.at(first.ply + 2 * turn));
        [first]
            .into_iter()
            .chain(later)
            .any(|other| other.deeds().iter().any(|echo| is_echo(deed, step, echo, &other)))
    }

    /// Whether the other line has the same move no more than a turn later, or the one that offers this trade.
    fn comes_anyway(&self, step: &Step) -> bool {
        let Some(first) = self.otherwise else { return false };
        let start = if step.takes_back() && step.ply > 0 { step.ply - 2 } else { step.ply };
        let mut turns = (0..=start / 2 + 1).filter_map(|turn| first.at(first.ply + 2 * turn));
        turns.any(|other| other.half.played == step.line.moves[start].played)
    }

    fn are_queens_traded_anyway(&self, step: &Step) -> bool {
        let has_queens = |half: &HalfMove| half.after.board().queens().any();
        let is_trade = step.half.before.board().queens().any()
            && step.line.moves[step.ply..].iter().take(3).any(|half| !has_queens(half));
        is_trade
            && self
                .otherwise
                .is_some_and(|other| !other.line.moves.iter().take(COMPARED_PLIES - 1).all(has_queens))
    }

    /// Whether a deed is too slight to be why the line is better.
    fn is_a_trifle(&self, deed: &Deed, step: &Step) -> bool {
        let fall = self.case.fall;
        if self.is_of_pawns(step.ply, deed) {
            let is_outweighed = self.wins_a_piece()
                || step.half.after.board().queens().any() && fall >= FALL_BEYOND_A_PAWN_ATTACK;
            // Later in a line, a move attacks some pawn more often than not.
            let is_by_the_way =
                step.half.played.is_capture() || deed.weight >= TELLING && !deed.targets.more_than_one();
            let falls_anyway = self.case.swing < 1
                && deed.targets.into_iter().all(|at| self.case.is_won_otherwise(step, at));
            return is_outweighed || step.ply > 0 && is_by_the_way || falls_anyway || self.comes_anyway(step);
        }
        deed.cause == Cause::BadTrade && (self.wins_a_piece() || self.are_queens_traded_anyway(step))
            || deed.is_small
                && (fall >= FALL_BEYOND_A_SMALL_POINT || self.case.swing > 0 || self.comes_anyway(step))
            || deed.sort == Sort::Plan
                && deed.weight <= TELLING
                && newly_attacked(step.half).is_empty()
                && newly_pinned(step.half).is_none()
                && self.comes_anyway(step)
    }

    /// The deed with its weight beside the other line. None where it goes unsaid.
    fn weighed(&self, deed: Deed, step: &Step) -> Option<Deed> {
        if let Some(gain) = self.gain.as_ref().filter(|_| self.is_borne_out(step.ply, &deed)) {
            let least = if deed.sort == Sort::Capture { PAWN_THAT_COMES_BACK + gain.net.min(3) } else { 0 };
            let weight = deed.weight.max(least) + if gain.words.is_some() { FOR_A_GAIN } else { 1 };
            // What looks like a trade is none where the line keeps the piece.
            let is_kept = gain.net > 1 && gain.words.is_some() && deed.is_a_win() && !step.is_taken_at_once();
            let is_a_trade = step.half.gain() == 0 && deed.weight < TELLING && !step.takes_back();
            let words = if is_kept && is_a_trade { step.taking() } else { deed.words.clone() };
            return Some(Deed { words, weight, ..deed });
        }
        if deed.is_a_win() && deed.weight >= TELLING {
            return match step.half.played.capture()? {
                Role::Pawn => self.case.weigh_pawn(deed, step, self.wins_a_piece()),
                _ => Some(self.case.weigh_piece(deed, step)),
            };
        }
        let is_done_anyway = self.is_done_anyway(&deed, step);
        if deed.sort != Sort::Capture {
            return (!is_done_anyway && !self.is_a_trifle(&deed, step)).then_some(deed);
        }
        let most = match step.half.played.capture() {
            _ if !is_done_anyway && (self.case.swing > 0 || deed.targets.is_empty()) => deed.weight,
            Some(Role::Pawn) => PAWN_THAT_COMES_BACK + i32::from(!is_done_anyway),
            _ => 0,
        };
        Some(Deed { weight: deed.weight.min(most), ..deed })
    }

    /// The deeds of a half-move, weighed by what sets the line apart, the weightiest first.
    pub(super) fn deeds_at(&self, ply: usize) -> Vec<Deed> {
        let Some(step) = self.step(ply) else { return Vec::new() };
        let mut deeds = step.deeds();
        if deeds.iter().all(|deed| deed.sort != Sort::Threat) && step.stays() {
            deeds.extend(self.threat.iter().filter(|(place, _)| *place == ply).map(|(_, deed)| deed.clone()));
        }
        let mut deeds = Vec::from_iter(deeds.into_iter().filter_map(|deed| self.weighed(deed, &step)));
        deeds.order_by_key(|deed| -deed.weight);
        deeds
    }
}
