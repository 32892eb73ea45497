//! Fits the weights by gradient descent (Adam), and writes them into their source file.

use std::{fs, io::stdin};

use anyhow::{Context, Result, ensure};

use crate::model::{Example, Pair, Weights};

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/builtin/chess/features/weights.rs");
/// The weights' places refer to this text, whatever the file holds by now.
const COMPILED: &str = include_str!("../../src/engine/builtin/chess/features/weights.rs");
const ROUNDS: usize = 24;
const BATCH: usize = 4096;
const FIRST_RATE: f32 = 2.0;
/// Pulls towards 0 the weights that few examples speak for.
const RIDGE: f32 = 2e-8;

/// Starts from the weights as they are compiled in. The last twentieth of the examples only measures.
pub fn fit() -> Result<()> {
    let (mut weights, mut examples) = (Weights::default(), Vec::new());
    for (line, number) in stdin().lines().zip(1..) {
        examples.extend(Example::read(&line?, &mut weights).with_context(|| format!("line {number}"))?);
    }
    ensure!(examples.len() >= 20 * BATCH, "{} examples are too few", examples.len());
    let held_out = examples.split_off(examples.len() / 20 * 19);
    let error = |values: &[Pair]| {
        let mut slopes = values.to_vec();
        let sum: f64 = held_out.iter().map(|example| f64::from(example.error(values, &mut slopes))).sum();
        sum / held_out.len() as f64
    };
    let before = error(&weights.values);
    descend(&mut weights.values, &mut examples);
    println!("{} examples; held-out error {before:.6}, now {:.6}", examples.len(), error(&weights.values));
    Ok(fs::write(SOURCE, rewritten(COMPILED, &weights))?)
}

fn descend(values: &mut [Pair], examples: &mut [Example]) {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut moments = vec![(0.0, 0.0); 2 * values.len()];
    for round in 0..ROUNDS {
        let rate = FIRST_RATE * (1.0 - round as f32 / ROUNDS as f32).powi(2);
        rng.shuffle(examples);
        for batch in examples.chunks_exact(BATCH) {
            let mut slopes = vec![[0.0; 2]; values.len()];
            for example in batch {
                example.error(values, &mut slopes);
            }
            for ((value, slope), (mean, square)) in
                values.iter_mut().flatten().zip(slopes.into_iter().flatten()).zip(&mut moments)
            {
                let slope = slope / BATCH as f32 + RIDGE * *value;
                *mean = 0.9 * *mean + 0.1 * slope;
                *square = 0.99 * *square + 0.01 * slope * slope;
                *value -= rate * *mean / (f32::sqrt(*square) + 1e-9);
            }
        }
    }
}

/// The source with new numbers in each `w(…)` that an example used.
fn rewritten(source: &str, weights: &Weights) -> String {
    let mut text = String::new();
    for (line, row) in source.lines().zip(1..) {
        let mut copied = 0;
        for (start, _) in line.match_indices("w(") {
            if let Some(&number) = weights.numbers.get(&(row, start as u32 + 1))
                && let Some(length) = line[start..].find(')')
            {
                let [middle, end] = weights.values[usize::from(number)].map(|value| value.round() as i32);
                text += &format!("{}w({middle}, {end}", &line[copied..start]);
                copied = start + length;
            }
        }
        text += &format!("{}\n", &line[copied..]);
    }
    text
}
