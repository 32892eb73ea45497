//! The moves of a game that deserve a diagram.

use crate::{
    game::{Game, SnapshotId},
    order::OrderBy,
    review::{Report, Verdict, points_lost, story::key_plies},
    rules::material_lead,
};

/// In pawns. A smaller gain of material turns no game.
const LEAST_GAIN: i32 = 2;

/// The main line's moves that matter most: by the review and the annotator's marks, else by material.
/// It gives at most `wanted` half-moves, in order: the moments of the game's story, and then others
/// that are not within `least_distance` of any.
pub(crate) fn turning_points(game: &Game, wanted: usize, least_distance: usize) -> Vec<usize> {
    let line: Vec<SnapshotId> = game.main_line().collect();
    let report = Report::of_notes(game);
    let mut candidates =
        weighed(&line, |ply| error_weight(game, &report, ply).max(mark_weight(game, line[ply])));
    if candidates.is_empty() {
        candidates = weighed(&line, |ply| material_weight(game, &line[ply - 1..]));
    }
    let mut chosen = key_plies(game, &report);
    chosen.truncate(wanted);
    for ply in candidates {
        if chosen.len() < wanted && chosen.iter().all(|other| other.abs_diff(ply) >= least_distance.max(1)) {
            chosen.push(ply);
        }
    }
    chosen.sort_unstable();
    chosen
}

/// The plies that have any weight, the heaviest first. A diagram before the first move would tell nothing.
fn weighed(line: &[SnapshotId], weight: impl Fn(usize) -> i32) -> Vec<usize> {
    let mut plies: Vec<usize> = (2..line.len()).filter(|&ply| weight(ply) > 0).collect();
    plies.order_by_key(|&ply| -weight(ply));
    plies
}

/// The points of Win% that a mistake or a blunder lost.
fn error_weight(game: &Game, report: &Report, ply: usize) -> i32 {
    let before = report.plies[ply - 1];
    let after = report.plies[ply];
    match (before.score, after.score) {
        (Some(had), Some(has)) if after.verdict >= Some(Verdict::Mistake) => {
            points_lost(had, has, game[before.id].position.turn()).ceil() as i32
        }
        _ => 0,
    }
}

/// What `!!`, `??`, `!` and `?` count for, beside the points that an error loses.
fn mark_weight(game: &Game, id: SnapshotId) -> i32 {
    match game[id].notes().judgement() {
        Some(3) => 40,
        Some(4) => 15,
        Some(1) => 12,
        Some(2) => 10,
        _ => 0,
    }
}

/// The material that the next move wins, if it is still won when the exchanges are over.
fn material_weight(game: &Game, line: &[SnapshotId]) -> i32 {
    let [before, rest @ ..] = line else { return 0 };
    let mover = game[*before].position.turn();
    let lead = |id: SnapshotId| material_lead(&game[id].position) * mover.fold_wb(1, -1);
    // Taking back is no gain, so the lead before the opponent's last moves counts too.
    let had = game.backward(*before).take(4).map(lead).max().unwrap_or(0);
    let kept = rest.iter().take(4).map(|&id| lead(id)).min().unwrap_or(had);
    if kept - had >= LEAST_GAIN { kept - had } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{pgn::testing::game, rules::Style};

    fn points(pgn: &str) -> Vec<String> {
        let game = game(pgn);
        let label = |ply| game.label(game.main_line().nth(ply).unwrap(), Style::default());
        turning_points(&game, 1, 1).into_iter().map(label).collect()
    }

    #[test]
    fn the_gravest_error_or_the_best_move_is_chosen() {
        assert_eq!(points("1. e4 e5! 2. Nf3!! Nc6? *"), ["2. Nf3"]);
        assert_eq!(points("1. f3 {[%eval -0.7]} e5! {[%eval -0.7]} 2. g4 {[%eval #-1]} Qh4# 0-1"), ["2. g4"]);
    }

    #[test]
    fn without_notes_a_won_piece_counts_and_an_exchange_does_not() {
        assert_eq!(points("1. e4 e5 2. Nf3 Qh4 3. Nxh4 d6 4. d3 Nf6 *"), ["3. Nxh4"]);
        assert!(points("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. d3 f6 *").is_empty());
    }
}
