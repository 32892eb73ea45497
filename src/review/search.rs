//! One engine's work on one stretch of a game.

use std::ops::RangeInclusive;

use super::{
    effort::{Budget, Plan},
    explain::{Attempt, ONLY_MOVE_LEAD, Query, is_obvious},
    formulas::{fall, points_lost},
};
use crate::{
    engine::{Analysis, Engine, EngineError, Limit, Question, WhatIf},
    game::{Game, Score, SnapshotId},
};

/// A verdict is in doubt if a short search puts the fall of Win% between these.
const DOUBTFUL_FALL: RangeInclusive<f64> = 3.0..=19.0;
/// A line that is shorter than this cannot show what an error loses.
const SHORTEST_USEFUL_LINE: usize = 4;
/// A first look for an only move gets this share of the first budget.
const GLANCE_DIVISOR: u64 = 8;

/// An engine's answer for one position, and the nodes that it was given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Searched {
    pub(super) analysis: Analysis,
    pub(super) nodes: u64,
    /// Whether a busy machine cut this search short, or another of its stretch.
    pub(super) was_hurried: bool,
}

pub(super) struct Stretch<'a> {
    pub(super) game: &'a Game,
    /// The stretch's positions, in the order of the game.
    pub(super) ids: &'a [SnapshotId],
    pub(super) engine: &'a mut Engine,
    pub(super) is_stopped: &'a dyn Fn() -> bool,
    /// Called with a position's index for the first look at it, and again for a longer one.
    pub(super) on_position: &'a dyn Fn(usize, &Searched),
}

impl Stretch<'_> {
    /// An answer for each position. It depends on nothing that the engine has searched before.
    pub(super) fn search(mut self, plan: Plan) -> Result<Vec<Searched>, EngineError> {
        self.engine.clear(self.is_stopped)?;
        let mut found = vec![Searched::default(); self.ids.len()];
        // Backwards, the hash already knows how the game went on.
        for (index, &id) in self.ids.iter().enumerate().rev() {
            let nodes = match plan {
                Plan::Flat { nodes } => nodes,
                // Nothing follows the game's last position, so the hash has no help for it.
                Plan::Adaptive(budget) if self.game[id].next().is_none() => budget.doubtful,
                Plan::Adaptive(budget) => budget.first,
            };
            found[index] = self.search_position(index, nodes)?;
            // Doubts are settled on the way, so that the viewer soon has verdicts to show.
            if let Plan::Adaptive(budget) = plan {
                self.settle_doubts(&mut found, index, budget)?;
            }
        }
        if let Plan::Adaptive(budget) = plan {
            self.complete_lines(&mut found)?;
            self.find_only_moves(&mut found, budget)?;
            self.ask_what_ifs(&mut found, budget, |attempt| attempt.queries_on_lines())?;
            self.ask_what_ifs(&mut found, budget, |attempt| attempt.queries_on_lesson())?;
            self.ask_for_choices(&mut found, budget)?;
        }
        for searched in &mut found {
            searched.was_hurried = self.engine.was_hurried;
        }
        Ok(found)
    }

    fn ask(&mut self, index: usize, limit: Limit, lines: usize) -> Result<Analysis, EngineError> {
        let id = self.ids[index];
        if let Some(ending) = final_word(self.game, id) {
            return Ok(ending);
        }
        if (self.is_stopped)() {
            return Err(EngineError::Stopped);
        }
        self.engine.search(&Question::at(self.game, id, limit, lines), self.is_stopped, |_| ())
    }

    fn search_position(&mut self, index: usize, nodes: u64) -> Result<Searched, EngineError> {
        let searched =
            Searched { analysis: self.ask(index, node_limit(nodes), 1)?, nodes, was_hurried: false };
        (self.on_position)(index, &searched);
        Ok(searched)
    }

    /// The move from a position to the next.
    fn attempt<'a>(&'a self, found: &'a [Searched], index: usize) -> Option<Attempt<'a>> {
        let played = *self.ids.get(index + 1)?;
        Attempt::in_game(self.game, played, &found[index].analysis, &found[index + 1].analysis)
    }

    /// Searches longer around the doubtful moves and obscure errors from the position `first` on. A new score may
    /// raise a new doubt.
    fn settle_doubts(
        &mut self,
        found: &mut [Searched],
        first: usize,
        budget: Budget,
    ) -> Result<(), EngineError> {
        let mut last_changed = first;
        loop {
            let is_doubtful = |&index: &usize| {
                let is_unsettled =
                    found[index..].iter().take(2).any(|searched| searched.nodes < budget.doubtful);
                is_unsettled
                    && self
                        .attempt(found, index)
                        .is_some_and(|attempt| is_in_doubt(attempt) || attempt.is_obscure())
            };
            let mut around_doubts =
                (first..=last_changed).rev().filter(is_doubtful).flat_map(|index| [index + 1, index]);
            let Some(index) = around_doubts.find(|&index| found[index].nodes < budget.doubtful) else {
                return Ok(());
            };
            found[index] = self.search_position(index, budget.doubtful)?;
            last_changed = last_changed.max(index);
        }
    }

    /// A search that runs out of nodes just as it changes its mind gives a line of a move or two.
    /// Around an error the line is needed, so the engine is asked to go one ply deeper.
    fn complete_lines(&mut self, found: &mut [Searched]) -> Result<(), EngineError> {
        for index in (0..found.len()).rev() {
            let is_error =
                |index| self.attempt(found, index).is_some_and(|attempt| attempt.verdict().is_some());
            let is_next_to_an_error = is_error(index) || index.checked_sub(1).is_some_and(is_error);
            let Searched { analysis, nodes, .. } = &found[index];
            if is_next_to_an_error && is_cut_short(analysis) {
                let limit = Limit { depth: Some(analysis.depth.saturating_add(1)), ..node_limit(*nodes) };
                let longer = self.ask(index, limit, 1)?;
                if longer.depth >= found[index].analysis.depth && !is_cut_short(&longer) {
                    found[index].analysis = longer;
                }
            }
        }
        Ok(())
    }

    /// Looks briefly at the threats, captures and defences around the errors that are worth tracing.
    fn ask_what_ifs(
        &mut self,
        found: &mut [Searched],
        budget: Budget,
        queries: fn(Attempt) -> Vec<Query>,
    ) -> Result<(), EngineError> {
        for index in (0..found.len() - 1).rev() {
            for Query { given, among } in self.attempt(found, index).map(queries).unwrap_or_default() {
                let position = self.game[self.ids[index]].position.after_line(&given);
                if position.ending().is_some() {
                    continue;
                }
                let question = Question::about(&position, node_limit(budget.what_if), 1).among(among);
                let answer = self.engine.search(&question, self.is_stopped, |_| ())?;
                let line = answer.lines.into_iter().next();
                found[index].analysis.what_ifs.extend(line.map(|line| WhatIf { given, line }));
            }
        }
        Ok(())
    }

    /// Looks at the two best moves on both sides of each obscure error, to see which of them the error depends on.
    fn ask_for_choices(&mut self, found: &mut [Searched], budget: Budget) -> Result<(), EngineError> {
        let is_obscure = |index| self.attempt(found, index).is_some_and(|attempt| attempt.is_obscure());
        let errors = Vec::from_iter((0..found.len()).filter(|&index| is_obscure(index)));
        for index in (0..found.len())
            .rev()
            .filter(|&index| errors.iter().any(|&error| error == index || error + 1 == index))
        {
            let choices = self.ask(index, node_limit(budget.choices), 2)?.lines;
            found[index]
                .analysis
                .what_ifs
                .extend(choices.into_iter().map(|line| WhatIf { given: Vec::new(), line }));
        }
        Ok(())
    }

    /// Adds the second-best line where the move played may have been the only good one.
    fn find_only_moves(&mut self, found: &mut [Searched], budget: Budget) -> Result<(), EngineError> {
        for index in (0..found.len() - 1).rev() {
            let Some(Attempt { tried, previous, before, .. }) = self.attempt(found, index) else { continue };
            if before.best() != Some(tried.play) || is_obvious(tried, previous) {
                continue;
            }
            let (played, mover) = (tried.play, tried.position.turn());
            let stands_alone = |analysis: &Analysis| match &analysis.lines[..] {
                [best, second] if analysis.best() == Some(played) => {
                    points_lost(best.score, second.score, mover) >= ONLY_MOVE_LEAD
                }
                _ => false,
            };
            if !stands_alone(&self.ask(index, node_limit(budget.first / GLANCE_DIVISOR), 2)?) {
                continue;
            }
            let mut closer = self.ask(index, node_limit(budget.doubtful / 2), 2)?;
            if stands_alone(&closer) {
                found[index].analysis.lines.extend(closer.lines.pop());
            }
        }
        Ok(())
    }
}

pub(super) fn node_limit(nodes: u64) -> Limit {
    Limit { nodes: Some(nodes), ..Limit::default() }
}

/// Whether the best line stops before it has shown its point.
fn is_cut_short(analysis: &Analysis) -> bool {
    let Some(line) = analysis.lines.first().filter(|line| !line.plays.is_empty()) else { return false };
    match line.score {
        Score::Mate { moves, .. } => line.plays.len() + 1 < 2 * moves as usize,
        Score::Centipawns(_) | Score::TablebaseWin(_) => line.plays.len() < SHORTEST_USEFUL_LINE,
    }
}

/// The result, if the game ends at `id` by the rules. Engines play on where a draw can be claimed,
/// but a game that stops there without a winner did not.
fn final_word(game: &Game, id: SnapshotId) -> Option<Analysis> {
    if game[id].next().is_some() {
        return None;
    }
    let claimed = if game.result().winner().is_none() { game.claimable_draw(id) } else { None };
    game.ending(id).or(claimed).map(|ending| Analysis::of_outcome(ending.outcome))
}

pub(super) fn is_in_doubt(attempt: Attempt) -> bool {
    let centipawns = |analysis: &Analysis| analysis.score()?.centipawns();
    match (centipawns(attempt.before), centipawns(attempt.after)) {
        (Some(before), Some(after)) if !attempt.is_blameless() => {
            DOUBTFUL_FALL.contains(&fall(before, after, attempt.mover()))
        }
        // A mate on one side of a move may only be one that the other search has not seen yet.
        _ => attempt.verdict().is_some(),
    }
}
