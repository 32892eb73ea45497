//! Hands out a node's moves, the most promising first. Most nodes cut off early, so each kind of move
//! is listed only when its turn comes, and nothing is sorted.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Move, MoveList, Position, Role};

use super::{
    exchange::{gain, wins_at_least},
    experience::Experience,
    features::pawn_attacks,
    node::{Node, is_noisy},
};

/// More than a `MoveList` holds.
const MOST_MOVES: usize = 512;
const KILLER: i32 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Start,
    /// The best move of an earlier search.
    Known,
    /// Noisy moves that lose no material.
    Sound,
    Quiet,
    Losing,
}

pub(super) struct Picker<'a> {
    node: &'a Node,
    threatened: Bitboard,
    known: Option<Move>,
    /// The stage of the move last handed out.
    pub(super) stage: Stage,
    pub(super) skips_quiets: bool,
    /// The losing moves that were put off, and after them the untried moves of this stage.
    moves: MoveList,
    /// Of the untried moves.
    priorities: ArrayVec<i32, MOST_MOVES>,
    losing: usize,
}

impl<'a> Picker<'a> {
    #[inline(always)]
    pub(super) fn new(node: &'a Node, threatened: Bitboard, known: Option<Move>) -> Self {
        Self {
            node,
            threatened,
            known,
            stage: Stage::Start,
            skips_quiets: false,
            moves: MoveList::new(),
            priorities: ArrayVec::new(),
            losing: 0,
        }
    }

    pub(super) fn next(&mut self, experience: &Experience) -> Option<Move> {
        let (node, threatened) = (self.node, self.threatened);
        if self.stage == Stage::Start {
            self.stage = Stage::Known;
            // It may come from another position with the same key.
            if self.known.is_some_and(|m| node.position.is_legal(m)) {
                return self.known;
            }
        }
        if self.stage == Stage::Known {
            self.stage = Stage::Sound;
            node.add_noisy_moves(&mut self.moves);
            let priority = |&m| 16 * gain(m) + experience.of_noisy(node, threatened, m) / 2 - m.role() as i32;
            self.priorities.extend(self.moves.iter().map(priority));
        }
        while self.stage == Stage::Sound {
            match self.take_best() {
                Some(m)
                    if wins_at_least(
                        &node.position,
                        m,
                        -experience.of_noisy(node, threatened, m) / 128 - 1,
                    ) =>
                {
                    return Some(m);
                }
                Some(m) => {
                    self.moves.insert(self.losing, m);
                    self.losing += 1;
                }
                None => self.list_quiets(experience),
            }
        }
        if self.stage == Stage::Quiet
            && !self.skips_quiets
            && let Some(m) = self.take_best()
        {
            return Some(m);
        }
        self.stage = Stage::Losing;
        self.losing = self.losing.checked_sub(1)?;
        self.moves.truncate(self.losing + 1);
        Some(self.moves.remove(0))
    }

    fn list_quiets(&mut self, experience: &Experience) {
        self.stage = Stage::Quiet;
        if self.skips_quiets {
            return;
        }
        let killer = experience.killers[self.node.ply];
        let (position, enemy) = (&self.node.position, !self.node.position.turn());
        let by_pawn = pawn_attacks(position.board().by_piece(enemy.pawn()), enemy);
        for &m in position.legal_moves().iter().filter(|&&m| !is_noisy(m)) {
            let unsafe_squares = match m.role() {
                Role::Knight | Role::Bishop => by_pawn,
                Role::Rook | Role::Queen => self.threatened,
                Role::Pawn | Role::King => Bitboard::EMPTY,
            };
            let is_unsafe = |square| i32::from(unsafe_squares.contains(square));
            let rescue = 8000 * (m.from().map_or(0, is_unsafe) - is_unsafe(m.to()));
            let record =
                if Some(m) == killer { KILLER } else { experience.of_quiet(self.node, self.threatened, m) };
            self.moves.push(m);
            self.priorities.push(record + rescue);
        }
    }

    /// Drops the untried quiet moves that give no check.
    pub(super) fn keep_checks(&mut self) {
        for place in (0..self.priorities.len()).rev() {
            if !self.node.gives_check(self.moves[self.losing + place]) {
                self.priorities.swap_remove(place);
                self.moves.swap_remove(self.losing + place);
            }
        }
    }

    fn take_best(&mut self) -> Option<Move> {
        loop {
            // With its place in the low bits, the best is found without a branch.
            let ranked =
                self.priorities.iter().zip(0..).map(|(priority, place)| priority * MOST_MOVES as i32 + place);
            let place = ranked.max()?.rem_euclid(MOST_MOVES as i32) as usize;
            self.priorities.swap_remove(place);
            let m = self.moves.swap_remove(self.losing + place);
            if Some(m) != self.known {
                return Some(m);
            }
        }
    }
}
