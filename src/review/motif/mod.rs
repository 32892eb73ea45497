//! Names the tactics in a forced line, by the names that players know from lichess.
//!
//! "We" are the side that moves first in the line. The line must end at its payoff.

mod attacks;
mod combination;
mod lures;
mod payoffs;
pub(super) mod safety;

use shakmaty::Square;

pub(super) use attacks::is_trapped;
pub(super) use combination::{Combination, HalfMove};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motif {
    HangingPiece,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    DoubleCheck,
    TrappedPiece,
    Deflection,
    Attraction,
    CapturingDefender,
    Intermezzo,
    Sacrifice,
    Promotion,
    SmotheredMate,
    BackRankMate,
    MateIn1,
    MateIn2,
    MateIn3,
    MateIn4,
    /// Also stands for longer mates.
    MateIn5,
}

/// Looks for one motif at one of our moves.
type Detector = fn(&combination::Turn) -> Option<Squares>;

const MOTIFS: [(Motif, &str, Detector); 20] = [
    (Motif::HangingPiece, "hangingPiece", attacks::hanging_piece),
    (Motif::Fork, "fork", attacks::fork),
    (Motif::Pin, "pin", attacks::pin),
    (Motif::Skewer, "skewer", attacks::skewer),
    (Motif::DiscoveredAttack, "discoveredAttack", attacks::discovered_attack),
    (Motif::DoubleCheck, "doubleCheck", attacks::double_check),
    (Motif::TrappedPiece, "trappedPiece", attacks::trapped_piece),
    (Motif::Deflection, "deflection", lures::deflection),
    (Motif::Attraction, "attraction", lures::attraction),
    (Motif::CapturingDefender, "capturingDefender", lures::capturing_defender),
    (Motif::Intermezzo, "intermezzo", lures::intermezzo),
    (Motif::Sacrifice, "sacrifice", lures::sacrifice),
    (Motif::Promotion, "promotion", payoffs::promotion),
    (Motif::SmotheredMate, "smotheredMate", payoffs::smothered_mate),
    (Motif::BackRankMate, "backRankMate", payoffs::back_rank_mate),
    (Motif::MateIn1, "mateIn1", payoffs::mate_in::<1>),
    (Motif::MateIn2, "mateIn2", payoffs::mate_in::<2>),
    (Motif::MateIn3, "mateIn3", payoffs::mate_in::<3>),
    (Motif::MateIn4, "mateIn4", payoffs::mate_in::<4>),
    (Motif::MateIn5, "mateIn5", payoffs::mate_in::<5>),
];

impl Motif {
    /// lichess's name, such as `hangingPiece`.
    pub(crate) fn name(self) -> &'static str {
        let row = MOTIFS.iter().find(|(motif, ..)| *motif == self);
        row.map_or("", |(_, name, _)| name)
    }

    pub(super) fn is_mate(self) -> bool {
        use Motif::{BackRankMate, MateIn1, MateIn2, MateIn3, MateIn4, MateIn5, SmotheredMate};
        matches!(self, SmotheredMate | BackRankMate | MateIn1 | MateIn2 | MateIn3 | MateIn4 | MateIn5)
    }

    pub(crate) fn from_name(text: &str) -> Option<Self> {
        MOTIFS.iter().find(|(_, name, _)| *name == text).map(|(motif, ..)| *motif)
    }
}

/// lichess's name for a motif or any other theme, in words: `backRankMate` becomes `back rank mate`.
pub(crate) fn theme_in_words(name: &str) -> String {
    let mut words = String::new();
    let mut follows_small_letter = false;
    for letter in name.chars() {
        if follows_small_letter && (letter.is_uppercase() || letter.is_ascii_digit()) {
            words.push(' ');
        }
        words.extend(letter.to_lowercase());
        follows_small_letter = letter.is_lowercase();
    }
    words
}

/// Where a motif stands on the board. Each detector says what its squares are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Squares {
    /// Our piece that does the work.
    pub(super) actor: Square,
    pub(super) targets: Vec<Square>,
}

/// One motif in one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Tactic {
    pub(super) motif: Motif,
    /// The half-move of the line, from 0, at which the motif shows. It is always one of ours.
    pub(super) ply: usize,
    pub(super) squares: Squares,
}

/// Every motif of a line, as often as it occurs.
pub(super) fn find_tactics(line: &Combination) -> Vec<Tactic> {
    let mut tactics = Vec::new();
    for (motif, _, detect) in MOTIFS {
        for turn in line.turns() {
            if let Some(squares) = detect(&turn) {
                tactics.push(Tactic { motif, ply: turn.ply, squares });
            }
        }
    }
    tactics
}
