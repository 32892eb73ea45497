//! The moves played from a position, and how the games ended.

use std::{cmp::Reverse, fmt, io};

use rayon::prelude::*;
use serde::Serialize;
use shakmaty::{ByColor, Color};

use super::{
    Block, Filter, Hit, Searched,
    figures::{Figures, Sums, Tally},
    index::{Packed, Row},
    search::{Unit, units_for},
};
use crate::rules::{Play, Position};

const TOP_GAMES: usize = 5;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Continuation {
    pub(crate) san: String,
    #[serde(skip)]
    pub(crate) play: Play,
    #[serde(flatten)]
    pub(crate) tally: Tally,
    /// Those of the side to move, or of the player in `as_white` and `as_black`.
    #[serde(flatten)]
    pub(crate) figures: Figures,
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
    /// Those of the side to move, or of the player in `as_white` and `as_black`.
    #[serde(flatten)]
    pub(crate) figures: Figures,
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
    let counts = units_for(sources, &filter, progress)?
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
    by_color: ByColor<Count>,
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
        let place = Place { block, source, first, filter };
        let turn = filter.position().map_or(Color::White, Position::turn);
        // A short loop lets the processor wait for many rows at once.
        let rows: Vec<Row> = hits.iter().map(|hit| block.rows()[hit.index]).collect();
        for (&hit, row) in hits.iter().zip(&rows) {
            self.all.add(&place, hit, row, turn);
        }
        let Some(player) = filter.player() else { return };
        let mut verdicts = vec![None; block.table.names.iter().len()];
        for (&hit, row) in hits.iter().zip(&rows) {
            for (side, id) in [(Color::White, row.white), (Color::Black, row.black)] {
                if *verdicts[id as usize].get_or_insert_with(|| player.matches(block.name(id))) {
                    self.by_color[side].add(&place, hit, row, side);
                }
            }
        }
    }

    pub(crate) fn merged(mut self, other: Self) -> Self {
        self.all.merge(other.all);
        self.by_color.white.merge(other.by_color.white);
        self.by_color.black.merge(other.by_color.black);
        self
    }

    pub(crate) fn finish(self, filter: &Filter) -> Exploration {
        let position = filter.position().cloned().unwrap_or_default();
        let mut all = self.all.finish(&position, position.turn());
        if filter.player().is_some() {
            all.as_white = Some(Box::new(self.by_color.white.finish(&position, Color::White)));
            all.as_black = Some(Box::new(self.by_color.black.finish(&position, Color::Black)));
        }
        all
    }
}

/// The block that is being counted.
struct Place<'a> {
    block: &'a Block,
    source: usize,
    first: usize,
    filter: &'a Filter,
}

#[derive(Default)]
struct Count {
    sums: Sums,
    moves: Vec<(Packed, Sums)>,
    top_games: Vec<TopGame>,
}

impl Count {
    #[inline(always)]
    fn add(&mut self, place: &Place, hit: Hit, row: &Row, side: Color) {
        let sums = Sums::of(row, side);
        self.sums.add(&sums);
        if let Some(next) = hit.next {
            self.add_move(next, &sums);
        } else if let Some(moves) = place.filter.moves_in_variations(place.block, hit) {
            for next in moves {
                self.add_move(next, &sums);
            }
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
    fn add_move(&mut self, next: Packed, sums: &Sums) {
        match self.moves.iter_mut().find(|(known, _)| *known == next) {
            Some((_, known)) => known.add(sums),
            None => self.moves.push((next, *sums)),
        }
    }

    fn keep_top_games(&mut self) {
        self.top_games.sort_by_key(TopGame::rank);
        self.top_games.truncate(TOP_GAMES);
    }

    fn merge(&mut self, other: Self) {
        self.sums.add(&other.sums);
        for (next, sums) in other.moves {
            self.add_move(next, &sums);
        }
        self.top_games.extend(other.top_games);
        self.keep_top_games();
    }

    fn finish(self, position: &Position, side: Color) -> Exploration {
        let continuation = |(packed, sums): (Packed, Sums)| {
            let play = packed.unpack(position.board())?;
            Some(Continuation {
                san: position.san(play),
                play,
                tally: sums.tally,
                figures: sums.figures(side),
            })
        };
        let mut moves: Vec<_> = self.moves.into_iter().filter_map(continuation).collect();
        moves.sort_by(|a, b| b.tally.games.cmp(&a.tally.games).then_with(|| a.san.cmp(&b.san)));
        Exploration {
            tally: self.sums.tally,
            figures: self.sums.figures(side),
            moves,
            top_games: self.top_games,
            as_white: None,
            as_black: None,
        }
    }
}

impl TopGame {
    /// The strongest first, and equals in the order of their sources.
    fn rank(&self) -> (Reverse<u32>, usize, usize) {
        (Reverse(strength(self.ratings)), self.source, self.game)
    }
}
