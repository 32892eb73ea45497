//! Arrows and marked squares: `[%cal]` and `[%csl]`, and chess.com's `[%c_arrow]` and `[%c_highlight]`.

use shakmaty::Square;
use strum::VariantArray;

use super::Notes;
use crate::rules::Play;

const CHESS_COM_COMMANDS: [&str; 2] = ["c_highlight", "c_arrow"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr)]
#[strum(const_into_str, serialize_all = "lowercase")]
pub(crate) enum Brush {
    Green,
    Red,
    Yellow,
    Blue,
}

impl Brush {
    fn letter(self) -> char {
        char::from(self.into_str().as_bytes()[0].to_ascii_uppercase())
    }

    /// The brush nearest to a CSS colour: a name, `#ffaa00` or `rgba(255, 170, 0, 0.8)`, URL-encoded.
    fn nearest(color: &str) -> Option<Self> {
        if let Some(named) = Self::VARIANTS.iter().copied().find(|brush| brush.into_str() == color) {
            return Some(named);
        }
        let color = color.replace("%23", "#").replace("%2C", " ").replace("%20", " ");
        let channels: Vec<u8> = match color.strip_prefix('#') {
            Some(hex) => {
                [0, 2, 4].iter().map_while(|&at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok()).collect()
            }
            None => color.split(['(', ' ', ')']).filter_map(|number| number.parse::<u8>().ok()).collect(),
        };
        let [red, green, blue, ..] = channels[..] else { return None };
        Some(if blue > red.max(green) {
            Self::Blue
        } else if green > red {
            Self::Green
        } else if green > red / 2 {
            Self::Yellow
        } else {
            Self::Red
        })
    }
}

/// An arrow, or a marked square when both ends are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mark {
    pub(crate) from: Square,
    pub(crate) to: Square,
    pub(crate) brush: Brush,
}

impl Mark {
    /// A move as an arrow, or a drop as a ring. A null move has none.
    pub(crate) fn of_play(play: Play, brush: Brush) -> Option<Self> {
        play.squares().map(|(from, to)| Self { from: from.unwrap_or(to), to, brush })
    }

    /// Reads `Ge2e4` or `Rd4`. With no colour, or an unknown one, it is green.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let brush = Brush::VARIANTS.iter().copied().find(|brush| text.starts_with(brush.letter()));
        let squares = text.strip_prefix(|c: char| c.is_ascii_uppercase()).unwrap_or(text).as_bytes();
        let from = Square::from_ascii(squares.get(..2)?).ok()?;
        let to = if squares.len() == 2 { from } else { Square::from_ascii(&squares[2..]).ok()? };
        Some(Self { from, to, brush: brush.unwrap_or(Brush::Green) })
    }

    /// Reads `e2e4;keyPressed;shift;opacity;0.8`: the squares, and then names and values in turn.
    /// The colour is either given, or follows from the key that was held while drawing.
    fn parse_chess_com(text: &str) -> Option<Self> {
        let text: String = text.split_whitespace().collect();
        let fields: Vec<_> = text.split(';').collect();
        let mark = Self::parse(fields[0])?;
        let value = |name| fields[1..].chunks_exact(2).find(|pair| pair[0] == name).map(|pair| pair[1]);
        let by_key = match value("keyPressed") {
            Some("shift") => Brush::Green,
            Some("alt") => Brush::Blue,
            Some("ctrl" | "control") if mark.is_arrow() => Brush::Red,
            Some("ctrl" | "control") => Brush::Yellow,
            _ if mark.is_arrow() => Brush::Yellow,
            _ => Brush::Red,
        };
        Some(Self { brush: value("color").and_then(Brush::nearest).unwrap_or(by_key), ..mark })
    }

    pub(crate) fn is_arrow(self) -> bool {
        self.from != self.to
    }

    pub(crate) fn spelled(self) -> String {
        let start = format!("{}{}", self.brush.letter(), self.from);
        if self.is_arrow() { format!("{start}{}", self.to) } else { start }
    }

    fn has_same_squares(self, other: Self) -> bool {
        self.from == other.from && self.to == other.to
    }
}

impl Notes {
    pub(crate) fn marks(&self) -> Vec<Mark> {
        let entries = |name| self.values(name).flat_map(|list| list.split(','));
        let mut marks: Vec<_> = entries("csl").chain(entries("cal")).filter_map(Mark::parse).collect();
        for mark in CHESS_COM_COMMANDS.into_iter().flat_map(entries).filter_map(Mark::parse_chess_com) {
            if !marks.iter().any(|own| own.has_same_squares(mark)) {
                marks.push(mark);
            }
        }
        marks
    }

    /// Draws a mark, recolours the one that is there, or removes it if it is the same.
    pub(crate) fn toggle_mark(&mut self, mark: Mark) {
        let mut marks = self.marks();
        let was_drawn = marks.contains(&mark);
        marks.retain(|own| !own.has_same_squares(mark));
        if !was_drawn {
            marks.push(mark);
        }
        self.set_marks(&marks);
    }

    /// Replaces every mark, and writes the new ones in the commands that most programs read.
    pub(crate) fn set_marks(&mut self, marks: &[Mark]) {
        for name in CHESS_COM_COMMANDS {
            self.set_command(name, None);
        }
        let (arrows, squares): (Vec<Mark>, Vec<Mark>) = marks.iter().partition(|mark| mark.is_arrow());
        for (name, marks) in [("cal", arrows), ("csl", squares)] {
            self.set_command(name, None);
            if !marks.is_empty() {
                let list: Vec<_> = marks.into_iter().map(Mark::spelled).collect();
                self.set_command(name, Some(&list.join(",")));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_marks_of_chess_com_are_drawn_and_can_be_removed() {
        let comment = "[%c_arrow e2e4;keyPressed;none;from;e2;to;e4,g1f3;keyPressed;shift;\nopacity;0.8,\
                       h6f8;color;rgba(82%2C%20176%2C%20220%2C%200.8)] Look \
                       [%c_highlight d4;keyPressed;none;square;d4,d2;color;%23ffaa00]";
        let mut notes = Notes { after: vec![comment.into()], ..Notes::default() };
        let spelled: Vec<_> = notes.marks().into_iter().map(Mark::spelled).collect();
        assert_eq!(spelled, ["Rd4", "Yd2", "Ye2e4", "Gg1f3", "Bh6f8"]);
        notes.toggle_mark(Mark::parse("Ye2e4").unwrap());
        assert_eq!(notes.after, ["[%csl Rd4,Yd2] [%cal Gg1f3,Bh6f8] Look"]);
    }
}
