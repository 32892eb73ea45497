//! `check`: replays everything, and reports each problem.

use anyhow::Result;

use super::{
    Context, Status,
    args::SourceArg,
    input::{Input, read_batch},
    output::Output,
};
use crate::pgn::{Batch, Problem, Severity};

#[derive(clap::Args)]
pub(super) struct CheckArgs {
    #[command(flatten)]
    source: SourceArg,
    /// Print one JSON object with the counts and the problems
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn run(args: &CheckArgs, context: &Context) -> Result<Status> {
    let replay = |batch: &Batch| {
        let mut plies = 0;
        let problems = read_batch(batch, context.input_language, |_, reading| {
            plies += reading.game.main_line().count() - 1
        });
        (plies, problems)
    };
    let mut input = Input::open(&args.source, context);
    input.iter().try_for_each(|input| args.output.spare(&input.source))?;
    args.output.write(|out| {
        let (mut plies, mut errors, mut warnings) = (0, 0, 0);
        // Problems come first, so that they can stream.
        write!(out, "{}", if args.json { "{\"problems\":[" } else { "" })?;
        let checked = input.as_mut().map_err(|error| anyhow::anyhow!("{error}")).and_then(|input| {
            input.each_batch(replay, |input, (batch_plies, problems)| {
                plies += batch_plies;
                for problem in &problems {
                    if args.json {
                        write!(
                            out,
                            "{}{}",
                            if errors + warnings > 0 { "," } else { "" },
                            serde_json::to_string(problem)?
                        )?;
                        input.note(problem);
                    }
                    *if problem.is_error() { &mut errors } else { &mut warnings } += 1;
                }
                input.report(if args.json { &[] } else { &problems }, true);
                Ok(())
            })
        });
        match (checked, args.json) {
            (Ok(games), true) => writeln!(out, "],\"games\":{games},\"plies\":{plies}}}")?,
            (Ok(games), false) => {
                let counts =
                    [(games, "game"), (plies, "half-move"), (errors, "error"), (warnings, "warning")];
                writeln!(out, "{}", counts.map(|(count, noun)| counted(count, noun)).join(", "))?;
            }
            (Err(error), true) if errors + warnings == 0 => {
                let (message, excerpt) = (error.to_string(), Default::default());
                let problem = Problem {
                    game: 1,
                    line: 1,
                    column: 1,
                    severity: Severity::Error,
                    message,
                    excerpt,
                    snapshot: None,
                };
                writeln!(out, "{}],\"games\":0,\"plies\":0}}", serde_json::to_string(&problem)?)?;
                return Err(error);
            }
            (Err(error), _) => return Err(error),
        }
        Ok(input.map_or(Status::BadInput, |input| input.status))
    })
}
