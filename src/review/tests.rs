use std::{path::Path, time::SystemTime};

use shakmaty::Color;

use super::{
    effort::{Budget, Plan},
    search::{Searched, Stretch},
    *,
};
use crate::{
    engine::{Analysis, Engine, EngineChoice, Variation},
    game::{Edit, Game, Score, SnapshotId},
    library::GameRef,
    pgn::{testing::*, to_pgn},
    rules::Position,
    task::Task,
};

const SCHOLARS_MATE: &str = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";

/// Lines such as `0.30 e4 e5`, parted by `|`.
pub(super) fn analysis(position: &Position, lines: &str) -> Analysis {
    let line = |text: &str| {
        let mut words = text.split_whitespace();
        let score = words.next().unwrap().parse().unwrap();
        Variation { score, plays: position.parse_line(words).expect(text) }
    };
    Analysis { depth: 10, lines: lines.split('|').map(line).collect(), ..Analysis::default() }
}

pub(super) fn builtin_review(effort: Effort, cache: &Path) -> Review {
    Review { engine: EngineChoice::builtin(), effort, cache: cache.to_owned(), tables: None, watcher: None }
}

fn run(games: &[Game], effort: Effort, cache: &Path) -> Vec<Findings> {
    let mut all = Vec::new();
    let mut games = (0..).map(GameRef::nth).zip(games.iter().cloned());
    let outcome = builtin_review(effort, cache).run(&mut games, &Task::default(), &mut |reviewed| {
        assert_eq!(reviewed.at, GameRef::nth(all.len()));
        all.push(reviewed.findings.unwrap());
    });
    outcome.unwrap();
    all
}

fn findings(game: &Game, nodes: u64) -> Findings {
    run(std::slice::from_ref(game), Effort::Flat { nodes }, tempfile::tempdir().unwrap().path()).remove(0)
}

fn annotated(mut game: Game, findings: &Findings) -> Game {
    annotate(&mut Edit::new(&mut game), findings);
    game
}

fn reviewed(game: Game, nodes: u64) -> Game {
    let findings = findings(&game, nodes);
    annotated(game, &findings)
}

fn reopened(saved: &Game) -> Game {
    game(&to_pgn(saved))
}

fn at_ply(game: &Game, ply: usize) -> SnapshotId {
    game.main_line().nth(ply).unwrap()
}

#[test]
fn of_a_run_of_only_moves_only_the_first_is_praised() {
    let game = game("[FEN \"8/8/4k3/8/4K3/4P3/8/8 w - - 0 1\"] 1. Kd4 Kd6 2. Kc4 Kc6 *");
    let lines = ["0.00 Kd4", "0.00 Kd6 | 9.00 Kf6 Kd5", "0.00 Kc4", "0.00 Kc6 | 9.00 Ke7 Kd5", "0.00 Kd4"];
    let findings = game.main_line().zip(lines).map(|(id, lines)| Some(analysis(&game[id].position, lines)));
    let judged = judge(&game, &Vec::from_iter(findings));
    let praise = judged[2].explanation.as_ref().unwrap();
    assert!(praise.sentence.contains("It takes the opposition."), "{}", praise.sentence);
    assert_eq!(line_in_san(&game[judged[1].id].position, &praise.missed), ["Kf6", "Kd5"]);
    assert_eq!(judged[4].explanation, None);
}

fn blunders(game: &Game) -> usize {
    Report::of_notes(game).side(game, Color::Black).blunders
}

#[test]
fn a_game_that_ends_by_repetition_ends_level() {
    let checks = "[FEN \"6k1/8/8/8/8/8/8/Q5K1 w - - 0 1\"] 1. Qa2+ Kh8 2. Qa1+ Kg8 3. Qa2+ Kh8 4. Qa1+ Kg8";
    for (result, is_level) in [("1/2-1/2", true), ("*", true), ("1-0", false)] {
        let game = reviewed(game(&format!("{checks} {result}")), 500);
        assert_eq!(game[game.end()].notes().eval() == Some(Score::Centipawns(0)), is_level, "{result}");
    }
}

#[test]
fn a_stopped_review_leaves_the_moves_that_it_did_not_reach() {
    let imported = game("1. e4 e5 2. Qh5 Nc6 3. Bc4 {[%eval 0.0]} Nf6 {[%eval #1]} 4. Qxf7# 1-0");
    let whole = findings(&imported, 3000);
    let mut holed = whole.clone();
    holed[5] = None;
    let stopped = annotated(imported.clone(), &holed);
    assert_eq!(blunders(&reopened(&stopped)), 1);
    let partial = Report::of_judgements(&judge(&imported, &holed));
    assert_eq!(partial.shortfall().as_deref(), Some("6 of 7 half-moves"));

    let finished = annotated(stopped, &whole);
    assert_eq!(to_pgn(&finished), to_pgn(&annotated(imported, &whole)));
    assert_eq!(to_pgn(&annotated(finished.clone(), &holed)), to_pgn(&finished));
}

#[test]
fn a_review_keeps_the_users_notes_and_does_not_grow() {
    let notes = game("1. e4 {mine} e5 2. Qh5 $5 (2. Nf3) Nc6 3. Bc4 Nf6 {Oops} 4. Qxf7# 1-0");
    let once = reviewed(notes.clone(), 3000);
    let text = movetext(&once);
    for part in ["mine}", "Oops}", "Qh5 $5", "(2. Nf3)", "Nf6 $4", "Blunder. Better is}", "[%eval #0]"] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert_eq!(to_pgn(&reviewed(reopened(&once), 3000)), to_pgn(&once));
    assert_eq!(to_pgn(&reviewed(reopened(&reviewed(notes, 100)), 3000)), to_pgn(&once));
    assert_eq!(blunders(&reopened(&once)), 1);
}

#[test]
fn a_line_that_the_user_has_made_their_own_loses_the_earlier_reviews_verdict() {
    let stale = "{[%review 0.3 1]} 1. e4 ({[%review 2] Mistake. Better is} 1. d4 d5 {mine}) \
                 {[%review 1] Blunder. Better is} 1... e5 *";
    let text = movetext(&reviewed(game(stale), 3000));
    assert!(text.contains("(1. d4 d5 {mine})") && !text.contains("Better is"), "{text}");
}

const WHY_NF6: &str =
    "White was threatening Qxf7#. This allows mate in 1: 4. Qxf7#. Instead, 3... g6 stops Qxf7#.";

#[test]
fn an_explanation_is_read_back_without_an_engine() {
    let fresh = game(SCHOLARS_MATE);
    let findings = findings(&fresh, 3000);
    let said = judge(&fresh, &findings).remove(6).explanation.unwrap();
    assert_eq!(said.sentence, WHY_NF6);
    let saved = reopened(&annotated(fresh, &findings));
    let blunder = at_ply(&saved, 6);
    assert_eq!(saved[blunder].notes().prose(), said.sentence);
    assert_eq!(without_explanation(saved[blunder].notes()).prose(), "");
    assert_eq!(saved_explanation(&saved, blunder), Some(said));
}

#[test]
fn a_sentence_goes_from_among_the_users_words_and_stays_if_they_changed_it() {
    let once = movetext(&reviewed(game(SCHOLARS_MATE), 3000));
    for (old, new, prose) in [
        ("stops Qxf7#.}", "stops Qxf7#. I never saw it.}", format!("I never saw it.\n{WHY_NF6}")),
        ("This allows", "Alas, it allows", format!("{}\n{WHY_NF6}", WHY_NF6.replace("This", "Alas, it"))),
    ] {
        let again = reviewed(game(&once.replace("} {", " ").replace(old, new)), 3000);
        assert_eq!(again[at_ply(&again, 6)].notes().prose(), prose);
    }
}

#[test]
fn a_review_by_the_first_release_is_read_and_replaced() {
    let old = game(
        "{[%review 0.31]} 1. e4 {[%eval 0.3]} e5 {[%eval 0.3]} 2. Qh5 {[%eval 0.0]} Nc6 {[%eval 0.0]} \
         3. Bc4 {[%eval 0.0]} Nf6 $4 {[%review d8e7 4] [%eval #1]} ({[%review 1] Blunder. Better is} 3... Qe7) \
         4. Qxf7# {[%eval #0]} 1-0",
    );
    assert_eq!(blunders(&old), 1);
    assert_eq!(to_pgn(&reviewed(old, 3000)), to_pgn(&reviewed(game(SCHOLARS_MATE), 3000)));
}

#[test]
fn deeper_evaluations_count_and_shallower_ones_do_not() {
    let text = movetext(&reviewed(
        game("1. e4 {[%eval 0.77,40]} e5 {[%eval 0.88,1]} 2. Nf3 {[%eval 0.99]} *"),
        3000,
    ));
    assert!(text.contains("0.77,40") && text.matches("[%rescore").count() == 2, "{text}");
    let deep = reviewed(game(SCHOLARS_MATE), 10_000);
    assert_eq!(to_pgn(&reviewed(reopened(&deep), 100)), to_pgn(&deep));
}

#[test]
fn a_blunder_that_is_not_taken_goes_unpunished() {
    let game = reviewed(game("1. e4 e5 2. Nf3 Qg5 3. a3 Qd8 *"), 3000);
    let missed = saved_explanation(&game, at_ply(&game, 5)).unwrap();
    assert_eq!(missed.moment, Some(explain::Moment::Unpunished));
    assert!(missed.sentence.ends_with("So 2... Qg5 goes unpunished."), "{}", missed.sentence);
}

#[test]
fn the_story_names_a_praised_move() {
    let mate = reviewed(
        game("[FEN \"r5k1/p5pp/8/6N1/2Q5/8/8/4K3 b - - 0 1\"] Kh8 Nf7+ Kg8 Nh6+ Kh8 Qg8+ Rxg8 Nf7# 1-0"),
        3000,
    );
    let story = Story::of(&mate, crate::rules::Style::default()).unwrap();
    assert!(story.in_short().ends_with("4. Qg8+!"), "{}", story.in_short());
}

#[test]
fn the_mate_that_a_praised_sacrifice_has_shown_is_not_praised_again() {
    let legal = game(
        "[FEN \"rn1qkbnr/ppp2p1p/3p2p1/4p3/2B1P1b1/2N2N2/PPPP1PPP/R1BQK2R w KQkq - 0 5\"] Nxe5 Bxd1 Bxf7+ *",
    );
    let lines = ["2.00 Nxe5 dxe5 Qxg4", "2.00 dxe5 Qxg4 Nf6", "#2 Bxf7+ Ke7 Nd5#", "#1 Ke7 Nd5#"];
    let mut found = Findings::from_iter(
        legal.main_line().zip(lines).map(|(id, line)| Some(analysis(&legal[id].position, line))),
    );
    let moments = |found: &Findings| {
        Vec::from_iter(judge(&legal, found).into_iter().map(|judged| judged.explanation?.moment))
    };
    assert_eq!(moments(&found)[1..], [None, None, Some(explain::Moment::Tactic)]);
    let line = analysis(&legal[at_ply(&legal, 1)].position, "#2 Bxd1 Bxf7+ Ke7 Nd5#").lines.remove(0);
    let given = Vec::from_iter(legal[at_ply(&legal, 1)].played());
    found[0].as_mut().unwrap().what_ifs.push(crate::engine::WhatIf { given, line });
    assert_eq!(moments(&found)[1..], [Some(explain::Moment::Sacrifice), None, None]);
}

#[test]
fn an_error_in_a_lost_game_is_not_called_unpunished() {
    let game = reviewed(game("[FEN \"6k1/5ppp/7r/8/8/8/8/QRR1KB2 b - - 0 1\"] 1... Rh5 2. Qc3 *"), 3000);
    let missed = saved_explanation(&game, at_ply(&game, 2)).unwrap();
    assert!(missed.sentence.contains("misses") && missed.moment.is_none(), "{missed:?}");
}

#[test]
fn the_motifs_that_an_error_allows_are_told_from_those_that_it_misses() {
    let game = game("1. e4 e5 2. Nf3 Qg5 3. a3 Qd8 *");
    let judgements = judge(&game, &findings(&game, 3000));
    let hanging = vec![Motif::HangingPiece];
    assert_eq!(judgements[4].motifs(&game), ErrorMotifs { allowed: hanging.clone(), missed: Vec::new() });
    assert_eq!(judgements[5].motifs(&game), ErrorMotifs { allowed: Vec::new(), missed: hanging });
}

#[test]
fn a_repeated_review_comes_from_the_cache_and_another_effort_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let games =
        [game(SCHOLARS_MATE), game("1. d4 -- 2. c4 *"), Game::default(), game("[Variant \"Dobutsu\"] *")];
    let effort = Effort::Flat { nodes: 500 };
    let first = run(&games, effort, folder.path());
    // An engine's answers would be written to the cache anew.
    let files =
        || walkdir::WalkDir::new(folder.path()).into_iter().flatten().filter(|it| it.path().is_file());
    let new_files =
        || files().filter(|it| it.metadata().unwrap().modified().unwrap() > SystemTime::UNIX_EPOCH).count();
    assert!(new_files() > 0);
    for file in files() {
        let file = std::fs::File::options().write(true).open(file.path()).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    assert_eq!((run(&games, effort, folder.path()), new_files()), (first, 0));
    run(&games, Effort::Flat { nodes: 600 }, folder.path());
    assert!(new_files() > 0);
}

#[test]
fn stretches_cover_every_move_with_both_its_positions() {
    for last_ply in 0..100 {
        let stretches = Effort::Usual.plan(1).stretches(last_ply);
        assert_eq!((*stretches[0].start(), *stretches[stretches.len() - 1].end()), (0, last_ply));
        assert!(stretches.windows(2).all(|pair| pair[0].end() == pair[1].start()));
    }
}

#[test]
fn a_stretch_looks_longer_only_at_doubts_and_is_the_same_whatever_came_before() {
    let game = game("1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 4. d4 a6 5. dxe5 *");
    let mut engine = Engine::start(&EngineChoice::builtin(), &|| false).unwrap();
    let mut search = || {
        let ids = &Vec::from_iter(game.main_line());
        let stretch =
            Stretch { game: &game, ids, engine: &mut engine, is_stopped: &|| false, on_position: &|_, _| () };
        stretch
            .search(Plan::Adaptive(Budget { what_if: 500, choices: 500, first: 500, doubtful: 2000 }))
            .unwrap()
    };
    let found = search();
    assert_eq!(search(), found);
    let longer = found.iter().filter(|searched| searched.nodes == 2000).count();
    assert!(longer > 1 && longer < found.len(), "{longer}");
}

#[test]
fn a_doubt_is_settled_before_the_first_look_has_reached_the_start() {
    let game = game("1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 4. d4 a6 5. dxe5 *");
    let (ids, looks) = (&Vec::from_iter(game.main_line()), std::cell::RefCell::new(Vec::new()));
    let engine = &mut Engine::start(&EngineChoice::builtin(), &|| false).unwrap();
    let on_position = &|index, searched: &Searched| looks.borrow_mut().push((index, searched.nodes));
    let budget = Budget { what_if: 500, choices: 500, first: 500, doubtful: 2000 };
    Stretch { game: &game, ids, engine, is_stopped: &|| false, on_position }
        .search(Plan::Adaptive(budget))
        .unwrap();
    let looks = looks.into_inner();
    let until_start = looks.iter().take_while(|&&(index, _)| index > 0);
    assert!(until_start.filter(|&&(_, nodes)| nodes == 2000).count() > 1, "{looks:?}");
}

#[test]
fn a_review_keeps_the_scores_that_it_did_not_write() {
    let original =
        game("1. e4 {[%eval 0.18]} e5 {[%eval 0.21]} 2. Qh5 Nc6 3. Bc4 {[%eval -0.3]} Nf6 4. Qxf7# 1-0");
    let mut twice = reviewed(reviewed(original.clone(), 2000), 2000);
    let text = to_pgn(&twice).replace('\n', " ");
    assert!(
        ["0.18", "0.21", "-0.3"].iter().all(|score| text.contains(&format!("[%eval {score}]"))),
        "{text}"
    );
    assert_eq!(text.matches("[%rescore").count(), 3);
    remove_review(&mut twice);
    assert_eq!(movetext(&twice), movetext(&original));
}
