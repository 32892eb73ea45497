//! Moves that the board shows without writing them into the game.

use super::{BoardView, ExcursionView, state_of};
use crate::{
    game::{Brush, Mark, SnapshotId},
    picture::Scene,
    rules::{Play, Position},
    viewer::{actions::Direction, context::Context},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    EngineLine,
    /// The user chooses the moves, in the explorer or by typing them.
    Looking,
    /// The line that bears out an explanation.
    Proof,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Playback {
    ByHand,
    Running,
    /// The last position gets a second pause, to be taken in.
    Resting,
}

pub(crate) struct Excursion {
    pub(crate) purpose: Purpose,
    /// The snapshot whose position is `start`.
    pub(crate) from: SnapshotId,
    start: Position,
    pub(crate) plays: Vec<Play>,
    /// How many of them are on the board.
    pub(crate) shown: usize,
    playback: Playback,
}

impl Excursion {
    pub(crate) fn new(purpose: Purpose, from: SnapshotId, start: Position, plays: Vec<Play>) -> Self {
        let (shown, playback) = match purpose {
            Purpose::EngineLine => (0, Playback::ByHand),
            Purpose::Looking => (plays.len(), Playback::ByHand),
            // A threat starts with a pass, which shows nothing.
            Purpose::Proof if plays.first() == Some(&Play::Null) => (plays.len().min(2), Playback::Running),
            Purpose::Proof => (plays.len().min(1), Playback::Running),
        };
        Self { purpose, from, start, plays, shown, playback }
    }

    /// Shows one more move, in place of whatever was to come.
    pub(crate) fn further(mut self, play: Play) -> Self {
        self.plays.truncate(self.shown);
        self.plays.push(play);
        Self::new(Purpose::Looking, self.from, self.start, self.plays)
    }

    pub(crate) fn has_left(&self) -> bool {
        self.shown > 0
    }

    pub(crate) fn is_running(&self) -> bool {
        self.playback != Playback::ByHand
    }

    pub(crate) fn position(&self) -> Position {
        let mut position = self.start.clone();
        for &play in &self.plays[..self.shown] {
            position.play(play);
        }
        position
    }

    /// The moves on the board, with their numbers.
    pub(crate) fn spelled(&self, context: &Context) -> String {
        self.start.spell_line(&self.plays[..self.shown], context.style())
    }

    /// All its moves, for a viewer that reads them out.
    pub(crate) fn spelled_whole(&self, context: &Context) -> String {
        self.start.spell_line(&self.plays, context.style())
    }

    /// None once it has been stepped back to the game.
    pub(crate) fn stepped(mut self, direction: Direction) -> Option<Self> {
        self.playback = Playback::ByHand;
        self.shown = direction.step(self.shown).unwrap_or(0).min(self.plays.len());
        (self.has_left() || self.purpose == Purpose::EngineLine).then_some(self)
    }

    /// What autoplay's next beat makes of it. None once it has been played out.
    pub(crate) fn ticked(mut self) -> Option<Self> {
        match self.playback {
            Playback::ByHand => {}
            Playback::Running if self.shown < self.plays.len() => self.shown += 1,
            Playback::Running => self.playback = Playback::Resting,
            Playback::Resting => return None,
        }
        Some(self)
    }

    pub(crate) fn show(&self, context: &Context, view: &mut BoardView) {
        if self.has_left() {
            let position = self.position();
            view.scene = Scene::of_position(&position, context.bottom(), context.settings.theme);
            if let Some((from, to)) = self.plays[self.shown - 1].squares() {
                view.scene.last_move = from.into_iter().chain([to]).collect();
            }
            view.state = state_of(&position);
            view.score_change = None;
            view.excursion = Some(ExcursionView { moves: self.spelled(context), position });
        } else {
            view.scene.marks.clear();
        }
        view.scene
            .marks
            .extend(self.plays.get(self.shown).and_then(|&next| Mark::of_play(next, Brush::Blue)));
    }
}
