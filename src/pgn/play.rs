//! The pgn-reader visitor: plays tidied movetext into a tree of snapshots.

use std::ops::ControlFlow::{self, Continue};

use pgn_reader::{Nag, RawComment, SanPlus, Skip, Visitor};

use super::{
    Severity, comment, printable,
    problem::Faults,
    shortened, suggest,
    tidy::{Kind, Token},
};
use crate::{
    game::{Game, SnapshotId, UNREAD},
    rules::{Language, MoveError, MoveNumber, Play, Style, Written},
};

/// The line being read: the main one, or a variation.
#[derive(Clone, Copy)]
struct Frame {
    at: SnapshotId,
    has_move: bool,
    /// The index of the token that opened it.
    opened: usize,
}

pub(super) struct Player<'a> {
    text: &'a str,
    tokens: &'a [Token],
    language: Language,
    game: &'a mut Game,
    faults: &'a mut Faults,
    next: usize,
    /// After a fault, tokens before this one have been kept as unread text.
    resume: usize,
    frame: Frame,
    outer: Vec<Frame>,
    /// Comments that wait for the move that they introduce.
    introduction: Vec<String>,
    /// Likewise the signs that open a variation.
    signs: Vec<u8>,
    after_variation: bool,
    /// Written move numbers less the position's own; a FEN often says 1 where the text says 23.
    numbering: Option<i64>,
    stops: usize,
}

impl<'a> Player<'a> {
    /// Plays the tokens onto a game without moves, and returns how many lines had to stop.
    pub(super) fn run(
        text: &'a str,
        tidied: &'a super::tidy::Tidied,
        language: Language,
        game: &'a mut Game,
        faults: &'a mut Faults,
    ) -> usize {
        let mut player = Self {
            text,
            tokens: &tidied.tokens,
            language,
            numbering: game.tags.get("FEN").is_none().then_some(0),
            game,
            faults,
            next: 0,
            resume: 0,
            frame: Frame { at: SnapshotId::ROOT, has_move: false, opened: 0 },
            outer: Vec::new(),
            introduction: Vec::new(),
            signs: Vec::new(),
            after_variation: false,
            stops: 0,
        };
        let read = pgn_reader::Reader::new(&tidied.standard[..]).read_game(&mut player);
        if read.is_err() || player.next != tidied.tokens.len() {
            player.faults.error(0..0, "part of this game's movetext could not be followed");
        }
        player.end_line();
        player.stops
    }

    /// The token that pgn-reader is reporting, unless it lies in an unread rest.
    #[inline]
    fn token(&mut self) -> Option<Token> {
        self.next += 1;
        self.tokens.get(self.next - 1).copied().filter(|_| self.next > self.resume)
    }

    /// The move that a note belongs to. A variation without moves leaves it to the line outside.
    fn annotated(&self) -> SnapshotId {
        let mut frames = std::iter::once(&self.frame).chain(self.outer.iter().rev());
        frames.find(|frame| frame.has_move).map_or(SnapshotId::ROOT, |frame| frame.at)
    }

    fn end_line(&mut self) {
        if !self.introduction.is_empty() || !self.signs.is_empty() {
            let notes = self.game.notes_mut(self.annotated());
            notes.after.append(&mut self.introduction);
            notes.nags.append(&mut self.signs);
        }
    }

    #[inline(never)]
    fn resolve(&mut self, token: Token, san: SanPlus) -> Result<Play, MoveError> {
        let position = &self.game[self.frame.at].position;
        let written = match token.kind {
            _ if self.game.unplayable.is_some() => None,
            Kind::Move => Some(san.san.into()),
            Kind::OddMove => {
                Written::parse(&self.text[token.span()], self.language.letters(position.variant()))
            }
            _ => None,
        };
        let written = written.ok_or(MoveError::Unreadable)?;
        let play = position.resolve(written)?;
        if matches!((written, play), (Written::Move(target), Play::Move(m)) if target.capture && !m.is_capture())
        {
            let message = format!(
                "'{}' captures nothing, and was read as {}",
                &self.text[token.span()],
                position.san(play)
            );
            self.faults.warn(token.span(), message);
        }
        Ok(play)
    }

    /// A wrong number is often the only trace of a lost pair of moves.
    #[cold]
    fn check_number(&mut self, token: Token, real: MoveNumber) {
        let offset = i64::from(token.number) - i64::from(real.number);
        let agrees = self.numbering.replace(offset).is_none_or(|before| before == offset);
        if !agrees || (token.numbered_for_black && real.side.is_white()) {
            let (written, dots) =
                (&self.text[token.span()], if token.numbered_for_black { "..." } else { "." });
            let side = crate::rules::color_name(real.side);
            let message = format!(
                "'{written}' is numbered {}{dots} but is {side}'s move {}: is a move missing?",
                token.number, real.number
            );
            self.faults.warn(token.span(), message);
        }
    }

    /// Reports a move that cannot be played, and keeps the rest of its line as text.
    #[cold]
    fn stop(&mut self, token: Token, error: &MoveError) {
        let first = self.next - 1;
        self.resume = suggest::line_end(self.tokens, first);
        let at = self.frame.at;
        if self.game.unplayable.is_none() && self.faults.has_room(Severity::Error) {
            let position = &self.game[at].position;
            let written = shortened(&self.text[token.span()], 30);
            let number = position.move_number().dotted();
            let mut message = match error {
                MoveError::Unreadable => format!("unreadable move {number} {written}"),
                MoveError::Illegal(why) => format!("illegal move {number} {written}: {why}"),
                MoveError::Ambiguous(why) => format!("ambiguous move {number} {written}: {why}"),
            };
            let rest = &self.tokens[first..self.resume];
            if let Some(play) = suggest::best_move(position, self.text, rest, self.language) {
                let style = Style { language: self.language, ..Style::default() };
                message += &format!("; did you mean {}?", position.spell(play, style));
            }
            self.faults.error_at(token.span(), at, message);
        }
        let rest = self.source_of(if self.frame.has_move || self.outer.is_empty() {
            first
        } else {
            self.frame.opened
        });
        self.keep_unread(&rest);
    }

    fn keep_unread(&mut self, rest: &str) {
        self.stops += 1;
        self.end_line();
        self.game.notes_mut(self.annotated()).after.push(format!("{UNREAD} {rest}"));
    }

    /// The text from a token up to `resume`; a whole variation includes its `)`.
    fn source_of(&mut self, first: usize) -> String {
        let is_variation = self.tokens[first].kind == Kind::Open;
        if is_variation && first == self.frame.opened {
            self.introduction.clear();
            self.signs.clear();
        }
        let last = self.tokens[(self.resume + usize::from(is_variation)).min(self.tokens.len()) - 1];
        let end = match last.kind {
            // A sign has no length of its own, since one word may hold several.
            Kind::Nag => super::lex::word_end(self.text, last.span().end),
            _ => last.span().end,
        };
        let text = self.text[self.tokens[first].span().start..end].replace("\r\n", "\n").replace('\r', "\n");
        let text = text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
        printable(&text.replace('\u{feff}', "")).into_owned()
    }
}

impl Visitor for Player<'_> {
    type Tags = ();
    type Movetext = ();
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<()> {
        Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<()> {
        Continue(())
    }

    #[inline]
    fn san(&mut self, (): &mut (), san: SanPlus) -> ControlFlow<()> {
        let Some(token) = self.token() else { return Continue(()) };
        let is_plain = token.kind == Kind::Move && self.game.unplayable.is_none();
        let everyday = is_plain.then(|| self.game[self.frame.at].position.everyday_move(san.san)).flatten();
        let play = everyday
            .map(Play::Move)
            .or_else(|| self.resolve(token, san).map_err(|error| self.stop(token, &error)).ok());
        if let Some(play) = play {
            let real = self.game[self.frame.at].position.move_number();
            let is_as_expected =
                self.numbering == Some(0) && token.number == real.number && !token.numbered_for_black;
            if token.number > 0 && !is_as_expected {
                self.check_number(token, real);
            }
            self.frame.at = self.game.append(self.frame.at, play);
            (self.frame.has_move, self.after_variation) = (true, false);
            if !self.introduction.is_empty() || !self.signs.is_empty() {
                let notes = self.game.notes_mut(self.frame.at);
                (notes.before, notes.nags) =
                    (std::mem::take(&mut self.introduction), std::mem::take(&mut self.signs));
            }
        }
        Continue(())
    }

    fn nag(&mut self, (): &mut (), nag: Nag) -> ControlFlow<()> {
        match self.token() {
            Some(_) if !self.frame.has_move && !self.outer.is_empty() => self.signs.push(nag.0),
            Some(_) => self.game.notes_mut(self.annotated()).nags.push(nag.0),
            None => {}
        }
        Continue(())
    }

    fn comment(&mut self, (): &mut (), _: RawComment<'_>) -> ControlFlow<()> {
        let Some(token) = self.token() else { return Continue(()) };
        let span = token.span();
        let text = match token.kind {
            Kind::BraceComment => comment::read(self.text, span.start + 1, span.end - 1),
            Kind::Unclosed => format!("{UNREAD} {{{}", comment::read(self.text, span.start + 1, span.end)),
            Kind::LineComment => comment::read(self.text, span.start + 1, span.end),
            _ => comment::read(self.text, span.start, span.end),
        };
        let is_unread = text.starts_with(UNREAD);
        if is_unread && token.kind != Kind::Unclosed {
            let rest = shortened(text[UNREAD.len()..].trim(), 30);
            self.faults.warn(span, format!("moves that could not be played are kept here: '{rest}'"));
        }
        let starts_variation = !self.frame.has_move && !self.outer.is_empty();
        if let Some(text) = text.strip_prefix(comment::BEFORE) {
            self.introduction.extend(Some(text.trim().to_owned()).filter(|text| !text.is_empty()));
        } else if text.is_empty() {
        } else if !is_unread && (token.number > 0 || starts_variation || self.after_variation) {
            self.introduction.push(text);
        } else {
            self.game.notes_mut(self.annotated()).after.push(text);
        }
        Continue(())
    }

    fn begin_variation(&mut self, (): &mut ()) -> ControlFlow<(), Skip> {
        if let Some(token) = self.token() {
            let opened = self.next - 1;
            let base =
                if self.frame.has_move { self.game[self.frame.at].parent() } else { Some(self.frame.at) };
            if self.frame.has_move || !self.outer.is_empty() {
                let inner = Frame { at: base.unwrap_or_default(), has_move: false, opened };
                self.outer.push(std::mem::replace(&mut self.frame, inner));
            } else {
                self.faults
                    .error(token.span(), "'(' starts a variation before any move that it could replace");
                self.resume = suggest::line_end(self.tokens, opened + 1);
                let rest = self.source_of(opened);
                self.resume += 1;
                self.keep_unread(&rest);
            }
        }
        Continue(Skip(false))
    }

    fn end_variation(&mut self, (): &mut ()) -> ControlFlow<()> {
        if self.token().is_some() {
            self.end_line();
            self.after_variation |= self.frame.has_move;
            self.frame = self.outer.pop().unwrap_or(self.frame);
        }
        Continue(())
    }

    fn end_game(&mut self, (): ()) {}
}
