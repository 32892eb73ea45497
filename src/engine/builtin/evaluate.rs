//! A tapered evaluation: the middlegame and endgame sums are mixed by the officers left.

use shakmaty::{Bitboard, Board, Chess, Color, Position};

use super::features::weigh;

const FULL_PHASE: i32 = 24;

/// In centipawns, for the side to move.
pub(super) fn evaluate(position: &Chess) -> i32 {
    let (board, us) = (position.board(), position.turn());
    let [ours, theirs] = weigh(position).unwrap_or_default();
    let phase = (officer_points(board, us) + officer_points(board, !us)).min(FULL_PHASE);
    let score =
        ((ours.middle - theirs.middle) * phase + (ours.end - theirs.end) * (FULL_PHASE - phase)) / FULL_PHASE;
    let leader = if score > 0 { us } else { !us };
    let score = score + score.signum() * mating_net(board, leader).unwrap_or(0);
    (score * winning_chances(board, leader) / 16).clamp(-20_000, 20_000)
}

/// Against a bare king, the way to mate is to drive it to a corner and come close.
fn mating_net(board: &Board, leader: Color) -> Option<i32> {
    let (bare, king) = (board.by_color(!leader).single_square()?, board.king_of(leader)?);
    let outward = |line: i32| (2 * line - 7).abs();
    let cornered = outward(bare.file().into()) + outward(bare.rank().into());
    board.pawns().is_empty().then(|| 200 + 15 * cornered + 20 * (7 - king.distance(bare) as i32))
}

fn officer_points(board: &Board, color: Color) -> i32 {
    let count = |men: Bitboard| (men & board.by_color(color)).count() as i32;
    count(board.knights() | board.bishops()) + 2 * count(board.rooks()) + 4 * count(board.queens())
}

/// Out of 16. A minor piece more does not win without pawns, nor much with unlike bishops.
fn winning_chances(board: &Board, leader: Color) -> i32 {
    let (ours, theirs) = (officer_points(board, leader), officer_points(board, !leader));
    let bishops = board.bishops();
    let unlike_bishops =
        bishops.intersects(Bitboard::LIGHT_SQUARES) && bishops.intersects(Bitboard::DARK_SQUARES);
    match board.by_piece(leader.pawn()).is_empty() {
        true if ours < 2 || ours == board.by_piece(leader.knight()).count() as i32 && ours == 2 => 0,
        true if ours - theirs < 2 => 3,
        false if (ours, theirs) == (1, 1) && unlike_bishops => 8,
        // A level ending is the harder to win, the fewer pawns there are to promote.
        false if ours == theirs && (1..5).contains(&ours) => {
            (9 + 2 * board.by_piece(leader.pawn()).count() as i32).min(16)
        }
        _ => 16,
    }
}
