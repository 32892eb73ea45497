//! Names for games that stay the same while saving moves the games about.

/// One of the open files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FileId(pub(super) u32);

/// A game of a file, wherever in the file it now stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct GameId(u64);

/// Names one game for as long as its file is open. It never comes to mean another game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GameRef {
    pub(crate) file: FileId,
    pub(super) game: GameId,
}

/// No file has more games, so a numbering can start before the games are counted.
const MOST_GAMES: usize = u32::MAX as usize;

/// Hands out ids that were never used before.
#[derive(Default)]
pub(super) struct IdSupply {
    next: u64,
}

impl IdSupply {
    pub(super) fn one(&mut self) -> GameId {
        self.next += 1;
        GameId(self.next - 1)
    }

    /// New ids for every game of a file.
    pub(super) fn numbering(&mut self) -> Numbering {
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
pub(super) struct Numbering {
    runs: Vec<Run>,
}

impl Numbering {
    pub(super) fn id_at(&self, index: usize) -> Option<GameId> {
        let run = self.runs.get(self.runs.partition_point(|run| run.start + run.len <= index))?;
        Some(GameId(run.first_id + (index - run.start) as u64))
    }

    pub(super) fn index_of(&self, id: GameId) -> Option<usize> {
        let run =
            self.runs.iter().find(|run| (run.first_id..run.first_id + run.len as u64).contains(&id.0))?;
        Some(run.start + (id.0 - run.first_id) as usize)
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
