//! Looking at moves beyond the cursor, and keeping them.

use super::{Board, BoardView, Excursion, Purpose};
use crate::{
    game::BranchAs,
    rules::{Play, Position},
    viewer::{
        actions::Direction,
        command::Command,
        context::{Context, Done},
    },
};

/// So much of an engine's line is kept, unless the user has stepped into it.
const PLIES_KEPT: usize = 10;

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
