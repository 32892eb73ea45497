//! What is wrong with the move itself, as against what the opponent then does. Each fault is one small test.

mod guard;
mod habit;
mod king;
mod loose;
mod oversight;
mod trade;

use shakmaty::{Position as _, Square};

use super::{
    Cause::{
        self, Activity, BadTrade, IgnoredThreat, KingSafety, LoosePiece, LostTime, Material, MovedDefender,
        WrongRecapture,
    },
    account::Account,
    board::in_danger,
    case::Case,
    tactic::is_taken,
};
use crate::{
    review::motif::{Combination, HalfMove},
    text::capitalised,
};

use self::Reach::{AnyLoss, Harm, Hint, Itself, Loss};

/// From this weight on, a refutation is a tactic.
const SHARP: i32 = 7;

/// Where a fault is told.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// Before any refutation, also one that wins by force.
    AnyLoss,
    /// Before a refutation that does not.
    Harm,
    /// Where something falls later, with or without words on the refutation.
    Loss,
    /// Where no tactic follows, with or without a refutation.
    Itself,
    /// The same, and only where the better move may be given away.
    Hint,
}

type Test = fn(&Blame) -> Option<String>;

/// The first that holds is the fault. The number is what it adds to the refutation's weight.
const FAULTS: &[(Cause, i32, Reach, Test)] = &[
    (WrongRecapture, 3, AnyLoss, guard::recapture_with_defender),
    (IgnoredThreat, 3, AnyLoss, oversight::ignored_attack),
    (IgnoredThreat, 4, AnyLoss, loose::left_hanging),
    (LoosePiece, 3, AnyLoss, oversight::blocked_retreat),
    (MovedDefender, 2, AnyLoss, guard::opened_line),
    (IgnoredThreat, 2, AnyLoss, oversight::ignored_threat),
    (LoosePiece, 3, AnyLoss, oversight::hung_before_mate),
    (MovedDefender, 3, AnyLoss, guard::moved_defender),
    (LoosePiece, 3, AnyLoss, oversight::walked_into_pin),
    (MovedDefender, 5, Loss, loose::dropped_by_its_guard),
    (IgnoredThreat, 5, Loss, loose::dropped_under_attack),
    (Material, 3, Harm, oversight::unsound_sacrifice),
    (WrongRecapture, 5, Itself, trade::recapture_with_pawn),
    (WrongRecapture, 5, Itself, trade::recapture_with_king),
    (WrongRecapture, 5, Itself, trade::wrong_recapture),
    (WrongRecapture, 1, AnyLoss, trade::wrong_recapture),
    (KingSafety, 5, Itself, king::lost_castling),
    (KingSafety, 5, Itself, king::castled_into_attack),
    (KingSafety, 2, AnyLoss, king::king_in_the_way),
    (KingSafety, 5, Itself, king::early_f_pawn),
    (KingSafety, 2, AnyLoss, king::opened_king),
    (KingSafety, 5, Itself, king::loosened_king),
    (BadTrade, 5, Itself, trade::costly_trade),
    (LostTime, 4, Itself, habit::driven_back),
    (LostTime, 2, Harm, habit::driven_back),
    (LostTime, 4, Hint, habit::lost_move),
    (Activity, 4, Hint, habit::in_the_way),
    (LoosePiece, 2, Harm, oversight::made_a_target),
    (LostTime, 5, Itself, habit::idle_check),
    (LostTime, 2, Harm, habit::idle_check),
    (BadTrade, 1, Harm, trade::helpful_trade),
    (LostTime, 2, Itself, habit::pawn_grab),
    (LostTime, 4, Itself, habit::slow_development),
];

/// A sentence that never names the better move.
pub(super) struct Fault {
    pub(super) cause: Cause,
    pub(super) sentence: String,
    pub(super) weight: i32,
    reach: Reach,
}

impl Fault {
    /// Whether it makes sense without the refutation.
    pub(super) fn stands_alone(&self) -> bool {
        matches!(self.reach, Loss | Itself | Hint)
    }

    /// Whether it makes sense before what the better move would have done, too.
    pub(super) fn is_a_habit(&self) -> bool {
        matches!(self.reach, Itself | Hint)
    }

    /// Whether it names what the player did not see.
    pub(super) fn is_an_oversight(&self) -> bool {
        matches!(self.reach, AnyLoss | Loss)
    }

    /// Whether it points at the better move, though without naming it.
    pub(super) fn is_a_hint(&self) -> bool {
        self.reach == Hint
    }
}

/// An error, and what is told of its refutation.
pub(super) struct Blame<'a> {
    pub(super) case: &'a Case<'a>,
    /// The refutation, as far as it is told.
    pub(super) line: &'a Combination,
    /// Whether that wins mate or material by force.
    pub(super) is_forced: bool,
    /// What it does otherwise.
    pub(super) harm: Option<&'a Account>,
}

impl Blame<'_> {
    pub(super) fn fault(&self) -> Option<Fault> {
        let is_even = self.case.points_given() == 0;
        let applies = |reach| match reach {
            AnyLoss => true,
            Harm => !self.is_forced,
            Loss => !self.is_forced && !self.is_sharp(),
            Itself | Hint => !self.is_forced && !self.is_sharp() && self.case.swing < 2 && is_even,
        };
        FAULTS.iter().filter(|&&(_, _, reach, _)| applies(reach)).find_map(|&(cause, weight, reach, test)| {
            let sentence = format!("{}.", capitalised(test(self)?));
            Some(Fault { cause, sentence, weight, reach })
        })
    }

    fn tried(&self) -> &HalfMove {
        self.case.tried
    }

    fn reply(&self) -> Option<&HalfMove> {
        self.line.moves.first()
    }

    /// The opponent's first move that wins something or mates, unless a quiet one comes first.
    fn first_blow(&self) -> Option<&HalfMove> {
        let is_blow = |half: &&HalfMove| {
            let wins = half.played.is_capture() && half.gain() > 0;
            half.after.is_checkmate() || wins && (self.is_forced || self.is_target(half.to()))
        };
        let theirs = self.line.moves.iter().step_by(2).take(3);
        theirs.take_while(|half| half.played.is_capture() || half.after.is_check()).find(is_blow)
    }

    fn is_sharp(&self) -> bool {
        self.harm.is_some_and(|harm| harm.weight >= SHARP)
    }

    fn is_mated(&self) -> bool {
        self.line.end().is_checkmate()
    }

    /// Whether the words on the refutation have this piece as a target.
    fn is_target(&self, square: Square) -> bool {
        self.harm.is_some_and(|harm| harm.targets.contains(square))
    }

    /// Whether the refutation is about this piece: a forced one takes it, and any other aims at it.
    fn is_about(&self, square: Square) -> bool {
        if self.is_forced { is_taken(&self.line.moves, square) } else { self.is_target(square) }
    }

    /// Whether the piece that moved could have stayed where it was.
    fn was_mover_safe(&self) -> bool {
        let tried = self.tried();
        !in_danger(&tried.before).contains(tried.from())
    }
}
