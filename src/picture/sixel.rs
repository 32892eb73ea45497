//! Pixels as a sixel image.

use std::fmt::Write;

use super::{palette::Palette, raster::Image};

/// A board gains nothing from more colours, and each costs a pass over its band.
const ENOUGH_COLORS: u16 = 48;
const BAND_HEIGHT: usize = 6;
/// Writing a count saves nothing on a shorter run.
const SHORTEST_COUNTED_RUN: usize = 4;

/// Each image defines its own colours, so even 16 registers give smooth edges.
pub(super) fn sixel(image: &Image, registers: u16) -> String {
    let palette = Palette::new([image], registers.clamp(2, ENOUGH_COLORS).into());
    let Image { width, height, pixels } = palette.index(image);
    // The 1 leaves unset pixels alone: the last band may hang over the square below.
    let mut text = format!("\x1bP0;1q\"1;1;{width};{height}");
    for (register, color) in palette.colors.iter().enumerate() {
        let [red, green, blue] = color.map(|channel| (u32::from(channel) * 100 + 127) / 255);
        let _ = write!(text, "#{register};2;{red};{green};{blue}");
    }
    // For each colour, a band's columns as six bits each.
    let mut planes = vec![0u8; palette.colors.len() * width];
    for band in pixels.chunks(width * BAND_HEIGHT) {
        planes.fill(0);
        for (bit, line) in band.chunks(width).enumerate() {
            for (x, &register) in line.iter().enumerate() {
                planes[usize::from(register) * width + x] |= 1 << bit;
            }
        }
        for (register, plane) in planes.chunks(width).enumerate() {
            let Some(last) = plane.iter().rposition(|&bits| bits != 0) else { continue };
            let _ = write!(text, "#{register}");
            push_runs(&mut text, &plane[..=last]);
            text.push('$');
        }
        // The last return to the band's start becomes a move to the next band.
        text.pop();
        text.push('-');
    }
    // A line feed after the last band could scroll the screen.
    text.pop();
    text + "\x1b\\"
}

fn push_runs(text: &mut String, plane: &[u8]) {
    for run in plane.chunk_by(|left, right| left == right) {
        let character = char::from(b'?' + run[0]);
        if run.len() < SHORTEST_COUNTED_RUN {
            text.extend(std::iter::repeat_n(character, run.len()));
        } else {
            let _ = write!(text, "!{}{character}", run.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_last_band_sets_only_its_own_rows() {
        let mut pixels = vec![[255, 0, 0]; 5 * 8];
        pixels[1] = [0, 0, 255];
        assert_eq!(
            sixel(&Image { width: 5, height: 8, pixels }, 16),
            "\x1bP0;1q\"1;1;5;8#0;2;100;0;0#1;2;0;0;100#0~}~~~$#1?@-#0!5B\x1b\\"
        );
    }
}
