//! The README and the manual: their commands run, and their links and viewer commands exist.
#![cfg(unix)]

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use crate::support::{BINARY, Home};

const GAME: &str = "[White \"Berg, Anna\"]\n[Black \"NAME\"]\n[Result \"0-1\"]\n\n\
    1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. d3 Nxh5 0-1\n\n";
const EXERCISE: &str = "[FEN \"6k1/5ppp/8/8/8/8/8/4R1K1 w - - 0 1\"]\n\n1. Re8# *\n\n";
const PUZZLE_TABLE: &str = "PuzzleId,FEN,Moves,Rating,Themes\n\
    a,3r2k1/p4ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 1,a7a6 e2e8 d8e8 e1e8,1100,mateIn2\n";
/// The built-in engine, held to a few nodes whatever it is asked for.
const QUICK_ENGINE: &str = "#!/bin/sh\nwhile read -r line; do\n\
    case $line in go*) echo 'go nodes 30';; *) echo \"$line\";; esac\ndone | plyback uci\n";

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut paths: Vec<_> =
        fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.sort();
    paths.push(root.join("README.md"));
    paths.into_iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn commands_in(page: &str) -> impl Iterator<Item = &str> {
    let blocks = page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    blocks.flat_map(str::lines).filter(|line| line.starts_with("plyback"))
}

/// Stands in for both sites, and returns its address.
fn serve_games() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().map_while(Result::ok) {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: String = lines.take_while(|line| !line.is_empty()).collect();
            let body = if head.contains("/archives") { "{\"archives\": []}" } else { GAME };
            let _ = write!(
                stream,
                "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
                body.len()
            );
        }
    });
    origin
}

/// A folder with every file that the manual speaks of.
fn desk() -> Home {
    let home = Home::new();
    for folder in ["bin", "club", "my-games", "config/plyback", "syzygy"] {
        fs::create_dir_all(home.path(folder)).unwrap();
    }
    for folder in ["bash-completion/completions", "man/man1"] {
        fs::create_dir_all(home.path(".local/share").join(folder)).unwrap();
    }
    std::os::unix::fs::symlink(BINARY, home.path("bin/plyback")).unwrap();
    home.write("bin/engine", QUICK_ENGINE);
    assert!(Command::new("chmod").arg("+x").arg(home.path("bin/engine")).status().unwrap().success());
    let engine = home.path("bin/engine");
    home.write(
        "config/plyback/settings.toml",
        format!("version = 1\nengine = {engine:?}\nreview_nodes = 30\n"),
    );
    let long = include_str!("../samples/kasparov.pgn");
    let dated = GAME.replace("[Result", "[Date \"2024.05.01\"]\n[Result");
    home.write("club.pgn", format!("{GAME}{GAME}{long}"));
    home.write("game.pgn", long);
    for name in ["masters.pgn", "mine.pgn", "games.pgn", "liga.pgn", "lesson.pgn", "from-pupil.pgn", "e4.pgn"]
    {
        home.write(name, &dated);
    }
    for name in ["club/a.pgn", "my-games/a.pgn"] {
        home.write(name, &dated);
    }
    for name in ["puzzles.pgn", "exercises.pgn"] {
        home.write(name, EXERCISE.repeat(4));
    }
    // An archive is known by its first bytes, so plain text may stand in for one.
    home.write("masters.pgn.zst", &dated);
    home.write("lichess_db_puzzle.csv.zst", PUZZLE_TABLE);
    home
}

/// Two failures are the right outcome here: no terminal, and no endgame tables.
fn is_as_expected(line: &str, status: Option<i32>, errors: &str) -> bool {
    let lacks_tables = line.starts_with("plyback probe") && errors.contains("syzygy");
    status == Some(0)
        || (status == Some(1) && (errors.contains("the viewer needs a terminal") || lacks_tables))
}

#[test]
fn every_command_in_the_manual_runs() {
    let origin = serve_games();
    let mut failures = Vec::new();
    let mut count = 0;
    for (path, page) in pages() {
        let home = desk();
        for line in commands_in(&page) {
            let search_path = format!("{}:{}", home.path("bin").display(), std::env::var("PATH").unwrap());
            let mut shell = Command::new("sh");
            shell.args(["-c", line]).current_dir(home.path("")).stdin(Stdio::null());
            shell.envs(home.folders()).env("HOME", home.path("")).env("PATH", search_path);
            shell.env("PLYBACK_LICHESS_URL", &origin).env("PLYBACK_CHESSCOM_URL", &origin);
            let ran = shell.output().unwrap();
            let errors = String::from_utf8_lossy(&ran.stderr);
            count += 1;
            if !is_as_expected(line, ran.status.code(), &errors) {
                failures.push(format!("{}: {line}\n{errors}", path.display()));
            }
        }
    }
    assert!(count > 40 && failures.is_empty(), "{}", failures.join("\n"));
}

fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || c == '-').collect()
}

#[test]
fn every_link_and_viewer_command_in_the_manual_exists() {
    let keys = Home::new().run("keys").out;
    let mut failures = Vec::new();
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let text = fs::read_to_string(&target).unwrap_or_default();
            let has_anchor = text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted);
            if !target.exists() || !(wanted.is_empty() || has_anchor) {
                failures.push(format!("{}: {link}", path.display()));
            }
        }
        for name in page.split("`:").skip(1).filter_map(|rest| rest.split([' ', '`']).next()) {
            let is_command = name.starts_with(|c: char| c.is_ascii_lowercase());
            if is_command && ![' ', '`'].iter().any(|end| keys.contains(&format!("`:{name}{end}"))) {
                failures.push(format!("{}: :{name}", path.display()));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
