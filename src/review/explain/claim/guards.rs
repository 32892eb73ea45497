//! The tests that keep a claim which holds on the board from being given as the wrong reason.

use shakmaty::{Board, Position as _, Rank, Role};

use super::{Claim, Prize};
use crate::{
    game::Score,
    review::{
        Verdict,
        explain::{
            board::newly_attacked,
            case::Case,
            deed::{Deed, Sort, Step, TELLING},
            gain::GAIN_PLIES,
            lesson::PLAIN,
            payoff::{gain_near, is_lost_anyway},
            tactic::{capture_of, is_taken},
        },
        motif::{Combination, HalfMove, safety::value},
    },
    rules::Style,
};

/// In centipawns.
const FALL_BEYOND_A_PAWN: i32 = 300;
const FALL_BEYOND_A_HANGING_PAWN: i32 = 220;
const LEAST_FALL_FOR_A_PAWN: i32 = 75;
const FALL_FOR_A_LATE_PAWN: i32 = 115;
const LEAST_FALL_FOR_A_POINT: i32 = 40;

/// Whether the line starts with a pawn's capture, and that pawn soon falls in its turn.
fn is_won_back(line: &Combination) -> bool {
    let soon = line.cut(GAIN_PLIES + 1).moves;
    let [first, sequel @ ..] = &soon[..] else { return false };
    first.played.role() == Role::Pawn
        && sequel.iter().any(|later| later.captures_on(first.to()))
        && gain_near(line, line.start.board(), GAIN_PLIES) < 1
}

/// Whether the piece that is left to be taken stays there and falls as cheaply after the better move: at once,
/// or a little later where the move is only an inaccuracy.
fn is_doomed(loss: &Combination, case: &Case) -> bool {
    let Some(capture) = loss.moves.first().filter(|first| first.gain() > value(Role::Pawn)) else {
        return false;
    };
    let plies = if case.attempt.verdict() < Some(Verdict::Mistake) { GAIN_PLIES } else { 2 };
    let (better, square) = (&case.lines.better, capture.to());
    let soon = better.cut(plies).moves;
    let falls_too = |step: Step| step.half.gain() >= capture.gain() && !step.is_traded();
    let later =
        capture_of(&soon, square).and_then(|ply| Step::first_of(better, None, Style::default())?.at(ply));
    square != case.tried.to() && soon.iter().all(|half| half.from() != square) && later.is_some_and(falls_too)
}

/// Whether the better line soon has the same move, and the same capture of the piece that moved.
fn is_given_later(loss: &Combination, case: &Case) -> bool {
    let Some(capture) = loss.moves.first().filter(|first| first.captures_on(case.tried.to())) else {
        return false;
    };
    matches!(&case.lines.better.moves[..], [_, _, again, taken, ..]
        if again.played == case.tried.played && taken.played == capture.played)
}

/// Whether a side that is lost gives the piece for a pawn that was about to promote.
fn stops_a_new_queen(loss: &Combination, case: &Case) -> bool {
    let (tried, opponent) = (case.tried, !case.mover());
    tried.played.capture() == Some(Role::Pawn)
        && opponent.relative_rank(tried.to().rank()) == Rank::Seventh
        && loss.moves[0].captures_on(tried.to())
        && case.attempt.winner_anyway() == Some(opponent)
}

impl Claim {
    /// Whether the claim is what the error is about. It is not where the loser can keep the material at no cost,
    /// nor where a pawn comes back, or the other line is about more or gives it up too.
    pub(super) fn is_the_matter(&self, case: &Case) -> bool {
        let way_out =
            case.lines.findings_of(&self.line).way_out.filter(|_| self.source(case.lines).is_some());
        match self.line_of_loss() {
            _ if self.prize == Prize::Mate => true,
            _ if way_out.is_some_and(|ply| ply < self.line.moves.len())
                && (self.is_one_of_many || self.points() == 1) =>
            {
                false
            }
            Some(loss) if is_given_later(loss, case) => false,
            Some(loss) if self.points() > 1 => !is_doomed(loss, case) && !stops_a_new_queen(loss, case),
            Some(loss) => {
                loss.moves.len() > 1 || !case.is_reply_let_be() && !is_won_back(&case.lines.refutation)
            }
            None => self.points() > 1 || case.points_given() < 2,
        }
    }

    /// Whether the chief prize is the very piece that a move from the same position takes.
    pub(super) fn is_for_the_victim_of(&self, tried: &HalfMove) -> bool {
        let (Prize::Material(trade), Some(victim)) = (&self.prize, tried.played.capture()) else {
            return false;
        };
        trade.taken.first() == Some(&victim) && is_taken(&self.line.moves, tried.to())
    }

    /// Whether the prize falls in the other line too, or is a pawn whose capture does more than win it.
    pub(super) fn is_beside_the_point(
        &self,
        whole: &Combination,
        score: Option<Score>,
        other: &Combination,
        baseline: &Board,
    ) -> bool {
        let deeds =
            || Step::first_of(whole, score, Style::default()).map(|step| step.deeds()).unwrap_or_default();
        let does_more = |deed: &Deed| match deed.sort {
            Sort::Attack => deed.weight > TELLING + 1 && (deed.targets & !whole.start.board().pawns()).any(),
            Sort::Plan => deed.weight > PLAIN,
            _ => false,
        };
        let Prize::Material(trade) = &self.prize else { return false };
        is_lost_anyway(&self.line, trade, other, baseline)
            || trade.taken == [Role::Pawn] && deeds().iter().any(does_more)
    }

    /// A great fall is about more than a pawn. And a piece is worth more than a small one.
    pub(super) fn accounts_for(&self, fall: Option<i32>) -> bool {
        let Some(fall) = fall else { return true };
        match self.points() {
            1 if self.line.end().board().queens().is_empty() => {
                (FALL_FOR_A_LATE_PAWN..=FALL_BEYOND_A_PAWN).contains(&fall)
            }
            1 => (LEAST_FALL_FOR_A_PAWN..=FALL_BEYOND_A_PAWN).contains(&fall),
            // A piece that is simply taken is lost whatever the score says.
            points if self.line.moves[0].played.capture().is_some_and(|victim| value(victim) >= points) => {
                fall >= LEAST_FALL_FOR_A_POINT * points.min(4)
            }
            points => fall >= LEAST_FALL_FOR_A_POINT * points,
        }
    }

    /// Whether the prize is simply taken, and could be after a quiet best move just as well. Where the best line
    /// does not take it, a fall by about its worth shows that this would fail.
    pub(super) fn is_left_hanging_by(&self, better: &Combination, fall: Option<i32>) -> bool {
        let (Some(capture), Some(best)) = (self.line.moves.first(), better.moves.first()) else {
            return false;
        };
        let is_quiet =
            !best.played.is_capture() && (newly_attacked(best) & !best.after.board().pawns()).is_empty();
        let again = capture.replayed(&best.after).filter(|_| is_quiet && capture.played.is_capture());
        let is_no_loss = is_taken(&better.moves, capture.to())
            || fall.is_some_and(|fall| {
                fall < 80 * self.points() || self.points() == 1 && fall > FALL_BEYOND_A_HANGING_PAWN
            });
        capture.gain() > 0 && is_no_loss && again.is_some_and(|again| again.gain() >= capture.gain())
    }
}
