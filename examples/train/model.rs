//! The network in real numbers, and gradient descent on it (Adam).
//!
//! The output is a sum over the neurons. So they are trained in groups, one group at a time over a whole
//! batch, which keeps the weights in use inside the processor's cache.

use arrayvec::ArrayVec;
use fastrand::Rng;
use shakmaty::{Board, Color, Role};

use super::{
    Example,
    network::{CENTIPAWNS_PER_OUTPUT, INPUTS, NEURON_UNIT, NEURONS, OUTPUT_UNIT, STAGES, View, stage},
};

const GROUP_SIZE: usize = 64;

// A group's weights are rows of one table, in the order of the network's file.
const NEURON_BIASES: usize = INPUTS;
const OUTPUT_WEIGHTS: usize = NEURON_BIASES + 1;
/// Only the first group's are used.
const OUTPUT_BIASES: usize = OUTPUT_WEIGHTS + 2 * STAGES;
const ROWS: usize = OUTPUT_BIASES + 1;

/// The engine's 16-bit arithmetic needs every weight to be under 2.
const LARGEST_WEIGHT: f32 = 1.98;
/// The lead, in centipawns, at which the odds are e to 1. A review's Win% has the same curve.
const SPREAD: f32 = 271.6;
/// The error in expected points is blind to large leads, so the error in centipawns counts a little too.
const CENTIPAWN_SHARE: f32 = 1e-8;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; GROUP_SIZE]);

impl Row {
    const ZEROS: Self = Self([0.0; GROUP_SIZE]);

    fn add(&mut self, other: &Self) {
        for (sum, term) in self.0.iter_mut().zip(&other.0) {
            *sum += term;
        }
    }
}

/// The rows that one side's view of an example uses.
struct UsedRows {
    /// The neurons' biases, and a row for each piece.
    inputs: ArrayVec<u16, 33>,
    output: usize,
}

impl UsedRows {
    fn new(board: &Board, side: Color, output: usize) -> Self {
        let view = View::of(side, board);
        let mut inputs = ArrayVec::new();
        inputs.push(NEURON_BIASES as u16);
        for role in Role::ALL {
            for square in board.by_role(role) {
                let piece = role.of(Color::from_white(board.white().contains(square)));
                inputs.push(view.input(piece, square) as u16);
            }
        }
        Self { inputs, output }
    }
}

struct Group {
    weights: Vec<Row>,
    /// The error's slope by each weight, summed over a batch.
    slopes: Vec<Row>,
    mean_slopes: Vec<Row>,
    mean_squared_slopes: Vec<Row>,
    /// For each view in the batch, the neurons' sums, kept between 0 and 1.
    levels: Vec<Row>,
}

impl Group {
    fn new(rng: &mut Rng) -> Self {
        let zeros = vec![Row::ZEROS; ROWS];
        let mut weights = zeros.clone();
        for row in &mut weights[..OUTPUT_BIASES] {
            row.0.fill_with(|| 0.1 * (rng.f32() - 0.5));
        }
        weights[NEURON_BIASES].0.fill(0.1);
        Self {
            weights,
            slopes: zeros.clone(),
            mean_slopes: zeros.clone(),
            mean_squared_slopes: zeros,
            levels: Vec::new(),
        }
    }

    /// What this group adds to the output for one view.
    #[inline(never)]
    fn run(&mut self, rows: &UsedRows) -> f32 {
        let mut sums = Row::ZEROS;
        for &row in &rows.inputs {
            sums.add(&self.weights[usize::from(row)]);
        }
        let mut levels = Row::ZEROS;
        for (level, sum) in levels.0.iter_mut().zip(&sums.0) {
            *level = sum.clamp(0.0, 1.0);
        }
        // The processor adds these eight side by side.
        let mut lanes = [0.0; 8];
        let weights = self.weights[rows.output].0.as_chunks::<8>().0;
        for (levels, weights) in levels.0.as_chunks::<8>().0.iter().zip(weights) {
            for (lane, sum) in lanes.iter_mut().enumerate() {
                *sum += levels[lane] * levels[lane] * weights[lane];
            }
        }
        self.levels.push(levels);
        lanes.iter().sum()
    }

    /// `view` counts the batch's views, and `by_output` is the error's slope by the output.
    #[inline(never)]
    fn add_slopes(&mut self, view: usize, rows: &UsedRows, by_output: f32) {
        let output_weights = self.weights[rows.output].0;
        let levels = self.levels[view].0;
        let mut by_sum = Row::ZEROS;
        let mut by_output_weight = Row::ZEROS;
        for (index, &level) in levels.iter().enumerate() {
            by_output_weight.0[index] = by_output * level * level;
            let slope = by_output * output_weights[index] * 2.0 * level;
            by_sum.0[index] = if level < 1.0 { slope } else { 0.0 };
        }
        self.slopes[rows.output].add(&by_output_weight);
        for &row in &rows.inputs {
            self.slopes[usize::from(row)].add(&by_sum);
        }
    }

    /// Moves each weight against its slope, and ends the batch.
    fn step(&mut self, rate: f32) {
        for row in 0..ROWS {
            let weights = &mut self.weights[row].0;
            let means = &mut self.mean_slopes[row].0;
            let squares = &mut self.mean_squared_slopes[row].0;
            for (index, slope) in self.slopes[row].0.iter().enumerate() {
                // The small constant keeps the means of unused weights away from the slow subnormal numbers.
                let slope = slope + 1e-15;
                means[index] = 0.9 * means[index] + 0.1 * slope;
                squares[index] = 0.999 * squares[index] + 0.001 * slope * slope;
                let step = rate * means[index] / (squares[index].sqrt() + 1e-6);
                weights[index] = (weights[index] - step).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            }
        }
        self.slopes.fill(Row::ZEROS);
        self.levels.clear();
    }
}

pub struct Trainer {
    groups: Vec<Group>,
    steps: i32,
}

impl Trainer {
    pub fn new(rng: &mut Rng) -> Self {
        Self { groups: (0..NEURONS / GROUP_SIZE).map(|_| Group::new(rng)).collect(), steps: 0 }
    }

    pub fn learn(&mut self, batch: &[Example], rate: f32) {
        // Each example has two views, the mover's first.
        let mut views = Vec::with_capacity(2 * batch.len());
        let mut outputs = Vec::with_capacity(batch.len());
        for Example { board, mover, .. } in batch {
            views.push(UsedRows::new(board, *mover, OUTPUT_WEIGHTS + 2 * stage(board)));
            views.push(UsedRows::new(board, !*mover, OUTPUT_WEIGHTS + 2 * stage(board) + 1));
            outputs.push(self.groups[0].weights[OUTPUT_BIASES].0[stage(board)]);
        }
        for group in &mut self.groups {
            for (view, rows) in views.iter().enumerate() {
                outputs[view / 2] += group.run(rows);
            }
        }

        let mut by_outputs = Vec::with_capacity(batch.len());
        for (example, output) in batch.iter().zip(outputs) {
            let by_output = slope_of_error(output, example.score);
            self.groups[0].slopes[OUTPUT_BIASES].0[stage(&example.board)] += by_output;
            by_outputs.push(by_output);
        }
        self.steps += 1;
        // The mean of the squares starts from 0, and would make the first steps too long.
        let rate = rate * (1.0 - 0.999f32.powi(self.steps)).sqrt();
        for group in &mut self.groups {
            for (view, rows) in views.iter().enumerate() {
                group.add_slopes(view, rows, by_outputs[view / 2]);
            }
            group.step(rate);
        }
    }

    /// The weights rounded to whole numbers, as the engine reads them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for row in 0..ROWS {
            let unit = match row {
                ..OUTPUT_WEIGHTS => f32::from(NEURON_UNIT),
                OUTPUT_WEIGHTS..OUTPUT_BIASES => f32::from(OUTPUT_UNIT),
                _ => CENTIPAWNS_PER_OUTPUT as f32,
            };
            for weight in self.groups.iter().flat_map(|group| group.weights[row].0) {
                bytes.extend(((weight * unit).round() as i16).to_le_bytes());
            }
        }
        bytes
    }
}

pub fn expected_points(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / SPREAD).exp())
}

/// The slope of the squared error by the network's output.
fn slope_of_error(output: f32, teachers_score: f32) -> f32 {
    let score = output * CENTIPAWNS_PER_OUTPUT as f32;
    let points = expected_points(score);
    let of_points = (points - expected_points(teachers_score)) * points * (1.0 - points) / SPREAD;
    let of_centipawns = CENTIPAWN_SHARE * (score - teachers_score);
    (of_points + of_centipawns) * CENTIPAWNS_PER_OUTPUT as f32
}
