//! Sources that are not PGN, as the commands see them.

use crate::support::Home;

const TABLE: &str = "PuzzleId,FEN,Moves,Rating,Themes\n\
                     a,r5k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 24,a8a2 d1d8,900,backRankMate mateIn1\n\
                     b,r3k3/8/8/3N4/8/8/7p/K7 b - - 0 1,h2h1b d5c7,1500,fork\n";

#[test]
fn exercises_are_filtered_by_theme_and_rating() {
    let home = Home::new();
    home.write("p.csv", TABLE);
    home.run("export p.csv -o p.pgn");
    for (filter, count) in [
        ("--motif back-rank-mate", "1\n"),
        ("--motif mate", "0\n"),
        ("--motif FORK --rating 1400-1600", "1\n"),
        ("--motif fork --rating 900", "0\n"),
        ("--rating 0-2000", "2\n"),
    ] {
        for source in ["p.csv", "p.pgn"] {
            assert_eq!(home.run(&format!("list {source} --count {filter}")).out, count, "{source} {filter}");
        }
    }
    assert_eq!(home.run_with(&["list", "-", "--count"], TABLE.as_bytes()).out, "2\n");
}

#[test]
fn no_command_writes_to_a_source_that_is_not_pgn() {
    let home = Home::new();
    let files = [("p.csv", TABLE), ("a.epd", "8/8/8/8/8/8/8/k1K5 w - - id \"a\";"), ("base.CBG", "moves")];
    for (name, text) in files {
        home.write(name, text);
        for command in ["export p.csv --format pgn", "export opera --format pgn --append", "list opera"] {
            assert_eq!(home.run(&format!("{command} -o {name}")).status, 2, "{command} -o {name}");
            assert_eq!(home.read(name), text);
        }
    }
}
