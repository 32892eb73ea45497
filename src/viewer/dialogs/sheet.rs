//! Text to read, which scrolls.

use std::cell::Cell;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::{
    layout::Rect,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use crate::viewer::{
    canvas::{BOLD, BORDERS, Canvas, Ink, centred, framed, more, wrapped},
    command::Command,
    context::{Context, Dialog, Done},
    keymap::Keymap,
    pointer::Target,
    remark::Hint,
};

const PAGE: isize = 15;

pub(crate) struct Sheet {
    title: String,
    text: String,
    /// Only the drawing knows how far the wrapped text goes, so it keeps this in bounds.
    scroll: Cell<usize>,
}

impl Sheet {
    pub(crate) fn new(title: &str, text: String) -> Self {
        Self { title: title.into(), text, scroll: Cell::new(0) }
    }
}

const WIDEST_LINE: usize = 79;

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

impl Dialog for Sheet {
    /// Any key that does not scroll closes the sheet.
    fn key(self: Box<Self>, context: &mut Context, KeyEvent { code, .. }: KeyEvent) -> Done {
        let rows = match code {
            KeyCode::Up => -1,
            KeyCode::Down => 1,
            KeyCode::PageUp => -PAGE,
            KeyCode::PageDown | KeyCode::Char(' ') => PAGE,
            KeyCode::Home => isize::MIN,
            KeyCode::End => isize::MAX,
            KeyCode::Char(':') => return context.then_run(Command::Prompt),
            _ => return Ok(()),
        };
        self.scroll.set(self.scroll.get().saturating_add_signed(rows));
        context.open_dialog(*self)
    }

    fn click(self: Box<Self>, _: &mut Context, _: Option<Target>) -> Done {
        Ok(())
    }

    fn hints(&self, _: &Keymap) -> Vec<Hint> {
        vec![
            Hint::plain("↑↓ Space", "scroll"),
            Hint::plain(":", "search commands"),
            Hint::key(KeyCode::Esc, "close"),
        ]
    }

    fn takes_a_line(&self) -> bool {
        false
    }

    fn draw(&self, canvas: &mut Canvas, body: Rect, _: Rect) {
        let widest = self.text.lines().map(|line| line.width()).fold(self.title.width() + 2, usize::max);
        let text_width = (widest.min(WIDEST_LINE) as u16).min(body.width - BORDERS);
        let column_width = text_width + BORDERS;
        let lines = wrapped(&self.text, text_width);
        // A long sheet on a wide screen goes in two columns.
        let columns: u16 =
            if lines.len() + 2 > body.height.into() && body.width >= 2 * column_width { 2 } else { 1 };
        let rows = lines.len().div_ceil(columns.into());
        // Slivers of the screen beside the sheet would only distract.
        let width = if column_width + 8 > body.width { body.width } else { column_width * columns };
        let inside = framed(canvas, centred(body, width, rows.min(999) as u16 + 2), &self.title);
        let top = self.scroll.get().min(rows.saturating_sub(inside.height.into()));
        self.scroll.set(top);
        for (lines, column) in lines.chunks(rows.max(1)).zip(0..) {
            let area = Rect { x: inside.x + column * column_width, width: text_width, ..inside };
            for (row, line) in area.rows().zip(lines.iter().skip(top)) {
                canvas.line(row, styled(canvas, line));
            }
        }
        more(canvas, inside, top, rows);
    }

    fn words(&self) -> String {
        format!("{}\n{}", self.title, self.text)
    }
}
