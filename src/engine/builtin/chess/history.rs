//! What earlier cutoffs teach about moves: killer moves and the history heuristics.

use shakmaty::{Bitboard, Move, Position, Role, Square};

use super::{
    super::MAX_PLY,
    node::{MOVE_KINDS, Node, is_noisy},
};

/// No merit grows beyond this, either way.
const MOST_MERIT: i32 = 16_384;

/// A move's merit rises when it causes a cutoff, and falls when it is tried in vain. In every method,
/// `threatened` holds the squares that the opponent attacks.
pub(super) struct MoveHistory {
    /// For each ply, the last quiet move that caused a cutoff.
    pub(super) killers: [Option<Move>; MAX_PLY + 2],
    /// By colour, the move's squares, and whether each is threatened.
    quiet: Vec<i16>,
    /// By the kind of an earlier move, and the move's own.
    sequels: Vec<i16>,
    /// By the move's kind, its victim, and whether that is defended.
    noisy: Vec<i16>,
}

fn quiet_slot(node: &Node, threatened: Bitboard, m: Move) -> usize {
    let number = |square: Square| 2 * square as usize + usize::from(threatened.contains(square));
    (node.position.turn() as usize * 128 + m.from().map_or(0, number)) * 128 + number(m.to())
}

/// A quiet move is remembered as a sequel to the opponent's last move, and to the mover's own last two.
#[inline(always)]
fn sequel_slots(node: &Node, m: Move) -> [usize; 3] {
    let slot = |age: usize| usize::from(node.recent_kinds[age]) * MOVE_KINDS + node.kind_of(m);
    [slot(0), slot(1), slot(3)]
}

fn noisy_slot(node: &Node, threatened: Bitboard, m: Move) -> usize {
    // No king is ever taken, so its place serves for promotions that take nothing.
    let victim = m.capture().unwrap_or(Role::King) as usize - 1;
    (node.kind_of(m) * 6 + victim) * 2 + usize::from(threatened.contains(m.to()))
}

/// Old changes fade as new ones come, which keeps the value within `limit`.
pub(super) fn nudge(value: &mut i16, change: i32, limit: i32) {
    *value += (change - i32::from(*value) * change.abs() / limit) as i16;
}

impl MoveHistory {
    pub(super) fn new() -> Self {
        Self {
            killers: [None; MAX_PLY + 2],
            quiet: vec![0; 2 * 128 * 128],
            sequels: vec![0; MOVE_KINDS * MOVE_KINDS],
            noisy: vec![0; MOVE_KINDS * 6 * 2],
        }
    }

    pub(super) fn quiet_merit(&self, node: &Node, threatened: Bitboard, m: Move) -> i32 {
        let [after_theirs, after_ours, after_our_earlier] = sequel_slots(node, m);
        i32::from(self.quiet[quiet_slot(node, threatened, m)])
            + i32::from(self.sequels[after_theirs])
            + i32::from(self.sequels[after_ours])
            + i32::from(self.sequels[after_our_earlier]) / 2
    }

    pub(super) fn noisy_merit(&self, node: &Node, threatened: Bitboard, m: Move) -> i32 {
        self.noisy[noisy_slot(node, threatened, m)].into()
    }

    fn change_merit(&mut self, node: &Node, threatened: Bitboard, m: Move, change: i32) {
        if is_noisy(m) {
            nudge(&mut self.noisy[noisy_slot(node, threatened, m)], change, MOST_MERIT);
            return;
        }
        nudge(&mut self.quiet[quiet_slot(node, threatened, m)], change, MOST_MERIT);
        for slot in sequel_slots(node, m) {
            nudge(&mut self.sequels[slot], change, MOST_MERIT);
        }
    }

    /// Rewards the move that caused the cutoff, and punishes those that were tried before it.
    pub(super) fn note_cutoff(
        &mut self,
        node: &Node,
        threatened: Bitboard,
        best: Move,
        tried: &[Move],
        depth: i32,
    ) {
        let reward = (250 * depth - 150).min(2200);
        let penalty = (250 * depth - 150).min(1500);
        if !is_noisy(best) {
            self.killers[node.ply] = Some(best);
        }
        self.change_merit(node, threatened, best, reward);
        for &m in tried {
            // A quiet move is not to blame for being worse than a capture.
            if is_noisy(m) || !is_noisy(best) {
                self.change_merit(node, threatened, m, -penalty);
            }
        }
    }
}
