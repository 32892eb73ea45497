//! A block's main lines, at two bytes a half-move.
//!
//! Each game has an outline and an opening of fixed sizes, which settle most searches. The rest of
//! its moves are kept apart, so that a large collection can leave them on disk.

use std::{
    fs::File,
    hash::{DefaultHasher, Hasher},
    io::{self, Write},
    ops::Range,
    sync::{Arc, Mutex},
};

use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Board, ByColor};

use super::{Departures, Losses, OpeningNames, Packed, Tree, tracing::Tracing};
use crate::{
    game::Game,
    library::Hit,
    pgn::Course,
    rules::{Position, Variant, parse_fen},
    store::Text,
};

pub(crate) const OPENING_PLIES: usize = 16;
const OUTLINE_BYTES: usize = 20;
/// Fetching more lines than this from disk one by one is slower than fetching all of a block's.
const FETCHED_SINGLY: usize = 40;

/// A game's first half-moves. A shorter game is filled up with zeros.
pub(crate) type Opening = [[u8; 2]; OPENING_PLIES];

/// Counts that never grow in chess. Each has White's first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Census {
    /// All of a side's pieces, with its king and pawns.
    pub(crate) pieces: [u8; 2],
    pub(crate) pawns: [u8; 2],
}

impl Census {
    pub(crate) fn of(board: &Board) -> Self {
        let sides = [board.white(), board.black()];
        Self {
            pieces: sides.map(|side| side.count() as u8),
            pawns: sides.map(|side| (side & board.pawns()).count() as u8),
        }
    }

    /// Whether no count is above the other's. It has no branches, as it runs for every game.
    #[inline]
    pub(crate) fn is_within(self, most: Self) -> bool {
        (self.pieces[0] <= most.pieces[0])
            & (self.pieces[1] <= most.pieces[1])
            & (self.pawns[0] <= most.pawns[0])
            & (self.pawns[1] <= most.pawns[1])
    }
}

/// What rules a game out of most searches without a look at its moves.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    pub(crate) departures: Departures,
    /// What is left at the end.
    pub(crate) left: Census,
    pub(crate) losses: Losses,
    pub(crate) has_promotion: bool,
    /// Whether it is standard chess from the usual start.
    pub(crate) is_standard: bool,
    /// Where its moves after the opening end among the block's, in bytes.
    pub(super) rest_end: u32,
}

impl Outline {
    fn write(self, out: &mut Vec<u8>) {
        out.extend(self.departures.0.to_le_bytes());
        out.push(self.is_standard.into());
        out.extend(self.left.pieces);
        out.extend(self.left.pawns);
        out.extend(self.losses.0.to_le_bytes());
        out.push(self.has_promotion.into());
        out.extend(self.rest_end.to_le_bytes());
    }

    #[inline]
    fn from_bytes(bytes: &[u8; OUTLINE_BYTES]) -> Self {
        let [before_end @ .., losses0, losses1, has_promotion, end0, end1, end2, end3] = *bytes;
        let [departures @ .., is_standard, white, black, white_pawns, black_pawns] = before_end;
        Self {
            departures: Departures(u64::from_le_bytes(departures)),
            left: Census { pieces: [white, black], pawns: [white_pawns, black_pawns] },
            losses: Losses(u16::from_le_bytes([losses0, losses1])),
            has_promotion: has_promotion != 0,
            is_standard: is_standard != 0,
            rest_end: u32::from_le_bytes([end0, end1, end2, end3]),
        }
    }
}

/// A game that does not start as standard chess does.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Start {
    index: usize,
    variant: String,
    fen: String,
}

impl Start {
    fn position(start: Option<&Self>) -> Option<Position> {
        match start {
            Some(start) => parse_fen(&start.fen, Variant::from_name(&start.variant)).ok(),
            None => Some(Position::default()),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Lines {
    pub(super) outlines: Vec<u8>,
    pub(super) openings: Vec<u8>,
    /// The moves after the openings. It is empty once they are shelved.
    pub(super) rests: Vec<u8>,
    /// The file and the offset at which they are then.
    pub(super) shelved: Option<(Text, u64)>,
    /// By index. A game that is neither standard nor here cannot be played at all.
    pub(super) starts: Vec<Start>,
    /// By index, for the games that have variations.
    pub(super) trees: Vec<Tree>,
    /// Filled by the index, or by the searches that ask for an opening.
    pub(super) opening_names: Mutex<OpeningNames>,
}

impl Lines {
    pub(super) fn games(&self) -> usize {
        self.outlines.len() / OUTLINE_BYTES
    }

    pub(super) fn push(&mut self, game: &Game) {
        let start = game.start();
        let is_playable = game.unplayable.is_none();
        let is_standard =
            is_playable && start.variant() == Variant::Standard && *start == Position::default();
        let index = self.games();
        if is_playable && !is_standard {
            self.starts.push(Start { index, variant: start.variant().into_str().into(), fen: start.fen() });
        }
        let mut line = Tracing::new(start.clone(), &mut self.rests);
        let mut has_variations = false;
        for id in game.main_line() {
            has_variations |= game[id].children().len() > 1;
            game[id].played().into_iter().for_each(|play| line.play(play));
        }
        if has_variations {
            self.trees.push(Tree::of(game, index));
        }
        line.finish(is_standard, &mut self.openings).write(&mut self.outlines);
    }

    /// Adds a game of standard chess whose moves `read` plays, unless that gives up.
    pub(super) fn push_with<T>(&mut self, read: impl FnOnce(&mut Tracing) -> Option<T>) -> Option<T> {
        let rests_before = self.rests.len();
        let mut line = Tracing::new(Position::default(), &mut self.rests);
        let Some(found) = read(&mut line) else {
            self.rests.truncate(rests_before);
            return None;
        };
        line.finish(true, &mut self.openings).write(&mut self.outlines);
        Some(found)
    }

    pub(super) fn shrunk(mut self) -> Self {
        self.outlines.shrink_to_fit();
        self.openings.shrink_to_fit();
        self.rests.shrink_to_fit();
        self
    }

    /// Moves the rests to the end of a file. They stay in memory if the disk does not take them.
    pub(crate) fn shelve(&mut self, shelf: &Arc<File>) {
        if let Ok(before) = shelf.metadata()
            && shelf.as_ref().write_all(&self.rests).is_ok()
        {
            self.shelved = Some((Text::Spool(Arc::clone(shelf)), before.len()));
            self.rests = Vec::new();
        }
    }

    #[inline]
    pub(crate) fn outline(&self, index: usize) -> Outline {
        Outline::from_bytes(&self.outlines.as_chunks().0[index])
    }

    /// Keeps the hits whose outline `keep` accepts.
    #[inline]
    pub(crate) fn retain_by_outline(&self, hits: &mut Vec<Hit>, keep: impl Fn(Outline) -> bool) {
        let outlines = self.outlines.as_chunks().0;
        // Noting every place and counting only some is quicker than a branch that guesses wrong.
        let (mut places, mut kept) = (vec![0; hits.len()], 0);
        for (place, hit) in (0u32..).zip(hits.iter()) {
            places[kept] = place;
            kept += usize::from(keep(Outline::from_bytes(&outlines[hit.index])));
        }
        for (to, &from) in places[..kept].iter().enumerate() {
            hits[to] = hits[from as usize];
        }
        hits.truncate(kept);
    }

    #[inline]
    pub(crate) fn opening(&self, index: usize) -> &Opening {
        &self.openings.as_chunks().0.as_chunks().0[index]
    }

    fn start(&self, index: usize) -> Option<&Start> {
        self.starts.binary_search_by_key(&index, |start| start.index).ok().map(|place| &self.starts[place])
    }

    /// A game's start and all its moves, if it has variations.
    pub(crate) fn tree(&self, index: usize) -> Option<(Position, &Tree)> {
        let place = self.trees.binary_search_by_key(&index, |tree| tree.index).ok()?;
        Some((Start::position(self.start(index))?, &self.trees[place]))
    }

    /// The rules of a game, or none if it cannot be played.
    pub(crate) fn variant(&self, index: usize) -> Option<Variant> {
        if self.outline(index).is_standard {
            return Some(Variant::Standard);
        }
        Variant::from_name(&self.start(index)?.variant)
    }

    fn rest_range(&self, index: usize) -> Range<usize> {
        let start = if index == 0 { 0 } else { self.outline(index - 1).rest_end };
        start as usize..self.outline(index).rest_end as usize
    }

    /// Keeps the hits whose whole line `keep` accepts. A game that cannot be played has no line.
    pub(crate) fn retain(
        &self,
        hits: &mut Vec<Hit>,
        mut keep: impl FnMut(&mut Hit, MainLine) -> bool,
    ) -> io::Result<()> {
        let mut fetched = Vec::new();
        let mut fetched_range = 0..0;
        let last_end = hits.last().map_or(0, |hit| self.rest_range(hit.index).end);
        let is_fetched_singly = hits.len() <= FETCHED_SINGLY;
        let mut kept = 0;
        for place in 0..hits.len() {
            let mut hit = hits[place];
            let range = self.rest_range(hit.index);
            let rest = match &self.shelved {
                None => &self.rests[range],
                Some((text, offset)) => {
                    if place == 0 || range.end > fetched_range.end {
                        fetched_range = range.start..if is_fetched_singly { range.end } else { last_end };
                        fetched = text
                            .bytes(offset + fetched_range.start as u64..offset + fetched_range.end as u64)?;
                    }
                    &fetched[range.start - fetched_range.start..range.end - fetched_range.start]
                }
            };
            let outline = self.outline(hit.index);
            let start = if outline.is_standard { None } else { self.start(hit.index) };
            let line =
                MainLine { outline, opening: self.opening(hit.index), rest: rest.as_chunks().0, start };
            if (outline.is_standard || start.is_some()) && keep(&mut hit, line) {
                hits[kept] = hit;
                kept += 1;
            }
        }
        hits.truncate(kept);
        Ok(())
    }
}

/// One game's main line.
#[derive(Clone, Copy)]
pub(crate) struct MainLine<'a> {
    pub(crate) outline: Outline,
    pub(crate) opening: &'a Opening,
    pub(crate) rest: &'a [[u8; 2]],
    start: Option<&'a Start>,
}

impl<'a> MainLine<'a> {
    /// A game of standard chess, as far as its opening goes.
    pub(crate) fn of_opening(outline: Outline, opening: &'a Opening) -> Self {
        Self { outline, opening, rest: &[], start: None }
    }

    /// The half-move that is played after `ply` others.
    #[inline]
    pub(crate) fn move_at(&self, ply: usize) -> Option<Packed> {
        let bytes =
            if ply < OPENING_PLIES { self.opening.get(ply) } else { self.rest.get(ply - OPENING_PLIES) };
        Packed::from_bytes(*bytes?)
    }

    pub(crate) fn start(&self) -> Option<Position> {
        Start::position(self.start)
    }

    #[inline]
    pub(crate) fn moves(&self) -> impl Iterator<Item = Packed> + use<'a> {
        self.opening.iter().chain(self.rest).map_while(|&bytes| Packed::from_bytes(bytes))
    }

    /// The squares that each side's moves go to, in a game that White starts.
    pub(crate) fn targets(&self) -> ByColor<Bitboard> {
        let mut by_parity = [Bitboard::EMPTY; 2];
        for (ply, packed) in self.moves().enumerate() {
            by_parity[ply % 2].add(packed.target());
        }
        ByColor { white: by_parity[0], black: by_parity[1] }
    }

    /// A hash of the start and the moves.
    pub(crate) fn key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        hasher.write(self.opening.as_flattened());
        hasher.write(self.rest.as_flattened());
        if let Some(start) = self.start {
            hasher.write(start.variant.as_bytes());
            hasher.write_u64(self.start().map_or(0, |position| position.key()));
        }
        hasher.finish()
    }

    /// Replays until `stop` accepts a ply and its position, and returns them.
    pub(crate) fn replay(&self, mut stop: impl FnMut(usize, &Position) -> bool) -> Option<(usize, Position)> {
        let mut position = self.start()?;
        let mut ply = 0;
        while !stop(ply, &position) {
            position.play(self.move_at(ply)?.unpack(position.board())?);
            ply += 1;
        }
        Some((ply, position))
    }

    pub(crate) fn position_at(&self, wanted: usize) -> Option<Position> {
        self.replay(|ply, _| ply == wanted).map(|(_, position)| position)
    }
}
