//! Finds and writes an everyday chess move without listing the legal ones. Work on a large file is
//! mostly this.

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Rank, Role, Square, attacks};

use super::Target;

/// For each square: its rank, its file and its two diagonals, without the square itself.
static LINES: [[u64; 4]; 64] = {
    let mut lines = [[0; 4]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let from = pair / 64;
        let to = pair % 64;
        let files = (to % 8) as i32 - (from % 8) as i32;
        let ranks = (to / 8) as i32 - (from / 8) as i32;
        let bit = ((from != to) as u64) << to;
        lines[from][0] |= bit * (ranks == 0) as u64;
        lines[from][1] |= bit * (files == 0) as u64;
        lines[from][2] |= bit * (files == ranks) as u64;
        lines[from][3] |= bit * (files == -ranks) as u64;
        pair += 1;
    }
    lines
};

/// For each square and role: where such a piece would attack it from on an empty board.
/// A pawn has none, since its moves are never ambiguous.
static REACH: [[u64; 8]; 64] = {
    let mut reach = [[0; 8]; 64];
    let mut index = 0;
    while index < 64 {
        let square = Square::new(index as u32);
        let [rank, file, rising, falling] = LINES[index];
        reach[index][Role::Knight as usize] = attacks::knight_attacks(square).0;
        reach[index][Role::Bishop as usize] = rising | falling;
        reach[index][Role::Rook as usize] = rank | file;
        reach[index][Role::Queen as usize] = rank | file | rising | falling;
        reach[index][Role::King as usize] = attacks::king_attacks(square).0;
        index += 1;
    }
    reach
};

/// The pieces of a colour that attack a square. shakmaty looks the sliders up in a table that
/// does not fit the cache beside a file's text, and waiting for it was a fifth of all reading.
#[inline(always)]
fn attackers(board: &Board, square: Square, color: Color, occupied: Bitboard) -> Bitboard {
    let bit = Bitboard::from(square).0;
    let [rank, file, rising, falling] = LINES[usize::from(square)];
    // Subtracting the square borrows up to the first blocker; with the ranks reversed, down to it.
    let slide = |line: u64| {
        let blockers = occupied.0 & line;
        (blockers.wrapping_sub(bit) ^ blockers.swap_bytes().wrapping_sub(bit.swap_bytes()).swap_bytes())
            & line
    };
    // Reversing the ranks does not turn a rank round, so its blocker below is found as the highest bit.
    let lower = rank & occupied.0 & (bit - 1);
    let upper = rank & occupied.0 & !(bit - 1);
    let along_rank = rank & (upper ^ upper.wrapping_sub(1)) & u64::MAX << (lower | 1).ilog2();
    board.by_color(color)
        & ((Bitboard(along_rank | slide(file)) & board.rooks_and_queens())
            | (Bitboard(slide(rising) | slide(falling)) & board.bishops_and_queens())
            | (attacks::knight_attacks(square) & board.knights())
            | (attacks::king_attacks(square) & board.kings())
            | (attacks::pawn_attacks(!color, square) & board.pawns()))
}

#[inline(always)]
pub(super) fn is_check(chess: &Chess) -> bool {
    let board = chess.board();
    let turn = chess.turn();
    board.king_of(turn).is_some_and(|king| attackers(board, king, !turn, board.occupied()).any())
}

/// Whether a glance shows that the side to move has a legal move. It proves nothing if it does not.
#[inline]
pub(super) fn plainly_can_move(chess: &Chess) -> bool {
    let board = chess.board();
    let turn = chess.turn();
    let Some(king) = board.king_of(turn) else { return false };
    // A pawn that shares no line with its king cannot be pinned.
    let lines = LINES[usize::from(king)].iter().fold(0, |all, line| all | line);
    let free_pawns = board.by_piece(turn.pawn()) & !Bitboard(lines);
    (free_pawns.shift(turn.fold_wb(8, -8)) & !board.occupied()).any() && !is_check(chess)
}

/// The move, if it is the only legal one that fits. Anything rarer (en passant, a promotion, UCI
/// notation, an error) gives none, and is left to the full matching.
#[inline(always)]
pub(super) fn everyday_move(chess: &Chess, target: &Target) -> Option<Move> {
    let board = chess.board();
    let turn = chess.turn();
    let to = Square::from_coords(target.to_file, target.to_rank?);
    let occupied = board.occupied();
    let ours = board.by_color(turn);
    let role = target.role.unwrap_or(Role::Pawn);
    let origins = match role {
        Role::Pawn if target.rank.is_some() || Bitboard::BACKRANKS.contains(to) => return None,
        Role::Pawn if occupied.contains(to) => {
            attacks::pawn_attacks(!turn, to) & Bitboard::from_file(target.file?)
        }
        Role::Pawn if target.capture => return None,
        Role::Pawn => {
            let back = |squares: Bitboard| turn.fold_wb(Bitboard(squares.0 >> 8), Bitboard(squares.0 << 8));
            let home = Bitboard::from_rank(turn.relative_rank(Rank::Second));
            back(to.into()) | (back(back(to.into()) & !occupied) & home)
        }
        // Asking for every attacker is quicker than a branch on the role.
        _ => attackers(board, to, turn, occupied),
    };
    let from = (origins & target.origins() & ours & board.by_role(role)).single_square()?;
    let king = if role == Role::King { to } else { (board.kings() & ours).first()? };
    let is_safe = attackers(board, king, !turn, occupied.without(from).with(to)).without(to).is_empty();
    if !is_safe || ours.contains(to) || target.promotion.is_some() {
        return None;
    }
    Some(Move::Normal { role, from, capture: board.role_at(to), to, promotion: None })
}

/// Writes a move in standard notation, without its check mark, if no other piece of its kind bears
/// on the square and it is no castling, promotion or en passant.
#[inline]
pub(super) fn write_everyday_move(chess: &Chess, m: Move, out: &mut String) -> bool {
    let Move::Normal { role, from, capture, to, promotion: None } = m else { return false };
    let board = chess.board();
    let is_pawn = role == Role::Pawn;
    let same_kind = board.by_piece(role.of(chess.turn())) & Bitboard(REACH[usize::from(to)][role as usize]);
    if same_kind.more_than_one()
        && (attackers(board, to, chess.turn(), board.occupied()) & same_kind).more_than_one()
    {
        return false;
    }
    // Writing each character and cutting it off again beats guessing whether it is there.
    let lead = [b" NBRQK"[role as usize - 1], b'a' + u8::from(from.file())][usize::from(is_pawn)];
    for (byte, is_there) in [(lead, !is_pawn | capture.is_some()), (b'x', capture.is_some())] {
        out.push(char::from(byte & 0x7f));
        out.truncate(out.len() - usize::from(!is_there));
    }
    out.push(to.file().char());
    out.push(to.rank().char());
    true
}

#[cfg(test)]
mod tests {
    use shakmaty::File;

    use super::*;
    use crate::rules::{Play, Position};

    #[test]
    fn it_never_disagrees_with_the_full_matching() {
        let (mut rng, mut position, mut agreed) = (fastrand::Rng::with_seed(7), Position::default(), 0);
        for _ in 0..1500 {
            let Some(m) = rng.choice(position.legal_moves()) else {
                position = Position::default();
                continue;
            };
            let chess = position.as_chess().unwrap().clone();
            assert_eq!(position.san(Play::Move(m)), shakmaty::san::SanPlus::from_move(chess, m).to_string());
            position.play(Play::Move(m));
            for to in Square::ALL.into_iter().chain(Square::ALL) {
                let target = Target {
                    role: if rng.u8(..4) > 0 { rng.choice(Role::ALL) } else { None },
                    file: if rng.bool() { rng.choice(File::ALL) } else { None },
                    rank: if rng.u8(..8) == 0 { rng.choice(Rank::ALL) } else { None },
                    capture: rng.bool(),
                    to_file: to.file(),
                    to_rank: Some(to.rank()),
                    promotion: None,
                };
                if let Some(quick) = everyday_move(position.as_chess().unwrap(), &target) {
                    assert_eq!(position.resolve_target(&target), Ok(quick), "{} {target:?}", position.fen());
                    agreed += 1;
                }
            }
        }
        assert!(agreed > 1000, "{agreed}");
    }
}
