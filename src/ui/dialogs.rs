//! Menus, prompts, the editor and sheets of text.

use ratatui::{
    layout::{Margin, Position, Rect},
    style::Style,
    text::{Line, Span},
    widgets::{Block, BorderType, Widget},
};
use tui_input::Input;
use unicode_width::UnicodeWidthStr;

use super::{
    canvas::{BOLD, CHOSEN, Canvas, Ink, take_top},
    text::{clipped, padded, scrolled, wrap},
};
use crate::app::{Dialog, Menu, Prompt, PromptKind, Sheet, Target};

const SUGGESTIONS_SHOWN: usize = 8;

pub(super) fn draw(canvas: &mut Canvas, body: Rect, beside: Rect, dialog: &Dialog) {
    let room = |width: u16| if width <= beside.width { beside } else { body };
    match dialog {
        Dialog::Menu(menu) => {
            let rows = menu.items.iter().map(|item| item.label.width() + item.detail.width() + 9);
            let least = menu
                .text
                .lines()
                .map(|line| line.width() + 4)
                .max()
                .unwrap_or(0)
                .min(beside.width.clamp(40, 60).into());
            let width = rows.chain([least, menu.title.width() + 6, 30]).max().unwrap_or(0).min(76) as u16;
            self::menu(canvas, room(width), width, menu);
        }
        Dialog::Prompt(prompt) if matches!(prompt.kind, PromptKind::Command | PromptKind::Palette) => {
            commands(canvas, if prompt.kind == PromptKind::Command { room(40) } else { body }, prompt)
        }
        Dialog::Prompt(prompt) => {
            let width = beside.width.clamp(40, 64);
            self::prompt(canvas, room(width), width, prompt);
        }
        Dialog::Editor(editor) => {
            let width = beside.width.clamp(40, 76);
            let inside = framed(canvas, centred(room(width), width, 14), &editor.title);
            editor.area.render(inside, canvas.buffer);
        }
        Dialog::Sheet(sheet) => self::sheet(canvas, body, sheet),
        Dialog::Setup(_) | Dialog::Overview(..) => {}
    }
}

fn centred(room: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(room.width), height.min(room.height));
    Rect::new(room.x + (room.width - width) / 2, room.y + (room.height - height) * 2 / 5, width, height)
}

/// Draws a box, and returns the room inside it.
fn framed(canvas: &mut Canvas, area: Rect, title: &str) -> Rect {
    canvas.cover(area);
    let title =
        Span::styled(format!(" {} ", clipped(title, usize::from(area.width).saturating_sub(4))), BOLD);
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(canvas.ink(Ink::Accent))
        .title(title)
        .render(area, canvas.buffer);
    area.inner(Margin::new(2, 1))
}

/// Says on the box's lower edge that rows are hidden.
fn more(canvas: &mut Canvas, inside: Rect, top: usize, rows: usize) {
    let (above, below) = (top > 0, top + usize::from(inside.height) < rows);
    if above || below {
        let arrows = format!(" {}{} more ", if above { "↑" } else { "" }, if below { "↓" } else { "" });
        canvas.put_right(
            &mut Rect { y: inside.bottom(), height: 1, ..inside },
            canvas.span(arrows, Ink::Accent),
        );
    }
}

fn menu(canvas: &mut Canvas, room: Rect, width: u16, menu: &Menu) {
    let mut text = wrap(&menu.text, width.min(room.width) - 4);
    text.truncate(usize::from(room.height) / 2);
    text.extend((!text.is_empty()).then(String::new));
    let mut inside =
        framed(canvas, centred(room, width, (text.len() + menu.items.len() + 2) as u16), &menu.title);
    canvas.lines(take_top(&mut inside, text.len() as u16), text.into_iter().map(Line::from));
    let top = scrolled(0, menu.selected, menu.items.len(), inside.height.into());
    for (mut row, (index, item)) in inside.rows().zip(menu.items.iter().enumerate().skip(top)) {
        canvas.hit(row, Target::Row(index));
        let whole = row.outer(Margin::new(1, 0));
        canvas.put(
            &mut row,
            canvas.span(if index < 9 { format!("{} ", index + 1) } else { "  ".into() }, Ink::Accent),
        );
        canvas.put(&mut row, Span::raw(format!("{} ", item.label)));
        canvas.put_right(
            &mut row,
            canvas.span(&item.detail, if item.detail.width() > 8 { Ink::Side } else { Ink::Faint }),
        );
        if index == menu.selected {
            choose(canvas, whole);
        }
    }
    more(canvas, inside, top, menu.items.len());
}

/// Puts a row in inverse video, in one colour.
pub(super) fn choose(canvas: &mut Canvas, row: Rect) {
    canvas.buffer.set_style(row, Style::reset().patch(CHOSEN));
}

/// A line being typed, scrolled so that the cursor is in it.
pub(super) fn input_line(canvas: &mut Canvas, row: Rect, input: &Input) {
    let hidden = input.visual_scroll(usize::from(row.width).saturating_sub(2));
    let mut passed = 0;
    let shown = input.value().chars().skip_while(|&c| {
        let is_hidden = passed < hidden;
        passed += unicode_width::UnicodeWidthChar::width(c).unwrap_or(0);
        is_hidden
    });
    canvas.line(row, Span::styled(shown.collect::<String>(), BOLD));
    canvas.drawn.cursor =
        Some(Position::new(row.x + input.visual_cursor().saturating_sub(hidden) as u16, row.y));
}

fn suggestions(canvas: &mut Canvas, area: Rect, prompt: &Prompt) {
    let top = scrolled(0, prompt.selected.unwrap_or(0), prompt.suggestions.len(), area.height.into());
    for (row, (index, (text, help))) in area.rows().zip(prompt.suggestions.iter().enumerate().skip(top)) {
        let name = text.trim_end_matches('/').rfind('/').map_or(text.as_str(), |folder| &text[folder + 1..]);
        let name = canvas.span(if help.is_empty() { name.into() } else { padded(name, 15) }, Ink::Side);
        canvas.line(row, vec![name, help.into()]);
        canvas.hit(row, Target::Row(index));
        if prompt.selected == Some(index) {
            choose(canvas, row.outer(Margin::new(1, 0)));
        }
    }
    more(canvas, area, top, prompt.suggestions.len());
}

fn prompt(canvas: &mut Canvas, room: Rect, width: u16, prompt: &Prompt) {
    let hint = wrap(&prompt.hint, width.min(room.width) - 4);
    let listed = if prompt.kind == PromptKind::Path { SUGGESTIONS_SHOWN } else { 0 };
    // The top stays where it is while the list grows and shrinks.
    let tallest = centred(room, width, (hint.len() + listed + 3) as u16);
    let area = Rect {
        height: tallest.height.min((hint.len() + listed.min(prompt.suggestions.len()) + 3) as u16),
        ..tallest
    };
    let mut inside = framed(canvas, area, &prompt.title);
    let faint = canvas.ink(Ink::Faint);
    canvas.lines(
        take_top(&mut inside, hint.len() as u16),
        hint.into_iter().map(|line| Line::styled(line, faint)),
    );
    let mut row = take_top(&mut inside, 1);
    canvas.put(&mut row, canvas.span("› ", Ink::Accent));
    input_line(canvas, row, &prompt.input);
    suggestions(canvas, inside, prompt);
}

/// The matching commands, just above the command line.
fn commands(canvas: &mut Canvas, body: Rect, prompt: &Prompt) {
    let height = (prompt.suggestions.len().min(usize::from(body.height / 2)) + 2) as u16;
    if !prompt.suggestions.is_empty() {
        let inside = framed(
            canvas,
            Rect { y: body.bottom() - height, height, width: body.width.min(80), ..body },
            &prompt.title,
        );
        suggestions(canvas, inside, prompt);
    }
}

fn sheet(canvas: &mut Canvas, body: Rect, sheet: &Sheet) {
    let widest = sheet
        .text
        .lines()
        .map(|line| line.width())
        .chain([sheet.title.width() + 2])
        .max()
        .unwrap_or(0)
        .min(79) as u16;
    let mut width = widest.min(body.width - 4);
    let lines = wrap(&sheet.text, width);
    // A long sheet on a wide screen goes in two columns.
    let columns = if lines.len() + 2 > body.height.into() && body.width >= 2 * width + 8 { 2 } else { 1 };
    let rows = lines.len().div_ceil(columns);
    width += 4;
    let inside = framed(
        canvas,
        centred(
            body,
            if width + 8 > body.width { body.width } else { width * columns as u16 },
            rows.min(999) as u16 + 2,
        ),
        &sheet.title,
    );
    let top = sheet.scroll.get().min(rows.saturating_sub(inside.height.into()));
    sheet.scroll.set(top);
    let (heading, keys) = (canvas.ink(Ink::Accent).patch(BOLD), canvas.ink(Ink::Side));
    for (column, lines) in lines.chunks(rows.max(1)).enumerate() {
        let styled = lines.iter().skip(top).map(|line| {
            match (line.strip_prefix("# "), line.trim_start().split_once("  ")) {
                (Some(title), _) => Line::styled(title, heading),
                (_, Some((first, _))) if line.starts_with("  ") => {
                    let (first, rest) = line.split_at(line.len() - line.trim_start().len() + first.len());
                    vec![Span::styled(first, keys), rest.into()].into()
                }
                _ => Line::raw(line),
            }
        });
        canvas.lines(Rect { x: inside.x + column as u16 * width, width: width - 4, ..inside }, styled);
    }
    more(canvas, inside, top, rows);
}
