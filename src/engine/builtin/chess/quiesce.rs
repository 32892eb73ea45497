//! Plays out the captures at the end of a line, so that only calm positions are evaluated.

use super::{
    super::{MATE, MAX_PLY, Window, is_mate},
    exchange::{gain, wins_at_least},
    node::Node,
    order::{Picker, Stage},
    search::ChessSearch,
    table::{Bound, Finding},
};

impl ChessSearch<'_> {
    pub(super) fn quiesce(&mut self, node: &Node, window: Window) -> Option<i32> {
        self.budget.spend()?;
        let found = self.memory.table.get(node);
        if let Some(found) = found.filter(|found| window.is_scout() && found.decides(window.beta)) {
            return Some(found.score);
        }
        let mut finding = self.begin_finding(node, found);
        let standing = self.memory.appraiser.correct(node, finding.evaluation);
        if node.ply >= MAX_PLY {
            return Some(standing);
        }
        finding.score = match node.in_check {
            true => node.ply as i32 - MATE,
            false => found.map_or(standing, |found| found.refine(standing)),
        };
        if finding.score >= window.beta {
            if found.is_none() {
                self.memory.table.put(node, finding);
            }
            return Some(finding.score);
        }
        let known = found.and_then(|found| found.best).filter(|&m| node.in_check || gain(m) > 0);
        let mut picker = Picker::new(node, node.threatened(), known);
        picker.skips_quiets = !node.in_check;
        let mut tried = 0;
        while let Some(m) = picker.next(&self.memory.experience) {
            let alpha = window.alpha.max(finding.score);
            // Quiet moves and losing captures are only tried to get out of mate.
            if !is_mate(finding.score) && (picker.stage > Stage::Sound || tried >= 3) {
                break;
            }
            let hope = standing + 120;
            if !node.in_check && hope <= alpha && !wins_at_least(&node.position, m, 1) {
                finding.score = finding.score.max(hope);
                continue;
            }
            tried += 1;
            let score = -self.quiesce(&node.after(m), Window { alpha, ..window }.flipped())?;
            finding.score = finding.score.max(score);
            if score > alpha {
                finding.best = Some(m);
            }
            if score >= window.beta {
                break;
            }
        }
        finding.bound = if finding.score >= window.beta { Bound::Lower } else { Bound::Upper };
        self.memory.table.put(node, finding);
        Some(finding.score)
    }

    /// A finding with no score yet. The table's evaluation is used if there is one.
    pub(super) fn begin_finding(&mut self, node: &Node, found: Option<Finding>) -> Finding {
        Finding {
            evaluation: found.map_or_else(|| self.memory.appraiser.evaluate(node), |found| found.evaluation),
            ..Finding::default()
        }
    }
}
