//! What one side's attacks do to the other's men, room and king.

use shakmaty::{Bitboard, Role, attacks};

use super::{Army, squares::*, weights::*};

const MIDDLE_FILES: Bitboard = Bitboard(0x3c3c_3c3c_3c3c_3c3c);

impl Army<'_> {
    #[inline(always)]
    pub(super) fn weigh_threats(&mut self, enemy: &Self) {
        let (board, by) = (self.board, self.attacks_by);
        let firm = enemy.attacks_by.pawn | enemy.attacks_twice & !self.attacks_twice;
        let weak = !firm & (self.attacks_twice | !enemy.attacks);
        for (weights, reach) in
            THREAT.iter().zip([by.pawn, by.knight, by.bishop, by.rook, by.queen & !firm, by.king & !firm])
        {
            for square in reach & enemy.men & !board.kings() & (!enemy.pawns | !enemy.attacks_by.pawn) {
                let victim = board.role_at(square).unwrap_or(Role::Pawn) as usize - 1;
                self.worth.add(weights[usize::from(weak.contains(square))][victim], 1);
            }
        }
        let officers = enemy.men & !enemy.pawns & !board.kings();
        let minor_attacks = by.knight | by.bishop;
        let prey = officers & (by.pawn | self.attacks & !enemy.attacks)
            | enemy.men & (board.rooks_and_queens() & minor_attacks | board.queens() & by.rook);
        self.worth.add(PREY[usize::from(self.is_to_move)], prey.any());
        self.worth.add(FORK, prey.more_than_one());
        self.worth.add(LOOSE_MINOR, count((board.knights() | board.bishops()) & enemy.men & !enemy.attacks));
        if let Some(queen) = (board.queens() & enemy.men).first() {
            let safe = !self.men & !enemy.attacks_twice & !enemy.attacks_by.pawn;
            let posts = attacks::bishop_attacks(queen, board.occupied()) & by.bishop
                | attacks::rook_attacks(queen, board.occupied()) & by.rook;
            self.worth.add(QUEEN_HARASSED[0], (attacks::knight_attacks(queen) & by.knight).intersects(safe));
            self.worth.add(QUEEN_HARASSED[1], (posts & self.attacks_twice).intersects(safe));
        }
        let snipers = attacks::rook_attacks(enemy.king, Bitboard::EMPTY) & board.rooks_and_queens()
            | attacks::bishop_attacks(enemy.king, Bitboard::EMPTY) & board.bishops_and_queens();
        for sniper in snipers & self.men {
            if let Some(screen) = (attacks::between(sniper, enemy.king) & board.occupied()).single_square() {
                let kind =
                    2 * usize::from(self.men.contains(screen)) + usize::from(board.pawns().contains(screen));
                self.worth.add(SCREEN[kind], 1);
            }
        }
    }

    #[inline(always)]
    pub(super) fn weigh_room(&mut self, enemy: &Self) {
        let (color, empty) = (self.color, !self.board.occupied());
        let steps = forward(self.pawns, color) & empty;
        let leaps = forward(steps & color.relative_rank(shakmaty::Rank::Third), color) & empty;
        let pushes = (steps | leaps) & (self.attacks | !enemy.attacks);
        let officers = enemy.men & !enemy.pawns;
        self.worth.add(PAWN_MAY_STEP, count(pushes & steps));
        self.worth.add(PUSH_THREAT, count(pawn_attacks(pushes & !enemy.attacks_by.pawn, color) & officers));
        self.worth.add(SPACE, count(roads(self.pawns, !color) & MIDDLE_FILES & !enemy.attacks));
        let won_squares = self.attacks_twice & !enemy.attacks_twice & !enemy.attacks_by.pawn;
        self.worth.add(SQUARE_WON, count(won_squares & enemy.attacks));
        self.worth.add(KING_MOBILITY[(self.attacks_by.king & !self.men & !enemy.attacks).count().min(5)], 1);
    }

    #[inline(always)]
    pub(super) fn weigh_king_attack(&mut self, enemy: &Self) {
        let (board, by) = (self.board, self.attacks_by);
        let weak = self.attacks
            & !enemy.attacks_twice
            & (!enemy.attacks | enemy.attacks_by.king | enemy.attacks_by.queen);
        let safe = !self.men & (!enemy.attacks | weak & self.attacks_twice);
        let straight = attacks::rook_attacks(enemy.king, board.occupied());
        let diagonal = attacks::bishop_attacks(enemy.king, board.occupied());
        let checks = [
            attacks::knight_attacks(enemy.king) & by.knight,
            diagonal & by.bishop,
            straight & by.rook,
            (straight | diagonal) & by.queen,
        ];
        for (kind, squares) in checks.into_iter().enumerate() {
            self.danger.add(SAFE_CHECK[kind], squares.intersects(safe));
            self.danger.add(SAFE_CHECKS[kind], (squares & safe).more_than_one());
            self.danger.add(UNSAFE_CHECK[kind], squares.intersects(!safe & !self.men));
        }
        let zone = enemy.king_zone();
        let flank = zone | beside(zone) | forward(zone, enemy.color);
        self.danger.add(WEAK_NEXT_TO_KING, count(weak & enemy.attacks_by.king));
        self.danger.add(FLANK_ATTACK, count(flank & self.attacks) + count(flank & self.attacks_twice));
        self.danger.add(FLANK_DEFENCE, count(flank & enemy.attacks_twice));
        self.danger.add(KING_GUARD, count(zone & enemy.men & (board.knights() | board.bishops())));
        self.danger.add(QUEEN_GUARD, zone.intersects(enemy.attacks_by.queen));
        self.danger.add(ATTACK_TO_MOVE, self.is_to_move);
        self.danger.add(ATTACK_WITH_QUEEN[usize::from(by.queen.any())], 1);
    }
}
