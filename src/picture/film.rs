//! A series of scenes as frames that share one palette.

use std::collections::HashMap;

use super::{
    Rgb, Scene,
    layout::{Layout, Tile},
    palette::Palette,
    raster::{Image, Rasterizer, export_size},
};

/// Scenes of one game, with every tile that they need drawn once.
pub(crate) struct Film {
    scenes: Vec<Scene>,
    tiles: HashMap<Tile, Image<u8>>,
    palette: Vec<Rgb>,
}

impl Film {
    /// None unless there are scenes, and all have the same board and pockets.
    pub(crate) fn new(scenes: Vec<Scene>, colors: usize) -> Option<Self> {
        let first = scenes.first()?;
        let is_like_first = |scene: &Scene| {
            scene.size() == first.size() && scene.pockets.is_some() == first.pockets.is_some()
        };
        if !scenes.iter().all(is_like_first) {
            return None;
        }
        let mut rasterizer = Rasterizer::default();
        let mut drawn = HashMap::new();
        for tile in scenes.iter().flat_map(|scene| Layout::with_pockets(scene).tiles) {
            drawn.entry(tile).or_insert_with_key(|tile| rasterizer.tile(tile, export_size(first)));
        }
        let palette = Palette::new(drawn.values(), colors);
        let tiles = drawn.into_iter().map(|(tile, image)| (tile, palette.index(&image))).collect();
        Some(Self { scenes, tiles, palette: palette.colors })
    }

    pub(crate) fn palette(&self) -> &[Rgb] {
        &self.palette
    }

    pub(crate) fn frames(&self) -> impl Iterator<Item = Image<u8>> {
        self.scenes.iter().map(|scene| {
            let layout = Layout::with_pockets(scene);
            let mut frame = Image::blank(export_size(scene), layout.columns, layout.rows());
            for (place, tile) in layout.places() {
                frame.paste(&self.tiles[tile], place);
            }
            frame
        })
    }
}
