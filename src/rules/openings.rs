//! Opening names, by position. They come from lichess's CC0 list, through the esca crate.

use std::{
    cell::RefCell,
    collections::HashMap,
    sync::atomic::{AtomicBool, Ordering},
};

use super::{Position, Variant};

/// The memory of names starts afresh at this many positions.
const REMEMBERED: usize = 4096;

static IS_LOADED: AtomicBool = AtomicBool::new(false);

/// Takes some 50 ms, so it belongs on a worker.
pub(crate) fn load_openings() {
    IS_LOADED.store(esca::openings::count() > 0, Ordering::Release);
}

/// The ECO code and name of exactly this position; none until the list is loaded.
pub(crate) fn opening_name(position: &Position) -> Option<String> {
    if !IS_LOADED.load(Ordering::Acquire) || position.variant() != Variant::Standard {
        return None;
    }
    // Each frame asks for the same positions again, and the way into the list is through a FEN.
    thread_local! {
        static NAMES: RefCell<HashMap<u64, Option<String>>> = RefCell::default();
    }
    NAMES.with_borrow_mut(|names| {
        if names.len() >= REMEMBERED {
            names.clear();
        }
        names.entry(position.key()).or_insert_with(|| look_up(position)).clone()
    })
}

fn look_up(position: &Position) -> Option<String> {
    let position = esca::Position::from_fen(&position.fen()).ok()?;
    esca::openings::lookup(&position).map(|opening| opening.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_transposition_has_the_same_name() {
        load_openings();
        for moves in ["d4 Nf6 c4 e6 Nc3 Bb4", "c4 e6 Nc3 Nf6 d4 Bb4"] {
            let play = |position: Position, text| {
                position.after(position.parse_move(text, Default::default()).unwrap())
            };
            assert_eq!(
                opening_name(&moves.split(' ').fold(Position::default(), play)).unwrap(),
                "E20 Nimzo-Indian Defense"
            );
        }
    }
}
