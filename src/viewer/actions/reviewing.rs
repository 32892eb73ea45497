//! A review that runs beside whatever the user does.

use std::sync::Arc;

use super::marks;
use crate::{
    game::{Game, SnapshotId},
    jobs::{JobError, review},
    library::{GameRef, Selection},
    review::{Effort, Findings, Review, ReviewedGame, Watcher, annotate},
    store::{LeftOn, STOCKFISH_ADVICE},
    task::Task,
    viewer::{
        command::Command,
        context::{Context, Done, Outcome, Reviewing},
        workers::{AtExit, Sender},
        workspace::{OpenGame, Revision},
    },
};

/// How the settings say that games are reviewed. A worker finishes this, since tables have to be opened.
fn with_effort(context: &Context, effort: Effort) -> impl Fn(&Task) -> Review + Send + Sync + use<> {
    let (settings, folders) = (context.settings.clone(), context.workspace.folders().clone());
    move |task| Review::new(&settings, &folders, effort, task)
}

pub(super) fn usual(context: &Context) -> impl Fn(&Task) -> Review + Send + Sync + use<> {
    with_effort(context, Effort::of_nodes(context.settings.review_nodes))
}

pub(crate) fn command(context: &mut Context, scope: &str) -> Done {
    if let Some(review) = &context.review {
        review.job.task.stop();
        return Ok(());
    }
    let words: Vec<_> = scope.split_whitespace().collect();
    if words.iter().any(|word| !matches!(*word, "all" | "deep")) {
        return Err("Type :review for this game, or :review all; add deep for a slower, truer one".into());
    }
    let effort =
        if words.contains(&"deep") { Effort::Deep } else { Effort::of_nodes(context.settings.review_nodes) };
    match context.in_view {
        _ if words.contains(&"all") => start(context, None, effort),
        Some(game) if context.left_on == LeftOn::Board => {
            if context.workspace.game(game)?.game().end() == SnapshotId::ROOT {
                return Err("There are no moves to review".into());
            }
            start(context, Some(vec![game]), effort)
        }
        _ => {
            let games = marks::chosen(context)?;
            start(context, Some(games), effort)
        }
    }
}

/// Reviews these games, or with none all of them.
fn start(context: &mut Context, chosen: Option<Vec<GameRef>>, effort: Effort) -> Done {
    let games = chosen.as_ref().map_or(context.workspace.len(), Vec::len);
    let library =
        if chosen.is_some() { context.workspace.library_as_listed() } else { context.workspace.library() };
    let (review, style) = (with_effort(context, effort), context.style());
    let job = context.workers.start(AtExit::Wait, move |task, send: &Sender<Outcome>| {
        let selection = Selection { chosen, ..Selection::default() };
        let review = Review { watcher: (games == 1).then(|| watcher(Arc::clone(send))), ..review(task) };
        let options = review::Options { selection, review, passes_on_the_rest: false, style };
        let ended = review::run(&library, &options, task, &mut |reviewed| {
            send(Box::new(move |context| take_findings(context, reviewed)));
            Ok(())
        });
        let is_builtin = options.review.engine.is_builtin();
        send(Box::new(move |context| end(context, ended, is_builtin)));
    });
    context.review = Some(Reviewing { job, began_at: Revision::next(), tab: context.workspace.tab() });
    Ok(())
}

/// Shows the scores and verdicts as they come. They are not yet written into the game.
fn watcher(send: Sender<Outcome>) -> Watcher {
    Box::new(move |game, report| {
        send(Box::new(move |context| {
            if let (Some(review), Ok(open)) = (&context.review, context.workspace.look_at(game)) {
                open.preview_review(report, review.began_at);
            }
            Ok(())
        }));
    })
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

fn take_findings(context: &mut Context, ReviewedGame { at, game, findings }: ReviewedGame) -> Done {
    let Some(review) = &context.review else { return Ok(()) };
    if let Ok(open) = context.workspace.look_at(at) {
        open.end_preview();
    }
    let Ok(findings) = findings else { return Ok(()) };
    // Any trouble is said at the end, where it cannot be missed.
    if context.workspace.number(at).is_none() {
        review.job.task.error("a game has moved or left its file meanwhile, so it got no review");
    } else if let Err(error) =
        context.workspace.change_in_passing(at, |open| write_into(open, &game, findings))
    {
        review.job.task.error(error);
    }
    Ok(())
}

/// `ended` has the engine's name, if it gave one and did not fail.
fn end(context: &mut Context, ended: Result<Option<String>, JobError>, is_builtin: bool) -> Done {
    let Some(Reviewing { job, .. }) = context.review.take() else { return Ok(()) };
    let engine = ended.map_err(|failure| format!("The review stopped: {failure}"))?;
    if job.task.is_stopped() {
        return context.said("The review is stopped, and keeps only the parts that it had finished");
    }
    let engine = engine.unwrap_or("the engine".into());
    if let Some(trouble) = job.task.trouble() {
        return Err(format!("Reviewed with {engine}. {trouble}"));
    }
    let [previous, next, learn] =
        [Command::PreviousError, Command::NextError, Command::Learn].map(|command| context.key_for(command));
    let mut news =
        format!("Reviewed with {engine}: {previous} and {next} go through the errors, {learn} retries them");
    if is_builtin && context.settings.engine.is_none() && context.workspace.is_first_time("stockfish") {
        news += &format!(". {STOCKFISH_ADVICE}");
    }
    context.said(news)
}
