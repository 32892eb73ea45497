//! `-o` and `--append` never lose what a file holds.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::mpsc,
    time::Duration,
};

use crate::support::{BINARY, Home};

const GAMES: &str =
    "[White \"A\"]\n\n1. e4 e5 *\n\n[White \"B\"]\n\n1. d4 d5 *\n\n[White \"C\"]\n\n1. c4 *\n";

fn home() -> Home {
    let home = Home::new();
    fs::create_dir(home.path("games")).unwrap();
    home.write("games/a.pgn", GAMES);
    home
}

fn command(home: &Home, args: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(args.split_whitespace()).current_dir(home.path("")).stderr(Stdio::piped());
    for variable in ["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"] {
        command.env(variable, home.path(variable));
    }
    command
}

fn names(home: &Home) -> Vec<String> {
    let entries = fs::read_dir(home.path("games")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_source_is_known_on_standard_input_and_through_a_pipe() {
    let home = home();
    let mut redirected = command(&home, "export - --game 1 -o games/a.pgn");
    redirected.stdin(File::open(home.path("games/a.pgn")).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    let long = GAMES.repeat(20_000);
    home.write("games/long.pgn", &long);
    for (args, text) in [
        ("export - --game 1 -o games/a.pgn", GAMES),
        ("list - -o games/a.pgn", GAMES),
        ("show - -o games/long.pgn", &long),
    ] {
        let ran = home.run_with(&args.split(' ').collect::<Vec<_>>(), text.as_bytes());
        assert!(ran.status == 2 && ran.err.contains("would lose"), "{args}: {}", ran.err);
    }
    assert!(home.read("games/a.pgn") == GAMES && home.read("games/long.pgn") == long);
}

#[cfg(unix)]
#[test]
fn a_source_is_known_through_links() {
    let home = home();
    fs::hard_link(home.path("games/a.pgn"), home.path("hard.pgn")).unwrap();
    std::os::unix::fs::symlink("games/a.pgn", home.path("soft.pgn")).unwrap();
    for link in ["hard.pgn", "soft.pgn"] {
        assert_eq!(home.run(&format!("export games/a.pgn --game 1 -o {link}")).status, 2);
        assert_eq!(home.read(link), GAMES);
    }
    assert_eq!(home.run("export games/a.pgn -o soft.pgn").status, 0);
    assert!(home.path("soft.pgn").is_symlink() && home.read("games/a.pgn").starts_with("[Event"));
}

#[test]
fn text_between_games_and_read_only_files_are_not_replaced() {
    let home = home();
    let with_words = format!("Round one was played on Sunday.\n\n{GAMES}");
    home.write("games/b.pgn", &with_words);
    assert_eq!(home.run("export games/b.pgn -o games/b.pgn").status, 2);
    assert_eq!(home.read("games/b.pgn"), with_words);
    let mut permissions = home.path("games/a.pgn").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(home.path("games/a.pgn"), permissions).unwrap();
    for args in
        ["export opera -o games/a.pgn", "export opera --append -o games/a.pgn", "sissa -o games/a.pgn"]
    {
        let ran = home.run(args);
        assert!(ran.status == 1 && ran.err.contains("it is read-only"), "{args}: {}", ran.err);
    }
    assert_eq!(home.read("games/a.pgn"), GAMES);
    assert_eq!(names(&home), ["a.pgn", "b.pgn"]);
}

#[test]
fn append_keeps_the_bytes_and_takes_the_encoding() {
    let home = home();
    let old = b"[White \"R\xe9ti\"]\r\n\r\n1.Nf3   *";
    home.write("games/old.pgn", old);
    home.write("new.pgn", "[White \"Grünfeld\"]\n\n1. d4 *\n");
    assert_eq!(home.run("export new.pgn --append -o games/old.pgn").status, 0);
    let bytes = fs::read(home.path("games/old.pgn")).unwrap();
    assert!(bytes.starts_with(old) && bytes.ends_with(b"\r\n1. d4 *\r\n"));
    assert!(bytes.windows(4).any(|window| window == b"Gr\xfcn"));
    for _ in 0..2 {
        assert_eq!(home.run("list games/a.pgn --count --append -o counts.txt").status, 0);
    }
    assert_eq!(home.read("counts.txt"), "3\n3\n");
    assert_eq!(home.run("list games/a.pgn --append -o games/a.pgn").status, 2);
    assert_eq!(home.run("list opera --append -o games/a.pgn").status, 2);
}

#[test]
fn writers_that_append_at_once_all_land() {
    let home = home();
    let spawn =
        |_| command(&home, "export games/a.pgn --game 1-2 --append -o games/all.pgn").spawn().unwrap();
    let writers: Vec<_> = (0..5).map(spawn).collect();
    for mut writer in writers {
        assert!(writer.wait().unwrap().success());
    }
    assert_eq!(home.run("list games/all.pgn --count").out, "10\n");
    assert_eq!(names(&home), ["a.pgn", "all.pgn"]);
}

#[cfg(unix)]
mod reviews {
    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// A review of a file into itself that has finished its first game, and has far more to do.
    struct Review {
        child: Child,
        said: mpsc::Receiver<String>,
    }

    impl Review {
        fn start(home: &Home) -> Self {
            let long = home.run("export kasparov").out.repeat(300);
            home.write("games/a.pgn", format!("{GAMES}\n{long}"));
            let args = "review games/a.pgn -o games/a.pgn --engine builtin --nodes 2000";
            let mut child = command(home, args).spawn().unwrap();
            let (sender, said) = mpsc::channel();
            let lines = BufReader::new(child.stderr.take().unwrap()).lines();
            std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
            while !said.recv_timeout(Duration::from_secs(60)).unwrap().starts_with("Game 1") {}
            Self { child, said }
        }

        /// Returns the exit status and the rest of standard error.
        fn end_with(mut self, signal: Signal) -> (Option<i32>, String) {
            kill_process(Pid::from_child(&self.child), signal).unwrap();
            let said = std::iter::from_fn(|| self.said.recv_timeout(Duration::from_secs(60)).ok()).collect();
            (self.child.wait().unwrap().code(), said)
        }
    }

    impl Drop for Review {
        fn drop(&mut self) {
            let _ = self.child.kill();
        }
    }

    #[test]
    fn a_change_meanwhile_keeps_both_versions() {
        let home = home();
        let review = Review::start(&home);
        assert_eq!(home.run("export opera --append -o games/a.pgn").status, 0);
        let theirs = home.read("games/a.pgn");
        let (status, said) = review.end_with(Signal::INT);
        assert!(status == Some(1) && said.contains("The result is in games/a-2.pgn"), "{said}");
        assert!(home.read("games/a.pgn") == theirs && home.read("games/a-2.pgn").contains("[%eval"));
    }

    /// Elsewhere a review whose messages go to a pipe takes itself to be under `nohup`.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_hangup_keeps_the_work_and_every_game() {
        // If the tests run under `nohup` the review would too, but it cannot inherit a handler.
        let hung_up = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
        signal_hook::flag::register(signal_hook::consts::SIGHUP, hung_up).unwrap();
        let home = home();
        assert_eq!(Review::start(&home).end_with(Signal::HUP).0, Some(130));
        assert!(home.read("games/a.pgn").contains("[%eval"));
        assert_eq!(home.run("list games --count").out, "303\n");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_kill_leaves_nothing_behind() {
        let home = home();
        Review::start(&home).end_with(Signal::KILL);
        assert_eq!(names(&home), ["a.pgn"]);
        assert!(home.read("games/a.pgn").starts_with(GAMES));
    }
}

#[cfg(unix)]
#[test]
fn a_signal_in_plain_mode_says_what_became_of_the_work() {
    use std::io::Write;

    use rustix::process::{Pid, Signal, kill_process};

    let home = home();
    // A file in the place of the state folder leaves no room for a journal.
    home.write("XDG_STATE_HOME", "");
    let mut viewer = command(&home, "games/a.pgn --game 3 --plain");
    let mut child =
        viewer.env("TMPDIR", home.path("")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    keyboard.write_all(b"last\ncomment Unsaved words\n").unwrap();
    let (sender, said) = mpsc::channel();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
    while !said.recv_timeout(Duration::from_secs(60)).unwrap().contains("Unsaved words") {}
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    drop(keyboard);
    let last_words = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    let rescued = last_words.split("Your changed games are in ").nth(1).expect(&last_words);
    assert!(home.read(rescued.trim_end().trim_end_matches('.')).contains("Unsaved words"));
}

#[test]
fn a_file_keeps_its_games_moves_and_notes_unless_forced() {
    let home = home();
    let noted = GAMES.replace("e5 *", "e5 {Solid} (1... c5) *");
    for (args, lost) in [
        ("export games/a.pgn --player nobody", "3 games"),
        ("export opera", "3 games"),
        ("export games/a.pgn", "1 move and 1 comment"),
        ("list games/a.pgn", "3 games"),
        ("check games/a.pgn", "3 games"),
    ] {
        home.write("keep.pgn", &noted);
        let ran = home.run(&format!("{args} -o keep.pgn"));
        let says = |words: &str| ran.err.contains(words);
        assert!(ran.status == 2 && says(lost) && says("--append") && says("--force"), "{args}: {}", ran.err);
        assert_eq!(home.read("keep.pgn"), noted);
        assert_eq!(home.run(&format!("{args} -o keep.pgn --force")).status, 0);
        assert!(!home.read("keep.pgn").contains("Solid"));
    }
}

#[test]
fn a_command_can_be_repeated() {
    let home = home();
    home.write("blunder.pgn", "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0");
    for args in [
        "review blunder.pgn --engine builtin --nodes 2000 -o out.pgn",
        "review blunder.pgn --engine builtin --nodes 300 -o out.pgn",
        "export games -o games/all.pgn",
        "list games/a.pgn -o list.txt",
    ] {
        let [first, second] = [(); 2].map(|()| home.run(args));
        assert_eq!((first.status, second.status), (0, 0), "{args}: {}", second.err);
    }
    assert_eq!(home.run("list games/all.pgn --count").out, "3\n");
}

#[test]
fn a_source_that_is_cut_short_replaces_nothing() {
    let home = home();
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    std::io::Write::write_all(&mut zipped, GAMES.repeat(50).as_bytes()).unwrap();
    let zipped = zipped.finish().unwrap();
    home.write("cut.pgn.gz", &zipped[..zipped.len() / 2]);
    let ran = home.run("export cut.pgn.gz -o games/a.pgn");
    assert!(ran.status == 1 && ran.err.contains("not read to its end"), "{}", ran.err);
    assert_eq!(home.read("games/a.pgn"), GAMES);
}

#[test]
fn the_viewer_does_not_save_over_a_byte_that_it_could_not_read() {
    let home = home();
    let bytes = b"[White \"A\xffb\"]\n\n1. e4 *\n";
    for encoding in ["utf-8", "windows-1253"] {
        home.write("odd.pgn", bytes);
        let typed = format!("comment Mine\nsave\n1\n{encoding}.pgn\n");
        let ran = home.run_with(&["odd.pgn", "--plain", "--encoding", encoding], typed.as_bytes());
        assert!(ran.out.contains("garbled for good") && !ran.out.contains("Convert"), "{}", ran.out);
        assert_eq!(fs::read(home.path("odd.pgn")).unwrap(), bytes);
        assert!(home.read(&format!("{encoding}.pgn")).contains("Mine"));
    }
}

#[test]
fn an_encoding_is_converted_only_when_it_is_named() {
    let home = home();
    let czech = b"[White \"Dvo\xf8\xe1k\"]\n\n1. e4 *\n";
    home.write("cz.pgn", czech);
    assert!(home.run("export cz.pgn -o cz.pgn").err.contains("only a guess"));
    assert_eq!(fs::read(home.path("cz.pgn")).unwrap(), czech);
    assert!(home.run("export cz.pgn -o cz.pgn --encoding utf-8").err.contains("garbled for good"));
    home.write("joined.pgn", [czech, "[White \"Réti\"]\n\n1. Nf3 *\n".as_bytes()].concat());
    assert!(home.run("export joined.pgn -o joined.pgn --encoding 1250").err.contains("garbled for good"));
    let named = "export cz.pgn -o cz.pgn --encoding windows-1250";
    assert!(home.run(named).err.contains("is now in UTF-8"));
    assert!(home.run(named).err.contains("without --encoding"));
    assert!(home.read("cz.pgn").contains("Dvořák"));
}
