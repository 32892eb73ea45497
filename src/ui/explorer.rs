//! The opening explorer's panel.

use ratatui::{layout::Rect, style::Style, text::Span};

use super::{
    ColorDepth,
    canvas::{Canvas, Ink, take_bottom, take_left},
    dialogs::choose,
    text::{games, grouped, scrolled, wrapped},
};
use crate::{
    app::{App, Panel, Target},
    library::Tally,
    rules::color_name,
};

/// White's wins, the draws and Black's wins, side by side.
fn results_bar(canvas: &mut Canvas, mut row: Rect, tally: Tally) {
    let (total, width, depth) =
        ((tally.white + tally.draws + tally.black).max(1), usize::from(row.width), canvas.look.depth);
    let parts = [
        (tally.white, [225; 3], [20; 3], '█'),
        (tally.draws, [140; 3], [20; 3], '▒'),
        (tally.black, [60; 3], [230; 3], '░'),
    ];
    let mut counted = 0;
    for (count, ground, ink, shade) in parts {
        let edge = |counted: usize| (counted * width + total / 2) / total;
        let cells = edge(counted + count) - edge(counted);
        counted += count;
        let share = Some(format!("{}%", (100 * count + total / 2) / total))
            .filter(|share| share.len() <= cells)
            .unwrap_or_default();
        let text = format!("{share:^cells$}");
        let text = if depth == ColorDepth::None { text.replace(' ', &shade.to_string()) } else { text };
        canvas.put(&mut row, Span::styled(text, Style::new().fg(depth.color(ink)).bg(depth.color(ground))));
    }
}

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, app: &App) {
    if area.is_empty() {
        return;
    }
    let explorer = &app.explorer;
    let chosen = app.focus.filter(|&(panel, _)| panel == Panel::Explorer).map(|(_, row)| row);
    let reference = app
        .settings
        .reference
        .as_ref()
        .and_then(|path| path.file_name())
        .map(|name| name.to_string_lossy().into_owned());
    let player = explorer
        .filter
        .strip_prefix("player:")
        .map(|name| format!("{} as {}", name.trim_matches('"'), color_name(app.bottom())));
    let score = explorer
        .found
        .as_ref()
        .and_then(|found| found.tally.score(app.bottom()))
        .filter(|_| player.is_some());
    let remark = explorer.found.as_ref().map(|found| {
        games(found.tally.games) + &score.map(|score| format!(", scores {score:.0}%")).unwrap_or_default()
    });
    let title = player.or(reference).unwrap_or("Explorer".into());
    canvas.heading(
        &mut area,
        &title,
        &remark.unwrap_or_default(),
        if chosen.is_some() { Ink::Accent } else { Ink::Note },
    );
    let Some(found) = explorer.found.as_ref().filter(|found| found.tally.games > 0) else {
        let left = explorer
            .left_at
            .and_then(|ply| app.study.line.snapshots().get(ply))
            .map(|&id| app.study.game.label(id, app.style()));
        let words = match (&explorer.found, explorer.progress, left) {
            (None, Some(progress), _) => format!("Reading the moves, once: {:.0}%", 100.0 * progress),
            (None, None, _) => String::new(),
            (Some(_), _, Some(left)) => {
                format!("No game reached this position. The line left them with {left}.")
            }
            (Some(_), ..) => "No game reached this position.".into(),
        };
        return canvas.lines(area, wrapped(&words, area.width).map(Into::into));
    };
    let game_rows = (area.height / 3)
        .max(area.height.saturating_sub(found.moves.len() as u16))
        .min(found.top_games.len() as u16);
    let games_area = take_bottom(&mut area, game_rows);
    let (moves, selected) = (found.moves.len(), chosen.unwrap_or(0));
    let top = scrolled(0, selected.min(moves.saturating_sub(1)), moves, area.height.into());
    let played = app.study.line.next().and_then(|next| app.study.game[next].played());
    let count_width = found.moves.first().map_or(1, |most| grouped(most.tally.games).len());
    for (whole, (index, continuation)) in area.rows().zip(found.moves.iter().enumerate().skip(top)) {
        let mut row = whole;
        let label = take_left(&mut row, count_width as u16 + 10);
        let mark = canvas.span(if played == Some(continuation.play) { "→" } else { " " }, Ink::Accent);
        let text = format!(
            "{:<8}{:>count_width$}",
            app.study.position().spell(continuation.play, app.style()),
            grouped(continuation.tally.games)
        );
        canvas.line(label, vec![mark, text.into()]);
        results_bar(canvas, row, continuation.tally);
        canvas.hit(whole, Target::PanelRow(Panel::Explorer, index));
        if chosen == Some(index) {
            choose(canvas, label);
        }
    }
    let top = scrolled(0, selected.saturating_sub(moves), found.top_games.len(), game_rows.into());
    for (whole, (index, game)) in games_area.rows().zip((moves..).zip(&found.top_games).skip(top)) {
        let mut row = whole;
        let year = game.year.map(|year| format!(" {year}")).unwrap_or_default();
        canvas.put_right(
            &mut row,
            canvas.span(format!("{}{year}", game.result.replace("1/2", "½")), Ink::Faint),
        );
        let [white, black] =
            [(&game.white, game.ratings[0]), (&game.black, game.ratings[1])].map(|(name, rating)| {
                let surname = name.split(',').next().unwrap_or(name);
                if rating > 0 && row.width > 30 { format!("{surname} {rating}") } else { surname.into() }
            });
        canvas.line(row, canvas.span(format!(" {white} – {black}"), Ink::Side));
        canvas.hit(whole, Target::PanelRow(Panel::Explorer, index));
        if chosen == Some(index) {
            choose(canvas, whole);
        }
    }
}
