//! A board printed outside the viewer.

use std::fmt::Write;

use crossterm::style::{Attribute, Colors, SetColors};
use ratatui::{backend::IntoCrossterm, buffer::Cell, style::Modifier};

use crate::{
    picture::Scene,
    rules::{Language, color_name},
    viewer::canvas::{ColorDepth, board_alone},
};

/// Whole lines, in colour only if they go to a terminal that has any.
pub(crate) fn printed_board(scene: &Scene, terminal: Option<ColorDepth>) -> String {
    let depth = terminal.unwrap_or(ColorDepth::None);
    let buffer = board_alone(scene, depth);
    let mut text = String::new();
    for row in buffer.content.chunks(buffer.area.width.into()) {
        if depth == ColorDepth::None {
            text += symbols(row).trim_end_matches(' ');
        } else {
            text.extend(row.chunk_by(|left, right| left.style() == right.style()).map(styled));
        }
        text.push('\n');
    }
    text + &hands(scene)
}

fn symbols(cells: &[Cell]) -> String {
    cells.iter().map(Cell::symbol).collect()
}

/// A run of cells that share one style.
fn styled(run: &[Cell]) -> String {
    let first = &run[0];
    let mut text = SetColors(Colors::new(first.fg.into_crossterm(), first.bg.into_crossterm())).to_string();
    for (modifier, attribute) in [(Modifier::BOLD, Attribute::Bold), (Modifier::REVERSED, Attribute::Reverse)]
    {
        if first.modifier.contains(modifier) {
            text += &attribute.to_string();
        }
    }
    format!("{text}{}{}", symbols(run), Attribute::Reset)
}

/// A line for each side's pieces in hand, in a game that has them.
fn hands(scene: &Scene) -> String {
    let mut text = String::new();
    let Some(pockets) = scene.pockets else { return text };
    let letters = Language::English.letters(scene.variant);
    for (color, hand) in pockets.zip_color() {
        let _ = write!(text, "{} holds:", color_name(color));
        for (role, count) in hand.zip_role() {
            text += &format!(" {}", letters.letter(role)).repeat(count.into());
        }
        text.push('\n');
    }
    text
}
