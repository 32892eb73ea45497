//! Why an error is one: what the player overlooked, as against what the opponent then does.
//!
//! Each cause is a test on the boards of the engine's two lines, and of the few that it was asked besides.

mod board;
mod cure;
mod ending;
mod king;
mod oversights;
mod positional;
mod threats;

use shakmaty::{Color, Position as _};

use super::{
    Attempt, Lines,
    payoff::gain_near,
    standing::centipawns_lost,
    words::{move_name, piece_on, spell},
};
use crate::{
    review::{
        Verdict,
        motif::{Combination, HalfMove},
    },
    rules::color_name,
};

pub(super) use self::{cure::cure, oversights::threat_in_words};

/// How soon a fact must show in a line.
const NEAR_PLIES: usize = 3;
/// For how long it must then hold, or fail to in the other line.
const LASTING_PLIES: usize = 7;
/// How far into the two lines their material is compared.
const COMPARED_PLIES: usize = 9;
/// In centipawns. A small point of position explains no greater fall.
const MOST_FALL_FOR_POSITION: i32 = 180;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(const_into_str, serialize_all = "kebab-case")]
pub(crate) enum Cause {
    Mate,
    Material,
    MissedForcingMove,
    BadTrade,
    IgnoredThreat,
    LoosePiece,
    LostTime,
    KingSafety,
    Activity,
    WrongRecapture,
    Ending,
    MovedDefender,
}

/// What a test has to say. One of the two is always there.
#[derive(Default)]
pub(super) struct Finding {
    /// About the move played. It never gives the better one away.
    pub(super) fault: Option<String>,
    /// About the better move.
    pub(super) cure: Option<String>,
}

impl Finding {
    fn fault(text: String) -> Option<Self> {
        Some(Self { fault: Some(text), cure: None })
    }

    fn cure(text: String) -> Option<Self> {
        Some(Self { fault: None, cure: Some(text) })
    }
}

/// What an error must be like for a test to be a reason for it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Weight {
    /// The test tells what lies behind a loss, so there must be one.
    BehindLoss,
    /// Any error whose line loses nothing by force.
    Any,
    /// Only such an error that is a mistake or worse. Behind an inaccuracy the same fact is mostly by the way.
    Grave,
    /// Only a mistake that is small.
    SmallMistake,
}

type Test = fn(&Case) -> Option<Finding>;

/// The first that holds is the cause.
const TESTS: &[(Cause, Weight, Test)] = &[
    (Cause::Ending, Weight::Any, ending::stalemate),
    (Cause::KingSafety, Weight::Any, king::perpetual_check),
    (Cause::WrongRecapture, Weight::BehindLoss, oversights::recapture_with_defender),
    (Cause::IgnoredThreat, Weight::BehindLoss, oversights::ignored_threat),
    (Cause::MovedDefender, Weight::BehindLoss, oversights::moved_defender),
    (Cause::KingSafety, Weight::BehindLoss, king::mating_threat),
    (Cause::LoosePiece, Weight::Grave, oversights::loose_pieces),
    (Cause::BadTrade, Weight::Any, positional::drawing_trade),
    (Cause::Ending, Weight::Grave, ending::passed_pawn),
    (Cause::IgnoredThreat, Weight::Grave, threats::ignored_blow),
    (Cause::LoosePiece, Weight::Grave, threats::allowed_blow),
    (Cause::Material, Weight::Grave, oversights::slow_loss),
    (Cause::KingSafety, Weight::Any, king::opened_king),
    (Cause::KingSafety, Weight::Any, king::caught_in_centre),
    (Cause::KingSafety, Weight::Grave, king::attack_on_king),
    (Cause::Material, Weight::Grave, threats::missed_capture),
    (Cause::MissedForcingMove, Weight::Grave, threats::missed_threat),
    (Cause::LoosePiece, Weight::Any, oversights::into_a_pin),
    (Cause::WrongRecapture, Weight::Any, positional::wrong_recapture),
    (Cause::Ending, Weight::Any, ending::kings_place),
    (Cause::LostTime, Weight::SmallMistake, positional::chased_piece),
    (Cause::BadTrade, Weight::SmallMistake, positional::bad_trade),
    (Cause::KingSafety, Weight::SmallMistake, king::late_castling),
    (Cause::LostTime, Weight::SmallMistake, positional::slow_development),
    (Cause::Activity, Weight::SmallMistake, positional::activity),
];

/// An error, with its two lines.
pub(super) struct Case<'a> {
    attempt: &'a Attempt<'a>,
    lines: &'a Lines,
    tried: &'a HalfMove,
    best: &'a HalfMove,
    /// From the opponent's reply on.
    refutation: &'a Combination,
    /// From the best move on.
    better: &'a Combination,
    /// The line of the mate or the material that the move loses by force.
    loss: Option<&'a Combination>,
    /// The points of material that the mover has less in the one line than in the other, a few moves on.
    swing: i32,
}

impl<'a> Case<'a> {
    pub(super) fn new(attempt: &'a Attempt, lines: &'a Lines, loss: Option<&'a Combination>) -> Option<Self> {
        let Lines { tried, refutation, better } = lines;
        let baseline = tried.before.board();
        let swing =
            gain_near(refutation, baseline, COMPARED_PLIES) + gain_near(better, baseline, COMPARED_PLIES + 1);
        let best = better.moves.first().filter(|best| best.played != tried.played)?;
        Some(Self {
            attempt,
            lines,
            tried,
            best,
            refutation: loss.unwrap_or(refutation),
            better,
            loss,
            swing,
        })
    }

    /// `is_explained` tells that a mate or material is claimed already, won or lost.
    pub(super) fn cause(&self, is_explained: bool) -> Option<(Cause, Finding)> {
        let applies = |weight| match weight {
            Weight::BehindLoss => self.loss.is_some() || !is_explained && self.swing > 0,
            Weight::Any => !is_explained,
            Weight::Grave => !is_explained && self.is_grave(),
            Weight::SmallMistake => !is_explained && self.is_grave() && self.is_small(),
        };
        let mut tests = TESTS.iter().filter(|&&(_, weight, _)| applies(weight));
        tests.find_map(|(cause, _, test)| Some((*cause, test(self)?)))
    }

    fn is_grave(&self) -> bool {
        self.attempt.verdict() >= Some(Verdict::Mistake)
    }

    fn is_small(&self) -> bool {
        self.swing < 2 && self.fall().is_some_and(|fall| fall <= MOST_FALL_FOR_POSITION)
    }

    fn fall(&self) -> Option<i32> {
        centipawns_lost(self.attempt)
    }

    fn mover(&self) -> Color {
        self.tried.before.turn()
    }

    fn opponent(&self) -> &'static str {
        color_name(!self.mover())
    }

    fn reply(&self) -> Option<&'a HalfMove> {
        self.refutation.moves.first()
    }

    fn name(&self, half: &HalfMove) -> String {
        move_name(half, self.attempt.style)
    }

    /// So many half-moves of the refutation, with their numbers.
    fn follows(&self, plies: usize) -> String {
        spell(self.refutation, ..plies.min(self.refutation.moves.len()), self.attempt.style)
    }

    /// The piece that moved, where it stood.
    fn moved_piece(&self) -> String {
        piece_on(self.tried.before.board(), self.tried.from())
    }
}
