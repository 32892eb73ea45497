//! Proves short mates by trying everything, as pruning can hide one behind a sacrifice or a zugzwang.

use shakmaty::{Chess, Move, Position};

use super::super::budget::Budget;

/// The longest mate, in moves, that is worth proving at a depth of the search.
pub(super) fn reach(depth: i32) -> u32 {
    ((depth as u32 + 7) / 6).min(4)
}

/// The best defence and the mate that ends it, if `m` mates in at most `moves` moves, itself included.
pub(super) fn mating_line(position: &Chess, m: Move, moves: u32, budget: &Budget) -> Option<Vec<Move>> {
    let mut defender = position.clone();
    defender.play_unchecked(m);
    if defender.is_checkmate() {
        return Some(Vec::new());
    }
    if moves == 1 || defender.halfmoves() >= 100 {
        return None;
    }
    let mut longest: Option<Vec<Move>> = None;
    for reply in defender.legal_moves() {
        budget.spend()?;
        let mut attacker = defender.clone();
        attacker.play_unchecked(reply);
        let tries = Some(attacker.legal_moves()).filter(|_| attacker.halfmoves() < 100)?;
        let line = (1..moves).find_map(|left| {
            tries
                .iter()
                .find_map(|&m| Some([vec![reply, m], mating_line(&attacker, m, left, budget)?].concat()))
        })?;
        longest = longest.filter(|longest| longest.len() >= line.len()).or(Some(line));
    }
    longest
}
