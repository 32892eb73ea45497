//! Picks the motif that does the work in a line, and puts it in words and marks.

use shakmaty::{CastlingSide, Move, Position as _, Role, Square};

use super::{
    board::is_caught,
    words::{piece_on, role_name},
};
use crate::{
    game::{Brush, Mark},
    review::motif::{
        Combination, HalfMove, Motif, Squares, Tactic, find_tactics,
        safety::{cheapest_capture, is_badly_placed, pinner, value},
    },
    text::listed,
};

/// The motifs that a sentence can name, the most telling first.
const TELLING: [Motif; 10] = [
    Motif::Fork,
    Motif::Skewer,
    Motif::TrappedPiece,
    Motif::DoubleCheck,
    Motif::DiscoveredAttack,
    Motif::HangingPiece,
    Motif::Pin,
    Motif::CapturingDefender,
    Motif::Deflection,
    Motif::Attraction,
];
/// More arrows than this hide the board.
const MOST_MOVES_DRAWN: usize = 2;

/// The move of a line that deserves a description.
pub(super) struct Highlight {
    pub(super) ply: usize,
    /// What the move does, such as "forks the king and the rook on a8".
    pub(super) deed: String,
    pub(super) motif: Motif,
    /// The piece from which arrows go to the targets.
    attacker: Option<Square>,
    targets: Vec<Square>,
}

/// Each motif of a line, once.
pub(super) fn motifs(line: &Combination) -> Vec<Motif> {
    let mut motifs: Vec<Motif> = find_tactics(line).iter().map(|tactic| tactic.motif).collect();
    motifs.dedup();
    motifs
}

/// Whether a motif is a means to a prize, and not the prize itself.
pub(super) fn is_a_means(motif: Motif) -> bool {
    motif != Motif::HangingPiece && TELLING.contains(&motif)
        || matches!(motif, Motif::Intermezzo | Motif::Sacrifice | Motif::Promotion)
}

/// Whether the piece that stands on `square` before these moves is taken in them.
pub(super) fn is_taken(moves: &[HalfMove], square: Square) -> bool {
    capture_of(moves, square).is_some()
}

/// The same, where it is not merely traded.
pub(super) fn is_won(moves: &[HalfMove], square: Square) -> bool {
    capture_of(moves, square).is_some_and(|ply| {
        // The piece may have taken something there, and the engine may put off taking back.
        let (half, earlier) = (&moves[ply], &moves[ply.saturating_sub(3)..ply]);
        let could_be_taken = |last: &&HalfMove| cheapest_capture(&last.after, last.to()).is_some();
        let given = earlier
            .iter()
            .rfind(|last| last.to() == half.to())
            .filter(could_be_taken)
            .and_then(|last| last.played.capture());
        // Where the exchange yields only a pawn, a piece is merely traded.
        half.gain() > given.map_or(0, value) + i32::from(half.played.capture() > Some(Role::Pawn))
    })
}

/// The place of the move that takes it.
pub(super) fn capture_of(moves: &[HalfMove], mut square: Square) -> Option<usize> {
    for (ply, half) in moves.iter().enumerate() {
        match half.played {
            Move::EnPassant { .. } if square == half.victim_square() => return Some(ply),
            Move::Castle { rook, king } if rook == square => {
                square = CastlingSide::from_king_side(king < rook).rook_to(half.before.turn());
            }
            _ if half.captures_on(square) => return Some(ply),
            _ if half.from() == square => square = half.to(),
            _ => {}
        }
    }
    None
}

pub(super) fn is_taken_after(line: &Combination, ply: usize, square: Square) -> bool {
    is_taken(&line.moves[ply + 1..], square)
}

pub(super) fn highlight(line: &Combination) -> Option<Highlight> {
    let tactics = find_tactics(line);
    let in_order =
        TELLING.iter().flat_map(|&motif| tactics.iter().filter(move |tactic| tactic.motif == motif));
    // The earliest move is the one that had to be seen.
    in_order.filter_map(|tactic| describe(line, tactic)).min_by_key(|highlight| highlight.ply)
}

/// None where the motif stands on the board but is not what wins.
fn describe(line: &Combination, tactic: &Tactic) -> Option<Highlight> {
    let Tactic { motif, ply, squares: Squares { actor, ref targets } } = *tactic;
    let half = &line.moves[ply];
    let target = *targets.first()?;
    let at_this_move =
        |deed: String, attacker| Highlight { ply, deed, motif, attacker, targets: targets.clone() };
    match motif {
        Motif::HangingPiece => {
            let victim = half.played.capture()?;
            let is_the_point = line.gain(line.end().board()) <= value(victim) + 1;
            is_the_point.then(|| at_this_move(format!("takes the undefended {}", role_name(victim)), None))
        }
        Motif::Fork => {
            let names: Vec<_> = targets.iter().map(|&square| piece_on(half.after.board(), square)).collect();
            let is_answered = line.moves.get(ply + 1).is_some_and(|answer| answer.captures_on(half.to()));
            let is_won = |&square: &Square| is_won(&line.moves[ply + 1..], square);
            let wins_one = targets
                .iter()
                .any(|square| is_won(square) || !is_answered && is_taken_after(line, ply, *square));
            wins_one.then(|| at_this_move(format!("forks {}", listed(&names, "and")), Some(actor)))
        }
        Motif::Pin => describe_pin(line, ply, target).map(|deed| at_this_move(deed, Some(actor))),
        Motif::DoubleCheck => Some(at_this_move("is a double check".into(), Some(actor))),
        Motif::DiscoveredAttack
            if half.after.board().role_at(target) == Some(Role::King) && half.to() != target =>
        {
            let checker = piece_on(half.after.board(), actor);
            Some(at_this_move(format!("uncovers a check from {checker}"), Some(actor)))
        }
        // Taking as much as one gives is a trade, wherever it draws a piece.
        Motif::Attraction if half.played.capture().map_or(0, value) >= value(half.played.role()) => None,
        Motif::Attraction => {
            let lured = role_name(half.after.board().role_at(target)?);
            Some(at_this_move(format!("lures the {lured} to {}", half.to()), None))
        }
        _ => describe_preparation(line, tactic),
    }
}

fn describe_pin(line: &Combination, ply: usize, pinned: Square) -> Option<String> {
    let half = &line.moves[ply];
    let board = half.after.board();
    let name = piece_on(board, pinned);
    let is_new = pinner(half.before.board(), pinned).is_none();
    if is_new && is_taken_after(line, ply, pinned) {
        Some(format!("pins {name} to the king"))
    } else if ply == 0
        && board.attacks_from(pinned).contains(half.to())
        && pinner(board, pinned) != Some(half.to())
        && line.moves.get(1).is_none_or(|answer| !answer.captures_on(half.to()))
    {
        Some(format!("cannot be taken by {name}, which is pinned to the king"))
    } else if board.attacks_from(half.to()).contains(pinned) && is_taken_after(line, ply, pinned) {
        Some(format!("attacks {name}, which is pinned to the king"))
    } else {
        None
    }
}

/// For motifs that show at their payoff: describes our move before it.
fn describe_preparation(line: &Combination, tactic: &Tactic) -> Option<Highlight> {
    let Squares { actor, targets } = &tactic.squares;
    let ply = tactic.ply.checked_sub(2)?;
    let half = &line.moves[ply];
    let name = |square| piece_on(half.after.board(), square);
    let is_theirs = |square| half.after.us().contains(square);
    // An attack on a pawn is not how a piece is won.
    let is_the_prize =
        |victim| !half.after.board().pawns().contains(victim) || line.gain(line.end().board()) < 3;
    let pays = |blow: &HalfMove| blow.played.is_promotion() || blow.gain() > 0;
    let is_uncovered =
        |victim| half.after.board().attacks_from(*actor).contains(victim) && is_the_prize(victim);
    let (deed, attacker) = match (tactic.motif, &targets[..]) {
        (Motif::Skewer, &[front, behind])
            if half.to() == *actor && is_theirs(behind) && is_the_prize(behind) =>
        {
            (format!("skewers {} and {}", name(front), name(behind)), Some(*actor))
        }
        // An earlier move has trapped it, and this one is beside the point.
        (Motif::TrappedPiece, &[trapped]) if ply > 0 && is_badly_placed(half.before.board(), trapped) => {
            return None;
        }
        (Motif::TrappedPiece, &[trapped]) if !is_caught(half, trapped) => return None,
        (Motif::TrappedPiece, &[trapped]) if is_badly_placed(half.before.board(), trapped) => {
            (format!("leaves {} trapped", name(trapped)), None)
        }
        (Motif::TrappedPiece, &[trapped]) => (format!("traps {}", name(trapped)), None),
        (Motif::DiscoveredAttack, &[victim]) if is_theirs(victim) && is_uncovered(victim) => {
            (format!("uncovers an attack on {} by {}", name(victim), name(*actor)), Some(*actor))
        }
        (Motif::Deflection, &[guard, guarded]) if pays(&line.moves[tactic.ply]) => {
            (format!("forces {} away from guarding {guarded}", name(guard)), None)
        }
        (Motif::CapturingDefender, &[_, guarded]) => {
            (format!("takes the {} that guards {guarded}", role_name(half.played.capture()?)), None)
        }
        _ => return None,
    };
    Some(Highlight { ply, deed, motif: tactic.motif, attacker, targets: targets.clone() })
}

/// Whether the deed of this motif names what is won, so that the rest of the line can go unsaid.
pub(super) fn shows_the_prize(motif: Motif) -> bool {
    !matches!(motif, Motif::DoubleCheck | Motif::CapturingDefender | Motif::Deflection | Motif::Attraction)
}

/// Arrows for our moves up to the point, and rings on what suffers.
pub(super) fn marks(line: &Combination, brush: Brush) -> Vec<Mark> {
    let is_mate = line.end().is_checkmate();
    let highlight = if is_mate { None } else { highlight(line) };
    let plies = highlight.as_ref().map_or(line.moves.len(), |highlight| highlight.ply + 1);
    let drawn = line.moves[..plies].iter().step_by(2).take(MOST_MOVES_DRAWN);
    // A piece that has yet to come to its square cannot be seen to be taken there.
    let is_in_sight = |square: Square| line.start.board().occupied().contains(square);
    let drawn = drawn
        .enumerate()
        .take_while(|(turn, half)| *turn == 0 || !half.played.is_capture() || is_in_sight(half.to()));
    let mut marks: Vec<Mark> =
        drawn.map(|(_, half)| Mark { from: half.from(), to: half.to(), brush }).collect();
    let mut ringed = Vec::new();
    if let Some(Highlight { attacker, targets, .. }) = highlight {
        // Further on, the attacker's arrows would start from a square that is still empty.
        if let Some(from) = attacker.filter(|_| plies <= 2 * MOST_MOVES_DRAWN) {
            marks.extend(targets.iter().map(|&to| Mark { from, to, brush: Brush::Yellow }));
        }
        ringed = targets;
    } else if is_mate {
        ringed.extend(line.start.board().king_of(!line.us()));
    } else if let Some(last) = line.moves.last() {
        ringed.extend(Some(last.to()).filter(|&square| is_in_sight(square)));
    }
    marks.extend(ringed.into_iter().map(|square| Mark { from: square, to: square, brush }));
    marks
}
