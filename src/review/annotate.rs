//! Writes a review into a game, in place of an earlier one.

use strum::VariantArray;

use super::{
    Verdict,
    judge::{Judgement, deeper_review, judge, typical_depth},
    saved::{GameStamp, MoveStamp, STAMP, evaluation_depth, remove_explanation, save_explanation},
};
use crate::{
    engine::{Analysis, EXACT_DEPTH, is_exact},
    game::{Edit, Game, Notes, RESCORE, SnapshotId},
    rules::Play,
};

/// How much of a better line is written, unless its point comes later.
const LINE_PLIES: usize = 8;
pub(super) const GOOD_MOVE_NAG: u8 = 1;

/// Annotates the main line up to the first gap in the findings. The rest stays as it is.
pub(crate) fn annotate(edit: &mut Edit, findings: &[Option<Analysis>]) {
    let found: Vec<&Analysis> = findings.iter().map_while(Option::as_ref).collect();
    let findings = &findings[..found.len()];
    let judgements = judge(edit.game(), findings);
    if found.len() < 2 || judgements.len() < 2 {
        return;
    }
    let earlier = GameStamp::read(edit.game());
    if is_exact(found[0]) {
        write_evaluation(edit, &judgements[0], found[0], earlier.is_some());
    }
    if let Some(stamp) = game_stamp(edit.game(), findings, &judgements) {
        edit.notes(SnapshotId::ROOT, |notes| stamp.write(notes));
    }
    for (ply, (judgement, around)) in (1..).zip(judgements[1..].iter().zip(found.windows(2))) {
        if let [before, after] = *around
            && !judgement.is_kept
        {
            forget(edit, judgement.id);
            write_evaluation(edit, judgement, after, earlier.is_some_and(|stamp| stamp.reaches(ply)));
            write_judgement(edit, judgement, before);
        }
    }
}

/// Takes the review off a move and those after it, whose positions are about to change.
pub(crate) fn withdraw(edit: &mut Edit, from: SnapshotId) {
    let line: Vec<SnapshotId> = edit.game().onward(from).collect();
    for id in line {
        forget(edit, id);
        edit.notes(id, |notes| {
            notes.set_command("eval", None);
            notes.set_command(RESCORE, None);
        });
    }
}

/// Takes out all that reviews have added, and leaves what people and other programs wrote.
pub(crate) fn remove_review(game: &mut Game) {
    let Some(stamp) = GameStamp::read(game) else { return };
    let line: Vec<SnapshotId> = game.main_line().collect();
    let mut edit = Edit::new(game);
    for (ply, id) in line.into_iter().enumerate() {
        forget(&mut edit, id);
        edit.notes(id, |notes| notes.set_command(score_command(notes, stamp.reaches(ply)), None));
    }
}

/// The command that holds a review's score of a move. An `[%eval]` is a review's own only where an
/// earlier review got to it, and a review gives no depth but that of the tables.
fn score_command(notes: &Notes, was_reviewed: bool) -> &'static str {
    let is_own = was_reviewed && evaluation_depth(notes).is_none_or(|depth| depth == EXACT_DEPTH);
    let is_foreign = notes.command("eval").is_some() && !is_own;
    if is_foreign || notes.command(RESCORE).is_some() { RESCORE } else { "eval" }
}

fn game_stamp(game: &Game, findings: &[Option<Analysis>], judgements: &[Judgement]) -> Option<GameStamp> {
    let last_ply = judgements.len() - 1;
    let mut reached = findings.len() - 1;
    let mut depth = typical_depth(findings);
    if let Some(earlier) = GameStamp::read(game) {
        let reached_earlier = earlier.stopped_after.unwrap_or(last_ply);
        // The depth is that of the review which gives the game most of its evaluations.
        let outdoes_this = deeper_review(game, findings).is_some() && reached_earlier >= reached / 2;
        if reached_earlier > reached || outdoes_this {
            depth = earlier.depth;
        }
        reached = reached.max(reached_earlier);
    }
    // A move that only a book chose has no score, and then a stamp still has to mark the game.
    let score = judgements.iter().find_map(|judgement| judgement.score)?;
    Some(GameStamp { score, stopped_after: (reached < last_ply).then_some(reached), depth })
}

fn write_evaluation(edit: &mut Edit, judgement: &Judgement, found: &Analysis, was_reviewed: bool) {
    let Judgement { score: Some(score), is_deeper: false, .. } = *judgement else { return };
    let mut value = score.to_command();
    // The depth keeps a later review without the tables from replacing what they said.
    if is_exact(found) {
        value += &format!(",{}", found.depth);
    }
    edit.notes(judgement.id, |notes| notes.set_command(score_command(notes, was_reviewed), Some(&value)));
}

fn write_judgement(edit: &mut Edit, judgement: &Judgement, before: &Analysis) {
    let Judgement { id, verdict, .. } = *judgement;
    let Some(explanation) = &judgement.explanation else { return };
    let game = edit.game();
    let best = if verdict.is_some() { judgement.best } else { game[id].played() };
    let (Some(best), Some(line)) = (best, before.lines.first()) else { return };
    let is_judged_by_user = game[id].notes().judgement().is_some();
    let added_nag = if is_judged_by_user { None } else { Some(verdict.map_or(GOOD_MOVE_NAG, Verdict::nag)) };
    let stamp = MoveStamp { best, added_nag, verdict }.text(game, id);
    let comment = save_explanation(game, id, explanation);
    edit.notes(id, |notes| {
        if let Some(nag) = added_nag {
            notes.nags.insert(0, nag);
        }
        notes.set_command(STAMP, Some(&stamp));
    });
    if let Some(verdict) = verdict {
        let shown = &line.plays[..line.plays.len().min(LINE_PLIES)];
        let better = if explanation.missed.len() > shown.len() { &explanation.missed } else { shown };
        write_better_line(edit, id, verdict, better);
    }
    edit.notes(id, |notes| notes.after.push(comment));
}

fn write_better_line(edit: &mut Edit, error: SnapshotId, verdict: Verdict, line: &[Play]) {
    let (Some(parent), [best, rest @ ..]) = (edit.game()[error].parent(), line) else { return };
    if edit.game().child_with(parent, *best).is_some() {
        if !edit.game()[error].notes().prose().contains(verdict.into_str()) {
            edit.notes(error, |notes| notes.after.push(remark(verdict)));
        }
        return;
    }
    let first = edit.add(parent, *best);
    edit.notes(first, |notes| notes.before = vec![introduction(verdict, line.len())]);
    let mut last = first;
    for &play in rest {
        last = edit.add(last, play);
    }
}

/// For an error whose better move the user has a line for already.
fn remark(verdict: Verdict) -> String {
    format!("{}, by the engine's review.", verdict.into_str())
}

/// Stands before a better line. Its length shows whether the user has added to it.
fn introduction(verdict: Verdict, plies: usize) -> String {
    format!("[%{STAMP} {plies}] {}. Better is", verdict.into_str())
}

fn is_an_introduction(comment: &str) -> bool {
    let plies = comment.split([' ', ']']).nth(1).and_then(|plies| plies.parse().ok()).unwrap_or_default();
    Verdict::VARIANTS.iter().any(|&verdict| comment == introduction(verdict, plies))
}

/// Whether a variation is still exactly as a review left it.
fn is_untouched(game: &Game, first: SnapshotId) -> bool {
    let plies = game.onward(first).count();
    let as_written = |verdict| Notes { before: vec![introduction(verdict, plies)], ..Notes::default() };
    let has_our_introduction =
        Verdict::VARIANTS.iter().copied().any(|verdict| *game[first].notes() == as_written(verdict));
    let has_branches = game.onward(first).any(|id| game[id].children().len() > 1);
    let has_other_notes = game.onward(first).skip(1).any(|id| *game[id].notes() != Notes::default());
    has_our_introduction && !has_branches && !has_other_notes
}

/// The move that lichess's analysis names in `Inaccuracy. Nf6 was best.`
fn best_by_lichess(notes: &Notes) -> Option<String> {
    let prose = notes.prose();
    let (verdict, best) = prose.split_once(" was best.")?.0.rsplit_once(". ")?;
    let verdicts = ["Inaccuracy", "Mistake", "Blunder", "unavoidable", "sequence"];
    verdicts.iter().any(|own| verdict.ends_with(own)).then(|| best.to_owned())
}

/// The sign that a person gave a move, as against one from a review, ours or lichess's.
pub(crate) fn persons_judgement(notes: &Notes) -> Option<u8> {
    let is_own = |nag: &u8| (1..=6).contains(nag) && Some(*nag) != MoveStamp::added_nag(notes);
    notes.nags.iter().copied().find(is_own).filter(|_| best_by_lichess(notes).is_none())
}

/// Whether a move starts a variation that such a review wrote, and that no person has worked on.
pub(crate) fn starts_engines_line(game: &Game, first: SnapshotId) -> bool {
    let Some((parent, play)) = game[first].origin.filter(|_| game.starts_variation(first)) else {
        return false;
    };
    let named = game[parent].next().and_then(|played| best_by_lichess(game[played].notes()));
    let is_bare = |id: SnapshotId| game[id].children().len() < 2 && *game[id].notes() == Notes::default();
    is_untouched(game, first)
        || named.is_some_and(|best| best == game[parent].position.san(play))
            && game.onward(first).all(is_bare)
}

/// Removes all that a review added to a move, apart from its evaluation.
fn forget(edit: &mut Edit, id: SnapshotId) {
    let parent = edit.game()[id].parent().unwrap_or_default();
    for (place, first) in edit.game()[parent].children().to_vec().into_iter().enumerate() {
        if place > 0 && first != id && is_untouched(edit.game(), first) {
            edit.delete(first);
        } else if edit.game()[first].notes().before.iter().any(|comment| is_an_introduction(comment)) {
            // The line is the user's now, but the verdict before it is not.
            edit.notes(first, |notes| notes.before.retain(|comment| !is_an_introduction(comment)));
        }
    }
    edit.notes(id, |notes| {
        let added_nag = MoveStamp::added_nag(notes);
        notes.nags.retain(|&nag| Some(nag) != added_nag);
        notes.set_command(STAMP, None);
        remove_explanation(notes);
        notes
            .after
            .retain(|comment| Verdict::VARIANTS.iter().copied().all(|verdict| *comment != remark(verdict)));
    });
}
