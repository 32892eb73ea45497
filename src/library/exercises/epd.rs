//! EPD: a position, and then operations such as `bm Qg6; id "WAC.001";`.

use std::sync::Arc;

use super::line::{ExerciseDraft, first_lines, line_len, moves_in, play_of, set_tag, trimmed};
use crate::{
    game::{Game, SnapshotId, Tags},
    pgn::{Format, ReadOptions, Record, RecordReader, Remark},
    text::printable,
};

const GOOD_MOVE: u8 = 1;
const MISTAKE: u8 = 2;

#[derive(Clone, Copy)]
pub(super) struct Positions {
    pub(super) options: ReadOptions,
}

struct Operation<'a> {
    /// In lower case.
    code: String,
    /// As written, quotes included.
    operands: &'a str,
}

impl Operation<'_> {
    fn text(&self) -> String {
        let inside = self.operands.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        inside.map_or_else(|| self.operands.to_owned(), |text| text.replace("\\\"", "\""))
    }
}

fn is_comment(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), [] | [b'#' | b';' | b'%', ..] | [b'/', b'/', ..])
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(text.len()))
}

/// The four fields of the position, any counters after them as a FEN has, and the rest.
fn split_position(line: &str) -> (Vec<&str>, &str) {
    let mut fields = Vec::new();
    let mut rest = line;
    while fields.len() < 6 {
        let (word, after) = first_word(rest);
        if word.is_empty() || (fields.len() >= 4 && word.parse::<u32>().is_err()) {
            break;
        }
        fields.push(word);
        rest = after;
    }
    (fields, rest)
}

fn operations(text: &str) -> Vec<Operation<'_>> {
    let mut is_quoted = false;
    let mut previous = ' ';
    let parts = text.split(|c| {
        is_quoted ^= c == '"' && previous != '\\';
        previous = c;
        c == ';' && !is_quoted
    });
    let operations = parts.map(first_word).map(|(code, operands)| {
        let (code, operands) = (code.trim_end_matches(':').to_ascii_lowercase(), operands.trim());
        // Suites of mates write `bm #2` for `dm 2`.
        match operands.strip_prefix(['#', 'M']).filter(|moves| code == "bm" && moves.parse::<i16>().is_ok()) {
            Some(moves) => Operation { code: "dm".into(), operands: moves },
            None => Operation { code, operands },
        }
    });
    operations.filter(|operation| !operation.code.is_empty()).collect()
}

/// Whether a text that could be anything is EPD. A FEN alone, or with moves after it, is read as PGN.
pub(super) fn starts_with_exercise(start: &[u8]) -> bool {
    let Some(line) = first_lines(start).find(|line| !is_comment(line)) else { return false };
    let line = String::from_utf8_lossy(line);
    let (fields, rest) = split_position(&line);
    let is_position = matches!(fields[..], [board, "w" | "b", _, _, ..] if board.matches('/').count() == 7);
    is_position
        && operations(rest)
            .iter()
            .any(|operation| matches!(operation.code.as_str(), "bm" | "am" | "dm" | "id"))
}

fn describe(operations: &[Operation], tags: &mut Tags) {
    let mut others = Vec::new();
    for operation in operations {
        match operation.code.as_str() {
            "id" => set_tag(tags, "Event", &operation.text()),
            "themes" => set_tag(tags, "Themes", &operation.text()),
            "rating" => set_tag(tags, "Rating", &operation.text()),
            "eco" => set_tag(tags, "ECO", &operation.text()),
            "dm" if tags.get("Themes").is_none() && !operation.operands.starts_with('-') => {
                set_tag(tags, "Themes", &format!("mate mateIn{}", operation.operands));
            }
            "bm" | "am" | "pv" | "hmvc" | "fmvn" => {}
            _ if is_comment_code(&operation.code) => {}
            _ => others.push(format!("{} {};", operation.code, operation.operands)),
        }
    }
    set_tag(tags, "Operations", &others.join(" "));
}

fn is_comment_code(code: &str) -> bool {
    matches!(code.as_bytes(), [b'c', b'0'..=b'9'])
}

fn add_moves(exercise: &mut ExerciseDraft, operations: &[Operation]) {
    let moves = |code: &str| -> Vec<&str> {
        let wanted = operations.iter().filter(|operation| operation.code == code);
        wanted.flat_map(|operation| moves_in(operation.operands.trim_matches('"'))).collect()
    };
    let (best, avoided, line) = (moves("bm"), moves("am"), moves("pv"));
    for (index, &text) in best.iter().enumerate() {
        if let Some(id) = exercise.add_line(&[text])
            && index > 0
        {
            exercise.game.notes_mut(id).nags = vec![GOOD_MOVE];
        }
    }
    exercise.add_line(&line);
    if exercise.game[SnapshotId::ROOT].next().is_some() {
        for &text in &avoided {
            if let Some(id) = exercise.add_line(&[text]) {
                exercise.game.notes_mut(id).nags = vec![MISTAKE];
            }
        }
    } else if !avoided.is_empty() {
        // As the only move it would pass for the solution.
        let names = printable(&avoided.join(" and ")).into_owned();
        exercise.game.notes_mut(SnapshotId::ROOT).after.push(format!("Avoid {names}."));
        let faults = avoided.iter().filter_map(|text| play_of(exercise.game.start(), text).err());
        exercise.remarks.extend(faults.map(|fault| Remark::error(fault.to_string())));
    }
}

impl Format for Positions {
    fn first_record(&self, bytes: &[u8]) -> Record {
        let len = line_len(bytes);
        Record { len, is_game: !is_comment(trimmed(&bytes[..len])) }
    }

    fn identity(&self) -> String {
        "epd 2".into()
    }

    fn reader(self: Arc<Self>) -> Box<dyn RecordReader> {
        Box::new(*self)
    }
}

impl RecordReader for Positions {
    fn tags(&mut self, record: &[u8]) -> Tags {
        let mut game = Game::default();
        self.read(record, &mut game);
        game.tags
    }

    fn read(&mut self, record: &[u8], game: &mut Game) -> Vec<Remark> {
        let line = self.options.decode(trimmed(record));
        let (mut fields, rest) = split_position(&line);
        let operations = operations(rest);
        if fields.len() == 4 {
            let operand = |code: &str| {
                operations.iter().find(|operation| operation.code == code).map(|found| found.operands)
            };
            fields.extend([operand("hmvc").unwrap_or("0"), operand("fmvn").unwrap_or("1")]);
        }
        let mut exercise = ExerciseDraft::new(game);
        describe(&operations, &mut exercise.game.tags);
        if let Some(start) = exercise.position(&fields.join(" ")) {
            exercise.start_from(start);
        }
        for operation in operations.iter().filter(|operation| is_comment_code(&operation.code)) {
            let comment = printable(operation.text().trim()).into_owned();
            if !comment.is_empty() {
                exercise.game.notes_mut(SnapshotId::ROOT).after.push(comment);
            }
        }
        if exercise.game.unplayable.is_none() {
            add_moves(&mut exercise, &operations);
        }
        exercise.remarks
    }
}
