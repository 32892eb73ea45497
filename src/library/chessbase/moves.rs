//! A game's tree of moves, from its scrambled bytes.

use std::sync::LazyLock;

use shakmaty::{CastlingSide, File, Rank, Role, Square, san::San};

use super::{pieces::Pieces, setup::square};
use crate::{
    game::{Game, SnapshotId},
    rules::{Play, Position},
};

/// As for PGN, so that whatever is read can be saved.
const MOST_MOVES: usize = 500_000;
const MOST_OPEN_VARIATIONS: usize = 10_000;
const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
/// In the mode where every move has two bytes, these bits of a move stand for the marks.
const OPENS_VARIATION: u16 = 1 << 15;
const ENDS_LINE: u16 = 1 << 14;

/// What one unscrambled byte says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Code {
    /// The files and ranks wrap round the board. A pawn's are as White sees them.
    Step {
        role: Role,
        number: u8,
        files: i8,
        ranks: i8,
    },
    Castle(CastlingSide),
    Null,
    TwoBytes,
    Skip,
    OpenVariation,
    EndLine,
    Unused,
}

pub(super) static CODES: LazyLock<[Code; 256]> = LazyLock::new(|| {
    let slides = |directions: &[(i8, i8)]| -> Vec<(i8, i8)> {
        directions
            .iter()
            .flat_map(|&(files, ranks)| (1..8).map(move |far| (files * far, ranks * far)))
            .collect()
    };
    let lines = [(0, 1), (1, 0), (1, 1), (1, -1)];
    let king = vec![(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
    let knight = vec![(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];
    let mut codes = [Code::Unused; 256];
    for (role, first_codes, steps) in [
        (Role::King, vec![1], king),
        (Role::Queen, vec![11, 143, 171], slides(&lines)),
        (Role::Rook, vec![39, 53, 199], slides(&lines[..2])),
        (Role::Bishop, vec![67, 81, 213], slides(&lines[2..])),
        (Role::Knight, vec![95, 103, 227], knight),
        (Role::Pawn, (111..143).step_by(4).collect(), vec![(0, 1), (0, 2), (1, 1), (-1, 1)]),
    ] {
        for (number, first_code) in (0..).zip(first_codes) {
            for (code, &(files, ranks)) in codes[first_code..].iter_mut().zip(&steps) {
                *code = Code::Step { role, number, files, ranks };
            }
        }
    }
    codes[0] = Code::Null;
    codes[9] = Code::Castle(CastlingSide::KingSide);
    codes[10] = Code::Castle(CastlingSide::QueenSide);
    codes[235] = Code::TwoBytes;
    codes[236] = Code::Skip;
    codes[254] = Code::OpenVariation;
    codes[255] = Code::EndLine;
    codes
});

static USUAL_PIECES: LazyLock<Pieces> = LazyLock::new(|| Pieces::of_board(Position::default().board()));

/// A record's bytes after its head and its set-up.
pub(super) struct Stream<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) mode: u8,
    pub(super) table: &'static [u8; 256],
}

impl Stream<'_> {
    /// The scrambling depends on how many moves came before.
    #[inline]
    fn byte(&mut self, moves: usize) -> Option<u8> {
        let (&byte, rest) = self.bytes.split_first()?;
        self.bytes = rest;
        Some(match self.mode {
            0 => self.table[usize::from(byte.wrapping_sub(moves as u8))],
            _ => self.table[usize::from(byte)].wrapping_sub(moves as u8),
        })
    }

    fn word(&mut self, moves: usize) -> Option<u16> {
        Some(u16::from_be_bytes([self.byte(moves)?, self.byte(moves)?]))
    }
}

/// Where the next move is played.
#[derive(Clone, Copy)]
struct Place {
    at: SnapshotId,
    pieces: Pieces,
}

struct TreeBuilder<'a> {
    game: &'a mut Game,
    stored: &'a mut Vec<SnapshotId>,
    place: Place,
    /// Where the variations that are still to come start.
    waiting: Vec<Place>,
    has_ended: bool,
}

/// Where the moves stop making sense. Nothing after that can be unscrambled.
pub(super) struct Damage {
    pub(super) last: SnapshotId,
    pub(super) has_lost_variations: bool,
}

/// Adds the moves to `game`, and lists them in `stored` in the order of the file.
pub(super) fn read(mut stream: Stream, game: &mut Game, stored: &mut Vec<SnapshotId>) -> Result<(), Damage> {
    let board = game.start().board();
    let pieces = if *board == shakmaty::Board::new() { *USUAL_PIECES } else { Pieces::of_board(board) };
    let place = Place { at: SnapshotId::ROOT, pieces };
    let mut builder = TreeBuilder { game, stored, place, waiting: Vec::new(), has_ended: false };
    let codes = &*CODES;
    while !builder.has_ended {
        // Some programs leave out the mark that ends the game.
        if stream.bytes.is_empty() && builder.waiting.is_empty() {
            break;
        }
        let step = if stream.mode == 5 {
            builder.take_word(&mut stream)
        } else {
            builder.take_code(&mut stream, codes)
        };
        step.ok_or(Damage { last: builder.place.at, has_lost_variations: !builder.waiting.is_empty() })?;
    }
    Ok(())
}

#[inline]
fn legal_move(position: &Position, from: Square, to: Square, promotion: Role) -> Option<Play> {
    let role = position.board().role_at(from)?;
    let capture = position.board().occupied().contains(to);
    let rank = (role != Role::Pawn).then_some(from.rank());
    let san = San::Normal { role, file: Some(from.file()), rank, capture, to, promotion: None };
    let found = position.everyday_move(san).filter(|found| found.from() == Some(from)).or_else(|| {
        let mut candidates = position.moves_to(role, to).into_iter();
        candidates.find(|found| {
            found.from() == Some(from) && found.promotion().is_none_or(|role| role == promotion)
        })
    });
    found.map(Play::Move)
}

fn null_move(position: &Position) -> Option<Play> {
    position.passed().map(|_| Play::Null)
}

fn two_byte_move(position: &Position, word: u16) -> Option<Play> {
    let (from, to) = (square((word & 63) as u8), square((word >> 6 & 63) as u8));
    if from == Square::A1 && to == Square::A1 {
        return null_move(position);
    }
    // Chess960 writes castling as a move from the king's new square to itself.
    let is_king_leap = position.board().role_at(from) == Some(Role::King) && from.distance(to) > 1;
    if from == to || is_king_leap {
        let side = CastlingSide::ALL.into_iter().find(|side| side.king_to(position.turn()) == to)?;
        return position.castling_move(side).map(Play::Move);
    }
    legal_move(position, from, to, PROMOTIONS[usize::from(word >> 12 & 3)])
}

impl TreeBuilder<'_> {
    #[inline]
    fn take_code(&mut self, stream: &mut Stream, codes: &[Code; 256]) -> Option<()> {
        let position = &self.game[self.place.at].position;
        let play = match codes[usize::from(stream.byte(self.stored.len())?)] {
            Code::Step { role, number, files, ranks } => {
                let from = self.place.pieces.square_of(position.turn(), role, number)?;
                let facing = if role == Role::Pawn { position.turn().fold_wb(1, -1) } else { 1 };
                let wrapped = |start: u32, step: i8| start.wrapping_add_signed((step * facing).into()) % 8;
                let file = File::new(wrapped(from.file().into(), files));
                let rank = Rank::new(wrapped(from.rank().into(), ranks));
                // A promotion takes two bytes, so none can be meant here.
                legal_move(position, from, Square::from_coords(file, rank), Role::Pawn)?
            }
            Code::Castle(side) => Play::Move(position.castling_move(side)?),
            Code::Null => null_move(position)?,
            Code::TwoBytes => two_byte_move(position, stream.word(self.stored.len())?)?,
            Code::Skip => return Some(()),
            Code::OpenVariation => return self.open_variation(),
            Code::EndLine => {
                self.end_line();
                return Some(());
            }
            Code::Unused => return None,
        };
        self.play(play)
    }

    fn take_word(&mut self, stream: &mut Stream) -> Option<()> {
        let word = stream.word(self.stored.len())?;
        if word & OPENS_VARIATION != 0 {
            self.open_variation()?;
        }
        self.play(two_byte_move(&self.game[self.place.at].position, word)?)?;
        if word & ENDS_LINE != 0 {
            self.end_line();
        }
        Some(())
    }

    #[inline]
    fn play(&mut self, play: Play) -> Option<()> {
        if self.stored.len() >= MOST_MOVES {
            return None;
        }
        if let Play::Move(played) = play {
            self.place.pieces.play(self.game[self.place.at].position.turn(), played);
        }
        self.place.at = self.game.append(self.place.at, play);
        self.stored.push(self.place.at);
        Some(())
    }

    fn open_variation(&mut self) -> Option<()> {
        (self.waiting.len() < MOST_OPEN_VARIATIONS).then(|| self.waiting.push(self.place))
    }

    fn end_line(&mut self) {
        match self.waiting.pop() {
            Some(place) => self.place = place,
            None => self.has_ended = true,
        }
    }
}
