//! Claims of mate and of material, each with the line at whose end it holds.

use shakmaty::{Board, Position as _, Role};

use super::{
    Attempt, Explanation, Lines, mates,
    payoff::{Evidence, changes_material, forced_gain, gain_near, leaves_choices, with_exchange_ended},
    standing::{Standing, centipawns_lost},
    tactic::{self, Highlight},
    trade::Trade,
    words::{piece_on, plays_of, spell},
};
use crate::{
    game::{Brush, Score},
    review::motif::{Combination, HalfMove, Motif, safety::value},
    rules::{Style, color_name},
};

/// A longer mate is only begun in the sentence. The refutation has all of it.
const LONGEST_SPELLED_MATE: usize = 9;
/// The half-moves after a motif's own that a sentence still spells out, where the motif shows what is won.
const LONGEST_SEQUEL: usize = 4;

/// Whose line it is, and so how the sentence puts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Framing {
    Allowed,
    /// The line only takes back what the move took.
    Recovered,
    Missed,
    Threatened,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Prize {
    Mate,
    /// A pawn promotes, and the new piece stays.
    NewPiece {
        points: i32,
    },
    Material(Trade),
}

pub(super) struct Claim {
    framing: Framing,
    prize: Prize,
    /// Ends where the claim holds.
    line: Combination,
    /// Whether the line is the engine's choice among several that are about as bad.
    is_one_of_many: bool,
}

/// What an error allows and misses: at most two claims, the graver first.
pub(super) fn about_error(attempt: &Attempt, lines: &Lines) -> Vec<Claim> {
    let allowed = allowed(attempt, lines);
    let missed = missed(attempt, lines);
    let mut claims = match (allowed, missed) {
        (Some(allowed), Some(missed)) if missed.points() > allowed.points() => vec![missed, allowed],
        (Some(allowed), Some(missed)) if allowed.prize != Prize::Mate => vec![allowed, missed],
        (allowed, missed) => Vec::from_iter(allowed.or(missed)),
    };
    if claims.get(1).is_some_and(|second| second.points() < 2) {
        claims.pop();
    }
    claims
}

pub(super) fn allowed(attempt: &Attempt, lines: &Lines) -> Option<Claim> {
    let baseline = lines.tried.before.board();
    let fall = centipawns_lost(attempt);
    let claim =
        Claim::of_best_line(&lines.refutation, attempt.after.score(), fall, baseline, Framing::Allowed)?;
    if claim.prize == Prize::Mate {
        return Some(claim);
    }
    // What the best line loses too is not this move's fault.
    let lost_anyway = -gain_near(&lines.better, baseline, claim.line.moves.len() + 1);
    if claim.points() <= lost_anyway && !mates(attempt.before.score(), attempt.mover()) {
        return None;
    }
    // A recapture only evens an earlier loss, so it is not set against a new loss elsewhere.
    let square = lines.tried.to();
    let takes_back = lines.better.lead_in.as_ref().is_some_and(|theirs| theirs.captures_on(square));
    if takes_back && !claim.line.moves.iter().any(|half| half.captures_on(square)) {
        return Claim::of_material(&claim.line, lines.tried.after.board(), Framing::Allowed);
    }
    Some(claim)
}

fn missed(attempt: &Attempt, lines: &Lines) -> Option<Claim> {
    if mates(attempt.after.score(), attempt.mover()) {
        return None;
    }
    let baseline = lines.tried.before.board();
    let fall = centipawns_lost(attempt);
    let claim = Claim::of_best_line(&lines.better, attempt.before.score(), fall, baseline, Framing::Missed)?;
    if claim.prize == Prize::Mate {
        return Some(claim);
    }
    // What the move wins too, for the most part or a little later, was not missed.
    let won_anyway = -gain_near(&lines.refutation, baseline, claim.line.moves.len() + 1);
    (claim.points() > 2 * won_anyway && !claim.is_for_the_victim_of(&lines.tried)).then_some(claim)
}

pub(super) fn about_threat(line: &Combination, score: Option<Score>) -> Option<Claim> {
    Claim::of_best_line(line, score, None, line.start.board(), Framing::Threatened)
}

/// Whether the claims are about as large as the fall of the score. If not, there is more to it.
pub(super) fn account_for_the_score(claims: &[Claim], attempt: &Attempt) -> bool {
    if claims.iter().any(|claim| claim.prize == Prize::Mate) {
        return true;
    }
    let claimed = 100 * claims.iter().map(Claim::points).sum::<i32>();
    centipawns_lost(attempt).is_some_and(|lost| lost >= claimed / 3 && lost <= claimed + 200)
}

impl Claim {
    fn of_mate(line: &Combination, framing: Framing) -> Option<Self> {
        let is_our_mate = line.end().is_checkmate() && line.end().turn() != line.us();
        is_our_mate.then(|| Self { framing, prize: Prize::Mate, line: line.clone(), is_one_of_many: false })
    }

    /// The mate or the forced gain in an engine's line with this score.
    fn of_best_line(
        line: &Combination,
        score: Option<Score>,
        fall: Option<i32>,
        baseline: &Board,
        framing: Framing,
    ) -> Option<Self> {
        if mates(score, line.us())
            && let Some(mate) = Self::of_mate(line, framing)
        {
            return Some(mate);
        }
        let is_winning = score.is_some_and(|score| Standing::of(score, line.us()) == Standing::Winning);
        let line = with_exchange_ended(line);
        let rest = forced_gain(&line, baseline, Evidence { fall, is_winning })?;
        let claim = Self::of_material(&line.cut(rest.plies), baseline, framing)?;
        Some(Self { is_one_of_many: leaves_choices(&claim.line), ..claim })
    }

    /// For a line that is known to end at its payoff.
    pub(super) fn of_whole_line(line: &Combination) -> Option<Self> {
        if line.end().is_checkmate() {
            return Self::of_mate(line, Framing::Allowed);
        }
        let baseline = line.lead_in.as_ref().map_or(&line.start, |mistake| &mistake.before).board();
        let line = with_exchange_ended(line);
        Self::of_material(&line, baseline, Framing::Allowed)
            .or_else(|| Self::of_material(&line, line.start.board(), Framing::Recovered))
    }

    fn of_material(line: &Combination, baseline: &Board, framing: Framing) -> Option<Self> {
        let last_change = line.moves.iter().rposition(changes_material)?;
        let line = line.cut(last_change + 1);
        let trade = Trade::between(baseline, line.end().board(), line.us());
        if trade.net < 1 {
            return None;
        }
        let keeps_a_new_piece =
            line.moves.iter().enumerate().step_by(2).any(|(ply, half)| {
                half.played.is_promotion() && !tactic::is_taken_after(&line, ply, half.to())
            });
        let prize =
            if keeps_a_new_piece { Prize::NewPiece { points: trade.net } } else { Prize::Material(trade) };
        Some(Self { framing, prize, line, is_one_of_many: false })
    }

    /// Whether the chief prize is the very piece that a move from the same position takes.
    fn is_for_the_victim_of(&self, tried: &HalfMove) -> bool {
        let (Prize::Material(trade), Some(victim)) = (&self.prize, tried.played.capture()) else {
            return false;
        };
        trade.taken.first() == Some(&victim) && tactic::is_taken(&self.line.moves, tried.to())
    }

    fn points(&self) -> i32 {
        match &self.prize {
            Prize::Mate => value(Role::King),
            Prize::NewPiece { points } => *points,
            Prize::Material(trade) => trade.net,
        }
    }

    /// Such as "This loses a rook: 13. Nc7+ forks the king and the rook on a8."
    pub(super) fn sentence(&self, subject: &str, style: Style) -> String {
        let line = &self.line;
        if self.prize == Prize::Mate {
            let head = self.mate_in_words();
            if line.moves.len() > LONGEST_SPELLED_MATE {
                return format!("{subject} {head}, starting with {}.", spell(line, ..3, style));
            }
            return format!("{subject} {head}: {}.", spell(line, .., style));
        }
        let caution = if self.is_one_of_many { " in the engine's line" } else { "" };
        let Some(Highlight { ply, deed, motif, .. }) = tactic::highlight(&line.up_to_our_last_move()) else {
            let gain = self.gain_in_words(self.lone_victim());
            return format!("{subject} {gain}{caution}: {}.", spell(line, .., style));
        };
        let mut story = format!("{} {deed}", spell(line, ply..=ply, style));
        if ply > 0 {
            story = format!("after {}, {story}", spell(line, ..ply, style));
        }
        let sequel = line.moves.len() - ply - 1;
        if sequel > 0 && (sequel <= LONGEST_SEQUEL || !tactic::shows_the_prize(motif)) {
            story = format!("{story} ({})", spell(line, ply + 1.., style));
        }
        format!("{subject} {}{caution}: {story}.", self.gain_in_words(None))
    }

    fn mate_in_words(&self) -> String {
        let motifs = tactic::motifs(&self.line);
        let kind = if motifs.contains(&Motif::SmotheredMate) {
            "a smothered mate"
        } else if motifs.contains(&Motif::BackRankMate) {
            "a back-rank mate"
        } else {
            "mate"
        };
        let verb = match self.framing {
            Framing::Allowed | Framing::Recovered => "allows",
            Framing::Missed => "misses",
            Framing::Threatened => "threatens",
        };
        format!("{verb} {kind} in {}", self.line.moves.len().div_ceil(2))
    }

    fn gain_in_words(&self, victim: Option<String>) -> String {
        let Prize::Material(trade) = &self.prize else {
            return match self.framing {
                Framing::Allowed | Framing::Recovered => "lets a pawn promote",
                Framing::Missed => "misses the chance to promote a pawn",
                Framing::Threatened => "threatens to promote a pawn",
            }
            .into();
        };
        let spoils = victim.unwrap_or_else(|| trade.in_words());
        match self.framing {
            Framing::Allowed => format!("loses {spoils}"),
            Framing::Recovered => format!("lets {} win back {spoils}", color_name(self.line.us())),
            Framing::Missed if trade.net <= self.just_lost() => {
                format!("misses the chance to win back {spoils}")
            }
            Framing::Missed => format!("misses the chance to win {spoils}"),
            Framing::Threatened => format!("threatens to win {spoils}"),
        }
    }

    /// The value of what the opponent took with the move before the line.
    fn just_lost(&self) -> i32 {
        self.line.lead_in.as_ref().and_then(|theirs| theirs.played.capture()).map_or(0, value)
    }

    /// "the knight on e5", where one piece is won for nothing and there is no doubt which.
    fn lone_victim(&self) -> Option<String> {
        let Prize::Material(Trade { taken, given, .. }) = &self.prize else { return None };
        let ([role], []) = (&taken[..], &given[..]) else { return None };
        let board = self.line.start.board();
        let candidates = board.by_piece(role.of(!self.line.us())).into_iter();
        let victims: Vec<_> =
            candidates.filter(|&square| tactic::is_taken(&self.line.moves, square)).collect();
        match victims[..] {
            [square] => Some(piece_on(board, square)),
            _ => None,
        }
    }

    /// Adds the claim's line, motifs and marks.
    pub(super) fn illustrate(&self, explanation: &mut Explanation) {
        let line = self.line.up_to_our_last_move();
        for motif in tactic::motifs(&line) {
            if !explanation.motifs.contains(&motif) {
                explanation.motifs.push(motif);
            }
        }
        if self.framing == Framing::Missed {
            explanation.missed = plays_of(&self.line);
            explanation.marks.extend(tactic::marks(&line, Brush::Green));
        } else {
            explanation.refutation = plays_of(&self.line);
            explanation.marks.extend(tactic::marks(&line, Brush::Red));
        }
    }
}
