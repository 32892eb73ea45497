//! The shell and the viewer give the same answer to each job. `fetch.rs` does this for fetching.

use crate::support::Home;

const GAMES: &str = "[White \"Berg\"]\n[Black \"Holm\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. d3 Nxh5 0-1\n\n\
    [White \"Berg\"]\n[Black \"Dahl\"]\n\n1. e4 e6 2. d4 1-0\n\n\
    [White \"Eide\"]\n[Black \"Berg\"]\n\n1. e4 c6 2. d4 1/2-1/2\n";
const ENGINE: &str = "--engine builtin --nodes 2000";

fn home() -> Home {
    let home = Home::new();
    home.write("games.pgn", GAMES);
    home
}

fn shell(home: &Home, args: &str) -> String {
    let ran = home.run(args);
    assert_eq!(ran.status, 0, "{args}: {}", ran.err);
    ran.out
}

fn viewer(home: &Home, file: &str, lines: &[&str]) -> String {
    let typed = format!("set review_nodes 2000\n{}\n", lines.join("\n"));
    home.run_with(&[file, "--plain", "--engine", "builtin"], typed.as_bytes()).out
}

fn squeezed(text: &str) -> String {
    text.replace(',', "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each line of the shell's that has one of these marks must be in the viewer too.
#[track_caller]
fn assert_same_lines(shell: &str, viewer: &str, marks: &[char], count: usize) {
    let lines: Vec<_> = shell.lines().filter(|line| line.contains(marks)).map(squeezed).collect();
    assert_eq!(lines.len(), count, "{shell}");
    for line in lines {
        assert!(squeezed(viewer).contains(&line), "'{line}' is not in\n{viewer}");
    }
}

#[test]
fn review() {
    let home = home();
    shell(&home, &format!("review games.pgn {ENGINE} -o shell.pgn"));
    std::fs::remove_dir_all(home.path("cache")).unwrap();
    viewer(&home, "games.pgn", &["review all", "save"]);
    assert!(home.read("shell.pgn").contains("Blunder"));
    assert_eq!(shell(&home, "export games.pgn"), home.read("shell.pgn"));
}

#[test]
fn puzzles() {
    let home = home();
    shell(&home, &format!("puzzles games.pgn --player Berg {ENGINE} -o shell.pgn"));
    viewer(&home, "games.pgn", &["puzzles Berg handout", "viewer.pgn"]);
    assert_eq!(shell(&home, "export viewer.pgn"), home.read("shell.pgn"));
    shell(&home, &format!("puzzles games.pgn --player Berg --every-mistake {ENGINE} -o all.pgn"));
    viewer(&home, "games.pgn", &["puzzles Berg", "mine.pgn"]);
    assert_eq!(shell(&home, "export mine.pgn"), home.read("all.pgn"));
}

#[test]
fn report() {
    let home = home();
    let said = viewer(&home, "games.pgn", &["report Berg", "2", "viewer.html"]);
    assert_same_lines(&shell(&home, "report games.pgn --player Berg"), &said, &['%'], 6);
    shell(&home, "report games.pgn --player Berg -o shell.html");
    assert_eq!(home.read("viewer.html"), home.read("shell.html"));
}

#[test]
fn repertoire() {
    let home = home();
    home.write("e4.pgn", "1. e4 e5 (1... c5 2. Nf3) 2. Nf3 *");
    viewer(&home, "e4.pgn", &["train", "1", "2"]);
    let said = viewer(&home, "games.pgn", &["set reference games.pgn", "repertoire Berg"]);
    let args = "repertoire e4.pgn --side white --games games.pgn --player Berg --reference games.pgn";
    assert_same_lines(&shell(&home, args), &said, &['%', 'W'], 5);
}

#[test]
fn compare() {
    let home = home();
    home.write("new.pgn", GAMES.replace("e6 2. d4", "e6 {French} 2. d4 (2. d3)"));
    let said = viewer(&home, "games.pgn", &["compare new.pgn", "2", "2"]).replace("new.pgn ", "");
    assert_same_lines(&shell(&home, "diff games.pgn new.pgn"), &said, &[':'], 2);
}

#[test]
fn export() {
    let home = home();
    for extension in ["pgn", "json", "svg"] {
        shell(&home, &format!("export games.pgn --game 2 -o shell.{extension}"));
        viewer(&home, "games.pgn", &["game 2", "last", &format!("export viewer.{extension}")]);
        assert_eq!(home.read(&format!("viewer.{extension}")), home.read(&format!("shell.{extension}")));
    }
}

#[test]
fn both_notice_a_file_that_is_cut_short() {
    let home = home();
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    std::io::Write::write_all(&mut zipped, GAMES.repeat(20).as_bytes()).unwrap();
    let zipped = zipped.finish().unwrap();
    home.write("cut.pgn.gz", &zipped[..zipped.len() / 2]);
    assert!(home.run("report cut.pgn.gz --player Berg").err.contains("games before that were read"));
    assert!(viewer(&home, "cut.pgn.gz", &["report Berg"]).contains("games before that were read"));
    assert!(home.run("diff games.pgn cut.pgn.gz").err.contains("not read to its end"));
    assert!(viewer(&home, "games.pgn", &["compare cut.pgn.gz"]).contains("not read to its end"));
}
