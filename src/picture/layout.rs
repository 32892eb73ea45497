//! A scene as a grid of tiles, each a stack of sprites.

use ratatui::layout::Offset;
use shakmaty::{ByRole, Color, Piece, Role, Square};

use super::{
    Rgb, Scene, Theme,
    shape::SIDE,
    sprite::{ARROW_REACH, Figure, Sprite},
    theme::SquareColors,
};
use crate::{
    game::{Brush, Mark},
    rules::Variant,
};

const WHITE: Rgb = [255; 3];
const BLACK: Rgb = [0; 3];
/// For squares that differ from a pinned board's.
const CHANGED: Rgb = [170, 110, 210];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Layer {
    pub(super) sprite: Sprite,
    /// How far this tile lies from the square where the sprite starts. Only arrows start elsewhere.
    pub(super) offset: Offset,
}

/// All that decides how one square looks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tile {
    /// From the back to the front.
    pub(super) layers: Vec<Layer>,
}

impl Tile {
    pub(super) fn of_color(color: Rgb) -> Self {
        let mut tile = Self { layers: Vec::new() };
        tile.add(Sprite::Wash { color, percent: 100 });
        tile
    }

    pub(super) fn add(&mut self, sprite: Sprite) {
        self.layers.push(Layer { sprite, offset: Offset::ZERO });
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tiling {
    pub(super) columns: u32,
    /// From the top left along each row.
    pub(super) tiles: Vec<Tile>,
}

impl Tiling {
    /// The squares alone.
    pub(super) fn of_board(scene: &Scene) -> Self {
        let (columns, _) = scene.size();
        Self { columns, tiles: scene.squares().map(|square| tile(scene, square)).collect() }
    }

    /// The squares, with each side's pocket as one more row on its side, if the game has pockets.
    pub(super) fn with_pockets(scene: &Scene) -> Self {
        let mut layout = Self::of_board(scene);
        if let Some(pockets) = &scene.pockets {
            layout.tiles.splice(..0, pocket(scene, !scene.bottom, &pockets[!scene.bottom]));
            layout.tiles.extend(pocket(scene, scene.bottom, &pockets[scene.bottom]));
        }
        layout
    }

    pub(super) fn rows(&self) -> u32 {
        self.tiles.len() as u32 / self.columns
    }

    pub(super) fn tile_at(&self, column: u32, row: u32) -> &Tile {
        &self.tiles[(row * self.columns + column) as usize]
    }

    /// Each tile with its column and row.
    pub(super) fn places(&self) -> impl Iterator<Item = ((u32, u32), &Tile)> {
        (0..).map(|index| (index % self.columns, index / self.columns)).zip(&self.tiles)
    }
}

pub(super) fn last_move(theme: Theme) -> Sprite {
    Sprite::Wash { color: theme.last_move(), percent: 55 }
}

pub(super) fn check(theme: Theme) -> Sprite {
    Sprite::Wash { color: theme.brush(Brush::Red), percent: 70 }
}

/// What lies behind the pieces in a pocket.
fn tray(theme: Theme) -> Rgb {
    mix(theme.squares().light, WHITE, 50)
}

fn mix(under: Rgb, over: Rgb, percent: u16) -> Rgb {
    std::array::from_fn(|channel| {
        let hundredfold = u16::from(under[channel]) * (100 - percent) + u16::from(over[channel]) * percent;
        (hundredfold / 100) as u8
    })
}

pub(super) fn figure(scene: &Scene, piece: Piece) -> Figure {
    match scene.variant {
        Variant::Dobutsu => Figure::Animal { piece, is_upside_down: piece.color != scene.bottom },
        _ => Figure::Chessman(piece),
    }
}

struct Ground {
    color: Rgb,
    /// For a coordinate on it.
    ink: Rgb,
}

fn ground(scene: &Scene, square: Square) -> Ground {
    let SquareColors { light, dark } = scene.theme.squares();
    let dark_ink = mix(dark, BLACK, 28);
    if scene.variant == Variant::Dobutsu {
        // Its board has no chequers, but the ranks that a lion must reach stand out.
        let (_, ranks) = scene.size();
        let rank = u32::from(square.rank());
        let is_end_rank = rank == 0 || rank + 1 == ranks;
        Ground { color: if is_end_rank { mix(light, dark, 45) } else { light }, ink: dark_ink }
    } else if square.is_light() {
        Ground { color: light, ink: dark_ink }
    } else {
        Ground { color: dark, ink: mix(light, WHITE, 50) }
    }
}

fn tile(scene: &Scene, square: Square) -> Tile {
    let ground = ground(scene, square);
    let is_dobutsu = scene.variant == Variant::Dobutsu;
    let mut tile = Tile::of_color(ground.color);
    add_highlights(&mut tile, scene, square);
    if is_dobutsu {
        tile.add(Sprite::Border { color: scene.theme.squares().dark, width: 1 });
    }

    let piece = scene.board.piece_at(square);
    if scene.targets.contains(square) {
        let color = scene.theme.selection();
        tile.add(if piece.is_some() { Sprite::Corners(color) } else { Sprite::Dot(color) });
    }
    if let Some(piece) = piece {
        tile.add(Sprite::Figure(figure(scene, piece)));
    }

    let height = if is_dobutsu { 6 } else { 13 };
    let coordinate = |character| Sprite::Coordinate { character, color: ground.ink, height };
    let (column, row) = scene.place_of(square);
    let (_, ranks) = scene.size();
    if column == 0 {
        tile.add(coordinate(square.rank().char()));
    }
    if row + 1 == ranks {
        tile.add(coordinate(square.file().char()));
    }
    tile.layers.extend(scene.marks.iter().filter_map(|&mark| mark_layer(scene, mark, square)));
    tile
}

fn add_highlights(tile: &mut Tile, scene: &Scene, square: Square) {
    let theme = scene.theme;
    if scene.last_move.contains(square) {
        tile.add(last_move(theme));
    }
    if scene.changed.contains(square) {
        tile.add(Sprite::Wash { color: CHANGED, percent: 40 });
        tile.add(Sprite::Border { color: CHANGED, width: 5 });
    }
    if scene.check == Some(square) {
        tile.add(check(theme));
    }
    if scene.selected == Some(square) {
        tile.add(Sprite::Wash { color: theme.selection(), percent: 60 });
    }
}

/// The part of a mark that may fall on `square`.
fn mark_layer(scene: &Scene, mark: Mark, square: Square) -> Option<Layer> {
    let span = scene.offset(mark.from, mark.to);
    let offset = scene.offset(mark.from, square);
    if !is_near_line(offset, span) {
        return None;
    }
    let color = scene.theme.brush(mark.brush);
    let sprite = if mark.is_arrow() { Sprite::Arrow { color, to: span } } else { Sprite::Ring(color) };
    Some(Layer { sprite, offset })
}

/// Whether an arrow can touch a square. Both places are counted from the arrow's start.
fn is_near_line(square: Offset, tip: Offset) -> bool {
    let is_between = |value, end: i32| (end.min(0)..=end.max(0)).contains(&value);
    // These are distances from the line times its length, which saves dividing by zero for a ring.
    let to_centre = (square.x * tip.y - square.y * tip.x).abs() as f32;
    let half_square = (tip.x.abs() + tip.y.abs()) as f32 / 2.0;
    let half_arrow = (tip.x as f32).hypot(tip.y as f32) * ARROW_REACH / SIDE;
    is_between(square.x, tip.x) && is_between(square.y, tip.y) && to_centre <= half_square + half_arrow
}

/// The roles that a pocket can hold, in the order shown.
fn pocket_roles(variant: Variant) -> &'static [Role] {
    match variant {
        Variant::Dobutsu => &[Role::Pawn, Role::Bishop, Role::Rook],
        _ => &[Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen],
    }
}

/// The place of one kind of piece in a pocket. With none held, it shows a faint one.
fn pocket_slot(scene: &Scene, piece: Piece, count: u8) -> Tile {
    let tray = tray(scene.theme);
    let mut tile = Tile::of_color(tray);
    tile.add(Sprite::Held(figure(scene, piece)));
    match count {
        0 => tile.add(Sprite::Wash { color: tray, percent: 88 }),
        1 => {}
        _ => tile.add(Sprite::Count(count)),
    }
    tile
}

/// A piece in hand beside the board. The scene's selection says whether it is picked up.
pub(super) fn held_piece(scene: &Scene, piece: Piece, count: u8) -> Tile {
    let mut tile = pocket_slot(scene, piece, count);
    if scene.selected.is_some() {
        tile.add(Sprite::Wash { color: scene.theme.selection(), percent: 35 });
    }
    tile
}

fn pocket(scene: &Scene, owner: Color, held: &ByRole<u8>) -> impl Iterator<Item = Tile> {
    let (files, _) = scene.size();
    (0..files as usize).map(move |column| match pocket_roles(scene.variant).get(column) {
        Some(&role) => pocket_slot(scene, role.of(owner), held[role]),
        None => Tile::of_color(tray(scene.theme)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arrow_changes_only_the_tiles_on_its_way() {
        let mut scene = Scene::start(Variant::Standard);
        let plain = Tiling::of_board(&scene);
        for (mark, touched) in [("Ge2e4", 3), ("Ra1h8", 8 + 2 * 7), ("Bd4", 1)] {
            scene.marks = vec![Mark::parse(mark).unwrap()];
            let marked = Tiling::of_board(&scene);
            assert_eq!(marked.tiles.iter().zip(&plain.tiles).filter(|(a, b)| a != b).count(), touched);
        }
    }

    #[test]
    fn pockets_add_a_row_on_each_side() {
        let sizes = [Variant::Standard, Variant::Crazyhouse, Variant::Dobutsu].map(|variant| {
            let layout = Tiling::with_pockets(&Scene::start(variant));
            (layout.columns, layout.rows())
        });
        assert_eq!(sizes, [(8, 8), (8, 10), (3, 6)]);
    }
}
