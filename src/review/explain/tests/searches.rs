//! What the short searches around an error change in its sentence.

use super::*;

/// `what_ifs` has the moves that the engine was given, and its line after them.
pub(super) fn sentence_with(pgn: &str, before: &str, after: &str, what_ifs: &[(&str, &str)]) -> String {
    let game = game(pgn);
    let mut before = analysis(game.start(), before);
    for (given, line) in what_ifs {
        let given = game.start().parse_line(given.split_whitespace()).unwrap();
        let line = analysis(&game.start().after_line(&given), line).lines.remove(0);
        before.what_ifs.push(WhatIf { given, line });
    }
    let after = with_choices(&game[game.end()].position, after);
    Attempt::in_game(&game, game.end(), &before, &after).unwrap().explain().unwrap_or_default().sentence
}

#[test]
fn a_quiet_reply_is_explained_by_what_it_threatens_if_the_engine_confirms_that() {
    let pgn = "[FEN \"rnbq1rk1/ppp1ppbp/1n4p1/8/8/1B3N2/PPPP1PPP/RNBQR1K1 w - - 0 8\"] 8. h4";
    let said = |what_ifs| sentence_with(pgn, "0.50 c3 c5 d4", "-0.80 c5 d3 Bg4 c3", what_ifs);
    assert!(!said(&[]).contains("threatens"), "{}", said(&[]));
    let threat = [("h4 c5 --", "-3.50 c4 Bxc4 Nxc4 d3 Nb6 Nc3")];
    let shared = sentence_with(pgn, "0.50 d4 c5 c3", "-0.80 c5 d3 Bg4 c3", &threat);
    assert!(!shared.contains("threatens"), "{shared}");
    let confirmed = said(&threat);
    assert!(confirmed.starts_with("Now 8... c5 threatens c4, trapping the bishop on b3."), "{confirmed}");
    let doubted = said(&[("h4 c5 --", "-0.90 c4 Bxc4 Nxc4 d3 Nb6 Nc3")]);
    assert!(!doubted.contains("threatens"), "{doubted}");
}

#[test]
fn a_piece_that_hangs_is_simply_taken_unless_that_has_been_seen_to_fail() {
    let pgn = "[FEN \"8/8/8/r4K2/8/5R2/4k3/8 w - - 3 48\"] 48. Ke6";
    let said =
        |line| sentence_with(pgn, "0.00 Kf4 Ra6", "-5.18 Ra6+ Kd5 Kxf3 Kc5 Rh6", &[("Ke6 Kxf3", line)]);
    assert!(said("-5.00 Kd6 Ke4").ends_with("This loses a rook: 48... Kxf3 takes the undefended rook."));

    let pgn = "[FEN \"2rr3k/p2q2p1/6R1/7n/2B4b/1NQpB3/PP6/2K5 b - - 1 31\"] 31... Rxc4";
    let refutation = "-0.37 Rh6+ Kg8 Qxc4+ Qd5 Qxd5+ Rxd5 Ra6 Ng3";
    let said = |line| sentence_with(pgn, "-5.73 Bf6 Rxf6 Nxf6 Kb1", refutation, &[("Rxc4 Qxc4", line)]);
    assert!(said("-0.40 Qd5 Qxd5 Rxd5").contains(": 32. Qxc4"));
    assert!(said("-5.00 Rc8 Bc5 Qf5").contains(": 32. Rh6+"));
}

#[test]
fn what_the_loser_can_keep_at_no_cost_is_not_told_as_lost() {
    let pgn = "[FEN \"2kr1b1r/pppbqppp/2n2n2/8/4p3/4Q3/PPPPBPPP/RNB1NRK1 w - - 4 10\"] 10. Bb5";
    let refutation = "-3.48 Ng4 Qh3 Nxf2 Qg3 Ng4 Bxc6 Qc5+ Kh1 Qxc6 d3 h5";
    let said = |line| sentence_with(pgn, "-1.09 d3 exd3 Nxd3 Nd5", refutation, &[("Bb5 Ng4", line)]);
    assert!(said("-5.50 Qe2 Qe5 g3 h5").contains("takes the pawn on f2"));
    assert!(!said("-3.40 Qe2 Qe5 g3 h5").contains("f2"));
}

#[test]
fn the_better_move_is_shown_to_meet_the_same_reply_in_another_way() {
    let pgn = "[FEN \"r1bqkb1r/pppp1ppp/2n2n2/4p3/2P5/5N2/PP1PPPPP/RNBQKB1R w KQkq - 0 4\"] 4. b3";
    let said =
        |line| sentence_with(pgn, "0.20 d3 Bb4+ Bd2", "-1.30 e4 Ng1 Bc5 e3 | 0.10", &[("d3 e4", line)]);
    assert!(said("0.40 dxe4 Nxe4").ends_with("Instead, 4. d3 meets e4 with 5. dxe4."));
    assert!(!said("0.20 Ng1 Bc5").contains("meets"));
}

#[test]
fn every_way_to_take_back_is_tried_before_a_capture_is_called_a_win() {
    let pgn = "[FEN \"r1bqk2r/pp1n1ppp/3bp3/1Bp5/3P4/2N5/PPP2PPP/R1BQ1RK1 b kq - 0 10\"] 10... b6";
    let refutation = "2.57 dxc5 Bc7 Qf3 Rb8 Bxd7+ Qxd7 Rd1 Qe7";
    let said = |line| sentence_with(pgn, "0.34 O-O dxc5 Nxc5 b4", refutation, &[("b6 dxc5", line)]);
    let game = game(pgn);
    let (before, after) =
        (analysis(game.start(), "0.34 O-O"), analysis(&game[game.end()].position, refutation));
    let queries = Attempt::in_game(&game, game.end(), &before, &after).unwrap().queries_on_lines();
    let Query { given, among } = queries.last().unwrap();
    let mut ways = Vec::from_iter(among.iter().map(|&back| game.start().after_line(given).san(back)));
    ways.sort();
    assert_eq!(ways, ["Bxc5", "bxc5"]);
    assert!(said("2.60 Bxc5 Qf3 Rb8 Bf4 O-O Bxb8").contains("11. dxc5 Bxc5 12. Qf3"));
    assert!(said("6.35 bxc5 Qxd6 Qb6 Qg3").contains("Taking back with 11... bxc5 fails to 12. Qxd6."));

    let pgn = "[FEN \"r1bqk1nr/ppppbppp/2n5/8/3NP3/4B3/PPP2PPP/RN1QKB1R b KQkq - 2 5\"] 5... Bc5";
    let taken_back = [("Bc5 Nxc6", "5.50 dxc6 Qxd8+ Kxd8 Bxc5 Nf6 Nc3")];
    let said = sentence_with(pgn, "0.38 Nf6 Nc3 O-O", "4.91 Nxc6 Qh4 Nd4 Nf6 Nc3", &taken_back);
    assert!(said.starts_with("This loses the bishop on c5"), "{said}");
}

#[test]
fn a_piece_that_is_left_to_be_taken_is_shown_to_have_no_good_flight() {
    let pgn = "[FEN \"2R2br1/5p2/1k6/7p/8/1P3P1P/6P1/6K1 w - - 0 40\"] 40. Ra8";
    let said = |line| sentence_with(pgn, "0.00 Kf1", "-4.06 Kb7 Rxf8 Rxf8 Kf2 Kc6", &[("Ra8 Kb7", line)]);
    let told = said("-4.32 Rd8 Bc5+ Kf1 Rxd8 Ke2");
    assert!(told.contains("Moving the rook with 41. Rd8 fails to 41... Bc5+ 42. Kf1 Rxd8."), "{told}");
    assert!(!said("-4.10 Rd8 Kc7 Rd5").contains("Moving"));
    assert!(!said("-4.10 Rxf8 Rxf8 Kf2").contains("Moving"));
}

#[test]
fn a_small_deed_is_the_cause_only_if_no_other_move_would_do_as_well() {
    let pgn = "[FEN \"rnbqkb1r/p2p1ppp/2p1pn2/1p6/3PP3/2N2N2/PPP2PPP/R1BQKB1R b KQkq - 0 5\"] 5... a6";
    let best = "0.20 b4 Na4 d5 e5";
    let said = |second| sentence_with(pgn, best, "1.60 a3 Be7 h3", &[("", best), ("", second)]);
    assert_eq!(said("1.50 Be7 a3"), "This misses 5... b4, which drives off the knight on c3.");
    assert!(said("0.25 Be7 a3").contains("no simple cause was found"), "{}", said("0.25 Be7 a3"));
}
