//! Fitting words into cells.

use std::time::Duration;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::{
    game::Score,
    text::{self, grouped, plural},
};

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
pub(crate) fn clipped(text: &str, width: usize) -> String {
    match fitting(text, width) {
        all if all == text.len() => text.into(),
        _ if width == 0 => String::new(),
        _ => format!("{}…", text[..fitting(text, width - 1)].trim_end()),
    }
}

/// Exactly `width` cells.
pub(crate) fn padded(text: &str, width: usize) -> String {
    let text = clipped(text, width);
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Lines of at most `width` cells, broken at spaces where there are any.
pub(crate) fn wrapped(text: &str, width: u16) -> Vec<String> {
    text.lines().flat_map(|paragraph| text::wrapped(paragraph, width.into())).collect()
}

pub(crate) fn games_counted(count: usize) -> String {
    format!("{} game{}", grouped(count), plural(count))
}

/// With a true minus sign, which is as wide as the plus and cannot be taken for a dash.
pub(crate) fn signed(score: Score) -> String {
    match score {
        Score::TablebaseWin(winner) => winner.fold_wb("1-0", "0-1").into(),
        Score::Mate { moves: 0, .. } => "mate".into(),
        _ => score.to_string().replace('-', "−"),
    }
}

/// At most `width` cells, with an ellipsis in place of its start if it was cut.
pub(crate) fn clipped_at_start(text: &str, width: usize) -> String {
    let mut rest = text;
    while rest.width() + usize::from(rest.len() < text.len()) > width && !rest.is_empty() {
        rest = rest.split_once(' ').map_or("", |(_, after)| after);
    }
    if rest.len() < text.len() { format!("…{rest}") } else { text.into() }
}

/// `1:05:09` or `5:09`.
pub(crate) fn clock(time: Duration) -> String {
    match (time.as_secs() / 3600, time.as_secs() / 60 % 60, time.as_secs() % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// `2.5s`, `42s`, or as a clock.
pub(crate) fn time_spent(time: Duration) -> String {
    match time.as_secs() {
        ..10 if time.subsec_millis() >= 50 => format!("{:.1}s", time.as_secs_f64()),
        ..60 => format!("{}s", time.as_secs()),
        _ => clock(time),
    }
}

/// The first row to show so that `selected` stays in view with some rows around it.
pub(crate) fn scrolled(top: usize, selected: usize, rows: usize, height: usize) -> usize {
    let margin = (height / 3).min(5);
    let top = top.min(selected.saturating_sub(margin)).max((selected + margin + 1).saturating_sub(height));
    top.min(rows.saturating_sub(height))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_never_overflows_its_cells() {
        assert_eq!(wrapped("one two three\n\n丁立人丁立人", 7), ["one two", "three", "", "丁立人", "丁立人"]);
        assert_eq!(
            [clipped("丁立人", 5), padded("ab", 4), grouped(1_043_700)],
            ["丁立…", "ab  ", "1,043,700"]
        );
    }
}
