//! The causes that lie in what one line wins and the other does not, where that is not forced enough to claim.

use shakmaty::{Board, Position as _, Role};

use super::{Case, Finding, MOST_FALL_FOR_A_PAWN, threats::ignored};
use crate::review::{
    explain::{
        board::newly_attacked,
        choice::has_a_choice,
        idea::{Idea, Sort, first_attack, idea, snare},
        payoff::{changes_material, gain_near, is_lost_anyway, rests},
        trade::{SURE_PLIES, Trade},
        words::spell,
    },
    motif::{Combination, HalfMove, safety::exchange_gain},
};

/// A gain is told only if it comes within so many half-moves.
pub(in crate::review::explain) const GAIN_PLIES: usize = 11;
const PAWN_PLIES: usize = 7;
/// It must last for so many more. The end of an engine's line is little more than a guess.
const KEPT_PLIES: usize = 4;
/// In centipawns. Without queens, a pawn explains a greater fall.
const MOST_FALL_FOR_A_LATE_PAWN: i32 = 600;
const LEAST_FALL_FOR_A_POINT: i32 = 50;

struct Gain {
    /// Up to the last capture.
    line: Combination,
    trade: Trade,
    idea: Option<Idea>,
}

/// The board that gains are counted from. Where both moves take back, it is the one before that exchange.
fn baseline<'a>(case: &Case<'a>) -> &'a Board {
    let is_ended = |theirs: &&HalfMove| case.takes_the_same() && theirs.captures_on(case.tried.to());
    case.better.lead_in.as_ref().filter(is_ended).unwrap_or(case.tried).before.board()
}

/// What a line wins soon and keeps, beyond what the same side has in the other line, if that fits the fall.
fn gain(case: &Case, line: &Combination, other: &Combination) -> Option<Gain> {
    let baseline = baseline(case);
    let rests = rests(line, baseline);
    let mut found: Option<Gain> = None;
    for (place, rest) in rests.iter().enumerate() {
        let anyway = -gain_near(other, baseline, rest.plies + 1);
        let kept_until = rest.plies + KEPT_PLIES + if rest.gain > 1 { 2 } else { 0 };
        let mut soon = rests[place..].iter().take_while(|later| later.plies <= kept_until);
        if soon.all(|later| later.gain >= 1 && later.gain > anyway + i32::from(anyway > 1))
            && let Some(gain) = Gain::of(case, &line.cut(rest.plies))
            && gain.is_near()
            && gain.fits_the_fall(case)
            && gain.is_told_apart(case)
            && found.as_ref().is_none_or(|earlier| gain.says_more_than(earlier))
        {
            found = Some(gain);
        }
    }
    found
}

impl Gain {
    fn of(case: &Case, line: &Combination) -> Option<Self> {
        let line = line.cut(line.moves.iter().rposition(changes_material)? + 1);
        let mut trade = Trade::between(baseline(case), line.end().board(), line.us());
        trade.name_the_lost_piece(&line);
        let is_plain = !trade.taken.is_empty() && !line.moves.iter().any(|half| half.played.is_promotion());
        is_plain.then(|| Self { idea: idea(&line, &trade, case.attempt.style), line, trade })
    }

    fn is_by_a_snare(&self) -> bool {
        self.idea.as_ref().is_some_and(|idea| idea.sort == Sort::Snare)
    }

    fn is_near(&self) -> bool {
        self.line.moves.len()
            <= match self.trade.net {
                _ if self.trade.is_of_pawns() && !self.is_by_a_snare() => SURE_PLIES,
                1 => PAWN_PLIES,
                _ => GAIN_PLIES,
            }
    }

    fn fits_the_fall(&self, case: &Case) -> bool {
        // A move that throws the game away has done more than to miss a pawn.
        let may_decide = self.line.us() != case.mover() || case.is_missed_chance() || self.is_by_a_snare();
        let most = match self.trade.net {
            2.. => i32::MAX,
            _ if may_decide && baseline(case).queens().is_empty() => MOST_FALL_FOR_A_LATE_PAWN,
            _ => MOST_FALL_FOR_A_PAWN,
        };
        case.fall()
            .is_some_and(|fall| (LEAST_FALL_FOR_A_POINT * self.trade.net.min(4)..=most).contains(&fall))
    }

    /// Whether the other line does not win the same.
    fn is_told_apart(&self, case: &Case) -> bool {
        let is_a_missed_pawn = self.line.us() == case.mover() && self.trade.taken == [Role::Pawn];
        let takes_another =
            exchange_gain(&case.tried.before, case.tried.played) > 0 && !case.takes_the_same();
        let mut others = case.lines.as_found.iter().filter(|found| found.us() != self.line.us());
        !(is_a_missed_pawn && takes_another
            || others.any(|other| is_lost_anyway(&self.line, &self.trade, other)))
    }

    fn says_more_than(&self, earlier: &Self) -> bool {
        let is_as_early = |first: &Idea| self.idea.as_ref().is_some_and(|idea| idea.ply <= first.ply);
        self.trade.net >= earlier.trade.net + 2 && earlier.idea.as_ref().is_none_or(is_as_early)
    }
    /// Whether the loser gives something by choice, and so might have lost in another way.
    fn is_by_choice(&self) -> bool {
        has_a_choice(&self.line, self.line.moves.len())
    }

    /// The idea, with what it wins. A pawn that is given by choice tells nothing.
    fn told(self, case: &Case) -> Option<Idea> {
        let is_by_choice = self.is_by_choice();
        let Some(Idea { ply, deed, sort }) =
            self.idea.filter(|idea| !is_by_choice || idea.sort == Sort::Snare && self.trade.net > 1)
        else {
            let first = first_attack(&self.line, case.attempt.style)?;
            let prize = if self.trade.net > 1 { "material" } else { "a pawn" };
            return Some(Idea { deed: format!("{}, and wins {prize}", first.deed), ..first });
        };
        let sequel = spell(&self.line, ply + 1.., case.attempt.style);
        let caution = if self.line.moves.len() > SURE_PLIES { " in the engine's line" } else { "" };
        let deed = match sort {
            _ if sequel.is_empty() && !is_by_choice => deed,
            Sort::Capture if ply == 0 && (self.trade.given.is_empty() || self.trade.net > 1) => deed,
            _ if !is_by_choice => {
                format!("{deed}, and wins {}{caution} ({sequel})", self.trade.as_won_in(&self.line))
            }
            _ => format!("{deed}, and wins material"),
        };
        Some(Idea { ply, deed, sort })
    }
}

/// What a line is about. A snare for a piece comes before a pawn that is picked up on the way.
fn point(case: &Case, line: &Combination, other: &Combination) -> Option<Idea> {
    let is_new = |idea: &Idea| {
        other.moves.iter().take(idea.ply + 3).all(|half| half.played != line.moves[idea.ply].played)
    };
    let snare = snare(line, case.attempt.style).filter(is_new);
    let outranks_snare = |gain: &Gain| {
        let is_as_early = |snare: &Idea| gain.idea.as_ref().is_some_and(|idea| idea.ply <= snare.ply);
        snare.as_ref().is_none_or(|snare| gain.trade.net > 1 && is_as_early(snare))
    };
    let told = gain(case, line, other).filter(outranks_snare).and_then(|gain| gain.told(case));
    let mut idea = told.filter(|idea| idea.sort != Sort::Capture || is_new(idea)).or(snare)?;
    idea.deed.extend(case.attempt.why_not_taken_back(case.lines, line).map(|why| format!(". {why}")));
    Some(idea)
}

pub(super) fn ignored_gain(case: &Case) -> Option<Finding> {
    let Idea { ply, deed, .. } =
        point(case, case.refutation, case.better).filter(|_| case.was_reply_threatened())?;
    ignored(case, ply + 1, &deed)
}

pub(super) fn allowed_gain(case: &Case) -> Option<Finding> {
    let Idea { ply, deed, .. } = point(case, case.refutation, case.better)?;
    case.allows(ply + 1, &deed)
}

pub(super) fn allowed_snare(case: &Case) -> Option<Finding> {
    let Idea { ply, deed, sort } = point(case, case.refutation, case.better)?;
    case.allows(ply + 1, &deed).filter(|_| sort == Sort::Snare)
}

pub(super) fn missed_gain(case: &Case) -> Option<Finding> {
    let Idea { ply, deed, sort } = point(case, case.better, case.refutation)?;
    // What answers a check or saves a piece is seldom best for what it wins later.
    let attacks_the_same =
        newly_attacked(case.best).any() && newly_attacked(case.best).is_subset(newly_attacked(case.tried));
    let is_the_point = match sort {
        Sort::Snare => !attacks_the_same || case.best.after.is_check(),
        Sort::Capture if ply == 0 => !case.takes_the_same(),
        Sort::Capture => case.is_missed_chance(),
        Sort::Hunt => ply == 0,
    };
    case.misses(ply + 1, &deed).filter(|_| is_the_point)
}

/// The better move forks two pieces, though the engine has the loser look for something else.
pub(super) fn missed_fork(case: &Case) -> Option<Finding> {
    let pieces = newly_attacked(case.best) & !case.best.after.board().pawns();
    let Idea { deed, .. } =
        first_attack(case.better, case.attempt.style).filter(|_| pieces.more_than_one())?;
    case.misses(1, &deed)
}

/// The last resort, for a loss that is plain to count and has no idea behind it.
pub(super) fn slow_loss(case: &Case) -> Option<Finding> {
    let gain = gain(case, case.refutation, case.better).filter(|gain| !gain.is_by_choice())?;
    let (cost, follows) = (gain.trade.in_words(), case.follows(gain.line.moves.len()));
    Finding::fault(format!("This costs {cost} in the engine's line: {follows}."))
}

pub(super) fn slow_win(case: &Case) -> Option<Finding> {
    let gain = gain(case, case.better, case.refutation)
        .filter(|gain| !gain.is_by_choice() && !case.takes_the_same())?;
    let moves = spell(&gain.line, .., case.attempt.style);
    Finding::cure(format!("The better move gains {} in the engine's line: {moves}.", gain.trade.in_words()))
}
