//! The search and evaluation for chess and Chess960.

mod correction;
mod evaluate;
mod exchange;
mod history;
mod mates;
mod memory;
mod moves;
mod network;
mod node;
mod order;
mod quiesce;
mod scale;
mod search;
mod selective;
mod table;
#[cfg(test)]
mod tests;

pub(super) use memory::SearchMemory;
pub(super) use scale::centipawns;
pub(super) use search::ChessSearch;
