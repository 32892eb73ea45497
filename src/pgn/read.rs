//! Reads one game: its header, then its moves in whichever language plays.

use shakmaty::{Outcome, Role};

use super::{
    Batch, Batches, Origin, Piece, PieceKind, Problem, ReadOptions,
    encoding::first_lacking_byte,
    header::Header,
    limits,
    play::Player,
    problem::Faults,
    shortened,
    tidy::{Kind, Refusal, Tidied, Tidier},
};
use crate::{
    game::{Game, SnapshotId, Tags, UNREAD},
    rules::{Language, Position, Variant},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    pub(crate) game: Game,
    pub(crate) problems: Vec<Problem>,
    /// The game is past a limit, so this is not all of it and must not be written in its place.
    pub(crate) refused: bool,
}

impl Reading {
    /// The message of the first problem that is more than a warning.
    pub(crate) fn first_error(&self) -> Option<String> {
        self.problems.iter().find(|problem| problem.is_error()).map(|problem| problem.message.clone())
    }
}

/// Reads game after game into the same memory.
#[derive(Default)]
pub(crate) struct Reader {
    options: ReadOptions,
    pub(super) tidied: Tidied,
    reading: Reading,
}

/// How well one language reads a game.
struct Attempt {
    language: Language,
    stops: usize,
    unreadable: usize,
    played: usize,
    names_pawns: bool,
}

/// Every game of a text, expanded.
pub(crate) fn read_text(text: &str) -> Vec<Reading> {
    let mut reader = Reader::default();
    let mut readings = Vec::new();
    for batch in Batches::new(text.as_bytes()).flatten() {
        readings.extend(batch.games().map(|piece| std::mem::take(reader.read(&batch, piece))));
    }
    readings
}

/// The tags of one game's text, without the cost of its moves.
pub(crate) fn tags_of(text: &str) -> Tags {
    Header::read(text, &mut Faults::default()).tags
}

impl Batch {
    #[allow(dead_code)] // WIRE
    pub(crate) fn skipped(&self, piece: &Piece) -> Vec<Problem> {
        Reader::default().skipped(self, piece)
    }
}

fn located(mut faults: Faults, text: &str, origin: impl FnOnce() -> Origin, game: usize) -> Vec<Problem> {
    if faults.0.is_empty() {
        return Vec::new();
    }
    let origin = origin();
    faults.0.sort_by_key(|fault| fault.span.start);
    faults.0.into_iter().map(|fault| fault.locate(text, origin, game)).collect()
}

impl Reader {
    pub(crate) fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    #[allow(dead_code)] // WIRE
    pub(crate) fn preferring(language: Option<Language>) -> Self {
        Self::new(ReadOptions { language, encoding: None })
    }

    /// The warning for text outside any game.
    pub(crate) fn skipped(&self, batch: &Batch, piece: &Piece) -> Vec<Problem> {
        let text = batch.decode(piece, self.options).0;
        let mut faults = Faults::default();
        let message = format!("skipped text that is no part of a game: '{}'", shortened(&text, 40));
        faults.warn(0..text.len(), message);
        located(faults, &text, || batch.origin_of(piece), piece.number)
    }

    pub(crate) fn read(&mut self, batch: &Batch, piece: &Piece) -> &mut Reading {
        let (text, encoding) = batch.decode(piece, self.options);
        let mut faults = Faults::default();
        if let std::borrow::Cow::Owned(text) = &text
            && let Some((at, byte)) = first_lacking_byte(text)
        {
            let message =
                format!("{} has no character 0x{byte:X}: --encoding chooses another", encoding.name());
            faults.warn(at..at, message);
        }
        let header = Header::read(&text, &mut faults);
        let start = header.start(&mut faults);
        let game = &mut self.reading.game;
        (game.tags, game.unplayable) = (header.tags, None);
        let start = start.unwrap_or_else(|(span, reason)| {
            faults.error_at(span, SnapshotId::ROOT, reason.clone());
            game.unplayable = Some(reason);
            Position::default()
        });
        let read = match piece.kind {
            PieceKind::Oversize => {
                Err((0..0, format!("the game is past the limit of {} MiB", limits::GAME_BYTES >> 20)))
            }
            _ => self
                .movetext(&text, header.end, &start, header.language.or(self.options.language), &mut faults)
                .map(drop),
        };
        self.reading.refused = read.is_err();
        match read {
            Ok(()) => self.settle_result(&text, &mut faults),
            Err((span, reason)) => {
                faults = Faults::default();
                faults.error_at(span, SnapshotId::ROOT, reason.clone());
                self.reading.game.restart(start);
                self.reading.game.unplayable = Some(reason);
            }
        }
        if !header.comments.is_empty() {
            self.reading.game.notes_mut(SnapshotId::ROOT).after.splice(0..0, header.comments);
        }
        self.reading.problems = located(faults, &text, || batch.origin_of(piece), piece.number);
        &mut self.reading
    }

    /// A game's tags. Its moves are read only if they could change the result.
    pub(crate) fn tags(&mut self, batch: &Batch, piece: &Piece) -> Tags {
        let text = batch.decode(piece, self.options).0;
        let tags = tags_of(&text);
        match tags.get("Result").is_some_and(|result| !result.is_empty() && text.ends_with(result)) {
            true => tags,
            false => std::mem::take(&mut self.read(batch, piece).game.tags),
        }
    }

    /// Reads bare movetext from a position, and tells which letters it is in.
    pub(super) fn continuation(&mut self, start: &Position, text: &str) -> Option<(Reading, Language)> {
        let mut faults = Faults::default();
        self.reading.game = Game::new(start.clone());
        let language = self.movetext(text, 0, start, None, &mut faults).ok()?;
        self.reading.problems = located(faults, text, || Origin::START, 1);
        Some((std::mem::take(&mut self.reading), language))
    }

    fn attempt(
        &mut self,
        text: &str,
        from: usize,
        start: &Position,
        language: Language,
        faults: &mut Faults,
    ) -> Result<Attempt, Refusal> {
        let game = &mut self.reading.game;
        game.restart(start.clone());
        Tidier::run(text, from, (language, start.variant()), &mut self.tidied, faults)?;
        let stops = Player::run(text, &self.tidied, language, game, faults);
        let is_unreadable = |token: &&super::tidy::Token| token.kind == Kind::Unreadable;
        let unreadable = if stops == 0 { 0 } else { self.tidied.tokens.iter().filter(is_unreadable).count() };
        Ok(Attempt {
            language,
            stops,
            unreadable,
            played: game.id_bound(),
            names_pawns: self.tidied.names_pawns,
        })
    }

    fn movetext(
        &mut self,
        text: &str,
        from: usize,
        start: &Position,
        preferred: Option<Language>,
        faults: &mut Faults,
    ) -> Result<Language, Refusal> {
        let header_faults = faults.0.len();
        let first = self.attempt(text, from, start, preferred.unwrap_or_default(), faults)?;
        let is_sure = first.stops == 0 && (preferred.is_some() || !first.names_pawns);
        if is_sure || start.variant() == Variant::Dobutsu || self.reading.game.unplayable.is_some() {
            return Ok(first.language);
        }
        let letters = Capitals::of(text, &self.tidied);
        let mut tried = vec![letters.meaning(first.language)];
        let plays = |game: &Game| game.all().map(|id| game[id].played()).collect::<Vec<_>>();
        let mut attempts = vec![(first, plays(&self.reading.game))];
        for language in Language::ALL {
            if !tried.contains(&letters.meaning(language)) {
                tried.push(letters.meaning(language));
                let attempt = self.attempt(text, from, start, language, &mut Faults::default())?;
                attempts.push((attempt, plays(&self.reading.game)));
            }
        }
        // Only a whole game is reason enough to take an English letter for another piece.
        let eligible = attempts.iter().enumerate().filter(|(index, (attempt, _))| {
            *index == 0 || attempt.stops == 0 || letters.is_foreign() || attempt.language == Language::English
        });
        let rank = |attempt: &Attempt| {
            (attempt.stops > 0, attempt.unreadable, usize::MAX - attempt.played, attempt.names_pawns)
        };
        let Some((_, (best, moves))) = eligible.min_by_key(|(_, (attempt, _))| rank(attempt)) else {
            return Ok(Language::English);
        };
        faults.0.truncate(header_faults);
        self.attempt(text, from, start, best.language, faults)?;
        if best.stops == 0 && best.language != Language::English {
            let rival = attempts.iter().find(|(other, other_moves)| other.stops == 0 && other_moves != moves);
            let doubt = match rival {
                Some((rival, _)) => {
                    Some(format!("{} letters also play, and give another game", rival.language.name()))
                }
                None => (!letters.is_foreign()
                    && !attempts
                        .iter()
                        .any(|(other, _)| other.language == Language::English && other.stops == 0))
                .then(|| "it does not play in English ones".to_owned()),
            };
            if let Some(doubt) = doubt {
                let (name, token) = (best.language.name(), &text[letters.first.clone()]);
                let message = format!(
                    "'{token}' and the rest were read in {name} letters; {doubt}. --input-lang chooses"
                );
                faults.warn(letters.first, message);
            }
        }
        Ok(best.language)
    }

    /// The tag gives the result, unless it says nothing or the board sides with the final token.
    fn settle_result(&mut self, text: &str, faults: &mut Faults) {
        let game = &mut self.reading.game;
        let Some((written @ Outcome::Known(_), span)) = self.tidied.result.clone() else { return };
        let tagged = game.result();
        if tagged == written {
            return;
        }
        let on_board = game[game.end()].position.ending().map(|ending| ending.outcome);
        let is_cut_short = game[game.end()].notes().after.iter().any(|note| note.starts_with(UNREAD));
        let result = if tagged.is_unknown() || (on_board == written.known() && !is_cut_short) {
            written
        } else {
            tagged
        };
        if tagged.is_known() {
            let token = &text[span.clone()];
            faults.warn(
                span,
                format!("the game ends in '{token}' but its Result tag says {tagged}; {result} was taken"),
            );
        }
        game.tags.set("Result", result.as_str());
    }
}

/// The piece letters that a game's moves use.
struct Capitals {
    letters: Vec<char>,
    /// The first move with one.
    first: std::ops::Range<usize>,
}

impl Capitals {
    fn of(text: &str, tidied: &Tidied) -> Self {
        let mut capitals = Self { letters: Vec::new(), first: 0..0 };
        for token in tidied.tokens.iter().filter(|token| token.is_move()) {
            let spelled = text[token.span()].chars().take(12).filter(|c| !matches!(c, 'a'..='h' | 'x'));
            for letter in spelled.map(|c| c.to_ascii_uppercase()).filter(|&c| "KQRBNPDTLSACF".contains(c)) {
                if capitals.letters.is_empty() {
                    capitals.first = token.span();
                }
                if !capitals.letters.contains(&letter) {
                    capitals.letters.push(letter);
                }
            }
        }
        capitals
    }

    fn meaning(&self, language: Language) -> Vec<Option<Role>> {
        self.letters.iter().map(|&letter| language.letters(Variant::Standard).role(letter)).collect()
    }

    fn is_foreign(&self) -> bool {
        self.meaning(Language::English).contains(&None)
    }
}
