//! The engine's lines, the opponent's threat, and the verdict on a tried move.

use ratatui::{layout::Rect, text::Span};

use super::{
    canvas::{BOLD, Canvas, Ink, take_top},
    dialogs::choose,
};
use crate::{
    app::{App, Panel, Target},
    rules::Play,
};

/// More moves than any row holds.
const LINE_PLIES: usize = 20;

pub(super) fn height(app: &App, gap: u16) -> u16 {
    let analyst = &app.analyst;
    let lines = if analyst.is_on {
        app.settings.engine_lines as u16 + u16::from(app.tried_verdict().is_some())
    } else {
        0
    };
    if analyst.is_on || analyst.shows_threat { 1 + lines + u16::from(analyst.shows_threat) + gap } else { 0 }
}

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, app: &App) {
    if area.is_empty() {
        return;
    }
    let (position, analysis) = (app.study.position(), app.engine_lines());
    let name = app.analyst.name.as_deref().unwrap_or("Starting the engine…");
    let remark = match (&app.analyst.preview, analysis) {
        (Some((_, 1..)), _) => "preview".into(),
        (_, Some(analysis)) if analysis.depth > 0 => format!("depth {}", analysis.depth),
        _ => String::new(),
    };
    let chosen = app.focus.filter(|&(panel, _)| panel == Panel::Engine).map(|(_, row)| row);
    canvas.heading(&mut area, name, &remark, if chosen.is_some() { Ink::Accent } else { Ink::Note });
    let spelled = |position: &crate::rules::Position, plays: &[Play]| {
        position.spell_line(&plays[..plays.len().min(LINE_PLIES)], app.style())
    };
    if let Some((words, verdict)) = app.tried_verdict() {
        canvas.line(take_top(&mut area, 1), canvas.span(words, verdict.map_or(Ink::Good, Ink::of_verdict)));
    }
    if app.analyst.shows_threat {
        let words = match (position.passed(), app.threat().and_then(|threat| threat.lines.first())) {
            (None, _) => "the check itself".into(),
            (Some(passed), Some(line)) => format!("{}  {}", line.score, spelled(&passed, &line.plays)),
            (Some(_), None) => "…".into(),
        };
        canvas.line(take_top(&mut area, 1), canvas.span(format!("Threat: {words}"), Ink::Bad));
    }
    let lines =
        analysis.into_iter().flat_map(|analysis| &analysis.lines).take(app.settings.engine_lines as usize);
    for (row, (index, line)) in area.rows().zip(lines.enumerate()) {
        let frozen = app.analyst.preview.as_ref().filter(|_| chosen == Some(index));
        let (plays, shown) = frozen.map_or((&line.plays, 0), |(plays, shown)| (plays, *shown));
        // A preview keeps its next moves in view.
        let from = plays[..shown.saturating_sub(1)]
            .iter()
            .fold(position.clone(), |position, &play| position.after(play));
        let moves = if plays.is_empty() {
            "the game is over".into()
        } else {
            spelled(&from, &plays[shown.saturating_sub(1)..])
        };
        canvas.line(row, vec![Span::styled(format!("{:>6}  ", line.score), BOLD), moves.into()]);
        canvas.hit(row, Target::PanelRow(Panel::Engine, index));
        if chosen == Some(index) {
            choose(canvas, row);
        }
    }
}
