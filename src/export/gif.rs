//! A game or a line as an animated GIF.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::picture::{Image, Scene, film};

/// The palette's last place, which lets the frame before show through.
const UNCHANGED: u8 = 255;
/// In hundredths of a second. The end stays longer, so that the loop is seen as one.
const MOVE_DELAY: u16 = 100;
const END_DELAY: u16 = 400;

/// Writes one looping frame for each scene. The scenes must be of one game.
pub(super) fn gif(scenes: Vec<Scene>, out: &mut dyn Write) -> io::Result<()> {
    encode(&scenes, out).map_err(|error| match error {
        // Callers tell a closed pipe from other failures by its kind.
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    })
}

fn encode(scenes: &[Scene], out: &mut dyn Write) -> Result<(), EncodingError> {
    let (mut palette, frames) = film(scenes, UNCHANGED.into());
    palette.resize(usize::from(UNCHANGED) + 1, [0; 3]);
    let mut images = frames.peekable();
    let Some(&Image { width, height, .. }) = images.peek() else { return Ok(()) };
    let mut encoder = Encoder::new(out, width as u16, height as u16, palette.as_flattened())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut shown = Image { width, height, pixels: vec![UNCHANGED; width * height] };
    while let Some(image) = images.next() {
        let delay = if images.peek().is_some() { MOVE_DELAY } else { END_DELAY };
        encoder.write_frame(&Frame { delay, ..difference(&shown, &image) })?;
        shown = image;
    }
    encoder.into_inner().map(drop)
}

/// The smallest rectangle that holds every change; one pixel if there is none.
fn difference(before: &Image<u8>, after: &Image<u8>) -> Frame<'static> {
    let lines = || before.pixels.chunks(before.width).zip(after.pixels.chunks(after.width));
    let extents = lines().enumerate().filter(|(_, (old, new))| old != new).filter_map(|(y, (old, new))| {
        let differs = |&x: &usize| old[x] != new[x];
        Some([(0..new.len()).find(differs)?, y, (0..new.len()).rfind(differs)?, y])
    });
    let [left, top, right, bottom] = extents
        .reduce(|[left, top, right, _], [first, y, last, _]| [left.min(first), top, right.max(last), y])
        .unwrap_or_default();
    let mut buffer = Vec::new();
    for (old, new) in lines().take(bottom + 1).skip(top) {
        let pixels = old[left..=right].iter().zip(&new[left..=right]);
        buffer.extend(pixels.map(|(old, &new)| if *old == new { UNCHANGED } else { new }));
    }
    Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left + 1) as u16,
        height: (bottom - top + 1) as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        buffer: buffer.into(),
        ..Frame::default()
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Square;

    use super::*;
    use crate::rules::Variant;

    #[test]
    fn later_frames_hold_only_what_changed() {
        let first = Scene::start(Variant::Standard);
        let second = Scene { last_move: [Square::E2, Square::E4].into_iter().collect(), ..first.clone() };
        let mut file = Vec::new();
        gif(vec![first, second.clone(), second], &mut file).unwrap();
        let decoder = gif::DecodeOptions::new().read_info(file.as_slice()).unwrap();
        assert_eq!(decoder.repeat(), Repeat::Infinite);
        let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
        assert!(frames.iter().all(|frame| frame.palette.is_none()));
        let areas: Vec<_> =
            frames.iter().map(|frame| [frame.left, frame.top, frame.width, frame.height]).collect();
        assert_eq!(areas, [[0, 0, 640, 640], [320, 320, 80, 240], [0, 0, 1, 1]]);
    }
}
