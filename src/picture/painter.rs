//! Boards as terminal graphics, sent only where they changed.

use std::{
    collections::{BTreeMap, HashMap},
    fmt::Write,
};

use ::png::Compression;
use base64::{Engine, engine::general_purpose::STANDARD};
use ratatui::layout::{Position, Size};

use super::{
    patch::{Patch, Placed},
    png,
    raster::{Image, Rasterizer},
    sixel::sixel,
};

/// The encoded patches are dropped when they take this many bytes.
const CACHE_LIMIT: usize = 16 << 20;
/// xterm crops a sixel image to this many pixels a side.
const LARGEST_SIXEL: u32 = 1000;
/// The most Base64 that one of kitty's commands may carry.
const KITTY_CHUNK: usize = 4096;
const SAVE_CURSOR: &str = "\x1b7";
const RESTORE_CURSOR: &str = "\x1b8";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Kitty,
    Iterm2,
    /// With the number of colour registers that the terminal has.
    Sixel {
        colors: u16,
    },
    /// tmux keeps these images itself, but some versions only the newest nine. So a board goes whole,
    /// and every image is sent again when one changes.
    SixelInTmux,
}

/// Remembers what the terminal shows, and returns the bytes that bring it up to date.
pub(crate) struct Painter {
    protocol: Protocol,
    /// By top left cell.
    shown: BTreeMap<Position, Patch>,
    rasterizer: Rasterizer,
    /// The protocol's text for each patch that was sent.
    encoded: HashMap<Patch, String>,
    encoded_bytes: usize,
}

impl Painter {
    pub(crate) fn new(protocol: Protocol) -> Self {
        let rasterizer = Rasterizer::default();
        Self { protocol, shown: BTreeMap::new(), rasterizer, encoded: HashMap::new(), encoded_bytes: 0 }
    }

    pub(crate) fn protocol(&self) -> Protocol {
        self.protocol
    }

    /// Draws what changed, and leaves the cursor where it was. Of a board that is no longer listed,
    /// kitty's images are deleted; the other kinds vanish when text is written over them.
    pub(crate) fn paint(&mut self, boards: &[Placed], cell_pixels: Size) -> String {
        let sends_all = self.protocol == Protocol::SixelInTmux;
        // With an image for each square, a step sends only the squares that it changed.
        let most_pixels = if sends_all { LARGEST_SIXEL } else { 0 };
        let wanted: BTreeMap<Position, Patch> =
            boards.iter().flat_map(|board| board.patches(most_pixels, cell_pixels)).collect();
        if wanted == self.shown {
            return String::new();
        }
        let mut out = self.deletes(self.shown.keys().filter(|corner| !wanted.contains_key(corner)));
        out += SAVE_CURSOR;
        // Cells sort from the top down within a column. A sixel image's last band can reach into the
        // square below, which must therefore come later.
        for (corner, patch) in &wanted {
            if sends_all || self.shown.get(corner) != Some(patch) {
                self.send(*corner, patch, &mut out);
            }
        }
        out += RESTORE_CURSOR;
        self.shown = wanted;
        out
    }

    /// For when the screen was cleared: deletes kitty's images, and the next `paint` sends everything.
    /// Also for when the window regains focus, since xterm restores only its newest sixel images.
    pub(crate) fn forget(&mut self) -> String {
        let out = self.deletes(self.shown.keys());
        self.shown.clear();
        out
    }

    fn deletes<'a>(&self, corners: impl Iterator<Item = &'a Position>) -> String {
        if self.protocol != Protocol::Kitty {
            return String::new();
        }
        corners.map(|&corner| kitty_delete(kitty_id(corner))).collect()
    }

    fn send(&mut self, corner: Position, patch: &Patch, out: &mut String) {
        let _ = write!(out, "\x1b[{};{}H", u32::from(corner.y) + 1, u32::from(corner.x) + 1);
        match self.protocol {
            Protocol::Kitty => *out += &kitty_show(kitty_id(corner), self.encode(patch), patch.cells),
            _ => *out += self.encode(patch),
        }
    }

    fn encode(&mut self, patch: &Patch) -> &str {
        if self.encoded_bytes > CACHE_LIMIT {
            self.encoded.clear();
            self.encoded_bytes = 0;
        }
        self.encoded.entry(patch.clone()).or_insert_with(|| {
            let image = self.rasterizer.layout(&patch.layout, patch.square_pixels);
            let text = match self.protocol {
                Protocol::Kitty => STANDARD.encode(quick_png(&image)),
                Protocol::Iterm2 => iterm2(&quick_png(&image), patch.cells),
                Protocol::Sixel { colors } => sixel(&image, colors),
                Protocol::SixelInTmux => sixel(&image, u16::MAX),
            };
            self.encoded_bytes += text.len();
            text
        })
    }
}

/// One image to a cell, so that a new square replaces the old. Zero is no id.
fn kitty_id(corner: Position) -> u32 {
    (u32::from(corner.y) << 16 | u32::from(corner.x)).saturating_add(1)
}

/// Shows an image at the cursor, in place of any with the same id. `C=1` holds the cursor still, and
/// `q=2` silences a reply that would arrive among the keys.
fn kitty_show(id: u32, mut base64_png: &str, cells: Size) -> String {
    let mut keys = format!("a=T,f=100,i={id},p=1,c={},r={},C=1,", cells.width, cells.height);
    let mut commands = String::new();
    while !base64_png.is_empty() {
        let (chunk, rest) = base64_png.split_at(base64_png.len().min(KITTY_CHUNK));
        commands += &format!("\x1b_G{keys}q=2,m={};{chunk}\x1b\\", u8::from(!rest.is_empty()));
        keys.clear();
        base64_png = rest;
    }
    commands
}

fn kitty_delete(id: u32) -> String {
    format!("\x1b_Ga=d,d=I,i={id},q=2\x1b\\")
}

fn quick_png(image: &Image) -> Vec<u8> {
    // Compressing into memory does not fail.
    png::encode(image, Compression::Fast).unwrap_or_default()
}

fn iterm2(png: &[u8], cells: Size) -> String {
    format!(
        "\x1b]1337;File=inline=1;size={};width={};height={};preserveAspectRatio=0;doNotMoveCursor=1:{}\x07",
        png.len(),
        cells.width,
        cells.height,
        STANDARD.encode(png)
    )
}

#[cfg(test)]
mod tests {
    use shakmaty::{Bitboard, Square};

    use super::*;
    use crate::{picture::Scene, rules::Variant};

    const CELL_PIXELS: Size = Size::new(9, 19);

    fn board(origin: (u16, u16)) -> Placed {
        let scene = Scene::start(Variant::Standard);
        Placed { scene, origin, square: (4, 2), held: None, hidden: Bitboard::EMPTY }
    }

    #[test]
    fn only_changed_squares_are_sent() {
        let sixel = Protocol::Sixel { colors: 16 };
        for (protocol, image) in [(Protocol::Kitty, "a=T"), (Protocol::Iterm2, "]1337;"), (sixel, "\x1bP")] {
            let mut painter = Painter::new(protocol);
            let mut boards = [board((2, 1))];
            assert_eq!(painter.paint(&boards, CELL_PIXELS).matches(image).count(), 64);
            assert_eq!(painter.paint(&boards, CELL_PIXELS), "");
            boards[0].scene.selected = Some(Square::B7);
            let step = painter.paint(&boards, CELL_PIXELS);
            assert_eq!(step.matches(image).count(), 1);
            assert!(step.starts_with("\x1b7\x1b[4;7H") && step.ends_with("\x1b8"));
            assert_eq!(painter.forget().is_empty(), protocol != Protocol::Kitty);
            assert_eq!(painter.paint(&boards, CELL_PIXELS).matches(image).count(), 64);
        }
    }

    #[test]
    fn kitty_loses_the_images_of_a_board_that_left() {
        let mut painter = Painter::new(Protocol::Kitty);
        painter.paint(&[board((0, 0)), board((40, 0))], CELL_PIXELS);
        let step = painter.paint(&[board((40, 0))], CELL_PIXELS);
        assert_eq!(step.matches("a=d").count(), 64);
        assert_eq!(step.matches("a=T").count(), 0);
    }

    #[test]
    fn tmux_gets_a_board_in_few_sixel_images_that_xterm_does_not_crop() {
        let sizes = |cell_pixels| -> Vec<String> {
            let text = Painter::new(Protocol::SixelInTmux).paint(&[board((0, 0))], cell_pixels);
            text.split("q\"1;1;").skip(1).map(|image| image.split('#').next().unwrap().to_owned()).collect()
        };
        assert_eq!(sizes(CELL_PIXELS), ["288;304"]);
        assert_eq!(sizes(Size::new(10, 64)), ["320;512", "320;512"]);
    }

    #[test]
    fn absurd_cells_draw_nothing() {
        for cell_pixels in [(0, 0), (9, 0), (u16::MAX, u16::MAX)] {
            assert!(Painter::new(Protocol::Kitty).paint(&[board((0, 0))], cell_pixels.into()).is_empty());
        }
    }

    #[test]
    fn kittys_data_goes_in_chunks() {
        let full = "A".repeat(KITTY_CHUNK);
        assert_eq!(
            kitty_show(7, &format!("{full}BBBB"), Size::new(4, 2)),
            format!("\x1b_Ga=T,f=100,i=7,p=1,c=4,r=2,C=1,q=2,m=1;{full}\x1b\\\x1b_Gq=2,m=0;BBBB\x1b\\")
        );
    }
}
