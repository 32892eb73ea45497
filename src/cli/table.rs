//! `table`: the standings of each event.

use anyhow::Result;

use super::{args::SourcesArg, context::Context, output::Output, selection::FilterArgs};
use crate::jobs::{output::Content, table};

#[derive(clap::Args)]
pub(super) struct TableArgs {
    #[command(flatten)]
    sources: SourcesArg,
    /// Print one JSON object for each event
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: FilterArgs,
}

pub(super) fn run(args: &TableArgs, context: &Context) -> Result<()> {
    let selection = args.filters.selection()?;
    let library = context.library(&args.sources, &args.output)?;
    args.output.write(context, &library, Content::Text, &mut |out| {
        let mut events = 0;
        for standings in table::run(&library, &selection, &context.task)? {
            let gap = if events > 0 { "\n" } else { "" };
            if args.json {
                writeln!(out, "{}", serde_json::to_string(&standings)?)
            } else {
                write!(out, "{gap}{}", standings.to_text())
            }?;
            events += 1;
        }
        match (events, selection.filter.is_empty()) {
            (0, true) => context.task.inform("No game names its players."),
            (0, false) => context.tell_why_none(&library, &selection.filter)?,
            _ => {}
        }
        Ok(())
    })
}
