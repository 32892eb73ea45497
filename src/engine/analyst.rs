//! One engine and its tables, kept running from question to question.

use std::{
    cell::Cell,
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use super::{Analysis, Engine, EngineChoice, EngineError, Question, TableError, Tablebase};
use crate::task::Task;

/// Analysis that changes faster than this is not worth a frame.
const REPORT_EVERY: Duration = Duration::from_millis(60);

pub(crate) struct AnalystRequest {
    pub(crate) engine: EngineChoice,
    pub(crate) question: Question,
    /// The folder of tables that answers in the engine's place, where it can.
    pub(crate) tables: Option<PathBuf>,
    /// The least time to take, so that a move can be seen to happen.
    pub(crate) pause: Duration,
}

pub(crate) enum AnalystNews {
    /// An answer from the tables has no engine's name.
    Found {
        engine: Option<String>,
        analysis: Analysis,
        is_final: bool,
    },
    EngineFailed(EngineError),
    TablesFailed(TableError),
}

#[derive(Default)]
pub(crate) struct Analyst {
    /// The engine that is running, and the choice that it was started for.
    engine: Option<(EngineChoice, Engine)>,
    /// The folder of tables that was last asked for, and its tables if they could be opened.
    tables: Option<(PathBuf, Option<Tablebase>)>,
}

impl Analyst {
    /// Works until it has the answer, or the task is stopped. Starting an engine is given up only when
    /// `is_idle`, or stepping fast through a game would never let it finish.
    pub(crate) fn answer(
        &mut self,
        request: &AnalystRequest,
        task: &Task,
        is_idle: &dyn Fn() -> bool,
        tell: &dyn Fn(AnalystNews),
    ) {
        if task.is_stopped() {
            return;
        }
        // For a move to play, the engine goes first: among drawing moves, its choice sets more problems.
        if request.pause.is_zero()
            && let Some(analysis) = self.exact(request, None, tell)
        {
            return tell(AnalystNews::Found { engine: None, analysis, is_final: true });
        }
        let started = match self.engine.take() {
            Some((choice, engine)) if choice == request.engine => Ok(engine),
            _ => Engine::start(&request.engine, is_idle),
        };
        let searched = started.and_then(|mut engine| {
            let searched = self.search(&mut engine, request, task, tell);
            if !searched.as_ref().is_err_and(EngineError::is_fatal) {
                self.engine = Some((request.engine.clone(), engine));
            }
            searched
        });
        if let Some(error) = searched.err().filter(|error| *error != EngineError::Stopped) {
            tell(AnalystNews::EngineFailed(error));
        }
    }

    /// The tables' answer, if they have one.
    fn exact(
        &mut self,
        request: &AnalystRequest,
        engine: Option<&Analysis>,
        tell: &dyn Fn(AnalystNews),
    ) -> Option<Analysis> {
        let folder = request.tables.as_ref()?;
        let tell = |fault| tell(AnalystNews::TablesFailed(fault));
        self.tables.take_if(|(open, _)| open != folder);
        let (_, tables) =
            self.tables.get_or_insert_with(|| (folder.clone(), Tablebase::open(folder).map_err(tell).ok()));
        tables.as_ref()?.consult(&request.question.position, engine, tell)
    }

    fn search(
        &mut self,
        engine: &mut Engine,
        request: &AnalystRequest,
        task: &Task,
        tell: &dyn Fn(AnalystNews),
    ) -> Result<(), EngineError> {
        let began = Instant::now();
        let name = engine.name.clone();
        let found =
            |analysis, is_final| tell(AnalystNews::Found { engine: Some(name.clone()), analysis, is_final });

        let held_back = Cell::new(None);
        let next_report = Cell::new(began + REPORT_EVERY / 2);
        // The engine asks often whether to stop, and each time is a chance to pass on what was held back.
        let should_stop = || {
            if Instant::now() >= next_report.get()
                && let Some(analysis) = held_back.take()
            {
                next_report.set(Instant::now() + REPORT_EVERY);
                found(analysis, false);
            }
            task.is_stopped()
        };
        let analysis = engine
            .search(&request.question, &should_stop, |analysis| held_back.set(Some(analysis.clone())))?;
        while began.elapsed() < request.pause && !task.is_stopped() {
            thread::sleep(Duration::from_millis(10));
        }
        found(self.exact(request, Some(&analysis), tell).unwrap_or(analysis), true);
        Ok(())
    }
}
