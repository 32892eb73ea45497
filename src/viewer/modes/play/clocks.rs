//! The clocks of a game under way. Each side's time is in its last move, so a resumed game has it too.

use std::time::Duration;

use shakmaty::{ByColor, Color};

use super::LiveGame;
use crate::{
    game::Clock,
    viewer::{
        board::{SHORT_OF_TIME, ending_at},
        context::{Context, Done},
        workspace::{OpenGame, Stopwatch},
    },
};

impl LiveGame {
    /// What a side had when its turn began.
    fn time_of(&self, open: &OpenGame, clock: Clock, side: Color) -> Duration {
        open.game().clock(open.leaf(), side).unwrap_or(Duration::from_secs(clock.seconds.into()))
    }

    pub(super) fn times_left(&self, open: &OpenGame) -> Option<ByColor<Duration>> {
        let clock = self.playing.seats.clock?;
        let has_flagged = open.game().tags.get("Termination") == Some("time forfeit");
        let on_this_move = if has_flagged { Duration::MAX } else { self.stopwatch.spent() };
        let spent = |side| {
            if open.game()[open.leaf()].position.turn() == side { on_this_move } else { Duration::ZERO }
        };
        Some(ByColor::new_with(|side| self.time_of(open, clock, side).saturating_sub(spent(side))))
    }

    /// What the side to move would have, if it moved now.
    pub(super) fn time_after_move(&self, open: &OpenGame) -> Option<Duration> {
        Some(
            self.times_left(open)?[open.position().turn()]
                + Duration::from_secs(self.playing.seats.clock?.increment.into()),
        )
    }

    pub(super) fn time_for_engine(&self, open: &OpenGame) -> Option<Duration> {
        let clock = self.playing.seats.clock?;
        Some(clock.for_one_move(self.time_of(open, clock, open.position().turn())))
    }

    /// How long until the running clock shows another figure. None while no clock runs, so that nothing wakes then.
    pub(crate) fn until_next_figure(&self, context: &Context) -> Option<Duration> {
        let open = self.board.open(context).ok().filter(|_| self.stopwatch.is_running())?;
        let left = self.times_left(open)?[open.game()[open.leaf()].position.turn()];
        let step = if left <= SHORT_OF_TIME { 100 } else { 1000 };
        Some(Duration::from_millis(1 + left.as_millis() as u64 % step))
    }

    /// Charges the time that has passed, and ends the game if that was the last of it.
    pub(super) fn run_clock(&mut self, context: &mut Context) -> Done {
        let open = self.board.open(context)?;
        let leaf = open.leaf();
        if self.timed_at.replace(leaf) != Some(leaf) {
            self.stopwatch = Stopwatch::default();
        }
        let position = &open.game()[leaf].position;
        let is_over = ending_at(open.game(), leaf).is_some()
            || open.game().is_end(leaf) && open.game().result().is_known();
        let is_engine_idle = self.playing.seats.is_engine(position.turn())
            && (self.is_engine_held || !self.is_engines_turn(open));
        let is_away = !context.dialogs.is_empty() || context.waiting.is_some() || context.is_suspended;
        self.stopwatch.run(self.playing.seats.clock.is_some() && !is_over && !is_engine_idle && !is_away);
        let has_time = is_over || self.times_left(open).is_none_or(|left| !left[position.turn()].is_zero());
        let ending = position.ending_on_time(position.turn());
        context.workspace.look_at(self.board.game)?.time_spent = Some((leaf, self.stopwatch.spent()));
        if has_time {
            return Ok(());
        }
        self.stopwatch.run(false);
        self.board.declare(context, ending)
    }
}
