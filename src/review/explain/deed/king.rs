//! The deeds that concern a king's safety.

use shakmaty::{Bitboard, Move, Position as _, Rank, Role, Square, attacks};

use super::{Found, Step, found, small_point};
use crate::{
    game::Score,
    review::{
        explain::{
            board::{besiegers, is_on_central_file, lead, mate_threatened, pawns, uncovered_checker},
            standing::Standing,
            words::{move_name, piece_on, role_name},
        },
        motif::{
            HalfMove,
            safety::{captures_on, exchange_gain, material_gain, value},
        },
    },
};

/// So many checks in a row are a hunt.
const HUNTING_CHECKS: usize = 3;

/// Without a queen there is seldom an attack.
fn enemy_king_under_fire(step: &Step) -> Option<Square> {
    let queen = Role::Queen.of(step.side());
    let keeps_queen = [step.board(), step.later_board()].iter().all(|board| board.by_piece(queen).any());
    step.board().king_of(!step.side()).filter(|_| keeps_queen)
}

/// The side's checks in a row, from this move on.
fn run_of_checks<'a>(step: &Step<'a>) -> impl Iterator<Item = &'a HalfMove> {
    step.own_moves().take_while(|half| half.after.is_check())
}

fn goes_on_checking(step: &Step) -> bool {
    step.ply >= 2 && step.line.moves[step.ply - 2].after.is_check()
}

/// Whether the side soon gives check, or threatens mate.
fn is_followed_up(step: &Step) -> bool {
    step.own_moves().take(4).any(|own| own.after.is_check() || mate_threatened(own).is_some())
}

pub(super) fn threatens_mate(step: &Step) -> Option<Found> {
    found(format!("threatens {}", move_name(&mate_threatened(step.half)?, step.style)))
}

pub(super) fn checks_for_ever(step: &Step) -> Option<Found> {
    // The engine's line stops where the position repeats.
    let later = || step.own_moves().skip(usize::from(!step.half.after.is_check()));
    let is_endless = later().all(|half| half.after.is_check()) && later().count() > 1;
    let repeats = |next: Move| {
        let next = HalfMove::new(step.line.end(), next);
        step.line.moves.iter().any(|half| half.before.board() == next.after.board())
    };
    found("leads to a perpetual check").filter(|_| {
        is_endless
            && ((step.board().by_color(step.side()) & !step.board().pawns()).count() > 2
                || step.board().queens().any())
            && step.score == Some(Score::Centipawns(0))
            && step.line.end().legal_moves().into_iter().any(repeats)
    })
}

/// The line shows no repetition, but the checks do not end, and the side that is behind stands level for them.
pub(super) fn holds_by_checks(step: &Step) -> Option<Found> {
    let checks = run_of_checks(step).count();
    let is_behind = lead(step.half.before.board(), step.side()) < 0;
    found("starts a run of checks that holds the game").filter(|_| {
        step.ply == 0 && checks > HUNTING_CHECKS && is_behind && step.standing() == Some(Standing::Level)
    })
}

/// In a run of checks, the same piece's check is uncovered again and again.
pub(super) fn starts_windmill(step: &Step) -> Option<Found> {
    let checkers = Vec::from_iter(run_of_checks(step).filter_map(uncovered_checker));
    let is_repeated = checkers.windows(2).any(|pair| pair[0] == pair[1]);
    found("starts a windmill of discovered checks")
        .filter(|_| is_repeated && !goes_on_checking(step) && step.standing() >= Some(Standing::Better))
}

pub(super) fn hunts(step: &Step) -> Option<Found> {
    enemy_king_under_fire(step)?;
    // A check that only takes back picks up nothing.
    let is_a_gain =
        |half: &HalfMove| material_gain(step.half.before.board(), half.after.board(), step.side()) > 0;
    let prey = run_of_checks(step).skip(1).find(|half| half.gain() >= value(Role::Knight) && is_a_gain(half));
    let words = match prey.filter(|prey| prey.played.is_capture() && !step.line.end().is_checkmate()) {
        Some(prey) => {
            format!("starts a run of checks that picks up {}", piece_on(prey.before.board(), prey.to()))
        }
        None => "starts a hunt of the king".into(),
    };
    found(words).filter(|_| {
        run_of_checks(step).count() >= HUNTING_CHECKS
            && !goes_on_checking(step)
            && step.standing().is_none_or(|standing| standing == Standing::Winning)
    })
}

/// A check along the back rank, which the king cannot leave.
pub(super) fn uses_back_rank(step: &Step) -> Option<Found> {
    let (half, rank) = (step.half, (!step.side()).backrank());
    let is_along_it = half.to().rank() == rank && step.board().king_of(!step.side())?.rank() == rank;
    let has_no_way_out = half.after.legal_moves().iter().all(|answer| answer.role() != Role::King);
    found("uses the weak back rank").filter(|_| {
        half.after.checkers().contains(half.to())
            && is_along_it
            && has_no_way_out
            && !step.is_taken_at_once()
            && !half.after.is_checkmate()
    })
}

pub(super) fn stops_castling(step: &Step) -> Option<Found> {
    let answer = step.answer().filter(|answer| answer.played.role() == Role::King)?;
    enemy_king_under_fire(step)?;
    let is_a_safe_block = |block: Move| {
        block.role() != Role::King && block.role() != Role::Queen && exchange_gain(&answer.before, block) >= 0
    };
    let can_block = answer.before.legal_moves().into_iter().any(is_a_safe_block);
    small_point("keeps the king from castling").filter(|_| {
        step.half.gain() >= 0
            && answer.before.is_check()
            && !can_block
            && answer.before.castles().has_color(!step.side())
    })
}

pub(super) fn breaks_shelter(step: &Step) -> Option<Found> {
    let (half, king) = (step.half, enemy_king_under_fire(step).filter(|&king| !is_on_central_file(king))?);
    let shelter = attacks::king_attacks(king) & pawns(half.before.board(), !step.side());
    let takes_back = |answer: &HalfMove| answer.captures_on(half.to()) && shelter.contains(answer.from());
    let is_harmless =
        |back: HalfMove| !takes_back(&back) && back.gain() >= half.played.capture().map_or(0, value);
    let has_another_way =
        captures_on(&half.after, half.to()).any(|back| is_harmless(HalfMove::new(&half.after, back)));
    let is_broken = shelter.contains(half.to()) || step.answer().is_some_and(takes_back) && !has_another_way;
    found("breaks up the pawns in front of the king")
        .filter(|_| half.played.is_capture() && is_broken && half.gain() >= 0)
}

/// A pawn runs against one that shelters the king.
pub(super) fn opens_lines(step: &Step) -> Option<Found> {
    let (half, king) = (step.half, enemy_king_under_fire(step)?);
    let struck = attacks::pawn_attacks(step.side(), half.to()) & pawns(step.board(), !step.side());
    let is_shelter = |pawn: Square| pawn.distance(king) <= 3 && pawn.file().distance(king.file()) <= 1;
    let takes_an_offer = half.played.is_capture() && step.last().is_some_and(|last| last.to() == half.to());
    let is_carried_out = step
        .soon()
        .iter()
        .any(|later| later.played.is_capture() && [later.from(), later.to()].contains(&half.to()));
    let own_king = step.board().king_of(step.side())?;
    let words = match is_on_central_file(king) {
        true if is_on_central_file(own_king)
            || half.played.is_capture()
            || step.soon().iter().any(|half| half.played.is_castle()) =>
        {
            return None;
        }
        true => "opens the centre while the king is still there",
        false => "opens lines against the king",
    };
    found(words).filter(|_| {
        half.played.role() == Role::Pawn
            && struck.into_iter().any(is_shelter)
            && is_carried_out
            && is_followed_up(step)
            && !takes_an_offer
    })
}

pub(super) fn faces_king_in_centre(step: &Step) -> Option<Found> {
    let (half, king) = (step.half, enemy_king_under_fire(step).filter(|&king| is_on_central_file(king))?);
    let between = attacks::between(half.to(), king) & step.board().occupied();
    let comes_to_the_file = half.to().file() == king.file() && half.from().file() != king.file();
    let is_open = !between.more_than_one() && (between & step.board().pawns()).is_empty();
    found(format!("gets at the king along the {}-file", king.file()))
        .filter(|_| half.played.role() == Role::Rook && comes_to_the_file && is_open)
}

pub(super) fn castles(step: &Step) -> Option<Found> {
    found("takes the king to safety").filter(|_| step.half.played.is_castle() && step.board().queens().any())
}

pub(super) fn joins_attack(step: &Step) -> Option<Found> {
    let (half, king) = (step.half, enemy_king_under_fire(step)?);
    let [before, after]: [Bitboard; 2] =
        [half.before.board(), step.board()].map(|board| besiegers(board, step.side()));
    let is_new = after.contains(half.to()) && !before.contains(half.from()) && after.more_than_one();
    let is_at_home = (!step.side()).relative_rank(king.rank()) <= Rank::Second;
    found(format!("brings the {} into the attack on the king", role_name(half.landed()))).filter(|_| {
        is_new
            && !step.is_taken_at_once()
            && !half.played.is_capture()
            && step.standing() >= Some(Standing::Better)
            && is_at_home
            && is_followed_up(step)
    })
}
