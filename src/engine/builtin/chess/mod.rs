//! The search and evaluation for chess and Chess960.

mod appraise;
mod evaluate;
mod exchange;
mod experience;
mod features;
mod mates;
mod memory;
mod node;
mod order;
mod quiesce;
mod search;
mod selective;
mod table;
mod tapered;
#[cfg(test)]
mod tests;

pub(super) use memory::Memory;
pub(super) use search::ChessSearch;
