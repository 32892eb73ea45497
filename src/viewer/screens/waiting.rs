//! The progress of work that the user waits for.

use ratatui::layout::Rect;

use crate::{
    task::Progress,
    text::printable,
    viewer::{
        canvas::{Canvas, centred, framed, progress_bar, take_top},
        context::Waiting,
    },
};

const WIDTH: u16 = 56;

pub(crate) fn draw(canvas: &mut Canvas, body: Rect, waiting: &Waiting) {
    let mut inside = framed(canvas, centred(body, WIDTH, 4), &waiting.title);
    let Progress { words, fraction } = waiting.job.task.progress().unwrap_or_default();
    let words = match words.as_str() {
        _ if waiting.job.task.is_stopped() => "Stopping…",
        "" => "Working…",
        words => words,
    };
    canvas.line(take_top(&mut inside, 1), printable(words).into_owned());
    if let Some(fraction) = fraction {
        progress_bar(canvas, inside, fraction);
    }
}
