//! Which card comes next.
//!
//! Due cards come before new ones. New moves are shown a few at a time along a line, and then asked.
//! A line is followed for as long as it has cards, and a miss waits for a few other cards.

use std::collections::HashMap;

use super::{Deck, part::Stop};
use crate::rules::Play;

/// New moves that are shown before the first of them is asked.
const SHOWN_AT_ONCE: usize = 4;
/// Answers to other cards before a miss returns, where there are so many.
const ANSWERS_BEFORE_RETURN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    New,
    Shown,
    Due,
    /// With the count of the sitting's answers at that time.
    Missed {
        at: usize,
    },
    Done,
}

/// A card of this sitting.
#[derive(Clone, Debug)]
pub(super) struct Item {
    pub(super) part: usize,
    pub(super) stop: Stop,
    pub(super) stage: Stage,
    pub(super) is_new: bool,
    pub(super) was_missed: bool,
}

/// The position that the last step's right move left on the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Board {
    pub(super) part: usize,
    pub(super) stop: Stop,
    pub(super) was_shown: bool,
}

pub(super) struct Choice {
    pub(super) item: usize,
    /// Where the line on the board leads to it: the snapshot that it reaches, and the moves.
    pub(super) way: Option<(Stop, Vec<Play>)>,
}

impl Deck {
    pub(super) fn choose(&self, board: Option<Board>) -> Option<Choice> {
        let shown = self.items.iter().filter(|item| item.stage == Stage::Shown).count();
        let is_showing = board.is_some_and(|board| board.was_shown);
        if is_showing
            && shown < SHOWN_AT_ONCE
            && let Some(choice) = self.along_line(board, Stage::New)
        {
            return Some(choice);
        }
        if is_showing {
            return self.first(Stage::Shown);
        }
        self.along_line(board, Stage::Shown)
            .or_else(|| self.first(Stage::Shown))
            .or_else(|| self.along_line(board, Stage::Due))
            .or_else(|| self.oldest_miss(ANSWERS_BEFORE_RETURN))
            .or_else(|| self.first(Stage::Due))
            .or_else(|| self.along_line(board, Stage::New))
            .or_else(|| self.first(Stage::New))
            .or_else(|| self.oldest_miss(0))
    }

    fn first(&self, stage: Stage) -> Option<Choice> {
        let item = self.items.iter().position(|item| item.stage == stage)?;
        Some(Choice { item, way: None })
    }

    fn along_line(&self, board: Option<Board>, stage: Stage) -> Option<Choice> {
        let board = board?;
        let mut wanted = HashMap::new();
        for (index, item) in self.items.iter().enumerate() {
            if item.part == board.part && item.stage == stage {
                wanted.insert(item.stop.card, index);
            }
        }
        if wanted.is_empty() {
            return None;
        }
        let (stop, plays) = self.parts[board.part].onward(board.stop, |card| wanted.contains_key(&card))?;
        Some(Choice { item: *wanted.get(&stop.card)?, way: Some((stop, plays)) })
    }

    fn oldest_miss(&self, answers_since: usize) -> Option<Choice> {
        let misses = self.items.iter().enumerate().filter_map(|(index, item)| match item.stage {
            Stage::Missed { at } if at + answers_since <= self.answers => Some((at, index)),
            _ => None,
        });
        misses.min().map(|(_, item)| Choice { item, way: None })
    }
}
