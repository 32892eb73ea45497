//! The layout for solving on a board. What it says to each move is worked out here, so it needs no engine.

use super::{
    diagram::Diagrams,
    heading::{exercise_heading, task},
    markup::{Escaped, Frame, data, paragraph},
    movetext::{Medium, movetext},
    prose::{move_codes, with_quotes},
    replay,
};
use crate::{
    export::{
        exercise::{Exercise, Outcome, Response},
        quotes::{Author, Branch, Subject},
    },
    game::{Game, SnapshotId},
    review::without_explanation,
    rules::{Play, Style},
};

pub(super) const FRAME: Frame = Frame {
    styles: &[include_str!("assets/screen.css"), include_str!("assets/quiz.css")],
    scripts: &[
        include_str!("assets/confirm.js"),
        include_str!("assets/score.js"),
        include_str!("assets/summary.js"),
        include_str!("assets/quiz.js"),
    ],
};

pub(super) fn opening(title: &str, score_keys: &[u32]) -> String {
    format!(
        "<div id=\"banner\"><h1>{}</h1><button id=\"score\" class=\"control\"></button></div>\n\
         <nav id=\"numbers\" class=\"control\" aria-label=\"Puzzles\"></nav>\n{}{}{}",
        Escaped(title),
        data("keys", &score_keys),
        include_str!("assets/summary.html"),
        replay::opening(include_str!("assets/quiz.html")),
    )
}

/// None if the exercise has no move to find.
pub(super) fn article(
    exercise: &Exercise,
    number: usize,
    style: Style,
    diagrams: &Diagrams,
) -> Option<String> {
    let game = &exercise.game;
    exercise.turns().next()?;
    let subject = Subject::of(game, game[SnapshotId::ROOT].next()?);
    let why = with_quotes(&exercise.lesson.why, &subject, Author::Plyback, style);
    let last_move = exercise.previous.as_ref().and_then(|(_, play)| play.squares());
    let last_move = last_move.iter().flat_map(|&(from, to)| from.into_iter().chain([to]));
    let responses = exercise.responses();
    Some(format!(
        "<article{} data-slot=\"{}\" data-plies=\"{}\" data-last-move=\"{}\">\n{}{}{}{}\
         <details><summary>Answer</summary>\n<p class=\"comment why\">{why}</p>\n{}{}</details>\n\
         <template class=\"responses\">\n{}</template>\n</article>\n",
        replay::attributes(game, exercise.solver()),
        exercise.score_slot,
        exercise.asked_plies,
        Vec::from_iter(last_move.map(|square| square.to_string())).join(" "),
        exercise_heading(exercise, number),
        diagrams.draw(game.start(), exercise.solver(), &[]),
        task(exercise, style),
        paragraph("source", &exercise.source()),
        movetext(game, style, Medium::Board, 2),
        paragraph("themes", &exercise.themes()),
        String::from_iter(responses.iter().map(|response| response_html(game, response, style))),
    ))
}

/// A wrong move of which there is nothing to say needs no markup.
fn response_html(game: &Game, response: &Response, style: Style) -> String {
    let Response { at, play, outcome, ref sentence, ref reply } = *response;
    let before = Branch::at(at);
    let subject = Subject { game, after: before.with(&[play]), before, known: Vec::new() };
    let written = game.child_with(at, play);
    let remark = written.map(|id| remark(game, at, id)).unwrap_or_default();
    // The author's own punishment comes before the engine's.
    let authors_reply = Vec::from_iter(written.and_then(|id| game[game[id].next()?].played()));
    let is_overruled = !authors_reply.is_empty() && authors_reply != *reply;
    let mut words = with_quotes(&remark, &subject, Author::Person(style.language), style);
    if !is_overruled {
        words += " ";
        words += &with_quotes(sentence, &subject, Author::Plyback, style);
    }
    let reply = if is_overruled { &authors_reply } else { reply };
    if outcome == Outcome::Wrong && words.trim().is_empty() && reply.is_empty() {
        return String::new();
    }
    // The pupil can step on through the line that the sentence starts to quote.
    let start = subject.after.with(reply);
    let mut quoted = subject.quotes_in(sentence, Author::Plyback).into_iter().map(|quote| quote.line);
    let line = quoted.find(|line| line.starts_with(&start)).unwrap_or(start);
    format!(
        "<p class=\"{}\" data-at=\"{}\" data-move=\"{}\" data-reply=\"{}\">{}</p>\n",
        outcome.into_str(),
        at.index(),
        move_codes(&[play]),
        move_codes(&line.plays[1..]),
        words.trim(),
    )
}

/// A person's comment on a side move, unless it names the square of the right one.
fn remark(game: &Game, at: SnapshotId, id: SnapshotId) -> String {
    let words = without_explanation(game[id].notes()).prose();
    let right = game[at].next().and_then(|right| game[right].played()).and_then(Play::as_move);
    let gives_it_away = right.is_some_and(|right| {
        words.contains(&right.to().to_string()) || (right.is_castle() && words.contains("O-O"))
    });
    if gives_it_away { String::new() } else { words }
}
