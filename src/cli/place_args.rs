//! `--move` and `--ply`.

use clap::Args;

use crate::{game::Place, rules::MoveNumber};

#[derive(Args, Clone, Copy)]
#[group(id = "place", multiple = false)]
pub(super) struct PlaceArgs {
    /// The position after White's move M; 27b is after Black's 27th
    #[arg(long = "move", value_name = "M")]
    number: Option<MoveNumber>,
    /// The position after N half-moves; 0 is the start
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
}

impl PlaceArgs {
    pub(super) fn place(self) -> Option<Place> {
        self.number.map(Place::Move).or(self.ply.map(Place::Ply))
    }
}
