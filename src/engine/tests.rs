use std::{cell::Cell, os::unix::fs::PermissionsExt};

use super::*;
use crate::{
    game::{Game, Score},
    pgn::testing::game,
    rules::{Position, Variant, parse_fen},
};

/// A shell script that shakes hands, runs `on_go` for a search, and records its process id.
fn scripted(folder: &tempfile::TempDir, on_go: &str, on_stop: &str) -> Engine {
    let path = folder.path().join("mock");
    let script = format!(
        "#!/bin/sh\necho $$ > \"$0.pid\"; printf 'banner \\377\\r\\n'\nwhile read -r word rest; do case $word in\n\
         uci) echo 'id name Mock'; echo uciok;; isready) echo readyok;;\ngo) {on_go};; stop) {on_stop};; esac; done\n"
    );
    std::fs::write(&path, script).unwrap();
    std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o755)).unwrap();
    let choice = EngineChoice::new(&crate::store::Settings {
        engine: Some(path.display().to_string()),
        ..Default::default()
    });
    // Another test's fork may hold the fresh script open for an instant.
    (0..100).find_map(|_| Engine::start(&choice, &|| false).ok()).unwrap()
}

fn quick(game: &Game) -> Question {
    Question::at(game, game.end(), Limit { nodes: Some(20_000), ..Limit::default() }, 1)
}

fn builtin(question: &Question) -> Analysis {
    let mut engine = Engine::start(&EngineChoice::builtin(), &|| false).unwrap();
    engine.search(question, &|| false, |_| ()).unwrap()
}

#[test]
fn stale_output_is_never_taken_for_the_next_position() {
    let folder = tempfile::tempdir().unwrap();
    let on_go = "if [ \"$rest\" = infinite ]; then echo 'info depth 1 score cp 10 pv e2e4'; else \
        echo 'info depth 9 score cp 900 pv e2e4'; echo 'info depth 2 score cp 30 pv e7e5 e7e5'; \
        echo 'info depth 3 score cp 500 lowerbound pv e7e5'; echo 'bestmove e7e5'; fi";
    let on_stop =
        "echo 'info depth 5 score cp 77 pv d2d4'; echo 'bestmove d2d4'; echo 'info depth 6 score cp 88'";
    let mut engine = scripted(&folder, on_go, on_stop);
    let reports = Cell::new(0);
    let open = Question::about(&Position::default(), Limit::default(), 1);
    let first = engine.search(&open, &|| reports.get() > 0, |_| reports.set(reports.get() + 1));
    assert_eq!((first, reports.get()), (Err(EngineError::Stopped), 1));
    let second = engine.search(&quick(&game("1. e4")), &|| false, |_| ()).unwrap();
    assert_eq!((second.score(), second.lines[0].plays.len()), (Some(Score::Centipawns(-30)), 1));
}

#[test]
fn a_failing_engine_is_named_and_leaves_no_process() {
    for (on_go, said) in [
        ("exit 3", "stopped unexpectedly"),
        ("sleep 600", "does not answer"),
        (":", "does not answer"),
        ("yes blah", "it said 'blah'"),
        ("while :; do echo 'info depth 1 score cp 1 pv e2e4'; sleep 0.1; done", "does not answer"),
        ("echo 'bestmove a1a8'", "its move 'a1a8' is not legal"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let error = scripted(&folder, on_go, ":")
            .search(&quick(&Game::default()), &|| false, |_| ())
            .unwrap_err()
            .to_string();
        assert!(error.contains("/mock") && error.contains(said), "{error}");
        let pid = std::fs::read_to_string(folder.path().join("mock.pid")).unwrap().trim().parse().unwrap();
        assert!(rustix::process::test_kill_process(rustix::process::Pid::from_raw(pid).unwrap()).is_err());
    }
}

#[test]
fn a_variant_that_the_engine_lacks_is_refused() {
    let mut engine = scripted(&tempfile::tempdir().unwrap(), ":", ":");
    for variant in [Variant::Atomic, Variant::Chess960] {
        let error =
            engine.search(&quick(&Game::new(Position::start(variant))), &|| false, |_| ()).unwrap_err();
        assert_eq!(error.to_string(), format!("the engine Mock cannot play {}", variant.name()));
    }
}

#[test]
fn history_starts_again_after_a_null_move() {
    assert!(quick(&game("1. e4 -- 2. d4 d5")).setup.ends_with("RNBQKBNR w KQkq - 1 2 moves d2d4 d7d5"));
}

#[test]
fn the_builtin_engine_finds_mates_in_chess_and_chess960() {
    for (fen, best, moves) in [
        ("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 1 16", "Qb8+", 2),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "Ra6", 2),
        ("8/5P1k/5K2/8/8/8/8/8 w - - 0 1", "f8=R", 2),
        ("2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1", "Qg6", 2),
        ("4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1", "O-O#", 1),
    ] {
        let position = parse_fen(fen, None).unwrap();
        let analysis = builtin(&quick(&Game::new(position.clone())));
        assert_eq!(
            (position.san(analysis.best().unwrap()).as_str(), analysis.score().unwrap().mate()),
            (best, Some(moves))
        );
    }
}

#[test]
fn the_builtin_engine_sees_a_combination_of_sacrifices() {
    let evergreen = parse_fen("1r2k1r1/pbppnp1p/1bn2P2/8/Q7/B1PB1q2/P4PPP/3RR1K1 w - - 0 20", None).unwrap();
    let analysis = builtin(&quick(&Game::new(evergreen.clone())));
    assert_eq!(evergreen.san(analysis.best().unwrap()), "Rxe7+");
    assert!(analysis.score().unwrap().clamped(shakmaty::Color::White) > 0);
}

#[test]
fn the_builtin_engine_saves_a_lost_game_by_repetition_and_repeats_itself() {
    let lost = game("[FEN \"6k1/8/8/8/q7/q7/8/6KN w - - 0 1\"] 1. Kh2 Kh8 2. Kg1 Kg8 3. Kh2 Kh8 4. Kg1 Kg8");
    assert_eq!(builtin(&quick(&lost)).score(), Some(Score::Centipawns(0)));
    let question = Question { lines: 3, ..quick(&game("1. e4 e5")) };
    assert_eq!(builtin(&question).lines.len(), 3);
    assert_eq!(builtin(&question), builtin(&question));
}

#[test]
fn the_builtin_engine_gives_only_legal_lines_wherever_it_is_stopped() {
    let mut rng = fastrand::Rng::with_seed(1858);
    let mut position = Position::chess960(rng.usize(..960));
    for _ in 0..60 {
        let Some(m) = rng.choice(position.legal_moves()) else { break };
        let commands = [
            "setoption name UCI_Chess960 value true".into(),
            format!("setoption name MultiPV value {}", rng.u8(1..4)),
            format!("position fen {}", position.fen()),
            format!("go nodes {}", rng.u32(1..3000)),
        ];
        let replies = std::sync::Mutex::new(Vec::new());
        serve(commands.into_iter(), &|line| replies.lock().unwrap().push(line));
        let replies = replies.into_inner().unwrap();
        let lines: Vec<_> = replies.iter().filter_map(|reply| Some(reply.split_once(" pv ")?.1)).collect();
        for line in &lines {
            line.split(' ')
                .fold(position.clone(), |at, text| at.after(analysis::legal_move(&at, text).unwrap()));
        }
        let best = replies.last().unwrap().strip_prefix("bestmove ").unwrap();
        assert!(lines.iter().any(|line| line.starts_with(best)), "{replies:?}");
        position.play(crate::rules::Play::Move(m));
    }
}

#[test]
fn the_builtin_engine_mates_a_bare_king() {
    let mut engine = Engine::start(&EngineChoice::builtin(), &|| false).unwrap();
    for men in ["3QK3", "R3K3", "2B1KB2"] {
        let mut game = Game::new(parse_fen(&format!("8/8/8/4k3/8/8/8/{men} w"), None).unwrap());
        while game.ending(game.end()).is_none() && game.main_line().count() < 100 {
            let question =
                Question::at(&game, game.end(), Limit { nodes: Some(5000), ..Limit::default() }, 1);
            game.append(game.end(), engine.search(&question, &|| false, |_| ()).unwrap().best().unwrap());
        }
        let winner = game.ending(game.end()).and_then(|ending| ending.outcome.winner());
        assert_eq!(winner, Some(shakmaty::Color::White), "{men}");
    }
}

#[test]
fn a_higher_dobutsu_level_beats_the_lowest() {
    let (mut game, mut rng) = (Game::new(Position::start(Variant::Dobutsu)), fastrand::Rng::with_seed(1));
    while game.ending(game.end()).is_none() {
        let position = game[game.end()].position.clone();
        let level = Level::new(position.turn().fold_wb(1, 6));
        let play = level.choose(&position, &builtin(&level.question(&game, game.end())), &mut rng);
        game.append(game.end(), play.unwrap());
    }
    assert_eq!(game.ending(game.end()).unwrap().outcome.winner(), Some(shakmaty::Color::Black));
}
