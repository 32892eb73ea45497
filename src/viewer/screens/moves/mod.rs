//! The moves beside the board, in two columns or as flowing text. Both are laid out once after an
//! edit, so that a step only scrolls, however large the game.

mod layout;
mod rows;

use ratatui::{layout::Rect, style::Style as TextStyle, text::Span};

use self::layout::{Page, Variation};
use crate::{
    rules::Style,
    store::MoveList,
    viewer::{
        board::{BoardView, Folds},
        canvas::{BOLD, CHOSEN, Canvas, Ink, scrolled, take_top},
        command::Command,
        pointer::Target,
        workspace::Revision,
    },
};

/// All that a layout depends on.
#[derive(Clone, Copy, PartialEq)]
struct LaidOut {
    revision: Revision,
    width: u16,
    style: Style,
    list: MoveList,
}

#[derive(Default)]
pub(crate) struct MovesPane {
    laid_out_for: Option<LaidOut>,
    page: Page,
    top: usize,
}

/// The rows of a page as the folds leave them.
struct Folded<'a> {
    page: &'a Page,
    folds: &'a Folds,
    cursor_row: usize,
}

impl Folded<'_> {
    /// The outermost folded variation that has this row.
    fn hiding(&self, row: usize) -> Option<&Variation> {
        if self.folds.hide_nothing() {
            return None;
        }
        let outwards = self.page.variations_around(row);
        let around = outwards.take_while(|variation| !variation.rows.contains(&self.cursor_row));
        around.filter(|variation| self.folds.is_folded(variation.first_move)).last()
    }

    /// A folded variation is stood for by its first row.
    fn before(&self, row: usize) -> Option<usize> {
        let row = row.checked_sub(1)?;
        Some(self.hiding(row).map_or(row, |variation| variation.rows.start))
    }

    fn after(&self, row: usize) -> Option<usize> {
        let next = self.hiding(row).map_or(row + 1, |variation| variation.rows.end);
        (next < self.page.rows.len()).then_some(next)
    }

    /// The visible rows within reach of the cursor's, in order.
    fn around_cursor(&self, reach: usize) -> Vec<usize> {
        let above = std::iter::successors(self.before(self.cursor_row), |&row| self.before(row));
        let mut rows: Vec<_> = above.take(reach).collect();
        rows.reverse();
        rows.extend(std::iter::successors(Some(self.cursor_row), |&row| self.after(row)).take(reach + 1));
        rows
    }
}

impl MovesPane {
    /// Lays the game out if it has changed, and returns how many rows it has.
    pub(crate) fn prepare(&mut self, canvas: &Canvas, width: u16, view: &BoardView) -> usize {
        let settings = canvas.settings;
        let wanted =
            LaidOut { revision: view.open.revision(), width, style: settings.style, list: settings.moves };
        if self.laid_out_for != Some(wanted) {
            self.page = Page::new(view.open.game(), wanted);
            self.laid_out_for = Some(wanted);
        }
        self.page.rows.len()
    }

    pub(crate) fn has_comments(&self) -> bool {
        self.page.has_comments
    }

    pub(crate) fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: &BoardView) {
        if self.prepare(canvas, area.width, view) == 0 {
            if view.open.game().unplayable.is_none() && view.question.is_none() {
                canvas.line(area, canvas.span("No moves yet: type one, or click.", Ink::Faint));
            }
            return;
        }
        let own_rows = self.page.rows_of(view.open.cursor());
        let folded = Folded { page: &self.page, folds: view.folds, cursor_row: own_rows.start };
        let height = usize::from(area.height);
        let visible = folded.around_cursor(height);
        let place_of = |row: usize| visible.partition_point(|&own| own < row).min(visible.len() - 1);
        // The move's comment comes into view as far as the move itself stays there.
        let cursor = place_of(own_rows.start);
        let mut top = scrolled(place_of(self.top), cursor, visible.len(), height);
        top = top.max((place_of(own_rows.end - 1) + 1).saturating_sub(height)).min(cursor);
        self.top = visible[top];
        for (place, &row) in area.rows().zip(&visible[top..]) {
            match folded.hiding(row) {
                Some(variation) => rows::folded(canvas, place, view, variation),
                None => rows::draw(canvas, place, view, &self.page.rows[row]),
            }
        }
    }
}

/// The pane's first row. At a fork it shows what a step forward will play, and the other choices.
pub(crate) fn heading(canvas: &mut Canvas, area: &mut Rect, view: &BoardView) {
    let game = view.open.game();
    let here = view.open.cursor();
    let choices = game[here].children();
    let next = if choices.len() > 1 { view.open.line.next() } else { None };
    let Some(next) = next else {
        let is_side_line_end = choices.is_empty() && game.variation_start(here).is_some();
        let remark = format!("line ends; {} returns", canvas.keymap.hint(Command::ReturnToGame));
        return canvas.heading(area, "Moves", if is_side_line_end { &remark } else { "" }, Ink::Faint);
    };
    let mut row = take_top(area, 1);
    if row.width >= 36 {
        canvas.put(&mut row, canvas.span("Moves ", Ink::Faint));
    }
    canvas.put_right(
        &mut row,
        canvas.span(if view.is_panel_focused { "Tab, ↑↓" } else { "↑↓ choose" }, Ink::Accent),
    );
    let chosen = choices.iter().position(|&choice| choice == next).unwrap_or(0);
    let hidden = (chosen + 1).saturating_sub(usize::from(row.width / 8).max(1));
    for &choice in &choices[hidden..] {
        let style =
            if choice == next { canvas.ink(Ink::Accent).patch(CHOSEN).patch(BOLD) } else { TextStyle::new() };
        let cells = canvas
            .put(&mut row, Span::styled(format!(" {} ", game.spell(choice, canvas.settings.style)), style));
        canvas.hit(cells, Target::Snapshot(choice));
    }
    canvas.line(row, canvas.span("─".repeat(row.width.into()), Ink::Faint));
}
