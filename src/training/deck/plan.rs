//! Which cards a day brings.

use std::{collections::HashSet, fmt};

use serde::Serialize;

use super::{Part, part::Stop};
use crate::{
    store::answers::{Day, Moment},
    text::counted,
    training::schedule::{Memory, Schedule},
};

/// A card that the options allow.
pub(super) struct Planned {
    pub(super) part: usize,
    pub(super) stop: Stop,
    /// None for a new card.
    pub(super) memory: Option<Memory>,
    /// It is due, or new and within the day's limit.
    pub(super) is_for_today: bool,
}

/// The cards of all parts in their order. One that two files share comes once.
pub(super) fn plan(parts: &[Part], schedule: &Schedule, today: Day) -> Vec<Planned> {
    let mut planned = Vec::new();
    let mut seen = HashSet::new();
    for (index, part) in parts.iter().enumerate() {
        let keys = &part.course.keys;
        let memories: Vec<_> = keys.iter().map(|key| schedule.memory(key.as_ref()?, today)).collect();
        let begun_today = memories.iter().flatten().filter(|memory| memory.was_new_on(today)).count();
        let mut new_left = part.options.new_per_day.saturating_sub(begun_today);
        for stop in part.stops().into_iter().filter(|stop| seen.insert(&keys[stop.card])) {
            let memory = memories[stop.card];
            let is_for_today = match memory {
                Some(memory) => memory.days_until_due(today) == 0,
                None => new_left > 0,
            };
            if memory.is_none() {
                new_left = new_left.saturating_sub(1);
            }
            planned.push(Planned { part: index, stop, memory, is_for_today });
        }
    }
    planned
}

/// The first day after today on which cards are due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Upcoming {
    pub(crate) in_days: Day,
    pub(crate) cards: usize,
}

impl fmt::Display for Upcoming {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cards = counted(self.cards, "card");
        match self.in_days {
            1 => write!(f, "{cards} tomorrow"),
            days => write!(f, "{cards} in {days} days"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Counts {
    pub(crate) cards: usize,
    /// Those never answered.
    pub(crate) new: usize,
    pub(crate) due: usize,
    /// The new cards that today's limit still allows.
    pub(crate) new_today: usize,
    pub(crate) next: Option<Upcoming>,
}

impl Counts {
    pub(crate) fn of(parts: &[Part], schedule: &Schedule, now: Moment) -> Self {
        let not_held = parts.iter().map(|part| part.cards_not_held).sum();
        let mut counts = Self { cards: not_held, new: not_held, ..Self::default() };
        let mut waits = Vec::new();
        for card in plan(parts, schedule, now.day()) {
            counts.cards += 1;
            match card.memory {
                Some(_) if card.is_for_today => counts.due += 1,
                Some(memory) => waits.push(memory.days_until_due(now.day())),
                None => {
                    counts.new += 1;
                    counts.new_today += usize::from(card.is_for_today);
                }
            }
        }
        if let Some(&in_days) = waits.iter().min() {
            counts.next =
                Some(Upcoming { in_days, cards: waits.iter().filter(|&&wait| wait == in_days).count() });
        }
        counts
    }

    /// The cards that are due, and the new ones within the day's limit.
    pub(crate) fn for_today(&self) -> usize {
        self.due + self.new_today
    }

    pub(crate) fn headline(&self) -> String {
        let due = counted(self.due, "card");
        match (self.due, self.new_today, self.next) {
            (0, 0, None) => "Nothing is due today".into(),
            (0, 0, Some(next)) => format!("Nothing is due today; {next}"),
            (0, new, _) => format!("{} to learn today", counted(new, "new card")),
            (_, 0, _) => format!("{due} due today"),
            (_, new, _) => format!("{due} due today, and {new} new"),
        }
    }
}
