//! The built-in engine, through the client and through UCI.

use std::time::Duration;

use super::*;
use crate::{
    game::Score,
    pgn::testing::game,
    rules::{Play, Position, Variant, parse_fen},
};

fn builtin(question: &Question) -> Analysis {
    let mut engine = Engine::start(&EngineChoice::builtin(), &|| false).unwrap();
    engine.search(question, &|| false, |_| ()).unwrap()
}

/// The first word of the next reply that is no `info`.
fn next_answer(engine: &link::Link) -> String {
    loop {
        let line = engine.replies.recv_timeout(Duration::from_secs(60)).unwrap();
        if !line.starts_with("info") {
            return line.split(' ').next().unwrap().to_owned();
        }
    }
}

#[test]
fn input_is_read_whatever_waits_behind_a_search() {
    for waiting in
        ["go depth 60", "ucinewgame", "setoption name Hash value 2", "position startpos moves e2e4"]
    {
        let engine = link::Link::to_builtin();
        for command in ["go depth 60", waiting, "isready"] {
            engine.send(command);
        }
        assert_eq!(next_answer(&engine), "readyok", "{waiting}");
        engine.send("stop");
        assert_eq!(next_answer(&engine), "bestmove");
        if waiting.starts_with("go") {
            assert_eq!(next_answer(&engine), "bestmove");
        }
        engine.send("\u{feff}isready\r");
        assert_eq!(next_answer(&engine), "readyok");
    }
}

#[test]
fn a_snapshot_of_another_game_is_refused() {
    let id = game("1. e4 e5 2. Nf3").end();
    let mut engine = Engine::start(&EngineChoice::builtin(), &|| false).unwrap();
    for question in
        [Question::at(&game("1. d4"), id, Limit::default(), 1), Level::new(3).question(&game("1. d4"), id)]
    {
        assert_eq!(engine.search(&question, &|| false, |_| ()), Err(EngineError::NoPosition));
    }
}

#[test]
fn history_starts_again_after_a_null_move() {
    let command = quick(&game("1. e4 -- 2. d4 d5")).position_command.unwrap();
    assert!(command.ends_with("RNBQKBNR w KQkq - 1 2 moves d2d4 d7d5"));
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
            line.split(' ').fold(position.clone(), |at, text| at.after(info::legal_move(&at, text).unwrap()));
        }
        let best = replies.last().unwrap().strip_prefix("bestmove ").unwrap();
        assert!(lines.iter().any(|line| line.starts_with(best)), "{replies:?}");
        position.play(Play::Move(m));
    }
}

#[test]
fn the_builtin_engine_mates_a_bare_king() {
    let mut engine = Engine::start(&EngineChoice::builtin(), &|| false).unwrap();
    for pieces in ["3QK3", "R3K3", "2B1KB2"] {
        let mut game = Game::new(parse_fen(&format!("8/8/8/4k3/8/8/8/{pieces} w"), None).unwrap());
        while game.ending(game.end()).is_none() && game.main_line().count() < 100 {
            let question =
                Question::at(&game, game.end(), Limit { nodes: Some(5000), ..Limit::default() }, 1);
            game.append(game.end(), engine.search(&question, &|| false, |_| ()).unwrap().best().unwrap());
        }
        let winner = game.ending(game.end()).and_then(|ending| ending.outcome.winner());
        assert_eq!(winner, Some(shakmaty::Color::White), "{pieces}");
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
