//! A board in parts, for a web page that puts each position together itself.

use serde_json::{Value, json};
use shakmaty::{Board, Color, Role, Square};
use strum::VariantArray;

use super::{
    Scene, Theme,
    layout::{self, Layer, Tiling},
    sprite::Sprite,
    svg::{Sprites, hex},
};
use crate::{
    game::{Brush, Mark},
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
    (sprites.definitions(), parts)
}

/// Which of the kit's boards a game is played on.
pub(crate) fn board_name(variant: Variant) -> &'static str {
    if variant == Variant::Dobutsu { "dobutsu" } else { "chess" }
}

fn board_parts(empty: &Scene, sprites: &mut Sprites) -> Value {
    let layout = Tiling::of_board(empty);
    let mut ground = String::new();
    let mut labels = String::new();
    for (place, tile) in layout.places() {
        for &Layer { sprite, .. } in &tile.layers {
            let part = if matches!(sprite, Sprite::Wash { .. }) { &mut ground } else { &mut labels };
            *part += &sprites.show(sprite, place);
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
    json!({ "columns": columns, "rows": rows, "ground": ground, "labels": labels, "figures": figures })
}

/// A scene as `pieces|pockets|last move|check|marks`. Pieces go from the top left, with a number for
/// a run of empty squares; squares are counted the same way; a mark is `brush,from,to`.
pub(crate) fn assembly(scene: &Scene) -> String {
    let (columns, _) = scene.size();
    let index = |square: Square| {
        let (column, row) = scene.place_of(square);
        (row * columns + column).to_string()
    };
    let last_move: Vec<String> = scene.last_move.into_iter().map(index).collect();
    let check = scene.check.map(index).unwrap_or_default();
    let mark = |mark: &Mark| format!("{},{},{}", mark.brush as usize, index(mark.from), index(mark.to));
    let marks: Vec<String> = scene.marks.iter().map(mark).collect();
    [pieces_on_board(scene), pieces_in_pockets(scene), last_move.join(" "), check, marks.join(" ")].join("|")
}

fn pieces_on_board(scene: &Scene) -> String {
    let squares: Vec<_> = scene.squares().map(|square| scene.board.piece_at(square)).collect();
    let mut text = String::new();
    for run in squares.chunk_by(|left, right| left.is_none() && right.is_none()) {
        match run[0] {
            Some(piece) => text.push(piece.char()),
            None => text += &run.len().to_string(),
        }
    }
    text
}

fn pieces_in_pockets(scene: &Scene) -> String {
    let mut text = String::new();
    for (color, pocket) in scene.pockets.unwrap_or_default().zip_color() {
        for (role, count) in pocket.zip_role() {
            text.extend(std::iter::repeat_n(role.of(color).char(), count.into()));
        }
    }
    text
}
