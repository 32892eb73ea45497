use std::path::PathBuf;

use etcetera::BaseStrategy;

/// plyback's own folders. None exists until something is written there.
#[derive(Clone, Debug)]
pub(crate) struct Folders {
    pub(crate) config: PathBuf,
    pub(crate) state: PathBuf,
    pub(crate) cache: PathBuf,
    /// What the user has earned and would back up: the progress in training.
    pub(crate) data: PathBuf,
}

impl Folders {
    /// The XDG variables win on every platform; without them, each platform's usual folders.
    pub(crate) fn of_user() -> Self {
        let usual = etcetera::base_strategy::choose_native_strategy().ok();
        let folder = |variable, default: Option<PathBuf>| {
            let named = std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
            named.or(default).unwrap_or_else(std::env::temp_dir).join("plyback")
        };
        // On macOS the preferences folder is for property lists only.
        let config = usual
            .as_ref()
            .map(|usual| if cfg!(target_os = "macos") { usual.data_dir() } else { usual.config_dir() });
        let state = usual.as_ref().map(|usual| usual.state_dir().unwrap_or(usual.data_dir()));
        Self {
            config: folder("XDG_CONFIG_HOME", config),
            state: folder("XDG_STATE_HOME", state),
            cache: folder("XDG_CACHE_HOME", usual.as_ref().map(BaseStrategy::cache_dir)),
            data: folder("XDG_DATA_HOME", usual.as_ref().map(BaseStrategy::data_dir)),
        }
    }

    #[cfg(test)]
    pub(crate) fn under(root: &std::path::Path) -> Self {
        let [config, state, cache, data] = ["config", "state", "cache", "data"].map(|name| root.join(name));
        Self { config, state, cache, data }
    }

    #[cfg(test)]
    pub(super) fn temporary() -> (tempfile::TempDir, Self) {
        let root = tempfile::tempdir().unwrap();
        let folders = Self::under(root.path());
        (root, folders)
    }

    /// Temporary folders that hold one file, at the path that `file` gives.
    #[cfg(test)]
    pub(super) fn holding(
        file: impl Fn(&Self) -> PathBuf,
        contents: impl AsRef<[u8]>,
    ) -> (tempfile::TempDir, Self) {
        let (root, folders) = Self::temporary();
        std::fs::create_dir_all(file(&folders).parent().unwrap()).unwrap();
        std::fs::write(file(&folders), contents).unwrap();
        (root, folders)
    }

    pub(crate) fn settings_file(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    pub(crate) fn journals(&self) -> PathBuf {
        self.state.join("journals")
    }
}
