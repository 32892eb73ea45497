//! The `[%name value]` commands inside comments, and the prose around them.

use std::{ops::Range, time::Duration};

use shakmaty::Square;

use super::{Notes, Score};

/// Starts a comment that holds movetext which could not be played.
pub(crate) const UNREAD: &str = "[%unread]";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Brush {
    Green,
    Red,
    Yellow,
    Blue,
}

impl Brush {
    pub(crate) const ALL: [Self; 4] = [Self::Green, Self::Red, Self::Yellow, Self::Blue];

    pub(crate) fn name(self) -> &'static str {
        ["green", "red", "yellow", "blue"][self as usize]
    }

    fn letter(self) -> char {
        ['G', 'R', 'Y', 'B'][self as usize]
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
    /// Reads `Ge2e4` or `Rd4`. With no colour, or an unknown one, it is green.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let brush = Brush::ALL.into_iter().find(|brush| text.starts_with(brush.letter()));
        let squares = text.strip_prefix(|c: char| c.is_ascii_uppercase()).unwrap_or(text).as_bytes();
        let from = Square::from_ascii(squares.get(..2)?).ok()?;
        let to = if squares.len() == 2 { from } else { Square::from_ascii(&squares[2..]).ok()? };
        Some(Self { from, to, brush: brush.unwrap_or(Brush::Green) })
    }

    pub(crate) fn is_arrow(self) -> bool {
        self.from != self.to
    }
}

/// The range, name and value of each command in a comment.
fn commands(comment: &str) -> impl Iterator<Item = (Range<usize>, &str, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + comment[at..].find("[%")?;
        at = start + comment[start..].find(']')? + 1;
        let inside = &comment[start + 2..at - 1];
        let (name, value) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
        Some((start..at, name, value.trim()))
    })
}

fn without_commands(comment: &str, drops: impl Fn(&str) -> bool) -> String {
    let (mut kept, mut at) = (String::new(), 0);
    for (range, ..) in commands(comment).filter(|(_, name, _)| drops(name)) {
        kept += &comment[at..range.start];
        let is_doubled_space = kept.ends_with(' ') && comment[range.end..].starts_with(' ');
        at = range.end + usize::from(is_doubled_space);
    }
    (kept + &comment[at..]).trim().to_owned()
}

fn is_readable(comment: &&String) -> bool {
    !comment.starts_with(UNREAD)
}

fn prose(comments: &[String]) -> String {
    let texts = comments.iter().filter(is_readable).map(|comment| without_commands(comment, |_| true));
    texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
}

fn duration(text: &str) -> Option<Duration> {
    let add_field = |total: f64, field: &str| Some(total * 60.0 + field.trim().parse::<f64>().ok()?);
    Duration::try_from_secs_f64(text.split(':').try_fold(0.0, add_field)?).ok()
}

impl Notes {
    /// The words after the move, without commands.
    pub(crate) fn prose(&self) -> String {
        prose(&self.after)
    }

    /// The words before the move, without commands.
    pub(crate) fn prose_before(&self) -> String {
        prose(&self.before)
    }

    /// Replaces the words before or after the move, and keeps the commands among them.
    pub(crate) fn set_prose(&mut self, before: bool, text: &str) {
        let comments = if before { &mut self.before } else { &mut self.after };
        let kept = comments.iter().filter(is_readable);
        let mut parts: Vec<_> = kept.flat_map(|c| commands(c).map(|(range, ..)| &c[range])).collect();
        // Typed words stay words, even where they look like a command.
        let text = text.lines().map(str::trim).collect::<Vec<_>>().join("\n").replace("[%", "[ %");
        parts.push(text.trim());
        let comment = parts.join(" ").trim().to_owned();
        comments.retain(|comment| !is_readable(&comment));
        if !comment.is_empty() {
            comments.insert(0, comment);
        }
    }

    /// The movetext that could not be played here.
    pub(crate) fn unread(&self) -> Option<&str> {
        self.after.iter().find_map(|comment| comment.strip_prefix(UNREAD)).map(str::trim)
    }

    /// The unread rest of this line itself, as against a whole variation or an unclosed comment.
    pub(crate) fn broken_line(&self) -> Option<&str> {
        let rests = self.after.iter().filter_map(|comment| comment.strip_prefix(UNREAD));
        rests.map(str::trim).find(|rest| !rest.starts_with(['(', '{']))
    }

    pub(crate) fn take_broken_line(&mut self) -> Option<String> {
        let rest = self.broken_line()?.to_owned();
        self.after.retain(|comment| comment.strip_prefix(UNREAD).map(str::trim) != Some(&rest));
        Some(rest)
    }

    fn values(&self, name: &'static str) -> impl Iterator<Item = &str> {
        let all = self.after.iter().filter(is_readable).flat_map(|comment| commands(comment));
        all.filter(move |(_, own, _)| *own == name).map(|(.., value)| value)
    }

    pub(crate) fn command(&self, name: &'static str) -> Option<&str> {
        self.values(name).next()
    }

    /// Replaces a command where it stands, adds it in front, or with `None` removes it.
    pub(crate) fn set_command(&mut self, name: &str, value: Option<&str>) {
        let mut command = value.map(|value| format!("[%{name} {value}]"));
        self.after.retain_mut(|comment| {
            let found = commands(comment).find(|(_, own, _)| *own == name).map(|(range, ..)| range);
            let Some(range) = found.filter(|_| is_readable(&&*comment)) else { return true };
            *comment = match command.take() {
                Some(command) => [&comment[..range.start], &command, &comment[range.end..]].concat(),
                None => without_commands(comment, |own| own == name),
            };
            !comment.is_empty()
        });
        if let Some(command) = command {
            match self.after.first_mut().filter(|first| is_readable(&&**first)) {
                Some(first) => *first = format!("{command} {first}"),
                None => self.after.insert(0, command),
            }
        }
    }

    pub(crate) fn eval(&self) -> Option<Score> {
        self.command("eval")?.parse().ok()
    }

    /// The mover's time left.
    pub(crate) fn clock(&self) -> Option<Duration> {
        duration(self.command("clk")?)
    }

    /// The time spent on the move, where the file says so itself.
    pub(crate) fn elapsed(&self) -> Option<Duration> {
        duration(self.command("emt")?)
    }

    pub(crate) fn marks(&self) -> Vec<Mark> {
        let lists = self.values("csl").chain(self.values("cal"));
        lists.flat_map(|list| list.split(',')).filter_map(Mark::parse).collect()
    }

    /// Draws a mark, recolours the one that is there, or removes it if it is the same.
    pub(crate) fn toggle_mark(&mut self, mark: Mark) {
        let mut marks = self.marks();
        let had = marks.contains(&mark);
        marks.retain(|own| (own.from, own.to) != (mark.from, mark.to));
        marks.extend((!had).then_some(mark));
        self.set_marks(&marks);
    }

    pub(crate) fn set_marks(&mut self, marks: &[Mark]) {
        for (name, arrows) in [("cal", true), ("csl", false)] {
            let spell = |mark: &Mark| match arrows {
                true => format!("{}{}{}", mark.brush.letter(), mark.from, mark.to),
                false => format!("{}{}", mark.brush.letter(), mark.from),
            };
            let list: Vec<_> = marks.iter().filter(|mark| mark.is_arrow() == arrows).map(spell).collect();
            self.set_command(name, None);
            if !list.is_empty() {
                self.set_command(name, Some(&list.join(",")));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn notes(comment: &str) -> Notes {
        Notes { after: vec![comment.into()], ..Notes::default() }
    }

    #[test]
    fn commands_are_read_and_hidden() {
        let notes = notes("Good [%eval #-3,20] idea. [%clk 1:5:9.5][%foo bar] [%cal Ge2e4,Rd1h5]");
        assert_eq!(notes.prose(), "Good idea.");
        assert_eq!(notes.eval().unwrap().to_string(), "#-3");
        assert_eq!(notes.clock(), Some(Duration::from_secs_f64(3909.5)));
        assert_eq!(notes.marks().len(), 2);
    }

    #[test]
    fn editing_words_keeps_commands_and_the_reverse() {
        let mut notes = notes("old [%clk 0:03:00]");
        notes.set_prose(false, "new\nlines");
        let mark = Mark::parse("Rd4").unwrap();
        notes.toggle_mark(mark);
        assert_eq!(notes.after, ["[%csl Rd4] [%clk 0:03:00] new\nlines"]);
        notes.toggle_mark(mark);
        assert_eq!(notes.after, ["[%clk 0:03:00] new\nlines"]);
    }
}
