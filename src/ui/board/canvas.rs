//! Square pixels, two to a cell, and their way into the terminal's buffer.

use ratatui::{
    buffer::{Buffer, Cell},
    layout::Position,
    style::{Color, Modifier, Style},
};

use super::{
    Geometry,
    palette::{BLACK, mix},
};
use crate::{picture::Rgb, ui::depth::ColorDepth};

/// The buffer as seen from the top left of the squares. What falls outside it is dropped.
pub(super) struct Cells<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) corner: Position,
}

impl Cells<'_> {
    fn get(&mut self, (x, y): (i32, i32)) -> Option<&mut Cell> {
        let x = u16::try_from(i32::from(self.corner.x) + x).ok()?;
        let y = u16::try_from(i32::from(self.corner.y) + y).ok()?;
        self.buffer.cell_mut((x, y))
    }

    /// Writes one symbol, on the background that is already there unless the style has its own.
    pub(super) fn write(&mut self, at: (i32, i32), symbol: &str, style: Style) {
        if let Some(cell) = self.get(at) {
            cell.modifier = Modifier::empty();
            cell.set_symbol(symbol).set_style(style);
        }
    }

    pub(super) fn write_char(&mut self, at: (i32, i32), symbol: char, style: Style) {
        self.write(at, symbol.encode_utf8(&mut [0; 4]), style);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layer {
    /// Shows the terminal's own background.
    Bare,
    Ground,
    Piece,
}

pub(super) struct Canvas {
    width: i32,
    pixels: Vec<(Rgb, Layer)>,
}

impl Canvas {
    pub(super) fn new(geometry: Geometry) -> Self {
        let area = geometry.squares_area(Position::ORIGIN);
        let rows = usize::from(area.height) + usize::from(geometry.lowered);
        let pixels = vec![(BLACK, Layer::Bare); usize::from(area.width) * rows * 2];
        Self { width: area.width.into(), pixels }
    }

    fn pixel(&mut self, (x, y): (i32, i32)) -> Option<&mut (Rgb, Layer)> {
        let index = usize::try_from(y * self.width + x).ok().filter(|_| (0..self.width).contains(&x))?;
        self.pixels.get_mut(index)
    }

    pub(super) fn fill_square(&mut self, (left, top): (i32, i32), side: i32, color: Rgb) {
        for y in top..top + side {
            let start = (y * self.width + left) as usize;
            if let Some(row) = self.pixels.get_mut(start..start + side as usize) {
                row.fill((color, Layer::Ground));
            }
        }
    }

    pub(super) fn set_piece_pixel(&mut self, at: (i32, i32), color: Rgb) {
        if let Some(pixel) = self.pixel(at) {
            *pixel = (color, Layer::Piece);
        }
    }

    /// Lays paint over a pixel. A piece takes its own, thinner, share so that it shows through.
    pub(super) fn tint(&mut self, at: (i32, i32), paint: Rgb, on_ground: f32, on_piece: f32) {
        if let Some((color, layer)) = self.pixel(at) {
            *color = mix(*color, paint, if *layer == Layer::Piece { on_piece } else { on_ground });
        }
    }

    pub(super) fn show(&self, depth: ColorDepth, cells: &mut Cells) {
        let mut colors = ColorCache { depth, slots: [None; 256] };
        let width = self.width as usize;
        for (y, rows) in (0..).zip(self.pixels.chunks_exact(2 * width)) {
            let (uppers, lowers) = rows.split_at(width);
            for (x, (&(upper, upper_layer), &(lower, lower_layer))) in (0..).zip(uppers.iter().zip(lowers)) {
                let Some(cell) = cells.get((x, y)) else { continue };
                cell.modifier = Modifier::empty();
                match (upper_layer, lower_layer) {
                    (Layer::Bare, _) => cell.set_symbol("▄").set_fg(colors.get(lower)),
                    // In many fonts ▀ stops short of the top of its cell, and would leave a seam.
                    (_, Layer::Bare) => {
                        cell.set_symbol("▄").set_fg(colors.get(upper)).set_style(Modifier::REVERSED)
                    }
                    // A blank has no seams in any font.
                    _ if upper == lower => {
                        cell.set_symbol(" ").set_fg(Color::Reset).set_bg(colors.get(upper))
                    }
                    _ => cell.set_symbol("▄").set_fg(colors.get(lower)).set_bg(colors.get(upper)),
                };
            }
        }
    }
}

/// A board has thousands of pixels but few colours, and finding the nearest of 256 is slow.
struct ColorCache {
    depth: ColorDepth,
    slots: [Option<(Rgb, Color)>; 256],
}

impl ColorCache {
    fn get(&mut self, rgb: Rgb) -> Color {
        let hash = u32::from_le_bytes([rgb[0], rgb[1], rgb[2], 0]).wrapping_mul(0x9E37_79B1) >> 24;
        let slot = &mut self.slots[hash as usize];
        match *slot {
            Some((known, color)) if known == rgb => color,
            _ => slot.insert((rgb, self.depth.color(rgb))).1,
        }
    }
}
