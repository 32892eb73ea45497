//! A folder of `src` uses only the rows above its own, and the viewer's state does no I/O.

use std::{fs, path::Path};

const ROWS: &[&[&str]] = &[
    &["text"],
    &["rules"],
    &["game"],
    &["pgn"],
    &["store"],
    &["engine", "picture", "sites"],
    &["library"],
    &["review"],
    &["export"],
    &["training", "report", "workspace"],
    &["jobs"],
    &["app"],
    &["ui"],
    &["terminal"],
    &["cli"],
];

/// Each file's code, without its comments and unit tests.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let code = |path: &Path| {
        let text = fs::read_to_string(path).unwrap();
        let lines = text.lines().take_while(|&line| line != "mod tests {");
        (path.display().to_string(), lines.filter(|line| !line.trim_start().starts_with("//")).collect())
    };
    let wanted = paths.filter(|path| !path.file_stem().unwrap().to_str().unwrap().starts_with("test"));
    wanted
        .flat_map(|path| {
            if path.is_dir() {
                sources(&path)
            } else {
                path.extension().filter(|&end| end == "rs").map(|_| code(&path)).into_iter().collect()
            }
        })
        .collect()
}

/// The first name of every path that starts at `crate::`, inside braces too.
fn folders_used(code: &str) -> Vec<String> {
    let name = |text: &str| text.trim_start().chars().take_while(|c| c.is_alphanumeric()).collect::<String>();
    let paths = code.split("crate::").skip(1).flat_map(|rest| {
        let mut depth = 0;
        let starts = rest.char_indices().map_while(move |(at, c)| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            (depth > 0).then_some((depth == 1 && matches!(c, '{' | ',')).then_some(at + 1))
        });
        starts.flatten().chain([0]).map(|at| name(&rest[at..]))
    });
    paths.filter(|name| !name.is_empty()).collect()
}

#[test]
fn a_folder_uses_only_the_rows_above_it() {
    assert_eq!(folders_used("use crate::{a::{x, y}, b::z}; crate::c::f()"), ["a", "b", "c"]);
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for entry in fs::read_dir(src).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir()) {
        let name = entry.file_name();
        let folder = name.to_str().unwrap();
        let row = ROWS.iter().position(|row| row.contains(&folder)).expect("every folder has a row");
        for (path, code) in sources(&entry.path()) {
            for used in folders_used(&code) {
                assert!(
                    used == folder || ROWS[..row].concat().contains(&used.as_str()),
                    "{path} uses {used}"
                );
            }
            let touches_the_world =
                ["std::fs", "fs::", "Instant", "SystemTime", "std::process", "std::thread"]
                    .iter()
                    .any(|name| code.contains(name));
            assert!(
                !(matches!(folder, "app" | "ui") && touches_the_world),
                "{path} does I/O or reads a clock"
            );
        }
    }
}
