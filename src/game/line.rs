use super::{Game, SnapshotId};
use crate::rules::MoveNumber;

/// A place on a line, as users name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Move(MoveNumber),
    Ply(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {wanted}: {range}")]
pub(crate) struct PlaceError {
    wanted: String,
    range: String,
}

/// The snapshots from the start to a leaf, through the cursor. A step or a jump only sets `ply`,
/// so going back and forward again stays in a side line.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    snapshots: Vec<SnapshotId>,
    ply: usize,
}

impl Line {
    pub(crate) fn through(game: &Game, cursor: SnapshotId) -> Self {
        let mut line = Self::up_to(game, cursor);
        line.snapshots.extend(game.onward(cursor).skip(1));
        line
    }

    /// The line that ends at the cursor, whatever follows it.
    pub(crate) fn up_to(game: &Game, cursor: SnapshotId) -> Self {
        let mut snapshots: Vec<_> = game.backward(cursor).collect();
        snapshots.reverse();
        Self { ply: snapshots.len() - 1, snapshots }
    }

    pub(crate) fn main(game: &Game) -> Self {
        Self::through(game, SnapshotId::ROOT)
    }

    /// The main line, with its cursor at a place or else at its end.
    pub(crate) fn main_at(game: &Game, place: Option<Place>) -> Result<Self, PlaceError> {
        let mut line = Self::main(game);
        let ply = place.map(|place| line.find(game, place)).transpose()?;
        line.set_ply(ply.unwrap_or(usize::MAX));
        Ok(line)
    }

    pub(crate) fn snapshots(&self) -> &[SnapshotId] {
        &self.snapshots
    }

    pub(crate) fn ply(&self) -> usize {
        self.ply
    }

    pub(crate) fn last_ply(&self) -> usize {
        self.snapshots.len() - 1
    }

    pub(crate) fn cursor(&self) -> SnapshotId {
        self.snapshots[self.ply]
    }

    /// What a step forward will reach.
    pub(crate) fn next(&self) -> Option<SnapshotId> {
        self.snapshots.get(self.ply + 1).copied()
    }

    /// Goes to a ply, or to the end if the line is shorter.
    pub(crate) fn set_ply(&mut self, ply: usize) {
        self.ply = ply.min(self.last_ply());
    }

    /// The ply of a place on this line.
    pub(crate) fn find(&self, game: &Game, place: Place) -> Result<usize, PlaceError> {
        let last = self.last_ply();
        let number = |ply: usize| game[self.snapshots[ply - 1]].position.move_number();
        let (wanted, range) = match place {
            Place::Ply(ply) if ply <= last => return Ok(ply),
            Place::Ply(ply) => (format!("ply {ply}"), format!("the plies run from 0 to {last}")),
            Place::Move(wanted) => {
                let ply = wanted.plies_before() - game.start().move_number().plies_before() + 1;
                let range = match usize::try_from(ply) {
                    Ok(ply) if (1..=last).contains(&ply) => return Ok(ply),
                    _ if last == 0 => "the game has no moves".into(),
                    _ => format!("the moves run from {} to {}", number(1), number(last)),
                };
                (format!("move {wanted}"), range)
            }
        };
        Err(PlaceError { wanted, range })
    }

    /// Each ply at which this line takes a variation, and which. With `ply`, that finds the cursor
    /// again in the game read back from PGN.
    pub(crate) fn turns(&self, game: &Game) -> Vec<(usize, usize)> {
        let steps = self.snapshots.windows(2).enumerate().filter(|(_, pair)| game.starts_variation(pair[1]));
        let choice =
            |pair: &[SnapshotId]| game[pair[0]].children().iter().position(|&child| child == pair[1]);
        steps.filter_map(|(ply, pair)| Some((ply, choice(pair)?))).collect()
    }

    pub(crate) fn from_turns(game: &Game, turns: &[(usize, usize)], ply: usize) -> Self {
        let mut turns = turns.iter().peekable();
        let mut snapshots = vec![SnapshotId::ROOT];
        loop {
            let here = snapshots.len() - 1;
            let choice = turns.next_if(|(at, _)| *at == here).map_or(0, |&(_, choice)| choice);
            match game[snapshots[here]].children().get(choice) {
                Some(&child) => snapshots.push(child),
                None => return Self { snapshots, ply: ply.min(here) },
            }
        }
    }
}
