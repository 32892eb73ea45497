//! The search for one position, by any move order.
//!
//! Most games are ruled out by their outline: the order in which pawns left home, and the pieces
//! left at the end. The rest are followed on occupied squares alone, and a game that comes that
//! close is replayed and compared in full.

use std::io;

use shakmaty::{Bitboard, Color, EnPassantMode, Position as _, variant::VariantPosition};

use super::{FilterBuilder, Hit, Test, value::BadValue};
use crate::{
    game::Game,
    library::{
        Block,
        index::{Census, GonePawns, Lines, MainLine, OPENING_PLIES, Occurrence, Outline, pawns_at_home},
    },
    pgn::{read_text, to_pgn},
    rules::{Position, Variant, parse_fen, parse_fen_forgiving, parse_position},
};

const START_OCCUPIED: Bitboard = Bitboard(0xffff_0000_0000_ffff);
/// How many replayed openings a search remembers in each block.
const REMEMBERED: usize = 61;

struct OfVariant(Variant);

impl Test for OfVariant {
    fn narrow(&self, block: &Block, hits: &mut Vec<Hit>) -> io::Result<()> {
        let lines = block.lines()?;
        hits.retain(|hit| lines.variant(hit.index) == Some(self.0));
        Ok(())
    }
}

pub(super) fn variant(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    let variant = value.parse::<Variant>().map_err(|unknown| unknown.to_string())?;
    builder.variant = Some(variant);
    builder.require(OfVariant(variant));
    Ok(())
}

pub(super) fn fen(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    let in_named_variant = builder.variant.and_then(|variant| parse_fen(value, Some(variant)).ok());
    let position = in_named_variant.map_or_else(|| parse_position(value), Ok);
    let known = Known::of(value);
    // A board on which Black is in check can only have Black to move.
    let position = position.or_else(|error| match known {
        Known::Board => parse_fen(&format!("{value} b"), builder.variant).map_err(|_| error),
        _ => Err(error),
    });
    let position = position.map_err(|error| format!("invalid FEN: {error}"))?;
    builder.targets.push(WantedPosition { position, known, counts_variations: builder.counts_variations });
    Ok(())
}

pub(super) fn moves(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    let start = builder.moves_start.get_or_insert_with(|| match builder.targets.pop() {
        Some(last_fen) => last_fen.likeliest_position(),
        None => Position::start(builder.variant.unwrap_or_default()),
    });
    let position = position_after(value, start.clone())?;
    builder.targets.push(WantedPosition::new(position, builder.counts_variations));
    Ok(())
}

/// The position after some moves from the start, in any notation that a file may use.
fn position_after(moves: &str, start: Position) -> Result<Position, BadValue> {
    let header = to_pgn(&Game::new(start));
    let readings = read_text(&format!("{} {moves}", header.trim_end().trim_end_matches('*')));
    let [reading] = readings.as_slice() else { return Err("expected the moves of one game".into()) };
    match reading.first_error() {
        Some(message) => Err(message.into()),
        None => Ok(reading.game[reading.game.end()].position.clone()),
    }
}

/// How much of a position was given. What was left out may be anything.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Known {
    Board,
    /// The board, and a side to move that was only assumed.
    AssumedTurn,
    Turn,
    All,
}

impl Known {
    fn of(text: &str) -> Self {
        let fields = Vec::from_iter(text.split([' ', '_']).filter(|field| !field.is_empty()));
        match fields[..] {
            _ if text.contains("lichess.org/") => Self::All,
            [.., "w" | "b"] => Self::Turn,
            _ if fields.contains(&"w") || fields.contains(&"b") => Self::All,
            _ => Self::Board,
        }
    }
}

/// A position that a game must reach, under the same rules.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct WantedPosition {
    position: Position,
    known: Known,
    counts_variations: bool,
}

impl WantedPosition {
    pub(super) fn new(position: Position, counts_variations: bool) -> Self {
        Self { position, known: Known::All, counts_variations }
    }

    /// The explorer lists the moves of one side.
    pub(super) fn with_fixed_turn(self) -> Self {
        if self.known == Known::Board { Self { known: Known::AssumedTurn, ..self } } else { self }
    }

    pub(super) fn with_other_turn(&self) -> Option<Self> {
        let position = self.position.passed().filter(|_| self.known == Known::AssumedTurn)?;
        Some(Self { position, ..self.clone() })
    }

    /// For moves to go on from. Without a word on castling, it is allowed where the pieces are at home.
    fn likeliest_position(self) -> Position {
        if self.known == Known::All {
            return self.position;
        }
        let fen = self.position.fen();
        let board_and_turn = Vec::from_iter(fen.split(' ').take(2)).join(" ");
        let castling = parse_fen_forgiving(&format!("{board_and_turn} KQkq"), Some(self.position.variant()));
        castling.map_or(self.position, |(position, _)| position)
    }

    /// With the colours swapped and the ranks mirrored, where the rules allow that.
    pub(super) fn mirrored(&self) -> Self {
        let Position::Chess(chess) = &self.position else { return self.clone() };
        let setup = chess.to_setup(EnPassantMode::Legal).into_mirrored();
        match VariantPosition::from_setup(chess.variant(), setup, chess.castles().mode()) {
            Ok(mirrored) => Self { position: Position::Chess(mirrored), ..self.clone() },
            Err(_) => self.clone(),
        }
    }

    /// Looks through all the moves of a game, if its variations count and it has any.
    pub(super) fn find_in_tree(&self, lines: &Lines, index: usize) -> Option<Occurrence> {
        if !self.counts_variations {
            return None;
        }
        let (start, tree) = lines.tree(index)?;
        tree.find(start, |position| self.is(position))
    }

    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn is_chess(&self) -> bool {
        self.position.as_chess().is_some()
    }

    fn is(&self, position: &Position) -> bool {
        // The boards differ nearly always, and are the quickest to compare.
        if position.board() != self.position.board() {
            return false;
        }
        let has_same_rules = || position.variant().uci_name() == self.position.variant().uci_name();
        match self.known {
            Known::All => *position == self.position,
            Known::Turn | Known::AssumedTurn => has_same_rules() && position.turn() == self.position.turn(),
            Known::Board => has_same_rules(),
        }
    }
}

impl Test for WantedPosition {
    fn narrow(&self, block: &Block, hits: &mut Vec<Hit>) -> io::Result<()> {
        let lines = block.lines()?;
        if !self.counts_variations {
            return self.narrow_by_main_line(lines, hits);
        }
        let mut in_trees: Vec<_> = hits.extract_if(.., |hit| lines.tree(hit.index).is_some()).collect();
        in_trees.retain_mut(|hit| hit.found_at(self.find_in_tree(lines, hit.index).map(|found| found.ply)));
        self.narrow_by_main_line(lines, hits)?;
        hits.append(&mut in_trees);
        hits.sort_by_key(|hit| hit.index);
        Ok(())
    }
}

impl WantedPosition {
    fn narrow_by_main_line(&self, lines: &Lines, hits: &mut Vec<Hit>) -> io::Result<()> {
        let mut seeker = Seeker::new(self);
        lines.retain_by_outline(hits, |outline| !outline.is_standard | seeker.may_reach(&outline));

        // A short loop lets the processor wait for many openings at once.
        let openings = Vec::from_iter(hits.iter().map(|hit| *lines.opening(hit.index)));
        let mut openings = openings.iter();
        let mut undecided = Vec::new();
        hits.retain_mut(|hit| {
            let outline = lines.outline(hit.index);
            let Some(opening) = openings.next().map(|opening| MainLine::of_opening(outline, opening)) else {
                return false;
            };
            match if outline.is_standard { seeker.follow(opening) } else { Followed::ToItsEnd(OPENING_PLIES) }
            {
                Followed::Reached(ply) if ply < OPENING_PLIES => {
                    mark(hit, opening, ply);
                    return true;
                }
                Followed::Reached(_) | Followed::ToItsEnd(OPENING_PLIES) => undecided.push(*hit),
                Followed::ToItsEnd(_) | Followed::Passed => {}
            }
            false
        });

        lines.retain(&mut undecided, |hit, line| {
            let Some(ply) = seeker.first_in(line) else { return false };
            mark(hit, line, ply);
            true
        })?;
        if !undecided.is_empty() {
            hits.append(&mut undecided);
            hits.sort_by_key(|hit| hit.index);
        }
        Ok(())
    }
}

fn mark(hit: &mut Hit, line: MainLine, ply: usize) {
    if hit.ply.is_none() {
        hit.ply = Some(ply as u32);
        hit.next = line.move_at(ply);
    }
}

/// What following a line showed.
enum Followed {
    Reached(usize),
    /// It can no longer reach the position.
    Passed,
    /// It ran out after so many half-moves.
    ToItsEnd(usize),
}

/// An opening that was replayed, and whether it ends in the position.
#[derive(Clone)]
struct Replayed {
    moves: arrayvec::ArrayVec<[u8; 2], OPENING_PLIES>,
    reaches: bool,
}

/// Looks for one position in game after game.
struct Seeker<'a> {
    target: &'a WantedPosition,
    gone_pawns: GonePawns,
    census: Census,
    /// The squares of pieces that have never moved in the target.
    unmoved: Bitboard,
    /// Many games share an opening, so it is replayed once.
    replayed: [Option<Replayed>; REMEMBERED],
    /// The moves by which the last game reached the position.
    last_way: Option<arrayvec::ArrayVec<[u8; 2], OPENING_PLIES>>,
}

impl<'a> Seeker<'a> {
    fn new(target: &'a WantedPosition) -> Self {
        let board = target.position.board();
        let at_home = pawns_at_home(board);
        let mut unmoved = Bitboard(u64::from(at_home & 0xff) << 8 | u64::from(at_home >> 8) << 48);
        if let (Some(chess), Known::All) = (target.position.as_chess(), target.known) {
            unmoved |= chess.castles().castling_rights();
            for color in Color::ALL.into_iter().filter(|&color| chess.castles().has_color(color)) {
                unmoved |= board.by_piece(color.king());
            }
        }
        let replayed = [const { None }; REMEMBERED];
        let (gone_pawns, census) = (GonePawns::new(at_home), Census::of(board));
        Self { target, gone_pawns, census, unmoved, replayed, last_way: None }
    }

    #[inline]
    fn may_reach(&self, outline: &Outline) -> bool {
        outline.departures.start_with(self.gone_pawns) & outline.left.is_within(self.census)
    }

    fn first_in(&mut self, line: MainLine) -> Option<usize> {
        if !line.outline.is_standard {
            return line.replay(|_, position| self.target.is(position)).map(|(ply, _)| ply);
        }
        match self.follow(line) {
            Followed::Reached(ply) => Some(ply),
            Followed::Passed | Followed::ToItsEnd(_) => None,
        }
    }

    /// Follows a game of standard chess on its occupied squares.
    #[inline]
    fn follow(&mut self, line: MainLine) -> Followed {
        if let Some(way) = &self.last_way
            && way.iter().zip(line.opening).all(|(known, played)| known == played)
        {
            return Followed::Reached(way.len());
        }
        let wanted = self.target.position.board().occupied();
        let fewest_pieces = self.census.pieces[0] + self.census.pieces[1];
        let mut occupied = START_OCCUPIED;
        let mut pieces = 32;
        let mut ply = 0;
        loop {
            if occupied == wanted && self.confirms(line, ply) {
                self.last_way = line.opening.get(..ply).map(|way| way.iter().copied().collect());
                return Followed::Reached(ply);
            }
            let Some(packed) = line.move_at(ply) else { return Followed::ToItsEnd(ply) };
            pieces -= u8::from(packed.lands_on(occupied));
            occupied = packed.occupy(occupied);
            if pieces < fewest_pieces || !occupied.is_superset(self.unmoved) {
                return Followed::Passed;
            }
            ply += 1;
        }
    }

    fn confirms(&mut self, line: MainLine, ply: usize) -> bool {
        let replay = || line.position_at(ply).is_some_and(|position| self.target.is(&position));
        let Some(moves) = line.opening.get(..ply) else { return replay() };
        let hash = moves
            .iter()
            .fold(0usize, |sum, &bytes| sum.wrapping_mul(31).wrapping_add(u16::from_le_bytes(bytes).into()));
        if let Some(known) = &self.replayed[hash % REMEMBERED]
            && *known.moves == *moves
        {
            return known.reaches;
        }
        let reaches = replay();
        self.replayed[hash % REMEMBERED] = Some(Replayed { moves: moves.iter().copied().collect(), reaches });
        reaches
    }
}
