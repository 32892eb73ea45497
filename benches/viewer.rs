//! Times the real binary on a pseudo-terminal, from a key's write to the end of its frame.
//!
//! `cargo bench` runs it. With `GAMES` naming a large PGN file, it times the list and explorer too.

#[path = "../tests/support/mod.rs"]
mod support;

use std::time::{Duration, Instant};

use shakmaty::{Chess, Move, Position, san::San};
use support::{Home, Terminal};

const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let milliseconds = |share: usize| times[(times.len() - 1) * share / 100].as_secs_f64() * 1e3;
    println!("{what:<52} median {:>7.2} ms   95% {:>7.2} ms", milliseconds(50), milliseconds(95));
}

/// Lets what runs after the first frame finish, so that its frame is not taken for a key's.
fn rested(viewer: &mut Terminal) -> &mut Terminal {
    std::thread::sleep(Duration::from_millis(400));
    viewer.catch_up()
}

fn timed(viewer: &mut Terminal, keys: &[&str], count: usize) -> Vec<Duration> {
    let press = |key: &&str| {
        viewer.catch_up();
        let sent = Instant::now();
        viewer.send(key).frame().saturating_duration_since(sent)
    };
    keys.iter().cycle().take(count).map(press).collect()
}

fn first_frames(home: &Home, args: &str, count: usize) -> Vec<Duration> {
    (0..count)
        .map(|_| home.view_at(args, 200, 60))
        .map(|mut viewer| viewer.frame() - viewer.started)
        .collect()
}

fn process_file(viewer: &Terminal, name: &str) -> String {
    std::fs::read_to_string(format!("/proc/{}/{name}", viewer.pid())).unwrap_or_default()
}

fn stepping(home: &Home) {
    report("first frame", first_frames(home, "opera", 30));
    home.write("long.pgn", "Nf3 Nf6 Nc3 Nc6 Ng1 Ng8 Nb1 Nb8 ".repeat(630));
    for (what, args, target) in [
        ("half-move 5", "long.pgn --ply 1", "3"),
        ("half-move 5,000", "long.pgn --ply 4996", "2500b"),
        ("a middlegame, from the start", "kasparov", "24"),
    ] {
        let mut viewer = home.view_at(args, 200, 60);
        viewer.wait_for("Moves").send(&format!("{target}\r"));
        report(&format!("jump at 200x60: {what}"), timed(rested(&mut viewer), &["\x7f", "\x0e"], 400));
    }
    let mut viewer = home.view_at("dobutsu", 200, 60);
    report("step in Dōbutsu at 200x60", timed(rested(&mut viewer), &[RIGHT, RIGHT, LEFT, LEFT], 400));
    let ticks = |viewer: &Terminal| {
        process_file(viewer, "stat")
            .split(' ')
            .skip(13)
            .take(2)
            .map(|ticks| ticks.parse::<u64>().unwrap())
            .sum::<u64>()
    };
    let before = ticks(rested(&mut viewer));
    std::thread::sleep(Duration::from_secs(3));
    println!("processor ticks in 3 idle seconds: {}", ticks(&viewer) - before);
}

/// A tree of 50,000 random moves, with a comment on every tenth.
fn repertoire() -> String {
    fn grow(position: &Chess, plies: usize, rng: &mut fastrand::Rng, pgn: &mut String) {
        let moves = position.legal_moves();
        if plies == 0 || moves.is_empty() {
            return;
        }
        let first = rng.usize(..moves.len());
        let write = |chosen: Move, rng: &mut fastrand::Rng, pgn: &mut String| {
            *pgn += &format!("{} ", San::from_move(position, chosen));
            if rng.u8(..10) == 0 {
                *pgn += "{A plan that is worth a sentence of its own, and a little more.} ";
            }
            position.clone().play(chosen).unwrap()
        };
        let after = write(moves[first], rng, pgn);
        if plies.is_multiple_of(2) && plies > 5 && moves.len() > 1 {
            *pgn += "( ";
            let other = write(moves[(first + 1) % moves.len()], rng, pgn);
            grow(&other, plies - 1, rng, pgn);
            *pgn += ") ";
        }
        grow(&after, plies - 1, rng, pgn);
    }
    let mut pgn = String::new();
    grow(&Chess::default(), 29, &mut fastrand::Rng::with_seed(1), &mut pgn);
    pgn + "*"
}

fn reading() {
    let pgn = repertoire();
    for (what, keys) in [("columns", ""), ("text", "#"), ("text, folded", "#)")] {
        let home = Home::new();
        home.write("repertoire.pgn", &pgn);
        let mut viewer = home.view_at("repertoire.pgn --ply 1", 200, 60);
        viewer.wait_for("Moves").send(keys);
        let steps = timed(rested(&mut viewer), &[[RIGHT; 20], [LEFT; 20]].concat(), 400);
        report(&format!("step in a large repertoire at 200x60: {what}"), steps);
    }
}

fn editing() {
    let long = "Nf3 Nf6 Ng1 Ng8 ".repeat(25_000);
    for (what, pgn, ply) in [
        ("an ordinary game", &Home::new().run("export kasparov").out, 40),
        ("early in 100,000 moves", &long, 40),
        ("late in 100,000 moves", &long, 99_990),
    ] {
        let home = Home::new();
        home.write("game.pgn", pgn);
        let mut viewer = home.view_at(&format!("game.pgn --ply {ply}"), 200, 60);
        viewer.wait_for("Moves").send("h3\r:comment a\r");
        // A comment and a move are undone and redone.
        let edits = timed(rested(&mut viewer), &["u", "u", "\x12", "\x12"], 100);
        report(&format!("edit with its journal: {what}"), edits);
    }
}

fn reviewing(home: &Home) {
    let mut viewer = home.view_at("kasparov --move 20", 200, 60);
    viewer.wait_for("Moves").send("v").wait_for("Reviewing");
    report("step while a review runs", timed(rested(&mut viewer), &[RIGHT, LEFT], 400));
    drop(viewer);
    // The shell's `times` tells the processor time of the engine that it ran.
    home.write("engine", format!("#!/bin/sh\nPATH=$PATH:/usr/games\nif command -v stockfish >/dev/null; then stockfish; else '{}' uci; fi\ntimes >> times\n", support::BINARY));
    std::process::Command::new("chmod").arg("+x").arg(home.path("engine")).status().unwrap();
    let began = Instant::now();
    assert_eq!(home.run("review kasparov --engine ./engine").status, 0);
    let (wall, cores) = (began.elapsed().as_secs_f64(), std::thread::available_parallelism().unwrap().get());
    let seconds = |time: &str| {
        time.trim_end_matches('s')
            .split('m')
            .fold(0.0, |total, part| total * 60.0 + part.parse::<f64>().unwrap())
    };
    let own: f64 = home.read("times").split_whitespace().map(seconds).sum();
    println!(
        "review: {wall:.1} s, {:.3} times the engine's own {own:.1} s over {cores} cores",
        wall / (own / cores as f64)
    );
}

fn searching(home: &Home, games: &str) {
    report("first rows of the list, no index", first_frames(home, games, 10));
    let mut viewer = home.view_at(&format!("{games} --game 1"), 200, 60);
    viewer
        .wait_for("Moves")
        .send(":paste 1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Be3 e5 7. Nb3 Be6 *\ro");
    let has_answer = |viewer: &Terminal| {
        viewer.text().lines().any(|line| line.contains("Explorer") && line.contains(" game"))
    };
    viewer.wait_until(has_answer);
    // The explorer remembers its answers until it is closed, so it is closed before each step that should be new.
    let mut step = |key, looked_for: Option<u64>| {
        if let Some(milliseconds) = looked_for {
            rested(viewer.send("o")).send("o").wait_until(has_answer);
            std::thread::sleep(Duration::from_millis(milliseconds));
        }
        let before = viewer.catch_up().text();
        let sent = Instant::now();
        viewer.send(key);
        std::iter::repeat_with(|| (viewer.frame(), has_answer(&viewer) && viewer.text() != before))
            .find(|&(_, is_there)| is_there)
            .unwrap()
            .0
            - sent
    };
    let keys = [[RIGHT; 14], [LEFT; 14]].concat();
    for (what, looked_for) in [
        ("to a new position, after a look of 0.1 s", Some(100)),
        ("to a new position, at once", Some(0)),
        ("to and fro, at once", None),
    ] {
        report(
            &format!("explorer step {what}"),
            keys.repeat(2).into_iter().map(|key| step(key, looked_for)).collect(),
        );
    }
    viewer.send("ol\t\t").wait_for("White↑").wait_until(|viewer| !viewer.text().contains("searching"));
    println!(
        "after exploring and sorting, {}",
        process_file(&viewer, "status").lines().find(|line| line.starts_with("VmHWM")).unwrap_or_default()
    );
}

fn exporting(home: &Home) {
    let export = |_| {
        let began = Instant::now();
        home.run("export octopus -o a.gif");
        began.elapsed()
    };
    report("GIF of 80 half-moves, whole process", (0..5).map(export).collect());
    println!("its size: {} kB", home.path("a.gif").metadata().unwrap().len() / 1000);
}

fn main() {
    let home = Home::new();
    stepping(&home);
    reading();
    editing();
    reviewing(&home);
    exporting(&home);
    if let Ok(games) = std::env::var("GAMES") {
        searching(&home, &games);
    }
}
