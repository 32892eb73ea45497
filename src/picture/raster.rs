//! Tiles as pixels.

use std::collections::HashMap;

use shakmaty::Role;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Pixmap, Stroke, Transform};

use super::{
    Rgb, Scene,
    chessmen::flat_chessman,
    layout::{Layer, Tile, Tiling},
    shape::{MIDDLE, Pen, SIDE, Shape},
    sprite::PixelSize,
};

/// Arrows and resizes keep making new layers, so the cache starts afresh at this many bytes.
const CACHE_LIMIT: usize = 32 << 20;

/// The size of a square in an exported picture. A small board gets larger squares.
pub(super) fn export_size(scene: &Scene) -> PixelSize {
    let (files, _) = scene.size();
    PixelSize::square(if files < 8 { 140 } else { 80 })
}

/// Pixels from the top left along each row: colours, or places in a palette.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Image<Pixel = Rgb> {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Vec<Pixel>,
}

impl<Pixel: Copy + Default> Image<Pixel> {
    pub(super) fn blank(size: PixelSize, columns: u32, rows: u32) -> Self {
        let width = (size.width * columns) as usize;
        let height = (size.height * rows) as usize;
        Self { width, height, pixels: vec![Pixel::default(); width * height] }
    }

    /// Copies a tile into a column and row of a grid of tiles of its size.
    pub(super) fn paste(&mut self, tile: &Self, (column, row): (u32, u32)) {
        let lines = self.pixels.chunks_exact_mut(self.width).skip(row as usize * tile.height);
        for (line, source) in lines.zip(tile.pixels.chunks_exact(tile.width)) {
            line[column as usize * tile.width..][..tile.width].copy_from_slice(source);
        }
    }
}

/// Draws tiles, and remembers each layer that it has drawn.
#[derive(Default)]
pub(super) struct Rasterizer {
    layers: HashMap<(Layer, PixelSize), Option<Pixmap>>,
    bytes: usize,
}

impl Rasterizer {
    pub(super) fn layout(&mut self, layout: &Tiling, size: PixelSize) -> Image {
        let mut image = Image::blank(size, layout.columns, layout.rows());
        for (place, tile) in layout.places() {
            image.paste(&self.tile(tile, size), place);
        }
        image
    }

    pub(super) fn tile(&mut self, tile: &Tile, size: PixelSize) -> Image {
        if self.bytes > CACHE_LIMIT {
            *self = Self::default();
        }
        let mut image = Image::blank(size, 1, 1);
        for &layer in &tile.layers {
            let pixmap = self.layers.entry((layer, size)).or_insert_with(|| {
                self.bytes += image.pixels.len() * 4;
                draw(layer, size)
            });
            if let Some(pixmap) = pixmap {
                overlay(&mut image.pixels, pixmap);
            }
        }
        image
    }
}

fn overlay(pixels: &mut [Rgb], layer: &Pixmap) {
    for (under, &[red, green, blue, alpha]) in pixels.iter_mut().zip(layer.data().as_chunks().0) {
        let over = [red, green, blue];
        match alpha {
            0 => {}
            255 => *under = over,
            _ => {
                let showing = |channel: u8| ((u16::from(channel) * u16::from(255 - alpha) + 127) / 255) as u8;
                // The layer's colours are already multiplied by its opacity.
                *under = std::array::from_fn(|channel| over[channel].saturating_add(showing(under[channel])));
            }
        }
    }
}

/// Which pixels a chess piece covers, when its square is stretched to this size.
pub(crate) fn silhouette(role: Role, width: u16, height: u16) -> Image<bool> {
    let mut image = Image::blank(PixelSize { width: width.into(), height: height.into() }, 1, 1);
    if let Some(mut pixmap) = Pixmap::new(width.into(), height.into()) {
        let stretch = Transform::from_scale(f32::from(width) / SIDE, f32::from(height) / SIDE);
        draw_shapes(&mut pixmap, &flat_chessman(role), stretch);
        image.pixels = pixmap.pixels().iter().map(|pixel| pixel.red() > u8::MAX / 2).collect();
    }
    image
}

fn draw(layer: Layer, size: PixelSize) -> Option<Pixmap> {
    let mut pixmap = Pixmap::new(size.width, size.height)?;
    // The middle of the square where the sprite starts.
    let x = size.width as f32 * (0.5 - layer.offset.x as f32);
    let y = size.height as f32 * (0.5 - layer.offset.y as f32);
    let scale = size.pixels_per_unit();
    let transform = Transform::from_row(scale, 0.0, 0.0, scale, x, y).pre_translate(-MIDDLE, -MIDDLE);
    draw_shapes(&mut pixmap, &layer.sprite.shapes(size), transform);
    Some(pixmap)
}

pub(super) fn draw_shapes(pixmap: &mut Pixmap, shapes: &[Shape], transform: Transform) {
    for shape in shapes {
        let Some(path) = &shape.path else { continue };
        let paint = |[red, green, blue]: Rgb| {
            let mut paint = Paint::default();
            paint.set_color_rgba8(red, green, blue, (shape.opacity * 255.0).round() as u8);
            paint
        };
        if let Some(color) = shape.fill {
            pixmap.fill_path(path, &paint(color), FillRule::Winding, transform, None);
        }
        if let Some(Pen { color, width }) = shape.stroke {
            let stroke =
                Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            pixmap.stroke_path(path, &paint(color), &stroke, transform, None);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::sprite::Sprite;

    #[test]
    fn an_oblong_tile_is_filled_and_its_sprites_stay_round_and_centred() {
        let mut tile = Tile::of_color([9; 3]);
        tile.add(Sprite::Dot([255; 3]));
        let image = Rasterizer::default().tile(&tile, PixelSize { width: 140, height: 100 });
        let dot = |pixel: &&Rgb| **pixel != [9; 3];
        let row = &image.pixels[50 * 140..][..140];
        assert_eq!(row.iter().filter(dot).count(), 28);
        assert_eq!(row.iter().position(|pixel| dot(&pixel)), Some(56));
        assert_eq!(image.pixels.iter().skip(70).step_by(140).filter(dot).count(), 28);
    }
}
