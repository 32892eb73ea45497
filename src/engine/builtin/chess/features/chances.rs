//! How far a lead can be turned into a win.

use shakmaty::{Bitboard, Board, ByColor, Color, File, Square};

use super::{Structure, Tapered, squares::*, weights::*};

/// A lead is multiplied by this plus its `chances`, and divided by this.
pub(crate) const USUAL_CHANCES: i32 = 128;
pub(crate) const LEAST_CHANCES: i32 = 8;
pub(crate) const MOST_CHANCES: i32 = 192;

/// Two knights cannot force mate, nor can any bishops of one shade.
pub(crate) fn cannot_win(board: &Board, leader: Color) -> bool {
    let men = board.by_color(leader) & !board.kings();
    let are_alike = men.is_subset(Bitboard::DARK_SQUARES) || men.is_subset(Bitboard::LIGHT_SQUARES);
    men.is_subset(board.knights()) && men.count() <= 2 || men.is_subset(board.bishops()) && are_alike
}

/// Only the endgame values count, as these features see the phase for themselves.
pub(crate) fn chances(board: &Board, leader: Color, structures: &ByColor<Structure>) -> Tapered {
    let (ours, theirs) = (board.by_color(leader), board.by_color(!leader));
    let (pawns, enemy_king) = (board.pawns() & ours, king_of(board, !leader));
    let (force, enemy_force) = (officer_points(board, ours), officer_points(board, theirs));
    let mut chances = Tapered::default();
    chances.add(CHANCES_BY_PAWNS[pawns.count().min(8)], 1);
    chances.add(CHANCES_ON_BOTH_WINGS, pawns.intersects(Bitboard::WEST) & pawns.intersects(Bitboard::EAST));
    chances.add(CHANCES_BY_FORCE[pawns.count().min(2)][enemy_force.min(7) as usize], 1);
    chances.add(CHANCES_PER_PASSER, count(structures[leader].passers));
    chances.add(CHANCES_PER_RAM, count(forward(pawns, leader) & board.pawns()));
    chances.add(CHANCES_BY_SURPLUS[(force - enemy_force + 1).clamp(0, 3) as usize][pawns.count().min(2)], 1);
    let bishops = board.bishops();
    if let Some(own) = (bishops & ours).single_square()
        && let Some(other) = (bishops & theirs).single_square()
        && own.is_light() != other.is_light()
    {
        chances.add(UNLIKE_BISHOPS[usize::from(force + enemy_force == 2)], 1);
    }
    if force == enemy_force && force <= 4 {
        let pawn_lead = (count(pawns) - count(board.pawns() & theirs)).clamp(0, 2);
        let is_held =
            structures[leader].passers.is_subset(roads(beside(enemy_king.into()).with(enemy_king), !leader));
        chances.add(LEVEL_ENDING[force as usize][pawn_lead as usize], 1);
        chances.add(PASSERS_HELD[force as usize], is_held);
    }
    // A rook's pawn cannot drive a king from its corner without a bishop of that shade.
    for file in [File::A, File::H].into_iter().filter(|&file| pawns.any() && pawns.is_subset(file)) {
        let corner = Square::from_coords(file, (!leader).backrank());
        let helpers = ours & !pawns & !board.kings() & !(bishops & !shade(corner));
        chances.add(CORNER_HELD, helpers.is_empty() && enemy_king.distance(corner) <= 1);
    }
    chances
}
