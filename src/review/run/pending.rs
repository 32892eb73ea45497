//! A game whose review is under way.

use std::{
    collections::HashMap,
    sync::{Arc, mpsc::Sender},
};

use super::{Findings, Review, ReviewedGame};
use crate::{
    engine::{Analysis, EngineError, WhatIf},
    game::Game,
    library::GameRef,
    order::OrderBy,
    review::{
        Attempt, Report, Watcher,
        cache::Answers,
        effort::Plan,
        pool::Pool,
        report::Judged,
        search::{Searched, Stretch, is_in_doubt},
    },
    task::Task,
};

pub(super) struct PendingGame {
    at: GameRef,
    plan: Plan,
    pub(super) answers: Answers,
    /// Whether there are answers that the cache lacks.
    pub(super) has_new_answers: bool,
    /// The stretches that are with the engines.
    pub(super) awaited: usize,
    positions_searched: usize,
    /// The latest look at each position, by its stretch and its ply, for the stretches that were not in the cache.
    looks: HashMap<(usize, usize), Searched>,
    /// Why the engine will not take this game.
    refusal: Option<EngineError>,
}

/// What a worker tells of a stretch.
pub(super) enum News {
    Begun { engine_name: String },
    PositionSearched { stretch: usize, ply: usize, searched: Searched },
    Ended { stretch: usize, outcome: Result<Vec<Searched>, EngineError> },
}

impl PendingGame {
    /// Takes what the cache has.
    pub(super) fn new(review: &Review, at: GameRef, game: Game) -> Self {
        let engine = review.engine.for_variant(game.start().variant());
        let plan = review.effort.plan(engine.node_factor());
        let answers = Answers::recall(&review.cache, game, &engine.identity(), plan);
        let positions_searched = answers.found.iter().flatten().map(Vec::len).sum();
        Self {
            at,
            plan,
            answers,
            has_new_answers: false,
            awaited: 0,
            positions_searched,
            looks: HashMap::new(),
            refusal: None,
        }
    }

    /// Gives the pool the stretches that are missing. Their news comes with `place`, the game's in the run.
    pub(super) fn hand_out(&mut self, pool: &Pool, place: usize, outbox: &Sender<(usize, News)>) {
        let main_line: Vec<_> = self.answers.game.main_line().collect();
        for (stretch, plies) in self.answers.stretches.iter().enumerate() {
            if self.answers.found[stretch].is_some() {
                continue;
            }
            self.awaited += 1;
            let (game, plan, outbox) = (Arc::clone(&self.answers.game), self.plan, outbox.clone());
            let (ids, first_ply) = (main_line[plies.clone()].to_vec(), *plies.start());
            pool.add(move |worker| {
                // The run waits for the end of every stretch, so sending cannot fail.
                let tell = |news| _ = outbox.send((place, news));
                let is_stopped = worker.is_stopped;
                let outcome = worker.with_engine(game.start().variant(), |engine| {
                    tell(News::Begun { engine_name: engine.name.clone() });
                    let on_position = &|index, searched: &Searched| {
                        tell(News::PositionSearched {
                            stretch,
                            ply: first_ply + index,
                            searched: searched.clone(),
                        })
                    };
                    Stretch { game: &game, ids: &ids, engine, is_stopped, on_position }.search(plan)
                });
                tell(News::Ended { stretch, outcome });
            });
        }
    }

    /// The share of the game that the engines have had to work on, which is none for one from the cache.
    pub(super) fn share_searched(&self) -> f64 {
        if self.looks.is_empty() { 0.0 } else { self.share_done() }
    }

    pub(super) fn share_done(&self) -> f64 {
        // A position that two stretches share is searched twice.
        let searches: usize = self.answers.stretches.iter().map(|plies| plies.clone().count()).sum();
        let finished: usize = self.answers.found.iter().flatten().map(Vec::len).sum();
        // What a stretch asks after its last position is about a fifth of its work.
        let fifths = 4 * self.positions_searched + finished;
        fifths as f64 / (5 * searches).max(1) as f64
    }

    /// Tells the scores so far, with the verdicts that are no longer in doubt.
    pub(super) fn show_to(&self, watcher: &Watcher) {
        let (game, settled) = (&*self.answers.game, self.findings());
        // Of two stretches that share a position, the one that looked longer counts, or else the later.
        let mut looks = Vec::from_iter(&self.looks);
        looks.order_by_key(|&(&(stretch, _), searched)| (searched.nodes, stretch));
        let looks: HashMap<usize, &Searched> =
            looks.into_iter().map(|(&(_, ply), searched)| (ply, searched)).collect();
        let long_look = |ply: usize| {
            let Plan::Adaptive(budget) = self.plan else { return None };
            looks.get(&ply).filter(|look| look.nodes >= budget.doubtful).map(|look| &look.analysis)
        };
        let is_settled = |ply: usize| settled[ply].is_some() || long_look(ply).is_some();
        let found = |ply: usize| {
            long_look(ply).or(settled.get(ply)?.as_ref()).or(looks.get(&ply).map(|look| &look.analysis))
        };
        let mut plies = Vec::new();
        for (ply, id) in game.main_line().enumerate() {
            let before = ply.checked_sub(1).and_then(found);
            let attempt =
                before.zip(found(ply)).and_then(|(before, after)| Attempt::in_game(game, id, before, after));
            let sure =
                attempt.filter(|&attempt| is_settled(ply - 1) && is_settled(ply) || !is_in_doubt(attempt));
            let (score, best) = (found(ply).and_then(Analysis::score), before.and_then(Analysis::best));
            plies.push(Judged { id, score, best, verdict: sure.and_then(|attempt| attempt.verdict()) });
        }
        watcher(self.at, Report { plies });
    }

    pub(super) fn take(&mut self, news: News) {
        match news {
            News::Begun { engine_name } => self.answers.engine_name = engine_name,
            News::PositionSearched { stretch, ply, searched } => {
                let is_first = self.looks.insert((stretch, ply), searched).is_none();
                self.positions_searched += usize::from(is_first);
            }
            News::Ended { stretch, outcome } => self.end_stretch(stretch, outcome),
        }
    }

    fn end_stretch(&mut self, stretch: usize, outcome: Result<Vec<Searched>, EngineError>) {
        self.awaited -= 1;
        self.has_new_answers |= outcome.is_ok();
        match outcome {
            Ok(found) => self.answers.found[stretch] = Some(found),
            Err(EngineError::Stopped) => {}
            Err(refusal) => self.refusal = Some(refusal),
        }
        if self.awaited == 0 && self.has_new_answers {
            // A review is no worse for a cache that cannot be written.
            let _ = self.answers.store();
        }
    }

    pub(super) fn into_reviewed(self, review: &Review, task: &Task) -> ReviewedGame {
        let mut findings = self.findings();
        let game = Arc::unwrap_or_clone(self.answers.game);
        for (id, found) in game.main_line().zip(&mut findings) {
            if let Some(analysis) = found {
                review.consult_tables(&game[id].position, analysis, task);
            }
        }
        ReviewedGame { at: self.at, game, findings: self.refusal.map_or(Ok(findings), Err) }
    }

    fn findings(&self) -> Findings {
        let positions = self.answers.stretches.last().map_or(0, |last| last.end() + 1);
        let mut longest: Vec<Option<&Searched>> = vec![None; positions];
        for (plies, found) in self.answers.stretches.iter().zip(&self.answers.found) {
            for (ply, searched) in plies.clone().zip(found.iter().flatten()) {
                // Of two equal searches the later stretch's wins, since its hash was warm.
                if longest[ply].is_none_or(|other| searched.nodes >= other.nodes) {
                    longest[ply] = Some(searched);
                }
            }
        }
        let mut findings =
            Findings::from_iter(longest.into_iter().map(|searched| Some(searched?.analysis.clone())));
        // Only the later stretch has asked about the move from a position that two of them share.
        for (plies, found) in self.answers.stretches.iter().zip(&self.answers.found) {
            if let (Some(shared), Some([first, ..])) = (&mut findings[*plies.start()], found.as_deref()) {
                let is_new = |asked: &&WhatIf| shared.what_ifs.iter().all(|known| known.given != asked.given);
                let new = Vec::from_iter(first.analysis.what_ifs.iter().filter(is_new).cloned());
                shared.what_ifs.extend(new);
            }
        }
        findings
    }
}
