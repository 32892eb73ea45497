//! Makes positions like those that a search meets: real ones, and what a few poor moves make of them.

use std::{fs::File, ops::ControlFlow, path::Path};

use anyhow::Result;
use fastrand::Rng;
use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::{Chess, Move, Position};

use super::exchange::{gain, wins_at_least};

/// So many games share their first half-moves that only one game in ten gives these.
const OPENING_PLIES: usize = 10;
const PLIES_FROM_EACH_POSITION: usize = 9;
/// Masters resign early, so each game is also played on into an ending.
const PLIES_FROM_THE_END: usize = 120;

/// Gives the positions of a main line, as far as it is legal.
struct MainLine;

impl Visitor for MainLine {
    type Tags = ();
    type Movetext = Vec<Chess>;
    type Output = Vec<Chess>;

    fn begin_tags(&mut self) -> ControlFlow<Vec<Chess>, ()> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<Vec<Chess>, Vec<Chess>> {
        ControlFlow::Continue(vec![Chess::default()])
    }

    fn san(&mut self, positions: &mut Vec<Chess>, san: SanPlus) -> ControlFlow<Vec<Chess>> {
        let mut position = positions.last().cloned().unwrap_or_default();
        let Ok(m) = san.san.to_move(&position) else { return ControlFlow::Break(std::mem::take(positions)) };
        position.play_unchecked(m);
        positions.push(position);
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, positions: Vec<Chess>) -> Vec<Chess> {
        positions
    }
}

/// A position is quiet if the mover is not in check and can win no material at once.
pub fn for_each_quiet(games: &Path, rng: &mut Rng, mut visit: impl FnMut(&Chess)) -> Result<()> {
    let mut reader = Reader::new(File::open(games)?);
    while let Some(positions) = reader.read_game(&mut MainLine)? {
        let skipped = if rng.u8(..10) == 0 { 0 } else { OPENING_PLIES };
        for position in positions.iter().skip(skipped) {
            play_on(position.clone(), PLIES_FROM_EACH_POSITION, rng, &mut visit);
        }
        if let Some(last) = positions.last() {
            play_on(last.clone(), PLIES_FROM_THE_END, rng, &mut visit);
        }
    }
    Ok(())
}

/// Visits the first position, and half of the later ones, if they are quiet.
fn play_on(mut position: Chess, plies: usize, rng: &mut Rng, visit: &mut impl FnMut(&Chess)) {
    for ply in 0..plies {
        let moves = position.legal_moves();
        if moves.is_empty() || position.is_insufficient_material() {
            return;
        }
        let captures = moves.iter().copied().filter(|&m| gain(m) > 0);
        let winning = captures.clone().filter(|&m| wins_at_least(&position, m, 1)).max_by_key(|&m| gain(m));
        if winning.is_none() && !position.is_check() && (ply == 0 || rng.bool()) {
            visit(&position);
        }
        let mut chosen = winning;
        if chosen.is_none() && rng.u8(..3) == 0 {
            chosen = captures.clone().find(|&m| wins_at_least(&position, m, 0));
        }
        let m = chosen.unwrap_or_else(|| random_move(&position, &moves, rng));
        position.play_unchecked(m);
    }
}

/// It seldom puts a piece where it can be taken.
fn random_move(position: &Chess, moves: &[Move], rng: &mut Rng) -> Move {
    loop {
        let m = moves[rng.usize(..moves.len())];
        if wins_at_least(position, m, 0) || rng.u8(..4) == 0 {
            return m;
        }
    }
}
