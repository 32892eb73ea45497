//! Where the search spends less, or more: pruning, reductions and extensions. Margins are centipawns.

use std::sync::LazyLock;

use shakmaty::{Bitboard, Move, Position};

use super::{
    super::{MATE, Window, is_mate},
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

/// What the other moves mean for the table's move.
pub(super) enum Rivals {
    /// The node needs no more search.
    AlsoCutOff(i32),
    /// It gets this many plies more.
    Extend(i32),
}

impl Visit<'_> {
    /// A node that should have a best move, and got none from earlier searches, is unlikely to matter.
    pub(super) fn is_unpromising(&self) -> bool {
        let is_new = self.found.is_none_or(|found| found.best.is_none());
        is_new && self.depth > 3 && (self.expects_cutoff || !self.window.is_scout())
    }
}

impl ChessSearch<'_> {
    /// A score that the mover can surely reach, if it is cheap to see that this is over beta.
    pub(super) fn assured_score(&mut self, visit: &Visit) -> Option<i32> {
        let Visit { node, depth, window, found, standing, .. } = *visit;
        let guess = found.map_or(standing, |found| found.refine(standing));
        // Reverse futility.
        if depth < 9 && guess - 60 * depth + 50 * i32::from(visit.is_improving) >= window.beta {
            return Some(guess.midpoint(window.beta));
        }
        // Null move. Pawn endings are left out, where having to move can be the whole problem.
        let board = node.position.board();
        let has_officer = (node.position.us() & !board.pawns() & !board.kings()).any();
        let is_promising = guess >= window.beta && standing + 15 * depth - 100 >= window.beta;
        let may_pass = depth > 2 && is_promising && has_officer && node.trail[0] != 0;
        let Some(passed) = may_pass.then(|| node.after_passing()).flatten() else { return Some(-MATE) };
        let depth = depth - 4 - depth / 3 - ((guess - window.beta) / 150).min(3);
        let mut score = self.descend(&passed, depth, window, !visit.expects_cutoff)?;
        // In zugzwang no move is as good as passing, so a deep search also asks for a move that holds.
        if score >= window.beta && depth > 0 {
            score = score.min(self.search_moves(&Visit { depth, ..*visit }, Among::All)?.0);
        }
        Some(if is_mate(score) { score.min(window.beta) } else { score })
    }

    /// Singular extension: the table's move earns depth if a shallow search finds none nearly as good.
    pub(super) fn try_rivals(&mut self, visit: &Visit, known: Move) -> Option<Rivals> {
        let Visit { node, depth, window, .. } = *visit;
        let trusted = visit.found.filter(|found| {
            matches!(found.bound, Bound::Lower | Bound::Exact)
                && found.depth >= depth - 3
                && !is_mate(found.score)
        });
        // Extensions stop far from the root, or forced lines would never end.
        let Some(found) = trusted.filter(|_| depth >= 6 && (node.ply as i32) < 2 * self.root_depth) else {
            return Some(Rivals::Extend(0));
        };
        let bar = found.score - depth;
        let shallow = Visit { depth: (depth - 1) / 2, window: Window::scout(bar), ..*visit };
        let (rival, _) = self.search_moves(&shallow, Among::AllBut(known))?;
        Some(match rival {
            _ if rival < bar => Rivals::Extend(1 + i32::from(window.is_scout() && rival < bar - 15)),
            _ if bar >= window.beta => Rivals::AlsoCutOff(bar),
            _ => Rivals::Extend(-i32::from(found.score >= window.beta || visit.expects_cutoff)),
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

    /// Late-move and futility pruning: whether the quiet moves from this one on can be left out.
    pub(super) fn ends_quiets(&self, visit: &Visit, alpha: i32) -> bool {
        let patience = (4 + visit.depth * visit.depth) / if visit.is_improving { 1 } else { 2 };
        let depth = self.likely_depth(visit);
        let is_futile = depth < 8 && visit.standing + 70 + 70 * depth <= alpha;
        !visit.node.in_check && (self.count > patience && visit.window.is_scout() || is_futile)
    }

    /// Whether the move has failed too often, or gives away more than the depth could win back.
    pub(super) fn is_hopeless(&self, visit: &Visit, stage: Stage) -> bool {
        let loses_over = |margin: i32| !wins_at_least(&visit.node.position, self.m, -margin);
        match stage {
            Stage::Quiet => {
                visit.depth < 6 && self.record < -3000 * visit.depth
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
