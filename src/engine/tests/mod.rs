mod builtin;
mod ladder;
#[cfg(unix)]
mod mocks;

use super::*;
use crate::{game::Game, store::Settings};

fn choice(engine: &str, engine_options: Vec<(String, String)>) -> EngineChoice {
    EngineChoice::new(&Settings { engine: Some(engine.into()), engine_options, ..Settings::default() })
}

fn quick(game: &Game) -> Question {
    Question::at(game, game.end(), Limit { nodes: Some(20_000), ..Limit::default() }, 1)
}
