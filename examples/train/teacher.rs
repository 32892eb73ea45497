//! Runs the network of Stockfish 15.1, to label positions. Asking Stockfish over UCI would be far slower.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use shakmaty::{Board, Color, Piece, Role, Square};

use super::network::{PieceChange, View, for_each_change, stage};

/// The file's version, and the hash that names the network's shape.
const SIGNATURE: [i32; 2] = [0x7af3_2f20, 0x1c10_2ef2];
/// An input is a piece on a square, seen with the own king on one of 32 squares. Both kings are one kind.
const INPUTS: usize = 32 * 11 * 64;
const NEURONS: usize = 1024;
const STAGES: usize = 8;
/// Stockfish shows this value as one pawn.
const PAWN: f32 = 361.0;

struct Bytes<'a>(&'a [u8]);

impl Bytes<'_> {
    fn numbers<const SIZE: usize, T>(&mut self, count: usize, decode: fn([u8; SIZE]) -> T) -> Result<Vec<T>> {
        let bytes = self.0.split_off(..count * SIZE).context("the file ends too soon")?;
        Ok(bytes.as_chunks().0.iter().map(|&number| decode(number)).collect())
    }
}

struct Layer {
    biases: Vec<i32>,
    /// A row for each output.
    weights: Vec<i16>,
}

impl Layer {
    fn read(bytes: &mut Bytes, inputs: usize, outputs: usize) -> Result<Self> {
        let biases = bytes.numbers(outputs, i32::from_le_bytes)?;
        let weights = bytes.numbers(inputs * outputs, |byte| i8::from_le_bytes(byte).into())?;
        Ok(Self { biases, weights })
    }

    fn apply<const OUTPUTS: usize>(&self, inputs: &[i16]) -> [i32; OUTPUTS] {
        std::array::from_fn(|output| {
            let row = &self.weights[output * inputs.len()..][..inputs.len()];
            let products =
                row.iter().zip(inputs).map(|(&weight, &input)| i32::from(weight) * i32::from(input));
            self.biases[output] + products.sum::<i32>()
        })
    }
}

/// The layers after the first. Each stage of the game has its own.
struct Head {
    second: Layer,
    third: Layer,
    last: Layer,
}

impl Head {
    fn read(bytes: &mut Bytes) -> Result<Self> {
        let _hash = bytes.numbers(1, i32::from_le_bytes)?;
        Ok(Self {
            second: Layer::read(bytes, NEURONS, 16)?,
            third: Layer::read(bytes, 32, 32)?,
            last: Layer::read(bytes, 32, 1)?,
        })
    }

    fn apply(&self, inputs: &[i16]) -> i32 {
        let clipped = |sum: i32| (sum >> 6).clamp(0, 127) as i16;
        let second: [i32; 16] = self.second.apply(inputs);
        // Fifteen outputs go on both squared and plain. The sixteenth goes straight to the result.
        let mut levels = [0; 32];
        for (index, &sum) in second[..15].iter().enumerate() {
            levels[index] = (i64::from(sum).pow(2) >> 19).min(127) as i16;
            levels[15 + index] = clipped(sum);
        }
        let third: [i32; 32] = self.third.apply(&levels);
        let [last] = self.last.apply(&third.map(clipped));
        last + (i64::from(second[15]) * 600 * 16 / (127 * 64)) as i32
    }
}

/// The first layer's sums for the board that was last seen by one side with its king on one square.
#[derive(Clone)]
struct Sums {
    board: Board,
    neurons: Vec<i16>,
    material: [i32; STAGES],
}

pub struct Teacher {
    input_weights: Vec<i16>,
    material_weights: Vec<i32>,
    heads: Vec<Head>,
    sums: Vec<Sums>,
}

impl Teacher {
    pub fn read(path: &Path) -> Result<Self> {
        let file = fs::read(path)?;
        let mut bytes = Bytes(&file);
        ensure!(
            bytes.numbers(2, i32::from_le_bytes)? == SIGNATURE,
            "this is not a network of Stockfish 15.1"
        );
        let description_length = bytes.numbers(1, u32::from_le_bytes)?[0];
        let _description = bytes.numbers(description_length as usize, u8::from_le_bytes)?;
        let _hash = bytes.numbers(1, i32::from_le_bytes)?;
        let biases = bytes.numbers(NEURONS, i16::from_le_bytes)?;
        Ok(Self {
            input_weights: bytes.numbers(INPUTS * NEURONS, i16::from_le_bytes)?,
            material_weights: bytes.numbers(INPUTS * STAGES, i32::from_le_bytes)?,
            heads: (0..STAGES).map(|_| Head::read(&mut bytes)).collect::<Result<_>>()?,
            sums: vec![Sums { board: Board::empty(), neurons: biases, material: [0; STAGES] }; 2 * 64],
        })
    }

    /// In Stockfish's centipawns, for the mover.
    pub fn score(&mut self, board: &Board, mover: Color) -> f32 {
        let stage = stage(board);
        let mut levels = [0; NEURONS];
        let mut material = 0;
        for (side, levels) in [mover, !mover].into_iter().zip(levels.chunks_mut(NEURONS / 2)) {
            let sums = self.update(board, side);
            material += if side == mover { sums.material[stage] } else { -sums.material[stage] };
            let (first_half, second_half) = sums.neurons.split_at(NEURONS / 2);
            for ((level, &first), &second) in levels.iter_mut().zip(first_half).zip(second_half) {
                *level = (first.clamp(0, 127) * second.clamp(0, 127)) >> 7;
            }
        }
        let value = (material / 2 + self.heads[stage].apply(&levels)) as f32 / 16.0;
        100.0 * value * search_scale(board) / PAWN
    }

    fn update(&mut self, board: &Board, side: Color) -> &Sums {
        let king = board.king_of(side).unwrap_or(Square::A1);
        let sums = &mut self.sums[side as usize * 64 + king as usize];
        let view = View::of(side, board);
        for_each_change(&sums.board, board, |change, piece, square| {
            let input = input(view, side, king, piece, square);
            let sign: i16 = match change {
                PieceChange::Left => -1,
                PieceChange::Arrived => 1,
            };
            for (sum, weight) in sums.neurons.iter_mut().zip(&self.input_weights[input * NEURONS..]) {
                *sum = sum.wrapping_add(sign * weight);
            }
            for (sum, weight) in sums.material.iter_mut().zip(&self.material_weights[input * STAGES..]) {
                *sum += i32::from(sign) * weight;
            }
        });
        sums.board.clone_from(board);
        sums
    }
}

fn input(view: View, side: Color, king: Square, piece: Piece, square: Square) -> usize {
    let king = view.square(king);
    let king_place = 4 * (7 - king.rank() as usize) + (7 - king.file() as usize);
    let piece = if piece.role == Role::King { side.king() } else { piece };
    11 * 64 * king_place + view.input(piece, square)
}

/// Stockfish's search makes more of the network's value while there are many pieces on the board.
fn search_scale(board: &Board) -> f32 {
    let pieces = 781 * board.knights().count()
        + 825 * board.bishops().count()
        + 1276 * board.rooks().count()
        + 2538 * board.queens().count();
    (1076.0 + 96.0 * pieces as f32 / 5120.0) / 1024.0 * 195.0 / 211.0
}
