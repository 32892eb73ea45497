//! The client against shell scripts with the habits of real engines.

use std::{cell::Cell, fs, os::unix::fs::PermissionsExt, time::Duration};

use super::*;
use crate::{
    game::Score,
    pgn::testing::game,
    rules::{Position, Variant},
};

/// Shell commands for each UCI command. The rest of the command is in `$rest`.
#[derive(Clone, Copy)]
struct Script<'a> {
    uci: &'a str,
    isready: &'a str,
    go: &'a str,
    stop: &'a str,
    options: &'a [(&'a str, &'a str)],
}

const IDLE: Script = Script {
    uci: "echo 'id name Mock'; echo uciok",
    isready: "echo readyok",
    go: ":",
    stop: ":",
    options: &[],
};

struct Mock {
    engine: Engine,
    folder: tempfile::TempDir,
}

impl Script<'_> {
    fn start(self) -> Mock {
        let Self { uci, isready, go, stop, options } = self;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mock");
        let text = format!(
            "#!/bin/sh\necho $$ > \"$0.pid\"; printf 'banner \\377\\r\\n'\n\
             while read -r word rest; do echo $word $rest >> \"$0.heard\"; case $word in\n\
             uci) {uci};; isready) {isready};; go) {go};; stop) {stop};; quit) exit;; esac; done\n"
        );
        fs::write(&path, text).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        let options = options.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let choice = choice(path.to_str().unwrap(), options);
        // Another test's fork may hold the fresh script open for an instant.
        for _ in 0..100 {
            match Engine::start(&choice, &|| false) {
                Err(EngineError::Missing(..)) => std::thread::sleep(Duration::from_millis(10)),
                started => return Mock { engine: started.unwrap(), folder },
            }
        }
        panic!("the script never started");
    }
}

impl Mock {
    fn search(&mut self, question: &Question) -> Result<Analysis, EngineError> {
        self.engine.search(question, &|| false, |_| ())
    }

    /// The best first move and its score, within 20,000 nodes.
    fn judge_start(&mut self) -> String {
        let analysis = self.search(&quick(&Game::default())).unwrap();
        let score = analysis.score().map_or("unscored".into(), |score| score.to_string());
        format!("{} {score}", Position::default().san(analysis.best().unwrap()))
    }

    fn heard(&self, command: &str) -> Vec<String> {
        let heard = fs::read_to_string(self.folder.path().join("mock.heard")).unwrap();
        heard.lines().filter(|line| line.starts_with(command)).map(str::to_owned).collect()
    }
}

#[test]
fn stale_output_is_never_taken_for_the_next_position() {
    let go = "if [ \"$rest\" = infinite ]; then echo 'info depth 1 score cp 10 pv e2e4'; else \
        echo 'info depth 19 score cp 900 pv e2e4'; echo 'info depth 12 score cp 30 pv e7e5 e7e5'; \
        echo 'bestmove e7e5'; fi";
    let stop =
        "echo 'info depth 5 score cp 77 pv d2d4'; echo 'bestmove d2d4'; echo 'info depth 6 score cp 88'";
    let mut mock = Script { go, stop, ..IDLE }.start();
    let reports = Cell::new(0);
    let open = Question::about(&Position::default(), Limit::default(), 1);
    let first = mock.engine.search(&open, &|| reports.get() > 0, |_| reports.set(reports.get() + 1));
    assert_eq!(first, Err(EngineError::Stopped));
    assert_eq!(reports.get(), 1);
    let second = mock.search(&quick(&game("1. e4"))).unwrap();
    assert_eq!(second.score(), Some(Score::Centipawns(-30)));
    assert_eq!(second.lines[0].plays.len(), 1);
}

#[test]
fn a_search_that_ends_on_a_bound_keeps_its_line_and_goes_halfway_to_that_score() {
    for (ending, score) in [
        ("cp 70 lowerbound pv e2e4", 50),
        ("cp -10 upperbound pv e2e4", 10),
        ("cp 70 lowerbound pv d2d4", 30),
        ("mate 5 lowerbound pv e2e4", 30),
        ("cp 70 lowerbound pv e2e4'; echo 'info depth 9 score cp 80 pv e2e4 e7e5", 80),
    ] {
        let go = format!(
            "echo 'info depth 8 score cp 30 pv e2e4 e7e5'; echo 'info depth 9 score {ending}'; echo 'bestmove e2e4'"
        );
        let found = Script { go: &go, ..IDLE }
            .start()
            .search(&Question::about(
                &Position::default(),
                Limit { nodes: Some(1000), ..Limit::default() },
                1,
            ))
            .unwrap();
        assert_eq!(
            (found.score(), found.lines[0].plays.len()),
            (Some(Score::Centipawns(score)), 2),
            "{ending}"
        );
    }
}

#[test]
fn a_failing_engine_is_named_and_leaves_no_process() {
    let forever = |line: &str| format!("n=0; while :; do n=$((n+5000)); echo \"{line}\"; sleep 0.1; done");
    let cases = [
        ("exit 3".into(), "stopped unexpectedly"),
        ("sleep 600".into(), "does not answer"),
        (":".into(), "does not answer"),
        ("yes blah".into(), "it said 'blah'"),
        (forever("info depth 1 score cp 1 pv e2e4"), "does not answer"),
        (forever("info depth 1 score cp 1"), "does not answer"),
        (forever("info depth $n score cp 1 lowerbound pv e2e4"), "does not answer"),
        (forever("info depth $n nodes $n score cp 1 pv e2e4"), "does not answer"),
        ("echo 'bestmove a1a8'".into(), "its move 'a1a8' is not legal"),
    ];
    std::thread::scope(|scope| {
        for (go, said) in &cases {
            scope.spawn(move || {
                let mut mock = Script { go, ..IDLE }.start();
                let error = mock.search(&quick(&Game::default())).unwrap_err().to_string();
                assert!(error.contains("/mock") && error.contains(said), "{go}: {error}");
                drop(mock.engine);
                let pid = fs::read_to_string(mock.folder.path().join("mock.pid")).unwrap();
                let pid = rustix::process::Pid::from_raw(pid.trim().parse().unwrap()).unwrap();
                assert!(rustix::process::test_kill_process(pid).is_err());
            });
        }
    });
}

#[test]
fn a_variant_that_the_engine_lacks_is_refused() {
    let mut mock = IDLE.start();
    for variant in [Variant::Atomic, Variant::Chess960] {
        let error = mock.search(&quick(&Game::new(Position::start(variant)))).unwrap_err();
        assert_eq!(error.to_string(), format!("the engine Mock cannot play {}", variant.into_str()));
    }
}

/// A search that runs over 20,000 nodes at its third line, and changes its mind when it is stopped.
const RUNS_OVER: &str = "echo 'info depth 1 nodes 20 score cp 5 pv a2a3'; \
    echo 'info depth 8 nodes 15000 score cp 30 pv e2e4'; echo 'info depth 9 nodes 40000 score cp 40 pv d2d4'";
const STOPS_LATE: &str = "echo 'info depth 10 nodes 90000 score cp 50 pv c2c4'; echo 'bestmove c2c4'";

#[test]
fn an_engine_that_searches_past_the_nodes_is_stopped_and_judged_at_the_limit() {
    let mut mock = Script { go: RUNS_OVER, stop: STOPS_LATE, ..IDLE }.start();
    assert_eq!(mock.judge_start(), "e4 +0.30");
}

#[test]
fn an_engine_that_answers_a_node_limit_at_once_is_asked_again_without_it() {
    for nodes in ["nodes 5", ""] {
        let go = format!(
            "if [ \"$rest\" = infinite ]; then {RUNS_OVER}; \
             else echo 'info depth 1 {nodes} score cp 6 pv h2h3'; echo 'bestmove h2h3'; fi"
        );
        let mut mock = Script { go: &go, stop: STOPS_LATE, ..IDLE }.start();
        assert_eq!([mock.judge_start(), mock.judge_start()], ["e4 +0.30"; 2]);
        assert_eq!(mock.heard("go"), ["go nodes 20000", "go infinite", "go infinite"]);
    }
}

#[test]
fn a_quick_mate_is_no_sign_of_an_ignored_limit() {
    let mut mock =
        Script { go: "echo 'info depth 1 nodes 9 score mate 1 pv e2e4'; echo 'bestmove e2e4'", ..IDLE }
            .start();
    assert_eq!(mock.judge_start(), "e4 #1");
    assert_eq!(mock.heard("go"), ["go nodes 20000"]);
}

#[test]
fn an_engine_that_counts_no_nodes_is_stopped_by_time() {
    for go in ["echo 'info depth 3 score cp 5 pv a2a3'", ":"] {
        let stop = "echo 'info depth 9 score cp 50 pv c2c4'; echo 'bestmove c2c4'";
        let mut mock = Script { go, stop, ..IDLE }.start();
        assert_eq!([mock.judge_start(), mock.judge_start()], ["c4 +0.50"; 2]);
        assert_eq!(mock.heard("go"), ["go nodes 20000", "go infinite"]);
    }
}

#[test]
fn an_engine_that_ignores_depth_or_time_is_stopped() {
    let by_depth = Limit { depth: Some(8), ..Limit::default() };
    let by_time = Limit { time: Some(Duration::from_millis(10)), ..Limit::default() };
    // It never falls silent, so only the limit can end the search with the score below.
    let go = "(for n in $(seq 300); do echo \"info depth $n nodes $n score cp 1 pv e2e4\"; sleep 0.1; done; \
        echo 'bestmove e2e4') & searcher=$!";
    let stop = format!("kill $searcher; wait; {STOPS_LATE}");
    let mut mock = Script { go, stop: &stop, ..IDLE }.start();
    for limit in [by_depth, by_time] {
        let analysis = mock.search(&Question::about(&Position::default(), limit, 1)).unwrap();
        assert_eq!(analysis.score(), Some(Score::Centipawns(50)));
    }
}

#[test]
fn a_score_that_is_repeated_without_a_line_is_ended_by_stop() {
    let go = "(while :; do echo 'info depth 4 score cp 12'; sleep 0.1; done) & searcher=$!";
    let mut mock = Script { go, stop: "kill $searcher; echo 'bestmove g1f3'", ..IDLE }.start();
    assert_eq!(mock.judge_start(), "Nf3 +0.12");
}

#[test]
fn a_book_move_without_a_score_is_a_move_at_any_level() {
    let mut mock = Script { go: "echo 'bestmove e2e4'", ..IDLE }.start();
    assert_eq!(mock.judge_start(), "e4 unscored");
    let analysis = mock.search(&quick(&Game::default())).unwrap();
    for level in 1..=Level::MOST {
        let mut rng = fastrand::Rng::with_seed(1);
        assert!(Level::new(level).choose(&Position::default(), &analysis, &mut rng).is_some());
    }
}

#[test]
fn lc0_may_load_slowly_and_then_stay_at_one_depth() {
    let uci = "echo 'id name Lc0 v0.31'; echo uciok";
    let isready = "[ -n \"$loaded\" ] || sleep 3; loaded=yes; echo readyok";
    let go = "[ -n \"$warm\" ] || { sleep 3; warm=yes; echo 'bestmove a2a3'; continue; }; \
        for n in 1 2 3 4 5 6 7 8; do \
        echo \"info depth 2 seldepth 5 nodes $((n*2500)) score cp $n wdl 300 500 200 pv d2d4\"; sleep 0.4; done; \
        echo 'bestmove d2d4'";
    assert_eq!(Script { uci, isready, go, ..IDLE }.start().judge_start(), "d4 +0.08");
}

#[test]
fn any_engine_may_load_slowly() {
    let go = "echo 'info depth 9 nodes 20000 score cp 30 pv e2e4'; echo 'bestmove e2e4'";
    assert_eq!(Script { uci: "sleep 2.5; echo uciok", go, ..IDLE }.start().judge_start(), "e4 +0.30");
}

#[test]
fn an_engine_that_dies_of_an_impossible_position_serves_the_next() {
    let go = "tail -n 2 \"$0.heard\" | grep -q PPPPPPPP/P7 && exit; \
        echo 'info depth 9 nodes 20000 score cp 30 pv e2e4'; echo 'bestmove e2e4'";
    let mut mock = Script { go, ..IDLE }.start();
    let nine_pawns = game("[FEN \"4k3/8/8/8/8/PPPPPPPP/P7/4K3 w - - 0 1\"] *");
    let question = Question::about(nine_pawns.start(), Limit { depth: Some(1), ..Limit::default() }, 1);
    assert!(!mock.engine.search(&question, &|| false, |_| ()).unwrap_err().is_fatal());
    assert_eq!(mock.judge_start(), "e4 +0.30");
}

#[test]
fn an_engine_too_slow_for_its_nodes_is_stopped_and_its_answer_taken() {
    let go = "(n=0; while :; do n=$((n+1)); echo \"info depth 2 nodes $n score cp 7 pv d2d4\"; sleep 0.1; done) & searcher=$!";
    let mut mock = Script { go, stop: "kill $searcher; echo 'bestmove d2d4'", ..IDLE }.start();
    assert_eq!(mock.judge_start(), "d4 +0.07");
    assert!(!mock.engine.was_hurried);
}

#[test]
fn an_engine_that_has_met_its_nodes_and_then_stalls_was_hurried() {
    let go = "[ -n \"$met\" ] || { met=yes; echo 'info depth 9 nodes 20000 score cp 30 pv e2e4'; echo 'bestmove e2e4'; }";
    let stop = "echo 'info depth 2 nodes 90 score cp 7 pv d2d4'; echo 'bestmove d2d4'";
    let mut mock = Script { go, stop, ..IDLE }.start();
    assert_eq!((mock.judge_start().as_str(), mock.engine.was_hurried), ("e4 +0.30", false));
    assert_eq!((mock.judge_start().as_str(), mock.engine.was_hurried), ("d4 +0.07", true));
    mock.engine.clear(&|| false).unwrap();
    assert!(!mock.engine.was_hurried);
}

#[test]
fn any_white_space_parts_words_and_options_keep_the_engines_spelling() {
    let uci = "printf ' id\\tname  Spaced\\tOut \\r\\n\
        option\\tname   Move \\t Overhead\\ttype  spin default 1\\r\\n\
        option name OwnBook  type\\tcheck default true\\n\
        option name Clear Hash type button\\n\
        option  name UCI_Variant type combo default chess\\tvar\\tchess  var  atomic \\n\\tuciok \\r\\n'";
    let go = "printf 'info\\tdepth  20\\tscore\\tcp 9  pv\\te2e4\\n bestmove\\te2e4\\n'";
    let options = &[("move  overhead", "30"), ("clear hash", "")];
    let mut mock = Script { uci, go, options, ..IDLE }.start();
    assert_eq!(mock.engine.name, "Spaced Out");
    let analysis = mock.search(&quick(&Game::new(Position::start(Variant::Atomic)))).unwrap();
    assert_eq!(analysis.score(), Some(Score::Centipawns(9)));
    assert_eq!(
        mock.heard("setoption"),
        [
            "setoption name OwnBook value false",
            "setoption name Move Overhead value 30",
            "setoption name Clear Hash",
            "setoption name UCI_Variant value atomic",
        ]
    );
}
