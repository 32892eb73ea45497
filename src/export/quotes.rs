//! The lines of play that a sentence quotes, found by playing its words out on the board.

use std::{cmp::Reverse, ops::Range};

use shakmaty::Color;

use crate::{
    game::{Game, SnapshotId},
    review::saved_explanation,
    rules::{Language, MoveNumber, Play, Position},
};

/// Some half-moves from a snapshot of the game. The game need not have them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Branch {
    pub(super) from: SnapshotId,
    pub(super) plays: Vec<Play>,
}

impl Branch {
    pub(super) fn at(from: SnapshotId) -> Self {
        Self { from, plays: Vec::new() }
    }

    pub(super) fn with(&self, plays: &[Play]) -> Self {
        Self { from: self.from, plays: [&self.plays, plays].concat() }
    }

    fn end(&self, game: &Game) -> Position {
        self.plays.iter().fold(game[self.from].position.clone(), |position, &play| position.after(play))
    }

    pub(super) fn starts_with(&self, other: &Self) -> bool {
        self.from == other.from && self.plays.starts_with(&other.plays)
    }
}

/// Moves that stand next to each other in a text.
#[derive(Debug)]
pub(super) struct Quote {
    /// It has these moves, and those before and after them that are known.
    pub(super) line: Branch,
    /// Where each move stands in the text, and how many half-moves of the line lead to its position.
    pub(super) moves: Vec<(Range<usize>, usize)>,
}

/// Who wrote a text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Author {
    /// Its letters are English, and even a move without a number can be played where it stands.
    Plyback,
    /// A person's move without a number may be a plan for much later, so only numbered lines count.
    Person(Language),
}

/// The move that a text is about.
pub(super) struct Subject<'a> {
    pub(super) game: &'a Game,
    pub(super) before: Branch,
    pub(super) after: Branch,
    /// Lines that the text may quote a part of.
    pub(super) known: Vec<Branch>,
}

/// A word of a text, with the move number before it.
struct Word<'a> {
    number: Option<MoveNumber>,
    /// Without punctuation.
    text: &'a str,
    bytes: Range<usize>,
    /// The punctuation after it.
    ending: &'a str,
}

fn words_of(text: &str) -> Vec<Word<'_>> {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let mut words = Vec::new();
    let mut numbered: Option<(MoveNumber, usize)> = None;
    for written in text.split_whitespace() {
        let written = written.trim_start_matches(['(', '[', '"', '“', '‘']);
        let after_digits = written.trim_start_matches(|c: char| c.is_ascii_digit());
        let after_dots = after_digits.trim_start_matches(['.', '…']);
        let dots = &after_digits[..after_digits.len() - after_dots.len()];
        let side = Color::from_white(dots == ".");
        match (written[..written.len() - after_digits.len()].parse(), &mut numbered) {
            _ if dots.is_empty() => {}
            (Ok(number), _) => numbered = Some((MoveNumber { number, side }, offset(written))),
            // Some people write Black's move as `12. ... Nf6`.
            (Err(_), Some((number, _))) => number.side = side,
            (Err(_), None) => {}
        }
        let rest = if dots.is_empty() { written } else { after_dots };
        if rest.is_empty() {
            continue;
        }
        let bare = rest.trim_end_matches(['.', ',', ';', ':', ')', ']', '"', '”', '’']);
        let (number, start) = numbered.take().unzip();
        let bytes = start.unwrap_or(offset(bare))..offset(bare) + bare.len();
        words.push(Word { number, text: bare, bytes, ending: &rest[bare.len()..] });
    }
    words
}

impl Word<'_> {
    fn play_in(&self, position: &Position, author: Author) -> Option<Play> {
        let language = if let Author::Person(language) = author { language } else { Language::English };
        let is_in_turn = self.number.is_none_or(|number| number == position.move_number());
        position.parse_move(self.text, language).ok().filter(|&play| is_in_turn && play != Play::Null)
    }

    /// In "the pawn on e4" a square is no move, and in "Instead, e4 attacks" it is.
    fn may_start_a_line(&self, previous: Option<&Self>, author: Author) -> bool {
        if self.number.is_some() || author != Author::Plyback {
            return self.number.is_some();
        }
        let is_move_like = self.text.contains(|c: char| c.is_ascii_digit()) || self.text.starts_with("O-O");
        is_move_like && (!self.is_square() || previous.is_none_or(Word::may_announce_a_move))
    }

    fn may_announce_a_move(&self) -> bool {
        !self.ending.is_empty()
            || self.is_threat()
            || ["After", "after", "by", "with", "meets"].contains(&self.text)
    }

    fn is_square(&self) -> bool {
        matches!(self.text.as_bytes(), [b'a'..=b'h', b'1'..=b'8'])
    }

    fn is_threat(&self) -> bool {
        self.text.starts_with("threat")
    }
}

/// The moves that the first words spell, up to some punctuation or to a word that cannot be played.
fn play_out(words: &[Word], mut position: Position, author: Author) -> Vec<Play> {
    let mut plays = Vec::new();
    for word in words {
        let Some(play) = word.play_in(&position, author) else { break };
        position.play(play);
        plays.push(play);
        if !word.ending.is_empty() {
            break;
        }
    }
    plays
}

impl<'a> Subject<'a> {
    /// The move that led to `id`, with the lines that a review has given for it.
    pub(super) fn of(game: &'a Game, id: SnapshotId) -> Self {
        let parent = game[id].parent().unwrap_or_default();
        let (before, after) = (Branch::at(parent), Branch::at(id));
        let mut known = Vec::new();
        if let Some(explanation) = saved_explanation(game, id) {
            known = vec![
                after.with(&explanation.refutation),
                before.with(&explanation.missed),
                before.with(&explanation.cure),
            ];
            for &better in game[parent].children().iter().filter(|&&other| other != id) {
                known.push(
                    before.with(&Vec::from_iter(game.onward(better).filter_map(|id| game[id].played()))),
                );
            }
        }
        Self { game, before, after, known }
    }

    pub(super) fn quotes_in(&self, text: &str, author: Author) -> Vec<Quote> {
        let words = words_of(text);
        let mut quotes: Vec<Quote> = Vec::new();
        let mut index = 0;
        while index < words.len() {
            let (earlier, rest) = words.split_at(index);
            let found = rest[0]
                .may_start_a_line(earlier.last(), author)
                .then(|| self.quote_at(earlier, rest, &quotes, author))
                .flatten();
            index += found.as_ref().map_or(1, |quote| quote.moves.len());
            quotes.extend(found);
        }
        // A sentence may give a line in pieces, or only its start. Each piece leads on through all of it.
        let lines = Vec::from_iter(self.known.iter().chain(quotes.iter().map(|quote| &quote.line)).cloned());
        for quote in quotes.iter_mut().filter(|quote| !quote.line.plays.is_empty()) {
            let longer = lines.iter().filter(|line| line.starts_with(&quote.line));
            quote.line = longer.max_by_key(|line| line.plays.len()).unwrap_or(&quote.line).clone();
        }
        quotes
    }

    /// Reads the line that `rest` starts with, from the place where most of it can be played.
    fn quote_at(&self, earlier: &[Word], rest: &[Word], quotes: &[Quote], author: Author) -> Option<Quote> {
        let readings = self.starts(earlier, &rest[0], quotes).into_iter().map(|start| {
            let plays = play_out(rest, start.end(self.game), author);
            let line = start.with(&plays);
            let is_known = self.known.iter().any(|known| known.starts_with(&line));
            (start, plays, is_known)
        });
        let is_numbered = rest[0].number.is_some();
        let (start, plays, _) = readings
            .filter(|(_, plays, _)| !plays.is_empty())
            .min_by_key(|(_, plays, is_known)| Reverse((plays.len(), *is_known && is_numbered)))?;
        if let ([], &[play]) = (&start.plays[..], &plays[..])
            && let Some(own) = self.game.child_with(start.from, play)
            && (self.game.backward(self.after.from).any(|id| id == own)
                || author == Author::Plyback && rest[0].text.ends_with('?'))
        {
            // It names a move that led here, or an error by its sign, so it points into the game itself.
            return Some(Quote { line: Branch::at(own), moves: vec![(rest[0].bytes.clone(), 0)] });
        }
        let places = rest.iter().map(|word| word.bytes.clone());
        let moves = places.zip(start.plays.len() + 1..).take(plays.len()).collect();
        Some(Quote { line: start.with(&plays), moves })
    }

    /// Where a line may start, the likeliest place first.
    fn starts(&self, earlier: &[Word], first: &Word, quotes: &[Quote]) -> Vec<Branch> {
        let sentence = earlier.rsplit(|word| word.ending.contains('.')).next().unwrap_or_default();
        let is_in_sentence =
            |quote: &&Quote| sentence.first().is_some_and(|word| word.bytes.start <= quote.moves[0].0.start);
        let last_quoted = quotes.last().filter(is_in_sentence).map(|quote| &quote.line);
        if sentence.last().is_some_and(|word| word.text == "meets") {
            // The reply comes straight after the move that the sentence is about, whatever that threatens.
            return Vec::from_iter(quotes.iter().find(is_in_sentence).map(|quote| quote.line.clone()));
        }
        let last_clause = sentence.rsplit(|word| word.text == "meets").next().unwrap_or_default();
        let mut starts = Vec::new();
        if let Some(threat) = last_clause.iter().find(|word| word.is_threat()) {
            let stood_before = threat.text == "threatening";
            let own = if stood_before { [&self.before, &self.after] } else { [&self.after, &self.before] };
            let can_pass = |start: &&Branch| start.end(self.game).passed().is_some();
            starts
                .extend(last_quoted.into_iter().chain(own).filter(can_pass).map(|at| at.with(&[Play::Null])));
        }
        let Some(number) = first.number else {
            starts.extend(last_quoted.into_iter().chain([&self.before, &self.after]).cloned());
            return starts;
        };
        // A line may go on from one that was quoted, or branch off it.
        for Quote { line, .. } in quotes.iter().rev() {
            let plies = number.plies_before() - self.game[line.from].position.move_number().plies_before();
            let shared = usize::try_from(plies).ok().and_then(|plies| line.plays.get(..plies));
            starts.extend(shared.map(|plays| Branch::at(line.from).with(plays)));
        }
        starts.push(self.after.clone());
        let mut own_line = self.game.backward(self.after.from).chain(self.game.onward(self.after.from));
        starts.extend(own_line.find(|&id| self.game[id].position.move_number() == number).map(Branch::at));
        starts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{pgn::testing::game, rules::Style};

    /// Each quote in a text about 3... Nf6, and the whole line that it leads through.
    fn quoted(text: &str, author: Author) -> Vec<String> {
        let game = game("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 *");
        let quotes = Subject::of(&game, game.end()).quotes_in(text, author);
        let told = |Quote { line, moves }: &Quote| {
            let written = &text[moves[0].0.start..moves[moves.len() - 1].0.end];
            let spelled = game[line.from].position.spell_line(&line.plays, Style::default());
            format!("{written} = {} > {spelled}", game.label(line.from, Style::default()))
        };
        quotes.iter().map(told).collect()
    }

    #[test]
    fn a_line_in_pieces_is_one_line() {
        let whole = "3. Bc4 > 3... g6 4. Qf3 Nf6 5. Ne2";
        assert_eq!(
            quoted("After 3... g6, 4. Qf3 eyes the pawn on f7 (4... Nf6 5. Ne2).", Author::Plyback),
            ["3... g6", "4. Qf3", "4... Nf6 5. Ne2"].map(|piece| format!("{piece} = {whole}"))
        );
    }

    #[test]
    fn moves_without_numbers_follow_each_other_in_a_sentence() {
        let whole = "3. Bc4 > 3... Nh6 4. d4 g6";
        assert_eq!(
            quoted("After Nh6, d4 is met by g6.", Author::Plyback),
            ["Nh6", "d4", "g6"].map(|piece| format!("{piece} = {whole}"))
        );
    }

    #[test]
    fn threats_cures_and_earlier_moves_are_found_and_squares_are_not() {
        let text =
            "White was threatening Qxf7#. The pawn on d6 is missed. Instead, g6 defends. So 2. Qh5 pays.";
        assert_eq!(
            quoted(text, Author::Plyback),
            ["Qxf7# = 3. Bc4 > 3... -- 4. Qxf7#", "g6 = 3. Bc4 > 3... g6", "2. Qh5 = 2. Qh5 > "]
        );
    }

    #[test]
    fn a_reply_that_the_better_move_meets_is_played_after_that_move() {
        let text = "Now 4. d4 attacks. Instead, 3... g6 threatens gxh5, and meets d4 with 4... exd4.";
        let whole = "3. Bc4 > 3... g6 4. d4 exd4";
        assert_eq!(
            quoted(text, Author::Plyback)[3..],
            ["d4", "4... exd4"].map(|piece| format!("{piece} = {whole}"))
        );
    }

    #[test]
    fn a_defence_that_fails_follows_the_move_that_it_answers() {
        let text = "Now 4. d4 attacks. Moving the knight with 4... Ng8 fails to 5. Qxf7#.";
        let whole = "3... Nf6 > 4. d4 Ng8 5. Qxf7#";
        assert_eq!(
            quoted(text, Author::Plyback),
            ["4. d4", "4... Ng8", "5. Qxf7#"].map(|piece| format!("{piece} = {whole}"))
        );
    }

    #[test]
    fn a_later_error_points_into_the_game() {
        let game = game("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 *");
        let subject = Subject::of(&game, game[game.end()].parent().unwrap());
        let quotes = subject.quotes_in("It goes together with 3... Nf6??", Author::Plyback);
        assert_eq!(quotes[0].line, Branch::at(game.end()));
    }

    #[test]
    fn a_persons_lines_count_in_any_spacing_and_their_plans_do_not() {
        let person = Author::Person(Language::German);
        assert_eq!(
            quoted("Qe7 kommt. 4.Dxf7#! Oder (3. ... De7 4.Sf3), 1858. 9. Ke2 … 99999999999. é.", person),
            ["4.Dxf7#! = 3... Nf6 > 4. Qxf7#", "3. ... De7 4.Sf3 = 3. Bc4 > 3... Qe7 4. Nf3"]
        );
    }
}
