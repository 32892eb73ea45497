//! The layout for reading games on paper: two columns, with diagrams.

use std::collections::HashMap;

use shakmaty::Color;

use super::{
    diagram::Diagrams,
    heading::game_heading,
    markup::{Escaped, Frame},
    movetext::{Medium, Spot, movetext, result, scene},
    turning_points::turning_points,
};
use crate::{
    game::{Game, SnapshotId},
    rules::{Position, Style, color_name},
};

pub(super) const FRAME: Frame = Frame {
    styles: &[include_str!("assets/paper.css"), include_str!("assets/book.css")],
    scripts: &[],
    opening: |title| format!("<main class=\"sheet\">\n<h1>{title}</h1>\n<div class=\"games\">\n"),
    closing: |_, _| "</div>\n</main>\n".into(),
};

pub(super) fn article(game: &Game, style: Style, bottom: Color, diagrams: &Diagrams) -> String {
    let mut figures = HashMap::new();
    for spot in diagram_spots(game) {
        let id = match spot {
            Spot::After(id) => id,
            Spot::Before(id) => game[id].parent().unwrap_or_default(),
        };
        let diagram = diagrams.draw(&game[id].position, bottom, &scene(game, id).marks);
        let caption = Escaped(&caption(game, id, style)).to_string();
        figures.insert(spot, format!("<figure>{diagram}<figcaption>{caption}</figcaption></figure>\n"));
    }
    let moves = movetext(game, style, Medium::Paper(figures), 1);
    format!("<article>\n{}{moves}{}</article>\n", game_heading(game), result(game))
}

/// Where the annotator marked one, else before each turning point, else at the end. An unusual start
/// always has one.
fn diagram_spots(game: &Game) -> Vec<Spot> {
    if game.unplayable.is_some() {
        return Vec::new();
    }
    let mut spots: Vec<Spot> =
        game.all().filter(|&id| game[id].notes().wants_diagram()).map(Spot::After).collect();
    if spots.is_empty() {
        spots.extend(turning_points(game).into_iter().map(Spot::Before));
    }
    if game.start().board() != Position::start(game.start().variant()).board() {
        spots.push(Spot::After(SnapshotId::ROOT));
    }
    if spots.is_empty() {
        spots.push(Spot::After(game.end()));
    }
    spots
}

fn caption(game: &Game, id: SnapshotId, style: Style) -> String {
    let position = &game[id].position;
    let state = match position.ending() {
        Some(ending) => ending.to_string(),
        None => format!("{} to move", color_name(position.turn())),
    };
    if id == SnapshotId::ROOT { state } else { format!("After {} · {state}", game.label(id, style)) }
}
