//! A line that leaves an attacked piece to be taken makes no sense until it is clear why the piece cannot move.

use shakmaty::Position as _;

use super::{
    Attempt, Lines,
    board::{in_danger, newly_attacked},
    claim::about_threat,
    words::{plays_of, role_name, spell},
};
use crate::review::motif::{Combination, HalfMove};

/// A longer punishment is only one of several.
const LONGEST_PUNISHMENT_PLIES: usize = 5;

impl Attempt<'_> {
    /// "Moving the rook with 20... Rd8 fails to 21. Qf3", for the one piece that a line's first move attacks.
    pub(super) fn why_not_moved(&self, lines: &Lines, line: &Combination) -> Option<String> {
        let [first, answer, ..] = &line.moves[..] else { return None };
        let piece = (newly_attacked(first) & !first.after.board().pawns()).single_square()?;
        let is_given_up = answer.from() != piece || answer.gain() < 0;
        if !is_given_up || lines.findings_of(line).way_out.is_some() {
            return None;
        }
        let (sequel, score) = self.what_if(&lines.given_until(line, 1))?;
        let flees = |half: &&HalfMove| half.from() == piece && !half.played.is_capture() && half.gain() == 0;
        let flight = sequel.moves.first().filter(flees)?;
        let punishment = Combination::new(&flight.after, Some(flight.clone()), &plays_of(&sequel)[1..]);
        let claim = about_threat(&punishment, Some(score)).filter(|claim| claim.points() > 1)?;
        let shown = claim.line_of_loss().filter(|shown| shown.moves.len() <= LONGEST_PUNISHMENT_PLIES)?;
        // Where something else hangs already, the reader can see what a flight costs.
        shown.moves.first().filter(|blow| !in_danger(&first.after).contains(blow.to()))?;
        let (name, moves) = (role_name(flight.played.role()), spell(shown, .., self.style));
        Some(format!("Moving the {name} with {} fails to {moves}.", spell(&sequel, ..1, self.style)))
    }
}
