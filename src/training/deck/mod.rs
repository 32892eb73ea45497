//! One sitting at the cards. It has no I/O, clock or engine: the time comes in as an argument, and
//! each answer hands back the record to log.

mod course;
mod judge;
mod order;
mod part;
mod plan;

#[cfg(test)]
mod tests;

use self::{
    course::next_move,
    order::{Approach, Choice, Queued, Stage},
    plan::{Planned, plan},
};
use super::{
    repertoire::Spot,
    schedule::{Agenda, AnswerRecord, Schedule},
};
use crate::store::answers::Answer;
use crate::{
    game::Game,
    order::OrderBy,
    store::{Folders, answers::Moment},
    text::counted,
};

pub(crate) use self::{
    course::{Course, CourseError, exercise_key},
    judge::{MoveCheck, RightMove, Step, StepKind},
    part::{Keeping, Options, Part},
    plan::Counts,
};

/// The most cards in one round of practice.
const PRACTICE_CARDS: usize = 50;

#[derive(Clone, Debug)]
pub(crate) struct Deck {
    parts: Vec<Part>,
    schedule: Schedule,
    items: Vec<Queued>,
    pub(super) current: Option<Step>,
    /// How many cards have been answered, repeats included.
    answers: usize,
    is_practice: bool,
    /// Where the answers go, and the name of the pupil who gives them.
    learner: Option<(Folders, Option<String>)>,
}

impl Deck {
    pub(crate) fn new(parts: Vec<Part>, schedule: Schedule, now: Moment) -> Self {
        let mut cards = plan(&parts, &schedule, now.day());
        cards.retain(|card| card.is_for_today || parts[card.part].only.is_some());
        let mut deck = Self {
            parts,
            schedule,
            items: Vec::new(),
            current: None,
            answers: 0,
            is_practice: false,
            learner: None,
        };
        deck.deal(cards);
        if deck.items.is_empty() && deck.parts.iter().any(|part| part.options.practice) {
            deck.practise(now);
        }
        deck
    }

    /// A sitting whose answers are kept.
    pub(crate) fn of_agenda(agenda: Agenda, now: Moment) -> Self {
        Self {
            learner: Some((agenda.folders, agenda.pupil)),
            ..Self::new(agenda.parts, agenda.schedule, now)
        }
    }

    pub(super) fn with_enrolment(&mut self, step: &Step, answer: Answer) -> Option<AnswerRecord> {
        let (folders, _) = self.learner.clone()?;
        Some(AnswerRecord { folders, answer, enrolment: self.parts[step.part].enrolment(step.spot.game) })
    }

    /// Starts afresh with the weakest of the cards that have been learned, due or not.
    pub(crate) fn practise(&mut self, now: Moment) {
        let cards = plan(&self.parts, &self.schedule, now.day()).into_iter().enumerate();
        let mut learned: Vec<_> =
            cards.filter_map(|(place, card)| Some((card.memory?.strength(now.day()), place, card))).collect();
        learned.order_by(|(a, ..), (b, ..)| a.total_cmp(b));
        learned.truncate(PRACTICE_CARDS);
        learned.order_by_key(|&(_, place, _)| place);
        self.is_practice = true;
        self.deal(learned.into_iter().map(|(.., card)| card).collect());
    }

    fn deal(&mut self, cards: Vec<Planned>) {
        self.items.clear();
        for card in cards {
            let is_new = card.memory.is_none();
            let stage = if is_new { Stage::New } else { Stage::Due };
            self.items.push(Queued { part: card.part, stop: card.stop, stage, is_new, was_missed: false });
        }
        self.advance(None);
    }

    fn advance(&mut self, arrival: Option<Approach>) {
        self.current = self.choose(arrival).and_then(|choice| self.step_for(choice));
    }

    fn step_for(&self, choice: Choice) -> Option<Step> {
        let item = &self.items[choice.item];
        let course = &self.parts[item.part].course;
        let spot = choice.way.map_or(item.stop.spot, |way| way.stop.spot);
        let game = &course.games()[spot.game];
        let mut step = Step {
            item: choice.item,
            part: item.part,
            card: item.stop.card,
            spot,
            position: game[spot.snapshot].position.clone(),
            kind: StepKind::Solve,
            lead_in: choice.way.map(|way| way.plies),
            right: Vec::new(),
            marked_as_bad: Vec::new(),
            is_repeat: item.was_missed,
            was_hinted: false,
        };
        if let Some(repertoire) = course.repertoire() {
            let mut moves: Vec<_> = repertoire.entries()[item.stop.card].moves.iter().collect();
            moves.order_by_key(|book_move| book_move.spots.iter().all(|own| own.game != spot.game));
            step.right = moves.into_iter().map(|book_move| course.right_move(book_move, spot.game)).collect();
            step.kind = if item.stage == Stage::New { StepKind::Learn } else { StepKind::Recall };
        } else {
            let (snapshot, play) = next_move(game, spot.snapshot)?;
            step.right.push(course.noted(play, Spot { snapshot, ..spot }));
            let tries = game[spot.snapshot].children().iter().skip(1);
            let bad = tries.filter(|&&id| matches!(game[id].notes().judgement(), Some(2 | 4)));
            step.marked_as_bad = bad.filter_map(|&id| game[id].played()).collect();
        }
        Some(step)
    }

    /// None once the sitting is over.
    pub(crate) fn step(&self) -> Option<&Step> {
        self.current.as_ref()
    }

    pub(crate) fn course(&self, step: &Step) -> &Course {
        &self.parts[step.part].course
    }

    /// The game of a step. It holds the answers, so only what leads up to the step may be shown.
    pub(crate) fn game(&self, step: &Step) -> &Game {
        &self.course(step).games()[step.spot.game]
    }

    fn done(&self) -> impl Iterator<Item = &Queued> {
        self.items.iter().filter(|item| item.stage == Stage::Done)
    }

    pub(crate) fn title(&self) -> String {
        let name = self.step().map_or("Training", |step| self.course(step).name());
        let practice = if self.is_practice { ", practice" } else { "" };
        let pupil = self.learner.as_ref().and_then(|(_, pupil)| pupil.as_ref());
        let pupil = pupil.map(|pupil| format!("{pupil}, ")).unwrap_or_default();
        format!("{pupil}{name}{practice}: {} of {} done", self.done().count(), self.items.len())
    }

    /// What the sitting came to, and what is left. It may be asked before the end.
    pub(crate) fn outcome(&self, now: Moment) -> String {
        let counts = Counts::of(&self.parts, &self.schedule, now);
        if counts.cards == 0 {
            return "There is no card to train there.".into();
        }
        let mut sentences = Vec::new();
        let right = self.done().filter(|item| !item.was_missed).count();
        let tried = right + self.items.iter().filter(|item| item.was_missed).count();
        if tried > 0 {
            sentences.push(format!("{right} of {} right at the first try.", counted(tried, "card")));
        }
        let learned = self.done().filter(|item| item.is_new).count();
        if learned > 0 {
            sentences.push(format!("{} learned.", counted(learned, "new card")));
        }
        match (tried, counts.for_today(), counts.next) {
            (0, ..) => sentences.push(format!("{}.", counts.headline())),
            (_, 0, Some(next)) => sentences.push(format!("That is all for today; next, {next}.")),
            (_, left, _) => sentences.push(format!("{} left for today.", counted(left, "card"))),
        }
        if counts.new > 0 && counts.new_today == 0 {
            sentences.push(format!("{} still to learn, beyond today's limit.", counted(counts.new, "card")));
        }
        sentences.join(" ")
    }
}
