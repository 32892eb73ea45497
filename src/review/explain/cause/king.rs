//! The causes that concern the king's safety.

use shakmaty::{Bitboard, Board, Color, File, Position as _, Rank, Role, Square, attacks};

use super::{Case, Finding, LASTING_PLIES, NEAR_PLIES, habits::is_sharp};
use crate::review::explain::board::{is_forcing, mate_threatened, pawns, pin_on, while_capturing};
use crate::{
    game::Score,
    review::{
        explain::{
            standing::Standing,
            words::{piece_on, spell},
        },
        motif::{Combination, HalfMove},
    },
};

const OPENING_MOVES: u32 = 10;

/// The threat of mate that material has to be given for.
pub(super) fn mating_threat(case: &Case) -> Option<Finding> {
    let loss = case.loss.filter(|loss| !loss.end().is_checkmate())?;
    let before_the_last = loss.moves[..loss.moves.len() - 1].iter().enumerate().step_by(2);
    let mut before_the_first_gain =
        before_the_last.take_while(|(_, half)| !half.played.is_capture() && !half.after.is_check());
    let (ply, mate) = before_the_first_gain.find_map(|(ply, half)| Some((ply, mate_threatened(half)?)))?;
    Finding::fault(format!(
        "The king is in danger: {} threatens {}.",
        case.follows(ply + 1),
        case.name(&mate)
    ))
}

/// The same, where the line shows a price but not a forced one.
pub(super) fn costly_mating_threat(case: &Case) -> Option<Finding> {
    let mate = mate_threatened(case.reply()?).filter(|_| case.swing > 0)?;
    Finding::fault(format!("The king is in danger: {} threatens {}.", case.follows(1), case.name(&mate)))
}

/// The piece that has to block a line's opening check on the e-file, and is still pinned a move later.
fn pinned_in_centre(line: &Combination) -> Option<String> {
    let [check, block, next, ..] = &line.moves[..] else { return None };
    let is_blocked =
        check.after.is_check() && block.played.role() != Role::King && !block.played.is_capture();
    let is_held = check.to().file() == File::E && pin_on(next.after.board(), block.to()).is_some();
    (is_blocked && is_held && check.after.castles().has_color(!line.us()))
        .then(|| piece_on(next.after.board(), block.to()))
}

pub(super) fn caught_in_centre(case: &Case) -> Option<Finding> {
    if let Some(pinned) = pinned_in_centre(case.refutation) {
        return Finding::fault(format!(
            "The king is caught in the centre: {} leaves {pinned} pinned.",
            case.follows(2)
        ));
    }
    let (pinned, moves) = (pinned_in_centre(case.better)?, spell(case.better, ..2, case.attempt.style));
    Finding::cure(format!("The king could be caught in the centre: {moves} leaves {pinned} pinned."))
}

/// The move lets a central file be opened, where only the opponent's king has left the centre or soon does.
pub(super) fn opened_centre(case: &Case) -> Option<Finding> {
    let (mover, exchange) = (case.mover(), while_capturing(case.refutation));
    let is_central = |square: Square| (File::D..=File::E).contains(&square.file());
    let is_in_centre = |line: &Combination, side| {
        line.cut(NEAR_PLIES + 1).end().board().king_of(side).is_some_and(is_central)
    };
    let leaves_the_centre = |half: &HalfMove| {
        half.played.role() == Role::Pawn && half.played.is_capture() && is_central(half.from())
    };
    let is_opened =
        exchange.moves.iter().any(leaves_the_centre) && exchange.moves.first()?.captures_on(case.tried.to());
    let is_exposed = is_in_centre(case.refutation, mover)
        && !is_in_centre(case.refutation, !mover)
        && exchange.end().board().queens().any();
    Finding::fault(format!(
        "This opens the centre while the king is still there: {}.",
        case.follows(exchange.moves.len())
    ))
    .filter(|_| is_opened && is_exposed && !case.best.played.is_capture())
}

/// The checks that a line with the score of a draw consists of. The engine stops where they repeat.
fn endless_checks(line: &Combination, score: Option<Score>) -> Option<Combination> {
    let repeats = |&ply: &usize| line.moves[..ply].iter().any(|old| old.before == line.moves[ply].after);
    let checks = line.cut((0..line.moves.len()).find(repeats).map_or(usize::MAX, |ply| ply + 1));
    let is_all_checks = checks.moves.iter().step_by(2).all(|half| half.after.is_check());
    (score == Some(Score::Centipawns(0)) && is_all_checks && checks.moves.len() > NEAR_PLIES)
        .then_some(checks)
}

pub(super) fn perpetual_check(case: &Case) -> Option<Finding> {
    let words = |checks| spell(&checks, .., case.attempt.style);
    if let Some(checks) = endless_checks(case.refutation, case.attempt.after.score()) {
        return Finding::fault(format!("This allows a perpetual check: {}.", words(checks)));
    }
    let checks = endless_checks(case.better, case.attempt.before.score())?;
    Finding::cure(format!("This misses a draw by perpetual check: {}.", words(checks)))
}

/// A check through the square that a pawn has left, or one that makes the king give up castling.
pub(super) fn opened_king(case: &Case) -> Option<Finding> {
    let (tried, mover) = (case.tried, case.mover());
    let king = tried.before.board().king_of(mover)?;
    let was_shelter = tried.played.role() == Role::Pawn && attacks::king_attacks(king).contains(tried.from());
    let goes_through_the_gap = |half: &HalfMove| {
        let mut checkers = half.after.checkers().into_iter();
        half.after.board().king_of(mover) == Some(king)
            && checkers.any(|checker| attacks::between(checker, king).contains(tried.from()))
    };
    let near = case.refutation.cut(NEAR_PLIES + 1);
    let is_direct = |&ply: &usize| ply == 0 || near.moves[0].played.is_capture();
    if was_shelter && let Some(ply) = near.moves.iter().position(goes_through_the_gap).filter(is_direct) {
        return Finding::fault(format!("This opens the king: {}.", case.follows(ply + 1)));
    }
    let is_forced_to_move = |half: &HalfMove| {
        let is_own = half.before.turn() == mover && half.before.castles().has_color(mover);
        is_own && half.before.is_check() && half.played.role() == Role::King
    };
    let ply = near.moves.iter().position(is_forced_to_move).filter(|_| castles_or_may(case.better, mover))?;
    // Nobody gives a piece for so little.
    let is_for_free = near.gain(near.moves[ply].after.board()) >= 0;
    let has_queens = near.end().board().queens().any() && is_for_free;
    Finding::fault(format!("The king is driven out and cannot castle: {}.", case.follows(ply + 1)))
        .filter(|_| has_queens)
}

fn castles_or_may(line: &Combination, side: Color) -> bool {
    line.moves.iter().step_by(2).any(|half| half.played.is_castle()) || line.end().castles().has_color(side)
}

/// The pieces, without pawns, that bear on the squares around the other side's king.
pub(super) fn besiegers(board: &Board, side: Color) -> Bitboard {
    let Some(king) = board.king_of(!side) else { return Bitboard::EMPTY };
    let pieces = board.by_color(side) & !board.pawns() & !board.kings();
    pieces.into_iter().filter(|&at| (board.attacks_from(at) & attacks::king_attacks(king)).any()).collect()
}

/// What a run of forcing moves does to a king that the other line leaves in peace, with its half-moves.
fn onslaught(line: &Combination, other: &Combination) -> Option<(usize, &'static str)> {
    let (defender, start) = (!line.us(), line.start.board());
    let king = start.king_of(defender).filter(|king| defender.relative_rank(king.rank()) <= Rank::Second)?;
    let shelter = attacks::king_attacks(king) & pawns(start, defender);

    let forcing = line.moves.iter().step_by(2).take(3).take_while(|half| is_forcing(half)).count();
    let run = || line.moves.iter().take(2 * forcing).enumerate().step_by(2);
    run().find(|(_, half)| half.after.is_check())?;
    let (last, _) = run().rfind(|(_, half)| {
        half.after.is_check() || shelter.contains(half.to()) && half.played.is_capture()
    })?;
    let (answer, first) = (line.moves.get(last + 1)?, line.moves.first()?);
    let board = answer.after.board();
    let comes_anyway = other.moves.iter().take(4).any(|half| half.played == first.played);
    if comes_anyway || board.by_piece(Role::Queen.of(line.us())).is_empty() {
        return None;
    }
    let keeps_castling = other.cut(LASTING_PLIES).moves.iter().all(|half| {
        half.before.turn() != defender || half.played.role() != Role::King || half.played.is_castle()
    });
    if last > 0 && !shelter.is_subset(pawns(board, defender)) {
        Some((last + 1, "breaks open the king"))
    } else if last < NEAR_PLIES
        && answer.played.role() == Role::King
        && line.start.castles().has_color(defender)
        && keeps_castling
    {
        Some((last + 2, "keeps the king from castling"))
    } else {
        None
    }
}

pub(super) fn allowed_onslaught(case: &Case) -> Option<Finding> {
    let (plies, deed) = onslaught(case.refutation, case.better)?;
    case.allows(plies, deed)
}

pub(super) fn missed_onslaught(case: &Case) -> Option<Finding> {
    let (plies, deed) = onslaught(case.better, case.refutation)?;
    case.misses(plies, deed)
}

/// The half-moves after which a line has run a wing pawn against one that shelters the castled king.
fn lever_after(line: &Combination) -> Option<usize> {
    let (side, board) = (line.us(), line.start.board());
    let king = board.king_of(!side).filter(|king| !(File::D..=File::E).contains(&king.file()))?;
    let is_lever = |half: &HalfMove| {
        let struck = attacks::pawn_attacks(side, half.to()) & pawns(half.after.board(), !side);
        !half.played.is_capture()
            && struck
                .into_iter()
                .any(|pawn| pawn.distance(king) <= 2 && pawn.file().distance(king.file()) <= 1)
    };
    let file = Some(line.moves.first()?.to().file()).filter(|file| file.distance(king.file()) <= 1)?;
    let pushes = line
        .moves
        .iter()
        .step_by(2)
        .take(2)
        .take_while(|half| half.played.role() == Role::Pawn && half.to().file() == file);
    let turn = pushes.into_iter().position(is_lever)?;
    board.by_piece(Role::Queen.of(side)).any().then_some(2 * turn + 1)
}

pub(super) fn pawn_storm(case: &Case) -> Option<Finding> {
    let is_new = |line: &Combination, other: &Combination| {
        other
            .moves
            .iter()
            .take(4)
            .all(|half| Some(half.played) != line.moves.first().map(|first| first.played))
    };
    if let Some(plies) = lever_after(case.better).filter(|_| is_new(case.better, case.refutation)) {
        let moves = spell(case.better, ..plies, case.attempt.style);
        return Finding::cure(format!(
            "This misses {moves}, which opens lines against {}'s king.",
            case.opponent()
        ));
    }
    let plies = lever_after(case.refutation).filter(|_| is_new(case.refutation, case.better))?;
    Finding::fault(format!("Now {} opens lines against the king.", case.follows(plies)))
}

/// An early step of the f-pawn, beside a king that has not castled.
pub(super) fn loosened_king(case: &Case) -> Option<Finding> {
    let (tried, mover, board) = (case.tried, case.mover(), case.tried.before.board());
    let home = |file| Square::from_coords(file, mover.backrank());
    let is_the_step = tried.played.role() == Role::Pawn
        && tried.to() == Square::from_coords(File::F, mover.relative_rank(Rank::Third))
        && !tried.played.is_capture();
    let is_early =
        tried.before.fullmoves().get() <= OPENING_MOVES && board.king_of(mover) == Some(home(File::E));
    let stays_on_top = Standing::of(case.attempt.after.score()?, mover) >= Standing::Better;
    if !is_the_step || !is_early || stays_on_top || board.by_piece(Role::Queen.of(!mover)).is_empty() {
        return None;
    }
    let blocks = board.piece_at(home(File::G)) == Some(Role::Knight.of(mover));
    let also = if blocks { format!(", and takes {} from the knight", tried.to()) } else { String::new() };
    Finding::fault(format!("This opens the diagonals to the king before it has castled{also}."))
}

/// The opponent castles at once, and after the better move never gets to.
pub(super) fn time_to_castle(case: &Case) -> Option<Finding> {
    let opponent = !case.mover();
    let castles = |half: &HalfMove| half.played.is_castle() && half.before.turn() == opponent;
    let is_kept_from_it =
        case.better.moves.len() >= LASTING_PLIES && !case.better.cut(LASTING_PLIES).moves.iter().any(castles);

    let cure = format!("Instead, {} strikes while the king is still in the centre.", case.name(case.best));
    (castles(case.reply()?) && is_kept_from_it && is_forcing(case.best)).then(|| Finding {
        fault: Some(format!("This gives {} time to castle.", case.opponent())),
        cure: Some(cure),
    })
}

pub(super) fn late_castling(case: &Case) -> Option<Finding> {
    let castles_soon =
        case.refutation.moves.iter().skip(1).step_by(2).take(2).any(|half| half.played.is_castle());
    let is_late =
        !is_sharp(case) && case.best.played.is_castle() && !case.tried.played.is_castle() && !castles_soon;
    let cure = format!("The king stays in the centre, where {} took it to safety.", case.name(case.best));
    Finding::cure(cure).filter(|_| is_late)
}
