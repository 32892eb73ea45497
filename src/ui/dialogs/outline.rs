//! A page of findings.

use ratatui::{layout::Rect, style::Style, text::Span};
use unicode_width::UnicodeWidthStr;

use super::{framed, more};
use crate::{
    app::{Outline, OutlineRow, Target},
    ui::{
        areas::{centred, take_top},
        canvas::{BOLD, Canvas, Ink},
        text::wrap,
    },
};

const WIDEST: u16 = 110;
const LEAST_TEXT_WIDTH: u16 = 16;

fn lines_of(row: &OutlineRow, width: u16) -> Vec<String> {
    let for_detail = if row.detail.is_empty() { 0 } else { row.detail.width() as u16 + 2 };
    wrap(&row.text, width.saturating_sub(for_detail).max(LEAST_TEXT_WIDTH))
}

/// A heading has a blank row above it, unless it comes first.
fn height(outline: &Outline, index: usize, width: u16) -> usize {
    let row = &outline.rows[index];
    if row.is_heading { 1 + usize::from(index > 0) } else { lines_of(row, width).len().max(1) }
}

/// The first row to show, so that the chosen one is in view with what stands just above it.
fn top_row(outline: &Outline, inside: Rect) -> usize {
    let rows = &outline.rows;
    let chosen = outline.selected.min(rows.len().saturating_sub(1));
    let section = rows[..chosen].iter().rposition(OutlineRow::leads_somewhere).map_or(0, |link| link + 1);
    let mut used = 0;
    let fitting = (0..rows.len().min(chosen + 1)).rev().take_while(|&index| {
        used += height(outline, index, inside.width);
        used <= inside.height.into()
    });
    outline.top.get().min(section).max(fitting.last().unwrap_or(chosen))
}

pub(super) fn draw(canvas: &mut Canvas, body: Rect, outline: &Outline) {
    let width = body.width.min(WIDEST);
    let first_rows = 0..outline.rows.len().min(body.height.into());
    let wanted: usize = first_rows.map(|index| height(outline, index, width - 4)).sum();
    canvas.cover(body);
    let inside = framed(canvas, centred(body, width, wanted.min(999) as u16 + 2), &outline.title);
    let top = top_row(outline, inside);
    outline.top.set(top);
    let mut area = inside;
    let mut shown = 0;
    for (index, row) in outline.rows.iter().enumerate().skip(top) {
        if row.is_heading && index > top {
            take_top(&mut area, 1);
        }
        if area.is_empty() {
            break;
        }
        shown += 1;
        let lines = if row.is_heading { vec![row.text.clone()] } else { lines_of(row, inside.width) };
        let whole = take_top(&mut area, lines.len().max(1) as u16);
        let mut rest = whole;
        let style = if row.is_heading { canvas.ink(Ink::Accent).patch(BOLD) } else { Style::new() };
        for (number, line) in lines.into_iter().enumerate() {
            let mut cells = take_top(&mut rest, 1);
            if number == 0 && !row.detail.is_empty() {
                let ink = if row.is_heading { Ink::Faint } else { Ink::Side };
                canvas.put_right(&mut cells, canvas.span(&row.detail, ink));
            }
            canvas.line(cells, Span::styled(line, style));
        }
        canvas.hit(whole, Target::Row(index));
        if index == outline.selected {
            canvas.choose(whole);
        }
    }
    let hidden_below = outline.rows.len() - top - shown;
    more(canvas, inside, top, top + usize::from(inside.height) + hidden_below);
}
