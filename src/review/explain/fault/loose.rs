//! The faults that leave something to be taken, where the opponent has no need to hurry.

use shakmaty::{Bitboard, Position as _, Square};

use super::{Blame, guard::left_unguarded};
use crate::review::{
    explain::{
        Lines,
        board::{in_danger, winnable},
        deed::TELLING,
        payoff::{COMPARED_PLIES, gain_near},
        tactic::{is_taken, is_won},
        words::piece_on,
    },
    motif::safety::{value, value_at},
};

/// What stands to be won after the move, and not after the better one.
fn left_loose(blame: &Blame) -> Bitboard {
    winnable(&blame.tried().after) & !winnable(&blame.case.best.after)
}

/// A piece that was under attack is left there, and is won or given away.
pub(super) fn left_hanging(blame: &Blame) -> Option<String> {
    let (case, board) = (blame.case, blame.tried().before.board());
    let Lines { refutation, better, .. } = case.lines;
    let [refutation, better] = [refutation, better].map(|line| line.cut(COMPARED_PLIES).moves);
    let hanging = left_loose(blame) & in_danger(&blame.tried().before) & !board.pawns();
    let told = if blame.is_forced { &blame.line.moves } else { &refutation };
    let piece = hanging.into_iter().find(|&at| is_taken(told, at) && !is_won(&better, at))?;
    (case.swing > 1 && !blame.is_mated())
        .then(|| format!("{} was already under attack", piece_on(board, piece)))
}

/// What is left loose and falls in the refutation alone, where that has no weightier point.
fn dropped(blame: &Blame) -> Bitboard {
    let (case, tried) = (blame.case, blame.tried());
    let Lines { refutation, better, .. } = case.lines;
    let falls = |at| {
        is_won(&refutation.cut(COMPARED_PLIES).moves, at)
            && !is_taken(&better.cut(COMPARED_PLIES + 1).moves, at)
    };
    let is_a_loss = |at| value_at(tried.after.board(), at) > tried.played.capture().map_or(0, value);
    let is_the_matter = |at| blame.is_target(at) || blame.harm.is_none_or(|harm| harm.weight < TELLING);
    let is_down = case.swing > 0 && gain_near(refutation, case.lines.baseline(), COMPARED_PLIES) > 0;
    let is_dropped = |&at: &Square| is_down && falls(at) && is_a_loss(at) && is_the_matter(at);
    left_loose(blame).without(tried.to()).into_iter().filter(is_dropped).collect()
}

pub(super) fn dropped_by_its_guard(blame: &Blame) -> Option<String> {
    let tried = blame.tried();
    let square = (dropped(blame) & left_unguarded(tried) & !in_danger(&tried.before)).first()?;
    let [guard, victim] = [tried.from(), square].map(|at| piece_on(tried.before.board(), at));
    Some(format!("{guard} was guarding {victim}, which soon falls"))
}

pub(super) fn dropped_under_attack(blame: &Blame) -> Option<String> {
    let before = &blame.tried().before;
    let square = (dropped(blame) & in_danger(before)).first()?;
    Some(format!("{} was already under attack, and soon falls", piece_on(before.board(), square)))
}
