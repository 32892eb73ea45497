//! The start screen: ways to begin, recent files and the samples, with a look at the chosen one.

use ratatui::{layout::Rect, text::Span};
use shakmaty::Color;

use super::{
    Memory,
    canvas::{BOLD, Canvas, Ink, take_bottom, take_left, take_top},
    dialogs::choose,
    text::{padded, scrolled, wrapped},
};
use crate::{
    app::{App, StartItem, Target},
    game::{Game, SnapshotId},
    pgn::{read_text, tags_of},
    picture::Scene,
};

const LIST_WIDTH: u16 = 44;

fn section(item: &StartItem) -> &'static str {
    match item {
        StartItem::Open | StartItem::NewGame => "",
        StartItem::Recent(_) => "Recent files",
        StartItem::Sample(..) => "Famous games",
    }
}

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, app: &App, memory: &mut Memory) {
    let gap = 1 + area.height.saturating_sub(44) / 3;
    take_top(&mut area, gap);
    let margin = 1 + area.width.saturating_sub(LIST_WIDTH + 72) / 2;
    take_left(&mut area, margin);
    let list = take_left(&mut area, LIST_WIDTH);
    take_left(&mut area, 3);
    let items = &app.start.items;
    // A heading goes before the first item of each section.
    let rows: Vec<_> = (items.iter().enumerate())
        .flat_map(|(index, item)| {
            (index > 0 && section(item) != section(&items[index - 1]))
                .then_some((index, true))
                .into_iter()
                .chain([(index, false)])
        })
        .collect();
    let selected = rows.iter().position(|&row| row == (app.start.selected, false)).unwrap_or(0);
    memory.start_top = scrolled(memory.start_top, selected, rows.len(), list.height.into());
    for (whole, &(index, is_heading)) in list.rows().zip(&rows[memory.start_top..]) {
        let mut row = whole;
        if is_heading {
            canvas.heading(&mut row, section(&items[index]), "", Ink::Accent);
            continue;
        }
        let (name, detail) = match &items[index] {
            StartItem::Open => (" Open a file…".into(), "o ".into()),
            StartItem::NewGame => (" New game…".into(), "n ".into()),
            StartItem::Recent(path) => {
                let name = |path: &std::path::Path| {
                    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
                };
                (
                    format!(" {}", name(path)),
                    super::text::clipped(&path.parent().map(name).unwrap_or_default(), 16) + " ",
                )
            }
            StartItem::Sample(name, text) => {
                let tags = tags_of(text);
                let year = tags.year().map(|year| year.to_string()).unwrap_or_default();
                (
                    format!(" {}", tags.get("Title").unwrap_or(name)),
                    format!("{} {year:>4} ", padded(name, 10)),
                )
            }
        };
        canvas.put_right(&mut row, canvas.span(detail, Ink::Faint));
        canvas.line(row, name);
        canvas.hit(whole, Target::Row(index));
        if index == app.start.selected {
            choose(canvas, whole);
        }
    }
    if area.width >= 16 {
        preview(canvas, Rect { width: area.width.min(64), height: area.height.min(44), ..area }, app, memory);
    }
}

fn preview(canvas: &mut Canvas, mut area: Rect, app: &App, memory: &mut Memory) {
    let blank = Game::default();
    let game = match app.start.items.get(app.start.selected) {
        Some(&StartItem::Sample(name, text)) => {
            memory.sample.take_if(|(own, _)| *own != name);
            &memory.sample.get_or_insert_with(|| (name, read_text(text).pop().unwrap_or_default().game)).1
        }
        _ => &blank,
    };
    let mut words = take_bottom(&mut area, 3);
    canvas.fitted_board(&mut area, Scene::of_snapshot(game, game.end(), Color::White, app.settings.theme));
    words = area.union(words);
    if game.end() != SnapshotId::ROOT {
        for color in [Color::White, Color::Black] {
            canvas.line(take_top(&mut words, 1), Span::styled(game.tags.player(color), BOLD));
        }
        canvas.line(take_top(&mut words, 1), canvas.span(game.tags.occasion(), Ink::Faint));
        take_top(&mut words, 1);
        let introduction = game[SnapshotId::ROOT].notes().prose();
        if wrapped(&introduction, words.width).count() <= words.height.into() {
            canvas.lines(words, wrapped(&introduction, words.width).map(Into::into));
        }
    }
}
