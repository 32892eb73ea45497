//! The moves played from a position, and how the games ended.

use serde::Serialize;
use shakmaty::{Color, Outcome};

use super::{Block, Query, lines::Packed};
use crate::{game::folded, rules::Play};

const TOP_GAMES: usize = 5;

/// Games by result. Unfinished ones count in `games` only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Tally {
    pub(crate) games: usize,
    pub(crate) white: usize,
    pub(crate) draws: usize,
    pub(crate) black: usize,
}

impl Tally {
    fn of(result: Outcome) -> Self {
        let winner = result.known().map(|known| known.winner());
        let is = |wanted| usize::from(winner == Some(wanted));
        Self { games: 1, white: is(Some(Color::White)), draws: is(None), black: is(Some(Color::Black)) }
    }

    fn add(&mut self, other: Self) {
        self.games += other.games;
        self.white += other.white;
        self.draws += other.draws;
        self.black += other.black;
    }

    /// The percentage of the points that `side` took in the finished games.
    pub(crate) fn score(self, side: Color) -> Option<f64> {
        let (wins, finished) = (side.fold_wb(self.white, self.black), self.white + self.draws + self.black);
        (finished > 0).then(|| 100.0 * (wins as f64 + self.draws as f64 / 2.0) / finished as f64)
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Continuation {
    pub(crate) san: String,
    #[serde(skip)]
    pub(crate) play: Play,
    #[serde(skip)]
    packed: Packed,
    #[serde(flatten)]
    pub(crate) tally: Tally,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct TopGame {
    /// From 1.
    pub(crate) game: usize,
    pub(crate) ply: usize,
    pub(crate) white: String,
    pub(crate) black: String,
    pub(crate) ratings: [u16; 2],
    pub(crate) year: Option<u32>,
    pub(crate) result: &'static str,
}

impl std::fmt::Display for TopGame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let rated =
            |name: &str, rating: u16| if rating > 0 { format!("{name} {rating}") } else { name.to_owned() };
        let year = self.year.map(|year| format!(", {year}")).unwrap_or_default();
        write!(
            f,
            "{} – {}{year}  {}",
            rated(&self.white, self.ratings[0]),
            rated(&self.black, self.ratings[1]),
            self.result
        )
    }
}

fn strength(ratings: [u16; 2]) -> u32 {
    u32::from(ratings[0]) + u32::from(ratings[1])
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Exploration {
    #[serde(flatten)]
    pub(crate) tally: Tally,
    /// The most played first.
    pub(crate) moves: Vec<Continuation>,
    pub(crate) top_games: Vec<TopGame>,
    /// With a player filter: that player's games with each colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) as_white: Option<Box<Exploration>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) as_black: Option<Box<Exploration>>,
}

impl Exploration {
    /// Needs the block's rows and lines, and a query with a position.
    pub(crate) fn of_block(block: &Block, query: &Query) -> Self {
        let mut all = Self::default();
        let mut by_color = query.player().map(|player| (player, [Self::default(), Self::default()]));
        query.for_each_hit(block, |hit| {
            all.count(block, hit.index, hit.ply.unwrap_or(0));
            if let (Some((player, sides)), Some(row)) = (&mut by_color, block.rows().get(hit.index)) {
                let seats =
                    sides.iter_mut().zip(block.names(row)).filter(|(_, name)| folded(name).contains(*player));
                seats.for_each(|(side, _)| side.count(block, hit.index, hit.ply.unwrap_or(0)));
            }
        });
        if let Some((_, [white, black])) = by_color {
            (all.as_white, all.as_black) = (Some(white.into()), Some(black.into()));
        }
        all
    }

    #[inline]
    fn count(&mut self, block: &Block, index: usize, ply: usize) {
        let (Some(row), Some(line)) =
            (block.rows().get(index), block.lines.as_ref().and_then(|lines| lines.line(index)))
        else {
            return;
        };
        let tally = Tally::of(row.result());
        self.tally.add(tally);
        if let Some(packed) = line.move_at(ply) {
            if let Some(known) = self.moves.iter_mut().find(|known| known.packed == packed) {
                known.tally.add(tally);
            } else if let Some(position) = line.position_at(ply)
                && let Some(play) = packed.unpack(position.board())
            {
                self.moves.push(Continuation { san: position.san(play), play, packed, tally });
            }
        }
        if self.top_games.get(TOP_GAMES - 1).is_none_or(|last| strength(last.ratings) < strength(row.ratings))
        {
            let [white, black, _] = block.names(row).map(str::to_owned);
            let (game, result) = (block.extent.first + index + 1, row.result().as_str());
            self.top_games.push(TopGame {
                game,
                ply,
                white,
                black,
                ratings: row.ratings,
                year: row.year(),
                result,
            });
            self.keep_top_games();
        }
    }

    fn keep_top_games(&mut self) {
        self.top_games.sort_by_key(|top| (std::cmp::Reverse(strength(top.ratings)), top.game));
        self.top_games.truncate(TOP_GAMES);
    }

    pub(crate) fn merged(mut self, other: Self) -> Self {
        self.tally.add(other.tally);
        for continuation in other.moves {
            match self.moves.iter_mut().find(|known| known.packed == continuation.packed) {
                Some(known) => known.tally.add(continuation.tally),
                None => self.moves.push(continuation),
            }
        }
        self.moves.sort_by(|a, b| b.tally.games.cmp(&a.tally.games).then_with(|| a.san.cmp(&b.san)));
        self.top_games.extend(other.top_games);
        self.keep_top_games();
        for (ours, theirs) in [(&mut self.as_white, other.as_white), (&mut self.as_black, other.as_black)] {
            if let Some(theirs) = theirs {
                *ours = Some(ours.take().unwrap_or_default().merged(*theirs).into());
            }
        }
        self
    }
}
