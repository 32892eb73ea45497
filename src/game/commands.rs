//! The `[%name value]` commands inside comments, and the prose around them.

use std::ops::Range;

use super::{CommentPlace, Notes, with_signs_read};

/// Starts a comment that holds movetext which could not be played.
pub(crate) const UNREAD: &str = "[%unread]";
/// Starts a comment that holds a `%` line. PGN leaves such lines to the program that wrote them.
pub(crate) const PERCENT_LINE: &str = "[%line]";
/// ChessBase's request for a diagram, which counts as a command of this name.
const DIAGRAM: &str = "[#]";
/// The NAGs that ask for a diagram: Scid's, and ChessPad's two.
pub(super) const DIAGRAM_NAGS: [u8; 3] = [201, 220, 221];

struct Command<'a> {
    /// Its place in the comment, brackets included.
    range: Range<usize>,
    name: &'a str,
    value: &'a str,
}

fn commands(comment: &str) -> impl Iterator<Item = Command<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at + comment[at..].find('[')?;
            at = start + 1;
            if comment[start..].starts_with(DIAGRAM) {
                return Some(Command { range: start..start + DIAGRAM.len(), name: DIAGRAM, value: "" });
            }
            if comment[at..].starts_with('%') {
                at = start + comment[start..].find(']')? + 1;
                let inside = &comment[start + 2..at - 1];
                let (name, value) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
                return Some(Command { range: start..at, name, value: value.trim() });
            }
        }
    })
}

/// The comment without the commands whose name `drops` accepts.
fn without_commands(comment: &str, drops: impl Fn(&str) -> bool) -> String {
    let mut kept = String::new();
    let mut at = 0;
    for Command { range, .. } in commands(comment).filter(|command| drops(command.name)) {
        kept += &comment[at..range.start];
        let is_doubled_space = kept.ends_with(' ') && comment[range.end..].starts_with(' ');
        at = range.end + usize::from(is_doubled_space);
    }
    (kept + &comment[at..]).trim().to_owned()
}

/// Whether a comment is only a wrapper for text of the file, and has no prose or commands.
pub(super) fn is_verbatim(comment: &str) -> bool {
    comment.starts_with(UNREAD) || comment.starts_with(PERCENT_LINE)
}

fn annotations(comments: &[String]) -> impl Iterator<Item = &str> {
    comments.iter().map(String::as_str).filter(|comment| !is_verbatim(comment))
}

fn prose(comments: &[String]) -> String {
    if comments.is_empty() {
        return String::new();
    }
    let texts = annotations(comments).map(|comment| without_commands(&with_signs_read(comment), |_| true));
    texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Replaces the words of some comments, and keeps the commands among them.
fn set_prose(comments: &mut Vec<String>, text: &str) {
    let mut parts = Vec::new();
    for comment in annotations(comments) {
        parts.extend(commands(comment).map(|command| &comment[command.range]));
    }
    // Typed words stay words, even where they look like a command.
    let text = text.lines().map(str::trim).collect::<Vec<_>>().join("\n").replace("[%", "[ %");
    parts.push(text.trim());
    let comment = parts.join(" ").trim().to_owned();
    comments.retain(|comment| is_verbatim(comment));
    if !comment.is_empty() {
        comments.insert(0, comment);
    }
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

    /// Replaces the words on one side of the move, and keeps the commands among them.
    pub(crate) fn set_prose(&mut self, place: CommentPlace, text: &str) {
        set_prose(if place == CommentPlace::BeforeMove { &mut self.before } else { &mut self.after }, text);
    }

    /// Whether the annotator wants the position after the move printed.
    pub(crate) fn wants_diagram(&self) -> bool {
        self.nags.iter().any(|nag| DIAGRAM_NAGS.contains(nag)) || self.command(DIAGRAM).is_some()
    }

    pub(crate) fn toggle_diagram(&mut self) {
        if self.wants_diagram() {
            self.nags.retain(|nag| !DIAGRAM_NAGS.contains(nag));
            self.set_command(DIAGRAM, None);
        } else {
            self.after.insert(0, DIAGRAM.into());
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

    /// The value of each command of this name after the move.
    pub(super) fn values(&self, name: &'static str) -> impl Iterator<Item = &str> {
        let all = annotations(&self.after).flat_map(commands);
        all.filter(move |command| command.name == name).map(|command| command.value)
    }

    pub(crate) fn command(&self, name: &'static str) -> Option<&str> {
        self.values(name).next()
    }

    /// Replaces a command where it stands, adds it in front, or with `None` removes it.
    pub(crate) fn set_command(&mut self, name: &str, value: Option<&str>) {
        let mut unplaced = value.map(|value| format!("[%{name} {value}]"));
        self.after.retain_mut(|comment| {
            if is_verbatim(comment) {
                return true;
            }
            let Some(Command { range, .. }) = commands(comment).find(|command| command.name == name) else {
                return true;
            };
            match unplaced.take() {
                Some(command) => comment.replace_range(range, &command),
                None => *comment = without_commands(comment, |own| own == name),
            }
            !comment.is_empty()
        });
        if let Some(command) = unplaced {
            match self.after.first_mut() {
                Some(first) if !is_verbatim(first) => *first = format!("{command} {first}"),
                _ => self.after.insert(0, command),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::game::Mark;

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
        notes.set_prose(CommentPlace::AfterMove, "new\nlines");
        let mark = Mark::parse("Rd4").unwrap();
        notes.toggle_mark(mark);
        assert_eq!(notes.after, ["[%csl Rd4] [%clk 0:03:00] new\nlines"]);
        notes.toggle_mark(mark);
        assert_eq!(notes.after, ["[%clk 0:03:00] new\nlines"]);
    }

    #[test]
    fn a_diagram_sign_is_no_prose_and_survives_an_edit() {
        let mut marked = notes("See [this] [#] now");
        assert_eq!(marked.prose(), "See [this] now");
        marked.set_prose(CommentPlace::AfterMove, "new");
        assert!(marked.wants_diagram() && !notes("mate [#2]").wants_diagram());
        let by_scid = Notes { nags: vec![201, 14], ..Notes::default() };
        assert!(by_scid.wants_diagram());
        assert_eq!(by_scid.symbols(), " +=");
    }
}
