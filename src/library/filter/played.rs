//! `played`: half-moves in a row, as in `Bxh7+ Kxh7 * h4`.

use std::io;

use shakmaty::{Bitboard, CastlingSide, File, Role, Square};

use super::{
    FilterBuilder, Hit, Test,
    value::{BadValue, parts},
};
use crate::{
    library::{
        Block,
        index::{MainLine, Replay, Sort, Step},
    },
    rules::without_number,
};

const EXAMPLE: &str = "Bxh7+ Kxh7 * h4";
/// A search keeps one bit for each half-move.
const MOST_HALF_MOVES: usize = 64;
const ROLES_AND_NONE: usize = Role::ALL.len() + 1;

#[derive(Clone, Copy, PartialEq)]
enum Takes {
    Nothing,
    Something,
    Piece(Role),
    /// The piece that has just moved.
    Back,
    Either,
}

#[derive(Clone, Copy, PartialEq)]
enum Gives {
    Anything,
    Check,
    Mate,
}

/// What one half-move must be like.
#[derive(Clone, Copy)]
struct MoveShape {
    role: Option<Role>,
    /// The file that a capturing pawn comes from.
    file: Option<File>,
    to: Bitboard,
    takes: Takes,
    promotion: Option<Role>,
    castles: Option<CastlingSide>,
    gives: Gives,
}

fn role(letter: char) -> Option<Role> {
    if letter.is_ascii_uppercase() { Role::from_char(letter) } else { None }
}

impl MoveShape {
    const ANY: Self = Self {
        role: None,
        file: None,
        to: Bitboard::FULL,
        takes: Takes::Either,
        promotion: None,
        castles: None,
        gives: Gives::Anything,
    };

    fn read(text: &str) -> Result<Self, BadValue> {
        let mut shape = Self::ANY;
        let text = text.trim_end_matches(['!', '?']);
        if text.ends_with('#') {
            shape.gives = Gives::Mate;
        } else if text.ends_with('+') {
            shape.gives = Gives::Check;
        }
        let text = text.trim_end_matches(['+', '#']);
        match text.replace(['0', 'o'], "O").as_str() {
            "*" => return Ok(shape),
            "O-O" => return Ok(Self { castles: Some(CastlingSide::KingSide), ..shape }),
            "O-O-O" => return Ok(Self { castles: Some(CastlingSide::QueenSide), ..shape }),
            _ => {}
        }
        let mut text = text;
        if let Some(way) =
            text.strip_suffix(['Q', 'R', 'B', 'N']).filter(|way| way.ends_with(['=', '1', '8']))
        {
            shape.promotion = text.chars().last().and_then(role);
            text = way.trim_end_matches('=');
            if text.is_empty() {
                return Ok(shape);
            }
        }
        shape.read_way(text)
    }

    /// Reads the piece, the `x` and the target.
    fn read_way(mut self, text: &str) -> Result<Self, BadValue> {
        self.role = text.chars().next().and_then(role);
        let text = if self.role.is_some() { &text[1..] } else { text };
        let is_capture = text.contains('x');
        let (origin, target) = match text.split_once('x') {
            Some(both) => both,
            None => text.split_at(text.floor_char_boundary(text.len().saturating_sub(2))),
        };
        self.takes = if is_capture { Takes::Something } else { Takes::Nothing };
        let mut letters = target.chars();
        match (target.parse::<Square>(), letters.next().map(role), letters.next()) {
            (Ok(square), ..) => self.to = square.into(),
            (_, Some(Some(taken)), None) if is_capture => self.takes = Takes::Piece(taken),
            (_, None, _) if is_capture => self.takes = Takes::Back,
            (_, None, _) if self.role.is_some() => {}
            _ => return Err("it names no square".into()),
        }
        if self.role.is_none() && (!origin.is_empty() || self.to != Bitboard::FULL) {
            self.role = Some(Role::Pawn);
        }
        let mut letters = origin.chars();
        match (letters.next().map(File::from_char), letters.next()) {
            (None, _) => {}
            (Some(Some(file)), None) if is_capture && self.role == Some(Role::Pawn) => self.file = Some(file),
            _ if self.role == Some(Role::Pawn) => {
                return Err("a piece is one of K, Q, R, B and N, and a pawn's move is like e4 or exd5".into());
            }
            _ => return Err(format!("a piece's origin is never written, so leave out the {origin}").into()),
        }
        Ok(self)
    }

    fn allows(&self, sort: Sort) -> bool {
        match self.castles {
            Some(CastlingSide::KingSide) => sort == Sort::ShortCastling,
            Some(CastlingSide::QueenSide) => sort == Sort::LongCastling,
            None => self.promotion.is_none() || sort == Sort::Promotion,
        }
    }

    fn allows_mover(&self, mover: Option<Role>) -> bool {
        self.role.is_none() || self.role == mover
    }

    fn allows_taken(&self, taken: Option<Role>) -> bool {
        match self.takes {
            Takes::Nothing => taken.is_none(),
            Takes::Something | Takes::Back => taken.is_some(),
            Takes::Piece(role) => taken == Some(role),
            Takes::Either => true,
        }
    }

    /// `last_target` is where the half-move before this one went.
    fn fits(&self, step: &Step, last_target: Option<Square>) -> bool {
        if self.castles.is_some() {
            return self.castles == step.castles;
        }
        self.to.contains(step.to)
            && self.allows_mover(step.role)
            && self.allows_taken(step.taken)
            && (self.takes != Takes::Nothing || step.castles.is_none())
            && (self.takes != Takes::Back || last_target == Some(step.to))
            && self.file.is_none_or(|file| step.from.file() == file)
            && self.promotion.is_none_or(|role| step.promotion == Some(role))
    }

    /// Whether the position at `ply` has the check that is asked for.
    fn is_check_right(&self, line: MainLine, ply: usize) -> bool {
        self.gives == Gives::Anything
            || line.position_at(ply).is_some_and(|position| {
                position.checked_king().is_some()
                    && (self.gives == Gives::Check || position.legal_moves().is_empty())
            })
    }
}

struct MoveSequence {
    /// For each half-move, the shapes of which it must have one.
    half_moves: Vec<Vec<MoveShape>>,
    /// For each square, one bit for each half-move that may go there.
    by_target: [u64; 64],
    /// The same for each sort of move, each piece that moves and each piece that is taken.
    by_sort: [u64; Sort::ALL.len()],
    by_mover: [u64; ROLES_AND_NONE],
    by_taken: [u64; ROLES_AND_NONE],
    /// The same for a move that does not go where the last one went, and for one that does.
    by_return: [u64; 2],
    counts_variants: bool,
}

pub(super) fn played(builder: &mut FilterBuilder, text: &str) -> Result<(), BadValue> {
    let mut half_moves = Vec::new();
    for word in
        parts(text, |c| c.is_whitespace() || c == ',').map(without_number).filter(|word| !word.is_empty())
    {
        let mut shapes = Vec::new();
        for part in word.split('|') {
            let mut shape = MoveShape::read(part).map_err(|reason| reason.at(part, text, EXAMPLE))?;
            if shape.to != Bitboard::FULL && builder.mirrors() {
                shape.to = shape.to.flip_vertical();
            }
            shapes.push(shape);
        }
        half_moves.push(shapes);
    }
    if !(1..=MOST_HALF_MOVES).contains(&half_moves.len()) {
        return Err(format!("expected 1 to {MOST_HALF_MOVES} half-moves, such as \"{EXAMPLE}\"").into());
    }
    builder.require(MoveSequence::new(half_moves, builder.variant.is_some()));
    Ok(())
}

/// One bit for each half-move that has such a shape.
fn with_shape(half_moves: &[Vec<MoveShape>], is_such: impl Fn(&MoveShape) -> bool) -> u64 {
    let mut bits = 0;
    for (nth, shapes) in half_moves.iter().enumerate() {
        bits |= u64::from(shapes.iter().any(&is_such)) << nth;
    }
    bits
}

#[inline]
fn place_of(role: Option<Role>) -> usize {
    role.map_or(0, usize::from)
}

impl MoveSequence {
    fn new(half_moves: Vec<Vec<MoveShape>>, counts_variants: bool) -> Self {
        let roles: [Option<Role>; ROLES_AND_NONE] = std::array::from_fn(|place| Role::try_from(place).ok());
        Self {
            by_target: Square::ALL.map(|square| with_shape(&half_moves, |shape| shape.to.contains(square))),
            by_sort: Sort::ALL.map(|sort| with_shape(&half_moves, |shape| shape.allows(sort))),
            by_mover: roles.map(|role| with_shape(&half_moves, |shape| shape.allows_mover(role))),
            by_taken: roles.map(|role| with_shape(&half_moves, |shape| shape.allows_taken(role))),
            by_return: [with_shape(&half_moves, |shape| shape.takes != Takes::Back), u64::MAX],
            half_moves,
            counts_variants,
        }
    }

    fn has_last(&self, half_moves: u64) -> bool {
        half_moves >> (self.half_moves.len() - 1) & 1 != 0
    }

    /// Whether some half-move has a square or a sort that most moves lack.
    fn has_telling_targets(&self) -> bool {
        let is_telling = |shape: &MoveShape| shape.to != Bitboard::FULL || !shape.allows(Sort::Plain);
        self.half_moves.iter().any(|shapes| shapes.iter().all(is_telling))
    }

    /// Whether the line's moves have the right squares and sorts in a row, which takes no board to see.
    fn has_targets_of(&self, line: MainLine) -> bool {
        let mut matched: u64 = 0;
        let mut ever_matched = 0;
        for packed in line.moves() {
            let may_fit = self.by_target[usize::from(packed.target())] & self.by_sort[packed.sort() as usize];
            matched = (matched << 1 | 1) & may_fit;
            ever_matched |= matched;
        }
        self.has_last(ever_matched)
    }

    /// The ply after the first half-move of the first match. `steps` is only memory to work in.
    fn first_in(&self, line: MainLine, mut replay: Replay, steps: &mut Vec<Step>) -> Option<usize> {
        // Bit n says that the latest half-moves may match the pattern up to its nth. The tables mix the
        // shapes of a half-move, so they only spare most moves the full comparison.
        let mut matched: u64 = 0;
        let mut last_target = None;
        steps.clear();
        loop {
            let step = replay.advance()?;
            steps.push(step);
            let may_fit = self.by_target[usize::from(step.to)]
                & self.by_mover[place_of(step.role)]
                & self.by_taken[place_of(step.taken)]
                & self.by_return[usize::from(last_target == Some(step.to))];
            matched = (matched << 1 | 1) & may_fit;
            if self.has_last(matched) && self.ends(line, steps) {
                return Some(steps.len() + 1 - self.half_moves.len());
            }
            last_target = Some(step.to);
        }
    }

    /// Whether the last of a game's first half-moves are the pattern.
    fn ends(&self, line: MainLine, steps: &[Step]) -> bool {
        let first = steps.len() - self.half_moves.len();
        self.half_moves.iter().zip(first..).all(|(shapes, place)| {
            let last_target = steps[..place].last().and_then(|last| last.role.map(|_| last.to));
            let fits = |shape: &MoveShape| {
                shape.fits(&steps[place], last_target) && shape.is_check_right(line, place + 1)
            };
            shapes.iter().any(fits)
        })
    }
}

impl Test for MoveSequence {
    fn narrow(&self, block: &Block, hits: &mut Vec<Hit>) -> io::Result<()> {
        let has_telling_targets = self.has_telling_targets();
        let mut steps = Vec::new();
        block.lines()?.retain(hits, |hit, line| {
            if has_telling_targets && !self.has_targets_of(line) {
                return false;
            }
            let replay = Replay::new(line, self.counts_variants);
            hit.found_at(replay.and_then(|replay| self.first_in(line, replay, &mut steps)))
        })
    }
}
