//! Looking at moves beyond the cursor, and keeping them.

use super::Study;
use crate::{
    app::{
        Context, Done, Panel,
        board::{Direction, Excursion, Purpose},
        view::BoardView,
    },
    game::BranchAs,
    rules::Play,
};

/// So much of an engine's line is kept, unless the user has stepped into it.
const PLIES_KEPT: usize = 10;

impl Study {
    pub(super) fn look_further(&mut self, context: &Context, play: Play) -> Done {
        let open = self.board.open(context)?;
        let further = match self.excursion.take() {
            Some(excursion) => excursion.further(play),
            None => Excursion::new(Purpose::Looking, open.cursor(), open.position().clone(), vec![play]),
        };
        self.unfocus(context, Panel::Engine);
        self.excursion = Some(further);
        Ok(())
    }

    /// Steps through the excursion while there is one, and else through the game.
    pub(in crate::app) fn step(&mut self, context: &mut Context, direction: Direction) -> Done {
        if let (None, Some(row)) = (&self.excursion, self.chosen_in(Panel::Engine)) {
            self.look_at_engine_line(context, row);
        }
        let Some(excursion) = self.excursion.take() else {
            return self.board.step(context, direction.pick(1, -1));
        };
        self.excursion = excursion.stepped(direction);
        Ok(())
    }

    /// Whether the board shows a position that is not the cursor's.
    pub(in crate::app::modes) fn is_away(&self) -> bool {
        self.excursion.as_ref().is_some_and(Excursion::has_left)
    }

    pub(in crate::app::modes) fn end_excursion(&mut self) {
        self.excursion.take_if(|excursion| excursion.has_left());
    }

    pub(in crate::app::modes) fn is_autoplaying(&self) -> bool {
        self.board.is_autoplaying || self.excursion.as_ref().is_some_and(Excursion::is_running)
    }

    pub(in crate::app::modes) fn tick(&mut self, context: &mut Context) -> Done {
        let Some(running) = self.excursion.take_if(|excursion| excursion.is_running()) else {
            return self.board.tick(context);
        };
        self.excursion = running.ticked();
        Ok(())
    }

    /// Adds the moves as far as they are shown, or else the start of the whole line.
    pub(in crate::app) fn keep_excursion(&mut self, context: &mut Context) -> Done {
        let nothing =
            if self.focus.is_some() { "There is no line to keep yet" } else { "No line is being looked at" };
        let Excursion { mut plays, shown, from, purpose, .. } =
            self.excursion.take().filter(|excursion| !excursion.plays.is_empty()).ok_or(nothing)?;
        if purpose != Purpose::Proof {
            plays.truncate(if shown > 0 { shown } else { PLIES_KEPT });
        }
        self.unfocus(context, Panel::Engine);
        let open = context.workspace.change(self.board.game)?;
        let is_new = open.edit_and_go(|edit| edit.branch(from, &plays, BranchAs::Analysis));
        open.line.set_ply(open.line.ply() - plays.len() + shown);
        context.said(match (is_new, shown) {
            (false, _) => "The game has that line already",
            (true, 0) => "The line is added; Right plays it",
            (true, _) => "The line is added",
        })
    }

    pub(super) fn show_excursion<'a>(&'a self, context: &Context, view: &mut BoardView<'a>) {
        let Some(excursion) = &self.excursion else { return };
        excursion.show(context, view);
        if excursion.has_left() {
            let position = excursion.position();
            self.board.entry.draw_on(&mut view.scene, &position, context.style());
            view.entry = self.board.entry.view(&position, context.style());
        }
    }
}
