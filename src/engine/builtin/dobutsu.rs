//! Full-width alpha-beta for Dōbutsu shogi: nothing is pruned, so a depth means what it says.

use std::collections::HashMap;

use shakmaty::{Color, Move, Role};

use super::{
    MATE, Window,
    budget::Budget,
    deepen::{Candidate, Searcher},
};
use crate::rules::{Play, Position};

/// Shallower nodes are too many, and too cheap, to remember.
const REMEMBERED_DEPTH: i32 = 2;
const MOST_REMEMBERED: usize = 1 << 20;

pub(super) struct DobutsuSearch<'a> {
    /// The game's positions and then the search's, up to the current node.
    path: Vec<Position>,
    game_length: usize,
    budget: &'a Budget<'a>,
    best_moves: HashMap<u64, Move>,
}

fn worth(role: Role) -> i32 {
    match role {
        Role::Pawn => 100,
        Role::Bishop => 280,
        Role::Rook => 300,
        Role::Queen => 380,
        Role::King => 5_000,
        // No animal moves as a knight.
        Role::Knight => 0,
    }
}

/// For the side to move.
fn evaluate(position: &Position) -> i32 {
    strength(position, position.turn()) - strength(position, !position.turn())
}

/// An animal in hand counts almost like one on the board, and a lion gains by coming forward.
fn strength(position: &Position, side: Color) -> i32 {
    let board = position.board();
    let on_board = board.material_side(side);
    let in_hand = position.pockets().map(|hands| hands[side]).unwrap_or_default();
    let material: i32 =
        Role::ALL.into_iter().map(|role| worth(role) * i32::from(on_board[role] + in_hand[role])).sum();
    let lions_advance = match board.king_of(side) {
        Some(lion) => side.fold_wb(i32::from(lion.rank()), 3 - i32::from(lion.rank())),
        None => 0,
    };
    material + 12 * lions_advance + 8 * board.by_color(side).count() as i32
}

impl Searcher for DobutsuSearch<'_> {
    fn search_root(&mut self, candidates: &mut [Candidate], depth: i32, window: Window) -> Option<i32> {
        self.path.truncate(self.game_length);
        let Window { mut alpha, beta } = window;
        for index in 0..candidates.len() {
            let first = candidates[index].first;
            let position = self.path.last()?.after(Play::Move(first));
            let score = -self.search(&position, depth - 1, -beta, -alpha)?;
            if score > alpha {
                alpha = score;
                let rest = self.best_line(position, depth - 1);
                Candidate { first, score, is_exact: score < beta, rest }.move_to_front(candidates);
            }
            if alpha >= beta {
                break;
            }
        }
        Some(alpha)
    }
}

impl<'a> DobutsuSearch<'a> {
    pub(super) fn new(history: &[Position], budget: &'a Budget<'a>) -> Self {
        Self { path: history.to_vec(), game_length: history.len(), budget, best_moves: HashMap::new() }
    }

    fn best_line(&self, mut position: Position, most_plies: i32) -> Vec<Move> {
        let mut line = Vec::new();
        while (line.len() as i32) < most_plies
            && let Some(&m) = self.best_moves.get(&position.key())
            && position.legal_moves().contains(&m)
        {
            position.play(Play::Move(m));
            line.push(m);
        }
        line
    }

    fn is_third_occurrence(&self, position: &Position) -> bool {
        let same_mover = self.path.iter().rev().skip(1).step_by(2);
        same_mover.filter(|&earlier| earlier == position).count() >= 2
    }

    fn search(&mut self, position: &Position, depth: i32, mut alpha: i32, beta: i32) -> Option<i32> {
        self.budget.spend()?;
        let ply = (self.path.len() + 1 - self.game_length) as i32;
        let mut moves = position.legal_moves();
        if moves.is_empty() {
            let winner = position.ending().and_then(|ending| ending.outcome.winner());
            return Some(if winner == Some(position.turn()) { MATE - ply } else { ply - MATE });
        }
        if depth <= 0 {
            // Captures are played out, or the score would swing from one depth to the next.
            alpha = alpha.max(evaluate(position));
            moves.retain(|m| m.is_capture());
            if alpha >= beta || moves.is_empty() {
                return Some(alpha);
            }
        } else if self.is_third_occurrence(position) {
            return Some(0);
        }
        let key = (depth >= REMEMBERED_DEPTH).then(|| position.key());
        let remembered = key.and_then(|key| self.best_moves.get(&key).copied());
        // Taking the lion comes first, then the remembered move, then captures by worth. Drops come last.
        moves.sort_by_key(|&m| {
            (
                m.capture() != Some(Role::King),
                Some(m) != remembered,
                -m.capture().map_or(0, worth),
                m.is_put(),
            )
        });

        self.path.push(position.clone());
        let quickest_win = MATE - ply - 1;
        let mut best = None;
        for m in moves {
            let score = -self.search(&position.after(Play::Move(m)), depth - 1, -beta, -alpha)?;
            if score > alpha {
                alpha = score;
                best = Some(m);
            }
            if alpha >= beta.min(quickest_win) {
                break;
            }
        }
        self.path.pop();
        let has_room = self.best_moves.len() < MOST_REMEMBERED || remembered.is_some();
        if has_room
            && let Some(key) = key
            && let Some(best) = best
        {
            self.best_moves.insert(key, best);
        }
        Some(alpha)
    }
}
