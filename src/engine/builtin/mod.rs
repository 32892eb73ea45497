//! The built-in engine, so that analysis and play work on a bare machine.

mod deepen;
mod dobutsu;
mod evaluate;
mod order;
mod protocol;
mod search;
mod table;

pub(crate) use protocol::serve;

/// The score of giving mate now. Each half-move on the way costs a point.
const MATE: i32 = 30_000;
const MAX_PLY: usize = 100;

fn is_mate(score: i32) -> bool {
    score.abs() >= MATE - 2 * MAX_PLY as i32
}
