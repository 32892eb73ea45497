//! A tapered evaluation: every term has a middlegame and an endgame weight, mixed by the officers left.

use shakmaty::{Bitboard, Board, Chess, Color, Position, Role, Square, attacks};

/// Centipawns in the middlegame and in the endgame.
#[derive(Clone, Copy, Default)]
struct Weights(i32, i32);

impl std::ops::AddAssign for Weights {
    fn add_assign(&mut self, other: Self) {
        *self = Self(self.0 + other.0, self.1 + other.1);
    }
}

impl std::ops::Mul<i32> for Weights {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self(self.0 * times, self.1 * times)
    }
}

const MATERIAL: [Weights; 6] = [
    Weights(82, 108),
    Weights(330, 315),
    Weights(345, 335),
    Weights(470, 560),
    Weights(990, 1020),
    Weights(0, 0),
];
/// For knight to queen: the worth of one more safe square, and the usual number of them.
const MOBILITY: [(Weights, i32); 4] =
    [(Weights(5, 5), 4), (Weights(5, 5), 6), (Weights(3, 4), 6), (Weights(1, 3), 12)];
const PASSED: [Weights; 8] = [
    Weights(0, 0),
    Weights(0, 8),
    Weights(0, 12),
    Weights(6, 26),
    Weights(20, 50),
    Weights(42, 95),
    Weights(75, 150),
    Weights(0, 0),
];
const FULL_PHASE: i32 = 24;
const TEMPO: i32 = 12;

/// For the side to move.
pub(super) fn evaluate(position: &Chess) -> i32 {
    let (board, us) = (position.board(), position.turn());
    let (ours, theirs) = (side(board, us), side(board, !us));
    let phase = (officer_points(board, us) + officer_points(board, !us)).min(FULL_PHASE);
    let score = ((ours.0 - theirs.0) * phase + (ours.1 - theirs.1) * (FULL_PHASE - phase)) / FULL_PHASE;
    let leader = if score > 0 { us } else { !us };
    let fading = 200 - position.halfmoves().min(100) as i32;
    (score * winning_chances(board, leader) / 16 * fading / 200 + TEMPO).clamp(-20_000, 20_000)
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
        _ => 16,
    }
}

fn pawn_attacks(pawns: Bitboard, color: Color) -> Bitboard {
    let ahead = pawns.shift(color.fold_wb(8, -8));
    (ahead & !Bitboard::from_file(shakmaty::File::A)).shift(-1)
        | (ahead & !Bitboard::from_file(shakmaty::File::H)).shift(1)
}

/// The square's own file and its neighbours.
fn three_files(square: Square) -> Bitboard {
    let files = [-1, 0, 1].into_iter().filter_map(|step| square.file().offset(step));
    files.fold(Bitboard::EMPTY, |all, file| all | Bitboard::from_file(file))
}

fn ranks_ahead(square: Square, color: Color) -> Bitboard {
    let rank = 8 * u32::from(square.rank());
    Bitboard(color.fold_wb(!0xff << rank, !(!0 << rank)))
}

/// 0 on the rim to 3 in the middle, for the file and for the rank.
fn centrality(square: Square) -> (i32, i32) {
    let inward = |line: i32| line.min(7 - line);
    (inward(square.file().into()), inward(square.rank().into()))
}

fn side(board: &Board, us: Color) -> Weights {
    let (Some(king), Some(their_king)) = (board.king_of(us), board.king_of(!us)) else {
        return Weights::default();
    };
    let (pawns, their_pawns) = (board.by_piece(us.pawn()), board.by_piece((!us).pawn()));
    let (guarded, unsafe_squares) = (pawn_attacks(pawns, us), pawn_attacks(their_pawns, !us));
    let their_zone = attacks::king_attacks(their_king).with(their_king);
    let mut total = king_place(board, king, us);
    for square in pawns {
        total += pawn(board, square, us, guarded, [king, their_king]);
    }
    let (mut attackers, mut pressure) = (0, 0);
    for (role, (step, usual)) in
        [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].into_iter().zip(MOBILITY)
    {
        for square in board.by_piece(role.of(us)) {
            let reach = attacks::attacks(square, role.of(us), board.occupied());
            total += MATERIAL[role as usize - 1];
            total += step * ((reach & !board.by_color(us) & !unsafe_squares).count() as i32 - usual);
            total += officer_place(board, square, role, us, guarded);
            attackers += i32::from(reach.intersects(their_zone));
            pressure += (reach & their_zone).count() as i32 * if role == Role::Queen { 4 } else { 3 };
        }
    }
    if attackers > 1 && board.by_piece(us.queen()).any() {
        total += Weights((pressure * pressure / 4).min(450), pressure);
    }
    total += Weights(28, 50) * i32::from(board.by_piece(us.bishop()).more_than_one());
    total += Weights(40, 30) * (guarded & board.by_color(!us) & !board.pawns()).count() as i32;
    // Against a bare king, the way to mate is to come close.
    if board.by_color(!us).count() == 1 {
        total += Weights(0, 12) * (7 - king.distance(their_king) as i32);
    }
    total
}

fn pawn(
    board: &Board,
    square: Square,
    us: Color,
    guarded: Bitboard,
    [king, their_king]: [Square; 2],
) -> Weights {
    let pawns = board.by_piece(us.pawn());
    let (rank, file) = (i32::from(us.relative_rank(square.rank())), Bitboard::from_file(square.file()));
    let (around, ahead) = (three_files(square), ranks_ahead(square, us));
    let mut total = MATERIAL[0];
    total += Weights([0, 0, 3, 11][centrality(square).0 as usize] * (rank - 1).min(2), 2 * rank);
    total += Weights(7, 7) * i32::from(guarded.contains(square));
    total += Weights(-10, -12) * i32::from(!pawns.intersects(around & !file));
    total += Weights(-10, -22) * i32::from(pawns.intersects(file & ahead));
    if let Some(stop) =
        square.offset(us.fold_wb(8, -8)).filter(|_| !board.by_piece((!us).pawn()).intersects(around & ahead))
    {
        let Weights(middle, end) = PASSED[rank as usize];
        let escort =
            (2 * their_king.distance(stop) as i32 - king.distance(stop) as i32 - 3) * (rank - 2).max(0) * 3;
        total += Weights(middle, escort + if board.occupied().contains(stop) { end / 2 } else { end });
    }
    total
}

fn officer_place(board: &Board, square: Square, role: Role, us: Color, guarded: Bitboard) -> Weights {
    let (across, along) = centrality(square);
    let (rank, file) = (i32::from(us.relative_rank(square.rank())), Bitboard::from_file(square.file()));
    let undeveloped = if rank == 0 { -14 } else { 0 };
    match role {
        Role::Knight => {
            let outpost = i32::from(rank > 3 && guarded.contains(square)) * 22;
            Weights(
                7 * across + 5 * along - 24 + outpost + undeveloped / 2,
                6 * (across + along) - 20 + outpost / 2,
            )
        }
        Role::Bishop => Weights(2 * (across + along) + undeveloped, 3 * (across + along) - 8),
        Role::Rook => {
            let openness = match file & board.pawns() {
                pawns if pawns.is_empty() => 30,
                pawns => 13 * i32::from(!pawns.intersects(board.by_color(us))),
            };
            let seventh = 18 * i32::from(rank == 6);
            Weights(3 * across + openness + seventh, openness / 4 + seventh)
        }
        _ => Weights(-3 * i32::from(rank > 1), 4 * (across + along) - 12),
    }
}

fn king_place(board: &Board, king: Square, us: Color) -> Weights {
    let (across, along) = centrality(king);
    let rank = i32::from(us.relative_rank(king.rank()));
    let cover = board.by_piece(us.pawn()) & three_files(king) & ranks_ahead(king, us);
    let near = (cover & attacks::king_attacks(king)).count() as i32;
    let open_file = i32::from(!cover.intersects(Bitboard::from_file(king.file())));
    let shelter = 9 * near.min(3) + 9 * (cover.count() as i32).min(3) - 22 * open_file;
    Weights([18, 30, 2, -18][across as usize] - 22 * rank.min(4) + shelter, 10 * (across + along))
}
