//! What the user has chosen in the viewer. It stays so from game to game.

use std::{
    collections::{BTreeSet, HashMap},
    path::PathBuf,
    time::Duration,
};

use super::command::Command;
use crate::{
    game::{Landmark, Score},
    picture::Scene,
    rules::Position,
};

const AUTOPLAY_PAUSES_MS: [u64; 7] = [4000, 2500, 1500, 1000, 600, 300, 150];
/// The index of the middle pause.
const USUAL_SPEED: isize = 3;

/// A position kept beside the board. It is a copy, so it outlives edits and changes of game.
pub(crate) struct Pin {
    pub(crate) label: String,
    pub(crate) position: Position,
    pub(crate) scene: Scene,
    pub(crate) score: Option<Score>,
}

#[derive(Default)]
pub(crate) struct Choices {
    pub(crate) is_flipped: bool,
    /// The commands that are switched on, such as those of the open panels.
    pub(crate) shown: BTreeSet<Command>,
    pub(crate) pin: Option<Pin>,
    /// What `next` and `previous` look for.
    pub(crate) sought: Option<Landmark>,
    /// As the engine calls itself, once it has started.
    pub(crate) engine_name: Option<String>,
    /// Rises with every change of the engine's settings, which makes its earlier answers stale.
    pub(crate) engine_changes: u64,
    /// Whether the user has typed a piece's move in lower case.
    pub(crate) types_lower_case: bool,
    /// Whether the explorer, until it is closed, counts in the open files although there is a reference.
    pub(crate) explores_open_files: bool,
    /// The file that stands in for the reference, until the explorer is closed.
    pub(crate) lent_reference: Option<PathBuf>,
    pub(crate) reference_filter: String,
    /// The name whose games were last fetched.
    pub(crate) online_name: String,
    /// For each usual name of a file to add to, the name that was used in its place.
    pub(crate) last_files: HashMap<String, String>,
    /// Steps faster than the usual speed.
    autoplay_speed: isize,
}

impl Choices {
    pub(crate) fn autoplay_pause(&self) -> Duration {
        Duration::from_millis(AUTOPLAY_PAUSES_MS[(USUAL_SPEED + self.autoplay_speed).unsigned_abs()])
    }

    pub(crate) fn change_autoplay_speed(&mut self, steps: isize) {
        self.autoplay_speed = (self.autoplay_speed + steps).clamp(-USUAL_SPEED, USUAL_SPEED);
    }
}
