//! The rows around every screen: the title, the status line and the key hints.

use ratatui::{layout::Rect, text::Span};

use crate::{
    text::{grouped, printable},
    viewer::{
        board::{BoardView, EntryView},
        canvas::{
            BOLD, CHOSEN, Canvas, Ink, clipped, clipped_at_start, games_counted, input_line, padded,
            take_bottom, take_left, take_top, wrapped,
        },
        command::Command,
        remark::{Hint, Message},
        view::{Body, View},
    },
};

const LONGEST_MESSAGE_ROWS: u16 = 4;

pub(crate) fn draw(canvas: &mut Canvas, mut area: Rect, view: &View) {
    title(canvas, take_top(&mut area, 1), view);
    let mut foot = take_bottom(&mut area, 2);
    let mut status = take_top(&mut foot, 1);
    let mut status_rows = 1;
    match (view.dialog, &view.body, view.message) {
        (Some(dialog), ..) if let Some(typed) = dialog.command_line() => {
            canvas.put(&mut status, canvas.span(":", Ink::Accent));
            input_line(canvas, status, typed);
        }
        (None, Body::Board(board), _) if let Some(typed) = &board.entry => {
            entry(canvas, status, typed, view.message)
        }
        (_, _, Some(news)) => status_rows = message(canvas, status, news),
        (_, Body::List(list), None) if let Some(fault) = list.listing.fault.as_deref() => {
            status_rows = message(canvas, status, &Message { text: fault.into(), is_error: true });
        }
        _ => {}
    }
    if status_rows == 1 {
        hints(canvas, foot, &view.hints);
    }
}

/// A long message takes the hints' row, and then the rows above. Returns how many it took.
fn message(canvas: &mut Canvas, status: Rect, message: &Message) -> u16 {
    let lines = wrapped(&printable(&message.text), status.width);
    let rows = (lines.len() as u16).clamp(1, LONGEST_MESSAGE_ROWS);
    let style = if message.is_error { canvas.ink(Ink::Bad).patch(BOLD) } else { BOLD };
    let place = Rect { y: status.y - rows.saturating_sub(2), height: rows, ..status };
    for (row, line) in place.rows().zip(lines) {
        canvas.line(row, Span::styled(padded(&line, row.width.into()), style));
    }
    rows
}

fn title(canvas: &mut Canvas, mut row: Rect, view: &View) {
    canvas.put(&mut row, Span::styled(" plyback ", canvas.ink(Ink::Accent).patch(CHOSEN).patch(BOLD)));
    canvas.put(&mut row, " ".into());
    if view.has_unsaved_work {
        canvas.put_right(&mut row, canvas.span("● unsaved", Ink::Accent));
    } else if view.has_other_unsaved_work {
        canvas.put_right(
            &mut row,
            canvas.span(format!("○ unsaved: {}", view.keymap.hint(Command::Switch)), Ink::Accent),
        );
    }
    match &view.body {
        Body::List(list) => {
            canvas.put(&mut row, Span::styled(&list.title, BOLD));
            canvas.line(row, canvas.span(format!("  {}", games_counted(list.workspace.len())), Ink::Faint));
        }
        Body::Board(board) => game_title(canvas, row, board),
        Body::Start(_) | Body::Nothing => {
            canvas.line(row, canvas.span("Replay, study and analyse chess games", Ink::Faint));
        }
    }
}

fn game_title(canvas: &mut Canvas, mut row: Rect, board: &BoardView) {
    let place = &board.place;
    let mut whereabouts = clipped(place.file, usize::from(row.width) / 4);
    if place.is_removed {
        whereabouts += " · to be removed";
    } else if place.games > 1 {
        whereabouts += &format!(" · {}/{}", grouped(place.number), grouped(place.games));
    }
    canvas.put_right(&mut row, canvas.span(whereabouts, Ink::Faint));
    let tags = &board.open.game().tags;
    let is_nameless = ["White", "Black", "Event"].iter().all(|name| tags.known(name).is_none());
    let title = match tags.known("Title") {
        Some(title) => title.into(),
        None if is_nameless && board.question.is_some() => "Puzzle".into(),
        None if is_nameless => "Analysis board".into(),
        None => tags.title(),
    };
    canvas.put(&mut row, Span::styled(title, BOLD));
    canvas.line(row, canvas.span(format!("  {}", tags.occasion()), Ink::Faint));
}

/// What is being typed, and the legal moves that it could become. News has the room until a key comes.
fn entry(canvas: &mut Canvas, mut row: Rect, entry: &EntryView, news: Option<&Message>) {
    canvas.put(&mut row, canvas.span(format!("{} ", entry.label), Ink::Accent));
    let text = clipped_at_start(entry.text, usize::from(row.width) / 2);
    canvas.put(&mut row, Span::styled(text, BOLD));
    canvas.drawn.cursor = Some(row.as_position());
    take_left(&mut row, 3);
    let note = match news {
        Some(news) => canvas.span(printable(&news.text), if news.is_error { Ink::Bad } else { Ink::Faint }),
        None => canvas.remark(&entry.note),
    };
    canvas.line(row, note);
}

fn hints(canvas: &mut Canvas, mut row: Rect, hints: &[Hint]) {
    const GAP: u16 = 2;
    let width = |hint: &&Hint| hint.keys.chars().count() + 1 + hint.word.chars().count() + usize::from(GAP);
    let mut shown: Vec<_> = hints.iter().collect();
    while shown.iter().map(width).sum::<usize>() > usize::from(row.width + GAP) && shown.len() > 2 {
        shown.remove(shown.len() - 3);
    }
    for hint in shown {
        let keys = canvas.put(&mut row, canvas.span(&hint.keys, Ink::Accent));
        let word = canvas.put(&mut row, canvas.span(format!(" {}", hint.word), Ink::Faint));
        take_left(&mut row, GAP);
        if let Some(target) = hint.click {
            canvas.hit(keys.union(word), target);
        }
    }
}
