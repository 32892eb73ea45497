//! How a side stands, and what can be said of an error that has no simple cause.

use shakmaty::Color;

use super::Attempt;
use crate::{game::Score, review::Verdict, rules::color_name};

/// In centipawns. Beyond this a game is decided, and an error that leaves it so changes nothing.
const DECIDED: i32 = 500;

/// How one side stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Losing,
    Worse,
    Level,
    Better,
    Winning,
}

impl Standing {
    pub(crate) fn of(score: Score, side: Color) -> Self {
        match score.clamped(side) {
            250.. => Self::Winning,
            80..250 => Self::Better,
            -79..80 => Self::Level,
            -249..-79 => Self::Worse,
            _ => Self::Losing,
        }
    }

    /// What a move does that leaves its side standing so.
    pub(crate) fn achievement(self) -> &'static str {
        match self {
            Self::Winning => "keeps a winning position",
            Self::Better => "keeps the advantage",
            Self::Level => "holds the balance",
            Self::Worse | Self::Losing => "puts up the most resistance",
        }
    }

    pub(crate) fn in_words(self, side: Color) -> String {
        let name = color_name(side);
        match self {
            Self::Winning => format!("{name} is winning"),
            Self::Better => format!("{name} stands better"),
            Self::Level => "the position is level".into(),
            Self::Worse => format!("{name} stands worse"),
            Self::Losing => format!("{name} is losing"),
        }
    }
}

/// None where a mate is in sight.
pub(super) fn centipawns_lost(attempt: &Attempt) -> Option<i32> {
    let (before, after) = (attempt.before.score()?.centipawns()?, attempt.after.score()?.centipawns()?);
    Some(before.saturating_sub(after).saturating_mul(attempt.mover().fold_wb(1, -1)))
}

/// The side that is clearly winning both before and after a move.
pub(in crate::review) fn winner_anyway(before: Score, after: Score) -> Option<Color> {
    Color::ALL.into_iter().find(|&side| before.clamped(side).min(after.clamped(side)) >= DECIDED)
}

pub(super) fn losing_already(attempt: &Attempt) -> String {
    format!("{} was losing already.", color_name(attempt.mover()))
}

pub(super) fn sentence(attempt: &Attempt) -> String {
    let after = attempt.tried.position.after(attempt.tried.play);
    let (mover, opponent) = (color_name(attempt.mover()), color_name(!attempt.mover()));
    if let Some(ending) = after.ending() {
        return format!("This ends the game ({ending}).");
    }
    let reply = after.spell_line(attempt.after.first_plays(1), attempt.style);
    match (attempt.winner_anyway(), change_of_standing(attempt)) {
        _ if reply.is_empty() => "This lets the game end in a draw.".into(),
        (Some(side), _) if side == attempt.mover() => format!("{mover} is still winning."),
        (Some(_), _) => losing_already(attempt),
        (_, Some(change)) => {
            format!("This {change}, though no simple cause was found. {opponent} replies {reply}.")
        }
        _ => format!("No simple cause was found. {opponent} replies {reply}."),
    }
}

fn change_of_standing(attempt: &Attempt) -> Option<&'static str> {
    use Standing::{Better, Level, Losing, Winning, Worse};
    // An inaccuracy crosses a bound by less than a search can be trusted.
    attempt.verdict().filter(|&verdict| verdict >= Verdict::Mistake)?;
    let before = Standing::of(attempt.before.score()?, attempt.mover());
    let after = Standing::of(attempt.after.score()?, attempt.mover());
    match (before, after) {
        (Winning, Better) => Some("puts the win at risk"),
        (Winning, Level) => Some("gives up a winning advantage"),
        (Winning, Worse) => Some("turns a winning position into a worse one"),
        (Winning, Losing) => Some("turns a winning position into a losing one"),
        (Better, Level) => Some("gives up the advantage"),
        (Better, Worse) => Some("hands over the advantage"),
        (Level, Worse) => Some("leads to a worse position"),
        (Better | Level, Losing) => Some("leads to a losing position"),
        (Worse, Losing) => Some("turns a difficult position into a losing one"),
        _ => None,
    }
}
