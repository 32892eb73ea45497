mod meaning;
mod sent;

use fastrand::Rng;
use proptest::prelude::*;
use strum::VariantArray;

use super::{testing::*, *};
use crate::{
    game::{Edit, Game, Notes, SnapshotId},
    rules::{Language, Notation, Play, Style},
};

fn read_bytes(bytes: &[u8], batch_bytes: usize) -> (Vec<Reading>, Vec<Problem>) {
    let (mut readings, mut skipped) = (Vec::new(), Vec::new());
    for batch in Batches::new(bytes).of_size(batch_bytes).flatten() {
        for piece in &batch.pieces {
            match piece.kind {
                PieceKind::Skipped => skipped.extend(Reader::default().skipped(&batch, piece)),
                _ => readings.push(Reader::default().read(&batch, piece).clone()),
            }
        }
    }
    (readings, skipped)
}

fn games(text: &str) -> Vec<String> {
    read_text(text).iter().map(|reading| movetext(&reading.game)).collect()
}

fn messages(text: &str) -> Vec<String> {
    let problems = read_text(text).into_iter().flat_map(|reading| reading.problems);
    problems.map(|problem| format!("{}:{} {}", problem.line, problem.column, problem.message)).collect()
}

fn contents(game: &Game) -> Vec<(Option<Play>, usize, Notes)> {
    game.all().map(|id| (game[id].played(), game[id].children().len(), game[id].notes().clone())).collect()
}

#[test]
fn untidy_movetext_gives_the_clean_game() {
    for untidy in [
        "1.e4 e5 2.Nf3 Nc6 1-0",
        "1. e2-e4, e7-e5; \n2. Ng1-f3, Nb8-c6. 1:0",
        "1 e4 e5 2 ♘f3 ♞c6 1 - 0",
        "1) e4 e5\n2) nf3 nc6 1–0",
        "1.\ne4\n1...\ne5\n\n2.\u{a0}Cf3 2… Cc6\n\n1-0\u{1a}",
        "1. e4 e5 2. ♘ f3 ♞ c6 (1-0)",
        "1. e4 e5 2. N f3 N c6 1-0\n\n* * *\n",
        "1. Pe4 Pe5 2. Nf3 Nc6 1-0",
        "\te2e4 e7e5 g1f3 b8c6 1-0 1-0",
        "Club night\n=====\n\n  1. e4 e5 2. Sf3 Sc6 1-0\n\n*** The end ***",
    ] {
        assert_eq!(games(untidy), ["1. e4 e5 2. Nf3 Nc6 1-0"], "{untidy}");
        assert_eq!(messages(untidy), [""; 0], "{untidy}");
    }
}

#[test]
fn signs_become_nags_and_stay_with_their_move_as_spaces_do() {
    for (text, clean) in [
        (
            "1. e4!? e5⩲ 2. Qh5+/- g6?? +− 3. Qxe5+! N",
            "1. e4 $5 e5 $14 2. Qh5 $16 g6 $4 $18 3. Qxe5+ $1 $146 *",
        ),
        ("1. e4+- e5+= 2. Nf3--+ Nc6+-- =-=", "1. e4 $18 e5 $14 2. Nf3 $21 Nc6 $20 1/2-1/2"),
        (
            "1. e4 ($2 1. d4) (⌓1. c4) (!) {a {b} c}",
            "1. e4 $1 {a [%lbrace]b[%rbrace] c} (1. d4 $2) (1. c4 $142) *",
        ),
        (
            "[FEN \"4k3/P7/8/3pP3/8/8/8/4K2R w K d6\"] 1. e5 x d6 e. p. Kd7 2. a8 =R Kxd6 3. 00",
            "1. exd6 Kd7 2. a8=R Kxd6 3. O-O *",
        ),
        ("1. d4 {oops d5 1-0", "1. d4 {[%unread] [%lbrace]oops d5 1-0} *"),
    ] {
        assert_eq!(games(text), [clean]);
    }
}

#[test]
fn games_part_where_a_reader_would_part_them() {
    for (text, count) in [
        ("1. e4 e5 2. d4\n1. d4 d5", 2),
        ("1. e4\n1. ... e5", 1),
        ("1. e4 e5 1-0 1. d4 d5 0-1", 2),
        ("1. e4 e5 1-0 2. d4", 1),
        ("[Event \"a\"]\n[White \"b\"]\n[Event \"c\"]\n[White \"d\"]", 2),
        ("[White \"b\"]\n\n[White \"d\"]\n\n1. e4", 2),
        ("[Event \"a\"]\n1. e4 {open\n\n[Event \"b\"]\n1. d4 {closed} *", 2),
        ("[Event \"a\"] 1. e4 *[Event \"b\"] 1. d4 *", 2),
        ("1. e4 openings for beginners\n\n[Event \"a\"]\n1. e4 *", 1),
        ("[Event \"a\"]\n1. e4\n\nRound two\n\n[Event \"b\"]\n1. d4", 2),
        ("1. e4 openings\n[Event \"a\"]\n1. e4 *", 1),
        ("Nothing but words.\n{and braces}", 0),
    ] {
        assert_eq!(games(text).len(), count, "{text}");
    }
}

#[test]
fn odd_tags_are_read() {
    for (tag, value) in [
        ("[Event “Club”]", "Club"),
        ("[ event 'Club' ]", "Club"),
        ("[Event Club night]", "Club night"),
        ("[Event\"Club\"", "Club"),
        ("[Event \"Club\n night\"]", "Club  night"),
        ("[Event \"C:\\\"] [Site \"x\"]", "C:\\"),
        ("[Event \"a\u{1b}[2Jb\"]", "a␛[2Jb"),
    ] {
        let game = game(&format!("{tag}\n\n1. e4 *"));
        assert_eq!((game.tags.get("Event"), movetext(&game).as_str()), (Some(value), "1. e4 *"), "{tag}");
    }
}

#[test]
fn doubtful_readings_are_never_silent() {
    for (text, said) in [
        ("1. e4 e5 3. Nf3", "1:13 'Nf3' is numbered 3. but is White's move 2"),
        ("1. e4 e5 2. Nxf3", "1:13 'Nxf3' captures nothing"),
        ("1. e4 e5 2. Re2", "1:13 'Re2' and the rest were read in Spanish letters"),
        (
            "1. e4 e5 2. Pf3 Pc6 3. De2",
            "1:13 'Pf3' and the rest were read in Dutch letters; Spanish letters also play",
        ),
        ("1. e4 {oops e5 2. d4 {ok} e5", "1:7 this comment holds another '{'"),
        ("1. e4 N\nf6", "1:7 'N f6' was read as a novelty sign"),
        ("1. d4 Pf6 2. c4", "1:7 'Pf6' and the rest were read in Dutch letters; English letters also play"),
        ("1. e4 e5 2. Bc4 Bc5 3. Sf3", "1:24 unreadable move 3. Sf3"),
        ("1. e4 1-0 0-1", "1:11 a second result"),
        ("1. e4 e5; 2. Nf3 Nc6\n*", "1:9 ';' makes a comment"),
        ("[Variant \"Duck\"]\n1. e4", "1:11 unknown variant 'Duck'"),
        (
            "1. e4 e5\r2. Nf3 Nc6\r3. Bb6 a6 4. Ba4",
            "3:4 illegal move 3. Bb6: no white bishop can reach b6; did you mean Bb5?",
        ),
    ] {
        assert!(
            messages(text).first().is_some_and(|message| message.starts_with(said)),
            "{:?}",
            messages(text)
        );
    }
}

#[test]
fn the_unread_rest_survives_and_can_be_taken_up() {
    let written = to_pgn(&game("1. e4 e5 2. Cf3 Cc6 3. Ab6! {pin} (3. d4) a6 4. Aa4 1-0"));
    assert_eq!(to_pgn(&game(&written)), written);
    let mut broken = game(&written);
    let (fault, play) = (broken.end(), suggested_repair(&broken, broken.end()).unwrap());
    assert_eq!(take_up_unread(&mut Edit::new(&mut broken), fault, play).stopped, None);
    assert_eq!(movetext(&broken), "1. e4 e5 2. Nf3 Nc6 3. Bb5 $1 {pin} (3. d4) 3... a6 4. Ba4 1-0");
}

#[test]
fn replacing_a_move_points_out_where_the_rest_stops() {
    let mut game = game("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6");
    let (first, play) =
        (game.main_line().nth(1).unwrap(), game.start().parse_move("d4", Language::English).unwrap());
    let stopped = replace_move(&mut Edit::new(&mut game), first, play).stopped;
    assert!(stopped.unwrap().starts_with("illegal move 3. Bb5"));
    assert_eq!(movetext(&game), "1. d4 e5 2. Nf3 Nc6 {[%unread] Bb5 a6} *");
}

#[test]
fn a_game_past_a_limit_is_refused_and_the_next_is_read() {
    let next = "\n\n[Event \"next\"]\n\n1. d4 *\n";
    let padding = "x".repeat(limits::GAME_BYTES + 100_000);
    for body in [
        "1. e4 ".to_owned() + &"(".repeat(1_000_000),
        format!("1. e4 {{{padding}}} *"),
        format!("[Site \"{padding}\"]"),
    ] {
        let readings = read_text(&format!("[Event \"huge\"]\n{body}{next}"));
        assert!(readings[0].refused && readings[0].problems[0].message.contains("limit"));
        assert_eq!((readings.len(), movetext(&readings[1].game).as_str()), (2, "1. d4 *"));
    }
}

#[test]
fn a_hundred_thousand_moves_and_deep_nesting_are_fine() {
    let long = "Nf3 Nf6 Ng1 Ng8 ".repeat(25_000);
    assert_eq!(game(&to_pgn(&game(&long))).main_line().count(), 100_001);
    let deep = format!("Nf3 {}{}", "(Nf3 Nf6 (Nf6 Ng1 (Ng1 Ng8 (Ng8 Nf3 ".repeat(2_000), ")".repeat(8_000));
    assert_eq!(game(&to_pgn(&game(&deep))).all().count(), 16_002);
}

#[test]
fn a_game_saved_in_version_1_opens_whole() {
    let saved = include_str!("../../../tests/fixtures/saved-v1.pgn");
    let game = game(saved);
    let notes: Vec<_> = game.all().map(|id| game[id].notes()).collect();
    assert_eq!(
        (notes[1].prose().as_str(), notes[2].prose_before().as_str()),
        ("A brace: }\nand a second line", "Now")
    );
    assert_eq!((notes[4].unread(), notes[5].command("ended")), (Some("Ke3 d6"), Some("Black resigns")));
    assert_eq!(to_pgn(&game), saved);
}

#[test]
fn every_sample_reads_cleanly_and_says_who_wrote_its_notes() {
    for (name, text) in SAMPLES {
        assert_eq!(messages(text), [""; 0], "{name}");
        assert!(game(text)[SnapshotId::ROOT].notes().prose().contains("model-written"), "{name}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn random_trees_survive_every_notation(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let original = random_game(&mut rng);
        for &notation in Notation::VARIANTS {
            let style = Style { notation, language: *rng.choice(Language::VARIANTS).unwrap() };
            let mut written = String::new();
            write_game(&original, style, &mut written);
            let read = read_text(&written);
            prop_assert_eq!(read.len(), 1, "{}", written);
            prop_assert!(read[0].problems.is_empty(), "{:?}\n{}", read[0].problems, written);
            prop_assert_eq!(contents(&read[0].game), contents(&original), "{}", written);
            prop_assert_eq!(to_pgn(&read[0].game), to_pgn(&original));
            prop_assert!(written.split_once("\n\n").unwrap().1.lines().all(|line| line.chars().count() < 80));
        }
    }

    #[test]
    fn batch_size_never_changes_the_games(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let text: String = (0..12).map(|_| SAMPLES[rng.usize(..SAMPLES.len())].1.replace('}', ["}", "}", "}", ""][rng.usize(..4)])).collect();
        let outline = |size| {
            let readings = read_bytes(text.as_bytes(), size).0.into_iter();
            readings.map(|r| (r.game.id_bound(), r.problems.iter().map(|p| (p.line, p.column)).collect::<Vec<_>>())).collect::<Vec<_>>()
        };
        prop_assert_eq!(outline(rng.usize(16..6000)), outline(1 << 20));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn mutated_files_never_panic_or_lose_a_move_unreported(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let original = game(SAMPLES[rng.usize(..SAMPLES.len())].1);
        let mut bytes = to_pgn(&original).into_bytes();
        // Insertions only: deleting the last move, or starting a `;` or `%` line, leaves a valid file.
        for _ in 0..rng.usize(1..4) {
            let noise: [&[u8]; 20] = [
                b"(", b")", b"{", b"}", b"[", b"]", b"\"", b"\n\n", b"\r", b"1-0", b"*", b"\xff", b"\0", b"$", b"x",
                "½".as_bytes(), "“".as_bytes(), b"\xe2", b"\\", b"[Event \"",
            ];
            let at = rng.usize(..bytes.len());
            bytes.splice(at..at, noise[rng.usize(..noise.len())].iter().copied());
        }
        let (readings, skipped) = read_bytes(&bytes, 1 << 16);
        let moves: usize = readings.iter().map(|reading| reading.game.all().count() - 1).sum();
        let reported = !skipped.is_empty() || readings.iter().any(|reading| !reading.problems.is_empty());
        let fenced = readings.iter().flat_map(|r| r.game.all().map(|id| r.game[id].notes())).map(|n| n.after.len() + n.before.len()).sum::<usize>()
            > original.all().map(|id| original[id].notes()).map(|n| n.after.len() + n.before.len()).sum();
        prop_assert!(reported || fenced || moves + 1 >= original.id_bound(), "{}", String::from_utf8_lossy(&bytes));
        for reading in readings {
            let written = to_pgn(&reading.game);
            prop_assert_eq!(to_pgn(&game(&written)), written);
        }
    }
}
