//! How a position ends its game.

use shakmaty::{Color, KnownOutcome, Position as _};

use super::{Play, Position, Variant};

/// Why a game is over, and who won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub(crate) outcome: KnownOutcome,
    pub(crate) reason: &'static str,
    pub(crate) is_on_time: bool,
}

impl Ending {
    pub(crate) fn win(winner: Color, reason: &'static str) -> Self {
        Self { outcome: KnownOutcome::Decisive { winner }, reason, is_on_time: false }
    }

    pub(crate) fn draw(reason: &'static str) -> Self {
        Self { outcome: KnownOutcome::Draw, reason, is_on_time: false }
    }
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.outcome.winner() {
            Some(winner) => write!(f, "{}: {} wins", self.reason, super::color_name(winner)),
            None => write!(f, "{}: a draw", self.reason),
        }
    }
}

impl Position {
    /// A side that runs out of time loses, unless the other has nothing to mate with.
    pub(crate) fn ending_on_time(&self, flagged: Color) -> Ending {
        let ending = match self {
            Self::Chess(chess) if chess.has_insufficient_material(!flagged) => Ending::draw(flagged.fold_wb(
                "White is out of time, but Black cannot mate",
                "Black is out of time, but White cannot mate",
            )),
            _ => Ending::win(!flagged, flagged.fold_wb("White is out of time", "Black is out of time")),
        };
        Ending { is_on_time: true, ..ending }
    }

    /// How the board alone ends the game. Repetition needs the line, so `Game` adds it.
    pub(crate) fn ending(&self) -> Option<Ending> {
        let chess = match self {
            Self::Chess(chess) => chess,
            Self::Dobutsu(dobutsu) => return dobutsu.ending(),
        };
        let Some(outcome) = chess.outcome().known() else {
            return (chess.halfmoves() >= 150).then(|| Ending::draw("75 moves without progress"));
        };
        let reason = match self.variant() {
            _ if chess.variant_outcome().is_unknown() => match outcome {
                KnownOutcome::Decisive { .. } => "Checkmate",
                KnownOutcome::Draw if chess.is_stalemate() => "Stalemate",
                KnownOutcome::Draw => "Insufficient material",
            },
            Variant::ThreeCheck => "Third check",
            Variant::Atomic => "King exploded",
            Variant::Antichess => "No move left",
            Variant::Horde => "Horde destroyed",
            Variant::KingOfTheHill => "King on the hill",
            _ => "King across",
        };
        Some(Ending { outcome, reason, is_on_time: false })
    }

    /// The ending of a position in which no move is left, such as mate or stalemate.
    pub(crate) fn forced_ending(&self) -> Option<Ending> {
        if self.as_chess().is_some_and(super::quick::plainly_can_move) || !self.legal_moves().is_empty() {
            return None;
        }
        self.ending()
    }

    /// Whether this half-move wins on the spot, by mate or by a variant's own rule.
    pub(crate) fn is_won_by(&self, play: Play) -> bool {
        self.after(play).ending().is_some_and(|ending| ending.outcome.winner() == Some(self.turn()))
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::parse_fen;

    #[test]
    fn each_ending_has_its_reason() {
        for (fen, said) in [
            ("7k/6Q1/6K1/8/8/8/8/8 b - - 150 90", "Checkmate: White wins"),
            ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "Stalemate: a draw"),
            ("7k/8/6K1/8/8/8/8/N7 b - - 0 1", "Insufficient material: a draw"),
            ("7k/8/6K1/8/8/8/8/R7 b - - 150 90", "75 moves without progress: a draw"),
        ] {
            let ending = parse_fen(fen, None).unwrap().ending();
            assert_eq!(ending.unwrap().to_string(), said);
        }
    }
}
