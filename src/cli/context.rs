//! What every command starts with, and how it ends.

use std::io::{self, Write};

use crate::{
    library::Opener,
    pgn::ReadOptions,
    rules::Language,
    store::{Folders, Settings},
    text::printable,
};

pub(super) struct Context {
    pub(super) folders: Folders,
    pub(super) settings: Settings,
    pub(super) settings_mistakes: Vec<String>,
    pub(super) input_language: Option<Language>,
    pub(super) encoding: Option<&'static encoding_rs::Encoding>,
}

impl Context {
    pub(super) fn read_options(&self) -> ReadOptions {
        ReadOptions { language: self.input_language, encoding: self.encoding, usual: None }
    }

    pub(super) fn opener(&self) -> Opener {
        Opener::new(&self.folders, &self.settings, self.read_options())
    }
}

/// How a command ended, when it did not fail outright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    #[default]
    Success = 0,
    /// The input had an error; what could be read was still written.
    BadInput = 1,
    Interrupted = 130,
}

/// A wrong call that the argument parser could not see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct WrongCall(pub(super) String);

/// A failure whose cause is on standard error already.
#[derive(Debug, thiserror::Error)]
#[error("the input could not be read")]
pub(super) struct AlreadyTold;

/// Standard error may be closed too, which is no reason to panic.
pub(super) fn tell(text: &str) {
    let _ = io::stderr().write_all(format!("{}\n", printable(text)).as_bytes());
}
