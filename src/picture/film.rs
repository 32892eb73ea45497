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
    /// The scenes must all have the same board and pockets.
    pub(crate) fn new(scenes: Vec<Scene>, colors: usize) -> Self {
        let mut rasterizer = Rasterizer::default();
        let mut drawn = HashMap::new();
        for scene in &scenes {
            for tile in Layout::with_pockets(scene).tiles {
                drawn.entry(tile).or_insert_with_key(|tile| rasterizer.tile(tile, export_size(scene)));
            }
        }
        let palette = Palette::new(drawn.values(), colors);
        let tiles = drawn.into_iter().map(|(tile, image)| (tile, palette.index(&image))).collect();
        Self { scenes, tiles, palette: palette.colors }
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
