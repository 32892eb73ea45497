//! The filters of a search, and the games of a block that pass them.

use std::ops::RangeInclusive;

use shakmaty::Outcome;

use super::{Block, Needs, Row, block::eco_code, lines::Seeker, material::Material};
use crate::{
    game::folded,
    pgn::{parse_result, read_text},
    rules::{Position, Variant, parse_fen, parse_position},
};

/// Filters that must all hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Query {
    player: Option<String>,
    white: Option<String>,
    black: Option<String>,
    event: Option<String>,
    /// Each must be in a name, or be the year, the ECO code or the result.
    words: Vec<String>,
    result: Option<Outcome>,
    eco: Option<RangeInclusive<u16>>,
    year: Option<RangeInclusive<u32>>,
    min_elo: Option<u16>,
    material: Option<Material>,
    pub(crate) position: Option<Position>,
    /// Whether only games of the position's own variant count.
    same_rules: bool,
}

/// A game that passed: its index in the block, and the ply of its first match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hit {
    pub(crate) index: usize,
    pub(crate) ply: Option<usize>,
}

fn range<T: PartialOrd + Copy>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<RangeInclusive<T>> {
    let (low, high) = text.split_once(crate::rules::is_dash).unwrap_or((text, text));
    Some(read(low.trim())?..=read(high.trim())?).filter(|range| !range.is_empty())
}

/// The position after some moves from the start, in any notation that a file may use.
fn position_after(moves: &str, start: Position) -> Result<Position, String> {
    let header = crate::pgn::to_pgn(&crate::game::Game::new(start));
    let mut readings = read_text(&format!("{} {moves}", header.trim_end().trim_end_matches('*')));
    let reading = readings.pop().filter(|_| readings.is_empty()).ok_or("expected the moves of one game")?;
    match reading.first_error() {
        Some(message) => Err(message),
        None => Ok(reading.game[reading.game.end()].position.clone()),
    }
}

impl Query {
    /// Sets a filter by the name that both the command line and the game list use.
    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        match name {
            "player" => self.player = Some(folded(value)),
            "white" => self.white = Some(folded(value)),
            "black" => self.black = Some(folded(value)),
            "event" => self.event = Some(folded(value)),
            "result" => {
                let result = parse_result(if value == "draw" { "1/2" } else { value });
                self.result = Some(result.ok_or("expected 1-0, 0-1, 1/2-1/2 or *")?);
            }
            "eco" => {
                let code = |text: &str| eco_code(text).filter(|_| text.len() == 3);
                self.eco = Some(range(value, code).ok_or("expected a code such as B90, or B90-B99")?);
            }
            "year" => {
                let years = range(value, |text| text.parse().ok());
                self.year = Some(years.ok_or("expected a year such as 1990, or 1990-1999")?);
            }
            "min-elo" | "elo" => {
                self.min_elo = Some(value.parse().map_err(|_| "expected a rating such as 2500")?)
            }
            "material" => self.material = Some(value.parse()?),
            "moves" => self.position = Some(position_after(value, self.position.take().unwrap_or_default())?),
            "fen" => {
                let in_any_variant =
                    || Variant::ALL.into_iter().find_map(|variant| parse_fen(value, Some(variant)).ok());
                let position = parse_position(value).or_else(|error| in_any_variant().ok_or(error));
                self.position = Some(position.map_err(|error| format!("invalid FEN: {error}"))?);
            }
            _ => return Err("try player white black event result eco year elo material moves fen".into()),
        }
        Ok(())
    }

    /// Reads what is typed over the game list: words, and filters such as `year:1990-1999` or
    /// `moves:"e4 c5"`.
    pub(crate) fn parse(typed: &str) -> Result<Self, String> {
        let mut query = Self::default();
        let mut quoted = false;
        let terms = typed.split(|c: char| {
            quoted ^= c == '"';
            c == ' ' && !quoted
        });
        for term in terms.map(|term| term.replace('"', "")).filter(|term| !term.is_empty()) {
            match term.split_once(':') {
                Some((_, "")) => {}
                Some((name, value)) => query.set(name, value).map_err(|error| format!("{name}: {error}"))?,
                None => query.words.push(folded(&term)),
            }
        }
        Ok(query)
    }

    /// The same, where the position is given already.
    pub(crate) fn parse_without_position(typed: &str) -> Result<Self, String> {
        Some(Self::parse(typed)?)
            .filter(|query| query.position.is_none())
            .ok_or("the board gives the position here".into())
    }

    /// The same filters, for games of this position's variant that reach it.
    pub(crate) fn reaching(self, position: Position) -> Self {
        Self { position: Some(position), same_rules: true, ..self }
    }

    pub(crate) fn needs(&self) -> Needs {
        let on_moves =
            Self { material: self.material.clone(), position: self.position.clone(), ..Self::default() };
        let rows = on_moves != Self { same_rules: false, ..self.clone() };
        Needs { rows, lines: on_moves != Self::default() }
    }

    /// Whether no Dōbutsu game could pass, whatever its moves.
    pub(crate) fn is_for_chess_only(&self) -> bool {
        self.material.is_some()
            || self.position.as_ref().is_some_and(|position| position.variant() != Variant::Dobutsu)
    }

    pub(crate) fn player(&self) -> Option<&str> {
        self.player.as_deref()
    }

    /// Calls `found` for each game of the block that passes, in file order.
    pub(crate) fn for_each_hit(&self, block: &Block, mut found: impl FnMut(Hit)) {
        let (needs, tags) = (self.needs(), TagTest::new(self, block));
        let mut seeker = self.position.as_ref().map(|target| Seeker::new(target, self.same_rules));
        let candidates =
            seeker.as_ref().zip(block.lines.as_ref()).map(|(seeker, lines)| seeker.candidates(lines));
        for index in candidates.unwrap_or_else(|| (0..block.extent.games).collect()) {
            if needs.rows && !block.rows().get(index).is_some_and(|row| tags.passes(row)) {
                continue;
            }
            let mut ply = None;
            if needs.lines {
                let Some(line) = block.lines.as_ref().and_then(|lines| lines.line(index)) else { continue };
                let position = seeker.as_mut().map(|seeker| seeker.first_in(line));
                let material =
                    self.material.as_ref().filter(|_| position != Some(None)).map(|men| line.first_with(men));
                if position == Some(None) || material == Some(None) {
                    continue;
                }
                ply = position.or(material).flatten();
            }
            found(Hit { index, ply });
        }
    }
}

/// A query's tag filters, with each of a block's names tested once.
struct TagTest<'a> {
    query: &'a Query,
    /// For the player, White, Black and the event: which names hold the text.
    named: [Option<Vec<bool>>; 4],
    words: Vec<Word>,
}

struct Word {
    names: Vec<bool>,
    year: Option<u32>,
    eco: Option<u16>,
    result: Option<Outcome>,
}

impl<'a> TagTest<'a> {
    fn new(query: &'a Query, block: &Block) -> Self {
        let names = std::cell::LazyCell::new(|| {
            block.table.names.iter().map(|name| folded(name)).collect::<Vec<_>>()
        });
        let holding = |text: &String| names.iter().map(|name| name.contains(text.as_str())).collect();
        let word = |text: &String| Word {
            names: holding(text),
            year: text.parse().ok(),
            eco: eco_code(text).filter(|_| text.len() == 3),
            result: parse_result(text),
        };
        let named =
            [&query.player, &query.white, &query.black, &query.event].map(|text| text.as_ref().map(holding));
        Self { query, named, words: query.words.iter().map(word).collect() }
    }

    fn passes(&self, row: &Row) -> bool {
        let any = |names: &[bool], ids: &[u32]| ids.iter().any(|&id| names.get(id as usize) == Some(&true));
        let ids: [&[u32]; 4] = [&[row.white, row.black], &[row.white], &[row.black], &[row.event]];
        let query = self.query;
        self.named.iter().zip(ids).all(|(names, ids)| names.as_ref().is_none_or(|names| any(names, ids)))
            && query.result.is_none_or(|result| result == row.result())
            && query.eco.as_ref().is_none_or(|codes| codes.contains(&row.eco))
            && query.year.as_ref().is_none_or(|years| row.year().is_some_and(|year| years.contains(&year)))
            && query.min_elo.is_none_or(|least| row.ratings.iter().all(|&rating| rating >= least))
            && self.words.iter().all(|word| {
                any(&word.names, &[row.white, row.black, row.event])
                    || (word.year.is_some() && word.year == row.year())
                    || word.eco == Some(row.eco)
                    || word.result == Some(row.result())
            })
    }
}
