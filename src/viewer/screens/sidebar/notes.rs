//! The words about the current move: the comment, and what plyback has to add.

use ratatui::{layout::Rect, text::Line};

use crate::{
    game::SnapshotId,
    store::MoveList,
    viewer::{
        board::BoardView,
        canvas::{Canvas, Ink, wrapped},
        command::Command,
    },
};

/// More than any panel shows.
const MOST_BYTES: usize = 16 << 10;

pub(super) fn lines(canvas: &Canvas, view: &BoardView, width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    if let Some(hint) = view.hint {
        let spelled = view.open.position().spell(hint, canvas.settings.style);
        lines.push(Line::styled(format!("Hint: {spelled}"), canvas.ink(Ink::Good)));
    }
    // The flowing text has the comment already.
    let is_reading = canvas.settings.moves == MoveList::Text;
    let is_in_the_text = |ink| is_reading && matches!(ink, Ink::Comment | Ink::SavedReason);
    for remark in view.remarks.iter().filter(|remark| !is_in_the_text(remark.ink)) {
        let style = canvas.ink(remark.ink);
        let start = &remark.text[..remark.text.floor_char_boundary(MOST_BYTES)];
        lines.extend(wrapped(start, width).into_iter().map(|line| Line::styled(line, style)));
    }
    lines
}

pub(super) fn offer_to_play_out(canvas: &Canvas, view: &BoardView) -> String {
    if view.can_play_out {
        format!("{} plays it out", canvas.keymap.hint(Command::Why))
    } else {
        String::new()
    }
}

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, view: &BoardView, lines: Vec<Line>) {
    if area.height < 2 {
        return;
    }
    let has = |ink| view.remarks.iter().any(|remark| remark.ink == ink);
    let has_comment = has(Ink::Comment);
    let is_cut = lines.len() >= area.height.into()
        && (has_comment || has(Ink::SavedReason))
        && view.open.notes().broken_line().is_none();
    // The game's story has more to it than this summary.
    let is_a_story = has(Ink::SavedReason) && view.open.cursor() == SnapshotId::ROOT;
    let offer =
        if is_cut || is_a_story { "Enter reads it all".into() } else { offer_to_play_out(canvas, view) };
    canvas.heading(&mut area, "Comment", &offer, Ink::Faint);
    canvas.lines(area, lines.into_iter());
}
