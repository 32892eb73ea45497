use std::collections::HashSet;

use shakmaty::{Bitboard, Board, Color, Role, Square};

use super::*;
use crate::{
    game::{Brush, Mark},
    rules::Variant,
};

const VARIANTS: [Variant; 2] = [Variant::Standard, Variant::Dobutsu];
const USUAL: Look = Look {
    depth: ColorDepth::True,
    blocks: Blocks::Quadrants,
    pieces: PieceStyle::Auto,
    language: Language::Dutch,
};
const LOOKS: [Look; 7] = [
    USUAL,
    Look { blocks: Blocks::Halves, ..USUAL },
    Look { blocks: Blocks::Sextants, ..USUAL },
    Look { pieces: PieceStyle::Glyphs, ..USUAL },
    Look { pieces: PieceStyle::Letters, ..USUAL },
    Look { depth: ColorDepth::Ansi256, ..USUAL },
    Look { depth: ColorDepth::None, ..USUAL },
];

/// Every look at every kind of size, with and without a picture to come.
fn layouts(variant: Variant) -> Vec<(Geometry, Look)> {
    let (_, ranks) = variant.size();
    let mut layouts = Vec::new();
    for rows in [1, 2, 3, 4, 5, 6, 7, 8, 11] {
        let room = Size::new(400, rows * ranks as u16 + 1);
        for look in LOOKS {
            layouts.push((Geometry::fit(variant.size(), room, true).unwrap(), look));
            layouts.push((Geometry::fit_text(variant.size(), room, true, look).unwrap(), look));
        }
    }
    layouts.dedup();
    layouts
}

fn top_left_square(geometry: Geometry) -> Rect {
    Rect::from((geometry.squares_area(Position::ORIGIN).as_position(), geometry.square_size()))
}

fn drawn(scene: &Scene, geometry: Geometry, look: Look, area: Rect) -> Buffer {
    let mut buffer = Buffer::empty(area);
    draw(scene, geometry, Position::ORIGIN, look, &mut buffer);
    buffer
}

fn assert_top_left_squares_differ(scenes: &[Scene]) {
    for (geometry, look) in layouts(scenes[0].variant) {
        let square = top_left_square(geometry);
        let different: HashSet<_> = scenes.iter().map(|scene| drawn(scene, geometry, look, square)).collect();
        assert_eq!(different.len(), scenes.len(), "{geometry:?} {look:?}");
    }
}

#[test]
fn every_piece_looks_different_at_every_size_and_depth() {
    for variant in VARIANTS {
        let empty = Scene { board: Board::empty(), ..Scene::start(variant) };
        let roles = Role::ALL.into_iter().filter(|&role| variant != Variant::Dobutsu || role != Role::Knight);
        let mut scenes = vec![empty.clone()];
        for piece in roles.flat_map(|role| Color::ALL.map(|color| role.of(color))) {
            let mut scene = empty.clone();
            scene.board.set_piece_at(empty.square_at(0, 0).unwrap(), piece);
            scenes.push(scene);
        }
        assert_top_left_squares_differ(&scenes);
    }
}

#[test]
fn every_highlight_shows_on_an_occupied_square() {
    for plain in VARIANTS.map(Scene::start) {
        let square = plain.square_at(0, 0).unwrap();
        let marks = vec![Mark { from: square, to: square, brush: Brush::Red }];
        assert_top_left_squares_differ(&[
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
fn an_arrow_shows_on_the_piece_that_it_points_at() {
    let plain = Scene::start(Variant::Standard);
    for (geometry, look) in layouts(Variant::Standard) {
        let target = top_left_square(geometry);
        let unmarked = drawn(&plain, geometry, look, target);
        for from in [Square::A7, Square::B8, Square::B7, Square::B6, Square::C7, Square::H1, Square::D1] {
            let scene =
                Scene { marks: vec![Mark { from, to: Square::A8, brush: Brush::Blue }], ..plain.clone() };
            assert_ne!(drawn(&scene, geometry, look, target), unmarked, "{from} {geometry:?} {look:?}");
        }
    }
}

#[test]
fn an_arrow_leaves_the_pieces_on_its_way_in_view() {
    let plain = Scene::start(Variant::Standard);
    for (geometry, look) in layouts(Variant::Standard) {
        if look.depth == ColorDepth::None || !chessmen::are_drawn(geometry.square_size().height, look) {
            continue;
        }
        let white = palette::piece_shade(Color::White).at(look.depth);
        let white_dots = |cell: &ratatui::buffer::Cell| {
            let ink = blocks::Mask::of_symbol(cell.symbol().parse().unwrap()).unwrap();
            u32::from(cell.fg == white) * ink.area() + u32::from(cell.bg == white) * (!ink).area()
        };
        let in_view = |scene: &Scene| -> u32 {
            let pawn = top_left_square(geometry).offset(geometry.corner_cell(scene.place_of(Square::G2)));
            drawn(scene, geometry, look, pawn).content.iter().map(white_dots).sum()
        };
        for arrow in ["Gg1f3", "Gg1g5", "Gh1f3", "Gh2a2"] {
            let marked = Scene { marks: vec![Mark::parse(arrow).unwrap()], ..plain.clone() };
            assert!(in_view(&marked) * 10 >= in_view(&plain) * 8, "{arrow} {geometry:?} {look:?}");
        }
    }
}

#[test]
fn only_the_allowed_blocks_are_written() {
    let marks = ["Ga1h8", "Rg1f3", "Be4"].map(|text| Mark::parse(text).unwrap()).into();
    let scene = Scene { marks, targets: Square::D5.into(), ..Scene::start(Variant::Standard) };
    for (geometry, look) in layouts(Variant::Standard) {
        if look.depth == ColorDepth::None || !chessmen::are_drawn(geometry.square_size().height, look) {
            continue;
        }
        let buffer = drawn(&scene, geometry, look, geometry.squares_area(Position::ORIGIN));
        let finest = buffer.content.iter().flat_map(|cell| cell.symbol().chars()).max().unwrap();
        let expected = match look.blocks {
            Blocks::Halves => '▄'..='▄',
            Blocks::Quadrants => '▖'..='▟',
            Blocks::Sextants => '\u{1FB00}'..='\u{1FB3B}',
        };
        assert!(expected.contains(&finest), "{finest} {geometry:?} {look:?}");
    }
}

#[test]
fn the_usual_screens_get_the_expected_squares() {
    let square = |board, width, height, look| {
        Geometry::fit_text(board, Size::new(width, height), true, look).map(|geometry| geometry.square)
    };
    assert_eq!(square((8, 8), 45, 19, USUAL), Some((5, 2)));
    assert_eq!(square((8, 8), 45, 19, Look { blocks: Blocks::Sextants, ..USUAL }), Some((4, 2)));
    assert_eq!(square((8, 8), 45, 19, Look { depth: ColorDepth::None, ..USUAL }), Some((4, 2)));
    assert_eq!(square((8, 8), 18, 19, USUAL), Some((2, 1)));
    assert_eq!(square((8, 8), 65, 27, USUAL), Some((6, 3)));
    assert_eq!(square((8, 8), 120, 57, USUAL), Some((14, 7)));
    assert_eq!(square((3, 4), 36, 18, USUAL), Some((8, 4)));
    assert_eq!(square((8, 8), 17, 9, USUAL), None);
}

#[test]
fn a_click_on_a_piece_finds_its_square() {
    let scene = Scene { bottom: Color::Black, ..Scene::start(Variant::Standard) };
    let origin = Position::new(5, 3);
    for (geometry, look) in layouts(Variant::Standard) {
        if look.pieces != PieceStyle::Glyphs {
            continue;
        }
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
        let marks = ["Ra1h8", "Rh1a1", "Ga1", "Gh1", "Gg7h8"].map(|text| Mark::parse(text).unwrap()).into();
        let scene = Scene { marks, targets: Bitboard::FULL, ..Scene::start(variant) };
        for (geometry, look) in layouts(variant) {
            let board = Rect::from((Position::new(1, 1), geometry.size()));
            let mut buffer = Buffer::empty(Rect::new(0, 0, board.width + 2, board.height + 2));
            draw(&scene, geometry, board.as_position(), look, &mut buffer);
            let mut outside = buffer.area.positions().filter(|&cell| !board.contains(cell));
            assert!(outside.all(|cell| buffer[cell] == Default::default()), "{geometry:?} {look:?}");
            draw(&scene, geometry, Position::new(u16::MAX, u16::MAX), look, &mut buffer);
        }
    }
}
