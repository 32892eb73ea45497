//! What each side has given between two boards, in words.

use shakmaty::{Board, Color, Role};

use super::words::{listed, role_name};
use crate::review::motif::safety::material_gain;

const DEAREST_FIRST: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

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
        let is_minor = |role: &Role| matches!(role, Role::Bishop | Role::Knight);
        while let Some(theirs) = taken.iter().position(is_minor)
            && let Some(ours) = given.iter().position(is_minor)
        {
            taken.remove(theirs);
            given.remove(ours);
        }
        Self { taken, given, net: material_gain(start, end, winner) }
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

fn counted(roles: &[Role]) -> String {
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
    listed(&groups.collect::<Vec<String>>())
}
