//! Alpha-beta for chess and Chess960, with quiescence and the usual pruning.

use shakmaty::{Chess, EnPassantMode, Move, MoveList, Position as _, zobrist::Zobrist64};
use smallvec::SmallVec;

use super::{
    MATE, MAX_PLY,
    deepen::{Budget, Searcher},
    evaluate::evaluate,
    is_mate,
    order::{Experience, exchange, value},
    table::{Bound, Table},
};
use crate::rules::Position;

type Ranked = SmallVec<[(i32, Move); 64]>;

pub(super) struct ChessSearch<'a> {
    root: &'a Chess,
    table: &'a mut Table,
    budget: &'a Budget<'a>,
    experience: Experience,
    /// The hashes of the game's positions and then the search's, up to the current node.
    path: Vec<u64>,
    game_length: usize,
    /// For each ply, the best line found from it.
    lines: Vec<Vec<Move>>,
}

fn key(position: &Chess) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0
}

impl Searcher for ChessSearch<'_> {
    fn score(&mut self, m: Move, depth: i32, alpha: i32, beta: i32) -> Option<(i32, Vec<Move>)> {
        self.path.truncate(self.game_length);
        let (child, key) = self.child(self.root, m);
        Some((-self.visit(&child, key, depth - 1, 1, -beta, -alpha)?, self.lines[1].clone()))
    }
}

impl<'a> ChessSearch<'a> {
    pub(super) fn new(
        root: &'a Chess,
        history: &[Position],
        table: &'a mut Table,
        budget: &'a Budget<'a>,
    ) -> Self {
        let path: Vec<_> = history.iter().map(Position::key).collect();
        let lines = vec![Vec::new(); MAX_PLY + 2];
        Self { root, table, budget, experience: Experience::new(), game_length: path.len(), path, lines }
    }

    fn child(&self, position: &Chess, m: Move) -> (Chess, u64) {
        let current = Zobrist64(self.path.last().copied().unwrap_or_default());
        let updated = position.update_zobrist_hash(current, m, EnPassantMode::Legal);
        let mut child = position.clone();
        child.play_unchecked(m);
        let key = updated.map_or_else(|| key(&child), |hash| hash.0);
        (child, key)
    }

    /// Once within the search is a draw, since it could be forced again; in the game it takes two.
    fn repeats(&self, position: &Chess, key: u64) -> bool {
        let earlier =
            self.path.iter().enumerate().rev().take(position.halfmoves() as usize).skip(1).step_by(2);
        let weights = earlier
            .filter(|&(_, &own)| own == key)
            .map(|(index, _)| if index + 1 >= self.game_length { 2 } else { 1 });
        weights.sum::<u32>() >= 2
    }

    fn visit(
        &mut self,
        position: &Chess,
        key: u64,
        depth: i32,
        ply: usize,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        self.lines[ply].clear();
        let is_fifty = position.halfmoves() >= 100 && !position.is_checkmate();
        if is_fifty || self.repeats(position, key) {
            return Some(0);
        }
        let depth = depth + i32::from(position.is_check());
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(position, ply, alpha, beta);
        }
        self.path.push(key);
        let score = self.search(position, key, depth, ply, alpha, beta);
        self.path.pop();
        score
    }

    fn search(
        &mut self,
        position: &Chess,
        key: u64,
        mut depth: i32,
        ply: usize,
        mut alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        self.budget.spend()?;
        let (is_principal, in_check, mover) = (beta - alpha > 1, position.is_check(), position.turn());
        let entry = self.table.get(key);
        if let Some(entry) = entry.filter(|entry| !is_principal && i32::from(entry.depth) >= depth) {
            let score = entry.score(ply);
            if entry.bound == Bound::Exact || (entry.bound == Bound::Lower) == (score >= beta) {
                return Some(score);
            }
        }
        let may_prune = !is_principal && !in_check && !is_mate(beta);
        let standing = if may_prune { evaluate(position) } else { 0 };
        if may_prune
            && (depth < 7 && standing - 85 * depth >= beta
                || self.passing_suffices(position, depth, ply, standing, beta)?)
        {
            return Some(beta);
        }
        let known = entry.and_then(|entry| entry.best);
        depth -= i32::from(known.is_none() && depth > 4);
        let mut moves = self.ranked(position, position.legal_moves(), known, ply);
        if moves.is_empty() {
            return Some(if in_check { ply as i32 - MATE } else { 0 });
        }
        let (mut best_score, mut best) = (-MATE, None);
        for index in 0..moves.len() {
            let (priority, m) = pick(&mut moves, index);
            let (child, child_key) = self.child(position, m);
            let is_late = index > 0 && priority < 50_000 && !in_check && !child.is_check();
            let is_hopeless = || index as i32 > 4 + depth * depth || standing + 110 * (depth + 1) < alpha;
            if is_late && may_prune && depth < 6 && !is_mate(best_score) && !m.is_capture() && is_hopeless() {
                continue;
            }
            let reduction = match is_late && depth > 2 && index > 1 {
                true => {
                    (1 + (depth.ilog2() * index.ilog2()) as i32 / 4 - i32::from(is_principal)).min(depth - 2)
                }
                false => 0,
            };
            let mut score = alpha + 1;
            if index > 0 {
                score = -self.visit(&child, child_key, depth - 1 - reduction, ply + 1, -alpha - 1, -alpha)?;
            }
            if score > alpha && (index == 0 || reduction > 0 || is_principal) {
                score = -self.visit(&child, child_key, depth - 1, ply + 1, -beta, -alpha)?;
            }
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(m));
                if is_principal {
                    self.lines[ply] = [&[m], &self.lines[ply + 1][..]].concat();
                }
            }
            if score >= beta {
                if !m.is_capture() {
                    let tried = moves[..index].iter().map(|&(_, m)| m).filter(|m| !m.is_capture());
                    self.experience.learn(m, tried, mover, depth, ply);
                }
                break;
            }
        }
        let bound = match best {
            None => Bound::Upper,
            Some(_) if best_score >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        self.table.put(key, best, (best_score, bound), depth, ply);
        Some(best_score)
    }

    /// Null-move pruning. Pawn endings are left out, where having to move can be the whole problem.
    fn passing_suffices(
        &mut self,
        position: &Chess,
        depth: i32,
        ply: usize,
        standing: i32,
        beta: i32,
    ) -> Option<bool> {
        let board = position.board();
        let has_officer = (position.us() & !board.pawns() & !board.kings()).any();
        let passed =
            (depth > 2 && standing >= beta && has_officer).then(|| position.clone().swap_turn().ok());
        let Some(passed) = passed.flatten() else { return Some(false) };
        Some(-self.visit(&passed, key(&passed), depth - 4 - depth / 4, ply + 1, -beta, 1 - beta)? >= beta)
    }

    fn quiesce(&mut self, position: &Chess, ply: usize, mut alpha: i32, beta: i32) -> Option<i32> {
        self.budget.spend()?;
        let in_check = position.is_check() && ply < MAX_PLY;
        let standing = if in_check { ply as i32 - MATE } else { evaluate(position) };
        if standing >= beta || ply >= MAX_PLY {
            return Some(standing);
        }
        let mut moves = position.legal_moves();
        if moves.is_empty() && !in_check {
            return Some(0);
        }
        moves.retain(|m| {
            let could_matter = m.capture().is_some_and(|role| standing + value(role) + 200 > alpha);
            in_check
                || ((could_matter || m.is_promotion())
                    && exchange(position.board(), *m, position.turn()) >= 0)
        });
        let (mut moves, mut best) = (self.ranked(position, moves, None, ply), standing);
        for index in 0..moves.len() {
            alpha = alpha.max(best);
            let mut child = position.clone();
            child.play_unchecked(pick(&mut moves, index).1);
            best = best.max(-self.quiesce(&child, ply + 1, -beta, -alpha)?);
            if best >= beta {
                break;
            }
        }
        Some(best)
    }

    fn ranked(&self, position: &Chess, moves: MoveList, known: Option<Move>, ply: usize) -> Ranked {
        let priority = |m| match Some(m) == known {
            true => i32::MAX,
            false => self.experience.priority(position.board(), m, position.turn(), ply),
        };
        moves.into_iter().map(|m| (priority(m), m)).collect()
    }
}

/// Brings the best of the untried moves to `index`. Most nodes cut off early, so sorting is waste.
fn pick(moves: &mut Ranked, index: usize) -> (i32, Move) {
    let best = (index..moves.len()).max_by_key(|&at| moves[at].0).unwrap_or(index);
    moves.swap(index, best);
    moves[index]
}
