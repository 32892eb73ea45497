//! The exercises that a game holds: itself, if it is one, or else the moments of it worth asking about.

use shakmaty::Color;

use crate::{
    game::{CommentPlace, Game, Notes, SnapshotId, is_task},
    review::{Report, Verdict, theme_in_words},
    rules::{Play, Style},
};

pub(crate) const WHAT_GIVES_EXERCISES: &str = "An exercise is a set-up position with its solution. A whole \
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

pub(super) struct Exercise {
    /// Starts where the pupil does. Its main line is the answer, and its notes explain it.
    pub(super) game: Game,
    /// How many half-moves of the answer are asked for. A game's later moves were not forced.
    pub(super) asked_plies: usize,
    /// What the pupil is told besides who is to move.
    pub(super) task: Option<String>,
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

/// Marked `!` or `!!`.
pub(super) fn is_praised(notes: &Notes) -> bool {
    matches!(notes.judgement(), Some(1 | 3))
}

/// Marked `?`, `??` or `?!`.
fn is_blamed(notes: &Notes) -> bool {
    matches!(notes.judgement(), Some(2 | 4 | 6))
}

impl Exercise {
    /// An ordinary game gives its marked diagrams, else its review's errors, else its good moves.
    pub(super) fn all_in(game: &Game, style: Style) -> Vec<Self> {
        if is_exercise(game) {
            return vec![Self::whole(game)];
        }
        for find in [Self::at_diagrams, Self::at_errors, Self::at_good_moves] {
            let found = find(game, style);
            if !found.is_empty() {
                return found;
            }
        }
        if is_set_up(game) { vec![Self::whole(game)] } else { Vec::new() }
    }

    fn whole(game: &Game) -> Self {
        let mut game = game.clone();
        game.start_with_solver();
        let notes = game[SnapshotId::ROOT].notes();
        let opening_words = format!("{} {}", notes.prose_before(), notes.prose());
        let task = is_task(opening_words.trim()).then(|| opening_words.trim().to_owned());
        if task.is_some() {
            let notes = game.notes_mut(SnapshotId::ROOT);
            notes.set_prose(CommentPlace::BeforeMove, "");
            notes.set_prose(CommentPlace::AfterMove, "");
        }
        Self { asked_plies: game.main_line().count() - 1, game, task }
    }

    fn at_diagrams(game: &Game, style: Style) -> Vec<Self> {
        let marked = game.all().filter(|&id| game[id].notes().wants_diagram());
        let ask = |id: SnapshotId| {
            let played = game[id].next()?;
            if is_blamed(game[played].notes()) {
                Self::instead_of(game, played, None, style)
            } else {
                Self::of_line(game, played)
            }
        };
        marked.filter_map(ask).collect()
    }

    fn at_errors(game: &Game, style: Style) -> Vec<Self> {
        let plies = Report::of_notes(game).plies;
        let errors = plies.iter().filter(|ply| ply.verdict >= Some(Verdict::Mistake));
        errors.filter_map(|error| Self::instead_of(game, error.id, error.best, style)).collect()
    }

    fn at_good_moves(game: &Game, _: Style) -> Vec<Self> {
        let praised = game.main_line().filter(|&id| is_praised(game[id].notes()));
        praised.filter_map(|id| Self::of_line(game, id)).collect()
    }

    /// Asks for the move that led to `first`.
    fn of_line(game: &Game, first: SnapshotId) -> Option<Self> {
        let (start, play) = game[first].origin?;
        play.as_move()?;
        let mut copy = Game::from_start(game.tags.clone(), game[start].position.clone());
        let mut last = SnapshotId::ROOT;
        for id in game.onward(first).take(ANSWER_PLIES) {
            last = copy.append(last, game[id].played()?);
            *copy.notes_mut(last) = Notes { before: Vec::new(), ..game[id].notes().clone() };
        }
        let winner = copy[last].position.ending().and_then(|ending| ending.outcome.winner());
        let asked_plies = if winner == Some(copy.start().turn()) { copy.main_line().count() - 1 } else { 1 };
        Some(Self { game: copy, asked_plies, task: None })
    }

    /// Asks for the move that the notes give in place of an error, if they give one.
    fn instead_of(game: &Game, error: SnapshotId, best: Option<Play>, style: Style) -> Option<Self> {
        let (start, played) = game[error].origin?;
        let mut others = game[start].children().iter().copied().filter(|&other| other != error);
        let better = match best {
            Some(best) => others.find(|&other| game[other].played() == Some(best))?,
            None => others.find(|&other| !is_blamed(game[other].notes()))?,
        };
        let mut exercise = Self::of_line(game, better)?;
        let tried = exercise.game.append(SnapshotId::ROOT, played);
        *exercise.game.notes_mut(tried) = game[error].notes().clone();
        exercise.task = Some(format!("Find the best move; the game had {}.", game.label(error, style)));
        Some(exercise)
    }

    pub(super) fn solver(&self) -> Color {
        self.game.start().turn()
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::testing::game;

    const BACK_RANK: &str = "[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n";

    /// Each exercise's first move, and how many half-moves it asks for.
    fn asked(pgn: &str) -> Vec<(String, usize)> {
        let first_move = |game: &Game| game.label(game[SnapshotId::ROOT].next().unwrap(), Style::default());
        let exercises = Exercise::all_in(&game(pgn), Style::default());
        exercises.iter().map(|exercise| (first_move(&exercise.game), exercise.asked_plies)).collect()
    }

    #[test]
    fn starts_of_whole_games_are_no_exercises() {
        assert!(is_exercise(&game(&format!("{BACK_RANK}1. Ra8# *"))));
        for fen in [
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1",
            "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1",
        ] {
            assert!(!is_exercise(&game(&format!("[FEN \"{fen}\"]\n\n1. e4 *"))), "{fen}");
        }
        let long = format!("{BACK_RANK}{} *", "Rb1 Kh8 Ra1 Kg8 ".repeat(8));
        assert!(is_exercise(&game(&long)));
        assert!(!is_exercise(&game(&format!("[White \"Adams\"]\n{long}"))));
    }

    #[test]
    fn a_game_gives_its_diagrams_else_its_errors_else_its_good_moves() {
        let pgn = "1. e4! {[%eval 0.2]} e5 {[%eval 0.2]} 2. Qh5 {[%eval 0]} Nc6 {[%eval 0]} \
                   3. Bc4 {[%eval 0]} Nf6 {[%eval #1]} (3... g6 4. Qf3) 4. Qxf7# 1-0";
        assert_eq!(asked(&pgn.replace("e5 {", "e5 {[#] ")), [("2. Qh5".into(), 5)]);
        assert_eq!(asked(pgn), [("3... g6".into(), 1)]);
        assert_eq!(asked("1. e4! e5 2. Nf3 *"), [("1. e4".into(), 1)]);
        assert_eq!(asked("1. e4 e5 2. Nf3 {[#]} *"), []);
    }

    #[test]
    fn a_bad_move_after_a_diagram_is_never_the_answer() {
        assert_eq!(asked("1. e4 {[#]} f6? (1... g5?) (1... e5) *"), [("1... e5".into(), 1)]);
        assert_eq!(asked("1. e4 {[#]} f6? *"), []);
    }

    #[test]
    fn opening_words_are_the_task_unless_they_give_a_move_away() {
        let task = |words| Exercise::whole(&game(&format!("{BACK_RANK}{{{words}}} 1. Ra8# *"))).task;
        assert_eq!(task("Mate in one.").as_deref(), Some("Mate in one."));
        assert!(task("White wins, after 9... Kg8.").is_some());
        assert_eq!(task("Ra8 mates."), None);
        assert_eq!(task("[%cal Ga1a8]"), None);
    }

    #[test]
    fn themes_are_plain_words() {
        let pgn = format!("[Themes \"backRankMate rookEndgame mate mateIn1 oneMove\"]\n{BACK_RANK}*");
        assert_eq!(Exercise::whole(&game(&pgn)).themes(), "back rank mate, mate in 1");
    }
}
