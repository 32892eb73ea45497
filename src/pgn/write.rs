//! Writes standard PGN: the seven tags first, lines under 80 columns, and all that was read.

use std::fmt::Write;

use super::{comment, header::LETTERS_TAG};
use crate::{
    game::{Game, ROSTER, SnapshotId, Step},
    rules::{Language, Notation, Style, Variant},
};

const WIDTH: usize = 79;
/// Leaves room for a closing brace, or for the two spaces that mark a line break.
const COMMENT_WIDTH: usize = WIDTH - 2;

/// The game in standard notation, ending in a line end.
pub(crate) fn to_pgn(game: &Game) -> String {
    let mut text = String::new();
    write_game(game, Style::default(), &mut text);
    text
}

pub(crate) fn write_game(game: &Game, style: Style, out: &mut String) {
    let mut others = game.tags.iter().peekable();
    let mut is_in_order = true;
    for (name, unknown) in ROSTER {
        let next = others.next_if(|&(own, _)| own == name).map(|(_, value)| value);
        is_in_order &= next.is_some();
        write_tag(name, next.or_else(|| game.tags.get(name)).unwrap_or(unknown), out);
    }
    for (name, value) in others.filter(|(name, _)| is_in_order || ROSTER.iter().all(|(own, _)| own != name)) {
        write_tag(name, value, out);
    }
    let has_letters = matches!(style.notation, Notation::Short | Notation::Long);
    if has_letters && style.language != Language::English && game.start().variant() != Variant::Dobutsu {
        write_tag(LETTERS_TAG, style.language.code(), out);
    }
    out.push('\n');
    let mut flow = Flow::new(out);
    flow.notes(game, SnapshotId::ROOT);
    flow.moves(game, SnapshotId::ROOT, style);
    flow.word(|out| out.push_str(game.result().as_str()));
    out.push('\n');
}

/// The moves after a snapshot, as bare movetext.
pub(super) fn continuation(game: &Game, from: SnapshotId) -> String {
    let mut text = String::new();
    Flow::new(&mut text).moves(game, from, Style::default());
    text
}

fn write_tag(name: &str, value: &str, out: &mut String) {
    out.push('[');
    out.push_str(name);
    out.push_str(" \"");
    match value.bytes().any(|byte| matches!(byte, b'\\' | b'"')) {
        true => out.push_str(&value.replace('\\', "\\\\").replace('"', "\\\"")),
        false => out.push_str(value),
    }
    out.push_str("\"]\n");
}

/// Words filling lines.
struct Flow<'a> {
    out: &'a mut String,
    column: usize,
    /// Whether a variation opens with the next word.
    opens: bool,
}

impl<'a> Flow<'a> {
    fn new(out: &'a mut String) -> Self {
        Self { out, column: 0, opens: false }
    }

    #[inline]
    fn word(&mut self, write: impl FnOnce(&mut String)) {
        self.word_within(WIDTH, true, write);
    }

    #[inline]
    fn word_within(&mut self, width: usize, is_ascii: bool, write: impl FnOnce(&mut String)) {
        let gap = self.out.len();
        if self.column > 0 {
            self.out.push(' ');
        }
        if std::mem::take(&mut self.opens) {
            self.out.push('(');
        }
        write(self.out);
        let len = if is_ascii { self.out.len() - gap } else { self.out[gap..].chars().count() };
        if self.column > 0 && self.column + len > width {
            self.out.replace_range(gap..=gap, "\n");
            self.column = len - 1;
        } else {
            self.column += len;
        }
    }

    fn attach(&mut self, c: char) {
        if self.column >= WIDTH && c == ')' {
            self.line_break();
        }
        self.out.push(c);
        self.column += 1;
    }

    fn line_break(&mut self) {
        self.out.push('\n');
        self.column = 0;
    }

    fn comment(&mut self, text: &str) {
        let mut brace = "{";
        for line in comment::escaped(text).split('\n') {
            if brace.is_empty() {
                if self.column > 0 && comment::looks_wrapped(self.column, line) {
                    self.out.push_str("  ");
                }
                self.line_break();
            }
            for word in comment::words(line) {
                // Indented, a `%` no longer tells other programs to skip the line.
                let indent =
                    if self.column == 0 && brace.is_empty() && word.starts_with('%') { " " } else { "" };
                self.word_within(COMMENT_WIDTH, false, |out| {
                    out.extend([std::mem::take(&mut brace), indent, word])
                });
            }
        }
        if brace.is_empty() {
            self.attach('}');
        }
    }

    /// Writes what follows a move, and tells whether the next one needs its number again.
    #[inline]
    fn notes(&mut self, game: &Game, id: SnapshotId) -> bool {
        let notes = game[id].notes();
        for nag in &notes.nags {
            self.word(|out| _ = write!(out, "${nag}"));
        }
        notes.after.iter().for_each(|text| self.comment(text));
        !notes.after.is_empty()
    }

    fn moves(&mut self, game: &Game, from: SnapshotId, style: Style) {
        let (mut needs_number, mut at_bracket) = (true, false);
        for step in game.walk(from) {
            let Step::Move(id) = step else {
                if step == Step::BeginVariation {
                    self.opens = true
                } else {
                    self.attach(')')
                }
                (needs_number, at_bracket) = (true, true);
                continue;
            };
            let Some((parent, play)) = game[id].origin else { continue };
            let before = &game[parent].position;
            let number = before.move_number();
            let introduction = &game[id].notes().before;
            for text in introduction {
                if at_bracket {
                    self.comment(text)
                } else {
                    self.comment(&format!("{} {text}", comment::BEFORE))
                }
                needs_number = true;
            }
            self.word_within(WIDTH, style.notation != Notation::Figurine, |out| {
                if needs_number || number.side.is_white() {
                    match number.number {
                        small @ ..100 => out.extend(
                            [small / 10, small % 10]
                                .map(|digit| char::from(b'0' + digit as u8))
                                .into_iter()
                                .skip(usize::from(small < 10)),
                        ),
                        large => _ = write!(out, "{large}"),
                    }
                    if number.side.is_white() { out.push_str(". ") } else { out.push_str("... ") }
                }
                before.write_move(play, &game[id].position, game[id].next().is_some(), style, out);
            });
            (needs_number, at_bracket) = (self.notes(game, id), false);
        }
    }
}
