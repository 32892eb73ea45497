//! A position in the search, with the way that led to it.

use shakmaty::{Bitboard, Chess, Color, EnPassantMode, File, Move, MoveList, Position, Rank, Role, attacks};

/// A move's kind is its colour, role and destination, as one number.
pub(super) const MOVE_KINDS: usize = 1 + 2 * 6 * 64;
/// The kind of a pass, and of the moves before the root.
pub(super) const NO_MOVE: u16 = 0;

pub(super) struct Node {
    pub(super) position: Chess,
    pub(super) key: u64,
    /// Half-moves from the root.
    pub(super) ply: usize,
    pub(super) in_check: bool,
    /// The kinds of the last moves, the latest first.
    pub(super) recent_kinds: [u16; 4],
}

/// Hashing whole bitboards is quicker here than keeping a Zobrist key up to date.
pub(super) fn hash<const N: usize>(parts: [Bitboard; N]) -> u64 {
    let stir = |number: u64| {
        let product = u128::from(number) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    stir(parts.into_iter().fold(0x2545_f491_4f6c_dd1d, |hash, part| stir(hash ^ part.0)))
}

pub(super) fn key(position: &Chess) -> u64 {
    let board = position.board();
    // Three sets tell the six roles apart, since no two roles are in the same ones.
    let roles = hash([
        board.pawns() | board.bishops_and_queens(),
        board.knights() | board.bishops() | board.kings(),
        board.rooks_and_queens() | board.kings(),
    ]);
    // One set can hold both, since a rook that may castle is never on an en passant square's rank.
    let en_passant = position.ep_square(EnPassantMode::Legal).map_or(Bitboard::EMPTY, Bitboard::from);
    let rights = position.castles().castling_rights() | en_passant;
    roles ^ hash([board.white(), rights]) ^ position.turn().fold_wb(0, u64::MAX)
}

/// Noisy moves are captures and promotions, apart from underpromotions. All others are quiet.
pub(super) fn is_noisy(m: Move) -> bool {
    match m.promotion() {
        Some(role) => role == Role::Queen,
        None => m.is_capture(),
    }
}

#[inline(always)]
pub(super) fn attacked_by_pawns(pawns: Bitboard, color: Color) -> Bitboard {
    let ahead = color.fold_wb(pawns.0 << 8, pawns.0 >> 8);
    let to_the_right = Bitboard(ahead << 1) & !Bitboard::from_file(File::A);
    let to_the_left = Bitboard(ahead >> 1) & !Bitboard::from_file(File::H);
    to_the_right | to_the_left
}

impl Node {
    #[inline(always)]
    fn new(position: Chess, ply: usize, recent_kinds: [u16; 4]) -> Self {
        Self { key: key(&position), ply, in_check: position.is_check(), recent_kinds, position }
    }

    pub(super) fn root(position: &Chess) -> Self {
        Self::new(position.clone(), 0, [NO_MOVE; 4])
    }

    pub(super) fn kind_of(&self, m: Move) -> usize {
        1 + (self.position.turn() as usize * 6 + m.role() as usize - 1) * 64 + m.to() as usize
    }

    fn child(&self, position: Chess, kind: u16) -> Self {
        let [first, second, third, _] = self.recent_kinds;
        Self::new(position, self.ply + 1, [kind, first, second, third])
    }

    pub(super) fn after(&self, m: Move) -> Self {
        let mut position = self.position.clone();
        position.play_unchecked(m);
        self.child(position, self.kind_of(m) as u16)
    }

    pub(super) fn after_passing(&self) -> Option<Self> {
        Some(self.child(self.position.clone().swap_turn().ok()?, NO_MOVE))
    }

    /// Without playing the move. Checks by castling and through a pawn taken en passant are missed.
    pub(super) fn gives_check(&self, m: Move) -> bool {
        let board = self.position.board();
        let mover = self.position.turn();
        let (Move::Normal { from, to, .. } | Move::EnPassant { from, to }) = m else { return false };
        let Some(king) = board.king_of(!mover) else { return false };
        let piece = m.promotion().unwrap_or(m.role()).of(mover);
        let occupied = board.occupied().without(from).with(to);
        attacks::attacks(to, piece, occupied).contains(king) || board.attacks_to(king, mover, occupied).any()
    }

    /// Every square that the opponent attacks.
    pub(super) fn threatened(&self) -> Bitboard {
        let board = self.position.board();
        let opponent = !self.position.turn();
        let theirs = board.by_color(opponent);
        let mut squares = attacked_by_pawns(board.pawns() & theirs, opponent);
        (board.knights() & theirs).for_each(|from| squares |= attacks::knight_attacks(from));
        (board.bishops_and_queens() & theirs)
            .for_each(|from| squares |= attacks::bishop_attacks(from, board.occupied()));
        (board.rooks_and_queens() & theirs)
            .for_each(|from| squares |= attacks::rook_attacks(from, board.occupied()));
        (board.kings() & theirs).for_each(|from| squares |= attacks::king_attacks(from));
        squares
    }

    /// Adds the legal noisy moves. shakmaty would list all moves first, and most nodes need only these.
    pub(super) fn add_noisy_moves(&self, moves: &mut MoveList) {
        let board = self.position.board();
        let mover = self.position.turn();
        let ours = board.by_color(mover);
        let theirs = board.by_color(!mover);
        let occupied = board.occupied();
        let Some(king) = board.king_of(mover) else { return };
        let mut add_legal = |role, from, targets: Bitboard| {
            for to in targets {
                let king = if role == Role::King { to } else { king };
                let checkers = board.attacks_to(king, !mover, occupied.without(from).with(to)).without(to);
                if checkers.is_empty() {
                    let promotes = role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
                    let promotion = promotes.then_some(Role::Queen);
                    moves.push(Move::Normal { role, from, capture: board.role_at(to), to, promotion });
                }
            }
        };
        let pawns = board.pawns() & ours;
        // A pawn can take a piece from the squares that the piece would attack if it were a pawn.
        for from in pawns & attacked_by_pawns(theirs, !mover) {
            add_legal(Role::Pawn, from, attacks::pawn_attacks(mover, from) & theirs);
        }
        for from in pawns & mover.relative_rank(Rank::Seventh) {
            add_legal(Role::Pawn, from, Bitboard::from(from).shift(mover.fold_wb(8, -8)) & !occupied);
        }
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King] {
            for from in board.by_role(role) & ours {
                add_legal(role, from, attacks::attacks(from, role.of(mover), occupied) & theirs);
            }
        }
        if self.position.pseudo_legal_ep_square().is_some() {
            moves.extend(self.position.en_passant_moves());
        }
    }
}
