//! A table of puzzles with lichess's columns, as lichess gives it or as a spreadsheet saved it.

use std::{
    borrow::Cow,
    io::{Cursor, SeekFrom},
    sync::Arc,
};

use csv::ByteRecord;

use super::line::{ExerciseDraft, first_lines, line_len, moves_in, play_of, set_tag, trimmed};
use crate::{
    game::{CommentPlace, Game, SnapshotId, Tags},
    pgn::{Format, ReadOptions, Record, RecordReader, Remark},
    text::printable,
};

const MOST_TITLES: usize = 10;
const SEPARATORS: [u8; 4] = *b",;\t|";
/// lichess's columns in their order, for its older files without a heading.
const USUAL_HEADING: &str =
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Meaning {
    Id,
    Fen,
    Moves,
    Themes,
    Comment,
    /// Each of these two becomes the tag of that name.
    Number(&'static str),
    Text(&'static str),
    Unknown,
}

impl Meaning {
    fn named(name: &[u8]) -> Self {
        let letters: Vec<u8> = name.iter().copied().filter(u8::is_ascii_alphanumeric).collect();
        match letters.to_ascii_lowercase().as_slice() {
            b"puzzleid" | b"id" => Self::Id,
            b"fen" => Self::Fen,
            b"moves" | b"solution" => Self::Moves,
            b"themes" | b"theme" => Self::Themes,
            b"comment" | b"comments" | b"note" | b"notes" => Self::Comment,
            b"rating" => Self::Number("Rating"),
            b"ratingdeviation" => Self::Number("RatingDeviation"),
            b"popularity" => Self::Number("Popularity"),
            b"nbplays" => Self::Number("Plays"),
            b"gameurl" => Self::Text("Site"),
            b"openingtags" => Self::Text("OpeningTags"),
            _ => Self::Unknown,
        }
    }
}

/// Splits row after row with one parser, which is slow to build.
struct Cells {
    separator: u8,
    parser: csv::Reader<Cursor<Vec<u8>>>,
    row: ByteRecord,
}

impl Cells {
    fn new(separator: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true).buffer_capacity(512);
        let mut parser = builder.from_reader(Cursor::default());
        parser.set_byte_headers(ByteRecord::new());
        Self { separator, parser, row: ByteRecord::new() }
    }

    fn split_once(&mut self, line: &[u8]) {
        line.clone_into(self.parser.get_mut().get_mut());
        let rewound = self.parser.seek_raw(SeekFrom::Start(0), csv::Position::new());
        if rewound.and_then(|()| self.parser.read_byte_record(&mut self.row)).is_err() {
            self.row.clear();
        }
    }

    fn split(&mut self, line: &[u8]) -> &ByteRecord {
        self.split_once(line);
        // A spreadsheet that expected another separator takes the whole row for one cell, and quotes it.
        if self.row.len() == 1 && self.row[0].contains(&self.separator) {
            let inside = self.row[0].to_vec();
            self.split_once(&inside);
        }
        &self.row
    }
}

pub(super) struct Table {
    separator: u8,
    columns: Vec<Meaning>,
    /// The heading and any titles above it. They come again where files were joined.
    head: Vec<Vec<u8>>,
    options: ReadOptions,
}

/// Excel's way to name the separator, on a line of its own.
fn is_separator_hint(line: &[u8]) -> bool {
    line.starts_with(b"sep=") || line.starts_with(b"\"sep=")
}

fn is_empty_row(line: &[u8]) -> bool {
    line.iter().all(|byte| SEPARATORS.contains(byte) || matches!(byte, b'"' | b' '))
}

impl Table {
    pub(super) fn recognise(start: &[u8], options: ReadOptions) -> Option<Self> {
        let rows = first_lines(start).filter(|line| !is_separator_hint(line) && !is_empty_row(line));
        let mut titles = Vec::new();
        // A tag shows that this is PGN, whatever its comments hold.
        for line in rows.take(MOST_TITLES + 1).take_while(|line| !line.ends_with(b"\"]")) {
            if let Some(mut table) = Self::starting_with(line, options) {
                table.head.extend(titles);
                return Some(table);
            }
            titles.push(line.to_vec());
        }
        None
    }

    fn starting_with(line: &[u8], options: ReadOptions) -> Option<Self> {
        SEPARATORS.into_iter().filter(|separator| line.contains(separator)).find_map(|separator| {
            let mut cells = Cells::new(separator);
            let row = cells.split(line);
            let columns: Vec<_> = row.iter().map(Meaning::named).collect();
            if columns.contains(&Meaning::Fen) && columns.contains(&Meaning::Moves) {
                return Some(Self { separator, columns, head: vec![line.to_vec()], options });
            }
            let is_puzzle = row.len() >= 8 && row[1].iter().filter(|&&byte| byte == b'/').count() == 7;
            let columns = USUAL_HEADING.split(',').map(|name| Meaning::named(name.as_bytes())).collect();
            is_puzzle.then_some(Self { separator, columns, head: Vec::new(), options })
        })
    }

    /// A quoted cell may hold line ends. None if its quote never closes.
    fn row_len(&self, bytes: &[u8]) -> Option<usize> {
        let mut at = 0;
        loop {
            let end = at + line_len(&bytes[at..]);
            let opens_cell = |&quote: &usize| quote == 0 || bytes[quote - 1] == self.separator;
            let Some(quote) =
                memchr::memchr_iter(b'"', &bytes[at..end]).map(|found| at + found).find(opens_cell)
            else {
                return Some(end);
            };
            at = quote;
            while bytes.get(at) == Some(&b'"') {
                at += 2 + memchr::memchr(b'"', &bytes[at + 1..])?;
            }
            // A quote that closes in the middle of a cell belongs to a later row.
            if bytes.get(at).is_some_and(|next| !SEPARATORS.contains(next) && !b"\r\n ".contains(next)) {
                return None;
            }
        }
    }

    /// lichess's moves start with the opponent's. In another table the solver has the last move.
    fn starts_with_opponent(&self, moves: usize) -> bool {
        let is_from_lichess = [Meaning::Id, Meaning::Number("Rating"), Meaning::Themes];
        is_from_lichess.iter().all(|column| self.columns.contains(column)) || moves.is_multiple_of(2)
    }
}

impl Format for Table {
    fn first_record(&self, bytes: &[u8]) -> Record {
        let len = self.row_len(bytes).unwrap_or_else(|| line_len(bytes));
        let line = trimmed(&bytes[..len]);
        let is_head = self.head.iter().any(|own| own == line);
        Record { len, is_game: !is_head && !is_empty_row(line) && !is_separator_hint(line) }
    }

    fn identity(&self) -> String {
        "puzzles 2".into()
    }

    fn reader(self: Arc<Self>) -> Box<dyn RecordReader> {
        Box::new(RowReader { cells: Cells::new(self.separator), table: self })
    }
}

/// A whole number, without the decimals and the grouping that a spreadsheet adds: `1,798.00`, `1.798`.
pub(super) fn whole_number(text: &str) -> Option<i64> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    if text.contains(['e', 'E']) {
        let number: f64 = text.replace(',', ".").parse().ok()?;
        return Some(number.round() as i64);
    }
    let whole = match text.rsplit_once(['.', ',']) {
        Some((whole, decimals)) if decimals.len() != 3 || decimals == "000" && whole.len() > 3 => whole,
        _ => text,
    };
    whole.replace(|c: char| c.is_whitespace() || ".,'’".contains(c), "").parse().ok()
}

/// A spreadsheet takes `00008` for a number, and drops its zeros.
fn puzzle_id(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii_digit()) { format!("{text:0>5}") } else { text.to_owned() }
}

struct RowReader {
    table: Arc<Table>,
    cells: Cells,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Tags,
    Solution,
}

impl RowReader {
    fn read_to(&mut self, depth: Depth, record: &[u8], game: &mut Game) -> Vec<Remark> {
        let mut exercise = ExerciseDraft::new(game);
        let (mut fen, mut moves, mut comment) = (Cow::default(), Cow::default(), Cow::default());
        for (&column, cell) in self.table.columns.iter().zip(self.cells.split(trimmed(record))) {
            let text = self.table.options.decode(cell.trim_ascii());
            let tags = &mut exercise.game.tags;
            match column {
                _ if text.is_empty() => {}
                Meaning::Fen => fen = text,
                Meaning::Moves => moves = text,
                Meaning::Comment => comment = text,
                Meaning::Id => {
                    let id = puzzle_id(&text);
                    set_tag(tags, "Event", &format!("Puzzle {id}"));
                    set_tag(tags, "PuzzleId", &id);
                }
                Meaning::Themes if text.contains(',') => {
                    set_tag(tags, "Themes", &text.replace(", ", " ").replace(',', " "));
                }
                Meaning::Themes => set_tag(tags, "Themes", &text),
                Meaning::Number(name) => match whole_number(&text) {
                    Some(number) => tags.set(name, &number.to_string()),
                    None => exercise.remarks.push(Remark::warning(format!("its {name} is not a number"))),
                },
                Meaning::Text(name) => set_tag(tags, name, &text),
                Meaning::Unknown => {}
            }
        }
        let Some(mut start) = exercise.position(&fen) else { return exercise.remarks };
        let moves = moves_in(&moves);
        let mut solution = moves.as_slice();
        if let [first, rest @ ..] = solution
            && self.table.starts_with_opponent(moves.len())
        {
            match play_of(&start, first) {
                Ok(play) => {
                    exercise.game.tags.set("PreviousFEN", &start.fen());
                    exercise.game.tags.set("PreviousMove", &start.san(play));
                    start.play(play);
                    solution = rest;
                }
                Err(message) => {
                    exercise.start_from(start);
                    exercise.keep_unread(SnapshotId::ROOT, &moves, &message);
                    return exercise.remarks;
                }
            }
        }
        exercise.start_from(start);
        if depth == Depth::Solution {
            if !comment.is_empty() {
                let prose = printable(&comment.replace('\r', "")).into_owned();
                exercise.game.notes_mut(SnapshotId::ROOT).set_prose(CommentPlace::AfterMove, &prose);
            }
            if solution.is_empty() {
                exercise.remarks.push(Remark::error("the row has no solution"));
            }
            exercise.add_line(solution);
        }
        exercise.remarks
    }
}

impl RecordReader for RowReader {
    fn tags(&mut self, record: &[u8]) -> Tags {
        let mut game = Game::default();
        self.read_to(Depth::Tags, record, &mut game);
        game.tags
    }

    fn read(&mut self, record: &[u8], game: &mut Game) -> Vec<Remark> {
        self.read_to(Depth::Solution, record, game)
    }
}
