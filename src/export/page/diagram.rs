//! A position for paper: hatched squares, a frame with the coordinates outside it, and no colour needed.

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
/// How many lines of hatching meet each side of a dark square.
const HATCHES: i32 = 6;

/// The definition of a chessboard's dark squares. They are black lines, since a copier may turn any grey
/// to white or to black. They are the same whichever side is at the bottom.
pub(super) fn hatching() -> String {
    let mut lines = String::new();
    for hatch in 0..HATCHES {
        let reach = f64::from(SIDE * (2 * hatch + 1)) / f64::from(2 * HATCHES);
        lines += &format!("M0 {reach:.1}L{reach:.1} 0M{reach:.1} {SIDE}L{SIDE} {reach:.1}");
    }
    let dark = (0..64).map(|index| (index % 8, index / 8)).filter(|(column, row)| (column + row) % 2 == 1);
    let squares = dark.map(|(column, row)| {
        format!("<use href=\"#hatches\" x=\"{}\" y=\"{}\"/>", column * SIDE, row * SIDE)
    });
    format!(
        "<defs><path id=\"hatches\" d=\"{lines}\"/><g id=\"hatching\">{}</g></defs>",
        String::from_iter(squares)
    )
}

/// Draws diagrams with the pieces of the page's kit.
pub(super) struct Diagrams {
    pub(super) parts: Value,
}

impl Diagrams {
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
            body += &format!("<g transform=\"translate({x} {y})\">");
            if square.is_dark() && scene.variant != Variant::Dobutsu {
                body += &format!("<use class=\"halo\" href=\"#outline-{}\"/>", piece.role.char());
            }
            body.extend([self.figure(&scene, piece), "</g>"]);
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
    let mut squares = String::from("<use class=\"dark\" href=\"#hatching\"/>");
    if scene.variant == Variant::Dobutsu {
        let outline = |(x, y)| format!("M{x} {y}h{SIDE}v{SIDE}h-{SIDE}z");
        let outlines = String::from_iter(scene.squares().map(|square| outline(corner(scene, square))));
        squares = format!("<path class=\"grid\" d=\"{outlines}\"/>");
    }
    format!(
        "<path class=\"light\" d=\"M0 0H{width}V{height}H0z\"/>{squares}\
         <path class=\"frame\" d=\"M0 0H{width}V{height}H0z\"/>"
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
