//! Says why a move is bad or good. Every claim comes from playing a line out on the board.

mod board;
mod cause;
mod choice;
mod claim;
mod ending;
mod idea;
mod line;
mod payoff;
mod praise;
mod standing;
mod tactic;
mod trade;
mod what_if;
mod words;

#[cfg(test)]
mod tests;

use shakmaty::{Chess, Color, Position as _};

pub(crate) use self::{
    cause::Cause,
    line::{explain_line, explain_threat},
};
use self::{
    cause::{Case, Finding},
    claim::Claim,
    words::plays_of,
};
pub(super) use self::{
    praise::{ONLY_MOVE_LEAD, is_obvious},
    standing::{Standing, winner_anyway},
};
use super::{
    Verdict,
    formulas::points_lost,
    motif::{Combination, HalfMove, Motif},
};
use crate::{
    engine::Analysis,
    game::{Brush, Game, Mark, Score, SnapshotId},
    rules::{Opening, Play, Position, Style},
};

/// How much of a line that wins nothing is offered to be played out.
const QUIET_LINE_PLIES: usize = 6;

/// The points of Win% that an error must lose for a tactic in its refutation to count without a prize.
const DECISIVE_LOSS: f64 = 30.0;

/// What makes a move notable, apart from its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(const_into_str, serialize_all = "kebab-case")]
pub(crate) enum Moment {
    OnlyMove,
    Sacrifice,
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
    /// The line in place of the move, where the sentence says what was missed.
    pub(crate) missed: Vec<Play>,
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
    /// Adds the motifs of a line that are a means to a prize, and not the prize itself.
    fn add_motifs(&mut self, line: &Combination) {
        for motif in tactic::motifs(&line.up_to_our_last_move()) {
            if tactic::in_words(motif).is_some() && !self.motifs.contains(&motif) {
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
        Some(Self { tried, previous, earlier: None, before, after, style: Style::default() })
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
        let is_book = || Opening::of(&self.tried.position.after(self.tried.play)).is_some();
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
        self.explain_as(Telling::Whole)
    }

    /// Only what is wrong with the move, for a listener who knows the better one or has yet to find it.
    pub(crate) fn explain_fault(&self) -> Option<Explanation> {
        Some(self.explain_as(Telling::FaultOnly)).filter(|explanation| !explanation.sentence.is_empty())
    }

    /// What the best move wins or threatens, for whoever has just found it.
    pub(crate) fn explain_best(&self) -> Option<String> {
        let better = Lines::of(self)?.better;
        match claim::about_threat(&better, self.before.score()) {
            Some(claim) => Some(claim.into_achieved().sentence("It", self.style)),
            None => Some(format!("It {}.", cause::threat_in_words(better.moves.first()?, self.style)?)),
        }
    }

    pub(super) fn winner_anyway(&self) -> Option<Color> {
        winner_anyway(self.before.score()?, self.after.score()?)
    }

    fn explain_as(&self, telling: Telling) -> Explanation {
        let mut explanation = Explanation::default();
        let lines = Lines::of(self);
        let mut claims = lines.as_ref().map(|lines| claim::about_error(self, lines)).unwrap_or_default();
        let by_tables = ending::sentence(self);
        let is_stalemate = lines.as_ref().is_some_and(|lines| lines.tried.after.is_stalemate());
        let loss = claims.iter().find_map(Claim::line_of_loss).cloned();
        let case = lines.as_ref().and_then(|lines| Case::new(self, lines, loss.as_ref()));
        let is_explained = !claims.is_empty() || by_tables.is_some() || is_stalemate;
        let is_mated = claims.iter().any(Claim::is_mate_allowed);
        let is_decided = self.winner_anyway().is_some();
        let found = case.as_ref().and_then(|case| match (is_decided && !is_mated, is_explained) {
            (true, true) => None,
            (true, false) => case.cause_in_decided_game(),
            (false, _) => case.cause(is_explained),
        });
        let of_ending = (by_tables.is_some() || is_stalemate).then_some(Cause::Ending);
        explanation.cause =
            found.as_ref().map(|(cause, _)| *cause).or(of_ending).or(claims.first().map(Claim::cause));
        let Finding { fault, mut cure } = found.map(|(_, finding)| finding).unwrap_or_default();
        let tells_better_move =
            by_tables.is_some() || claims.iter().any(|claim| claim.line_of_loss().is_none());
        if cure.is_none() && !tells_better_move && (!is_decided || is_mated) && explanation.cause.is_some() {
            cure = case.as_ref().and_then(cause::cure);
        }
        if telling == Telling::FaultOnly {
            claims.retain(|claim| claim.line_of_loss().is_some());
        }

        let mut sentences = Vec::from_iter(is_stalemate.then(|| "This is stalemate.".to_owned()));
        sentences.extend(by_tables.filter(|_| telling == Telling::Whole));
        let mut subject = if sentences.is_empty() { "This" } else { "It also" };
        let has_fault = fault.is_some();
        sentences.extend(claims.first().and_then(Claim::preface));
        sentences.extend(fault);
        for claim in &claims {
            sentences.push(claim.sentence(subject, self.style));
            let why = lines.as_ref().and_then(|lines| self.why_not_taken_back(lines, claim.source(lines)?));
            sentences.extend(why.filter(|_| claims.len() == 1).map(|why| format!("{why}.")));
            claim.illustrate(&mut explanation);
            subject = "It also";
        }
        if explanation.refutation.is_empty() {
            explanation.refutation = match lines.as_ref().filter(|_| has_fault) {
                Some(lines) => plays_of(&lines.refutation.cut(cause::GAIN_PLIES)),
                None => first_plays(self.after, QUIET_LINE_PLIES).to_vec(),
            };
            if let Some(lines) = lines.as_ref().filter(|_| self.points_lost() >= DECISIVE_LOSS) {
                // A combination's prize may be too far off to claim. Its motifs are on the board all the same.
                explanation.add_motifs(&lines.refutation.cut(QUIET_LINE_PLIES));
            }
        }
        if telling == Telling::Whole {
            if sentences.is_empty() && explanation.cause.is_some() {
                // The lesson is in the better move, so that is what is drawn and played out.
                explanation.missed =
                    lines.map(|lines| plays_of(&lines.better.cut(cause::GAIN_PLIES))).unwrap_or_default();
                explanation
                    .marks
                    .extend(self.before.best().and_then(|best| Mark::of_play(best, Brush::Green)));
            } else if sentences.is_empty() {
                sentences.push(standing::sentence(self));
            }
            sentences.extend(cure);
        }
        explanation.sentence = sentences.join(" ");
        if explanation.marks.is_empty() {
            explanation.marks.extend(self.after.best().and_then(|reply| Mark::of_play(reply, Brush::Red)));
        }
        explanation
    }

    /// The points of Win% that the move gives away; 0 without both scores.
    pub(super) fn points_lost(&self) -> f64 {
        let (Some(before), Some(after)) = (self.before.score(), self.after.score()) else { return 0.0 };
        points_lost(before, after, self.mover())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Telling {
    Whole,
    FaultOnly,
}

/// An attempt's two lines, in ordinary chess.
struct Lines {
    tried: HalfMove,
    /// The opponent's best answer to the move.
    refutation: Combination,
    /// The best line in place of the move.
    better: Combination,
    /// The same two as the engine gave them, with no recapture put in.
    as_found: [Combination; 2],
}

impl Lines {
    fn of(attempt: &Attempt) -> Option<Self> {
        let found = Self::as_found(attempt)?;
        let [refutation, better] =
            [&found.refutation, &found.better].map(|line| attempt.with_recapture(&found, line));
        Some(Self { refutation, better, ..found })
    }

    fn as_found(attempt: &Attempt) -> Option<Self> {
        let tried = attempt.tried.in_chess()?;
        let previous = attempt.previous.and_then(PlayedMove::in_chess);
        let refutation = best_line(&tried.after, Some(tried.clone()), attempt.after);
        let better = best_line(&tried.before, previous, attempt.before);
        Some(Self { as_found: [refutation.clone(), better.clone()], tried, refutation, better })
    }
}

fn best_line(start: &Chess, lead_in: Option<HalfMove>, analysis: &Analysis) -> Combination {
    Combination::new(start, lead_in, first_plays(analysis, usize::MAX))
}

/// At most so many half-moves of the best line.
fn first_plays(analysis: &Analysis, most: usize) -> &[Play] {
    analysis.lines.first().map_or(&[], |line| &line.plays[..line.plays.len().min(most)])
}

fn mates(score: Option<Score>, side: Color) -> bool {
    matches!(score, Some(Score::Mate { winner, .. }) if winner == side)
}
