//! Reduces pictures to a few colours, as GIF and sixel need.

use std::collections::HashMap;

use super::{Rgb, raster::Image};

pub(super) struct Palette {
    pub(super) colors: Vec<Rgb>,
    nearest: HashMap<Rgb, u8>,
}

/// A colour of the pictures, and the best that the palette has for it so far.
struct Wanted {
    color: Rgb,
    pixels: u64,
    nearest: u8,
    error: u64,
}

impl Palette {
    /// Keeps adding the colour whose absence shows most. Flat areas thus get their exact colours,
    /// which lets tiles with palettes of their own meet without a seam, and smooth edges get the rest.
    pub(super) fn new<'a>(images: impl IntoIterator<Item = &'a Image>, limit: usize) -> Self {
        let mut counts = HashMap::<Rgb, u64>::new();
        for run in images.into_iter().flat_map(runs) {
            *counts.entry(run[0]).or_default() += run.len() as u64;
        }
        let unmatched = |(color, pixels)| Wanted { color, pixels, nearest: 0, error: u32::MAX.into() };
        let mut wanted: Vec<_> = counts.into_iter().map(unmatched).collect();
        let mut colors = Vec::new();
        for index in (0..=u8::MAX).take(limit) {
            let total_error = |entry: &Wanted| entry.pixels.saturating_mul(entry.error);
            let most_missed = wanted.iter().max_by_key(|entry| (total_error(entry), entry.color));
            let Some(most_missed) = most_missed.filter(|entry| entry.error > 0) else { break };
            let color = most_missed.color;
            colors.push(color);
            for entry in &mut wanted {
                let error = distance(entry.color, color);
                if error < entry.error {
                    entry.nearest = index;
                    entry.error = error;
                }
            }
        }
        Self { colors, nearest: wanted.iter().map(|entry| (entry.color, entry.nearest)).collect() }
    }

    /// One of the images that the palette was made for, as places in it.
    pub(super) fn index(&self, image: &Image) -> Image<u8> {
        let mut pixels = Vec::with_capacity(image.pixels.len());
        for run in runs(image) {
            let nearest = self.nearest.get(&run[0]).copied().unwrap_or_default();
            pixels.extend(std::iter::repeat_n(nearest, run.len()));
        }
        Image { width: image.width, height: image.height, pixels }
    }
}

fn runs(image: &Image) -> impl Iterator<Item = &[Rgb]> {
    image.pixels.chunk_by(|left, right| left == right)
}

fn distance(from: Rgb, to: Rgb) -> u64 {
    from.into_iter().zip(to).map(|(from, to)| u64::from(from.abs_diff(to)).pow(2)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_areas_keep_their_exact_colours() {
        let mut pixels = [vec![[200, 10, 10]; 500], vec![[10, 10, 200]; 400]].concat();
        pixels.extend((0..100).map(|step| [200 - step, 10, 10 + step]));
        let image = Image { width: 100, height: 10, pixels };
        let palette = Palette::new([&image], 4);
        assert_eq!(palette.colors.len(), 4);
        let indexed = palette.index(&image);
        assert!((0..900).all(|at| palette.colors[usize::from(indexed.pixels[at])] == image.pixels[at]));
    }
}
