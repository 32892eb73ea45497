//! Alpha-beta for chess and Chess960, with quiescence and the usual pruning.

use shakmaty::{Chess, EnPassantMode, Move, Position as _, attacks::attacks, zobrist::Zobrist64};
use smallvec::SmallVec;

use super::{
    MATE, MAX_PLY,
    deepen::{Budget, Searcher},
    is_mate,
    memory::Memory,
    order::{KILLER, exchange, value},
    table::{Bound, Entry},
};
use crate::rules::Position;

type Ranked = SmallVec<[(i32, Move); 64]>;

pub(super) struct ChessSearch<'a> {
    root: &'a Chess,
    memory: &'a mut Memory,
    budget: &'a Budget<'a>,
    /// The hashes of the game's positions and then the search's, up to the current node.
    path: Vec<u64>,
    game_length: usize,
    /// For each ply, the best line found from it.
    lines: Vec<Vec<Move>>,
    /// For each ply, the evaluation of its node; none in check.
    standings: [Option<i32>; MAX_PLY],
}

fn key(position: &Chess) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0
}

fn child(position: &Chess, own_key: u64, m: Move) -> (Chess, u64) {
    let updated = position.update_zobrist_hash(Zobrist64(own_key), m, EnPassantMode::Legal);
    let mut child = position.clone();
    child.play_unchecked(m);
    let key = updated.map_or_else(|| key(&child), |hash| hash.0);
    (child, key)
}

impl Searcher for ChessSearch<'_> {
    fn score(&mut self, m: Move, depth: i32, alpha: i32, beta: i32) -> Option<(i32, Vec<Move>)> {
        self.path.truncate(self.game_length);
        let (child, key) = child(self.root, self.path.last().copied().unwrap_or_default(), m);
        self.memory.experience.follow(Some(m), self.root.turn(), 0);
        // A scout of a quiet move is first tried shallower, as it would be below the root.
        if beta - alpha == 1 && depth > 4 && !m.is_capture() && !child.is_check() {
            let score = -self.visit(&child, key, depth - 2 - depth / 10, 1, -beta, -alpha)?;
            if score <= alpha {
                return Some((score, Vec::new()));
            }
        }
        Some((-self.visit(&child, key, depth - 1, 1, -beta, -alpha)?, self.lines[1].clone()))
    }
}

impl<'a> ChessSearch<'a> {
    pub(super) fn new(
        root: &'a Chess,
        history: &[Position],
        memory: &'a mut Memory,
        budget: &'a Budget<'a>,
    ) -> Self {
        let path: Vec<_> = history.iter().map(Position::key).collect();
        let lines = vec![Vec::new(); MAX_PLY + 2];
        Self { root, memory, budget, game_length: path.len(), path, lines, standings: [None; MAX_PLY] }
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
        let depth = depth.max(0) + i32::from(position.is_check());
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(position, key, ply, alpha, beta);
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
        let entry = self.memory.table.get(key);
        if let Some(entry) = entry
            && !is_principal
            && i32::from(entry.depth) >= depth
            && entry.decides(beta, ply)
        {
            return Some(entry.score(ply));
        }
        self.standings[ply] = (!in_check).then(|| self.memory.appraiser.appraise(position, key));
        let standing = self.standings[ply].unwrap_or(-MATE);
        let is_improving = ply < 2 || self.standings[ply] > self.standings[ply - 2];
        if !is_principal && !in_check && !is_mate(beta) {
            let guess =
                entry.filter(|entry| entry.decides(standing, ply)).map_or(standing, |entry| entry.score(ply));
            if depth < 8 && guess - 70 * depth + 50 * i32::from(is_improving) >= beta
                || guess >= beta && self.passing_suffices(position, depth, ply, guess, beta)?
            {
                return Some(beta);
            }
            if depth < 4
                && guess + 220 * depth < alpha
                && self.quiesce(position, key, ply, alpha, beta)? <= alpha
            {
                return Some(alpha);
            }
        }
        let known = entry.and_then(|entry| entry.best);
        depth -= i32::from(known.is_none() && depth > 3);
        let legal = position.legal_moves();
        if legal.is_empty() {
            return Some(if in_check { ply as i32 - MATE } else { 0 });
        }
        let (mut best_score, mut best) = (-MATE, None);
        let mut tried = SmallVec::<[Move; 32]>::new();
        let patience = (4 + depth * depth) / if is_improving || is_principal { 1 } else { 2 };
        // The table's move often cuts off, and then the others need no ranking.
        let mut moves = Ranked::new();
        moves.extend(known.filter(|m| legal.contains(m)).map(|m| (i32::MAX, m)));
        let (ranking_turn, mut is_thinned) = (moves.len(), false);
        for index in 0.. {
            if index == ranking_turn {
                self.rank(&mut moves, position, legal.iter().filter(|&&m| Some(m) != known), ply);
            }
            let Some((priority, m)) = pick(&mut moves) else { break };
            let is_late = index > 0 && priority < KILLER && !in_check;
            let may_skip = is_late && depth < 8 && !is_mate(best_score);
            let is_futile = tried.len() as i32 >= patience
                || standing + 70 * (depth + 1) + priority.max(-8000) / 128 < alpha;
            if may_skip && is_futile && !is_thinned {
                let is_forcing = |m: Move| m.is_capture() || checks_directly(position, m);
                moves.retain(|&mut (_, m)| is_forcing(m));
                is_thinned = true;
                if !is_forcing(m) {
                    continue;
                }
            }
            let affordable = if m.is_capture() { 100 * depth } else { 25 * depth * depth };
            if may_skip && !is_principal && exchange(position.board(), m, mover) < -affordable {
                continue;
            }
            let is_singular = match entry {
                Some(entry) if Some(m) == known => {
                    self.is_singular(position, key, &legal, entry, depth, ply)?
                }
                _ => false,
            };
            let (child, child_key) = child(position, key, m);
            self.memory.experience.follow(Some(m), mover, ply);
            let mut reduction = 0;
            if is_late && depth > 2 {
                let promise =
                    i32::from(is_principal) + i32::from(child.is_check()) - i32::from(!is_improving);
                let record = if m.is_capture() { 1 } else { priority / 4000 };
                reduction = (usual_reduction(depth, index) - promise - record).clamp(0, depth - 2);
            }
            let mut score = alpha + 1;
            if index > 0 {
                score = -self.visit(&child, child_key, depth - 1 - reduction, ply + 1, -alpha - 1, -alpha)?;
            }
            if score > alpha && (index == 0 || reduction > 0 || is_principal) {
                score = -self.visit(
                    &child,
                    child_key,
                    depth - 1 + i32::from(is_singular),
                    ply + 1,
                    -beta,
                    -alpha,
                )?;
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
                    self.memory.experience.learn(m, &tried, mover, depth, ply);
                }
                break;
            }
            if !m.is_capture() {
                tried.push(m);
            }
        }
        let bound = match best {
            None => Bound::Upper,
            Some(_) if best_score >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        self.memory.table.put(key, best, (best_score, bound), depth, ply);
        if !in_check && best.is_none_or(|m| !m.is_capture()) {
            self.memory.appraiser.learn(position, standing, (best_score, bound), depth);
        }
        Some(best_score)
    }

    /// Whether a shallow search finds nothing nearly as good as the table's move, which then earns a ply.
    fn is_singular(
        &mut self,
        position: &Chess,
        key: u64,
        legal: &[Move],
        entry: Entry,
        depth: i32,
        ply: usize,
    ) -> Option<bool> {
        let is_trusted = entry.bound != Bound::Upper && i32::from(entry.depth) >= depth - 3;
        // Extensions stop far from the root, or forced lines would never end.
        if depth < 6 || ply as i32 > 3 * depth || !is_trusted || is_mate(entry.score(ply)) {
            return Some(false);
        }
        let (bar, mut rivals) = (entry.score(ply) - 3 * depth, Ranked::new());
        self.rank(&mut rivals, position, legal.iter().filter(|&&m| Some(m) != entry.best), ply);
        for (_, m) in std::iter::from_fn(|| pick(&mut rivals)).take(8) {
            let (child, child_key) = child(position, key, m);
            self.memory.experience.follow(Some(m), position.turn(), ply);
            if -self.visit(&child, child_key, (depth - 3) / 2, ply + 1, -bar, 1 - bar)? >= bar {
                return Some(false);
            }
        }
        Some(true)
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
        let passed = (depth > 2 && has_officer).then(|| position.clone().swap_turn().ok());
        let Some(passed) = passed.flatten() else { return Some(false) };
        self.memory.experience.follow(None, position.turn(), ply);
        let depth = depth - 4 - depth / 4 - ((standing - beta) / 200).min(2);
        Some(-self.visit(&passed, key(&passed), depth, ply + 1, -beta, 1 - beta)? >= beta)
    }

    fn quiesce(&mut self, position: &Chess, key: u64, ply: usize, mut alpha: i32, beta: i32) -> Option<i32> {
        self.budget.spend()?;
        if let Some(entry) =
            self.memory.table.get(key).filter(|entry| beta - alpha == 1 && entry.decides(beta, ply))
        {
            return Some(entry.score(ply));
        }
        let in_check = position.is_check() && ply < MAX_PLY;
        let standing =
            if in_check { ply as i32 - MATE } else { self.memory.appraiser.appraise(position, key) };
        if standing >= beta || ply >= MAX_PLY {
            return Some(standing);
        }
        let legal = position.legal_moves();
        if legal.is_empty() && !in_check {
            return Some(0);
        }
        let (mut moves, mut best, floor) = (Ranked::new(), standing, alpha);
        self.rank(
            &mut moves,
            position,
            legal.iter().filter(|m| in_check || m.is_capture() || m.is_promotion()),
            ply,
        );
        while let Some((priority, m)) = pick(&mut moves) {
            // Quiet moves and losing captures are only tried to get out of mate.
            if priority <= KILLER && !is_mate(best) {
                break;
            }
            alpha = alpha.max(best);
            let hope = standing + m.capture().map_or(0, value) + 200;
            if hope <= alpha && !in_check && !m.is_promotion() {
                best = best.max(hope);
                continue;
            }
            let (child, child_key) = child(position, key, m);
            best = best.max(-self.quiesce(&child, child_key, ply + 1, -beta, -alpha)?);
            if best >= beta {
                break;
            }
        }
        if best <= floor || best >= beta {
            self.memory.table.put(
                key,
                None,
                (best, if best >= beta { Bound::Lower } else { Bound::Upper }),
                0,
                ply,
            );
        }
        Some(best)
    }

    /// Fills the caller's list, which is too large to return cheaply.
    fn rank<'m>(
        &self,
        ranked: &mut Ranked,
        position: &Chess,
        moves: impl Iterator<Item = &'m Move>,
        ply: usize,
    ) {
        for &m in moves {
            ranked.push((self.memory.experience.priority(position.board(), m, position.turn(), ply), m));
        }
    }
}

/// Misses discovered checks, but needs no move to be made.
fn checks_directly(position: &Chess, m: Move) -> bool {
    let board = position.board();
    attacks(m.to(), m.role().of(position.turn()), board.occupied())
        .intersects(board.kings() & position.them())
}

/// The later a move comes and the deeper the search, the more plies it can do without.
fn usual_reduction(depth: i32, index: usize) -> i32 {
    // Twice the binary logarithm, in integers so that every platform searches alike.
    let log = |number: usize| (number * number).ilog2() as i32;
    (log(depth as usize) * log(index + 1) + 14) / 18
}

/// Takes out the best of the untried moves. Most nodes cut off early, so sorting is waste.
fn pick(moves: &mut Ranked) -> Option<(i32, Move)> {
    let (best, _) =
        moves.iter().map(|&(priority, _)| priority).enumerate().max_by_key(|&(_, priority)| priority)?;
    Some(moves.swap_remove(best))
}
