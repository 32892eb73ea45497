//! The order in which a game's pawns left home, which rules most games out of a search for a position.

use shakmaty::{Bitboard, Board, Color, Rank};

/// The lowest bit of each byte.
const ONES: u64 = 0x0101_0101_0101_0101;

/// One bit for each pawn that stands on its starting square: White's from a to h, then Black's.
#[inline]
pub(crate) fn pawns_at_home(board: &Board) -> u16 {
    let home = |color: Color, rank: Rank| {
        let pawns = board.by_piece(color.pawn()) & Bitboard::from(rank);
        (pawns.0 >> (8 * u32::from(rank))) as u16
    };
    home(Color::White, Rank::Second) | home(Color::Black, Rank::Seventh) << 8
}

/// For each pawn, how many left home before it. Each file has a byte, with White's pawn in its lower
/// half. A pawn that never left counts as the last to go.
#[derive(Clone, Copy)]
pub(crate) struct Departures(pub(super) u64);

impl Departures {
    pub(super) const NONE: Self = Self(u64::MAX);

    /// Notes that a pawn left, as the step from one set of pawns at home to the next shows.
    #[inline]
    pub(super) fn note(&mut self, before: u16, after: u16) {
        let pawn = (before & !after).trailing_zeros();
        let shift = 8 * (pawn % 8) + 4 * (pawn / 8);
        self.0 = self.0 & !(15 << shift) | u64::from(before.count_zeros()) << shift;
    }

    /// Whether these pawns may have been the first to leave. It is sure unless all sixteen have left.
    #[inline]
    pub(crate) fn start_with(self, gone: GonePawns) -> bool {
        // Adding the lift carries into a byte's fifth bit for each pawn that left too late.
        let late = |halves: u64| (halves & (15 * ONES)) + gone.lift;
        (late(self.0) & gone.white) | (late(self.0 >> 4) & gone.black) == 0
    }
}

/// The pawns that have left home in a position, in the form that tests a game without a loop.
#[derive(Clone, Copy)]
pub(crate) struct GonePawns {
    /// Each has the fifth bit of those pawns' bytes.
    white: u64,
    black: u64,
    /// The number of pawns at home, in every byte.
    lift: u64,
}

impl GonePawns {
    pub(crate) fn new(at_home: u16) -> Self {
        let fifth_bits = |side_at_home: u8| {
            u64::from_le_bytes(std::array::from_fn(|file| if side_at_home >> file & 1 == 0 { 16 } else { 0 }))
        };
        let [white, black] = at_home.to_le_bytes().map(fifth_bits);
        Self { white, black, lift: u64::from(at_home.count_ones()) * ONES }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_starts_with_just_the_pawns_that_left_first() {
        let mut rng = fastrand::Rng::with_seed(2);
        for leaving in 0..=16 {
            let mut pawns: Vec<u16> = (0..16).collect();
            rng.shuffle(&mut pawns);
            let mut departures = Departures::NONE;
            let mut stages = vec![u16::MAX];
            for pawn in &pawns[..leaving] {
                let before = stages[stages.len() - 1];
                stages.push(before & !(1 << pawn));
                departures.note(before, before & !(1 << pawn));
            }
            for at_home in (1..=u16::MAX).step_by(7).chain(stages.clone()) {
                assert_eq!(departures.start_with(GonePawns::new(at_home)), stages.contains(&at_home));
            }
        }
    }
}
