//! Reads one game: its header, its moves, and what its result and its notes mean.

use std::{borrow::Cow, sync::Arc};

use super::{
    Batch, Batches, Format, Origin, Piece, PieceKind, Problem, ReadOptions, RecordReader, Remark,
    clean::{self, Course},
    dialect::{Attempt, Dialect, Guesser, Movetext},
    header::Header,
    lex, limits, outcome,
    problem::{Faults, Refusal},
    tidy::{Tidied, Token},
};
use crate::{
    game::{Game, SnapshotId, Tags},
    rules::{Language, Position},
    text::shortened,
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

/// Bare movetext that was read from a position.
pub(super) struct Continuation {
    pub(super) reading: Reading,
    pub(super) dialect: Dialect,
    pub(super) tokens: Vec<Token>,
}

impl Continuation {
    /// None if the text is past a limit.
    pub(super) fn read(start: &Position, text: &str) -> Option<Self> {
        let mut game = Game::new(start.clone());
        let mut tidied = Tidied::default();
        let mut faults = Faults::default();
        let movetext = Movetext { text, from: 0, start, is_set_up: game.tags.get("FEN").is_some() };
        let mut guesser = Guesser { movetext: &movetext, named: None, tidied: &mut tidied, game: &mut game };
        let dialect = guesser.read(&mut faults).ok()?.dialect;
        let problems = faults.located(text, || Origin::START, 1);
        Some(Self { reading: Reading { game, problems, refused: false }, dialect, tokens: tidied.tokens })
    }
}

/// Reads game after game into the same memory.
#[derive(Default)]
pub(crate) struct Reader {
    options: ReadOptions,
    tidied: Tidied,
    reading: Reading,
    /// For a source that is not PGN.
    records: Option<(Arc<dyn Format>, Box<dyn RecordReader>)>,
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

/// The one game that plyback itself wrote into this text.
pub(crate) fn read_game(pgn: &str) -> Game {
    read_text(pgn).into_iter().next().unwrap_or_default().game
}

/// The tags of one game's text, without the cost of its moves.
pub(crate) fn tags_of(text: &str) -> Tags {
    Header::read(text, &mut Faults::muted()).tags
}

impl Reader {
    pub(crate) fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// Reads the records of `format` in place of PGN, if a format is given.
    pub(crate) fn of_format(mut self, format: Option<&Arc<dyn Format>>) -> Self {
        self.records = format.map(|format| (Arc::clone(format), Arc::clone(format).reader()));
        self
    }

    pub(crate) fn last_reading(&mut self) -> &mut Reading {
        &mut self.reading
    }

    /// The warning for text outside any game.
    pub(crate) fn skipped(&self, batch: &Batch, piece: &Piece) -> Vec<Problem> {
        let text = self.options.decode(batch.bytes_of(piece));
        let mut faults = Faults::default();
        let message = format!("skipped text that is no part of a game: '{}'", shortened(&text, 40));
        faults.warn(0..text.len(), message);
        faults.located(&text, || batch.origin_of(piece), piece.number)
    }

    pub(crate) fn read(&mut self, batch: &Batch, piece: &Piece) -> &mut Reading {
        if let Some((format, records)) = &mut self.records {
            let remarks = records.read(batch.bytes_of(piece), &mut self.reading.game);
            let line = || batch.origin.line + format.lines(&batch.bytes[..piece.range.start]);
            let tags = &self.reading.game.tags;
            self.reading.problems =
                remarks.into_iter().map(|remark| remark.into_problem(piece.number, line(), tags)).collect();
            return &mut self.reading;
        }
        let text = self.options.decode(batch.bytes_of(piece));
        let mut faults = Faults::default();
        // Only text that had to be decoded can have a byte without a character.
        if let Cow::Owned(text) = &text
            && let Some(at) = text.find(|c| matches!(c, '\u{80}'..='\u{9f}' | char::REPLACEMENT_CHARACTER))
        {
            let encoding = self.options.encoding_of(batch.bytes_of(piece)).name();
            faults.warn(
                at..at,
                format!("{encoding} has no character for a byte here: --encoding chooses another"),
            );
        }
        let text = without_quote_marks(text);
        let mut header = Header::read(&text, &mut faults);
        if piece.kind == PieceKind::Oversize {
            let reason = format!("the game is past the limit of {} MiB", limits::GAME_BYTES >> 20);
            header.refusal = Some(Refusal { span: 0..0, reason });
        }
        let has_foreign_letters = header.language.is_some();
        self.read_pgn(&text, header, &mut faults);
        if has_foreign_letters {
            self.reading.game.translate_own_words(Language::English);
        }
        self.reading.problems = faults.located(&text, || batch.origin_of(piece), piece.number);
        &mut self.reading
    }

    /// The tags of a clean game of standard chess, whose moves go to `course` and make no snapshots.
    /// Any other game gives none, perhaps after some of its moves, and is left to [`Self::read`].
    pub(crate) fn skim(&self, batch: &Batch, piece: &Piece, course: &mut impl Course) -> Option<Tags> {
        if self.records.is_some() || self.options.language.is_some() || piece.kind != PieceKind::Game {
            return None;
        }
        // Text that must be decoded, and tags that are wrong, may deserve a warning.
        let Cow::Borrowed(text) = self.options.decode(batch.bytes_of(piece)) else { return None };
        let mut faults = Faults::default();
        let header = Some(Header::read(text, &mut faults))
            .filter(|header| header.is_ordinary() && faults.len() == 0)?;
        let result = clean::read(text, header.end, course)?;
        (header.tags.get("Result") == Some(&text[result.span])).then_some(header.tags)
    }

    /// The half-moves of a game that surely has no problem, found without its snapshots.
    pub(crate) fn plies_if_faultless(&self, batch: &Batch, piece: &Piece) -> Option<usize> {
        let mut course = clean::Counting::default();
        self.skim(batch, piece, &mut course)?;
        // A mate or a stalemate may contradict the result.
        course.position.forced_ending().is_none().then_some(course.plies)
    }

    /// A game's tags. Its moves are read only if they could change the result.
    pub(crate) fn tags(&mut self, batch: &Batch, piece: &Piece) -> Tags {
        if let Some((_, records)) = &mut self.records {
            return records.tags(batch.bytes_of(piece));
        }
        let text = self.options.decode(batch.bytes_of(piece));
        let tags = tags_of(&text);
        if tags.get("Result").is_some_and(|result| !result.is_empty() && text.ends_with(result)) {
            return tags;
        }
        std::mem::take(&mut self.read(batch, piece).game.tags)
    }

    fn read_pgn(&mut self, text: &str, mut header: Header, faults: &mut Faults) {
        self.reading.game.unplayable = None;
        let start = header.start(faults).unwrap_or_else(|refusal| {
            self.make_unplayable(refusal, faults);
            Position::default()
        });
        self.reading.game.tags = std::mem::take(&mut header.tags);
        let read = match header.refusal.take() {
            Some(refusal) => Err(refusal),
            None => self.read_moves(text, &header, &start, faults),
        };
        self.reading.refused = read.is_err();
        let attempt = match read {
            Ok(attempt) => attempt,
            Err(refusal) => {
                faults.truncate(0);
                self.reading.game.restart(start);
                return self.make_unplayable(refusal, faults);
            }
        };
        let game = &mut self.reading.game;
        outcome::settle(game, attempt.played.end, text, &self.tidied, faults);
        let has_comments = attempt.played.has_comments || !header.comments.is_empty();
        if !header.comments.is_empty() {
            game.notes_mut(SnapshotId::ROOT).after.splice(0..0, header.comments);
        }
        if has_comments {
            game.settle_clocks();
            // An engine match ends its comments with the time, as in `0.29s}`.
            if text.contains("[%ev") || text.contains("s}") {
                game.settle_evals();
            }
        }
    }

    fn make_unplayable(&mut self, Refusal { span, reason }: Refusal, faults: &mut Faults) {
        faults.add(span, Remark::error_at(SnapshotId::ROOT, &reason));
        self.reading.game.unplayable = Some(reason);
    }

    fn read_moves(
        &mut self,
        text: &str,
        header: &Header,
        start: &Position,
        faults: &mut Faults,
    ) -> Result<Attempt, Refusal> {
        let Some(shuffled) = &header.shuffled_start else {
            return self.read_from(text, header, start, faults);
        };
        let as_chess960 = self.read_from(text, header, &shuffled.position, &mut Faults::muted())?;
        let as_chess = self.read_from(text, header, start, &mut Faults::muted())?;
        if as_chess960.moves > as_chess.moves {
            faults.warn(shuffled.span.clone(), "the game castles as in Chess960, and was read as that");
            self.read_from(text, header, &shuffled.position, faults)
        } else {
            faults.warn(shuffled.span.clone(), &shuffled.warning_as_chess);
            self.read_from(text, header, start, faults)
        }
    }

    fn read_from(
        &mut self,
        text: &str,
        header: &Header,
        start: &Position,
        faults: &mut Faults,
    ) -> Result<Attempt, Refusal> {
        let movetext = Movetext { text, from: header.end, start, is_set_up: header.fen.is_some() };
        let named = header.language.or(self.options.language);
        Guesser { movetext: &movetext, named, tidied: &mut self.tidied, game: &mut self.reading.game }
            .read(faults)
    }
}

/// A game from quoted mail starts with the `>` of its first line.
fn without_quote_marks(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.starts_with('>') {
        return text;
    }
    Cow::Owned(String::from_utf8_lossy(&lex::unquoted(text.as_bytes())).into_owned())
}
