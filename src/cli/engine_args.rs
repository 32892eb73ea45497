//! The flags that choose an engine, and those of every command that reviews games.

use std::path::PathBuf;

use anyhow::Result;

use super::{Context, WrongCall, signals::stop_on_signals};
use crate::{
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
        settings.syzygy = self.syzygy.clone().or(settings.syzygy);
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

impl ReviewFlags {
    pub(super) fn are_given(&self) -> bool {
        let EngineArgs { engine, engine_option, syzygy } = &self.engine;
        self.deep || self.nodes.is_some() || engine.is_some() || !engine_option.is_empty() || syzygy.is_some()
    }

    /// From here on, Ctrl-C stops the review and not the program.
    pub(super) fn review(&self, context: &Context) -> Result<Review> {
        let settings = self.engine.applied_to(&context.settings)?;
        let effort =
            if self.deep { Effort::Deep } else { Effort::of_nodes(self.nodes.or(settings.review_nodes)) };
        let review = Review::new(&settings, &context.folders, effort, &context.task);
        if settings.engine.is_none()
            && review.engine.is_builtin()
            && is_first_time(&context.folders, "stockfish")
        {
            context.task.inform(STOCKFISH_ADVICE);
        }
        stop_on_signals(&context.task)?;
        Ok(review)
    }
}
