//! Hands out a node's moves, the most promising first. Most nodes end at an early move, so each kind of
//! move is listed only when its turn comes, and nothing is sorted.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Move, MoveList, Position, Role};

use super::{
    exchange::{gain, wins_at_least},
    history::MoveHistory,
    node::{Node, attacked_by_pawns, is_noisy},
};

/// More than a `MoveList` holds.
const MOST_MOVES: usize = 512;
/// Above the merit of any other quiet move.
const KILLER_MERIT: i32 = 1 << 20;
/// For taking a piece out of danger, and against putting it there.
const RESCUE_PRIORITY: i32 = 8000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PickStage {
    Start,
    /// The best move of an earlier search.
    TableMove,
    /// Noisy moves that lose no material.
    SoundNoisy,
    Quiet,
    LosingNoisy,
}

pub(super) struct Picker<'a> {
    node: &'a Node,
    threatened: Bitboard,
    table_move: Option<Move>,
    /// The stage of the move last handed out.
    pub(super) stage: PickStage,
    pub(super) skips_quiets: bool,
    /// The losing moves that were put off, and after them the untried moves of this stage.
    moves: MoveList,
    /// One for each untried move.
    priorities: ArrayVec<i32, MOST_MOVES>,
    losing_count: usize,
}

impl<'a> Picker<'a> {
    #[inline(always)]
    pub(super) fn new(node: &'a Node, threatened: Bitboard, table_move: Option<Move>) -> Self {
        Self {
            node,
            threatened,
            table_move,
            stage: PickStage::Start,
            skips_quiets: false,
            moves: MoveList::new(),
            priorities: ArrayVec::new(),
            losing_count: 0,
        }
    }

    pub(super) fn next(&mut self, history: &MoveHistory) -> Option<Move> {
        if self.stage == PickStage::Start {
            self.stage = PickStage::TableMove;
            // It may come from another position with the same key.
            if self.table_move.is_some_and(|m| self.node.position.is_legal(m)) {
                return self.table_move;
            }
        }
        if self.stage == PickStage::TableMove {
            self.stage = PickStage::SoundNoisy;
            self.list_noisy(history);
        }
        if self.stage == PickStage::SoundNoisy {
            if let Some(m) = self.take_sound_noisy(history) {
                return Some(m);
            }
            self.stage = PickStage::Quiet;
            if !self.skips_quiets {
                self.list_quiets(history);
            }
        }
        if self.stage == PickStage::Quiet
            && !self.skips_quiets
            && let Some(m) = self.take_best()
        {
            return Some(m);
        }
        self.stage = PickStage::LosingNoisy;
        if self.losing_count == 0 {
            return None;
        }
        self.moves.truncate(self.losing_count);
        self.losing_count -= 1;
        Some(self.moves.remove(0))
    }

    fn list_noisy(&mut self, history: &MoveHistory) {
        self.node.add_noisy_moves(&mut self.moves);
        for &m in &self.moves {
            let merit = history.noisy_merit(self.node, self.threatened, m);
            self.priorities.push(16 * gain(m) + merit / 2 - m.role() as i32);
        }
    }

    /// The losing moves that it meets on the way are put off.
    fn take_sound_noisy(&mut self, history: &MoveHistory) -> Option<Move> {
        loop {
            let m = self.take_best()?;
            let allowed_loss = history.noisy_merit(self.node, self.threatened, m) / 128 + 1;
            if wins_at_least(&self.node.position, m, -allowed_loss) {
                return Some(m);
            }
            self.moves.insert(self.losing_count, m);
            self.losing_count += 1;
        }
    }

    fn list_quiets(&mut self, history: &MoveHistory) {
        let killer = history.killers[self.node.ply];
        let position = &self.node.position;
        let opponent = !position.turn();
        let threatened_by_pawn = attacked_by_pawns(position.board().by_piece(opponent.pawn()), opponent);
        for &m in position.legal_moves().iter().filter(|&&m| !is_noisy(m)) {
            let unsafe_squares = match m.role() {
                Role::Knight | Role::Bishop => threatened_by_pawn,
                Role::Rook | Role::Queen => self.threatened,
                Role::Pawn | Role::King => Bitboard::EMPTY,
            };
            let leaves_danger = m.from().is_some_and(|from| unsafe_squares.contains(from));
            let enters_danger = unsafe_squares.contains(m.to());
            let rescue = RESCUE_PRIORITY * (i32::from(leaves_danger) - i32::from(enters_danger));
            let merit = if Some(m) == killer {
                KILLER_MERIT
            } else {
                history.quiet_merit(self.node, self.threatened, m)
            };
            self.moves.push(m);
            self.priorities.push(merit + rescue);
        }
    }

    /// Drops the untried quiet moves that give no check.
    pub(super) fn keep_only_checks(&mut self) {
        for index in (0..self.priorities.len()).rev() {
            if !self.node.gives_check(self.moves[self.losing_count + index]) {
                self.remove_untried(index);
            }
        }
    }

    fn take_best(&mut self) -> Option<Move> {
        loop {
            // With its index in the low bits, the best is found without a branch.
            let tagged =
                self.priorities.iter().zip(0..).map(|(priority, index)| priority * MOST_MOVES as i32 + index);
            let index = tagged.max()?.rem_euclid(MOST_MOVES as i32) as usize;
            let m = self.remove_untried(index);
            if Some(m) != self.table_move {
                return Some(m);
            }
        }
    }

    fn remove_untried(&mut self, index: usize) -> Move {
        self.priorities.swap_remove(index);
        self.moves.swap_remove(self.losing_count + index)
    }
}
