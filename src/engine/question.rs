//! What an engine is asked.

use std::time::Duration;

use crate::{
    game::{Game, SnapshotId},
    rules::{Play, Position},
};

/// In half-moves: more than the fifty-move rule lets matter, and little enough for any engine's input.
const LONGEST_HISTORY: usize = 300;

/// When a search ends. With nothing set, it ends when it is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limit {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
}

impl Limit {
    pub(super) fn go_command(self) -> String {
        if self == Self::default() {
            return "go infinite".into();
        }
        let mut command = String::from("go");
        if let Some(depth) = self.depth {
            command += &format!(" depth {depth}");
        }
        if let Some(nodes) = self.nodes {
            command += &format!(" nodes {nodes}");
        }
        if let Some(time) = self.time {
            command += &format!(" movetime {}", time.as_millis());
        }
        command
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    pub(crate) position: Position,
    /// It has the earlier moves too, so that the engine sees repetitions. A question about a snapshot
    /// that its game lacks has none, and the engine refuses it.
    pub(super) position_command: Option<String>,
    pub(crate) limit: Limit,
    pub(crate) lines: usize,
}

impl Question {
    pub(crate) fn at(game: &Game, id: SnapshotId, limit: Limit, lines: usize) -> Self {
        if id.index() >= game.id_bound() {
            return Self { position: game.start().clone(), position_command: None, limit, lines };
        }
        let position = game[id].position.clone();
        Self { position, position_command: Some(command_with_history(game, id)), limit, lines }
    }

    pub(crate) fn about(position: &Position, limit: Limit, lines: usize) -> Self {
        let command = format!("position fen {}", position.fen());
        Self { position: position.clone(), position_command: Some(command), limit, lines }
    }
}

fn command_with_history(game: &Game, id: SnapshotId) -> String {
    let mut start = id;
    let mut moves = Vec::new();
    // Engines stop reading at a null move, so the history starts after the last one.
    while moves.len() < LONGEST_HISTORY
        && let Some((parent, play @ Play::Move(_))) = game[start].origin
    {
        moves.push(game[parent].position.uci(play));
        start = parent;
    }
    let mut command = format!("position fen {}", game[start].position.fen());
    if !moves.is_empty() {
        moves.reverse();
        command += &format!(" moves {}", moves.join(" "));
    }
    command
}
