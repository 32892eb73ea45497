//! Labels and their values, one on each row.

use ratatui::{layout::Rect, text::Span};
use unicode_width::UnicodeWidthStr;

use super::{framed, input_line, more};
use crate::{
    app::{Form, Target},
    ui::{
        areas::{centred, take_left},
        canvas::{BOLD, CHOSEN, Canvas, Ink},
        text::{padded, scrolled},
    },
};

pub(super) const NARROWEST: u16 = 42;
const LABEL_WIDTH: usize = 12;

pub(super) fn draw(canvas: &mut Canvas, room: Rect, width: u16, form: &Form) {
    let inside = framed(canvas, centred(room, width, form.fields.len().min(999) as u16 + 2), &form.title);
    let top = scrolled(0, form.selected, form.fields.len(), inside.height.into());
    for (mut row, (index, field)) in inside.rows().zip(form.fields.iter().enumerate().skip(top)) {
        let is_selected = index == form.selected;
        let value = field.input.value();
        canvas.hit(row, Target::Row(index));
        let label_style =
            if is_selected { canvas.ink(Ink::Accent).patch(BOLD) } else { canvas.ink(Ink::Faint) };
        canvas.put(&mut row, Span::styled(padded(&field.label, LABEL_WIDTH - 1) + " ", label_style));
        if field.choices.contains(&value) {
            for &choice in field.choices {
                let style = if choice == value { CHOSEN } else { canvas.ink(Ink::Faint) };
                canvas.put(&mut row, Span::styled(format!(" {} ", choice.replace("1/2", "½")), style));
            }
        } else if !is_selected {
            canvas.line(row, value);
        } else {
            input_line(canvas, row, &field.input);
            let typed = take_left(&mut row, value.width().min(999) as u16);
            if form.is_untouched {
                canvas.choose(typed);
            }
            match form.completion() {
                Some(completion) => canvas.line(row, canvas.span(format!("  Tab: {completion}"), Ink::Side)),
                None if value.is_empty() => canvas.line(row, canvas.span(field.example, Ink::Faint)),
                None => {}
            }
        }
    }
    more(canvas, inside, top, form.fields.len());
}
