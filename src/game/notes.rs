//! Comments and NAGs, the numbered signs of PGN.

use super::{EvalUnit, clocks::ClockUnits, commands::DIAGRAM_NAGS};

/// What an annotator attached to a move. Comments are kept as written, commands included.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub(crate) before: Vec<String>,
    pub(crate) nags: Vec<u8>,
    pub(crate) after: Vec<String>,
    /// What the `[%eval]` counts, if it was read as a whole number.
    pub(crate) eval_unit: Option<EvalUnit>,
    /// This move's value in the `[%evp]` at the start of the game.
    pub(crate) profile_value: Option<i16>,
    pub(crate) clock_units: ClockUnits,
}

/// The NAGs that have a symbol: number, symbol and meaning.
pub(crate) const NAGS: [(u8, &str, &str); 30] = [
    (1, "!", "good move"),
    (2, "?", "mistake"),
    (3, "!!", "brilliant move"),
    (4, "??", "blunder"),
    (5, "!?", "interesting move"),
    (6, "?!", "dubious move"),
    (7, "□", "only move"),
    (10, "=", "equal"),
    (13, "∞", "unclear"),
    (14, "+=", "White is slightly better"),
    (15, "=+", "Black is slightly better"),
    (16, "±", "White is better"),
    (17, "∓", "Black is better"),
    (18, "+-", "White is winning"),
    (19, "-+", "Black is winning"),
    (22, "⊙", "White is in zugzwang"),
    (23, "⊙", "Black is in zugzwang"),
    (32, "↻", "White leads in development"),
    (33, "↻", "Black leads in development"),
    (36, "↑", "White has the initiative"),
    (37, "↑", "Black has the initiative"),
    (40, "→", "White has the attack"),
    (41, "→", "Black has the attack"),
    (44, "=∞", "White has compensation"),
    (45, "=∞", "Black has compensation"),
    (132, "⇆", "White has counterplay"),
    (133, "⇆", "Black has counterplay"),
    (138, "⊕", "time trouble"),
    (140, "∆", "with the idea"),
    (146, "N", "novelty"),
];

pub(crate) fn nag_symbol(nag: u8) -> String {
    let known = NAGS.iter().find(|(number, ..)| *number == nag);
    known.map_or_else(|| format!("${nag}"), |(_, symbol, _)| (*symbol).to_owned())
}

impl Notes {
    pub(super) const EMPTY: &'static Self = &Self {
        before: Vec::new(),
        nags: Vec::new(),
        after: Vec::new(),
        eval_unit: None,
        profile_value: None,
        clock_units: ClockUnits::MinutesAndSeconds,
    };

    /// The NAG that judges the move itself, from `!` to `?!`.
    pub(crate) fn judgement(&self) -> Option<u8> {
        self.nags.iter().copied().find(|nag| (1..=6).contains(nag))
    }

    /// Adds or removes a NAG. A move keeps one judgement and one evaluation.
    pub(crate) fn toggle_nag(&mut self, nag: u8) {
        let was_set = self.nags.contains(&nag);
        let rivals = [1..=6, 10..=21].into_iter().find(|group| group.contains(&nag)).unwrap_or(nag..=nag);
        self.nags.retain(|own| !rivals.contains(own));
        if !was_set {
            self.nags.push(nag);
            self.nags.sort_unstable();
        }
    }

    /// Marked `!` or `!!`.
    pub(crate) fn is_praised(&self) -> bool {
        matches!(self.judgement(), Some(1 | 3))
    }

    /// Marked `?`, `??` or `?!`.
    pub(crate) fn is_blamed(&self) -> bool {
        matches!(self.judgement(), Some(2 | 4 | 6))
    }

    /// The symbols as they follow a move: `!? ±`.
    pub(crate) fn symbols(&self) -> String {
        let judgement = self.judgement();
        let mut text = judgement.map(nag_symbol).unwrap_or_default();
        for &nag in &self.nags {
            if Some(nag) != judgement && !DIAGRAM_NAGS.contains(&nag) {
                text.push(' ');
                text += &nag_symbol(nag);
            }
        }
        text
    }
}
