//! The explorer's moves and top games, as a table and in words.

use ratatui::{layout::Rect, style::Style, text::Span};
use shakmaty::Color;

use crate::{
    library::{Exploration, Figures, Tally, TopGame},
    rules::{NamedMove, Play, Position, color_name, move_in_words},
    text::{counted, grouped},
    viewer::{
        canvas::{Canvas, ColorDepth, Ink, Shade, scrolled, shade, take_bottom, take_left, take_top},
        command::Command,
        pointer::Target,
    },
};

const MOVES_IN_WORDS: usize = 8;
const FIGURE_WIDTH: u16 = 6;
const NARROWEST_BAR: u16 = 4;

struct FigureColumn {
    title: &'static str,
    text: fn(Figures) -> Option<String>,
}

const FIGURES: [FigureColumn; 4] = [
    FigureColumn { title: "Score", text: |figures| Some(format!("{:.0}%", figures.score?)) },
    FigureColumn { title: "Elo", text: |figures| Some(figures.rating?.to_string()) },
    FigureColumn { title: "Perf", text: |figures| Some(figures.performance_to_show()?.to_string()) },
    FigureColumn { title: "Last", text: |figures| Some(figures.last_year?.to_string()) },
];

/// One result's part of a bar.
struct Share {
    games: usize,
    ground: Shade,
    ink: Shade,
    /// What fills it where there are no colours.
    filling: &'static str,
}

pub(super) struct MoveTable<'a> {
    pub(super) found: &'a Exploration,
    pub(super) position: &'a Position,
    /// The side whose score and ratings the figures are.
    pub(super) scorer: Color,
    /// The move that the game goes on with.
    pub(super) played: Option<Play>,
    pub(super) chosen: Option<usize>,
}

/// White's wins, the draws and Black's wins, side by side.
fn results_bar(canvas: &mut Canvas, mut row: Rect, tally: Tally) {
    let total = (tally.white + tally.draws + tally.black).max(1);
    let width = usize::from(row.width);
    let depth = canvas.look.depth;
    let edge = |games: usize| (games * width + total / 2) / total;
    let dark_ink = shade([20; 3], 233);
    let shares = [
        Share { games: tally.white, ground: shade([225; 3], 254), ink: dark_ink, filling: "█" },
        Share { games: tally.draws, ground: shade([140; 3], 245), ink: dark_ink, filling: "▒" },
        Share { games: tally.black, ground: shade([60; 3], 237), ink: shade([230; 3], 254), filling: "░" },
    ];
    let mut counted = 0;
    for share in shares {
        let cells = edge(counted + share.games) - edge(counted);
        counted += share.games;
        let mut percent = format!("{}%", (100 * share.games + total / 2) / total);
        if percent.len() > cells {
            percent.clear();
        }
        let mut text = format!("{percent:^cells$}");
        if depth == ColorDepth::None {
            text = text.replace(' ', share.filling);
        }
        canvas.put(
            &mut row,
            Span::styled(text, Style::new().fg(share.ink.at(depth)).bg(share.ground.at(depth))),
        );
    }
}

/// The columns of figures that some move has, as far as they fit.
fn figure_columns(found: &Exploration, mut room: u16) -> Vec<&'static FigureColumn> {
    let mut columns = Vec::new();
    for column in &FIGURES {
        if room >= FIGURE_WIDTH && found.moves.iter().any(|next| (column.text)(next.figures).is_some()) {
            room -= FIGURE_WIDTH;
            columns.push(column);
        }
    }
    columns
}

fn moves(canvas: &mut Canvas, mut area: Rect, table: &MoveTable) {
    let found = table.found;
    let count_width = found.moves.first().map_or(0, |most| grouped(most.tally.games).len()).max(6);
    let label_width = count_width as u16 + 8;
    let columns = figure_columns(found, area.width.saturating_sub(label_width));
    let cell = |text: &str| format!("{text:>0$}", usize::from(FIGURE_WIDTH));
    if area.height > 1 {
        let titles: String = columns.iter().map(|column| cell(column.title)).collect();
        // A side is named only where both the moves and the figures are its own.
        let is_scorers_turn = table.scorer == table.position.turn();
        let first = if is_scorers_turn { color_name(table.scorer) } else { "Reply" };
        let titles = format!(" {first:<7}{:>count_width$}{titles}", "Games");
        canvas.line(take_top(&mut area, 1), canvas.span(titles, Ink::Faint));
    }
    let selected = table.chosen.unwrap_or(0).min(found.moves.len().saturating_sub(1));
    let top = scrolled(0, selected, found.moves.len(), area.height.into());
    for (whole, (index, continuation)) in area.rows().zip(found.moves.iter().enumerate().skip(top)) {
        let mut row = whole;
        let label = take_left(&mut row, label_width);
        let sign = canvas.span(if table.played == Some(continuation.play) { "→" } else { " " }, Ink::Accent);
        let spelled = table.position.spell(continuation.play, canvas.settings.style);
        canvas.line(
            label,
            vec![sign, format!("{spelled:<7}{:>count_width$}", grouped(continuation.tally.games)).into()],
        );
        for column in &columns {
            let text = cell(&(column.text)(continuation.figures).unwrap_or_default());
            canvas.put(&mut row, canvas.span(text, Ink::Side));
        }
        take_left(&mut row, 1);
        if row.width >= NARROWEST_BAR {
            results_bar(canvas, row, continuation.tally);
        }
        canvas.hit(whole, Target::PanelRow(Command::Explorer, index));
        if table.chosen == Some(index) {
            canvas.highlight(label);
        }
    }
}

fn top_game(canvas: &mut Canvas, mut row: Rect, game: &TopGame) {
    let year = game.year.map(|year| format!(" {year}")).unwrap_or_default();
    canvas.put_right(&mut row, canvas.span(format!("{}{year}", game.result.replace("1/2", "½")), Ink::Faint));
    let player = |name: &str, rating: u16| {
        let surname = name.split(',').next().unwrap_or(name);
        if rating > 0 && row.width > 30 { format!("{surname} {rating}") } else { surname.into() }
    };
    let players =
        format!(" {} – {}", player(&game.white, game.ratings[0]), player(&game.black, game.ratings[1]));
    canvas.line(row, canvas.span(players, Ink::Side));
}

impl MoveTable<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        let found = self.found;
        let after_moves = area.height.saturating_sub(found.moves.len() as u16 + 1);
        let game_rows = (area.height / 3).max(after_moves).min(found.top_games.len() as u16);
        let games_area = take_bottom(&mut area, game_rows);
        moves(canvas, area, self);
        let selected = self.chosen.unwrap_or(0).saturating_sub(found.moves.len());
        let top = scrolled(0, selected, found.top_games.len(), game_rows.into());
        for (row, (index, game)) in
            games_area.rows().zip((found.moves.len()..).zip(&found.top_games).skip(top))
        {
            top_game(canvas, row, game);
            canvas.choice(row, Target::PanelRow(Command::Explorer, index), self.chosen == Some(index));
        }
    }
}

pub(super) fn in_words(found: &Exploration, position: &Position) -> String {
    let mut words = format!("{} reached this position.", counted(found.tally.games, "game"));
    for next in found.moves.iter().take(MOVES_IN_WORDS) {
        let Tally { games, white, draws, black } = next.tally;
        let (play, games) = (move_in_words(position, next.play), counted(games, "game"));
        words += &format!("\n{play} {games}: White won {white}, {draws} drawn, Black won {black}.");
        let Figures { score, rating, last_year, .. } = next.figures;
        let performance = next.figures.performance_to_show();
        words.extend(score.map(|score| format!(" Score {score:.0}%.")));
        words.extend(rating.map(|rating| format!(" Average rating {rating}.")));
        words.extend(performance.map(|performance| format!(" Performance {performance}.")));
        words.extend(last_year.map(|year| format!(" Last played in {year}.")));
    }
    words
}

/// The rows of these moves come after `first_row` others.
pub(super) fn named(
    canvas: &mut Canvas,
    area: Rect,
    moves: &[NamedMove],
    position: &Position,
    first_row: usize,
    chosen: Option<usize>,
) {
    let top = scrolled(0, chosen.unwrap_or(0).saturating_sub(first_row), moves.len(), area.height.into());
    for (whole, (index, named)) in area.rows().zip((first_row..).zip(moves).skip(top)) {
        let mut row = whole;
        canvas.put(&mut row, format!(" {:<7}", position.spell(named.play, canvas.settings.style)).into());
        // The end of a name is what tells it from its neighbours.
        let name = named.opening.name;
        let name = name
            .split_once(": ")
            .filter(|_| name.len() > row.width.into())
            .map_or(name, |(_, variation)| variation);
        canvas.line(row, canvas.span(name, Ink::Side));
        canvas.choice(whole, Target::PanelRow(Command::Explorer, index), chosen == Some(index));
    }
}

/// Each starts a line.
pub(super) fn named_in_words(moves: &[NamedMove], position: &Position) -> String {
    let line =
        |named: &NamedMove| format!("\n{} {}.", move_in_words(position, named.play), named.opening.name);
    moves.iter().take(MOVES_IN_WORDS).map(line).collect()
}
