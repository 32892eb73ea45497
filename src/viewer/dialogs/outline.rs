//! A page of findings to read, whose rows lead somewhere: a report, a check, a list of copies.

use std::{cell::Cell, rc::Rc};

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::{layout::Rect, style::Style, text::Span};
use unicode_width::UnicodeWidthStr;

use super::{accept_or_cancel, moved};
use crate::{
    document::{Section, Shape},
    text::grouped,
    viewer::{
        canvas::{BOLD, BORDERS, Canvas, Ink, centred, framed, more, take_top, wrapped},
        command::Command,
        context::{Action, Context, Dialog, Done, Findings, Request},
        keymap::Keymap,
        listing::Picked,
        pointer::Target,
        remark::Hint,
    },
};

#[derive(Default)]
struct OutlineRow {
    text: String,
    /// Figures, shown at the right.
    detail: String,
    is_heading: bool,
    run: Option<Action>,
    /// For a row that leads to a position: the way to its games.
    games: Option<Action>,
    unfold: Option<Unfold>,
    /// The command whose key chooses this row from anywhere in the outline.
    shortcut: Option<Command>,
}

/// Gives the rows that a folded one stands for.
type Unfold = Rc<dyn Fn() -> Vec<OutlineRow>>;

pub(crate) struct Outline {
    title: String,
    rows: Vec<OutlineRow>,
    selected: usize,
    /// Only the drawing knows how many rows fit, so it keeps this in step.
    top: Cell<usize>,
    /// Whether its rows open their own files, so that it outlasts those that are shown.
    pub(crate) stands_alone: bool,
}

impl Outline {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), rows: Vec::new(), selected: 0, top: Cell::new(0), stands_alone: false }
    }

    pub(crate) fn heading(&mut self, text: impl Into<String>, detail: impl Into<String>) {
        self.rows.push(OutlineRow {
            text: text.into(),
            detail: detail.into(),
            is_heading: true,
            ..OutlineRow::default()
        });
    }

    pub(crate) fn fact(&mut self, text: impl Into<String>, detail: impl Into<String>) {
        self.rows.push(OutlineRow { text: text.into(), detail: detail.into(), ..OutlineRow::default() });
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
        self.rows.push(OutlineRow { text: text.into(), detail: detail.into(), run, ..OutlineRow::default() });
    }

    /// A link that does here what the command does elsewhere.
    pub(crate) fn link_with_key(
        &mut self,
        keymap: &Keymap,
        command: Command,
        text: &str,
        run: impl Fn(&mut Context) -> Done + 'static,
    ) {
        self.link(text, keymap.keys(command), run);
        self.rows.last_mut().into_iter().for_each(|row| row.shortcut = Some(command));
    }

    /// Adds a section of a document. `open` gets the games of the row that is chosen, unless that is about a position.
    pub(crate) fn section(
        &mut self,
        section: &Section,
        open: impl Fn(&mut Context, &Picked) -> Done + Clone + 'static,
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
            let (shown, folded) = rows.split_at(section.shown_of(rows, RANKED_ROWS));
            for (row, number) in shown.iter().zip(1..) {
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
                let open = open.clone();
                let games = (!row.games.is_empty())
                    .then(|| Rc::new(move |context: &mut Context| open(context, &picked)) as Action);
                match (row.board.clone(), games) {
                    (Some(link), games) => {
                        self.link(text, figures, move |context| {
                            context.request(Request::Follow(link.clone().into()))
                        });
                        self.rows.last_mut().into_iter().for_each(|row| row.games = games.clone());
                    }
                    (None, Some(games)) => self.link(text, figures, move |context| games(context)),
                    (None, None) => self.fact(text, figures),
                }
            }
            if !folded.is_empty() {
                self.fold(Section { rows: folded.to_vec(), folded: 0, ..section.clone() }, open.clone());
            }
        }
        if !section.note.is_empty() {
            self.fact(&section.note, "");
        }
    }

    /// One row stands for the rest of a section, and Enter puts those in its place.
    fn fold(&mut self, rest: Section, open: impl Fn(&mut Context, &Picked) -> Done + Clone + 'static) {
        let are_singles = !rest.columns.is_empty() && rest.rows.iter().all(|row| row.games.len() == 1);
        let text = format!(
            "{} more{}…",
            grouped(rest.rows.len()),
            if are_singles { ", of one game each" } else { "" }
        );
        let unfold: Unfold = Rc::new(move || {
            let mut outline = Self::new("");
            outline.section(&Section { note: String::new(), ..rest.clone() }, open.clone());
            outline.rows.into_iter().skip(1).collect()
        });
        self.link(text, "", |_| Ok(()));
        self.rows.last_mut().into_iter().for_each(|row| row.unfold = Some(Rc::clone(&unfold)));
    }

    /// Keeps it, so that one key leads back to it.
    fn leave(self, context: &mut Context) {
        let tab = (!self.stands_alone).then(|| context.workspace.tab());
        context.findings = Some(Findings { dialog: Box::new(self), tab });
    }

    fn choose(self, context: &mut Context, row: usize) -> Done {
        self.follow(context, row, |row| row.run.clone())
    }

    fn follow(mut self, context: &mut Context, row: usize, way: fn(&OutlineRow) -> Option<Action>) -> Done {
        let Some(run) = self.rows.get(row).and_then(way) else { return context.open_dialog(self) };
        self.selected = row;
        if let Some(unfold) = self.rows[row].unfold.clone() {
            self.rows.splice(row..=row, unfold());
            return context.open_dialog(self);
        }
        self.leave(context);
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
    fn key(mut self: Box<Self>, context: &mut Context, key: KeyEvent) -> Done {
        let (code, command) = (key.code, context.keymap.command(key));
        if let Some(row) = self.rows.iter().position(|row| command.is_some() && row.shortcut == command) {
            return self.choose(context, row);
        }
        match code {
            _ if command == Some(Command::GamesHere) => {
                let row = self.selected;
                return self.follow(context, row, |row| row.games.clone());
            }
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
        self.leave(context);
        Ok(())
    }

    /// Takes the number of a row, counted among those that lead somewhere.
    fn answer(self: Box<Self>, context: &mut Context, line: &str) -> Done {
        let for_games = line.strip_suffix(" games");
        let Ok(number) = for_games.unwrap_or(line).parse::<usize>() else {
            self.leave(context);
            return context.request(Request::Line(line.into()));
        };
        let mut links = self.rows.iter().enumerate().filter(|(_, row)| row.run.is_some());
        let row = number.checked_sub(1).and_then(|index| links.nth(index)).map_or(usize::MAX, |(row, _)| row);
        if for_games.is_some() {
            self.follow(context, row, |row| row.games.clone())
        } else {
            self.choose(context, row)
        }
    }

    fn click(self: Box<Self>, context: &mut Context, target: Option<Target>) -> Done {
        match target {
            Some(Target::Row(row)) => self.choose(context, row),
            _ => context.open_dialog(*self),
        }
    }

    fn hints(&self, keymap: &Keymap) -> Vec<Hint> {
        let has_games = self.rows.get(self.selected).is_some_and(|row| row.games.is_some());
        let games = has_games.then(|| Hint::plain(&keymap.hint(Command::GamesHere), "its games"));
        accept_or_cancel([Hint::plain("↑↓", "choose")].into_iter().chain(games).collect(), "open")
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
            // Commas keep a figure from running into a move.
            words += row.text.trim_end();
            words.extend(
                row.detail
                    .split("  ")
                    .map(str::trim)
                    .filter(|figure| !figure.is_empty())
                    .map(|figure| format!(", {figure}")),
            );
        }
        if self.rows.len() > ROWS_IN_WORDS {
            words += &format!("\nAnd {} more rows.", self.rows.len() - ROWS_IN_WORDS);
        }
        let has_games = self.rows.iter().any(|row| row.games.is_some());
        words
            + if has_games {
                "\nType a number for the position, a number and games for its games, or cancel."
            } else {
                "\nType a number, or cancel."
            }
    }
}
