mod praise;
mod searches;

use fastrand::Rng;

use super::*;
use crate::{
    engine::{Variation, WhatIf},
    pgn::testing::{game, random_play, random_start},
    review::tests::analysis,
    rules::{material_lead, parse_fen},
};

/// Explains a game's last move, given the engine's lines before and after it.
fn explained_at(depth: u32, pgn: &str, before: &str, after: &str) -> Option<Explanation> {
    let game = game(pgn);
    let last = game.end();
    let before = Analysis { depth, ..analysis(&game[game[last].parent().unwrap()].position, before) };
    let after = Analysis { depth, ..analysis(&game[last].position, after) };
    Attempt::in_game(&game, last, &before, &after).unwrap().explain()
}

fn sentence(pgn: &str, before: &str, after: &str) -> String {
    explained_at(10, pgn, before, after).map(|found| found.sentence).unwrap_or_default()
}

fn of_line(fen: &str, moves: &str) -> Explanation {
    let position = parse_fen(fen, None).unwrap();
    let line = position.parse_line(moves.split_whitespace()).expect(moves);
    explain_line(PlayedMove { position: &position, play: line[0] }, &line[1..], Style::default())
}

#[test]
fn each_motif_is_named_with_its_pieces_and_squares() {
    for (fen, moves, motifs, said) in [
        (
            "r3k3/7p/8/3N4/8/8/8/4K3 b - - 0 1",
            "h6 Nc7+ Kd7 Nxa8",
            "fork",
            "This loses a rook: 2. Nc7+ forks the king and the rook on a8 (2... Kd7 3. Nxa8).",
        ),
        (
            "4k3/8/5n2/8/8/8/8/3RK3 b - - 0 1",
            "Nd5 Rxd5",
            "hangingPiece",
            "This loses a knight: 2. Rxd5 takes the undefended knight.",
        ),
        (
            "4k3/8/8/q7/8/8/5K2/R6R b - - 0 1",
            "Qe5 Rhe1 Qxe1+ Rxe1+",
            "pin",
            "This loses the queen for a rook: 2. Rhe1 pins the queen on e5 to the king (2... Qxe1+ 3. Rxe1+).",
        ),
        (
            "r7/4k3/8/8/8/8/8/4K2R b - - 0 1",
            "Kd8 Rh8+ Kd7 Rxa8",
            "skewer",
            "This loses a rook: 2. Rh8+ skewers the king and the rook on a8 (2... Kd7 3. Rxa8).",
        ),
        (
            "6k1/3q4/8/p7/8/3B4/8/3RK3 b - - 0 1",
            "a4 Bc4+ Kh8 Rxd7",
            "discoveredAttack",
            "This loses the queen: 2. Bc4+ uncovers an attack on the queen on d7 by the rook on d1 (2... Kh8 3. Rxd7).",
        ),
        (
            "4k3/b7/8/8/8/8/5PPP/4K2R b - - 0 1",
            "Bxf2+ Kxf2",
            "hangingPiece",
            "This loses a bishop for a pawn: 2. Kxf2 takes the undefended bishop.",
        ),
        (
            "n7/p6k/8/P2K4/8/8/8/2R5 b - - 0 1",
            "Kg7 Rc8 Nb6+ axb6",
            "trappedPiece",
            "This loses a knight for a pawn: 2. Rc8 traps the knight on a8 (2... Nb6+ 3. axb6 axb6).",
        ),
        (
            "3qk3/7p/8/8/2B5/8/8/3QK3 b - - 0 1",
            "h6 Bf7+ Kxf7 Qxd8",
            "deflection",
            "This loses the queen for a bishop: 2. Bf7+ forces the king away from guarding d8 (2... Kxf7 3. Qxd8).",
        ),
        ("7k/1P6/8/8/8/8/8/4K3 b - - 0 1", "Kg7 b8=Q", "promotion", "This lets a pawn promote: 2. b8=Q."),
        (
            "6k1/p4ppp/8/8/8/8/8/3RK3 b - - 0 1",
            "a6 Rd8#",
            "backRankMate mateIn1",
            "This allows a back-rank mate in 1: 2. Rd8#.",
        ),
        (
            "r5k1/p5pp/8/6N1/2Q5/8/8/4K3 b - - 0 1",
            "Kh8 Nf7+ Kg8 Nh6+ Kh8 Qg8+ Rxg8 Nf7#",
            "doubleCheck sacrifice smotheredMate mateIn4",
            "This allows a smothered mate in 4: 2. Nf7+ Kg8 3. Nh6+ Kh8 4. Qg8+ Rxg8 5. Nf7#.",
        ),
        (
            "4k3/8/8/8/8/8/P7/4K3 b - - 0 1",
            "Kd7 a4",
            "",
            "This allows 2. a4. The line ends before anything is won.",
        ),
    ] {
        let found = of_line(fen, moves);
        let names: Vec<_> = found.motifs.iter().map(|motif| motif.name()).collect();
        assert_eq!((names.join(" ").as_str(), found.sentence.as_str()), (motifs, said));
    }
}

#[test]
fn a_fork_is_drawn_as_its_move_its_two_attacks_and_its_two_victims() {
    let marks = of_line("r3k3/7p/8/3N4/8/8/8/4K3 b - - 0 1", "h6 Nc7+ Kd7 Nxa8").marks;
    assert_eq!(marks, ["Rd5c7", "Yc7e8", "Yc7a8", "Re8", "Ra8"].map(|text| Mark::parse(text).unwrap()));
}

#[test]
fn no_arrow_takes_a_piece_that_is_not_there_yet() {
    let marks = of_line("7k/8/8/8/8/8/r7/3Q2K1 b - - 0 1", "Kg8 Qd3 Rd2 Qxd2").marks;
    assert_eq!(marks, [Mark::parse("Rd1d3").unwrap()]);
}

#[test]
fn a_piece_is_driven_back_only_if_it_has_no_better_square() {
    let said = |fen: &str| {
        let pgn = format!("[FEN \"{fen} b KQkq - 0 3\"] Nf6");
        sentence(&pgn, "0.30 Na6 Qe3", "1.60 e5 Ng8 Nc3 Na6")
    };
    assert!(!said("rnbqkbnr/pp1p1ppp/2p5/8/3QP3/8/PPP2PPP/RNB1KBNR").contains("driven back"));
    assert!(said("rnbqkbnr/pp1p1ppp/2p5/8/2PQP3/8/PP2BPPP/RNB1K1NR").contains("driven back to g8"));
}

#[test]
fn a_loss_is_counted_once_the_exchanges_end() {
    let taken_back = of_line("3rk3/8/8/8/8/8/4P3/2R1K3 w - - 0 1", "Rd1 Rxd1+");
    assert_eq!(taken_back.sentence, "This allows 1... Rxd1+. The line ends before anything is won.");
    let pawn_grab = "1. e4 e5 2. Nf3 Nc6 3. Nxe5";
    assert_eq!(
        sentence(pawn_grab, "0.30 Bb5 a6", "-2.50 Nxe5 d4 Ng6 Nc3"),
        "This loses a knight for a pawn: 3... Nxe5 takes the undefended knight."
    );
}

#[test]
fn a_pawn_that_comes_back_is_not_called_lost() {
    let said = sentence("1. e4 e5 2. Nf3 a6 3. a3 Nf6", "0.20 h6 h3", "0.90 Nxe5 d6 Nf3 Nxe4 d4 d5");
    assert_eq!(said, "No simple cause was found. White replies 4. Nxe5.");
}

#[test]
fn a_book_move_is_no_error_unless_it_falls_into_a_trap() {
    assert_eq!(sentence("1. d4 e5", "0.30 Nf6", "1.30 dxe5 Nc6"), "");
    assert!(sentence("1. f3 e5 2. g4", "-0.70 Nc3", "#-1 Qh4#").contains("This allows mate in 1"));
}

#[test]
fn only_the_difference_is_blamed_and_the_loss_comes_first() {
    let lost = "[FEN \"6k1/5p1p/3Q2p1/8/1p4P1/5q1K/1b5P/r7 w - - 0 28\"] 28. Kh4";
    assert!(!sentence(lost, "#-5 Qg3", "#-1 g5+ Kxg5").contains("allows mate"));
    let both = "[FEN \"4k3/8/8/r2n4/1b6/8/3N4/R2QK3 w - - 0 1\"] 1. Qc2";
    let said = sentence(both, "9.00 Rxa5 Bxa5 Kf2", "-0.50 Rxa1+ Kf2 Kf7 Kf3");
    assert!(said.contains("This loses a rook"), "{said}");
}

#[test]
fn what_the_best_line_loses_too_is_not_blamed_on_the_move() {
    let forked = "[FEN \"r3k3/2N4p/8/8/8/8/7P/4K3 b - - 0 1\"] 1... Kf7";
    let said = sentence(forked, "0.50 Kd7 Nxa8 h5 h4", "4.00 Nxa8 h5 h4");
    assert!(!said.contains("loses"), "{said}");
}

#[test]
fn a_missed_mate_a_missed_win_and_a_missed_recapture_are_told_apart() {
    assert_eq!(
        sentence("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qd1", "#1 Qxf7#", "-0.90 Bc5 d3"),
        "This misses mate in 1: 4. Qxf7#."
    );
    assert_eq!(
        sentence("1. e4 e5 2. Nf3 Qg5 3. d3", "9.00 Nxg5 h6 Nf3", "0.90 Qd8 Be2"),
        "This misses the chance to win the queen: 3. Nxg5 takes the undefended queen."
    );
    assert_eq!(
        sentence("1. e4 d5 2. exd5 a6", "0.50 Qxd5 Nc3 Qa5", "1.50 c4 Nf6"),
        "This misses the chance to win back the pawn on d5: 2... Qxd5. Now 3. c4 defends the pawn on d5."
    );
}

#[test]
fn a_long_line_is_believed_only_if_the_score_agrees() {
    let pgn = "[FEN \"n5k1/p4pp1/7p/P2K4/8/8/8/1R6 b - - 0 1\"] 1... h5";
    let said = |score| sentence(pgn, "0.00 Nc7+ Kd6", &format!("{score} Rb8+ Kh7 Kc6 h4 Rxa8 h3 Rxa7 Kg6"));
    assert!(!said("0.67").contains("loses"), "{}", said("0.67"));
    assert!(said("4.00").contains("This loses a knight"), "{}", said("4.00"));
}

#[test]
fn a_piece_that_was_taken_back_is_no_return_for_the_next_loss() {
    let pgn = "[FEN \"6k1/6b1/8/3n4/8/4B3/5P2/R3R1K1 b - - 0 1\"] 1... Nxe3 2. Rxe3";
    assert_eq!(
        sentence(pgn, "3.00 fxe3 Bxa1 Rxa1 Kf7", "0.50 Bxa1 Re8+ Kf7"),
        "The wrong piece takes on e3: the rook on e1 was guarding the rook on a1. This loses a rook: 2... Bxa1 \
         takes the undefended rook."
    );
}

#[test]
fn a_piece_that_the_move_takes_is_not_called_missed() {
    let pgn = "[FEN \"r1bq1rk1/ppp2p2/2n4p/2bppP2/2B5/2NP1N2/PPP2PPP/R2Q1RK1 w - - 0 11\"] 11. Nxd5";
    let said = sentence(pgn, "2.80 Bxd5 Ne7 Bb3", "1.90 Bxf5 Qd2 Kg7 Rae1");
    assert!(!said.is_empty() && !said.contains("misses"), "{said}");
}

#[test]
fn a_piece_that_the_opponent_chooses_to_give_is_not_won_by_force() {
    let pgn = "[FEN \"5r2/4k3/4b3/1Q6/1N6/6NP/6PK/8 b - - 0 37\"] 37... Rf4";
    assert_eq!(
        sentence(pgn, "6.44 Rf2 Qe5 Kf7 Nf5 Rxf5 Qc7+ Kf6 h4", "9.75 Nd5+ Bxd5 Qxd5 Rf6 Nh5"),
        "Black was losing already."
    );
}

#[test]
fn a_piece_is_lost_though_pawns_come_back_for_it() {
    let pgn = "[FEN \"r1bqk2r/ppp1n1pp/2np4/2P1pp2/2B1P3/2P2N2/PP3PPP/RNBQ1RK1 b kq - 0 7\"] 7... Be6";
    let said = sentence(pgn, "3.16 fxe4 cxd6 cxd6 Ng5", "7.68 Bxe6 dxc5 Qb3 fxe4 Ng5 Qd3 Na3");
    assert!(said.starts_with("This loses a bishop for a pawn: 8. Bxe6"), "{said}");
}

#[test]
fn a_decisive_combination_has_its_motifs_before_it_wins_anything() {
    let pgn = "[FEN \"r4rk1/pp3ppp/8/8/8/3B1N2/PPP2PPP/3Q2K1 b - - 0 1\"] 1... a6";
    let found =
        |score| explained_at(10, pgn, "0.00 h6", &format!("{score} Bxh7+ Kxh7 Ng5+ Kg8 Qh5 Rfd8")).unwrap();
    assert_eq!(found("5.00").motifs, [Motif::Attraction, Motif::Sacrifice]);
    let said = found("5.00").sentence;
    assert!(said.contains("2. Bxh7+ gives the bishop to get at the king"), "{said}");
    assert_eq!(found("1.00").motifs, []);
}

#[test]
fn a_plain_tactic_has_its_motifs_though_nothing_is_claimed() {
    let pgn = "[FEN \"2kr1b1r/ppp1qpp1/8/3Pp3/4n1Q1/2P1B3/PP3PPP/RN3RK1 b - - 0 13\"] 13... f5";
    let found = explained_at(10, pgn, "2.06 Qd7 Qxe4 f5 Qc4 f4", "5.54 Qxf5+ Qd7 Qxe4 g5 Nd2 Rh4").unwrap();
    assert!(found.sentence.starts_with("Now") && found.motifs.contains(&Motif::Fork), "{found:?}");
}

#[test]
fn a_mate_that_the_line_does_not_reach_is_not_claimed() {
    let found = explained_at(10, "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6", "0.00 g6", "#7 a3").unwrap();
    assert!(!found.sentence.contains("mate") && found.motifs.is_empty(), "{found:?}");
}

#[test]
fn a_quiet_error_gets_a_fact_of_the_board() {
    assert!(!sentence("1. e4 e6 2. Ke2", "0.30 d4 d5", "-0.60 Nf6 d3 d5").contains("castle"));
    let opened = sentence("1. e4 e5 2. d3 f6", "0.00 Nc6", "1.30 Qh5+ g6 Qd1");
    assert!(opened.starts_with("This opens the diagonals to the king"), "{opened}");
    let stalemate = sentence("[FEN \"7k/8/6K1/8/8/8/8/5Q2 w - - 0 1\"] 1. Qf7", "#1 Qf8#", "0.00");
    assert_eq!(stalemate, "This is stalemate. It also misses mate in 1: 1. Qf8#.");
}

/// An analysis whose lines are also what a look at the two best moves has found.
fn with_choices(position: &Position, lines: &str) -> Analysis {
    let found = analysis(position, lines);
    let choices = found.lines.iter().map(|line| WhatIf { given: Vec::new(), line: line.clone() });
    Analysis { what_ifs: choices.collect(), ..found }
}

#[test]
fn each_cause_is_found_and_put_in_words() {
    let examples = include_str!("examples.txt");
    for cause in <Cause as strum::VariantArray>::VARIANTS {
        assert!(examples.contains(&format!("\n{}: ", cause.into_str())), "{cause:?}");
    }
    let mut wrong = Vec::new();
    for example in examples.split("\n\n").skip(1) {
        let [pgn, earlier, before, after, said] = Vec::from_iter(example.lines())[..] else {
            panic!("{example}")
        };
        let game = game(pgn);
        let earlier = analysis(game.start(), earlier);
        let (before, after) =
            (with_choices(game.start(), before), with_choices(&game[game.end()].position, after));
        let attempt = Attempt::in_game(&game, game.end(), &before, &after).unwrap();
        let found = Attempt { earlier: Some(&earlier), ..attempt }.explain_error();
        let found = format!("{}: {}", found.cause.map_or("none", |cause| cause.into_str()), found.sentence);
        if found != said {
            wrong.push(format!("{pgn} {found}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_move_that_takes_back_wins_nothing_to_set_against_its_loss() {
    let pgn = "[FEN \"2kr3r/ppp1bppp/2n1p3/3qN3/3P2b1/2P5/PP2BPPP/R1BQ1RK1 b - - 0 10\"] Nxe5 dxe5";
    assert_eq!(
        sentence(pgn, "-0.27 Bxg4 Nxg4 Qxg4 Bd6 Qe2 Qf5 Re1 h5", "-5.09 Qxd1 Bxd1 Bxd1 Bh6 Bh5 Bxg7 Rhg8"),
        "The pawn on d4 was shielding the queen on d1. This loses the bishop on e2: 11... Qxd1 12. Bxd1 Bxd1."
    );
    let pgn = "1. e4 e5 2. Nf3 Nc6 3. d4 d6 4. dxe5 dxe5 5. Qxd8+ Nxd8";
    assert_eq!(
        sentence(pgn, "0.32 Kxd8 Nc3 Bd6 Be3 Nf6 h3 Be6", "1.77 Nxe5 f6 Nd3 f5 Nc3 fxe4 Nxe4"),
        "The wrong piece takes on d8: the knight on c6 was guarding the pawn on e5. This loses the pawn on e5: 6. Nxe5."
    );
}

#[test]
fn a_plain_loss_is_told_only_as_the_engine_takes_it() {
    // The knight on f6 is pinned to the queen, so it is the queen that takes.
    let pinned = "[FEN \"r1bqkb1r/pp3ppp/5n2/3p2B1/3Q4/2N5/PPP2PPP/R3KB1R w KQkq - 0 9\"] Nxd5";
    let said = sentence(
        pinned,
        "5.03 Bb5+ Bd7 O-O-O Be7 Bxf6 Bxf6 Qxd5",
        "-0.06 Qxd5 Bxf6 Qa5+ b4 Bxb4+ c3 gxf6 cxb4",
    );
    assert!(said.contains("9... Qxd5") && !said.contains("9... Nxd5"), "{said}");
    let traded = "[FEN \"2rqr1k1/2p3p1/3p1p1p/1p3Q2/1N1PP3/P1P1n3/6PP/R4RK1 w - - 0 24\"] Nc6";
    let said =
        sentence(traded, "0.24 Qh3 c5 Qxe3 cxb4 axb4 d5 e5", "-2.02 Nxf5 Nxd8 Ne3 Rf3 Nc4 Nc6 Ra8 Re1");
    assert!(!said.contains("loses the queen"), "{said}");
}

#[test]
fn a_piece_that_comes_back_is_no_unsound_sacrifice() {
    let pgn = "[FEN \"rn3rk1/pppq1ppp/1b6/8/1P1PBN2/P3P1Pb/5P1P/R1BQK2R w KQ - 0 14\"] Bxh7+";
    let said =
        sentence(pgn, "5.24 Qh5 f5 Bd5+ Qxd5 Nxd5 Bg4 Ne7+ Kh8", "3.16 Kxh7 Qh5+ Kg8 Qxh3 Qxh3 Nxh3 a5 Bd2");
    assert!(said.contains("14. Qh5") && !said.contains("does not pay"), "{said}");
}

#[test]
fn an_even_exchange_is_no_win_although_a_gain_follows_it() {
    let pgn = "[FEN \"8/3n1np1/ppp1k2p/4P3/1P1K2P1/4R3/P1P2N2/8 b - - 4 38\"] Nfxe5";
    let said = sentence(
        pgn,
        "2.35 c5+ bxc5 bxc5+ Ke4 Nfxe5 Ra3 Nf6+ Kf4 Nd5+ Kg3",
        "4.32 Nd3 Kd6 Rxe5 Nxe5 Nxe5 Ke6 Nxc6 g6",
    );
    assert!(said.contains("39. bxc5 bxc5+") && !said.contains("bxc5+ wins"), "{said}");
}

#[test]
fn words_that_the_board_does_not_bear_out_go_unsaid() {
    for (fen, played, best, refutation, unsaid) in [
        (
            "3rr1k1/5ppp/2q2b2/8/1P1p4/P5P1/4PPBP/R2Q1RK1 b - - 5 24",
            "d3",
            "2.63 Qe6 Re1 h5 b5 d3 exd3 Qb6 Rxe8+ Rxe8 Bc6",
            "5.35 Bxc6 dxe2 Qc2 Bxa1 Bxe8 exf1=Q+ Kxf1 Rxe8 b5",
            "comes back",
        ),
        (
            "8/8/8/2K5/k2p4/1p6/8/8 b - - 0 51",
            "b2",
            "#-16 d3 Kd6 d2 Kc5 d1=Q Kc4 Qc2+ Kd5 Kb4 Ke6",
            "-7.05 Kxd4 Kb3 Kd3 b1=Q+ Kd4 Qg1+ Ke5 Kc4 Kf5 Qg7",
            "opposition",
        ),
        (
            "6k1/5pp1/5p2/2K5/6b1/6b1/7p/6B1 w - - 0 44",
            "Bxh2",
            "-8.92 Be3 Bc8 Kb6 g5 Bc5 Bf4 Ba3 g4 Ka5 g3",
            "#-23 Bxh2 Kb6 Bf5 Ka5 g5 Ka4 g4 Ka3 Kh7 Kb2",
            "loses a bishop",
        ),
        (
            "rn3r1k/ppp3qp/1n2pp2/2b4Q/2P3N1/3P4/PP3PPP/RN3RK1 w - - 2 15",
            "h3",
            "-2.75 Qxc5 N8d7 Qxc7 Qxg4 f4 Qe2 Nc3 Qxd3 Rad1 Rac8",
            "-5.41 f5 Nc3 Nc6 Ne2 fxg4 hxg4",
            "win a bishop",
        ),
        (
            "rn1qk2r/pppb1pp1/7p/2b1P3/3NpB2/8/PPP1BPPP/R2Q1RK1 w kq - 4 11",
            "f3",
            "3.05 e6 Bc8 Bb5+ c6 exf7+ Ke7 Nb3 cxb5 Nxc5 Qxd1",
            "-0.34 Ba4 Be3 Nc6 Nf5 Bxe3+ Nxe3 Nxe5 fxe4 O-O Qxd8",
            "off to c8",
        ),
        (
            "1k1r1b1r/ppp2pp1/3p4/1P2q2p/P3P1n1/4BQ2/2P1NPPP/R4RK1 w - - 3 15",
            "Ng3",
            "0.95 Bf4 Qf6 Nc3 Ne5 Qe3 Nc4 Qd3 Ne5 Bxe5 dxe5",
            "-1.21 Nxe3 fxe3 g6 Rab1 h4 Ne2 d5 Qf6 Qxf6 Rxf6",
            "breaks up",
        ),
        (
            "r2q1rk1/pp3ppp/3b1p2/1Q1p4/3P4/2P2P2/PP3P1P/R1B1R1K1 b - - 0 15",
            "Qc7",
            "-0.59 Bc7 Qb4 b6 Kg2 Re8 Rxe8+ Qxe8 Be3 h5 c4",
            "0.83 Qxd5 Bxh2+ Kg2 Bf4 Qe4 Bxc1 Raxc1 Rad8 d5 b5",
            "in the way",
        ),
        (
            "1k1r4/ppp2ppp/3q4/PBb5/2P5/3b4/2Q2PPP/1R3RK1 w - - 0 24",
            "Rfd1",
            "-2.75 Qb3 Bxf1 Rxf1 a6 Ba4 Qd3 Qxd3 Rxd3 Bc2 Ra3",
            "-6.03 Bxc2 Rxd6 Rxd6 Re1 Re6 Rxe6 fxe6 Bd7 Bf5 Bxe6",
            "forks",
        ),
        (
            "r1b1k2r/pp1p1ppp/2n5/3Np3/4P1n1/5N2/PPPBBqPP/R2Q3K b kq - 1 12",
            "Qd4",
            "-1.50 Qxf3 gxf3 Nf2+ Kg1 Nxd1 Rxd1 Rb8 Be3 d6 Nc7+",
            "4.36 Nxd4 Nf2+ Kg1 Nxd1 Nf5 O-O Rxd1 d6 Be3 Bxf5",
            "queen for a knight",
        ),
        (
            "r3k1r1/p2q1p2/1p1p1p1b/3Pp2p/1PP1P1b1/3Q1N1P/3N1PP1/R3R1K1 b q - 0 18",
            "Bxd2",
            "-1.67 Bxf3 Nxf3 Qxh3 g3 h4 Qf1 Qg4 Nh2 Qg6 Qd3",
            "-0.41 Nxd2 Bxh3 g3 h4 c5 hxg3 fxg3 dxc5 bxc5 bxc5",
            "bishop pair",
        ),
        (
            "r2qk2r/p1p2pp1/2n1p2p/1p6/1QbP4/4P3/PP1B1PPP/R3R1K1 w kq - 2 15",
            "Qc5",
            "-2.25 Qc3 f5 f3 Ne7 e4 fxe4 fxe4 c5 dxc5 O-O",
            "-4.22 Qd6 Qxd6 cxd6 b3 Bd3 d5 exd5 Red1 Bg6 Bc3",
            "Qd6 trades",
        ),
        (
            "1r4k1/3n1ppp/2N1b3/8/5P2/4P1P1/1PP3P1/2BR2K1 b - - 2 26",
            "Rc8",
            "3.36 Re8 b4 Nb6 Bb2 Bd7 b5 f6 Rd6 Rxe3 Nd4",
            "5.90 Ne7+ Kf8 Nxc8 f5 Rxd7 Bxd7 Nb6 Be6 b4 Bb3",
            "rook on c8.",
        ),
    ] {
        let said = sentence(&format!("[FEN \"{fen}\"] {played}"), best, refutation);
        assert!(!said.is_empty() && !said.contains(unsaid), "{said}");
    }
}

#[test]
fn a_trade_is_told_by_what_it_leaves() {
    for (fen, line, said) in [
        (
            "r1b1k1nr/ppp2ppp/2nb4/8/2N1P3/8/PPP2PPP/RNB1KB1R w KQkq - 0 8",
            "Nxd6+ cxd6 Nc3",
            "It leaves an isolated pawn on d6.",
        ),
        (
            "rnbqkb1r/ppp1pp1p/1n4p1/4N3/2BP4/8/PPP2PPP/RNBQK2R b KQkq - 0 6",
            "Nxc4 Nxc4 Bg7",
            "It wins the bishop pair.",
        ),
    ] {
        let game = game(&format!("[FEN \"{fen}\"] {}", line.split(' ').next().unwrap()));
        let before = analysis(game.start(), &format!("0.00 {line}"));
        let attempt =
            Attempt::in_game(&game, game.end(), &before, &Analysis::default()).unwrap().explain_best("It");
        assert_eq!(attempt.as_deref(), Some(said));
    }
}

#[test]
fn a_best_move_that_wins_nothing_is_told_by_what_it_keeps() {
    let game = game("1. a3");
    let (before, after) = (analysis(game.start(), "0.30 e4 e5 Nf3 Nc6"), Analysis::default());
    let outlook = Attempt::in_game(&game, game.end(), &before, &after).unwrap().outlook();
    assert_eq!(outlook.unwrap(), "holds the balance: 1. e4 e5 2. Nf3");
}

#[test]
fn a_draw_by_repetition_is_blamed_on_the_repetition() {
    let start = "[FEN \"7k/8/6K1/8/8/8/8/R7 w - - 0 1\"] 1. Rb1 Kg8 2. Rc1 Kh8 3. Rb1";
    assert_eq!(
        sentence(start, "#1 Rc8#", "0.00 Kg8"),
        "This repeats an earlier position, and lets Black draw by repetition. It also misses mate in 1: 3. Rc8#."
    );
    assert_eq!(
        sentence(start, "5.00 Rd1 Kg8", "0.00 Kg8"),
        "This repeats an earlier position, and lets Black draw by repetition."
    );
    assert!(!sentence(start, "5.00 Rd1 Kg8", "1.00 Kg8").contains("repe"));
}

#[test]
fn the_tables_judge_by_the_result_alone() {
    let exact = |pgn, before, after| explained_at(999, pgn, before, after).map(|found| found.sentence);
    let pgn = "[FEN \"3k4/8/8/3K4/3P4/8/8/8 w - - 0 1\"] 1. Kc5";
    let said = |text: &str| Some(text.to_owned());
    let why = "Now 1... Kc7 takes the opposition. Instead, 1. Kd6 stops Kc7 and takes the opposition.";
    assert_eq!(
        exact(pgn, "100 Kd6 | 0 Kc5", "0 Kc7"),
        Some(format!("This turns a win into a draw; only Kd6 won. {why}"))
    );
    assert_eq!(
        exact(pgn, "100 Kd6 | 100 Kc6 | 0.01 Kc5", "0.01 Kc7"),
        Some(format!("This turns a win into a draw by the fifty-move rule; only Kd6 and Kc6 won. {why}"))
    );
    assert_eq!(exact(pgn, "#9 Kd6 | 100 Kc5", "100 Kc7"), None);
    assert_eq!(exact(pgn, "100 Kc5 | 0 Kd6", "100 Kc7"), said("The only move that wins."));
}

#[test]
fn a_threat_is_a_mate_a_gain_or_only_a_move() {
    let game = game("1. e4 e5 2. Qh5 Nc6 3. Bc4 --");
    let passed = &game[game.end()].position;
    let threat = |line| explain_threat(passed, &analysis(passed, line), Style::default()).unwrap().sentence;
    assert_eq!(threat("#1 Qxf7#"), "White threatens mate in 1: 4. Qxf7#.");
    assert_eq!(threat("2.0 Bxf7+ Ke7 d3 Nf6"), "White threatens to win the pawn on f7: 4. Bxf7+.");
    assert_eq!(threat("0.5 d3 g6"), "Given a free move, White would play 4. d3, with a score of +0.50.");
}

/// Random lines in every variant, with passes: each claim must hold at the end of its line.
#[test]
fn any_line_is_explained_and_its_claim_holds() {
    let mut rng = Rng::with_seed(15);
    let mut claims = 0;
    for _ in 0..400 {
        let mut position = random_start(&mut rng);
        for play in random_line(&mut rng, &position, 60) {
            position.play(play);
        }
        let Some(play) = random_play(&mut rng, &position) else { continue };
        let reached = position.after(play);
        let mut with_score = |start: &Position| {
            let score = Score::Centipawns(rng.i32(-900..900));
            Analysis {
                lines: vec![Variation { score, plays: random_line(&mut rng, start, 14) }],
                ..Analysis::default()
            }
        };
        let (before, after) = (with_score(&position), with_score(&reached));
        let tried = PlayedMove { position: &position, play };
        let attempt = Attempt {
            tried,
            previous: None,
            is_repeated: false,
            earlier: None,
            before: &before,
            after: &after,
            style: Style::default(),
        };
        attempt.explain();
        for found in [attempt.explain_error(), explain_line(tried, &after.lines[0].plays, Style::default())] {
            assert!(found.sentence.ends_with('.'), "{found:?}");
            if found.sentence.contains(" loses ") {
                let end = found.refutation.iter().fold(reached.clone(), |at, &play| at.after(play));
                let lead = |at: &Position| material_lead(at) * position.turn().fold_wb(1, -1);
                assert!(lead(&end) < lead(&position), "{} {found:?}", position.fen());
                claims += 1;
            }
        }
    }
    assert!(claims > 20, "{claims}");
}

/// Takes more often than chance would, so that something happens.
fn random_line(rng: &mut Rng, start: &Position, most: usize) -> Vec<Play> {
    let mut position = start.clone();
    let mut line = Vec::new();
    for _ in 0..rng.usize(..=most) {
        let capture = position.legal_moves().into_iter().find(|legal| legal.is_capture() && rng.bool());
        let Some(play) = capture.map(Play::Move).or_else(|| random_play(rng, &position)) else { break };
        position.play(play);
        line.push(play);
    }
    line
}

#[test]
fn a_piece_that_the_line_gives_away_by_choice_is_not_claimed_as_forced() {
    let pgn = "[FEN \"4k3/pp6/5n2/8/4P3/3P4/PP6/R3K3 b - - 0 1\"]\n1... a6 *";
    let line = "Rc1 Nxe4 dxe4 Kd7 Kd2 Kd6";
    assert!(!sentence(pgn, "0.00 Kd7 Kd2", &format!("2.00 {line}")).contains("loses"));
    assert!(!sentence(pgn, "0.50 Kd7 Kd2", &format!("3.00 {line}")).contains("loses"));
}

#[test]
fn a_hung_queen_is_lost_although_the_engine_gives_it_back() {
    let pgn = "[FEN \"8/ppp2Qpk/3q3p/3P4/1b6/5N2/PPP2PPP/6K1 b - - 0 23\"] 23... Qxd5";
    let said = sentence(pgn, "2.90 Qa6 h3", "5.68 Qxd5 Bf8 Qf5+ Kg8 Qxf8+ Kxf8");
    assert!(said.contains("loses the queen") && !said.contains("bishop"), "{said}");
}

#[test]
fn a_mate_is_not_blamed_on_the_move_where_the_best_move_loses_too() {
    let pgn = "[FEN \"8/1r2K3/8/4k3/8/8/8/8 w - - 20 68\"] 68. Kf8";
    let said = |before| sentence(pgn, before, "#-4 Ke6 Kg8 Kf6 Kh8 Kg6 Kg8 Rb8#");
    assert!(
        said("-4.80 Ke8 Kd6")
            .starts_with("White was losing even with the best move. This one ends in mate in 4")
    );
    assert_eq!(said("-14.00 Ke8 Kd6"), "White was losing already.");
}

#[test]
fn a_lost_game_has_the_piece_that_is_dropped_in_place_of_a_far_mate() {
    let pgn = "[FEN \"8/5k2/7p/6p1/3K2b1/p4r2/R6P/8 w - - 0 49\"] 49. Kc4";
    let said = sentence(pgn, "-7.00 Ke4 Rb3", "#-6 Be6+ Kd4 Bxa2 Ke4 Rb3 Kd4 Kf6 Ke4 Bb1+ Kd4 a2 Kc4 a1=Q");
    assert!(said.contains("This loses a rook: 49... Be6+ skewers"), "{said}");
    let pgn = "[FEN \"2kr4/p1r5/1p3p1Q/1P1p3p/4p2P/P5P1/2P1NP2/2R1R1K1 b - - 0 28\"] 28... Rxc2";
    let said = sentence(pgn, "8.00 Rd6 Qxh5", "#6 Rxc2+ Kb7 Qg7+ Ka8 Rc7 Kb8 Rb7+ Ka8 Rxa7+ Kb8 Qb7#");
    assert!(said.starts_with("Black was losing already. This loses a rook for a pawn"), "{said}");
}

#[test]
fn a_fault_that_points_at_the_better_move_is_kept_from_a_solver() {
    let game = game("[FEN \"r2qk1nr/pb1p1ppp/2p5/2b1p3/2B1P3/P7/1PP2PPP/RNBQ1RK1 b kq - 0 8\"] Qf6");
    let before = analysis(game.start(), "-0.23 Nf6 Bg5 h6 Bxf6 Qxf6");
    let after = analysis(&game[game.end()].position, "0.93 b4 Bd4 c3 Bb6 a4 Qg6");
    let attempt = Attempt::in_game(&game, game.end(), &before, &after).unwrap();
    assert!(attempt.explain_error().sentence.contains("in the way of the knight on g8"));
    assert_eq!(attempt.explain_fault().unwrap().sentence, "Now 9. b4 gains time on the bishop on c5.");
}

#[test]
fn an_inaccuracy_is_not_said_to_change_who_stands_better() {
    let said = sentence("1. e4 e5 2. Nf3 a6 3. a3", "0.90 Nc3 d6", "0.25 d6 h3");
    assert_eq!(said, "No simple cause was found. Black replies 3... d6.");
}

#[test]
fn a_queen_that_falls_is_told_before_what_else_the_capture_does() {
    let pgn = "[FEN \"r1bqk2r/ppp2ppp/2p5/2b1P3/4n3/3P4/PPP2PPP/RNBQKB1R w KQkq - 0 7\"] 7. dxe4";
    let said = sentence(pgn, "-2.73 Be3 Bxe3 fxe3 Qh4+ g3 Nxg3", "-4.50 Bxf2+ Kxf2 Qxd1 Nc3 Qd4+ Be3 Qxe5");
    assert!(said.contains("takes the queen on d1") && !said.contains("pins"), "{said}");
}

#[test]
fn checks_at_a_level_score_are_no_perpetual_unless_the_position_comes_back() {
    let pgn = "[FEN \"6k1/8/8/8/8/8/rq3PPP/3Q2K1 b - - 0 1\"] 1... Ra3";
    let said = |line| sentence(pgn, "-4.00 Qe5", line);
    assert!(said("0.00 Qd8+ Kg7 Qe7+ Kg8 Qd8+ Kg7").contains("perpetual"));
    assert!(!said("0.00 Qd8+ Kf7 Qd7+ Kf6 Qd6+ Kf5").contains("perpetual"));
}

#[test]
fn a_mate_that_starts_with_a_declined_sacrifice_is_still_a_mate() {
    let pgn = "[FEN \"r4rk1/pp3ppp/8/7Q/8/3B3R/PPP2PPP/6K1 b - - 0 1\"] 1... a6";
    let said = sentence(pgn, "9.00 h6", "#3 Bxh7+ Kh8 Bg6+ Kg8 Qh7#");
    assert!(said.contains("mate in 3"), "{said}");
}

#[test]
fn a_hung_piece_is_named_before_the_mate_that_follows() {
    let pgn = "[FEN \"6k1/5ppp/8/8/1q6/8/5PPP/3Q2K1 b - - 0 1\"] 1... Qd6";
    let said = sentence(pgn, "0.00 h6", "#3 Qxd6 Kh8 Qf8#");
    assert!(said.starts_with("On d6 the queen is simply taken. This allows"), "{said}");
}
