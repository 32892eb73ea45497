//! A position of a game as an exercise of its own.

use shakmaty::Outcome;

use super::{CommentPlace, Edit, Game, Line, RESCORE, SnapshotId, UNREAD, merge::DERIVED_TAGS};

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
            exercise.snapshots[next.index()].notes.clone_from(&self[id].notes);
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
