//! A line to type, with its suggestions.

use ratatui::layout::{Margin, Rect};

use super::{framed, input_line, more};
use crate::{
    app::{Prompt, PromptKind, Target},
    ui::{
        areas::{centred, take_top},
        canvas::{Canvas, Ink},
        text::{padded, scrolled, wrapped},
    },
};

const PATHS_SHOWN: usize = 8;

fn suggestions(canvas: &mut Canvas, area: Rect, prompt: &Prompt) {
    let top = scrolled(0, prompt.selected.unwrap_or(0), prompt.suggestions.len(), area.height.into());
    for (row, (index, suggestion)) in area.rows().zip(prompt.suggestions.iter().enumerate().skip(top)) {
        let text = suggestion.text.as_str();
        let last_part = text.trim_end_matches('/').rfind('/').map_or(text, |slash| &text[slash + 1..]);
        let name = if suggestion.help.is_empty() { last_part.into() } else { padded(last_part, 15) };
        canvas.line(row, vec![canvas.span(name, Ink::Side), suggestion.help.as_str().into()]);
        canvas.hit(row, Target::Row(index));
        if prompt.selected == Some(index) {
            canvas.choose(row.outer(Margin::new(1, 0)));
        }
    }
    more(canvas, area, top, prompt.suggestions.len());
}

pub(super) fn draw(canvas: &mut Canvas, room: Rect, width: u16, prompt: &Prompt) {
    let fixed_rows = wrapped(&prompt.hint, width.min(room.width) - 4).count() + 3;
    let most_listed = if prompt.kind == PromptKind::Path { PATHS_SHOWN } else { 0 };
    // The top stays where it is while the list grows and shrinks.
    let mut area = centred(room, width, (fixed_rows + most_listed) as u16);
    area.height = area.height.min((fixed_rows + most_listed.min(prompt.suggestions.len())) as u16);
    let mut inside = framed(canvas, area, &prompt.title);
    canvas.paragraph(&mut inside, &prompt.hint, canvas.ink(Ink::Faint));
    let mut row = take_top(&mut inside, 1);
    canvas.put(&mut row, canvas.span("› ", Ink::Accent));
    input_line(canvas, row, &prompt.input);
    suggestions(canvas, inside, prompt);
}

/// The matching commands, just above the command line.
pub(super) fn commands(canvas: &mut Canvas, room: Rect, prompt: &Prompt) {
    if prompt.suggestions.is_empty() {
        return;
    }
    let height = (prompt.suggestions.len().min(usize::from(room.height / 2)) + 2) as u16;
    let area = Rect { y: room.bottom() - height, height, width: room.width.min(80), ..room };
    let inside = framed(canvas, area, &prompt.title);
    suggestions(canvas, inside, prompt);
}
