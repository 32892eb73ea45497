//! The filters that look at a game's tags.

use std::{io, ops::RangeInclusive};

use shakmaty::Color;

use super::{FilterBuilder, Hit, Test, value::BadValue};
use crate::{
    library::{
        Block, Needs,
        index::{Row, Rows, eco_code},
        names::NameQuery,
    },
    pgn::parse_result,
    rules::is_dash,
    text::folded,
};

/// A test of the row at an index, with the block's names at hand.
struct RowTest<Names, Passes> {
    is_wanted_name: Names,
    passes: Passes,
}

/// Tells whether the name with this id is wanted.
type IsWanted<'a> = &'a mut dyn FnMut(u32) -> bool;

impl<Names, Passes> Test for RowTest<Names, Passes>
where
    Names: Fn(&str) -> bool + Send + Sync,
    Passes: Fn(&Rows, usize, IsWanted) -> bool + Send + Sync,
{
    fn needs(&self) -> Needs {
        Needs::ROWS
    }

    fn narrow(&self, block: &Block, hits: &mut Vec<Hit>) -> io::Result<()> {
        // A name is in many games, and is judged once.
        let mut verdicts = vec![None; block.table.names.iter().len()];
        let mut is_wanted =
            |id: u32| *verdicts[id as usize].get_or_insert_with(|| (self.is_wanted_name)(block.name(id)));
        hits.retain(|hit| (self.passes)(&block.table, hit.index, &mut is_wanted));
        Ok(())
    }
}

impl FilterBuilder {
    pub(super) fn require_names(
        &mut self,
        is_wanted_name: impl Fn(&str) -> bool + Send + Sync + 'static,
        passes: impl Fn(&Row, IsWanted) -> bool + Send + Sync + 'static,
    ) {
        let passes =
            move |table: &Rows, index: usize, is_wanted: IsWanted| passes(&table.rows[index], is_wanted);
        self.require(RowTest { is_wanted_name, passes });
    }

    pub(super) fn require_row(&mut self, passes: impl Fn(&Row) -> bool + Send + Sync + 'static) {
        self.require_names(|_| false, move |row, _| passes(row));
    }
}

/// Reads one value, or two with a dash between them.
pub(super) fn range<T: PartialOrd + Copy>(
    text: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Option<RangeInclusive<T>> {
    let (low, high) = text.split_once(is_dash).unwrap_or((text, text));
    Some(read(low.trim())?..=read(high.trim())?).filter(|range| !range.is_empty())
}

/// The same for numbers, of which either may be missing: `2018-`, `..1500`.
pub(super) fn number_range(text: &str) -> Option<RangeInclusive<u32>> {
    let (low, high) = text.split_once("..").or_else(|| text.split_once(is_dash)).unwrap_or((text, text));
    let read = |end: &str, open| if end.trim().is_empty() { Some(open) } else { end.trim().parse().ok() };
    let range = read(low, 0)?..=read(high, u32::MAX)?;
    Some(range).filter(|range| !range.is_empty() && text.contains(|c: char| c.is_ascii_digit()))
}

pub(super) fn exact_eco_code(text: &str) -> Option<u16> {
    if text.len() == 3 { eco_code(text) } else { None }
}

/// The games in which a player has this colour, or either.
pub(super) fn require_player(builder: &mut FilterBuilder, query: NameQuery, side: Option<Color>) {
    builder.first_named.get_or_insert_with(|| (query.clone(), side));
    if side.is_none() {
        builder.player.get_or_insert_with(|| query.clone());
    }
    let passes = move |row: &Row, is_wanted: IsWanted| match side {
        Some(side) => is_wanted(side.fold_wb(row.white, row.black)),
        None => is_wanted(row.white) || is_wanted(row.black),
    };
    builder.require_names(move |name| query.matches(name), passes);
}

pub(super) fn player(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    require_player(builder, NameQuery::new(value), None);
    Ok(())
}

pub(super) fn white(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    require_player(builder, NameQuery::new(value), Some(Color::White));
    Ok(())
}

pub(super) fn black(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    require_player(builder, NameQuery::new(value), Some(Color::Black));
    Ok(())
}

pub(super) fn event(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    let text = folded(value);
    builder.require_names(move |name| folded(name).contains(&text), |row, is_wanted| is_wanted(row.event));
    Ok(())
}

pub(super) fn result(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    let result = parse_result(if value == "draw" { "1/2" } else { value });
    let result = result.ok_or("expected 1-0, 0-1, 1/2-1/2 or *")?;
    builder.require_row(move |row| row.result() == result);
    Ok(())
}

/// The points of a player, in halves.
pub(super) fn halves_named(word: &str) -> Option<u8> {
    match word.to_lowercase().as_str() {
        "won" | "win" | "wins" => Some(2),
        "drawn" | "draw" | "drew" | "draws" => Some(1),
        "lost" | "loss" | "losses" => Some(0),
        _ => None,
    }
}

pub(super) fn outcome(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    let halves = halves_named(value).ok_or("expected won, drawn or lost")?;
    if halves == 1 {
        return result(builder, "draw");
    }
    let (query, side) =
        builder.first_named.clone().ok_or("it needs a player, whose games are won or lost")?;
    builder.require_names(
        move |name| query.matches(name),
        move |row, is_wanted| {
            let own = row.result().winner().map(|winner| if halves == 2 { winner } else { !winner });
            own.is_some_and(|own| {
                side.is_none_or(|side| side == own) && is_wanted(own.fold_wb(row.white, row.black))
            })
        },
    );
    Ok(())
}

pub(super) fn min_elo(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    let least: u16 = value.parse().map_err(|_| "expected a rating such as 2500")?;
    builder.require_row(move |row| row.ratings.iter().all(|&rating| rating >= least));
    Ok(())
}

pub(super) fn puzzle_theme(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    // People write lichess's `backRankMate` as `back-rank mate` too.
    let wanted = value.replace([' ', '-', '_'], "");
    if wanted.is_empty() || !wanted.chars().all(char::is_alphanumeric) {
        return Err("expected one theme, such as fork or mateIn2".into());
    }
    let is_wanted_theme = move |theme: &str| {
        let letters = theme.bytes().filter(|byte| !b"-_".contains(byte));
        letters.map(|byte| byte.to_ascii_lowercase()).eq(wanted.bytes().map(|byte| byte.to_ascii_lowercase()))
    };
    builder.require(RowTest {
        is_wanted_name: move |themes: &str| themes.split([' ', ',']).any(&is_wanted_theme),
        passes: |table: &Rows, index, is_wanted: IsWanted| {
            table.exercise(index).is_some_and(|exercise| is_wanted(exercise.themes))
        },
    });
    Ok(())
}

pub(super) fn rating(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    let ratings = number_range(value).ok_or("expected ratings such as 1400-1600")?;
    let is_wanted = move |difficulty: u16| difficulty > 0 && ratings.contains(&difficulty.into());
    builder.require(RowTest {
        is_wanted_name: |_: &str| false,
        passes: move |table: &Rows, index, _: IsWanted| {
            table.exercise(index).is_some_and(|exercise| is_wanted(exercise.difficulty))
        },
    });
    Ok(())
}

/// A bare word must be in a name, or be the year, the ECO code or the result.
pub(super) fn word(builder: &mut FilterBuilder, word: &str) {
    let query = NameQuery::new(word);
    let year: Option<u32> = word.parse().ok();
    let eco = exact_eco_code(word);
    let result = parse_result(word);
    builder.require_names(
        move |name| query.matches(name),
        move |row, is_wanted| {
            [row.white, row.black, row.event].into_iter().any(is_wanted)
                || (year.is_some() && year == row.year())
                || eco == Some(row.eco)
                || result == Some(row.result())
        },
    );
}
