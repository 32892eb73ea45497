//! The cards of a course that a sitting may use, and the ways from one to the next.

use std::{collections::HashSet, path::PathBuf};

use super::Course;
use crate::{
    game::SnapshotId,
    store::answers::{Subject, TrainedFile},
    training::{
        repertoire::{BookMove, Repertoire, Spot},
        schedule::Enrolment,
    },
};

const NEW_PER_DAY: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    /// Only the lines of the game with this index.
    pub(crate) chapter: Option<usize>,
    /// Only what follows this snapshot of a repertoire, in any chapter.
    pub(crate) from: Option<Spot>,
    /// In a repertoire, no move with a higher number than this.
    pub(crate) depth: Option<u32>,
    pub(crate) new_per_day: usize,
    /// When nothing is due, ask the weakest cards all the same.
    pub(crate) practice: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { chapter: None, from: None, depth: None, new_per_day: NEW_PER_DAY, practice: false }
    }
}

/// What an answer adds to the learner's schedule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Keeping {
    /// Nothing, as the file is on it.
    #[default]
    Listed,
    WholeFile,
    /// The puzzle itself, since only some of the file were chosen.
    AnsweredCards,
}

/// One file's share of a sitting.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub(crate) course: Course,
    pub(crate) options: Options,
    pub(crate) path: Option<PathBuf>,
    pub(crate) keeping: Keeping,
    /// New puzzles beyond those of the course, which no sitting today can reach.
    pub(crate) cards_not_held: usize,
    /// The keys of the only positions of a repertoire to ask, due or not.
    pub(crate) only: Option<HashSet<u64>>,
}

/// A card, and a snapshot that has its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stop {
    pub(super) card: usize,
    pub(super) spot: Spot,
}

/// A position that a walk has reached.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub(super) stop: Stop,
    /// The half-moves from where the walk began.
    pub(super) plies: usize,
}

/// Goes through a repertoire line by line, main lines first, and meets each position once.
fn walk(repertoire: &Repertoire, chapter: Option<usize>, starts: Vec<Stop>) -> impl Iterator<Item = Way> {
    let mut is_seen = vec![false; repertoire.entries().len()];
    let mut waiting: Vec<_> = starts.into_iter().rev().map(|stop| Way { stop, plies: 0 }).collect();
    std::iter::from_fn(move || {
        let mut here = waiting.pop()?;
        while std::mem::replace(&mut is_seen[here.stop.card], true) {
            here = waiting.pop()?;
        }
        for book_move in repertoire.entries()[here.stop.card].moves.iter().rev() {
            let spot = spot_of(book_move, chapter.unwrap_or(here.stop.spot.game));
            if chapter.is_none_or(|chapter| spot.game == chapter) {
                waiting.push(Way { stop: Stop { card: book_move.leads_to, spot }, plies: here.plies + 1 });
            }
        }
        Some(here)
    })
}

/// Where a move stands in the chapter in hand, or else in the first that has it.
pub(super) fn spot_of(book_move: &BookMove, chapter: usize) -> Spot {
    book_move.spots.iter().copied().find(|spot| spot.game == chapter).unwrap_or(book_move.spots[0])
}

impl Part {
    /// None for games that no file holds.
    pub(crate) fn as_file(&self) -> Option<TrainedFile> {
        Some(TrainedFile {
            path: self.path.clone()?,
            subject: self.course.subject(),
            new_per_day: self.options.new_per_day,
        })
    }

    /// What answering a card of this game puts on the schedule.
    pub(super) fn enrolment(&mut self, game: usize) -> Option<Enrolment> {
        match self.keeping {
            Keeping::Listed => None,
            Keeping::WholeFile => {
                self.keeping = Keeping::Listed;
                self.as_file().map(Enrolment::File)
            }
            Keeping::AnsweredCards => Some(Enrolment::of_chosen(
                self.course.name(),
                Subject::Exercises,
                vec![self.course.games()[game].clone()],
            )),
        }
    }
    /// The cards that the options allow, each line from its start to its end.
    pub(super) fn stops(&self) -> Vec<Stop> {
        let Options { chapter, from, depth, .. } = self.options;
        let games = (0..self.course.games().len()).filter(|&game| chapter.is_none_or(|only| only == game));
        let start = |game| Spot { game, snapshot: SnapshotId::ROOT };
        let is_card = |stop: &Stop| self.course.keys[stop.card].is_some();
        let Some(repertoire) = self.course.repertoire() else {
            return games.map(|game| Stop { card: game, spot: start(game) }).filter(is_card).collect();
        };
        let starts = match from {
            Some(spot) => {
                let card = repertoire.find(&self.course.games()[spot.game][spot.snapshot].position);
                Vec::from_iter(card.map(|card| Stop { card, spot }))
            }
            None => games
                .filter_map(|game| Some(Stop { card: repertoire.start_of(game)?, spot: start(game) }))
                .collect(),
        };
        let is_within_depth =
            |stop: &Stop| depth.is_none_or(|last| repertoire.entries()[stop.card].move_number <= last);
        let stops = walk(repertoire, chapter, starts).map(|way| way.stop);
        let is_wanted = |stop: &Stop| {
            self.only
                .as_ref()
                .is_none_or(|keys| keys.contains(&repertoire.entries()[stop.card].position.key()))
        };
        stops.filter(is_card).filter(is_within_depth).filter(is_wanted).collect()
    }

    /// The way to the first wanted card that the repertoire's moves lead to.
    pub(super) fn onward(&self, from: Stop, is_wanted: impl Fn(usize) -> bool) -> Option<Way> {
        walk(self.course.repertoire()?, self.options.chapter, vec![from]).find(|way| is_wanted(way.stop.card))
    }
}
