//! A position of a game as an exercise of its own.

use shakmaty::{Color, Outcome};

use super::{CommentPlace, Edit, Game, Line, RESCORE, SnapshotId, UNREAD, merge::DERIVED_TAGS};
use crate::rules::{Language, Play, Position, material_lead, parse_fen};

/// Commands that record how one game went, and say nothing about its positions.
const RECORD_COMMANDS: [&str; 6] = ["clk", "emt", "timestamp", "eval", "evp", RESCORE];

/// A longer comment at the start explains, and is no task.
const LONGEST_TASK: usize = 80;

/// Whether words at the start can be shown without giving a move away.
pub(crate) fn is_task(words: &str) -> bool {
    // What follows is the move that led to the position, as `puzzles` writes it.
    let (demand, _) = words.split_once(", after ").unwrap_or((words, ""));
    let names_square = demand.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    let names_castling = demand.contains("O-O") || demand.contains("0-0");
    (1..=LONGEST_TASK).contains(&words.chars().count()) && !names_square && !names_castling
}

impl Game {
    /// The position at the line's cursor as a game with this one's tags. Its main line is the
    /// solution: the next `most_plies` half-moves of the line, with their notes and variations.
    pub(crate) fn exercise(&self, line: &Line, most_plies: usize) -> Self {
        let from_cursor = &line.snapshots()[line.ply()..];
        let solution = &from_cursor[1..from_cursor.len().min(most_plies.saturating_add(1))];
        let mut exercise = Self::new(self[line.cursor()].position.clone());
        let start_tags = std::mem::take(&mut exercise.tags);
        for (name, value) in self.tags.iter() {
            if !DERIVED_TAGS.contains(&name) && name != "Orientation" {
                exercise.tags.set(name, value);
            }
        }
        for (name, value) in start_tags.iter() {
            exercise.tags.set(name, value);
        }
        exercise
            .notes_mut(SnapshotId::ROOT)
            .set_prose(CommentPlace::AfterMove, &self[line.cursor()].notes().prose());

        let mut here = SnapshotId::ROOT;
        for &id in solution {
            let Some((parent, play)) = self[id].origin else { break };
            let next = exercise.append(here, play);
            exercise.snapshot_mut(next).notes.clone_from(&self[id].notes);
            for &variation in self[parent].children().iter().filter(|&&child| child != id) {
                exercise.append_copy(here, self, variation);
            }
            here = next;
        }
        if solution.last() != Some(&self.end()) {
            Edit::new(&mut exercise).set_result(Outcome::Unknown);
        }
        exercise.drop_records();
        exercise
    }

    /// An exercise starts after the mistake, and names it in its tags. They count only if they lead to its start.
    pub(crate) fn move_before(&self) -> Option<(Position, Play)> {
        let position = parse_fen(self.tags.get("PreviousFEN")?, Some(self.start().variant())).ok()?;
        let play = position.parse_move(self.tags.get("PreviousMove")?, Language::English).ok()?;
        (position.after(play).key() == self.start().key()).then_some((position, play))
    }

    /// The side that solves this exercise. Some open with the opponent's blunder, and the other side wins.
    pub(crate) fn solver(&self) -> Color {
        let first = self.start().turn();
        let line = Vec::from_iter(self.main_line());
        let [_, first_move, .., last] = line[..] else { return first };
        if let Some(ending) = self[last].position.ending() {
            return ending.outcome.winner().unwrap_or(first);
        }
        let notes = self[first_move].notes();
        let is_blunder = matches!(notes.judgement(), Some(2 | 4)) && notes.command("review").is_none();
        let lost = (material_lead(self.start()) - material_lead(&self[last].position)) * first.fold_wb(1, -1);
        let by_tags = self.tags.orientation().or(self.result().winner());
        // A solution ends with the solver's move, and with what that has won.
        let signs = [line.len() % 2 == 1, lost > 1, by_tags == Some(!first)];
        let is_second = signs.into_iter().filter(|&holds| holds).count() > 1 && by_tags != Some(first);
        if is_blunder || is_second { !first } else { first }
    }

    /// Makes the opponent's first move, if there is one, the move that led to the exercise.
    pub(crate) fn start_with_solver(&mut self) {
        let mut line = Line::main(self);
        line.set_ply(1);
        let Some(blunder) = self[line.cursor()].played().filter(|_| self.solver() != self.start().turn())
        else {
            return;
        };
        let mut exercise = self.exercise(&line, usize::MAX);
        exercise.tags.set("PreviousFEN", &self.start().fen());
        exercise.tags.set("PreviousMove", &self.start().san(blunder));
        let task = self[SnapshotId::ROOT].notes().prose();
        if !task.is_empty() {
            let words = format!("{task} {}", exercise[SnapshotId::ROOT].notes().prose());
            exercise.notes_mut(SnapshotId::ROOT).set_prose(CommentPlace::AfterMove, &words);
        }
        *self = exercise;
    }

    /// Drops the clock times, the engine's scores and the moves that could not be read.
    pub(crate) fn drop_records(&mut self) {
        let ids: Vec<_> = self.all().filter(|&id| !self[id].notes().after.is_empty()).collect();
        for id in ids {
            let notes = self.notes_mut(id);
            notes.after.retain(|comment| !comment.starts_with(UNREAD));
            for command in RECORD_COMMANDS {
                notes.set_command(command, None);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::{
        testing::{game, movetext},
        to_pgn,
    };

    #[test]
    fn the_side_that_wins_is_the_solver() {
        for (rest, solution) in [
            ("30. Rd7 Ra1+ 31. Rd1 Rxd1# *", "30... Ra1+ 31. Rd1 Rxd1#"),
            ("30. Rd7?? Ra1+ *", "30... Ra1+"),
            ("30. Rd7 Ra1+ 0-1", "30... Ra1+"),
            ("[Orientation \"black\"] 30. Rd7 Ra1+ *", "30... Ra1+"),
            ("30. Ra1 Rxa1+ *", "30... Rxa1#"),
            ("30. Rd8+ Rxd8 *", "30... Rxd8"),
            ("30. Rd8+ Rxd8 31. Kf1 0-1", "30... Rxd8 31. Kf1"),
            ("30. h3? {[%review g2g3 2]} h6 *", "30. h3 $2 {[%review g2g3 2]} 30... h6"),
            ("30. h3 h6 *", "30. h3 h6"),
            ("30. h3 h6 31. Rd7 0-1", "30. h3 h6 31. Rd7"),
        ] {
            let mut exercise = game(&format!("[FEN \"r5k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 30\"] {rest}"));
            exercise.start_with_solver();
            assert_eq!(movetext(&exercise).rsplit_once(' ').unwrap().0, solution);
        }
    }

    #[test]
    fn an_exercise_has_the_position_the_solution_and_the_tags_of_its_source() {
        let source = game(
            "[White \"Berg\"][PlyCount \"7\"]\n1. e4 e5 2. Qh5 {Defend.} Nc6 {[%clk 0:01:00] Forced.} \
             (2... g6 3. Qxe5+) 3. Bc4 Nf6 4. Qxf7# 1-0",
        );
        let mut line = Line::main(&source);
        line.set_ply(3);
        let exercise = game(&to_pgn(&source.exercise(&line, 1)));
        assert_eq!(*exercise.start(), source[line.cursor()].position);
        assert_eq!(movetext(&exercise), "{Defend.} 2... Nc6 {Forced.} (2... g6 3. Qxe5+) *");
        assert_eq!(exercise.tags.get("White"), Some("Berg"));
        assert_eq!(exercise.tags.get("PlyCount"), None);
        line.set_ply(6);
        assert_eq!(movetext(&source.exercise(&line, usize::MAX)), "4. Qxf7# 1-0");
    }
}
