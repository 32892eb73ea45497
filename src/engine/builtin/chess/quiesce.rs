//! Plays out the captures at the end of a line, so that only calm positions are evaluated.

use super::{
    super::{MAX_PLY, Window, is_mate},
    exchange::{gain, wins_at_least},
    node::Node,
    order::{PickStage, Picker},
    search::{ChessSearch, mated_score},
    table::{Bound, SearchResult},
};

const MOST_CAPTURES_TRIED: u32 = 3;
/// What a capture that wins no material may still gain, in centipawns.
const MOST_POSITIONAL_GAIN: i32 = 120;

impl ChessSearch<'_> {
    pub(super) fn quiesce(&mut self, node: &Node, window: Window) -> Option<i32> {
        self.budget.spend()?;
        let stored = self.memory.table.get(node);
        if let Some(stored) = stored
            && window.is_null()
            && stored.decides(window.beta)
        {
            return Some(stored.score);
        }
        let mut result = SearchResult::unsearched(self.evaluation(node, stored));
        let static_score = self.memory.corrections.apply(node, result.evaluation);
        if node.ply >= MAX_PLY {
            return Some(static_score);
        }
        // Unless it is in check, the mover is free to capture nothing.
        result.score = if node.in_check {
            mated_score(node)
        } else {
            stored.map_or(static_score, |stored| stored.refine(static_score))
        };
        if result.score >= window.beta {
            if stored.is_none() {
                self.memory.table.put(node, result);
            }
            return Some(result.score);
        }

        let table_move = stored.and_then(|stored| stored.best).filter(|&m| node.in_check || gain(m) > 0);
        let mut picker = Picker::new(node, node.threatened(), table_move);
        picker.skips_quiets = !node.in_check;
        let mut tried = 0;
        while let Some(m) = picker.next(&self.memory.history) {
            let alpha = window.alpha.max(result.score);
            // Quiet moves and losing captures are only tried to get out of mate.
            if !is_mate(result.score)
                && (picker.stage > PickStage::SoundNoisy || tried >= MOST_CAPTURES_TRIED)
            {
                break;
            }
            let best_without_material = static_score + MOST_POSITIONAL_GAIN;
            if !node.in_check && best_without_material <= alpha && !wins_at_least(&node.position, m, 1) {
                result.score = result.score.max(best_without_material);
                continue;
            }
            tried += 1;
            let score = -self.quiesce(&node.after(m), Window { alpha, ..window }.flipped())?;
            result.score = result.score.max(score);
            if score > alpha {
                result.best = Some(m);
            }
            if score >= window.beta {
                break;
            }
        }
        result.bound = if result.score >= window.beta { Bound::Lower } else { Bound::Upper };
        self.memory.table.put(node, result);
        Some(result.score)
    }
}
