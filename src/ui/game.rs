//! The board screen: where the board, the players and the side panel go.

use ratatui::{
    layout::{Position, Rect, Size},
    text::Span,
};
use shakmaty::Color;

use super::{
    ColorDepth, Memory,
    board::Geometry,
    canvas::{Canvas, Ink, take_left, take_top},
    panel, players,
};
use crate::{
    app::App,
    picture::Scene,
    review::win_percent,
    rules::{Variant, material_lead},
};

const NARROWEST_PANEL: u16 = 27;
const COMFORTABLE_PANEL: u16 = 34;
const WIDEST_PANEL: u16 = 84;
/// Between the board and the panel, with the evaluation bar in it.
const GUTTER: u16 = 3;

/// Returns the panel's area, over which dialogs may go.
pub(super) fn draw(canvas: &mut Canvas, body: Rect, app: &App, memory: &mut Memory) -> Rect {
    let scene = app.scene();
    let pin = app.travel.pin.as_ref();
    let margin = if canvas.has_pictures && scene.variant != Variant::Dobutsu { 2 } else { 0 };
    let body = Rect { x: body.x + margin, width: body.width - margin, ..body };
    let has_trays = scene.variant == Variant::Dobutsu && pin.is_none();
    let fit = |player_rows: u16| {
        let width = match pin {
            Some(_) => {
                (body.width - GUTTER - if body.width >= 150 { COMFORTABLE_PANEL + GUTTER } else { 0 }) / 2
            }
            None => {
                body.width - GUTTER - if body.width >= 76 { COMFORTABLE_PANEL - 2 } else { NARROWEST_PANEL }
            }
        };
        // A tray on each side is as wide as a square.
        let width = if has_trays { (width - 2) * 3 / 5 + 1 } else { width };
        canvas.fit(scene.size(), Size::new(width, body.height - player_rows), true)
    };
    let Some(roomy) = fit(2) else { return body };
    // The players move to the panel if that buys larger squares.
    let geometry = fit(0)
        .filter(|tight| tight.square > roomy.square && pin.is_none() && roomy.square.1 > 2)
        .unwrap_or(roomy);
    let (size, has_rows) = (geometry.size(), geometry == roomy);
    let tray = if has_trays { geometry.square.0 + 1 } else { 0 };
    let boards = if pin.is_some() { 2 * size.width + GUTTER } else { size.width + 2 * tray };
    let used = (boards + GUTTER + WIDEST_PANEL).min(body.width);
    let mut area = Rect { x: body.x + (body.width - used) / 2, width: used, ..body };
    let height = size.height + 2 * u16::from(has_rows);
    let column = |area: &mut Rect, width| Rect {
        y: body.y + (body.height - height).div_ceil(2),
        height,
        ..take_left(area, width)
    };
    if let Some(pin) = pin {
        pinned(canvas, column(&mut area, size.width), geometry, app, pin);
        take_left(&mut area, GUTTER);
    }
    let mut live = column(&mut area, size.width + 2 * tray);
    let top_row = take_top(&mut live, has_rows.into());
    let origin = Position::new(live.x + tray, live.y);
    let squares = geometry.squares_area(origin);
    if has_rows {
        let row = |y| Rect { x: squares.x - tray, y, width: squares.width + 2 * tray, height: 1 };
        players::draw(canvas, row(top_row.y), app, !app.bottom(), !has_trays);
        players::draw(canvas, row(live.bottom() - 1), app, app.bottom(), !has_trays);
    }
    if has_trays {
        players::trays(canvas, &scene, geometry, origin, app);
    }
    canvas.board(scene, geometry, origin, true);
    evaluation_bar(canvas, Rect { x: take_left(&mut area, GUTTER).x + 1, width: 1, ..squares }, app);
    if area.width < NARROWEST_PANEL {
        return body;
    }
    let mut rest = Rect { width: area.width - u16::from(area.width > 60), ..area };
    if !has_rows {
        for color in [!app.bottom(), app.bottom()] {
            players::draw(canvas, take_top(&mut rest, 1), app, color, !has_trays);
        }
        take_top(&mut rest, 1);
    } else if body.height > 26 {
        take_top(&mut rest, 1);
    }
    panel::draw(canvas, rest, app, memory);
    area
}

/// The pinned board, and how the live one differs from it.
fn pinned(canvas: &mut Canvas, mut area: Rect, live: Geometry, app: &App, pin: &crate::app::Pin) {
    let squares = live.squares_area(area.as_position());
    let indent = |row: Rect| Rect { x: squares.x, width: squares.width, ..row };
    let now = app.study.game.label(app.study.cursor(), app.style());
    canvas.line(
        indent(take_top(&mut area, 1)),
        vec![canvas.span(format!("Pinned: {}", pin.label), Ink::Accent), Span::raw(format!("  now {now}"))],
    );
    let position = app.study.position();
    let changed = if pin.position.size() == position.size() {
        pin.position.differences(position)
    } else {
        Default::default()
    };
    if let Some(geometry) = canvas.fit(pin.scene.size(), live.size(), true) {
        let scene = Scene { bottom: app.bottom(), theme: app.settings.theme, changed, ..pin.scene.clone() };
        canvas.board(scene, geometry, area.as_position(), false);
    }
    take_top(&mut area, live.size().height);
    let differs =
        |text: String, differs: bool| canvas.span(text, if differs { Ink::Accent } else { Ink::Faint });
    let (then, now) = (material_lead(&pin.position), material_lead(position));
    let mut spans = vec![differs(format!("Material {then:+}→{now:+}  "), then != now)];
    spans.extend(
        pin.score.zip(app.score()).map(|(then, now)| differs(format!("Eval {then}→{now}"), then != now)),
    );
    canvas.line(indent(area), spans);
}

fn evaluation_bar(canvas: &mut Canvas, area: Rect, app: &App) {
    let is_wanted = app.analyst.is_on || app.study.notes().eval().is_some();
    let Some(score) = app.score().filter(|_| is_wanted) else { return };
    let eighths = (win_percent(score, app.bottom()) / 100.0 * f64::from(area.height * 8)).round() as u16;
    super::timeline::column(canvas, area, eighths, app.bottom(), false);
}

/// How a side's share of a bar or a graph looks, as a foreground and a background.
pub(super) fn share_style(depth: ColorDepth, side: Color, is_marked: bool) -> ratatui::style::Style {
    let shade = |side: Color| match is_marked {
        true => side.fold_wb([240, 190, 100], [150, 95, 15]),
        false => side.fold_wb([215, 215, 215], [70, 70, 70]),
    };
    ratatui::style::Style::new().fg(depth.color(shade(side))).bg(depth.color(shade(!side)))
}
