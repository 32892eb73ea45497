//! Dōbutsu shogi on shakmaty's squares a1 to c4. The lion is a king, the giraffe a rook, the
//! elephant a bishop, the chick a pawn and the hen a queen.

use std::{
    fmt::Write,
    hash::{DefaultHasher, Hash, Hasher},
    num::NonZeroU32,
};

use shakmaty::{Bitboard, Board, ByColor, ByRole, Color, Move, MoveList, Piece, Role, Square};

use super::{Ending, letters::ANIMALS, position::next_fullmoves};

const BOARD: Bitboard = Bitboard(0x0707_0707);
const DROPPED: [Role; 3] = [Role::Rook, Role::Bishop, Role::Pawn];

/// The steps of a piece as (files, ranks forward).
pub(crate) fn steps(role: Role) -> &'static [(i32, i32)] {
    match role {
        Role::Pawn => &[(0, 1)],
        Role::Rook => &[(0, 1), (-1, 0), (1, 0), (0, -1)],
        Role::Bishop => &[(-1, 1), (1, 1), (-1, -1), (1, -1)],
        Role::Queen => &[(-1, 1), (0, 1), (1, 1), (-1, 0), (1, 0), (0, -1)],
        Role::King => &[(-1, 1), (0, 1), (1, 1), (-1, 0), (1, 0), (-1, -1), (0, -1), (1, -1)],
        Role::Knight => &[],
    }
}

pub(super) fn reach(piece: Piece, from: Square) -> Bitboard {
    // A step off the side lands on the d or h file, which the board's mask then drops.
    let forward = piece.color.fold_wb(8, -8);
    let squares = steps(piece.role).iter();
    squares.filter_map(|(files, ranks)| from.offset(files + ranks * forward)).collect::<Bitboard>() & BOARD
}

fn far_rank(color: Color) -> Bitboard {
    color.fold_wb(Bitboard(0x0700_0000), Bitboard(0x07))
}

#[derive(Clone, Debug)]
pub(crate) struct Dobutsu {
    pub(super) board: Board,
    pub(super) hands: ByColor<ByRole<u8>>,
    pub(super) turn: Color,
    pub(super) fullmoves: NonZeroU32,
}

impl PartialEq for Dobutsu {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board && self.hands == other.hands && self.turn == other.turn
    }
}

impl Eq for Dobutsu {}

impl Dobutsu {
    pub(super) fn start() -> Self {
        let mut board = Board::empty();
        for (role, white, black) in [
            (Role::Bishop, Square::A1, Square::C4),
            (Role::King, Square::B1, Square::B4),
            (Role::Rook, Square::C1, Square::A4),
            (Role::Pawn, Square::B2, Square::B3),
        ] {
            board.set_piece_at(white, role.of(Color::White));
            board.set_piece_at(black, role.of(Color::Black));
        }
        Self { board, hands: ByColor::default(), turn: Color::White, fullmoves: NonZeroU32::MIN }
    }

    pub(super) fn lion_attacked(&self, color: Color) -> bool {
        let lion = self.board.by_piece(color.king());
        let mut enemies = self.board.by_color(!color).into_iter();
        enemies.any(|from| self.board.piece_at(from).is_some_and(|piece| reach(piece, from).intersects(lion)))
    }

    fn won(&self) -> Option<Ending> {
        let lion = |color: Color| self.board.by_piece(color.king());
        let across = |color| lion(color).intersects(far_rank(color));
        if let Some(loser) = Color::ALL.into_iter().find(|&color| lion(color).is_empty()) {
            Some(Ending::win(!loser, "Lion captured"))
        } else if across(self.turn) {
            // It was attacked when it arrived, and the reply left it standing.
            Some(Ending::win(self.turn, "Lion across"))
        } else if across(!self.turn) && !self.lion_attacked(!self.turn) {
            Some(Ending::win(!self.turn, "Lion across"))
        } else {
            None
        }
    }

    pub(super) fn ending(&self) -> Option<Ending> {
        let stuck = || self.legal_moves().is_empty().then(|| Ending::win(!self.turn, "No move left"));
        self.won().or_else(stuck)
    }

    pub(super) fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        if self.won().is_some() {
            return moves;
        }
        let ours = self.board.by_color(self.turn);
        for (from, role) in ours.into_iter().filter_map(|at| Some((at, self.board.role_at(at)?))) {
            for to in reach(role.of(self.turn), from) & !ours {
                let promotes = role == Role::Pawn && far_rank(self.turn).contains(to);
                let capture = self.board.role_at(to);
                let promotion = promotes.then_some(Role::Queen);
                moves.push(Move::Normal { role, from, capture, to, promotion });
            }
        }
        for role in DROPPED.into_iter().filter(|&role| self.hands[self.turn][role] > 0) {
            moves.extend((BOARD & !self.board.occupied()).into_iter().map(|to| Move::Put { role, to }));
        }
        moves
    }

    pub(super) fn play(&mut self, m: Move) {
        let hand = &mut self.hands[self.turn];
        match m.from() {
            Some(from) => self.board.discard_piece_at(from),
            None => hand[m.role()] -= 1,
        }
        match m.capture() {
            None | Some(Role::King) => {}
            Some(Role::Queen) => hand.pawn += 1,
            Some(role) => hand[role] += 1,
        }
        self.board.set_piece_at(m.to(), m.promotion().unwrap_or(m.role()).of(self.turn));
        self.end_turn();
    }

    pub(super) fn passed(&self) -> Option<Self> {
        let mut passed = self.clone();
        passed.end_turn();
        self.won().is_none().then_some(passed)
    }

    fn end_turn(&mut self) {
        self.fullmoves = next_fullmoves(self.fullmoves, self.turn);
        self.turn = !self.turn;
    }

    pub(super) fn key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.board, self.hands, self.turn).hash(&mut hasher);
        hasher.finish()
    }

    pub(super) fn fen(&self) -> String {
        let mut fen = String::new();
        for rank in (0..4).rev() {
            let mut row = String::new();
            for file in 0..3 {
                match self.board.piece_at(Square::new(rank * 8 + file)) {
                    Some(Piece { role: Role::Queen, color }) => row += color.fold_wb("+C", "+c"),
                    Some(piece) => row.push(ANIMALS.piece_letter(piece)),
                    None => row.push('1'),
                }
            }
            fen += &row.replace("111", "3").replace("11", "2");
            fen.push(if rank == 0 { '[' } else { '/' });
        }
        for piece in [Color::White, Color::Black].into_iter().flat_map(|c| DROPPED.map(|r| r.of(c))) {
            let held = self.hands[piece.color][piece.role];
            fen.extend((0..held).map(|_| ANIMALS.piece_letter(piece)));
        }
        let _ = write!(fen, "] {} - - 0 {}", self.turn.char(), self.fullmoves);
        fen
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::{Language, Play, Position, Variant, parse_fen};

    fn after(fen: &str, moves: &str) -> Position {
        let start = parse_fen(fen, Some(Variant::Dobutsu)).unwrap();
        moves.split_whitespace().fold(start, |position, text| {
            position.after(position.parse_move(text, Language::English).unwrap())
        })
    }

    fn ending(fen: &str, moves: &str) -> Option<String> {
        after(fen, moves).ending().map(|ending| ending.to_string())
    }

    fn perft(position: &Position, depth: u32) -> usize {
        let moves = position.legal_moves();
        match depth {
            1 => moves.len(),
            _ => moves.iter().map(|&m| perft(&position.after(Play::Move(m)), depth - 1)).sum(),
        }
    }

    #[test]
    fn perft_to_depth_seven() {
        let start = Position::start(Variant::Dobutsu);
        let counts: Vec<_> = (1..=7).map(|depth| perft(&start, depth)).collect();
        assert_eq!(counts, [4, 17, 123, 976, 8_122, 71_677, 635_117]);
        assert_eq!(start.fen(), "gle/1c1/1C1/ELG[] w - - 0 1");
    }

    #[test]
    fn a_chick_must_promote_unless_dropped() {
        for spelling in ["c3c4", "c3c4+", "Cc4"] {
            assert!(after("l2/2C/3/L2[] w", spelling).fen().starts_with("l1+C/"));
        }
        assert!(after("l2/3/3/L2[C] w", "C@c4").fen().starts_with("l1C/3/3/L2[] b"));
    }

    #[test]
    fn a_captured_hen_changes_sides_as_a_chick() {
        assert!(after("l2/1+C1/3/L2[] b", "Lxb3").fen().starts_with("3/1l1/3/L2[c] w"));
    }

    #[test]
    fn moving_into_check_is_legal_and_loses_the_lion() {
        assert_eq!(ending("l2/3/L2/3[] w", "La3"), None);
        assert_eq!(ending("l2/3/L2/3[] w", "La3 Lxa3").unwrap(), "Lion captured: Black wins");
    }

    #[test]
    fn a_lion_across_wins_once_it_is_safe() {
        assert_eq!(ending("l2/2L/3/3[] w", "Lc4").unwrap(), "Lion across: White wins");
        let attacked = "1g1/2L/l2/3[] w";
        assert_eq!(ending(attacked, "Lc4"), None);
        assert_eq!(ending(attacked, "Lc4 Gxc4").unwrap(), "Lion captured: Black wins");
        assert_eq!(ending(attacked, "Lc4 La1").unwrap(), "Lion across: White wins");
    }

    #[test]
    fn having_no_move_loses() {
        // No set has this many chicks, so the position is built past the FEN's checks.
        let Position::Dobutsu(mut boxed_in) = after("2l/3/3/L2[] w", "") else { unreachable!() };
        for square in [1, 8, 9, 16, 17, 24, 25].map(shakmaty::Square::new) {
            boxed_in.board.set_piece_at(square, shakmaty::Color::White.pawn());
        }
        assert_eq!(boxed_in.ending().unwrap().to_string(), "No move left: Black wins");
    }
}
