//! A game's tags, and the position that they set up.

use std::{borrow::Cow, ops::Range};

use super::{
    comment,
    lex::{self, CommentEnd},
    limits, printable,
    problem::Faults,
    shortened,
};
use crate::{
    game::Tags,
    rules::{Language, Position, Variant, parse_fen_forgiving},
};

/// Written by `export --lang`, and consumed here, so that an `R` reads back as the same piece.
pub(super) const LETTERS_TAG: &str = "PieceLetters";

const KNOWN_NAMES: [&str; 16] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "WhiteElo",
    "BlackElo",
    "ECO",
    "FEN",
    "SetUp",
    "Variant",
    "TimeControl",
    "Annotator",
    "Opening",
];

#[derive(Default)]
pub(super) struct Header {
    pub(super) tags: Tags,
    /// Comments that stood before or among the tags.
    pub(super) comments: Vec<String>,
    pub(super) language: Option<Language>,
    /// Where the movetext starts.
    pub(super) end: usize,
    fen: Option<Range<usize>>,
    variant: Option<Range<usize>>,
    /// One bit for each known name; all of them, once any other tag has come.
    usual_seen: u16,
}

impl Header {
    pub(super) fn read(text: &str, faults: &mut Faults) -> Self {
        let bytes = text.as_bytes();
        let mut header = Self::default();
        // What follows the last tag is movetext, so comments count only once another tag comes.
        let (mut at, mut passed) = (0, Vec::new());
        loop {
            at = lex::skip_blanks(bytes, at);
            let end = match bytes.get(at) {
                Some(b'[') => {
                    let Some(tag) = lex::tag_at(bytes, at) else { break };
                    for span in passed.drain(..) {
                        header.keep_stray(text, span, faults);
                    }
                    header.add(text, &tag, faults);
                    (at, header.end) = (tag.end, tag.end);
                    continue;
                }
                Some(b'{') => match lex::comment_end(bytes, at) {
                    CommentEnd::Closed(end) => end,
                    CommentEnd::Open { .. } => break,
                },
                Some(b';' | b'%') => lex::line_end(bytes, at),
                None | Some(b'1') => break,
                Some(_) if lex::is_banner(bytes, at) => lex::line_end(bytes, at),
                Some(_) => break,
            };
            passed.push(at..end);
            at = end;
        }
        header
    }

    fn keep_stray(&mut self, text: &str, span: Range<usize>, faults: &mut Faults) {
        let kept = match text.as_bytes()[span.start] {
            b'%' => return faults.skipped_line(text, span),
            b'{' => comment::read(text, span.start + 1, span.end - 1),
            b';' => comment::read(text, span.start + 1, span.end),
            _ => {
                let line = shortened(&text[span.clone()], 40);
                faults.warn(span.clone(), format!("'{line}' is not a tag, and was kept as a comment"));
                comment::read(text, span.start, span.end)
            }
        };
        self.comments.extend(Some(kept).filter(|kept| !kept.is_empty()));
    }

    fn add(&mut self, text: &str, tag: &lex::Tag, faults: &mut Faults) {
        // The byte shapes allow for code pages, so they may end inside a UTF-8 character.
        let whole =
            |range: &Range<usize>| text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end);
        let span = whole(&tag.value);
        let written = &text[whole(&tag.name)];
        // Most tags are a usual one, spelled the usual way, for the first time.
        let usual = usual_index(written).filter(|&index| self.usual_seen >> index & 1 == 0);
        self.usual_seen |= usual.map_or(u16::MAX, |index| 1 << index);
        let name = usual.map_or_else(|| standard_name(written), |_| Cow::Borrowed(written));
        let raw = &text[span.clone()];
        let is_plain = tag.quoted && raw.bytes().all(|byte| (b' '..0x7f).contains(&byte) && byte != b'\\');
        let value = if is_plain {
            Cow::Borrowed(raw)
        } else {
            printable(&unescaped(if tag.quoted { raw } else { raw.trim() })).into_owned().into()
        };
        if !tag.closed {
            faults.warn(span.clone(), format!("unclosed quote in the {name} tag"));
        }
        match usual.map_or_else(|| self.tags.get(&name), |_| None) {
            _ if self.tags.iter().len() >= limits::TAGS => {
                faults.error(span, format!("a game may have {} tags; {name} is one too many", limits::TAGS));
            }
            Some(first) if first == value => {}
            Some(_) => {
                let mut others = (self.tags.iter().len()..).map(|number| format!("{name}_{number}"));
                let other = others.find(|other| self.tags.get(other).is_none()).unwrap_or_default();
                faults.warn(
                    span,
                    format!("a second {name} tag, '{}', was kept as {other}", shortened(&value, 40)),
                );
                self.tags.push_new(&other, &value);
            }
            None if name == LETTERS_TAG && Language::from_code(&value).is_some() => {
                self.language = Language::from_code(&value);
            }
            None => {
                match &*name {
                    "FEN" => self.fen = Some(span),
                    "Variant" => self.variant = Some(span),
                    _ => {}
                }
                let result = if name == "Result" { lex::parse_result(&value) } else { None };
                self.tags.push_new(&name, result.map_or(&*value, |result| result.as_str()));
            }
        }
    }

    /// The starting position, or the place and the reason why there is none.
    pub(super) fn start(&self, faults: &mut Faults) -> Result<Position, (Range<usize>, String)> {
        if self.fen.is_none() && self.variant.is_none() {
            return Ok(Position::default());
        }
        let named = self.tags.get("Variant").unwrap_or_default();
        let variant = Variant::from_name(named).ok_or_else(|| {
            (self.variant.clone().unwrap_or(0..0), format!("unknown variant '{}'", shortened(named, 40)))
        })?;
        let (Some(fen), Some(span)) = (self.tags.known("FEN"), self.fen.clone()) else {
            return Ok(Position::start(variant));
        };
        let (position, forgiven) = parse_fen_forgiving(fen, self.variant.as_ref().map(|_| variant))
            .map_err(|fault| (span.clone(), format!("invalid FEN: {fault}")))?;
        if let Some(fault) = forgiven {
            faults.warn(span, format!("part of the FEN was ignored: {fault}"));
        }
        Ok(position)
    }
}

#[inline]
fn usual_index(name: &str) -> Option<usize> {
    KNOWN_NAMES.iter().position(|&known| known == name)
}

fn standard_name(name: &str) -> Cow<'_, str> {
    match KNOWN_NAMES.iter().find(|known| known.eq_ignore_ascii_case(name)) {
        Some(known) => Cow::Borrowed(known),
        None if lex::is_tag_name(name) => Cow::Borrowed(name),
        None => {
            let mut plain = deunicode::deunicode(name);
            plain.retain(|c| c.is_ascii_alphanumeric());
            if plain.is_empty() { "Tag".into() } else { standard_name(&plain).into_owned().into() }
        }
    }
}

/// Undoes `\"` and `\\`. Any other backslash is itself.
fn unescaped(value: &str) -> Cow<'_, str> {
    if !value.bytes().any(|byte| matches!(byte, b'\\' | b'\n' | b'\r')) {
        return Cow::Borrowed(value);
    }
    let value = value.replace("\r\n", " ").replace(['\r', '\n'], " ");
    let mut chars = value.chars().peekable();
    std::iter::from_fn(|| match chars.next()? {
        '\\' => chars.next_if(|next| matches!(next, '\\' | '"')).or(Some('\\')),
        c => Some(c),
    })
    .collect()
}
