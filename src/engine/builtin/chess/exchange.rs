//! Static exchange evaluation: what a move wins once both sides have made every paying capture on its square.

use shakmaty::{Chess, Move, Position, Role, attacks};

fn value(role: Role) -> i32 {
    [100, 330, 330, 520, 1000, 10_000][role as usize - 1]
}

/// The material that a move wins at once.
pub(super) fn gain(m: Move) -> i32 {
    m.capture().map_or(0, value) + m.promotion().map_or(0, |role| value(role) - value(Role::Pawn))
}

pub(super) fn wins_at_least(position: &Chess, m: Move, bar: i32) -> bool {
    let (board, mover, to) = (position.board(), position.turn(), m.to());
    let (Some(from), false) = (m.from(), m.is_castle()) else { return bar <= 0 };
    // Each side in turn captures only while that can bring the balance back to its side of the bar.
    let mut surplus = gain(m) - bar;
    let mut at_stake = value(m.promotion().unwrap_or(m.role()));
    if surplus < 0 || surplus >= at_stake {
        return surplus >= 0;
    }
    let (mut occupied, mut last) = (board.occupied().without(from), mover);
    let steppers = attacks::knight_attacks(to) & board.knights()
        | attacks::king_attacks(to) & board.kings()
        | attacks::pawn_attacks(mover, to) & board.by_piece((!mover).pawn())
        | attacks::pawn_attacks(!mover, to) & board.by_piece(mover.pawn());
    while surplus < at_stake {
        let sliders = attacks::bishop_attacks(to, occupied) & board.bishops_and_queens()
            | attacks::rook_attacks(to, occupied) & board.rooks_and_queens();
        let attackers = (steppers | sliders) & occupied & board.by_color(!last);
        let cheapest = |role| Some((role, (attackers & board.by_role(role)).first()?));
        let Some((role, square)) = Role::ALL.into_iter().find_map(cheapest) else { break };
        (surplus, at_stake) = (at_stake - surplus - 1, value(role));
        (occupied, last) = (occupied.without(square), !last);
    }
    last == mover
}
