//! Each job, once. A job is a function of a library, some options and a task; the shell and the viewer
//! only choose the options and show what comes back.

pub(crate) mod catch_up;
pub(crate) mod compare;
mod error;
pub(crate) mod export;
pub(crate) mod fetch;
pub(crate) mod merge;
pub(crate) mod output;
pub(crate) mod people;
pub(crate) mod puzzles;
pub(crate) mod repertoire;
pub(crate) mod report;
pub(crate) mod review;
pub(crate) mod spar;
pub(crate) mod table;
mod versions;

pub(crate) use error::JobError;
use error::end_engine_work;
