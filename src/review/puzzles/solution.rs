//! Grows a line for as long as each of the solver's moves is the only one.

use std::ops::Range;

use super::examiner::Look;
use crate::{
    engine::{Analysis, EngineError, is_exact},
    game::Score,
    review::formulas::{points_lost, win_percent},
    rules::{Play, Position},
};

/// Gives the two best moves of a position.
pub(super) type Ask<'a> = dyn FnMut(&Position, Look) -> Result<Analysis, EngineError> + 'a;

/// lichess asks for a lead of 35 points of Win% over the second-best move. A little more is asked
/// here, so that a deeper search still finds 35.
const LEAST_LEAD: f64 = 38.0;
/// A glance that finds a smaller lead is not followed up.
const LEAST_LEAD_AT_A_GLANCE: f64 = 25.0;
const CLOSE_CALL: Range<f64> = 35.0..45.0;
/// In centipawns: the least that counts as a win, and as a game that is saved.
const WINNING: i32 = 200;
const SAVED: i32 = -100;
/// In half-moves. Only a mate may take longer.
const LONGEST_SOLUTION: usize = 9;
const LONGEST_MATE: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Win,
    /// Every other move loses.
    Save,
}

impl Goal {
    fn reached_by(score: Score, position: &Position) -> Option<Self> {
        match score.clamped(position.turn()) {
            WINNING.. => Some(Self::Win),
            SAVED.. => Some(Self::Save),
            _ => None,
        }
    }
}

pub(super) struct Solution {
    pub(super) goal: Goal,
    /// Starts and ends with a move of the solver.
    pub(super) plays: Vec<Play>,
    /// Of the start. Its one line is the solution and then the engine's way to go on.
    pub(super) analysis: Analysis,
}

/// None if the position has no one move that wins or saves the game.
pub(super) fn solve(start: &Position, ask: &mut Ask) -> Result<Option<Solution>, EngineError> {
    if start.legal_moves().len() < 2 {
        return Ok(None);
    }
    let Some(mut analysis) = only_move(start, ask)? else { return Ok(None) };
    let line = &mut analysis.lines[0];
    let Some(goal) = Goal::reached_by(line.score, start) else { return Ok(None) };
    let longest = if line.score.mate().is_some() { LONGEST_MATE } else { LONGEST_SOLUTION };
    let mut position = start.clone();
    let mut seen = vec![start.key()];
    let mut reached = 1;
    let mut plies = 1;
    while reached + 2 <= longest
        && let Some(&[ours, reply]) = line.plays.get(reached - 1..=reached)
    {
        position.play(ours);
        position.play(reply);
        if position.ending().is_some() || seen.contains(&position.key()) {
            break;
        }
        seen.push(position.key());
        let Some(next) = only_move(&position, ask)? else { break };
        if Goal::reached_by(next.lines[0].score, &position) != Some(goal) {
            break;
        }
        line.plays.truncate(reached + 1);
        line.plays.extend(&next.lines[0].plays);
        reached += 2;
        // An exercise does not end on the solver's only legal move, unless that wins.
        if position.legal_moves().len() > 1 || position.is_won_by(line.plays[reached - 1]) {
            plies = reached;
        }
    }
    let plays = line.plays[..plies].to_vec();
    Ok(Some(Solution { goal, plays, analysis }))
}

/// An analysis with one line, whose first move stands alone.
fn only_move(position: &Position, ask: &mut Ask) -> Result<Option<Analysis>, EngineError> {
    let glance = ask(position, Look::Glance)?;
    if lead(position, &glance) < LEAST_LEAD_AT_A_GLANCE {
        return Ok(None);
    }
    let mut analysis = ask(position, Look::Full)?;
    let is_close = CLOSE_CALL.contains(&lead(position, &analysis)) || analysis.best() != glance.best();
    if is_close && !is_exact(&analysis) {
        let second = ask(position, Look::Second)?;
        if second.best() != analysis.best() {
            return Ok(None);
        }
        analysis = second;
    }
    if lead(position, &analysis) < LEAST_LEAD {
        return Ok(None);
    }
    analysis.lines.truncate(1);
    Ok(Some(analysis))
}

/// By how many points of Win% the best move leads. Any mate in one is right, so it has no rival.
fn lead(position: &Position, analysis: &Analysis) -> f64 {
    let Some(best) = analysis.lines.first() else { return 0.0 };
    let Some(play) = best.first_play() else { return 0.0 };
    if position.is_won_by(play) {
        return f64::INFINITY;
    }
    match analysis.lines.get(1) {
        Some(second) => points_lost(best.score, second.score, position.turn()),
        None if position.legal_moves().len() == 1 => win_percent(best.score, position.turn()),
        // An engine that gives one line only cannot show that a move stands alone.
        None => 0.0,
    }
}
