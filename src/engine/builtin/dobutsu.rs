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
    [100, 0, 280, 300, 380, 5_000][role as usize - 1]
}

/// Material in hand counts like material on the board; a lion gains by coming forward.
fn evaluate(position: &Position) -> i32 {
    let side = |color: Color| -> i32 {
        let (board, hand) =
            (position.board(), position.pockets().map(|hands| hands[color]).unwrap_or_default());
        let men = board
            .material_side(color)
            .zip_role()
            .into_iter()
            .map(|(role, count)| worth(role) * i32::from(count + hand[role]));
        let advance = board
            .king_of(color)
            .map_or(0, |lion| color.fold_wb(i32::from(lion.rank()), 3 - i32::from(lion.rank())));
        men.sum::<i32>() + 12 * advance + 8 * board.by_color(color).count() as i32
    };
    side(position.turn()) - side(!position.turn())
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

    fn best_line(&self, mut position: Position, length: i32) -> Vec<Move> {
        let next = |_| {
            let known = self.best_moves.get(&position.key()).copied();
            known.filter(|m| position.legal_moves().contains(m)).inspect(|&m| position.play(Play::Move(m)))
        };
        (0..length).map_while(next).collect()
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
            // Captures are played out, or the score would swing with the depth's parity.
            alpha = alpha.max(evaluate(position));
            moves.retain(|m| m.is_capture() && alpha < beta);
        }
        if depth > 0
            && self.path.iter().rev().skip(1).step_by(2).filter(|&earlier| earlier == position).count() >= 2
        {
            return Some(0);
        }
        let key = (depth >= REMEMBERED_DEPTH).then(|| position.key());
        let known = key.and_then(|key| self.best_moves.get(&key).copied());
        moves.sort_by_key(|&m| {
            (m.capture() != Some(Role::King), Some(m) != known, -m.capture().map_or(0, worth), m.is_put())
        });
        if moves.is_empty() {
            return Some(alpha);
        }
        self.path.push(position.clone());
        let mut best = None;
        for m in moves {
            let score = -self.search(&position.after(Play::Move(m)), depth - 1, -beta, -alpha)?;
            if score > alpha {
                (alpha, best) = (score, Some(m));
            }
            if alpha >= beta.min(MATE - ply - 1) {
                break;
            }
        }
        self.path.pop();
        if self.best_moves.len() < MOST_REMEMBERED || known.is_some() {
            self.best_moves.extend(key.zip(best));
        }
        Some(alpha)
    }
}
