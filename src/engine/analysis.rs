//! What an engine is asked, and what it answers.

use std::time::Duration;

use crate::{
    game::{Game, Score, SnapshotId},
    rules::{Language, Play, Position},
};

/// More than the fifty-move rule lets matter, and little enough for any engine's input.
const HISTORY: usize = 300;

/// When a search ends. With nothing set, it ends when it is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limit {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    pub(crate) position: Position,
    /// The `position` command, with the moves before it so that the engine sees repetitions.
    pub(super) setup: String,
    pub(crate) limit: Limit,
    pub(crate) lines: usize,
}

impl Question {
    pub(crate) fn at(game: &Game, id: SnapshotId, limit: Limit, lines: usize) -> Self {
        // Engines stop reading at a null move, so the history starts after the last one.
        let (mut from, mut moves) = (id, Vec::new());
        while let Some((parent, play @ Play::Move(_))) = game[from].origin.filter(|_| moves.len() < HISTORY) {
            moves.push(game[parent].position.uci(play));
            from = parent;
        }
        let mut question = Self::about(&game[from].position, limit, lines);
        if !moves.is_empty() {
            moves.reverse();
            question.setup += &format!(" moves {}", moves.join(" "));
        }
        Self { position: game[id].position.clone(), ..question }
    }

    pub(crate) fn about(position: &Position, limit: Limit, lines: usize) -> Self {
        Self { position: position.clone(), setup: format!("position fen {}", position.fen()), limit, lines }
    }

    pub(super) fn go(&self) -> String {
        let Limit { depth, nodes, time } = self.limit;
        let parts = [
            ("depth", depth.map(u128::from)),
            ("nodes", nodes.map(u128::from)),
            ("movetime", time.map(|t| t.as_millis())),
        ];
        let limits: String =
            parts.into_iter().filter_map(|(name, value)| Some(format!(" {name} {}", value?))).collect();
        if limits.is_empty() { "go infinite".into() } else { format!("go{limits}") }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variation {
    pub(crate) score: Score,
    /// Every one is legal.
    pub(crate) plays: Vec<Play>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Analysis {
    pub(crate) depth: u32,
    /// The best first.
    pub(crate) lines: Vec<Variation>,
}

impl Analysis {
    pub(crate) fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score)
    }

    pub(crate) fn best(&self) -> Option<Play> {
        self.lines.first()?.plays.first().copied()
    }

    /// What the board itself says of a finished position.
    pub(crate) fn of_outcome(outcome: shakmaty::KnownOutcome) -> Self {
        Self { depth: 0, lines: vec![Variation { score: Score::of_outcome(outcome), plays: Vec::new() }] }
    }
}

/// An `info` line that has a score.
pub(super) struct Info {
    pub(super) depth: u32,
    /// From 0.
    pub(super) rank: usize,
    pub(super) is_bound: bool,
    pub(super) variation: Variation,
}

/// A move in UCI's notation, if it is legal.
pub(super) fn legal_move(position: &Position, text: &str) -> Option<Play> {
    position.parse_move(text, Language::English).ok().filter(|&play| play != Play::Null)
}

impl Info {
    pub(super) fn parse(line: &str, position: &Position) -> Option<Self> {
        let mut words = line.strip_prefix("info")?.split_whitespace();
        let (mut depth, mut rank, mut is_bound, mut score, mut plays) = (0, 1usize, false, None, Vec::new());
        let side = position.turn();
        while let Some(word) = words.next() {
            match word {
                "string" => break,
                "depth" => depth = words.next()?.parse().ok()?,
                "multipv" => rank = words.next()?.parse().ok()?,
                "lowerbound" | "upperbound" => is_bound = true,
                "cp" => {
                    score = Some(Score::Centipawns(
                        words.next()?.parse::<i32>().ok()?.saturating_mul(side.fold_wb(1, -1)),
                    ))
                }
                "mate" => {
                    let moves: i32 = words.next()?.parse().ok()?;
                    score = Some(Score::Mate {
                        winner: if moves > 0 { side } else { !side },
                        moves: moves.unsigned_abs(),
                    });
                }
                "pv" => {
                    let mut after = position.clone();
                    let mut rest = words.clone().peekable();
                    let has_moves = rest.peek().is_some();
                    plays = rest
                        .map_while(|text| legal_move(&after, text).inspect(|&play| after.play(play)))
                        .collect();
                    // A line that does not even start here belongs to another position.
                    if has_moves && plays.is_empty() {
                        return None;
                    }
                }
                _ => {}
            }
        }
        Some(Self {
            depth,
            rank: rank.checked_sub(1)?,
            is_bound,
            variation: Variation { score: score?, plays },
        })
    }
}
