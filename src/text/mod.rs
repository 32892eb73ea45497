//! Small functions on text that every layer uses. They know nothing of chess.

mod counts;
mod fold;
mod safe;

pub(crate) use counts::{counted, grouped, plural};
pub(crate) use fold::{capitalised, folded};
pub(crate) use safe::{control_shown_as, printable, shortened};
