//! The standings and the cross-table of each event.

mod events;
mod grid;

use std::collections::HashMap;

use serde::Serialize;
use shakmaty::Color;

use self::events::{Pairing, Scored, into_events};
use super::JobError;
use crate::{
    library::{Library, Match, ReadGame, Round, Selection, Spelling, fullest_spellings, performance_over},
    order::OrderBy,
    task::Task,
    text::{counted, folded},
};

pub(crate) use self::grid::Cell;

#[derive(Clone, Serialize)]
pub(crate) struct Standings {
    pub(crate) event: String,
    /// The leader first.
    pub(crate) players: Vec<Entrant>,
    /// What is counted apart, in sentences.
    pub(crate) notes: Vec<String>,
    /// The opponents' places in an all-play-all, and else the rounds.
    #[serde(skip)]
    pub(crate) columns: Vec<String>,
}

#[derive(Clone, Default, Serialize)]
pub(crate) struct Entrant {
    pub(crate) name: String,
    /// Those with a result, forfeits too.
    pub(crate) games: usize,
    pub(crate) points: f64,
    /// Over the games that were played.
    pub(crate) performance: Option<u16>,
    pub(crate) rating: Option<u16>,
    /// One for each column.
    #[serde(skip)]
    pub(crate) cells: Vec<Cell>,
}

/// One game from one player's side.
#[derive(Clone, Copy)]
struct Outing<'a> {
    pairing: &'a Pairing,
    side: Color,
    /// An index into the event's players. None for a bye, and for an opponent without a name.
    opponent: Option<usize>,
}

impl Outing<'_> {
    fn points(self) -> Option<f64> {
        self.pairing.points(self.side)
    }
}

/// Of two players' games in one round, so many of the latest are searched for another version.
const VERSIONS_SEARCHED: usize = 50;

fn is_nobody(name: &str) -> bool {
    !name.contains(char::is_alphanumeric)
        || matches!(&*folded(name), "bye" | "spielfrei" | "libre" | "exempt")
}

/// Each player's fullest name and games. A game that the file has in two versions counts once, and
/// `corrected` counts those whose results differ.
fn outings_by_player<'a>(pairings: &'a [Pairing], corrected: &mut usize) -> Vec<(String, Vec<Outing<'a>>)> {
    let mut games = HashMap::<&str, usize>::new();
    for name in pairings.iter().flat_map(|pairing| &pairing.names).filter(|name| !is_nobody(name)) {
        *games.entry(name).or_default() += 1;
    }
    let mut spellings: Vec<_> =
        games.into_iter().map(|(name, games)| Spelling { name: name.into(), games }).collect();
    spellings.order_by_key(|spelling| spelling.name.clone());
    let fullest = fullest_spellings(spellings);
    let (mut players, mut places) = (Vec::<(String, Vec<Outing>)>::new(), HashMap::new());
    let mut met = HashMap::<_, Vec<usize>>::new();
    let mut counted: Vec<(&Pairing, [Option<usize>; 2])> = Vec::new();
    for pairing in pairings {
        let indexes = [Color::White, Color::Black].map(|side| {
            let name = Some(&pairing.names[side]).filter(|name| !is_nobody(name))?;
            let name = fullest.get(name).unwrap_or(name);
            Some(*places.entry(name).or_insert_with(|| {
                players.push((name.clone(), Vec::new()));
                players.len() - 1
            }))
        });
        let round = pairing.round.and_then(Round::numbers);
        let earlier = met.entry((indexes, round)).or_default();
        let mut latest = earlier.iter().rev().take(if round.is_some() { VERSIONS_SEARCHED } else { 0 });
        match latest.find(|&&place| counted[place].0.is_version_of(pairing)) {
            Some(_) if pairing.scored == Scored::Unfinished => {}
            Some(&place) => {
                let known = std::mem::replace(&mut counted[place].0, pairing).scored;
                *corrected += usize::from(known != Scored::Unfinished && known != pairing.scored);
            }
            None => {
                earlier.push(counted.len());
                counted.push((pairing, indexes));
            }
        }
    }
    for (pairing, [white, black]) in counted {
        for (side, own, opponent) in [(Color::White, white, black), (Color::Black, black, white)] {
            own.into_iter().for_each(|own| players[own].1.push(Outing { pairing, side, opponent }));
        }
    }
    players
}

fn entrant(name: &str, outings: &[Outing]) -> Entrant {
    let played = outings.iter().filter(|outing| matches!(outing.pairing.scored, Scored::Played(_)));
    let rated =
        played.filter_map(|outing| Some((outing.pairing.ratings[!outing.side]?.into(), outing.points()?)));
    let scored = outings.iter().filter_map(|outing| outing.points());
    Entrant {
        name: name.into(),
        games: scored.clone().count(),
        points: scored.fold(0.0, |sum, points| sum + points),
        performance: performance_over(rated),
        rating: outings.iter().find_map(|outing| outing.pairing.ratings[outing.side]),
        cells: Vec::new(),
    }
}

fn standings(event: String, pairings: &[Pairing]) -> Standings {
    let mut corrected = 0;
    let outings = outings_by_player(pairings, &mut corrected);
    let entrants: Vec<Entrant> = outings.iter().map(|(name, outings)| entrant(name, outings)).collect();
    // Ties go by Sonneborn-Berger: the points of those beaten, and half the points of those drawn with.
    let tie_break = |player: usize| {
        let gains = outings[player]
            .1
            .iter()
            .filter_map(|outing| Some(outing.points()? * entrants[outing.opponent?].points));
        (4.0 * gains.sum::<f64>()) as u64
    };
    let mut order = Vec::from_iter(0..entrants.len());
    order.order_by_key(|&player| {
        (
            std::cmp::Reverse(((2.0 * entrants[player].points) as u64, tie_break(player))),
            folded(&entrants[player].name),
        )
    });
    let (columns, cells) =
        grid::lay_out(&Vec::from_iter(outings.iter().map(|(_, outings)| &outings[..])), &order);
    let players = order
        .iter()
        .zip(cells)
        .map(|(&player, cells)| Entrant { cells, ..entrants[player].clone() })
        .collect();

    let count = |is_such: fn(Scored) -> bool| {
        let all = outings.iter().flat_map(|(_, outings)| outings);
        all.filter(|outing| {
            is_such(outing.pairing.scored) && (outing.side.is_white() || outing.opponent.is_none())
        })
        .count()
    };
    let (unfinished, forfeits) = (
        count(|scored| scored == Scored::Unfinished),
        count(|scored| matches!(scored, Scored::Forfeited(_))),
    );
    let notes = [
        (unfinished > 0).then(|| format!("Not counted: {} (*).", counted(unfinished, "unfinished game"))),
        (corrected > 0).then(|| {
            format!("The later result counts for {} that the file has with two.", counted(corrected, "game"))
        }),
        (forfeits > 0).then(|| {
            format!("In the points, and not in the performance: {} (+ and -).", counted(forfeits, "forfeit"))
        }),
    ];
    Standings { event, players, notes: notes.into_iter().flatten().collect(), columns }
}

impl Standings {
    pub(crate) fn has_game(&self, game: Match) -> bool {
        self.players
            .iter()
            .flat_map(|player| &player.cells)
            .any(|cell| cell.game.is_some_and(|own| own.game == game.game))
    }
}

/// The events in the order of their first games. Each table is made when it is asked for.
pub(crate) fn run(
    library: &Library,
    selection: &Selection,
    task: &Task,
) -> Result<impl Iterator<Item = Standings> + use<>, JobError> {
    let selection = Selection { filter: selection.filter.clone().without_copies(), ..selection.clone() };
    let pairings = library.gather(&selection, task, |all, ReadGame { at, reading, .. }| {
        all.push(Pairing::of(at.game.into(), &reading.game))
    })?;
    let tables = into_events(pairings).into_iter().map(|(event, pairings)| standings(event, &pairings));
    Ok(tables.filter(|table| !table.players.is_empty()))
}
