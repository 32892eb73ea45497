mod builtin;
mod ladder;
#[cfg(unix)]
mod mocks;

use super::*;
use crate::game::Game;

fn quick(game: &Game) -> Question {
    Question::at(game, game.end(), Limit { nodes: Some(20_000), ..Limit::default() }, 1)
}
