//! A review that runs beside whatever the user does.

use super::marks;
use crate::{
    app::{Context, Done, Effect, ReviewJob, context::capitalised},
    engine::{EngineChoice, EngineError},
    game::{Game, SnapshotId},
    review::{Effort, Findings, annotate},
    store::{LeftOn, STOCKFISH_ADVICE},
    workspace::{GameRef, OpenGame},
};

pub(crate) struct Reviewing {
    /// Of the game in hand.
    pub(crate) positions_done: usize,
    pub(crate) positions: usize,
    pub(crate) games_done: usize,
    pub(crate) games: usize,
    is_stopped: bool,
    /// Why a game got no review. It is said at the end, where it cannot be missed.
    pub(in crate::app) trouble: Option<String>,
    generation: u64,
}

pub(in crate::app) fn current(context: &mut Context, generation: u64) -> Option<&mut Reviewing> {
    context.review.as_mut().filter(|review| review.generation == generation)
}

pub(in crate::app) fn command(context: &mut Context, scope: &str) -> Done {
    if let Some(review) = &mut context.review {
        review.is_stopped = true;
        return context.ask_for(Effect::StopReview);
    }
    let words: Vec<_> = scope.split_whitespace().collect();
    if words.iter().any(|word| !matches!(*word, "all" | "deep")) {
        return Err("Type :review for this game, or :review all; add deep for a slower, truer one".into());
    }
    let effort = if words.contains(&"deep") { Effort::Deep } else { usual_effort(context) };
    match context.in_view {
        _ if words.contains(&"all") => start(context, None, effort),
        Some(game) if context.left_on == LeftOn::Board => review_game(context, game, effort),
        _ => {
            let games = marks::chosen(context)?;
            start(context, Some(games), effort)
        }
    }
}

pub(in crate::app) fn usual_effort(context: &Context) -> Effort {
    context.settings.review_nodes.map_or(Effort::Usual, |nodes| Effort::Flat { nodes })
}

pub(in crate::app) fn review_game(context: &mut Context, game: GameRef, effort: Effort) -> Done {
    if context.workspace.game(game)?.game().end() == SnapshotId::ROOT {
        return Err("There are no moves to review".into());
    }
    start(context, Some(vec![game]), effort)
}

/// Reviews these games, or with none all of them.
fn start(context: &mut Context, chosen: Option<Vec<GameRef>>, effort: Effort) -> Done {
    let generation = context.next_generation();
    let games = context.workspace.feed(chosen);
    context.review = Some(Reviewing {
        positions_done: 0,
        positions: 1,
        games_done: 0,
        games: games.len(),
        is_stopped: false,
        trouble: None,
        generation,
    });
    context.ask_for(Effect::Review(
        ReviewJob { generation, settings: context.settings.clone(), effort, games }.into(),
    ))
}

/// For when the games themselves are closed.
pub(super) fn abandon(context: &mut Context) {
    if context.review.take().is_some() {
        context.effects.push(Effect::StopReview);
    }
}

/// Writes a review into its game, as far as the moves are still the ones that were reviewed.
fn write_into(open: &mut OpenGame, reviewed: &Game, mut findings: Findings) {
    let game = open.game();
    let pairs = game.main_line().zip(reviewed.main_line());
    let unchanged = pairs.take_while(|&(ours, theirs)| game[ours].position == reviewed[theirs].position);
    let ids: Vec<_> = unchanged.map(|(ours, _)| ours).collect();
    findings.truncate(ids.len());
    open.edit(|edit| annotate(edit, &findings));
    for (id, analysis) in ids.into_iter().zip(findings) {
        if let Some(analysis) = analysis {
            open.evaluations.entry(id).or_insert(analysis);
        }
    }
}

pub(in crate::app) fn take_findings(
    context: &mut Context,
    generation: u64,
    game: GameRef,
    reviewed: &Game,
    findings: Result<Findings, EngineError>,
) {
    let Some(review) = current(context, generation) else { return };
    review.games_done += 1;
    let is_alone = review.games == 1;
    let number = context.workspace.number(game);
    let trouble = match findings {
        _ if number.is_none() => {
            Some("A game has moved or left its file meanwhile, so it got no review".into())
        }
        Ok(findings) => context
            .workspace
            .change_in_passing(game, |open| write_into(open, reviewed, findings))
            .err()
            .map(String::from),
        Err(refusal) if is_alone => Some(capitalised(refusal)),
        Err(refusal) => Some(format!("Game {} was passed over: {refusal}", number.unwrap_or_default())),
    };
    if let Some(review) = current(context, generation)
        && trouble.is_some()
    {
        review.trouble = trouble;
    }
}

pub(in crate::app) fn end(context: &mut Context, generation: u64, ending: Result<String, String>) {
    let Some(review) = context.review.take_if(|review| review.generation == generation) else { return };
    match (ending, review.trouble) {
        (Err(failure), _) => context.warn(format!("The review stopped: {failure}")),
        (Ok(_), _) if review.is_stopped => context.say("The review is stopped; what was done is kept"),
        (Ok(_), Some(trouble)) => context.warn(trouble),
        (Ok(engine), None) => {
            let [previous, next, learn] =
                ["previous-error", "next-error", "learn"].map(|name| context.key_for(name));
            let mut news = format!(
                "Reviewed with {engine}: {previous} and {next} go through the errors, {learn} retries them"
            );
            let lacks_engine =
                context.settings.engine.is_none() && EngineChoice::new(&context.settings).is_builtin();
            if lacks_engine && context.workspace.is_first_time("stockfish") {
                news += &format!(". {STOCKFISH_ADVICE}");
            }
            context.say(news);
        }
    }
}
