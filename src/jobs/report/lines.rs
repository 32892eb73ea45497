//! The opening lines that score worst. A line is a position, however the games reached it.

use std::collections::{HashMap, HashSet};

use shakmaty::Color;

use super::{
    Played, ReportDraft,
    findings::{Area, overlap},
    results::{Pool, SCORE_COLUMNS, Scoreline, Subset},
    with_color,
};
use crate::{
    document::{Row, Section},
    order::OrderBy,
    rules::{Position, Style, color_name},
};

const FEWEST_GAMES: usize = 5;
const ROWS_FOR_A_COLOR: usize = 5;

/// Each position that enough games reached, the earlier first. Of positions with the very same
/// games, the first stands for all.
fn lines<'a>(games: &[&'a Played]) -> Vec<Subset<'a>> {
    let mut parts: Vec<Subset> = Vec::new();
    let mut indexes = HashMap::new();
    for &game in games {
        for (before, key) in game.early_positions.iter().enumerate() {
            if game.early_positions[..before].contains(key) {
                continue;
            }
            let index = *indexes.entry(key).or_insert(parts.len());
            if index == parts.len() {
                parts.push(Subset { games: Vec::new(), places: Vec::new() });
            }
            parts[index].games.push(game);
            parts[index].places.push(game.at_ply(before + 1));
        }
    }
    let mut seen = HashSet::new();
    parts.retain(|part| {
        part.games.len() >= FEWEST_GAMES
            && seen.insert(part.places.iter().map(|at| at.game).collect::<Vec<_>>())
    });
    parts
}

/// The order of moves that most of the games took.
fn usual_moves(part: &Subset) -> String {
    let orders =
        part.games.iter().zip(&part.places).map(|(game, at)| &game.plays[..at.ply.unwrap_or(0) as usize]);
    let mut counts = HashMap::<_, usize>::new();
    for order in orders.clone() {
        *counts.entry(order).or_default() += 1;
    }
    let usual = orders.max_by_key(|order| counts[order]).unwrap_or_default();
    Position::default().spell_line(usual, Style::default())
}

/// The points below the pool's average, in proportion to what luck does to so many games.
fn shortfall(part: &Subset, pool: &Pool) -> f64 {
    let score = Scoreline::of(&part.games);
    let below = pool.score.share().zip(score.share()).map_or(0.0, |(usual, here)| usual - here);
    below * (score.finished() as f64).sqrt()
}

pub(super) fn add(draft: &mut ReportDraft, games: &[&Played]) {
    let mut section = Section::new("lines", "The lines that score worst", SCORE_COLUMNS);
    section.note = "By any order of moves. A low score counts for more, the more games it has.".into();
    for color in Color::ALL {
        let games = with_color(games, color);
        let pool = Pool::of_color(&games, color);
        let mut ranked: Vec<_> =
            lines(&games).into_iter().map(|part| (shortfall(&part, &pool), part)).collect();
        ranked.order_by(|(a, _), (b, _)| b.total_cmp(a));
        let mut rows: Vec<Row> = Vec::new();
        for (shortfall, part) in ranked {
            let moves = usual_moves(&part);
            let words = format!("With {} after {moves}", color_name(color));
            draft.suspicions.extend(pool.suspect(&part, Area::Openings, section.key, &words));
            let has_room = shortfall > 0.0 && rows.len() < ROWS_FOR_A_COLOR;
            if has_room && !rows.iter().any(|row| overlap(&row.games, &part.places)) {
                rows.push(part.row(moves).under(color_name(color)));
            }
        }
        section.rows.extend(rows);
    }
    draft.add(section);
}
