//! Drawing one row of the moves.

use ratatui::{layout::Rect, style::Style, text::Span};

use super::layout::{DEEPEST, Item, Row, Variation, indent, move_text, suffix};
use crate::{
    game::{SnapshotId, nag_symbol},
    review::prose_in_style,
    rules::Notation,
    store::MoveList,
    viewer::{
        board::BoardView,
        canvas::{BOLD, CHOSEN, Canvas, Ink, signed, take_left, time_spent},
        pointer::Target,
    },
};

const NUMBER_WIDTH: usize = 3;
/// From this width on, each move has its evaluation and time beside it.
const WIDE: u16 = 58;
const EXTRA_WIDTH: u16 = 8;
/// A comment that is cut shorter says nothing, so a sign stands for it.
const NARROWEST_COMMENT: u16 = 30;
/// So many half-moves stand for a folded variation.
const FOLDED_PLIES: usize = 2;

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, view: &BoardView, row: &Row) {
    let (depth, opens, items) = match row {
        Row::Pair { white, black } => return pair(canvas, area, view, *white, *black),
        Row::Flow { depth, opens, items } => (*depth, *opens, items),
    };
    let sign = guides(canvas, &mut area, depth, if opens.is_some() { "├ " } else { "│ " });
    if let Some(first_move) = opens {
        canvas.hit(sign, Target::Fold(first_move));
    }
    let game = view.open.game();
    let is_text = canvas.settings.moves == MoveList::Text;
    for item in items {
        match *item {
            Item::Move { id, is_numbered } => {
                let style = if depth == 0 { BOLD } else { canvas.ink(Ink::Side) };
                let text = move_text(game, id, is_numbered, canvas.settings.style);
                one_move(canvas, &mut area, view, id, Span::styled(text, style), is_text);
            }
            Item::Words { id, ref text } => {
                let style = if id == view.open.cursor() { canvas.ink(Ink::Accent) } else { Style::new() };
                let cells = canvas.put(&mut area, Span::styled(text, style));
                canvas.hit(cells, Target::Snapshot(id));
            }
            Item::Result => {
                _ = canvas.put(&mut area, Span::styled(game.result().as_str().replace("1/2", "½"), BOLD))
            }
        }
        take_left(&mut area, 1);
    }
}

/// Draws the lines that show a variation's depth, and returns the cells of the last one.
fn guides(canvas: &mut Canvas, area: &mut Rect, depth: usize, last: &str) -> Rect {
    if depth == 0 {
        return Rect::ZERO;
    }
    take_left(area, indent(canvas.settings.moves, 0) as u16);
    canvas.put(area, canvas.span("│ ".repeat(depth.min(DEEPEST) - 1), Ink::Faint));
    canvas.put(area, canvas.span(last, Ink::Faint))
}

pub(super) fn folded(canvas: &mut Canvas, mut area: Rect, view: &BoardView, variation: &Variation) {
    let game = view.open.game();
    canvas.hit(area, Target::Fold(variation.first_move));
    guides(canvas, &mut area, variation.depth, "▸ ");
    for (index, id) in game.onward(variation.first_move).take(FOLDED_PLIES).enumerate() {
        let is_numbered = index == 0 || game[id].position.turn().is_black();
        let text = move_text(game, id, is_numbered, canvas.settings.style);
        one_move(canvas, &mut area, view, id, canvas.span(text, Ink::Side), true);
        take_left(&mut area, 1);
    }
    canvas.line(area, canvas.span("…", Ink::Faint));
}

fn one_move(
    canvas: &mut Canvas,
    row: &mut Rect,
    view: &BoardView,
    id: SnapshotId,
    text: Span,
    shows_comment: bool,
) {
    let open = view.open;
    let notes = open.game()[id].notes();
    let ink = if notes.unread().is_some() {
        Ink::Bad
    } else {
        notes.judgement().map_or(Ink::Faint, Ink::of_judgement)
    };
    let cells = canvas.put(row, text);
    let cells = cells.union(canvas.put(row, canvas.span(suffix(open.game(), id, shows_comment), ink)));
    if let Some(verdict) = open.previewed_verdict(id).filter(|_| notes.nags.is_empty()) {
        canvas.put(row, canvas.span(nag_symbol(verdict.nag()), Ink::of_verdict(verdict)));
    }
    let is_at_fork = open.game()[open.cursor()].children().len() > 1;
    if id == open.cursor() {
        canvas.buffer.set_style(cells, Style::reset().patch(CHOSEN).patch(BOLD));
    } else if is_at_fork && open.line.next() == Some(id) {
        canvas.buffer.set_style(cells, BOLD.underlined());
    }
    canvas.hit(cells, Target::Snapshot(id));
}

/// A move's score and the time spent on it.
fn extras(view: &BoardView, id: SnapshotId) -> [Option<String>; 2] {
    let game = view.open.game();
    [game[id].notes().eval().map(signed), game.time_spent(id).map(time_spent)]
}

fn pair(
    canvas: &mut Canvas,
    mut row: Rect,
    view: &BoardView,
    white: Option<SnapshotId>,
    black: Option<SnapshotId>,
) {
    let game = view.open.game();
    let Some(first) = white.or(black) else { return };
    let number = game[game[first].parent().unwrap_or_default()].position.move_number().number;
    canvas.put(&mut row, canvas.span(format!("{number:>NUMBER_WIDTH$}. "), Ink::Faint));
    // An early move tells which columns the whole game has. The very first ones often lack a time.
    let mut has_extra = [false; 2];
    if row.width >= WIDE {
        has_extra = extras(view, game.main_line().nth(3).unwrap_or(first)).map(|extra| extra.is_some());
    }
    let extras_width = EXTRA_WIDTH * has_extra.iter().filter(|&&is_there| is_there).count() as u16;
    let move_width = if canvas.settings.style.notation == Notation::Long { 13 } else { 10 };
    let shows_comment = row.width >= 2 * move_width + 2 * extras_width + NARROWEST_COMMENT;
    for id in [white, black] {
        let mut cell = take_left(&mut row, move_width);
        let mut beside = take_left(&mut row, extras_width);
        let Some(id) = id else {
            if white.is_none() {
                canvas.line(cell, canvas.span("…", Ink::Faint));
            }
            continue;
        };
        one_move(canvas, &mut cell, view, id, game.spell(id, canvas.settings.style).into(), shows_comment);
        if extras_width > 0 {
            for (extra, _) in extras(view, id).into_iter().zip(has_extra).filter(|&(_, is_there)| is_there) {
                let text = format!("{:>6}", extra.unwrap_or_default());
                canvas.line(take_left(&mut beside, EXTRA_WIDTH), canvas.span(text, Ink::Faint));
            }
        }
    }
    if shows_comment {
        let mut comments = [white, black]
            .into_iter()
            .flatten()
            .map(|id| prose_in_style(game[id].notes(), canvas.settings.style));
        let comment = comments.find(|comment| !comment.is_empty()).unwrap_or_default();
        canvas.line(row, canvas.span(comment.lines().next().unwrap_or_default(), Ink::Faint));
    }
}
