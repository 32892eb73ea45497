//! What can be said of an error when nothing is won by force: facts of the board, and the scores.

use shakmaty::{Bitboard, Board, Color, Position as _, Role, attacks};

use super::{Attempt, Lines, first_plays, payoff::gain_near, words::spell};
use crate::{
    game::Score,
    review::motif::{Combination, HalfMove},
    rules::color_name,
};

/// How much of a line is spelled, and so how soon a fact must show.
const SPELLED_PLIES: usize = 3;
/// A passed pawn counts if it is still there after so many half-moves.
const LASTING_PLIES: usize = 7;

/// How one side stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::review) enum Standing {
    Losing,
    Worse,
    Level,
    Better,
    Winning,
}

impl Standing {
    pub(in crate::review) fn of(score: Score, side: Color) -> Self {
        match score.clamped(side) {
            250.. => Self::Winning,
            80..250 => Self::Better,
            -79..80 => Self::Level,
            -249..-79 => Self::Worse,
            _ => Self::Losing,
        }
    }
}

/// None where a mate is in sight.
pub(super) fn centipawns_lost(attempt: &Attempt) -> Option<i32> {
    let (before, after) = (attempt.before.score()?.centipawns()?, attempt.after.score()?.centipawns()?);
    Some(before.saturating_sub(after).saturating_mul(attempt.mover().fold_wb(1, -1)))
}

fn score_in_words(score: Score) -> String {
    match score {
        Score::Mate { winner, .. } | Score::TablebaseWin(winner) => {
            format!("a forced win for {}", color_name(winner))
        }
        Score::Centipawns(_) => score.to_string(),
    }
}

pub(super) fn score_sentence(attempt: &Attempt) -> Option<String> {
    let before = score_in_words(attempt.before.score()?);
    let after = score_in_words(attempt.after.score()?);
    Some(format!("The score goes from {before} to {after}."))
}

/// `combination` is the best answer in words, where it has motifs.
pub(super) fn sentence(attempt: &Attempt, lines: Option<&Lines>, combination: Option<String>) -> String {
    let after = attempt.tried.position.after(attempt.tried.play);
    let fact = if combination.is_some() { None } else { lines.and_then(|lines| fact(attempt, lines)) };
    let reply = combination
        .unwrap_or_else(|| after.spell_line(first_plays(attempt.after, SPELLED_PLIES), attempt.style));
    let head = if let Some(ending) = after.ending() {
        format!("This ends the game ({ending}).")
    } else if reply.is_empty() {
        "This lets the game end in a draw.".into()
    } else if let Some(fact) = fact {
        fact
    } else if let Some(change) = change_of_standing(attempt) {
        format!("This {change}: the best answer is {reply}.")
    } else {
        format!("The best answer is {reply}.")
    };
    match score_sentence(attempt) {
        Some(scores) => format!("{head} {scores}"),
        None => head,
    }
}

fn change_of_standing(attempt: &Attempt) -> Option<&'static str> {
    use Standing::{Better, Level, Losing, Winning, Worse};
    let before = Standing::of(attempt.before.score()?, attempt.mover());
    let after = Standing::of(attempt.after.score()?, attempt.mover());
    match (before, after) {
        (Winning, Better) => Some("gives up part of a winning advantage"),
        (Winning, Level) => Some("gives up a winning advantage"),
        (Winning, Worse) => Some("turns a winning position into a worse one"),
        (Winning, Losing) => Some("turns a winning position into a losing one"),
        (Better, Level) => Some("gives up the advantage"),
        (Better, Worse) => Some("hands over the advantage"),
        (Level, Worse) => Some("leads to a worse position"),
        (Better | Level, Losing) => Some("leads to a losing position"),
        (Worse, Losing) => Some("turns a difficult position into a losing one"),
        _ => None,
    }
}

/// Something that the move does on the board, and the best move does not.
fn fact(attempt: &Attempt, lines: &Lines) -> Option<String> {
    let Lines { tried, refutation, better } = lines;
    let mover = attempt.mover();
    let up_to = |plies: usize| spell(refutation, ..plies.min(refutation.moves.len()), attempt.style);
    if attempt.after.score() == Some(Score::Centipawns(0)) {
        if let Some(plies) = perpetual_check(refutation) {
            return Some(format!("This allows a perpetual check: {}.", up_to(plies)));
        }
        if refutation.end().is_stalemate() {
            return Some(format!("This allows a stalemate: {}.", up_to(usize::MAX)));
        }
    }
    if let Some(plies) = check_through_the_gap(tried, refutation) {
        return Some(format!("This opens the king: {}.", up_to(plies)));
    }
    // Beside a loss of material, the smaller facts would pass for the reason.
    let baseline = tried.before.board();
    if gain_near(refutation, baseline, LASTING_PLIES) + gain_near(better, baseline, LASTING_PLIES + 1) >= 2 {
        return None;
    }
    let passed = |line: &Combination, plies| passed_pawns(line.cut(plies).end().board(), !mover).count();
    let had = passed_pawns(tried.before.board(), !mover).count().max(passed(better, LASTING_PLIES + 1));
    let is_ending = refutation.cut(SPELLED_PLIES).end().board().queens().is_empty();
    if is_ending && passed(refutation, SPELLED_PLIES) > had && passed(refutation, LASTING_PLIES) > had {
        return Some(format!(
            "This gives {} a passed pawn, after {}.",
            color_name(!mover),
            up_to(SPELLED_PLIES)
        ));
    }
    if loses_castling(refutation, mover, 2) && castles_or_still_may(better, mover) {
        return Some(format!("This costs the right to castle, after {}.", up_to(SPELLED_PLIES)));
    }
    None
}

/// The half-moves until a position comes again, if all of the opponent's are checks.
fn perpetual_check(line: &Combination) -> Option<usize> {
    for (ply, half) in line.moves.iter().enumerate() {
        if ply.is_multiple_of(2) && !half.after.is_check() {
            return None;
        }
        if line.moves[..ply].iter().any(|earlier| earlier.before == half.after) {
            return Some(ply + 1);
        }
    }
    None
}

/// The half-moves until a check through the square that a pawn beside the king has just left.
fn check_through_the_gap(tried: &HalfMove, refutation: &Combination) -> Option<usize> {
    let mover = tried.before.turn();
    let king = tried.before.board().king_of(mover)?;
    if tried.played.role() != Role::Pawn || !attacks::king_attacks(king).contains(tried.from()) {
        return None;
    }
    let goes_through_the_gap = |half: &HalfMove| {
        let is_king_home = half.after.board().king_of(mover) == Some(king);
        let mut checkers = half.after.checkers().into_iter();
        is_king_home && checkers.any(|checker| attacks::between(checker, king).contains(tried.from()))
    };
    refutation.moves.iter().take(SPELLED_PLIES).position(goes_through_the_gap).map(|ply| ply + 1)
}

fn passed_pawns(board: &Board, side: Color) -> Bitboard {
    let enemy_pawns = board.by_piece(Role::Pawn.of(!side));
    let pawns = board.by_piece(Role::Pawn.of(side)).into_iter();
    pawns
        .filter(|pawn| {
            !enemy_pawns.into_iter().any(|enemy| {
                let is_ahead = side.relative_rank(enemy.rank()) > side.relative_rank(pawn.rank());
                is_ahead && enemy.file().distance(pawn.file()) <= 1
            })
        })
        .collect()
}

/// Whether the move that led to the line, or one of its first few, is the king's first step.
fn loses_castling(line: &Combination, side: Color, plies: usize) -> bool {
    line.lead_in.iter().chain(line.moves.iter().take(plies)).any(|half| {
        half.before.castles().has_color(side)
            && !half.after.castles().has_color(side)
            && !half.played.is_castle()
    })
}

fn castles_or_still_may(line: &Combination, side: Color) -> bool {
    let castles = line.moves.iter().step_by(2).any(|half| half.played.is_castle());
    castles || line.end().castles().has_color(side)
}
