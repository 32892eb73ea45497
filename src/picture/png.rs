//! Pixels as a PNG file.

use std::io::{self, Write};

use flate2::{Compression, Crc, write::ZlibEncoder};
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
    const NO_FILTER: u8 = 0;
    const EIGHT_BIT_RGB: [u8; 5] = [8, 2, 0, 0, 0];
    let mut lines = Vec::with_capacity(image.pixels.len() * 3 + image.height);
    for line in image.pixels.chunks_exact(image.width) {
        lines.push(NO_FILTER);
        lines.extend_from_slice(line.as_flattened());
    }
    let mut deflater = ZlibEncoder::new(Vec::new(), compression);
    deflater.write_all(&lines)?;
    let size = [image.width, image.height].map(|length| (length as u32).to_be_bytes());
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    chunk(&mut file, b"IHDR", &[size.as_flattened(), &EIGHT_BIT_RGB].concat());
    chunk(&mut file, b"IDAT", &deflater.finish()?);
    chunk(&mut file, b"IEND", &[]);
    Ok(file)
}

fn chunk(file: &mut Vec<u8>, name: &[u8; 4], data: &[u8]) {
    let mut crc = Crc::new();
    crc.update(name);
    crc.update(data);
    for part in [&(data.len() as u32).to_be_bytes(), name, data, &crc.sum().to_be_bytes()] {
        file.extend_from_slice(part);
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Color;

    use super::*;
    use crate::{picture::Theme, rules::Position};

    #[test]
    fn another_decoder_reads_the_board_back() {
        let scene = Scene::of_position(&Position::default(), Color::White, Theme::Green);
        let read = tiny_skia::Pixmap::decode_png(&png(&scene).unwrap()).unwrap();
        assert_eq!((read.width(), read.height()), (640, 640));
        let a1 = read.pixel(0, 639).unwrap();
        assert_eq!([a1.red(), a1.green(), a1.blue()], Theme::Green.squares().dark);
    }
}
