//! Fits the weights of the built-in engine's evaluation. docs/engine.md has the method.

mod descend;
#[path = "../../src/engine/builtin/chess/features/mod.rs"]
mod features;
mod label;
mod model;
mod tapered;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["label", teacher, games, count, seed] => label::label(teacher, games, count.parse()?, seed.parse()?),
        ["weights"] => descend::fit(),
        _ => bail!("usage: fit label ENGINE GAMES.pgn COUNT SEED > EXAMPLES, or: fit weights < EXAMPLES"),
    }
}
