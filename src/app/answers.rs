//! Takes in what the workers have found. Each answer may come at any moment, or too late to matter.

use super::{
    Advance, App, Dialog, ExplorerAnswer, Outcome, Studies, actions::reviewing, context::capitalised,
    modes::Mode,
};
use crate::{
    engine::{Analysis, EngineError, TableError},
    game::Game,
    library::Match,
    review::Findings,
    workspace::{GameRef, Searchable},
};

/// Whether the engine will say more about the same position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Report {
    SoFar,
    Final,
}

impl App {
    /// An answer from the tables has no name.
    pub(crate) fn engine_said(
        &mut self,
        generation: u64,
        name: Option<String>,
        analysis: Analysis,
        report: Report,
    ) {
        let Some(task) = self.thinking.task_of(generation) else { return };
        if name.is_some() {
            self.context.desk.engine_name = name;
        }
        if report == Report::Final || !self.thinking.is_awaited() {
            let done = self.mode.hear(&mut self.context, task, analysis);
            self.context.report(done);
        }
    }

    pub(crate) fn engine_failed(&mut self, generation: u64, error: &EngineError) {
        if self.thinking.task_of(generation).is_some() {
            self.mode.do_without_engine(&mut self.context);
            self.context.warn(capitalised(error));
        }
    }

    pub(crate) fn tables_failed(&mut self, error: &TableError) {
        self.context.warn(format!("{}. The engine takes over", capitalised(error)));
    }

    pub(crate) fn review_advanced(&mut self, generation: u64, done: usize, all: usize) {
        if let Some(review) = reviewing::current(&mut self.context, generation) {
            review.positions_done = done;
            review.positions = all;
        }
    }

    pub(crate) fn review_troubled(&mut self, generation: u64, trouble: String) {
        if let Some(review) = reviewing::current(&mut self.context, generation) {
            review.trouble = Some(capitalised(trouble));
        }
    }

    /// `reviewed` is the game as the engine saw it.
    pub(crate) fn game_reviewed(
        &mut self,
        generation: u64,
        game: GameRef,
        reviewed: &Game,
        findings: Result<Findings, EngineError>,
    ) {
        reviewing::take_findings(&mut self.context, generation, game, reviewed, findings);
    }

    /// Takes the engine's name, or why the review broke off.
    pub(crate) fn review_ended(&mut self, generation: u64, ending: Result<String, String>) {
        reviewing::end(&mut self.context, generation, ending);
    }

    pub(crate) fn search_advanced(&mut self, generation: u64, progress: f64) {
        self.context.listing.advance(generation, progress);
    }

    pub(crate) fn searched(&mut self, generation: u64, games: Searchable, found: Result<Vec<Match>, String>) {
        let done = self.context.listing.take_answer(generation, games, found);
        self.context.report(done);
    }

    pub(crate) fn explorer_advanced(&mut self, generation: u64, progress: f64) {
        if let Mode::Study(study) = &mut self.mode {
            study.explorer_advanced(generation, progress);
        }
    }

    pub(crate) fn explored(&mut self, generation: u64, answer: Result<ExplorerAnswer, String>) {
        if let Mode::Study(study) = &mut self.mode {
            study.explored(&mut self.context, generation, answer);
        }
    }

    pub(crate) fn errand_advanced(&mut self, advance: Advance) {
        if let Some(waiting) = &mut self.context.waiting {
            waiting.advance = advance;
        }
    }

    pub(crate) fn errand_done(&mut self, outcome: Outcome) {
        self.context.waiting = None;
        let done = outcome(&mut self.context);
        self.context.report(done);
    }

    pub(crate) fn cards_counted(&mut self, studies: Studies) {
        self.context.studies = Studies { generation: self.context.next_generation(), ..studies };
    }

    /// More of an open file has been listed.
    pub(crate) fn files_grew(&mut self) {
        self.context.workspace.catch_up();
        let failures: Vec<_> = self.context.workspace.read_failures().collect();
        if !failures.is_empty() {
            self.context.warn(failures.join(". "));
        }
    }

    pub(crate) fn paths_found(&mut self, paths: Vec<String>) {
        if let Some(Dialog::Prompt(prompt)) = self.context.dialogs.last_mut() {
            prompt.suggest_paths(paths);
        }
    }
}
