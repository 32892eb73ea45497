//! What makes an exercise unfair: an error as its answer, a lost position, or an answer that was shown before.

use std::collections::HashSet;

use super::{Exercise, Lesson, Origin};
use crate::{
    export::quotes::{Author, Branch, Subject},
    game::{Game, SnapshotId},
    review::{Report, Verdict},
    rules::{Language, Play, Position, Style},
};

/// In centipawns. A side that is so far behind after its best move has nothing to find.
const LOST: i32 = 200;
/// The same move within so many half-moves of one game is the same idea.
const SAME_IDEA_PLIES: i64 = 12;

impl Exercise {
    /// Asks for no move that `source`, the game it comes from, shows to be an error. If the first move is one,
    /// it asks for the better move, or is none if the notes give none.
    pub(super) fn without_errors(mut self, source: &Game, style: Style) -> Option<Self> {
        let report = Report::of_notes(source);
        let judged = |id| report.plies.iter().find(|ply| ply.id == id);
        let is_error = |id: SnapshotId| {
            source[id].notes().is_blamed()
                || judged(id).is_some_and(|ply| ply.verdict >= Some(Verdict::Mistake))
        };
        let Some(first) = self.first_in_source else { return Some(self) };
        let mut own_moves = source.onward(first).take(self.asked_plies).step_by(2);
        match own_moves.position(is_error) {
            None => {}
            Some(0) => {
                let better = Self::instead_of(source, first, judged(first).and_then(|ply| ply.best), style)?;
                let origin = if self.origin == Origin::Diagram { Origin::Diagram } else { Origin::Chosen };
                self = Self { origin, score_key: self.score_key, ..better };
            }
            Some(sound_moves) => self.asked_plies = 2 * sound_moves - 1,
        }
        let score = source[first].parent().and_then(judged).and_then(|ply| ply.score);
        Some(Self { lesson: Lesson { score, ..self.lesson }, ..self })
    }

    pub(super) fn is_lost(&self) -> bool {
        self.lesson.score.is_some_and(|score| score.clamped(self.solver()) <= -LOST)
    }

    /// Whether it asks for the best move, and two searches disagree on what that is.
    pub(super) fn is_in_doubt(&self) -> bool {
        self.games_error.is_some() && self.lesson.is_disputed
    }

    /// Every line that the answer shows or quotes, and the replies to wrong moves.
    fn lines_shown(&self) -> Vec<Branch> {
        let game = &self.game;
        let mut lines = Vec::new();
        for id in game.all() {
            lines.extend(game[id].origin.map(|(parent, play)| Branch::at(parent).with(&[play])));
            let mut quotes =
                Subject::of(game, id).quotes_in(&game[id].notes().prose(), Author::Person(Language::English));
            if Some(id) == game[SnapshotId::ROOT].next() {
                quotes.extend(Subject::of(game, id).quotes_in(&self.lesson.why, Author::Plyback));
            }
            lines.extend(quotes.into_iter().map(|quote| quote.line));
        }
        for response in
            self.lesson.responses.iter().filter(|response| Some(response.play) == self.games_error)
        {
            lines.push(Branch::at(response.at).with(&[response.play]).with(&response.reply));
        }
        lines
    }
}

/// What the answers so far have shown.
#[derive(Default)]
pub(super) struct Revealed {
    /// Those from which a move was shown.
    positions: HashSet<u64>,
    /// The moves shown for the latest game, each with the ply of its exercise.
    plays: Vec<(i64, Play)>,
    game: String,
}

fn ply_of(position: &Position) -> i64 {
    position.move_number().plies_before()
}

impl Revealed {
    pub(super) fn add(&mut self, exercise: &Exercise) {
        if self.game != exercise.game_name() {
            self.game = exercise.game_name();
            self.plays.clear();
        }
        for Branch { from, plays } in exercise.lines_shown() {
            let mut position = exercise.game[from].position.clone();
            for play in plays {
                self.positions.insert(position.key());
                self.plays.push((ply_of(exercise.game.start()), play));
                position.play(play);
            }
        }
    }

    pub(super) fn gives_away(&self, exercise: &Exercise) -> bool {
        let start = exercise.game.start();
        let Some((_, answer)) = exercise.turns().next() else { return false };
        let is_same_idea = |&(ply, play): &(i64, Play)| {
            play == answer && (0..=SAME_IDEA_PLIES).contains(&(ply_of(start) - ply))
        };
        self.positions.contains(&start.key())
            || (self.game == exercise.game_name() && self.plays.iter().any(is_same_idea))
    }
}
