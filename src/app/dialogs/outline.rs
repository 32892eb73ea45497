//! A page of findings to read, whose rows lead somewhere: a report, a check, a list of copies.

use std::{cell::Cell, rc::Rc};

use crossterm::event::KeyCode;

use super::{Action, moved};
use crate::app::{Context, Done, PromptKind, commands::open_command_line};

#[derive(Clone)]
pub(crate) struct OutlineRow {
    pub(crate) text: String,
    /// Figures, shown at the right.
    pub(crate) detail: String,
    pub(crate) is_heading: bool,
    run: Option<Action>,
}

impl OutlineRow {
    pub(crate) fn leads_somewhere(&self) -> bool {
        self.run.is_some()
    }
}

#[derive(Clone)]
pub(crate) struct Outline {
    pub(crate) title: String,
    pub(crate) rows: Vec<OutlineRow>,
    pub(crate) selected: usize,
    /// Only the drawing knows how many rows fit, so it keeps this in step.
    pub(crate) top: Cell<usize>,
}

impl Outline {
    pub(in crate::app) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), rows: Vec::new(), selected: 0, top: Cell::new(0) }
    }

    pub(in crate::app) fn heading(&mut self, text: impl Into<String>, detail: impl Into<String>) {
        self.rows.push(OutlineRow { text: text.into(), detail: detail.into(), is_heading: true, run: None });
    }

    pub(in crate::app) fn fact(&mut self, text: impl Into<String>, detail: impl Into<String>) {
        self.rows.push(OutlineRow { text: text.into(), detail: detail.into(), is_heading: false, run: None });
    }

    /// The first such row is chosen to begin with.
    pub(in crate::app) fn link(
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

    pub(super) fn key(mut self, context: &mut Context, code: KeyCode) -> Done {
        match code {
            KeyCode::Enter => {
                let row = self.selected;
                return self.choose(context, row);
            }
            KeyCode::Char(':') => return open_command_line(context, PromptKind::Command),
            _ => {}
        }
        if let Some(row) = moved(self.selected, self.rows.len(), code) {
            let onward = if matches!(code, KeyCode::Up | KeyCode::End) { KeyCode::Up } else { KeyCode::Down };
            let beyond = moved(row, self.rows.len(), onward).unwrap_or(row);
            self.selected = if self.rows[row].is_heading { beyond } else { row };
        }
        context.open_dialog(self)
    }

    pub(super) fn choose(mut self, context: &mut Context, row: usize) -> Done {
        let Some(run) = self.rows.get(row).and_then(|row| row.run.clone()) else {
            return context.open_dialog(self);
        };
        self.selected = row;
        context.last_outline = Some(self);
        run(context)
    }

    /// Takes the number of a row, counted among those that lead somewhere.
    pub(super) fn answer(self, context: &mut Context, line: &str) -> Done {
        let Ok(number) = line.parse::<usize>() else {
            context.last_outline = Some(self);
            return context.then_run(line);
        };
        let mut links = self.rows.iter().enumerate().filter(|(_, row)| row.leads_somewhere());
        let row = number.checked_sub(1).and_then(|index| links.nth(index)).map_or(usize::MAX, |(row, _)| row);
        self.choose(context, row)
    }

    pub(super) fn cancel(self, context: &mut Context) -> Done {
        context.last_outline = Some(self);
        Ok(())
    }
}

pub(in crate::app) fn reopen_outline(context: &mut Context) -> Done {
    let outline = context.last_outline.take().ok_or("There is no report or check to go back to")?;
    context.open_dialog(outline)
}
