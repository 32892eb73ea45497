//! When each card is due. Nothing is stored but the answers: FSRS replays them.

mod agenda;
mod enrolment;
mod fsrs;

#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    io,
};

use self::fsrs::MemoryState;
pub(crate) use self::{
    agenda::{Agenda, AgendaError, Choice, MOST_GAMES},
    enrolment::{AnswerRecord, Enrolment},
};
use crate::{
    rules::{Play, Position, Variant},
    store::{
        Folders,
        answers::{Answer, Day, Grade, Moment, log_path, read_log},
    },
    text::counted,
};

const LONGEST_INTERVAL: Day = 365;
/// A journey west can put the calendar back by this many days, with nothing wrong.
const TIME_ZONE_SLACK: Day = 1;

/// What the log knows a card by.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CardKey {
    position: String,
    moves: Vec<String>,
}

impl CardKey {
    pub(crate) fn new(position: &Position, right_moves: impl IntoIterator<Item = Play>) -> Self {
        let fen = position.fen();
        let without_counters = fen.rsplitn(3, ' ').last().unwrap_or_default();
        Self {
            position: match position.variant() {
                Variant::Standard | Variant::Chess960 => without_counters.to_owned(),
                variant => format!("{} {without_counters}", variant.uci_name()),
            },
            moves: right_moves.into_iter().map(|play| position.uci(play)).collect(),
        }
    }

    pub(super) fn checksum(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self)
    }

    pub(crate) fn answered(self, grade: Grade, moment: Moment) -> Answer {
        Answer { moment, position: self.position, moves: self.moves, grade }
    }
}

/// How well a card is known.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    state: MemoryState,
    /// The days of its first and last answer. An answer from the future has no day.
    first_day: Option<Day>,
    last_day: Option<Day>,
    was_missed_that_day: bool,
    last_grade: Grade,
    interval: Day,
}

impl Memory {
    /// How long until it is due: 0 if it is. A miss is due until it has been put right.
    pub(crate) fn days_until_due(&self, today: Day) -> Day {
        match self.last_day {
            Some(day) if self.last_grade != Grade::Missed => (day + self.interval - today).max(0),
            _ => 0,
        }
    }

    pub(crate) fn was_new_on(&self, day: Day) -> bool {
        self.first_day == Some(day)
    }

    /// The chance of recalling it tomorrow, which unlike today's differs among cards just answered.
    pub(crate) fn strength(&self, today: Day) -> f32 {
        let days = self.last_day.map_or(0, |day| (today - day).max(0)) + 1;
        self.state.chance_of_recall(days as f32)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule {
    by_position: HashMap<String, Vec<Answer>>,
    /// The day of the answer that was given last.
    last_day: Option<Day>,
    log_warnings: Vec<String>,
}

impl Schedule {
    pub(crate) fn load(folders: &Folders) -> io::Result<Self> {
        let log = read_log(folders)?;
        let mut schedule = Self::default();
        for answer in log.answers {
            schedule.add(answer);
        }
        let path = log_path(folders);
        if let Some(first) = log.damaged_lines.first() {
            let lines = counted(log.damaged_lines.len(), "damaged line");
            let warning = format!("{}:{first}: passed over {lines}; the other answers count", path.display());
            schedule.log_warnings.push(warning);
        }
        if log.newer_lines > 0 {
            let answers = counted(log.newer_lines, "answer");
            schedule
                .log_warnings
                .push(format!("{}: passed over {answers} from a newer plyback", path.display()));
        }
        Ok(schedule)
    }

    pub(crate) fn add(&mut self, mut answer: Answer) {
        self.last_day = Some(answer.moment.day());
        self.by_position.entry(std::mem::take(&mut answer.position)).or_default().push(answer);
    }

    /// What the user should know about the log.
    pub(crate) fn warnings(&self, now: Moment) -> Vec<String> {
        let mut warnings = self.log_warnings.clone();
        let days_ahead = self.last_day.map_or(0, |day| day - now.day());
        if days_ahead > TIME_ZONE_SLACK {
            warnings.push(format!(
                "Your last answer is dated {days_ahead} days from now. Check the clock: answers from the \
                 future put no card off"
            ));
        }
        warnings
    }

    /// None for a new card. An answer counts for as long as one of its moves is still right.
    pub(crate) fn memory(&self, card: &CardKey, today: Day) -> Option<Memory> {
        let mut memory = None;
        for answer in self.by_position.get(&card.position)? {
            if answer.moves.iter().any(|uci| card.moves.contains(uci)) {
                let day = Some(answer.moment.day()).filter(|&day| day <= today + TIME_ZONE_SLACK);
                memory = Some(Self::after(memory, answer.grade, day));
            }
        }
        memory
    }

    /// The memory after one more answer.
    ///
    /// A clock that was wrong must neither hide a card for years nor undo what was learned. So an
    /// answer from the future only shows that the card has been seen, and one from before the last
    /// counts as given on the day of the last.
    fn after(memory: Option<Memory>, grade: Grade, day: Option<Day>) -> Memory {
        if let (Some(unchanged), None) = (memory, day) {
            return unchanged;
        }
        let previous_day = memory.and_then(|memory| memory.last_day);
        let last_day = day.max(previous_day);
        let is_missed = grade != Grade::Right;
        // Within a day, only the first answer and the first miss say anything new.
        if let Some(memory) = memory
            && last_day == previous_day
            && (memory.was_missed_that_day || !is_missed)
        {
            return Memory { last_grade: grade, ..memory };
        }
        let elapsed = last_day.zip(previous_day).map_or(0, |(last, previous)| last - previous);
        let state = match memory {
            Some(memory) => memory.state.after(grade, elapsed as f32),
            None => MemoryState::first(grade),
        };
        Memory {
            state,
            first_day: memory.map_or(day, |memory| memory.first_day),
            last_day,
            was_missed_that_day: is_missed,
            last_grade: grade,
            interval: (state.stability.round() as Day).clamp(1, LONGEST_INTERVAL),
        }
    }
}
