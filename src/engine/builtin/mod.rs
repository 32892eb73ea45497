//! The built-in engine, so that analysis and play work on a bare machine.

mod appraise;
mod deepen;
mod dobutsu;
mod evaluate;
mod features;
mod memory;
mod order;
mod protocol;
mod search;
mod table;
mod tapered;
mod weights;

pub(crate) use protocol::serve;

/// The score of giving mate now. Each half-move on the way costs a point.
const MATE: i32 = 30_000;
const MAX_PLY: usize = 100;

fn is_mate(score: i32) -> bool {
    score.abs() >= MATE - 2 * MAX_PLY as i32
}
