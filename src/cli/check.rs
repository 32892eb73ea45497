//! `check`: replays everything, and reports each problem.

use std::io::Write;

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

#[derive(Default)]
struct Totals {
    games: usize,
    plies: usize,
    errors: usize,
    warnings: usize,
}

impl Totals {
    fn count(&mut self, problem: &Problem) {
        if problem.is_error() {
            self.errors += 1;
        } else {
            self.warnings += 1;
        }
    }

    /// Counts a problem and writes it. Problems come first in the object, so that they can stream.
    fn write_json_problem(
        &mut self,
        source: Option<&str>,
        problem: &Problem,
        out: &mut dyn Write,
    ) -> Result<()> {
        let lead = if self.errors + self.warnings == 0 { "{\"problems\":[" } else { "," };
        self.count(problem);
        Ok(write!(out, "{lead}{}", serde_json::to_string(&JsonProblem { source, problem })?)?)
    }

    fn write_json_end(&self, out: &mut dyn Write) -> Result<()> {
        let lead = if self.errors + self.warnings == 0 { "{\"problems\":[" } else { "" };
        Ok(writeln!(out, "{lead}],\"games\":{},\"plies\":{}}}", self.games, self.plies)?)
    }
}

pub(super) fn run(args: &CheckArgs, context: &Context) -> Result<()> {
    let library = match context.library(&args.sources, &args.output) {
        Ok(library) => library,
        Err(error) => {
            if args.json && args.output.file.is_none() {
                let mut totals = Totals::default();
                totals.write_json_problem(None, &unreadable(error.to_string()), &mut std::io::stdout())?;
                totals.write_json_end(&mut std::io::stdout())?;
            }
            return Err(error.into());
        }
    };
    let write = if args.json { write_json } else { write_text };
    args.output.write(context, &library, Content::Text, &mut |out| write(&library, &context.task, out))
}

/// Replays every game, and gives each problem with its source's name to `report`, which counts it.
fn check(
    library: &Library,
    task: &Task,
    totals: &mut Totals,
    report: &mut dyn FnMut(&mut Totals, &str, &Problem) -> Result<()>,
) -> Result<()> {
    let replay = |mut texts: Texts| {
        let (mut games, mut plies) = (0, 0);
        while let Some(read) = texts.read_next()? {
            games += 1;
            plies += read.reading.game.main_line().count() - 1;
        }
        Ok((games, plies, texts.into_problems()))
    };
    library.scan_texts(&Selection::default(), task, replay, |(games, plies, problems)| {
        totals.games += games;
        totals.plies += plies;
        problems.found.iter().try_for_each(|problem| report(totals, &problems.source, problem))
    })
}

fn write_text(library: &Library, task: &Task, out: &mut dyn Write) -> Result<()> {
    let mut totals = Totals::default();
    check(library, task, &mut totals, &mut |totals, source, problem| {
        totals.count(problem);
        let [text, carets] = &problem.excerpt;
        let line = format!("{}\n    {text}\n    {carets}", problem.headline(source));
        task.tell(Notice::Problem { line, is_error: problem.is_error() });
        Ok(())
    })?;
    let counts = [
        counted(totals.games, "game"),
        counted(totals.plies, "half-move"),
        counted(totals.errors + task.unread_sources().len(), "error"),
        counted(totals.warnings, "warning"),
    ];
    Ok(writeln!(out, "{}", counts.join(", "))?)
}

fn write_json(library: &Library, task: &Task, out: &mut dyn Write) -> Result<()> {
    let mut totals = Totals::default();
    let checked = check(library, task, &mut totals, &mut |totals, source, problem| {
        totals.write_json_problem(library.names_sources().then_some(source), problem, out)
    });
    for (source, message) in task.unread_sources() {
        totals.write_json_problem(library.names_sources().then_some(&source), &unreadable(message), out)?;
    }
    if let Err(error) = &checked
        && !matches!(error.downcast_ref(), Some(ScanError::NothingRead))
    {
        let source =
            if library.names_sources() { library.sources().next().map(|only| only.name()) } else { None };
        totals.write_json_problem(source.as_deref(), &unreadable(error.to_string()), out)?;
    }
    totals.write_json_end(out)?;
    if totals.errors > 0 {
        task.fail();
    }
    checked
}
