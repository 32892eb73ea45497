//! What an engine is asked, and what it answers.

use std::time::Duration;

use shakmaty::{CastlingMode, Chess, KnownOutcome, fen::Fen};

use crate::{
    game::{Game, Score, SnapshotId},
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
    /// The moves to choose among; all, if empty.
    pub(super) among: Vec<Play>,
}

impl Question {
    pub(crate) fn at(game: &Game, id: SnapshotId, limit: Limit, lines: usize) -> Self {
        let (position, position_command) = if id.index() < game.id_bound() {
            (game[id].position.clone(), Some(command_with_history(game, id)))
        } else {
            (game.start().clone(), None)
        };
        Self { position, position_command, limit, lines, among: Vec::new() }
    }

    pub(crate) fn about(position: &Position, limit: Limit, lines: usize) -> Self {
        let command = format!("position fen {}", position.fen());
        Self { position: position.clone(), position_command: Some(command), limit, lines, among: Vec::new() }
    }

    pub(crate) fn among(self, among: Vec<Play>) -> Self {
        Self { among, ..self }
    }

    pub(super) fn go_command(&self, limit: Limit) -> String {
        let mut command = limit.go_command();
        if !self.among.is_empty() {
            let moves = Vec::from_iter(self.among.iter().map(|&play| self.position.uci(play)));
            command += &format!(" searchmoves {}", moves.join(" "));
        }
        command
    }

    /// Whether the engine is given a position of chess that no game could reach.
    pub(super) fn is_impossible(&self) -> bool {
        let given = self.position_command.as_deref().unwrap_or_default().trim_start_matches("position fen ");
        let start = given.split(" moves ").next().and_then(|fen| fen.parse::<Fen>().ok());
        self.position.as_chess().is_some()
            && start.is_some_and(|fen| fen.into_position::<Chess>(CastlingMode::Chess960).is_err())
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variation {
    pub(crate) score: Score,
    /// Every one is legal.
    pub(crate) plays: Vec<Play>,
}

impl Variation {
    pub(crate) fn first_play(&self) -> Option<Play> {
        self.plays.first().copied()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Analysis {
    pub(crate) depth: u32,
    /// The best first.
    pub(crate) lines: Vec<Variation>,
    /// A move that came with no score, as one from an opening book does. There are no lines then.
    pub(crate) book_move: Option<Play>,
    /// What a review has asked besides, to find the cause of an error.
    pub(crate) what_ifs: Vec<WhatIf>,
}

/// The engine's line after some moves that it was given, which may be passes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WhatIf {
    pub(crate) given: Vec<Play>,
    pub(crate) line: Variation,
}

impl Analysis {
    pub(crate) fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score)
    }

    pub(crate) fn best(&self) -> Option<Play> {
        self.lines.first().and_then(Variation::first_play).or(self.book_move)
    }

    /// At most so many half-moves of the best line.
    pub(crate) fn first_plays(&self, most: usize) -> &[Play] {
        self.lines.first().map_or(&[], |line| &line.plays[..line.plays.len().min(most)])
    }

    /// What the board itself says of a finished position.
    pub(crate) fn of_outcome(outcome: KnownOutcome) -> Self {
        let line = Variation { score: Score::of_outcome(outcome), plays: Vec::new() };
        Self { lines: vec![line], ..Self::default() }
    }
}
