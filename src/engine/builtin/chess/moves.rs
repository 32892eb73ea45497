//! The loop over a node's moves.

use shakmaty::{Move, MoveList};

use super::{
    super::{MATE, Window, deepen::Candidate, is_mate},
    node::Node,
    order::{PickStage, Picker},
    search::{ChessSearch, Expectation, Visit, mated_score},
    selective::{PickedMove, Rivals},
};

/// Which of a node's moves are searched.
pub(super) enum Among<'a> {
    All,
    AllBut(Move),
    Candidates(&'a mut [Candidate]),
}

impl Among<'_> {
    fn has(&self, m: Move) -> bool {
        match self {
            Self::All => true,
            Self::AllBut(excluded) => m != *excluded,
            Self::Candidates(candidates) => candidates.iter().any(|candidate| candidate.first == m),
        }
    }
}

/// The best of the moves that were searched.
pub(super) struct Best {
    pub(super) score: i32,
    /// The move, if its score was above alpha.
    pub(super) raised_alpha: Option<Move>,
}

impl ChessSearch<'_> {
    pub(super) fn search_moves(&mut self, visit: &Visit, mut among: Among) -> Option<Best> {
        let node = visit.node;
        let threatened = node.threatened();
        let table_move = visit.table_move();
        let mut window = visit.window;
        let mut picker = Picker::new(node, threatened, table_move);
        let mut best = Best { score: -MATE, raised_alpha: None };
        let mut tried = MoveList::new();
        let mut count = 0;
        while let Some(m) = picker.next(&self.memory.history) {
            if !among.has(m) {
                continue;
            }
            count += 1;
            let picked = PickedMove::new(visit, &self.memory.history, threatened, m, count);
            // Combinations run on checks, so these are spared whatever they seem to lose.
            if node.ply > 0 && !is_mate(best.score) && !node.gives_check(m) {
                if picker.stage == PickStage::Quiet && picked.ends_quiets(visit, window.alpha) {
                    picker.keep_only_checks();
                    continue;
                }
                if picked.is_hopeless(visit, picker.stage) {
                    continue;
                }
            }
            let mut depth = visit.depth - 1;
            if Some(m) == table_move && matches!(among, Among::All) {
                match self.try_rivals(visit, m)? {
                    Rivals::AlsoCutOff { score } => return Some(Best { score, raised_alpha: None }),
                    Rivals::Extend { plies } => depth += plies,
                }
            }

            let child = node.after(m);
            let score = if count == 1 {
                let expectation =
                    if window.is_null() { visit.expectation.opposite() } else { Expectation::NoCutoff };
                self.search_child(&child, depth, window, expectation)?
            } else {
                self.search_later_move(visit, &child, picked.reduction(visit, &child), window, best.score)?
            };
            best.score = best.score.max(score);
            if score > window.alpha {
                window.alpha = score;
                best.raised_alpha = Some(m);
                if !visit.window.is_null() {
                    self.lines[node.ply] = [&[m], &self.lines[child.ply][..]].concat();
                }
                if let Among::Candidates(candidates) = &mut among {
                    let rest = self.lines[child.ply].clone();
                    Candidate { first: m, score, is_exact: score < window.beta, rest }
                        .move_to_front(candidates);
                }
            }
            if score >= window.beta {
                // A cutoff by a wide margin counts as if it were a ply deeper.
                let depth = visit.depth + i32::from(score > window.beta + 50);
                self.memory.history.note_cutoff(node, threatened, m, &tried, depth);
                break;
            }
            tried.push(m);
        }
        if count == 0 {
            best.score = match among {
                Among::AllBut(_) => window.alpha,
                _ if node.in_check => mated_score(node),
                _ => 0,
            };
        }
        Some(best)
    }

    /// A move after the first is searched at a reduced depth with a null window. Only if it beats alpha
    /// does it get the full depth, and then the full window.
    fn search_later_move(
        &mut self,
        visit: &Visit,
        child: &Node,
        reduction: i32,
        window: Window,
        best_score: i32,
    ) -> Option<i32> {
        let null_window = Window::null(window.alpha + 1);
        let mut depth = visit.depth - 1;
        let reduced = (depth - reduction).max(1).min(depth);
        let expectation = if reduced < depth { Expectation::Cutoff } else { visit.expectation.opposite() };
        let mut score = self.search_child(child, reduced, null_window, expectation)?;
        if score > window.alpha && reduced < depth {
            if score > best_score + 35 + 2 * depth {
                depth += 1;
            } else if score < best_score + 6 && child.ply > 1 {
                depth -= 1;
            }
            if reduced < depth {
                score = self.search_child(child, depth, null_window, visit.expectation.opposite())?;
            }
        }
        if score > window.alpha && !visit.window.is_null() {
            score = self.search_child(child, depth, window, Expectation::NoCutoff)?;
        }
        Some(score)
    }
}
