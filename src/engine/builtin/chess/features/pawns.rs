//! Pawns: their structure, the shelter that they give, and the passed ones.

use shakmaty::{Bitboard, Board, ByColor, Color, File, Square};

use super::{Army, Tapered, squares::*, weights::*};

/// What pawns and kings alone decide of one side.
#[derive(Clone, Default)]
pub(crate) struct Structure {
    pub(super) worth: Tapered,
    /// To the other side's king.
    pub(super) danger: Tapered,
    pub(super) passers: Bitboard,
}

impl Structure {
    pub(crate) fn of_both(board: &Board) -> ByColor<Self> {
        let mut both = ByColor::<Self>::default();
        both.white.weigh(board, Color::White);
        both.black.weigh(board, Color::Black);
        both
    }

    #[inline(always)]
    fn weigh(&mut self, board: &Board, color: Color) {
        let (pawns, hostile) = (board.by_piece(color.pawn()), board.by_piece((!color).pawn()));
        let (king, enemy_king) = (king_of(board, color), king_of(board, !color));
        let (ahead, behind, opposed) = (roads(pawns, color), roads(pawns, !color), roads(hostile, !color));
        let isolated = pawns & !beside(ahead | pawns | behind);
        let backward = pawns & !beside(ahead | pawns);
        let held_back = backward & forward(pawn_attacks(hostile, !color), !color);
        self.worth.add(MATERIAL[0], count(pawns));
        self.worth.add(PAWN_COUNT[pawns.count().min(8)], 1);
        self.worth.add(PLACE[5][place(king, color, king)], 1);
        self.worth.add(DOUBLED[0], count(pawns & behind));
        self.worth.add(DOUBLED[1], count(isolated & behind));
        for (kind, files) in [!opposed, opposed].into_iter().enumerate() {
            self.worth.add(ISOLATED[kind], count(isolated & files));
            self.worth.add(BACKWARD[kind], count(backward & files));
            self.worth.add(HELD_BACK[kind], count(held_back & files));
        }
        for square in pawns {
            let rank = rank(square, color);
            self.worth.add(PLACE[0][place(square, color, king)], 1);
            self.worth.add(SUPPORTED[rank], pawn_attacks(pawns, color).contains(square));
            self.worth.add(ABREAST[rank], beside(pawns).contains(square));
            self.worth.add(RAMMED[rank], forward(hostile, !color).contains(square));
            self.worth.add(PAWN_FROM_OWN_KING[offset(square, king)], 1);
            self.worth.add(PAWN_FROM_ENEMY_KING[offset(square, enemy_king)], 1);
        }
        for square in pawns & !(behind | opposed | backward) & beside(opposed) {
            self.worth.add(CANDIDATE[rank(square, color)], 1);
        }
        self.passers = pawns & !(behind | opposed | beside(opposed));
        for stop in forward(self.passers, color) {
            let rank = rank(stop, color) - 1;
            self.worth.add(PASSED[rank], 1);
            self.worth.add(PASSER_FILE[from_edge(stop.file())], 1);
            self.worth.add(PASSER_TO_OWN_KING[rank], king.distance(stop).min(5));
            self.worth.add(PASSER_TO_ENEMY_KING[rank], enemy_king.distance(stop).min(5));
        }
        self.weigh_siege(pawns, hostile, enemy_king, !color);
    }

    /// The nearest pawn of each side on the enemy king's file and on those beside it.
    #[inline(always)]
    fn weigh_siege(&mut self, storm: Bitboard, shelter: Bitboard, king: Square, defender: Color) {
        let middle = king.file().clamp(File::B, File::G) as u32;
        for file in (middle - 1..=middle + 1).map(File::new) {
            let square = Square::from_coords(file, king.rank());
            let (road, from_edge) = (road(square, defender).with(square), from_edge(file));
            let nearest = |pawns: Bitboard| {
                let pawn = defender.fold_wb((pawns & road).first(), (pawns & road).last());
                pawn.map_or(0, |pawn| rank(pawn, defender).min(5))
            };
            let (own, hostile) = (nearest(storm), nearest(shelter));
            self.danger.add(SHELTER[from_edge][hostile], 1);
            self.danger.add(STORM[if hostile > 0 && own == hostile + 1 { 4 } else { from_edge }][own], 1);
        }
        self.danger.add(KING_RANK[rank(king, defender).min(3)], 1);
    }
}

impl Army<'_> {
    /// How free each passed pawn is to run.
    #[inline(always)]
    pub(super) fn weigh_passers(&mut self, enemy: &Self, passers: Bitboard) {
        for square in passers {
            let (rank, road) = (rank(square, self.color), road(square, self.color));
            let stop = forward(square.into(), self.color);
            let rooks = self.board.rooks() & !road & Bitboard::from_file(square.file());
            self.worth.add(PASSER_BLOCKED[rank], stop.intersects(enemy.men));
            self.worth.add(PASSER_MAY_STEP[rank], !stop.intersects(enemy.attacks | enemy.men));
            self.worth.add(PASSER_MAY_RUN[rank], !road.intersects(enemy.attacks | enemy.men));
            self.worth.add(PASSER_ESCORTED[rank], stop.intersects(self.attacks));
            self.worth.add(PASSER_TO_MOVE[rank], self.is_to_move);
            self.worth.add(PASSER_BEFORE_ROOK[0], rooks.intersects(self.men));
            self.worth.add(PASSER_BEFORE_ROOK[1], rooks.intersects(enemy.men));
            if enemy.men == enemy.pawns.with(enemy.king) {
                let goal = Square::from_coords(square.file(), enemy.color.backrank());
                let moves = square.distance(goal).min(5) + u32::from(enemy.is_to_move);
                self.worth.add(PASSER_OUTRUNS_KING, enemy.king.distance(goal) > moves);
            }
        }
    }
}
