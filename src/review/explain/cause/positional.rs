//! The causes that win nothing at once: trades, time and the pieces' activity.

use shakmaty::{Bitboard, Board, Color, File, Position as _, Rank, Role, attacks};

use super::{
    Case, Finding, LASTING_PLIES,
    board::{
        develops, doubled_pawns, newly_attacked, pawns, pieces_on, reaches_seventh_rank, undeveloped,
        while_capturing,
    },
    oversights::threat_of,
};
use crate::{
    review::{
        explain::{
            standing::Standing,
            words::{piece_on, role_name},
        },
        motif::{Combination, HalfMove, safety::material_gain},
    },
    text::capitalised,
};

/// The boards of the two lines, so many half-moves after the move.
fn boards(case: &Case, plies: usize) -> [Board; 2] {
    [case.refutation.cut(plies), case.better.cut(plies + 1)].map(|line| line.end().board().clone())
}

/// Whether a feature comes with the exchange that the move starts or allows, stays, and is not in the better line.
fn comes_with_trade(case: &Case, has: impl Fn(&Board) -> bool) -> bool {
    let [played, better] = boards(case, LASTING_PLIES);
    let traded = while_capturing(case.refutation);
    !has(case.tried.before.board()) && has(traded.end().board()) && has(&played) && !has(&better)
}

/// "This", or the exchange that follows the move.
fn the_trade(case: &Case) -> String {
    match while_capturing(case.refutation).moves.len() {
        0 => "This".into(),
        _ if case.tried.played.is_capture() => "This trade".into(),
        plies => format!("The trade {}", case.follows(plies)),
    }
}

fn lead(board: &Board, side: Color) -> i32 {
    material_gain(&Board::empty(), board, side)
}

/// A trade that changes the kind of game, which may be worth any amount.
pub(super) fn drawing_trade(case: &Case) -> Option<Finding> {
    let mover = case.mover();
    let has_opposite_bishops = |board: &Board| {
        let [ours, theirs] =
            [mover, !mover].map(|side| board.by_piece(Role::Bishop.of(side)).single_square());
        (board.knights() | board.queens()).is_empty()
            && ours.zip(theirs).is_some_and(|(a, b)| a.is_light() != b.is_light())
    };
    let has_only_bishops = |board: &Board| has_opposite_bishops(board) && board.rooks().is_empty();
    let has_only_pawns = |board: &Board| board.occupied() == board.pawns() | board.kings();
    let was_better = Standing::of(case.attempt.before.score()?, mover) >= Standing::Better;
    let left = if was_better
        && (comes_with_trade(case, has_opposite_bishops) || comes_with_trade(case, has_only_bishops))
    {
        "leaves bishops of opposite colours, where an advantage is hard to win with".into()
    } else if comes_with_trade(case, has_only_pawns) {
        match Standing::of(case.attempt.after.score()?, mover) {
            Standing::Losing => "leaves a lost pawn ending".into(),
            Standing::Level if was_better => "leaves a pawn ending that is only level".into(),
            _ => return None,
        }
    } else if lead(case.tried.before.board(), mover) < 0
        && comes_with_trade(case, |board| board.by_piece(Role::Rook.of(mover)).is_empty())
        && case.swing < 1
    {
        format!("gives up the last rook, which suits {}, who has more material", case.opponent())
    } else if comes_with_trade(case, |board| board.queens().is_empty()) {
        match lead(case.tried.before.board(), mover) {
            ..0 => format!("takes the queens off, which suits {}, who has more material", case.opponent()),
            0 if was_better && case.is_grave() => {
                format!("takes the queens off, and with them the pressure on {}", case.opponent())
            }
            _ => return None,
        }
    } else {
        return None;
    };
    Finding::fault(format!("{} {left}.", the_trade(case)))
}

fn could_take_back_with_a_piece(case: &Case) -> bool {
    let has_choice = |half: &HalfMove| {
        half.before
            .capture_moves()
            .into_iter()
            .any(|capture| capture.to() == half.to() && capture.role() != Role::Pawn)
    };
    while_capturing(case.refutation).moves.iter().skip(1).step_by(2).any(has_choice)
}

/// What the trade spoils, as it reads after "This trade".
fn spoils(case: &Case) -> Option<String> {
    let mover = case.mover();
    let bishops = |board: &Board, side| board.by_piece(Role::Bishop.of(side)).count();
    let had = doubled_pawns(case.tried.before.board(), mover);
    let newly_doubled = |board: &Board| {
        doubled_pawns(board, mover)
            .into_iter()
            .find(|pawn| (had & Bitboard::from_file(pawn.file())).is_empty())
    };
    let opens = |file: File, board: &Board| {
        let file = Bitboard::from_file(file);
        (pawns(board, !mover) & file).is_empty() && (board.by_piece(Role::Rook.of(!mover)) & file).any()
    };
    if comes_with_trade(case, |board| bishops(board, mover) < 2 && bishops(board, !mover) == 2) {
        Some("gives up the bishop pair".into())
    } else if comes_with_trade(case, |board| newly_doubled(board).is_some())
        && !could_take_back_with_a_piece(case)
    {
        let pawn = newly_doubled(while_capturing(case.refutation).end().board())?;
        Some(format!("leaves doubled pawns on the {}-file", pawn.file()))
    } else {
        let was_shut =
            |&file: &File| (pawns(case.tried.before.board(), !mover) & Bitboard::from_file(file)).any();
        let file = File::ALL
            .into_iter()
            .filter(was_shut)
            .find(|&file| comes_with_trade(case, |board| opens(file, board)))?;
        Some(format!("opens the {file}-file for {}'s rook", case.opponent()))
    }
}

pub(super) fn bad_trade(case: &Case) -> Option<Finding> {
    // Where material changes hands, that is the matter and not the trade.
    if lead(while_capturing(case.refutation).end().board(), case.mover())
        != lead(case.tried.before.board(), case.mover())
    {
        return None;
    }
    if let Some(spoils) = spoils(case) {
        return Finding::fault(format!("{} {spoils}.", the_trade(case)));
    }
    let reply = case.reply().filter(|reply| reply.captures_on(case.tried.to()))?;
    if case.tried.played.role() == Role::Rook
        && case.mover().relative_rank(case.tried.from().rank()) == Rank::Seventh
    {
        return Finding::fault(format!(
            "This trades off {}, which stood best of all on the seventh rank.",
            case.moved_piece()
        ));
    }
    let reply = case.tried.played.is_capture().then_some(reply)?;
    let helps = threat_of(case, reply).or_else(|| develops(reply).then(|| "brings a piece out".into()))?;
    Finding::fault(format!("This trade helps {}, since {} {helps}.", case.opponent(), case.follows(1)))
}

pub(super) fn wrong_recapture(case: &Case) -> Option<Finding> {
    let (square, best) = (case.tried.to(), case.name(case.best));
    if !case.tried.played.is_capture() || !case.best.captures_on(square) {
        return None;
    }
    let reply = case.reply()?;
    let is_doubled = |half: &HalfMove, file| {
        (doubled_pawns(half.after.board(), case.mover()) & Bitboard::from_file(file)).any()
    };
    let king = case.tried.before.board().king_of(case.mover())?;
    let was_shelter = case.tried.played.role() == Role::Pawn && king.distance(case.tried.from()) == 1;
    let at_once = File::ALL
        .into_iter()
        .find(|&file| is_doubled(case.tried, file) && !is_doubled(case.best, file))
        .map(|file| {
            if was_shelter {
                "breaks up the pawns in front of the king".into()
            } else {
                format!("leaves doubled pawns on the {file}-file")
            }
        });
    let fault = at_once
        .or_else(|| spoils(case))
        .map(|spoils| format!("that {spoils}"))
        .or_else(|| threat_of(case, reply).map(|threat| format!("{} now {threat}", case.follows(1))));
    let cure =
        threat_of(case, case.best).or_else(|| develops(case.best).then(|| "brings a piece out".into()));
    (fault.is_some() || cure.is_some()).then(|| Finding {
        fault: Some(match fault {
            Some(fault) => format!("The wrong piece takes on {square}: {fault}."),
            None => format!("The wrong piece takes on {square}."),
        }),
        cure: cure.map(|cure| format!("Instead, {best} {cure}.")),
    })
}

/// The reply attacks a piece, and the engine spends its next move on that piece.
pub(super) fn chased_piece(case: &Case) -> Option<Finding> {
    let [reply, answer, ..] = &case.refutation.moves[..] else { return None };
    let board = reply.after.board();
    let chased = newly_attacked(reply) & !board.pawns();
    let comes_anyway = case.better.moves.get(1).is_some_and(|theirs| theirs.played == reply.played);
    // Where pieces are taken, or the reply only meets an attack, time is not the point.
    let is_sharp = case.refutation.moves.iter().take(3).any(|half| half.played.is_capture())
        || (newly_attacked(case.tried) & !board.pawns()).any();
    // A pawn that asks a bishop where it will go spends a move too.
    let only_asks = reply.played.role() == Role::Pawn && answer.played.role() == Role::Bishop;
    if !chased.contains(answer.from())
        || is_sharp
        || only_asks
        || comes_anyway
        || answer.from() != case.tried.to()
    {
        return None;
    }
    let how = if develops(reply) { "brings a piece out" } else { "gains a move" };
    let victim = piece_on(board, answer.from());
    Finding::fault(format!("This costs time: {} {how} by attacking {victim}.", case.follows(1)))
}

pub(super) fn slow_development(case: &Case) -> Option<Finding> {
    let (tried, board) = (case.tried, case.tried.before.board());
    let at_home = undeveloped(board, case.mover());
    let frees_a_bishop =
        tried.played.role() == Role::Pawn && (File::D..=File::E).contains(&tried.from().file());
    let is_idle =
        !develops(tried) && !frees_a_bishop && !tried.played.is_castle() && !tried.played.is_capture();
    let is_opening = tried.before.fullmoves().get() <= 15 && at_home.more_than_one();
    if !is_idle
        || !is_opening
        || tried.before.is_check()
        || !(develops(case.best) || case.best.played.is_castle())
    {
        return None;
    }
    let what = match tried.played.role() {
        Role::Pawn => "a pawn moves".into(),
        role if tried.from().rank() == case.mover().backrank() => format!("the {} moves", role_name(role)),
        role => format!("the {} moves again", role_name(role)),
    };
    Finding::fault(format!("{} while {} are still at home.", capitalised(what), pieces_on(board, at_home)))
}

/// What a move does for its piece, as it reads after the move's name.
pub(super) fn improvement(half: &HalfMove) -> Option<String> {
    let (board, side, to) = (half.after.board(), half.before.turn(), half.to());
    let file = Bitboard::from_file(to.file());
    let can_be_driven_off = pawns(board, !side).into_iter().any(|pawn| {
        pawn.file().distance(to.file()) == 1
            && side.relative_rank(pawn.rank()) > side.relative_rank(to.rank())
    });
    let is_held = (attacks::pawn_attacks(!side, to) & pawns(board, side)).any();
    let sees_far = (board.attacks_from(to) & file).count() > 3;
    let struck = attacks::pawn_attacks(side, to) & pawns(board, !side);
    Some(match half.played.role() {
        _ if half.played.is_capture() => return None,
        Role::Rook if reaches_seventh_rank(half) => "brings the rook to the seventh rank".into(),
        Role::Rook if half.from().file() != to.file() && (board.pawns() & file).is_empty() && sees_far => {
            format!("takes the open {}-file", to.file())
        }
        Role::Knight if side.relative_rank(to.rank()) >= Rank::Fifth && is_held && !can_be_driven_off => {
            "puts the knight where no pawn can drive it off".into()
        }
        Role::Pawn if struck.any() && (File::C..=File::F).contains(&to.file()) => {
            format!("strikes at {}", pieces_on(board, struck))
        }
        _ => return None,
    })
}

pub(super) fn activity(case: &Case) -> Option<Finding> {
    let is_in = |line: &Combination, half: &HalfMove| {
        line.moves.iter().take(4).any(|other| other.played == half.played)
    };
    let is_missed = !is_in(case.refutation, case.best)
        && case.tried.to() != case.best.to()
        && !case.tried.played.is_capture();
    if let Some(gain) = improvement(case.best).filter(|_| is_missed) {
        return Finding::cure(format!("{} was more active: it {gain}.", case.name(case.best)));
    }
    let reply = case.reply().filter(|reply| !is_in(case.better, reply))?;
    let was_kept_out = case.tried.played.role() == Role::Pawn
        && attacks::pawn_attacks(case.mover(), case.tried.from()).contains(reply.to())
        && matches!(reply.played.role(), Role::Knight | Role::Bishop);
    if was_kept_out && !reply.played.is_capture() {
        let (square, piece) = (reply.to(), role_name(reply.played.role()));
        return Finding::fault(format!(
            "This gives {square} to the {piece}, which the pawn kept out: {}.",
            case.follows(1)
        ));
    }
    Finding::fault(format!("This allows {}, which {}.", case.follows(1), improvement(reply)?))
}
