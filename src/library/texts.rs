//! The text of some selected games, and reading it.

use std::{
    collections::{HashMap, HashSet},
    io,
    sync::Arc,
    vec,
};

use super::{Found, GameRef, Library, Match, Member, Order, ScanError, Selection, pass::Visit};
use crate::{
    game::{DroppedTag, Edit, Game, Tags},
    pgn::{Batch, Batches, Piece, PieceKind, Problem, Reader, Reading, read_game},
    task::{Notice, Task},
};

/// With the filter `unique`: the later copies of each game that has any, and where to read them.
pub(super) struct Copies {
    library: Library,
    by_first: HashMap<GameRef, Vec<Match>>,
}

impl Copies {
    pub(super) fn of(library: &Library, selection: &Selection, task: &Task) -> Result<Self, ScanError> {
        let groups =
            if selection.filter.is_unique() { library.copy_groups(selection, task)? } else { Vec::new() };
        let by_first = groups.into_iter().map(|mut group| (group.remove(0).game, group)).collect();
        Ok(Self { library: library.clone(), by_first })
    }

    /// Gives a first copy the variations, notes and missing tags of the others.
    fn merge_into(&self, first: GameRef, text: &[u8], game: &mut Game) -> io::Result<Vec<DroppedTag>> {
        let mut dropped = Vec::new();
        for copy in self.by_first.get(&first).into_iter().flatten() {
            let (member, index) = self.library.locate(copy.game)?;
            let stored = member.collection().filter(|_| member.unsaved_at(index).is_none());
            if !stored.map_or(Ok(false), |stored| stored.has_text(index, text))? {
                dropped.extend(Edit::new(game).merge(&self.library.read(copy.game)?));
            }
        }
        Ok(dropped)
    }
}

/// One game, lent by the reader whose memory holds it.
pub(crate) struct ReadGame<'a> {
    pub(crate) at: Match,
    pub(crate) reading: &'a mut Reading,
    /// What its copies said otherwise.
    pub(crate) dropped_tags: Vec<DroppedTag>,
}

/// What was wrong in some of one source's text.
pub(crate) struct Problems {
    pub(crate) source: Arc<str>,
    pub(crate) found: Vec<Problem>,
    /// Whether some text was no game, or a game past a limit.
    pub(crate) has_lost_text: bool,
}

impl Problems {
    pub(super) fn tell(&self, task: &Task) {
        for problem in &self.found {
            task.tell(Notice::Problem { line: problem.headline(&self.source), is_error: problem.is_error() });
        }
    }
}

pub(crate) struct Texts {
    batch: Batch,
    reader: Reader,
    /// The pieces that are yet to be read, and a match for each of them that is a game.
    pieces: vec::IntoIter<Piece>,
    matches: vec::IntoIter<Match>,
    copies: Option<Arc<Copies>>,
    /// The problems of an unsaved game have no place in a file.
    is_stored: bool,
    problems: Problems,
}

impl Texts {
    fn new(member: &Member, mut batch: Batch, reader: Reader, matches: Vec<Match>) -> Self {
        let pieces = std::mem::take(&mut batch.pieces).into_iter();
        let problems = Problems { source: Arc::clone(&member.name), found: Vec::new(), has_lost_text: false };
        Self { batch, reader, pieces, matches: matches.into_iter(), copies: None, is_stored: true, problems }
    }

    /// Where every game is selected, so is the text between them.
    pub(super) fn of_visit(member: &Member, visit: Visit, selection: &Selection) -> io::Result<Self> {
        let first = visit.block.extent.first;
        let found = Found::new(member, &visit.block, first, selection)?;
        let matches = found.hits.iter().map(|&hit| found.to_match(hit)).collect();
        let indexes: Vec<_> = found.hits.iter().map(|hit| hit.index).collect();
        let reader = visit.decoding.reader();
        let mut batch = visit.into_batch(indexes.last().copied())?;
        if !selection.is_everything() {
            let is_selected = |piece: &Piece| indexes.binary_search(&(piece.number - 1 - first)).is_ok();
            batch.pieces.retain(|piece| piece.kind != PieceKind::Skipped && is_selected(piece));
        }
        Ok(Self::new(member, batch, reader, matches))
    }

    /// Takes one of [`Library::runs`].
    pub(super) fn of_run(library: &Library, run: &[Match], copies: &Arc<Copies>) -> io::Result<Self> {
        let member = library.locate(run[0].game)?.0;
        let indexes = run.iter().map(|at| Ok(library.locate(at.game)?.1)).collect::<io::Result<Vec<_>>>()?;
        let texts = match (member.unsaved_at(indexes[0]), member.collection()) {
            (None, Some(collection)) => {
                Self::new(member, collection.batch(&indexes)?, collection.reader(), run.into())
            }
            (unsaved, _) => {
                let batch = unsaved.and_then(|game| Batches::new(game.pgn.as_bytes()).next()).transpose()?;
                Self {
                    is_stored: false,
                    ..Self::new(member, batch.unwrap_or_default(), Reader::default(), run.into())
                }
            }
        };
        Ok(Self { copies: Some(Arc::clone(copies)), ..texts })
    }

    fn keep_problems(&mut self) {
        let problems = &mut self.reader.last_reading().problems;
        if self.is_stored {
            self.problems.found.append(problems);
        }
    }

    fn next_game(&mut self) -> Option<(Match, Piece)> {
        self.keep_problems();
        for piece in self.pieces.by_ref() {
            if piece.kind != PieceKind::Skipped {
                return Some((self.matches.next()?, piece));
            }
            self.problems.found.extend(self.reader.skipped(&self.batch, &piece));
            self.problems.has_lost_text = true;
        }
        None
    }

    pub(crate) fn read_next(&mut self) -> io::Result<Option<ReadGame<'_>>> {
        let Some((at, piece)) = self.next_game() else { return Ok(None) };
        let reading = self.reader.read(&self.batch, &piece);
        self.problems.has_lost_text |= reading.refused;
        let dropped_tags = match &self.copies {
            Some(copies) => copies.merge_into(at.game, self.batch.bytes_of(&piece), &mut reading.game)?,
            None => Vec::new(),
        };
        Ok(Some(ReadGame { at, reading, dropped_tags }))
    }

    /// The same, without the cost of the moves.
    pub(crate) fn next_tags(&mut self) -> Option<(Match, Tags)> {
        let (at, piece) = self.next_game()?;
        Some((at, self.reader.tags(&self.batch, &piece)))
    }

    /// Finds the next game's problems, and counts the half-moves of its main line.
    pub(crate) fn check_next(&mut self) -> Option<usize> {
        let (_, piece) = self.next_game()?;
        self.reader.plies_if_faultless(&self.batch, &piece).or_else(|| {
            let reading = self.reader.read(&self.batch, &piece);
            self.problems.has_lost_text |= reading.refused;
            Some(reading.game.main_line().count() - 1)
        })
    }

    /// Takes the problems of the games that have been read.
    pub(super) fn tell_problems(&mut self, task: &Task) {
        self.keep_problems();
        self.problems.tell(task);
        self.problems.found.clear();
    }

    pub(crate) fn into_problems(mut self) -> Problems {
        self.keep_problems();
        self.problems
    }
}

impl Library {
    fn locate(&self, game: GameRef) -> io::Result<(&Member, usize)> {
        let member = self.member(game.file);
        let index = member.and_then(|member| member.index_of(game.game));
        member.zip(index).ok_or_else(|| io::Error::other("a game is no longer in its file"))
    }

    /// One game of a held library.
    fn read(&self, game: GameRef) -> io::Result<Game> {
        let (member, index) = self.locate(game)?;
        match (member.unsaved_at(index), member.collection()) {
            (Some(unsaved), _) => Ok(read_game(&unsaved.pgn)),
            (None, Some(collection)) => Ok(collection.read(index)?.unwrap_or_default().game),
            (None, None) => Err(io::Error::other("the source is not open")),
        }
    }

    /// The selected games of a held library.
    pub(super) fn selected(&self, selection: &Selection, task: &Task) -> Result<Vec<Match>, ScanError> {
        let is_there = |game: &GameRef| {
            self.member(game.file).is_some_and(|member| !member.edits.removed.contains(&game.game))
        };
        // The games that the user has picked are at hand, even while their file is still being indexed.
        if let Some(chosen) = &selection.chosen
            && selection.filter.is_empty()
        {
            return Ok(chosen.iter().copied().filter(is_there).map(Match::from).collect());
        }
        let mut matches = self.search(selection, Order::default(), task)?;
        if let Some(chosen) = &selection.chosen {
            let chosen: HashSet<_> = chosen.iter().collect();
            matches.retain(|found| chosen.contains(&found.game));
        }
        self.tell_of_held(selection, task)?;
        Ok(matches)
    }

    /// Parts matches into runs that one read gives: stored games of one block in order, or an unsaved game.
    pub(super) fn runs<'a>(&self, matches: &'a [Match]) -> impl Iterator<Item = &'a [Match]> + Send {
        let place = |at: &Match| {
            let (member, index) = self.locate(at.game).ok()?;
            let block = member.collection()?.catalog().locate(index)?.0.extent.first;
            member.unsaved_at(index).is_none().then_some(((member.file, block), index))
        };
        matches.chunk_by(move |a, b| place(a).zip(place(b)).is_some_and(|(a, b)| a.0 == b.0 && a.1 < b.1))
    }
}
