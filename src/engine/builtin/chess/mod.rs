//! The search and evaluation for chess and Chess960.

mod correction;
mod evaluate;
mod exchange;
mod features;
mod history;
mod mates;
mod memory;
mod moves;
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
