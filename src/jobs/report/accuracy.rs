//! What the reviewed games show, each figure beside that of the opponents.
//!
//! The moves of one game hang together, so every test here counts games and never moves.

use std::ops::Range;

use shakmaty::Color;

use super::{
    OPPONENTS, PLAYER, Played, ReportDraft,
    chance::Chance,
    clock::TIME_TROUBLE,
    findings::{Area, FEWEST_GAMES, Suspicion},
    in_percent, mean,
    results::Scoreline,
    reviewed::{JudgedMove, Phase, Reviewed},
};
use crate::{
    document::{Column, Row, Section, Value, column},
    library::Match,
    text::counted,
};

const MOVE_COLUMNS: &[Column] = &[column("moves", "Moves"), PLAYER, OPPONENTS];
const PHASES: [(Phase, &str); 3] =
    [(Phase::Opening, "Opening"), (Phase::Middlegame, "Middlegame"), (Phase::Endgame, "Endgame")];
const TIMES_LEFT: [(&str, Range<f64>); 4] = [
    ("Over half", 0.5..f64::INFINITY),
    ("A quarter to half", 0.25..0.5),
    ("A tenth to a quarter", TIME_TROUBLE..0.25),
    ("Under a tenth", 0.0..TIME_TROUBLE),
];

/// A game with its review.
#[derive(Clone, Copy)]
pub(super) struct Studied<'a> {
    pub(super) game: &'a Played,
    pub(super) review: &'a Reviewed,
}

impl<'a> Studied<'a> {
    pub(super) fn moves_of(self, side: Color) -> impl Iterator<Item = &'a JudgedMove> + Clone {
        self.review.moves.iter().filter(move |judged| judged.mover == side)
    }
}

/// The sign test, over each game's amount by which something is worse. None for too few games.
pub(super) fn chance_of_worse(differences: impl IntoIterator<Item = f64>) -> Option<f64> {
    let differences: Vec<_> = differences.into_iter().filter(|difference| *difference != 0.0).collect();
    let games = differences.len();
    let worse = differences.iter().filter(|&&difference| difference > 0.0).count();
    (games >= FEWEST_GAMES).then(|| Chance::new(games).of_so_many_worse(worse, games - worse))
}

/// Adds the row for some of the moves, and suspects that the opponents play them better.
fn compare_moves(
    draft: &mut ReportDraft,
    section: &mut Section,
    games: &[Studied],
    (label, opening_words): (&str, String),
    is_counted: impl Fn(&Played, &JudgedMove) -> bool,
) {
    let mut own = Vec::new();
    let mut theirs = Vec::new();
    let mut differences = Vec::new();
    let mut places = Vec::new();
    let mut errors = Vec::new();
    for studied in games {
        let game = studied.game;
        let moves_of = |side| studied.moves_of(side).filter(|judged| is_counted(game, judged));
        let accuracies = |side| moves_of(side).map(|judged| judged.accuracy);
        own.extend(accuracies(game.color));
        theirs.extend(accuracies(!game.color));
        differences
            .extend(mean(accuracies(!game.color)).zip(mean(accuracies(game.color))).map(|(a, b)| a - b));
        if let Some(worst) = moves_of(game.color).min_by(|a, b| a.accuracy.total_cmp(&b.accuracy)) {
            places.push(game.at_ply(worst.ply));
            errors.extend(worst.is_error.then(|| game.at_ply(worst.ply)));
        }
    }
    let moves = own.len();
    let (own, theirs) = (mean(own), mean(theirs));
    if moves == 0 {
        return;
    }
    let values = vec![Value::Count(moves), Value::percent(own), Value::percent(theirs)];
    section.rows.push(Row::new(label, values, places.clone()));
    let Some(chance) = chance_of_worse(differences.iter().copied()) else { return };
    let sentence = format!(
        "{opening_words}, accuracy is {} against the opponents' {}. It was the lower in {} of {}.",
        Value::percent(own),
        Value::percent(theirs),
        differences.iter().filter(|&&difference| difference > 0.0).count(),
        counted(differences.len(), "game"),
    );
    let chance = if own < theirs { chance } else { 1.0 };
    let topic = section.key;
    let suspicion = Suspicion { kind: Area::Review, topic, chance, sentence, games: places, telling: errors };
    draft.suspicions.push(suspicion);
}

fn add_phases(draft: &mut ReportDraft, games: &[Studied]) {
    let mut section = Section::new("phases", "Accuracy by phase", MOVE_COLUMNS);
    section.note = "The average over the moves. Each game opens at its worst one.".into();
    for (phase, name) in PHASES {
        let words = (name, format!("In the {}", name.to_lowercase()));
        compare_moves(draft, &mut section, games, words, |_, judged| judged.phase == phase);
    }
    draft.add(section);
}

fn add_times_left(draft: &mut ReportDraft, games: &[Studied]) {
    let mut section = Section::new("time_pressure", "Accuracy by time left", MOVE_COLUMNS);
    for (name, shares) in TIMES_LEFT {
        let words = (name, format!("With {} of the time left", name.to_lowercase()));
        // What counts is the clock as the move began, which is that after the mover's last.
        let time_before = |game: &Played, ply: usize| game.time_left(if ply > 2 { ply - 2 } else { ply });
        compare_moves(draft, &mut section, games, words, |game, judged| {
            time_before(game, judged.ply).is_some_and(|left| shares.contains(&left))
        });
    }
    draft.add(section);
}

/// An opportunity to do well, and whether a side did.
struct Opportunity {
    at: Match,
    was_taken: bool,
}

/// A side's opportunities of one kind in a game.
type Opportunities = fn(Studied, Color) -> Vec<Opportunity>;

const SKILLS: [(&str, Opportunities); 4] = [
    ("Conversion", winning_positions),
    ("Resourcefulness", losing_positions),
    ("Awareness", |studied, side| replies_to_errors(studied, !side, |reply| !reply.is_error)),
    ("Luck", |studied, side| replies_to_errors(studied, side, |reply| reply.is_error)),
];

fn winning_positions(studied: Studied, side: Color) -> Vec<Opportunity> {
    let Some((ply, result)) = studied.review.winning_from[side].zip(studied.game.result) else {
        return Vec::new();
    };
    vec![Opportunity { at: studied.game.at_ply(ply), was_taken: result.winner() == Some(side) }]
}

fn losing_positions(studied: Studied, side: Color) -> Vec<Opportunity> {
    let theirs = winning_positions(studied, !side).into_iter();
    theirs.map(|opportunity| Opportunity { was_taken: !opportunity.was_taken, ..opportunity }).collect()
}

fn replies_to_errors(studied: Studied, erring: Color, is_taken: fn(&JudgedMove) -> bool) -> Vec<Opportunity> {
    let pairs = studied.review.moves.windows(2).filter(|pair| pair[0].mover == erring && pair[0].is_error);
    pairs
        .map(|pair| Opportunity { at: studied.game.at_ply(pair[0].ply), was_taken: is_taken(&pair[1]) })
        .collect()
}

fn opportunities(games: &[Studied], of: Opportunities, side: fn(&Played) -> Color) -> Vec<Opportunity> {
    games.iter().flat_map(|&studied| of(studied, side(studied.game))).collect()
}

fn share_taken(opportunities: &[Opportunity]) -> Option<f64> {
    mean(opportunities.iter().map(|opportunity| f64::from(opportunity.was_taken)))
}

fn as_score(opportunities: &[Opportunity]) -> Scoreline {
    let wins = opportunities.iter().filter(|opportunity| opportunity.was_taken).count();
    Scoreline { games: opportunities.len(), wins, draws: 0, losses: opportunities.len() - wins }
}

/// One side's conversion is what the other's resourcefulness leaves, so this one test covers both.
/// It leaves out the games in which both were winning, since those would count twice.
fn suspect_conversion(games: &[Studied]) -> Option<Suspicion> {
    let mut one_sided = games.to_vec();
    one_sided.retain(|studied| studied.review.winning_from.iter().any(Option::is_none));
    let mut tested = opportunities(&one_sided, winning_positions, |game| game.color);
    let part = as_score(&tested);
    tested.extend(opportunities(&one_sided, winning_positions, |game| !game.color));
    if part.games.min(tested.len() - part.games) < FEWEST_GAMES {
        return None;
    }
    let own = opportunities(games, winning_positions, |game| game.color);
    let theirs = share_taken(&opportunities(games, winning_positions, |game| !game.color));
    let chance = Chance::new(tested.len()).of_so_few_points(part, as_score(&tested));
    Some(Suspicion {
        kind: Area::Review,
        topic: "skills",
        chance: if share_taken(&own) < theirs { chance } else { 1.0 },
        sentence: format!(
            "Of {}, {} were won; the opponents won {} of theirs.",
            counted(own.len(), "winning position"),
            in_percent(share_taken(&own)),
            in_percent(theirs),
        ),
        games: own.iter().map(|opportunity| opportunity.at).collect(),
        telling: own
            .iter()
            .filter(|opportunity| !opportunity.was_taken)
            .map(|opportunity| opportunity.at)
            .collect(),
    })
}

fn add_skills(draft: &mut ReportDraft, games: &[Studied]) {
    const COLUMNS: &[Column] = &[column("cases", "Cases"), PLAYER, OPPONENTS];
    let mut section = Section::new("skills", "In the reviewed games", COLUMNS);
    section.note =
        "Conversion: winning positions won. Resourcefulness: losing ones not lost. Awareness: the \
                    other side's errors not answered with one. Luck: own errors that were."
            .into();
    let accuracy = |side: fn(&Played) -> Color| {
        Value::percent(mean(games.iter().filter_map(|studied| studied.review.accuracy[side(studied.game)])))
    };
    let values = vec![Value::Count(games.len()), accuracy(|game| game.color), accuracy(|game| !game.color)];
    section.rows.push(Row::new(
        "Game accuracy",
        values,
        games.iter().map(|studied| studied.game.at).collect(),
    ));
    for (name, of) in SKILLS {
        let own = opportunities(games, of, |game| game.color);
        let theirs = opportunities(games, of, |game| !game.color);
        let values = vec![
            Value::Count(own.len()),
            Value::percent(share_taken(&own)),
            Value::percent(share_taken(&theirs)),
        ];
        section.rows.push(Row::new(name, values, own.iter().map(|opportunity| opportunity.at).collect()));
    }
    draft.suspicions.extend(suspect_conversion(games));
    draft.add(section);
}

pub(super) fn add(draft: &mut ReportDraft, games: &[&Played]) {
    let games: Vec<_> =
        games.iter().filter_map(|&game| Some(Studied { game, review: game.review.as_ref()? })).collect();
    if games.is_empty() {
        return;
    }
    add_skills(draft, &games);
    add_phases(draft, &games);
    add_times_left(draft, &games);
    super::motifs::add(draft, &games);
}
