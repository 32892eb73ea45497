//! What the tables say of a position, and how that is written as a score.

use shakmaty::Color;
use shakmaty_syzygy::Wdl;

use crate::{engine::Analysis, game::Score};

/// The depth of an analysis that comes from the tables. No search reaches it.
pub(crate) const EXACT_DEPTH: u32 = 999;
/// A win that the fifty-move rule spoils is a draw, but the better side of one.
const CURSED_WIN_CENTIPAWNS: i32 = 1;

/// Whether an analysis comes from the tables. It then has a line for every legal move, and
/// [`TableResult::of_score`] reads each score.
pub(crate) fn is_exact(analysis: &Analysis) -> bool {
    analysis.depth == EXACT_DEPTH
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum TableResult {
    Loss,
    /// A loss that the fifty-move rule turns into a draw.
    BlessedLoss,
    Draw,
    /// A win that the fifty-move rule turns into a draw.
    CursedWin,
    Win,
}

impl From<Wdl> for TableResult {
    fn from(wdl: Wdl) -> Self {
        match wdl {
            Wdl::Loss => Self::Loss,
            Wdl::BlessedLoss => Self::BlessedLoss,
            Wdl::Draw => Self::Draw,
            Wdl::CursedWin => Self::CursedWin,
            Wdl::Win => Self::Win,
        }
    }
}

impl TableResult {
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::BlessedLoss => "draw (the fifty-move rule saves it)",
            Self::Draw => "draw",
            Self::CursedWin => "draw (the fifty-move rule spoils the win)",
            Self::Win => "win",
        }
    }

    /// A win, a draw or a loss.
    pub(crate) fn under_fifty_move_rule(self) -> Self {
        match self {
            Self::BlessedLoss | Self::CursedWin => Self::Draw,
            other => other,
        }
    }

    /// 1, 0 or -1 for a win, a draw or a loss, if there were no fifty-move rule.
    pub(super) fn sign(self) -> i32 {
        self.cmp(&Self::Draw) as i32
    }

    /// The score of this result for `side`.
    pub(super) fn score(self, side: Color) -> Score {
        match self {
            Self::Win => Score::TablebaseWin(side),
            Self::Loss => Score::TablebaseWin(!side),
            _ => Score::Centipawns(CURSED_WIN_CENTIPAWNS * self.sign() * side.fold_wb(1, -1)),
        }
    }

    /// Reads a score of an exact analysis, for `side`.
    pub(crate) fn of_score(score: Score, side: Color) -> Self {
        match score.clamped(side) {
            0 => Self::Draw,
            CURSED_WIN_CENTIPAWNS => Self::CursedWin,
            centipawns if centipawns == -CURSED_WIN_CENTIPAWNS => Self::BlessedLoss,
            centipawns if centipawns > 0 => Self::Win,
            _ => Self::Loss,
        }
    }
}
