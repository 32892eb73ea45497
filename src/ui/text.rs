//! Fitting words into cells.

use std::time::Duration;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Where the text has filled so many cells.
fn fitting(text: &str, width: usize) -> usize {
    let mut used = 0;
    let first_over = text.char_indices().find(|(_, c)| {
        used += c.width().unwrap_or(0);
        used > width
    });
    first_over.map_or(text.len(), |(at, _)| at)
}

/// At most `width` cells, with an ellipsis if it was cut.
pub(super) fn clipped(text: &str, width: usize) -> String {
    match fitting(text, width) {
        all if all == text.len() => text.into(),
        _ if width == 0 => String::new(),
        _ => format!("{}…", text[..fitting(text, width - 1)].trim_end()),
    }
}

/// Exactly `width` cells.
pub(super) fn padded(text: &str, width: usize) -> String {
    let text = clipped(text, width);
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Lines of at most `width` cells, broken at spaces where there are any.
pub(super) fn wrapped(text: &str, width: u16) -> impl Iterator<Item = &str> {
    text.lines().flat_map(move |paragraph| {
        let mut rest = Some(paragraph);
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let full = fitting(text, width.into()).max(text.ceil_char_boundary(1));
            if full >= text.len() {
                return Some(text);
            }
            let space = text[..text.ceil_char_boundary(full + 1)]
                .rfind(' ')
                .filter(|&space| !text[..space].trim().is_empty());
            let (line, after) = text.split_at(space.unwrap_or(full));
            rest = Some(after.trim_start());
            Some(line)
        })
    })
}

pub(super) fn wrap(text: &str, width: u16) -> Vec<String> {
    wrapped(text, width).map(str::to_owned).collect()
}

/// `1,043,700`.
pub(super) fn grouped(number: usize) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

pub(super) fn games(count: usize) -> String {
    format!("{} game{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `1:05:09` or `5:09`.
pub(super) fn clock(time: Duration) -> String {
    match (time.as_secs() / 3600, time.as_secs() / 60 % 60, time.as_secs() % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// `2.5s`, `42s`, or as a clock.
pub(super) fn time_spent(time: Duration) -> String {
    match time.as_secs() {
        ..10 if time.subsec_millis() >= 50 => format!("{:.1}s", time.as_secs_f64()),
        ..60 => format!("{}s", time.as_secs()),
        _ => clock(time),
    }
}

/// The first row to show so that `selected` stays in view with some rows around it.
pub(super) fn scrolled(top: usize, selected: usize, rows: usize, height: usize) -> usize {
    let margin = (height / 3).min(5);
    let top = top.min(selected.saturating_sub(margin)).max((selected + margin + 1).saturating_sub(height));
    top.min(rows.saturating_sub(height))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_never_overflows_its_cells() {
        assert_eq!(wrap("one two three\n\n丁立人丁立人", 7), ["one two", "three", "", "丁立人", "丁立人"]);
        assert_eq!(
            [clipped("丁立人", 5), padded("ab", 4), grouped(1_043_700)],
            ["丁立…", "ab  ", "1,043,700"]
        );
    }
}
