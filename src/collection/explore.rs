//! The moves played from a position, and how the games ended.

use std::{cmp::Reverse, fmt, io};

use rayon::prelude::*;
use serde::Serialize;
use shakmaty::{Color, Outcome};

use super::{
    Block, Filter, Hit, Searched,
    index::Packed,
    search::{Unit, units},
};
use crate::rules::{Play, Position};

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
        let wins = side.fold_wb(self.white, self.black);
        let finished = self.white + self.draws + self.black;
        (finished > 0).then(|| 100.0 * (wins as f64 + self.draws as f64 / 2.0) / finished as f64)
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Continuation {
    pub(crate) san: String,
    #[serde(skip)]
    pub(crate) play: Play,
    #[serde(flatten)]
    pub(crate) tally: Tally,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct TopGame {
    /// Its source's index among those explored.
    #[serde(skip)]
    pub(crate) source: usize,
    /// That source's name, which a command with several sources fills in.
    #[serde(rename = "source", skip_serializing_if = "Option::is_none")]
    pub(crate) source_name: Option<String>,
    /// Its number in that source, from 1.
    pub(crate) game: usize,
    pub(crate) ply: usize,
    pub(crate) white: String,
    pub(crate) black: String,
    pub(crate) ratings: [u16; 2],
    pub(crate) year: Option<u32>,
    pub(crate) result: &'static str,
}

impl fmt::Display for TopGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rated =
            |name: &str, rating: u16| if rating > 0 { format!("{name} {rating}") } else { name.to_owned() };
        let white = rated(&self.white, self.ratings[0]);
        let black = rated(&self.black, self.ratings[1]);
        let year = self.year.map(|year| format!(", {year}")).unwrap_or_default();
        write!(f, "{white} – {black}{year}  {}", self.result)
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

/// Explores the filter's position, or the start if it has none.
pub(crate) fn explore(
    sources: &[Searched],
    filter: &Filter,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Exploration, String> {
    let filter = filter.clone().with_position();
    let add = |counts: io::Result<Counts>, unit: &Unit| {
        let mut counts = counts?;
        counts.add_block(&unit.block, &unit.hits(&filter)?, unit.source, unit.first, &filter);
        Ok(counts)
    };
    let counts = units(sources, filter.needs(), progress)?
        .par_iter()
        .fold(|| Ok(Counts::default()), add)
        .try_reduce(Counts::default, |counts, more| Ok(counts.merged(more)));
    Ok(counts.map_err(|error| error.to_string())?.finish(&filter))
}

/// An exploration in the making.
#[derive(Default)]
pub(crate) struct Counts {
    all: Count,
    /// The games in which the filter's player has White, and Black.
    by_color: [Count; 2],
}

impl Counts {
    /// Counts the hits of a block whose first game has the index `first` in its source.
    pub(crate) fn add_block(
        &mut self,
        block: &Block,
        hits: &[Hit],
        source: usize,
        first: usize,
        filter: &Filter,
    ) {
        let place = Place { block, source, first };
        for &hit in hits {
            self.all.add(place, hit);
        }
        let Some(player) = filter.player() else { return };
        let mut verdicts = vec![None; block.table.names.iter().len()];
        for &hit in hits {
            let row = &block.rows()[hit.index];
            for (count, id) in self.by_color.iter_mut().zip([row.white, row.black]) {
                if *verdicts[id as usize].get_or_insert_with(|| player.matches(block.name(id))) {
                    count.add(place, hit);
                }
            }
        }
    }

    pub(crate) fn merged(mut self, other: Self) -> Self {
        self.all.merge(other.all);
        for (ours, theirs) in self.by_color.iter_mut().zip(other.by_color) {
            ours.merge(theirs);
        }
        self
    }

    pub(crate) fn finish(self, filter: &Filter) -> Exploration {
        let position = filter.position().cloned().unwrap_or_default();
        let mut all = self.all.finish(&position);
        if filter.player().is_some() {
            [all.as_white, all.as_black] = self.by_color.map(|count| Some(Box::new(count.finish(&position))));
        }
        all
    }
}

#[derive(Clone, Copy)]
struct Place<'a> {
    block: &'a Block,
    source: usize,
    first: usize,
}

#[derive(Default)]
struct Count {
    tally: Tally,
    moves: Vec<(Packed, Tally)>,
    top_games: Vec<TopGame>,
}

impl Count {
    #[inline]
    fn add(&mut self, place: Place, hit: Hit) {
        let row = &place.block.rows()[hit.index];
        let tally = Tally::of(row.result());
        self.tally.add(tally);
        if let Some(next) = hit.next {
            self.add_move(next, tally);
        }
        let game = place.first + hit.index + 1;
        let rank = (Reverse(strength(row.ratings)), place.source, game);
        if self.top_games.get(TOP_GAMES - 1).is_none_or(|last| rank < last.rank()) {
            self.top_games.push(TopGame {
                source: place.source,
                source_name: None,
                game,
                ply: hit.ply.unwrap_or(0) as usize,
                white: place.block.name(row.white).to_owned(),
                black: place.block.name(row.black).to_owned(),
                ratings: row.ratings,
                year: row.year(),
                result: row.result().as_str(),
            });
            self.keep_top_games();
        }
    }

    #[inline]
    fn add_move(&mut self, next: Packed, tally: Tally) {
        match self.moves.iter_mut().find(|(known, _)| *known == next) {
            Some((_, known)) => known.add(tally),
            None => self.moves.push((next, tally)),
        }
    }

    fn keep_top_games(&mut self) {
        self.top_games.sort_by_key(TopGame::rank);
        self.top_games.truncate(TOP_GAMES);
    }

    fn merge(&mut self, other: Self) {
        self.tally.add(other.tally);
        for (next, tally) in other.moves {
            self.add_move(next, tally);
        }
        self.top_games.extend(other.top_games);
        self.keep_top_games();
    }

    fn finish(self, position: &Position) -> Exploration {
        let continuation = |(packed, tally): (Packed, Tally)| {
            let play = packed.unpack(position.board())?;
            Some(Continuation { san: position.san(play), play, tally })
        };
        let mut moves: Vec<_> = self.moves.into_iter().filter_map(continuation).collect();
        moves.sort_by(|a, b| b.tally.games.cmp(&a.tally.games).then_with(|| a.san.cmp(&b.san)));
        Exploration { tally: self.tally, moves, top_games: self.top_games, as_white: None, as_black: None }
    }
}

impl TopGame {
    /// The strongest first, and equals in the order of their sources.
    fn rank(&self) -> (Reverse<u32>, usize, usize) {
        (Reverse(strength(self.ratings)), self.source, self.game)
    }
}
