//! Pixels as a PNG file.

use std::io;

use ::png::{ColorType, Compression, Encoder};
use shakmaty::Color;

use super::{
    Scene, caption,
    raster::{Image, Rasterizer},
};

pub(crate) fn png(scene: &Scene) -> io::Result<Vec<u8>> {
    encode(&Rasterizer::default().scene(scene), Compression::default())
}

/// The scene with the side to move named below it.
pub(crate) fn exercise_png(scene: &Scene, turn: Color) -> io::Result<Vec<u8>> {
    let mut image = Rasterizer::default().scene(scene);
    let (columns, _) = scene.size();
    caption::append(&mut image, turn, columns);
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
    use shakmaty::Color;

    use super::*;
    use crate::{picture::Theme, rules::Position};

    #[test]
    fn the_board_reads_back() {
        let scene = Scene::of_position(&Position::default(), Color::White, Theme::Green);
        let file = std::io::Cursor::new(png(&scene).unwrap());
        let mut reader = ::png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        assert_eq!((frame.width, frame.height), (640, 640));
        assert_eq!(pixels[639 * frame.line_size..][..3], Theme::Green.squares().dark);
    }
}
