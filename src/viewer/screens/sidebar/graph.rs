//! The evaluation graph with each player's figures, or the progress of the review that will give them.

use ratatui::{layout::Rect, style::Style, text::Span};
use shakmaty::Color;
use strum::VariantArray;

use super::timeline::plies_at;
use crate::{
    game::nag_symbol,
    review::{Side, Verdict, win_percent},
    rules::color_name,
    viewer::{
        board::BoardView,
        canvas::{BOLD, Canvas, ColorDepth, Ink, progress_bar, shade, take_top},
        command::Command,
        context::Reviewing,
        pointer::Target,
    },
};

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const TALLEST: u16 = 9;
/// From this height on, each player has a row of figures.
const ROWS_WITH_FIGURES: u16 = 5;

/// Fills a column that is one cell wide from the bottom, with a side's share of the chances.
pub(crate) fn share_column(canvas: &mut Canvas, area: Rect, percent: f64, side: Color, is_cursor: bool) {
    let depth = canvas.look.depth;
    let (white, black) = if is_cursor {
        (shade([240, 190, 100], 215), shade([150, 95, 15], 94))
    } else {
        (shade([215; 3], 188), shade([70; 3], 238))
    };
    let color_of = |side: Color| side.fold_wb(white, black).at(depth);
    let eighths = (percent / 100.0 * f64::from(area.height * 8)).round() as u16;
    for (row, below) in area.rows().rev().zip((0..).step_by(8)) {
        let filled = usize::from(eighths.saturating_sub(below).min(8));
        let cell = if depth == ColorDepth::None {
            Span::raw(if is_cursor { "│" } else { EIGHTHS[filled] })
        } else if filled == 8 {
            // A background fills its cell without the seams that some fonts leave between blocks.
            Span::styled(" ", Style::new().bg(color_of(side)))
        } else {
            Span::styled(EIGHTHS[filled], Style::new().fg(color_of(side)).bg(color_of(!side)))
        };
        canvas.line(row, cell);
    }
}

pub(super) fn height(view: &BoardView) -> u16 {
    if view.opponent.is_none() && view.open.report().has_scores() {
        TALLEST
    } else if view.review.is_some() {
        2
    } else {
        0
    }
}

fn progress(canvas: &mut Canvas, area: &mut Rect, review: &Reviewing) {
    let (title, stops) = (review.in_words(), format!("{} stops", canvas.keymap.hint(Command::Review)));
    let has_room = title.len() + stops.len() + 2 <= area.width.into();
    canvas.heading(area, &title, if has_room { &stops } else { "" }, Ink::Note);
    progress_bar(
        canvas,
        take_top(area, 1),
        review.job.task.progress().and_then(|progress| progress.fraction).unwrap_or(0.0),
    );
}

fn accuracy(side: Side) -> String {
    side.accuracy.map_or("–".into(), |accuracy| format!("{accuracy:.0}%"))
}

fn figures_row(canvas: &mut Canvas, row: Rect, color: Color, side: Side) {
    let mut spans =
        vec![format!("{} ", color_name(color)).into(), Span::styled(format!("{:>4}", accuracy(side)), BOLD)];
    if row.width >= 39 {
        spans.push(canvas.span(format!("  loss {:<4}", side.acpl.unwrap_or(0)), Ink::Faint));
    }
    for (verdict, count) in
        Verdict::VARIANTS.iter().copied().zip([side.inaccuracies, side.mistakes, side.blunders])
    {
        let name =
            if row.width > 64 { format!("{}:", verdict.into_str()) } else { nag_symbol(verdict.nag()) };
        let ink = if count > 0 { Ink::of_verdict(verdict) } else { Ink::Faint };
        spans.push(canvas.span(format!(" {name} {count:<2}"), ink));
    }
    canvas.line(row, spans);
}

fn figures(canvas: &mut Canvas, area: &mut Rect, view: &BoardView) {
    let has_rows = area.height >= ROWS_WITH_FIGURES;
    let title = match view.open.report().shortfall() {
        Some(part) => format!("Only {part}"),
        None if has_rows => "Accuracy".into(),
        None => {
            let [white, black] = [Color::White, Color::Black].map(|color| accuracy(view.open.figures(color)));
            format!("White {white}, Black {black}")
        }
    };
    let keys = format!(
        "{} {} errors",
        canvas.keymap.hint(Command::PreviousError),
        canvas.keymap.hint(Command::NextError)
    );
    let fits = title.chars().count() + keys.len() + 2 <= area.width.into();
    canvas.heading(area, &title, if fits { &keys } else { "" }, Ink::Faint);
    if has_rows {
        for color in [Color::White, Color::Black] {
            figures_row(canvas, take_top(area, 1), color, view.open.figures(color));
        }
    }
}

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, view: &BoardView) {
    if area.is_empty() {
        return;
    }
    match view.review {
        Some(review) => progress(canvas, &mut area, review),
        None => figures(canvas, &mut area, view),
    }
    let plies = &view.open.report().plies;
    let here = view.open.line.ply();
    for (column, index) in area.columns().zip(0..) {
        let under = plies_at(index, area.width, plies.len());
        let shown = &plies[if under.contains(&here) { here } else { under.end - 1 }];
        if let Some(score) = shown.score {
            let is_cursor = shown.id == view.open.cursor();
            share_column(canvas, column, win_percent(score, Color::White), Color::White, is_cursor);
        }
        canvas.hit(column, Target::Snapshot(shown.id));
    }
}
