//! Decides what an error that loses nothing by force is about: the harm that it does, the chance that it
//! lets go, or nothing that can be told.

use super::{
    Cause,
    account::Account,
    case::Case,
    deed::{Deed, Sort, Step, TELLING},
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
/// What the better move does is more often the true reason than a reply that is no tactic, so it comes first
/// even where it weighs so much less.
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

/// How likely the move's fault and its refutation are to be the matter.
fn weight_of_harm(case: &Case, harm: Option<&Account>, fault: Option<&Fault>) -> i32 {
    let by_search = match fault {
        // Where many moves were better, the fault is in the one played.
        Some(fault) if fault.stands_alone() => i32::from(for_standing_alone(case, &case.lines.better) < 0),
        _ if weight(harm) < WORTH_A_SENTENCE => 0,
        // There are often several ways to win a piece.
        _ if case.points_given() > 1 => for_standing_alone(case, &case.lines.refutation).max(0),
        _ => for_standing_alone(case, &case.lines.refutation),
    };
    let fault = fault.filter(|fault| fault.stands_alone() || weight(harm) >= WORTH_A_SENTENCE);
    weight(harm) + fault.map_or(0, |fault| fault.weight) + by_search
}

/// Whether the harm is of a kind that lasts, which makes it surer than a mere attack.
fn speaks_for_itself(harm: Option<&Account>, fault: Option<&Fault>) -> bool {
    let lasts = |deed: &Deed| match deed.sort {
        Sort::Plan => deed.weight >= TELLING && !deed.is_small,
        sort => sort == Sort::Threat && deed.cause == Cause::KingSafety,
    };
    harm.is_some_and(|harm| lasts(&harm.chief))
        || fault
            .is_some_and(|fault| fault.is_an_oversight() || fault.stands_alone() && fault.weight >= TELLING)
}

impl Lesson {
    pub(super) fn of(case: &Case, telling: Telling) -> Option<Self> {
        // Whoever is lost already is lost after any move, and no line shows why this one is worse.
        if case.attempt.winner_anyway() == Some(!case.mover()) {
            return None;
        }
        let (refutation, better) = (&case.lines.refutation, &case.lines.better);
        let (harm, chance) = (case.harm(None).and_then(|harm| harm.in_full()), case.cure(None)?.in_full());
        let told = refutation.cut(harm.as_ref().map_or(1, |harm| harm.plies));
        let fault = Blame { case, line: &told, harm: harm.as_ref(), is_forced: false }.fault();
        let of_harm = weight_of_harm(case, harm.as_ref(), fault.as_ref());
        let of_chance = weight(chance.as_ref()) + for_standing_alone(case, better) / 2;

        let is_harm_plain = fault.as_ref().is_some_and(Fault::is_an_oversight)
            || harm
                .as_ref()
                .is_some_and(|harm| harm.chief.weight > TELLING || harm.chief.sort == Sort::Threat);
        let is_surer = !is_harm_plain && chance.as_ref().is_some_and(|chance| !chance.chief.is_small);
        let for_being_surer = if is_surer && telling == Telling::Whole { FOR_THE_SURER_REASON } else { 0 };
        let for_being_missed = if case.is_missed_chance() { FOR_A_MISSED_CHANCE } else { 0 };
        let comes_first = of_chance + for_being_surer + for_being_missed > of_harm;
        let more_needed = i32::from(case.fall >= GREAT_FALL)
            + if case.attempt.winner_anyway().is_some() { PLAIN - TELLING } else { 0 };
        let is_chance_enough = of_chance + weight(harm.as_ref()) / 2 >= TELLING + more_needed;
        let doubt = i32::from(!speaks_for_itself(harm.as_ref(), fault.as_ref()));
        let is_harm_enough = of_harm + weight(chance.as_ref()) / 2 >= TELLING + doubt + more_needed;
        // The loss comes first, so a lesser point of the better move does not take its place.
        let is_fit = |chance: &Account| {
            chance.weight >= PLAIN
                || chance.weight >= WORTH_A_SENTENCE && (case.is_missed_chance() || !case.is_a_loss())
        };
        match chance.filter(|chance| comes_first && is_chance_enough && is_fit(chance)) {
            Some(chance) => Some(Self::of_miss(case, chance, harm, fault)),
            None => Self::of_harm(case, harm, fault, &told).filter(|_| is_harm_enough),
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
        Some(Self { cause, fault, is_miss: false, harm, cure })
    }
}
