//! The faults that lie in a capture: the wrong piece takes, or the trade suits the opponent.

use shakmaty::{Bitboard, File, Position as _, Rank, Role, Square};

use super::{
    Blame,
    king::{is_shelter, lost_castling},
};
use crate::{
    review::{
        explain::{
            board::{besiegers, develops, doubled_pawns, pawns, pin_on},
            lesson::WORTH_A_SENTENCE,
            payoff::COMPARED_PLIES,
            words::{piece_on, role_name},
        },
        motif::{Combination, HalfMove, safety::value},
    },
    rules::color_name,
};

pub(super) fn wrong_recapture(blame: &Blame) -> Option<String> {
    let is_another_piece = blame.case.best.from() != blame.tried().from();
    (blame.case.takes_the_same() && is_another_piece)
        .then(|| format!("the wrong piece takes on {}", blame.tried().to()))
}

pub(super) fn recapture_with_pawn(blame: &Blame) -> Option<String> {
    let (case, tried, file) = (blame.case, blame.tried(), blame.tried().to().file());
    let is_doubled = |half: &HalfMove| {
        doubled_pawns(half.after.board(), case.mover()).intersects(Bitboard::from_file(file))
    };
    let off_centre = |square: Square| square.file().distance(File::D).min(square.file().distance(File::E));
    // After the better move, the pawn may have to take there all the same.
    let is_needless = case.lines.better.moves.iter().take(3).all(|half| half.from() != tried.from());
    let harm = if is_shelter(tried) && case.best.played.role() != Role::Pawn {
        "breaks up the pawns in front of the king".into()
    } else if tried.played.role() == Role::Pawn && is_doubled(tried) && !is_doubled(case.best) {
        format!("leaves doubled pawns on the {file}-file")
    } else if case.best.played.role() == Role::Pawn
        && tried.played.role() == Role::Pawn
        && off_centre(tried.to()) > off_centre(tried.from())
    {
        "takes away from the centre".into()
    } else {
        return None;
    };
    is_needless.then_some(format!("{}: that {harm}", wrong_recapture(blame)?))
}

pub(super) fn recapture_with_king(blame: &Blame) -> Option<String> {
    Some(format!("{}: {}", wrong_recapture(blame)?, lost_castling(blame)?))
}

/// The move that takes back, where the move played starts an even trade.
fn recapture<'a>(blame: &Blame<'a>) -> Option<&'a HalfMove> {
    let (tried, reply) = (blame.case.tried, blame.case.reply()?);
    let takes_back =
        blame.case.lines.better.lead_in.as_ref().is_some_and(|last| last.captures_on(tried.to()));
    let is_even = tried.played.capture().map(value) == reply.played.capture().map(value);
    Some(reply).filter(|_| reply.captures_on(tried.to()) && is_even && !takes_back)
}

pub(super) fn helpful_trade(blame: &Blame) -> Option<String> {
    recapture(blame).filter(|_| blame.harm.is_some_and(|harm| harm.chief.weight >= WORTH_A_SENTENCE))?;
    Some(format!("this trade helps {}", color_name(!blame.case.mover())))
}

/// What the piece that is traded was good for.
fn given_up(tried: &HalfMove, better: &Combination) -> Option<String> {
    let (board, side, piece) = (tried.before.board(), tried.before.turn(), role_name(tried.played.role()));
    let rank = side.relative_rank(tried.from().rank());
    let is_attacker = besiegers(board, side).contains(tried.from()) && besiegers(board, side).count() > 2;
    let bishops = board.by_piece(Role::Bishop.of(side));
    let is_of_the_pair = bishops.contains(tried.from())
        && bishops.more_than_one()
        && better.cut(COMPARED_PLIES).end().board().by_piece(Role::Bishop.of(side)).more_than_one();
    if tried.played.role() == Role::Pawn {
        None
    } else if pin_on(board, tried.to()).is_some_and(|(by, _)| by == tried.from())
        && pin_on(better.cut(1).end().board(), tried.to()).is_some()
    {
        Some(format!("lets go of the pin on {}", piece_on(board, tried.to())))
    } else if is_attacker && board.by_piece(Role::Queen.of(side)).any() {
        Some(format!("gives up a {piece} that was aiming at the king"))
    } else if is_of_the_pair && tried.played.capture() == Some(Role::Knight) {
        Some("gives up the bishop pair".into())
    } else {
        (tried.played.role() == Role::Knight && rank >= Rank::Fifth)
            .then(|| "gives up a well-placed knight".into())
    }
}

/// What taking back does for the opponent.
fn gained(recapture: &HalfMove) -> Option<String> {
    let (board, side, file) = (recapture.after.board(), recapture.before.turn(), recapture.from().file());
    let (opponent, piece) = (color_name(side), role_name(recapture.played.role()));
    let on_file = Bitboard::from_file(file);
    let is_opened =
        !pawns(board, side).intersects(on_file) && board.by_piece(Role::Rook.of(side)).intersects(on_file);
    match recapture.played.role() {
        _ if develops(recapture) => Some(format!("develops {opponent}'s {piece}")),
        Role::Queen | Role::Knight if Bitboard::CENTER.contains(recapture.to()) => {
            Some(format!("brings {opponent}'s {piece} to the centre"))
        }
        Role::Pawn if is_opened => Some(format!("opens the {file}-file for {opponent}'s rook")),
        _ => None,
    }
}

pub(super) fn costly_trade(blame: &Blame) -> Option<String> {
    let (tried, better) = (blame.tried(), &blame.case.lines.better);
    let takes_either = |half: &HalfMove| half.captures_on(tried.to()) || half.captures_on(tried.from());
    let (recapture, comes_anyway) =
        (recapture(blame)?, |plies| better.moves.iter().take(plies).any(takes_either));
    let is_traded =
        blame.case.lines.refutation.moves.get(1).is_some_and(|next| next.captures_on(recapture.to()));
    let stays = !is_traded || recapture.played.role() == Role::Pawn;
    let given_up = given_up(tried, better).filter(|_| !comes_anyway(3));
    let effects =
        Vec::from_iter(given_up.into_iter().chain(gained(recapture).filter(|_| !comes_anyway(1) && stays)));
    (!effects.is_empty()).then(|| format!("this trade {}", effects.join(" and ")))
}
