//! Knights, bishops, rooks and queens: where they stand and what they reach.

use shakmaty::{Bitboard, Role, Square, attacks};

use super::{Army, squares::*, weights::*};

impl Army<'_> {
    /// Also fills in the squares that they attack.
    #[inline(always)]
    pub(super) fn weigh_officers(&mut self, enemy: &Self) {
        let board = self.board;
        let stuck_pawns = self.pawns & forward(board.occupied(), enemy.color);
        let roomy = !(enemy.attacks_by.pawn | stuck_pawns).with(self.king);
        // Officers see through those that they back up.
        let blockers = board.occupied() & !(board.queens() & self.men);
        let rook_blockers = blockers & !(board.rooks() & self.men);
        self.weigh_role(Role::Knight, enemy, roomy, attacks::knight_attacks);
        self.weigh_role(Role::Bishop, enemy, roomy, |square| attacks::bishop_attacks(square, blockers));
        self.weigh_role(Role::Rook, enemy, roomy, |square| attacks::rook_attacks(square, rook_blockers));
        self.weigh_role(Role::Queen, enemy, roomy, |square| attacks::queen_attacks(square, blockers));
        let minors = (board.knights() | board.bishops()) & self.men;
        self.worth.add(MINOR_BEHIND_PAWN, count(forward(minors, self.color) & board.pawns()));
    }

    #[inline(always)]
    fn weigh_role(
        &mut self,
        role: Role,
        enemy: &Self,
        roomy: Bitboard,
        reach_from: impl Fn(Square) -> Bitboard,
    ) {
        let (kind, officers) = (role as usize - 2, self.board.by_role(role) & self.men);
        self.worth.add(PAIR[kind], officers.more_than_one());
        for square in officers {
            let reach = reach_from(square);
            *self.attacks_by.get_mut(role) |= reach;
            self.attacks_twice |= self.attacks & reach;
            self.attacks |= reach;
            let room = (reach & roomy).count() >> usize::from(role == Role::Queen);
            self.worth.add(MOBILITY[kind][room.min(11)], 1);
            self.worth.add(MATERIAL[kind + 1], 1);
            self.worth.add(WITH_OWN_PAWN[kind], count(self.pawns));
            self.worth.add(WITH_ENEMY_PAWN[kind], count(enemy.pawns));
            self.worth.add(WITH_RAM[kind], count(forward(self.pawns, self.color) & enemy.pawns));
            self.worth.add(AGAINST_QUEEN[kind], self.board.queens().intersects(enemy.men));
            self.worth.add(PLACE[kind + 1][place(square, self.color, self.king)], 1);
            self.worth.add(FAR_FROM_OWN_KING[kind], square.distance(self.king));
            self.worth.add(FROM_ENEMY_KING[kind][offset(square, enemy.king)], 1);
            self.danger.add(KING_ATTACKER[kind], reach.intersects(enemy.king_zone()));
            self.danger.add(ATTACK_NEXT_TO_KING[kind], count(reach & enemy.attacks_by.king));
            self.weigh_post(role, square, enemy);
        }
    }

    /// How well an officer suits the pawns.
    #[inline(always)]
    fn weigh_post(&mut self, role: Role, square: Square, enemy: &Self) {
        let (road, pawns) = (road(square, self.color), self.board.pawns());
        if matches!(role, Role::Knight | Role::Bishop) {
            let is_outpost = (rank(square, self.color) > 2) & !beside(road).intersects(enemy.pawns);
            let is_supported = self.attacks_by.pawn.contains(square);
            self.worth.add(OUTPOST[role as usize - 2][usize::from(is_supported)], is_outpost);
        }
        if role == Role::Bishop {
            let stuck = self.pawns & forward(enemy.men, enemy.color);
            let view = attacks::bishop_attacks(square, pawns);
            self.worth.add(PAWN_ON_BISHOPS_SHADE, count(self.pawns & shade(square)));
            self.worth.add(STUCK_ON_BISHOPS_SHADE, count(stuck & shade(square)));
            self.worth
                .add(TARGET_ON_BISHOPS_SHADE, count(enemy.pawns & shade(square) & !enemy.attacks_by.pawn));
            self.worth.add(LONG_DIAGONAL, (view & Bitboard::CENTER).more_than_one());
            self.danger.add(AIMED_AT_KING[0], view.intersects(enemy.attacks_by.king));
        }
        if role == Role::Rook {
            let is_open = !road.intersects(self.pawns);
            self.worth.add(ROOK_FILE[usize::from(road.intersects(enemy.pawns))], is_open);
            self.danger.add(AIMED_AT_KING[1], is_open & road.intersects(enemy.attacks_by.king));
        }
    }
}
