//! A game whose review is under way.

use std::{
    ops::RangeInclusive,
    sync::{Arc, mpsc::Sender},
};

use super::{
    Findings, Review, ReviewedGame,
    worker::{Assignment, StretchAnswers},
};
use crate::{
    engine::EngineError,
    game::Game,
    library::GameRef,
    review::{
        cache::{Answers, CacheFile},
        effort::Plan,
        search::Searched,
    },
    task::Progress,
};

pub(super) struct PendingGame {
    at: GameRef,
    game: Arc<Game>,
    stretches: Vec<RangeInclusive<usize>>,
    answers: Answers,
    cache: Option<CacheFile>,
    /// Whether there are answers that the cache lacks.
    has_new_answers: bool,
    /// The stretches that are with the engines.
    pub(super) awaited: usize,
    pub(super) positions_searched: usize,
    /// Whether a stretch's doubts are searched again, which is about half of its work.
    looks_twice: bool,
    /// Why the engine will not take this game.
    refusal: Option<EngineError>,
}

impl PendingGame {
    /// Takes what the cache has, and hands the rest to the engines. `place` is the game's in the run.
    pub(super) fn begin(
        review: &Review,
        at: GameRef,
        game: Game,
        place: usize,
        assignments: &Sender<Assignment>,
    ) -> Self {
        let engine = review.engine.for_variant(game.start().variant());
        let plan = review.effort.plan(engine.node_factor());
        let stretches =
            if game.unplayable.is_some() { Vec::new() } else { plan.stretches(game.main_line().count() - 1) };
        let cache =
            review.cache.as_deref().map(|folder| CacheFile::new(folder, &game, &engine.identity(), plan));
        let cached = cache.as_ref().and_then(|cache| cache.load(&game, &stretches));
        let answers = cached
            .unwrap_or_else(|| Answers { stretches: vec![None; stretches.len()], ..Answers::default() });
        let game = Arc::new(game);
        let mut awaited = 0;
        let mut positions_searched = 0;
        for (stretch, (plies, known)) in stretches.iter().zip(&answers.stretches).enumerate() {
            if let Some(known) = known {
                positions_searched += known.len();
            } else if assignments
                .send(Assignment { place, stretch, game: Arc::clone(&game), plies: plies.clone(), plan })
                .is_ok()
            {
                awaited += 1;
            }
        }
        Self {
            at,
            game,
            stretches,
            answers,
            cache,
            has_new_answers: false,
            awaited,
            positions_searched,
            looks_twice: matches!(plan, Plan::Adaptive(_)),
            refusal: None,
        }
    }

    /// Empty while no engine has answered.
    pub(super) fn engine_name(&self) -> &str {
        &self.answers.engine_name
    }

    pub(super) fn progress(&self) -> Progress {
        // A position that two stretches share is searched twice.
        let searches: usize = self.stretches.iter().map(|plies| plies.clone().count()).sum();
        let mut halves = 2 * self.positions_searched;
        if self.looks_twice {
            let finished: usize = self.answers.stretches.iter().flatten().map(Vec::len).sum();
            halves = self.positions_searched + finished;
        }
        Progress::new("", halves, 2 * searches)
    }

    pub(super) fn take(&mut self, stretch: usize, outcome: Result<StretchAnswers, EngineError>) {
        self.awaited -= 1;
        match outcome {
            Ok(StretchAnswers { engine_name, found }) => {
                self.answers.engine_name = engine_name;
                self.answers.stretches[stretch] = Some(found);
                self.has_new_answers = true;
            }
            Err(error) if error.is_fatal() || error == EngineError::Stopped => {}
            Err(refusal) => self.refusal = Some(refusal),
        }
        if self.awaited == 0
            && self.has_new_answers
            && let Some(cache) = &self.cache
        {
            // A review is no worse for a cache that cannot be written.
            let _ = cache.store(&self.game, &self.stretches, &self.answers);
        }
    }

    pub(super) fn into_reviewed(self) -> ReviewedGame {
        let findings = match &self.refusal {
            Some(refusal) => Err(refusal.clone()),
            None => Ok(self.findings()),
        };
        ReviewedGame { at: self.at, game: Arc::unwrap_or_clone(self.game), findings }
    }

    fn findings(&self) -> Findings {
        let positions = self.stretches.last().map_or(0, |last| last.end() + 1);
        let mut longest: Vec<Option<&Searched>> = vec![None; positions];
        for (plies, found) in self.stretches.iter().zip(&self.answers.stretches) {
            for (ply, searched) in plies.clone().zip(found.iter().flatten()) {
                // Of two equal searches the later stretch's wins, since its hash was warm.
                if longest[ply].is_none_or(|other| searched.nodes >= other.nodes) {
                    longest[ply] = Some(searched);
                }
            }
        }
        longest.into_iter().map(|searched| searched.map(|searched| searched.analysis.clone())).collect()
    }
}
