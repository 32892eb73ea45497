//! What is to be said of the move at the cursor: how good it is, and why.

use super::Study;
use crate::{
    engine::{Analysis, TableResult},
    game::{Brush, Mark, SnapshotId},
    review::{Attempt, Explanation, Judged, explain_threat, saved_explanation},
    rules::{Play, Position, Style},
    viewer::{
        board::{Excursion, Purpose, ScoreChange},
        command::Command,
        context::{Context, Done},
        remark::{Ink, Remark},
        thinking::Query,
        workspace::OpenGame,
    },
};

/// So much of the engine's line is played out where no sentence says how much.
const QUIET_PLIES: usize = 6;

#[derive(Default)]
pub(super) struct Opinion {
    pub(super) remarks: Vec<Remark>,
    /// Arrows and rings that show the motif.
    pub(super) marks: Vec<Mark>,
    pub(super) proof: Option<Proof>,
    /// The better move's line, which is played out after a proof of the harm.
    cure: Option<Proof>,
}

/// A line that can be played out.
pub(super) struct Proof {
    from: SnapshotId,
    plays: Vec<Play>,
}

impl Proof {
    fn into_excursion(self, open: &OpenGame) -> Excursion {
        Excursion::new(Purpose::Proof, self.from, open.game()[self.from].position.clone(), self.plays)
    }
}

impl Opinion {
    /// `best_line` is played out as the better move where the sentence has no line for that.
    fn explain_move(&mut self, open: &OpenGame, explanation: Explanation, best_line: Vec<Play>, ink: Ink) {
        let here = open.cursor();
        let allows_something = explanation.marks.iter().any(|mark| mark.brush == Brush::Red);
        let is_a_miss = !explanation.missed.is_empty() && !allows_something;
        let plays =
            [explanation.missed, explanation.cure, best_line].into_iter().find(|line| !line.is_empty());
        let better = open.game()[here].parent().zip(plays).map(|(from, plays)| Proof { from, plays });
        let refutation = Proof { from: here, plays: explanation.refutation };
        (self.proof, self.cure) = if is_a_miss { (better, None) } else { (Some(refutation), better) };
        self.remarks.push(Remark::new(explanation.sentence, ink));
        self.marks = explanation.marks;
    }

    /// Says where the game left the user's repertoire: at its start, and at the move itself.
    pub(super) fn add_departure(&mut self, context: &Context, open: &OpenGame) {
        let Some(departure) = context.trained.departure(open.game(), context.bottom()) else { return };
        let Some(after) = open.game().main_line().nth(departure.ply + 1) else { return };
        if open.cursor() == after {
            self.remarks.push(Remark::new(departure.describe(context.style()) + ".", Ink::Note));
            self.marks.extend(departure.expected.iter().filter_map(|&play| Mark::of_play(play, Brush::Blue)));
        } else if open.cursor() == SnapshotId::ROOT && !context.shows(Command::Explorer) {
            let label = open.game().label(after, context.style());
            let words =
                format!("Out of your repertoire at {label} ({})", context.key_for(Command::Departure));
            self.remarks.push(Remark::new(words, Ink::Note));
        }
    }
}

fn judged_error(open: &OpenGame) -> Option<&Judged> {
    let judged = open.report().plies.get(open.line.ply())?;
    (judged.id == open.cursor() && judged.verdict.is_some()).then_some(judged)
}

/// The verdict of a review, as far as the comment does not give it already.
fn review_verdict(context: &Context, open: &OpenGame) -> Option<Remark> {
    let game = open.game();
    let judged = judged_error(open)?;
    let verdict = judged.verdict?;
    let mut sentences = vec![format!("{}.", verdict.into_str())];
    if let (Some(best), Some(before)) = (judged.best, game[judged.id].parent()) {
        let (position, style) = (&game[before].position, context.style());
        let (best, numbered) = (position.spell(best, style), position.spell_numbered(best, style));
        let why = saved_explanation(game, judged.id).map(|saved| style.applied_to(&saved.sentence));
        if !why.is_some_and(|why| why.contains(&numbered)) {
            sentences.push(format!("{best} was best."));
        }
    }
    let comment = open.notes().prose();
    sentences.retain(|sentence| !comment.contains(sentence.trim_end_matches('.')));
    (!sentences.is_empty()).then(|| Remark::new(sentences.join(" "), Ink::of_verdict(verdict)))
}

/// The start of the variation that a review has given in place of the move at the cursor.
fn reviews_line(open: &OpenGame) -> Option<Vec<Play>> {
    let (game, judged) = (open.game(), judged_error(open)?);
    let first = game.child_with(game[judged.id].parent()?, judged.best?)?;
    Some(game.onward(first).filter_map(|id| game[id].played()).take(QUIET_PLIES).collect())
}

fn saved_opinion(context: &Context, open: &OpenGame) -> Opinion {
    let mut opinion = Opinion::default();
    opinion.remarks.extend(review_verdict(context, open));
    if let Some(mut explanation) = saved_explanation(open.game(), open.cursor()) {
        explanation.sentence = context.style().applied_to(&explanation.sentence);
        opinion.explain_move(open, explanation, reviews_line(open).unwrap_or_default(), Ink::SavedReason);
    } else if open.cursor() == SnapshotId::ROOT
        && let Some(story) = open.story()
    {
        let words = format!(
            "{} ({})",
            context.style().applied_to(&story.in_short()),
            context.key_for(Command::Overview)
        );
        opinion.remarks.push(Remark::new(words, Ink::SavedReason));
    }
    opinion
}

/// None until the engine has seen the positions on both sides of the move.
fn live_opinion(context: &Context, open: &OpenGame) -> Option<Opinion> {
    let game = open.game();
    let here = open.cursor();
    let parent = game[here].parent()?;
    let before = open.evaluations.get(&parent)?;
    let after = open.evaluations.get(&here)?;
    let attempt = Attempt { style: context.style(), ..Attempt::in_game(game, here, before, after)? };
    let tried = game.spell(here, context.style());
    let best = before.best()?;
    let better = game[parent].position.spell(best, context.style());
    let explanation = attempt.explain();
    let remark = match attempt.verdict() {
        Some(verdict) => {
            let name = verdict.into_str().to_lowercase();
            Remark::new(format!("{tried}: {name}. {better} is better."), Ink::of_verdict(verdict))
        }
        None if game[here].played() == Some(best) => {
            let mut words = format!("{tried} is the best move.");
            if explanation.is_none() && game.ending(here).is_none() {
                words.extend(attempt.explain_best("It").map(|reason| format!(" {reason}")));
            }
            Remark::new(words, Ink::Good)
        }
        None => Remark::new(format!("{tried} is a good move; the best is {better}."), Ink::Good),
    };
    let plays = after.first_plays(QUIET_PLIES).to_vec();
    let mut opinion =
        Opinion { remarks: vec![remark], proof: Some(Proof { from: here, plays }), ..Opinion::default() };
    if let Some(explanation) = explanation {
        let best_line = if attempt.verdict().is_some() { before.first_plays(QUIET_PLIES) } else { &[] };
        opinion.explain_move(open, explanation, best_line.to_vec(), Ink::Reason);
    }
    Some(opinion)
}

/// Every legal move, grouped by what it leads to for the side that makes it.
pub(super) fn table_results(position: &Position, exact: &Analysis, style: Style) -> Vec<Remark> {
    let mut groups = Vec::new();
    for (result, name, ink) in [
        (TableResult::Win, "Win", Ink::Good),
        (TableResult::CursedWin, "Draw, by the fifty-move rule", Ink::Reason),
        (TableResult::Draw, "Draw", Ink::Reason),
        (TableResult::BlessedLoss, "Saved by the fifty-move rule", Ink::Reason),
        (TableResult::Loss, "Loss", Ink::Bad),
    ] {
        let lines =
            exact.lines.iter().filter(|line| TableResult::of_score(line.score, position.turn()) == result);
        let moves: Vec<_> =
            lines.filter_map(|line| Some(position.spell(*line.plays.first()?, style))).collect();
        if !moves.is_empty() {
            groups.push(Remark::new(format!("{name}: {}", moves.join(" ")), ink));
        }
    }
    groups
}

pub(super) fn threat_query(context: &Context, open: &OpenGame) -> Option<Query> {
    let is_missing = context.shows(Command::Threat) && !open.threats.contains_key(&open.cursor());
    (is_missing && open.position().passed().is_some()).then_some(Query::Threat(open.cursor()))
}

fn threat_opinion(context: &Context, open: &OpenGame) -> Option<Opinion> {
    if !context.shows(Command::Threat) {
        return None;
    }
    let explanation =
        explain_threat(&open.position().passed()?, open.threats.get(&open.cursor())?, context.style())?;
    let plays = [Play::Null].into_iter().chain(explanation.refutation).collect();
    Some(Opinion {
        remarks: vec![Remark::new(explanation.sentence, Ink::Reason)],
        marks: explanation.marks,
        proof: Some(Proof { from: open.cursor(), plays }),
        cure: None,
    })
}

impl Study {
    /// While the threat is shown, it is what is played out, unless the move itself has a point to show.
    pub(super) fn opinion(&self, context: &Context, open: &OpenGame) -> Opinion {
        let mut opinion = saved_opinion(context, open);
        if opinion.proof.is_none()
            && self.board.tried == Some(open.cursor())
            && let Some(live) = live_opinion(context, open)
        {
            opinion = live;
        }
        if let Some(threat) = threat_opinion(context, open) {
            opinion.remarks.extend(threat.remarks);
            if opinion.marks.is_empty() {
                opinion.proof = threat.proof;
            }
            opinion.marks.extend(threat.marks);
        }
        opinion.proof.take_if(|proof| proof.plays.is_empty());
        opinion
    }

    /// The better move's line, while what the move allows is on the board.
    pub(super) fn cure_to_follow(&self, context: &Context) -> Option<Excursion> {
        let open = self.board.open(context).ok()?;
        self.board
            .excursion
            .as_ref()
            .filter(|shown| shown.purpose == Purpose::Proof && shown.from == open.cursor())?;
        Some(self.opinion(context, open).cure?.into_excursion(open))
    }

    /// Plays out the line behind the move's verdict, then the better move's, and then comes back.
    pub(crate) fn why(&mut self, context: &mut Context) -> Done {
        let cure = self.cure_to_follow(context);
        if self.board.excursion.take().is_some_and(|excursion| excursion.purpose == Purpose::Proof) {
            self.board.excursion = cure;
            return Ok(());
        }
        let here = self.board.open(context)?.cursor();
        if here == SnapshotId::ROOT && !context.shows(Command::Threat) {
            return Err("Step to a move first".into());
        }
        self.board.focus = None;
        self.board.is_autoplaying = false;
        self.board.tried = Some(here);
        self.why_at = Some(here);
        Ok(())
    }

    /// What the engine has yet to find out, before the question why can be answered.
    pub(super) fn why_query(&self, open: &OpenGame) -> Option<Query> {
        let here = self.why_at.filter(|&asked| asked == open.cursor())?;
        let mut both_sides = open.game()[here].parent().into_iter().chain([here]);
        both_sides.find(|id| !open.evaluations.contains_key(id)).map(Query::Glance)
    }

    pub(super) fn answer_why(&mut self, context: &mut Context) -> Done {
        let open = self.board.open(context)?;
        self.why_at.take_if(|asked| *asked != open.cursor());
        if self.why_at.is_none() {
            return Ok(());
        }
        let has_saved_reason = saved_explanation(open.game(), open.cursor()).is_some();
        if threat_query(context, open).is_some() || (!has_saved_reason && self.why_query(open).is_some()) {
            return Ok(());
        }
        let opinion = self.opinion(context, open);
        self.why_at = None;
        let excursion = opinion.proof.map(|proof| proof.into_excursion(open));
        if context.keymap.is_spoken {
            let mut sentences: Vec<_> = opinion.remarks.into_iter().map(|remark| remark.text).collect();
            sentences.extend(excursion.map(|line| format!("The line is {}.", line.spelled_whole(context))));
            let cure = opinion.cure.map(|cure| cure.into_excursion(open).spelled_whole(context));
            sentences.extend(cure.map(|line| format!("The better line is {line}.")));
            return context.said(sentences.join(" "));
        }
        self.board.excursion = Some(excursion.ok_or("There is no line to play out")?);
        Ok(())
    }

    /// Both scores come from the notes, or both from the live engine, so that they can be compared.
    pub(super) fn score_change(&self, context: &Context, open: &OpenGame) -> Option<ScoreChange> {
        let here = open.cursor();
        let parent = open.game()[here].parent()?;
        if let Some(after) = open.noted_score(here) {
            return Some(ScoreChange { before: open.noted_score(parent), after });
        }
        if !context.shows(Command::Engine) && self.board.tried != Some(here) {
            return None;
        }
        let after = open.evaluations.get(&here)?.score()?;
        Some(ScoreChange { before: open.score(parent), after })
    }
}
