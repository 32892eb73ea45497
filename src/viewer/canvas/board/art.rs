//! Reads the art files: a heading, and then paragraphs of drawings that stand side by side.

/// A rectangle of characters. Its file's heading says what they stand for.
pub(super) struct Drawing {
    pub(super) lines: Vec<Vec<char>>,
}

pub(super) const BLANK: char = '.';

impl Drawing {
    pub(super) fn width(&self) -> usize {
        self.lines.first().map_or(0, Vec::len)
    }

    pub(super) fn height(&self) -> usize {
        self.lines.len()
    }
}

/// The drawings at this place in every paragraph, from the top of the file down.
pub(super) fn drawings(art: &str, place: usize) -> Vec<Drawing> {
    let lines: Vec<&str> = art.lines().collect();
    let read = |paragraph: &[&str]| {
        let parts = paragraph.iter().filter_map(|line| line.split_whitespace().nth(place));
        Drawing { lines: parts.map(|part| part.chars().collect()).collect() }
    };
    lines.split(|line| line.is_empty()).skip(1).map(read).collect()
}
