//! The start screen: ways to begin, recent files and the samples, with a look at the chosen one.

use std::path::Path;

use ratatui::{layout::Rect, style::Style, text::Span};
use shakmaty::Color;

use crate::{
    game::{Game, SnapshotId},
    pgn::{read_text, tags_of},
    picture::Scene,
    text::printable,
    viewer::{
        canvas::{BOLD, Canvas, Ink, clipped, padded, scrolled, take_bottom, take_left, take_top, wrapped},
        command::Command,
        pointer::Target,
        view::{StartItem, StartView},
    },
};

const LIST_WIDTH: u16 = 44;

#[derive(PartialEq)]
enum Row {
    Heading(&'static str),
    Item(usize),
}

#[derive(Default)]
pub(crate) struct StartPane {
    top: usize,
    /// The sample that was last read for its board, by name.
    sample: Option<(&'static str, Game)>,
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
fn labels(item: &StartItem) -> (String, String) {
    match item {
        StartItem::Command { key, label, .. } => (label.to_string(), key.to_string()),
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

impl StartPane {
    pub(crate) fn draw(&mut self, canvas: &mut Canvas, mut area: Rect, start: &StartView) {
        let gap = 1 + area.height.saturating_sub(44) / 3;
        let margin = 1 + area.width.saturating_sub(LIST_WIDTH + 72) / 2;
        take_top(&mut area, gap);
        take_left(&mut area, margin);
        self.list(canvas, take_left(&mut area, LIST_WIDTH), start);
        take_left(&mut area, 3);
        if area.width >= 16 {
            self.preview(
                canvas,
                Rect { width: area.width.min(64), height: area.height.min(44), ..area },
                start,
            );
        }
    }

    fn list(&mut self, canvas: &mut Canvas, area: Rect, start: &StartView) {
        let mut rows = Vec::new();
        let mut current_section = "";
        for (index, item) in start.items.iter().enumerate() {
            if section(item) != current_section {
                current_section = section(item);
                rows.push(Row::Heading(current_section));
            }
            rows.push(Row::Item(index));
        }
        let selected = rows.iter().position(|row| *row == Row::Item(start.selected)).unwrap_or(0);
        self.top = scrolled(self.top, selected, rows.len(), area.height.into());
        for (whole, content) in area.rows().zip(&rows[self.top..]) {
            let mut row = whole;
            match *content {
                Row::Heading(title) => canvas.heading(&mut row, title, "", Ink::Accent),
                Row::Item(index) => {
                    let (name, detail) = labels(&start.items[index]);
                    canvas.put_right(&mut row, canvas.span(detail + " ", Ink::Faint));
                    match (&start.items[index], &start.due) {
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

    fn preview(&mut self, canvas: &mut Canvas, mut area: Rect, start: &StartView) {
        let blank = Game::default();
        let mut game = &blank;
        if let Some(&StartItem::Sample { name, pgn }) = start.items.get(start.selected) {
            self.sample.take_if(|(own, _)| *own != name);
            let (_, sample) =
                self.sample.get_or_insert_with(|| (name, read_text(pgn).pop().unwrap_or_default().game));
            game = sample;
        }
        let kept_for_words = take_bottom(&mut area, 3);
        canvas.fitted_board(
            &mut area,
            Scene::of_snapshot(game, game.end(), Color::White, canvas.settings.theme),
        );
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
}
