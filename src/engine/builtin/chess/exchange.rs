//! Static exchange evaluation: what a move wins once both sides have made every paying capture on its square.
//!
//! The trainer in `train` compiles this file too, so it uses nothing else of the crate.

use shakmaty::{Chess, Move, Position, Role, attacks};

fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 100,
        Role::Knight | Role::Bishop => 330,
        Role::Rook => 520,
        Role::Queen => 1000,
        Role::King => 10_000,
    }
}

/// The material that a move wins at once.
pub(super) fn gain(m: Move) -> i32 {
    m.capture().map_or(0, value) + m.promotion().map_or(0, |role| value(role) - value(Role::Pawn))
}

pub(super) fn wins_at_least(position: &Chess, m: Move, target: i32) -> bool {
    let (Move::Normal { from, .. } | Move::EnPassant { from, .. }) = m else { return target <= 0 };
    // The side that captured last is `surplus` better off than it needs to be, and could lose `at_stake`.
    // The other side takes back only if that would more than use up the surplus.
    let mut surplus = gain(m) - target;
    let mut at_stake = value(m.promotion().unwrap_or(m.role()));
    if surplus < 0 || surplus >= at_stake {
        return surplus >= 0;
    }
    let board = position.board();
    let mover = position.turn();
    let to = m.to();
    let mut occupied = board.occupied().without(from);
    let mut last_to_capture = mover;
    let short_range = attacks::knight_attacks(to) & board.knights()
        | attacks::king_attacks(to) & board.kings()
        | attacks::pawn_attacks(mover, to) & board.by_piece((!mover).pawn())
        | attacks::pawn_attacks(!mover, to) & board.by_piece(mover.pawn());
    while surplus < at_stake {
        // Each capture can open a line for a piece behind it.
        let long_range = attacks::bishop_attacks(to, occupied) & board.bishops_and_queens()
            | attacks::rook_attacks(to, occupied) & board.rooks_and_queens();
        let attackers = (short_range | long_range) & occupied & board.by_color(!last_to_capture);
        let attacker_of = |role| Some((role, (attackers & board.by_role(role)).first()?));
        let Some((cheapest, square)) = Role::ALL.into_iter().find_map(attacker_of) else { break };
        surplus = at_stake - surplus - 1;
        at_stake = value(cheapest);
        occupied.discard(square);
        last_to_capture = !last_to_capture;
    }
    last_to_capture == mover
}
