use std::{fmt, str::FromStr};

use shakmaty::Color;

/// An evaluation, always from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    Centipawns(i32),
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

    /// Centipawns for `side`, within ±1000; a mate is the limit.
    pub(crate) fn clamped(self, side: Color) -> i32 {
        side.fold_wb(1, -1)
            * match self {
                Self::Centipawns(cp) => cp.clamp(-1000, 1000),
                Self::Mate { winner, .. } => winner.fold_wb(1000, -1000),
            }
    }

    /// Moves to mate, negative when Black gives it.
    pub(crate) fn mate(self) -> Option<i64> {
        match self {
            Self::Mate { winner, moves } => Some(winner.fold_wb(1, -1) * i64::from(moves)),
            Self::Centipawns(_) => None,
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
            Self::Centipawns(cp) => format!("{:+.2}", f64::from(cp) / 100.0),
            Self::Mate { winner, moves } => format!("#{}{moves}", winner.fold_wb("", "-")),
        })
    }
}

impl FromStr for Score {
    type Err = ();

    /// Reads the value of an `[%eval]`, with or without its depth.
    fn from_str(text: &str) -> Result<Self, ()> {
        let text = text.split(',').next().unwrap_or_default().trim();
        match text.strip_prefix('#') {
            Some(mate) => {
                let moves = mate.trim_start_matches(['-', '+']).parse().map_err(drop)?;
                Ok(Self::Mate { winner: Color::from_white(!mate.starts_with('-')), moves })
            }
            None => {
                let pawns = text.parse::<f64>().ok().filter(|pawns| pawns.abs() < 1e6).ok_or(())?;
                Ok(Self::Centipawns((pawns * 100.0).round() as i32))
            }
        }
    }
}
