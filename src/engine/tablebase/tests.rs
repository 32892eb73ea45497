//! Real tables are too large to keep here; `tests/endings.py` uses them.

use std::fs;

use super::*;
use crate::{
    engine::Variation,
    game::Score,
    rules::{Language, parse_fen},
};

const ROOK_ENDING: &str = "8/8/8/4k3/8/8/R7/K7 w - - 0 1";

fn position(fen: &str) -> Position {
    parse_fen(fen, None).unwrap()
}

fn folder_with(name: &str, bytes: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(name);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, vec![7; bytes]).unwrap();
    folder
}

#[test]
fn a_folder_without_tables_is_named() {
    let folder = folder_with("notes.txt", 80);
    assert_eq!(Tablebase::open(folder.path()).unwrap_err(), TableError::Empty(folder.path().into()));
    let error = Tablebase::open(&folder.path().join("nowhere")).unwrap_err();
    assert!(matches!(error, TableError::Unreadable { .. }) && error.to_string().contains("nowhere"));
}

#[test]
fn a_missing_or_damaged_table_is_named() {
    for (name, bytes, said) in [
        ("KQvK.rtbw", 80, "KRvK.rtbw is missing"),
        ("3-4-5-wdl/KRvK.rtbw", 79, "3-4-5-wdl/KRvK.rtbw is damaged: unexpected file size"),
        ("KRvK.rtbw", 79, "KRvK.rtbw is damaged: unexpected file size"),
        ("KRvK.rtbw", 80, "KRvK.rtbw is damaged: it does not start like a Syzygy table"),
    ] {
        let folder = folder_with(name, bytes);
        let tables = Tablebase::open(folder.path()).unwrap();
        let mut told = Vec::new();
        for _ in 0..2 {
            assert_eq!(
                tables.consult(&position(ROOK_ENDING), None, |fault| told.push(fault.to_string())),
                None
            );
        }
        assert!(told.len() == 1 && told[0].ends_with(said), "{told:?}");
    }
}

#[test]
fn more_pieces_and_castling_rights_are_not_covered() {
    let folder = folder_with("KRvK.rtbw", 80);
    let tables = Tablebase::open(folder.path()).unwrap();
    for fen in ["8/8/8/4k3/8/8/RR6/K7 w - - 0 1", "8/8/8/4k3/8/8/8/R3K3 w Q - 0 1"] {
        assert!(!tables.covers(&position(fen)), "{fen}");
    }
}

#[test]
fn a_table_is_named_with_the_stronger_side_first() {
    let name = |fen| material_name(position(fen).as_chess().unwrap());
    assert_eq!(name("8/8/8/4k3/4r3/8/P7/K7 w - - 0 1"), "KRvKP");
    assert_eq!(name("8/8/8/4k3/4r3/8/PN6/K7 w - - 0 1"), "KNPvKR");
}

#[test]
fn every_result_is_read_back_from_its_score() {
    use TableResult::*;
    for result in [Loss, BlessedLoss, Draw, CursedWin, Win] {
        for side in Color::ALL {
            assert_eq!(TableResult::of_score(result.score(side), side), result);
        }
    }
}

#[test]
fn the_winner_hurries_the_loser_delays_and_an_engine_may_choose_among_draws() {
    use TableResult::*;
    let start = position(ROOK_ENDING);
    let play = |san| start.parse_move(san, Language::English).unwrap();
    let probe = |rows: [(&'static str, TableResult, i32); 3]| {
        let moves = rows.map(|(san, result, dtz)| ProbedMove { play: play(san), result, dtz, mates: false });
        Probe::new(start.as_chess().unwrap(), 0, moves.to_vec())
    };
    let won = probe([("Ra3", CursedWin, 3), ("Ra4", Win, 9), ("Ra5", Win, 7)]);
    let lost = probe([("Ra3", Loss, -3), ("Ra4", Loss, -9), ("Ra5", Loss, -7)]);
    let drawn = probe([("Ra3", Loss, -3), ("Ra4", Draw, 0), ("Ra5", Draw, 0)]);
    assert_eq!((won.result, won.moves[0].play, lost.moves[0].play), (Win, play("Ra5"), play("Ra4")));

    let mate = Score::Mate { winner: Color::White, moves: 9 };
    let with_engine = |probe: &Probe, san, score| {
        let lines = vec![Variation { score, plays: vec![play(san)] }];
        probe.as_analysis(Color::White, Some(&Analysis { lines, ..Analysis::default() }))
    };
    assert_eq!(with_engine(&won, "Ra4", mate).score(), Some(mate));
    assert_eq!(with_engine(&won, "Ra3", mate).best(), Some(play("Ra5")));
    for (probe, choice, best) in [(&won, "Ra4", "Ra5"), (&drawn, "Ra5", "Ra5"), (&drawn, "Ra3", "Ra4")] {
        assert_eq!(with_engine(probe, choice, Score::Centipawns(90)).best(), Some(play(best)));
    }
}
