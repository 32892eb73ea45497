//! How hard a review looks, and how a game is divided among the engines.

use std::{fmt, ops::RangeInclusive};

/// The half-moves that one engine takes in one go. The number is fixed, so that a review is the
/// same on any number of cores.
const STRETCH_PLIES: usize = 24;

const USUAL: Budget = Budget { first: 30_000, doubtful: 140_000, what_if: 15_000, choices: 45_000 };
const DEEP: Budget = Budget { first: 300_000, doubtful: 1_500_000, what_if: 150_000, choices: 450_000 };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Effort {
    /// Backwards with a warm hash, and longest where a verdict is in doubt.
    #[default]
    Usual,
    /// The same, for many times as long.
    Deep,
    /// So many nodes for each position, each from an empty hash.
    Flat { nodes: u64 },
}

/// Nodes for one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Budget {
    pub(super) first: u64,
    /// For a position next to a move whose verdict is in doubt.
    pub(super) doubtful: u64,
    /// For a look at a threat or a defence.
    pub(super) what_if: u64,
    /// For a look at the two best moves.
    pub(super) choices: u64,
}

/// An effort, in one engine's nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Plan {
    Adaptive(Budget),
    Flat { nodes: u64 },
}

impl Effort {
    /// So many nodes for each position, or else the usual effort.
    pub(crate) fn of_nodes(nodes: Option<u64>) -> Self {
        nodes.map_or(Self::Usual, |nodes| Self::Flat { nodes })
    }

    /// `node_factor` is how many of the engine's nodes take the place of one of Stockfish's.
    pub(super) fn plan(self, node_factor: u64) -> Plan {
        let budget = match self {
            Self::Usual => USUAL,
            Self::Deep => DEEP,
            Self::Flat { nodes } => return Plan::Flat { nodes },
        };
        let [first, doubtful, what_if, choices] =
            [budget.first, budget.doubtful, budget.what_if, budget.choices].map(|nodes| nodes * node_factor);
        Plan::Adaptive(Budget { first, doubtful, what_if, choices })
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usual => write!(f, "longest where a verdict is in doubt"),
            Self::Deep => write!(f, "in depth"),
            Self::Flat { nodes } => write!(f, "{nodes} nodes a position"),
        }
    }
}

impl Plan {
    /// The plies of each stretch of a game, from its start. A stretch that judges moves needs the
    /// positions on both sides of each, so it shares one with the next stretch.
    pub(super) fn stretches(self, last_ply: usize) -> Vec<RangeInclusive<usize>> {
        match self {
            Self::Flat { .. } => (0..=last_ply).map(|ply| ply..=ply).collect(),
            Self::Adaptive(_) => {
                let starts = (0..last_ply.max(1)).step_by(STRETCH_PLIES);
                starts.map(|start| start..=last_ply.min(start + STRETCH_PLIES)).collect()
            }
        }
    }
}
