//! The exercises that a game holds: itself, if it is one, or else the moments of it worth asking about.

mod examiner;
mod fairness;
mod homework;

#[cfg(test)]
mod tests;

use shakmaty::Color;

pub(super) use self::examiner::{Lesson, Outcome, Response};
pub(crate) use self::homework::Homework;
use crate::{
    game::{CommentPlace, Game, Notes, SnapshotId, is_task},
    review::{Report, Verdict, theme_in_words},
    rules::{Play, Position, Style},
};

pub(crate) const WHAT_GIVES_EXERCISES: &str = "A puzzle is a set-up position with its solution. A whole \
    game needs a diagram (Ctrl-D, or [#] in a comment), a review that found a mistake, or a move marked !";

/// More half-moves than this between named players are a game that began from a position.
const LONGEST_SOLUTION: usize = 30;
/// How much of a game, or of an engine's line, an answer shows.
const ANSWER_PLIES: usize = 5;
/// lichess's themes that say nothing of the idea.
const IDLE_THEMES: [&str; 13] = [
    "advantage",
    "crushing",
    "equality",
    "mate",
    "oneMove",
    "short",
    "long",
    "veryLong",
    "opening",
    "middlegame",
    "master",
    "masterVsMaster",
    "superGM",
];

/// Who made a position an exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    /// A person set it up, and wrote its solution.
    Written,
    /// A person marked it in a game.
    Diagram,
    /// plyback picked it from a game.
    Chosen,
}

pub(super) struct Exercise {
    /// Starts where the pupil does. Its main line is the answer, and its notes explain it.
    pub(super) game: Game,
    /// How many half-moves of the answer are asked for. A game's later moves were not forced.
    pub(super) asked_plies: usize,
    /// What the pupil is told besides who is to move.
    pub(super) task: Option<String>,
    /// The opponent's last move, and the position before it.
    pub(super) previous: Option<(Position, Play)>,
    pub(super) lesson: Lesson,
    /// The place of its key among those of a quiz.
    pub(super) score_slot: usize,
    /// Part of the name under which pupils' browsers hold their scores, so it must never change. There is none
    /// without a move to find.
    score_key: Option<u32>,
    origin: Origin,
    /// The answer's first move, in the game that the exercise comes from.
    first_in_source: Option<SnapshotId>,
    /// The move that the pupil is to improve on.
    games_error: Option<Play>,
}

fn score_key(game: &Game, first: SnapshotId, style: Style) -> Option<u32> {
    let (start, play) = game[first].origin.filter(|&(_, play)| play != Play::Null)?;
    let position = &game[start].position;
    Some(crc32fast::hash(format!("{} {}", position.fen(), position.spell(play, style)).as_bytes()))
}

/// `puzzles` says in the last comment what was played in the game.
fn is_from_puzzles(game: &Game) -> bool {
    game.tags.known("Themes").is_some() && game[game.end()].notes().prose().starts_with("In the game, ")
}

/// Whether a game is a position to solve, as against one to play through.
pub(crate) fn is_exercise(game: &Game) -> bool {
    let is_short = game.main_line().nth(LONGEST_SOLUTION + 1).is_none();
    is_set_up(game) && (is_short || game.tags.known("Themes").is_some() || !game.tags.has_players())
}

/// Whether a game starts in the middle. Chess960 and games at odds do not.
fn is_set_up(game: &Game) -> bool {
    let start = game.start();
    if game.unplayable.is_some() || !start.is_set_up() {
        return false;
    }
    let board = start.board();
    let is_at_home = |color: Color| {
        let pieces = board.by_color(color);
        pieces.count() > 10 && pieces.into_iter().all(|square| square.rank().distance(color.backrank()) <= 1)
    };
    !(start.move_number().number == 1 && Color::ALL.into_iter().all(is_at_home))
}

impl Exercise {
    /// An ordinary game gives its marked diagrams, else its review's errors, else its good moves.
    fn all_in(game: &Game, style: Style) -> Vec<Self> {
        if is_exercise(game) {
            return vec![Self::whole(game, style)];
        }
        for find in [Self::at_diagrams, Self::at_errors, Self::at_good_moves] {
            let found = find(game, style);
            if !found.is_empty() {
                return found;
            }
        }
        if is_set_up(game) { vec![Self::whole(game, style)] } else { Vec::new() }
    }

    fn new(game: Game, asked_plies: usize, origin: Origin) -> Self {
        // Nobody can pass on the board, so a solution ends before a null move of the solver's.
        let own_moves = game.main_line().skip(1).step_by(2);
        let pass = own_moves.map(|id| game[id].played()).position(|play| play == Some(Play::Null));
        Self {
            asked_plies: pass.map_or(asked_plies, |moves| asked_plies.min(2 * moves)),
            game,
            origin,
            task: None,
            previous: None,
            lesson: Lesson::default(),
            score_slot: 0,
            score_key: None,
            first_in_source: None,
            games_error: None,
        }
    }

    fn whole(source: &Game, style: Style) -> Self {
        let mut game = source.clone();
        game.start_with_solver();
        let notes = game[SnapshotId::ROOT].notes();
        let opening_words = format!("{} {}", notes.prose_before(), notes.prose());
        let task = is_task(opening_words.trim()).then(|| opening_words.trim().to_owned());
        if task.is_some() {
            let notes = game.notes_mut(SnapshotId::ROOT);
            notes.set_prose(CommentPlace::BeforeMove, "");
            notes.set_prose(CommentPlace::AfterMove, "");
        }
        let origin = if is_from_puzzles(&game) { Origin::Chosen } else { Origin::Written };
        let plies = game.main_line().count() - 1;
        Self {
            task,
            previous: game.move_before(),
            score_key: source[SnapshotId::ROOT].next().and_then(|first| score_key(source, first, style)),
            first_in_source: source.main_line().nth(source.main_line().count() - plies),
            ..Self::new(game, plies, origin)
        }
    }

    fn at_diagrams(game: &Game, style: Style) -> Vec<Self> {
        let marked = game.all().filter(|&id| game[id].notes().wants_diagram());
        let ask = |id: SnapshotId| {
            let played = game[id].next()?;
            if game[played].notes().is_blamed() {
                Self::instead_of(game, played, None, style)
            } else {
                Self::of_line(game, played, style)
            }
        };
        marked.filter_map(ask).map(|exercise| Self { origin: Origin::Diagram, ..exercise }).collect()
    }

    fn at_errors(game: &Game, style: Style) -> Vec<Self> {
        let plies = Report::of_notes(game).plies;
        let errors = plies.iter().filter(|ply| ply.verdict >= Some(Verdict::Mistake));
        errors.filter_map(|error| Self::instead_of(game, error.id, error.best, style)).collect()
    }

    fn at_good_moves(game: &Game, style: Style) -> Vec<Self> {
        let praised = game.main_line().filter(|&id| game[id].notes().is_praised());
        praised.filter_map(|id| Self::of_line(game, id, style)).collect()
    }

    /// Asks for the move that led to `first`.
    fn of_line(game: &Game, first: SnapshotId, style: Style) -> Option<Self> {
        let (start, play) = game[first].origin?;
        play.as_move()?;
        let mut copy = Game::from_start(game.tags.clone(), game[start].position.clone());
        let mut last = SnapshotId::ROOT;
        for id in game.onward(first).take(ANSWER_PLIES) {
            last = copy.append(last, game[id].played()?);
            *copy.notes_mut(last) = Notes { before: Vec::new(), ..game[id].notes().clone() };
            // What follows a diagram is the answer to another exercise.
            if game[id].notes().wants_diagram() {
                break;
            }
        }
        let winner = copy[last].position.ending().and_then(|ending| ending.outcome.winner());
        let asked_plies = if winner == Some(copy.start().turn()) { copy.main_line().count() - 1 } else { 1 };
        let previous = game[start].origin.map(|(parent, play)| (game[parent].position.clone(), play));
        Some(Self {
            previous: previous.or_else(|| game.move_before()),
            score_key: score_key(game, first, style),
            first_in_source: Some(first),
            ..Self::new(copy, asked_plies, Origin::Chosen)
        })
    }

    /// Asks for the move that the notes give in place of an error, if they give one.
    fn instead_of(game: &Game, error: SnapshotId, best: Option<Play>, style: Style) -> Option<Self> {
        let (start, played) = game[error].origin?;
        let mut others = game[start].children().iter().copied().filter(|&other| other != error);
        let better = match best {
            Some(best) => others.find(|&other| game[other].played() == Some(best))?,
            None => others.find(|&other| !game[other].notes().is_blamed())?,
        };
        let mut exercise = Self::of_line(game, better, style)?;
        let tried = exercise.game.append(SnapshotId::ROOT, played);
        *exercise.game.notes_mut(tried) = game[error].notes().clone();
        exercise.task = Some(format!("Find the best move; the game had {}.", game.label(error, style)));
        exercise.games_error = Some(played);
        Some(exercise)
    }

    pub(super) fn solver(&self) -> Color {
        self.game.start().turn()
    }

    /// Tells the exercises of one game from those of the next.
    fn game_name(&self) -> String {
        ["White", "Black", "Event", "Site", "Date", "Round"]
            .map(|tag| self.game.tags.get(tag).unwrap_or_default())
            .join("\n")
    }

    /// The game or the collection that it comes from; empty if the tags name none.
    pub(super) fn source(&self) -> String {
        let tags = &self.game.tags;
        let name = if tags.has_players() {
            tags.title()
        } else {
            tags.known("Title").unwrap_or_default().to_owned()
        };
        let mut parts = vec![name, tags.occasion()];
        parts.retain(|part| !part.is_empty());
        parts.join(", ")
    }

    /// The ideas that its `Themes` tag names, in plain words: `fork, mate in 2`.
    pub(super) fn themes(&self) -> String {
        let tag = self.game.tags.known("Themes").unwrap_or_default();
        let names = tag.split(if tag.contains(',') { ',' } else { ' ' }).map(str::trim);
        let telling = names.filter(|name| {
            !name.is_empty() && !IDLE_THEMES.contains(name) && !name.to_lowercase().ends_with("endgame")
        });
        telling.map(theme_in_words).collect::<Vec<_>>().join(", ")
    }
}
