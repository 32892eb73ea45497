//! The pgn-reader visitor: plays tidied movetext into a tree of snapshots.

mod numbering;
mod resolve;
mod unread;

use std::{
    mem,
    ops::ControlFlow::{self, Continue},
};

use numbering::Numbering;
use pgn_reader::{Nag, RawComment, SanPlus, Skip, Visitor};

use super::{
    comment,
    dialect::{Dialect, Movetext},
    problem::Faults,
    tidy::{Kind, Tidied, Token},
};
use crate::{
    game::{Game, SnapshotId, UNREAD},
    rules::{Letters, MoveNumber, Play, color_name},
    text::shortened,
};

/// How the playing of a game went.
#[derive(Clone, Copy, Default)]
pub(super) struct Played {
    /// How many lines stop at a move that cannot be played.
    pub(super) stops: usize,
    pub(super) misnumbered: usize,
    /// The end of the main line.
    pub(super) end: SnapshotId,
    pub(super) has_comments: bool,
}

/// The line being read: the main one, or a variation.
#[derive(Clone, Copy)]
struct Frame {
    at: SnapshotId,
    has_move: bool,
    /// The index of the token that opened it.
    opened: usize,
    numbering: Numbering,
    /// A variation goes on from `at`, and the line's own next move has not come yet.
    has_early_variation: bool,
}

impl Frame {
    fn new(at: SnapshotId, opened: usize, numbering: Numbering) -> Self {
        Self { at, has_move: false, opened, numbering, has_early_variation: false }
    }
}

pub(super) struct TreeBuilder<'a> {
    text: &'a str,
    tidied: &'a Tidied,
    dialect: Dialect,
    letters: Letters,
    game: &'a mut Game,
    faults: &'a mut Faults,
    /// The index of the token that pgn-reader will report next.
    next: usize,
    /// After a fault, tokens before this one have been kept as unread text.
    resume: usize,
    frame: Frame,
    outer: Vec<Frame>,
    /// Comments that wait for the move that they introduce.
    introduction: Vec<String>,
    /// NAGs at the start of a variation, which wait for its first move.
    signs: Vec<u8>,
    is_after_variation: bool,
    /// Bounds the work of choosing between readings of moves.
    tries_left: usize,
    played: Played,
}

impl<'a> TreeBuilder<'a> {
    /// Plays the tokens onto a game without moves.
    pub(super) fn run(
        movetext: &Movetext<'a>,
        tidied: &'a Tidied,
        dialect: Dialect,
        game: &'a mut Game,
        faults: &'a mut Faults,
    ) -> Played {
        let numbering = if movetext.is_set_up { Numbering::UNKNOWN } else { Numbering::EXACT };
        let mut builder = Self {
            text: movetext.text,
            tidied,
            dialect,
            letters: dialect.language.letters(movetext.start.variant()),
            game,
            faults,
            next: 0,
            resume: 0,
            frame: Frame::new(SnapshotId::ROOT, 0, numbering),
            outer: Vec::new(),
            introduction: Vec::new(),
            signs: Vec::new(),
            is_after_variation: false,
            tries_left: resolve::TRIES_FOR_GAME,
            played: Played::default(),
        };
        let read = pgn_reader::Reader::new(&tidied.standard[..]).read_game(&mut builder);
        if read.is_err() || builder.next != tidied.tokens.len() {
            builder.faults.error(0..0, "part of this game's movetext could not be followed");
        }
        builder.end_line();
        Played { end: builder.frame.at, ..builder.played }
    }

    /// The token that pgn-reader is reporting, unless it lies in an unread rest.
    #[inline]
    fn token(&mut self) -> Option<Token> {
        let index = self.next;
        self.next += 1;
        if index < self.resume { None } else { self.tidied.tokens.get(index).copied() }
    }

    fn starts_variation(&self) -> bool {
        !self.frame.has_move && !self.outer.is_empty()
    }

    /// The move that a note belongs to. A variation without moves leaves it to the line outside.
    fn annotated(&self) -> SnapshotId {
        let mut frames = std::iter::once(&self.frame).chain(self.outer.iter().rev());
        frames.find(|frame| frame.has_move).map_or(SnapshotId::ROOT, |frame| frame.at)
    }

    fn has_waiting_notes(&self) -> bool {
        !self.introduction.is_empty() || !self.signs.is_empty()
    }

    fn end_line(&mut self) {
        if self.has_waiting_notes() {
            let notes = self.game.notes_mut(self.annotated());
            notes.after.append(&mut self.introduction);
            notes.nags.append(&mut self.signs);
        }
        if mem::take(&mut self.frame.has_early_variation) {
            self.game.end_line_at(self.frame.at);
        }
    }

    #[inline(always)]
    fn play(&mut self, token: Token, play: Play) {
        let before = self.frame.at;
        if token.number.is_written() {
            let real = self.game[before].position.move_number();
            if !self.frame.numbering.is_plainly_right(token.number, real) {
                self.check_number(token, real);
            }
        }
        self.frame.at = self.game.append(before, play);
        self.frame.has_move = true;
        // Only a variation or a comment can leave anything for a move to take up.
        if self.is_after_variation || self.has_waiting_notes() {
            self.take_up_notes(before);
        }
    }

    #[inline(never)]
    fn take_up_notes(&mut self, before: SnapshotId) {
        self.is_after_variation = false;
        if mem::take(&mut self.frame.has_early_variation) {
            self.game.continue_with_newest(before);
        }
        if self.has_waiting_notes() {
            let notes = self.game.notes_mut(self.frame.at);
            notes.before = mem::take(&mut self.introduction);
            notes.nags = mem::take(&mut self.signs);
        }
    }

    #[cold]
    fn check_number(&mut self, token: Token, real: MoveNumber) {
        if self.frame.numbering.follow(token.number, real) {
            return;
        }
        self.played.misnumbered += 1;
        let message = format!(
            "'{}' is numbered {}{} but is {}'s move {}: is a move missing?",
            &self.text[token.span()],
            token.number.value,
            if token.number.is_blacks { "..." } else { "." },
            color_name(real.side),
            real.number
        );
        self.faults.warn(token.span(), message);
    }

    /// Whether the variation that starts here goes on from the last move instead of replacing it, as
    /// in `2... e6 (3. Nc3 Nf6)`. Its number must say so, and PGN's own reading must be illegal.
    fn variation_goes_on(&self, replaced_from: SnapshotId) -> bool {
        let mut ahead = self.tidied.tokens[self.next..]
            .iter()
            .take_while(|token| !matches!(token.kind, Kind::Open | Kind::Close));
        let Some(&first) = ahead.find(|token| token.is_move()) else { return false };
        let position = &self.game[self.frame.at].position;
        first.number.is_written()
            && self.frame.numbering.expects(first.number, position.move_number())
            && self.candidates(position, first).is_ok()
            && self.candidates(&self.game[replaced_from].position, first).is_err()
    }

    fn keep_comment(&mut self, token: Token) {
        self.played.has_comments = true;
        let span = token.span();
        let text = match token.kind {
            Kind::Unclosed => format!("{UNREAD} {{{}", comment::read(self.text, span.start + 1..span.end)),
            _ => comment::of_source(self.text, span),
        };
        if let Some(introduction) = text.strip_prefix(comment::BEFORE).map(str::trim) {
            if !introduction.is_empty() {
                self.introduction.push(introduction.to_owned());
            }
            return;
        }
        if text.is_empty() {
            return;
        }
        let unread = text.strip_prefix(UNREAD);
        if let Some(rest) = unread
            && token.kind != Kind::Unclosed
        {
            let rest = shortened(rest.trim(), 30);
            self.faults.warn(token.span(), format!("moves that could not be played are kept here: '{rest}'"));
        }
        let stands_before_move =
            token.number.is_written() || self.starts_variation() || self.is_after_variation;
        if stands_before_move && unread.is_none() && token.kind != Kind::PercentLine {
            self.introduction.push(text);
        } else {
            self.game.notes_mut(self.annotated()).after.push(text);
        }
    }
}

impl Visitor for TreeBuilder<'_> {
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
        let play = if token.kind == Kind::Move
            && self.game.unplayable.is_none()
            && let Some(everyday) = self.game[self.frame.at].position.everyday_move(san.san)
        {
            Some(Play::Move(everyday))
        } else {
            self.resolve_or_stop(token, san)
        };
        if let Some(play) = play {
            self.play(token, play);
        }
        Continue(())
    }

    fn nag(&mut self, (): &mut (), nag: Nag) -> ControlFlow<()> {
        if self.token().is_none() {
            return Continue(());
        }
        if self.starts_variation() {
            self.signs.push(nag.0);
        } else {
            self.game.notes_mut(self.annotated()).nags.push(nag.0);
        }
        Continue(())
    }

    fn comment(&mut self, (): &mut (), _: RawComment<'_>) -> ControlFlow<()> {
        if let Some(token) = self.token() {
            self.keep_comment(token);
        }
        Continue(())
    }

    fn begin_variation(&mut self, (): &mut ()) -> ControlFlow<(), Skip> {
        let Some(token) = self.token() else { return Continue(Skip(false)) };
        if !self.frame.has_move && self.outer.is_empty() {
            self.skip_variation(token);
            return Continue(Skip(false));
        }
        let mut at = self.frame.at;
        if self.frame.has_move {
            let replaced_from = self.game[at].parent().unwrap_or_default();
            if self.variation_goes_on(replaced_from) {
                self.frame.has_early_variation = true;
            } else {
                at = replaced_from;
            }
        }
        self.outer.push(self.frame);
        self.frame = Frame::new(at, self.next - 1, self.frame.numbering);
        Continue(Skip(false))
    }

    fn end_variation(&mut self, (): &mut ()) -> ControlFlow<()> {
        if self.token().is_some() {
            self.end_line();
            let had_move = self.frame.has_move;
            self.frame = self.outer.pop().unwrap_or(self.frame);
            self.is_after_variation |= had_move || self.frame.has_early_variation;
        }
        Continue(())
    }

    fn end_game(&mut self, (): ()) {}
}
