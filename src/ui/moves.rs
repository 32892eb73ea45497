//! The move list: the game in two columns, with its variations as a tree between the rows.

use ratatui::{layout::Rect, style::Style as TextStyle, text::Span};
use unicode_width::UnicodeWidthStr;

use super::{
    canvas::{BOLD, CHOSEN, Canvas, Ink, take_left},
    text::{scrolled, time_spent},
};
use crate::{
    app::{App, Target},
    game::{Game, SnapshotId, Step},
    rules::{Notation, Style},
};

/// Deeper variations are not indented further.
const DEEPEST: usize = 6;
const NUMBER_WIDTH: u16 = 5;
/// From this width on, each move has its evaluation and time beside it.
const WIDE: u16 = 58;

enum Row {
    /// White's move and Black's.
    Pair([Option<SnapshotId>; 2]),
    /// Moves of a variation, each with whether it shows its number.
    Aside { depth: usize, opens: bool, moves: Vec<(SnapshotId, bool)> },
}

/// The rows of one game at one width. A step only scrolls them.
#[derive(Default)]
pub(super) struct Tree {
    /// The study's revision, the width, the style, and the ply that training shows up to.
    laid_out_for: Option<(u64, u16, Style, Option<usize>)>,
    rows: Vec<Row>,
    row_of: Vec<u32>,
    top: usize,
}

fn aside_text(game: &Game, id: SnapshotId, numbered: bool, style: Style) -> String {
    let number =
        game[id].parent().filter(|_| numbered).map(|parent| game[parent].position.move_number().dotted());
    number.unwrap_or_default() + &game.spell(id, style)
}

/// A move's symbols, and a mark if it has a comment or an unread rest.
fn suffix(game: &Game, id: SnapshotId, marks_comment: bool) -> String {
    let notes = game[id].notes();
    let has_words = marks_comment && !(notes.prose().is_empty() && notes.prose_before().is_empty());
    notes.symbols()
        + if notes.unread().is_some() {
            " ✗"
        } else if has_words {
            "°"
        } else {
            ""
        }
}

impl Tree {
    fn lay_out(&mut self, game: &Game, width: u16, style: Style, shown_plies: Option<usize>) {
        self.rows.clear();
        self.row_of = vec![0; game.id_bound()];
        let steps: Box<dyn Iterator<Item = Step>> = match shown_plies {
            Some(plies) => Box::new(game.main_line().skip(1).take(plies).map(Step::Move)),
            None => Box::new(game.walk(SnapshotId::ROOT)),
        };
        let (mut depth, mut previous, mut used) = (0usize, None, 0);
        for step in steps {
            let after = previous.replace(step);
            let Step::Move(id) = step else {
                depth = if step == Step::BeginVariation { depth + 1 } else { depth - 1 };
                continue;
            };
            let (follows_move, is_white) =
                (matches!(after, Some(Step::Move(_))), game[id].position.turn().is_black());
            let cells =
                |numbered| aside_text(game, id, numbered, style).width() + suffix(game, id, true).width() + 1;
            match self.rows.last_mut().filter(|_| follows_move) {
                Some(Row::Pair([_, black @ None])) if !is_white => *black = Some(id),
                _ if depth == 0 => {
                    self.rows.push(Row::Pair(if is_white { [Some(id), None] } else { [None, Some(id)] }))
                }
                Some(Row::Aside { moves, .. })
                    if let needed = cells(is_white)
                        && used + needed <= width.into() =>
                {
                    used += needed;
                    moves.push((id, is_white));
                }
                _ => {
                    used = usize::from(NUMBER_WIDTH) - 3 + 2 * depth.min(DEEPEST) + cells(true);
                    self.rows.push(Row::Aside {
                        depth,
                        opens: after == Some(Step::BeginVariation),
                        moves: vec![(id, true)],
                    });
                }
            }
            self.row_of[id.index()] = self.rows.len() as u32 - 1;
        }
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, area: Rect, app: &App) {
        let study = &app.study;
        let shown_plies = app.training.as_ref().map(|_| study.line.ply());
        let wanted = Some((study.revision, area.width, app.style(), shown_plies));
        if self.laid_out_for != wanted {
            self.lay_out(&study.game, area.width, app.style(), shown_plies);
            self.laid_out_for = wanted;
        }
        if self.rows.is_empty() && study.game.unplayable.is_none() && app.training.is_none() {
            return canvas.line(area, canvas.span("No moves yet: type one, or click.", Ink::Faint));
        }
        let current = self.row_of.get(study.cursor().index()).map_or(0, |&row| row as usize);
        self.top = scrolled(self.top, current, self.rows.len(), area.height.into());
        for (mut row, content) in area.rows().zip(&self.rows[self.top..]) {
            match content {
                Row::Pair(moves) => pair(canvas, row, app, *moves),
                Row::Aside { depth, opens, moves } => {
                    take_left(&mut row, NUMBER_WIDTH - 3);
                    let guides = "│ ".repeat(depth.min(&DEEPEST) - 1) + if *opens { "├ " } else { "│ " };
                    canvas.put(&mut row, canvas.span(guides, Ink::Faint));
                    for &(id, numbered) in moves {
                        let text = aside_text(&study.game, id, numbered, app.style());
                        one_move(canvas, &mut row, app, id, Span::styled(text, canvas.ink(Ink::Side)), true);
                        take_left(&mut row, 1);
                    }
                }
            }
        }
    }
}

fn one_move(canvas: &mut Canvas, row: &mut Rect, app: &App, id: SnapshotId, text: Span, marks_comment: bool) {
    let (study, notes) = (&app.study, app.study.game[id].notes());
    let ink = if notes.unread().is_some() {
        Ink::Bad
    } else {
        notes.judgement().map_or(Ink::Faint, Ink::of_judgement)
    };
    let cells = canvas
        .put(row, text)
        .union(canvas.put(row, canvas.span(suffix(&study.game, id, marks_comment), ink)));
    if id == study.cursor() {
        canvas.buffer.set_style(cells, TextStyle::reset().patch(CHOSEN).patch(BOLD));
    } else if study.line.next() == Some(id) && study.game[study.cursor()].children().len() > 1 {
        canvas.buffer.set_style(cells, BOLD.underlined());
    }
    canvas.hit(cells, Target::Snapshot(id));
}

fn pair(canvas: &mut Canvas, mut row: Rect, app: &App, moves: [Option<SnapshotId>; 2]) {
    let (game, is_open) = (&app.study.game, app.training.is_none());
    let Some(parent) = moves[0].or(moves[1]).and_then(|id| game[id].parent()) else { return };
    let number =
        format!("{:>1$}. ", game[parent].position.move_number().number, usize::from(NUMBER_WIDTH) - 2);
    canvas.put(&mut row, canvas.span(number, Ink::Faint));
    let extras = |id: SnapshotId| {
        [game[id].notes().eval().map(|score| score.to_string()), game.time_spent(id).map(time_spent)]
    };
    let sample = game.main_line().nth(3).or(moves[0]).filter(|_| row.width >= WIDE && is_open);
    let shown = sample.map_or([false; 2], |id| extras(id).map(|extra| extra.is_some()));
    let move_width = if app.style().notation == Notation::Long { 13 } else { 10 };
    let shows_words =
        is_open && row.width >= move_width * 3 + 16 * shown.iter().map(|&is| u16::from(is)).sum::<u16>();
    for id in moves {
        let mut cell = take_left(&mut row, move_width);
        match id {
            Some(id) => {
                one_move(canvas, &mut cell, app, id, game.spell(id, app.style()).into(), !shows_words)
            }
            None if moves[0].is_none() => canvas.line(cell, canvas.span("…", Ink::Faint)),
            None => {}
        }
        for (extra, _) in id
            .filter(|_| shown != [false; 2])
            .map(extras)
            .unwrap_or_default()
            .into_iter()
            .zip(shown)
            .filter(|&(_, is_shown)| is_shown)
        {
            canvas.line(
                take_left(&mut row, 8),
                canvas.span(format!("{:>6}", extra.unwrap_or_default()), Ink::Faint),
            );
        }
    }
    let words =
        moves.into_iter().flatten().map(|id| game[id].notes().prose()).find(|words| !words.is_empty());
    if let Some(words) = words.filter(|_| shows_words) {
        canvas.line(row, canvas.span(words.lines().next().unwrap_or_default(), Ink::Faint));
    }
}

/// What a step forward will play and, at a fork, the other choices.
pub(super) fn choices(canvas: &mut Canvas, mut row: Rect, app: &App) {
    let (game, here) = (&app.study.game, app.study.cursor());
    let Some(next) = app.study.line.next() else {
        let words = game
            .variation_start(here)
            .map(|_| format!("End of the variation; {} returns", app.keymap.hint("return")));
        return canvas.line(row, canvas.span(words.unwrap_or_default(), Ink::Faint));
    };
    let children = game[here].children();
    if children.len() == 1 {
        return canvas.line(row, canvas.span(format!("→ {}", game.label(next, app.style())), Ink::Faint));
    }
    canvas.put_right(&mut row, canvas.span("↑↓ choose", Ink::Accent));
    canvas.put(&mut row, canvas.span("→ ", Ink::Accent));
    let chosen = children.iter().position(|&child| child == next).unwrap_or(0);
    let hidden = (chosen + 1).saturating_sub(usize::from(row.width / 9).max(1));
    for &child in &children[hidden..] {
        let style =
            if child == next { canvas.ink(Ink::Accent).patch(CHOSEN).patch(BOLD) } else { TextStyle::new() };
        let cells =
            canvas.put(&mut row, Span::styled(format!(" {} ", game.spell(child, app.style())), style));
        canvas.hit(cells, Target::Snapshot(child));
    }
}
