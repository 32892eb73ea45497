//! Cutting pieces off a rectangle.

use ratatui::layout::Rect;

/// Cuts rows off the top of an area.
pub(crate) fn take_top(area: &mut Rect, rows: u16) -> Rect {
    let top = Rect { height: rows.min(area.height), ..*area };
    area.y = top.bottom();
    area.height -= top.height;
    top
}

pub(crate) fn take_bottom(area: &mut Rect, rows: u16) -> Rect {
    let height = rows.min(area.height);
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}

pub(crate) fn take_left(area: &mut Rect, columns: u16) -> Rect {
    let left = Rect { width: columns.min(area.width), ..*area };
    area.x = left.right();
    area.width -= left.width;
    left
}

/// A box in the middle of the room, a little above its centre, where the eye looks first.
pub(crate) fn centred(room: Rect, width: u16, height: u16) -> Rect {
    let width = width.min(room.width);
    let height = height.min(room.height);
    Rect::new(room.x + (room.width - width) / 2, room.y + (room.height - height) * 2 / 5, width, height)
}
