//! What an engine answers.

use shakmaty::KnownOutcome;

use crate::{game::Score, rules::Play};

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
}

impl Analysis {
    pub(crate) fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score)
    }

    pub(crate) fn best(&self) -> Option<Play> {
        self.lines.first().and_then(Variation::first_play).or(self.book_move)
    }

    /// What the board itself says of a finished position.
    pub(crate) fn of_outcome(outcome: KnownOutcome) -> Self {
        let line = Variation { score: Score::of_outcome(outcome), plays: Vec::new() };
        Self { lines: vec![line], ..Self::default() }
    }
}
