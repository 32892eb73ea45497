//! The viewer's one engine. A mode says what it wants to know, and this keeps the engine on that.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use super::{
    context::Context,
    workers::{AtExit, Running},
};
use crate::{
    engine::{Analyst, AnalystNews, AnalystRequest, EngineChoice, Level, Limit, Question},
    game::SnapshotId,
    library::GameRef,
    rules::{Play, Position},
};

/// Enough to judge a move, and quick enough to wait for.
const GLANCE: Limit = Limit { depth: Some(16), nodes: None, time: Some(Duration::from_millis(500)) };
/// For dozens of positions in a row.
const SKIM: Limit = Limit { depth: Some(13), nodes: None, time: Some(Duration::from_millis(150)) };
const LIVE: Limit = Limit { depth: Some(36), nodes: None, time: None };
const MOVE_PAUSE: Duration = Duration::from_millis(350);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    /// With the time that a clock allows.
    Move(SnapshotId, Level, Option<Duration>),
    Glance(SnapshotId),
    Live(SnapshotId),
    Threat(SnapshotId),
    /// A glance at a position that need not be in the game.
    Score(Box<Position>),
    /// The same, more briefly.
    Skim(Box<Position>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Inquiry {
    /// The game that the query's snapshot is in.
    pub(crate) game: Option<GameRef>,
    pub(crate) query: Query,
}

struct Asked {
    inquiry: Inquiry,
    engine_changes: u64,
    search: Running<AnalystNews>,
}

#[derive(Default)]
pub(crate) struct Thinking {
    asked: Option<Asked>,
    /// A new search waits here until the stopped one has let go.
    analyst: Arc<Mutex<Analyst>>,
    is_idle: Arc<AtomicBool>,
}

impl Drop for Thinking {
    fn drop(&mut self) {
        self.is_idle.store(true, Ordering::Relaxed);
    }
}

impl Inquiry {
    fn request(&self, context: &Context) -> Option<AnalystRequest> {
        let game = || Some(context.workspace.game(self.game?).ok()?.game());
        let question = match &self.query {
            Query::Move(id, level, None) => level.question(game()?, *id),
            Query::Move(id, level, Some(time)) => level.question_within(game()?, *id, *time),
            Query::Glance(id) => Question::at(game()?, *id, GLANCE, 1),
            Query::Live(id) => Question::at(game()?, *id, LIVE, context.settings.engine_lines as usize),
            Query::Threat(id) => Question::about(&game()?[*id].position.after(Play::Null), GLANCE, 1),
            Query::Score(position) => Question::about(position, GLANCE, 1),
            Query::Skim(position) => Question::about(position, SKIM, 1),
        };
        let engine = EngineChoice::new(&context.settings).for_variant(question.position.variant());
        let pause = match self.query {
            Query::Move(_, _, time) => time.map_or(MOVE_PAUSE, |time| MOVE_PAUSE.min(time / 2)),
            _ => Duration::ZERO,
        };
        let is_held_back = matches!(self.query, Query::Move(_, level, _) if level != Level::new(Level::MOST));
        let tables = if is_held_back { None } else { context.settings.syzygy.clone() };
        Some(AnalystRequest { engine, question, tables, pause })
    }
}

impl Thinking {
    pub(crate) fn forget(&mut self) {
        self.asked = None;
    }

    pub(crate) fn follow(&mut self, wanted: Option<Inquiry>, context: &mut Context) {
        let engine_changes = context.choices.engine_changes;
        self.is_idle.store(wanted.is_none(), Ordering::Relaxed);
        self.asked.take_if(|asked| {
            Some(&asked.inquiry) != wanted.as_ref() || asked.engine_changes != engine_changes
        });
        let (None, Some(inquiry)) = (&self.asked, wanted) else { return };
        let Some(request) = inquiry.request(context) else { return };
        let (analyst, is_idle) = (Arc::clone(&self.analyst), Arc::clone(&self.is_idle));
        let search = context.workers.start(AtExit::Wait, move |task, send| {
            let mut analyst = analyst.lock().unwrap_or_else(PoisonError::into_inner);
            analyst.answer(&request, task, &|| is_idle.load(Ordering::Relaxed), &**send);
        });
        self.asked = Some(Asked { inquiry, engine_changes, search });
    }

    /// What has come of the current query.
    pub(crate) fn take_news(&self) -> Option<(Query, AnalystNews)> {
        let asked = self.asked.as_ref()?;
        Some((asked.inquiry.query.clone(), asked.search.take()?))
    }

    /// Live analysis never ends, so nobody waits for it.
    pub(crate) fn is_awaited(&self) -> bool {
        self.asked.as_ref().is_some_and(|asked| !matches!(asked.inquiry.query, Query::Live(_)))
    }
}
