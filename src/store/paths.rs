//! File names as people type them.

use std::path::{Path, PathBuf, is_separator};

pub(crate) fn expand_home(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches('"');
    if let Some(rest) = typed.strip_prefix('~')
        && let Some(rest) = rest.strip_prefix(is_separator)
        && let Ok(home) = etcetera::home_dir()
    {
        return home.join(rest);
    }
    typed.into()
}

/// Without the `\\?\` that Windows puts before a drive's letter, since messages show these paths.
fn canonical(path: &Path) -> std::io::Result<PathBuf> {
    let real = path.canonicalize()?;
    match real.to_str().and_then(|text| text.strip_prefix(r"\\?\")) {
        Some(plain) if plain.get(1..2) == Some(":") => Ok(plain.into()),
        _ => Ok(real),
    }
}

/// The one spelling of a path by which files are compared and remembered. It need not exist yet.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    if let Ok(real) = canonical(path) {
        return real;
    }
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    match (whole.parent().and_then(|folder| canonical(folder).ok()), whole.file_name()) {
        (Some(folder), Some(name)) => folder.join(name),
        _ => whole,
    }
}

/// The file that a name means: itself, `name.pgn` or `name.PGN`.
pub(crate) fn find_pgn(typed: &str) -> Option<PathBuf> {
    let path = expand_home(typed);
    let spellings = [path.clone(), path.with_added_extension("pgn"), path.with_added_extension("PGN")];
    spellings.into_iter().find(|path| path.is_file())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileKind {
    Games,
    Any,
}

/// The folders and files that start with what is typed, in any case, sorted.
pub(crate) fn complete_path(typed: &str, wanted: FileKind) -> Vec<String> {
    let (folder, stem) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
    let listed = if folder.is_empty() { ".".into() } else { expand_home(folder) };
    let mut found = Vec::new();
    for entry in std::fs::read_dir(listed).into_iter().flatten().flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        let is_hidden = name.starts_with('.') && stem.is_empty();
        if is_hidden || !name.to_lowercase().starts_with(&stem.to_lowercase()) {
            continue;
        }
        if entry.path().is_dir() {
            found.push(format!("{folder}{name}/"));
        } else if wanted == FileKind::Any || holds_games(Path::new(&name)) {
            found.push(format!("{folder}{name}"));
        }
    }
    found.sort();
    found
}

fn holds_games(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["pgn", "zst", "gz", "zip", "txt", "cbh", "cbv", "epd", "csv", "tsv"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}
