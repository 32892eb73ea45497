//! A position for paper: grey squares, a frame with the coordinates outside it, and no colour needed.

use serde_json::Value;
use shakmaty::{Color, Piece, Square};

use super::markup::Escaped;
use crate::{
    game::Mark,
    picture::{Scene, Theme, board_name},
    rules::{Position, Variant, position_in_words},
};

/// The side of a square, in the units of the kit's pieces.
const SIDE: i32 = 100;
/// Room for the frame's line.
const EDGE: i32 = 4;

/// Draws diagrams with the pieces of the page's kit.
pub(super) struct Diagrams<'a> {
    pub(super) parts: &'a Value,
}

impl Diagrams<'_> {
    pub(super) fn draw(&self, position: &Position, bottom: Color, marks: &[Mark]) -> String {
        let scene = Scene::of_position(position, bottom, Theme::default());
        let (files, ranks) = scene.size();
        let width = files as i32 * SIDE;
        let height = ranks as i32 * SIDE;
        // Coordinates keep their size on paper, however large the squares are.
        let margin = if scene.variant == Variant::Dobutsu { 34 } else { 46 };

        let mut body = ground(&scene, width, height) + &coordinates(&scene, margin);
        for (square, piece) in &scene.board {
            let (x, y) = corner(&scene, square);
            body += &format!("<g transform=\"translate({x} {y})\">{}</g>", self.figure(&scene, piece));
        }
        body.extend(marks.iter().map(|&mark| draw_mark(&scene, mark)));
        // Pieces in hand stand in a column on the right, each side's from its own end.
        let mut right = width + EDGE;
        if scene.pockets.is_some() {
            body += &self.pocket(&scene, !bottom, (right, 0), 1);
            body += &self.pocket(&scene, bottom, (right, height), -1);
            right += SIDE;
        }
        format!(
            "<svg class=\"diagram {}\" viewBox=\"-{margin} -{EDGE} {} {}\" role=\"img\" aria-label=\"{}\">{body}</svg>\n",
            board_name(scene.variant),
            margin + right,
            EDGE + height + margin,
            Escaped(&position_in_words(position)),
        )
    }

    fn figure(&self, scene: &Scene, piece: Piece) -> &str {
        let board = &self.parts["boards"][board_name(scene.variant)][usize::from(scene.bottom.is_black())];
        board["figures"][piece.char().to_string()]["markup"].as_str().unwrap_or_default()
    }

    /// `direction` is 1 for a column that grows down from `end`, and -1 for one that grows up.
    fn pocket(&self, scene: &Scene, owner: Color, (left, end): (i32, i32), direction: i32) -> String {
        // Each side's kinds of piece must fit in half the board's height.
        let size = if scene.variant == Variant::Dobutsu { 66 } else { 80 };
        let held = scene.pockets.unwrap_or_default()[owner].zip_role();
        let mut text = String::new();
        for (place, (role, count)) in (0..).zip(held.into_iter().filter(|&(_, count)| count > 0)) {
            let y = end + direction * (place * size + size / 2) - size / 2;
            text += &format!("<g transform=\"translate({} {y}) scale(.{size})\">", left + EDGE);
            text += self.figure(scene, role.of(owner));
            if count > 1 {
                text += &format!("<text class=\"count\" x=\"104\" y=\"88\">{count}</text>");
            }
            text += "</g>";
        }
        text
    }
}

/// A square's top left corner.
fn corner(scene: &Scene, square: Square) -> (i32, i32) {
    let (column, row) = scene.place_of(square);
    (column as i32 * SIDE, row as i32 * SIDE)
}

fn ground(scene: &Scene, width: i32, height: i32) -> String {
    let is_dobutsu = scene.variant == Variant::Dobutsu;
    let mut outlines = String::new();
    for square in scene.squares().filter(|square| is_dobutsu || square.is_dark()) {
        let (x, y) = corner(scene, square);
        outlines += &format!("M{x} {y}h{SIDE}v{SIDE}h-{SIDE}z");
    }
    format!(
        "<path class=\"light\" d=\"M0 0H{width}V{height}H0z\"/><path class=\"{}\" d=\"{outlines}\"/>\
         <path class=\"frame\" d=\"M0 0H{width}V{height}H0z\"/>",
        if is_dobutsu { "grid" } else { "dark" }
    )
}

fn coordinates(scene: &Scene, margin: i32) -> String {
    let (_, ranks) = scene.size();
    let mut text = format!("<g font-size=\"{}\">", margin * 3 / 4);
    let mut label = |x, y, character| text += &format!("<text x=\"{x}\" y=\"{y}\">{character}</text>");
    for square in scene.squares() {
        let (x, y) = corner(scene, square);
        if x == 0 {
            label(-margin / 2, y + SIDE / 2 + margin / 4, square.rank().char());
        }
        if y + SIDE == ranks as i32 * SIDE {
            label(x + SIDE / 2, y + SIDE + margin * 4 / 5, square.file().char());
        }
    }
    text + "</g>"
}

fn draw_mark(scene: &Scene, mark: Mark) -> String {
    let (left, top) = corner(scene, mark.from);
    let (x, y) = (left + SIDE / 2, top + SIDE / 2);
    if !mark.is_arrow() {
        return format!("<circle class=\"ring\" cx=\"{x}\" cy=\"{y}\" r=\"45\"/>");
    }
    let span = scene.offset(mark.from, mark.to);
    let (across, down) = (f64::from(span.x * SIDE), f64::from(span.y * SIDE));
    // Both ends stop short of the middle, to leave the pieces there in view.
    let tip = across.hypot(down).round() - 14.0;
    let neck = tip - 32.0;
    format!(
        "<path class=\"arrow\" transform=\"translate({x} {y}) rotate({:.1})\" d=\"M28-6H{neck}V-18L{tip} 0L{neck} 18V6H28z\"/>",
        down.atan2(across).to_degrees()
    )
}
