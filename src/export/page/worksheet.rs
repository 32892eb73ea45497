//! The layout for solving on paper: six exercises to a sheet, and the answers on sheets of their own.

use std::collections::HashMap;

use super::{
    diagram::Diagrams,
    heading::{exercise_heading, task},
    markup::{Escaped, Frame, paragraph},
    movetext::{Medium, movetext},
};
use crate::{export::exercise::Exercise, game::SnapshotId, rules::Style};

pub(super) const FRAME: Frame = Frame {
    styles: &[include_str!("assets/paper.css"), include_str!("assets/worksheet.css")],
    scripts: &[],
    opening: |_| String::new(),
    closing: |title, answers| {
        format!(
            "{END_OF_SHEET}<section class=\"sheet answers\">\n<header><h1>Answers</h1><p>{title}</p></header>\n\
             <ol>\n{answers}</ol>\n</section>\n"
        )
    },
};
const ON_A_SHEET: usize = 6;
const END_OF_SHEET: &str = "</div>\n</section>\n";

/// One exercise, which starts a new sheet if the last is full. Numbers count from 1.
pub(super) fn question(exercise: &Exercise, number: usize, title: &str, diagrams: &Diagrams) -> String {
    let mut text = String::new();
    if number % ON_A_SHEET == 1 {
        if number > 1 {
            text += END_OF_SHEET;
        }
        text += &format!(
            "<section class=\"sheet questions\">\n<header><h1>{}</h1><p class=\"blank\">Name</p></header>\n\
             <div class=\"exercises\">\n",
            Escaped(title)
        );
    }
    text + &format!(
        "<article>\n{}{}<div class=\"words\">\n{}{}</div>\n<div class=\"lines\"><hr><hr><hr><hr></div>\n</article>\n",
        exercise_heading(exercise, number),
        diagrams.draw(exercise.game.start(), exercise.solver(), &[]),
        task(exercise),
        paragraph("source", &exercise.source()),
    )
}

pub(super) fn answer(exercise: &Exercise, number: usize, style: Style) -> String {
    let game = &exercise.game;
    let mut text = movetext(game, style, Medium::Paper(HashMap::new()), 0);
    if game[SnapshotId::ROOT].next().is_none() {
        text += &paragraph("themes", "No moves were given.");
    }
    text += &paragraph("themes", &exercise.themes());
    format!("<li><span class=\"number\">{number}</span><div>\n{text}</div></li>\n")
}
