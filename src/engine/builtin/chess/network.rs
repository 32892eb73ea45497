//! A small neural network that scores a position. docs/engine.md describes it.
//!
//! The trainer in `train` compiles this file too, so it uses nothing else of the crate.

use shakmaty::{Board, ByColor, Color, File, Piece, Role, Square};

/// One for each piece on each square.
pub(super) const INPUTS: usize = 2 * 6 * 64;
pub(super) const NEURONS: usize = 192;
/// The last layer has its own weights for each stage of the game.
pub(super) const STAGES: usize = 8;

/// The whole numbers that stand for 1.0 in the first layer and in the last.
pub(super) const NEURON_UNIT: i16 = 255;
pub(super) const OUTPUT_UNIT: i16 = 64;
/// What an output of 1.0 is worth.
pub(super) const CENTIPAWNS_PER_OUTPUT: i32 = 200;

type Weights = [i16; NEURONS];

/// The stage goes by the number of pieces left.
pub(super) fn stage(board: &Board) -> usize {
    (board.occupied().count().saturating_sub(1) / 4).min(STAGES - 1)
}

/// How one side sees the board: from its own back rank, and mirrored so that its king is on the right.
#[derive(Clone, Copy)]
pub(super) struct View {
    side: Color,
    is_mirrored: bool,
}

impl View {
    pub(super) fn of(side: Color, board: &Board) -> Self {
        Self { side, is_mirrored: board.king_of(side).is_some_and(|king| king.file() < File::E) }
    }

    pub(super) fn square(self, square: Square) -> Square {
        let square = self.side.fold_wb(square, square.flip_vertical());
        if self.is_mirrored { square.flip_horizontal() } else { square }
    }

    pub(super) fn input(self, piece: Piece, square: Square) -> usize {
        let kind = 2 * (piece.role as usize - 1) + usize::from(piece.color != self.side);
        64 * kind + self.square(square) as usize
    }
}

/// What became of a piece between two boards.
#[derive(Clone, Copy)]
pub(super) enum PieceChange {
    Left,
    Arrived,
}

#[inline]
pub(super) fn for_each_change(old: &Board, new: &Board, mut visit: impl FnMut(PieceChange, Piece, Square)) {
    let mut changed = old.white() ^ new.white();
    for role in Role::ALL {
        changed |= old.by_role(role) ^ new.by_role(role);
    }
    for square in changed {
        if let Some(piece) = old.piece_at(square) {
            visit(PieceChange::Left, piece, square);
        }
        if let Some(piece) = new.piece_at(square) {
            visit(PieceChange::Arrived, piece, square);
        }
    }
}

pub(super) struct Network {
    /// A row for each input.
    input_weights: Vec<Weights>,
    neuron_biases: Weights,
    /// For each stage, a row for the mover's view and a row for the opponent's.
    output_weights: Vec<Weights>,
    /// For each stage, in centipawns.
    output_biases: Vec<i16>,
}

impl Network {
    /// The file holds the fields in their order, as little-endian 16-bit numbers.
    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let mut numbers = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let mut next_row = || -> Weights { std::array::from_fn(|_| numbers.next().unwrap_or(0)) };
        let input_weights = (0..INPUTS).map(|_| next_row()).collect();
        let neuron_biases = next_row();
        let output_weights = (0..2 * STAGES).map(|_| next_row()).collect();
        let output_biases = next_row()[..STAGES].to_vec();
        Self { input_weights, neuron_biases, output_weights, output_biases }
    }
}

/// The neurons' sums for the board that was last scored in one view.
#[derive(Clone)]
struct Sums {
    board: Board,
    neurons: Weights,
}

/// Scores one position after another. Those of a search are much alike, so only what differs is added up.
pub(super) struct Scorer<'a> {
    network: &'a Network,
    /// For each side, in the plain view and in the mirrored one.
    sums: ByColor<[Sums; 2]>,
}

impl<'a> Scorer<'a> {
    pub(super) fn new(network: &'a Network) -> Self {
        let empty = Sums { board: Board::empty(), neurons: network.neuron_biases };
        Self { network, sums: ByColor::new_with(|_| [empty.clone(), empty.clone()]) }
    }

    /// In centipawns, for the mover.
    pub(super) fn score(&mut self, board: &Board, mover: Color) -> i32 {
        let network = self.network;
        let stage = stage(board);
        let own = weigh(self.update(board, mover), &network.output_weights[2 * stage]);
        let other = weigh(self.update(board, !mover), &network.output_weights[2 * stage + 1]);
        let unit = i64::from(NEURON_UNIT).pow(2) * i64::from(OUTPUT_UNIT);
        let centipawns = (i64::from(own) + i64::from(other)) * i64::from(CENTIPAWNS_PER_OUTPUT) / unit;
        centipawns as i32 + i32::from(network.output_biases[stage])
    }

    fn update(&mut self, board: &Board, side: Color) -> &Weights {
        let view = View::of(side, board);
        let Sums { board: last_board, neurons } = &mut self.sums[side][usize::from(view.is_mirrored)];
        for_each_change(last_board, board, |change, piece, square| {
            let weights = &self.network.input_weights[view.input(piece, square)];
            match change {
                PieceChange::Left => subtract(neurons, weights),
                PieceChange::Arrived => add(neurons, weights),
            }
        });
        last_board.clone_from(board);
        neurons
    }
}

// These three loops use `while`, since iterators would make the tests' debug build many times slower.

fn add(neurons: &mut Weights, weights: &Weights) {
    let mut index = 0;
    while index < NEURONS {
        neurons[index] = neurons[index].wrapping_add(weights[index]);
        index += 1;
    }
}

fn subtract(neurons: &mut Weights, weights: &Weights) {
    let mut index = 0;
    while index < NEURONS {
        neurons[index] = neurons[index].wrapping_sub(weights[index]);
        index += 1;
    }
}

/// Each neuron is kept between 0 and 1, squared and weighted. An output weight is under 2, so the first
/// product fits in 16 bits, which lets the processor do eight at a time.
fn weigh(neurons: &Weights, weights: &Weights) -> i32 {
    let mut sum = 0;
    let mut index = 0;
    while index < NEURONS {
        let level = match neurons[index] {
            ..0 => 0,
            level @ 0..NEURON_UNIT => level,
            _ => NEURON_UNIT,
        };
        sum += (level * weights[index]) as i32 * level as i32;
        index += 1;
    }
    sum
}
