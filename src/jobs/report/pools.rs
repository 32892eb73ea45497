//! Each site has a rating for each speed, and means its own thing by the ratings of a game.

use std::collections::{BTreeMap, BTreeSet};

use super::Played;
use crate::{game::Venue, order::OrderBy};

/// What a win against an equal is worth on chess.com, once a rating has settled.
const USUAL_GAIN: f64 = 8.0;
/// Where so large a share of the ratings moved as the results say, the games follow each other.
const SHARE_IN_STEP: f64 = 0.9;

/// Names the venue beside each speed where there are several, and gives each game the ratings from
/// before it. The games are in the order of play.
pub(super) fn settle(games: &mut [Played]) {
    let venues =
        BTreeSet::from_iter(games.iter().map(|game| game.venue).filter(|&venue| venue != Venue::Unknown));
    let mut on_chesscom = BTreeMap::<String, Vec<&mut Played>>::new();
    for game in games {
        if venues.len() > 1 && game.has_speed() {
            game.speed = format!("{} {}", game.speed, game.venue.in_words());
        }
        if game.venue == Venue::ChessCom {
            on_chesscom.entry(game.speed.clone()).or_default().push(game);
        }
    }
    on_chesscom.values_mut().for_each(|pool| undo_changes(pool));
}

/// How far each game's rating lies from that of the game before. None where that goes against the result.
fn own_changes(pool: &[&mut Played]) -> Vec<Option<f64>> {
    let change = |pair: &[&mut Played]| {
        let change = f64::from(pair[1].written_rating?) - f64::from(pair[0].written_rating?);
        (change * (pair[1].points()? - 0.5) >= 0.0).then_some(change)
    };
    let mut changes = Vec::from_iter([None].into_iter().chain(pool.windows(2).map(change)));
    // A filter, or a file with gaps, puts games side by side that had others between them.
    if (changes.iter().flatten().count() as f64) < SHARE_IN_STEP * (pool.len() - 1) as f64 {
        changes.fill(None);
    }
    changes
}

/// chess.com writes the ratings after the game, in which every loss is to a stronger player. The player's
/// own change is known from the game before. The opponent's is taken to be the usual one.
fn undo_changes(pool: &mut [&mut Played]) {
    let changes = own_changes(pool);
    let decisive = pool.iter().zip(&changes).filter(|(game, _)| game.points() != Some(0.5));
    let mut sizes = Vec::from_iter(decisive.filter_map(|(_, &change)| Some(change?.abs())));
    sizes.order_by(f64::total_cmp);
    let gain = sizes.get(sizes.len() / 2).copied().unwrap_or(USUAL_GAIN);
    for (game, own_change) in pool.iter_mut().zip(changes) {
        let Some(points) = game.points() else { continue };
        let gap_before = f64::from(game.rating_gap().unwrap_or(0)) + 4.0 * gain * (points - 0.5);
        let usual = 2.0 * gain * (points - 1.0 / (1.0 + 10f64.powf(gap_before / 400.0)));
        for (side, change) in [(game.color, own_change.unwrap_or(usual)), (!game.color, -usual)] {
            game.ratings[side] = game.ratings[side].map(|after| (f64::from(after) - change).round() as u16);
        }
    }
}
