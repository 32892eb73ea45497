//! Trains the built-in engine's network. docs/engine.md has the method.

#[path = "../../src/engine/builtin/chess/exchange.rs"]
mod exchange;
mod model;
#[path = "../../src/engine/builtin/chess/network.rs"]
mod network;
mod positions;
mod teacher;

use std::{f32::consts::PI, fs, path::Path};

use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;
use shakmaty::{Board, Color, Position};

use self::{
    model::{Trainer, expected_points},
    network::{Network, Scorer},
    teacher::Teacher,
};

const BATCH: usize = 4096;
const FIRST_RATE: f32 = 2e-3;
/// The examples of the last games only measure the error.
const HELD_OUT: usize = 200_000;

struct Example {
    board: Board,
    mover: Color,
    /// In centipawns, for the mover.
    score: f32,
}

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let [teacher_file, games, rounds, output] = &args[..] else {
        bail!("usage: train STOCKFISH.nnue GAMES.pgn ROUNDS OUTPUT");
    };
    let rounds: usize = rounds.parse().context("ROUNDS must be a number")?;
    let mut rng = Rng::with_seed(1);
    let mut teacher = Teacher::read(Path::new(teacher_file)).with_context(|| teacher_file.clone())?;
    let mut examples = Vec::new();
    positions::for_each_quiet(Path::new(games), &mut rng, |position| {
        let board = position.board().clone();
        let mover = position.turn();
        examples.push(Example { score: teacher.score(&board, mover), board, mover });
    })
    .with_context(|| games.clone())?;
    ensure!(examples.len() >= 2 * HELD_OUT, "{} positions are too few", examples.len());
    let held_out = examples.split_off(examples.len() - HELD_OUT);
    println!("{} examples", examples.len());
    if let Ok(bytes) = fs::read(output) {
        println!("before: held-out error {:.2} points of Win%", error(&bytes, &held_out));
    }

    let mut trainer = Trainer::new(&mut rng);
    let batches = examples.len() / BATCH;
    for round in 0..rounds {
        rng.shuffle(&mut examples);
        for (number, batch) in examples.chunks_exact(BATCH).enumerate() {
            let progress = (round * batches + number) as f32 / (rounds * batches) as f32;
            trainer.learn(batch, FIRST_RATE * (1.0 + (PI * progress).cos()) / 2.0);
        }
        let bytes = trainer.to_bytes();
        println!("round {}: held-out error {:.2} points of Win%", round + 1, error(&bytes, &held_out));
        fs::write(output, bytes).with_context(|| output.clone())?;
    }
    Ok(())
}

/// The root mean square error of the network as the engine itself reads and runs it.
fn error(network: &[u8], examples: &[Example]) -> f64 {
    let network = Network::from_bytes(network);
    let mut scorer = Scorer::new(&network);
    let mut squares = 0.0;
    for example in examples {
        let score = scorer.score(&example.board, example.mover);
        let points_off = expected_points(score as f32) - expected_points(example.score);
        squares += f64::from(100.0 * points_off).powi(2);
    }
    (squares / examples.len() as f64).sqrt()
}
