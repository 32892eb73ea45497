//! The cards of one file.

use std::collections::HashSet;

use super::{RightMove, Step};
use crate::{
    game::{Game, SnapshotId},
    order::OrderBy,
    review::{own_words, remove_review},
    rules::{Play, Style, color_name},
    store::answers::Subject,
    training::{
        repertoire::{BookMove, Repertoire, Spot},
        schedule::CardKey,
    },
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum CourseError {
    #[error("{name} has no move to train for {side}")]
    NoMoves { name: String, side: &'static str },
    #[error(
        "{0} has no puzzles, which are games from a FEN with the solution as main line; \
         for a repertoire, give its side: --side white or --side black"
    )]
    NoExercises(String),
}

/// A repertoire or some exercises.
///
/// A card is known by its index: that of its position in a repertoire, or else that of its game.
#[derive(Clone, Debug)]
pub(crate) struct Course {
    name: String,
    games: Vec<Game>,
    repertoire: Option<Repertoire>,
    /// None at an index that is no card.
    pub(super) keys: Vec<Option<CardKey>>,
}

/// The move after a snapshot on its line, unless that is a null move.
pub(super) fn next_move(game: &Game, id: SnapshotId) -> Option<(SnapshotId, Play)> {
    let next = game[id].next()?;
    Some((next, Play::Move(game[next].played()?.as_move()?)))
}

/// The solver's first move in its position, which may come after a blunder of the opponent's.
pub(crate) fn exercise_key(game: &Game) -> Option<CardKey> {
    if game.unplayable.is_some() || !game.start().is_set_up() {
        return None;
    }
    let asked_at = game.main_line().find(|&id| game[id].position.turn() == game.solver())?;
    let (_, first) = next_move(game, asked_at)?;
    Some(CardKey::new(&game[asked_at].position, [first]))
}

impl Course {
    pub(crate) fn new(name: String, mut games: Vec<Game>, subject: Subject) -> Result<Self, CourseError> {
        let repertoire = subject.side().map(|side| Repertoire::new(&games, side));
        if repertoire.is_some() {
            // A card shows what its owner says of a move, and not that an engine prefers another.
            games.iter_mut().for_each(remove_review);
        }
        let mut keys = Vec::new();
        if let Some(repertoire) = &repertoire {
            for (id, entry) in repertoire.entries().iter().enumerate() {
                let moves = entry.moves.iter().map(|book_move| book_move.play);
                keys.push(repertoire.has_answer(id).then(|| CardKey::new(&entry.position, moves)));
            }
        } else {
            let mut seen = HashSet::new();
            keys.extend(games.iter().map(|game| exercise_key(game).filter(|key| seen.insert(key.clone()))));
            games.iter_mut().filter(|game| game.start().is_set_up()).for_each(Game::start_with_solver);
        }
        if keys.iter().all(Option::is_none) {
            return Err(match subject.side() {
                Some(side) => CourseError::NoMoves { name, side: color_name(side) },
                None => CourseError::NoExercises(name),
            });
        }
        Ok(Self { name, games, repertoire, keys })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn games(&self) -> &[Game] {
        &self.games
    }

    pub(crate) fn repertoire(&self) -> Option<&Repertoire> {
        self.repertoire.as_ref()
    }

    pub(crate) fn left_out(&self) -> Vec<String> {
        self.repertoire.as_ref().map(Repertoire::left_out).unwrap_or_default()
    }

    pub(crate) fn subject(&self) -> Subject {
        Subject::of_side(self.repertoire.as_ref().map(Repertoire::side))
    }

    /// What the file calls one of its games.
    pub(crate) fn chapter_name(&self, game: usize) -> String {
        let tags = &self.games[game].tags;
        let named = ["ChapterName", "ChapterTitle"].into_iter().find_map(|tag| tags.known(tag));
        let sides: Vec<_> = ["White", "Black"].into_iter().filter_map(|tag| tags.known(tag)).collect();
        match (named, tags.known("Event")) {
            (Some(name), _) => name.to_owned(),
            _ if !sides.is_empty() => sides.join(" – "),
            (None, Some(event)) => event.to_owned(),
            (None, None) => format!("Chapter {}", game + 1),
        }
    }

    /// A move with what the file says about it at one place.
    pub(super) fn noted(&self, play: Play, spot: Spot) -> RightMove {
        let notes = self.games[spot.game][spot.snapshot].notes();
        let words = [notes.prose_before(), notes.prose()].join(" ");
        let own_words = own_words(notes).unwrap_or_default();
        RightMove { play, note: words.trim().to_owned(), own_words, marks: notes.marks() }
    }

    /// A move that stands in several places has the first note and the first arrows among them,
    /// those of the chapter in hand before the others.
    pub(super) fn right_move(&self, book_move: &BookMove, chapter: usize) -> RightMove {
        let mut spots = book_move.spots.clone();
        spots.order_by_key(|spot| spot.game != chapter);
        let mut right = RightMove {
            play: book_move.play,
            note: String::new(),
            own_words: String::new(),
            marks: Vec::new(),
        };
        for spot in spots {
            let here = self.noted(book_move.play, spot);
            if right.note.is_empty() {
                right.note = here.note;
            }
            if right.marks.is_empty() {
                right.marks = here.marks;
            }
        }
        right
    }

    /// An exercise's moves from a position on, and all that the file says about them. It is often
    /// explained only at its end, which a miss never reaches.
    pub(crate) fn solution(&self, mut spot: Spot, style: Style) -> (Vec<Play>, String) {
        let mut plays = Vec::new();
        let mut notes = Vec::new();
        while let Some((next, play)) = next_move(&self.games[spot.game], spot.snapshot) {
            spot.snapshot = next;
            plays.push(play);
            notes.push(self.noted(play, spot).note_in(style));
        }
        notes.retain(|note| !note.is_empty());
        (plays, notes.join(" "))
    }

    /// What the file says about a move that is not right at a step.
    pub(crate) fn warning(&self, step: &Step, play: Play) -> String {
        let Step { card, spot: asked, .. } = *step;
        let spots: Vec<_> = match &self.repertoire {
            Some(repertoire) => repertoire.entries()[card].rejected.clone(),
            None => {
                let tries = self.games[asked.game][asked.snapshot].children();
                tries.iter().map(|&snapshot| Spot { game: asked.game, snapshot }).collect()
            }
        };
        let same_move =
            spots.into_iter().filter(|spot| self.games[spot.game][spot.snapshot].played() == Some(play));
        same_move.map(|spot| self.noted(play, spot).note).find(|note| !note.is_empty()).unwrap_or_default()
    }
}
