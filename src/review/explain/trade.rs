//! What each side has given between two boards, in words.

use shakmaty::{Bitboard, Board, Color, Role, Square};

use super::words::role_name;
use crate::{
    review::motif::{
        Combination, HalfMove,
        safety::{material_gain, value},
    },
    text::listed,
};

const DEAREST_FIRST: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

/// A line of more half-moves is one of several.
pub(super) const SURE_PLIES: usize = 5;

/// Even exchanges are left out, a bishop for a knight among them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Trade {
    /// The loser's pieces that are gone, the dearest first.
    pub(super) taken: Vec<Role>,
    /// What the winner gave for them.
    pub(super) given: Vec<Role>,
    /// The winner's gain in points.
    pub(super) net: i32,
}

impl Trade {
    pub(super) fn between(start: &Board, end: &Board, winner: Color) -> Self {
        let lead = |board: &Board, role: Role| {
            i32::from(board.material_side(winner)[role]) - i32::from(board.material_side(!winner)[role])
        };
        let mut taken = Vec::new();
        let mut given = Vec::new();
        for role in DEAREST_FIRST {
            let change = lead(end, role) - lead(start, role);
            let side = if change > 0 { &mut taken } else { &mut given };
            side.extend(std::iter::repeat_n(role, change.unsigned_abs() as usize));
        }

        while let Some(theirs) = taken.iter().position(is_minor)
            && let Some(ours) = given.iter().position(is_minor)
        {
            taken.remove(theirs);
            given.remove(ours);
        }
        Self { taken, given, net: material_gain(start, end, winner) }
    }

    /// Where a knight is lost and a bishop is then traded for a knight, the boards alone say "a bishop".
    pub(super) fn name_the_lost_piece(&mut self, line: &Combination) {
        let minors_taken = |first: usize, square: Square| {
            let captures = line.moves.iter().skip(first).step_by(2).filter(|half| half.to() == square);
            Vec::from_iter(captures.filter_map(|half| half.played.capture()).filter(is_minor))
        };
        // Of the pieces that fall on one square, the first is the one that was lost.
        let won_outright =
            Bitboard::from_iter(line.moves.iter().map(HalfMove::to)).into_iter().filter_map(|square| {
                let taken = minors_taken(0, square);
                (taken.len() > minors_taken(1, square).len()).then(|| taken[0])
            });
        let mut named = Vec::from_iter(self.taken.iter_mut().filter(|role| is_minor(role)));
        if let ([named], [lost]) = (&mut named[..], &Vec::from_iter(won_outright)[..]) {
            **named = *lost;
        }
    }

    /// A longer tally is hard to take in, and mostly one of several.
    pub(super) fn is_simple(&self) -> bool {
        self.taken.len() + self.given.len() <= 2
            || self.taken.len() == 2 && self.given.len() == 1 && self.taken[1] != Role::Pawn
    }

    /// Whether a piece of so many points is among those won.
    pub(super) fn has_worth(&self, points: i32) -> bool {
        self.taken.iter().any(|&role| value(role) == points)
    }

    /// "a rook and a pawn for a knight".
    pub(super) fn in_words(&self) -> String {
        if self.given.is_empty() {
            counted(&self.taken)
        } else {
            format!("{} for {}", counted(&self.taken), counted(&self.given))
        }
    }
}

fn is_minor(role: &Role) -> bool {
    matches!(role, Role::Bishop | Role::Knight)
}

pub(super) fn counted(roles: &[Role]) -> String {
    let groups = roles.chunk_by(|first, second| first == second).map(|group| {
        let name = role_name(group[0]);
        match group {
            [Role::Queen] => "the queen".into(),
            [_] => format!("a {name}"),
            [_, _] => format!("two {name}s"),
            [_, _, _] => format!("three {name}s"),
            _ => format!("{} {name}s", group.len()),
        }
    });
    listed(&groups.collect::<Vec<String>>(), "and")
}
