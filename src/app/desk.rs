//! How the user has arranged the viewer. It stays so from game to game.

use std::{collections::HashMap, time::Duration};

use crate::{
    game::{Landmark, Score},
    picture::Scene,
    rules::Position,
};

const AUTOPLAY_PAUSES_MS: [u64; 7] = [4000, 2500, 1500, 1000, 600, 300, 150];

/// A position kept beside the board. It is a copy, so it outlives edits and changes of game.
pub(crate) struct Pin {
    pub(crate) label: String,
    pub(crate) position: Position,
    pub(crate) scene: Scene,
    pub(crate) score: Option<Score>,
}

pub(super) struct Desk {
    pub(super) is_flipped: bool,
    pub(super) shows_engine: bool,
    pub(super) shows_threat: bool,
    pub(super) shows_explorer: bool,
    pub(super) pin: Option<Pin>,
    /// What `next` and `previous` look for.
    pub(super) sought: Option<Landmark>,
    /// As the engine calls itself, once it has started.
    pub(super) engine_name: Option<String>,
    /// Rises with every change of the engine's settings, which makes its earlier answers stale.
    pub(super) engine_changes: u64,
    /// Whether the user has typed a piece's move in lower case.
    pub(super) types_lower_case: bool,
    /// The name whose games were last fetched.
    pub(super) online_name: String,
    /// For each usual name of a file to add to, the name that was used in its place.
    pub(super) last_files: HashMap<String, String>,
    autoplay_speed: usize,
}

impl Default for Desk {
    fn default() -> Self {
        Self {
            is_flipped: false,
            shows_engine: false,
            shows_threat: false,
            shows_explorer: false,
            pin: None,
            sought: None,
            engine_name: None,
            engine_changes: 0,
            types_lower_case: false,
            online_name: String::new(),
            last_files: HashMap::new(),
            autoplay_speed: 3,
        }
    }
}

impl Desk {
    pub(super) fn autoplay_pause(&self) -> Duration {
        Duration::from_millis(AUTOPLAY_PAUSES_MS[self.autoplay_speed])
    }

    pub(super) fn change_autoplay_speed(&mut self, steps: isize) {
        let fastest = AUTOPLAY_PAUSES_MS.len() - 1;
        self.autoplay_speed = self.autoplay_speed.saturating_add_signed(steps).min(fastest);
    }
}
