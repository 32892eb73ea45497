//! A few diagrams of a game, to choose one from.

use crossterm::event::KeyCode;

use crate::{
    app::{Context, Done, board::jump},
    picture::Scene,
    workspace::MoveRef,
};

pub(crate) struct Diagram {
    pub(in crate::app) at: MoveRef,
    pub(crate) scene: Scene,
    pub(crate) caption: String,
}

pub(crate) struct Overview {
    pub(crate) diagrams: Vec<Diagram>,
    pub(crate) selected: usize,
}

impl Overview {
    pub(crate) const COLUMNS: usize = 3;
    pub(crate) const ROWS: usize = 2;

    pub(super) fn key(self, context: &mut Context, code: KeyCode) -> Done {
        let count = self.diagrams.len();
        let selected = match code {
            KeyCode::Char('z' | 'q') => return Ok(()),
            KeyCode::Enter | KeyCode::Char(' ') => {
                let selected = self.selected;
                return self.choose(context, selected);
            }
            KeyCode::Char(digit @ '1'..='9') => return self.choose(context, digit as usize - '1' as usize),
            KeyCode::Right => (self.selected + 1) % count,
            KeyCode::Left => (self.selected + count - 1) % count,
            KeyCode::Up | KeyCode::Down => (self.selected + Self::COLUMNS) % (Self::COLUMNS * Self::ROWS),
            _ => self.selected,
        };
        context.open_dialog(Self { selected: selected.min(count - 1), ..self })
    }

    pub(super) fn choose(self, context: &mut Context, index: usize) -> Done {
        match self.diagrams.get(index) {
            Some(diagram) => jump(context, diagram.at),
            None => context.open_dialog(self),
        }
    }
}
