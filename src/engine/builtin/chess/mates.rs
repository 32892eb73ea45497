//! Proves short mates by trying everything, as pruning can hide one behind a sacrifice or a zugzwang.

use shakmaty::{Chess, Move, Position};

use super::super::budget::Budget;

/// The longest mate, in moves, that is worth proving at a depth of the search.
pub(super) fn longest_mate_to_prove(depth: i32) -> u32 {
    ((depth as u32 + 7) / 6).min(4)
}

/// The best defence and the mate that ends it, if `m` mates in at most `moves` moves, itself included.
pub(super) fn line_after_mating_move(
    position: &Chess,
    m: Move,
    moves: u32,
    budget: &Budget,
) -> Option<Vec<Move>> {
    let mut attacked = position.clone();
    attacked.play_unchecked(m);
    if attacked.is_checkmate() {
        return Some(Vec::new());
    }
    if moves == 1 || attacked.halfmoves() >= 100 {
        return None;
    }
    let mut longest = Vec::new();
    for defence in attacked.legal_moves() {
        budget.spend()?;
        let mut defended = attacked.clone();
        defended.play_unchecked(defence);
        let mate = shortest_mate(&defended, moves - 1, budget)?;
        if 1 + mate.len() > longest.len() {
            longest = [vec![defence], mate].concat();
        }
    }
    // With no defence and no mate, it is stalemate.
    if longest.is_empty() { None } else { Some(longest) }
}

fn shortest_mate(position: &Chess, most_moves: u32, budget: &Budget) -> Option<Vec<Move>> {
    if position.halfmoves() >= 100 {
        return None;
    }
    let tries = position.legal_moves();
    for moves in 1..=most_moves {
        for &m in &tries {
            if let Some(rest) = line_after_mating_move(position, m, moves, budget) {
                return Some([vec![m], rest].concat());
            }
        }
    }
    None
}
