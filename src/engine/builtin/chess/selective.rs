//! Where the search spends less, or more: pruning, reductions and extensions. Margins are centipawns.

use std::sync::LazyLock;

use shakmaty::{Bitboard, Move, Position};

use super::{
    super::{Window, is_mate},
    exchange::wins_at_least,
    experience::Experience,
    node::{Node, is_noisy},
    order::Stage,
    search::{Among, ChessSearch, Visit},
    table::Bound,
};

/// Reductions are counted in fractions of a ply.
const PLY: i32 = 1024;

/// 32 times the natural logarithm, so that a product of two is in fractions of a ply.
static LOGARITHMS: LazyLock<[i32; 64]> =
    LazyLock::new(|| std::array::from_fn(|number| (32.0 * (number.max(1) as f64).ln()) as i32));

pub(super) enum Verdict {
    /// The node needs no more search.
    Settled(i32),
    /// The search goes on, with this many plies more.
    Deepen(i32),
}

impl ChessSearch<'_> {
    /// Nothing is pruned in the first plies, and these grow with the depth. So no short mate stays hidden
    /// behind a sacrifice or a zugzwang.
    pub(super) fn is_thorough_at(&self, node: &Node) -> bool {
        node.ply as i32 <= (self.root_depth + 3) / 5
    }

    /// Looks for a cheap sign that the node is far outside its window.
    pub(super) fn try_shortcuts(&mut self, visit: &mut Visit) -> Option<Verdict> {
        let Visit { node, depth, window, found, standing, .. } = *visit;
        if window.is_scout() && !self.is_thorough_at(node) && !node.in_check && !is_mate(window.beta) {
            let guess = found.map_or(standing, |found| found.refine(standing));
            // Reverse futility.
            if depth < 9 && guess - 60 * depth + 50 * i32::from(visit.is_improving) >= window.beta {
                return Some(Verdict::Settled(guess.midpoint(window.beta)));
            }
            if let Some(score) = self.score_by_passing(visit, guess)? {
                return Some(Verdict::Settled(score));
            }
        }
        // A node that no earlier search found a move for is unlikely to matter.
        let is_new = found.is_none_or(|found| found.best.is_none());
        visit.depth -= i32::from(is_new && depth > 3 && (visit.expects_cutoff || !window.is_scout()));
        Some(Verdict::Deepen(0))
    }

    /// Null-move pruning. Pawn endings are left out, where having to move can be the whole problem.
    fn score_by_passing(&mut self, visit: &Visit, guess: i32) -> Option<Option<i32>> {
        let Visit { node, depth, window, .. } = *visit;
        let board = node.position.board();
        let has_officer = (node.position.us() & !board.pawns() & !board.kings()).any();
        let is_promising = guess >= window.beta && visit.standing + 15 * depth - 100 >= window.beta;
        let may_pass = depth > 2 && is_promising && has_officer && node.trail[0] != 0;
        let Some(passed) = may_pass.then(|| node.after_passing()).flatten() else { return Some(None) };
        let depth = depth - 4 - depth / 3 - ((guess - window.beta) / 150).min(3);
        let mut score = self.descend(&passed, depth, window, !visit.expects_cutoff)?;
        // In zugzwang no move is as good as passing, so a deep search also asks for a move that holds.
        if score >= window.beta && depth > 0 {
            score = score.min(self.search_moves(&Visit { depth, ..*visit }, Among::All)?.0);
        }
        Some((score >= window.beta).then_some(if is_mate(score) { window.beta } else { score }))
    }

    /// Singular extension: the table's move earns depth if a shallow search finds none nearly as good.
    pub(super) fn try_rivals(&mut self, visit: &Visit, known: Move) -> Option<Verdict> {
        let Visit { node, depth, window, .. } = *visit;
        let trusted = visit.found.filter(|found| {
            matches!(found.bound, Bound::Lower | Bound::Exact)
                && found.depth >= depth - 3
                && !is_mate(found.score)
        });
        // Extensions stop far from the root, or forced lines would never end.
        let Some(found) = trusted.filter(|_| depth >= 6 && (node.ply as i32) < 2 * self.root_depth) else {
            return Some(Verdict::Deepen(0));
        };
        let bar = found.score - depth;
        let shallow = Visit { depth: (depth - 1) / 2, window: Window::scout(bar), ..*visit };
        let (rival, _) = self.search_moves(&shallow, Among::AllBut(known))?;
        Some(match rival {
            _ if rival < bar => Verdict::Deepen(1 + i32::from(window.is_scout() && rival < bar - 15)),
            _ if bar >= window.beta => Verdict::Settled(bar),
            _ => Verdict::Deepen(-i32::from(found.score >= window.beta || visit.expects_cutoff)),
        })
    }
}

/// A move whose turn has come.
pub(super) struct Choice {
    m: Move,
    is_quiet: bool,
    /// Its place in the order, from 1.
    count: i32,
    /// How it has done elsewhere.
    record: i32,
    /// For its lateness alone.
    usual_reduction: i32,
}

impl Choice {
    pub(super) fn new(
        visit: &Visit,
        experience: &Experience,
        threatened: Bitboard,
        m: Move,
        count: i32,
    ) -> Self {
        let is_quiet = !is_noisy(m);
        let record = match is_quiet {
            true => experience.of_quiet(visit.node, threatened, m),
            false => experience.of_noisy(visit.node, threatened, m),
        };
        let logarithm = |number: i32| LOGARITHMS[number.clamp(0, 63) as usize];
        let lateness = logarithm(visit.depth) * logarithm(count);
        let usual_reduction = if is_quiet { 800 + lateness * 44 / 100 } else { lateness * 3 / 10 };
        Self { m, is_quiet, count, record, usual_reduction }
    }

    fn likely_depth(&self, visit: &Visit) -> i32 {
        (visit.depth - (self.usual_reduction - self.record / 10) / PLY).max(0)
    }

    /// Late-move and futility pruning: whether this and all later quiet moves can be left out.
    pub(super) fn ends_quiets(&self, visit: &Visit, alpha: i32) -> bool {
        let patience = (4 + visit.depth * visit.depth) / if visit.is_improving { 1 } else { 2 };
        let depth = self.likely_depth(visit);
        let is_futile = self.is_quiet && depth < 8 && visit.standing + 70 + 70 * depth <= alpha;
        !visit.node.in_check && (self.count > patience || is_futile)
    }

    /// Whether the move has failed too often, or gives away more than the depth could win back.
    pub(super) fn is_hopeless(&self, visit: &Visit, stage: Stage, skips_quiets: bool) -> bool {
        let loses_over = |margin: i32| !wins_at_least(&visit.node.position, self.m, -margin);
        match stage {
            Stage::Quiet => {
                skips_quiets
                    || visit.depth < 6 && self.record < -3000 * visit.depth
                    || loses_over(20 * self.likely_depth(visit).pow(2))
            }
            Stage::Losing => loses_over(90 * visit.depth + self.record / 64),
            _ => false,
        }
    }

    /// Late-move reduction, in plies.
    pub(super) fn reduction(&self, visit: &Visit, child: &Node) -> i32 {
        if visit.depth < 3 || self.count <= 1 + i32::from(!visit.window.is_scout()) {
            return 0;
        }
        let knows_capture = visit.found.and_then(|found| found.best).is_some_and(is_noisy);
        let signs = [
            (visit.expects_cutoff, 1300),
            (!visit.is_improving, 700),
            (knows_capture && self.is_quiet, 800),
            (!visit.window.is_scout(), -1200),
            (child.in_check, -600),
        ];
        let signs: i32 = signs.into_iter().map(|(holds, weight)| i32::from(holds) * weight).sum();
        (self.usual_reduction + signs - self.record / 10) / PLY
    }
}
