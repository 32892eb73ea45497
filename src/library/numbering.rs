//! Names for games that stay the same while saving moves the games about.

/// One of a library's sources.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FileId(pub(crate) u32);

/// A game of a file, wherever in the file it now stands. Packing it makes a list of games a sixth smaller.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C, packed(4))]
pub(crate) struct GameId(u64);

/// Names one game for as long as its file is open. It never comes to mean another game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GameRef {
    pub(crate) file: FileId,
    pub(crate) game: GameId,
}

impl GameRef {
    /// A game of the first source of a library that streams.
    #[cfg(test)]
    pub(crate) fn nth(index: usize) -> Self {
        Self { file: FileId(0), game: GameId(index as u64) }
    }
}

/// A game that was found, and the half-move to open it at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Match {
    pub(crate) game: GameRef,
    pub(crate) ply: Option<u32>,
}

impl From<GameRef> for Match {
    fn from(game: GameRef) -> Self {
        Self { game, ply: None }
    }
}

impl Match {
    pub(crate) fn at_ply(self, ply: usize) -> Self {
        Self { ply: Some(ply as u32), ..self }
    }
}

/// No file has more games, so a numbering can start before the games are counted.
const MOST_GAMES: usize = u32::MAX as usize;

/// Hands out ids that were never used before.
#[derive(Default)]
pub(crate) struct IdSupply {
    next: u64,
}

impl IdSupply {
    pub(crate) fn one(&mut self) -> GameId {
        self.next += 1;
        GameId(self.next - 1)
    }

    /// New ids for every game of a file.
    pub(crate) fn numbering(&mut self) -> Numbering {
        let run = Run { start: 0, first_id: self.next, len: MOST_GAMES };
        self.next += MOST_GAMES as u64;
        Numbering { runs: vec![run] }
    }
}

/// Games that follow each other in the file, and have consecutive ids.
#[derive(Clone, Copy, Debug)]
struct Run {
    start: usize,
    first_id: u64,
    len: usize,
}

/// The id of the game at each index of one version of a file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Numbering {
    runs: Vec<Run>,
}

impl Numbering {
    pub(crate) fn id_at(&self, index: usize) -> Option<GameId> {
        let run = self.runs.get(self.runs.partition_point(|run| run.start + run.len <= index))?;
        Some(GameId(run.first_id + (index - run.start) as u64))
    }

    pub(crate) fn index_of(&self, GameId(id): GameId) -> Option<usize> {
        let run = self.runs.iter().find(|run| (run.first_id..run.first_id + run.len as u64).contains(&id))?;
        Some(run.start + (id - run.first_id) as usize)
    }
}

impl FromIterator<GameId> for Numbering {
    fn from_iter<Ids: IntoIterator<Item = GameId>>(ids: Ids) -> Self {
        let mut runs: Vec<Run> = Vec::new();
        for (index, GameId(id)) in ids.into_iter().enumerate() {
            match runs.last_mut() {
                Some(last) if last.first_id + last.len as u64 == id => last.len += 1,
                _ => runs.push(Run { start: index, first_id: id, len: 1 }),
            }
        }
        Self { runs }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_outlast_the_removal_and_addition_of_games() {
        let mut supply = IdSupply::default();
        let first = supply.numbering();
        let [a, b, c, d] = [0, 1, 2, 3].map(|index| first.id_at(index).unwrap());
        let added = supply.one();
        assert_eq!(first.index_of(added), None);
        let second = Numbering::from_iter([a, c, d, added]);
        assert_eq!(
            [a, b, c, d, added].map(|id| second.index_of(id)),
            [Some(0), None, Some(1), Some(2), Some(3)]
        );
        assert_eq!([2, 3, 4].map(|index| second.id_at(index)), [Some(d), Some(added), None]);
    }
}
