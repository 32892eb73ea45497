//! Exercises: where their cards come from, and how an answer is judged. Nothing here knows the
//! viewer. A new kind is a file that implements [`Drill`], and a line in the table of commands.

pub(crate) mod deck;
mod drill;
mod game_cards;
mod guess;
mod mistakes;
pub(crate) mod repertoire;
pub(crate) mod schedule;
mod sitting;

pub(crate) use self::{
    drill::{Answer, Card, Circumstances, Drill, Evaluations, Ruling, Then},
    game_cards::{GameQuiz, Material},
    guess::GUESS_THE_MOVE,
    mistakes::LEARN_FROM_MISTAKES,
};
