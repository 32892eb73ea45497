//! Claims of mate and of material, each with the line at whose end it holds.

use shakmaty::{Board, Position as _, Role};

use super::{
    Attempt, Cause, Explanation, Lines, mates,
    payoff::{
        abandons_a_piece, changes_material, forced_gain, gain_near, leaves_choices, with_exchange_ended,
    },
    standing::centipawns_lost,
    tactic::{self, Highlight},
    trade::Trade,
    words::{move_name, piece_on, plays_of, spell},
};
use crate::{
    game::{Brush, Score},
    review::motif::{
        Combination, HalfMove, Motif,
        safety::{cheapest_capture, exchange_gain, value},
    },
    rules::{Style, color_name},
};

/// A longer mate is only begun in the sentence. The refutation has all of it.
const LONGEST_SPELLED_MATE: usize = 9;
/// The half-moves after a motif's own that a sentence still spells out, where the motif shows what is won.
const LONGEST_SEQUEL: usize = 4;

/// In centipawns.
const FALL_BEYOND_A_PAWN: i32 = 400;

/// Whose line it is, and so how the sentence puts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Framing {
    Allowed,
    /// The line only takes back what the move took.
    Recovered,
    Missed,
    Threatened,
    Achieved,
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

/// What an error allows and misses: at most two claims. The loss comes first, unless a mate was missed.
pub(super) fn about_error(attempt: &Attempt, lines: &Lines) -> Vec<Claim> {
    let allowed = allowed(attempt, lines);
    let missed = missed(attempt, lines);
    let mut claims = match (allowed, missed) {
        (Some(allowed), Some(missed)) if missed.prize == Prize::Mate && allowed.prize != Prize::Mate => {
            vec![missed, allowed]
        }
        (Some(allowed), Some(missed)) if allowed.prize != Prize::Mate => vec![allowed, missed],
        (allowed, missed) => Vec::from_iter(allowed.or(missed)),
    };
    if claims.get(1).is_some_and(|second| second.points() < 2) {
        claims.pop();
    }
    claims
}

fn allowed(attempt: &Attempt, lines: &Lines) -> Option<Claim> {
    let baseline = lines.tried.before.board();
    let fall = centipawns_lost(attempt);
    let is_engines_way = lines.refutation.moves.first()?.captures_on(lines.tried.to());
    let simple = simply_taken(lines, baseline);
    let claim = match (
        Claim::of_best_line(&lines.refutation, attempt.after.score(), fall, baseline, Framing::Allowed),
        simple,
    ) {
        (Some(claim), Some(simple)) if !is_engines_way && simple.points() == claim.points() => simple,
        (Some(claim), Some(simple))
            if is_engines_way && simple.points() > claim.points() && gives_back(&claim.line) =>
        {
            simple
        }
        (None, simple) => simple
            .filter(|simple| is_engines_way && fall >= Some(100 * simple.points().min(value(Role::Rook))))?,
        (Some(claim), _) => claim,
    };
    if claim.prize == Prize::Mate {
        // Where the best move is mated too, only a quicker end is this move's fault.
        return Some(claim).filter(|_| !mates(attempt.before.score(), !attempt.mover()));
    }
    // With queens on the board, so great a fall is about more than a pawn.
    if claim.points() == 1 && fall > Some(FALL_BEYOND_A_PAWN) && claim.line.end().board().queens().any() {
        return None;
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

/// Whether the side that has won something trades it for less, as an engine does to reach a won ending.
fn gives_back(line: &Combination) -> bool {
    line.moves
        .iter()
        .step_by(2)
        .skip(1)
        .any(|ours| ours.played.is_capture() && exchange_gain(&ours.before, ours.played) < 0)
}

/// The loss of the moved piece to a plain capture, which a player sees before any longer way to win as much.
fn simply_taken(lines: &Lines, baseline: &Board) -> Option<Claim> {
    let mut line = lines.refutation.cut(0);
    line.push(cheapest_capture(&lines.tried.after, lines.tried.to())?);
    Claim::of_material(&with_exchange_ended(&line), baseline, Framing::Allowed)
        .filter(|claim| claim.points() > 1)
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
    // A pawn that falls only later is seldom what makes a move the best.
    if claim.points() == 1
        && !claim.line.moves.first()?.played.is_capture()
        && claim.line.moves.first()?.before.is_check()
    {
        return None;
    }
    // What the move wins too, for the most part or a little later, was not missed.
    let won_anyway = -gain_near(&lines.refutation, baseline, claim.line.moves.len() + 1);
    let prize = claim.line.moves.first().filter(|_| claim.line.moves.len() == 1).map(HalfMove::to);
    let is_still_there =
        lines.refutation.moves.get(1).is_some_and(|ours| prize.is_some_and(|at| ours.captures_on(at)));
    (claim.points() > 2 * won_anyway && !is_still_there && !claim.is_for_the_victim_of(&lines.tried))
        .then_some(claim)
}

pub(super) fn about_threat(line: &Combination, score: Option<Score>) -> Option<Claim> {
    Claim::of_best_line(line, score, None, line.start.board(), Framing::Threatened)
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
        let line = with_exchange_ended(line);
        let rest = forced_gain(&line, baseline, fall)?;
        let claim = Self::of_material(&line.cut(rest.plies), baseline, framing)?;
        // A pin or a skewer shows by itself why the piece stayed.
        if abandons_a_piece(&claim.line) && tactic::highlight(&claim.line.up_to_our_last_move()).is_none() {
            return None;
        }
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
        let mut trade = Trade::between(baseline, line.end().board(), line.us());
        trade.name_the_lost_piece(&line);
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

    /// None for what the move misses.
    pub(super) fn line_of_loss(&self) -> Option<&Combination> {
        (self.framing != Framing::Missed).then_some(&self.line)
    }

    pub(super) fn into_achieved(self) -> Self {
        Self { framing: Framing::Achieved, ..self }
    }

    pub(super) fn cause(&self) -> Cause {
        if self.prize == Prize::Mate { Cause::Mate } else { Cause::Material }
    }

    /// The line that wins the prize.
    pub(super) fn line(&self) -> &Combination {
        &self.line
    }

    /// A threat's first move with its point, as it reads after "threatens".
    pub(super) fn as_threatened(&self, style: Style) -> Option<String> {
        let first = self.line.moves.first()?;
        let name = move_name(first, style);
        let highlight = tactic::highlight(&self.line.up_to_our_last_move());
        Some(match (&self.prize, highlight) {
            (Prize::Mate, _) if first.after.is_checkmate() => name,
            (Prize::Mate, _) => format!("{name} and mate"),
            (Prize::NewPiece { .. }, _) => format!("{name} and a new queen"),
            (_, Some(Highlight { ply: 0, deed, motif, .. })) if motif != Motif::HangingPiece => {
                format!("{name}, which {deed}")
            }
            (Prize::Material(trade), _) => {
                // The line is one of many, so it is not trusted for more than the kind of prize.
                let prize = if trade.net == 1 && trade.given.is_empty() { "a pawn" } else { "material" };
                format!("to win {prize} with {}", spell(&self.line, ..self.line.moves.len().min(3), style))
            }
        })
    }

    pub(super) fn points(&self) -> i32 {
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
            Framing::Achieved => "forces",
        };
        format!("{verb} {kind} in {}", self.line.moves.len().div_ceil(2))
    }

    fn gain_in_words(&self, victim: Option<String>) -> String {
        let Prize::Material(trade) = &self.prize else {
            return match self.framing {
                Framing::Allowed | Framing::Recovered => "lets a pawn promote",
                Framing::Missed => "misses the chance to promote a pawn",
                Framing::Threatened => "threatens to promote a pawn",
                Framing::Achieved => "promotes a pawn",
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
            Framing::Achieved => format!("wins {spoils}"),
        }
    }

    /// The value of what the opponent took with the move before the line, if the line takes back there.
    fn just_lost(&self) -> i32 {
        let is_taken_back =
            |theirs: &&HalfMove| self.line.moves.iter().any(|half| half.captures_on(theirs.to()));
        self.line
            .lead_in
            .as_ref()
            .filter(is_taken_back)
            .and_then(|theirs| theirs.played.capture())
            .map_or(0, value)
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
        let (plays, brush) = match self.framing {
            Framing::Missed => (&mut explanation.missed, Brush::Green),
            _ => (&mut explanation.refutation, Brush::Red),
        };
        *plays = plays_of(&self.line);
        // Two lines at once would hide the board.
        if explanation.marks.is_empty() {
            explanation.marks = tactic::marks(&line, brush);
        }
    }
}
