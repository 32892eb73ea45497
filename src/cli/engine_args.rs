//! `--engine` and `--engine-option`.

use anyhow::Result;

use super::WrongCall;
use crate::store::Settings;

#[derive(clap::Args)]
pub(super) struct EngineArgs {
    /// A UCI engine, or builtin [default: Stockfish if installed, else builtin]
    #[arg(long, value_name = "PATH")]
    engine: Option<String>,
    /// A UCI option for the engine, such as Hash=256; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    engine_option: Vec<String>,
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
        Ok(settings)
    }
}
