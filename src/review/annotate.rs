//! Writes a review into a game. All that it adds is marked with `[%review]`, so that the next
//! review can take it out again and leave the user's own notes alone.
//!
//! - On the start: `[%review EVAL]`, or `[%review EVAL HALF_MOVES]` if it was stopped after so many.
//! - On an error: `[%review BETTER_MOVE NAG]`, with NAG 0 where the user had already judged it.
//! - Before a better line: `[%review HALF_MOVES]`.

use super::{Findings, Report, Verdict};
use crate::{
    game::{Edit, Game, Notes, Score, SnapshotId},
    rules::{Language, Play},
};

const COMMAND: &str = "review";
const LINE_PLIES: usize = 8;

/// Of a reviewed game: the score of its start, and the last ply that a review has reached.
pub(super) fn earlier_review(game: &Game) -> Option<(Score, usize)> {
    let mut words = game[SnapshotId::ROOT].notes().command(COMMAND)?.split_whitespace();
    let score = words.next()?.parse().ok()?;
    Some((score, words.next().and_then(|plies| plies.parse().ok()).unwrap_or(usize::MAX)))
}

pub(super) fn better_move(game: &Game, id: SnapshotId) -> Option<Play> {
    let text = game[id].notes().command(COMMAND)?.split_whitespace().next()?;
    game[game[id].parent()?].position.parse_move(text, Language::English).ok()
}

/// For an error whose better move the user has a line for already.
fn remark(verdict: Verdict) -> String {
    format!("{}, by the engine's review.", verdict.name())
}

fn introduction(verdict: Verdict, plies: usize) -> String {
    format!("[%{COMMAND} {plies}] {}. Better is", verdict.name())
}

/// Whether a variation is still exactly as a review left it.
fn is_untouched(game: &Game, first: SnapshotId) -> bool {
    let plies = game.onward(first).count();
    let as_written = |verdict| Notes { before: vec![introduction(verdict, plies)], ..Notes::default() };
    Verdict::ALL.into_iter().any(|verdict| *game[first].notes() == as_written(verdict))
        && game
            .onward(first)
            .all(|id| game[id].children().len() < 2 && (id == first || *game[id].notes() == Notes::default()))
}

fn forget(edit: &mut Edit, parent: SnapshotId, id: SnapshotId) {
    let game = edit.game();
    let ours: Vec<_> = game[parent]
        .children()
        .iter()
        .skip(1)
        .copied()
        .filter(|&first| first != id && is_untouched(game, first))
        .collect();
    ours.into_iter().for_each(|first| edit.delete(first));
    edit.notes(id, |notes| {
        let added =
            notes.command(COMMAND).and_then(|value| value.split_whitespace().nth(1)?.parse::<u8>().ok());
        notes.nags.retain(|&nag| Some(nag) != added.filter(|&nag| nag > 0));
        notes.set_command(COMMAND, None);
        notes.after.retain(|comment| Verdict::ALL.into_iter().all(|verdict| *comment != remark(verdict)));
    });
}

/// Takes the review off a move and those after it, whose positions are about to change.
pub(crate) fn withdraw(edit: &mut Edit, from: SnapshotId) {
    for id in edit.game().onward(from).collect::<Vec<_>>() {
        forget(edit, edit.game()[id].parent().unwrap_or_default(), id);
        edit.notes(id, |notes| notes.set_command("eval", None));
    }
}

/// Annotates the main line up to the first gap in the findings. The rest stays as it is.
pub(crate) fn annotate(edit: &mut Edit, findings: &Findings) {
    let findings = &findings[..findings.iter().take_while(|found| found.is_some()).count()];
    let report = Report::of_findings(edit.game(), findings);
    if let Some(score) = report.plies[0].score.filter(|_| report.has_scores()) {
        let reached = earlier_review(edit.game()).map_or(0, |(_, reached)| reached).max(findings.len() - 1);
        let stop = if reached < report.plies.len() - 1 { format!(" {reached}") } else { String::new() };
        edit.notes(SnapshotId::ROOT, |notes| notes.set_command(COMMAND, Some(&(score.to_command() + &stop))));
    }
    for (pair, before) in report.plies.windows(2).zip(findings) {
        let (parent, id, Some(score)) = (pair[0].id, pair[1].id, pair[1].score) else { continue };
        forget(edit, parent, id);
        edit.notes(id, |notes| notes.set_command("eval", Some(&score.to_command())));
        let better = before.as_ref().and_then(|analysis| analysis.lines.first()).map(|line| &line.plays[..]);
        let (Some(verdict), Some(line @ [best, ..])) = (pair[1].verdict, better) else { continue };
        let best_text = edit.game()[parent].position.uci(*best);
        edit.notes(id, |notes| {
            let nag = if notes.judgement().is_none() { verdict.nag() } else { 0 };
            notes.nags.splice(0..0, (nag > 0).then_some(nag));
            notes.set_command(COMMAND, Some(&format!("{best_text} {nag}")));
        });
        if edit.game().child_with(parent, *best).is_none() {
            let line = &line[..line.len().min(LINE_PLIES)];
            let first = edit.add(parent, *best);
            line[1..].iter().fold(first, |at, &play| edit.add(at, play));
            edit.notes(first, |notes| notes.before = vec![introduction(verdict, line.len())]);
        } else if !edit.game()[id].notes().prose().contains(verdict.name()) {
            edit.notes(id, |notes| notes.after.push(remark(verdict)));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::{
        engine::EngineChoice,
        pgn::{testing::*, to_pgn},
        review::{Progress, Reviewer},
    };

    fn findings(game: &Game, nodes: u64) -> Findings {
        let reviewer = Reviewer { engine: EngineChoice::builtin(), nodes, stop: &AtomicBool::new(false) };
        let mut all = Vec::new();
        let outcome = reviewer.run([((), game.clone())].into_iter(), |progress| {
            if let Progress::Done((), _, findings) = progress {
                all = findings.unwrap();
            }
        });
        outcome.unwrap();
        all
    }

    fn reviewed(mut game: Game, nodes: u64) -> Game {
        let all = findings(&game, nodes);
        annotate(&mut Edit::new(&mut game), &all);
        game
    }

    #[test]
    fn a_game_that_ends_by_repetition_ends_level() {
        let checks =
            "[FEN \"6k1/8/8/8/8/8/8/Q5K1 w - - 0 1\"] 1. Qa2+ Kh8 2. Qa1+ Kg8 3. Qa2+ Kh8 4. Qa1+ Kg8";
        for (result, is_level) in [("1/2-1/2", true), ("*", true), ("1-0", false)] {
            let game = reviewed(game(&format!("{checks} {result}")), 500);
            assert_eq!(game[game.end()].notes().eval() == Some(Score::Centipawns(0)), is_level, "{result}");
        }
    }

    #[test]
    fn a_stopped_review_leaves_the_moves_that_it_did_not_reach() {
        let imported = game("1. e4 e5 2. Qh5 Nc6 3. Bc4 {[%eval 0.0]} Nf6 {[%eval #1]} 4. Qxf7# 1-0");
        let (whole, mut holed) = (findings(&imported, 3000), findings(&imported, 3000));
        holed[5] = None;
        let blunders = |game: &Game| Report::of_notes(game).side(game, shakmaty::Color::Black).blunders;
        let mut stopped = imported.clone();
        annotate(&mut Edit::new(&mut stopped), &holed);
        assert_eq!(blunders(&game(&to_pgn(&stopped))), 1);
        let partial = Report::of_findings(&imported, &holed);
        assert_eq!(partial.shortfall().as_deref(), Some("6 of 7 half-moves"));

        annotate(&mut Edit::new(&mut stopped), &whole);
        let finished = to_pgn(&stopped);
        assert_eq!(finished, to_pgn(&reviewed(imported, 3000)));
        annotate(&mut Edit::new(&mut stopped), &holed);
        assert_eq!(to_pgn(&stopped), finished);
    }

    #[test]
    fn a_review_keeps_the_users_notes_and_does_not_grow() {
        let once = reviewed(game("1. e4 {mine} e5 2. Qh5 $5 (2. Nf3) Nc6 3. Bc4 Nf6 4. Qxf7# 1-0"), 3000);
        let text = movetext(&once);
        assert!(text.contains("mine}") && text.contains("Qh5 $5") && text.contains("(2. Nf3)"), "{text}");
        assert!(
            text.contains("Nf6 $4") && text.contains("Blunder. Better is}") && text.contains("[%eval #0]"),
            "{text}"
        );
        let other_depth = reviewed(game(&to_pgn(&once)), 300);
        assert_eq!(to_pgn(&reviewed(other_depth, 3000)), to_pgn(&once));
        let reopened = game(&to_pgn(&once));
        assert_eq!(Report::of_notes(&reopened).side(&reopened, shakmaty::Color::Black).blunders, 1);
    }
}
