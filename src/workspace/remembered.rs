//! What plyback remembers of the user between runs, apart from their work.

use std::{io, path::PathBuf};

use super::Workspace;
use crate::store::{
    answers::{Answer, log_answer},
    is_first_time, recent_files,
};

impl Workspace {
    pub(crate) fn log_answer(&self, answer: &Answer) -> io::Result<()> {
        log_answer(&self.folders, answer)
    }

    /// The files that were opened lately and are still there, the newest first.
    pub(crate) fn recent_files(&self) -> Vec<PathBuf> {
        recent_files(&self.folders).into_iter().filter(|path| path.is_file()).collect()
    }

    /// True only once for each name, over all runs.
    pub(crate) fn is_first_time(&self, name: &str) -> bool {
        is_first_time(&self.folders, name)
    }
}
