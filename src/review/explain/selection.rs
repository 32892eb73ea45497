//! Chooses the deeds that an account tells: one or two of the line's first move, and one of a later move.

use shakmaty::{Bitboard, Position as _, Role};

use super::{
    Cause,
    account::Account,
    board::{is_unprovoked, newly_attacked},
    contrast::{Contrast, FOR_A_GAIN},
    deed::{Deed, Sort, Step, TELLING},
    spoils::PAWN_THAT_COMES_BACK,
};
use crate::{
    order::OrderBy,
    review::motif::{HalfMove, safety::value},
};

/// A move's second deed is told if it weighs at most so much less than the first.
const NEARLY_AS_MUCH: i32 = 2;
/// The last half-move that an account spells out.
const LAST_TOLD_PLY: usize = 6;

/// Whether a move leaves the other side little else than its answer.
fn forces(half: &HalfMove, answer: &HalfMove) -> bool {
    half.after.is_check() || answer.captures_on(half.to()) || newly_attacked(half).contains(answer.from())
}

fn heaviest(deeds: &[Deed]) -> i32 {
    deeds.iter().map(|deed| deed.weight).max().unwrap_or(0)
}

fn says_little(deeds: &[Deed]) -> bool {
    heaviest(deeds) < PAWN_THAT_COMES_BACK
}

impl Contrast<'_> {
    pub(super) fn is_forced_until(&self, ply: usize) -> bool {
        self.first.line.moves[..ply].chunks_exact(2).all(|pair| forces(&pair[0], &pair[1]))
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
            Sort::Threat if second.cause == Cause::KingSafety => true,
            Sort::Attack if second.targets.is_subset(pawns) && second.weight < TELLING => {
                first.weight < TELLING - 1
            }
            Sort::Plan if second.cause == Cause::Activity && second.weight < TELLING => {
                first.weight < second.weight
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
        let is_foretold = match (first.sort, later.sort) {
            (Sort::Threat, Sort::Attack) => {
                self.threat.as_ref().is_some_and(|(_, threat)| threat.words == first.words)
                    && later.weight <= first.weight + FOR_A_GAIN + 1
            }
            (Sort::Threat, _) => later.cause == Cause::KingSafety && first.cause == Cause::KingSafety,
            _ => later.cause == Cause::Ending && first.cause == Cause::Ending && first.weight > TELLING,
        };
        later.targets.any() && later.targets.is_subset(first.targets | moved)
            || later.words == first.words
            || is_foretold
    }

    /// Whether a later deed is how the line's gain comes about, and is near enough to be believed.
    fn is_the_payoff(&self, ply: usize, deed: &Deed, opening: &[Deed]) -> bool {
        let Some(gain) = self.gain.as_ref().filter(|_| self.is_borne_out(ply, deed)) else { return false };
        let is_near = match gain.words {
            Some(_) => {
                ply == 2
                    || gain.net > 1 && ply < LAST_TOLD_PLY
                    || self.is_forced_until(ply) && (gain.is_sure || ply < LAST_TOLD_PLY)
            }
            None if gain.net > 1 => ply == 2 || self.is_forced_until(ply) && !deed.is_a_win(),
            None => ply == 2 && (self.is_forced_until(ply) || !says_little(opening)),
        };
        let takes_back = deed.is_a_win() && self.step(ply).is_some_and(|step| step.takes_back());
        is_near
            && (gain.words.is_some() || !takes_back)
            && (!self.is_gain_told(opening) || deed.sort == Sort::Attack && deed.weight > heaviest(opening))
    }

    /// Whether a later deed is weighty enough for its distance. The further off it is, the more it depends on
    /// the other side's choices.
    fn is_in_prospect(&self, step: &Step, deed: &Deed, opening: &[Deed]) -> bool {
        let is_forced = self.is_forced_until(step.ply);
        let is_of_a_pawn = deed.targets.count() == 1 && self.aims_at_pawns(step.ply, deed);
        let least = match step.ply {
            2 => TELLING - 1,
            4 => TELLING,
            _ => TELLING + 2,
        } + i32::from(!is_forced || says_little(opening));
        let is_weighty = deed.weight >= least;
        let is_an_idea = match deed.sort {
            Sort::Capture if deed.is_a_win() => {
                let least = if is_of_a_pawn { PAWN_THAT_COMES_BACK } else { least.max(heaviest(opening)) };
                step.ply == 2 && is_forced && !step.takes_back() && deed.weight >= least
            }
            // An answer to a check attacks something only by chance.
            Sort::Attack => {
                is_weighty && !is_of_a_pawn && (deed.weight > TELLING + 1 || !step.half.before.is_check())
            }
            Sort::Plan => {
                is_weighty
                    && deed.weight >= TELLING
                    && (is_forced || deed.cause != Cause::BadTrade && !deed.is_small)
            }
            _ => is_weighty,
        };
        let is_near = step.ply < LAST_TOLD_PLY && (is_forced || !says_little(opening));
        is_an_idea
            && is_near
            && !self.is_gain_told(opening)
            && deed.weight + NEARLY_AS_MUCH >= heaviest(opening)
    }

    fn is_gain_told(&self, opening: &[Deed]) -> bool {
        opening.iter().any(|first| self.is_borne_out(0, first))
    }

    /// The later deed that says most, with its place.
    fn sequel(&self, opening: &[Deed]) -> Option<(usize, Deed)> {
        if opening.iter().any(|first| first.is_a_win() && first.weight > TELLING) {
            return None;
        }
        // An engine that offers a piece has seen how to get it back.
        let is_offered = |ply: usize, deed: &Deed| {
            let offer = &self.first.line.moves[ply - 1];
            let is_kept = self.gain.as_ref().is_some_and(|gain| gain.words.is_some() && gain.is_sure);
            let is_free = !offer.played.is_capture() && !offer.before.is_check();
            let is_desperate = offer.gain() < -value(Role::Knight) && is_unprovoked(offer);
            deed.is_a_win() && deed.targets.contains(offer.to()) && (is_free || is_desperate) && !is_kept
        };
        let way_out = self.case.lines.findings_of(self.first.line).way_out;
        let goes_back = |ply: usize| {
            let [there, back] = [ply - 2, ply].map(|ply| &self.first.line.moves[ply]);
            there.from() == back.to() && there.to() == back.from() && !back.played.is_capture()
        };
        let says_more = |ply: usize, deed: &Deed| {
            !is_offered(ply, deed)
                && way_out.is_none_or(|way_out| ply < way_out)
                && !goes_back(ply)
                && !opening.iter().any(|first| self.repeats(deed, first))
                && (self.is_the_payoff(ply, deed, opening)
                    || self.step(ply).is_some_and(|step| self.is_in_prospect(&step, deed, opening)))
        };
        let places = (2..=LAST_TOLD_PLY).step_by(2);
        let candidates = places
            .filter_map(|ply| Some((ply, self.deeds_at(ply).into_iter().find(|deed| says_more(ply, deed))?)));
        let (ply, deed) = candidates.min_by_key(|(ply, deed)| {
            (!self.is_borne_out(*ply, deed), deed.weight < TELLING + FOR_A_GAIN, deed.weight < TELLING, *ply)
        })?;
        // What the move wins says more than a lesser deed beside it.
        let step = self.step(ply)?;
        let for_a_gain = if self.is_borne_out(ply, &deed) { FOR_A_GAIN } else { 0 };
        if deed.sort == Sort::Capture || deed.weight - for_a_gain > TELLING {
            return Some((ply, deed));
        }
        let least = if self.aims_at_pawns(ply, &deed) { TELLING } else { TELLING + 1 };
        let win = step.deeds().into_iter().find(|other| other.is_a_win() && other.weight >= least);
        let win = win.map(|win| if step.is_traded() { self.case.weigh_piece(win, &step) } else { win });
        Some((ply, win.map(|win| Deed { weight: deed.weight, ..win }).unwrap_or(deed)))
    }

    /// The next move's capture of a pawn that the first attacks, where that is too unsure to be called a win.
    fn follow_through(&self, opening: &[Deed]) -> Option<(usize, Deed)> {
        let [first] = opening else { return None };
        let next = self.step(2).filter(|next| !next.takes_back() && next.half.gain() > 0)?;
        let is_won = self.gain.as_ref().is_some_and(|gain| gain.words.is_some() || gain.net > 1);
        let takes_it =
            |deed: &Deed| deed.is_a_win() && deed.aims_within(first) && deed.weight >= PAWN_THAT_COMES_BACK;
        let capture = self.deeds_at(next.ply).into_iter().find(takes_it)?;
        (self.aims_at_pawns(next.ply, &capture) && !is_won)
            .then_some((next.ply, Deed { weight: 0, ..capture }))
    }

    pub(super) fn in_full(&self) -> Option<Account> {
        let opening = self.opening();
        let sequel = self.sequel(&opening).or_else(|| self.follow_through(&opening));
        let is_bare = sequel.is_none()
            && opening.iter().all(|deed| deed.weight < TELLING && !self.is_borne_out(0, deed));
        Account::of_gain(self).filter(|_| is_bare).or_else(|| Account::new(self, opening, sequel))
    }

    /// Only the first move.
    pub(super) fn at_once(&self) -> Option<Account> {
        Account::new(self, self.opening(), None)
    }

    /// A later move only where it comes by force and says more than the first, or wins a piece.
    pub(super) fn in_brief(&self) -> Option<Account> {
        let opening = self.opening();
        let says_more = |&(ply, ref deed): &(usize, Deed)| {
            let is_weightier = says_little(&opening) || deed.weight > heaviest(&opening).max(TELLING);
            ply == 2 && self.is_forced_until(ply) && is_weightier
                || ply < LAST_TOLD_PLY && self.wins_a_piece() && self.is_borne_out(ply, deed)
        };
        let sequel = self.sequel(&opening).filter(says_more);
        Account::new(self, opening, sequel)
    }
}
