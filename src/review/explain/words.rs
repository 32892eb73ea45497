//! Moves and pieces as sentences name them.

use std::slice::SliceIndex;

use shakmaty::{Board, Role, Square};

use crate::{
    review::motif::{Combination, HalfMove},
    rules::{Play, Position, Style, Variant},
};

/// A longer mate is only begun in the sentence. The refutation has all of it.
pub(super) const LONGEST_SPELLED_MATE: usize = 9;

pub(super) fn plays_of(line: &Combination) -> Vec<Play> {
    line.moves.iter().map(|half| Play::Move(half.played)).collect()
}

/// Some half-moves of a line, with their numbers.
pub(super) fn spell<R>(line: &Combination, plies: R, style: Style) -> String
where
    R: SliceIndex<[HalfMove], Output = [HalfMove]>,
{
    let Some(part @ [first, ..]) = line.moves.get(plies) else { return String::new() };
    let plays: Vec<Play> = part.iter().map(|half| Play::Move(half.played)).collect();
    Position::from(first.before.clone()).spell_line(&plays, style)
}

/// A move without its number.
pub(super) fn move_name(half: &HalfMove, style: Style) -> String {
    Position::from(half.before.clone()).spell(Play::Move(half.played), style)
}

pub(super) fn role_name(role: Role) -> &'static str {
    Variant::Standard.role_name(role)
}

/// "the knight on e5", or "the king".
pub(super) fn piece_on(board: &Board, square: Square) -> String {
    match board.role_at(square) {
        Some(Role::King) => "the king".into(),
        Some(role) => format!("the {} on {square}", role_name(role)),
        None => square.to_string(),
    }
}

/// "trapping the bishop", of "traps the bishop".
pub(super) fn as_participle(deed: &str) -> String {
    let (verb, rest) = deed.split_at(deed.find(' ').unwrap_or(deed.len()));
    let stem = match verb {
        "traps" => "trapp",
        "pins" => "pinn",
        "sets" => "sett",
        _ => verb.trim_end_matches('s').trim_end_matches('e'),
    };
    format!("{stem}ing{rest}")
}
