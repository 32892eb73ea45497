//! A claim as a sentence.

use shakmaty::Position as _;

use super::{Claim, Framing, Prize};
use crate::{
    review::{
        explain::{
            tactic::{self, Highlight},
            trade::Trade,
            words::{LONGEST_SPELLED_MATE, piece_on, spell},
        },
        motif::{Motif, safety::value},
    },
    rules::{Style, color_name},
};

/// The half-moves after a motif's own that a sentence still spells out, where the motif shows what is won.
const LONGEST_SEQUEL: usize = 4;

impl Claim {
    /// Whether the claim is a mate that was coming anyway.
    pub(in crate::review::explain) fn is_foregone(&self) -> bool {
        self.framing == Framing::Foregone
    }

    /// Such as "This loses a rook: 13. Nc7+ forks the king and the rook on a8."
    pub(in crate::review::explain) fn sentence(&self, subject: &str, style: Style) -> String {
        let line = &self.line;
        let subject = if self.framing == Framing::Foregone { "This one" } else { subject };
        if self.prize == Prize::Mate {
            let head = self.mate_in_words();
            let is_long = line.moves.len() > LONGEST_SPELLED_MATE;
            // No single move brings about a mate that was coming anyway.
            if let Some((ply, deed)) = self.idea(style).filter(|_| is_long && !self.is_foregone()) {
                return format!("{subject} {head}: {} {deed}.", spell(line, ..=ply, style));
            }
            if is_long || self.is_foregone() && !self.is_short() {
                return format!("{subject} {head}, starting with {}.", spell(line, ..3, style));
            }
            return format!("{subject} {head}: {}.", spell(line, .., style));
        }

        let named = tactic::highlight(&line.up_to_our_last_move())
            .map(|Highlight { ply, deed, motif, .. }| (ply, deed, tactic::shows_the_prize(motif)));
        let plain = || self.idea(style).map(|(ply, deed)| (ply, deed, false));
        let Some((ply, deed, shows_the_prize)) =
            self.outright_capture().map(|deed| (0, deed, false)).or(named).or_else(plain)
        else {
            let gain = self.gain_in_words(self.lone_victim());
            return format!("{subject} {gain}: {}.", spell(line, .., style));
        };
        let mut story = format!("{} {deed}", spell(line, ply..=ply, style));
        if ply > 0 {
            story = format!("after {}, {story}", spell(line, ..ply, style));
        }
        let sequel = line.moves.len() - ply - 1;
        if sequel > 0 && (sequel <= LONGEST_SEQUEL || !shows_the_prize || self.is_prize_traded_on(ply)) {
            story = format!("{story} ({})", spell(line, ply + 1.., style));
        }
        format!("{subject} {}: {story}.", self.gain_in_words(None))
    }

    /// Whether the piece that falls after a half-move is not what the tally names, since more is traded for it.
    fn is_prize_traded_on(&self, ply: usize) -> bool {
        let Prize::Material(trade) = &self.prize else { return false };
        let prize = self.line.moves.get(ply + 2).and_then(|next| next.played.capture());
        let is_unnamed = |prize| value(prize) > 1 && !trade.has_worth(value(prize));
        !self.is_one_of_many && trade.net > 1 && trade.is_simple() && prize.is_some_and(is_unnamed)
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
            Framing::Foregone => "ends in",
            Framing::Missed => "misses",
            Framing::Threatened => "threatens",
            Framing::Achieved => "forces",
        };
        format!("{verb} {kind} in {}", self.line.moves.len().div_ceil(2))
    }

    fn gain_in_words(&self, victim: Option<String>) -> String {
        let Prize::Material(trade) = &self.prize else {
            return match self.framing {
                Framing::Allowed | Framing::Foregone | Framing::Recovered => "lets a pawn promote",
                Framing::Missed => "misses the chance to promote a pawn",
                Framing::Threatened => "threatens to promote a pawn",
                Framing::Achieved => "promotes a pawn",
            }
            .into();
        };
        // The tally may name something else than what the sentence says is taken.
        let is_converted = self.outright_capture().is_some()
            && !trade.has_worth(self.line.moves[0].played.capture().map_or(0, value));
        let is_vague = self.is_one_of_many || is_converted || !trade.is_simple() && self.line.moves.len() > 2;
        let mut spoils =
            if is_vague { "material".into() } else { victim.unwrap_or_else(|| trade.in_words()) };
        if self.is_put_off {
            spoils += " at once";
        }
        match self.framing {
            Framing::Allowed | Framing::Foregone => format!("loses {spoils}"),
            Framing::Recovered => format!("lets {} win back {spoils}", color_name(self.line.us())),
            Framing::Missed if self.only_wins_back() => {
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
