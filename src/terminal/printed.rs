//! What a terminal can show, and a board printed on it outside the viewer.

use std::fmt::Write;

use crossterm::style::{Attribute, Colors, SetColors};
use ratatui::{backend::IntoCrossterm, style::Modifier};

use crate::{
    picture::Scene,
    rules::{Language, color_name},
    ui::{ColorDepth, board_alone},
};

pub(crate) fn color_depth() -> ColorDepth {
    let variable = |name| std::env::var(name).unwrap_or_default();
    let term = variable("TERM");
    if !variable("NO_COLOR").is_empty()
        || term == "dumb"
        || term.starts_with("vt1")
        || term.starts_with("vt2")
    {
        ColorDepth::None
    } else if matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit")
        || term.ends_with("-direct")
        || cfg!(windows)
    {
        ColorDepth::True
    } else {
        ColorDepth::Ansi256
    }
}

/// Whole lines, in colour only if they go to a terminal that has any.
pub(crate) fn printed_board(scene: &Scene, terminal: Option<ColorDepth>) -> String {
    let depth = terminal.unwrap_or(ColorDepth::None);
    let buffer = board_alone(scene, depth);
    let mut text = String::new();
    for row in buffer.content.chunks(buffer.area.width.into()) {
        for run in row.chunk_by(|a, b| a.style() == b.style()) {
            let symbols: String = run.iter().map(|cell| cell.symbol()).collect();
            let colors = SetColors(Colors::new(run[0].fg.into_crossterm(), run[0].bg.into_crossterm()));
            let weight = if run[0].modifier.contains(Modifier::BOLD) {
                Attribute::Bold
            } else {
                Attribute::NormalIntensity
            };
            let _ = if depth == ColorDepth::None {
                write!(text, "{symbols}")
            } else {
                write!(text, "{colors}{weight}{symbols}{}", Attribute::Reset)
            };
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    for (color, hand) in scene.pockets.iter().flat_map(|pockets| pockets.zip_color()) {
        let letters = Language::English.letters(scene.variant);
        let held = hand
            .zip_role()
            .into_iter()
            .flat_map(|(role, count)| (0..count).map(move |_| format!(" {}", letters.letter(role))));
        let _ = writeln!(text, "{} holds:{}", color_name(color), held.collect::<String>());
    }
    text
}
