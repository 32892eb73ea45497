//! Finds the way in which a game's moves are written. Standard PGN is tried first, and a game that
//! reads cleanly so is never read again. Any other is read once for each dialect that it hints at.

mod letters;

use std::{cmp::Reverse, ops::Range};

use super::{
    clean,
    play::{Played, TreeBuilder},
    problem::{Faults, Refusal},
    tidy::{Hints, Kind, Tidied, Tidier},
};
use crate::{
    game::{Game, SnapshotId},
    rules::{Language, Position, Spelling, Variant},
};

/// The moves of one game, and the position that they start from.
pub(super) struct Movetext<'a> {
    /// The whole game, since the places of faults count from its start.
    pub(super) text: &'a str,
    pub(super) from: usize,
    pub(super) start: &'a Position,
    /// Whether a FEN gave the start.
    pub(super) is_set_up: bool,
}

/// The default is standard PGN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Dialect {
    pub(super) language: Language,
    pub(super) spelling: Spelling,
    /// `e2 - e4` is one move, and not two.
    pub(super) joins_dashes: bool,
    pub(super) semicolons_part_moves: bool,
    pub(super) has_columns: bool,
}

/// How well one dialect reads a game.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub(super) dialect: Dialect,
    pub(super) played: Played,
    /// The half-moves that play, variations included.
    pub(super) moves: usize,
    unreadable: usize,
    hints: Hints,
    has_result: bool,
}

impl Attempt {
    pub(super) fn is_whole(&self) -> bool {
        self.played.stops == 0
    }

    fn is_clean(&self) -> bool {
        self.is_whole() && self.played.misnumbered == 0
    }

    fn is_better_than(&self, other: &Self) -> bool {
        let rank = |attempt: &Self| (attempt.is_whole(), attempt.moves, Reverse(attempt.unreadable));
        rank(self) > rank(other)
    }
}

/// A warning that another reading was possible.
struct Doubt {
    span: Range<usize>,
    message: String,
}

struct Guess {
    attempt: Attempt,
    doubts: Vec<Doubt>,
}

/// Reads one movetext as often as it takes, each time into the same memory.
pub(super) struct Guesser<'a> {
    pub(super) movetext: &'a Movetext<'a>,
    /// The piece letters that the file or the user named.
    pub(super) named: Option<Language>,
    pub(super) tidied: &'a mut Tidied,
    pub(super) game: &'a mut Game,
}

impl Guesser<'_> {
    /// Leaves the best reading in `game` and `tidied`, and its faults in `faults`.
    pub(super) fn read(&mut self, faults: &mut Faults) -> Result<Attempt, Refusal> {
        let earlier_faults = faults.len();
        let standard = Dialect { language: self.named.unwrap_or_default(), ..Dialect::default() };
        if standard == Dialect::default()
            && let Some(clean) = self.attempt_as_clean()
        {
            return Ok(clean);
        }
        let first = self.attempt(standard, faults)?;
        let is_sure = first.is_clean() && self.is_sure_of_letters(&first) && first.hints.semicolon.is_none();
        if is_sure || self.movetext.start.variant() == Variant::Dobutsu || self.game.unplayable.is_some() {
            return Ok(first);
        }
        let guess = self.guess_semicolons(standard)?;
        faults.truncate(earlier_faults);
        for doubt in guess.doubts {
            faults.warn(doubt.span, doubt.message);
        }
        self.attempt(guess.attempt.dialect, faults)
    }

    fn attempt_as_clean(&mut self) -> Option<Attempt> {
        let Movetext { text, from, start, is_set_up } = *self.movetext;
        if is_set_up || start.variant() != Variant::Standard || self.game.unplayable.is_some() {
            return None;
        }
        self.game.restart(start.clone());
        let mut course = clean::Growing { game: self.game, end: SnapshotId::ROOT };
        let (result, end) = (clean::read(text, from, &mut course)?, course.end);
        self.tidied.clear();
        self.tidied.result = Some(result);
        let (played, moves) = (Played { end, ..Played::default() }, self.game.id_bound() - 1);
        Some(Attempt {
            dialect: Dialect::default(),
            played,
            moves,
            unreadable: 0,
            hints: Hints::default(),
            has_result: true,
        })
    }

    fn attempt(&mut self, dialect: Dialect, faults: &mut Faults) -> Result<Attempt, Refusal> {
        self.game.restart(self.movetext.start.clone());
        Tidier::run(self.movetext, dialect, self.tidied, faults)?;
        let played = TreeBuilder::run(self.movetext, self.tidied, dialect, self.game, faults);
        let mut unreadable = 0;
        if played.stops > 0 {
            unreadable = self.tidied.tokens.iter().filter(|token| token.kind == Kind::Unreadable).count();
        }
        let moves = self.game.id_bound() - 1;
        let has_result = self.tidied.result.is_some();
        Ok(Attempt { dialect, played, moves, unreadable, hints: self.tidied.hints, has_result })
    }

    /// An attempt whose faults nobody will see.
    fn trial(&mut self, dialect: Dialect) -> Result<Attempt, Refusal> {
        self.attempt(dialect, &mut Faults::muted())
    }

    /// A `;` starts a comment in any game that is valid PGN that way.
    #[cold]
    fn guess_semicolons(&mut self, dialect: Dialect) -> Result<Guess, Refusal> {
        let mut as_comments = self.guess_columns(dialect)?;
        let Some(at) = as_comments.attempt.hints.semicolon else { return Ok(as_comments) };
        let mut as_gaps = self.guess_columns(Dialect { semicolons_part_moves: true, ..dialect })?;
        let gaps = &as_gaps.attempt;
        let comments = &as_comments.attempt;
        if gaps.moves <= comments.moves
            || gaps.played.misnumbered > 0
            || gaps.unreadable > comments.unreadable
        {
            return Ok(as_comments);
        }
        if comments.is_clean() && comments.has_result {
            if gaps.is_whole() {
                let message = "';' makes a comment of the moves after it".into();
                as_comments.doubts.push(Doubt { span: at..at + 1, message });
            }
            return Ok(as_comments);
        }
        let message = "';' was read as a gap between moves, though in PGN it starts a comment".into();
        as_gaps.doubts.push(Doubt { span: at..at + 1, message });
        Ok(as_gaps)
    }

    fn guess_columns(&mut self, dialect: Dialect) -> Result<Guess, Refusal> {
        let across = self.guess_notation(dialect)?;
        if across.attempt.is_clean() {
            return Ok(across);
        }
        let in_columns = Dialect { has_columns: true, ..dialect };
        Tidier::run(self.movetext, in_columns, self.tidied, &mut Faults::muted())?;
        if !self.tidied.is_reordered {
            return Ok(across);
        }
        let span = self.tidied.tokens[0].span();
        let mut down = self.guess_notation(in_columns)?;
        if !across.attempt.is_whole() {
            return Ok(down);
        }
        if !down.attempt.is_whole() {
            return Ok(across);
        }
        let message = "the moves were read down their columns; they also play across the rows".into();
        down.doubts.push(Doubt { span, message });
        Ok(down)
    }

    fn guess_notation(&mut self, dialect: Dialect) -> Result<Guess, Refusal> {
        let mut best = self.guess_letters(dialect)?;
        let hints = best.attempt.hints;
        if !best.attempt.is_whole() && hints.has_loose_dash {
            let joined = self.guess_letters(Dialect { joins_dashes: true, ..dialect })?;
            if joined.attempt.is_better_than(&best.attempt) {
                best = joined;
            }
        }
        if hints.has_descriptive_move {
            let attempt = self.trial(Dialect { spelling: Spelling::Descriptive, ..dialect })?;
            if !best.attempt.is_better_than(&attempt) {
                best = Guess { attempt, doubts: Vec::new() };
            }
        }
        Ok(best)
    }
}
