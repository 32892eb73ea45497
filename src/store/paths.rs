//! File names as people type them.

use std::path::{Path, PathBuf, is_separator};

pub(crate) fn expand_home(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches('"');
    match (typed.strip_prefix('~').filter(|rest| rest.starts_with(is_separator)), etcetera::home_dir()) {
        (Some(rest), Ok(home)) => home.join(&rest[1..]),
        _ => typed.into(),
    }
}

/// The typed name, with `extension` if it has none.
pub(crate) fn with_extension(typed: &str, extension: &str) -> PathBuf {
    let path = expand_home(typed);
    if path.extension().is_some() || path.is_dir() { path } else { path.with_extension(extension) }
}

/// The file that `name` means: itself, `name.pgn` or `name.PGN`.
pub(crate) fn find_pgn(typed: &str) -> Option<PathBuf> {
    let path = expand_home(typed);
    [path.clone(), path.with_added_extension("pgn"), path.with_added_extension("PGN")]
        .into_iter()
        .find(|path| path.is_file())
}

/// The folders and game files that start with what is typed, sorted.
pub(crate) fn complete_path(typed: &str) -> Vec<String> {
    let (folder, stem) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
    let listed = if folder.is_empty() { ".".into() } else { expand_home(folder) };
    let entries = std::fs::read_dir(listed).into_iter().flatten().flatten();
    let mut found: Vec<_> = entries
        .filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let is_hidden = name.starts_with('.') && stem.is_empty();
            let name = Some(name).filter(|name| name.starts_with(stem) && !is_hidden)?;
            match entry.path().is_dir() {
                true => Some(format!("{folder}{name}/")),
                false => holds_games(Path::new(&name)).then(|| format!("{folder}{name}")),
            }
        })
        .collect();
    found.sort();
    found
}

fn holds_games(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["pgn", "zst", "gz", "zip", "txt"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
