//! Which engine to run.

use std::path::{Path, PathBuf};

use crate::{
    rules::Variant,
    store::{Settings, expand_home},
};

const BUILTIN: &str = "builtin";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EngineChoice {
    /// As the user named it; none for the best one found.
    named: Option<String>,
    pub(super) options: Vec<(String, String)>,
}

fn installed_stockfish() -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    // Debian's folder for games is often not on the PATH.
    let folders = std::env::split_paths(&path)
        .chain(["/usr/games", "/usr/local/games", "/opt/homebrew/bin"].map(PathBuf::from));
    let name = format!("stockfish{}", std::env::consts::EXE_SUFFIX);
    folders
        .filter(|folder| folder.is_absolute())
        .map(|folder| folder.join(&name))
        .find(|program| program.is_file())
}

impl EngineChoice {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self { named: settings.engine.clone(), options: settings.engine_options.clone() }
    }

    pub(crate) fn builtin() -> Self {
        Self { named: Some(BUILTIN.into()), options: Vec::new() }
    }

    /// The named program; else Stockfish if it is installed; else none, for the built-in engine.
    pub(super) fn program(&self) -> Option<PathBuf> {
        match self.named.as_deref() {
            Some(BUILTIN) => None,
            Some("stockfish") => installed_stockfish().or(Some("stockfish".into())),
            // A bare name is looked for on the PATH only if it is no file here.
            Some(path) => Some(expand_home(path)).map(|path| {
                if path.is_file() && path.parent() == Some(Path::new("")) {
                    Path::new(".").join(path)
                } else {
                    path
                }
            }),
            None => installed_stockfish(),
        }
    }

    /// Outside engines play chess only, so Dōbutsu always goes to the built-in one.
    pub(crate) fn for_variant(&self, variant: Variant) -> Self {
        if variant == Variant::Dobutsu { Self::builtin() } else { self.clone() }
    }

    /// Whether the user named an outside engine that `variant` passes over.
    pub(crate) fn is_passed_over(&self, variant: Variant) -> bool {
        self.named.as_deref().is_some_and(|name| name != BUILTIN) && variant == Variant::Dobutsu
    }

    /// The threads that one such engine keeps busy.
    pub(crate) fn threads(&self) -> usize {
        let threads = self.options.iter().find(|(name, _)| name.eq_ignore_ascii_case("Threads"));
        threads.and_then(|(_, value)| value.parse().ok()).unwrap_or(1).max(1)
    }
}
