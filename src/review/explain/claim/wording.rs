//! A claim as a sentence.

use shakmaty::Position as _;

use super::{Claim, Framing, Prize};
use crate::{
    review::{
        explain::{
            idea::{Idea, Sort, mating_idea},
            tactic::{self, Highlight},
            trade::Trade,
            words::{move_name, piece_on, spell},
        },
        motif::Motif,
    },
    rules::{Style, color_name},
};

/// A longer mate is only begun in the sentence. The refutation has all of it.
const LONGEST_SPELLED_MATE: usize = 9;
/// The half-moves after a motif's own that a sentence still spells out, where the motif shows what is won.
const LONGEST_SEQUEL: usize = 4;

impl Claim {
    /// A threat's first move with its point, as it reads after "threatens".
    pub(in crate::review::explain) fn as_threatened(&self, style: Style) -> Option<String> {
        let first = self.line.moves.first()?;
        let name = move_name(first, style);
        let highlight = tactic::highlight(&self.line.up_to_our_last_move());
        Some(match (&self.prize, highlight) {
            (Prize::Mate, _) if first.after.is_checkmate() => name,
            (Prize::Mate, _) => format!("{name} and mate"),
            (Prize::NewPiece { .. }, _) => format!("{name} and a promotion"),
            (_, Some(Highlight { ply: 0, motif: Motif::Fork, .. })) => format!("the fork {name}"),
            (Prize::Material(_), _) => return None,
        })
    }

    /// What must be said before all else.
    pub(in crate::review::explain) fn preface(&self) -> Option<String> {
        (self.framing == Framing::Hastened)
            .then(|| format!("{} was losing already.", color_name(!self.line.us())))
    }

    /// Such as "This loses a rook: 13. Nc7+ forks the king and the rook on a8."
    pub(in crate::review::explain) fn sentence(&self, subject: &str, style: Style) -> String {
        let line = &self.line;
        let subject = if self.framing == Framing::Hastened { "This only" } else { subject };
        if self.prize == Prize::Mate {
            let head = self.mate_in_words();
            let is_brief = line.moves.len() > LONGEST_SPELLED_MATE
                || self.framing == Framing::Hastened && !self.is_short();
            if let Some(Idea { ply, deed, .. }) = mating_idea(line, style).filter(|_| is_brief) {
                return format!("{subject} {head}: {} {deed}.", spell(line, ..=ply, style));
            }
            if line.moves.len() > LONGEST_SPELLED_MATE {
                return format!("{subject} {head}, starting with {}.", spell(line, ..3, style));
            }
            return format!("{subject} {head}: {}.", spell(line, .., style));
        }
        let caution = if self.is_one_of_many { " in the engine's line" } else { "" };
        let named = tactic::highlight(&line.up_to_our_last_move())
            .map(|Highlight { ply, deed, motif, .. }| (ply, deed, tactic::shows_the_prize(motif)));
        let plain = || {
            self.idea(style)
                .filter(|idea| idea.sort != Sort::Capture)
                .map(|idea| (idea.ply, idea.deed, false))
        };
        let Some((ply, deed, shows_the_prize)) = named.or_else(plain) else {
            let gain = self.gain_in_words(self.lone_victim());
            return format!("{subject} {gain}{caution}: {}.", spell(line, .., style));
        };
        let mut story = format!("{} {deed}", spell(line, ply..=ply, style));
        if ply > 0 {
            story = format!("after {}, {story}", spell(line, ..ply, style));
        }
        let sequel = line.moves.len() - ply - 1;
        if sequel > 0 && (sequel <= LONGEST_SEQUEL || !shows_the_prize) {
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
            Framing::Hastened => "hastens the end, with",
            Framing::Missed => "misses",
            Framing::Threatened => "threatens",
            Framing::Achieved => "forces",
        };
        format!("{verb} {kind} in {}", self.line.moves.len().div_ceil(2))
    }

    fn gain_in_words(&self, victim: Option<String>) -> String {
        let Prize::Material(trade) = &self.prize else {
            return match self.framing {
                Framing::Allowed | Framing::Hastened | Framing::Recovered => "lets a pawn promote",
                Framing::Missed => "misses the chance to promote a pawn",
                Framing::Threatened => "threatens to promote a pawn",
                Framing::Achieved => "promotes a pawn",
            }
            .into();
        };
        let spoils = victim.unwrap_or_else(|| trade.as_won_in(&self.line));
        match self.framing {
            Framing::Allowed | Framing::Hastened => format!("loses {spoils}"),
            Framing::Recovered => format!("lets {} win back {spoils}", color_name(self.line.us())),
            Framing::Missed if trade.net <= self.just_lost() => {
                format!("misses the chance to win back {spoils}")
            }
            Framing::Missed => format!("misses the chance to win {spoils}"),
            Framing::Threatened => format!("threatens to win {spoils}"),
            Framing::Achieved => format!("wins {spoils}"),
        }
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
}
