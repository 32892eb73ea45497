//! The side panel: which sections it has, and how they share its rows.

mod engine;
mod explorer;
mod graph;
mod heading;
mod moments;
mod notes;
mod timeline;

use ratatui::{layout::Rect, style::Style};

pub(super) use self::graph::{Highlight, share_column};
use super::{
    areas::{take_bottom, take_top},
    canvas::{BOLD, Canvas, Ink},
    moves::{self, MovesPane},
    text::wrapped,
};
use crate::{
    app::view::{BoardView, QuestionView},
    store::MoveList,
};

/// The moves never give a long comment more than leaves them this.
const LEAST_MOVE_ROWS: u16 = 6;
const QUESTION_ROWS: u16 = 9;

#[derive(Clone, Copy)]
enum Section {
    Moves,
    Engine,
    Explorer,
    Moments,
    Notes,
    Graph,
}

/// Rows are handed out in this order. Each step raises a section to so many, heading included, or to
/// what it has content for if that is less.
const STEPS: [(Section, u16); 22] = [
    (Section::Moves, 4),
    (Section::Engine, 7),
    (Section::Explorer, 4),
    (Section::Moments, 4),
    (Section::Notes, 3),
    (Section::Graph, 2),
    (Section::Engine, 12),
    (Section::Moments, 8),
    (Section::Moves, 7),
    (Section::Explorer, 8),
    (Section::Notes, 4),
    (Section::Graph, 3),
    (Section::Moves, 9),
    (Section::Graph, 5),
    (Section::Explorer, 14),
    (Section::Moments, 14),
    (Section::Notes, 7),
    (Section::Moves, 20),
    (Section::Graph, 9),
    (Section::Explorer, 24),
    (Section::Moments, 24),
    (Section::Moves, u16::MAX),
];

#[derive(Clone, Copy, Default)]
struct Rows([u16; 6]);

impl Rows {
    fn of(self, section: Section) -> u16 {
        self.0[section as usize]
    }

    fn set(&mut self, section: Section, rows: u16) {
        self.0[section as usize] = rows;
    }

    /// Shares out the rows among sections that want so many each. The moves get what is left.
    fn shared(self, mut spare: u16) -> Self {
        let mut given = Self::default();
        for (section, step) in STEPS {
            let more = step.min(self.of(section)).saturating_sub(given.of(section)).min(spare);
            // A heading alone says nothing.
            if given.of(section) + more > 1 {
                given.set(section, given.of(section) + more);
                spare -= more;
            }
        }
        for section in [Section::Explorer, Section::Moments] {
            let more = self.of(section).saturating_sub(given.of(section)).min(spare);
            given.set(section, given.of(section) + more);
            spare -= more;
        }
        given.set(Section::Moves, given.of(Section::Moves) + spare);
        given
    }
}

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, view: &BoardView, pane: &mut MovesPane) {
    heading::draw(canvas, &mut area, view);
    if let Some(question) = &view.question {
        self::question(canvas, &mut area, view, question);
        if area.height < 2 {
            return;
        }
        canvas.heading(&mut area, "So far", "", Ink::Faint);
        return pane.draw(canvas, area, view);
    }
    timeline::draw(canvas, take_bottom(&mut area, 1), view);
    let is_reading = canvas.settings.moves == MoveList::Text;
    let notes = notes::lines(canvas, view, area.width);
    let move_rows = pane.prepare(canvas, area.width, view);

    let mut wanted = Rows::default();
    wanted.set(Section::Moves, 1 + move_rows.clamp(1, 999) as u16);
    wanted.set(
        Section::Engine,
        view.engine.as_ref().map_or(0, |engine| engine::height(engine, &view.results, area.width)),
    );
    wanted.set(Section::Explorer, view.explorer.as_ref().map_or(0, explorer::height));
    wanted.set(Section::Moments, view.moments.as_ref().map_or(0, moments::height));
    wanted.set(
        Section::Graph,
        graph::height(view).min(if is_reading && area.height < 40 { 2 } else { u16::MAX }),
    );
    // The other sections are placed as if every move had a comment, so that they hold still.
    wanted.set(Section::Notes, if pane.has_comments() && !is_reading { u16::MAX } else { 0 });
    let rows = wanted.shared(area.height);
    let shared_with_notes = rows.of(Section::Moves) + rows.of(Section::Notes);
    let kept_for_moves = LEAST_MOVE_ROWS.max(shared_with_notes / 3).min(wanted.of(Section::Moves));
    let most_for_notes = shared_with_notes.saturating_sub(kept_for_moves).max(rows.of(Section::Notes));
    let note_rows = if notes.is_empty() { 0 } else { (notes.len() as u16 + 1).min(most_for_notes) };

    if let Some(engine) = &view.engine {
        engine::draw(canvas, take_top(&mut area, rows.of(Section::Engine)), engine, &view.results);
    }
    graph::draw(canvas, take_bottom(&mut area, rows.of(Section::Graph)), view);
    notes::draw(canvas, take_bottom(&mut area, note_rows), view, notes);
    if let Some(moments) = &view.moments {
        moments::draw(canvas, take_top(&mut area, rows.of(Section::Moments)), view, moments);
    }
    if let Some(explorer) = &view.explorer {
        explorer::draw(canvas, take_top(&mut area, rows.of(Section::Explorer)), explorer);
    }
    moves::heading(canvas, &mut area, view);
    pane.draw(canvas, area, view);
}

/// Takes its rows from the area: always some, so that the moves below hold still.
fn question(canvas: &mut Canvas, area: &mut Rect, view: &BoardView, question: &QuestionView) {
    let top = area.y;
    let offer =
        if view.can_play_out { format!("{} plays it out", canvas.keymap.hint("why")) } else { String::new() };
    canvas.heading(area, question.title, &offer, Ink::Accent);
    let asking = wrapped(question.question, area.width).count() as u16;
    let mut above = Rect { height: area.height.saturating_sub(asking), ..*area };
    for remark in view.remarks.iter().chain(&question.feedback) {
        canvas.paragraph(&mut above, &remark.text, canvas.tone(remark.tone));
    }
    take_top(area, above.y - area.y);
    canvas.paragraph(area, question.question, BOLD);
    canvas.paragraph(area, question.note, Style::new());
    take_top(area, QUESTION_ROWS.saturating_sub(area.y - top));
}
