//! The flags that choose an engine, and those of every command that reviews games.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicBool},
};

use anyhow::Result;

use super::{Context, WrongCall, signals::stop_on_signals, tell};
use crate::{
    engine::{EngineChoice, TableError, Tablebase},
    review::{Effort, Review},
    store::{STOCKFISH_ADVICE, Settings, is_first_time},
};

#[derive(clap::Args)]
pub(super) struct EngineArgs {
    /// A UCI engine, or builtin [default: Stockfish if installed, else builtin]
    #[arg(long, value_name = "PATH")]
    engine: Option<String>,
    /// A UCI option for the engine, such as Hash=256; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    engine_option: Vec<String>,
    /// Judge endings by the Syzygy tables in this folder [default: the setting syzygy]
    #[arg(long, value_name = "DIR")]
    syzygy: Option<PathBuf>,
}

impl EngineArgs {
    pub(super) fn applied_to(&self, settings: &Settings) -> Result<Settings> {
        let mut settings = settings.clone();
        if self.engine.is_some() && self.engine != settings.engine {
            // The stored options were meant for the stored engine.
            if settings.engine.is_some() {
                settings.engine_options.clear();
            }
            settings.engine.clone_from(&self.engine);
        }
        for option in &self.engine_option {
            let (name, value) =
                option.split_once('=').ok_or(WrongCall("--engine-option takes NAME=VALUE".into()))?;
            settings.engine_options.push((name.trim().into(), value.trim().into()));
        }
        settings.syzygy = table_folder(self.syzygy.as_deref(), &settings);
        Ok(settings)
    }
}

#[derive(clap::Args)]
pub(super) struct ReviewFlags {
    #[command(flatten)]
    engine: EngineArgs,
    /// Search about ten times as long, for truer verdicts
    #[arg(long, conflicts_with = "nodes")]
    deep: bool,
    /// Give every position N nodes [default: few, and more where a verdict is in doubt]
    #[arg(long, value_name = "N", value_parser = node_count)]
    nodes: Option<u64>,
}

fn node_count(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&nodes| nodes > 0).ok_or("it must be a whole number from 1 up")
}

/// Owns what a [`Review`] borrows.
pub(super) struct ReviewSetup {
    engine: EngineChoice,
    effort: Effort,
    cache: PathBuf,
    tables: Option<Tablebase>,
    stop: Arc<AtomicBool>,
}

impl ReviewFlags {
    /// From here on, Ctrl-C stops the review and not the program. Tables that cannot be opened are
    /// named, and the review goes on without them.
    pub(super) fn setup(&self, context: &Context) -> Result<ReviewSetup> {
        let settings = self.engine.applied_to(&context.settings)?;
        let opened = settings.syzygy.as_deref().map(Tablebase::open);
        let tables =
            opened.and_then(|opened| opened.inspect_err(|problem| tell(&table_warning(problem))).ok());
        let engine = EngineChoice::new(&settings);
        if settings.engine.is_none() && engine.is_builtin() && is_first_time(&context.folders, "stockfish") {
            tell(STOCKFISH_ADVICE);
        }
        Ok(ReviewSetup {
            engine,
            effort: self.effort(&settings),
            cache: context.folders.cache.clone(),
            tables,
            stop: stop_on_signals()?,
        })
    }

    fn effort(&self, settings: &Settings) -> Effort {
        match self.nodes.or(settings.review_nodes) {
            _ if self.deep => Effort::Deep,
            Some(nodes) => Effort::Flat { nodes },
            None => Effort::Usual,
        }
    }
}

impl ReviewSetup {
    pub(super) fn review(&self) -> Review<'_> {
        Review {
            engine: self.engine.clone(),
            effort: self.effort,
            cache: Some(&self.cache),
            tables: self.tables.as_ref(),
            stop: &self.stop,
        }
    }
}

/// The folder that `--syzygy` names, or else the settings.
pub(super) fn table_folder(flag: Option<&Path>, settings: &Settings) -> Option<PathBuf> {
    flag.or(settings.syzygy.as_deref()).map(Path::to_owned)
}

pub(super) fn table_warning(problem: &TableError) -> String {
    format!("plyback: warning: {problem}; the engine judges in its place")
}
