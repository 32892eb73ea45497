//! Picks the deeds that set one of an error's two lines apart. What the other line does too cannot be why
//! their scores differ.

use shakmaty::{Bitboard, Position as _, Role};

use super::{
    account::Account,
    board::newly_attacked,
    deed::{Deed, Sort, Step, TELLING},
    gain::Gain,
};
use crate::{order::OrderBy, review::motif::HalfMove};

/// A move's second deed is told if it weighs at most so much less than the first.
const NEARLY_AS_MUCH: i32 = 2;
/// What a deed gains in weight where it goes for what only this line wins.
const FOR_A_GAIN: i32 = 3;
/// The weight of a pawn's capture that the other line makes up for. That of a piece is then only a trade.
const PAWN_THAT_COMES_BACK: i32 = 3;
/// The last half-move that an account spells out.
const LAST_TOLD_PLY: usize = 6;

/// One side's moves in the line that is told, and in the line that it is compared with.
pub(super) struct Contrast<'a> {
    pub(super) first: Step<'a>,
    /// The same side's first move in the other line.
    pub(super) otherwise: Option<Step<'a>>,
    /// What only a search has shown the line to threaten, with the place of the move that does.
    pub(super) threat: Option<(usize, Deed)>,
    pub(super) gain: Option<Gain>,
    /// Whether the side has more material than in the other line, a few moves on.
    pub(super) has_more: bool,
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

/// Whether a move leaves the other side little else than its answer.
fn forces(half: &HalfMove, answer: &HalfMove) -> bool {
    half.after.is_check() || answer.captures_on(half.to()) || newly_attacked(half).contains(answer.from())
}

fn heaviest(deeds: &[Deed]) -> i32 {
    deeds.iter().map(|deed| deed.weight).max().unwrap_or(0)
}

impl Contrast<'_> {
    fn step(&self, ply: usize) -> Option<Step<'_>> {
        if ply == 0 { Some(self.first) } else { self.first.at(ply) }
    }

    fn is_forced_until(&self, ply: usize) -> bool {
        self.first.line.moves[..ply].chunks_exact(2).all(|pair| forces(&pair[0], &pair[1]))
    }

    /// Whether a deed goes for what only this line wins, or is what that is given to stop.
    pub(super) fn is_borne_out(&self, ply: usize, deed: &Deed) -> bool {
        let Some(gain) = &self.gain else { return false };
        let is_a_ransom =
            ply == 0 && matches!(deed.sort, Sort::Attack | Sort::Threat) && gain.is_given_for_first_move();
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

    /// None for a deed that goes unsaid. A capture is always named, or the rest would make no sense.
    fn weight_of(&self, deed: &Deed, step: &Step) -> Option<i32> {
        if let Some(gain) = self.gain.as_ref().filter(|_| self.is_borne_out(step.ply, deed)) {
            let least = if deed.sort == Sort::Capture { PAWN_THAT_COMES_BACK + gain.net.min(3) } else { 0 };
            return Some(deed.weight.max(least) + if gain.words.is_some() { FOR_A_GAIN } else { 1 });
        }
        let is_done_anyway = self.is_done_anyway(deed, step);
        if deed.sort != Sort::Capture {
            return (!is_done_anyway).then_some(deed.weight);
        }
        let most = match step.half.played.capture() {
            _ if !is_done_anyway && (self.has_more || deed.targets.is_empty()) => {
                if deed.is_a_win() {
                    TELLING + 1
                } else {
                    deed.weight
                }
            }
            Some(Role::Pawn) => PAWN_THAT_COMES_BACK + i32::from(!is_done_anyway),
            _ => 0,
        };
        Some(deed.weight.min(most))
    }

    /// The deeds of a half-move, weighed by what sets the line apart, the weightiest first.
    fn deeds_at(&self, ply: usize) -> Vec<Deed> {
        let Some(step) = self.step(ply) else { return Vec::new() };
        let mut deeds = step.deeds();
        if deeds.iter().all(|deed| deed.sort != Sort::Threat) && step.stays() {
            deeds.extend(self.threat.iter().filter(|(place, _)| *place == ply).map(|(_, deed)| deed.clone()));
        }
        let weighed =
            deeds.into_iter().filter_map(|deed| Some(Deed { weight: self.weight_of(&deed, &step)?, ..deed }));
        let mut deeds = Vec::from_iter(weighed);
        deeds.order_by_key(|deed| -deed.weight);
        deeds
    }

    /// One or two deeds of the first move, in the order in which they are told.
    fn opening(&self) -> Vec<Deed> {
        let deeds = self.deeds_at(0);
        let Some((first, others)) = deeds.split_first() else { return Vec::new() };
        let taken = self.first.half.played.capture();
        let wins_a_piece = first.is_a_win() && first.weight > TELLING && taken != Some(Role::Pawn);
        let pawns = self.first.half.before.board().pawns();
        let is_worth_adding = |second: &&Deed| match second.sort {
            _ if wins_a_piece => false,
            // A trade of queens says by itself what is taken.
            Sort::Capture => first.sort != Sort::Plan || taken != Some(Role::Queen),
            _ if second.aims_within(first) => false,
            Sort::Attack if second.targets.is_subset(pawns) && second.weight < TELLING => {
                first.weight < TELLING - 1
            }
            Sort::Plan => second.weight >= first.weight.min(TELLING).max(first.weight - NEARLY_AS_MUCH),
            _ => second.weight > TELLING || second.weight + NEARLY_AS_MUCH >= first.weight,
        };
        let second = others.iter().filter(is_worth_adding).min_by_key(|deed| deed.sort != Sort::Capture);
        let mut told = Vec::from_iter([first].into_iter().chain(second).cloned());
        told.order_by_key(|deed| deed.sort);
        told
    }

    /// Whether a later deed only carries out or repeats one of the first move's.
    fn repeats(&self, later: &Deed, first: &Deed) -> bool {
        // A target that has stepped aside is still the same target.
        let answer = self.first.line.moves.get(1).filter(|answer| first.targets.contains(answer.from()));
        let moved =
            Bitboard::from_iter(answer.filter(|_| later.weight <= first.weight + 1).map(HalfMove::to));
        let is_foretold = first.sort == Sort::Threat
            && self.threat.is_some()
            && later.sort != Sort::Plan
            && later.weight <= first.weight + FOR_A_GAIN + 1
            && later.sort == Sort::Attack;
        later.targets.any() && later.targets.is_subset(first.targets | moved)
            || later.words == first.words
            || is_foretold
    }

    /// Whether a later deed is how the line's gain comes about, and is near enough to be believed.
    fn is_the_payoff(&self, ply: usize, deed: &Deed, opening: &[Deed]) -> bool {
        let Some(gain) = self.gain.as_ref().filter(|_| self.is_borne_out(ply, deed)) else { return false };
        let is_near = match gain.words {
            Some(_) => ply == 2 || gain.net > 1 || self.is_forced_until(ply),
            None => ply == 2 && (self.is_forced_until(ply) || heaviest(opening) >= PAWN_THAT_COMES_BACK),
        };
        let is_told = opening.iter().any(|first| self.is_borne_out(0, first));
        let takes_back = deed.is_a_win() && self.step(ply).is_some_and(|step| step.takes_back());
        is_near
            && (gain.words.is_some() || !takes_back)
            && (!is_told || deed.sort == Sort::Attack && deed.weight > heaviest(opening))
    }

    /// Whether a later deed comes by force, and is at least nearly as weighty as what the first move does.
    fn follows_by_force(&self, ply: usize, deed: &Deed, opening: &[Deed]) -> bool {
        let pawns = self.first.line.moves[ply].before.board().pawns();
        let is_an_idea = match deed.sort {
            Sort::Attack => deed.targets.more_than_one() || !deed.targets.is_subset(pawns),
            Sort::Threat => deed.weight > TELLING || self.has_more,
            _ => ply == 2 || !deed.is_a_win(),
        };
        let least = match ply {
            2 if heaviest(opening) >= TELLING - 1 => {
                heaviest(opening).min(TELLING + 1).max(heaviest(opening) - 1)
            }
            2 => TELLING,
            _ => heaviest(opening).max(TELLING + 2),
        };
        let is_told = opening.iter().any(|first| self.is_borne_out(0, first));
        ply < LAST_TOLD_PLY && self.is_forced_until(ply) && is_an_idea && !is_told && deed.weight >= least
    }

    /// The later deed that says most, with its place.
    fn sequel(&self, opening: &[Deed]) -> Option<(usize, Deed)> {
        if opening.iter().any(|first| first.is_a_win() && first.weight > TELLING) {
            return None;
        }
        // An engine that offers a piece has seen how to get it back.
        let is_offered = |ply: usize, deed: &Deed| {
            let offer = &self.first.line.moves[ply - 1];
            let is_kept = self.gain.as_ref().is_some_and(|gain| gain.words.is_some());
            let is_free = !offer.played.is_capture() && !offer.before.is_check();
            deed.is_a_win() && deed.targets.contains(offer.to()) && is_free && !is_kept
        };
        let says_more = |ply: usize, deed: &Deed| {
            !is_offered(ply, deed)
                && !opening.iter().any(|first| self.repeats(deed, first))
                && (self.is_the_payoff(ply, deed, opening)
                    || !self.is_borne_out(ply, deed) && self.follows_by_force(ply, deed, opening))
        };
        let places = (2..=LAST_TOLD_PLY).step_by(2);
        let candidates = places
            .filter_map(|ply| Some((ply, self.deeds_at(ply).into_iter().find(|deed| says_more(ply, deed))?)));
        let (ply, deed) = candidates.min_by_key(|(ply, deed)| {
            (!self.is_borne_out(*ply, deed), deed.weight < TELLING + FOR_A_GAIN, *ply)
        })?;
        // A piece that the move wins says more than a lesser deed beside it.
        let is_lesser = deed.sort != Sort::Capture && deed.weight <= TELLING;
        let step = self.step(ply).filter(|step| is_lesser && step.half.played.capture() != Some(Role::Pawn));
        let deeds = step.map(|step| step.deeds()).unwrap_or_default();
        let win = deeds.into_iter().find(|other| other.is_a_win() && other.weight > TELLING);
        Some((ply, win.map(|win| Deed { weight: deed.weight, ..win }).unwrap_or(deed)))
    }

    pub(super) fn in_full(&self) -> Option<Account> {
        let opening = self.opening();
        let sequel = self.sequel(&opening);
        Account::new(self, opening, sequel)
    }

    /// No more than the first two moves, and the second only where the first says little.
    pub(super) fn in_brief(&self) -> Option<Account> {
        let opening = self.opening();
        let sequel =
            self.sequel(&opening).filter(|&(ply, _)| ply == 2 && heaviest(&opening) < PAWN_THAT_COMES_BACK);
        Account::new(self, opening, sequel)
    }
}
