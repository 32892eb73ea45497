//! The moves played from a position, and how the games ended.

use std::{cmp::Reverse, fmt};

use serde::Serialize;
use shakmaty::{ByColor, Color};

use super::{
    FileId, Filter, Found, Hit, Library, Match, ScanError, Selection,
    figures::{Figures, Sums, Tally},
    index::{Packed, Row},
};
use crate::{
    order::OrderBy,
    rules::{Play, Position},
    task::Task,
};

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
    #[serde(skip)]
    pub(crate) at: Match,
    /// Its source's name, where there are several.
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
    #[serde(skip)]
    pub(crate) is_blacks_turn: bool,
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

impl Library {
    /// Explores the filter's position, or the start if it has none.
    pub(crate) fn explore(&self, filter: &Filter, task: &Task) -> Result<Exploration, ScanError> {
        let library = if filter.has_open_names() { self.hold(task)? } else { self.clone() };
        let filter = library.for_figures(filter, task)?.with_position();
        let Some(other) = filter.with_other_turn() else { return library.explore_position(filter, task) };
        // The position was given as a bare board, so the games tell whose move it is.
        let library = library.hold(task)?;
        let first = library.explore_position(filter, task)?;
        let second = library.explore_position(other, &task.without_notices())?;
        Ok(if second.tally.games > first.tally.games { second } else { first })
    }

    fn explore_position(&self, filter: Filter, task: &Task) -> Result<Exploration, ScanError> {
        let selection = Selection::from(filter);
        let filter = &selection.filter;
        let add = |counts: &mut Counts, found: &Found| counts.add(found, filter);
        let counts = self.fold(&selection, task, add, Counts::merged)?;

        let position = filter.position().cloned().unwrap_or_default();
        let mut all = counts.all.finish(self, &position, position.turn());
        all.is_blacks_turn = position.turn().is_black();
        if filter.player().is_some() {
            all.as_white = Some(Box::new(counts.by_color.white.finish(self, &position, Color::White)));
            all.as_black = Some(Box::new(counts.by_color.black.finish(self, &position, Color::Black)));
        }
        Ok(all)
    }
}

/// An exploration in the making.
#[derive(Default)]
struct Counts {
    all: Count,
    /// The games in which the filter's player has White, and Black.
    by_color: ByColor<Count>,
}

impl Counts {
    fn add(&mut self, found: &Found, filter: &Filter) {
        let Found { block, hits, .. } = found;
        let turn = filter.position().map_or(Color::White, Position::turn);
        // A short loop lets the processor wait for many rows at once.
        let rows: Vec<Row> = hits.iter().map(|hit| block.rows()[hit.index]).collect();
        for (&hit, row) in hits.iter().zip(&rows) {
            self.all.add(found, filter, hit, row, turn);
        }
        let Some(player) = filter.player() else { return };
        let mut verdicts = vec![None; block.table.names.iter().len()];
        for (&hit, row) in hits.iter().zip(&rows) {
            for (side, id) in [(Color::White, row.white), (Color::Black, row.black)] {
                if *verdicts[id as usize].get_or_insert_with(|| player.matches(block.name(id))) {
                    self.by_color[side].add(found, filter, hit, row, side);
                }
            }
        }
    }

    fn merged(mut self, other: Self) -> Self {
        self.all.merge(other.all);
        self.by_color.white.merge(other.by_color.white);
        self.by_color.black.merge(other.by_color.black);
        self
    }
}

#[derive(Default)]
struct Count {
    /// Those of the games that are not counted under exactly one move.
    other_games: Sums,
    /// Each move's, from the games that have only that move.
    moves: Vec<(Packed, Sums)>,
    /// Each move's, from the games that have variations here.
    variations: Vec<(Packed, Sums)>,
    top_games: Vec<TopGame>,
}

#[inline]
fn add_move(moves: &mut Vec<(Packed, Sums)>, next: Packed, sums: &Sums) {
    match moves.iter_mut().find(|(known, _)| *known == next) {
        Some((_, known)) => known.add(sums),
        None => moves.push((next, *sums)),
    }
}

impl Count {
    #[inline(always)]
    fn add(&mut self, found: &Found, filter: &Filter, hit: Hit, row: &Row, side: Color) {
        let sums = Sums::of(row, side);
        if let Some(next) = hit.next {
            add_move(&mut self.moves, next, &sums);
        } else {
            self.other_games.add(&sums);
            for next in filter.moves_in_variations(found.block, hit).into_iter().flatten() {
                add_move(&mut self.variations, next, &sums);
            }
        }
        let game = found.first + hit.index + 1;
        let rank = (Reverse(strength(row.ratings)), found.member.file, game);
        if self.top_games.get(TOP_GAMES - 1).is_none_or(|last| rank < last.rank()) {
            self.top_games.push(TopGame {
                at: found.to_match(hit).at_ply(hit.ply.unwrap_or(0) as usize),
                source_name: None,
                game,
                ply: hit.ply.unwrap_or(0) as usize,
                white: found.block.name(row.white).to_owned(),
                black: found.block.name(row.black).to_owned(),
                ratings: row.ratings,
                year: row.year(),
                result: row.result().as_str(),
            });
            self.keep_top_games();
        }
    }

    fn keep_top_games(&mut self) {
        self.top_games.order_by_key(TopGame::rank);
        self.top_games.truncate(TOP_GAMES);
    }

    fn merge(&mut self, other: Self) {
        self.other_games.add(&other.other_games);
        other.moves.iter().for_each(|(next, sums)| add_move(&mut self.moves, *next, sums));
        other.variations.iter().for_each(|(next, sums)| add_move(&mut self.variations, *next, sums));
        self.top_games.extend(other.top_games);
        self.keep_top_games();
    }

    fn finish(mut self, library: &Library, position: &Position, side: Color) -> Exploration {
        for top in &mut self.top_games {
            top.source_name = library.name_of(top.at.game).source.map(|name| name.to_string());
        }
        let mut all = self.other_games;
        self.moves.iter().for_each(|(_, sums)| all.add(sums));
        self.variations.iter().for_each(|(next, sums)| add_move(&mut self.moves, *next, sums));
        let continuation = |(packed, sums): (Packed, Sums)| {
            let play = packed.unpack(position.board())?;
            let (san, figures) = (position.san(play), sums.figures(side));
            Some(Continuation { san, play, tally: sums.tally, figures })
        };
        let mut moves: Vec<_> = self.moves.into_iter().filter_map(continuation).collect();
        moves.order_by(|a, b| b.tally.games.cmp(&a.tally.games).then_with(|| a.san.cmp(&b.san)));
        Exploration {
            tally: all.tally,
            figures: all.figures(side),
            moves,
            top_games: self.top_games,
            ..Exploration::default()
        }
    }
}

impl TopGame {
    /// The strongest first, and equals in the order of their sources.
    fn rank(&self) -> (Reverse<u32>, FileId, usize) {
        (Reverse(strength(self.ratings)), self.at.game.file, self.game)
    }
}
