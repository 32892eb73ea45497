//! What one move of a line does, in a coach's words. Each deed is one small test on the board.

mod alignment;
mod attack;
mod capture;
mod defence;
mod ending;
mod king;
mod place;
mod trade;
mod trap;

use std::cmp::Reverse;

use shakmaty::{Bitboard, Board, Color, Position as _, Role, Square};

use super::{
    Cause::{self, Activity, BadTrade, Ending, IgnoredThreat, KingSafety, LoosePiece, LostTime, Material},
    board::{pin_on, taken_for},
    standing::Standing,
    tactic::is_won,
    words::piece_on,
};
use crate::{
    game::Score,
    order::OrderBy,
    review::motif::{Combination, HalfMove},
    rules::Style,
};

use self::Sort::{Attack, Capture, Defence, Plan, Threat};

/// From this weight on, a deed is reason enough for a mistake.
pub(super) const TELLING: i32 = 5;
/// What a deed gains in weight where the line goes on to win its target.
const FOR_A_WON_TARGET: i32 = 1;
/// A target must be won within so many half-moves.
const SOON_PLIES: usize = 6;

/// A move is given at most one deed of each sort, and they are told in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sort {
    Capture,
    Defence,
    Attack,
    Threat,
    Plan,
}

#[derive(Clone, Debug)]
pub(super) struct Deed {
    /// Such as "attacks the pawn on e3".
    pub(super) words: String,
    /// The enemy pieces that it takes or goes for.
    pub(super) targets: Bitboard,
    pub(super) sort: Sort,
    /// The cause of an error that allows it.
    pub(super) cause: Cause,
    /// How likely it is to be the point of the move.
    pub(super) weight: i32,
    /// Whether it can only be the point where material stays level.
    pub(super) is_small: bool,
}

impl Deed {
    /// Whether it takes something, and that is all.
    pub(super) fn is_a_win(&self) -> bool {
        self.sort == Capture && self.cause == Material && self.targets.any()
    }

    /// Whether it has targets, and none beyond another deed's.
    pub(super) fn aims_within(&self, other: &Self) -> bool {
        self.targets.any() && self.targets.is_subset(other.targets)
    }
}

struct Found {
    words: String,
    targets: Bitboard,
    is_small: bool,
}

fn small_point(words: impl Into<String>) -> Option<Found> {
    Some(Found { is_small: true, ..found(words)? })
}

fn found(words: impl Into<String>) -> Option<Found> {
    aimed_at(Bitboard::EMPTY, words)
}

fn aimed_at(targets: impl Into<Bitboard>, words: impl Into<String>) -> Option<Found> {
    Some(Found { words: words.into(), targets: targets.into(), is_small: false })
}

type Test = fn(&Step) -> Option<Found>;

/// Of each sort, the first that holds describes a move.
const DEEDS: &[(Sort, Cause, i32, Test)] = &[
    (Capture, Material, 9, capture::promotes),
    (Capture, Material, 9, capture::takes_piece),
    (Capture, LoosePiece, 6, capture::takes_guard),
    (Capture, LoosePiece, 5, capture::lures_guard),
    (Capture, LoosePiece, 6, capture::uncovers_by_offer),
    (Capture, KingSafety, 7, capture::sacrifices_at_king),
    (Capture, Material, 5, capture::takes_pawn),
    (Capture, LoosePiece, 6, capture::takes_what_looks_defended),
    (Capture, Material, 1, capture::takes),
    (Defence, IgnoredThreat, 5, defence::unpins),
    (Defence, IgnoredThreat, 3, defence::saves),
    (Defence, IgnoredThreat, 4, defence::defends),
    (Defence, IgnoredThreat, 4, defence::stops),
    (Defence, KingSafety, 2, defence::blocks_check),
    (Attack, LoosePiece, 7, trap::traps),
    (Attack, LoosePiece, 6, alignment::uncovers_check),
    (Attack, LoosePiece, 6, alignment::skewers),
    (Attack, LoosePiece, 6, alignment::pins_and_wins),
    (Attack, LoosePiece, 6, alignment::sets_up_discovered_check),
    (Attack, LoosePiece, 6, attack::forks_with_check),
    (Attack, LoosePiece, 6, attack::attacks_two_pieces),
    (Attack, LoosePiece, 6, attack::attacks_while_another_hangs),
    (Attack, LoosePiece, 6, alignment::attacks_pinned),
    (Attack, LoosePiece, 5, trap::corners),
    (Attack, LoosePiece, 6, trap::chases_into_trap),
    (Attack, LoosePiece, 5, attack::attacks_guard),
    (Attack, LoosePiece, 5, alignment::uncovers),
    (Attack, LoosePiece, 5, alignment::pins),
    (Attack, LoosePiece, 5, alignment::forces_into_pin),
    (Attack, LoosePiece, 5, attack::attacks_two),
    (Attack, LoosePiece, 5, alignment::lines_up),
    (Attack, LostTime, 5, attack::drives_back),
    (Attack, LoosePiece, 4, alignment::skewers_to_pawn),
    (Attack, LostTime, 4, attack::attacks_piece),
    (Attack, LoosePiece, 4, alignment::piles_on),
    (Attack, LoosePiece, 4, alignment::pins_pawn),
    (Attack, LoosePiece, 3, attack::attacks_pawn),
    (Threat, KingSafety, 5, king::threatens_mate),
    (Plan, Ending, 12, ending::stalemates),
    (Plan, KingSafety, 12, king::checks_for_ever),
    (Plan, Ending, 9, trade::leaves_pawn_ending),
    (Plan, KingSafety, 9, king::starts_windmill),
    (Plan, KingSafety, 8, king::holds_by_checks),
    (Plan, BadTrade, 7, trade::leaves_opposite_bishops),
    (Plan, LoosePiece, 6, trap::shuts_in),
    (Plan, LoosePiece, 5, alignment::strikes_at_pinned),
    (Plan, KingSafety, 6, king::hunts),
    (Plan, KingSafety, 5, king::uses_back_rank),
    (Plan, KingSafety, 5, king::stops_castling),
    (Plan, KingSafety, 5, king::breaks_shelter),
    (Plan, Ending, 6, ending::runs),
    (Plan, Ending, 7, ending::escorts),
    (Plan, Ending, 5, ending::gets_behind),
    (Plan, Activity, 6, place::doubles_on_seventh),
    (Plan, Activity, 5, place::reaches_seventh),
    (Plan, BadTrade, 5, trade::trades_queens),
    (Plan, Ending, 6, ending::takes_opposition),
    (Plan, Ending, 5, ending::heads_for_pawn),
    (Plan, Ending, 5, ending::makes_passed_pawn),
    (Plan, Ending, 4, ending::blockades),
    (Plan, Ending, 4, ending::pushes_passed_pawn),
    (Plan, Ending, 4, ending::nears_passed_pawn),
    (Plan, Ending, 4, ending::advances_king),
    (Plan, Ending, 3, ending::centres_king),
    (Plan, KingSafety, 5, king::opens_lines),
    (Plan, KingSafety, 5, king::faces_king_in_centre),
    (Plan, KingSafety, 4, king::castles),
    (Plan, KingSafety, 4, king::joins_attack),
    (Plan, BadTrade, 4, trade::spoils_pawns),
    (Plan, BadTrade, 4, trade::isolates_pawn),
    (Plan, BadTrade, 4, trade::simplifies),
    (Plan, BadTrade, 4, trade::takes_bishop_pair),
    (Plan, Activity, 4, place::takes_outpost),
    (Plan, Activity, 5, place::drives_wedge),
    (Plan, Activity, 4, place::opens_file),
    (Plan, Activity, 4, place::strikes),
    (Plan, Activity, 3, place::contests_file),
    (Plan, BadTrade, 3, trade::challenges),
    (Plan, Activity, 4, place::doubles_on_open_file),
    (Plan, Activity, 3, place::takes_open_file),
    (Plan, LostTime, 2, place::brings_out),
];

/// One half-move in its line.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) line: &'a Combination,
    pub(super) ply: usize,
    pub(super) half: &'a HalfMove,
    /// The engine's score for the line.
    pub(super) score: Option<Score>,
    /// What the other side would play, but for this move.
    pub(super) rival: Option<&'a Combination>,
    pub(super) style: Style,
}

impl<'a> Step<'a> {
    pub(super) fn first_of(line: &'a Combination, score: Option<Score>, style: Style) -> Option<Self> {
        Some(Self { line, ply: 0, half: line.moves.first()?, score, rival: None, style })
    }

    /// Another half-move of the same line.
    pub(super) fn at(&self, ply: usize) -> Option<Self> {
        Some(Self { ply, half: self.line.moves.get(ply)?, rival: None, ..*self })
    }

    /// At most one of each sort, the weightiest first.
    pub(super) fn deeds(&self) -> Vec<Deed> {
        let mut deeds: Vec<Deed> = Vec::new();
        let stays = self.stays();
        for &(sort, cause, weight, test) in DEEDS {
            // A piece that is taken at once threatens nothing.
            let is_void = !stays && matches!(sort, Attack | Threat);
            if is_void || deeds.iter().any(|deed| deed.sort == sort) {
                continue;
            }
            if let Some(Found { words, targets, is_small }) = test(self) {
                let is_borne_out = sort != Capture && targets.into_iter().any(|at| self.wins(at));
                let weight = weight + if is_borne_out { FOR_A_WON_TARGET } else { 0 };
                deeds.push(Deed { words, targets, sort, cause, weight, is_small });
            }
        }
        deeds.order_by_key(|deed| Reverse(deed.weight));
        deeds
    }

    /// Whether the moved piece is left where it is, or taken only at a loss or by a piece that was pinned.
    pub(super) fn stays(&self) -> bool {
        let taker = self.answer().filter(|_| self.is_taken_at_once());
        let is_in_vain = |taker: &HalfMove| taker.gain() < 0;
        taker.is_none_or(|taker| {
            is_in_vain(taker)
                || pin_on(self.board(), taker.from()).is_some_and(|(by, _)| by != self.half.to())
        })
    }

    /// Whether the move captures where the other side has just done so.
    pub(super) fn takes_back(&self) -> bool {
        self.half.played.is_capture() && self.last().is_some_and(|last| last.captures_on(self.half.to()))
    }

    /// Whether the move takes a piece, and the answer takes its like somewhere else.
    pub(super) fn is_traded(&self) -> bool {
        self.answer().and_then(|answer| taken_for(self.half, answer)) > Some(Role::Pawn) && !self.takes_back()
    }

    /// Whether the move takes a piece that is not paid for on the spot.
    pub(super) fn wins_a_piece_at_once(&self) -> bool {
        self.half.played.is_capture() && self.half.gain() > 1 && !self.takes_back()
    }

    /// Whether the line soon wins the piece that stands on a square after this move.
    pub(super) fn wins(&self, square: Square) -> bool {
        is_won(self.soon(), square)
    }

    /// "takes the knight on e5".
    pub(super) fn taking(&self) -> String {
        format!("takes {}", piece_on(self.half.before.board(), self.half.victim_square()))
    }

    /// "trades off the knight on e5".
    pub(super) fn trading_off(&self) -> String {
        format!("trades off {}", piece_on(self.half.before.board(), self.half.to()))
    }

    fn side(&self) -> Color {
        self.half.before.turn()
    }

    /// After the move.
    fn board(&self) -> &'a Board {
        self.half.after.board()
    }

    fn name(&self, square: Square) -> String {
        piece_on(self.board(), square)
    }

    /// The square in front of the moved piece, as its side sees the board.
    fn square_ahead(&self) -> Option<Square> {
        self.half.to().offset(self.side().fold_wb(8, -8))
    }

    /// The other side's move before this one.
    pub(super) fn last(&self) -> Option<&'a HalfMove> {
        self.ply.checked_sub(1).map_or(self.line.lead_in.as_ref(), |last| self.line.moves.get(last))
    }

    fn sequel(&self) -> &'a [HalfMove] {
        &self.line.moves[self.ply + 1..]
    }

    pub(super) fn answer(&self) -> Option<&'a HalfMove> {
        self.sequel().first()
    }

    /// This move and the same side's later ones.
    fn own_moves(&self) -> impl Iterator<Item = &'a HalfMove> + use<'a> {
        self.line.moves[self.ply..].iter().step_by(2)
    }

    /// The same side's next move.
    fn next(&self) -> Option<&'a HalfMove> {
        self.sequel().get(1)
    }

    pub(super) fn is_taken_at_once(&self) -> bool {
        self.answer().is_some_and(|answer| answer.captures_on(self.half.to()))
    }

    fn soon(&self) -> &'a [HalfMove] {
        &self.sequel()[..self.sequel().len().min(SOON_PLIES)]
    }

    /// The board a few moves on, which tells whether something lasts.
    fn later_board(&self) -> &'a Board {
        self.soon().last().unwrap_or(self.half).after.board()
    }

    fn standing(&self) -> Option<Standing> {
        Some(Standing::of(self.score?, self.side()))
    }
}
