//! The progress of work that the user waits for.

use ratatui::layout::Rect;

use super::framed;
use crate::{
    app::Waiting,
    text::printable,
    ui::{
        areas::{centred, take_top},
        canvas::{Canvas, Ink},
    },
};

const WIDTH: u16 = 56;

pub(in crate::ui) fn draw(canvas: &mut Canvas, body: Rect, waiting: &Waiting) {
    let mut inside = framed(canvas, centred(body, WIDTH, 4), &waiting.title);
    let words = match waiting.advance.words.as_str() {
        _ if waiting.is_stopping => "Stopping…",
        "" => "Working…",
        words => words,
    };
    canvas.line(take_top(&mut inside, 1), printable(words).into_owned());
    if let Some(fraction) = waiting.advance.fraction {
        progress_bar(canvas, inside, fraction);
    }
}

pub(in crate::ui) fn progress_bar(canvas: &mut Canvas, mut row: Rect, fraction: f64) {
    let part_of = |whole: usize| ((whole as f64 * fraction) as usize).min(whole);
    canvas.put_right(&mut row, canvas.span(format!("{:>3}%", part_of(100)), Ink::Note));
    let width = usize::from(row.width);
    let done = canvas.span("█".repeat(part_of(width)), Ink::Note);
    canvas.line(row, vec![done, canvas.span("░".repeat(width - part_of(width)), Ink::Faint)]);
}
