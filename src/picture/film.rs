//! A series of scenes as frames that share one palette.

use std::collections::HashMap;

use super::{
    Rgb, Scene,
    layout::Tiling,
    palette::Palette,
    raster::{Image, Rasterizer, export_size},
};

/// A palette and a frame for each scene, with every tile drawn once. The scenes must all have the same
/// board and pockets.
pub(crate) fn film(scenes: &[Scene], colors: usize) -> (Vec<Rgb>, impl Iterator<Item = Image<u8>>) {
    let mut rasterizer = Rasterizer::default();
    let mut drawn = HashMap::new();
    for scene in scenes {
        for tile in Tiling::with_pockets(scene).tiles {
            drawn.entry(tile).or_insert_with_key(|tile| rasterizer.tile(tile, export_size(scene)));
        }
    }
    let palette = Palette::new(drawn.values(), colors);
    let tiles: HashMap<_, _> = drawn.into_iter().map(|(tile, image)| (tile, palette.index(&image))).collect();
    let frames = scenes.iter().map(move |scene| {
        let layout = Tiling::with_pockets(scene);
        let mut frame = Image::blank(export_size(scene), layout.columns, layout.rows());
        for (place, tile) in layout.places() {
            frame.paste(&tiles[tile], place);
        }
        frame
    });
    (palette.colors, frames)
}
