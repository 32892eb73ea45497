//! The game list, with the chosen game's board beside it.

use ratatui::{layout::Rect, style::Style, text::Span};
use shakmaty::Color;

use crate::{
    library::Column,
    picture::Scene,
    rules::Opening,
    text::grouped,
    viewer::{
        canvas::{BOLD, Canvas, Ink, clipped, input_line, padded, scrolled, take_left, take_top},
        listing::{columns_of, themes_in_words},
        pointer::Target,
        view::{ListRow, ListView, Preview},
    },
};

/// The columns that a narrow screen does without, in the order that it drops them.
const LESSER: [&[Column]; 5] = [
    &[Column::Event],
    &[Column::Eco],
    &[Column::Round],
    &[Column::WhiteElo, Column::BlackElo],
    &[Column::Date],
];

/// In a wider column a rating would stand nearer to the next name than to its own.
const WIDEST_NAME: u16 = 24;
const ROOM_FOR_ROUNDS: u16 = 100;

struct ShownColumn {
    column: Column,
    width: u16,
}

fn holds_names(column: Column) -> bool {
    matches!(column, Column::White | Column::Black | Column::Event | Column::Theme)
}

/// The columns that fit. The one that the list is sorted by always stays.
fn columns(list: &ListView, room: u16) -> Vec<ShownColumn> {
    let least_width = |column| match column {
        Column::Number => list.workspace.len().to_string().len() as u16 + 2,
        Column::White | Column::Black | Column::Event | Column::Theme => 13,
        Column::Rating => 8,
        Column::WhiteElo | Column::BlackElo | Column::Date | Column::Round => 5,
        Column::Result | Column::Eco => 4,
    };
    let narrowest = |&column| ShownColumn { column, width: least_width(column) };
    let mut shown: Vec<_> = columns_of(list.workspace).iter().map(narrowest).collect();
    let used = |shown: &[ShownColumn]| shown.iter().map(|shown| shown.width).sum::<u16>();
    // Among the games of many events, the names have more use for a round's room.
    let event_at = |row| list.row(row).map(|game| game.summary.event);
    let is_one_event =
        [list.len() / 2, list.len().saturating_sub(1)].into_iter().all(|row| event_at(row) == event_at(0));
    if room < ROOM_FOR_ROUNDS && !is_one_event && list.listing.order.column != Column::Round {
        shown.retain(|shown| shown.column != Column::Round);
    }
    for lesser in LESSER {
        if used(&shown) > room && !lesser.contains(&list.listing.order.column) {
            shown.retain(|shown| !lesser.contains(&shown.column));
        }
    }
    let growing = shown.iter().filter(|shown| holds_names(shown.column)).count() as u16;
    let extra = room.saturating_sub(used(&shown)) / growing.max(1);
    for shown in shown.iter_mut().filter(|shown| holds_names(shown.column)) {
        shown.width = (shown.width + extra).min(WIDEST_NAME);
    }
    let spare = room.saturating_sub(used(&shown));
    if let Some(last) = shown.last_mut() {
        last.width += spare;
    }
    shown
}

fn cell_text(game: &ListRow, shown: &ShownColumn) -> String {
    let summary = &game.summary;
    let number = |value: Option<u32>| value.map(|value| value.to_string()).unwrap_or_default();
    match shown.column {
        Column::Number => {
            let sign = if game.is_removed {
                "✗"
            } else if game.is_marked {
                "✓"
            } else if game.is_changed {
                "●"
            } else {
                " "
            };
            format!("{:>1$}{sign}", game.number, usize::from(shown.width) - 2)
        }
        Column::Round => summary.round.map(|round| round.to_string()).unwrap_or_default(),
        Column::Rating => number(summary.rating.map(u32::from)),
        Column::Theme => Vec::from_iter(themes_in_words(summary)).join(", "),
        Column::White => summary.white.clone(),
        Column::WhiteElo => number(summary.white_elo.map(u32::from)),
        Column::Black => summary.black.clone(),
        Column::BlackElo => number(summary.black_elo.map(u32::from)),
        Column::Result => summary.result.as_str().replace("1/2", "½"),
        Column::Date => number(summary.year),
        Column::Eco => summary.eco.clone().unwrap_or_default(),
        Column::Event => summary.event.clone(),
    }
}

fn header(canvas: &mut Canvas, mut row: Rect, list: &ListView, columns: &[ShownColumn]) {
    for &ShownColumn { column, width } in columns {
        let cell = take_left(&mut row, width);
        let is_sorted = column == list.listing.order.column;
        let mut title = String::from(if column == Column::Result { "Res" } else { column.title() });
        if is_sorted {
            title += if list.listing.order.descending { "↓" } else { "↑" };
        }
        let style = canvas.ink(if is_sorted { Ink::Accent } else { Ink::Faint }).underlined();
        canvas.line(cell, Span::styled(padded(&title, width.into()), style));
        canvas.hit(cell, Target::Column(column));
    }
}

fn game_row(canvas: &mut Canvas, mut row: Rect, game: &ListRow, columns: &[ShownColumn]) {
    for shown in columns {
        let style = match shown.column {
            _ if game.is_removed => canvas.ink(Ink::Faint).crossed_out(),
            _ if game.is_marked => canvas.ink(Ink::Accent),
            Column::White | Column::Black | Column::Result | Column::Rating | Column::Theme => Style::new(),
            _ => canvas.ink(Ink::Faint),
        };
        let cell = take_left(&mut row, shown.width);
        canvas.line(
            Rect { width: cell.width.saturating_sub(1), ..cell },
            Span::styled(cell_text(game, shown), style),
        );
    }
}

pub(crate) fn draw(canvas: &mut Canvas, mut area: Rect, list: &ListView, top: &mut usize) {
    filter(canvas, take_top(&mut area, 1), list);
    let preview_width = match area.width {
        ..72 => 0,
        72..124 => 18,
        170.. if area.height >= 40 => 66,
        _ => 34,
    };
    let table_width = area.width - preview_width;
    let mut table = take_left(&mut area, table_width);
    take_left(&mut area, 2);
    take_top(&mut area, 1);
    if area.width > 0
        && let Some(chosen) = &list.preview
    {
        preview(canvas, area, chosen);
    }
    let columns = columns(list, table.width);
    header(canvas, take_top(&mut table, 1), list, &columns);
    if list.len() == 0 && !list.listing.is_searching() {
        let why = if list.listing.why_none.is_empty() {
            "No game passes the filters."
        } else {
            &list.listing.why_none
        };
        return canvas.paragraph(
            &mut table,
            &format!("{why} Esc clears the filter."),
            canvas.ink(Ink::Faint),
        );
    }
    *top = scrolled(*top, list.listing.selected, list.len(), table.height.into());
    for (row, index) in table.rows().zip(*top..list.len()) {
        let Some(game) = list.row(index) else { continue };
        game_row(canvas, row, &game, &columns);
        canvas.choice(row, Target::Row(index), index == list.listing.selected);
    }
}

fn filter(canvas: &mut Canvas, mut row: Rect, list: &ListView) {
    if let Some(state) = &list.state {
        canvas.put_right(&mut row, canvas.remark(state));
    }
    let marked = list.listing.marked.len();
    if marked > 0 {
        canvas.put_right(&mut row, canvas.span(format!("{} marked", grouped(marked)), Ink::Accent));
    }
    if let Some(scope) = list.listing.scope() {
        let scope = clipped(&scope, usize::from(row.width) / 2);
        canvas.put(&mut row, canvas.span(scope + "  ", Ink::Side));
    }
    canvas.put(&mut row, canvas.span("Filter › ", Ink::Accent));
    input_line(canvas, row, &list.listing.typed);
    if list.listing.typed.value().is_empty() {
        canvas.line(
            row,
            canvas.span("type a name, or white:tal year:1960-1970 opening:najdorf theme:iqp", Ink::Faint),
        );
    }
}

fn preview(canvas: &mut Canvas, mut area: Rect, preview: &Preview) {
    let game = preview.game;
    canvas.fitted_board(
        &mut area,
        Scene::of_snapshot(game, preview.snapshot, Color::White, canvas.settings.theme),
    );
    canvas.line(
        take_top(&mut area, 1),
        canvas.span(game.label(preview.snapshot, canvas.settings.style), Ink::Accent),
    );
    for color in [Color::White, Color::Black].into_iter().filter(|_| game.tags.has_players()) {
        canvas.line(take_top(&mut area, 1), Span::styled(game.tags.player(color), BOLD));
    }
    let mut opening: Vec<_> =
        ["ECO", "Opening", "Variant"].into_iter().filter_map(|name| game.tags.known(name)).collect();
    opening.retain(|&value| value != "Standard");
    if opening.is_empty() {
        opening.extend(
            game.last_named(Opening::of_if_loaded).into_iter().flat_map(|(_, named)| [named.eco, named.name]),
        );
    }
    let faint = canvas.ink(Ink::Faint);
    canvas.paragraph(&mut area, &game.tags.occasion(), faint);
    canvas.paragraph(&mut area, &opening.join(" "), faint);
    canvas.paragraph(&mut area, preview.file.unwrap_or_default(), canvas.ink(Ink::Side));
}
