//! The command line, as scripts rely on it.

use std::io::Write;

use crate::support::Home;
use serde_json::{Value, json};

const GAMES: &str = "[White \"Réti\"]\n[Date \"1910.01.01\"]\n\n1. Nf3 d5 2. d4 1-0\n\n[White \"Tal\"]\n\n1. d4 d5 2. Nf3 Nf6 0-1\n";
const BROKEN: &str = "[White \"A\"]\n\n1. e4 e5 2. Nf3 Nc6\n3. Bb6 a6 4. Ba4 *\n\n[White \"B\"]\n\n1. d4 *\n";

fn home() -> Home {
    let home = Home::new();
    [("games.pgn", GAMES), ("broken.pgn", BROKEN), ("empty.pgn", ""), ("notes.txt", "Only words.\n")]
        .into_iter()
        .for_each(|(name, text)| home.write(name, text));
    home
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn bad_input_gets_one_line_and_its_status() {
    let home = home();
    let mut rng = fastrand::Rng::with_seed(1);
    home.write("noise.pgn", (0..100_000).map(|_| rng.u8(..)).collect::<Vec<_>>());
    for (args, status, said) in [
        ("missing.pgn", 1, "missing.pgn: no such file"),
        ("show .", 1, "a folder"),
        ("export empty.pgn", 1, "empty"),
        ("check notes.txt", 1, "no PGN game"),
        ("notes.txt", 1, "no PGN game"),
        ("list noise.pgn", 1, "binary data"),
        ("show opera --move 18", 1, "the moves run from 1 to 17"),
        ("games.pgn --game 3", 1, "run from 1 to 2"),
        ("branch opera --ply 0 e5", 1, "1. e5 is illegal"),
        ("fen 8/8/9/8/8/8/8/8", 1, "rank 6"),
        ("review opera --engine ./nothing", 1, "./nothing could not be started"),
        ("list games.pgn --eco Z9", 2, "--eco"),
        ("export games.pgn --game 1 -o games.pgn", 2, "would lose 1 game"),
        ("export opera -o opera.pdf", 2, "cannot write .pdf"),
        ("export opera -o opera.xyz", 2, "give --format"),
        ("branch opera --ply 0 d4 -o opera.docx", 2, "cannot write .docx"),
        ("export opera -o opera.png --append", 2, "cannot add to a picture"),
        ("export opera -o opera.pgn.gz", 2, "it is an archive"),
    ] {
        let ran = home.run(args);
        assert_eq!(
            (ran.status, ran.out.as_str(), ran.err.lines().count()),
            (status, "", 1),
            "{args}: {}",
            ran.err
        );
        assert!(ran.err.contains(said), "{args}: {}", ran.err);
    }
    assert_eq!((home.run("branch opera e4").status, home.read("games.pgn").as_str()), (2, GAMES));
}

#[test]
fn show_and_branch() {
    let home = home();
    assert_eq!(
        home.run("show opera --move 1b --format fen").out,
        "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2\n"
    );
    for (role, movetext) in [
        ("variation", "1. Nf3 d5 (1... c5 2. e4) 2. d4 1-0"),
        ("main", "1. Nf3 c5 (1... d5 2. d4) 2. e4 1-0"),
        ("game", "1. Nf3 c5 2. e4 *"),
    ] {
        assert_eq!(
            home.run(&format!("branch games.pgn --move 1 --as {role} c5 e2e4")).out.lines().last(),
            Some(movetext)
        );
    }
}

#[test]
fn check_points_at_the_fault_and_reads_on() {
    let home = home();
    let ran = home.run("check broken.pgn");
    assert!(
        ran.err.starts_with("broken.pgn:4:4: error: game 1: illegal move 3. Bb6")
            && ran.err.contains("Bb5?\n    3. Bb6 a6 4. Ba4 *\n       ^^^")
    );
    let report = parsed(&home.run("check broken.pgn --json").out);
    assert_eq!(
        (ran.status, &report["games"], &report["plies"], &report["problems"][0]["column"]),
        (1, &json!(2), &json!(5), &json!(4))
    );
    let exported = home.run("export broken.pgn").out;
    assert!(
        exported.contains("Bb6 a6 4. Ba4")
            && home.run_with(&["export", "-"], exported.as_bytes()).out == exported
    );
}

#[test]
fn archives_and_pipes_are_searched_like_files() {
    let home = home();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(GAMES.as_bytes()).unwrap();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in
        ["a.pgn", "b.PGN"].into_iter().zip(GAMES.split_inclusive("1-0")).chain([("readme.txt", "1. h4 *")])
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let frames = GAMES.split_inclusive("1-0").map(|part| zstd::encode_all(part.as_bytes(), 1).unwrap());
    let zstd = frames.collect::<Vec<_>>().join(&b"\x50\x2a\x4d\x18\x01\0\0\0x"[..]);
    for packed in [GAMES.into(), gzip.finish().unwrap(), zip.finish().unwrap().into_inner(), zstd] {
        home.write("packed", &packed);
        for source in ["packed", "packed", "-"] {
            let found = home
                .run_with(&["list", source, "--moves", "d4 d5 Nf3", "--white", "RETI", "--json"], &packed);
            assert_eq!(
                (&parsed(&found.out)["game"], &parsed(&found.out)["ply"], found.status),
                (&json!(1), &json!(3), 0)
            );
            let explored =
                parsed(&home.run_with(&["explore", source, "--moves", "d4 d5 Nf3", "--json"], &packed).out);
            assert_eq!(
                explored["moves"],
                json!([{"san": "Nf6", "games": 1, "white": 0, "draws": 0, "black": 1, "score": 100.0}])
            );
        }
        assert_eq!(
            home.run_with(&["check", "-"], &packed[..packed.len() - 10]).status,
            1,
            "a cut-off source is an error"
        );
    }
}

#[test]
fn a_cut_archive_gives_the_games_before_the_cut() {
    let packed = zstd::encode_all(GAMES.repeat(20_000).as_bytes(), 1).unwrap();
    let ran = Home::new().run_with(&["list", "-", "--count"], &packed[..packed.len() - 20]);
    assert!(
        ran.status == 1 && ran.err.contains("cut short") && ran.out.trim().parse::<usize>().unwrap() > 2000,
        "{}",
        ran.err
    );
}

#[test]
fn review_is_repeatable() {
    let home = home();
    let [first, second] = [(); 2].map(|()| home.run("review reti --engine builtin --nodes 1000 --json").out);
    let review = parsed(&first);
    assert_eq!(
        (&first, &review["moves"][20]["mate"], &review["moves"][0]["san"]),
        (&second, &json!(0), &json!("e4"))
    );
    assert!((1.0..100.0).contains(&review["black"]["accuracy"].as_f64().unwrap()));
}

#[test]
fn pictures_and_pages_follow_the_extension() {
    let home = home();
    for source in ["reti", "dobutsu"] {
        for (name, start) in
            [("a.svg", &b"<svg"[..]), ("a.png", b"\x89PNG"), ("a.gif", b"GIF89a"), ("a.html", b"<!")]
        {
            let place = if name == "a.html" { "" } else { "--ply 2" };
            assert_eq!(home.run(&format!("export {source} {place} -o {name}")).status, 0);
            assert!(std::fs::read(home.path(name)).unwrap().starts_with(start), "{name}");
        }
    }
}

#[test]
fn flip_turns_the_board_from_the_side_that_the_game_asks_for() {
    let home = Home::new();
    home.write("white.pgn", "1. e4 *");
    home.write("black.pgn", "[Orientation \"black\"]\n\n1. e4 *");
    for command in ["show", "export --format svg"] {
        let drawn = |rest: &str| home.run(&format!("{command} {rest}")).out;
        assert_ne!(drawn("black.pgn"), drawn("white.pgn"));
        assert_eq!(drawn("black.pgn"), drawn("white.pgn --flip"));
        assert_eq!(drawn("black.pgn --flip"), drawn("white.pgn"));
    }
}

#[test]
fn plain_mode_steps_jumps_branches_and_saves_in_words() {
    let home = home();
    let said = home.run_with(&["opera", "--plain"], b"\n4b\nboard\ngxf3\nsave mine\nquit\n").out;
    for words in [
        "Move 1, White: pawn e2 to e4.",
        "Move 4, Black: bishop g4 takes knight on f3.",
        "White: king e1; queen d1",
        "Saved mine.pgn",
    ] {
        assert!(said.contains(words), "{words} is not in\n{said}");
    }
    assert!(home.read("mine.pgn").contains("(5. gxf3)") && !said.contains('\x1b'));
}

#[test]
fn sissa_counts_every_grain() {
    let table = Home::new().run("sissa").out;
    assert!(table.starts_with("Case 1: 1.000e+00 (1)\nCase 2: 2.000e+00 (2)\n"));
    assert!(
        table.ends_with(
            "Case 64: 9.223e+18 (9223372036854775808)\nTotal : 1.845e+19 (18446744073709551615)\n"
        )
    );
}

#[test]
fn the_manual_matches_the_program() {
    let home = Home::new();
    assert_eq!(
        home.run("keys").out,
        include_str!("../docs/keys.md").replace('\r', ""),
        "run: plyback keys > docs/keys.md"
    );
    assert!(
        home.run("man").out.contains(".SH \"PLYBACK EXPORT\"")
            && home.run("completions bash").out.contains("--material")
    );
}
