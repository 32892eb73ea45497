//! A scene as a grid of tiles, each a stack of sprites.

use shakmaty::{ByRole, Color, Piece, Role, Square};

use super::{
    Rgb, Scene, Theme,
    shape::SIDE,
    sprite::{ARROW_REACH, Figure, Sprite},
};
use crate::{game::Mark, rules::Variant};

/// A sprite, and how many columns and rows this tile lies from the square where it starts.
/// Only arrows start elsewhere.
pub(super) type Layer = (Sprite, (i32, i32));

/// All that decides how one square looks, from the back to the front.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Tile(pub(super) Vec<Layer>);

impl FromIterator<Sprite> for Tile {
    fn from_iter<I: IntoIterator<Item = Sprite>>(sprites: I) -> Self {
        Self(sprites.into_iter().map(|sprite| (sprite, (0, 0))).collect())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Layout {
    pub(super) columns: u32,
    /// From the top left along each row.
    pub(super) tiles: Vec<Tile>,
}

impl Layout {
    /// The squares alone.
    pub(super) fn of_board(scene: &Scene) -> Self {
        Self { columns: scene.size().0, tiles: scene.squares().map(|square| tile(scene, square)).collect() }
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
    Sprite::Wash(theme.last_move(), 55)
}

pub(super) fn check(theme: Theme) -> Sprite {
    Sprite::Wash(theme.check(), 70)
}

/// What lies behind the pieces in a pocket.
fn tray(theme: Theme) -> Rgb {
    mix(theme.squares()[0], [255; 3], 50)
}

fn mix(under: Rgb, over: Rgb, percent: u16) -> Rgb {
    [0, 1, 2].map(|i| ((u16::from(under[i]) * (100 - percent) + u16::from(over[i]) * percent) / 100) as u8)
}

pub(super) fn figure(scene: &Scene, piece: Piece) -> Figure {
    match scene.variant {
        Variant::Dobutsu => Figure::Animal { piece, upside_down: piece.color != scene.bottom },
        _ => Figure::Chessman(piece),
    }
}

/// The square's own colour, and the colour of a coordinate on it.
fn ground(scene: &Scene, square: Square) -> (Rgb, Rgb) {
    let [light, dark] = scene.theme.squares();
    let ink = mix(dark, [0; 3], 28);
    let rank = u32::from(square.rank());
    match scene.variant {
        // Its board has no chequers, but the ranks that a lion must reach stand out.
        Variant::Dobutsu if rank == 0 || rank + 1 == scene.size().1 => (mix(light, dark, 45), ink),
        _ if scene.variant == Variant::Dobutsu || square.is_light() => (light, ink),
        _ => (dark, mix(light, [255; 3], 50)),
    }
}

fn tile(scene: &Scene, square: Square) -> Tile {
    let theme = scene.theme;
    let (color, ink) = ground(scene, square);
    let is_dobutsu = scene.variant == Variant::Dobutsu;
    let (column, row) = scene.place_of(square);
    let coordinate = |character| Sprite::Coordinate { character, color: ink, small: is_dobutsu };
    let piece = scene.board.piece_at(square);
    let (is_changed, is_target) = (scene.changed.contains(square), scene.targets.contains(square));
    let sprites = [
        Some(Sprite::Wash(color, 100)),
        scene.last_move.contains(square).then(|| last_move(theme)),
        is_changed.then(|| Sprite::Wash(theme.changed(), 40)),
        is_changed.then(|| Sprite::Border(theme.changed(), 5)),
        (scene.check == Some(square)).then(|| check(theme)),
        (scene.selected == Some(square)).then(|| Sprite::Wash(theme.selection(), 60)),
        is_dobutsu.then(|| Sprite::Border(theme.squares()[1], 1)),
        (is_target && piece.is_some()).then(|| Sprite::Corners(theme.selection())),
        (is_target && piece.is_none()).then(|| Sprite::Dot(theme.selection())),
        piece.map(|piece| Sprite::Figure(figure(scene, piece))),
        (column == 0).then(|| coordinate(square.rank().char())),
        (row + 1 == scene.size().1).then(|| coordinate(square.file().char())),
    ];
    let mut tile: Tile = sprites.into_iter().flatten().collect();
    tile.0.extend(scene.marks.iter().filter_map(|&mark| mark_layer(scene, mark, square)));
    tile
}

/// The sprite of a mark, which starts at `mark.from`.
fn mark_sprite(scene: &Scene, mark: Mark) -> Sprite {
    let color = scene.theme.brush(mark.brush);
    match mark.is_arrow() {
        true => Sprite::Arrow { color, to: offset(scene, mark.from, mark.to) },
        false => Sprite::Ring(color),
    }
}

fn offset(scene: &Scene, from: Square, to: Square) -> (i32, i32) {
    let (from, to) = (scene.place_of(from), scene.place_of(to));
    (to.0 as i32 - from.0 as i32, to.1 as i32 - from.1 as i32)
}

/// The part of a mark that may fall on `square`.
fn mark_layer(scene: &Scene, mark: Mark, square: Square) -> Option<Layer> {
    let ((across, down), (x, y)) = (offset(scene, mark.from, mark.to), offset(scene, mark.from, square));
    let is_between = |value, end: i32| (end.min(0)..=end.max(0)).contains(&value);
    // Both sides are distances from the arrow's line, times its length.
    let distance = (x * down - y * across).abs() as f32;
    let reach =
        (across.abs() + down.abs()) as f32 / 2.0 + (across as f32).hypot(down as f32) * ARROW_REACH / SIDE;
    (is_between(x, across) && is_between(y, down) && distance <= reach)
        .then(|| (mark_sprite(scene, mark), (x, y)))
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
    let front = match count {
        0 => Some(Sprite::Wash(tray, 88)),
        1 => None,
        _ => Some(Sprite::Count(count)),
    };
    [Sprite::Wash(tray, 100), Sprite::Held(figure(scene, piece))].into_iter().chain(front).collect()
}

/// A piece in hand beside the board. The scene's selection says whether it is picked up.
pub(super) fn held_piece(scene: &Scene, piece: Piece, count: u8) -> Tile {
    let mut tile = pocket_slot(scene, piece, count);
    if scene.selected.is_some() {
        tile.0.push((Sprite::Wash(scene.theme.selection(), 35), (0, 0)));
    }
    tile
}

fn pocket(scene: &Scene, owner: Color, held: &ByRole<u8>) -> impl Iterator<Item = Tile> {
    (0..scene.size().0 as usize).map(move |column| match pocket_roles(scene.variant).get(column) {
        Some(&role) => pocket_slot(scene, role.of(owner), held[role]),
        None => Tile::from_iter([Sprite::Wash(tray(scene.theme), 100)]),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Position;

    fn start(variant: Variant) -> Scene {
        Scene::of_position(&Position::start(variant), Color::White, Theme::Wood)
    }

    #[test]
    fn an_arrow_changes_only_the_tiles_on_its_way() {
        let mut scene = start(Variant::Standard);
        let plain = Layout::of_board(&scene);
        for (mark, touched) in [("Ge2e4", 3), ("Ra1h8", 8 + 2 * 7), ("Bd4", 1)] {
            scene.marks = vec![Mark::parse(mark).unwrap()];
            let marked = Layout::of_board(&scene);
            assert_eq!(marked.tiles.iter().zip(&plain.tiles).filter(|(a, b)| a != b).count(), touched);
        }
    }

    #[test]
    fn pockets_add_a_row_on_each_side() {
        let sizes = [Variant::Standard, Variant::Crazyhouse, Variant::Dobutsu].map(|variant| {
            let layout = Layout::with_pockets(&start(variant));
            (layout.columns, layout.rows())
        });
        assert_eq!(sizes, [(8, 8), (8, 10), (3, 6)]);
    }
}
