//! `check`: replays everything, and reports each problem.

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;

use super::{Context, args::SourcesArg, output::Output};
use crate::{
    jobs::output::Content,
    library::{Library, ScanError, Selection, Texts},
    pgn::{Problem, Severity},
    task::{Notice, Task},
    text::counted,
};

#[derive(clap::Args)]
pub(super) struct CheckArgs {
    #[command(flatten)]
    sources: SourcesArg,
    /// Print one JSON object with the counts and the problems
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct JsonProblem<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<&'a str>,
    #[serde(flatten)]
    problem: &'a Problem,
}

/// The problem of a source that gave no game at all.
fn unreadable(message: String) -> Problem {
    let severity = Severity::Error;
    Problem { game: 1, line: 1, column: 1, severity, message, excerpt: Default::default(), snapshot: None }
}

pub(super) fn run(args: &CheckArgs, context: &Context) -> Result<()> {
    let library = context.library(&args.sources, &args.output);
    if let Err(error) = &library
        && args.json
        && args.output.file.is_none()
    {
        let problem = serde_json::to_string(&unreadable(error.to_string()))?;
        writeln!(io::stdout(), r#"{{"problems":[{problem}],"games":0,"plies":0}}"#)?;
    }
    let library = library?;
    let write = if args.json { write_json } else { write_text };
    args.output.write(context, &library, Content::Text, &mut |out| write(&library, &context.task, out))
}

#[derive(Default)]
struct Totals {
    games: usize,
    plies: usize,
}

/// Replays every game, and gives each problem with its source's name to `report`.
fn check(
    library: &Library,
    task: &Task,
    totals: &mut Totals,
    report: &mut dyn FnMut(&str, &Problem) -> Result<()>,
) -> Result<()> {
    let replay = |mut texts: Texts| {
        let (mut games, mut plies) = (0, 0);
        while let Some(its_plies) = texts.check_next() {
            games += 1;
            plies += its_plies;
        }
        Ok((games, plies, texts.into_problems()))
    };
    library.scan_texts(&Selection::default(), task, replay, |(games, plies, problems)| {
        totals.games += games;
        totals.plies += plies;
        problems.found.iter().try_for_each(|problem| report(&problems.source, problem))
    })
}

fn write_text(library: &Library, task: &Task, out: &mut dyn Write) -> Result<()> {
    let mut totals = Totals::default();
    let (mut problems, mut errors) = (0, 0);
    check(library, task, &mut totals, &mut |source, problem| {
        problems += 1;
        errors += usize::from(problem.is_error());
        let [text, carets] = &problem.excerpt;
        let line = format!("{}\n    {text}\n    {carets}", problem.headline(source));
        task.tell(Notice::Problem { line, is_error: problem.is_error() });
        Ok(())
    })?;
    let counts = [
        counted(totals.games, "game"),
        counted(totals.plies, "half-move"),
        counted(errors + task.unread_sources().len(), "error"),
        counted(problems - errors, "warning"),
    ];
    Ok(writeln!(out, "{}", counts.join(", "))?)
}

/// Problems come first in the object, so that they can stream.
fn write_json(library: &Library, task: &Task, out: &mut dyn Write) -> Result<()> {
    write!(out, r#"{{"problems":["#)?;
    let mut separator = "";
    let mut report = |source: &str, problem: &Problem| {
        if problem.is_error() {
            task.fail();
        }
        let source = library.names_sources().then_some(source);
        write!(out, "{separator}{}", serde_json::to_string(&JsonProblem { source, problem })?)?;
        separator = ",";
        Ok(())
    };
    let mut totals = Totals::default();
    let checked = check(library, task, &mut totals, &mut report);
    for (source, message) in task.unread_sources() {
        report(&source, &unreadable(message))?;
    }
    if let Err(error) = &checked
        && !matches!(error.downcast_ref(), Some(ScanError::NothingRead))
    {
        let source = library.sources().next().map(|only| only.name()).unwrap_or_default();
        report(&source, &unreadable(error.to_string()))?;
    }
    writeln!(out, r#"],"games":{},"plies":{}}}"#, totals.games, totals.plies)?;
    checked
}
