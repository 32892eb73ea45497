//! Small functions on text that every layer uses. They know nothing of chess.

mod counts;
mod fold;
mod html;
mod safe;
mod wrap;

pub(crate) use counts::{counted, grouped, listed, plural};
pub(crate) use fold::{capitalised, folded};
pub(crate) use html::Escaped;
pub(crate) use safe::{control_shown_as, printable, shortened};
pub(crate) use wrap::wrapped;
