//! Text to read. A line that starts with `# ` is a heading, and an indented one starts with a key.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{framed, more};
use crate::{
    app::Sheet,
    ui::{
        areas::centred,
        canvas::{BOLD, Canvas, Ink},
        text::wrap,
    },
};

const WIDEST_LINE: usize = 79;
/// The frame and the margins inside it.
const BORDERS: u16 = 4;

fn styled<'a>(canvas: &Canvas, line: &'a str) -> Line<'a> {
    if let Some(heading) = line.strip_prefix("# ") {
        return Line::styled(heading, canvas.ink(Ink::Accent).patch(BOLD));
    }
    match line.strip_prefix("  ").and_then(|rest| rest.find("  ")) {
        Some(key_end) => {
            let (key, rest) = line.split_at(key_end + 2);
            vec![Span::styled(key, canvas.ink(Ink::Side)), rest.into()].into()
        }
        None => Line::raw(line),
    }
}

pub(super) fn draw(canvas: &mut Canvas, body: Rect, sheet: &Sheet) {
    let widest = sheet.text.lines().map(|line| line.width()).fold(sheet.title.width() + 2, usize::max);
    let text_width = (widest.min(WIDEST_LINE) as u16).min(body.width - BORDERS);
    let column_width = text_width + BORDERS;
    let lines = wrap(&sheet.text, text_width);
    // A long sheet on a wide screen goes in two columns.
    let columns: u16 =
        if lines.len() + 2 > body.height.into() && body.width >= 2 * column_width { 2 } else { 1 };
    let rows = lines.len().div_ceil(columns.into());
    // Slivers of the screen beside the sheet would only distract.
    let width = if column_width + 8 > body.width { body.width } else { column_width * columns };
    let inside = framed(canvas, centred(body, width, rows.min(999) as u16 + 2), &sheet.title);
    let top = sheet.scroll.get().min(rows.saturating_sub(inside.height.into()));
    sheet.scroll.set(top);
    for (lines, column) in lines.chunks(rows.max(1)).zip(0..) {
        let area = Rect { x: inside.x + column * column_width, width: text_width, ..inside };
        for (row, line) in area.rows().zip(lines.iter().skip(top)) {
            canvas.line(row, styled(canvas, line));
        }
    }
    more(canvas, inside, top, rows);
}
