//! Claims of mate and of material, each with the line at whose end it holds.

mod blame;
mod guards;
mod wording;

use shakmaty::{Board, Position as _, Role};

pub(super) use self::blame::about_error;
use super::{
    Cause, Explanation, Lines,
    choice::{is_thrown_away, sure_gain},
    deed::{Deed, Sort, Step, TELLING},
    mates,
    payoff::{forced_gain, until_last_change, with_exchange_ended},
    tactic,
    trade::{SURE_PLIES, Trade},
    words::{piece_on, plays_of},
};
use crate::{
    game::{Brush, Score},
    review::motif::{Combination, HalfMove, safety::value},
    rules::Style,
};

/// An idea is looked for in so many of the winner's moves.
const IDEA_MOVES: usize = 3;

/// Whose line it is, and so how the sentence puts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Framing {
    Allowed,
    /// A mate in a game that was lost already.
    Foregone,
    /// The line only takes back what the move took.
    Recovered,
    Missed,
    Threatened,
    Achieved,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Prize {
    Mate,
    /// A pawn promotes, and the new piece stays.
    NewPiece {
        points: i32,
    },
    Material(Trade),
}

pub(super) struct Claim {
    framing: Framing,
    prize: Prize,
    /// Ends where the claim holds.
    line: Combination,
    /// Whether the loser has another way that gives less, as far as captures show.
    is_one_of_many: bool,
    /// Whether the prize that is missed is still gone for after the move played, at a price.
    pub(super) is_put_off: bool,
}

pub(super) fn about_threat(line: &Combination, score: Option<Score>) -> Option<Claim> {
    Claim::of_best_line(line, score, None, line.start.board(), Framing::Threatened)
}

impl Claim {
    fn of_mate(line: &Combination, framing: Framing) -> Option<Self> {
        let is_our_mate = line.end().is_checkmate() && line.end().turn() != line.us();
        is_our_mate.then(|| Self {
            framing,
            prize: Prize::Mate,
            line: line.clone(),
            is_one_of_many: false,
            is_put_off: false,
        })
    }

    /// The mate or the forced gain in an engine's line with this score.
    fn of_best_line(
        line: &Combination,
        score: Option<Score>,
        fall: Option<i32>,
        baseline: &Board,
        framing: Framing,
    ) -> Option<Self> {
        if mates(score, line.us())
            && let Some(mate) = Self::of_mate(line, framing)
        {
            return Some(mate);
        }
        let line = with_exchange_ended(line);
        let rest = forced_gain(&line, baseline, fall)?;
        let claim = Self::of_material(&line.cut(rest.plies), baseline, framing)?;
        // A motif that comes so late is how one of many lines ends, and not what the error is about.
        let is_far_off =
            tactic::highlight(&claim.line.up_to_our_last_move()).is_some_and(|found| found.ply > SURE_PLIES);
        let is_a_choice = sure_gain(&claim.line, baseline) < claim.points() || is_thrown_away(&claim.line);
        let is_one_of_many = is_a_choice && claim.points() > 1;
        (!is_far_off).then_some(Self { is_one_of_many, ..claim })
    }

    /// For a line that is known to end at its payoff.
    pub(super) fn of_whole_line(line: &Combination) -> Option<Self> {
        if line.end().is_checkmate() {
            return Self::of_mate(line, Framing::Allowed);
        }
        let baseline = line.lead_in.as_ref().map_or(&line.start, |mistake| &mistake.before).board();
        let line = with_exchange_ended(line);
        Self::of_material(&line, baseline, Framing::Allowed)
            .or_else(|| Self::of_material(&line, line.start.board(), Framing::Recovered))
    }

    fn of_material(line: &Combination, baseline: &Board, framing: Framing) -> Option<Self> {
        let line = until_last_change(line)?;
        let mut trade = Trade::between(baseline, line.end().board(), line.us());
        trade.name_the_lost_piece(&line);
        if trade.net < 1 {
            return None;
        }
        let keeps_a_new_piece =
            line.moves.iter().enumerate().step_by(2).any(|(ply, half)| {
                half.played.is_promotion() && !tactic::is_taken_after(&line, ply, half.to())
            });
        let prize =
            if keeps_a_new_piece { Prize::NewPiece { points: trade.net } } else { Prize::Material(trade) };
        Some(Self { framing, prize, line, is_one_of_many: false, is_put_off: false })
    }

    fn is_short(&self) -> bool {
        self.line.moves.len() <= SURE_PLIES
    }

    /// "takes the queen on d3", where the first move simply takes the prize and the line goes on.
    fn outright_capture(&self) -> Option<String> {
        let (Prize::Material(trade), [first, _, ..]) = (&self.prize, &self.line.moves[..]) else {
            return None;
        };
        let won =
            if Step::first_of(&self.line, None, Style::default())?.is_traded() { 0 } else { first.gain() };
        let is_answered =
            |last: &HalfMove| last.captures_on(first.to()) || last.played.capture() == Some(Role::Queen);
        let takes_back = self.line.lead_in.as_ref().is_some_and(is_answered);
        // A piece that is taken and paid for is only traded on the way.
        let is_most_of_it = won > 1 && 2 * won > trade.net.max(first.played.capture().map_or(0, value) - 1);
        let needs_saying = self.is_one_of_many || self.line.moves.len() > 2;
        // No motif says as much as the capture of a queen that was left to be taken.
        let is_the_queen = first.played.capture() == Some(Role::Queen)
            && first.gain() > value(Role::Rook)
            && self.line.lead_in.as_ref().is_none_or(|last| last.played.capture() != Some(Role::Queen));
        (first.played.is_capture() && (!takes_back && is_most_of_it || is_the_queen) && needs_saying)
            .then(|| format!("takes {}", piece_on(first.before.board(), first.to())))
    }

    /// The place and the words of the first deed that brings the prize about.
    fn idea(&self, style: Style) -> Option<(usize, String)> {
        let first = Step::first_of(&self.line, None, style)?;
        let steps =
            (0..self.line.moves.len() - 1).step_by(2).take(IDEA_MOVES).filter_map(|ply| first.at(ply));
        let does_the_work = |step: &Step, deed: &Deed| match self.prize {
            Prize::Mate if deed.sort == Sort::Capture => deed.weight > TELLING && step.ply == 0,
            Prize::Mate => {
                deed.cause == Cause::KingSafety && (deed.weight > TELLING || deed.sort == Sort::Threat)
            }
            _ => {
                let wins_its_target =
                    deed.targets.without(step.half.to()).into_iter().any(|at| step.wins(at));
                deed.sort == Sort::Threat && !step.takes_back()
                    || deed.weight >= TELLING
                        && (wins_its_target || is_thrown_away(&self.line) && deed.sort == Sort::Attack)
            }
        };
        steps.into_iter().find_map(|step| {
            Some((step.ply, step.deeds().into_iter().find(|deed| does_the_work(&step, deed))?.words))
        })
    }

    /// None for what the move misses.
    pub(super) fn line_of_loss(&self) -> Option<&Combination> {
        (self.framing != Framing::Missed).then_some(&self.line)
    }

    pub(super) fn into_achieved(self) -> Self {
        Self { framing: Framing::Achieved, ..self }
    }

    pub(super) fn cause(&self) -> Cause {
        if self.prize == Prize::Mate { Cause::Mate } else { Cause::Material }
    }

    /// The engine's line, if the claim is the start of it.
    pub(super) fn source<'a>(&self, lines: &'a Lines) -> Option<&'a Combination> {
        let whole = if self.framing == Framing::Missed { &lines.better } else { &lines.refutation };
        (whole.moves.first()?.played == self.line.moves.first()?.played).then_some(whole)
    }

    pub(super) fn points(&self) -> i32 {
        match &self.prize {
            Prize::Mate => value(Role::King),
            Prize::NewPiece { points } => *points,
            Prize::Material(trade) => trade.net,
        }
    }

    pub(super) fn only_wins_back(&self) -> bool {
        matches!(&self.prize, Prize::Material(trade) if trade.net <= self.just_lost())
    }

    /// The value of what the opponent took with the move before the line, if the line takes back there.
    fn just_lost(&self) -> i32 {
        let is_taken_back =
            |theirs: &&HalfMove| self.line.moves.iter().any(|half| half.captures_on(theirs.to()));
        self.line
            .lead_in
            .as_ref()
            .filter(is_taken_back)
            .and_then(|theirs| theirs.played.capture())
            .map_or(0, value)
    }

    /// Adds the claim's line, motifs and marks.
    pub(super) fn illustrate(&self, explanation: &mut Explanation) {
        let line = self.line.up_to_our_last_move();
        for motif in tactic::motifs(&line) {
            if !explanation.motifs.contains(&motif) {
                explanation.motifs.push(motif);
            }
        }
        let (plays, brush) = match self.framing {
            Framing::Missed => (&mut explanation.missed, Brush::Green),
            _ => (&mut explanation.refutation, Brush::Red),
        };
        *plays = plays_of(&self.line);
        // Two lines at once would hide the board.
        if explanation.marks.is_empty() {
            explanation.marks = tactic::marks(&line, brush);
        }
    }
}
