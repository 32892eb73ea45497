use std::collections::HashSet;

use ratatui::layout::{Rect, Size};
use shakmaty::{Bitboard, Board, Color, Piece, Role, Square};

use super::*;
use crate::{
    game::{Brush, Mark},
    picture::Theme,
    rules::{self, Variant},
};

const VARIANTS: [Variant; 2] = [Variant::Standard, Variant::Dobutsu];

fn start(variant: Variant) -> Scene {
    Scene::of_position(&rules::Position::start(variant), Color::White, Theme::Wood)
}

fn looks() -> impl Iterator<Item = Look> {
    let styles = [PieceStyle::Auto, PieceStyle::Drawn, PieceStyle::Glyphs, PieceStyle::Letters];
    let depths = [ColorDepth::None, ColorDepth::Ansi256, ColorDepth::True];
    depths.into_iter().flat_map(move |depth| {
        styles.map(|pieces| Look { depth, blocks: Blocks::Quadrants, pieces, language: Language::Dutch })
    })
}

fn geometries(variant: Variant) -> impl Iterator<Item = Geometry> {
    let ranks = variant.size().1 as u16;
    [1, 2, 3, 4, 5, 6, 7, 8, 11, 14]
        .into_iter()
        .map(move |rows| Geometry::fit(variant.size(), Size::new(400, rows * ranks + 2), true).unwrap())
}

/// The cells of the top left square, which is all that is drawn.
fn first_square(scene: &Scene, geometry: Geometry, look: Look) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(2, 0, geometry.square.0, geometry.square.1));
    draw(scene, geometry, Position::ORIGIN, look, &mut buffer);
    buffer
}

fn assert_all_differ(scenes: &[Scene]) {
    for geometry in geometries(scenes[0].variant) {
        for look in looks() {
            let drawn: HashSet<_> = scenes.iter().map(|scene| first_square(scene, geometry, look)).collect();
            assert_eq!(drawn.len(), scenes.len(), "{geometry:?} {look:?}");
        }
    }
}

#[test]
fn every_piece_looks_different_at_every_size_and_depth() {
    for variant in VARIANTS {
        let empty = Scene { board: Board::empty(), ..start(variant) };
        let roles = Role::ALL.into_iter().filter(|&role| variant != Variant::Dobutsu || role != Role::Knight);
        let mut scenes = vec![empty.clone()];
        for piece in roles.flat_map(|role| Color::ALL.map(|color| Piece { color, role })) {
            let mut scene = empty.clone();
            scene.board.set_piece_at(empty.square_at(0, 0).unwrap(), piece);
            scenes.push(scene);
        }
        assert_all_differ(&scenes);
    }
}

#[test]
fn every_highlight_shows_on_an_occupied_square() {
    for plain in VARIANTS.map(start) {
        let square = plain.square_at(0, 0).unwrap();
        let marks = vec![Mark { from: square, to: square, brush: Brush::Blue }];
        assert_all_differ(&[
            Scene { last_move: square.into(), ..plain.clone() },
            Scene { check: Some(square), ..plain.clone() },
            Scene { targets: square.into(), ..plain.clone() },
            Scene { changed: square.into(), ..plain.clone() },
            Scene { marks, ..plain.clone() },
            plain,
        ]);
    }
}

#[test]
fn the_usual_screens_get_the_expected_squares() {
    let square =
        |board, width, height| Geometry::fit(board, Size::new(width, height), true).map(|fit| fit.square);
    assert_eq!(square((8, 8), 36, 18), Some((4, 2)));
    assert_eq!(square((8, 8), 120, 57), Some((14, 7)));
    assert_eq!(square((3, 4), 36, 18), Some((8, 4)));
    assert_eq!(square((8, 8), 17, 9), None);
}

#[test]
fn a_click_on_a_piece_finds_its_square() {
    let look = Look {
        depth: ColorDepth::True,
        blocks: Blocks::Quadrants,
        pieces: PieceStyle::Glyphs,
        language: Language::English,
    };
    let (scene, origin) = (Scene { bottom: Color::Black, ..start(Variant::Standard) }, Position::new(5, 3));
    for geometry in geometries(Variant::Standard) {
        let mut buffer = Buffer::empty(Rect::from((origin, geometry.size())));
        draw(&scene, geometry, origin, look, &mut buffer);
        let kings = buffer.area.positions().filter(|&cell| buffer[cell].symbol() == "♚");
        let places = kings.filter_map(|cell| geometry.place_at(origin, cell));
        let squares: Vec<_> = places.filter_map(|(column, row)| scene.square_at(column, row)).collect();
        assert_eq!(squares, [Square::E1, Square::E8]);
        assert_eq!(geometry.place_at(origin, origin), None);
    }
}

#[test]
fn nothing_is_drawn_beyond_the_stated_size() {
    for variant in VARIANTS {
        let arrow = |from, to| Mark { from, to, brush: Brush::Red };
        let marks = vec![arrow(Square::A1, Square::H8), arrow(Square::H1, Square::A1)];
        let scene = Scene { marks, targets: Bitboard::FULL, ..start(variant) };
        for (geometry, look) in
            geometries(variant).take(5).flat_map(|fit| looks().map(move |look| (fit, look)))
        {
            let board = Rect::from((Position::new(1, 1), geometry.size()));
            let mut buffer = Buffer::empty(Rect::new(0, 0, board.width + 2, board.height + 2));
            draw(&scene, geometry, board.as_position(), look, &mut buffer);
            let mut outside = buffer.area.positions().filter(|&cell| !board.contains(cell));
            assert!(outside.all(|cell| buffer[cell] == Default::default()), "{geometry:?} {look:?}");
            draw(&scene, geometry, Position::new(u16::MAX, u16::MAX), look, &mut buffer);
        }
    }
}
