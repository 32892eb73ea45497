//! The shape that `docs/architecture.md` describes.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

type Rows = &'static [&'static [&'static str]];

const CRATE: Rows = &[
    &["std", "Task"],
    &["text", "order"],
    &["task", "rules"],
    &["game"],
    &["pgn"],
    &["store"],
    &["engine", "picture", "sites"],
    &["library"],
    &["review", "document"],
    &["export", "training"],
    &["jobs"],
    &["viewer"],
    &["cli"],
];

const VIEWER: Rows = &[
    &["workers", "workspace", "command"],
    &["keymap", "pointer"],
    &["remark"],
    &["canvas"],
    &["choices", "listing", "trained"],
    &["context"],
    &["dialogs"],
    &["actions", "thinking"],
    &["board"],
    &["panels"],
    &["view"],
    &["modes", "screens"],
    &["app"],
    &["terminal"],
];

/// The parts of the viewer that may touch files, threads and clocks.
const OUTWARD: [&str; 3] = ["workers", "workspace", "terminal"];
const WORLD: [&str; 7] = ["fs", "process", "thread", "net", "env", "Instant", "SystemTime"];
/// The functions of `store` that the rest of the viewer hands to a worker.
const RUN_BY_WORKERS: [&str; 2] = ["forget_trained", "trained_files"];

/// A file of `src`, without its comments and unit tests.
struct Module {
    path: Vec<String>,
    /// Every path that it names, in full.
    uses: Vec<Vec<String>>,
}

/// Reads `a::b`, or `a::{b, c::d}`, and leaves in `rest` what follows.
fn read_paths(rest: &mut &str, mut path: Vec<String>, all: &mut Vec<Vec<String>>) {
    *rest = rest.trim_start();
    if let Some(inner) = rest.strip_prefix('{') {
        *rest = inner;
        while !rest.starts_with('}') {
            read_paths(rest, path.clone(), all);
            *rest = rest[rest.find([',', '}']).unwrap()..].trim_start_matches(',').trim_start();
        }
        *rest = &rest[1..];
        return;
    }
    let end = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
    match &rest[..end] {
        "super" => _ = path.pop(),
        "crate" | "self" => {}
        name => path.push(name.into()),
    }
    *rest = &rest[end..];
    match rest.strip_prefix("::") {
        Some(next) => {
            *rest = next;
            read_paths(rest, path, all);
        }
        None => all.push(path),
    }
}

impl Module {
    fn new(path: &str, code: &str) -> Self {
        let path: Vec<String> = path.split('/').filter(|&name| name != "mod").map(Into::into).collect();
        let lines = code.lines().take_while(|&line| line != "mod tests {");
        let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        let mut uses = Vec::new();
        let mut rest = code.as_str();
        let starts = ["crate::", "super::", "self::", "std::", "Task::"];
        while let Some(start) = starts.iter().filter_map(|start| rest.find(start)).min() {
            rest = &rest[start..];
            let is_relative = rest.starts_with("super") || rest.starts_with("self");
            read_paths(&mut rest, if is_relative { path.clone() } else { Vec::new() }, &mut uses);
        }
        Self { path, uses }
    }

    /// Its part of a folder, and the other parts of that folder which it uses.
    fn within(&self, folder: &[&str]) -> Option<(&str, BTreeSet<&str>)> {
        let part_of = |path: &[String]| {
            (path.len() > folder.len() && path[..folder.len()] == *folder).then_some(folder.len())
        };
        let own = self.path[part_of(&self.path)?].as_str();
        let used = self.uses.iter().filter_map(|path| Some(path[part_of(path)?].as_str()));
        Some((own, used.filter(|&used| used != own).collect()))
    }
}

fn modules() -> Vec<Module> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = Vec::new();
    for entry in walkdir::WalkDir::new(&src).min_depth(2).into_iter().map(Result::unwrap) {
        let name = entry.path().strip_prefix(&src).unwrap().to_str().unwrap().replace('\\', "/");
        if let Some(name) = name.strip_suffix(".rs").filter(|name| !name.contains("/test")) {
            modules.push(Module::new(name, &fs::read_to_string(entry.path()).unwrap()));
        }
    }
    modules
}

fn check_rows(folder: &[&str], rows: Rows) {
    for module in modules() {
        let Some((own, used)) = module.within(folder) else { continue };
        let row =
            rows.iter().position(|row| row.contains(&own)).unwrap_or_else(|| panic!("{own} has no row"));
        for used in used {
            assert!(rows[..row].concat().contains(&used), "{} uses {used}", module.path.join("/"));
        }
    }
}

#[test]
fn paths_are_read_in_full() {
    let code = "use crate::{a::{x, y as z}, b};\n// crate::no\nsuper::super::c::f(std::fs::read, Task::new)";
    let uses: Vec<_> = Module::new("p/q/r", code).uses.iter().map(|path| path.join("::")).collect();
    assert_eq!(uses, ["a::x", "a::y", "b", "p::c::f", "std::fs::read", "Task::new"]);
}

#[test]
fn a_folder_uses_only_the_rows_above_it() {
    check_rows(&[], CRATE);
    check_rows(&["viewer"], VIEWER);
}

#[test]
fn no_circle_runs_through_the_jobs_or_the_viewers_actions() {
    for folder in [&["jobs"][..], &["viewer", "actions"], &["viewer", "panels"]] {
        let modules = modules();
        let mut uses = BTreeMap::<_, BTreeSet<_>>::new();
        for (own, used) in modules.iter().filter_map(|module| module.within(folder)) {
            uses.entry(own).or_default().extend(used);
        }
        assert!(uses.len() > 2);
        while let Some(&leaf) = uses.keys().find(|own| uses[*own].iter().all(|used| !uses.contains_key(used)))
        {
            uses.remove(leaf);
        }
        assert!(uses.is_empty(), "these use one another: {uses:?}");
    }
}

/// Every job takes a task, so where none can be made, none runs on the drawing thread.
#[test]
fn the_viewer_reaches_the_world_through_its_workspace_and_workers() {
    for module in modules() {
        if module.within(&["viewer"]).is_none_or(|(own, _)| OUTWARD.contains(&own)) {
            continue;
        }
        for path in &module.uses {
            let last = path.last().unwrap().as_str();
            let reaches_out = match path[0].as_str() {
                "Task" => true,
                "std" => path.iter().any(|name| WORLD.contains(&name.as_str())),
                "store" => last.starts_with(char::is_lowercase) && !RUN_BY_WORKERS.contains(&last),
                _ => false,
            };
            assert!(!reaches_out, "{} uses {}", module.path.join("/"), path.join("::"));
        }
    }
}
