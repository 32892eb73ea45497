//! Says why a move is bad or good. Every claim comes from playing a line out on the board.

mod account;
mod board;
mod case;
mod cause;
mod choice;
mod claim;
mod contrast;
mod deed;
mod ending;
mod error;
mod fault;
mod flight;
mod gain;
mod lesson;
mod line;
mod natural;
mod parry;
mod payoff;
mod praise;
mod price;
mod recapture;
mod sacrifice;
mod selection;
mod spoils;
mod standing;
mod tactic;
mod threat;
mod trade;
mod what_if;
mod words;

#[cfg(test)]
mod tests;

use shakmaty::{Board, Chess, Color, Position as _, Role};

pub(crate) use self::{
    cause::Cause,
    line::{explain_line, explain_threat},
    standing::Standing,
};
use self::{
    deed::{Sort, Step},
    error::Telling,
    lesson::WORTH_A_SENTENCE,
    natural::Findings,
};
pub(super) use self::{
    praise::{ONLY_MOVE_LEAD, is_obvious},
    standing::winner_anyway,
    what_if::Query,
};
use super::{
    Verdict,
    formulas::points_lost,
    motif::{
        Combination, HalfMove, Motif,
        safety::{is_badly_placed, value},
    },
};
use crate::{
    engine::Analysis,
    game::{Game, Mark, Score, SnapshotId},
    rules::{Play, Position, Style, is_in_book},
};

/// How much of a line that wins nothing is offered to be played out.
const QUIET_LINE_PLIES: usize = 6;
/// How much of such a line a sentence spells out.
const OUTLOOK_PLIES: usize = 3;

/// What makes a move notable, apart from its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(const_into_str, serialize_all = "kebab-case")]
pub(crate) enum Moment {
    OnlyMove,
    Sacrifice,
    /// The move punishes the opponent's mistake with a tactic.
    Tactic,
    /// This error lets the opponent's last one pass.
    Unpunished,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Explanation {
    pub(crate) sentence: String,
    /// None for a good move, and for an error whose cause was not found.
    pub(crate) cause: Option<Cause>,
    pub(crate) motifs: Vec<Motif>,
    /// What follows the move, as far as the sentence needs it.
    pub(crate) refutation: Vec<Play>,
    /// The line in place of the move that the sentence tells: what an error missed, or an only move avoided.
    pub(crate) missed: Vec<Play>,
    /// The line that bears out what the sentence says after "Instead".
    pub(crate) cure: Vec<Play>,
    /// Arrows and rings: red for what the move allows, green for what it misses or achieves.
    pub(crate) marks: Vec<Mark>,
    pub(crate) moment: Option<Moment>,
}

/// An error's motifs, by whose they are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ErrorMotifs {
    /// The opponent's, in the refutation.
    pub(crate) allowed: Vec<Motif>,
    /// The mover's own, in the better line.
    pub(crate) missed: Vec<Motif>,
}

impl Explanation {
    /// For the explanation of the error that led to `id`: whether its refutation mates or leaves the mover with less.
    pub(super) fn gives_something_away(&self, game: &Game, id: SnapshotId) -> bool {
        let Some(tried) = PlayedMove::leading_to(game, id).and_then(PlayedMove::in_chess) else {
            return false;
        };
        let line = Combination::new(&tried.after, None, &self.refutation);
        let is_down = payoff::gain_near(&line, tried.before.board(), line.moves.len()) > 0;
        self.cause.is_some() && self.missed.is_empty() && (is_down || line.end().is_checkmate())
    }

    fn add_motifs(&mut self, line: &Combination) {
        for motif in tactic::motifs(&line.up_to_our_last_move()) {
            if tactic::is_a_means(motif) && !self.motifs.contains(&motif) {
                self.motifs.push(motif);
            }
        }
    }
    /// For the explanation of the error that led to `id`.
    pub(super) fn error_motifs(&self, game: &Game, id: SnapshotId) -> ErrorMotifs {
        let (Some(tried), Some(parent)) = (PlayedMove::leading_to(game, id), game[id].parent()) else {
            return ErrorMotifs::default();
        };
        let mut found = ErrorMotifs {
            allowed: motifs_of_line(Some(tried), &game[id].position, &self.refutation),
            missed: motifs_of_line(PlayedMove::leading_to(game, parent), tried.position, &self.missed),
        };
        // A refutation that wins nothing may still have the shape of a motif.
        found.allowed.retain(|motif| self.motifs.contains(motif));
        found
    }
}

/// The motifs of the side that moves first from `start`, up to its last move in the line.
pub(super) fn motifs_of_line(lead_in: Option<PlayedMove>, start: &Position, plays: &[Play]) -> Vec<Motif> {
    let Some(start) = start.as_chess() else { return Vec::new() };
    let line = Combination::new(start, lead_in.and_then(PlayedMove::in_chess), plays);
    tactic::motifs(&line.up_to_our_last_move())
}

/// A move and the position in which it was played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlayedMove<'a> {
    pub(crate) position: &'a Position,
    pub(crate) play: Play,
}

impl<'a> PlayedMove<'a> {
    /// The move that led to `id`; none at the start.
    pub(crate) fn leading_to(game: &'a Game, id: SnapshotId) -> Option<Self> {
        Some(Self { position: &game[game[id].parent()?].position, play: game[id].played()? })
    }

    fn in_chess(self) -> Option<HalfMove> {
        Some(HalfMove::new(self.position.as_chess()?, self.play.as_move()?))
    }
}

/// A move that was played or tried, with the engine's view on both sides of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attempt<'a> {
    pub(crate) tried: PlayedMove<'a>,
    /// The opponent's move before it, which tells taking back from winning something.
    pub(crate) previous: Option<PlayedMove<'a>>,
    /// Whether the move leads to a position that the game has had.
    pub(crate) is_repeated: bool,
    /// Of the position before that, which tells a chance let go from harm done.
    pub(crate) earlier: Option<&'a Analysis>,
    /// Of the position before the move. Only with a second line can an only move be seen.
    pub(crate) before: &'a Analysis,
    /// Of the position after the move.
    pub(crate) after: &'a Analysis,
    pub(crate) style: Style,
}

impl<'a> Attempt<'a> {
    /// The move that led to `id`, to be explained in standard notation; none at the start.
    pub(crate) fn in_game(
        game: &'a Game,
        id: SnapshotId,
        before: &'a Analysis,
        after: &'a Analysis,
    ) -> Option<Self> {
        let tried = PlayedMove::leading_to(game, id)?;
        let previous = PlayedMove::leading_to(game, game[id].parent()?);
        let is_repeated = game.occurrences(id) > 1;
        Some(Self { tried, previous, is_repeated, earlier: None, before, after, style: Style::default() })
    }

    pub(super) fn mover(&self) -> Color {
        self.tried.position.turn()
    }

    /// Whether the move is a pass, or the engine's own choice.
    pub(super) fn is_blameless(&self) -> bool {
        self.tried.play == Play::Null || self.before.best() == Some(self.tried.play)
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        if self.is_blameless() {
            return None;
        }
        if let Some(change) = ending::ResultChange::of(self) {
            return change.is_for_the_worse().then_some(Verdict::Blunder);
        }
        if ending::was_already_decided(self) {
            return None;
        }
        let verdict = Verdict::of(self.before.score()?, self.after.score()?, self.mover())?;
        // A gambit is a choice. But the list of openings also names some traps after the move that falls in.
        let is_book = || is_in_book(&self.tried.position.after(self.tried.play));
        (verdict == Verdict::Blunder || !is_book()).then_some(verdict)
    }

    /// Why an error is one, or what is special about a good move. An ordinary move has nothing.
    pub(crate) fn explain(&self) -> Option<Explanation> {
        match self.verdict() {
            Some(_) => Some(self.explain_error()),
            None => praise::praise(self),
        }
    }

    /// The cause, what follows from it and the cure, however small the loss.
    pub(crate) fn explain_error(&self) -> Explanation {
        error::explain(self, Telling::Whole)
    }

    /// Only what is wrong with the move, for a listener who knows the better one or has yet to find it.
    pub(crate) fn explain_fault(&self) -> Option<Explanation> {
        Some(error::explain(self, Telling::FaultOnly)).filter(|explanation| !explanation.sentence.is_empty())
    }

    /// What the best move wins or threatens, for whoever has just found it.
    pub(crate) fn explain_best(&self, subject: &str) -> Option<String> {
        let better = Lines::of(self)?.better;
        match claim::about_threat(&better, self.before.score()).filter(|claim| !claim.only_wins_back()) {
            Some(claim) => Some(claim.into_achieved().sentence(subject, self.style)),
            None => {
                let deeds = Step::first_of(&better, self.before.score(), self.style)?.deeds();
                let deed =
                    deeds.iter().find(|deed| deed.sort != Sort::Capture && deed.weight > WORTH_A_SENTENCE)?;
                Some(format!("{subject} {}.", deed.words))
            }
        }
    }

    /// What the best move keeps, for where it has no prize or threat to name.
    pub(crate) fn achievement(&self) -> Option<&'static str> {
        Some(Standing::of(self.before.score()?, self.mover()).achievement())
    }

    /// The same, with the start of its line.
    pub(crate) fn outlook(&self) -> Option<String> {
        let line = self.tried.position.spell_line(self.before.first_plays(OUTLOOK_PLIES), self.style);
        Some(format!("{}: {line}", self.achievement()?))
    }

    /// Why the best move is best, to follow what has been told of the error. None if that says so already.
    pub(crate) fn cure_after(&self, told: Option<&Explanation>) -> Option<String> {
        let (position, best) = (self.tried.position, self.before.best()?);
        let subject = match told {
            Some(told) if !told.missed.is_empty() || !told.cure.is_empty() => return None,
            Some(_) => format!("Instead, {}", position.spell_numbered(best, self.style)),
            None => position.spell(best, self.style),
        };
        self.explain_best(&subject).or_else(|| Some(format!("{subject} {}.", self.outlook()?)))
    }

    /// Whether the engine calls the move a draw because of what the game has repeated.
    fn allows_repetition(&self) -> bool {
        self.is_repeated && self.after.score() == Some(Score::Centipawns(0))
    }

    pub(super) fn winner_anyway(&self) -> Option<Color> {
        winner_anyway(self.before.score()?, self.after.score()?)
    }

    /// The points of Win% that the move gives away; 0 without both scores.
    pub(super) fn points_lost(&self) -> f64 {
        let (Some(before), Some(after)) = (self.before.score(), self.after.score()) else { return 0.0 };
        points_lost(before, after, self.mover())
    }
}

/// An attempt's two lines, in ordinary chess.
struct Lines {
    tried: HalfMove,
    /// The opponent's best answer to the move.
    refutation: Combination,
    /// The best line in place of the move.
    better: Combination,
    /// The same two as the engine gave them, with no move put in.
    as_found: [Combination; 2],
    /// What the short searches have shown of the refutation and of the better line.
    findings: [Findings; 2],
}

impl Lines {
    fn of(attempt: &Attempt) -> Option<Self> {
        let found = Self::as_found(attempt)?;
        let [(refutation, of_refutation), (better, of_better)] =
            [&found.refutation, &found.better].map(|line| attempt.natural_line(&found, line));
        Some(Self { refutation, better, findings: [of_refutation, of_better], ..found })
    }

    fn findings_of(&self, line: &Combination) -> &Findings {
        &self.findings[usize::from(line.us() == self.better.us())]
    }

    fn as_found(attempt: &Attempt) -> Option<Self> {
        let tried = attempt.tried.in_chess()?;
        let previous = attempt.previous.and_then(PlayedMove::in_chess);
        let refutation = best_line(&tried.after, Some(tried.clone()), attempt.after);
        let better = best_line(&tried.before, previous, attempt.before);
        Some(Self {
            as_found: [refutation.clone(), better.clone()],
            tried,
            refutation,
            better,
            findings: Default::default(),
        })
    }

    /// The board that gains are counted from. A move that only takes back wins nothing, so that is counted in.
    fn baseline(&self) -> &Board {
        let (tried, taken) = (&self.tried, |half: &HalfMove| half.played.capture().map(value));
        let is_answered = |theirs: &HalfMove| {
            theirs.captures_on(tried.to())
                || taken(theirs) == taken(tried) && tried.gain() > value(Role::Pawn)
        };
        let is_kept = tried.played.is_capture()
            && tried.gain() > 0
            && (tried.played.role() == Role::Pawn || !is_badly_placed(tried.after.board(), tried.to()));
        let takes_back = self.better.lead_in.as_ref().is_some_and(is_answered) && is_kept;
        if takes_back { &tried.after } else { &tried.before }.board()
    }
}

fn best_line(start: &Chess, lead_in: Option<HalfMove>, analysis: &Analysis) -> Combination {
    Combination::new(start, lead_in, analysis.first_plays(usize::MAX))
}

fn mates(score: Option<Score>, side: Color) -> bool {
    matches!(score, Some(Score::Mate { winner, .. }) if winner == side)
}
