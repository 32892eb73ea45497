//! The causes that lie in an even trade: what it leaves, and whom it suits.

use shakmaty::{Bitboard, Board, Color, File, Position as _, Role};

use super::{Case, Finding, LASTING_PLIES, NEAR_PLIES, king::besiegers, oversights::threat_of};
use crate::review::{
    explain::{
        board::{develops, doubled_pawns, has_only_pawns, pawns, while_capturing},
        standing::Standing,
    },
    motif::{Combination, HalfMove, safety::material_gain},
};

/// In centipawns. What an ordinary trade spoils explains no greater fall.
const MOST_FALL_FOR_A_TRADE: i32 = 220;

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

    let was_better = Standing::of(case.attempt.before.score()?, mover) >= Standing::Better;
    let left = if was_better
        && Standing::of(case.attempt.after.score()?, mover) >= Standing::Level
        && (comes_with_trade(case, has_opposite_bishops) || comes_with_trade(case, has_only_bishops))
    {
        "leaves bishops of opposite colours, where an advantage is hard to win with".into()
    } else if comes_with_trade(case, has_only_pawns) {
        let is_level = Standing::of(case.attempt.after.score()?, mover) == Standing::Level;
        (is_level && was_better).then_some("leaves a pawn ending that is only level")?.into()
    } else if lead(case.tried.before.board(), mover) < 0
        && comes_with_trade(case, |board| board.by_piece(Role::Rook.of(mover)).is_empty())
        && case.swing < 1
    {
        format!("gives up the last rook, which suits {}, who has more material", case.opponent())
    } else if comes_with_trade(case, |board| board.queens().is_empty()) {
        let traded = while_capturing(case.refutation);
        match lead(traded.end().board(), mover).max(lead(case.tried.before.board(), mover)) {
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

/// What a line does by soon trading on a square where a pawn must take back, with the half-moves that it takes.
fn breaking(line: &Combination, other: &Combination) -> Option<(usize, String)> {
    let victim = !line.us();
    let [later, otherwise] = [line, other].map(|line| line.cut(LASTING_PLIES).end().board().clone());
    let is_doubling = |half: &HalfMove| {
        let is_on_file =
            |board: &Board| (doubled_pawns(board, victim) & Bitboard::from_file(half.to().file())).any();
        let is_recapture =
            half.played.role() == Role::Pawn && half.played.capture().is_some_and(|role| role != Role::Pawn);
        is_recapture
            && half.before.turn() == victim
            && is_on_file(&later)
            && !is_on_file(&otherwise)
            && !is_on_file(half.before.board())
    };
    let ply = line.moves.iter().take(NEAR_PLIES + 1).position(is_doubling)?;
    let (half, first) = (&line.moves[ply], &line.moves[0]);
    let board = half.after.board();
    let is_aimed_at =
        first.played.is_capture() || first.after.board().attacks_from(first.to()).contains(half.to());
    if !is_aimed_at || !line.start.them().contains(half.to()) {
        return None;
    }
    let has_neighbour =
        pawns(board, victim).into_iter().any(|pawn| pawn.file().distance(half.to().file()) == 1);
    let has_queens = board.queens().any();
    if board.king_of(victim)?.distance(half.from()) == 1 && has_queens {
        Some((ply + 1, "breaks up the pawns in front of the king".into()))
    } else {
        let deed = format!("leaves weak doubled pawns on the {}-file", half.to().file());
        (!has_neighbour || half.from().file() == File::G && has_queens).then_some((ply + 1, deed))
    }
}

pub(super) fn broken_pawns(case: &Case) -> Option<Finding> {
    let (plies, deed) = breaking(case.refutation, case.better)?;
    case.allows(plies, &deed)
}

pub(super) fn missed_breaking(case: &Case) -> Option<Finding> {
    let (plies, deed) = breaking(case.better, case.refutation)?;
    case.misses(plies, &deed)
}

/// The half-moves in which a line trades off a queen that bears on its own king, and that stays in the other line.
fn queen_traded_after(line: &Combination, other: &Combination) -> Option<usize> {
    let board = line.start.board();
    let has_no_queens = |half: &HalfMove| half.after.board().queens().is_empty();
    let plies = line.moves.iter().take(NEAR_PLIES + 2).position(has_no_queens)? + 1;
    let is_dangerous = (besiegers(board, !line.us()) & board.queens()).any();
    let is_even = line.gain(line.moves[plies - 1].after.board()).abs() <= 1 && board.queens().count() == 2;
    (is_dangerous && is_even && !other.moves.iter().take(LASTING_PLIES).any(has_no_queens)).then_some(plies)
}

pub(super) fn queen_trade(case: &Case) -> Option<Finding> {
    let deed = "trades off the attacking queen";
    match queen_traded_after(case.refutation, case.better) {
        Some(plies) => case.allows(plies, deed),
        None => case.misses(queen_traded_after(case.better, case.refutation)?, deed),
    }
}

fn gain_of_recapture(half: &HalfMove) -> Option<String> {
    let (board, side) = (half.after.board(), half.before.turn());
    let is_open = |file| (pawns(board, side) & Bitboard::from_file(file)).is_empty();
    let has_rook = |file: File| {
        board.by_piece(Role::Rook.of(side)).into_iter().any(|rook| rook.file().distance(file) <= 1)
    };
    let (from, to) = (half.from().file(), half.to().file());
    Some(match half.played.role() {
        _ if develops(half) => "brings a piece out".into(),
        Role::Queen if Bitboard::CENTER.contains(half.to()) && half.from().rank() == side.backrank() => {
            "brings the queen to the centre".into()
        }
        Role::Rook if from != to && is_open(to) => format!("brings the rook to the open {to}-file"),
        Role::Pawn if is_open(from) && has_rook(from) => format!("opens the {from}-file for the rook"),
        _ => return None,
    })
}

pub(super) fn bad_trade(case: &Case) -> Option<Finding> {
    // Where material changes hands, that is the matter and not the trade.
    if case.fall()? > MOST_FALL_FOR_A_TRADE
        || lead(while_capturing(case.refutation).end().board(), case.mover())
            != lead(case.tried.before.board(), case.mover())
    {
        return None;
    }
    // The same trade may be on offer after the better move, and only be declined.
    let is_offered_anyway = case.reply()?.replayed(&case.best.after).is_some();
    if let Some(spoils) = spoils(case).filter(|_| !is_offered_anyway) {
        return Finding::fault(format!("{} {spoils}.", the_trade(case)));
    }
    let reply = case.reply().filter(|reply| reply.captures_on(case.tried.to()))?;
    let reply = (case.tried.played.is_capture() && !reply.after.is_check()).then_some(reply)?;
    let helps = threat_of(case, reply).or_else(|| gain_of_recapture(reply))?;
    Finding::fault(format!("This trade helps {}, since {} {helps}.", case.opponent(), case.follows(1)))
}

pub(super) fn wrong_recapture(case: &Case) -> Option<Finding> {
    let (square, best) = (case.tried.to(), case.name(case.best));
    let reply = case.reply().filter(|_| case.takes_the_same())?;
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
