//! A position in the search, with the way that led to it.

use shakmaty::{Bitboard, Chess, EnPassantMode, Move, MoveList, Position, Rank, Role, attacks};

use super::features::pawn_attacks;

/// How many kinds of move are told apart: by colour, role and destination.
/// Kind 0 stands for no move.
pub(super) const KINDS: usize = 1 + 2 * 6 * 64;

pub(super) struct Node {
    pub(super) position: Chess,
    pub(super) key: u64,
    /// Half-moves from the root.
    pub(super) ply: usize,
    pub(super) in_check: bool,
    /// The kinds of the last moves, the latest first.
    pub(super) trail: [u16; 4],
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
    let en_passant = position.ep_square(EnPassantMode::Legal).map_or(Bitboard::EMPTY, Bitboard::from);
    // Each role is in its own choice of three sets.
    let men = hash([
        board.pawns() | board.bishops_and_queens(),
        board.knights() | board.bishops() | board.kings(),
        board.rooks_and_queens() | board.kings(),
    ]);
    // These two never share a rank.
    let rights = position.castles().castling_rights() | en_passant;
    men ^ hash([board.white(), rights]) ^ position.turn().fold_wb(0, u64::MAX)
}

/// Captures and promotions, apart from underpromotions.
pub(super) fn is_noisy(m: Move) -> bool {
    m.promotion().map_or(m.is_capture(), |role| role == Role::Queen)
}

impl Node {
    pub(super) fn root(position: &Chess) -> Self {
        Self {
            key: key(position),
            ply: 0,
            in_check: position.is_check(),
            trail: [0; 4],
            position: position.clone(),
        }
    }

    pub(super) fn kind(&self, m: Move) -> usize {
        1 + (self.position.turn() as usize * 6 + m.role() as usize - 1) * 64 + m.to() as usize
    }

    fn next(&self, position: Chess, kind: usize) -> Self {
        let [first, second, third, _] = self.trail;
        let trail = [kind as u16, first, second, third];
        Self { key: key(&position), ply: self.ply + 1, in_check: position.is_check(), trail, position }
    }

    pub(super) fn after(&self, m: Move) -> Self {
        let mut position = self.position.clone();
        position.play_unchecked(m);
        self.next(position, self.kind(m))
    }

    pub(super) fn after_passing(&self) -> Option<Self> {
        Some(self.next(self.position.clone().swap_turn().ok()?, 0))
    }

    /// Without playing the move. Checks by castling and through a pawn taken en passant are missed.
    pub(super) fn gives_check(&self, m: Move) -> bool {
        let (board, turn) = (self.position.board(), self.position.turn());
        let (Some(king), Some(from), false) = (board.king_of(!turn), m.from(), m.is_castle()) else {
            return false;
        };
        let (piece, occupied) =
            (m.promotion().unwrap_or(m.role()).of(turn), board.occupied().without(from).with(m.to()));
        attacks::attacks(m.to(), piece, occupied).contains(king)
            || board.attacks_to(king, turn, occupied).any()
    }

    /// Every square that the opponent attacks.
    pub(super) fn threatened(&self) -> Bitboard {
        let (board, enemy) = (self.position.board(), !self.position.turn());
        let (theirs, occupied) = (board.by_color(enemy), board.occupied());
        let mut squares = pawn_attacks(board.pawns() & theirs, enemy);
        (board.knights() & theirs).for_each(|from| squares |= attacks::knight_attacks(from));
        (board.bishops_and_queens() & theirs)
            .for_each(|from| squares |= attacks::bishop_attacks(from, occupied));
        (board.rooks_and_queens() & theirs).for_each(|from| squares |= attacks::rook_attacks(from, occupied));
        (board.kings() & theirs).for_each(|from| squares |= attacks::king_attacks(from));
        squares
    }

    /// Adds the legal noisy moves. shakmaty would list all moves first, and most nodes need only these.
    pub(super) fn add_noisy_moves(&self, moves: &mut MoveList) {
        let (board, turn) = (self.position.board(), self.position.turn());
        let (ours, theirs, occupied) = (board.by_color(turn), board.by_color(!turn), board.occupied());
        let Some(king) = board.king_of(turn) else { return };
        let mut add = |role, from, targets: Bitboard| {
            for to in targets {
                let king = if role == Role::King { to } else { king };
                if board.attacks_to(king, !turn, occupied.without(from).with(to)).without(to).is_empty() {
                    let promotes = role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
                    let (capture, promotion) = (board.role_at(to), promotes.then_some(Role::Queen));
                    moves.push(Move::Normal { role, from, capture, to, promotion });
                }
            }
        };
        let pawns = board.pawns() & ours;
        for from in pawns & pawn_attacks(theirs, !turn) {
            add(Role::Pawn, from, attacks::pawn_attacks(turn, from) & theirs);
        }
        for from in pawns & turn.relative_rank(Rank::Seventh) {
            add(Role::Pawn, from, Bitboard::from(from).shift(turn.fold_wb(8, -8)) & !occupied);
        }
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King] {
            for from in board.by_role(role) & ours {
                add(role, from, attacks::attacks(from, role.of(turn), occupied) & theirs);
            }
        }
        if self.position.pseudo_legal_ep_square().is_some() {
            moves.extend(self.position.en_passant_moves());
        }
    }
}
