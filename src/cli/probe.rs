//! `probe`: the endgame tables' answer for a position and for each of its moves.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use serde_json::{Value, json};

use super::{Context, WrongCall, output::Output};
use crate::{
    engine::{Probe, TableResult, Tablebase},
    rules::{Position, color_name, parse_fen},
};

#[derive(clap::Args)]
pub(super) struct ProbeArgs {
    /// The position; its count of half-moves is used for the fifty-move rule
    #[arg(value_name = "FEN")]
    fen: String,
    /// The folder of Syzygy tables [default: the setting syzygy]
    #[arg(long, value_name = "DIR")]
    syzygy: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: &ProbeArgs, context: &Context) -> Result<()> {
    let Some(folder) = args.syzygy.as_ref().or(context.settings.syzygy.as_ref()) else {
        let advice = "name a folder of Syzygy tables with --syzygy, or with syzygy in the settings";
        return Err(WrongCall(advice.into()).into());
    };
    let position = parse_fen(&args.fen, None).context("invalid FEN")?;
    let probe = Tablebase::open(folder)?.probe(&position)?;
    args.output
        .print(context, &if args.json { as_json(&position, &probe) } else { as_text(&position, &probe) })
}

fn as_json(position: &Position, probe: &Probe) -> String {
    let moves = probe
        .moves
        .iter()
        .map(|probed| json!({"san": position.san(probed.play), "result": probed.result, "dtz": probed.dtz}));
    json!({"result": probe.result, "dtz": probe.dtz, "moves": moves.collect::<Value>()}).to_string()
}

fn as_text(position: &Position, probe: &Probe) -> String {
    if probe.moves.is_empty()
        && let Some(ending) = position.ending()
    {
        return ending.to_string();
    }
    let mut text = format!("{} to move: {}\n", color_name(position.turn()), probe.result.in_words());
    text += "DTZ is the number of half-moves to a capture, a pawn move or mate.\n\n";
    text += "Move       DTZ  Result\n";
    for probed in &probe.moves {
        let dtz =
            if probed.result == TableResult::Draw { String::new() } else { probed.dtz.abs().to_string() };
        text += &format!("{:<8} {dtz:>5}  {}\n", position.san(probed.play), probed.result.in_words());
    }
    text
}
