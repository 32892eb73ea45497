use std::io::Write;

use super::table::whole_number;
use crate::{
    library::{check_not_imported, tests::Folder},
    pgn::{Source, to_pgn},
};

const HEADING: &str =
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";
const FEN: &str = "r5k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 24";
const EPD: &str = "6k1/5ppp/8/8/8/8/8/R3R1K1 w - -";

/// Each game as PGN on one line, with its problems after it.
fn read(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let folder = Folder::new();
    let path = folder.write(name, bytes);
    let Ok(collection) = folder.opener().open(Source::File(path.clone()), || ()) else { return Vec::new() };
    assert!(!collection.is_writable() && check_not_imported(&path).is_err());
    let readings = (0..).map_while(|index| collection.read(index).unwrap());
    readings
        .map(|reading| {
            let problems: String = reading.problems.iter().map(|problem| problem.headline("")).collect();
            to_pgn(&reading.game).replace('\n', " ") + &problems
        })
        .collect()
}

#[test]
fn a_puzzle_starts_with_the_solver_whatever_a_spreadsheet_did() {
    let row = format!("00008,{FEN},a8a2 d1d8,1798,,,,mate mateIn1,,");
    let plain = format!("{HEADING}\n{row}\n");
    let games = read("p.csv", &plain);
    for part in [
        "[FEN \"6k1/5ppp/8/8/8/8/r4PPP/3R2K1 w - - 1 25\"]",
        "[PreviousMove \"Ra2\"]",
        "[Rating \"1798\"] [Themes \"mate mateIn1\"]",
        " 25. Rd8# *",
    ] {
        assert!(games.len() == 1 && games[0].contains(part), "{games:?}");
    }
    let sorted = |games: Vec<String>| {
        let mut words: Vec<_> = games.concat().split(' ').map(str::to_owned).collect();
        words.sort();
        words
    };
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(plain.as_bytes()).unwrap();
    let wide =
        format!("\u{feff}{}", plain.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in [
        ("p.csv.gz", gzip.finish().unwrap()),
        ("p.txt", wide),
        ("p.csv", row.clone().into_bytes()),
        ("p.CSV", format!("\u{feff}sep=;\r\n{}\r\n;;;\r\n", plain.replace(',', ";").replace('\n', "\r\n")).into()),
        ("p.csv", format!("\"{HEADING}\"\r\"{row}\"\r").into()),
        (
            "p.csv",
            format!(
                "\"themes\";moves;Mine; RATING ;fen;Puzzle Id\n\"mate mateIn1\";a8a2 d1d8;\"a \"\"b\"\";\nc\";1.798,00;{FEN};8"
            )
            .into(),
        ),
    ] {
        assert_eq!(sorted(read(name, &bytes)), sorted(games.clone()), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn numbers_survive_their_formats() {
    for text in
        ["1798", "1798.0", "1798,00", "1,798", "1.798", "1\u{a0}798", "1'798.00", "1,798E+03", "1798.000"]
    {
        assert_eq!(whole_number(text), Some(1798), "{text}");
    }
}

#[test]
fn a_bad_row_names_its_line_and_spares_the_others() {
    let games = read("p.csv", format!("FEN,Moves\n\"8/8,x\n\n{FEN},a8a2 d1e8\n{FEN},24...Ra1\n"));
    assert!(games[0].contains(":2:1: error: game 1: invalid FEN"), "{games:?}");
    assert!(games[1].contains("{[%unread] d1e8} * :4:1: error: game 2: cannot play 25. d1e8"), "{games:?}");
    assert!(games[2].ends_with("24... Ra1 * "), "{games:?}");
}

#[test]
fn epd_gives_every_best_move_and_no_avoided_one_as_the_solution() {
    let games = read(
        "a.epd",
        format!(
            "# Back rank\n{EPD} bm Ra8# Re8; am Ra7; id \"One; two\"; c0 \"Look up\"; dm 1; fmvn 30; acd 9;\n\
             {EPD} 0 7 am Ra7\n{EPD} BM Ra7; PV Ra7 h6;"
        ),
    );
    for part in [
        "[Event \"One; two\"]",
        "[Themes \"mate mateIn1\"] [Operations \"acd 9;\"]",
        "{Look up} 30. Ra8# (30. Re8# $1) (30. Ra7 $2) *",
    ] {
        assert!(games[0].contains(part), "{games:?}");
    }
    assert!(games[1].ends_with("{Avoid Ra7.} * ") && games[2].ends_with("1. Ra7 h6 * "), "{games:?}");
}

#[test]
fn seeded_damage_to_a_row_never_panics_or_takes_the_next_row() {
    let mut chance = fastrand::Rng::with_seed(3);
    for (name, heading, row) in [
        ("p.csv", HEADING, format!("00008,{FEN},a8a2 d1d8,1798,7,9,80,mate,,")),
        ("a.epd", "#", format!("{EPD} bm Ra8 Re8; am Ra7; id \"One\"; hmvc 3;")),
    ] {
        let mut bytes = format!("{heading}\n").into_bytes();
        for _ in 0..400 {
            let mut damaged = row.clone().into_bytes();
            for _ in 0..3 {
                damaged[chance.usize(1..row.len())] = *chance.choice(b",; /.\\09kKe\xff\xc3\0\x1b").unwrap();
            }
            bytes.extend(damaged.into_iter().chain(*b"\n"));
        }
        assert_eq!(read(name, bytes).len(), 400);
    }
}

#[test]
fn titles_above_a_table_are_no_part_of_it() {
    let table = format!("FEN;Moves\n{EPD} 0 1;Re8#\n");
    assert_eq!(read("t.csv", format!("Homework;\nWeek 3, by Anna\n;\n{table}")), read("t.csv", table));
}

#[test]
fn mates_and_signs_are_read_as_suites_write_them() {
    for (written, clean) in [("bm #1; PV: e1e8;", "dm 1; pv Re8#;"), ("bm Re8 # !;", "bm Re8#;")] {
        assert_eq!(read("s.epd", format!("{EPD} {written}")), read("s.epd", format!("{EPD} {clean}")));
    }
}
