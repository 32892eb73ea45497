//! A few diagrams of a game, to choose one from.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::{Position, Rect, Size};

use super::accept_or_cancel;
use crate::{
    picture::Scene,
    viewer::{
        canvas::{Canvas, Ink},
        context::{Context, Dialog, Done},
        pointer::Target,
        remark::Hint,
        workspace::MoveRef,
    },
};

pub(crate) struct Diagram {
    pub(crate) at: MoveRef,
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

    pub(crate) fn choose(self, context: &mut Context, index: usize) -> Done {
        match self.diagrams.get(index) {
            Some(diagram) => Ok(context.workspace.jump(diagram.at)?),
            None => context.open_dialog(self),
        }
    }
}

impl Dialog for Overview {
    fn key(self: Box<Self>, context: &mut Context, KeyEvent { code, .. }: KeyEvent) -> Done {
        let (current, count) = (self.selected, self.diagrams.len());
        let selected = match code {
            KeyCode::Char('z' | 'q') => return Ok(()),
            KeyCode::Enter | KeyCode::Char(' ') => return self.choose(context, current),
            KeyCode::Char(digit @ '1'..='9') => return self.choose(context, digit as usize - '1' as usize),
            KeyCode::Right => (current + 1) % count,
            KeyCode::Left => (current + count - 1) % count,
            KeyCode::Up | KeyCode::Down => (current + Self::COLUMNS) % (Self::COLUMNS * Self::ROWS),
            _ => current,
        };
        context.open_dialog(Self { selected: selected.min(count - 1), ..*self })
    }

    fn click(self: Box<Self>, context: &mut Context, target: Option<Target>) -> Done {
        match target {
            Some(Target::Row(row)) => self.choose(context, row),
            _ => context.open_dialog(*self),
        }
    }

    fn hints(&self) -> Vec<Hint> {
        accept_or_cancel(vec![Hint::plain("←→", "or a number")], "go there")
    }

    fn fills_screen(&self) -> bool {
        true
    }

    fn takes_a_line(&self) -> bool {
        false
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: Rect) {
        let columns = Self::COLUMNS as u16;
        let cell = Size::new(area.width / columns, area.height / Self::ROWS as u16);
        for (diagram, index) in self.diagrams.iter().zip(0..) {
            let geometry = canvas.fit(diagram.scene.size(), Size::new(cell.width, cell.height - 2), false);
            // Without room for diagrams, the captions alone are still places to jump to.
            let size = geometry.map_or(Size::new(cell.width - 1, 0), |geometry| geometry.size());
            let margin = (cell.width - size.width) / 2;
            let origin = Position::new(
                area.x + index % columns * cell.width + margin,
                area.y + index / columns * cell.height + 1,
            );
            if let Some(geometry) = geometry {
                canvas.board(diagram.scene.clone(), geometry, origin, false);
            }
            let caption_width = diagram.caption.chars().count() as u16 + 4;
            let spill = caption_width.saturating_sub(size.width).div_ceil(2).min(margin);
            let row = Rect::new(origin.x - spill, origin.y + size.height, size.width + margin + spill, 1);
            canvas.line(
                row,
                vec![canvas.span(format!("[{}] ", index + 1), Ink::Accent), diagram.caption.as_str().into()],
            );
            canvas.hit(Rect::from((origin, size)).union(row), Target::Row(index.into()));
            if usize::from(index) == self.selected {
                canvas.highlight(Rect { width: size.width.max(caption_width).min(row.width), ..row });
            }
        }
    }

    fn words(&self) -> String {
        let captions: Vec<_> = self.diagrams.iter().map(|diagram| diagram.caption.as_str()).collect();
        format!("The turning points; type a move's number to go there.\n{}", captions.join("\n"))
    }
}
