//! A game in a few small diagrams.

use ratatui::layout::{Position, Rect, Size};

use super::{canvas::Canvas, dialogs::choose};
use crate::{
    app::{App, Target},
    game::SnapshotId,
    picture::Scene,
};

const COLUMNS: u16 = 3;
const ROWS: u16 = 2;

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    app: &App,
    points: &[(SnapshotId, String)],
    selected: usize,
) {
    let cell = Size::new(area.width / COLUMNS, area.height / ROWS);
    let geometry = canvas.fit(app.study.position().size(), Size::new(cell.width, cell.height - 2), false);
    // Without room for diagrams, the captions alone are still places to jump to.
    let size = geometry.map_or(Size::new(cell.width - 1, 0), |geometry| geometry.size());
    for ((id, caption), index) in points.iter().zip(0..) {
        let margin = (cell.width - size.width) / 2;
        let origin = Position::new(
            area.x + index % COLUMNS * cell.width + margin,
            area.y + index / COLUMNS * cell.height + 1,
        );
        if let Some(geometry) = geometry {
            canvas.board(
                Scene::of_snapshot(&app.study.game, *id, app.bottom(), app.settings.theme),
                geometry,
                origin,
                false,
            );
        }
        let spill = (caption.chars().count() as u16 + 4).saturating_sub(size.width).div_ceil(2).min(margin);
        let row = Rect::new(origin.x - spill, origin.y + size.height, size.width + margin + spill, 1);
        canvas.line(
            row,
            vec![canvas.span(format!("[{}] ", index + 1), super::canvas::Ink::Accent), caption.into()],
        );
        canvas.hit(Rect::from((origin, size)).union(row), Target::Row(index.into()));
        if usize::from(index) == selected {
            choose(
                canvas,
                Rect { width: size.width.max(caption.chars().count() as u16 + 4).min(row.width), ..row },
            );
        }
    }
}
