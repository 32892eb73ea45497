//! A report on a player.

mod player;

pub(crate) use player::Player;
