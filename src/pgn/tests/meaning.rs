//! Nothing that a file says is lost, or taken for something else without a word.

use super::*;

/// The tags that are written after the seven, on one line.
fn other_tags(game: &Game) -> String {
    to_pgn(game).lines().skip(7).take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_result_that_the_board_denies_gets_a_warning() {
    let mate = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#";
    let stalemate = "[FEN \"7k/8/6K1/8/8/8/8/5Q2 w - - 0 1\"] 1. Qf7";
    for (text, said) in [
        (format!("{mate} 0-1"), Some("the result is 0-1, but the board says 1-0")),
        (format!("[Result \"1/2-1/2\"] {mate}"), Some("the result is 1/2-1/2, but the board says 1-0")),
        (format!("{stalemate} 1-0"), Some("Stalemate")),
        (format!("{mate} 1-0"), None),
        (format!("{mate} *"), None),
        (format!("{stalemate} 1/2-1/2"), None),
    ] {
        let messages = messages(&text);
        assert_eq!(messages.len(), usize::from(said.is_some()), "{text}");
        assert!(said.is_none_or(|said| messages[0].contains(said)), "{messages:?}");
    }
}

#[test]
fn one_wrong_number_gets_one_warning() {
    for (text, warnings) in [
        ("1. e4 e5 2. Nf3 Nc6 5. Bb5 a6 4. Ba4 Nf6 5. O-O", 1),
        ("1. e4 e5 3. Nf3 Nc6 4. Bb5 a6 5. Ba4", 1),
        ("1. e4 e5 2. Nf3 (7. d4 d5 8. c4) 2... Nc6 3. Bb5", 1),
        ("1. e4 e5 3. Nf3 (2. d4 d5 3. c4) 3... Nc6 4. Bb5", 1),
        ("1. e4 e5 3. Nf3 Nc6 9. Bb5 a6 5. Ba4", 2),
        ("1. e4 e5 3. Nf3 Nc6 3. Bb5 a6 5. Ba4", 2),
    ] {
        assert_eq!(messages(text).len(), warnings, "{text}");
    }
}

#[test]
fn forfeits_and_arbiters_results_are_results() {
    for (text, written, tags) in [
        ("[Result \"+/-\"]\n\n+/-", "1-0", "[Termination \"forfeit (+/-)\"]"),
        ("[Result \"*\"]\n\n-:+", "0-1", "[Termination \"forfeit (-:+)\"]"),
        (
            "[Result \"-/+\"]\n[Termination \"late\"]\n\n1. e4 -/+",
            "1. e4 0-1",
            "[Termination \"late (-/+)\"]",
        ),
        ("[Result \"-/-\"]\n\n-/-", "*", ""),
        ("1. e4 e5 0-½", "1. e4 e5 *", "[Termination \"adjudication (0-½)\"]"),
        ("[Result \"1/2-0\"]\n\n1. e4 1/2-0", "1. e4 *", ""),
        ("[Result \"1-0\"]\n\n1. e4 +/-", "1. e4 $16 1-0", ""),
    ] {
        let game = game(text);
        assert_eq!((movetext(&game).as_str(), other_tags(&game).as_str()), (written, tags), "{text}");
        assert_eq!(messages(text), [""; 0]);
    }
    assert_eq!(games("1. e4 1/2-0 1. d4 0-1/2").len(), 2);
}

#[test]
fn written_tags_are_standard_and_true() {
    let ranks = "4k3/8/8/8/8/8/4P3/4K3";
    let set_up = format!("[SetUp \"1\"] [FEN \"{ranks} w - - 0 1\"]");
    let shredder = "[SetUp \"1\"] [FEN \"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1\"]";
    for (text, tags) in [
        (format!("[FEN \"{ranks} w\"] 1. e4"), set_up.as_str()),
        (format!("[SetUp \"0\"] [FEN \"{ranks}/ w - - 0 1\"]"), &set_up),
        (format!("[FEN \"{ranks} w KQ - 0 1\"]"), &set_up),
        (format!("[FEN \"{ranks} w - - 0 0\"]"), &set_up),
        (shredder.into(), shredder),
        ("[PlyCount \"9\"] 1. e4 (1. d4 d5) e5".into(), "[PlyCount \"2\"]"),
        ("[PlyCount \"3\"] 1. e4 e4 2. d4".into(), "[PlyCount \"3\"]"),
        (
            "[Annotator \"a\"] [Annotator \"b\"] [Annotator \"c\"] *".into(),
            "[Annotator \"a\"] [AnnotatorB \"b\"] [AnnotatorC \"c\"]",
        ),
        (
            "[Annotator \"a\"] [Annotator_2 \"b\"] [Board_1 \"c\"] *".into(),
            "[Annotator \"a\"] [AnnotatorB \"b\"] [Board_1 \"c\"]",
        ),
    ] {
        assert_eq!(other_tags(&game(&format!("[Event \"?\"] {text}"))), tags, "{text}");
    }
}

#[test]
fn percent_lines_stay_in_their_game_and_out_of_its_prose() {
    let text = "[White \"A\"]\n%among tags\n[Black \"B\"]\n\n1. e4 {old}\n% 2. d4 { [%clk 1]  x\n(\n%in\n1. d4) e5 *";
    let mut read = game(text);
    let first = read.main_line().nth(1).unwrap();
    assert_eq!((read[first].notes().prose().as_str(), read[first].notes().clock()), ("old", None));
    read.notes_mut(first).set_prose(crate::game::CommentPlace::AfterMove, "new");
    let written = to_pgn(&read);
    assert!(
        written.ends_with("\n\n%among tags\n1. e4 {new}\n% 2. d4 { [%clk 1]  x\n%in\n(1. d4) 1... e5 *\n"),
        "{written}"
    );
    assert_eq!(to_pgn(&game(&written)), written);
    assert_eq!(messages(text), [""; 0]);
}

#[test]
fn a_game_keeps_all_its_tags_or_is_refused() {
    let with_tags =
        |count| (0..count).map(|number| format!("[T{number} \"x\"]\n")).collect::<String>() + "1. e4 *";
    let written = to_pgn(&game(&with_tags(limits::TAGS)));
    assert_eq!(game(&written).tags.iter().len(), limits::TAGS + 7);
    let past = read_text(&with_tags(limits::TAGS + 1)).remove(0);
    assert!(past.refused && past.first_error().unwrap().contains("limit of 1000 tags"));
}
