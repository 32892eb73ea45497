//! `diff`: what a new version of a file adds, drops and changes.

use std::path::PathBuf;

use anyhow::Result;

use super::{Context, output::Output};
use crate::jobs::{compare, output::Content};

#[derive(clap::Args)]
pub(super) struct DiffArgs {
    /// The earlier version: a PGN file, - for standard input, or a sample
    old: PathBuf,
    /// The later version
    new: PathBuf,
    /// Print one JSON object for each game that differs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: &DiffArgs, context: &Context) -> Result<()> {
    let (old, new) = (context.library_of(&args.old)?, context.library_of(&args.new)?);
    args.output.write(context, &old, Content::Text, &mut |out| {
        for pair in compare::run(&old, &new, &context.task)? {
            let document = pair.document(&old, &new);
            let text =
                if args.json { format!("{}\n", document.to_json()) } else { document.to_text(usize::MAX) };
            out.write_all(text.as_bytes())?;
        }
        Ok(())
    })
}
