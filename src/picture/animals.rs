//! The Dōbutsu tiles: an animal, its owner's colour, and a pointer for each way it can step.

use shakmaty::{Piece, Role};
use tiny_skia::Transform;

use super::{Rgb, shape::Shape};
use crate::rules::dobutsu_steps;

const INK: Rgb = [66, 42, 34];
const WHITE: Rgb = [255, 255, 255];
const YELLOW: Rgb = [255, 216, 84];
const ORANGE: Rgb = [240, 138, 44];
const BROWN: Rgb = [186, 108, 48];
const CREAM: Rgb = [255, 240, 204];
const PINK: Rgb = [250, 166, 160];
const RED: Rgb = [226, 66, 56];
const GREY: Rgb = [168, 198, 226];
const NAVY: Rgb = [50, 68, 112];
const LINE_WIDTH: f32 = 1.5;

const TILE: &str = "M22 8 H78 Q92 8 92 22 V78 Q92 92 78 92 H22 Q8 92 8 78 V22 Q8 8 22 8 Z";

/// A tile that faces up the board, as its owner sees it.
pub(super) fn animal(piece: Piece) -> Vec<Shape> {
    let tile = piece.color.fold_wb([255, 251, 238], NAVY);
    let edge = piece.color.fold_wb(INK, [22, 30, 56]);
    let pointers = piece.color.fold_wb(RED, YELLOW);
    let mut shapes = vec![Shape::new(TILE).fill(tile).stroke(edge, 2.0)];
    shapes.extend(dobutsu_steps(piece.role).iter().map(|&step| pointer(step, pointers)));
    shapes.extend(match piece.role {
        Role::King => lion(),
        Role::Rook => giraffe(),
        Role::Bishop => elephant(),
        Role::Queen => hen(),
        Role::Pawn | Role::Knight => chick(),
    });
    shapes
}

fn pointer((files, ranks): (i32, i32), color: Rgb) -> Shape {
    // The corners are further away than the sides.
    let outward = if files != 0 && ranks != 0 { 9.0 } else { 0.0 };
    Shape::new("M50 13 L54.5 18 H45.5 Z")
        .fill(color)
        .stroke(color, 2.0)
        .transformed(Transform::from_translate(0.0, -outward))
        .turned((files as f32).atan2(ranks as f32).to_degrees())
}

/// An area with a line around it.
fn part(outline: &str, color: Rgb) -> Shape {
    spot(outline, color).stroke(INK, LINE_WIDTH)
}

/// An area without one.
fn spot(outline: &str, color: Rgb) -> Shape {
    Shape::new(outline).fill(color)
}

fn line(outline: &str) -> Shape {
    Shape::new(outline).stroke(INK, LINE_WIDTH)
}

/// Two shining eyes, the left one at this point, with a rosy cheek below each.
fn face(x: f32, y: f32) -> impl Iterator<Item = Shape> {
    [spot("O-3.2 5.8 2.9 2", PINK), spot("O0 0 2.3 2.7", INK), spot("O0.6 -1 0.8 0.8", WHITE)]
        .into_iter()
        .flat_map(move |shape| shape.transformed(Transform::from_translate(x, y)).pair())
}

fn lion() -> Vec<Shape> {
    let lock = part("M43.8 27 C43 20.5 57 20.5 56.2 27", ORANGE);
    let mut shapes = vec![spot("O50 50 24 24", ORANGE)];
    shapes.extend((0..12).map(|index| lock.clone().turned(index as f32 * 30.0)));
    shapes.extend(part("O37.5 37 5 5", YELLOW).pair());
    shapes.extend(spot("O37.5 37 2.4 2.4", BROWN).pair());
    shapes.extend([part("O50 51.5 18 16.5", YELLOW), spot("O50 58 8.5 6.8", CREAM)]);
    shapes.extend(face(42.0, 48.0));
    shapes.push(part("M47 53 H53 L50 56 Z", INK));
    shapes.extend(line("M50 56 C50 61 45.5 61.5 44.5 59").pair());
    shapes
}

fn giraffe() -> Vec<Shape> {
    let mut shapes = vec![
        part("M43.5 56 L41.5 75 Q50 78.5 58.5 75 L56.5 56 Z", YELLOW),
        spot("O47 68 2.4 2.1 O54 70.5 2.3 2.6 O47.5 73.7 2 1.4", BROWN),
    ];
    shapes.extend(part("M43.5 36 L42 27 H45.5 L47.5 36 Z", YELLOW).pair());
    shapes.extend(part("O43.3 26 3 3", BROWN).pair());
    shapes.extend(part("M39 41 C32 43 27 39 25.5 34 C32 32 38 34 40 38 Z", YELLOW).pair());
    shapes.extend(spot("M36 39 Q31.5 39.5 29.5 36 Q34 35.5 36 39 Z", PINK).pair());
    shapes.push(part(
        "M50 32 C60 32 64 38 64 45 C64 52 60 58 50 58 C40 58 36 52 36 45 C36 38 40 32 50 32 Z",
        YELLOW,
    ));
    shapes.push(spot("O50 36.5 2.8 2.1", BROWN));
    shapes.extend(face(43.5, 43.0));
    shapes.extend([part("O50 56 11.5 7.5", CREAM), spot("O46.5 53.5 1 1.2 O53.5 53.5 1 1.2", INK)]);
    shapes.push(line("M45 58 Q50 61.5 55 58"));
    shapes
}

fn elephant() -> Vec<Shape> {
    let mut shapes = Vec::new();
    shapes.extend(part("M40 36 C30 25 16 32 17 46 C18 60 29 67 39 57 Z", GREY).pair());
    shapes.extend(spot("M36 39 C29 32 21.5 37 22 46 C22.5 55 29 60 36 54 Z", PINK).pair());
    shapes.push(part(
        "M50 29 C61 29 67 37 67 46 C67 54 62 59 55.5 61 C55 68 58 69 63 66 L66.5 72 \
         C56 80 44 76 44 61 C38 59 33 54 33 46 C33 37 39 29 50 29 Z",
        GREY,
    ));
    shapes.extend(face(42.0, 45.0));
    shapes.push(line("M47 55 Q50 56.5 53 55 M47.5 60 Q50 61.3 52.5 60"));
    shapes.push(line("M50 29 Q50 25 47.5 24 M50 29 Q51 25.5 54 25"));
    shapes
}

fn chick() -> Vec<Shape> {
    let mut shapes = Vec::new();
    shapes.extend(Shape::new("M43 71 V78 M39 80 L43 77.5 L46.5 80").stroke(ORANGE, 2.2).pair());
    shapes.extend(part("M32 52 Q26 51 22.5 47 Q21 60 32 64 Z", YELLOW).pair());
    shapes.push(part("M47 35 Q42 30 45 27 Q49 28 50 32 Q52 26 56.5 27 Q57 31 53 35 Z", YELLOW));
    shapes.push(part("O50 53.5 21 20", YELLOW));
    shapes.extend(face(41.0, 49.5));
    shapes.push(part("M45 54 Q50 50 55 54 L50 59 Z", ORANGE));
    shapes
}

fn hen() -> Vec<Shape> {
    let mut shapes = Vec::new();
    shapes.push(part("M43 39 C35 32 40 25 45.5 30 C44 21 56 21 54.5 30 C60 25 65 32 57 39 Z", RED));
    shapes.extend(part("M35 54 Q28 53 23.5 49 Q22 56 26 58 Q24 63 29 64.5 Q29 69 35 69 Z", CREAM).pair());
    shapes.push(part(
        "M50 34 C62 34 66 43 67 52 C73 68 63 76 50 76 C37 76 27 68 33 52 C34 43 38 34 50 34 Z",
        WHITE,
    ));
    shapes.extend(face(42.0, 47.0));
    shapes.push(part("M50 54 C42 61 46 67 50 63.5 C54 67 58 61 50 54 Z", RED));
    shapes.push(part("M45 52 Q50 48 55 52 L50 57.5 Z", YELLOW));
    shapes
}
