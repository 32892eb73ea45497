//! Pixels as a PNG file.

use std::io;

use ::png::{ColorType, Compression, Encoder};
use shakmaty::Color;

use super::{
    Scene, caption,
    layout::Tiling,
    raster::{Image, Rasterizer, export_size},
};

/// With `to_move`, that side is named below the board.
pub(crate) fn png(scene: &Scene, to_move: Option<Color>) -> io::Result<Vec<u8>> {
    let layout = Tiling::with_pockets(scene);
    let mut image = Rasterizer::default().layout(&layout, export_size(scene));
    if let Some(turn) = to_move {
        caption::append(&mut image, turn, layout.columns);
    }
    encode(&image, Compression::default())
}

/// tiny-skia's encoder has one speed, which is too slow for the terminal.
pub(super) fn encode(image: &Image, compression: Compression) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, image.width as u32, image.height as u32);
    encoder.set_color(ColorType::Rgb);
    encoder.set_compression(compression);
    encoder.write_header()?.write_image_data(image.pixels.as_flattened())?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{picture::Theme, rules::Position};

    #[test]
    fn the_board_reads_back() {
        let scene = Scene::of_position(&Position::default(), Color::White, Theme::Green);
        let file = io::Cursor::new(png(&scene, None).unwrap());
        let mut reader = ::png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        assert_eq!((frame.width, frame.height), (640, 640));
        assert_eq!(pixels[639 * frame.line_size..][..3], Theme::Green.squares().dark);
    }
}
