//! What the evaluation sees in a position. Each feature is counted and multiplied by its weight.

use shakmaty::{Bitboard, Board, ByRole, Chess, Color, File, Position, Role, Square, attacks};

use super::{tapered::Tapered, weights::*};

const OFFICERS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
const MIDDLE_FILES: Bitboard = Bitboard(0x3c3c_3c3c_3c3c_3c3c);

/// One side's men, the squares they attack, and their worth so far.
struct Army<'a> {
    board: &'a Board,
    color: Color,
    men: Bitboard,
    pawns: Bitboard,
    king: Square,
    attacks_by: ByRole<Bitboard>,
    attacks: Bitboard,
    attacks_twice: Bitboard,
    worth: Tapered,
    /// To the other side's king.
    danger: Tapered,
}

/// The worth of the side to move, and of the other.
pub(super) fn weigh(position: &Chess) -> Option<[Tapered; 2]> {
    let (board, turn) = (position.board(), position.turn());
    let (mut us, mut them) = (Army::new(board, turn)?, Army::new(board, !turn)?);
    us.worth.add(TEMPO, 1);
    us.weigh_officers(&them);
    them.weigh_officers(&us);
    Some([us.finish(&them, position), them.finish(&us, position)])
}

fn count(squares: Bitboard) -> i32 {
    squares.count() as i32
}

fn forward(squares: Bitboard, color: Color) -> Bitboard {
    Bitboard(color.fold_wb(squares.0 << 8, squares.0 >> 8))
}

fn beside(squares: Bitboard) -> Bitboard {
    (squares & !Bitboard::from_file(File::A)).shift(-1) | (squares & !Bitboard::from_file(File::H)).shift(1)
}

/// The squares in front of this one on its file.
fn road(square: Square, color: Color) -> Bitboard {
    const A_FILE: u64 = Bitboard::from_file(File::A).0;
    let index = u32::from(square);
    Bitboard(color.fold_wb(A_FILE << 8 << index, A_FILE >> 1 >> (63 - index)))
}

fn roads(squares: Bitboard, color: Color) -> Bitboard {
    let spread = |all: u64, step: u32| all | color.fold_wb(all << step, all >> step);
    Bitboard([8, 16, 32].into_iter().fold(forward(squares, color).0, spread))
}

impl<'a> Army<'a> {
    fn new(board: &'a Board, color: Color) -> Option<Self> {
        let (pawns, king) = (board.by_piece(color.pawn()), board.king_of(color)?);
        let (by_pawn, by_king) = (beside(forward(pawns, color)), attacks::king_attacks(king));
        Some(Self {
            board,
            color,
            men: board.by_color(color),
            pawns,
            king,
            attacks_by: ByRole { pawn: by_pawn, king: by_king, ..ByRole::default() },
            attacks: by_pawn | by_king,
            attacks_twice: by_pawn & by_king,
            worth: Tapered::default(),
            danger: Tapered::default(),
        })
    }

    /// The features that need the attacks of both sides.
    fn finish(&mut self, enemy: &Self, position: &Chess) -> Tapered {
        self.weigh_pawns(enemy);
        self.weigh_shelter(enemy);
        self.weigh_threats(enemy);
        self.weigh_king_attack(enemy);
        self.worth.add(MAY_CASTLE, position.castles().has_color(self.color));
        self.worth
    }

    fn rank(&self, square: Square) -> usize {
        self.color.relative_rank(square.rank()) as usize
    }

    fn weigh_place(&mut self, role: Role, square: Square) {
        let file = if self.king.file() < File::E { square.file().flip_horizontal() } else { square.file() };
        self.worth.add(PLACE[role as usize - 1][8 * self.rank(square) + file as usize], 1);
    }

    /// The king, the squares around it, and one more rank of them towards the enemy.
    fn king_zone(&self) -> Bitboard {
        self.attacks_by.king | forward(self.attacks_by.king, self.color)
    }

    fn weigh_officers(&mut self, enemy: &Self) {
        let board = self.board;
        let stuck_pawns = self.pawns & forward(board.occupied(), enemy.color);
        let roomy = !(enemy.attacks_by.pawn | stuck_pawns).with(self.king);
        for (kind, role) in OFFICERS.into_iter().enumerate() {
            // Bishops and rooks back up their queen, so they see through it.
            let blockers = board.occupied() & !(board.queens() & self.men);
            for square in board.by_role(role) & self.men {
                let reach = match role {
                    Role::Knight => attacks::knight_attacks(square),
                    Role::Bishop => attacks::bishop_attacks(square, blockers),
                    Role::Rook => attacks::rook_attacks(square, blockers),
                    _ => attacks::queen_attacks(square, blockers),
                };
                *self.attacks_by.get_mut(role) |= reach;
                self.attacks_twice |= self.attacks & reach;
                self.attacks |= reach;
                let room = (reach & roomy).count() >> usize::from(role == Role::Queen);
                self.worth.add(MOBILITY[kind][room.min(11)], 1);
                self.worth.add(MATERIAL[kind + 1], 1);
                self.worth.add(FAR_FROM_OWN_KING[kind], square.distance(self.king));
                self.worth.add(FAR_FROM_ENEMY_KING[kind], square.distance(enemy.king));
                self.danger.add(KING_ATTACKER[kind], reach.intersects(enemy.king_zone()));
                self.danger.add(ATTACK_NEXT_TO_KING, count(reach & enemy.attacks_by.king));
                self.weigh_place(role, square);
                self.weigh_post(role, square, enemy);
            }
        }
        let minors = (board.knights() | board.bishops()) & self.men;
        self.worth.add(MINOR_BEHIND_PAWN, count(forward(minors, self.color) & board.pawns()));
        for (&weight, role) in PAIR.iter().zip(OFFICERS) {
            self.worth.add(weight, (board.by_role(role) & self.men).more_than_one());
        }
        let rams = count(forward(self.pawns, self.color) & enemy.pawns);
        self.worth.add(KNIGHT_PER_RAM, rams * count(board.knights() & self.men));
    }

    /// How well an officer suits the pawns.
    fn weigh_post(&mut self, role: Role, square: Square, enemy: &Self) {
        let road = road(square, self.color);
        match role {
            Role::Knight if self.rank(square) > 2 && !beside(road).intersects(enemy.pawns) => {
                self.worth.add(OUTPOST[usize::from(self.attacks_by.pawn.contains(square))], 1);
            }
            Role::Bishop => {
                let shade = if square.is_light() { Bitboard::LIGHT_SQUARES } else { Bitboard::DARK_SQUARES };
                self.worth.add(PAWN_ON_BISHOPS_SHADE, count(self.pawns & shade));
                self.worth
                    .add(STUCK_ON_BISHOPS_SHADE, count(self.pawns & shade & forward(enemy.men, enemy.color)));
            }
            Role::Rook if !road.intersects(self.pawns) => {
                self.worth.add(ROOK_FILE[usize::from(road.intersects(enemy.pawns))], 1);
            }
            _ => {}
        }
    }

    fn weigh_pawns(&mut self, enemy: &Self) {
        let (pawns, color) = (self.pawns, self.color);
        let (ahead, behind) = (roads(pawns, color), roads(pawns, !color));
        let opposed = roads(enemy.pawns, !color);
        let isolated = pawns & !beside(ahead | pawns | behind);
        let backward = pawns & !beside(ahead | pawns);
        self.worth.add(MATERIAL[0], count(pawns));
        self.worth.add(PAWN_COUNT[pawns.count().min(8)], 1);
        self.worth.add(
            PAWN_MAY_STEP,
            count(forward(pawns, color) & !self.board.occupied() & (self.attacks | !enemy.attacks)),
        );
        self.worth.add(SPACE, count(behind & MIDDLE_FILES & !enemy.attacks));
        self.worth.add(DOUBLED, count(pawns & behind));
        for (kind, files) in [!opposed, opposed].into_iter().enumerate() {
            self.worth.add(ISOLATED[kind], count(isolated & files));
            self.worth.add(BACKWARD[kind], count(backward & files));
        }
        for square in pawns {
            self.weigh_place(Role::Pawn, square);
            self.worth.add(SUPPORTED[self.rank(square)], self.attacks_by.pawn.contains(square));
            self.worth.add(ABREAST[self.rank(square)], beside(pawns).contains(square));
        }
        for square in pawns & !(behind | opposed | backward) & beside(opposed) {
            self.worth.add(CANDIDATE[self.rank(square)], 1);
        }
        for square in pawns & !(behind | opposed | beside(opposed)) {
            self.weigh_passer(square, road(square, color), enemy);
        }
    }

    fn weigh_passer(&mut self, square: Square, road: Bitboard, enemy: &Self) {
        let Some(stop) = forward(square.into(), self.color).first() else { return };
        let rank = self.rank(square);
        self.worth.add(PASSED[rank], 1);
        self.worth.add(PASSER_BLOCKED[rank], self.board.occupied().contains(stop));
        self.worth.add(PASSER_MAY_STEP[rank], !enemy.attacks.contains(stop));
        self.worth.add(PASSER_MAY_RUN[rank], !road.intersects(enemy.attacks | enemy.men));
        self.worth.add(PASSER_TO_OWN_KING[rank], self.king.distance(stop));
        self.worth.add(PASSER_TO_ENEMY_KING[rank], enemy.king.distance(stop));
        let rooks = self.board.rooks() & self.men & !road;
        self.worth.add(PASSER_BEFORE_ROOK, rooks.intersects(Bitboard::from_file(square.file())));
        if enemy.men == enemy.pawns.with(enemy.king) {
            let goal = Square::from_coords(square.file(), enemy.color.backrank());
            self.worth.add(PASSER_OUTRUNS_KING, enemy.king.distance(goal) > square.distance(goal) + 1);
        }
    }

    /// The nearest pawn of each side on the king's file and on those beside it.
    fn weigh_shelter(&mut self, enemy: &Self) {
        self.weigh_place(Role::King, self.king);
        for square in beside(self.king.into()).with(self.king) {
            let road = road(square, self.color).with(square);
            let gap = |pawns: Bitboard| {
                let nearest = self.color.fold_wb((pawns & road).first(), (pawns & road).last());
                nearest.map_or(5, |pawn| pawn.rank().distance(square.rank()).min(4) as usize)
            };
            let (own, hostile) = (gap(self.pawns), gap(enemy.pawns));
            self.worth.add(SHELTER[usize::from(square == self.king)][own], 1);
            self.worth.add(STORM[usize::from(hostile == own + 1)][hostile], 1);
        }
    }

    fn weigh_threats(&mut self, enemy: &Self) {
        let (board, by) = (self.board, self.attacks_by);
        let loose = enemy.men & !enemy.attacks_by.pawn;
        let threats = [by.pawn & enemy.men, (by.knight | by.bishop) & enemy.men, by.rook & loose];
        for (weights, victims) in THREAT.iter().zip(threats) {
            for (&weight, role) in weights.iter().zip(Role::ALL) {
                self.worth.add(weight, victims.intersects(board.by_role(role)));
            }
        }
        let hanging = enemy.men & self.attacks & !enemy.attacks;
        self.worth.add(HANGING[0], count(hanging & enemy.pawns));
        self.worth.add(HANGING[1], count(hanging & !enemy.pawns));
        self.worth.add(KING_THREAT, hanging.intersects(by.king));
        self.worth.add(LOOSE_MINOR, count((board.knights() | board.bishops()) & enemy.men & !enemy.attacks));
        if let Some(queen) = (board.queens() & enemy.men).first() {
            let posts = attacks::knight_attacks(queen) & by.knight
                | attacks::bishop_attacks(queen, board.occupied()) & by.bishop & self.attacks_twice
                | attacks::rook_attacks(queen, board.occupied()) & by.rook & self.attacks_twice;
            self.worth.add(
                QUEEN_HARASSED,
                count(posts & !self.men & !enemy.attacks_twice & !enemy.attacks_by.pawn),
            );
        }
        let pushes = forward(self.pawns, self.color) & !board.occupied() & !enemy.attacks_by.pawn;
        self.worth.add(PUSH_THREAT, count(beside(forward(pushes, self.color)) & enemy.men & !enemy.pawns));
        let won_squares = self.attacks_twice & !enemy.attacks_twice & !enemy.attacks_by.pawn;
        self.worth.add(SQUARE_WON, count(won_squares & enemy.attacks));
        let snipers = attacks::rook_attacks(enemy.king, Bitboard::EMPTY) & board.rooks_and_queens()
            | attacks::bishop_attacks(enemy.king, Bitboard::EMPTY) & board.bishops_and_queens();
        for sniper in snipers & self.men {
            let screen = attacks::between(sniper, enemy.king) & board.occupied();
            self.worth.add(PIN, !screen.more_than_one() && screen.intersects(enemy.men & !enemy.pawns));
        }
    }

    fn weigh_king_attack(&mut self, enemy: &Self) {
        let (board, by) = (self.board, self.attacks_by);
        let weak = self.attacks & !enemy.attacks_twice & (!enemy.attacks | enemy.attacks_by.king);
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
            self.danger.add(UNSAFE_CHECK, squares.intersects(!safe & !self.men));
        }
        self.danger.add(WEAK_NEXT_TO_KING, count(weak & enemy.attacks_by.king));
        let zone = enemy.king_zone();
        let flank = zone | beside(zone) | forward(zone, enemy.color);
        self.danger.add(FLANK_ATTACK, count(flank & self.attacks) + count(flank & self.attacks_twice));
        self.danger.add(FLANK_DEFENCE, count(flank & enemy.attacks));
        self.danger.add(KING_FLIGHT, count(enemy.attacks_by.king & !enemy.men & !self.attacks));
        self.danger.add(KING_COVER, count(zone & enemy.pawns));
        self.danger.add(KING_GUARD, count(zone & enemy.men & (board.knights() | board.bishops())));
        self.danger.add(ATTACK_WITH_QUEEN[usize::from(by.queen.any())], 1);
        self.worth.add_danger(self.danger);
    }
}
