//! Which moves to try first.

use shakmaty::{Board, Color, Move, Role};

use super::MAX_PLY;

pub(super) fn value(role: Role) -> i32 {
    [100, 320, 330, 500, 950, 10_000][role as usize - 1]
}

/// What a move wins once both sides have made every paying capture on its square.
pub(super) fn exchange(board: &Board, m: Move, mover: Color) -> i32 {
    let (Some(from), false) = (m.from(), m.is_castle()) else { return 0 };
    let mut gains = [0; 32];
    gains[0] = m.capture().map_or(0, value);
    let (mut occupied, mut standing, mut side, mut count) =
        (board.occupied().without(from), m.role(), !mover, 1);
    while count < gains.len() {
        let attackers = board.attacks_to(m.to(), side, occupied) & occupied;
        let cheapest =
            Role::ALL.into_iter().find_map(|role| Some((role, (attackers & board.by_role(role)).first()?)));
        let Some((role, square)) = cheapest else { break };
        gains[count] = value(standing) - gains[count - 1];
        (occupied, standing, side, count) = (occupied.without(square), role, !side, count + 1);
    }
    gains[..count].iter().rev().copied().reduce(|reply, gain| gain.min(-reply)).unwrap_or(0)
}

/// What earlier cutoffs teach about quiet moves.
pub(super) struct Experience {
    killers: [Option<Move>; MAX_PLY + 1],
    history: [[[i32; 64]; 6]; 2],
}

impl Experience {
    pub(super) fn new() -> Self {
        Self { killers: [None; MAX_PLY + 1], history: [[[0; 64]; 6]; 2] }
    }

    /// Winning captures, then the killer, then quiet moves by history, then losing captures.
    pub(super) fn priority(&self, board: &Board, m: Move, mover: Color, ply: usize) -> i32 {
        let gain = m.capture().map_or(0, value) + if m.promotion() == Some(Role::Queen) { 800 } else { 0 };
        match gain {
            0 if self.killers[ply] == Some(m) => 50_000,
            0 => self.history[mover as usize][m.role() as usize - 1][m.to() as usize],
            _ if gain >= value(m.role()) || exchange(board, m, mover) >= 0 => {
                100_000 + 16 * gain - m.role() as i32
            }
            _ => gain - 100_000,
        }
    }

    /// Rewards the quiet move that cut off, and punishes those that were tried in vain.
    pub(super) fn learn(
        &mut self,
        best: Move,
        tried: impl Iterator<Item = Move>,
        mover: Color,
        depth: i32,
        ply: usize,
    ) {
        self.killers[ply] = Some(best);
        let bonus = (depth * depth * 16).min(1600);
        for (m, change) in tried.map(|m| (m, -bonus)).chain([(best, bonus)]) {
            let history = &mut self.history[mover as usize][m.role() as usize - 1][m.to() as usize];
            *history += change - *history * bonus / 16_384;
        }
    }
}
