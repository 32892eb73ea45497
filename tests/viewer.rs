//! The real binary on a pseudo-terminal.
#![cfg(unix)]

use crate::support::{BINARY, Home, Terminal};
use portable_pty::CommandBuilder;
use rustix::process::Signal;

#[test]
fn open_jump_branch_save_and_reopen() {
    let home = Home::new();
    let mut viewer = home.view("opera");
    viewer.wait_for("The Opera Game").send("9\r").wait_for("9. Bg5  Black to move");
    viewer.send("Qc7\rO-O-O\r").wait_for("10.O-O-O").send(":q\r").wait_for("Unsaved work");
    viewer.send("c:w mine\r").wait_for("Saved mine.pgn").send("q");
    assert_eq!(viewer.finish(), 0);
    assert!(viewer.is_restored());
    assert_eq!(home.read("mine.pgn"), home.run("branch opera --move 9 Qc7 O-O-O").out);
    home.view("mine.pgn --move 9")
        .wait_for("↑↓ choose")
        .send("\x1b[B\x1b[F")
        .wait_for("10. O-O-O  Black to move");
    home.view("").wait_for("Recent files").send("\r").wait_for("Moves");
}

fn click(viewer: &mut Terminal, (column, row): (usize, usize)) -> &mut Terminal {
    viewer.send(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1))
}

fn place_of(viewer: &Terminal, text: &str) -> (usize, usize) {
    let rows = viewer.parser.screen().rows(0, 80).enumerate();
    rows.filter_map(|(y, row)| Some((row[..row.find(text)?].chars().filter(|&c| c != '\u{fe0e}').count(), y)))
        .next()
        .unwrap()
}

#[test]
fn the_mouse_and_a_resize() {
    let home = Home::new();
    let mut viewer = home.view("opera");
    let listed = place_of(viewer.wait_for("Bg4"), "Bg4");
    click(&mut viewer, listed).wait_for("3... Bg4").send("\x1b[<64;1;1M").wait_for("3. d4  Black");
    let (file, _) = place_of(&viewer, "a    b");
    let row = |rank: char| viewer.parser.screen().rows(0, 2).position(|row| row.starts_with(rank)).unwrap();
    let (from, to) = ((file, row('7')), (file, row('5')));
    click(click(&mut viewer, from), to).wait_for("3... a5");
    viewer.resize(30, 8).wait_for("too small").resize(120, 40).wait_for("3... a5");
}

#[test]
fn the_terminal_is_restored_and_the_work_kept() {
    for signal in [None, Some(Signal::TERM), Some(Signal::HUP)] {
        let home = Home::new();
        let mut viewer = home.view("play");
        viewer.wait_for("White to move").send("e4\re5\r").wait_for("1... e5");
        assert!(!viewer.is_restored());
        home.view("").wait_for("Famous games").wait_until(|other| !other.text().contains("Resume"));
        match signal {
            Some(signal) => viewer.signal(signal),
            None => viewer.send("\x03"),
        };
        assert_eq!((viewer.finish(), viewer.is_restored()), (130, true));
        home.view("").wait_for("Resume").send("\ru:fen\r").wait_for("4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
    }
}

#[test]
fn a_hangup_leaves_no_engine_behind() {
    let home = Home::new();
    home.write("hang", "#!/bin/sh\nwhile read -r word rest; do case $word in uci) echo uciok;; isready) echo readyok;;\ngo) echo $$ > pid; echo 'info depth 7 score cp 1 pv e2e4'; exec sleep 600;; esac; done\n");
    // The engine's script is made executable by the shell, so no fork of this test holds it open.
    let script = "cp hang engine; chmod +x engine; exec \"$0\" opera --engine ./engine";
    let mut viewer =
        home.terminal(CommandBuilder::from_argv(["sh", "-c", script, BINARY].map(Into::into).into()), 80, 24);
    viewer.wait_for("Moves").send("i").wait_for("depth 7").signal(Signal::HUP).finish();
    let engine = rustix::process::Pid::from_raw(home.read("pid").trim().parse().unwrap()).unwrap();
    assert!(rustix::process::test_kill_process(engine).is_err());
}

#[test]
fn a_full_disk_loses_nothing() {
    let home = Home::new();
    let original = "[Event \"filler\"]\n1. d4 *\n\n".repeat(2000);
    home.write("big.pgn", &original);
    let limited = ["sh", "-c", "ulimit -f 16; exec \"$0\" big.pgn --game 1", BINARY];
    let mut viewer = home.terminal(CommandBuilder::from_argv(limited.map(Into::into).into()), 80, 24);
    viewer
        .wait_for("White to move")
        .send("e4\r:w\r")
        .wait_for("written: the disk is")
        .wait_for("another name");
    assert_eq!(home.read("big.pgn"), original);
}

#[test]
fn pictures_come_only_when_the_terminal_answers_and_yield_to_dialogs() {
    let home = Home::new();
    let mut viewer = home.view("opera");
    let images = |viewer: &Terminal| viewer.raw.windows(5).filter(|bytes| bytes == b"_Ga=T").count();
    assert_eq!(images(viewer.wait_for("♜")), 0);
    viewer.send("\x1b_Gi=31;OK\x1b\\\x1b[?62c").wait_until(|viewer| images(viewer) == 64);
    assert_eq!(images(viewer.send("\x1b[C").wait_for("1. e4  Black")), 66);
    assert!(viewer.send("?").wait_for("Stepping").raw.windows(5).any(|bytes| bytes == b"_Ga=d"));
}

#[test]
fn text_from_a_file_never_reaches_the_terminal_as_codes() {
    let home = Home::new();
    home.write("evil.pgn", "[White \"\x1b]0;owned\x07\"]\n{\x1b[5m\u{9b}5m} 1. e4 \x1b[5m *");
    let mut viewer = home.view("evil.pgn");
    viewer.wait_for("owned").send("\x1b[F").wait_for("Not read");
    let printed = ["check", "export", "list", "show", "export --format json"]
        .map(|command| home.run(&format!("{command} evil.pgn")));
    for text in printed
        .into_iter()
        .map(|ran| ran.out + &ran.err)
        .chain([String::from_utf8_lossy(&viewer.raw).into_owned()])
    {
        assert!(!text.contains("\x1b]0") && !text.contains("\x1b[5m") && !text.contains('\u{9b}'));
    }
}

/// Kills the viewer at a seeded point of a run of moves and saves.
#[test]
fn kill_9_leaves_a_whole_file_and_every_drawn_move() {
    let others = "[Event \"other\"]\r\n\r\n1.d4 d5 {untouched} *\r\n\r\n".repeat(3000);
    let moves = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7"
        .split(' ')
        .collect::<Vec<_>>();
    let is_drawn = |viewer: &Terminal, ply: usize| {
        let label =
            format!("{}{} {}  ", ply.div_ceil(2), if ply % 2 == 1 { "." } else { "..." }, moves[ply - 1]);
        viewer.parser.screen().rows(0, 80).nth(1).unwrap().contains(&label)
    };
    for seed in 0..8 {
        let (home, mut rng) = (Home::new(), fastrand::Rng::with_seed(seed));
        home.write("club.pgn", format!("[Event \"mine\"]\r\n\r\n*\r\n\r\n{others}"));
        let mut viewer = home.view("club.pgn --game 1");
        viewer.wait_for("White to move");
        let seen = rng.usize(1..moves.len() - 4);
        for (ply, text) in (1..).zip(&moves[..seen + 4]) {
            viewer.send(&format!("{text}\r{}", if rng.u8(..3) == 0 { "\x13" } else { "" }));
            if ply <= seen {
                viewer.wait_until(|viewer| is_drawn(viewer, ply));
            }
        }
        // Not a wait for anything: it only varies where the kill lands.
        std::thread::sleep(std::time::Duration::from_micros(rng.u64(..40_000)));
        viewer.signal(Signal::KILL).finish();
        let drawn = (seen..=seen + 4).rev().find(|&ply| is_drawn(&viewer, ply)).unwrap_or(seen);
        assert!(home.read("club.pgn").ends_with(&format!("*\r\n\r\n{others}")), "seed {seed}");
        assert_eq!(home.run("check club.pgn").status, 0);
        let mut next = home.view("club.pgn --game 1");
        if next.wait_for("Moves").text().contains("Resume") {
            next.send("\r").wait_for("Resumed").send(":w! kept.pgn\r").wait_for("Saved");
        } else {
            next.send(":w! kept.pgn\r").wait_for("Saved");
        }
        let kept: serde_json::Value =
            serde_json::from_str(&home.run("export kept.pgn --game 1 --format json").out).unwrap();
        let kept: Vec<_> =
            kept["moves"].as_array().unwrap().iter().map(|m| m["san"].as_str().unwrap()).collect();
        assert!(kept.len() >= drawn && moves.starts_with(&kept), "seed {seed}: {drawn} drawn, {kept:?} kept");
    }
}
