//! The board screen: where the board, the players and the side panel go.

use ratatui::{
    layout::{Position, Rect, Size},
    text::Span,
};

use super::{moves::MovesPane, players, sidebar, trays};
use crate::{
    picture::Scene,
    review::win_percent,
    rules::{Variant, material_lead},
    viewer::{
        board::BoardView,
        canvas::{Canvas, Ink, board::Geometry, signed, take_left, take_top},
        choices::Pin,
        panels::OpenPanels,
    },
};

const NARROWEST_PANEL: u16 = 27;
const COMFORTABLE_PANEL: u16 = 34;
const WIDEST_PANEL: u16 = 84;
/// Between the board and the panel, with the evaluation bar in it.
const GUTTER: u16 = 3;
/// From this height of a square on, the pieces are drawn and no longer glyphs.
const DRAWN_ROWS: u16 = 3;

struct BoardLayout {
    geometry: Geometry,
    /// Whether the players have a row above and below the board, or else stand in the panel.
    has_player_rows: bool,
}

impl BoardLayout {
    fn choose(canvas: &Canvas, body: Rect, view: &BoardView) -> Option<Self> {
        let fit = |panel: u16, has_player_rows: bool| {
            let mut width = body.width - GUTTER;
            if view.pin.is_some() {
                width = (width - if body.width >= 150 { COMFORTABLE_PANEL + GUTTER } else { 0 }) / 2;
            } else {
                width = width.checked_sub(panel)?;
            }
            if trays::are_shown(view) {
                // A tray on each side is as wide as a square.
                width = width.checked_sub(2)? * 3 / 5 + 1;
            }
            let room = Size::new(width, body.height - if has_player_rows { 2 } else { 0 });
            Some(Self { geometry: canvas.fit(view.scene.size(), room, true)?, has_player_rows })
        };
        let panel = if body.width >= 76 { COMFORTABLE_PANEL - 2 } else { NARROWEST_PANEL };
        let mut best = fit(panel, true)?;
        if view.pin.is_some() {
            return Some(best);
        }
        // The players move to the panel if that buys larger squares, and the panel narrows if that
        // buys drawn pieces.
        let rows = |layout: &Self| layout.geometry.square.1;
        if let Some(tight) = fit(panel, false).filter(|tight| rows(tight) > rows(&best)) {
            best = tight;
        }
        for has_player_rows in [true, false] {
            if rows(&best) < DRAWN_ROWS
                && !canvas.has_pictures
                && let Some(narrow) = fit(NARROWEST_PANEL, has_player_rows)
                && rows(&narrow) >= DRAWN_ROWS
            {
                best = narrow;
            }
        }
        Some(best)
    }
}

/// Returns the panel's area, over which dialogs may go.
pub(crate) fn draw(
    canvas: &mut Canvas,
    mut body: Rect,
    view: &BoardView,
    panels: Option<&OpenPanels>,
    moves: &mut MovesPane,
) -> Rect {
    if canvas.has_pictures && view.scene.variant != Variant::Dobutsu {
        take_left(&mut body, 2);
    }
    let Some(layout) = BoardLayout::choose(canvas, body, view) else { return body };
    let size = layout.geometry.size();
    let tray = if trays::are_shown(view) { layout.geometry.square.0 + 1 } else { 0 };
    let boards = if view.pin.is_some() { 2 * size.width + GUTTER } else { size.width + 2 * tray };
    let used = (boards + GUTTER + WIDEST_PANEL).min(body.width);
    let mut area = Rect { x: body.x + (body.width - used) / 2, width: used, ..body };
    let height = size.height + if layout.has_player_rows { 2 } else { 0 };
    let y = body.y + (body.height - height).div_ceil(2);
    if let Some(pin) = view.pin {
        pinned(canvas, Rect { y, height, ..take_left(&mut area, size.width) }, layout.geometry, view, pin);
        take_left(&mut area, GUTTER);
    }
    let live = Rect { y, height, ..take_left(&mut area, size.width + 2 * tray) };
    let squares = live_board(canvas, live, tray, &layout, view);
    evaluation_bar(canvas, Rect { x: take_left(&mut area, GUTTER).x + 1, width: 1, ..squares }, view);
    if area.width < NARROWEST_PANEL {
        return body;
    }
    let mut rest = Rect { width: area.width - u16::from(area.width > 60), ..area };
    if !layout.has_player_rows {
        for color in [!view.scene.bottom, view.scene.bottom] {
            players::draw(canvas, take_top(&mut rest, 1), view, color);
        }
    }
    if body.height > 26 {
        take_top(&mut rest, 1);
    }
    sidebar::draw(canvas, rest, view, panels, moves);
    area
}

/// Returns the area of the squares.
fn live_board(canvas: &mut Canvas, area: Rect, tray: u16, layout: &BoardLayout, view: &BoardView) -> Rect {
    let origin = Position::new(area.x + tray, area.y + u16::from(layout.has_player_rows));
    let squares = layout.geometry.squares_area(origin);
    if layout.has_player_rows {
        let row = |y| Rect { x: squares.x - tray, y, width: squares.width + 2 * tray, height: 1 };
        players::draw(canvas, row(area.y), view, !view.scene.bottom);
        players::draw(canvas, row(area.bottom() - 1), view, view.scene.bottom);
    }
    if trays::are_shown(view) {
        trays::draw(canvas, view, layout.geometry, origin);
    }
    canvas.board(view.scene.clone(), layout.geometry, origin, true);
    squares
}

/// The pinned board, and how the live one differs from it.
fn pinned(canvas: &mut Canvas, mut area: Rect, live: Geometry, view: &BoardView, pin: &Pin) {
    let squares = live.squares_area(area.as_position());
    let indented = |row: Rect| Rect { x: squares.x, width: squares.width, ..row };
    let now = view.open.game().label(view.open.cursor(), canvas.settings.style);
    let labels =
        vec![canvas.span(format!("Pinned: {}", pin.label), Ink::Accent), Span::raw(format!("  now {now}"))];
    canvas.line(indented(take_top(&mut area, 1)), labels);
    if let Some(geometry) = canvas.fit(pin.scene.size(), live.size(), true) {
        let Scene { bottom, theme, changed, .. } = view.scene;
        let scene = Scene { bottom, theme, changed, ..pin.scene.clone() };
        canvas.board(scene, geometry, area.as_position(), false);
    }
    take_top(&mut area, live.size().height);
    let change = |name: &str, then: String, now: String| {
        canvas.span(format!("{name} {then}→{now}  "), if then == now { Ink::Faint } else { Ink::Accent })
    };
    let lead = |position| format!("{:+}", material_lead(position));
    let mut spans = vec![change("Material", lead(&pin.position), lead(view.position()))];
    if let (Some(then), Some(now)) = (pin.score, view.open.score(view.open.cursor())) {
        spans.push(change("Eval", signed(then), signed(now)));
    }
    canvas.line(indented(area), spans);
}

fn evaluation_bar(canvas: &mut Canvas, area: Rect, view: &BoardView) {
    if view.excursion.is_none()
        && let Some(score) = view.score
    {
        let side = view.scene.bottom;
        sidebar::share_column(canvas, area, win_percent(score, side), side, false);
    }
}
