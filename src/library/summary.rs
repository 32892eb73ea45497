use shakmaty::Outcome;

use super::{Block, index::Rows};
use crate::game::Game;

/// What a list shows of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Summary {
    pub(crate) white: String,
    pub(crate) black: String,
    pub(crate) event: String,
    pub(crate) white_elo: Option<u16>,
    pub(crate) black_elo: Option<u16>,
    pub(crate) result: Outcome,
    pub(crate) year: Option<u32>,
    pub(crate) eco: Option<String>,
}

impl Summary {
    pub(crate) fn of_game(game: &Game) -> Self {
        Self::of_row(&Rows::of_tags(&game.tags), 0)
    }

    fn of_row(table: &Rows, index: usize) -> Self {
        let row = &table.rows[index];
        let [white_elo, black_elo] = row.ratings.map(|rating| (rating > 0).then_some(rating));
        Self {
            white: table.names.get(row.white).to_owned(),
            black: table.names.get(row.black).to_owned(),
            event: table.names.get(row.event).to_owned(),
            white_elo,
            black_elo,
            result: row.result(),
            year: row.year(),
            eco: row.eco(),
        }
    }
}

impl Block {
    /// Needs the block's rows.
    pub(crate) fn summary(&self, index: usize) -> Summary {
        Summary::of_row(&self.table, index)
    }
}
