//! `check`: replays everything, and reports each problem.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::{
    AlreadyTold, Context, Status,
    args::SourcesArg,
    input::{Found, Input},
    output::{Output, Writes},
    selection::Selection,
};
use crate::{
    library::Needs,
    pgn::{Problem, Severity},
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

/// What replaying one block showed.
struct Replayed {
    source: usize,
    games: usize,
    plies: usize,
    problems: Vec<Problem>,
}

fn replay(found: Found) -> std::io::Result<Replayed> {
    let source = found.source;
    let games = found.hits.len();
    let mut plies = 0;
    let problems = found.read(|_, reading| plies += reading.game.main_line().count() - 1)?;
    Ok(Replayed { source, games, plies, problems })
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

pub(super) fn run(args: &CheckArgs, context: &Context) -> Result<Status> {
    let input = match Input::of(&args.sources, context) {
        Ok(input) => input,
        Err(error) => {
            if args.json && args.output.file.is_none() {
                let mut totals = Totals::default();
                totals.write_json_problem(None, &unreadable(error.to_string()), &mut std::io::stdout())?;
                totals.write_json_end(&mut std::io::stdout())?;
            }
            return Err(error);
        }
    };
    let write = if args.json { write_json } else { write_text };
    args.output.write_from(&input, Writes::Text, |out| write(&input, out))
}

/// Replays every game, and gives each problem to `report`, which counts it.
fn check(
    input: &Input,
    totals: &mut Totals,
    mut report: impl FnMut(&mut Totals, usize, &Problem) -> Result<()>,
) -> Result<()> {
    input.scan(&Selection::default(), Needs::TEXT, replay, |replayed| {
        totals.games += replayed.games;
        totals.plies += replayed.plies;
        for problem in &replayed.problems {
            report(totals, replayed.source, problem)?;
        }
        if totals.errors > 0 {
            input.note(Status::BadInput);
        }
        Ok(())
    })
}

fn write_text(input: &Input, out: &mut dyn Write) -> Result<()> {
    let mut totals = Totals::default();
    check(input, &mut totals, |totals, source, problem| {
        totals.count(problem);
        let [line, carets] = &problem.excerpt;
        input.tell(&format!(
            "{}\n    {line}\n    {carets}",
            problem.headline(&input.sources()[source].name())
        ));
        Ok(())
    })?;
    let counts = [
        counted(totals.games, "game"),
        counted(totals.plies, "half-move"),
        counted(totals.errors + input.take_failures().len(), "error"),
        counted(totals.warnings, "warning"),
    ];
    Ok(writeln!(out, "{}", counts.join(", "))?)
}

fn write_json(input: &Input, out: &mut dyn Write) -> Result<()> {
    let mut totals = Totals::default();
    let checked = check(input, &mut totals, |totals, source, problem| {
        totals.write_json_problem(input.source_name(source).as_deref(), problem, out)
    });
    for failure in input.take_failures() {
        totals.write_json_problem(
            input.source_name(failure.source).as_deref(),
            &unreadable(failure.message),
            out,
        )?;
    }
    if let Err(error) = &checked
        && !error.is::<AlreadyTold>()
    {
        totals.write_json_problem(input.source_name(0).as_deref(), &unreadable(error.to_string()), out)?;
    }
    totals.write_json_end(out)?;
    checked
}
