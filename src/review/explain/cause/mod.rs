//! Why an error is one: what the player overlooked, as against what the opponent then does.
//!
//! Each cause is a test on the boards of the engine's two lines, and of the few that it was asked besides.

mod cure;
mod ending;
mod gain;
mod habits;
mod king;
mod oversights;
mod positional;
mod threats;
mod trades;

use shakmaty::{Color, Position as _};

use super::{
    Attempt, Lines,
    board::is_forcing,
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

pub(super) use self::{cure::cure, gain::GAIN_PLIES, oversights::threat_in_words};

/// How soon a fact must show in a line.
const NEAR_PLIES: usize = 3;
/// For how long it must then hold, or fail to in the other line.
const LASTING_PLIES: usize = 7;
/// How far into the two lines their material is compared.
const COMPARED_PLIES: usize = 9;
/// In centipawns. A small point of position explains no greater fall.
const MOST_FALL_FOR_POSITION: i32 = 180;
/// In centipawns. Beyond this, a pawn is not why the score falls.
const MOST_FALL_FOR_A_PAWN: i32 = 330;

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
    /// A grave one that gives back what the opponent has just given. Its lesson is in the better move.
    Miss,
    /// A grave one that is not.
    Harm,
    /// A grave one after which the material is as in the better line, or the mover's is more.
    Level,
    /// One of those that is small.
    Small,
}

type Test = fn(&Case) -> Option<Finding>;

/// The first that holds is the cause.
const TESTS: &[(Cause, Weight, Test)] = &[
    (Cause::Ending, Weight::Any, ending::stalemate),
    (Cause::KingSafety, Weight::Any, king::perpetual_check),
    (Cause::Ending, Weight::Grave, ending::pawn_ending),
    (Cause::Material, Weight::Grave, threats::hasty_capture),
    (Cause::MissedForcingMove, Weight::Miss, gain::missed_gain),
    (Cause::MissedForcingMove, Weight::Miss, gain::missed_fork),
    (Cause::Material, Weight::Miss, threats::missed_piece),
    (Cause::IgnoredThreat, Weight::Grave, gain::ignored_gain),
    (Cause::LoosePiece, Weight::Grave, gain::allowed_snare),
    (Cause::WrongRecapture, Weight::BehindLoss, oversights::recapture_with_defender),
    (Cause::IgnoredThreat, Weight::BehindLoss, oversights::ignored_threat),
    (Cause::MovedDefender, Weight::BehindLoss, oversights::moved_defender),
    (Cause::KingSafety, Weight::BehindLoss, king::mating_threat),
    (Cause::LoosePiece, Weight::BehindLoss, threats::quiet_threat),
    (Cause::Material, Weight::Grave, gain::allowed_gain),
    (Cause::MissedForcingMove, Weight::Grave, gain::missed_gain),
    (Cause::LoosePiece, Weight::Grave, positional::shut_in_piece),
    (Cause::WrongRecapture, Weight::Grave, threats::hasty_recapture),
    (Cause::Material, Weight::Grave, threats::missed_capture),
    (Cause::MissedForcingMove, Weight::Miss, threats::missed_threat),
    (Cause::BadTrade, Weight::Level, trades::drawing_trade),
    (Cause::Ending, Weight::Grave, ending::passed_pawn),
    (Cause::IgnoredThreat, Weight::Harm, threats::ignored_blow),
    (Cause::LoosePiece, Weight::Harm, threats::allowed_blow),
    (Cause::KingSafety, Weight::Harm, king::opened_king),
    (Cause::KingSafety, Weight::Level, king::caught_in_centre),
    (Cause::LoosePiece, Weight::Harm, oversights::into_a_pin),
    (Cause::Ending, Weight::Grave, ending::kings_place),
    (Cause::KingSafety, Weight::Grave, king::costly_mating_threat),
    (Cause::MissedForcingMove, Weight::Grave, threats::missed_snare),
    (Cause::KingSafety, Weight::Miss, king::missed_onslaught),
    (Cause::KingSafety, Weight::Grave, king::allowed_onslaught),
    (Cause::KingSafety, Weight::Grave, king::missed_onslaught),
    (Cause::Ending, Weight::Grave, ending::kings_march),
    (Cause::Material, Weight::Harm, gain::slow_loss),
    (Cause::Material, Weight::Miss, gain::slow_win),
    (Cause::BadTrade, Weight::Harm, trades::broken_pawns),
    (Cause::MissedForcingMove, Weight::Miss, trades::missed_breaking),
    (Cause::MovedDefender, Weight::Harm, threats::unguarded_target),
    (Cause::MissedForcingMove, Weight::Miss, positional::missed_tempo),
    (Cause::LostTime, Weight::Harm, positional::allowed_tempo),
    (Cause::KingSafety, Weight::Grave, king::loosened_king),
    (Cause::KingSafety, Weight::Grave, king::opened_centre),
    (Cause::WrongRecapture, Weight::Level, trades::wrong_recapture),
    (Cause::KingSafety, Weight::Level, king::pawn_storm),
    (Cause::Activity, Weight::Level, positional::square_given_up),
    (Cause::BadTrade, Weight::Level, trades::bad_trade),
    (Cause::KingSafety, Weight::Level, king::late_castling),
    (Cause::Ending, Weight::Grave, ending::missed_blockade),
    (Cause::LostTime, Weight::Small, positional::slow_development),
    (Cause::BadTrade, Weight::Level, trades::broken_pawns),
    (Cause::BadTrade, Weight::Level, trades::queen_trade),
    (Cause::Activity, Weight::Small, positional::activity),
    (Cause::Material, Weight::Grave, threats::missed_promotion),
    (Cause::KingSafety, Weight::Grave, king::time_to_castle),
    (Cause::Material, Weight::Grave, threats::missed_recapture),
    (Cause::BadTrade, Weight::Grave, trades::drawing_trade),
    (Cause::LostTime, Weight::Grave, habits::idle_check),
    (Cause::LostTime, Weight::Level, habits::idle_attack),
    (Cause::LostTime, Weight::Level, habits::pawn_grab),
    (Cause::LostTime, Weight::Grave, positional::chased_piece),
];

const PLAIN_TESTS: &[(Cause, Test)] = &[
    (Cause::Material, threats::missed_piece),
    (Cause::Material, threats::missed_promotion),
    (Cause::Material, threats::missed_recapture),
    (Cause::LoosePiece, gain::allowed_snare),
    (Cause::MissedForcingMove, gain::missed_fork),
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
        let Lines { tried, refutation, better, .. } = lines;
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
        let is_open = !is_explained && self.is_grave();
        let applies = |weight| match weight {
            Weight::BehindLoss => self.loss.is_some() || is_open && self.swing > 0,
            Weight::Any => !is_explained,
            Weight::Grave => is_open,
            Weight::Miss => is_open && self.is_missed_chance(),
            Weight::Harm => is_open && !self.is_missed_chance(),
            Weight::Level => is_open && self.swing < 1,
            Weight::Small => is_open && self.swing < 1 && self.is_small(),
        };
        let mut tests = TESTS.iter().filter(|&&(_, weight, _)| applies(weight));
        tests.find_map(|(cause, _, test)| Some((*cause, test(self)?)))
    }

    /// There the engine's lines are mostly a matter of taste, so only what is plain to see counts.
    pub(super) fn cause_in_decided_game(&self) -> Option<(Cause, Finding)> {
        let mut tests = PLAIN_TESTS.iter().filter(|_| self.is_grave());
        tests.find_map(|(cause, test)| Some((*cause, test(self)?)))
    }

    fn is_grave(&self) -> bool {
        self.attempt.verdict() >= Some(Verdict::Mistake)
    }

    /// Whether the opponent's last move gave at least half of what this one gives back.
    fn is_missed_chance(&self) -> bool {
        let mover = self.mover();
        let scores = [self.attempt.earlier, Some(self.attempt.before), Some(self.attempt.after)];
        let [Some(earlier), Some(before), Some(after)] =
            scores.map(|found| Some(found?.score()?.clamped(mover)))
        else {
            return false;
        };
        2 * (before - earlier) >= before - after && !self.was_reply_passed_over()
    }

    /// Whether the reply is a blow that the opponent should have struck a move ago.
    fn was_reply_passed_over(&self) -> bool {
        let passed_over = self.attempt.earlier.and_then(|earlier| earlier.best()?.as_move());
        let was_played = self.better.lead_in.as_ref().map(|theirs| theirs.played) == passed_over;

        !was_played
            && self.reply().is_some_and(|reply| Some(reply.played) == passed_over && is_forcing(reply))
    }

    /// Whether the move and the better one capture on the same square.
    fn takes_the_same(&self) -> bool {
        self.tried.played.is_capture() && self.best.captures_on(self.tried.to())
    }

    fn was_reply_threatened(&self) -> bool {
        // What aims at the piece that has just moved was no threat before.
        let aims_at_it =
            |reply: &HalfMove| reply.after.board().attacks_from(reply.to()).contains(self.tried.to());
        self.attempt.was_reply_threatened(self.lines) == Some(true) && !self.reply().is_some_and(aims_at_it)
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

    /// Whether the opponent plays this after the better move too.
    fn is_answer_to_best(&self, reply: &HalfMove) -> bool {
        self.better.moves.get(1).is_some_and(|theirs| theirs.played == reply.played)
    }

    /// Of so many half-moves of the refutation.
    fn allows(&self, plies: usize, deed: &str) -> Option<Finding> {
        Finding::fault(format!("Now {} {deed}.", self.follows(plies)))
    }

    /// Of so many half-moves of the better line.
    fn misses(&self, plies: usize, deed: &str) -> Option<Finding> {
        let moves = spell(self.better, ..plies.min(self.better.moves.len()), self.attempt.style);
        Finding::cure(format!("This misses {moves}, which {deed}."))
    }

    /// The piece that moved, where it stood.
    fn moved_piece(&self) -> String {
        piece_on(self.tried.before.board(), self.tried.from())
    }
}
