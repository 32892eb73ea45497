//! The real binary on pseudo-terminals that are slow, wrapped or not what their variables say.
#![cfg(unix)]

use crate::support::{BINARY, Home, Terminal};
use portable_pty::CommandBuilder;

/// Runs a shell script, in which `$0` is the binary.
fn run_script(home: &Home, script: &str) -> Terminal {
    home.terminal(CommandBuilder::from_argv(["sh", "-c", script, BINARY].map(Into::into).into()), 80, 24)
}

fn has_written(viewer: &Terminal, bytes: &str) -> bool {
    String::from_utf8_lossy(&viewer.raw).contains(bytes)
}

#[test]
fn split_keys_and_alt_chords_stay_inside_a_comment() {
    let home = Home::new();
    home.write("game.pgn", "1. e4 *\n");
    let mut viewer = home.view("game.pgn --ply 1");
    viewer.wait_for("Moves").send(";");
    viewer.send("one wrong\x1b\x7fquiet mve").wait_for("one quiet mve");
    // Once the letter before it shows, the first half of the arrow key has been read alone.
    viewer.send("s\x1b[").wait_for("mves").send("D\x1b[D\x1b[Do").wait_for("one quiet moves");
    viewer.send("\x13").wait_for("unsaved").send("\x13").wait_for("Saved");
    assert!(home.read("game.pgn").contains("one quiet moves"));
}

#[test]
fn a_lone_escape_is_the_esc_key() {
    Home::new().view("opera").wait_for("Moves").send("\x1b").wait_for("Continue");
}

#[test]
fn ctrl_z_stops_a_wrapper_script_too() {
    let home = Home::new();
    home.write("wrapper", "\"$1\" opera\necho wrapper ended\n");
    let script = "set -m; sh wrapper \"$0\"; stty -a > modes; echo back at the prompt; fg";
    let mut viewer = run_script(&home, script);
    viewer.wait_for("Moves").send("\x1a");
    viewer.wait_until(|viewer| has_written(viewer, "back at the prompt"));
    assert!(home.read("modes").split_whitespace().any(|mode| mode == "icanon"));
    viewer.wait_for("Moves").send("\x1b[C").wait_for("1. e4  Black").send(":q\r");
    assert_eq!(viewer.finish(), 0);
    assert!(has_written(&viewer, "wrapper ended") && viewer.is_restored());
}

#[test]
fn a_variable_inherited_through_tmux_leaves_the_board_in_text() {
    for sign_of_tmux in ["TMUX=none TMUX_PANE=", "TMUX="] {
        let home = Home::new();
        let script = format!("{sign_of_tmux} PATH= LC_TERMINAL=iTerm2 exec \"$0\" opera");
        let mut viewer = run_script(&home, &script);
        viewer.wait_for("Moves").send("\x1bP>|tmux 3.4\x1b\\\x1b[>84;0;0c\x1b[6;19;9t\x1b[?1;2;4c\x1b[C");
        assert!(viewer.wait_for("1. e4  Black").text().contains('♜'));
        assert!(!has_written(&viewer, "\x1b]1337") && !has_written(&viewer, "\x1bP"));
    }
}
