//! A good move that gives up a piece, whether or not the opponent does best to take it.

use shakmaty::{Move, Position as _, Square};

use super::{
    Attempt, Explanation, Lines, Moment, Query,
    board::{best_capture, lead, mate_threatened},
    mates,
    payoff::{COMPARED_PLIES, rests, until_last_change, with_exchange_ended},
    standing::{Standing, centipawns_lost},
    trade::{SURE_PLIES, Trade},
    words::{LONGEST_SPELLED_MATE, plays_of, role_name, spell},
};
use crate::{
    game::Score,
    review::motif::{
        Combination, HalfMove, Motif,
        safety::{captures_on, material_gain},
    },
    rules::Play,
};

/// The points of Win% that a sacrifice may cost and still be called sound.
const SOUND_WITHIN: f64 = 2.0;
/// In centipawns. So far ahead, Win% hardly falls even where a piece is dropped.
const OVERWHELMING: i32 = 600;
/// In centipawns: what a sacrifice may cost there.
const MOST_COST_WHEN_OVERWHELMING: i32 = 50;

/// By how many points the opponent's best capture outweighs what a move has gained by taking or promoting.
fn price(half: &HalfMove) -> i32 {
    let gained = material_gain(half.before.board(), half.after.board(), half.before.turn());
    best_capture(&half.after).map_or(0, |(_, gain)| gain) - gained
}

/// Where the piece stands that a move gives up by choice, at a risk, and for the first time.
fn offer(lines: &Lines) -> Option<Square> {
    let (tried, own_price) = (&lines.tried, price(&lines.tried));
    if own_price <= 0 || tried.before.is_check() {
        return None;
    }
    // A piece that has only just been made costs a pawn.
    let is_new = |capture: &Move| tried.played.is_promotion() && capture.to() == tried.to();
    let (capture, _) = best_capture(&tried.after).filter(|(capture, _)| !is_new(capture))?;
    let earlier = lines.better.lead_in.as_ref().and_then(|theirs| best_capture(&theirs.before));
    // A threat of mate leaves no time to take another piece.
    let is_idle = capture.to() != tried.to()
        && (earlier.is_some_and(|(same, _)| same.to() == capture.to()) || mate_threatened(tried).is_some());
    // Whoever stays ahead in material risks nothing.
    let is_a_risk = lead(HalfMove::new(&tried.after, capture).after.board(), tried.before.turn()) < 0;
    // A check only puts a loss off.
    let is_cheaper = |other: HalfMove| !other.after.is_check() && price(&other) <= own_price / 2;
    let mut others = tried.before.legal_moves().into_iter().map(|other| HalfMove::new(&tried.before, other));
    (!is_idle && is_a_risk && others.any(is_cheaper)).then(|| capture.to())
}

impl Attempt<'_> {
    fn is_sound(&self) -> bool {
        let Some(after) = self.after.score() else { return false };
        let is_cheap = after.clamped(self.mover()) <= OVERWHELMING
            || self.is_blameless()
            || mates(Some(after), self.mover())
            || centipawns_lost(self).is_some_and(|cost| cost <= MOST_COST_WHEN_OVERWHELMING);
        Standing::of(after, self.mover()) >= Standing::Level
            && (self.is_blameless() || self.points_lost() < SOUND_WITHIN)
            && is_cheap
    }

    /// Asks for the best way to take what the move offers, where the engine's line leaves that alone.
    pub(super) fn query_for_offer(&self, lines: &Lines) -> Option<Query> {
        let square = self.is_sound().then(|| offer(lines))??;
        let among = captures_on(&lines.tried.after, square).map(Play::Move).collect();
        let is_declined = !lines.refutation.moves.first()?.captures_on(square);
        is_declined.then(|| Query { given: vec![self.tried.play], among })
    }

    /// The line in which the offer is taken, and its score.
    fn accepted(&self, lines: &Lines) -> Option<(Combination, Score)> {
        let square = offer(lines)?;
        let own = self.after.score().map(|score| (lines.refutation.clone(), score));
        // An engine need not keep to the moves that it is given.
        let takes_it = |(line, _): &(Combination, Score)| {
            line.moves.first().is_some_and(|first| first.captures_on(square))
        };
        own.filter(takes_it).or_else(|| self.what_if(&[self.tried.play]).filter(takes_it))
    }
}

/// The words on a line that takes an offer and is not mated, with as much of the line as they spell.
fn outcome(attempt: &Attempt, line: &Combination, standing: Standing) -> Option<(String, usize)> {
    let (mover, baseline) = (attempt.mover(), attempt.tried.position.board());
    let answered = with_exchange_ended(&line.cut(2));
    // What comes back with the next move is only traded.
    let is_given =
        [&line.cut(2), &answered].iter().all(|start| material_gain(baseline, start.end().board(), mover) < 0);
    if line.moves.len() < 2 || !is_given || standing < Standing::Level {
        return None;
    }
    let (piece, rests) = (role_name(line.moves[0].played.capture()?), rests(line, baseline));
    let moves = |plies: usize| spell(&line.cut(plies), .., attempt.style);
    if let Some(back) = rests.iter().find(|rest| rest.gain < 1 && rest.plies <= COMPARED_PLIES) {
        let plies = until_last_change(&line.cut(back.plies))?.moves.len();
        return Some((format!("the {piece}, and the material comes back: {}.", moves(plies)), plies));
    }
    let (given, plies) = match rests.first().filter(|rest| rest.plies <= SURE_PLIES) {
        Some(rest) => {
            (Trade::between(baseline, line.cut(rest.plies).end().board(), !mover).in_words(), rest.plies)
        }
        None => (format!("the {piece}"), SURE_PLIES),
    };
    Some((format!("{given}: after {}, {}.", moves(plies), standing.in_words(mover)), plies))
}

pub(super) fn sacrifice(attempt: &Attempt) -> Option<Explanation> {
    let lines = attempt.is_sound().then(|| Lines::as_found(attempt))??;
    let ((line, score), mover) = (attempt.accepted(&lines)?, attempt.mover());
    let (sentence, plies) = if mates(Some(score), mover) && line.end().is_checkmate() {
        let (piece, plies) = (role_name(line.moves[0].played.capture()?), line.moves.len());
        let mate = match plies {
            ..=LONGEST_SPELLED_MATE => format!(": {}", spell(&line, .., attempt.style)),
            _ => format!(", starting with {}", spell(&line, ..2, attempt.style)),
        };
        let how =
            if mates(attempt.after.score(), mover) { ", which mates" } else { ". Taking it allows mate" };
        (format!("A sound sacrifice of the {piece}{how}{mate}."), plies)
    } else {
        let (words, plies) = outcome(attempt, &line, Standing::of(score, mover))?;
        (format!("A sound sacrifice of {words}"), plies)
    };
    Some(Explanation {
        sentence,
        motifs: vec![Motif::Sacrifice],
        refutation: plays_of(&line.cut(plies)),
        moment: Some(Moment::Sacrifice),
        ..Explanation::default()
    })
}
