//! The viewer's one engine. A mode says what it wants to know, and this keeps the engine on that.

use std::time::Duration;

use super::{Context, Effect, Thought};
use crate::{
    engine::{EngineChoice, Level, Limit, Question},
    game::SnapshotId,
    rules::{Play, Position},
    workspace::GameRef,
};

/// Enough to judge a move, and quick enough to wait for.
const GLANCE: Limit = Limit { depth: Some(16), nodes: None, time: Some(Duration::from_millis(500)) };
/// For dozens of positions in a row.
const SKIM: Limit = Limit { depth: Some(13), nodes: None, time: Some(Duration::from_millis(150)) };
const LIVE: Limit = Limit { depth: Some(36), nodes: None, time: None };
const MOVE_PAUSE: Duration = Duration::from_millis(350);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Task {
    Move(SnapshotId, Level),
    Glance(SnapshotId),
    Live(SnapshotId),
    Threat(SnapshotId),
    /// A glance at a position that need not be in the game.
    Score(Box<Position>),
    /// The same, more briefly.
    Skim(Box<Position>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Inquiry {
    /// The game that the task's snapshot is in.
    pub(super) game: Option<GameRef>,
    pub(super) task: Task,
}

struct Asked {
    inquiry: Inquiry,
    generation: u64,
    engine_changes: u64,
}

#[derive(Default)]
pub(super) struct Thinking {
    asked: Option<Asked>,
    /// The engine may still be at work for a mode that has ended.
    must_stop: bool,
}

impl Inquiry {
    fn thought(&self, generation: u64, context: &Context) -> Option<Thought> {
        let game = || Some(context.workspace.game(self.game?).ok()?.game());
        let question = match &self.task {
            Task::Move(id, level) => level.question(game()?, *id),
            Task::Glance(id) => Question::at(game()?, *id, GLANCE, 1),
            Task::Live(id) => Question::at(game()?, *id, LIVE, context.settings.engine_lines as usize),
            Task::Threat(id) => Question::about(&game()?[*id].position.after(Play::Null), GLANCE, 1),
            Task::Score(position) => Question::about(position, GLANCE, 1),
            Task::Skim(position) => Question::about(position, SKIM, 1),
        };
        let engine = EngineChoice::new(&context.settings).for_variant(question.position.variant());
        let pause = if matches!(self.task, Task::Move(..)) { MOVE_PAUSE } else { Duration::ZERO };
        let is_held_back = matches!(self.task, Task::Move(_, level) if level != Level::new(Level::MOST));
        let tables = if is_held_back { None } else { context.settings.syzygy.clone() };
        Some(Thought { generation, engine, question, tables, pause })
    }
}

impl Thinking {
    pub(super) fn forget(&mut self) {
        self.must_stop |= self.asked.take().is_some();
    }

    pub(super) fn follow(&mut self, wanted: Option<Inquiry>, context: &mut Context) {
        let engine_changes = context.desk.engine_changes;
        let current = self.asked.as_ref().map(|asked| (&asked.inquiry, asked.engine_changes));
        if !self.must_stop && current == wanted.as_ref().map(|wanted| (wanted, engine_changes)) {
            return;
        }
        let generation = context.next_generation();
        let thought = wanted.as_ref().and_then(|wanted| wanted.thought(generation, context));
        self.must_stop = false;
        self.asked = None;
        if let (Some(inquiry), Some(_)) = (wanted, &thought) {
            self.asked = Some(Asked { inquiry, generation, engine_changes });
        }
        context.effects.push(Effect::Think(thought.map(Box::new)));
    }

    /// The task that an answer belongs to, unless it is stale.
    pub(super) fn task_of(&self, generation: u64) -> Option<Task> {
        let asked = self.asked.as_ref().filter(|asked| asked.generation == generation)?;
        Some(asked.inquiry.task.clone())
    }

    /// Live analysis never ends, so nobody waits for it.
    pub(super) fn is_awaited(&self) -> bool {
        self.asked.as_ref().is_some_and(|asked| !matches!(asked.inquiry.task, Task::Live(_)))
    }
}
