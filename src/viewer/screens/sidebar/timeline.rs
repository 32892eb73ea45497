//! The current line as one row, with its errors and the cursor.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::viewer::{
    board::BoardView,
    canvas::{Canvas, Ink},
    pointer::Target,
};

/// The plies under a column. Plies and columns are both spread evenly over the other.
pub(super) fn plies_at(column: u16, width: u16, plies: usize) -> Range<usize> {
    let edge = |column: u16| usize::from(column) * plies / usize::from(width.max(1));
    edge(column)..edge(column + 1).max(edge(column) + 1)
}

/// The sign for what happened in these plies. A panel's own signs take the place of the errors.
fn sign(view: &BoardView, plies: Range<usize>) -> Option<(&'static str, Ink)> {
    let snapshots = &view.open.line.snapshots()[plies.clone()];
    if !view.timeline.is_empty() {
        let inks = view.timeline.iter().filter(|(id, _)| snapshots.contains(id)).map(|&(_, ink)| ink);
        let ink = inks.max_by_key(|&ink| ink == Ink::Good)?;
        return Some((if ink == Ink::Good { "◆" } else { "◇" }, ink));
    }
    let report = view.open.report();
    let judged = report.plies.get(plies.start..plies.end.min(report.plies.len()))?;
    let on_line = judged.iter().zip(snapshots).filter(|(judged, id)| judged.id == **id);
    let worst = on_line.filter_map(|(judged, _)| judged.verdict).max()?;
    Some(("▲", Ink::of_verdict(worst)))
}

pub(super) fn draw(canvas: &mut Canvas, row: Rect, view: &BoardView) {
    let line = &view.open.line;
    let snapshots = line.snapshots();
    let mut is_past_cursor = false;
    for (cell, column) in row.columns().zip(0..) {
        let plies = plies_at(column, row.width, snapshots.len());
        let is_last = plies.end == snapshots.len();
        // A ply that is several columns wide has its sign in the first. The last has it at the very end.
        let carries_sign = if is_last && plies.start > 0 {
            column + 1 == row.width
        } else {
            column == 0 || plies_at(column - 1, row.width, snapshots.len()) != plies
        };
        let (symbol, ink) = if carries_sign && plies.contains(&line.ply()) {
            is_past_cursor = true;
            ("●", Ink::Accent)
        } else if carries_sign && let Some(sign) = sign(view, plies.clone()) {
            sign
        } else if is_past_cursor {
            ("─", Ink::Faint)
        } else {
            ("━", Ink::Accent)
        };
        canvas.line(cell, canvas.span(symbol, ink));
        canvas.hit(cell, Target::Snapshot(snapshots[if is_last { plies.end - 1 } else { plies.start }]));
    }
}
