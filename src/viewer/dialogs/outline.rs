//! A page of findings to read, whose rows lead somewhere: a report, a check, a list of copies.

use std::{cell::Cell, rc::Rc};

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::{layout::Rect, style::Style, text::Span};
use unicode_width::UnicodeWidthStr;

use super::{accept_or_cancel, moved};
use crate::{
    document::{Section, Shape},
    viewer::{
        canvas::{BOLD, BORDERS, Canvas, Ink, centred, framed, more, take_top, wrapped},
        command::Command,
        context::{Action, Context, Dialog, Done, Request},
        listing::Picked,
        pointer::Target,
        remark::Hint,
    },
};

struct OutlineRow {
    text: String,
    /// Figures, shown at the right.
    detail: String,
    is_heading: bool,
    run: Option<Action>,
}

pub(crate) struct Outline {
    title: String,
    rows: Vec<OutlineRow>,
    selected: usize,
    /// Only the drawing knows how many rows fit, so it keeps this in step.
    top: Cell<usize>,
}

impl Outline {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), rows: Vec::new(), selected: 0, top: Cell::new(0) }
    }

    pub(crate) fn heading(&mut self, text: impl Into<String>, detail: impl Into<String>) {
        self.rows.push(OutlineRow { text: text.into(), detail: detail.into(), is_heading: true, run: None });
    }

    pub(crate) fn fact(&mut self, text: impl Into<String>, detail: impl Into<String>) {
        self.rows.push(OutlineRow { text: text.into(), detail: detail.into(), is_heading: false, run: None });
    }

    /// The first such row is chosen to begin with.
    pub(crate) fn link(
        &mut self,
        text: impl Into<String>,
        detail: impl Into<String>,
        run: impl Fn(&mut Context) -> Done + 'static,
    ) {
        if self.rows.get(self.selected).is_none_or(|row| row.run.is_none()) {
            self.selected = self.rows.len();
        }
        let run: Option<Action> = Some(Rc::new(run));
        self.rows.push(OutlineRow { text: text.into(), detail: detail.into(), is_heading: false, run });
    }

    /// Adds a section of a document. `open` gets the games of the row that is chosen.
    pub(crate) fn section(
        &mut self,
        section: &Section,
        open: impl Fn(&mut Context, &Picked) -> Done + Copy + 'static,
    ) {
        let width_of = |column: usize| {
            let values = section.rows.iter().filter_map(|row| row.values.get(column));
            values.map(|value| value.to_string().len()).fold(section.columns[column].title.len(), usize::max)
        };
        let widths: Vec<_> = (0..section.columns.len()).map(width_of).collect();
        let in_columns = |cells: Vec<String>| {
            let padded = cells.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}"));
            padded.collect::<Vec<_>>().join("  ")
        };
        let titles = in_columns(section.columns.iter().map(|column| column.title.into()).collect());
        if section.rows.first().is_none_or(|row| row.group.is_none()) {
            self.heading(&section.title, &titles);
        }
        for rows in section.groups() {
            if let Some(group) = &rows[0].group {
                self.heading(format!("{}: {group}", section.title), &titles);
            }
            for (row, number) in rows[..section.shown_of(rows, RANKED_ROWS)].iter().zip(1..) {
                let text = if section.shape == Shape::Numbered {
                    format!("{number}. {}", row.label)
                } else {
                    row.label.replace('\n', "\n  ")
                };
                let figures = in_columns(row.values.iter().map(ToString::to_string).collect());
                let picked = Picked {
                    label: row.label.lines().next().unwrap_or_default().into(),
                    games: row.games.clone(),
                };
                if picked.games.is_empty() {
                    self.fact(text, figures);
                } else {
                    self.link(text, figures, move |context| open(context, &picked));
                }
            }
        }
        if !section.note.is_empty() {
            self.fact(&section.note, "");
        }
    }

    fn choose(mut self, context: &mut Context, row: usize) -> Done {
        let Some(run) = self.rows.get(row).and_then(|row| row.run.clone()) else {
            return context.open_dialog(self);
        };
        self.selected = row;
        context.findings = Some(Box::new(self));
        run(context)
    }
}

/// Of a ranked section, so many rows of each group are shown.
const RANKED_ROWS: usize = 20;
const ROWS_IN_WORDS: usize = 120;

const WIDEST: u16 = 110;
const LEAST_TEXT_WIDTH: u16 = 16;

fn lines_of(row: &OutlineRow, width: u16) -> Vec<String> {
    let for_detail = if row.detail.is_empty() { 0 } else { row.detail.width() as u16 + 2 };
    wrapped(&row.text, width.saturating_sub(for_detail).max(LEAST_TEXT_WIDTH))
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
    let section = rows[..chosen].iter().rposition(|row| row.run.is_some()).map_or(0, |link| link + 1);
    let mut used = 0;
    let fitting = (0..rows.len().min(chosen + 1)).rev().take_while(|&index| {
        used += height(outline, index, inside.width);
        used <= inside.height.into()
    });
    outline.top.get().min(section).max(fitting.last().unwrap_or(chosen))
}

impl Dialog for Outline {
    fn key(mut self: Box<Self>, context: &mut Context, KeyEvent { code, .. }: KeyEvent) -> Done {
        match code {
            KeyCode::Enter => {
                let row = self.selected;
                return self.choose(context, row);
            }
            KeyCode::Char(':') => return context.then_run(Command::Prompt),
            _ => {}
        }
        if let Some(row) = moved(self.selected, self.rows.len(), code) {
            let onward = if matches!(code, KeyCode::Up | KeyCode::End) { KeyCode::Up } else { KeyCode::Down };
            let beyond = moved(row, self.rows.len(), onward).unwrap_or(row);
            self.selected = if self.rows[row].is_heading { beyond } else { row };
        }
        context.open_dialog(*self)
    }

    fn cancel(self: Box<Self>, context: &mut Context) -> Done {
        context.findings = Some(self);
        Ok(())
    }

    /// Takes the number of a row, counted among those that lead somewhere.
    fn answer(self: Box<Self>, context: &mut Context, line: &str) -> Done {
        let Ok(number) = line.parse::<usize>() else {
            context.findings = Some(self);
            return context.request(Request::Line(line.into()));
        };
        let mut links = self.rows.iter().enumerate().filter(|(_, row)| row.run.is_some());
        let row = number.checked_sub(1).and_then(|index| links.nth(index)).map_or(usize::MAX, |(row, _)| row);
        self.choose(context, row)
    }

    fn click(self: Box<Self>, context: &mut Context, target: Option<Target>) -> Done {
        match target {
            Some(Target::Row(row)) => self.choose(context, row),
            _ => context.open_dialog(*self),
        }
    }

    fn hints(&self) -> Vec<Hint> {
        accept_or_cancel(vec![Hint::plain("↑↓", "choose")], "open")
    }

    fn draw(&self, canvas: &mut Canvas, body: Rect, _: Rect) {
        let width = body.width.min(WIDEST);
        let first_rows = 0..self.rows.len().min(body.height.into());
        let wanted: usize = first_rows.map(|index| height(self, index, width - BORDERS)).sum();
        canvas.cover(body);
        let inside = framed(canvas, centred(body, width, wanted.min(999) as u16 + 2), &self.title);
        let top = top_row(self, inside);
        self.top.set(top);
        let mut area = inside;
        let mut shown = 0;
        for (index, row) in self.rows.iter().enumerate().skip(top) {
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
            canvas.choice(whole, Target::Row(index), index == self.selected);
        }
        let hidden_below = self.rows.len() - top - shown;
        more(canvas, inside, top, top + usize::from(inside.height) + hidden_below);
    }

    fn words(&self) -> String {
        let mut words = self.title.clone();
        let mut links = 0;
        for row in self.rows.iter().take(ROWS_IN_WORDS) {
            words.push('\n');
            if row.run.is_some() {
                links += 1;
                words += &format!("{links}: ");
            }
            let figures: Vec<_> = row.detail.split_whitespace().collect();
            words += format!("{} {}", row.text, figures.join(" ")).trim_end();
        }
        if self.rows.len() > ROWS_IN_WORDS {
            words += &format!("\nAnd {} more rows.", self.rows.len() - ROWS_IN_WORDS);
        }
        words + "\nType a number, or cancel."
    }
}
