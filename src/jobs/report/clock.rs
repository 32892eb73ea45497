//! The use of the clock, and losses on time.

use shakmaty::Color;

use super::{
    GAMES, OPPONENTS, PLAYER, Played, ReportDraft,
    chance::Chance,
    findings::{Area, FEWEST_GAMES, Suspicion},
    mean, parted,
    results::{Pool, Subset},
};
use crate::{
    document::{Row, Section, Value},
    library::Match,
    text::counted,
};

/// With less than this share of the time left, a player is in time trouble.
pub(super) const TIME_TROUBLE: f64 = 0.1;
const MOVES_LOOKED_AT: [usize; 4] = [10, 20, 30, 40];
/// In pawns.
const CLEAR_LEAD: i32 = 3;

/// The ply at which something befell a side, if it did.
type Mishap = fn(&Played, Color) -> Option<usize>;

const MISHAPS: [(&str, Mishap); 3] = [
    ("Fell under a tenth of the time", time_trouble),
    ("Lost on time", loss_on_time),
    ("Lost on time, a piece or more up", loss_on_time_when_ahead),
];

fn time_trouble(game: &Played, side: Color) -> Option<usize> {
    let is_short = |ply| game.time_left(ply).is_some_and(|left| left < TIME_TROUBLE);
    let last = game.plays.len();
    // A flag can fall in one long think, with no low clock on record.
    let has_clocks = (1..=last).any(|ply| game.time_left(ply).is_some());
    let fell = if has_clocks { loss_on_time(game, side) } else { None };
    (1..=last).find(|&ply| game.mover(ply) == side && is_short(ply)).or(fell)
}

fn loss_on_time(game: &Played, side: Color) -> Option<usize> {
    (game.flagged == Some(side)).then_some(game.plays.len())
}

fn loss_on_time_when_ahead(game: &Played, side: Color) -> Option<usize> {
    let lead = side.fold_wb(game.final_lead, -game.final_lead);
    if lead >= CLEAR_LEAD { loss_on_time(game, side) } else { None }
}

fn of_player(games: &[&Played], mishap: Mishap) -> Vec<Match> {
    games.iter().filter_map(|game| Some(game.at_ply(mishap(game, game.color)?))).collect()
}

fn of_opponents(games: &[&Played], mishap: Mishap) -> usize {
    games.iter().filter_map(|game| mishap(game, !game.color)).count()
}

/// Both sides' time after a move, in the games that have both.
fn time_left_row(games: &[&Played], moves: usize) -> Option<Row> {
    let mut places = Vec::new();
    let mut own = Vec::new();
    let mut theirs = Vec::new();
    for game in games {
        let left = |side| game.time_left(2 * moves - usize::from(game.mover(1) == side));
        if let (Some(player), Some(opponent)) = (left(game.color), left(!game.color)) {
            places.push(game.at_ply(2 * moves));
            own.push(player);
            theirs.push(opponent);
        }
    }
    let values = vec![Value::Count(places.len()), Value::percent(mean(own)), Value::percent(mean(theirs))];
    (!places.is_empty()).then(|| Row::new(format!("After move {moves}"), values, places))
}

/// That the player is short of time more often than the opponents, and that this costs points.
fn suspect_time_trouble(games: &[&Played], speed: &str) -> Option<Suspicion> {
    let alone_in_trouble = |side: fn(&Played) -> Color| {
        let is_alone = |game: &&&Played| {
            time_trouble(game, side(game)).is_some() && time_trouble(game, !side(game)).is_none()
        };
        games.iter().filter(is_alone).count()
    };
    let worse = alone_in_trouble(|game| game.color);
    let better = alone_in_trouble(|game| !game.color);
    if worse + better < FEWEST_GAMES {
        return None;
    }
    let places = of_player(games, time_trouble);
    let short = places.len();
    let lost: Vec<_> = games.iter().copied().filter(|game| game.is_lost()).collect();
    let telling = of_player(&lost, time_trouble);
    let flagged =
        lost.iter().filter(|game| game.flagged.is_some() && time_trouble(game, game.color).is_some());
    Some(Suspicion {
        kind: Area::Clock,
        topic: "time_trouble",
        chance: Chance::new(games.len()).of_so_many_worse(worse, better),
        sentence: format!(
            "Time trouble: at {speed}, under a tenth of the time was left in {short} of {} (for the opponents, in {}). \
             Of those {short}, {} ended in a loss, {} on time.",
            counted(games.len(), "game"),
            of_opponents(games, time_trouble),
            telling.len(),
            flagged.count(),
        ),
        telling: if telling.is_empty() { places.clone() } else { telling },
        games: places,
    })
}

/// That the games which the clock decides are lost more often than other decisive games.
fn suspect_flags(games: &[&Played], speed: &str) -> Option<Suspicion> {
    let decisive =
        games.iter().copied().filter(|game| game.result.is_some_and(|result| result.winner().is_some()));
    let pool = Pool::new(&decisive.collect::<Vec<_>>(), "the other decisive games");
    let on_time = games.iter().copied().filter(|game| game.flagged.is_some());
    let part = Subset::new(on_time.collect(), |game| game.at_ply(game.plays.len()));
    pool.suspect(
        &part,
        Area::Clock,
        "time_trouble",
        &format!("Time trouble: when the clock decides a {speed} game"),
    )
}

pub(super) fn add(draft: &mut ReportDraft, games: &[&Played]) {
    let mut time_left = Section::new("time_left", "Time left", &[GAMES, PLAYER, OPPONENTS]);
    time_left.note = "On average, as a share of the starting time and forty increments.".into();
    let mut trouble = Section::new("time_trouble", "Time trouble", &[PLAYER, OPPONENTS]);
    trouble.note = "In games.".into();
    for (speed, games) in parted(games, |game| Some(&game.speed)) {
        let rows = MOVES_LOOKED_AT.into_iter().filter_map(|moves| time_left_row(&games, moves));
        time_left.rows.extend(rows.map(|row| row.under(speed)));
        for (name, mishap) in MISHAPS {
            let own = of_player(&games, mishap);
            let theirs = of_opponents(&games, mishap);
            if own.len() + theirs > 0 {
                let values = vec![Value::Count(own.len()), Value::Count(theirs)];
                trouble.rows.push(Row::new(name, values, own).under(speed));
            }
        }
        draft.suspicions.extend(suspect_time_trouble(&games, speed));
        draft.suspicions.extend(suspect_flags(&games, speed));
    }
    draft.add(time_left);
    draft.add(trouble);
}
