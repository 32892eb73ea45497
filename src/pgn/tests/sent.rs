//! Games as people send them: from mail, forums, books and scoresheets.

use strum::VariantArray;

use super::*;

const SPANISH: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Kh1 d6 8. Qe2 *";

/// Checks that each text is one game with this movetext, and that nothing is said about it.
fn assert_clean(cases: &[(&str, &str)]) {
    for (text, clean) in cases {
        assert_eq!(games(text), [*clean], "{text}");
        assert_eq!(messages(text), [""; 0], "{text}");
    }
}

fn assert_warned(text: &str, read: &str, said: &str) {
    assert_eq!(games(text), [read], "{text}");
    let messages = messages(text);
    assert!(messages.len() == 1 && messages[0].contains(said), "{text}: {messages:?}");
}

#[test]
fn every_language_is_found_in_either_case() {
    let original = game(SPANISH);
    for &language in Language::VARIANTS {
        let mut written = String::new();
        write_game(&original, Style { language, ..Style::default() }, &mut written);
        let bare = written.split_once("\n\n").unwrap().1;
        assert_clean(&[(bare, SPANISH), (&bare.to_lowercase(), SPANISH), (&bare.to_uppercase(), SPANISH)]);
    }
}

#[test]
fn russian_is_read_with_look_alike_letters_and_in_any_encoding() {
    let text = "1. е4 е5 2. Kf3 Кс6 3. Cb5 а6 4. Са4 Кf6 5. 0-0 Се7 6. Ле1 b5 7. Kph1 d6 8. Фе2";
    let latin_files = "1. e4 e5 2. Кf3 Кc6 3. Сb5 a6 4. Сa4 Кf6 5. O-O Сe7 6. Лe1 b5 7. Крh1 d6 8. Фe2";
    for encoding in [encoding_rs::UTF_8, encoding_rs::WINDOWS_1251] {
        for text in [text, latin_files] {
            let text = format!("[White \"Таль, Михаил\"]\n{text}");
            let (readings, _) = read_bytes(&encoding.encode(&text).0, 1 << 16);
            assert_eq!(movetext(&readings[0].game), SPANISH, "{encoding:?}");
        }
    }
}

#[test]
fn a_small_b_is_a_bishop_only_where_capitals_say_nothing() {
    let before = "1. d4 e6 2. nc3 bb4 3. bd2 bxc3";
    let read = "1. d4 e6 2. Nc3 Bb4 3. Bd2 Bxc3";
    assert_warned(&format!("{before} 4. bxc3"), &format!("{read} 4. bxc3 *"), "may mean Bxc3");
    assert_clean(&[
        (&format!("{before} 4. bxc3 a6 5. b3"), &format!("{read} 4. Bxc3 a6 5. b3 *")),
        ("1. e4 e5 2. b4 a6 3. bb5", "1. e4 e5 2. b4 a6 3. Bb5 *"),
        ("1. E4 e5 2. Nf3", "1. e4 e5 2. Nf3 *"),
    ]);
    assert!(messages("1. e4 b5 2. Nf3 a6 3. bxb5")[0].contains("illegal move 3. bxb5"));
}

#[test]
fn descriptive_notation_is_read() {
    let opera = "1. P-K4 P-K4 2. Kt-KB3 P-Q3 3. P-Q4 B-Kt5? 4. PxP BxKt 5. QxB PxP 6. B-QB4 Kt-KB3 7. Q-QKt3 Q-K2 \
                 8. Kt-B3 P-B3 9. B-KKt5 P-Kt4 10. KtxP PxKt 11. BxKtP ch QKt-Q2 12. Castles QR R-Q sq 13. RxKt RxR \
                 14. R-Q1 Q-K3 15. BxR ch KtxB 16. Q-Kt8ch! KtxQ 17. R-Q8 mate 1-0";
    let sample = game(SAMPLES[0].1);
    let read = game(opera);
    assert_eq!(read.plays_to(read.end()), sample.plays_to(sample.end()));
    assert_eq!(messages(opera), [""; 0]);
    assert_clean(&[
        ("1. P - K4 P - Q4 2. P x P (2. P-K5) Q x P", "1. e4 d5 2. exd5 (2. e5) 2... Qxd5 *"),
        ("1. p-k4 p-k4 2. n-b3 n-qb3 3. nxp", "1. e4 e5 2. Nf3 Nc6 3. Nxe5 *"),
    ]);
    assert_warned("1. N-B3", "1. Nc3 *", "may mean Nf3");
    assert!(messages("1. P-K4 P-K4 2. P-K5")[0].contains("illegal move 2. P-K5"));
}

#[test]
fn dashes_are_a_null_move_a_rule_or_part_of_a_move() {
    assert_clean(&[
        ("1. e4 --- 2. d4", "1. e4 -- 2. d4 *"),
        ("1. --- e5 2. ---- d5", "1. -- e5 2. -- d5 *"),
        ("1. e4 e5 2.\n---\nd5", "1. e4 e5 2. -- d5 *"),
        ("1. e4 {good} 1. --- e5", "1. e4 {good} 1... e5 *"),
        ("1. e4 — 2. d4 {strong} – 3. c4 - 4. Nf3", "1. e4 -- 2. d4 {strong} 2... -- 3. c4 -- 4. Nf3 *"),
        ("1. e4 e5 — 2. d4", "1. e4 e5 2. d4 *"),
        ("1. e4 - e5 2. Nf3 - Nc6", "1. e4 e5 2. Nf3 Nc6 *"),
        ("1. e2 – e4 e7- e5 2. Sg1 -f3 d7 - d5 3. e4 : d5", "1. e4 e5 2. Nf3 d5 3. exd5 *"),
    ]);
    assert_warned("1. e4\n---\ne5", "1. e4 {---} 1... e5 *", "kept as a comment");
}

#[test]
fn mail_and_posts_give_up_their_games() {
    let one = "1. e4 e5 2. Nf3 *";
    assert_clean(&[
        (">> 1. e4 e5\n>> 2. Nf3", one),
        ("1. e4 e5\n> 2. Nf3", one),
        ("> 1. e4 e5\n2. Nf3\n>\n>\n", one),
        ("> 1. e4 {two\n> lines} e5", "1. e4 {two lines} 1... e5 *"),
        ("1. e4 {a\n> b} *", "1. e4 {a > b} *"),
        ("[PGN height=300]\n[White \"Ann\"]\n\n1. e4 e5 2. Nf3\n[/PGN]", one),
        ("```pgn\n1. e4 e5 2. Nf3\n```", one),
        ("Look: <pgn>1. e4 e5 2. Nf3</pgn> Nice?", one),
        ("> [code]1. e4 e5 2. Nf3 *[/code]", one),
    ]);
    let quoted = "> [White \"Ann\"]\n>\n> 1. e4 {a note} e5 1-0\n>\n".repeat(200);
    let (readings, skipped) = read_bytes(format!("Ben wrote:\n{quoted}\nThanks!").as_bytes(), 5000);
    assert_eq!((readings.len(), skipped.len()), (200, 2));
    for Reading { game, problems, .. } in readings {
        assert_eq!((game.tags.get("White"), game.id_bound(), problems.len()), (Some("Ann"), 3, 0));
    }
    assert_eq!(games("[pgn]1. e4[/pgn] or [pgn]1. d4[/pgn]"), ["1. e4 *", "1. d4 *"]);
}

#[test]
fn a_fen_above_the_moves_is_their_start() {
    let fen = "1k6/8/8/8/8/8/4P3/4K3";
    assert_clean(&[
        (&format!("{fen} w - - 0 1\n1. e4 Kb7"), "1. e4 Kb7 *"),
        (&format!("[White \"Ann\"]\nFEN: {fen} b\n\n23... Kb7 24. e4"), "1... Kb7 2. e4 *"),
        (&format!("{fen} w - - 0 0 0. e4 Kb7 1. e5"), "1. e4 Kb7 2. e5 *"),
    ]);
    for gap in ["\n", "\n\n", " *\n"] {
        let text = format!("{fen} w\n1. e4{gap}{fen} b - - 0 9\n9... Kb7");
        assert_eq!(games(&text), ["1. e4 *", "9... Kb7 *"], "{text}");
    }
}

#[test]
fn castling_tells_a_shuffled_start_from_stale_rights() {
    let fen = "[FEN \"1k6/8/8/8/8/8/8/1K5R w K - 0 1\"]";
    assert_warned(&format!("{fen} 1. O-O"), "1. O-O *", "Chess960");
    assert_warned(&format!("{fen} 1. Ka1"), "1. Ka1 *", "part of the FEN was ignored");
    assert!(to_pgn(&game(&format!("{fen} 1. O-O"))).contains("[Variant \"Chess960\"]"));
}

#[test]
fn scoresheets_are_read() {
    assert_clean(&[
        (
            "1. e4 e5\t3. Bb5 a6\t5. O-O 1-0\n2. Nf3 Nc6\t4. Ba4 Nf6",
            "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O 1-0",
        ),
        ("01 | e4 | e5 | 03 | Lb5\n02 | Sf3 | Sc6 | 04 |", "1. e4 e5 2. Nf3 Nc6 3. Bb5 *"),
        (
            "1. e4 (0:00.5) e5 [1:29:30] 2. d4 0:05 d5 12s",
            "1. e4 {(0:00.5)} 1... e5 {[1:29:30]} 2. d4 {0:05} 2... d5 {12s} *",
        ),
    ]);
    assert_warned("1. e4 e5  3. a3 a6\n2. d4 d5", "1. e4 e5 2. d4 d5 3. a3 a6 *", "also play across");
    assert_eq!(games("1. e4 e5  3. Bb5 a6\n2. Ke3! Nc6"), ["1. e4 e5 {[%unread] Ke3 ! Nc6 Bb5 a6} *"]);
}

#[test]
fn a_semicolon_is_a_comment_wherever_that_is_valid() {
    assert_warned("1. e4 e5; 2. Nf3 Nc6; 1-0", "1. e4 e5 2. Nf3 Nc6 1-0", "gap between moves");
    assert_warned("1. e4 e5; 2. d4 d5;\n3. a3 a6 *", "1. e4 e5 2. d4 d5 3. a3 a6 *", "gap between moves");
    assert_warned("1. e4 e5; 2. d4\n*", "1. e4 e5 {2. d4} *", "makes a comment");
    assert_eq!(read_text("1. e4 c5 2. Nf3 (2. c3; 2. Nc3) d6 1-0\n\n1. d4 d5 0-1").len(), 2);
    assert_clean(&[
        ("1. e4 e5 ; 2. Nf3 Nc6\n2. Bc4 Bc5 *", "1. e4 e5 {2. Nf3 Nc6} 2. Bc4 Bc5 *"),
        (
            "1.e4 e5 (1...c5 2.c3; 1...e6; 1...d6) 2.d4 *",
            "1. e4 e5 (1... c5 2. c3) (1... e6) (1... d6) 2. d4 *",
        ),
        ("1.e4 e5 (1...c5 ; 1...e6\n) 2.d4 *", "1. e4 e5 (1... c5 {1...e6}) 2. d4 *"),
    ]);
}

#[test]
fn the_variations_of_books_are_read() {
    assert_clean(&[
        (
            "1.e4 e5 [1...c5 2.Nf3 (2.c3) 1-0; 1...e6] 2.d4 *",
            "1. e4 e5 (1... c5 2. Nf3 {1-0} (2. c3)) (1... e6) 2. d4 *",
        ),
        ("1. d4 d5 (2. Nc3 (2. g3) Nf6) 2. c4", "1. d4 d5 2. c4 (2. Nc3 Nf6) (2. g3) *"),
        ("1. d4 (1... f5) (1. e4) d5", "1. d4 (1. e4) 1... d5 (1... f5) *"),
        ("1. d4 d5 (2. c4) 1-0", "1. d4 d5 (1... d5 2. c4) 1-0"),
        ("1. e4 D e5 D +=", "1. e4 $201 e5 $201 $14 *"),
    ]);
    assert_warned("1. e4 [Diagram] e5", "1. e4 {[Diagram]} 1... e5 *", "kept as a comment");
    assert_eq!(games("1. e4 [1. d5 e5] e5"), ["1. e4 {[%unread] (1. d5 e5)} 1... e5 *"]);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_mixture_of_these_forms_panics_or_changes_when_written_again(seed: u64) {
        const PARTS: [&str; 44] = [
            "1.", "2.", "3.", "0.", "1...", "2...", "e4", "e5", "E4", "nf3", "bb5", "Кf3", "Кр", "P-K4", "N-B3", "PxP", "Castles",
            "e2", "-", "---", "x", "=Q", "D", "\n", "\n\n", "\n> ", "\n%", ";", "(", ")", "[", "]", "{", "}", "[pgn]", "```",
            "(0:02)", "+/-", "1/2-0", "1-0", "|", "é", "\n1k6/8/8/8/8/8/4P3/4K3 w\n", "{[%evp 0,1,2,3] [%eval 30,2]}",
        ];
        let mut rng = Rng::with_seed(seed);
        let mut text = String::from(["", "1. e4 ", "> ", "[White \"A\"]\n"][rng.usize(..4)]);
        for _ in 0..rng.usize(..30) {
            text.extend([PARTS[rng.usize(..PARTS.len())], ["", " ", " "][rng.usize(..3)]]);
        }
        for reading in read_text(&text) {
            let written = to_pgn(&reading.game);
            prop_assert_eq!(to_pgn(&game(&written)), written, "{}", text);
        }
    }
}
