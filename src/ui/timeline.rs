//! The timeline, and over it the evaluation graph with each player's figures.

use ratatui::{layout::Rect, text::Span};
use shakmaty::Color;

use super::{
    ColorDepth, Memory,
    canvas::{BOLD, Canvas, Ink, take_top},
    game::share_style,
};
use crate::{
    app::{App, Target},
    review::{Verdict, win_percent},
    rules::color_name,
};

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

/// The plies under a column. Plies and columns are both spread evenly over the other.
fn plies_at(column: u16, width: u16, plies: usize) -> std::ops::Range<usize> {
    let edge = |column: u16| usize::from(column) * plies / usize::from(width.max(1));
    edge(column)..edge(column + 1).max(edge(column) + 1)
}

/// Fills a one-cell column from the bottom with a side's share.
pub(super) fn column(canvas: &mut Canvas, area: Rect, eighths: u16, side: Color, is_marked: bool) {
    for (row, below) in area.rows().rev().zip((0..).step_by(8)) {
        let filled = EIGHTHS[usize::from(eighths.saturating_sub(below).min(8))];
        let symbol = if is_marked && canvas.look.depth == ColorDepth::None { "│" } else { filled };
        // A background fills its cell without the seams that some fonts leave between blocks.
        let (symbol, side) = if symbol == "█" && canvas.look.depth != ColorDepth::None {
            (" ", !side)
        } else {
            (symbol, side)
        };
        canvas.line(row, Span::styled(symbol, share_style(canvas.look.depth, side, is_marked)));
    }
}

pub(super) fn draw(canvas: &mut Canvas, row: Rect, app: &App) {
    let (line, report) = (&app.study.line, app.study.report());
    let (snapshots, mut has_knob) = (line.snapshots(), false);
    for (cell, column) in row.columns().zip(0..) {
        let plies = plies_at(column, row.width, snapshots.len());
        // A ply that is several columns wide has its marks in one: the last, at the very end.
        let is_last = plies.end == snapshots.len();
        let is_its_place = if is_last && plies.start > 0 {
            column + 1 == row.width
        } else {
            column == 0 || plies_at(column - 1, row.width, snapshots.len()) != plies
        };
        let judged = report.plies.get(plies.start..plies.end.min(report.plies.len())).unwrap_or_default();
        let worst = judged
            .iter()
            .zip(&snapshots[plies.clone()])
            .filter(|(judged, id)| judged.id == **id)
            .filter_map(|(judged, _)| judged.verdict)
            .max();
        let is_knob = is_its_place && plies.contains(&line.ply());
        let (symbol, ink) = match worst.filter(|_| is_its_place) {
            _ if is_knob => ("●", Ink::Accent),
            Some(verdict) => ("▲", Ink::of_verdict(verdict)),
            None if has_knob => ("─", Ink::Faint),
            None => ("━", Ink::Accent),
        };
        has_knob |= is_knob;
        canvas.line(cell, canvas.span(symbol, ink));
        canvas.hit(cell, Target::Snapshot(snapshots[if is_last { plies.end - 1 } else { plies.start }]));
    }
}

pub(super) fn graph_height(app: &App, is_tall: bool) -> u16 {
    match app.study.report().has_scores() {
        true if is_tall => 9,
        true => 5,
        false => 2 * u16::from(app.reviewing.progress.is_some()),
    }
}

pub(super) fn graph(canvas: &mut Canvas, mut area: Rect, app: &App, memory: &mut Memory) {
    let (study, report) = (&app.study, app.study.report());
    if area.is_empty() {
        return;
    }
    if let Some((done, all)) = app.reviewing.progress {
        let (finished, games) = app.reviewing.games;
        let title = if games > 1 {
            format!("Reviewing game {} of {games}", (finished + 1).min(games))
        } else {
            "Reviewing".into()
        };
        canvas.heading(&mut area, &title, &format!("{} stops", app.keymap.hint("review")), Ink::Note);
        let mut row = take_top(&mut area, 1);
        canvas.put_right(&mut row, canvas.span(format!("{:>3}%", 100 * done / all.max(1)), Ink::Note));
        let filled = usize::from(row.width) * done / all.max(1);
        canvas.line(
            row,
            vec![
                canvas.span("█".repeat(filled), Ink::Note),
                canvas.span("░".repeat(usize::from(row.width) - filled), Ink::Faint),
            ],
        );
    } else if area.height > 3 {
        canvas.heading(
            &mut area,
            &report.shortfall().map_or("Accuracy".into(), |part| format!("Only {part}")),
            &format!("{} {} errors", app.keymap.hint("previous-error"), app.keymap.hint("next-error")),
            Ink::Faint,
        );
        memory.summary.take_if(|(revision, _)| *revision != study.revision);
        let sides =
            || (study.revision, [Color::White, Color::Black].map(|color| report.side(&study.game, color)));
        for (color, side) in
            [Color::White, Color::Black].into_iter().zip(memory.summary.get_or_insert_with(sides).1)
        {
            let accuracy = side.accuracy.map_or("–".into(), |accuracy| format!("{accuracy:.0}%"));
            let mut spans =
                vec![format!("{} ", color_name(color)).into(), Span::styled(format!("{accuracy:>4}"), BOLD)];
            spans.push(canvas.span(format!("  loss {:<4}", side.acpl.unwrap_or(0)), Ink::Faint));
            for (verdict, count) in
                Verdict::ALL.into_iter().zip([side.inaccuracies, side.mistakes, side.blunders])
            {
                let name = if area.width > 64 {
                    format!("{}: ", verdict.name())
                } else {
                    crate::game::nag_symbol(verdict.nag()) + " "
                };
                spans.push(canvas.span(
                    format!(" {name}{count:<2}"),
                    if count > 0 { Ink::of_verdict(verdict) } else { Ink::Faint },
                ));
            }
            canvas.line(take_top(&mut area, 1), spans);
        }
    }
    let here = study.line.ply();
    for (cells, index) in area.columns().zip(0..).filter(|_| report.has_scores()) {
        let plies = plies_at(index, area.width, report.plies.len());
        let shown = report.plies[if plies.contains(&here) { here } else { plies.end - 1 }];
        if let Some(score) = shown.score {
            let eighths =
                (win_percent(score, Color::White) / 100.0 * f64::from(area.height * 8)).round() as u16;
            column(canvas, cells, eighths, Color::White, shown.id == study.cursor());
        }
        canvas.hit(cells, Target::Snapshot(shown.id));
    }
}
