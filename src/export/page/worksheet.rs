//! The layout for solving on paper: six exercises to a sheet, and the answers on sheets of their own.

use std::collections::HashMap;

use super::{
    diagram::Diagrams,
    heading::{exercise_heading, task},
    markup::{Escaped, Frame, paragraph},
    movetext::{Medium, movetext},
};
use crate::{
    export::exercise::{Exercise, Outcome},
    game::SnapshotId,
    rules::Style,
    text::listed,
};

pub(super) const FRAME: Frame =
    Frame { styles: &[include_str!("assets/paper.css"), include_str!("assets/worksheet.css")], scripts: &[] };
const ON_A_SHEET: usize = 6;

pub(super) fn sheets(exercises: &[Exercise], title: &str, style: Style, diagrams: &Diagrams) -> String {
    let title = Escaped(title);
    let numbered = Vec::from_iter(exercises.iter().zip(1..));
    let mut html = String::new();
    for sheet in numbered.chunks(ON_A_SHEET) {
        html += &format!(
            "<section class=\"sheet questions\">\n<header><h1>{title}</h1><p class=\"blank\">Name</p></header>\n\
             <div class=\"exercises\">\n{}</div>\n</section>\n",
            String::from_iter(
                sheet.iter().map(|&(exercise, number)| question(exercise, number, style, diagrams))
            ),
        );
    }
    // Browsers cannot be asked to start on the front of a leaf, so the back of the last one is filled.
    if exercises.len().div_ceil(ON_A_SHEET) % 2 == 1 {
        html += "<p class=\"spare\">This side is free for your working.</p>\n";
    }
    html + &format!(
        "<section class=\"sheet answers\">\n<header><h1>Answers</h1><p>{title}</p></header>\n<ol>\n{}</ol>\n</section>\n",
        String::from_iter(numbered.iter().map(|&(exercise, number)| answer(exercise, number, style))),
    )
}

fn question(exercise: &Exercise, number: usize, style: Style, diagrams: &Diagrams) -> String {
    format!(
        "<article>\n{}{}<div class=\"words\">\n{}{}</div>\n<div class=\"lines\"><hr><hr><hr><hr></div>\n</article>\n",
        exercise_heading(exercise, number),
        diagrams.draw(exercise.game.start(), exercise.solver(), &[]),
        task(exercise, style),
        paragraph("source", &exercise.source()),
    )
}

fn answer(exercise: &Exercise, number: usize, style: Style) -> String {
    let game = &exercise.game;
    let mut text = movetext(game, style, Medium::Paper(HashMap::new()), 0);
    if game[SnapshotId::ROOT].next().is_none() {
        text += &paragraph("themes", "No moves were given.");
    }
    text += &paragraph("why", &style.applied_to(&exercise.lesson.why));
    text += &paragraph("why", &equal_moves(exercise, style));
    text += &paragraph("themes", &exercise.themes());
    format!("<li><span class=\"number\">{number}</span><div>\n{text}</div></li>\n")
}

/// The other first moves that the quiz accepts, for whoever marks the sheet.
fn equal_moves(exercise: &Exercise, style: Style) -> String {
    let responses = exercise.responses().into_iter();
    let equal =
        responses.filter(|response| response.at == SnapshotId::ROOT && response.outcome == Outcome::Equal);
    let moves = Vec::from_iter(equal.map(|response| exercise.game.start().spell(response.play, style)));
    if moves.is_empty() { String::new() } else { format!("Also right: {}.", listed(&moves, "and")) }
}
