//! A board in parts, for a web page that puts each position together itself.

use serde_json::{Value, json};
use shakmaty::{Board, Color, Role};
use strum::VariantArray;

use super::{
    Scene, Theme,
    layout::{self, Layer, Tiling},
    sprite::Sprite,
    svg::{Sprites, hex, outline},
};
use crate::{
    game::Brush,
    rules::{Position, Variant},
};

/// A part that can go on any square is given on this one, and the page moves it.
const TOP_LEFT: (u32, u32) = (0, 0);

/// The SVG definitions, and JSON that holds the markup which refers to them.
pub(crate) fn kit(theme: Theme) -> (String, Value) {
    let mut sprites = Sprites::default();
    let mut boards = serde_json::Map::new();
    for variant in [Variant::Standard, Variant::Dobutsu] {
        let sides = [Color::White, Color::Black].map(|bottom| {
            let start = Scene::of_position(&Position::start(variant), bottom, theme);
            board_parts(&Scene { board: Board::empty(), ..start }, &mut sprites)
        });
        boards.insert(board_name(variant).into(), json!(sides));
    }
    let last_move = sprites.show(layout::last_move(theme), TOP_LEFT);
    let check = sprites.show(layout::check(theme), TOP_LEFT);
    let mut brushes = Vec::new();
    for &brush in Brush::VARIANTS {
        let color = theme.brush(brush);
        brushes.push(json!({ "color": hex(color), "ring": sprites.show(Sprite::Ring(color), TOP_LEFT) }));
    }
    let parts = json!({ "boards": boards, "lastMove": last_move, "check": check, "brushes": brushes });
    (sprites.definitions() + &outlines(theme), parts)
}

/// The shape of each chessman, by which a diagram keeps its hatching off the piece.
fn outlines(theme: Theme) -> String {
    let scene = Scene::of_position(&Position::default(), Color::White, theme);
    let paths = Role::ALL.map(|role| {
        let sprite = Sprite::Figure(layout::figure(&scene, role.of(Color::White)));
        format!("<path id=\"outline-{}\" d=\"{}\"/>", role.char(), outline(sprite))
    });
    format!("<defs>{}</defs>\n", paths.concat())
}

/// Which of the kit's boards a game is played on.
pub(crate) fn board_name(variant: Variant) -> &'static str {
    if variant == Variant::Dobutsu { "dobutsu" } else { "chess" }
}

fn board_parts(empty: &Scene, sprites: &mut Sprites) -> Value {
    let layout = Tiling::of_board(empty);
    let mut ground = String::new();
    for (place, tile) in layout.places() {
        for &Layer { sprite, .. } in &tile.layers {
            // The page writes its own coordinates.
            if matches!(sprite, Sprite::Wash { .. }) {
                ground += &sprites.show(sprite, place);
            }
        }
    }
    let mut figures = serde_json::Map::new();
    for piece in Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| role.of(color))) {
        let markup = sprites.show(Sprite::Figure(layout::figure(empty, piece)), TOP_LEFT);
        figures.insert(
            piece.char().into(),
            json!({ "markup": markup, "name": empty.variant.role_name(piece.role) }),
        );
    }
    let (columns, rows) = empty.size();
    json!({ "columns": columns, "rows": rows, "ground": ground, "figures": figures })
}
