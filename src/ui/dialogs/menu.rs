//! A numbered list of choices.

use ratatui::{
    layout::{Margin, Rect},
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{framed, more};
use crate::{
    app::{Menu, Target},
    ui::{
        areas::{centred, take_top},
        canvas::{Canvas, Ink},
        text::{scrolled, wrap},
    },
};

/// The frame and the margins inside it.
const BORDERS: usize = 4;

/// The items always fit. The text wraps at `usual_width`.
pub(super) fn width(menu: &Menu, usual_width: u16) -> u16 {
    let mut width = (menu.title.width() + 6).max(30);
    for item in &menu.items {
        let arrows = if item.cycles() { 4 } else { 0 };
        width = width.max(item.label.width() + item.detail.width() + arrows + BORDERS + 4);
    }
    for line in menu.text.lines() {
        width = width.max((line.width() + BORDERS).min(usual_width.into()));
    }
    width.min(76) as u16
}

pub(super) fn draw(canvas: &mut Canvas, room: Rect, width: u16, menu: &Menu) {
    let mut text = wrap(&menu.text, width.min(room.width) - BORDERS as u16);
    text.truncate(usize::from(room.height) / 2);
    if !text.is_empty() {
        text.push(String::new());
    }
    let height = (text.len() + menu.items.len() + 2) as u16;
    let mut inside = framed(canvas, centred(room, width, height), &menu.title);
    canvas.lines(take_top(&mut inside, text.len() as u16), text.into_iter().map(Line::from));
    let top = scrolled(0, menu.selected, menu.items.len(), inside.height.into());
    for (whole, (index, item)) in inside.rows().zip(menu.items.iter().enumerate().skip(top)) {
        let mut row = whole;
        let number = if index < 9 { format!("{} ", index + 1) } else { "  ".into() };
        canvas.put(&mut row, canvas.span(number, Ink::Accent));
        canvas.put(&mut row, Span::raw(format!("{} ", item.label)));
        let detail = if item.cycles() {
            canvas.span(format!("‹ {} ›", item.detail), Ink::Side)
        } else {
            canvas.span(&item.detail, Ink::Faint)
        };
        canvas.put_right(&mut row, detail);
        canvas.hit(whole, Target::Row(index));
        if index == menu.selected {
            canvas.choose(whole.outer(Margin::new(1, 0)));
        }
    }
    more(canvas, inside, top, menu.items.len());
}
