use shakmaty::{Role, variant::Variant as ChessRules};
use strum::VariantArray;

/// A game that plyback knows the rules of. Its string is the one that the `Variant` tag has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr)]
#[strum(const_into_str)]
pub(crate) enum Variant {
    #[default]
    Standard,
    Chess960,
    Crazyhouse,
    #[strum(to_string = "Three-check")]
    ThreeCheck,
    Atomic,
    Antichess,
    Horde,
    #[strum(to_string = "King of the Hill")]
    KingOfTheHill,
    #[strum(to_string = "Racing Kings")]
    RacingKings,
    Dobutsu,
}

#[derive(Debug, thiserror::Error)]
#[error("plyback plays {}", Vec::from_iter(Variant::VARIANTS.iter().map(Variant::into_str)).join(", "))]
pub(crate) struct UnknownVariant;

impl std::str::FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Self, UnknownVariant> {
        Self::from_name(name).ok_or(UnknownVariant)
    }
}

impl Variant {
    /// Reads a `Variant` tag, whatever its case, accents and punctuation.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let mut key = deunicode::deunicode(name).to_ascii_lowercase();
        key.retain(|c| c.is_ascii_alphanumeric());
        Some(match key.as_str() {
            "" | "standard" | "standardchess" | "chess" | "normal" | "classical" | "classic" | "orthodox"
            | "fromposition" | "oddschess" => Self::Standard,
            "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischerandomchess"
            | "fischerrandomchess" | "frc" | "wildfr" | "freestyle" | "freestylechess" | "schach960" => {
                Self::Chess960
            }
            "crazyhouse" | "zh" | "house" => Self::Crazyhouse,
            "threecheck" | "3check" | "threechecks" | "3checks" | "threecheckchess" => Self::ThreeCheck,
            "atomic" | "atom" | "atomicchess" => Self::Atomic,
            "antichess" | "anti" | "giveaway" => Self::Antichess,
            "horde" | "hordechess" => Self::Horde,
            "kingofthehill" | "koth" => Self::KingOfTheHill,
            "racingkings" | "racing" | "race" => Self::RacingKings,
            "dobutsu" | "dobutsushogi" | "doubutsu" | "doubutsushogi" => Self::Dobutsu,
            _ => return None,
        })
    }

    /// The value of an engine's `UCI_Variant` option.
    pub(crate) fn uci_name(self) -> &'static str {
        self.chess_rules().map_or("dobutsu", ChessRules::uci)
    }

    pub(super) fn chess_rules(self) -> Option<ChessRules> {
        Some(match self {
            Self::Standard | Self::Chess960 => ChessRules::Chess,
            Self::Crazyhouse => ChessRules::Crazyhouse,
            Self::ThreeCheck => ChessRules::ThreeCheck,
            Self::Atomic => ChessRules::Atomic,
            Self::Antichess => ChessRules::Antichess,
            Self::Horde => ChessRules::Horde,
            Self::KingOfTheHill => ChessRules::KingOfTheHill,
            Self::RacingKings => ChessRules::RacingKings,
            Self::Dobutsu => return None,
        })
    }

    /// The board's files and ranks.
    pub(crate) fn size(self) -> (u32, u32) {
        match self {
            Self::Dobutsu => (3, 4),
            _ => (8, 8),
        }
    }

    pub(crate) fn role_name(self, role: Role) -> &'static str {
        let names = match self {
            Self::Dobutsu => ["chick", "knight", "elephant", "giraffe", "hen", "lion"],
            _ => ["pawn", "knight", "bishop", "rook", "queen", "king"],
        };
        names[role as usize - 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_back_in_any_spelling() {
        for &variant in Variant::VARIANTS {
            assert_eq!(Variant::from_name(variant.into_str()), Some(variant));
            assert_eq!(Variant::from_name(&variant.into_str().to_uppercase()), Some(variant));
        }
        assert_eq!(Variant::from_name("chess-960"), Some(Variant::Chess960));
        assert_eq!(Variant::from_name("Dōbutsu shogi"), Some(Variant::Dobutsu));
        assert_eq!(Variant::from_name("Bughouse"), None);
    }
}
