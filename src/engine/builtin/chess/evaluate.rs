//! Scores a position: by the network, unless a rule of the endgame knows better.

use std::sync::LazyLock;

use shakmaty::{Bitboard, Board, Chess, Color, Position, Square};

use super::network::{Network, Scorer};

/// The trainer in `train` writes this file.
static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(include_bytes!("network.bin")));

/// Well short of a mate's score.
const HIGHEST_SCORE: i32 = 20_000;
/// Against a bare king, scores start from here.
const CERTAIN_WIN: i32 = 1500;

pub(super) struct Evaluator {
    scorer: Scorer<'static>,
}

impl Evaluator {
    pub(super) fn new() -> Self {
        Self { scorer: Scorer::new(&NETWORK) }
    }

    /// In centipawns, for the side to move.
    pub(super) fn evaluate(&mut self, position: &Chess) -> i32 {
        let board = position.board();
        let mover = position.turn();
        if let Some(score) = against_bare_king(board, mover) {
            return score;
        }
        if let Some(score) = against_bare_king(board, !mover) {
            return -score;
        }
        let score = self.scorer.score(board, mover);
        let leader = if score >= 0 { mover } else { !mover };
        if cannot_win(board, leader) { 0 } else { score.clamp(-HIGHEST_SCORE, HIGHEST_SCORE) }
    }
}

/// Two knights cannot force mate, nor can any bishops of one colour.
fn cannot_win(board: &Board, side: Color) -> bool {
    let pieces = board.by_color(side) & !board.kings();
    let are_few_knights = pieces.is_subset(board.knights()) && pieces.count() <= 2;
    let are_on_one_colour =
        pieces.is_subset(Bitboard::DARK_SQUARES) || pieces.is_subset(Bitboard::LIGHT_SQUARES);
    are_few_knights || (pieces.is_subset(board.bishops()) && are_on_one_colour)
}

/// The attacker's score, if the defender has only a king and mate can be forced without a pawn. All that
/// matters then is to drive the king to a corner, and to come close.
fn against_bare_king(board: &Board, attacker: Color) -> Option<i32> {
    let bare_king = board.by_color(!attacker).single_square()?;
    let own_king = board.king_of(attacker)?;
    let has_rook_or_queen = board.rooks_and_queens().any();
    let has_light_bishop = board.bishops().intersects(Bitboard::LIGHT_SQUARES);
    let has_dark_bishop = board.bishops().intersects(Bitboard::DARK_SQUARES);
    let has_bishop_and_knight = board.bishops().any() && board.knights().any();
    if !(has_rook_or_queen || has_bishop_and_knight || (has_light_bishop && has_dark_bishop)) {
        return None;
    }
    // With a bishop and a knight, mate is only in a corner of the bishop's colour.
    let allows_mate = |corner: &Square| {
        has_rook_or_queen || if corner.is_light() { has_light_bishop } else { has_dark_bishop }
    };
    let corners = Bitboard::CORNERS.into_iter().filter(allows_mate);
    let steps_to_corner = corners.map(|corner| steps_between(bare_king, corner)).min()?;
    let material = board.pawns().count()
        + 3 * (board.knights() | board.bishops()).count()
        + 5 * board.rooks().count()
        + 9 * board.queens().count();
    let score =
        CERTAIN_WIN + 100 * material as i32 - 40 * steps_to_corner - 15 * steps_between(own_king, bare_king);
    Some(score.min(HIGHEST_SCORE))
}

/// Along files and ranks.
fn steps_between(from: Square, to: Square) -> i32 {
    (from.file().distance(to.file()) + from.rank().distance(to.rank())) as i32
}
