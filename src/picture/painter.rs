//! Boards as terminal graphics, sent square by square and only where they changed.

use std::{
    collections::{BTreeMap, HashMap},
    fmt::Write,
};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::Compression;

use super::{
    Scene,
    layout::{Layout, Tile},
    png,
    raster::{Image, Rasterizer},
    sixel::sixel,
    sprite::Size,
};

/// The encoded squares are dropped when there are this many.
const CACHE_LIMIT: usize = 1024;
/// A larger square can only come from a terminal that misreports its cells.
const LARGEST_SIDE: u32 = 2048;
const KITTY_CHUNK: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Kitty,
    Iterm2,
    /// With the number of colour registers that the terminal has.
    Sixel {
        colors: u16,
    },
}

/// A board on the screen. Keep it off the last row, where sixel and iTerm2 images can scroll.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placed {
    pub(crate) scene: Scene,
    /// The column and row of the top left cell, from 0.
    pub(crate) origin: (u16, u16),
    /// The columns and rows of cells that one square takes.
    pub(crate) square: (u16, u16),
    /// In place of the board: one square with so many of this piece in hand.
    pub(crate) held: Option<(shakmaty::Piece, u8)>,
    /// Squares to leave out, because something lies over them.
    pub(crate) hidden: shakmaty::Bitboard,
}

/// A square's top left cell, from 0. Cells sort from the top of the screen down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Cell {
    row: u16,
    column: u16,
}

impl Cell {
    /// One image to a cell, so that a new square replaces the old. Zero is no id.
    fn kitty_id(self) -> u32 {
        (u32::from(self.row) << 16 | u32::from(self.column)).saturating_add(1)
    }
}

/// All that decides the image of a square.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Look {
    tile: Tile,
    cells: (u16, u16),
    size: Size,
}

/// Remembers what the terminal shows, and returns the bytes that bring it up to date.
pub(crate) struct Painter {
    protocol: Protocol,
    shown: BTreeMap<Cell, Look>,
    rasterizer: Rasterizer,
    encoded: HashMap<Look, String>,
}

impl Painter {
    pub(crate) fn new(protocol: Protocol) -> Self {
        Self { protocol, shown: BTreeMap::new(), rasterizer: Rasterizer::default(), encoded: HashMap::new() }
    }

    /// Draws the squares that changed, and leaves the cursor where it was. Of a board that is no
    /// longer listed, kitty's images are deleted; the other kinds vanish when text is written over them.
    pub(crate) fn paint(&mut self, boards: &[Placed], cell_pixels: (u16, u16)) -> Vec<u8> {
        let wanted: BTreeMap<_, _> = boards.iter().flat_map(|board| looks(board, cell_pixels)).collect();
        let mut out = self.deletes(self.shown.keys().filter(|cell| !wanted.contains_key(cell)));
        let changed: Vec<_> =
            wanted.iter().filter(|&(cell, look)| self.shown.get(cell) != Some(look)).collect();
        if !changed.is_empty() {
            out += "\x1b7";
            for (&cell, look) in changed {
                self.send(cell, look, &mut out);
            }
            out += "\x1b8";
        }
        self.shown = wanted;
        out.into_bytes()
    }

    /// For when the screen was cleared: deletes kitty's images, and the next `paint` sends everything.
    /// Also for when the window regains focus, since xterm restores only its newest sixel images.
    pub(crate) fn forget(&mut self) -> Vec<u8> {
        let shown = std::mem::take(&mut self.shown);
        self.deletes(shown.keys()).into_bytes()
    }

    fn deletes<'a>(&self, cells: impl Iterator<Item = &'a Cell>) -> String {
        let images = cells.filter(|_| self.protocol == Protocol::Kitty);
        images.map(|cell| format!("\x1b_Ga=d,d=I,i={},q=2\x1b\\", cell.kitty_id())).collect()
    }

    fn send(&mut self, cell: Cell, look: &Look, out: &mut String) {
        if self.encoded.len() >= CACHE_LIMIT {
            self.encoded.clear();
        }
        let data = self.encoded.entry(look.clone()).or_insert_with(|| {
            let image = self.rasterizer.tile(&look.tile, look.size);
            match self.protocol {
                Protocol::Kitty => STANDARD.encode(quick_png(&image)),
                Protocol::Iterm2 => iterm2(&quick_png(&image), look.cells),
                Protocol::Sixel { colors } => sixel(&image, colors),
            }
        });
        let _ = write!(out, "\x1b[{};{}H", u32::from(cell.row) + 1, u32::from(cell.column) + 1);
        match self.protocol {
            Protocol::Kitty => push_kitty(out, data, cell.kitty_id(), look.cells),
            Protocol::Iterm2 | Protocol::Sixel { .. } => *out += data,
        }
    }
}

fn looks(board: &Placed, cell_pixels: (u16, u16)) -> impl Iterator<Item = (Cell, Look)> {
    let Placed { scene, origin, square: cells, held, hidden } = board;
    let size = Size {
        width: u32::from(cells.0) * u32::from(cell_pixels.0),
        height: u32::from(cells.1) * u32::from(cell_pixels.1),
    };
    let is_drawable = [size.width, size.height].iter().all(|side| (1..=LARGEST_SIDE).contains(side));
    let tiles = match *held {
        Some((piece, count)) => {
            let picked = scene.selected.map(|_| super::sprite::Sprite::Wash(scene.theme.selection(), 35));
            vec![Tile(
                super::layout::pocket_slot(scene, piece, count)
                    .0
                    .into_iter()
                    .chain(Tile::from_iter(picked).0)
                    .collect(),
            )]
        }
        None => Layout::of_board(scene).tiles,
    };
    let squares =
        scene.squares().zip(tiles).filter(move |&(square, _)| is_drawable && !hidden.contains(square));
    squares.filter_map(move |(square, tile)| {
        let (column, row) = scene.place_of(square);
        let along =
            |origin: u16, squares: u32, step: u16| origin.checked_add(step.checked_mul(squares as u16)?);
        let cell = Cell { row: along(origin.1, row, cells.1)?, column: along(origin.0, column, cells.0)? };
        Some((cell, Look { tile, cells: *cells, size }))
    })
}

fn quick_png(image: &Image) -> Vec<u8> {
    // Compressing into memory does not fail.
    png::encode(image, Compression::fast()).unwrap_or_default()
}

fn iterm2(png: &[u8], (columns, rows): (u16, u16)) -> String {
    format!(
        "\x1b]1337;File=inline=1;size={};width={columns};height={rows};preserveAspectRatio=0;\
         doNotMoveCursor=1:{}\x07",
        png.len(),
        STANDARD.encode(png)
    )
}

/// `q=2` silences the replies, which would arrive as keys, and `C=1` holds the cursor still.
fn push_kitty(out: &mut String, mut base64: &str, id: u32, (columns, rows): (u16, u16)) {
    let mut keys = format!("a=T,f=100,i={id},p=1,c={columns},r={rows},C=1,");
    while !base64.is_empty() {
        let (chunk, rest) = base64.split_at(base64.len().min(KITTY_CHUNK));
        let _ = write!(out, "\x1b_G{keys}q=2,m={};{chunk}\x1b\\", u8::from(!rest.is_empty()));
        keys.clear();
        base64 = rest;
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{Color, Square};

    use super::*;
    use crate::{picture::Theme, rules::Position};

    fn board(origin: (u16, u16)) -> Placed {
        let scene = Scene::of_position(&Position::default(), Color::White, Theme::Wood);
        Placed { scene, origin, square: (4, 2), held: None, hidden: Default::default() }
    }

    fn paint(painter: &mut Painter, boards: &[Placed]) -> String {
        String::from_utf8(painter.paint(boards, (9, 19))).unwrap()
    }

    #[test]
    fn only_changed_squares_are_sent() {
        let sixel = Protocol::Sixel { colors: 16 };
        for (protocol, image) in [(Protocol::Kitty, "a=T"), (Protocol::Iterm2, "]1337;"), (sixel, "\x1bP")] {
            let (mut painter, mut boards) = (Painter::new(protocol), [board((2, 1))]);
            assert_eq!(paint(&mut painter, &boards).matches(image).count(), 64);
            assert_eq!(paint(&mut painter, &boards), "");
            boards[0].scene.selected = Some(Square::B7);
            let step = paint(&mut painter, &boards);
            assert_eq!(step.matches(image).count(), 1);
            assert!(step.starts_with("\x1b7\x1b[4;7H") && step.ends_with("\x1b8"));
            assert_eq!(painter.forget().is_empty(), protocol != Protocol::Kitty);
            assert_eq!(paint(&mut painter, &boards).matches(image).count(), 64);
        }
    }

    #[test]
    fn kitty_loses_the_images_of_a_board_that_left() {
        let mut painter = Painter::new(Protocol::Kitty);
        paint(&mut painter, &[board((0, 0)), board((40, 0))]);
        let left = paint(&mut painter, &[board((40, 0))]);
        assert_eq!((left.matches("a=d").count(), left.matches("a=T").count()), (64, 0));
    }

    #[test]
    fn kitty_data_goes_in_chunks() {
        let (mut out, full) = (String::new(), "A".repeat(KITTY_CHUNK));
        push_kitty(&mut out, &format!("{full}BBBB"), 7, (4, 2));
        assert_eq!(
            out,
            format!("\x1b_Ga=T,f=100,i=7,p=1,c=4,r=2,C=1,q=2,m=1;{full}\x1b\\\x1b_Gq=2,m=0;BBBB\x1b\\")
        );
    }

    #[test]
    fn absurd_cells_draw_nothing() {
        for cell_pixels in [(0, 0), (9, 0), (u16::MAX, u16::MAX)] {
            assert!(Painter::new(Protocol::Kitty).paint(&[board((0, 0))], cell_pixels).is_empty());
        }
    }
}
