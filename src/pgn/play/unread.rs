//! Stops a line at a move that cannot be played, and keeps its rest as text.

use super::TreeBuilder;
use crate::{
    game::UNREAD,
    pgn::{
        Remark, Severity, lex, suggest,
        tidy::{self, Kind, Token},
    },
    rules::{MoveError, Style},
    text::{printable, shortened},
};

impl TreeBuilder<'_> {
    #[cold]
    pub(super) fn stop(&mut self, token: Token, error: &MoveError) {
        let first = self.next - 1;
        self.resume = tidy::line_end(&self.tidied.tokens, first);
        if self.game.unplayable.is_none() && self.faults.has_room(Severity::Error) {
            let message = self.explain(first, error);
            self.faults.add(token.span(), Remark::error_at(self.frame.at, message));
        }
        if self.starts_variation() {
            self.introduction.clear();
            self.signs.clear();
            self.keep_unread(&self.variation_source(self.frame.opened));
        } else {
            self.keep_unread(&self.source(first, self.resume));
        }
    }

    /// Keeps the variation that starts at the last token as text, since no move stands before it.
    #[cold]
    pub(super) fn skip_variation(&mut self, token: Token) {
        self.faults.error(token.span(), "'(' starts a variation before any move that it could replace");
        self.resume = tidy::line_end(&self.tidied.tokens, self.next);
        self.keep_unread(&self.variation_source(self.next - 1));
        self.resume += 1;
    }

    fn explain(&self, first: usize, error: &MoveError) -> String {
        let position = self.position();
        let rest = &self.tidied.tokens[first..self.resume];
        let written = shortened(&self.text[rest[0].span()], 30);
        let number = position.move_number().dotted();
        let mut message = match error {
            MoveError::Unreadable => format!("unreadable move {number} {written}"),
            MoveError::Illegal(why) => format!("illegal move {number} {written}: {why}"),
            MoveError::Ambiguous(why) => format!("ambiguous move {number} {written}: {why}"),
        };
        if let Some(play) = suggest::best_move(position, self.text, rest, self.dialect) {
            let style = Style { language: self.dialect.language, ..Style::default() };
            message += &format!("; did you mean {}?", position.spell(play, style));
        }
        message
    }

    fn keep_unread(&mut self, source: &str) {
        self.played.stops += 1;
        self.end_line();
        let text = source.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
        let lines: Vec<_> = text.lines().map(str::trim).collect();
        let comment = format!("{UNREAD} {}", printable(&lines.join("\n")));
        self.game.notes_mut(self.annotated()).after.push(comment);
    }

    /// The text of the variation that ends at `resume`, in parentheses whatever brackets it had.
    fn variation_source(&self, opened: usize) -> String {
        let source = self.source(opened, (self.resume + 1).min(self.tidied.tokens.len()));
        match source.strip_prefix(['[', ';']) {
            Some(inside) => format!("({})", inside.strip_suffix(']').unwrap_or(inside).trim_end()),
            None => source,
        }
    }

    /// The text of the tokens from `first` up to `end`.
    fn source(&self, first: usize, end: usize) -> String {
        let tokens = &self.tidied.tokens[first..end];
        let token_end = |token: &Token| match token.kind {
            // A sign has no length of its own, since one word may hold several.
            Kind::Nag => lex::word_end(self.text, token.span().end),
            _ => token.span().end,
        };
        if !self.tidied.is_reordered {
            return self.text[tokens[0].span().start..token_end(&tokens[tokens.len() - 1])].to_owned();
        }
        let mut spans: Vec<_> = tokens.iter().map(|token| token.span().start..token_end(token)).collect();
        spans.dedup();
        spans.into_iter().map(|span| &self.text[span]).collect::<Vec<_>>().join(" ")
    }
}
