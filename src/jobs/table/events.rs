//! What a table needs of each game, and which games make one event.

use std::collections::HashMap;

use arrayvec::ArrayVec;
use shakmaty::{ByColor, Color, KnownOutcome};

use crate::{
    game::{Date, Game},
    library::{Match, Round},
    order::OrderBy,
    pgn::forfeit,
    rules::color_name,
    text::folded,
};

/// A league rests for months, but an event of the same name after a longer gap is next year's.
const LONGEST_REST_SECONDS: i64 = 200 * 86_400;

const LANDMARKS: usize = 16;
const PLIES_BETWEEN_LANDMARKS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scored {
    Played(KnownOutcome),
    /// With the winner, unless neither came.
    Forfeited(Option<Color>),
    Unfinished,
}

pub(super) struct Pairing {
    pub(super) at: Match,
    event: String,
    pub(super) names: ByColor<String>,
    pub(super) ratings: ByColor<Option<u16>>,
    pub(super) round: Option<Round>,
    began: Option<(Date, Option<u32>)>,
    pub(super) scored: Scored,
    /// Checksums of some of its positions, by which its other versions are known.
    landmarks: ArrayVec<u16, LANDMARKS>,
}

impl Pairing {
    pub(super) fn of(at: Match, game: &Game) -> Self {
        let tags = &game.tags;
        let termination = tags.known("Termination").unwrap_or_default().to_lowercase();
        // A sign such as `+/-` is kept there in brackets.
        let is_unplayed = ["forfeit", "unplayed", "default"].iter().any(|word| termination.starts_with(word))
            || termination.split(['(', ')']).any(|sign| forfeit(sign).is_some());
        let scored = match game.result().known() {
            Some(KnownOutcome::Decisive { winner }) if is_unplayed => Scored::Forfeited(Some(winner)),
            Some(outcome) => Scored::Played(outcome),
            None if is_unplayed || tags.get("Result").and_then(forfeit).is_some() => Scored::Forfeited(None),
            None => Scored::Unfinished,
        };
        Self {
            at,
            event: tags.known("Event").unwrap_or("No event").trim().into(),
            names: ByColor::new_with(|side| tags.get(color_name(side)).unwrap_or_default().trim().into()),
            ratings: ByColor::new_with(|side| tags.rating(side)),
            round: Round::of(tags),
            began: tags.began(),
            scored,
            landmarks: game
                .main_line()
                .skip(1)
                .step_by(PLIES_BETWEEN_LANDMARKS)
                .take(LANDMARKS)
                .map(|id| game[id].position.key() as u16)
                .collect(),
        }
    }

    /// None for a game that is not finished.
    pub(super) fn points(&self, side: Color) -> Option<f64> {
        match self.scored {
            Scored::Played(outcome) => Some(outcome.winner().map_or(0.5, |winner| f64::from(winner == side))),
            Scored::Forfeited(winner) => Some(f64::from(winner == Some(side))),
            Scored::Unfinished => None,
        }
    }

    pub(super) fn has_moves(&self) -> bool {
        !self.landmarks.is_empty()
    }

    /// Whether a game of the same players, colours and round is this one, cut short or with its result corrected.
    /// Many files give every game one round, so the day and the moves must agree too.
    pub(super) fn is_version_of(&self, other: &Self) -> bool {
        let is_other_time =
            self.began.zip(other.began).is_some_and(|((day, second), (other_day, other_second))| {
                day.contradicts(other_day)
                    || second.zip(other_second).is_some_and(|(one, other)| one != other)
            });
        let is_unfinished = [self, other].iter().any(|game| game.scored == Scored::Unfinished);
        let has_moves = is_unfinished || (self.has_moves() && other.has_moves());
        !is_other_time
            && has_moves
            && self.landmarks.iter().zip(&other.landmarks).all(|(one, other)| one == other)
    }

    fn day(&self) -> Option<i64> {
        let (date, _) = self.began?;
        Date { month: date.month.or(Some(1)), day: date.day.or(Some(1)), ..date }.start_in_seconds()
    }

    fn has_month(&self) -> bool {
        self.began.is_some_and(|(date, _)| date.month.is_some())
    }
}

/// Where nearly all games have their moves, a win without any was not played.
fn find_forfeits(pairings: &mut [Pairing]) {
    if 2 * pairings.iter().filter(|pairing| pairing.has_moves()).count() < pairings.len() {
        return;
    }
    for pairing in pairings.iter_mut().filter(|pairing| !pairing.has_moves()) {
        if let Scored::Played(KnownOutcome::Decisive { winner }) = pairing.scored {
            pairing.scored = Scored::Forfeited(Some(winner));
        }
    }
}

/// Parts the games of one name where they rest for long. Games without a date go with the first part.
fn editions(mut pairings: Vec<Pairing>) -> Vec<Vec<Pairing>> {
    pairings.order_by_key(Pairing::day);
    let is_next_edition = |one: &Pairing, next: &Pairing| match (one.day(), next.day()) {
        (Some(first), Some(second)) if one.has_month() && next.has_month() => {
            second - first > LONGEST_REST_SECONDS
        }
        _ => one.began.zip(next.began).is_some_and(|((first, _), (second, _))| first.year != second.year),
    };
    let mut editions: Vec<Vec<Pairing>> = Vec::new();
    for pairing in pairings {
        match editions
            .last_mut()
            .filter(|games| games.last().is_some_and(|last| !is_next_edition(last, &pairing)))
        {
            Some(games) => games.push(pairing),
            None => editions.push(vec![pairing]),
        }
    }
    editions
}

/// Each event's name and games. Where a name is that of several events, each gets its year.
pub(super) fn into_events(pairings: Vec<Pairing>) -> Vec<(String, Vec<Pairing>)> {
    let (mut by_name, mut places) = (Vec::<Vec<Pairing>>::new(), HashMap::new());
    for pairing in pairings {
        let place = *places.entry(folded(&pairing.event)).or_insert(by_name.len());
        by_name.resize_with(by_name.len().max(place + 1), Vec::new);
        by_name[place].push(pairing);
    }
    let mut events = Vec::new();
    for editions in by_name.into_iter().map(editions) {
        let is_repeated = editions.len() > 1;
        for mut games in editions {
            find_forfeits(&mut games);
            let year = games
                .iter()
                .find_map(|game| game.began)
                .filter(|_| is_repeated)
                .map(|(date, _)| format!(" ({})", date.year));
            events.push((format!("{}{}", games[0].event, year.unwrap_or_default()), games));
        }
    }
    events
}
