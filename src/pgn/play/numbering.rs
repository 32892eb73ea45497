//! Checks written move numbers. A wrong one is often the only trace of a lost pair of moves.

use crate::{pgn::tidy::Number, rules::MoveNumber};

/// How far a line's written numbers are ahead of the position's own.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    /// At the first numbered move. After a FEN it may be anything, as a FEN often says 1 where the
    /// text says 23.
    first: Option<i64>,
    latest: Option<i64>,
    /// Before the last jump, so that the return from one mistyped number is no second mistake.
    before_jump: Option<i64>,
}

impl Numbering {
    pub(super) const EXACT: Self = Self { first: Some(0), latest: Some(0), before_jump: None };
    pub(super) const UNKNOWN: Self = Self { first: None, latest: None, before_jump: None };

    /// The usual case, in which there is nothing to check or to remember.
    #[inline]
    pub(super) fn is_plainly_right(&self, written: Number, real: MoveNumber) -> bool {
        self.latest == Some(0) && written.value == real.number && (real.side.is_black() || !written.is_blacks)
    }

    /// Whether a number is exactly the one that this line would give the move.
    pub(super) fn expects(&self, written: Number, real: MoveNumber) -> bool {
        offset(written, real) == self.latest.unwrap_or(0) && written.is_blacks == real.side.is_black()
    }

    /// Takes in the next written number, and tells whether it fits those before it.
    pub(super) fn follow(&mut self, written: Number, real: MoveNumber) -> bool {
        let offset = Some(offset(written, real));
        self.first = self.first.or(offset);
        let fits = [Some(0), self.first, self.latest, self.before_jump].contains(&offset);
        if offset != self.latest {
            self.before_jump = if fits { None } else { self.latest };
            self.latest = offset;
        }
        fits && (real.side.is_black() || !written.is_blacks)
    }
}

fn offset(written: Number, real: MoveNumber) -> i64 {
    i64::from(written.value) - i64::from(real.number)
}
