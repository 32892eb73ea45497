//! Giving keys and commands to the panels beside the board.

use crossterm::event::KeyCode;

use super::Study;
use crate::viewer::{
    actions::options,
    board::{Focus, Purpose},
    command::Command,
    context::{Context, Done},
    dialogs::moved,
    panels::Panel,
};

impl Study {
    pub(crate) fn open_panels<'a>(&'a self, context: &'a Context) -> impl Iterator<Item = &'a dyn Panel> {
        self.panels.iter().map(Box::as_ref).filter(|panel| panel.is_open(context))
    }

    fn place_of(&self, panel: Command) -> Option<usize> {
        self.panels.iter().position(|own| own.command().command == panel)
    }

    /// Unless a panel has its own use for its command, that opens and closes it.
    pub(super) fn run_in_panels(
        &mut self,
        context: &mut Context,
        command: Command,
        argument: &str,
    ) -> Option<Done> {
        if let Some(done) =
            self.panels.iter_mut().find_map(|panel| panel.run(context, &mut self.board, command, argument))
        {
            return Some(done);
        }
        if self.panels[self.place_of(command)?].is_open(context) {
            self.close_panel(context, command);
        } else {
            context.show(command, true);
        }
        Some(Ok(()))
    }

    pub(crate) fn close_panel(&mut self, context: &mut Context, panel: Command) {
        if let Some(place) = self.place_of(panel) {
            self.panels[place].close(context);
        }
    }

    pub(super) fn settle_panels(&mut self, context: &mut Context) -> Done {
        let mut settled = Ok(());
        for panel in &mut self.panels {
            if panel.is_open(context) {
                settled = settled.and(panel.settle(context, &mut self.board));
            }
            if !panel.is_open(context) {
                self.board.unfocus(panel.command().command);
            }
        }
        settled
    }

    pub(super) fn cycle_focus(&mut self, context: &Context) -> Done {
        let choosing =
            self.open_panels(context).filter(|panel| panel.choices(context, &self.board).is_some());
        let panels: Vec<_> = choosing.map(|panel| panel.command().command).collect();
        if panels.is_empty() {
            return Err("Turn on the engine or the explorer first".into());
        }
        let current = panels.iter().position(|&panel| self.board.chosen_in(panel).is_some());
        self.board.focus =
            panels.get(current.map_or(0, |current| current + 1)).map(|&panel| Focus { panel, row: 0 });
        Ok(())
    }

    /// None for a key that the panel with the arrows has no use for.
    pub(crate) fn panel_key(&mut self, context: &mut Context, code: KeyCode) -> Option<Done> {
        let Focus { panel, row } = self.board.focus?;
        match code {
            KeyCode::Enter => return Some(self.choose(context, panel, row)),
            KeyCode::Esc => {
                if self.board.excursion.take_if(|excursion| excursion.purpose == Purpose::Looking).is_none() {
                    self.board.focus = None;
                }
            }
            KeyCode::Up | KeyCode::Down => {
                let rows = self.panels[self.place_of(panel)?].choices(context, &self.board)?;
                self.board.focus = Some(Focus { panel, row: moved(row, rows, code).unwrap_or(0) });
            }
            _ => return None,
        }
        Some(Ok(()))
    }

    pub(crate) fn choose(&mut self, context: &mut Context, panel: Command, row: usize) -> Done {
        let Some(place) = self.place_of(panel) else { return Ok(()) };
        self.board.focus = Some(Focus { panel, row });
        self.panels[place].choose(context, &mut self.board, row)
    }

    /// Closes whatever was opened over the game last, and else opens the menu.
    pub(crate) fn escape(&mut self, context: &mut Context) -> Done {
        if self.why_at.take().is_some() | self.board.excursion.take().is_some() {
            return Ok(());
        }
        match self.panels.iter_mut().find(|panel| panel.is_open(context) && panel.closes_on_escape()) {
            Some(panel) => panel.close(context),
            None => options::menu(context)?,
        }
        Ok(())
    }
}
