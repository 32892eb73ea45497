//! Finds the move that a token means, when it is not an everyday one.

use pgn_reader::SanPlus;

use super::TreeBuilder;
use crate::{
    order::OrderBy,
    pgn::tidy::{Kind, Token, moves_of_line},
    rules::{Candidate, MoveError, Play, Position, Written, is_dash},
};

/// Enough tokens to tell two readings of a move apart.
const LOOKAHEAD: usize = 400;
/// How many moves may be tried after one reading of a move, and after all those of a game.
const TRIES_FOR_MOVE: usize = 2_000;
pub(super) const TRIES_FOR_GAME: usize = 200_000;

impl TreeBuilder<'_> {
    pub(super) fn position(&self) -> &Position {
        &self.game[self.frame.at].position
    }

    /// The legal moves that a token may mean in a position.
    pub(super) fn candidates(&self, position: &Position, token: Token) -> Result<Vec<Candidate>, MoveError> {
        position.candidates(&self.text[token.span()], self.dialect.spelling, self.letters)
    }

    /// The move to play; none if the token is no move after all, or stops the line.
    #[inline(never)]
    pub(super) fn resolve_or_stop(&mut self, token: Token, san: SanPlus) -> Option<Play> {
        if self.stands_for_whites_move(token) {
            return None;
        }
        match self.resolve(token, san) {
            Ok(play) => Some(play),
            Err(error) => {
                self.stop(token, &error);
                None
            }
        }
    }

    /// Whether a token is the dashes of `12. --- Nf6`, which say what `12...` does.
    fn stands_for_whites_move(&self, token: Token) -> bool {
        let text = &self.text[token.span()];
        let following = self.tidied.tokens.get(self.next);
        token.number.is_written()
            && !token.number.is_blacks
            && self.position().turn().is_black()
            && text != "--"
            && text.chars().all(is_dash)
            && following.is_some_and(|next| next.is_move() && !next.number.is_written())
    }

    fn resolve(&mut self, token: Token, san: SanPlus) -> Result<Play, MoveError> {
        if self.game.unplayable.is_some() || token.kind == Kind::Unreadable {
            return Err(MoveError::Unreadable);
        }
        let text = &self.text[token.span()];
        let (play, written) = if token.kind == Kind::Move {
            (self.position().resolve(san.san.into())?, Some(san.san.into()))
        } else {
            let candidates = self.candidates(self.position(), token)?;
            (self.choose(token, &candidates), self.dialect.spelling.parse(text, self.letters))
        };
        if let (Some(Written::Move(target)), Play::Move(m)) = (written, play)
            && target.capture
            && !m.is_capture()
        {
            let message = format!("'{text}' captures nothing, and was read as {}", self.position().san(play));
            self.faults.warn(token.span(), message);
        }
        Ok(play)
    }

    /// The candidate after which most of the line plays. It warns if that leaves a doubt.
    fn choose(&mut self, token: Token, candidates: &[Candidate]) -> Play {
        if let [only] = candidates {
            return only.play;
        }
        let ahead = &self.tidied.tokens[self.next..];
        let rest: Vec<_> = moves_of_line(&ahead[..ahead.len().min(LOOKAHEAD)]).collect();
        let mut ranked = Vec::new();
        for candidate in candidates {
            let allowed = TRIES_FOR_MOVE.min(self.tries_left);
            let mut tries = allowed;
            let played = self.playable(&self.position().after(candidate.play), &rest, &mut tries);
            self.tries_left -= allowed - tries;
            ranked.push((played, candidate));
        }
        ranked.order_by_key(|(played, candidate)| std::cmp::Reverse((*played, candidate.is_likely)));
        let (most_played, best) = ranked[0];
        let rival = ranked[1..].iter().find(|(played, other)| {
            if best.is_likely == other.is_likely { *played == most_played } else { other.is_likely }
        });
        if let Some((_, rival)) = rival {
            let [taken, other] = [best, rival].map(|candidate| self.position().san(candidate.play));
            let message = format!("'{}' was read as {taken}, but may mean {other}", &self.text[token.span()]);
            self.faults.warn(token.span(), message);
        }
        best.play
    }

    /// How many of `moves` play from a position, in the best reading of each.
    fn playable(&self, position: &Position, moves: &[Token], tries: &mut usize) -> usize {
        let Some((&first, rest)) = moves.split_first() else { return 0 };
        let mut most = 0;
        for candidate in self.candidates(position, first).unwrap_or_default() {
            if *tries == 0 || most == moves.len() {
                break;
            }
            *tries -= 1;
            most = most.max(1 + self.playable(&position.after(candidate.play), rest, tries));
        }
        most
    }
}
