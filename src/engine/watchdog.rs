//! Decides when a search must be told to stop, and when its engine is given up.

use std::time::Duration;

use super::{Limit, collector::Collector};

/// How long an engine may be silent. With the time to stop and to quit, a dead one is named within ten seconds.
pub(super) const PATIENCE: Duration = Duration::from_secs(if cfg!(test) { 2 } else { 7 });
/// How long an engine may take to load a neural network or tables, or to clear a large hash.
pub(super) const LOADING_TIME: Duration = Duration::from_secs(120);
/// How far an engine may run over its `movetime`.
const TIME_SLACK: Duration = Duration::from_millis(500);

/// What a node limit is worth in time, in microseconds a node, for an engine that reports no nodes.
const USUAL_NODE_MICROS: u64 = 2;
/// The same for one that reports them. Only an engine as slow as lc0 needs so long.
const SLOW_NODE_MICROS: u64 = 30;

/// What is known of how an engine treats `go nodes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NodeLimit {
    Untried,
    Obeyed,
    /// The engine is sent no such limit, and is stopped when it has searched enough.
    Ignored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StopReason {
    /// Nobody wants the answer any more.
    Cancelled,
    Silent,
    OverLimit,
    /// The nodes would take too long, or cannot be counted.
    OutOfTime,
}

impl StopReason {
    fn time_to_answer(self) -> Duration {
        match self {
            Self::Cancelled | Self::Silent => PATIENCE / 4,
            Self::OverLimit => PATIENCE,
            Self::OutOfTime => PATIENCE * 2,
        }
    }
}

/// Every time here counts from the `go` command.
pub(super) struct Watchdog {
    limit: Limit,
    node_limit: NodeLimit,
    first_progress: Option<Duration>,
    /// The search is silent if nothing new has come by then.
    silent_at: Duration,
    /// After `stop`, the engine is given up if no move has come by then.
    lost_at: Option<Duration>,
}

impl Watchdog {
    pub(super) fn new(limit: Limit, node_limit: NodeLimit) -> Self {
        Self { limit, node_limit, first_progress: None, silent_at: PATIENCE, lost_at: None }
    }

    pub(super) fn note_progress(&mut self, now: Duration) {
        let started = *self.first_progress.get_or_insert(now);
        // Each depth takes a few times as long as all before it.
        self.silent_at = now + PATIENCE + 3 * now.saturating_sub(started);
    }

    pub(super) fn note_stop(&mut self, reason: StopReason, now: Duration) {
        let lost_at = now + reason.time_to_answer();
        self.lost_at = Some(self.lost_at.map_or(lost_at, |earlier| earlier.min(lost_at)));
    }

    pub(super) fn is_engine_lost(&self, now: Duration) -> bool {
        // An engine that is stopped for its slowness is waited for only while it goes on reporting.
        let has_fallen_silent = now > self.silent_at + PATIENCE / 4;
        self.lost_at.is_some_and(|lost_at| now > lost_at || has_fallen_silent)
    }

    pub(super) fn reason_to_stop(&self, collector: &Collector, now: Duration) -> Option<StopReason> {
        if self.lost_at.is_some() {
            return None;
        }
        if now > self.silent_at {
            return Some(StopReason::Silent);
        }
        let is_too_deep = self.limit.depth.is_some_and(|depth| collector.analysis.depth > depth);
        if is_too_deep || collector.is_over_node_limit() {
            return Some(StopReason::OverLimit);
        }
        // An engine that has said nothing yet may still be getting ready, unless it is known to be quiet.
        let started = match (self.first_progress, self.node_limit) {
            (Some(started), _) => started,
            (None, NodeLimit::Ignored) => Duration::ZERO,
            (None, _) => return None,
        };
        let searched = now.saturating_sub(started);
        if self.limit.time.is_some_and(|time| searched > time + TIME_SLACK) {
            return Some(StopReason::OverLimit);
        }
        let is_out_of_time = self.limit.nodes.is_some_and(|nodes| searched > self.time_for(nodes, collector));
        is_out_of_time.then_some(StopReason::OutOfTime)
    }

    fn time_for(&self, nodes: u64, collector: &Collector) -> Duration {
        let at_pace = |micros: u64| Duration::from_micros(nodes.saturating_mul(micros));
        if collector.nodes.is_some() {
            PATIENCE + at_pace(SLOW_NODE_MICROS)
        } else if self.node_limit == NodeLimit::Ignored {
            PATIENCE / 32 + at_pace(USUAL_NODE_MICROS)
        } else {
            PATIENCE / 2 + at_pace(USUAL_NODE_MICROS)
        }
    }
}
