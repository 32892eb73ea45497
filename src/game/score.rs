//! An evaluation of a position.

use std::{fmt, str::FromStr};

use shakmaty::Color;

use crate::rules::{color_name, is_dash};

/// What a won ending is written as, in PGN and JSON. It is worth more than any material.
const TABLEBASE_WIN: i32 = 10_000;

/// An evaluation, always from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    Centipawns(i32),
    /// An ending that the tables say is won.
    TablebaseWin(Color),
    /// Mate in so many moves; 0 when it is on the board.
    Mate {
        winner: Color,
        moves: u32,
    },
}

impl Score {
    pub(crate) fn of_outcome(outcome: shakmaty::KnownOutcome) -> Self {
        outcome.winner().map_or(Self::Centipawns(0), |winner| Self::Mate { winner, moves: 0 })
    }

    /// None for a mate.
    pub(crate) fn centipawns(self) -> Option<i32> {
        match self {
            Self::Centipawns(centipawns) => Some(centipawns),
            Self::TablebaseWin(winner) => Some(winner.fold_wb(TABLEBASE_WIN, -TABLEBASE_WIN)),
            Self::Mate { .. } => None,
        }
    }

    pub(crate) fn in_words(self) -> String {
        match self {
            Self::Mate { winner, moves } => format!("{} mates in {moves}.", color_name(winner)),
            Self::TablebaseWin(winner) => format!("{} wins.", color_name(winner)),
            Self::Centipawns(centipawns) => {
                let leader = color_name(Color::from_white(centipawns >= 0));
                format!("{leader} leads by {:.1} pawns.", f64::from(centipawns).abs() / 100.0)
            }
        }
    }

    /// Centipawns for `side`, within ±1000; a mate is the limit.
    pub(crate) fn clamped(self, side: Color) -> i32 {
        let for_white = match self {
            Self::Centipawns(cp) => cp.clamp(-1000, 1000),
            Self::Mate { winner, .. } | Self::TablebaseWin(winner) => winner.fold_wb(1000, -1000),
        };
        side.fold_wb(for_white, -for_white)
    }

    /// Moves to mate, negative when Black gives it.
    pub(crate) fn mate(self) -> Option<i64> {
        match self {
            Self::Mate { winner, moves } => Some(winner.fold_wb(1, -1) * i64::from(moves)),
            Self::Centipawns(_) | Self::TablebaseWin(_) => None,
        }
    }

    /// As `[%eval]` writes it: `-0.36` or `#-3`.
    pub(crate) fn to_command(self) -> String {
        self.to_string().trim_start_matches('+').to_owned()
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Centipawns(0) => "0.00".into(),
            Self::Centipawns(_) | Self::TablebaseWin(_) => {
                format!("{:+.2}", f64::from(self.centipawns().unwrap_or(0)) / 100.0)
            }
            Self::Mate { winner, moves } => format!("#{}{moves}", winner.fold_wb("", "-")),
        })
    }
}

impl FromStr for Score {
    type Err = ();

    /// Reads the value of an `[%eval]` in pawns, with or without its depth. A mate is `#3` or `M3`.
    fn from_str(text: &str) -> Result<Self, ()> {
        let score = split_depth(text).0.replace(is_dash, "-");
        if score.contains(['#', 'M']) {
            let moves = score.trim_start_matches(['#', 'M', '-', '+']).parse().map_err(drop)?;
            return Ok(Self::Mate { winner: Color::from_white(!score.contains('-')), moves });
        }
        let pawns = score.parse::<f64>().ok().filter(|pawns| pawns.abs() < 1e6).ok_or(())?;
        let centipawns = (pawns * 100.0).round() as i32;
        if centipawns.abs() == TABLEBASE_WIN {
            return Ok(Self::TablebaseWin(Color::from_white(centipawns > 0)));
        }
        Ok(Self::Centipawns(centipawns))
    }
}

/// The score in the value of an `[%eval]`, and the depth after it with its separator: `,18` or `/18`.
pub(super) fn split_depth(eval: &str) -> (&str, &str) {
    let eval = eval.trim();
    eval.split_at(eval.find([',', '/', ' ', '\n']).unwrap_or(eval.len()))
}
