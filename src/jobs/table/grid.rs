//! The results of a cross-table in their columns, and the table as text.

use std::collections::{BTreeMap, HashMap};

use unicode_width::UnicodeWidthStr;

use super::{Entrant, Outing, Scored, Standings};
use crate::{
    library::Match,
    order::OrderBy,
    text::{printable, shortened},
};

/// With more players, a column for each would be too wide to read.
const MOST_FOR_ALL_PLAY_ALL: usize = 30;
/// An event with more games for one player is no tournament, and gets its standings alone.
const MOST_COLUMNS: usize = 120;
const WIDEST_NAME: usize = 26;

#[derive(Clone, Default)]
pub(crate) struct Cell {
    pub(crate) text: String,
    pub(crate) game: Option<Match>,
}

/// Points as a table writes them: `4½`.
fn in_halves(points: f64) -> String {
    match (points as u32, points.fract() > 0.0) {
        (0, true) => "½".into(),
        (whole, true) => format!("{whole}½"),
        (whole, false) => whole.to_string(),
    }
}

fn sign(outing: Outing) -> String {
    match (outing.pairing.scored, outing.points()) {
        (Scored::Forfeited(_), Some(points)) => if points > 0.0 { "+" } else { "-" }.into(),
        (_, points) => points.map_or("*".into(), in_halves),
    }
}

/// Where an outing stands: under a heading, and as which of the player's games there.
type Slot = (usize, usize);

/// The headings of the columns, and the cells of each player in `order`.
pub(super) fn lay_out(outings: &[&[Outing]], order: &[usize]) -> (Vec<String>, Vec<Vec<Cell>>) {
    let places: HashMap<usize, usize> = order.iter().copied().zip(1..).collect();
    let place_of = |outing: &Outing| outing.opponent.map(|opponent| places[&opponent]);
    let all = || outings.iter().copied().flatten();
    let met: usize = outings
        .iter()
        .map(|own| std::collections::HashSet::<_>::from_iter(own.iter().filter_map(place_of)).len())
        .sum();
    let is_all_play_all = order.len() <= MOST_FOR_ALL_PLAY_ALL
        && 4 * met >= 3 * order.len() * order.len().saturating_sub(1)
        && all().all(|outing| outing.opponent.is_some());
    let round_of = |outing: &Outing| Some(usize::from(outing.pairing.round?.numbers()?.0));
    let has_rounds = all().all(|outing| round_of(outing).is_some());

    let mut widths = BTreeMap::<usize, usize>::new();
    let mut rows: Vec<HashMap<Slot, Cell>> = Vec::new();
    for &player in order {
        let mut own = outings[player].to_vec();
        own.order_by_key(round_of);
        let (mut row, mut used) = (HashMap::new(), HashMap::<usize, usize>::new());
        for (outing, number) in own.into_iter().zip(1..) {
            let (heading, text) = match place_of(&outing) {
                Some(place) if is_all_play_all => (place, sign(outing)),
                place => {
                    let opponent = match place {
                        Some(place) => format!("{place}{}", outing.side.char()),
                        None if outing.pairing.has_moves() => format!("?{}", outing.side.char()),
                        None => "bye ".into(),
                    };
                    (round_of(&outing).filter(|_| has_rounds).unwrap_or(number), opponent + &sign(outing))
                }
            };
            let earlier = used.entry(heading).or_default();
            row.insert((heading, *earlier), Cell { text, game: Some(outing.pairing.at) });
            *earlier += 1;
            widths.entry(heading).and_modify(|width| *width = (*width).max(*earlier)).or_insert(1);
        }
        rows.push(row);
    }
    let slots: Vec<Slot> =
        widths.iter().flat_map(|(&heading, &width)| (0..width).map(move |nth| (heading, nth))).collect();
    let slots = if slots.len() > MOST_COLUMNS { Vec::new() } else { slots };
    let empty =
        |is_own: bool| Cell { text: if is_own && is_all_play_all { "×" } else { "·" }.into(), game: None };
    let cells = rows.into_iter().zip(1..).map(|(mut row, place)| {
        slots.iter().map(|slot| row.remove(slot).unwrap_or_else(|| empty(slot.0 == place))).collect()
    });
    let cells = cells.collect();
    (
        slots
            .iter()
            .map(|&(heading, nth)| if nth == 0 { heading.to_string() } else { String::new() })
            .collect(),
        cells,
    )
}

impl Entrant {
    /// Its rating, points, games and performance.
    pub(crate) fn figures(&self) -> [String; 4] {
        let or_blank = |rating: Option<u16>| rating.map(|rating| rating.to_string()).unwrap_or_default();
        [or_blank(self.rating), in_halves(self.points), self.games.to_string(), or_blank(self.performance)]
    }
}

impl Standings {
    pub(crate) const FIGURES: [&str; 4] = ["Elo", "Pts", "of", "Perf"];

    /// The cells that a column needs.
    pub(crate) fn width_of(&self, column: usize) -> usize {
        self.players
            .iter()
            .map(|player| player.cells[column].text.width())
            .fold(self.columns[column].len(), usize::max)
    }

    pub(crate) fn to_text(&self) -> String {
        let widths = Vec::from_iter((0..self.columns.len()).map(|column| self.width_of(column)));
        let name_width =
            self.players.iter().map(|player| player.name.width()).max().unwrap_or(0).min(WIDEST_NAME);
        let line = |place: String,
                    name: &str,
                    [rating, points, games, performance]: [String; 4],
                    cells: Vec<&str>| {
            let name = shortened(&printable(name), name_width);
            let padding = " ".repeat(name_width.saturating_sub(name.width()));
            let cells: String =
                cells.iter().zip(&widths).map(|(cell, width)| format!(" {cell:>width$}")).collect();
            format!("{place:>3} {name}{padding} {rating:>4} {points:>4} {games:>2} {performance:>4} {cells}")
                .trim_end()
                .to_owned()
                + "\n"
        };
        let mut text = format!("{}\n", printable(&self.event));
        text += &line(
            String::new(),
            "",
            Self::FIGURES.map(String::from),
            self.columns.iter().map(String::as_str).collect(),
        );
        for (player, place) in self.players.iter().zip(1..) {
            text += &line(
                format!("{place}"),
                &player.name,
                player.figures(),
                player.cells.iter().map(|cell| cell.text.as_str()).collect(),
            );
        }
        text.extend(self.notes.iter().map(|note| format!("{note}\n")));
        text
    }
}
