//! Which card comes next.
//!
//! Due cards come before new ones. New moves are shown a few at a time along a line, and then asked.
//! A line is followed for as long as it has cards, and a miss waits for a few other cards.

use std::collections::HashMap;

use super::{
    Deck,
    part::{Stop, Way},
};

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
pub(super) struct Queued {
    pub(super) part: usize,
    pub(super) stop: Stop,
    pub(super) stage: Stage,
    pub(super) is_new: bool,
    pub(super) was_missed: bool,
}

/// The position that the last step's right move left on the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Approach {
    pub(super) part: usize,
    pub(super) stop: Stop,
    pub(super) was_shown: bool,
}

pub(super) struct Choice {
    pub(super) item: usize,
    /// None unless the line on the board leads to it.
    pub(super) way: Option<Way>,
}

impl Deck {
    pub(super) fn choose(&self, arrival: Option<Approach>) -> Option<Choice> {
        let shown = self.items.iter().filter(|item| item.stage == Stage::Shown).count();
        let is_showing = arrival.is_some_and(|arrival| arrival.was_shown);
        if is_showing
            && shown < SHOWN_AT_ONCE
            && let Some(choice) = self.along_line(arrival, Stage::New)
        {
            return Some(choice);
        }
        if is_showing {
            return self.first(Stage::Shown);
        }
        self.along_line(arrival, Stage::Shown)
            .or_else(|| self.first(Stage::Shown))
            .or_else(|| self.along_line(arrival, Stage::Due))
            .or_else(|| self.oldest_miss(ANSWERS_BEFORE_RETURN))
            .or_else(|| self.first(Stage::Due))
            .or_else(|| self.along_line(arrival, Stage::New))
            .or_else(|| self.first(Stage::New))
            .or_else(|| self.oldest_miss(0))
    }

    fn first(&self, stage: Stage) -> Option<Choice> {
        let item = self.items.iter().position(|item| item.stage == stage)?;
        Some(Choice { item, way: None })
    }

    fn along_line(&self, arrival: Option<Approach>, stage: Stage) -> Option<Choice> {
        let arrival = arrival?;
        let mut wanted = HashMap::new();
        for (index, item) in self.items.iter().enumerate() {
            if item.part == arrival.part && item.stage == stage {
                wanted.insert(item.stop.card, index);
            }
        }
        if wanted.is_empty() {
            return None;
        }
        let way = self.parts[arrival.part].onward(arrival.stop, |card| wanted.contains_key(&card))?;
        Some(Choice { item: *wanted.get(&way.stop.card)?, way: Some(way) })
    }

    fn oldest_miss(&self, answers_since: usize) -> Option<Choice> {
        let misses = self.items.iter().enumerate().filter_map(|(index, item)| match item.stage {
            Stage::Missed { at } if at + answers_since <= self.answers => Some((at, index)),
            _ => None,
        });
        misses.min().map(|(_, item)| Choice { item, way: None })
    }
}
