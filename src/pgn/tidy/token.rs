//! What tidying produces.

use std::ops::Range;

use shakmaty::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A move that standard notation says in full.
    Move,
    /// A move that only its source text says in full.
    OddMove,
    /// Stands where a move would, and is none.
    Unreadable,
    /// In braces, or after a `;`.
    Comment,
    /// A line that starts with `%`.
    PercentLine,
    /// A `{` that nothing closes, and the rest of the game with it.
    Unclosed,
    /// Words outside any comment, kept as one.
    Words,
    Nag,
    Open,
    Close,
}

/// A move number as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    /// 0 if none was written.
    pub(crate) value: u32,
    /// Whether it has the dots of a move by Black. One dot may stand before either side's move.
    pub(crate) is_blacks: bool,
}

impl Number {
    pub(crate) const NONE: Self = Self { value: 0, is_blacks: false };

    pub(crate) fn is_written(self) -> bool {
        self.value > 0
    }
}

/// One thing that pgn-reader will report, in the same order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(super) start: u32,
    pub(super) end: u32,
    /// The last move number since the move before.
    pub(crate) number: Number,
}

impl Token {
    pub(crate) fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(crate) fn is_move(self) -> bool {
        matches!(self.kind, Kind::Move | Kind::OddMove | Kind::Unreadable)
    }
}

/// Each token, with how many of the variations that start among them are open after it.
pub(crate) fn with_depths(tokens: &[Token]) -> impl Iterator<Item = (Token, isize)> {
    tokens.iter().scan(0, |depth, &token| {
        match token.kind {
            Kind::Open => *depth += 1,
            Kind::Close => *depth -= 1,
            _ => {}
        }
        Some((token, *depth))
    })
}

/// The index of the `)` that ends the line of the token at `from`, or the number of tokens.
pub(crate) fn line_end(tokens: &[Token], from: usize) -> usize {
    let closing = with_depths(&tokens[from..]).position(|(_, depth)| depth < 0);
    closing.map_or(tokens.len(), |offset| from + offset)
}

/// The moves of the line that `tokens` starts in, without its variations.
pub(crate) fn moves_of_line(tokens: &[Token]) -> impl Iterator<Item = Token> {
    let line = with_depths(tokens).take_while(|&(_, depth)| depth >= 0);
    line.filter(|&(token, depth)| depth == 0 && token.is_move()).map(|(token, _)| token)
}

#[derive(Clone, Debug)]
pub(crate) struct WrittenResult {
    pub(crate) outcome: Outcome,
    pub(crate) span: Range<usize>,
}

/// Signs that a text may be in another dialect than the one that it was tidied in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hints {
    /// A pawn's move has a letter, which in Dutch would be a knight's.
    pub(crate) names_pawns: bool,
    /// A piece has a small letter, so a `b` may be a bishop.
    pub(crate) has_small_piece_letter: bool,
    pub(crate) has_descriptive_move: bool,
    /// A dash stands apart from a move, or at one end of it.
    pub(crate) has_loose_dash: bool,
    /// The place of the first `;` that has moves after it.
    pub(crate) semicolon: Option<usize>,
}

/// The result of tidying. Its buffers serve game after game.
#[derive(Default)]
pub(crate) struct Tidied {
    /// One word of standard PGN for each token, and a space after it.
    pub(crate) standard: Vec<u8>,
    pub(crate) tokens: Vec<Token>,
    pub(crate) result: Option<WrittenResult>,
    pub(crate) hints: Hints,
    /// The tokens were read down columns, so they are not in the order of the text.
    pub(crate) is_reordered: bool,
}

impl Tidied {
    pub(crate) fn clear(&mut self) {
        self.standard.clear();
        self.tokens.clear();
        self.result = None;
        self.hints = Hints::default();
        self.is_reordered = false;
    }

    /// Takes back the last token.
    pub(super) fn pop(&mut self) {
        let last_space = self.standard.trim_ascii_end().iter().rposition(|&byte| byte == b' ');
        self.standard.truncate(last_space.map_or(0, |space| space + 1));
        self.tokens.pop();
    }
}
