//! A game in a few small diagrams.

use ratatui::layout::{Position, Rect, Size};

use super::canvas::{Canvas, Ink};
use crate::app::{Overview, Target};

pub(super) fn draw(canvas: &mut Canvas, area: Rect, overview: &Overview) {
    let columns = Overview::COLUMNS as u16;
    let cell = Size::new(area.width / columns, area.height / Overview::ROWS as u16);
    for (diagram, index) in overview.diagrams.iter().zip(0..) {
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
        if usize::from(index) == overview.selected {
            canvas.choose(Rect { width: size.width.max(caption_width).min(row.width), ..row });
        }
    }
}
