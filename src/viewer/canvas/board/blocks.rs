//! The block characters, each as the part of a cell that it fills.

use std::{
    ops::{BitAnd, BitXor, Not, RangeInclusive},
    sync::LazyLock,
};

use crate::store::Blocks;

/// A cell is a grid of dots, so fine that every block's edges fall between them.
pub(super) const DOTS_ACROSS: u16 = 4;
pub(super) const DOTS_DOWN: u16 = 24;

/// The index of each is its quarters as bits, from the top left along each row.
const QUADRANTS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];
const LOWER_EIGHTHS: [char; 7] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇'];
/// Unicode lists the sextants in the order of their bits too, without those that it had before.
const SEXTANTS: RangeInclusive<char> = '\u{1FB00}'..='\u{1FB3B}';
const SEXTANTS_THAT_ARE_HALVES: [usize; 2] = [0b01_01_01, 0b10_10_10];

/// Some of a cell's dots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mask(u128);

impl Mask {
    pub(super) const EMPTY: Self = Self(0);
    pub(super) const FULL: Self = Self((1 << (DOTS_ACROSS * DOTS_DOWN)) - 1);
    pub(super) const UPPER_HALF: Self = Self((1 << (DOTS_ACROSS * DOTS_DOWN / 2)) - 1);
    const TOP_EDGE: Self = Self((1 << DOTS_ACROSS) - 1);

    pub(super) fn from_fn(has_dot: impl Fn(u16, u16) -> bool) -> Self {
        let mut bits = 0;
        for index in 0..DOTS_ACROSS * DOTS_DOWN {
            bits |= u128::from(has_dot(index % DOTS_ACROSS, index / DOTS_ACROSS)) << index;
        }
        Self(bits)
    }

    /// A cell cut into two columns and so many rows, with a bit for each part.
    fn of_parts(parts: usize, rows: u16) -> Self {
        Self::from_fn(|x, y| parts >> (y * rows / DOTS_DOWN * 2 + x * 2 / DOTS_ACROSS) & 1 == 1)
    }

    /// What a block character fills.
    pub(super) fn of_symbol(symbol: char) -> Option<Self> {
        ALL_BLOCKS.iter().find(|block| block.symbol == symbol).map(|block| block.mask)
    }

    pub(super) fn area(self) -> u32 {
        self.0.count_ones()
    }

    /// The dots of the cell below that touch these.
    pub(super) fn edge_below(self) -> Self {
        Self(self.0 >> (DOTS_ACROSS * (DOTS_DOWN - 1)))
    }
}

impl BitAnd for Mask {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitXor for Mask {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Not for Mask {
    type Output = Self;

    fn not(self) -> Self {
        self ^ Self::FULL
    }
}

struct Block {
    symbol: char,
    mask: Mask,
    /// The coarsest setting that allows it.
    needs: Blocks,
}

static ALL_BLOCKS: LazyLock<Vec<Block>> = LazyLock::new(|| {
    let mut blocks = Vec::new();
    for (parts, symbol) in QUADRANTS.into_iter().enumerate() {
        let needs = if matches!(symbol, ' ' | '▄') { Blocks::Halves } else { Blocks::Quadrants };
        blocks.push(Block { symbol, mask: Mask::of_parts(parts, 2), needs });
    }
    for (eighths, symbol) in (1..).zip(LOWER_EIGHTHS) {
        let mask = Mask::from_fn(|_, y| y >= DOTS_DOWN - eighths * DOTS_DOWN / 8);
        blocks.push(Block { symbol, mask, needs: Blocks::Quadrants });
    }
    for (parts, symbol) in (1..).filter(|parts| !SEXTANTS_THAT_ARE_HALVES.contains(parts)).zip(SEXTANTS) {
        blocks.push(Block { symbol, mask: Mask::of_parts(parts, 3), needs: Blocks::Sextants });
    }
    blocks
});

/// The character for a cell of two colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BlockFit {
    pub(super) symbol: char,
    /// The character draws what lies around the shape, and the shape is the cell's background.
    pub(super) is_inverted: bool,
    /// The dots that end up in the shape's colour.
    pub(super) shape: Mask,
}

/// The character that comes closest to a shape. `shape_above` is the part of the cell's top edge that
/// touches the shape's colour.
///
/// Most shapes can be written in two ways. In many fonts a block stops just short of the top of its cell,
/// where the background shows as a hairline, so the way that hides it best is taken.
pub(super) fn closest(shape: Mask, shape_above: Mask, allowed: Blocks) -> BlockFit {
    let mut best = BlockFit { symbol: ' ', is_inverted: shape == Mask::FULL, shape };
    if shape == Mask::EMPTY || shape == Mask::FULL {
        return best;
    }
    let mut least_cost = u32::MAX;
    for block in ALL_BLOCKS.iter().filter(|block| block.needs <= allowed) {
        for is_inverted in [false, true] {
            let drawn = if is_inverted { !block.mask } else { block.mask };
            let unlike_background = if is_inverted { !shape_above } else { shape_above };
            let top_edge = block.mask & Mask::TOP_EDGE;
            let hairline = (top_edge & unlike_background).area();
            // In order of weight: wrong dots, a hairline in view, and any hairline.
            let cost = 32 * (drawn ^ shape).area() + 5 * hairline + top_edge.area();
            if cost < least_cost {
                least_cost = cost;
                best = BlockFit { symbol: block.symbol, is_inverted, shape: drawn };
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sextants_fill_the_parts_that_unicode_names() {
        // BLOCK SEXTANT-1, -35, -235, -146, -1246 and -23456.
        let named: [(char, &[usize]); 6] = [
            ('\u{1FB00}', &[1]),
            ('\u{1FB13}', &[3, 5]),
            ('\u{1FB14}', &[2, 3, 5]),
            ('\u{1FB27}', &[1, 4, 6]),
            ('\u{1FB28}', &[1, 2, 4, 6]),
            ('\u{1FB3B}', &[2, 3, 4, 5, 6]),
        ];
        for (symbol, numbers) in named {
            let parts = numbers.iter().map(|number| 1 << (number - 1)).sum();
            assert_eq!(Mask::of_symbol(symbol), Some(Mask::of_parts(parts, 3)), "{numbers:?}");
        }
    }

    #[test]
    fn every_block_is_drawn_exactly_where_it_is_allowed() {
        for block in ALL_BLOCKS.iter() {
            for shape in [block.mask, !block.mask] {
                let fit = closest(shape, Mask::EMPTY, block.needs);
                let written = Mask::of_symbol(fit.symbol).unwrap();
                assert_eq!(if fit.is_inverted { !written } else { written }, shape, "{}", block.symbol);
            }
        }
    }

    #[test]
    fn no_block_reaches_for_the_top_of_a_cell_without_need() {
        let fit = closest(Mask::UPPER_HALF, Mask::EMPTY, Blocks::Quadrants);
        assert_eq!(fit, BlockFit { symbol: '▄', is_inverted: true, shape: Mask::UPPER_HALF });
    }
}
