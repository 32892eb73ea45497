//! The panels beside a game that is being studied. A new one is a file here, and a row in [`PANELS`].

mod engine;
mod explorer;
mod when;

use ratatui::layout::Rect;

use super::{
    board::{Board, BoardView},
    canvas::Canvas,
    command::{Command, CommandRow},
    context::{Context, Done},
    remark::Hint,
    thinking::Query,
};
use crate::{engine::Analysis, rules::Position};

/// From the top of the screen down.
const PANELS: &[fn() -> Box<dyn Panel>] =
    &[boxed::<engine::EnginePanel>, boxed::<when::WhenPanel>, boxed::<explorer::ExplorerPanel>];

fn boxed<P: Panel + Default + 'static>() -> Box<dyn Panel> {
    Box::<P>::default()
}

/// Each game on the board gets panels of its own.
pub(crate) fn all_panels() -> Vec<Box<dyn Panel>> {
    PANELS.iter().map(|new| new()).collect()
}

/// The commands that panels bring along.
pub(crate) fn commands() -> Vec<CommandRow> {
    let rows = all_panels().into_iter().map(|panel| panel.command());
    rows.filter(|row| matches!(row.command, Command::OfPanel(_))).collect()
}

/// What a panel may look at to show itself.
#[derive(Clone, Copy)]
pub(crate) struct Beside<'a> {
    pub(crate) context: &'a Context,
    pub(crate) board: &'a Board,
    pub(crate) view: &'a BoardView<'a>,
}

pub(crate) struct OpenPanels<'a> {
    pub(crate) context: &'a Context,
    pub(crate) board: &'a Board,
    pub(crate) panels: Vec<&'a dyn Panel>,
}

impl<'a> OpenPanels<'a> {
    pub(crate) fn beside(
        &self,
        view: &'a BoardView<'a>,
    ) -> impl Iterator<Item = (&'a dyn Panel, Beside<'a>)> {
        let beside = Beside { context: self.context, board: self.board, view };
        self.panels.iter().map(move |&panel| (panel, beside))
    }
}

/// The first four functions make a panel that its command opens and closes. The others add to that.
pub(crate) trait Panel {
    /// The command that opens it, which thereby has its key, its help and its place in the menus.
    fn command(&self) -> CommandRow;
    /// How many rows it would like, its heading included.
    fn rows(&self, beside: Beside, width: u16) -> u16;
    /// The area is never empty, but may have fewer rows than it would like.
    fn draw(&self, canvas: &mut Canvas, area: Rect, beside: Beside);
    /// What plain mode says, before it closes the panel. None while that is not known yet.
    fn words(&self, beside: Beside) -> Option<String>;

    fn is_open(&self, context: &Context) -> bool {
        context.shows(self.command().command)
    }

    fn close(&mut self, context: &mut Context) {
        context.show(self.command().command, false);
    }

    fn closes_on_escape(&self) -> bool {
        true
    }

    /// Sees each command first, whether it is open or not. None leaves the command to do the usual.
    fn run(&mut self, _: &mut Context, _: &mut Board, _: Command, _argument: &str) -> Option<Done> {
        None
    }

    /// Follows whatever has just happened, while it is open.
    fn settle(&mut self, _: &mut Context, _: &mut Board) -> Done {
        Ok(())
    }

    /// Whether a worker of its own still has to answer.
    fn is_waiting(&self) -> bool {
        false
    }

    /// Adds its marks to the board, or to the timeline.
    fn mark(&self, _: &Context, _: &Board, _: &mut BoardView) {}

    /// Keys to show in place of the usual ones, if there are any.
    fn hints(&self, _: &Context, _: &Board) -> Vec<Hint> {
        Vec::new()
    }

    /// How many of its rows the arrows choose among. None if it never takes the arrows.
    fn choices(&self, _: &Context, _: &Board) -> Option<usize> {
        None
    }

    /// Enter, or a click, on such a row.
    fn choose(&mut self, _: &mut Context, _: &mut Board, _row: usize) -> Done {
        Ok(())
    }

    /// What it wants the engine to think about.
    fn query(&self, _: &Context, _: &Board) -> Option<Query> {
        None
    }

    /// The engine's answer to a query about a position that is not in the game.
    fn hear(&mut self, _: &Position, _: &Analysis) {}
}
