//! The built-in engine, so that analysis and play work on a bare machine.

mod budget;
mod chess;
mod deepen;
mod dobutsu;
mod orders;
mod protocol;
mod session;

pub(crate) use protocol::serve;

/// The score of giving mate now. Each half-move on the way costs a point.
const MATE: i32 = 30_000;
const MAX_PLY: usize = 100;

fn is_mate(score: i32) -> bool {
    score.abs() >= MATE - 2 * MAX_PLY as i32
}

/// The scores between which a search must be exact. Outside them a bound will do.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

impl Window {
    /// A null window: it asks only whether a score reaches `target`.
    fn null(target: i32) -> Self {
        Self { alpha: target - 1, beta: target }
    }

    fn is_null(self) -> bool {
        self.beta - self.alpha == 1
    }

    /// As the opponent sees it.
    fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}
