//! The viewer's side of the terminal: its input, its screen and the event loop, and plain mode.

mod guard;
mod input;
mod plain;
mod printed;
mod runtime;
mod screen;
mod session;

pub(crate) use plain::run_plain;
pub(crate) use printed::printed_board;
pub(crate) use runtime::Runtime;
pub(crate) use screen::color_depth;
pub(crate) use session::run;
