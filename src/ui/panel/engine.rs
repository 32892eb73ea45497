//! The engine's lines, and the opponent's threat.

use ratatui::{layout::Rect, text::Span};

use crate::{
    app::{
        Panel, Target,
        view::{EngineView, Remark, Threat},
    },
    ui::{
        areas::take_top,
        canvas::{BOLD, Canvas, Ink},
        text::{signed, wrapped},
    },
};

pub(super) fn height(engine: &EngineView, results: &[Remark], width: u16) -> u16 {
    let results: usize = results.iter().map(|group| wrapped(&group.text, width).count()).sum();
    1 + (engine.rows + results) as u16 + u16::from(engine.threat.is_some())
}

fn threat(canvas: &Canvas, threat: &Threat) -> String {
    match threat {
        Threat::TheCheckItself => "the check itself".into(),
        Threat::NotKnownYet => "…".into(),
        Threat::Line { position, score, plays } => {
            format!("{}  {}", signed(*score), position.spell_line(plays, canvas.settings.style))
        }
    }
}

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, engine: &EngineView, results: &[Remark]) {
    if area.is_empty() {
        return;
    }
    let depth = engine.depth.map(|depth| format!("depth {depth}")).unwrap_or_default();
    let ink = if engine.chosen.is_some() { Ink::Accent } else { Ink::Note };
    canvas.heading(&mut area, engine.name.unwrap_or("Starting the engine…"), &depth, ink);
    if let Some(shown) = &engine.threat {
        canvas.line(
            take_top(&mut area, 1),
            canvas.span(format!("Threat: {}", threat(canvas, shown)), Ink::Bad),
        );
    }
    let lines = take_top(&mut area, engine.rows as u16);
    for group in results {
        canvas.paragraph(&mut area, &group.text, canvas.tone(group.tone));
    }
    for (row, (index, line)) in lines.rows().zip(engine.lines.iter().enumerate()) {
        canvas.line(
            row,
            vec![Span::styled(format!("{:>6}  ", signed(line.score)), BOLD), line.moves.as_str().into()],
        );
        canvas.hit(row, Target::PanelRow(Panel::Engine, index));
        if engine.chosen == Some(index) {
            canvas.choose(row);
        }
    }
}
