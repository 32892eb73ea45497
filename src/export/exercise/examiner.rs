//! Works out what a page says to each move that a pupil may try, and why the solution works.

use super::{Exercise, Origin};
use crate::{
    engine::{Analysis, EngineError, Variation},
    game::{Notes, Score, SnapshotId},
    review::{Attempt, PlayedMove, Standing, is_good_enough, points_lost},
    rules::{Play, Position, Style, color_name},
};

/// In points of Win%: a move that a glance finds worse than this needs no second look.
const PLAINLY_WORSE: f64 = 20.0;
/// Between these, it is a close call whether a move is as good as the solution.
const CLOSE_CALL: std::ops::Range<f64> = 1.0..10.0;
/// A longer search may find that a move this close to the solution is as good, so it costs nothing.
const TOO_CLOSE_TO_REFUSE: f64 = 7.0;
/// A move that is so far behind the engine's own is not good, even where the solution is no better.
const FAR_FROM_BEST: f64 = 10.0;

/// How long a position is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    Glance,
    Second,
    Full,
}

pub(super) type Ask<'a> = dyn FnMut(&Position, Look) -> Result<Analysis, EngineError> + 'a;

/// What a move is worth that is not the solution's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(const_into_str, serialize_all = "lowercase")]
pub(in crate::export) enum Outcome {
    /// It solves the exercise too.
    Equal,
    /// It cannot be faulted, but it is not what the exercise is about. The pupil looks again at no cost.
    Good,
    Wrong,
}

#[derive(Clone, Debug)]
pub(in crate::export) struct Response {
    pub(in crate::export) at: SnapshotId,
    pub(in crate::export) play: Play,
    pub(in crate::export) outcome: Outcome,
    /// What the engine's lines show; empty without an engine.
    pub(in crate::export) sentence: String,
    /// The line that punishes it.
    pub(in crate::export) reply: Vec<Play>,
}

/// What an engine has found out about an exercise.
#[derive(Clone, Debug, Default)]
pub(in crate::export) struct Lesson {
    /// Of the start.
    pub(in crate::export) score: Option<Score>,
    pub(in crate::export) why: String,
    /// The engine finds a much better first move than the solution's.
    pub(super) is_disputed: bool,
    pub(super) responses: Vec<Response>,
}

/// One position in which the pupil is to move, with the engine's view of it.
struct Turn<'a> {
    exercise: &'a Exercise,
    at: SnapshotId,
    best: Analysis,
    /// The solution from here, with its score, and with the engine's line after its end.
    solution: Analysis,
}

impl Exercise {
    /// The positions in which the pupil is to move, each with its right move.
    pub(in crate::export) fn turns(&self) -> impl Iterator<Item = (SnapshotId, Play)> {
        let own_moves = self.game.main_line().skip(1).take(self.asked_plies).step_by(2);
        own_moves.filter_map(|id| self.game[id].origin)
    }

    /// What the rules and the author's signs alone say of a move.
    fn outcome_on_paper(&self, at: SnapshotId, play: Play) -> Option<Outcome> {
        let written = self.game.child_with(at, play).map(|id| self.game[id].notes());
        if self.game[at].position.is_won_by(play) {
            Some(Outcome::Equal)
        } else if at == SnapshotId::ROOT && self.games_error == Some(play) {
            Some(Outcome::Wrong)
        } else if written.is_some_and(Notes::is_praised) {
            Some(Outcome::Equal)
        } else {
            written.is_some_and(Notes::is_blamed).then_some(Outcome::Wrong)
        }
    }

    /// One for every move but the solution's, with what an engine has found if one was asked.
    pub(in crate::export) fn responses(&self) -> Vec<Response> {
        if !self.lesson.responses.is_empty() {
            return self.lesson.responses.clone();
        }
        let mut responses = Vec::new();
        for (at, right) in self.turns() {
            for play in other_plays(&self.game[at].position, right) {
                let outcome = self.outcome_on_paper(at, play).unwrap_or(Outcome::Wrong);
                responses.push(Response { at, play, outcome, sentence: String::new(), reply: Vec::new() });
            }
        }
        responses
    }

    pub(super) fn examine(&self, ask: &mut Ask) -> Result<Lesson, EngineError> {
        let mut lesson = Lesson::default();
        for (at, right) in self.turns() {
            let position = &self.game[at].position;
            let best = ask(position, Look::Full)?;
            let turn =
                Turn { exercise: self, at, solution: self.solution_from(at, right, &best, ask)?, best };
            if at == SnapshotId::ROOT {
                let scores = [&turn.best, &turn.solution].into_iter().filter_map(Analysis::score);
                lesson.score = scores.max_by_key(|score| score.clamped(self.solver()));
                lesson.is_disputed = turn.solution.score().is_some_and(|score| turn.is_far_from_best(score));
                lesson.why = turn.why(right);
            }
            for play in other_plays(position, right) {
                lesson.responses.push(turn.respond(play, ask)?);
            }
        }
        Ok(lesson)
    }

    fn solution_from(
        &self,
        at: SnapshotId,
        right: Play,
        best: &Analysis,
        ask: &mut Ask,
    ) -> Result<Analysis, EngineError> {
        let after = ask(&self.game[at].position.after(right), Look::Full)?;
        let Some(Variation { score, plays }) = after.lines.first() else { return Ok(best.clone()) };
        let score = match *score {
            // From before the move, the mate is one move longer.
            Score::Mate { winner, moves } if winner == self.solver() => {
                Score::Mate { winner, moves: moves + 1 }
            }
            other => other,
        };
        let line = Variation { score, plays: [&[right], &plays[..]].concat() };
        Ok(Analysis { lines: vec![line], ..after })
    }

    /// How many of the solver's moves from here the solution takes to win on the board, if it does.
    fn moves_to_win(&self, at: SnapshotId) -> Option<usize> {
        let (last, play) = self.turns().last()?;
        let wins = self.game[last].position.is_won_by(play);
        wins.then(|| self.turns().skip_while(|&(id, _)| id != at).count())
    }
}

fn other_plays(position: &Position, right: Play) -> impl Iterator<Item = Play> + use<> {
    position.legal_moves().into_iter().map(Play::Move).filter(move |&play| play != right)
}

impl Turn<'_> {
    fn position(&self) -> &Position {
        &self.exercise.game[self.at].position
    }

    fn attempt<'a>(&'a self, play: Play, after: &'a Analysis) -> Attempt<'a> {
        let before_start =
            self.exercise.previous.as_ref().map(|(position, play)| PlayedMove { position, play: *play });
        Attempt {
            tried: PlayedMove { position: self.position(), play },
            previous: PlayedMove::leading_to(&self.exercise.game, self.at).or(before_start),
            is_repeated: false,
            earlier: None,
            before: &self.solution,
            after,
            style: Style::default(),
        }
    }

    fn why(&self, right: Play) -> String {
        let position = self.position();
        if let Some(ending) = position.after(right).ending() {
            return format!("{ending}.");
        }
        let Some(score) = self.solution.score() else { return String::new() };
        let unasked = Analysis::default();
        let attempt = self.attempt(right, &unasked);
        let last_move = attempt.previous.and_then(|previous| previous.play.as_move());
        let takes_back = last_move.is_some_and(|last| {
            last.is_capture() && right.as_move().is_some_and(|own| own.to() == last.to())
        });
        // Where the solution gives a line, a second one would only contradict it.
        let has_line = self.exercise.game.main_line().nth(2).is_some();
        let outlook = if has_line { attempt.achievement().map(Into::into) } else { attempt.outlook() };
        let outlook = outlook.unwrap_or_default();
        match attempt.explain_best("It") {
            Some(sentence) => sentence,
            // An engine that misses the author's point has nothing to teach.
            _ if self.is_far_from_best(score) => String::new(),
            _ if takes_back => format!("It is the right way to take back, and {outlook}."),
            _ => format!("It {outlook}."),
        }
    }

    fn is_far_from_best(&self, score: Score) -> bool {
        self.best
            .score()
            .is_some_and(|best| points_lost(best, score, self.position().turn()) >= FAR_FROM_BEST)
    }

    /// The position after a move, searched for as long as it takes to tell it from the solution.
    fn look_at(&self, play: Play, ask: &mut Ask) -> Result<Analysis, EngineError> {
        let position = self.position().after(play);
        let loss = |analysis: &Analysis| match (self.solution.score(), analysis.score()) {
            (Some(wanted), Some(got)) => points_lost(wanted, got, self.position().turn()),
            _ => f64::INFINITY,
        };
        if self.at == SnapshotId::ROOT && self.exercise.games_error == Some(play) {
            return ask(&position, Look::Full);
        }
        let mut analysis = ask(&position, Look::Glance)?;
        if loss(&analysis) < PLAINLY_WORSE {
            analysis = ask(&position, Look::Second)?;
        }
        if CLOSE_CALL.contains(&loss(&analysis)) {
            analysis = ask(&position, Look::Full)?;
        }
        Ok(analysis)
    }

    fn outcome(&self, play: Play, after: &Analysis) -> Outcome {
        if let Some(outcome) = self.exercise.outcome_on_paper(self.at, play) {
            return outcome;
        }
        let solver = self.position().turn();
        let (Some(wanted), Some(got)) = (self.solution.score(), after.score()) else { return Outcome::Wrong };
        let is_close = points_lost(wanted, got, solver) < TOO_CLOSE_TO_REFUSE && !self.is_far_from_best(got);
        let is_written = self.exercise.origin == Origin::Written;
        let task = self.exercise.task.as_deref().unwrap_or_default().to_lowercase();
        let asks_for_mate = task.replace("material", "").contains("mate");
        match (self.exercise.moves_to_win(self.at), got) {
            (Some(most), Score::Mate { winner, moves }) if winner == solver && (moves as usize) < most => {
                Outcome::Equal
            }
            // The author has foreseen this move, and has not taken it for a solution.
            _ if is_written && self.exercise.game.child_with(self.at, play).is_some() => Outcome::Wrong,
            (Some(_), _) if asks_for_mate => Outcome::Wrong,
            _ if !is_close => Outcome::Wrong,
            (None, _) if !is_written && is_good_enough(wanted, got, solver) => Outcome::Equal,
            _ => Outcome::Good,
        }
    }

    fn respond(&self, play: Play, ask: &mut Ask) -> Result<Response, EngineError> {
        let after = self.look_at(play, ask)?;
        let outcome = self.outcome(play, &after);
        let (sentence, reply) = match outcome {
            Outcome::Wrong => self.punishment(play, &after),
            Outcome::Good if self.exercise.moves_to_win(self.at).is_some() => {
                ("But there is a quicker win.".into(), Vec::new())
            }
            Outcome::Good if self.exercise.origin != Origin::Written => {
                ("But another move is a little stronger.".into(), Vec::new())
            }
            Outcome::Good => ("But this puzzle is about another move.".into(), Vec::new()),
            Outcome::Equal => Default::default(),
        };
        Ok(Response { at: self.at, play, outcome, sentence, reply })
    }

    /// What is wrong with a move, without a word of the right one.
    fn punishment(&self, play: Play, after: &Analysis) -> (String, Vec<Play>) {
        let (solver, position) = (self.position().turn(), self.position().after(play));
        if let Some(ending) = position.ending() {
            return (format!("This ends the game ({ending})."), Vec::new());
        }
        let fault = self.attempt(play, after).explain_fault();
        let mut reply = fault.as_ref().map(|fault| fault.refutation.clone()).unwrap_or_default();
        reply.extend(after.best());
        reply.truncate(1);
        let (Some(score), Some(wanted), [_]) = (after.score(), self.solution.score(), &reply[..]) else {
            return Default::default();
        };
        let replies =
            format!("{} replies {}", color_name(!solver), position.spell_line(&reply, Style::default()));
        let standing = Standing::of(score, solver).in_words(solver);
        match fault {
            Some(fault) if fault.sentence.contains(&position.spell_line(&reply, Style::default())) => {
                (fault.sentence, reply)
            }
            Some(fault) => (format!("{} {replies}.", fault.sentence), reply),
            None if Standing::of(score, solver) == Standing::of(wanted, solver) => {
                (format!("{replies}. Then {standing}, but there is a stronger move."), reply)
            }
            None => (format!("{replies}, and {standing}."), reply),
        }
    }
}
