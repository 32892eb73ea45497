//! The tactics that the player's errors most often allow, and most often miss.

use std::cmp::Reverse;

use super::{
    OPPONENTS, PLAYER, ReportDraft,
    accuracy::{Studied, chance_of_worse},
    findings::{Area, Suspicion},
};
use crate::{
    document::{Row, Section, Shape, Value},
    library::Match,
    order::OrderBy,
    review::{ErrorMotifs, Motif, theme_in_words},
    text::counted,
};

/// One of the two ways in which an error has a motif.
struct Way {
    /// Also the key of its section.
    verb: &'static str,
    title: &'static str,
    motifs: fn(&ErrorMotifs) -> &[Motif],
}

const WAYS: [Way; 2] = [
    Way { verb: "allowed", title: "Tactics allowed", motifs: |error| &error.allowed },
    Way { verb: "missed", title: "Tactics missed", motifs: |error| &error.missed },
];

fn in_words(motif: Motif) -> String {
    let words = theme_in_words(motif.name());
    if motif == Motif::MateIn5 { words + " or more" } else { words }
}

struct Tally {
    motif: Motif,
    /// The player's errors that have it.
    places: Vec<Match>,
    /// How many each game has: the player's, and the opponent's.
    own: Vec<usize>,
    theirs: Vec<usize>,
}

impl Tally {
    fn opponents(&self) -> usize {
        self.theirs.iter().sum()
    }

    /// That the player has more of these than `others` counts, game by game.
    fn chance_of_more_than(&self, others: &[usize]) -> Option<f64> {
        let chance =
            chance_of_worse(self.own.iter().zip(others).map(|(&own, &other)| own as f64 - other as f64))?;
        Some(if self.places.len() > others.iter().sum() { chance } else { 1.0 })
    }

    fn counts(&self) -> String {
        let games = self.own.iter().filter(|&&count| count > 0).count();
        let times = counted(self.places.len(), "time");
        format!("{times} in {games} of {}", counted(self.own.len(), "reviewed game"))
    }

    fn suspicion(&self, way: &Way, chance: f64, sentence: String) -> Suspicion {
        let games = self.places.clone();
        Suspicion { kind: Area::Review, topic: way.verb, chance, sentence, telling: games.clone(), games }
    }
}

/// The player's commonest first.
fn tallies(games: &[Studied], way: &Way) -> Vec<Tally> {
    let mut tallies: Vec<Tally> = Vec::new();
    for (index, studied) in games.iter().enumerate() {
        for judged in &studied.review.moves {
            for &motif in (way.motifs)(&judged.motifs) {
                let place = tallies.iter().position(|tally| tally.motif == motif).unwrap_or(tallies.len());
                if place == tallies.len() {
                    let none = vec![0; games.len()];
                    tallies.push(Tally { motif, places: Vec::new(), own: none.clone(), theirs: none });
                }
                let tally = &mut tallies[place];
                if judged.mover == studied.game.color {
                    tally.own[index] += 1;
                    tally.places.push(studied.game.at_ply(judged.ply));
                } else {
                    tally.theirs[index] += 1;
                }
            }
        }
    }
    tallies.order_by_key(|tally| Reverse(tally.places.len()));
    tallies
}

/// That one motif is commoner than every other, which shows what to practise even where the
/// opponents are no better. Any of them might have come out first, and the chance allows for that.
fn suspect_commonest(tallies: &[Tally], way: &Way) -> Option<Suspicion> {
    let [first, second, ..] = tallies else { return None };
    let against_second = first.chance_of_more_than(&second.own)?;
    let against_others = tallies[2..].iter().filter_map(|other| first.chance_of_more_than(&other.own));
    let chance = against_others.fold(against_second, f64::max) * tallies.len() as f64;
    let sentence = format!(
        "The tactic most often {} is the {}: {} (the opponents: {}). Next is the {}, with {}.",
        way.verb,
        in_words(first.motif),
        first.counts(),
        first.opponents(),
        in_words(second.motif),
        second.places.len(),
    );
    Some(first.suspicion(way, chance, sentence))
}

pub(super) fn add(draft: &mut ReportDraft, games: &[Studied]) {
    for way in &WAYS {
        let mut section = Section::new(way.verb, way.title, &[PLAYER, OPPONENTS]);
        section.note = "By mistakes and blunders.".into();
        section.shape = Shape::Ranked;
        let tallies = tallies(games, way);
        for tally in &tallies {
            let words = in_words(tally.motif);
            if let Some(chance) = tally.chance_of_more_than(&tally.theirs) {
                let opponents = counted(tally.opponents(), "time");
                let sentence = format!(
                    "The {words} was {} {}; by the opponents, {opponents}.",
                    way.verb,
                    tally.counts()
                );
                draft.suspicions.push(tally.suspicion(way, chance, sentence));
            }
            let values = vec![Value::Count(tally.places.len()), Value::Count(tally.opponents())];
            section.rows.push(Row::new(words, values, tally.places.clone()));
        }
        draft.suspicions.extend(suspect_commonest(&tallies, way));
        draft.add(section);
    }
}
