//! Words filling lines.

use std::mem;

use crate::pgn::comment;

const WIDTH: usize = 79;
/// Leaves room for a closing brace, or for the two spaces that mark a line break.
const COMMENT_WIDTH: usize = WIDTH - 2;

/// What a word may hold. An ASCII word's bytes are its columns, which spares counting them.
#[derive(Clone, Copy)]
pub(super) enum Script {
    Ascii,
    Any,
}

pub(super) struct Flow<'a> {
    out: &'a mut String,
    column: usize,
    /// Whether a variation opens with the next word.
    opens: bool,
}

impl<'a> Flow<'a> {
    pub(super) fn new(out: &'a mut String) -> Self {
        Self { out, column: 0, opens: false }
    }

    #[inline]
    pub(super) fn word(&mut self, script: Script, write: impl FnOnce(&mut String)) {
        self.word_within(WIDTH, script, write);
    }

    /// Writes the word after a space, and makes that space a line end if the word does not fit.
    #[inline]
    fn word_within(&mut self, width: usize, script: Script, write: impl FnOnce(&mut String)) {
        let gap = self.out.len();
        if self.column > 0 {
            self.out.push(' ');
        }
        if mem::take(&mut self.opens) {
            self.out.push('(');
        }
        write(self.out);
        let len = match script {
            Script::Ascii => self.out.len() - gap,
            Script::Any => self.out[gap..].chars().count(),
        };
        if self.column > 0 && self.column + len > width {
            self.out.replace_range(gap..=gap, "\n");
            self.column = len - 1;
        } else {
            self.column += len;
        }
    }

    pub(super) fn open_variation(&mut self) {
        self.opens = true;
    }

    pub(super) fn close_variation(&mut self) {
        if self.column >= WIDTH {
            self.line_break();
        }
        self.attach(')');
    }

    fn attach(&mut self, c: char) {
        self.out.push(c);
        self.column += 1;
    }

    fn line_break(&mut self) {
        self.out.push('\n');
        self.column = 0;
    }

    /// Writes text on a line of its own, however long it is.
    pub(super) fn whole_line(&mut self, line: &str) {
        if self.column > 0 {
            self.line_break();
        }
        self.out.push_str(line);
        self.line_break();
    }

    pub(super) fn comment(&mut self, text: &str) {
        let mut is_open = false;
        for line in comment::escaped(text).split('\n') {
            if is_open {
                if self.column > 0 && comment::looks_wrapped(self.column, line) {
                    self.out.push_str("  ");
                }
                self.line_break();
            }
            for word in comment::words(line) {
                let lead = if !is_open {
                    "{"
                } else if self.column == 0 && word.starts_with('%') {
                    // Indented, a `%` no longer tells other programs to skip the line.
                    " "
                } else {
                    ""
                };
                self.word_within(COMMENT_WIDTH, Script::Any, |out| out.extend([lead, word]));
                is_open = true;
            }
        }
        if is_open {
            self.attach('}');
        }
    }
}
