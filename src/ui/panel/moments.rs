//! The positions in which one move was legal, and how it would have done in each.

use ratatui::{layout::Rect, text::Span};

use crate::{
    app::{
        Target,
        view::{BoardView, MomentsView},
    },
    ui::{
        areas::take_left,
        canvas::{BOLD, Canvas, Ink},
        text::{scrolled, signed},
    },
};

pub(super) fn height(moments: &MomentsView) -> u16 {
    1 + moments.moments.len().min(999) as u16
}

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, view: &BoardView, all: &MomentsView) {
    if area.is_empty() {
        return;
    }
    let moments = &all.moments;
    let scored = moments.iter().filter(|moment| moment.timing.is_some()).count();
    let remark =
        if scored < moments.len() { format!("{scored}/{}…", moments.len()) } else { all.answer.clone() };
    canvas.heading(&mut area, &all.title, &remark, Ink::Note);
    let nearest = moments.partition_point(|moment| moment.ply < view.open.line.ply()).min(moments.len() - 1);
    let top = scrolled(0, nearest, moments.len(), area.height.into());
    let label_width = moments.iter().map(|moment| moment.label.chars().count()).max().unwrap_or(0) as u16;
    let timings = moments.iter().filter_map(|moment| moment.timing.as_ref());
    let timing_width = timings.map(|timing| timing.text.len()).max().unwrap_or(0) as u16;
    for (whole, moment) in area.rows().zip(&moments[top..]) {
        let mut row = whole;
        let label = take_left(&mut row, label_width);
        canvas.line(label, moment.label.as_str());
        let score = moment.score.map(signed).unwrap_or_default();
        canvas.put(&mut row, Span::styled(format!("{score:>7} "), BOLD));
        if let Some(timing) = &moment.timing {
            canvas.line(take_left(&mut row, timing_width + 1), canvas.remark(timing));
        }
        if let Some((best, score)) = moment.best.as_ref().filter(|_| row.width > 6) {
            canvas.line(row, canvas.span(format!("{best} {}", signed(*score)), Ink::Faint));
        }
        canvas.hit(whole, Target::Snapshot(moment.snapshot));
        if moment.snapshot == view.open.cursor() {
            canvas.choose(label);
        }
    }
}
