//! What a `go` command asks for.

use std::time::Duration;

use shakmaty::{Color, Move};

use crate::{engine::info::legal_move, rules::Position};

const DEEPEST: u64 = 64;
/// The clock is shared out as if no more moves than this were left.
const MOVES_TO_PLAN_FOR: u64 = 25;
/// Kept back from the clock for the move's way to the other program.
const LAG: Duration = Duration::from_millis(15);

pub(super) struct Orders {
    pub(super) depth: i32,
    pub(super) nodes: u64,
    pub(super) time: Option<Duration>,
    /// Whether the move is held back until `stop`.
    pub(super) is_endless: bool,
    pub(super) lines: usize,
    /// The moves to choose among; all, if empty.
    pub(super) allowed_moves: Vec<Move>,
}

impl Orders {
    pub(super) fn parse(words: &[&str], position: &Position, lines: usize) -> Self {
        let movetime = number(words, "movetime").map(Duration::from_millis);
        let time = movetime.or_else(|| share_of_clock(words, position.turn()));
        let depth_for_mate = number(words, "mate").map(|moves| moves.saturating_mul(4).saturating_add(8));
        let depth = number(words, "depth").or(depth_for_mate);
        let nodes = number(words, "nodes");
        let has_limit = time.is_some() || depth.is_some() || nodes.is_some();
        let named_moves = words_after(words, "searchmoves").iter();
        Self {
            depth: depth.unwrap_or(DEEPEST).clamp(1, DEEPEST) as i32,
            nodes: nodes.unwrap_or(u64::MAX),
            time,
            is_endless: words.contains(&"infinite") || !has_limit,
            lines,
            allowed_moves: named_moves.map_while(|text| legal_move(position, text)?.as_move()).collect(),
        }
    }
}

fn words_after<'a>(words: &'a [&'a str], name: &str) -> &'a [&'a str] {
    words.splitn(2, |&word| word == name).nth(1).unwrap_or_default()
}

/// A negative number, as of a clock that has run out, counts as 0.
fn number(words: &[&str], name: &str) -> Option<u64> {
    let value: i64 = words_after(words, name).first()?.parse().ok()?;
    Some(value.max(0) as u64)
}

fn share_of_clock(words: &[&str], mover: Color) -> Option<Duration> {
    let left = number(words, mover.fold_wb("wtime", "btime"))?;
    let increment = number(words, mover.fold_wb("winc", "binc")).unwrap_or(0);
    let moves = number(words, "movestogo").unwrap_or(MOVES_TO_PLAN_FOR).clamp(1, MOVES_TO_PLAN_FOR);
    let share = left / moves + increment / 2;
    Some(Duration::from_millis(share.min(left / 4 * 3)).saturating_sub(LAG))
}
