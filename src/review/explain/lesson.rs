//! Decides what an error that loses nothing by force is about: the harm that it does, the chance that it
//! lets go, or nothing that can be told.

use super::{
    Cause,
    account::Account,
    case::Case,
    deed::{Sort, Step, TELLING},
    error::Telling,
    fault::{Blame, Fault},
};
use crate::review::motif::Combination;

/// Beside a cause, the other line is told from this weight on.
pub(super) const WORTH_A_SENTENCE: i32 = 3;

/// An account of this weight is plain to see. Only such a one counts in a won game, where the engine's
/// lines are mostly a matter of taste.
pub(super) const PLAIN: i32 = 8;
/// What the better line gains in weight where the opponent's last move offered it.
const FOR_A_MISSED_CHANCE: i32 = 2;
/// A lesson that starts with the better move misleads less often than one that starts with a reply that is no
/// tactic, so the better move comes first even where it weighs so much less.
const FOR_THE_SURER_REASON: i32 = 4;
/// What a line gains where no other first move would do, or loses where others do as well.
const FOR_STANDING_ALONE: i32 = 2;
/// In hundredths of the fall, by how much such a move is ahead of the next best.
const SHARE_OF_A_LONE_MOVE: i32 = 35;
const SHARE_OF_ONE_AMONG_MANY: i32 = 15;
/// In centipawns. So great a fall needs a weightier cause.
const GREAT_FALL: i32 = 250;

pub(super) struct Lesson {
    pub(super) cause: Cause,
    pub(super) fault: Option<Fault>,
    /// Whether the better line is the matter, and is told first.
    pub(super) is_miss: bool,
    pub(super) harm: Option<Account>,
    pub(super) cure: Option<Account>,
}

/// What a move does is the reason for the fall only as far as the fall depends on that very move.
pub(super) fn for_standing_alone(case: &Case, line: &Combination) -> i32 {
    // Taking back is the only move whatever the position is worth.
    let takes_back = Step::first_of(line, None, case.attempt.style).is_some_and(|step| step.takes_back());
    let Some(lead) = case.attempt.lead_of(line).filter(|_| !takes_back) else { return 0 };
    match 100 * lead / case.fall.max(1) {
        SHARE_OF_A_LONE_MOVE.. => FOR_STANDING_ALONE,
        ..SHARE_OF_ONE_AMONG_MANY => -FOR_STANDING_ALONE,
        _ => 0,
    }
}

/// The weight from which the second line is told. `is_needed` is whether the fall depends on its first move.
fn least_beside(chief: i32, is_needed: bool) -> i32 {
    if is_needed {
        (chief / 2 - 1).max(WORTH_A_SENTENCE)
    } else {
        (chief / 2).max(WORTH_A_SENTENCE) + i32::from(chief >= PLAIN)
    }
}

fn weight(account: Option<&Account>) -> i32 {
    account.map_or(0, |account| account.weight)
}

/// All that could be told of an error, to be weighed.
struct Scales<'a> {
    case: &'a Case<'a>,
    harm: Option<&'a Account>,
    chance: Option<&'a Account>,
    fault: Option<&'a Fault>,
}

impl Scales<'_> {
    /// How likely the move's fault and its refutation are to be the matter.
    fn of_harm(&self) -> i32 {
        let Self { case, harm, fault, .. } = *self;
        let by_search = match fault {
            // Where many moves were better, the fault is in the one played.
            Some(fault) if fault.stands_alone() => {
                i32::from(for_standing_alone(case, &case.lines.better) < 0)
            }
            _ if weight(harm) < WORTH_A_SENTENCE => 0,
            // There are often several ways to win a piece.
            _ if case.points_given() > 1 => for_standing_alone(case, &case.lines.refutation).max(0),
            _ => for_standing_alone(case, &case.lines.refutation),
        };
        let fault = fault.filter(|fault| fault.stands_alone() || weight(harm) >= WORTH_A_SENTENCE);
        weight(harm) + fault.map_or(0, |fault| fault.weight) + by_search
    }

    /// A move is worth knowing even where others would do as well, so the search counts for less here.
    fn of_chance(&self) -> i32 {
        weight(self.chance) + for_standing_alone(self.case, &self.case.lines.better).signum()
    }

    /// The line that is told second counts half.
    fn is_enough(&self, first: i32, second: Option<&Account>) -> bool {
        let least = if self.case.attempt.winner_anyway().is_some() { PLAIN } else { TELLING };
        first + weight(second) / 2 >= least + i32::from(self.case.fall >= GREAT_FALL)
    }

    fn is_an_oversight(&self) -> bool {
        self.fault.is_some_and(Fault::is_an_oversight)
    }

    /// Whether the lesson starts with the better move.
    fn is_a_miss(&self, telling: Telling) -> bool {
        let Some(chance) = self.chance.filter(|chance| chance.weight >= WORTH_A_SENTENCE) else {
            return false;
        };
        let is_a_tactic = |harm: &Account| harm.chief.weight > TELLING || harm.chief.sort == Sort::Threat;
        let is_surer =
            !self.is_an_oversight() && !self.harm.is_some_and(is_a_tactic) && !chance.chief.is_small;
        let for_being_surer = if is_surer && telling == Telling::Whole { FOR_THE_SURER_REASON } else { 0 };
        let for_being_missed = if self.case.is_missed_chance() { FOR_A_MISSED_CHANCE } else { 0 };
        // The loss comes first, so a lesser point of the better move does not take its place.
        let is_fit = chance.weight >= PLAIN || self.case.is_missed_chance() || !self.case.is_a_loss();
        is_fit
            && self.of_chance() + for_being_surer + for_being_missed > self.of_harm()
            && self.is_enough(self.of_chance(), self.harm)
    }

    /// A passing attack needs more weight than a fault, or than harm that lasts.
    fn is_harm_enough(&self) -> bool {
        let lasts = |harm: &Account| match harm.chief.sort {
            Sort::Plan => harm.chief.weight >= TELLING && !harm.chief.is_small,
            sort => sort == Sort::Threat && harm.chief.cause == Cause::KingSafety,
        };
        let is_reason_enough =
            self.fault.is_some_and(|fault| fault.stands_alone() && fault.weight >= TELLING);
        let is_passing = !self.is_an_oversight() && !is_reason_enough && !self.harm.is_some_and(lasts);
        self.is_enough(self.of_harm() - i32::from(is_passing), self.chance)
    }
}

impl Lesson {
    pub(super) fn of(case: &Case, telling: Telling) -> Option<Self> {
        // Whoever is lost already is lost after any move, and no line shows why this one is worse.
        if case.attempt.winner_anyway() == Some(!case.mover()) {
            return None;
        }
        let (harm, chance) = (case.harm(None).and_then(|harm| harm.in_full()), case.cure(None)?.in_full());
        let told = case.lines.refutation.cut(harm.as_ref().map_or(1, |harm| harm.plies));
        let fault = Blame { case, line: &told, harm: harm.as_ref(), is_forced: false }.fault();
        let scales = Scales { case, harm: harm.as_ref(), chance: chance.as_ref(), fault: fault.as_ref() };
        let (is_a_miss, is_harm_enough) = (scales.is_a_miss(telling), scales.is_harm_enough());
        match chance.filter(|_| is_a_miss) {
            Some(chance) => Some(Self::of_miss(case, chance, harm, fault)),
            None if is_harm_enough => Self::of_harm(case, harm, fault, &told),
            None => None,
        }
    }

    fn of_miss(case: &Case, chance: Account, harm: Option<Account>, fault: Option<Fault>) -> Self {
        let harm = harm.filter(|harm| harm.weight >= TELLING - 1 && harm.weight >= chance.weight / 2);
        let adds_something = |fault: &Fault| match fault.cause {
            Cause::WrongRecapture => true,
            Cause::KingSafety => chance.weight <= PLAIN,
            _ => chance.weight <= TELLING,
        };
        let fault = fault.filter(|fault| fault.is_a_habit() && adds_something(fault));
        let cause = match (&fault, chance.chief.sort, chance.chief.cause) {
            (Some(fault), ..) => fault.cause,
            (_, Sort::Attack | Sort::Threat, _) | (.., Cause::LoosePiece) => Cause::MissedForcingMove,
            (.., cause) => cause,
        };
        // Where the reply does no harm to speak of, it may still be how the opponent gets away.
        let is_worth_telling = |escape: &Account| match escape.chief.sort {
            Sort::Defence => escape.weight > WORTH_A_SENTENCE && chance.weight <= PLAIN,
            _ if case.reply_wins_something() => true,
            _ => {
                for_standing_alone(case, &case.lines.refutation) > 0
                    && escape.weight >= least_beside(chance.weight, true)
            }
        };
        let escape = || case.harm(Some(&case.lines.better))?.in_brief().filter(is_worth_telling);
        Self { cause, fault, is_miss: true, harm: harm.or_else(escape), cure: Some(chance) }
    }

    fn of_harm(case: &Case, harm: Option<Account>, fault: Option<Fault>, told: &Combination) -> Option<Self> {
        let harm = harm
            .filter(|harm| harm.weight >= WORTH_A_SENTENCE || fault.is_some() && case.reply_wins_something());
        let fault = fault.filter(|fault| fault.stands_alone() || harm.is_some());
        let cause = fault.as_ref().map(|fault| fault.cause).or(harm.as_ref().map(|harm| harm.chief.cause))?;
        let of_harm = weight(harm.as_ref());
        let is_worth_telling = |cure: &Account| match cure.chief.sort {
            Sort::Defence => true,
            _ if cure.chief.cause == cause && cause == Cause::LostTime => true,
            // Both moves take, so that is no cure.
            Sort::Capture if case.takes_the_same() && cure.chief.is_a_win() => false,
            Sort::Capture if cure.chief.is_a_win() && case.best.gain() > case.tried.gain().max(0) => true,
            _ => {
                cure.weight
                    >= least_beside(
                        of_harm,
                        case.is_missed_chance() || for_standing_alone(case, &case.lines.better) > 0,
                    )
            }
        };
        let cure = case.cure(Some(told)).and_then(|cure| cure.in_brief()).filter(is_worth_telling);
        // A piece that is attacked and steps aside is no lesson by itself.
        let is_a_prod = |harm: &Account| {
            harm.plies == 1 && harm.chief.cause == Cause::LostTime && harm.chief.weight <= TELLING
        };
        let is_bare = fault.is_none() && cure.is_none() && harm.as_ref().is_some_and(is_a_prod);
        (!is_bare || case.parry().is_some()).then_some(Self { cause, fault, is_miss: false, harm, cure })
    }
}
