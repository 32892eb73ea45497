//! The `[%review …]` commands on a game's start and on its moves.

use strum::VariantArray;

use crate::{
    game::{Game, Notes, RESCORE, Score, SnapshotId},
    review::Verdict,
    rules::{Language, Play},
};

pub(in crate::review) const STAMP: &str = "review";
const DEPTH_PREFIX: &str = "depth=";

/// On the start: `[%review SCORE HALF_MOVES depth=DEPTH]`, where only the score is always there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::review) struct GameStamp {
    /// Of the starting position.
    pub(in crate::review) score: Score,
    /// The half-moves that were reviewed, if the review did not get to the end.
    pub(in crate::review) stopped_after: Option<usize>,
    /// The median depth of the review's searches.
    pub(in crate::review) depth: Option<u32>,
}

impl GameStamp {
    pub(in crate::review) fn read(game: &Game) -> Option<Self> {
        let words: Vec<&str> = game[SnapshotId::ROOT].notes().command(STAMP)?.split_whitespace().collect();
        Some(Self {
            score: words.first()?.parse().ok()?,
            stopped_after: words.get(1).and_then(|plies| plies.parse().ok()),
            depth: words.iter().find_map(|word| word.strip_prefix(DEPTH_PREFIX)?.parse().ok()),
        })
    }

    pub(in crate::review) fn write(self, notes: &mut Notes) {
        let mut words = vec![self.score.to_command()];
        words.extend(self.stopped_after.map(|plies| plies.to_string()));
        words.extend(self.depth.map(|depth| format!("{DEPTH_PREFIX}{depth}")));
        notes.set_command(STAMP, Some(&words.join(" ")));
    }

    pub(in crate::review) fn reaches(self, ply: usize) -> bool {
        self.stopped_after.is_none_or(|last| ply <= last)
    }
}

/// On an error or a good move: `[%review BEST_MOVE NAG VERDICT]`. The NAG is 0 if the review added
/// none. A good move has no verdict, and older reviews wrote none at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::review) struct MoveStamp {
    pub(in crate::review) best: Play,
    pub(in crate::review) added_nag: Option<u8>,
    pub(in crate::review) verdict: Option<Verdict>,
}

impl MoveStamp {
    pub(in crate::review) fn read(game: &Game, id: SnapshotId) -> Option<Self> {
        let notes = game[id].notes();
        let words: Vec<&str> = notes.command(STAMP)?.split_whitespace().collect();
        let before = &game[game[id].parent()?].position;
        let is_named = |verdict: &Verdict| {
            words.get(2).is_some_and(|word| word.eq_ignore_ascii_case(verdict.into_str()))
        };
        Some(Self {
            best: before.parse_move(words.first()?, Language::English).ok()?,
            added_nag: Self::added_nag(notes),
            verdict: Verdict::VARIANTS.iter().copied().find(is_named),
        })
    }

    /// Needs no position, since the moves before a stamp may have been changed.
    pub(in crate::review) fn added_nag(notes: &Notes) -> Option<u8> {
        let nag: u8 = notes.command(STAMP)?.split_whitespace().nth(1)?.parse().ok()?;
        (nag > 0).then_some(nag)
    }

    /// The command's value, for the move that led to `id`.
    pub(in crate::review) fn text(self, game: &Game, id: SnapshotId) -> String {
        let before = &game[game[id].parent().unwrap_or_default()].position;
        let mut words = vec![before.uci(self.best), self.added_nag.unwrap_or(0).to_string()];
        words.extend(self.verdict.map(|verdict| verdict.into_str().to_lowercase()));
        words.join(" ")
    }
}

/// The depth in `[%eval 0.25,18]` or `[%eval 0.25/18]`.
pub(in crate::review) fn evaluation_depth(notes: &Notes) -> Option<u32> {
    let (_, depth) = notes.command(RESCORE).or(notes.command("eval"))?.split_once([',', '/'])?;
    depth.trim().parse().ok()
}
