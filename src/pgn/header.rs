//! A game's tags, and the position that they set up.

use std::{borrow::Cow, ops::Range};

use super::{
    comment,
    lex::{self, CommentEnd},
    limits, outcome,
    problem::{Faults, Refusal},
    tag_names::{self, LETTERS_TAG, usual_index},
};
use crate::{
    game::Tags,
    rules::{Language, Position, Variant, parse_fen, parse_fen_forgiving},
    text::{printable, shortened},
};

/// A FEN without a variant whose castling rights fit only Chess960. Either they are left over from a
/// board editor, or the tag is missing, and only the moves can tell.
pub(super) struct ShuffledStart {
    pub(super) position: Position,
    pub(super) span: Range<usize>,
    pub(super) warning_as_chess: String,
}

#[derive(Default)]
pub(super) struct Header {
    pub(super) tags: Tags,
    /// Comments that stood before or among the tags.
    pub(super) comments: Vec<String>,
    pub(super) language: Option<Language>,
    /// Where the movetext starts.
    pub(super) end: usize,
    /// Why the game must not be read.
    pub(super) refusal: Option<Refusal>,
    pub(super) shuffled_start: Option<Box<ShuffledStart>>,
    pub(super) fen: Option<Range<usize>>,
    variant: Option<Range<usize>>,
    /// The `Result` tag as it was written, if it was a sign such as `+/-`.
    forfeit: Option<String>,
    /// One bit for each usual name that has come. Any other tag sets them all, as it may be a usual
    /// one in another spelling.
    usual_seen: u32,
    /// The tags that count towards the limit. Writing a game adds only usual ones.
    unusual: usize,
    repeats: usize,
}

impl Header {
    pub(super) fn read(text: &str, faults: &mut Faults) -> Self {
        let bytes = text.as_bytes();
        let mut header = Self::default();
        // What follows the last tag is movetext, so other lines count only once another tag comes.
        let mut passed = Vec::new();
        let mut at = 0;
        while header.refusal.is_none() {
            at = lex::skip_blanks(bytes, at);
            let passed_end = match bytes[at..] {
                [] | [b'1', b'.', ..] => break,
                [b'[', ..] => {
                    let Some(tag) = lex::tag_at(bytes, at) else { break };
                    header.keep_strays(text, &mut passed, faults);
                    header.add(text, &tag, faults);
                    header.end = tag.end;
                    None
                }
                [b'{', ..] => match lex::comment_end(bytes, at) {
                    CommentEnd::Closed(end) => Some(end),
                    CommentEnd::Open { .. } => break,
                },
                [b';' | b'%', ..] => Some(lex::line_end(bytes, at)),
                _ if let Some(fen) = lex::fen_line(bytes, at) => {
                    header.keep_strays(text, &mut passed, faults);
                    header.end = fen.end;
                    header.insert("FEN", &text[fen.clone()], fen, faults);
                    None
                }
                _ if lex::is_banner(bytes, at) => Some(lex::line_end(bytes, at)),
                _ => break,
            };
            if let Some(end) = passed_end {
                passed.push(at..end);
            }
            at = passed_end.unwrap_or(header.end);
        }
        if let Some(sign) = &header.forfeit {
            outcome::note_irregular(&mut header.tags, sign);
        }
        header
    }

    /// Whether standard chess follows, from its usual start and with English letters.
    pub(super) fn is_ordinary(&self) -> bool {
        self.refusal.is_none() && self.fen.is_none() && self.variant.is_none() && self.language.is_none()
    }

    /// Keeps what stood among the tags as comments.
    #[inline]
    fn keep_strays(&mut self, text: &str, spans: &mut Vec<Range<usize>>, faults: &mut Faults) {
        if spans.is_empty() {
            return;
        }
        for span in spans.drain(..) {
            if !text[span.clone()].starts_with(['%', '{', ';']) {
                let line = shortened(&text[span.clone()], 40);
                faults.warn(span.clone(), format!("'{line}' is not a tag, and was kept as a comment"));
            }
            let kept = comment::of_source(text, span);
            if !kept.is_empty() {
                self.comments.push(kept);
            }
        }
    }

    fn add(&mut self, text: &str, tag: &lex::Tag, faults: &mut Faults) {
        // The byte shapes allow for code pages, so they may end inside a UTF-8 character.
        let whole =
            |range: &Range<usize>| text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end);
        let span = whole(&tag.value);
        let written_name = &text[whole(&tag.name)];
        let raw = &text[span.clone()];
        let is_plain = tag.is_quoted && raw.bytes().all(|byte| (b' '..0x7f).contains(&byte) && byte != b'\\');
        let value = if is_plain {
            Cow::Borrowed(raw)
        } else {
            Cow::Owned(printable(&unescaped(if tag.is_quoted { raw } else { raw.trim() })).into_owned())
        };
        if !tag.is_closed {
            faults.warn(
                span.clone(),
                format!("unclosed quote in the {} tag", tag_names::standard(written_name)),
            );
        }
        // Most tags are a usual one, spelled the usual way, for the first time.
        if let Some(index) = usual_index(written_name)
            && self.usual_seen & 1 << index == 0
        {
            self.usual_seen |= 1 << index;
            self.insert_new(written_name, &value, span);
        } else {
            self.insert(&tag_names::standard(written_name), &value, span, faults);
        }
    }

    /// Adds a tag that may be here already.
    fn insert(&mut self, name: &str, value: &str, span: Range<usize>, faults: &mut Faults) {
        self.usual_seen = u32::MAX;
        match self.tags.get(name) {
            Some(first) if first == value => return,
            Some(_) => {
                self.repeats += 1;
                let other = tag_names::for_repeat(name, self.repeats + 1, &self.tags);
                let message = format!("a second {name} tag, '{}', was kept as {other}", shortened(value, 40));
                faults.warn(span.clone(), message);
                self.tags.push_new(&other, value);
                self.unusual += 1;
            }
            None if name == LETTERS_TAG
                && let Some(language) = Language::from_code(value) =>
            {
                self.language = Some(language)
            }
            None => {
                self.insert_new(name, value, span.clone());
                self.unusual += usize::from(usual_index(name).is_none());
            }
        }
        if self.unusual > limits::TAGS {
            self.refusal = Some(Refusal {
                span,
                reason: format!("the game is past the limit of {} tags", limits::TAGS),
            });
        }
    }

    #[inline]
    fn insert_new(&mut self, name: &str, mut value: &str, span: Range<usize>) {
        match name {
            "FEN" => self.fen = Some(span),
            "Variant" => self.variant = Some(span),
            "Result" => {
                if let Some(result) = lex::parse_result(value) {
                    value = result.as_str();
                } else if let Some(result) = lex::forfeit(value).filter(|result| result.is_known()) {
                    self.forfeit = Some(value.to_owned());
                    value = result.as_str();
                }
            }
            _ => {}
        }
        self.tags.push_new(name, value);
    }

    /// The starting position, or the place and the reason why there is none.
    pub(super) fn start(&mut self, faults: &mut Faults) -> Result<Position, Refusal> {
        let mut variant = None;
        if let Some(span) = self.variant.clone() {
            let name = self.tags.get("Variant").unwrap_or_default();
            let unknown = || Refusal { span, reason: format!("unknown variant '{}'", shortened(name, 40)) };
            variant = Some(Variant::from_name(name).ok_or_else(unknown)?);
        }
        let Some(span) = self.fen.clone() else {
            return Ok(variant.map_or_else(Position::default, Position::start));
        };
        let Some(fen) = self.tags.known("FEN") else {
            return Ok(Position::start(variant.unwrap_or_default()));
        };
        let (position, forgiven) = parse_fen_forgiving(fen, variant)
            .map_err(|fault| Refusal { span: span.clone(), reason: format!("invalid FEN: {fault}") })?;
        let Some(fault) = forgiven else { return Ok(position) };
        let warning = format!("part of the FEN was ignored: {fault}");
        match parse_fen(fen, Some(Variant::Chess960)) {
            Ok(shuffled) if variant.is_none() && position.variant() == Variant::Standard => {
                self.shuffled_start =
                    Some(Box::new(ShuffledStart { position: shuffled, span, warning_as_chess: warning }));
            }
            _ => faults.warn(span, warning),
        }
        Ok(position)
    }
}

/// Undoes `\"` and `\\`, and joins wrapped lines. Any other backslash is itself.
fn unescaped(value: &str) -> Cow<'_, str> {
    if !value.bytes().any(|byte| matches!(byte, b'\\' | b'\n' | b'\r')) {
        return Cow::Borrowed(value);
    }
    let value = value.replace("\r\n", " ").replace(['\r', '\n'], " ");
    let mut plain = String::new();
    let mut chars = value.chars().peekable();
    while let Some(c) = chars.next() {
        let escaped = chars.next_if(|next| c == '\\' && matches!(next, '\\' | '"'));
        plain.push(escaped.unwrap_or(c));
    }
    Cow::Owned(plain)
}
