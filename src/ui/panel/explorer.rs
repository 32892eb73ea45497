//! The opening explorer's panel.

use ratatui::{layout::Rect, style::Style, text::Span};

use crate::{
    app::{Panel, Target, view::ExplorerView},
    library::{Exploration, Figures, Tally, TopGame},
    picture::Rgb,
    rules::color_name,
    text::grouped,
    ui::{
        ColorDepth,
        areas::{take_bottom, take_left, take_top},
        canvas::{Canvas, Ink},
        text::{games, scrolled},
    },
};

const FIGURE_WIDTH: u16 = 6;
const NARROWEST_BAR: u16 = 4;

struct FigureColumn {
    title: &'static str,
    text: fn(Figures) -> Option<String>,
}

const FIGURES: [FigureColumn; 4] = [
    FigureColumn { title: "Score", text: |figures| Some(format!("{:.0}%", figures.score?)) },
    FigureColumn { title: "Elo", text: |figures| Some(figures.rating?.to_string()) },
    FigureColumn { title: "Perf", text: |figures| Some(figures.performance?.to_string()) },
    FigureColumn { title: "Last", text: |figures| Some(figures.last_year?.to_string()) },
];

/// One result's part of a bar.
struct Share {
    games: usize,
    ground: Rgb,
    ink: Rgb,
    /// What fills it where there are no colours.
    shade: &'static str,
}

pub(super) fn height(explorer: &ExplorerView) -> u16 {
    match explorer.found {
        Some(found) if found.tally.games > 0 => 2 + (found.moves.len() + found.top_games.len()) as u16,
        Some(_) => 3,
        // The last answer probably had as many rows, so the moves below need not jump.
        None => explorer.last_rows.max(1) as u16 + 2,
    }
}

/// White's wins, the draws and Black's wins, side by side.
fn results_bar(canvas: &mut Canvas, mut row: Rect, tally: Tally) {
    let total = (tally.white + tally.draws + tally.black).max(1);
    let width = usize::from(row.width);
    let depth = canvas.look.depth;
    let edge = |games: usize| (games * width + total / 2) / total;
    let shares = [
        Share { games: tally.white, ground: [225; 3], ink: [20; 3], shade: "█" },
        Share { games: tally.draws, ground: [140; 3], ink: [20; 3], shade: "▒" },
        Share { games: tally.black, ground: [60; 3], ink: [230; 3], shade: "░" },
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
            text = text.replace(' ', share.shade);
        }
        canvas.put(
            &mut row,
            Span::styled(text, Style::new().fg(depth.color(share.ink)).bg(depth.color(share.ground))),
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

fn moves(canvas: &mut Canvas, mut area: Rect, explorer: &ExplorerView, found: &Exploration) {
    let count_width = found.moves.first().map_or(0, |most| grouped(most.tally.games).len()).max(6);
    let label_width = count_width as u16 + 8;
    let columns = figure_columns(found, area.width.saturating_sub(label_width));
    let cell = |text: &str| format!("{text:>0$}", usize::from(FIGURE_WIDTH));
    if area.height > 1 {
        let titles: String = columns.iter().map(|column| cell(column.title)).collect();
        // A side is named only where both the moves and the figures are its own.
        let is_scorers_turn = explorer.scorer == explorer.position.turn();
        let first = if is_scorers_turn { color_name(explorer.scorer) } else { "Reply" };
        let titles = format!(" {first:<7}{:>count_width$}{titles}", "Games");
        canvas.line(take_top(&mut area, 1), canvas.span(titles, Ink::Faint));
    }
    let selected = explorer.chosen.unwrap_or(0).min(found.moves.len().saturating_sub(1));
    let top = scrolled(0, selected, found.moves.len(), area.height.into());
    for (whole, (index, continuation)) in area.rows().zip(found.moves.iter().enumerate().skip(top)) {
        let mut row = whole;
        let label = take_left(&mut row, label_width);
        let sign =
            canvas.span(if explorer.played == Some(continuation.play) { "→" } else { " " }, Ink::Accent);
        let spelled = explorer.position.spell(continuation.play, canvas.settings.style);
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
        canvas.hit(whole, Target::PanelRow(Panel::Explorer, index));
        if explorer.chosen == Some(index) {
            canvas.choose(label);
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

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, explorer: &ExplorerView) {
    if area.is_empty() {
        return;
    }
    let mut remark = explorer.found.map(|found| games(found.tally.games)).unwrap_or_default();
    if let Some(score) = explorer.player_score {
        remark += &format!(", scores {score:.0}%");
    }
    canvas.heading(
        &mut area,
        &explorer.title,
        &remark,
        if explorer.chosen.is_some() { Ink::Accent } else { Ink::Note },
    );
    let Some(found) = explorer.found.filter(|found| found.tally.games > 0) else {
        return canvas.paragraph(&mut area, &explorer.explanation, Style::new());
    };
    let after_moves = area.height.saturating_sub(found.moves.len() as u16 + 1);
    let game_rows = (area.height / 3).max(after_moves).min(found.top_games.len() as u16);
    let games_area = take_bottom(&mut area, game_rows);
    moves(canvas, area, explorer, found);
    let selected = explorer.chosen.unwrap_or(0).saturating_sub(found.moves.len());
    let top = scrolled(0, selected, found.top_games.len(), game_rows.into());
    for (row, (index, game)) in games_area.rows().zip((found.moves.len()..).zip(&found.top_games).skip(top)) {
        top_game(canvas, row, game);
        canvas.hit(row, Target::PanelRow(Panel::Explorer, index));
        if explorer.chosen == Some(index) {
            canvas.choose(row);
        }
    }
}
