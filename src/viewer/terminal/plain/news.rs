//! What has been said already, so that only news is read out.

use super::words;
use crate::{
    game::SnapshotId,
    library::GameRef,
    viewer::{
        board::BoardView,
        command::Command,
        view::{Body, View},
        workspace::Revision,
    },
};

/// What was last read out as a whole.
#[derive(PartialEq)]
enum Topic {
    Start,
    List { scope: Option<String>, typed: String },
    Board(Option<GameRef>),
}

/// All that the words about a move depend on.
#[derive(Clone, PartialEq)]
struct Standing {
    revision: Revision,
    cursor: SnapshotId,
    next: Option<SnapshotId>,
    excursion: Option<String>,
}

impl Standing {
    fn of(board: &BoardView) -> Self {
        Self {
            revision: board.open.revision(),
            cursor: board.open.cursor(),
            next: board.open.line.next(),
            excursion: board.excursion.as_ref().map(|excursion| excursion.moves.clone()),
        }
    }
}

#[derive(Default)]
pub(super) struct Told {
    topic: Option<Topic>,
    place: Option<Standing>,
    has_told_hint: bool,
    was_reviewing: bool,
    /// The last words about the quiz.
    feedback: String,
    question: String,
}

#[derive(Default)]
pub(super) struct News {
    pub(super) lines: Vec<String>,
    /// A panel speaks once, and is then closed.
    pub(super) panels_to_close: Vec<Command>,
}

/// Adds words, unless they are the ones that were said last.
fn say_if_new(news: &mut News, said: &mut String, words: String) {
    if words != *said && !words.is_empty() {
        news.lines.push(words.clone());
    }
    *said = words;
}

impl Told {
    pub(super) fn forget_list(&mut self) {
        self.topic.take_if(|topic| matches!(topic, Topic::List { .. }));
    }

    pub(super) fn forget_hint(&mut self) {
        self.has_told_hint = false;
    }

    /// Whether the board has moved on since it was last read out.
    pub(super) fn has_news(&self, view: &View) -> bool {
        let Body::Board(board) = &view.body else { return false };
        board.review.is_none() && board.question.is_none() && self.place != Some(Standing::of(board))
    }

    fn board_news(&mut self, board: &BoardView, view: &View, news: &mut News) {
        if self.topic.replace(Topic::Board(board.identity)) != Some(Topic::Board(board.identity)) {
            news.lines.extend(board.identity.map(|_| words::about_game(board)));
            self.place = None;
        }
        if board.question.as_ref().is_some_and(|question| question.is_judging) {
            self.feedback.clear();
            self.question.clear();
            return;
        }
        let has_moved = self.place.replace(Standing::of(board)) != self.place;
        if has_moved {
            self.feedback.clear();
            self.question.clear();
        }
        say_if_new(
            news,
            &mut self.feedback,
            board.question.as_ref().map(words::about_feedback).unwrap_or_default(),
        );
        if has_moved {
            news.lines.push(match &board.question {
                Some(question) if question.starts_afresh => words::about_card(board, view.settings.style),
                _ => words::about_move(board),
            });
            self.has_told_hint = false;
        }
        if !self.has_told_hint
            && let Some(hint) = board.hint
        {
            news.lines.push(words::about_hint(board, hint));
            self.has_told_hint = true;
        }
        for (panel, beside) in view.panels.iter().flat_map(|open| open.beside(board)) {
            if let Some(words) = panel.words(beside) {
                news.lines.push(words);
                news.panels_to_close.push(panel.command().command);
            }
        }
        if std::mem::replace(&mut self.was_reviewing, board.review.is_some()) && board.review.is_none() {
            news.lines.extend(words::about_figures(board));
        }
        let question = board.question.as_ref().map(|question| words::about_question(question, view.keymap));
        say_if_new(news, &mut self.question, question.unwrap_or_default());
    }

    pub(super) fn news(&mut self, view: &View) -> News {
        let mut news = News::default();
        match &view.body {
            Body::Start(_) if self.topic != Some(Topic::Start) => {
                self.topic = Some(Topic::Start);
                news.lines.push(words::about_start(view.due));
            }
            Body::List(list) if !list.listing.is_searching() => {
                let shown =
                    Topic::List { scope: list.listing.scope(), typed: list.listing.typed.value().into() };
                if self.topic.as_ref() != Some(&shown) {
                    self.topic = Some(shown);
                    news.lines.push(words::about_list(list));
                }
            }
            Body::Board(board) => self.board_news(board, view, &mut news),
            _ => {}
        }
        news.lines.extend(view.message.map(|message| message.text.clone()));
        news
    }
}
