//! What stands beside the board: its sections, and how they share its rows.

mod graph;
mod heading;
mod notes;
mod timeline;

use ratatui::{layout::Rect, style::Style};

use super::moves::{self, MovesPane};
use crate::{
    store::MoveList,
    viewer::{
        board::{BoardView, QuestionView},
        canvas::{BOLD, Canvas, Ink, take_bottom, take_top, wrapped},
        panels::OpenPanels,
    },
};

pub(crate) use self::graph::share_column;

/// The moves never give a long comment more than leaves them this.
const LEAST_MOVE_ROWS: u16 = 6;
const QUESTION_ROWS: u16 = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
enum SidebarPart {
    Moves,
    /// Each of the open ones.
    Panel,
    Notes,
    Graph,
}

/// Rows are handed out in this order. Each step raises a section to so many, heading included, or to
/// what it has content for if that is less.
const STEPS: [(SidebarPart, u16); 17] = [
    (SidebarPart::Moves, 4),
    (SidebarPart::Panel, 5),
    (SidebarPart::Notes, 3),
    (SidebarPart::Graph, 2),
    (SidebarPart::Panel, 8),
    (SidebarPart::Moves, 7),
    (SidebarPart::Notes, 4),
    (SidebarPart::Graph, 3),
    (SidebarPart::Moves, 9),
    (SidebarPart::Graph, 5),
    (SidebarPart::Panel, 14),
    (SidebarPart::Notes, 7),
    (SidebarPart::Moves, 20),
    (SidebarPart::Graph, 9),
    (SidebarPart::Panel, 24),
    (SidebarPart::Moves, u16::MAX),
    (SidebarPart::Panel, u16::MAX),
];

/// Shares out rows among sections that want so many each.
fn shared(wanted: &[(SidebarPart, u16)], mut spare: u16) -> Vec<u16> {
    let mut given = vec![0; wanted.len()];
    for (section, step) in STEPS {
        for (&(_, wanted), given) in wanted.iter().zip(&mut given).filter(|((own, _), _)| *own == section) {
            let more = step.min(wanted).saturating_sub(*given).min(spare);
            // A heading alone says nothing.
            if *given + more > 1 {
                *given += more;
                spare -= more;
            }
        }
    }
    given
}

pub(crate) fn draw(
    canvas: &mut Canvas,
    mut area: Rect,
    view: &BoardView,
    panels: Option<&OpenPanels>,
    pane: &mut MovesPane,
) {
    heading::draw(canvas, &mut area, view);
    if let Some(question) = &view.question {
        self::question(canvas, &mut area, view, question);
        if area.height < 2 || view.open.line.last_ply() == 0 {
            return;
        }
        canvas.heading(&mut area, "So far", "", Ink::Faint);
        return pane.draw(canvas, area, view);
    }
    timeline::draw(canvas, take_bottom(&mut area, 1), view);
    let is_reading = canvas.settings.moves == MoveList::Text;
    let notes = notes::lines(canvas, view, area.width);
    let move_rows = pane.prepare(canvas, area.width, view);

    let panels: Vec<_> = panels.into_iter().flat_map(|open| open.beside(view)).collect();
    let mut wanted = vec![
        (SidebarPart::Moves, 1 + move_rows.clamp(1, 999) as u16),
        // The other sections are placed as if every move had a comment, so that they hold still.
        (SidebarPart::Notes, if pane.has_comments() && !is_reading { u16::MAX } else { 0 }),
        (
            SidebarPart::Graph,
            graph::height(view).min(if is_reading && area.height < 40 { 2 } else { u16::MAX }),
        ),
    ];
    wanted.extend(panels.iter().map(|&(panel, beside)| (SidebarPart::Panel, panel.rows(beside, area.width))));
    let [_, for_notes, for_graph, ref for_panels @ ..] = shared(&wanted, area.height)[..] else { return };

    for (&(panel, beside), &rows) in panels.iter().zip(for_panels).filter(|&(_, &rows)| rows > 0) {
        panel.draw(canvas, take_top(&mut area, rows), beside);
    }
    graph::draw(canvas, take_bottom(&mut area, for_graph), view);
    let kept_for_moves = LEAST_MOVE_ROWS.max(area.height / 3).min(wanted[0].1);
    let most_for_notes = area.height.saturating_sub(kept_for_moves).max(for_notes);
    let note_rows = if notes.is_empty() { 0 } else { (notes.len() as u16 + 1).min(most_for_notes) };
    notes::draw(canvas, take_bottom(&mut area, note_rows), view, notes);
    moves::heading(canvas, &mut area, view);
    pane.draw(canvas, area, view);
}

/// Takes its rows from the area: always some, so that the moves below hold still.
fn question(canvas: &mut Canvas, area: &mut Rect, view: &BoardView, question: &QuestionView) {
    let top = area.y;
    let offer = notes::offer_to_play_out(canvas, view);
    canvas.heading(area, question.title, &offer, Ink::Accent);
    let asking = wrapped(question.question, area.width).len() as u16;
    let mut above = Rect { height: area.height.saturating_sub(asking), ..*area };
    for remark in view.remarks.iter().chain(&question.feedback) {
        canvas.paragraph(&mut above, &remark.text, canvas.ink(remark.ink));
    }
    take_top(area, above.y - area.y);
    canvas.paragraph(area, question.question, BOLD);
    canvas.paragraph(area, question.note, Style::new());
    take_top(area, QUESTION_ROWS.saturating_sub(area.y - top));
}
