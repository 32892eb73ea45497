//! The selected games of one block, as a command's work gets them.

use std::{fmt, io, sync::Arc};

use super::Input;
use crate::{
    library::{Hit, Visit},
    pgn::{Batch, PieceKind, Problem, Reader, Reading},
};

/// What messages and JSON call a game.
#[derive(Clone, Debug)]
pub(in crate::cli) struct GameName {
    /// Its number within its source, from 1.
    pub(in crate::cli) number: usize,
    /// None where the command has one source.
    pub(in crate::cli) source: Option<Arc<str>>,
}

impl GameName {
    /// The `source` field of a JSON object and the comma after it, or nothing.
    pub(in crate::cli) fn source_field(&self) -> String {
        match &self.source {
            Some(source) => format!("\"source\":{},", serde_json::Value::from(&**source)),
            None => String::new(),
        }
    }
}

/// It reads after the word "game": `3`, or `3 of club.pgn`.
impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.source {
            Some(source) => write!(f, "{} of {source}", self.number),
            None => write!(f, "{}", self.number),
        }
    }
}

pub(in crate::cli) struct Found<'a> {
    pub(in crate::cli) visit: Visit<'a>,
    pub(in crate::cli) hits: Vec<Hit>,
    /// The index of its source.
    pub(in crate::cli) source: usize,
    pub(super) source_name: Option<Arc<str>>,
    pub(super) is_everything: bool,
    pub(super) input: &'a Input,
}

/// The text of a block's selected games.
pub(in crate::cli) struct GameTexts {
    /// None if no game was selected.
    pub(in crate::cli) batch: Option<Batch>,
    pub(in crate::cli) reader: Reader,
    pub(in crate::cli) source: usize,
    source_name: Option<Arc<str>>,
}

impl Found<'_> {
    pub(in crate::cli) fn name(&self, hit: Hit) -> GameName {
        GameName { number: self.visit.block.extent.first + hit.index + 1, source: self.source_name.clone() }
    }

    /// Needs a scan that asked for text.
    pub(in crate::cli) fn into_texts(self) -> io::Result<GameTexts> {
        let reader = self.visit.reader();
        let batch = if self.is_everything {
            Some(self.visit.into_batch()?)
        } else if self.hits.is_empty() {
            None
        } else {
            let indexes: Vec<_> = self.hits.iter().map(|hit| hit.index).collect();
            Some(self.visit.into_batch_of(&indexes)?)
        };
        Ok(GameTexts { batch, reader, source: self.source, source_name: self.source_name })
    }

    /// Reads each selected game for `each`, and returns every problem.
    pub(in crate::cli) fn read(self, each: impl FnMut(GameName, &mut Reading)) -> io::Result<Vec<Problem>> {
        let input = self.input;
        self.into_texts()?.read(input, each)
    }
}

impl GameTexts {
    pub(super) fn read(
        mut self,
        input: &Input,
        mut each: impl FnMut(GameName, &mut Reading),
    ) -> io::Result<Vec<Problem>> {
        let mut problems = Vec::new();
        let Some(batch) = &self.batch else { return Ok(problems) };
        for piece in &batch.pieces {
            if piece.kind == PieceKind::Skipped {
                problems.extend(self.reader.skipped(batch, piece));
                input.note_unread_text(self.source);
                continue;
            }
            let reading = self.reader.read(batch, piece);
            problems.append(&mut reading.problems);
            if reading.refused {
                input.note_unread_text(self.source);
            }
            if let Some(copies) = input.copies.get() {
                copies.merge_into((self.source, piece.number - 1), &mut reading.game)?;
            }
            each(GameName { number: piece.number, source: self.source_name.clone() }, reading);
        }
        Ok(problems)
    }
}
