//! A tapered evaluation: the middlegame and endgame sums are mixed by the officers left.

use shakmaty::{Bitboard, Board, ByColor, Chess, Color, Position, Square};

use super::{
    features::{
        DANGER_SCALE, FULL_PHASE, LEAST_CHANCES, MOST_CHANCES, Structure, USUAL_CHANCES, cannot_win, chances,
        phase, weigh,
    },
    node::hash,
};

const SLOT_BITS: u32 = 12;
/// Well short of a mate's score.
const MOST: i32 = 20_000;

pub(super) struct Evaluator {
    /// Pawns and kings seldom move, so what they alone decide is kept by their key.
    structures: Vec<(u64, ByColor<Structure>)>,
}

impl Evaluator {
    pub(super) fn new() -> Self {
        Self { structures: vec![Default::default(); 1 << SLOT_BITS] }
    }

    /// In centipawns, for the side to move.
    pub(super) fn evaluate(&mut self, position: &Chess) -> i32 {
        let board = position.board();
        let settled = board.pawns() | board.kings();
        let key = hash([settled, settled & board.white(), board.kings()]);
        let (own_key, structures) = &mut self.structures[(key >> (64 - SLOT_BITS)) as usize];
        if *own_key != key {
            (*own_key, *structures) = (key, Structure::of_both(board));
        }
        let phase = phase(board);
        let mix = |middle: i32, end: i32| (middle * phase + end * (FULL_PHASE - phase)) / FULL_PHASE;
        let sides = weigh(position, structures).map(|(worth, danger)| {
            // Threats to a king are worth more together than apart.
            let peril = |danger: i32| danger.max(0).pow(2) / DANGER_SCALE;
            mix(worth.middle() + peril(danger.middle()), worth.end() + peril(danger.end()))
        });
        let leader = if sides[position.turn()] >= sides[!position.turn()] {
            position.turn()
        } else {
            !position.turn()
        };
        if cannot_win(board, leader) {
            return 0;
        }
        let chances =
            (USUAL_CHANCES + chances(board, leader, structures).end()).clamp(LEAST_CHANCES, MOST_CHANCES);
        let lead = (sides[leader] - sides[!leader]) * chances / USUAL_CHANCES;
        let lead = mating_net(board, leader).unwrap_or(lead).min(MOST);
        if leader == position.turn() { lead } else { -lead }
    }
}

/// Against a bare king only the way to mate matters: drive it to a corner, and come close.
fn mating_net(board: &Board, leader: Color) -> Option<i32> {
    let (bare, king) = (board.by_color(!leader).single_square()?, board.king_of(leader)?);
    let minors = board.knights() | board.bishops();
    let shades =
        [Bitboard::DARK_SQUARES, Bitboard::LIGHT_SQUARES].map(|shade| board.bishops().intersects(shade));
    let has_major = board.rooks_and_queens().any();
    if !(has_major || shades == [true; 2] || board.bishops().any() && board.knights().any()) {
        return None;
    }
    let steps =
        |from: Square, to: Square| (from.file().distance(to.file()) + from.rank().distance(to.rank())) as i32;
    // With a bishop and a knight, mate is only in a corner of the bishop's shade.
    let corners =
        Bitboard::CORNERS.into_iter().filter(|corner| has_major || shades[usize::from(corner.is_light())]);
    let to_corner = corners.map(|corner| steps(bare, corner)).min()?;
    let material = 100
        * (board.pawns().count()
            + 3 * minors.count()
            + 5 * board.rooks().count()
            + 9 * board.queens().count());
    Some(1500 + material as i32 - 40 * to_corner - 15 * steps(king, bare))
}
