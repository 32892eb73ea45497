//! The start screen: ways to begin, recent files and the samples, with a look at the chosen one.

use std::path::Path;

use ratatui::{layout::Rect, style::Style, text::Span};
use shakmaty::Color;

use crate::{
    game::{Game, SnapshotId},
    pgn::{read_game, tags_of},
    picture::Scene,
    text::printable,
    viewer::{
        canvas::{BOLD, Canvas, Ink, clipped, padded, scrolled, take_bottom, take_left, take_top, wrapped},
        command::Command,
        keymap::Keymap,
        pointer::Target,
        view::{StartItem, StartView},
    },
};

const LIST_WIDTH: u16 = 48;

#[derive(PartialEq)]
enum StartRow {
    Heading(&'static str),
    Item(usize),
}

fn section(item: &StartItem) -> &'static str {
    match item {
        StartItem::Recent(_) => "Recent files",
        StartItem::Sample { .. } => "Famous games",
        _ => "",
    }
}

fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy()).into_owned()
}

/// An item's name, and what stands at the right of its row.
fn labels(item: &StartItem, keymap: &Keymap) -> (String, String) {
    match item {
        StartItem::Command { label, command } => (label.to_string(), keymap.keys(*command)),
        StartItem::Recent(path) => {
            (file_name(path), clipped(&path.parent().map(file_name).unwrap_or_default(), 16))
        }
        StartItem::Sample { name, pgn } => {
            let tags = tags_of(pgn);
            let year = tags.year().map(|year| year.to_string()).unwrap_or_default();
            (tags.get("Title").unwrap_or(name).into(), format!("{} {year:>4}", padded(name, 10)))
        }
    }
}

pub(crate) fn draw(
    canvas: &mut Canvas,
    mut area: Rect,
    start: &StartView,
    due: Option<&str>,
    top: &mut usize,
) {
    let gap = 1 + area.height.saturating_sub(44) / 3;
    let margin = 1 + area.width.saturating_sub(LIST_WIDTH + 72) / 2;
    take_top(&mut area, gap);
    take_left(&mut area, margin);
    list(canvas, take_left(&mut area, LIST_WIDTH), start, due, top);
    take_left(&mut area, 3);
    if area.width >= 16 {
        preview(canvas, Rect { width: area.width.min(64), height: area.height.min(44), ..area }, start);
    }
}

fn list(canvas: &mut Canvas, area: Rect, start: &StartView, due: Option<&str>, top: &mut usize) {
    let mut rows = Vec::new();
    let mut current_section = "";
    for (index, item) in start.items.iter().enumerate() {
        if section(item) != current_section {
            current_section = section(item);
            rows.push(StartRow::Heading(current_section));
        }
        rows.push(StartRow::Item(index));
    }
    let selected = rows.iter().position(|row| *row == StartRow::Item(start.selected)).unwrap_or(0);
    *top = scrolled(*top, selected, rows.len(), area.height.into());
    for (whole, content) in area.rows().zip(&rows[*top..]) {
        let mut row = whole;
        match *content {
            StartRow::Heading(title) => canvas.heading(&mut row, title, "", Ink::Accent),
            StartRow::Item(index) => {
                let (name, detail) = labels(&start.items[index], canvas.keymap);
                if matches!(start.items[index], StartItem::Command { .. }) {
                    canvas.put(&mut row, canvas.span(format!(" {}", index + 1), Ink::Accent));
                }
                canvas.put_right(&mut row, canvas.span(detail + " ", Ink::Faint));
                match (&start.items[index], due) {
                    (StartItem::Command { command: Command::Train, .. }, Some(due)) => {
                        canvas.line(row, canvas.span(format!(" Train: {due}"), Ink::Good))
                    }
                    _ => canvas.line(row, format!(" {name}")),
                }
                canvas.choice(whole, Target::Row(index), index == start.selected);
            }
        }
    }
}

fn preview(canvas: &mut Canvas, mut area: Rect, start: &StartView) {
    let game = &match start.items.get(start.selected) {
        Some(StartItem::Sample { pgn, .. }) => read_game(pgn),
        _ => Game::default(),
    };
    let kept_for_words = take_bottom(&mut area, 3);
    canvas.fitted_board(&mut area, Scene::of_snapshot(game, game.end(), Color::White, canvas.settings.theme));
    let mut words = area.union(kept_for_words);
    if game.end() == SnapshotId::ROOT {
        return;
    }
    for color in [Color::White, Color::Black] {
        canvas.line(take_top(&mut words, 1), Span::styled(game.tags.player(color), BOLD));
    }
    canvas.line(take_top(&mut words, 1), canvas.span(game.tags.occasion(), Ink::Faint));
    take_top(&mut words, 1);
    let introduction = game[SnapshotId::ROOT].notes().prose();
    if wrapped(&introduction, words.width).len() <= words.height.into() {
        canvas.paragraph(&mut words, &introduction, Style::new());
    }
}
