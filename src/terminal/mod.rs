//! The viewer's side of the world: the terminal, the event loop, the workers and the files.

mod analyst;
mod errands;
mod guard;
mod input;
mod plain;
mod printed;
mod reviewer;
mod runtime;
mod screen;
mod searchers;
mod session;

#[cfg(test)]
mod tests;

pub(crate) use plain::run_plain;
pub(crate) use printed::printed_board;
pub(crate) use runtime::Runtime;
use screen::Screen;
pub(crate) use screen::color_depth;
pub(crate) use session::run;

/// What is left to say once the terminal is the user's again.
pub(crate) struct Farewell {
    pub(crate) messages: Vec<String>,
    pub(crate) was_interrupted: bool,
}
