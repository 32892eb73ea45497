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

/// The priority of the killer move. Winning captures come before it, and all other moves after.
pub(super) const KILLER: i32 = 50_000;
/// How many kinds of move the histories tell apart: by colour, role and destination.
const KINDS: usize = 2 * 6 * 64;

fn kind(m: Move, mover: Color) -> usize {
    (mover as usize * 6 + m.role() as usize - 1) * 64 + m.to() as usize
}

/// What earlier cutoffs teach about quiet moves.
pub(super) struct Experience {
    killers: [Option<Move>; MAX_PLY + 1],
    /// How each kind of move has done: a row for after each other kind, and a last row for overall.
    history: Vec<i16>,
    /// The kinds of move that lead to the current node, after two blanks. A pass is a blank too.
    played: [usize; MAX_PLY + 3],
}

impl Experience {
    pub(super) fn new() -> Self {
        Self { killers: [None; MAX_PLY + 1], history: vec![0; (KINDS + 1) * KINDS], played: [0; MAX_PLY + 3] }
    }

    /// Notes the move, or the pass, that is being searched at a ply.
    pub(super) fn follow(&mut self, m: Option<Move>, mover: Color, ply: usize) {
        self.played[ply + 2] = m.map_or(0, |m| kind(m, mover));
    }

    /// Where a move's history is kept: overall, and as a sequel to each of the last two moves.
    fn slots(&self, m: Move, mover: Color, ply: usize) -> [usize; 3] {
        [KINDS, self.played[ply], self.played[ply + 1]].map(|row| row * KINDS + kind(m, mover))
    }

    /// Winning captures, then the killer, then quiet moves by history, then losing captures.
    pub(super) fn priority(&self, board: &Board, m: Move, mover: Color, ply: usize) -> i32 {
        let gain = m.capture().map_or(0, value) + if m.promotion() == Some(Role::Queen) { 800 } else { 0 };
        match gain {
            0 if self.killers[ply] == Some(m) => KILLER,
            0 => self.slots(m, mover, ply).into_iter().map(|slot| i32::from(self.history[slot])).sum(),
            _ if gain >= value(m.role()) || exchange(board, m, mover) >= 0 => {
                2 * KILLER + 16 * gain - m.role() as i32
            }
            _ => gain - 2 * KILLER,
        }
    }

    /// Rewards the quiet move that cut off, and punishes those that were tried in vain.
    pub(super) fn learn(&mut self, best: Move, tried: &[Move], mover: Color, depth: i32, ply: usize) {
        self.killers[ply] = Some(best);
        let bonus = (depth * 160 - 80).min(1400);
        for (m, change) in tried.iter().map(|&m| (m, -bonus)).chain([(best, bonus)]) {
            for slot in self.slots(m, mover, ply) {
                // Old lessons fade, which also keeps each entry within 8192.
                self.history[slot] += (change - i32::from(self.history[slot]) * bonus / 8192) as i16;
            }
        }
    }
}
