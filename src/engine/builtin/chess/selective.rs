//! Where the search spends less, or more: pruning, reductions and extensions. Margins are centipawns.

use std::sync::LazyLock;

use shakmaty::{Bitboard, Move, Position};

use super::{
    super::{MATE, Window, is_mate},
    exchange::wins_at_least,
    history::MoveHistory,
    moves::Among,
    node::{NO_MOVE, Node, is_noisy},
    order::PickStage,
    search::{ChessSearch, Visit},
    table::Bound,
};

/// Reductions are counted in fractions of a ply.
const PLY: i32 = 1024;

/// 32 times the natural logarithm, so that a product of two is in fractions of a ply.
static LOGARITHMS: LazyLock<[i32; 64]> =
    LazyLock::new(|| std::array::from_fn(|number| (32.0 * (number.max(1) as f64).ln()) as i32));

/// What the other moves mean for the table's move.
pub(super) enum Rivals {
    /// Another move reaches beta too, so the node needs no more search.
    AlsoCutOff { score: i32 },
    /// The table's move gets so much more depth, or less.
    Extend { plies: i32 },
}

impl Visit<'_> {
    /// A node that should have a best move, and got none from earlier searches, is unlikely to matter.
    pub(super) fn is_unpromising(&self) -> bool {
        self.table_move().is_none() && self.depth > 3 && (self.expects_cutoff() || !self.window.is_null())
    }
}

impl ChessSearch<'_> {
    /// A score that the mover can surely reach, if it is cheap to see that this is over beta.
    pub(super) fn assured_score(&mut self, visit: &Visit) -> Option<i32> {
        let Visit { node, depth, window, stored, static_score, .. } = *visit;
        let guess = stored.map_or(static_score, |stored| stored.refine(static_score));
        // Reverse futility: a lead that the depth left could hardly lose is taken on trust.
        let margin = 60 * depth - 50 * i32::from(visit.is_improving);
        if depth < 9 && guess - margin >= window.beta {
            return Some(guess.midpoint(window.beta));
        }
        // Pawn endings get no null move, since there having to move can be the whole problem.
        let board = node.position.board();
        let has_piece = (node.position.us() & !board.pawns() & !board.kings()).any();
        let is_promising = guess >= window.beta && static_score + 15 * depth - 100 >= window.beta;
        let follows_pass = node.recent_kinds[0] == NO_MOVE;
        if depth > 2 && is_promising && has_piece && !follows_pass {
            return self.score_by_passing(visit, guess);
        }
        Some(-MATE)
    }

    /// Null move: a position that reaches beta even if the mover passes will do so with a move.
    fn score_by_passing(&mut self, visit: &Visit, guess: i32) -> Option<i32> {
        let Some(passed) = visit.node.after_passing() else { return Some(-MATE) };
        let beta = visit.window.beta;
        let depth = visit.depth - 4 - visit.depth / 3 - ((guess - beta) / 150).min(3);
        let mut score = self.search_child(&passed, depth, visit.window, visit.expectation.opposite())?;
        // In zugzwang no move is as good as passing, so a deep search also asks for a move that holds.
        if score >= beta && depth > 0 {
            score = score.min(self.search_moves(&Visit { depth, ..*visit }, Among::All)?.score);
        }
        Some(if is_mate(score) { score.min(beta) } else { score })
    }

    /// Singular extension: the table's move earns depth if a shallow search finds none nearly as good.
    pub(super) fn try_rivals(&mut self, visit: &Visit, table_move: Move) -> Option<Rivals> {
        let Visit { node, depth, window, .. } = *visit;
        let Some(stored) = visit.stored else { return Some(Rivals::Extend { plies: 0 }) };
        let is_trusted = matches!(stored.bound, Bound::Lower | Bound::Exact)
            && stored.depth >= depth - 3
            && !is_mate(stored.score);
        // Extensions stop far from the root, or forced lines would never end.
        if !is_trusted || depth < 6 || node.ply as i32 >= 2 * self.root_depth {
            return Some(Rivals::Extend { plies: 0 });
        }
        let nearly_as_good = stored.score - depth;
        let shallow = Visit { depth: (depth - 1) / 2, window: Window::null(nearly_as_good), ..*visit };
        let best_rival = self.search_moves(&shallow, Among::AllBut(table_move))?.score;
        if best_rival < nearly_as_good {
            let is_far_better = window.is_null() && best_rival < nearly_as_good - 15;
            return Some(Rivals::Extend { plies: if is_far_better { 2 } else { 1 } });
        }
        if nearly_as_good >= window.beta {
            return Some(Rivals::AlsoCutOff { score: nearly_as_good });
        }
        let will_cut_off = stored.score >= window.beta || visit.expects_cutoff();
        Some(Rivals::Extend { plies: if will_cut_off { -1 } else { 0 } })
    }
}

/// A move that the picker has handed out.
pub(super) struct PickedMove {
    m: Move,
    is_quiet: bool,
    /// Its place in the order, from 1.
    place: i32,
    /// How it has done elsewhere.
    merit: i32,
    /// The reduction that its place alone would give it.
    usual_reduction: i32,
}

impl PickedMove {
    pub(super) fn new(
        visit: &Visit,
        history: &MoveHistory,
        threatened: Bitboard,
        m: Move,
        place: i32,
    ) -> Self {
        let is_quiet = !is_noisy(m);
        let merit = if is_quiet {
            history.quiet_merit(visit.node, threatened, m)
        } else {
            history.noisy_merit(visit.node, threatened, m)
        };
        let logarithm = |number: i32| LOGARITHMS[number.clamp(0, 63) as usize];
        let lateness = logarithm(visit.depth) * logarithm(place);
        let usual_reduction = if is_quiet { 800 + lateness * 44 / 100 } else { lateness * 3 / 10 };
        Self { m, is_quiet, place, merit, usual_reduction }
    }

    fn likely_depth(&self, visit: &Visit) -> i32 {
        (visit.depth - (self.usual_reduction - self.merit / 10) / PLY).max(0)
    }

    /// Late-move and futility pruning: whether the quiet moves from this one on can be left out.
    pub(super) fn ends_quiets(&self, visit: &Visit, alpha: i32) -> bool {
        let most_moves = (4 + visit.depth * visit.depth) / if visit.is_improving { 1 } else { 2 };
        let is_late = self.place > most_moves && visit.window.is_null();
        let depth = self.likely_depth(visit);
        let is_futile = depth < 8 && visit.static_score + 70 + 70 * depth <= alpha;
        !visit.node.in_check && (is_late || is_futile)
    }

    /// Whether the move has failed too often, or gives away more than the depth could win back.
    pub(super) fn is_hopeless(&self, visit: &Visit, stage: PickStage) -> bool {
        let loses_over = |margin: i32| !wins_at_least(&visit.node.position, self.m, -margin);
        match stage {
            PickStage::Quiet => {
                let fails_often = visit.depth < 6 && self.merit < -3000 * visit.depth;
                fails_often || loses_over(20 * self.likely_depth(visit).pow(2))
            }
            PickStage::LosingNoisy => loses_over(90 * visit.depth + self.merit / 64),
            PickStage::Start | PickStage::TableMove | PickStage::SoundNoisy => false,
        }
    }

    /// Late-move reduction, in plies.
    pub(super) fn reduction(&self, visit: &Visit, child: &Node) -> i32 {
        let is_main_line = !visit.window.is_null();
        let unreduced_moves = if is_main_line { 2 } else { 1 };
        if visit.depth < 3 || self.place <= unreduced_moves {
            return 0;
        }
        let mut reduction = self.usual_reduction - self.merit / 10;
        if visit.expects_cutoff() {
            reduction += 1300;
        }
        if !visit.is_improving {
            reduction += 700;
        }
        if self.is_quiet && visit.table_move().is_some_and(is_noisy) {
            reduction += 800;
        }
        if is_main_line {
            reduction -= 1200;
        }
        if child.in_check {
            reduction -= 600;
        }
        reduction / PLY
    }
}
