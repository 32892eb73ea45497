//! Picks a game's errors that make exercises, and writes each as a game of its own.

use shakmaty::{ByColor, Color};

use super::solution::{Ask, Goal, Solution, solve};
use crate::{
    engine::EngineError,
    game::{Game, Score, SnapshotId},
    review::{
        Attempt, ErrorMotifs, Explanation, Findings, Motif, PlayedMove, Verdict,
        explain::{Standing, motifs_of_line},
        saved::save_lesson,
    },
    rules::{Play, Style, color_name},
};

/// The points of Win% that an error must give away.
const LEAST_LOSS: f64 = 30.0;
/// The same by the review, whose search is shorter than an exercise's.
const LEAST_LOSS_IN_REVIEW: f64 = 25.0;
/// These tags describe the game's own moves, and would be wrong for an exercise.
const TAGS_LEFT_OUT: [&str; 7] =
    ["FEN", "SetUp", "PlyCount", "CurrentPosition", "Result", "PreviousFEN", "PreviousMove"];

/// An error, with the review's view on both sides of it.
struct GraveError<'a> {
    game: &'a Game,
    id: SnapshotId,
    attempt: Attempt<'a>,
}

/// At most one exercise for each error of the wanted sides: its cure, or else its punishment.
pub(super) fn of_game(
    game: &Game,
    findings: &Findings,
    wanted: ByColor<bool>,
    ask: &mut Ask,
) -> Result<Vec<Game>, EngineError> {
    let mut exercises: Vec<Game> = Vec::new();
    for (id, around) in game.main_line().skip(1).zip(findings.windows(2)) {
        let [Some(before), Some(after)] = around else { continue };
        let Some(attempt) = Attempt::in_game(game, id, before, after) else { continue };
        let position = attempt.tried.position;
        let is_grave = attempt.verdict().is_some() && attempt.points_lost() >= LEAST_LOSS_IN_REVIEW;
        if !is_grave || !wanted[position.turn()] {
            continue;
        }
        let error = GraveError { game, id, attempt };
        // The cure for a missed punishment is that punishment.
        let has_its_cure = exercises.last().is_some_and(|last| last.start() == position);
        let cure = if has_its_cure { None } else { error.cure(ask)? };
        match cure {
            Some(cure) => exercises.push(cure),
            None => exercises.extend(error.punishment(ask)?),
        }
    }
    Ok(exercises)
}

/// A puzzle for each mistake and blunder of a side, unless the game was decided. Several moves may be
/// good, so these suit a player's own training, where an engine judges each try.
pub(crate) fn of_every_mistake(game: &Game, findings: &Findings, side: Color) -> Vec<Game> {
    let mut exercises = Vec::new();
    for (id, around) in game.main_line().skip(1).zip(findings.windows(2)) {
        let [Some(before), Some(after)] = around else { continue };
        let attempt = Attempt::in_game(game, id, before, after).filter(|attempt| attempt.mover() == side);
        exercises.extend(attempt.and_then(|attempt| GraveError { game, id, attempt }.second_try()));
    }
    exercises
}

impl GraveError<'_> {
    fn second_try(&self) -> Option<Game> {
        let Attempt { tried, before, .. } = self.attempt;
        let verdict = self.attempt.verdict().filter(|&verdict| verdict >= Verdict::Mistake)?;
        if self.attempt.winner_anyway().is_some() {
            return None;
        }
        let side = tried.position.turn();
        let goal =
            if Standing::of(before.score()?, side) >= Standing::Better { Goal::Win } else { Goal::Save };
        let solution = Solution { plays: vec![before.best()?], goal, analysis: before.clone() };
        let task = format!("{} to play. Do better than in the game.", color_name(side));
        let start = self.game[self.id].parent()?;
        let mut why = self.attempt.explain_error();
        if let Some(cure) = self.attempt.cure_after(Some(&why)) {
            // That no cause was found is not worth saying beside what the solution does.
            why.sentence = if why.cause.is_some() { format!("{} {cure}", why.sentence) } else { cure };
        }
        let mut exercise = self.exercise(start, &solution, task, &why);
        let mistake = exercise.append(SnapshotId::ROOT, tried.play);
        exercise.notes_mut(mistake).nags.push(verdict.nag());
        Some(exercise)
    }

    fn label(&self) -> String {
        self.game.label(self.id, Style::default())
    }

    /// The solver stands where the player stood, and must do better.
    fn cure(&self, ask: &mut Ask) -> Result<Option<Game>, EngineError> {
        let PlayedMove { position, play } = self.attempt.tried;
        let Some(solution) = solve(position, ask)? else { return Ok(None) };
        let attempt = Attempt { before: &solution.analysis, ..self.attempt };
        if solution.plays.first() == Some(&play) || attempt.points_lost() < LEAST_LOSS {
            return Ok(None);
        }
        let solver = color_name(position.turn());
        let task = match solution.goal {
            Goal::Win => format!("{solver} to play and win."),
            Goal::Save => format!("{solver} to play and stay in the game."),
        };
        let start = self.game[self.id].parent().unwrap_or_default();
        Ok(Some(self.exercise(start, &solution, task, &attempt.explain_error())))
    }

    /// The solver takes the opponent's place, and shows what was wrong with the move.
    fn punishment(&self, ask: &mut Ask) -> Result<Option<Game>, EngineError> {
        let position = &self.game[self.id].position;
        let solver = position.turn();
        let is_punishable = |score: Score| score.clamped(solver) > 0;
        if !self.attempt.after.score().is_some_and(is_punishable) {
            return Ok(None);
        }
        let Some(solution) = solve(position, ask)? else { return Ok(None) };
        let attempt = Attempt { after: &solution.analysis, ..self.attempt };
        if solution.goal != Goal::Win || attempt.points_lost() < LEAST_LOSS {
            return Ok(None);
        }
        let task = format!("{} to play and win, after {}.", color_name(solver), self.label());
        Ok(Some(self.exercise(self.id, &solution, task, &attempt.explain_error())))
    }

    /// The explanation follows the last move, so that nothing gives the answer away.
    fn exercise(&self, start: SnapshotId, solution: &Solution, task: String, why: &Explanation) -> Game {
        let position = &self.game[start].position;
        let mut exercise = Game::new(position.clone());
        for (name, value) in self.game.tags.iter() {
            let is_left_out = TAGS_LEFT_OUT.iter().any(|tag| tag.eq_ignore_ascii_case(name));
            if !is_left_out && exercise.tags.get(name).is_none() {
                exercise.tags.set(name, value);
            }
        }
        exercise.tags.set("Result", "*");
        if let Some(previous) =
            PlayedMove::leading_to(self.game, start).filter(|last| last.play != Play::Null)
        {
            exercise.tags.set("PreviousFEN", &previous.position.fen());
            exercise.tags.set("PreviousMove", &previous.position.san(previous.play));
        }
        exercise.tags.set("Orientation", &color_name(position.turn()).to_lowercase());
        exercise.tags.set("Themes", &self.themes(start, solution, why).join(" "));
        exercise.notes_mut(SnapshotId::ROOT).after.push(task);
        let mut last = SnapshotId::ROOT;
        for &play in &solution.plays {
            last = exercise.append(last, play);
        }
        let mover = color_name(self.attempt.tried.position.turn());
        let told = format!("In the game, {mover} played {}. {}", self.label(), why.sentence);
        exercise.notes_mut(last).after.push(save_lesson(&told));
        exercise
    }

    /// The solution's motifs. Without any, lichess's name for its goal.
    fn themes(&self, start: SnapshotId, solution: &Solution, why: &Explanation) -> Vec<&'static str> {
        let lead_in = PlayedMove::leading_to(self.game, start);
        let mut motifs = motifs_of_line(lead_in, &self.game[start].position, &solution.plays);
        if motifs.is_empty() {
            // Where several moves collect the prize, the solution stops before its motif shows.
            let ErrorMotifs { allowed, missed } = why.error_motifs(self.game, self.id);
            motifs = if start == self.id { allowed } else { missed };
            motifs.retain(|motif| !motif.is_mate());
        }
        match solution.goal {
            _ if !motifs.is_empty() => motifs.into_iter().map(Motif::name).collect(),
            Goal::Win => vec!["advantage"],
            Goal::Save => vec!["equality"],
        }
    }
}
