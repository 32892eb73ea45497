//! The game list, with the chosen game's board beside it.

use ratatui::{layout::Rect, style::Style, text::Span};
use shakmaty::Color;

use super::{
    Memory,
    canvas::{BOLD, Canvas, Ink, take_left, take_top},
    dialogs::{choose, input_line},
    text::{games, padded, scrolled, wrapped},
};
use crate::{
    app::{App, Target},
    library::Column,
    picture::Scene,
};

/// Each column's width. Narrow screens drop the lesser ones, unless the list is sorted by them.
fn widths(app: &App, room: u16) -> [u16; 9] {
    let number = app.document.len().to_string().len() as u16 + 2;
    let mut widths = [number, 13, 5, 13, 5, 4, 5, 4, 13];
    let sorted = app.list.order.column;
    for lesser in
        [&[Column::Event][..], &[Column::Eco], &[Column::WhiteElo, Column::BlackElo], &[Column::Date]]
    {
        if widths.iter().sum::<u16>() > room && !lesser.contains(&sorted) {
            lesser.iter().for_each(|&column| widths[column as usize] = 0);
        }
    }
    let growing = [Column::White, Column::Black, Column::Event]
        .map(|column| column as usize)
        .into_iter()
        .filter(|&at| widths[at] > 0);
    let growing: Vec<_> = growing.collect();
    let extra = room.saturating_sub(widths.iter().sum()) / growing.len() as u16;
    growing.into_iter().for_each(|at| widths[at] += extra);
    widths
}

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, app: &App, memory: &mut Memory) {
    filter(canvas, take_top(&mut area, 1), app);
    let preview_width = match area.width {
        ..72 => 0,
        72..124 => 18,
        124..170 => 34,
        _ if area.height < 40 => 34,
        _ => 66,
    };
    let table_width = area.width - preview_width;
    let mut table = take_left(&mut area, table_width);
    take_left(&mut area, 2);
    take_top(&mut area, 1);
    preview(canvas, area, app);
    let (widths, order) = (widths(app, table.width), app.list.order);
    let mut header = take_top(&mut table, 1);
    for (column, width) in Column::ALL.into_iter().zip(widths) {
        let (cell, is_sorted) = (take_left(&mut header, width), column == order.column);
        let arrow = if !is_sorted {
            ""
        } else if order.descending {
            "↓"
        } else {
            "↑"
        };
        let title = if column == Column::Result { "Res" } else { column.title() };
        let style = canvas.ink(if is_sorted { Ink::Accent } else { Ink::Faint }).underlined();
        canvas.line(cell, Span::styled(padded(&format!("{title}{arrow}"), width.into()), style));
        canvas.hit(cell, Target::Column(column));
    }
    if app.list_len() == 0 && !app.list.is_searching {
        return canvas.line(table, canvas.span("No game matches. Esc clears the filter.", Ink::Faint));
    }
    memory.list_top = scrolled(memory.list_top, app.list.selected, app.list_len(), table.height.into());
    for (whole, index) in table.rows().zip(memory.list_top..) {
        let Some(game) = app.list_cells(index) else { break };
        let mut row = whole;
        for ((column, width), text) in Column::ALL.into_iter().zip(widths).zip(game.cells) {
            let is_main = matches!(column, Column::White | Column::Black | Column::Result);
            let style = if is_main && !game.is_removed { Style::new() } else { canvas.ink(Ink::Faint) };
            let mark = if game.is_removed {
                "✗"
            } else if game.is_changed {
                "●"
            } else {
                " "
            };
            let text = if column == Column::Number {
                format!("{text:>0$}{mark}", usize::from(width) - 2)
            } else {
                text
            };
            let cell = take_left(&mut row, width);
            canvas.line(
                Rect { width: cell.width.saturating_sub(1), ..cell },
                Span::styled(text, if game.is_removed { style.crossed_out() } else { style }),
            );
        }
        canvas.hit(whole, Target::Row(index));
        if index == app.list.selected {
            choose(canvas, whole);
        }
    }
}

fn filter(canvas: &mut Canvas, mut row: Rect, app: &App) {
    let list = &app.list;
    let percent = |progress: f64| format!("{:.0}%", 100.0 * progress);
    let (state, ink) = match (&list.fault, app.document.file.catalog.progress, list.progress) {
        (Some(_), ..) => ("not a filter".into(), Ink::Bad),
        (_, Some(progress), _) => (format!("reading the file: {}", percent(progress)), Ink::Note),
        (_, _, Some(progress)) => (format!("reading the moves, once: {}", percent(progress)), Ink::Note),
        _ if list.is_searching => ("searching…".into(), Ink::Note),
        _ if list.filter.value().is_empty() && list.position.is_none() => (String::new(), Ink::Faint),
        _ => (format!("{} found", games(app.list_len())), Ink::Good),
    };
    canvas.put_right(&mut row, canvas.span(state, ink));
    if let Some((_, label)) = &list.position {
        canvas.put(&mut row, canvas.span(format!("Reaching {label}  "), Ink::Side));
    }
    canvas.put(&mut row, canvas.span("Filter › ", Ink::Accent));
    input_line(canvas, row, &list.filter);
    if list.filter.value().is_empty() {
        canvas
            .line(row, canvas.span("type a name, or white:tal year:1960-1970 eco:B90 elo:2600", Ink::Faint));
    }
}

fn preview(canvas: &mut Canvas, mut area: Rect, app: &App) {
    let Some((game, ply)) = app.list_preview().filter(|_| area.width > 0) else { return };
    let id = ply.and_then(|ply| game.main_line().nth(ply)).unwrap_or(game.end());
    canvas.fitted_board(&mut area, Scene::of_snapshot(game, id, Color::White, app.settings.theme));
    canvas.line(take_top(&mut area, 1), canvas.span(game.label(id, app.style()), Ink::Accent));
    for color in [Color::White, Color::Black] {
        canvas.line(take_top(&mut area, 1), Span::styled(game.tags.player(color), BOLD));
    }
    let known = ["ECO", "Opening", "Variant"]
        .into_iter()
        .filter_map(|name| game.tags.known(name))
        .filter(|&value| value != "Standard");
    let (text, faint) = (
        format!("{}\n{}", game.tags.occasion(), known.collect::<Vec<_>>().join(" ")),
        canvas.ink(Ink::Faint),
    );
    canvas.lines(area, wrapped(&text, area.width).map(|line| Span::styled(line, faint).into()));
}
