//! The layout for reading games on paper: two columns, with diagrams.

use std::collections::HashMap;

use shakmaty::Color;

use super::{
    diagram::Diagrams,
    heading::game_heading,
    markup::{Escaped, Frame},
    movetext::{Medium, NotePlace, marks, movetext, result},
};
use crate::{
    game::{Game, SnapshotId},
    review::turning_points,
    rules::{Position, Style, state_in_words},
};

/// Diagrams closer than this many half-moves would show much the same.
const LEAST_DISTANCE: usize = 8;
/// A game gets one diagram, and another for every so many half-moves.
const PLIES_FOR_A_DIAGRAM: usize = 24;
const MOST_DIAGRAMS: usize = 4;

pub(super) const FRAME: Frame =
    Frame { styles: &[include_str!("assets/paper.css"), include_str!("assets/book.css")], scripts: &[] };

pub(super) const CLOSING: &str = "</div>\n</main>\n";

pub(super) fn opening(title: &str) -> String {
    format!("<main class=\"sheet\">\n<h1>{}</h1>\n<div class=\"games\">\n", Escaped(title))
}

pub(super) fn article(game: &Game, style: Style, bottom: Color, diagrams: &Diagrams) -> String {
    let mut figures = HashMap::new();
    for spot in diagram_spots(game) {
        let id = match spot {
            NotePlace::After(id) => id,
            NotePlace::Before(id) => game[id].parent().unwrap_or_default(),
        };
        let diagram = diagrams.draw(&game[id].position, bottom, &marks(game, id));
        let caption = Escaped(&caption(game, id, style)).to_string();
        figures.insert(spot, format!("<figure>{diagram}<figcaption>{caption}</figcaption></figure>\n"));
    }
    // A diagram of the start stays with the heading, which it would otherwise leave alone at the foot of a column.
    let before_first_move =
        game[SnapshotId::ROOT].next().and_then(|id| figures.remove(&NotePlace::Before(id)));
    let start = figures.remove(&NotePlace::After(SnapshotId::ROOT)).or(before_first_move).unwrap_or_default();
    let moves = movetext(game, style, Medium::Paper(figures), 1);
    format!(
        "<article>\n<div class=\"lead\">\n{}{start}</div>\n{moves}{}</article>\n",
        game_heading(game),
        result(game)
    )
}

/// Where the annotator marked one, else before each turning point, else at the end. An unusual start
/// always has one.
fn diagram_spots(game: &Game) -> Vec<NotePlace> {
    if game.unplayable.is_some() {
        return Vec::new();
    }
    let mut spots: Vec<NotePlace> =
        game.all().filter(|&id| game[id].notes().wants_diagram()).map(NotePlace::After).collect();
    if spots.is_empty() {
        let line: Vec<_> = game.main_line().collect();
        let wanted = (1 + line.len() / PLIES_FOR_A_DIAGRAM).min(MOST_DIAGRAMS);
        // The position before the first move has a diagram of its own, unless it is the usual one.
        let plies = turning_points(game, wanted, LEAST_DISTANCE).into_iter().filter(|&ply| ply > 1);
        spots.extend(plies.map(|ply| NotePlace::Before(line[ply])));
    }
    if game.start().board() != Position::start(game.start().variant()).board() {
        spots.push(NotePlace::After(SnapshotId::ROOT));
    }
    if spots.is_empty() {
        spots.push(NotePlace::After(game.end()));
    }
    spots
}

fn caption(game: &Game, id: SnapshotId, style: Style) -> String {
    let state = state_in_words(&game[id].position);
    if id == SnapshotId::ROOT { state } else { format!("After {} · {state}", game.label(id, style)) }
}
