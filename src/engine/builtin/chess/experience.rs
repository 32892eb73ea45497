//! What earlier cutoffs teach about moves: killers and the history heuristics.

use shakmaty::{Bitboard, Move, Position, Role};

use super::{
    super::MAX_PLY,
    node::{KINDS, Node, is_noisy},
};

/// No record grows beyond this, either way.
const LIMIT: i32 = 16_384;

pub(super) struct Experience {
    /// For each ply, the last quiet move that cut off.
    pub(super) killers: [Option<Move>; MAX_PLY + 2],
    /// By colour, squares, and whether each square is threatened.
    quiet: Vec<i16>,
    /// By the kind of an earlier move, and the move's own.
    sequels: Vec<i16>,
    /// By kind, victim, and whether the square is defended.
    noisy: Vec<i16>,
}

fn quiet_slot(node: &Node, threatened: Bitboard, m: Move) -> usize {
    let place = |square| 2 * square as usize + usize::from(threatened.contains(square));
    (node.position.turn() as usize * 128 + m.from().map_or(0, place)) * 128 + place(m.to())
}

/// A quiet move is remembered as a sequel to the last move, and to the mover's own last two.
#[inline(always)]
fn sequel_slots(node: &Node, m: Move) -> [usize; 3] {
    let slot = |back: usize| usize::from(node.trail[back]) * KINDS + node.kind(m);
    [slot(0), slot(1), slot(3)]
}

fn noisy_slot(node: &Node, threatened: Bitboard, m: Move) -> usize {
    let victim = m.capture().unwrap_or(Role::King) as usize - 1;
    (node.kind(m) * 6 + victim) * 2 + usize::from(threatened.contains(m.to()))
}

/// Old lessons fade as new ones come, which keeps a record within `limit`.
pub(super) fn nudge(record: &mut i16, change: i32, limit: i32) {
    *record += (change - i32::from(*record) * change.abs() / limit) as i16;
}

impl Experience {
    pub(super) fn new() -> Self {
        Self {
            killers: [None; MAX_PLY + 2],
            quiet: vec![0; 2 * 128 * 128],
            sequels: vec![0; KINDS * KINDS],
            noisy: vec![0; KINDS * 6 * 2],
        }
    }

    pub(super) fn of_quiet(&self, node: &Node, threatened: Bitboard, m: Move) -> i32 {
        let ([answer, follow_up, plan], sequel) =
            (sequel_slots(node, m), |slot: usize| i32::from(self.sequels[slot]));
        i32::from(self.quiet[quiet_slot(node, threatened, m)])
            + sequel(answer)
            + sequel(follow_up)
            + sequel(plan) / 2
    }

    pub(super) fn of_noisy(&self, node: &Node, threatened: Bitboard, m: Move) -> i32 {
        self.noisy[noisy_slot(node, threatened, m)].into()
    }

    fn note(&mut self, node: &Node, threatened: Bitboard, m: Move, change: i32) {
        if is_noisy(m) {
            return nudge(&mut self.noisy[noisy_slot(node, threatened, m)], change, LIMIT);
        }
        nudge(&mut self.quiet[quiet_slot(node, threatened, m)], change, LIMIT);
        for slot in sequel_slots(node, m) {
            nudge(&mut self.sequels[slot], change, LIMIT);
        }
    }

    /// Rewards the move that cut off, and punishes its rivals that were tried in vain.
    pub(super) fn learn(
        &mut self,
        node: &Node,
        threatened: Bitboard,
        best: Move,
        tried: &[Move],
        depth: i32,
    ) {
        let bonus = (250 * depth - 150).min(2200);
        let malus = (250 * depth - 150).min(1500);
        if !is_noisy(best) {
            self.killers[node.ply] = Some(best);
        }
        self.note(node, threatened, best, bonus);
        for &m in tried.iter().filter(|&&m| is_noisy(m) || !is_noisy(best)) {
            self.note(node, threatened, m, -malus);
        }
    }
}
