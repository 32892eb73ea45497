//! Moves that the board shows without writing them into the game, until the user keeps them.

use super::{Board, BoardView, ExcursionView, state_of};
use crate::{
    game::{BranchAs, Brush, Mark, SnapshotId},
    picture::Scene,
    rules::{Play, Position},
    viewer::{
        actions::Direction,
        command::Command,
        context::{Context, Done},
    },
};

/// So much of an engine's line is kept, unless the user has stepped into it.
const PLIES_KEPT: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    EngineLine,
    /// The user chooses the moves, in the explorer or by typing them.
    Looking,
    /// The line that bears out an explanation.
    Proof,
}

pub(crate) struct Excursion {
    pub(crate) purpose: Purpose,
    /// The snapshot whose position is `start`.
    pub(crate) from: SnapshotId,
    start: Position,
    pub(crate) plays: Vec<Play>,
    /// How many of them are on the board.
    pub(crate) shown: usize,
    is_paused: bool,
}

impl Excursion {
    pub(crate) fn new(purpose: Purpose, from: SnapshotId, start: Position, plays: Vec<Play>) -> Self {
        let shown = match purpose {
            Purpose::EngineLine => 0,
            Purpose::Looking => plays.len(),
            // A threat starts with a pass, which shows nothing.
            Purpose::Proof if plays.first() == Some(&Play::Null) => plays.len().min(2),
            Purpose::Proof => plays.len().min(1),
        };
        Self { purpose, from, start, plays, shown, is_paused: purpose != Purpose::Proof }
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
        !self.is_paused && self.shown < self.plays.len()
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
        self.is_paused = true;
        self.shown = direction.step(self.shown).unwrap_or(0).min(self.plays.len());
        (self.has_left() || self.purpose == Purpose::EngineLine).then_some(self)
    }

    /// Autoplay's next beat. The last position stays, so that an Esc meant for the line leaves nothing else.
    pub(crate) fn tick(&mut self) {
        if self.is_running() {
            self.shown += 1;
        }
    }

    /// Pauses the line or plays it on. From its end it starts again, as the game does.
    pub(super) fn toggle_running(&mut self) {
        self.is_paused = self.is_running();
        if self.shown == self.plays.len() {
            self.shown = 1;
        }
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

impl Board {
    /// The position that the board shows.
    pub(crate) fn position(&self, context: &Context) -> Result<Position, String> {
        match &self.excursion {
            Some(excursion) => Ok(excursion.position()),
            None => Ok(self.open(context)?.position().clone()),
        }
    }

    pub(crate) fn look_further(&mut self, context: &Context, play: Play) -> Done {
        let open = self.open(context)?;
        let further = match self.excursion.take() {
            Some(excursion) => excursion.further(play),
            None => Excursion::new(Purpose::Looking, open.cursor(), open.position().clone(), vec![play]),
        };
        self.excursion = Some(further);
        Ok(())
    }

    /// Steps through the excursion while there is one, and else through the game.
    pub(crate) fn step_as_shown(&mut self, context: &mut Context, direction: Direction) -> Done {
        let Some(excursion) = self.excursion.take() else {
            return self.step(context, direction.pick(1, -1));
        };
        self.excursion = excursion.stepped(direction);
        Ok(())
    }

    /// Whether the board shows a position that is not the cursor's.
    pub(crate) fn is_away(&self) -> bool {
        self.excursion.as_ref().is_some_and(Excursion::has_left)
    }

    pub(crate) fn is_playing_by_itself(&self) -> bool {
        self.is_autoplaying || self.excursion.as_ref().is_some_and(Excursion::is_running)
    }

    /// Adds the moves as far as they are shown, or else the start of the whole line.
    pub(crate) fn keep_excursion(&mut self, context: &mut Context) -> Done {
        let nothing =
            if self.focus.is_some() { "There is no line to keep yet" } else { "No line is being looked at" };
        let Excursion { mut plays, shown, from, purpose, .. } =
            self.excursion.take().filter(|excursion| !excursion.plays.is_empty()).ok_or(nothing)?;
        if purpose != Purpose::Proof {
            plays.truncate(if shown > 0 { shown } else { PLIES_KEPT });
        }
        self.unfocus(Command::Engine);
        let open = context.workspace.change(self.game)?;
        let is_new = open.edit_and_go(|edit| edit.branch(from, &plays, BranchAs::Analysis));
        open.line.set_ply(open.line.ply() - plays.len() + shown);
        context.said(match (is_new, shown) {
            (false, _) => "The game has that line already",
            (true, 0) => "The line is added; Right plays it",
            (true, _) => "The line is added",
        })
    }

    pub(crate) fn show_excursion<'a>(&'a self, context: &Context, view: &mut BoardView<'a>) {
        let Some(excursion) = &self.excursion else { return };
        excursion.show(context, view);
        if excursion.has_left() {
            let position = excursion.position();
            self.entry.draw_on(&mut view.scene, &position, context.style());
            view.entry = self.entry.view(&position, context.style());
        }
    }
}
