//! The side panel: shares its rows among the sections, and draws its heading.

use ratatui::{layout::Rect, text::Span};

use super::{
    Memory,
    canvas::{BOLD, Canvas, Ink, take_bottom, take_top},
    engine, explorer, moves, notes, text, timeline,
};
use crate::{
    app::App,
    rules::{Variant, color_name, opening_name},
};

/// The longest named opening is shorter than this.
const OPENING_PLIES: usize = 40;
const LEAST_MOVE_ROWS: u16 = 4;

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, app: &App, memory: &mut Memory) {
    heading(canvas, take_top(&mut area, 2), app);
    let is_tall = area.height > 28;
    let notes = notes::lines(canvas, app, area.width);
    if app.training.is_some() {
        return training(canvas, area, app, memory);
    }
    let mut spare = area.height.saturating_sub(LEAST_MOVE_ROWS + 2);
    let mut grant = |wanted: u16, least: u16| {
        let rows = if spare >= least { wanted.min(spare) } else { 0 };
        spare -= rows;
        rows
    };
    let gap = u16::from(is_tall);
    let engine_rows = grant(engine::height(app, gap), 2);
    let explorer_rows = grant(
        if !app.explorer.is_on {
            0
        } else if is_tall {
            17
        } else {
            10
        },
        4,
    );
    let note_rows = grant(3.min(notes.len() as u16 + 1), 2);
    let graph_rows = grant(timeline::graph_height(app, is_tall), 2);
    // A steady height keeps the move list from jumping; only a long comment takes more.
    let steady = if is_tall {
        8
    } else if engine_rows + explorer_rows + graph_rows > 0 {
        4
    } else {
        6
    };
    let note_rows = note_rows
        + grant((notes.len() as u16 + 1).clamp(steady, steady + 2 + 6 * gap).saturating_sub(note_rows), 1);
    engine::draw(canvas, take_top(&mut area, engine_rows), app);
    timeline::draw(canvas, take_bottom(&mut area, 1), app);
    timeline::graph(canvas, take_bottom(&mut area, graph_rows), app, memory);
    notes::draw(canvas, take_bottom(&mut area, note_rows), app, notes);
    explorer::draw(canvas, take_bottom(&mut area, explorer_rows), app);
    moves::choices(canvas, take_bottom(&mut area, 1), app);
    canvas.heading(&mut area, "Moves", "", Ink::Faint);
    memory.moves.draw(canvas, area, app);
}

fn training(canvas: &mut Canvas, mut area: Rect, app: &App, memory: &mut Memory) {
    let Some((title, task)) = app.training_task() else { return };
    let mut top = take_top(&mut area, 8);
    canvas.heading(&mut top, &title, "", Ink::Accent);
    if let Some((words, is_good)) = app.training.as_ref().and_then(|training| training.feedback.as_ref()) {
        let (lines, style) =
            (text::wrap(words, area.width), canvas.ink(if *is_good { Ink::Good } else { Ink::Bad }));
        canvas.lines(
            take_top(&mut top, lines.len() as u16),
            lines.into_iter().map(|line| Span::styled(line, style).into()),
        );
    }
    canvas.lines(top, text::wrapped(&task, area.width).map(Into::into));
    canvas.heading(&mut area, "So far", "", Ink::Faint);
    memory.moves.draw(canvas, area, app);
}

/// The last move and the state of play, over the opening's name.
fn heading(canvas: &mut Canvas, mut area: Rect, app: &App) {
    let (study, position) = (&app.study, app.study.position());
    let (game, here) = (&study.game, study.cursor());
    let mut row = take_top(&mut area, 1);
    if game.result().is_known() && app.training.is_none() {
        canvas.put_right(&mut row, Span::styled(game.result().as_str().replace("1/2", "½"), BOLD));
    }
    canvas.put(&mut row, Span::styled(game.label(here, app.style()), BOLD));
    let ink = study.notes().judgement().map_or(Ink::Faint, Ink::of_judgement);
    canvas.put(&mut row, canvas.span(study.notes().symbols() + "  ", ink));
    let side = color_name(position.turn());
    let (state, ink) = match game.ending(here).map(|ending| ending.to_string()).or(app.game_over()) {
        _ if game.unplayable.is_some() => ("cannot be played".into(), Ink::Bad),
        Some(ending) => (ending, Ink::Accent),
        None if app.analyst.is_moving() => (format!("{side} is thinking…"), Ink::Note),
        None if app.is_engine_waiting() => ("Enter: the engine moves".into(), Ink::Accent),
        None if position.checked_king().is_none() => (format!("{side} to move"), Ink::Faint),
        None if position.variant() == Variant::Dobutsu => (format!("{side}'s lion is in danger"), Ink::Bad),
        None => (format!("Check! {side} to move"), Ink::Bad),
    };
    // An ending too long for this row is worth more than the opening's name.
    if state.chars().count() > row.width.into() {
        return canvas.line(area, canvas.span(state, ink));
    }
    canvas.line(row, canvas.span(state, ink));
    if let Some(spent) = game.time_spent(here) {
        canvas.put_right(&mut area, canvas.span(format!("took {}", text::time_spent(spent)), Ink::Faint));
    }
    let so_far = study.line.snapshots()[..=study.line.ply().min(OPENING_PLIES)].iter().chain([&here]);
    let name = match position.variant() {
        Variant::Standard => {
            so_far.rev().find_map(|&id| opening_name(&game[id].position)).unwrap_or_default()
        }
        Variant::Dobutsu => "Dōbutsu · no opening names".into(),
        variant => variant.name().into(),
    };
    canvas.line(area, canvas.span(name, Ink::Faint));
}
