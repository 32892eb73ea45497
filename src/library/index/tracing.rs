//! Follows a main line on one board, and takes down what the index keeps of it.

use super::{Census, Departures, Losses, OPENING_PLIES, Outline, Packed, lines::Opening, pawns_at_home};
use crate::{
    pgn::Course,
    rules::{Play, Position},
};

pub(super) struct Tracing<'a> {
    position: Position,
    plies: usize,
    opening: Opening,
    /// The block's moves after the openings, which this game's are added to.
    rests: &'a mut Vec<u8>,
    at_home: u16,
    departures: Departures,
    losses: Losses,
    has_promotion: bool,
}

impl<'a> Tracing<'a> {
    pub(super) fn new(start: Position, rests: &'a mut Vec<u8>) -> Self {
        Self {
            losses: Losses::of(|piece| start.board().by_piece(piece).count()),
            position: start,
            plies: 0,
            opening: Opening::default(),
            rests,
            at_home: u16::MAX,
            departures: Departures::NONE,
            has_promotion: false,
        }
    }

    /// The order of the pawns tells something only in standard chess, where a move takes at most one from its home.
    pub(super) fn finish(self, is_standard: bool, openings: &mut Vec<u8>) -> Outline {
        openings.extend(self.opening.as_flattened());
        Outline {
            departures: if is_standard { self.departures } else { Departures::NONE },
            left: Census::of(self.position.board()),
            losses: self.losses,
            has_promotion: self.has_promotion,
            is_standard,
            rest_end: self.rests.len() as u32,
        }
    }
}

impl Course for Tracing<'_> {
    #[inline(always)]
    fn position(&self) -> &Position {
        &self.position
    }

    #[inline(always)]
    fn play(&mut self, play: Play) {
        let packed = Packed::new(play).to_bytes();
        if self.plies < OPENING_PLIES {
            self.opening[self.plies] = packed;
        } else {
            self.rests.extend_from_slice(&packed);
        }
        self.plies += 1;
        self.position.play(play);
        let board = self.position.board();
        if let Play::Move(played) = play {
            self.has_promotion |= played.is_promotion();
            if let Some(role) = played.capture() {
                let taken = role.of(self.position.turn());
                self.losses.note(taken, board.by_piece(taken).count());
            }
        }
        let still_at_home = self.at_home & pawns_at_home(board);
        if still_at_home != self.at_home {
            self.departures.note(self.at_home, still_at_home);
            self.at_home = still_at_home;
        }
    }
}
