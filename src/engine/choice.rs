//! Which engine to run.

use std::{
    env,
    path::{Path, PathBuf},
};

use crate::{
    rules::Variant,
    store::{Settings, expand_home},
};

const BUILTIN: &str = "builtin";
const STOCKFISH: &str = "stockfish";
/// Engines are installed here, often without the folder being on the PATH.
const GAME_FOLDERS: [&str; 3] = ["/usr/games", "/usr/local/games", "/opt/homebrew/bin"];
/// The built-in engine needs more nodes than Stockfish to judge a move.
const BUILTIN_NODE_FACTOR: u64 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EngineChoice {
    /// As the user named it; none for the best one found.
    named: Option<String>,
    /// Names and values.
    pub(super) options: Vec<(String, String)>,
}

/// The file of this name in a folder, with or without the `.exe` of Windows.
fn program_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let file_names = [format!("{name}{}", env::consts::EXE_SUFFIX), name.to_owned()];
    file_names.into_iter().map(|file_name| folder.join(file_name)).find(|path| path.is_file())
}

fn installed(name: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain(GAME_FOLDERS.map(PathBuf::from));
    folders.filter(|folder| folder.is_absolute()).find_map(|folder| program_in(&folder, name))
}

/// A bare name is a file in the current folder, or else an installed program.
fn locate(name: &str) -> PathBuf {
    let path = expand_home(name);
    if path.parent() != Some(Path::new("")) {
        return path;
    }
    program_in(Path::new("."), name).or_else(|| installed(name)).unwrap_or(path)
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
            None => installed(STOCKFISH),
            Some(BUILTIN) => None,
            Some(STOCKFISH) => Some(installed(STOCKFISH).unwrap_or_else(|| STOCKFISH.into())),
            Some(name) => Some(locate(name)),
        }
    }

    /// Whether the built-in engine will run, by choice or for want of another.
    pub(crate) fn is_builtin(&self) -> bool {
        self.program().is_none()
    }

    /// What a node budget that suits Stockfish is multiplied by for this engine.
    pub(crate) fn node_factor(&self) -> u64 {
        if self.is_builtin() { BUILTIN_NODE_FACTOR } else { 1 }
    }

    /// Text that changes whenever the engine's answers could: with its file, or with its options.
    pub(crate) fn identity(&self) -> String {
        let path = self.program().or_else(|| env::current_exe().ok()).unwrap_or_default();
        let path = path.canonicalize().unwrap_or(path);
        let metadata = path.metadata().ok();
        let size = metadata.as_ref().map(|metadata| metadata.len());
        let modified = metadata.and_then(|metadata| metadata.modified().ok());
        format!("{path:?} {size:?} {modified:?} {:?}", self.options)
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
