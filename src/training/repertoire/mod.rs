//! A repertoire: every move of every line of some games, keyed by position.

mod coverage;
mod departure;
mod meeting;

#[cfg(test)]
mod tests;

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
};

use shakmaty::{Bitboard, Color};
use smallvec::SmallVec;

use crate::{
    document::{BoardLink, Within},
    game::{Game, SnapshotId},
    review::{line_in_san, persons_judgement, starts_engines_line},
    rules::{Play, Position, Style},
    text::{counted, listed},
};

pub(crate) use self::{
    coverage::Replies,
    departure::{Departure, Group, LeftBy, group_departures},
    meeting::{Meeting, meetings},
};

/// The NAGs `?` and `??`.
const ERRORS: [u8; 2] = [2, 4];
/// The NAG `?!`.
const DUBIOUS: u8 = 6;

/// A snapshot of one of a file's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub(crate) game: usize,
    pub(crate) snapshot: SnapshotId,
}

/// An index into a repertoire's positions.
pub(crate) type EntryId = usize;

/// A move of the repertoire, by either side.
#[derive(Clone, Debug)]
pub(crate) struct BookMove {
    pub(crate) play: Play,
    pub(crate) leads_to: EntryId,
    /// The snapshot after the move, in each place where the file has it.
    pub(crate) spots: SmallVec<[Spot; 1]>,
}

/// A position of the repertoire, however it is reached.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) position: Position,
    /// In the order of the file, main lines first.
    pub(crate) moves: Vec<BookMove>,
    /// The side's own moves that the file marks as bad, each as the snapshot after it.
    pub(crate) rejected: Vec<Spot>,
    /// The lowest number that the move to be played has in any line.
    pub(crate) move_number: u32,
    /// How the file first gets here.
    origin: Option<(EntryId, Play)>,
}

/// Moves of one position, as `b4, c3 or d4`.
pub(super) fn spell_choices(position: &Position, plays: &[Play], style: Style) -> String {
    let spelled: Vec<_> = plays.iter().map(|&play| position.spell(play, style)).collect();
    listed(&spelled, "or")
}

/// Moves from a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Path {
    pub(crate) start: Position,
    pub(crate) plays: Vec<Play>,
}

impl Path {
    pub(crate) fn sans(&self) -> Vec<String> {
        line_in_san(&self.start, &self.plays)
    }

    /// As a place in a sentence: `after 1. e4`, or `at the start`. A start that is set up is named by its FEN.
    pub(crate) fn as_place(&self, style: Style) -> String {
        let moves = self.start.spell_line(&self.plays, style);
        match (self.start.is_set_up(), moves.is_empty()) {
            (true, true) => format!("at [{}]", self.start.fen()),
            (true, false) => format!("after [{}] {moves}", self.start.fen()),
            (false, true) => "at the start".into(),
            (false, false) => format!("after {moves}"),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Repertoire {
    side: Color,
    entries: Vec<Entry>,
    /// The occupied squares cost nothing to work out, and rule out nearly every other position.
    by_occupied: HashMap<Bitboard, SmallVec<[EntryId; 2]>>,
    /// Where each game starts; none for a model game, and for one that cannot be played.
    starts: Vec<Option<EntryId>>,
    model_games: usize,
    engines_lines: usize,
    /// Where it was read from.
    pub(crate) file: Option<PathBuf>,
}

/// Which of the games are examples: finished games between two people, beside chapters of another kind.
/// Courses put the name of a chapter where White's is, and give a line that mates a result. So people
/// are known by a date, a rating, or the comma after a surname.
fn model_games(games: &[Game]) -> Vec<bool> {
    let was_played = |game: &Game| {
        let [Some(white), Some(black)] = ["White", "Black"].map(|side| game.tags.known(side)) else {
            return false;
        };
        let is_recorded =
            game.tags.began().is_some() || Color::ALL.iter().any(|&side| game.tags.rating(side).is_some());
        game.result().is_known() && (is_recorded || white.contains(',') && black.contains(','))
    };
    let chapters: HashSet<_> =
        games.iter().filter(|game| !was_played(game)).map(|game| game.tags.known("White")).collect();
    let is_model = |game: &Game| {
        was_played(game) && !chapters.is_empty() && !chapters.contains(&game.tags.known("White"))
    };
    games.iter().map(is_model).collect()
}

impl Repertoire {
    pub(crate) fn new(games: &[Game], side: Color) -> Self {
        let is_model = model_games(games);
        let mut repertoire = Self {
            side,
            entries: Vec::new(),
            by_occupied: HashMap::new(),
            starts: Vec::new(),
            model_games: is_model.iter().filter(|&&is_model| is_model).count(),
            engines_lines: 0,
            file: None,
        };
        for (index, game) in games.iter().enumerate() {
            let is_chapter = game.unplayable.is_none() && !is_model[index];
            let start = is_chapter.then(|| repertoire.add_game(index, game));
            repertoire.starts.push(start);
        }
        repertoire
    }

    fn add_game(&mut self, index: usize, game: &Game) -> EntryId {
        let start = self.add_position(game.start(), None);
        let main_line: HashSet<_> = game.main_line().collect();
        let mut waiting = vec![(SnapshotId::ROOT, start)];
        while let Some((id, entry)) = waiting.pop() {
            let is_own_turn = game[id].position.turn() == self.side;
            let first_child = waiting.len();
            for &child in game[id].children() {
                let Some(play @ Play::Move(_)) = game[child].played() else { continue };
                let spot = Spot { game: index, snapshot: child };
                if starts_engines_line(game, child) {
                    self.engines_lines += 1;
                    continue;
                }
                // A dubious move on the main line is a risk that its owner takes.
                let is_bad = |nag| ERRORS.contains(&nag) || nag == DUBIOUS && !main_line.contains(&child);
                if is_own_turn && persons_judgement(game[child].notes()).is_some_and(is_bad) {
                    self.entries[entry].rejected.push(spot);
                    continue;
                }
                let leads_to = self.add_position(&game[child].position, Some((entry, play)));
                let moves = &mut self.entries[entry].moves;
                match moves.iter_mut().find(|known| known.play == play) {
                    Some(known) => known.spots.push(spot),
                    None => moves.push(BookMove { play, leads_to, spots: SmallVec::from_elem(spot, 1) }),
                }
                waiting.push((child, leads_to));
            }
            waiting[first_child..].reverse();
        }
        start
    }

    fn add_position(&mut self, position: &Position, origin: Option<(EntryId, Play)>) -> EntryId {
        let move_number = position.move_number().number;
        if let Some(id) = self.find(position) {
            let entry = &mut self.entries[id];
            entry.move_number = entry.move_number.min(move_number);
            return id;
        }
        let id = self.entries.len();
        self.by_occupied.entry(position.board().occupied()).or_default().push(id);
        let position = position.clone();
        self.entries.push(Entry { position, moves: Vec::new(), rejected: Vec::new(), move_number, origin });
        id
    }

    /// A sentence on each kind of thing that the file has and the repertoire does not.
    pub(crate) fn left_out(&self) -> Vec<String> {
        let rejected = self.entries.iter().map(|entry| entry.rejected.len()).sum();
        let kinds = [
            (self.model_games, "finished game", "between two people, as an example"),
            (rejected, "move", "of your own marked as bad, with what follows"),
            (self.engines_lines, "line", "that an engine's review added"),
        ];
        let found = kinds.into_iter().filter(|&(count, ..)| count > 0);
        found.map(|(count, noun, why)| format!("Left out: {} {why}.", counted(count, noun))).collect()
    }

    pub(crate) fn side(&self) -> Color {
        self.side
    }

    pub(crate) fn find(&self, position: &Position) -> Option<EntryId> {
        let candidates = self.by_occupied.get(&position.board().occupied())?;
        candidates.iter().copied().find(|&id| self.entries[id].position == *position)
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(crate) fn start_of(&self, game: usize) -> Option<EntryId> {
        self.starts.get(game).copied().flatten()
    }

    /// Whether the side is to move there and has an answer, which makes the position a card.
    pub(crate) fn has_answer(&self, id: EntryId) -> bool {
        let entry = &self.entries[id];
        entry.position.turn() == self.side && !entry.moves.is_empty()
    }

    pub(crate) fn answered_positions(&self) -> usize {
        (0..self.entries.len()).filter(|&id| self.has_answer(id)).count()
    }

    /// Where a row about a line leads. None for a repertoire that is in no file.
    pub(crate) fn link(&self, path: Path, reply: Option<Play>) -> Option<BoardLink> {
        let within = Within::Repertoire(self.file.clone()?);
        Some(BoardLink {
            start: path.start,
            plays: path.plays,
            reply,
            side: self.side,
            within,
            against: None,
        })
    }

    /// The moves by which the file first reaches a position.
    pub(crate) fn path_to(&self, mut id: EntryId) -> Path {
        let mut plays = Vec::new();
        while let Some((before, play)) = self.entries[id].origin {
            plays.push(play);
            id = before;
        }
        plays.reverse();
        Path { start: self.entries[id].position.clone(), plays }
    }
}
