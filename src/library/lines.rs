//! Main lines at two bytes a half-move, and the search for a position in them.
//!
//! Most games are ruled out by their outline: the order in which pawns left home, and the men
//! left at the end. The rest are followed on occupied squares alone, and a game that comes that
//! close is replayed and compared in full.

use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Board, CastlingSide, Color, Move, Position as _, Rank, Role, Square};

use super::material::Material;
use crate::{
    game::Game,
    rules::{Play, Position, Variant, parse_fen},
};

const JUDGED: usize = 61;
const OUTLINE_BYTES: usize = 18;
const NORMAL: u16 = 0;
/// Kinds 1 to 6 are promotions to that role.
const EN_PASSANT: u16 = 7;
const CASTLE: u16 = 8;
const DROP: u16 = 9;
const NULL: u16 = 10;

type Moves = [[u8; 2]];

/// A half-move as origin, target and kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Packed(u16);

impl Packed {
    fn new(play: Play) -> Self {
        let Play::Move(m) = play else { return Self(NULL << 12) };
        let kind = match m {
            Move::Normal { promotion, .. } => promotion.map_or(NORMAL, u16::from),
            Move::EnPassant { .. } => EN_PASSANT,
            Move::Castle { .. } => CASTLE,
            Move::Put { .. } => DROP,
        };
        Self(m.from().map_or(m.role().into(), u16::from) | u16::from(m.to()) << 6 | kind << 12)
    }

    #[inline]
    fn parts(self) -> (Square, Square, u16) {
        (Square::new(u32::from(self.0 & 63)), Square::new(u32::from(self.0 >> 6 & 63)), self.0 >> 12)
    }

    #[inline]
    pub(super) fn unpack(self, board: &Board) -> Option<Play> {
        let (from, to, kind) = self.parts();
        Some(Play::Move(match kind {
            EN_PASSANT => Move::EnPassant { from, to },
            CASTLE => Move::Castle { king: from, rook: to },
            DROP => Move::Put { role: Role::try_from(self.0 & 63).ok()?, to },
            NULL => return Some(Play::Null),
            _ => {
                let (role, capture) = (board.role_at(from)?, board.role_at(to));
                Move::Normal { role, from, capture, to, promotion: Role::try_from(kind).ok() }
            }
        }))
    }

    /// The occupied squares after this move, in standard chess.
    #[inline]
    fn occupy(self, occupied: Bitboard) -> Bitboard {
        let (from, to, kind) = self.parts();
        match kind {
            ..EN_PASSANT => occupied.without(from).with(to),
            EN_PASSANT => {
                occupied.without(from).without(Square::from_coords(to.file(), from.rank())).with(to)
            }
            CASTLE => {
                let side = CastlingSide::from_king_side(from < to);
                let files = [side.king_to_file(), side.rook_to_file()];
                occupied.without(from).without(to)
                    | files
                        .map(|file| Square::from_coords(file, from.rank()))
                        .into_iter()
                        .collect::<Bitboard>()
            }
            _ => occupied,
        }
    }
}

/// One bit for each pawn that stands on its starting square.
#[inline]
fn pawns_at_home(board: &Board) -> u16 {
    let home = |color: Color, rank: Rank| {
        ((board.by_piece(color.pawn()) & Bitboard::from(rank)).0 >> (8 * u32::from(rank))) as u16
    };
    home(Color::White, Rank::Second) | home(Color::Black, Rank::Seventh) << 8
}

/// Each side's men and pawns: counts that never grow.
fn census(board: &Board) -> [u8; 4] {
    [board.white(), board.black(), board.white() & board.pawns(), board.black() & board.pawns()]
        .map(|men| men.count() as u8)
}

#[derive(Clone, Copy)]
struct Outline {
    /// The pawns in the order that they left home, four bits each.
    departures: u64,
    departed: u8,
    left: [u8; 4],
    is_standard: bool,
    /// Where its moves end in the block's.
    end: u32,
}

impl Outline {
    fn to_bytes(self) -> impl Iterator<Item = u8> {
        let middle = [self.departed, self.is_standard.into()];
        self.departures.to_le_bytes().into_iter().chain(middle).chain(self.left).chain(self.end.to_le_bytes())
    }

    #[inline]
    fn from_bytes(bytes: &[u8; OUTLINE_BYTES]) -> Self {
        let [departures @ .., departed, is_standard, a, b, c, d, e0, e1, e2, e3] = *bytes;
        let (departures, end) = (u64::from_le_bytes(departures), u32::from_le_bytes([e0, e1, e2, e3]));
        Self { departures, departed, left: [a, b, c, d], is_standard: is_standard != 0, end }
    }
}

/// A game that does not start as standard chess does.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Start {
    index: usize,
    variant: String,
    fen: String,
}

#[derive(Debug, Default)]
pub(super) struct Lines {
    pub(super) outlines: Vec<u8>,
    pub(super) moves: Vec<u8>,
    /// By index. A game that is neither standard nor here cannot be played at all.
    pub(super) starts: Vec<Start>,
}

/// One game's main line.
#[derive(Clone, Copy)]
pub(super) struct MainLine<'a> {
    outline: Outline,
    moves: &'a Moves,
    start: Option<&'a Start>,
}

impl Lines {
    pub(super) fn push(&mut self, game: &Game) {
        let start = game.start();
        let is_playable = game.unplayable.is_none();
        let is_standard =
            is_playable && start.variant() == Variant::Standard && *start == Position::default();
        if is_playable && !is_standard {
            let index = self.outlines.len() / OUTLINE_BYTES;
            self.starts.push(Start { index, variant: start.variant().name().into(), fen: start.fen() });
        }
        let (mut departures, mut departed, mut home, mut board) = (0, 0, u16::MAX, start.board());
        for id in game.main_line().skip(1) {
            board = game[id].position.board();
            self.moves.extend(game[id].played().map_or([0; 2], |play| Packed::new(play).0.to_le_bytes()));
            let gone = home & !pawns_at_home(board);
            // In standard chess a move takes at most one pawn from its home.
            if gone != 0 && is_standard {
                departures |= u64::from(gone.trailing_zeros()) << (4 * departed);
                (departed, home) = (departed + 1, home ^ gone);
            }
        }
        let end = (self.moves.len() / 2) as u32;
        self.outlines
            .extend(Outline { departures, departed, left: census(board), is_standard, end }.to_bytes());
    }

    pub(super) fn shrunk(mut self) -> Self {
        self.moves.shrink_to_fit();
        self.outlines.shrink_to_fit();
        self
    }

    #[inline(always)]
    pub(super) fn line(&self, index: usize) -> Option<MainLine<'_>> {
        let outlines = self.outlines.as_chunks().0;
        let outline = Outline::from_bytes(outlines.get(index)?);
        let first = index.checked_sub(1).map_or(0, |before| Outline::from_bytes(&outlines[before]).end);
        let moves = self.moves.as_chunks().0.get(first as usize..outline.end as usize)?;
        let start = match outline.is_standard {
            true => None,
            false => Some(&self.starts[self.starts.binary_search_by_key(&index, |start| start.index).ok()?]),
        };
        Some(MainLine { outline, moves, start })
    }
}

impl MainLine<'_> {
    pub(super) fn move_at(&self, ply: usize) -> Option<Packed> {
        self.moves.get(ply).map(|&bytes| Packed(u16::from_le_bytes(bytes)))
    }

    /// Replays until `stop` accepts a position, and returns its ply and itself.
    fn replay(&self, mut stop: impl FnMut(usize, &Position) -> bool) -> Option<(usize, Position)> {
        let mut position = match self.start {
            Some(start) => parse_fen(&start.fen, Variant::from_name(&start.variant)).ok()?,
            None => Position::default(),
        };
        for ply in 0.. {
            if stop(ply, &position) {
                return Some((ply, position));
            }
            position.play(self.move_at(ply)?.unpack(position.board())?);
        }
        None
    }

    pub(super) fn position_at(&self, wanted: usize) -> Option<Position> {
        self.replay(|ply, _| ply == wanted).map(|(_, position)| position)
    }

    pub(super) fn first_with(&self, material: &Material) -> Option<usize> {
        let men = usize::from(self.outline.left[0] + self.outline.left[1]);
        if self.outline.is_standard && men > material.men() {
            return None;
        }
        let is_past = |position: &Position| {
            self.outline.is_standard && position.board().occupied().count() < material.men()
        };
        let (ply, position) = self.replay(|_, position| is_past(position) || material.is_in(position))?;
        material.is_in(&position).then_some(ply)
    }
}

/// Looks for one position in game after game.
pub(super) struct Seeker<'a> {
    target: &'a Position,
    /// Whether a game must also be of the target's variant.
    same_rules: bool,
    gone: u16,
    census: [u8; 4],
    /// Openings that were replayed, and their verdicts: many games share one.
    judged: [Option<(&'a Moves, bool)>; JUDGED],
}

impl<'a> Seeker<'a> {
    pub(super) fn new(target: &'a Position, same_rules: bool) -> Self {
        let board = target.board();
        Self {
            target,
            same_rules,
            gone: !pawns_at_home(board),
            census: census(board),
            judged: [None; JUDGED],
        }
    }

    fn is_target(&self, position: &Position) -> bool {
        match (position, self.target) {
            _ if position.board() != self.target.board() => false,
            (Position::Chess(ours), Position::Chess(theirs)) if !self.same_rules => {
                ours.turn() == theirs.turn()
                    && ours.castles().castling_rights() == theirs.castles().castling_rights()
                    && ours.legal_ep_square() == theirs.legal_ep_square()
                    && (theirs.pockets().is_none() || ours.pockets() == theirs.pockets())
            }
            _ => position == self.target,
        }
    }

    #[inline]
    fn may_reach(&self, outline: &Outline) -> bool {
        let needed = self.gone.count_ones();
        // No short cuts: the same few steps for every game are quicker than a guess that fails.
        let first_gone = (0..needed).fold(0, |gone, nth| gone | 1 << (outline.departures >> (4 * nth) & 15));
        let has_men =
            outline.left.iter().zip(self.census).fold(true, |has, (&left, wanted)| has & (left <= wanted));
        (u32::from(outline.departed) >= needed) & (first_gone == self.gone) & has_men
    }

    /// The games whose outlines allow the position.
    pub(super) fn candidates(&self, lines: &Lines) -> Vec<usize> {
        let outlines = lines.outlines.as_chunks().0;
        let (mut found, mut count) = (vec![0; outlines.len()], 0);
        for (index, outline) in outlines.iter().map(Outline::from_bytes).enumerate() {
            found[count] = index;
            count += usize::from(!outline.is_standard | self.may_reach(&outline));
        }
        found.truncate(count);
        // Fetching every first move now lets the waits for memory overlap; one by one, they were
        // most of a search.
        let first_moves = found.iter().filter_map(|&index| lines.line(index)?.move_at(0));
        std::hint::black_box(first_moves.fold(0, |all, packed| all ^ packed.0));
        found
    }

    /// The first ply at which a candidate stands in the position.
    pub(super) fn first_in(&mut self, line: MainLine<'a>) -> Option<usize> {
        if !line.outline.is_standard {
            return line.replay(|_, position| self.is_target(position)).map(|(ply, _)| ply);
        }

        let wanted = self.target.board().occupied();
        let stays_home = Bitboard(u64::from(!self.gone & 0xff) << 8 | u64::from(!self.gone >> 8) << 48);
        let (mut occupied, mut men, least) =
            (Bitboard(0xffff_0000_0000_ffff), 32, self.census[0] + self.census[1]);
        for ply in 0.. {
            if occupied == wanted && self.confirms(line, ply) {
                return Some(ply);
            }
            let packed = line.move_at(ply)?;
            let (_, to, kind) = packed.parts();
            men -= u8::from(kind < EN_PASSANT && occupied.contains(to));
            occupied = packed.occupy(occupied);
            if men < least || !occupied.is_superset(stays_home) {
                break;
            }
        }
        None
    }

    fn confirms(&mut self, line: MainLine<'a>, ply: usize) -> bool {
        let opening = &line.moves[..ply];
        let slot = opening
            .as_flattened()
            .iter()
            .fold(0usize, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
            % JUDGED;
        let known = self.judged[slot].filter(|&(judged, _)| judged == opening).map(|(_, verdict)| verdict);
        let verdict =
            known.unwrap_or_else(|| line.position_at(ply).is_some_and(|position| self.is_target(&position)));
        self.judged[slot] = Some((opening, verdict));
        verdict
    }
}
