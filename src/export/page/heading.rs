//! What stands above a game or an exercise.

use shakmaty::Color;

use super::markup::{Escaped, paragraph};
use crate::{
    export::exercise::Exercise,
    game::Game,
    review::{Report, Side, win_percent},
    rules::{Play, Style, Variant, color_name},
    text::counted,
};

/// The players, the occasion and a review's figures and graph.
pub(super) fn game_heading(game: &Game) -> String {
    let review = review_of(game);
    let mut text =
        format!("<header>\n<h2>{} – {}</h2>\n", player(game, Color::White), player(game, Color::Black));
    text += &format!("<p class=\"facts\">{}</p>\n", facts(game));
    if let Some(review) = &review {
        for color in [Color::White, Color::Black] {
            text += &paragraph("figures", &figures(game, review, color));
        }
    }
    text += &paragraph("unread", game.unplayable.as_deref().unwrap_or_default());
    text + "</header>\n" + &review.as_ref().map(graph).unwrap_or_default()
}

fn player(game: &Game, color: Color) -> String {
    let rating = game.tags.rating(color).map(|rating| format!(" <small>{rating}</small>"));
    format!(
        "<span class=\"{color}\">{}{}</span>",
        Escaped(game.tags.player(color)),
        rating.unwrap_or_default()
    )
}

fn facts(game: &Game) -> String {
    let variant = game.start().variant();
    let occasion = game.tags.occasion();
    let annotator = game.tags.known("Annotator").map(|name| format!("Notes: {name}"));
    let facts = [
        ("title", game.tags.known("Title")),
        ("occasion", Some(occasion.as_str()).filter(|occasion| !occasion.is_empty())),
        ("variant", (variant != Variant::Standard).then(|| variant.into_str())),
        ("opening", game.tags.known("Opening")),
        ("annotator", annotator.as_deref()),
    ];
    let span = |(class, fact): (&str, Option<&str>)| {
        Some(format!("<span class=\"{class}\">{}</span>", Escaped(fact?)))
    };
    facts.into_iter().filter_map(span).collect::<Vec<_>>().join(" · ")
}

fn figures(game: &Game, review: &Report, color: Color) -> String {
    let Side { accuracy: Some(accuracy), mistakes, blunders, .. } = review.side(game, color) else {
        return String::new();
    };
    let extent = review.shortfall().map(|extent| format!(" ({extent})")).unwrap_or_default();
    let (mistakes, blunders) = (counted(mistakes, "mistake"), counted(blunders, "blunder"));
    format!("{}: {accuracy:.0}% accuracy, {mistakes}, {blunders}{extent}", color_name(color))
}

/// The game's evaluations, if there are enough of them to tell its story.
fn review_of(game: &Game) -> Option<Report> {
    const ENOUGH: usize = 10;
    let report = Report::of_notes(game);
    let scored = report.plies.iter().skip(1).filter(|ply| ply.score.is_some()).count();
    (scored >= ENOUGH || (scored > 1 && scored * 2 >= report.plies.len())).then_some(report)
}

/// White's chances after each half-move, with a dot on each error. It is one unit wide for
/// each half-move and 100 high, and stretches to any shape.
fn graph(review: &Report) -> String {
    let mut outline = String::new();
    let mut errors = String::new();
    for (x, ply) in review.plies.iter().enumerate() {
        let Some(score) = ply.score else { continue };
        let y = win_percent(score, Color::Black).round();
        outline += &format!("L{x} {y}");
        if let Some(verdict) = ply.verdict {
            errors +=
                &format!("<path class=\"error {}\" d=\"M{x} {y}h0\"/>", verdict.into_str().to_lowercase());
        }
    }
    let Some(first) = review.plies.iter().position(|ply| ply.score.is_some()) else { return String::new() };
    let plies = review.plies.len() - 1;
    format!(
        "<svg class=\"graph\" viewBox=\"0 0 {plies} 100\" preserveAspectRatio=\"none\" role=\"img\" data-plies=\"{plies}\" \
         aria-label=\"White's chances through the game\">\
         <path class=\"black\" d=\"M{first} 0{outline}V0Z\"/><path class=\"white\" d=\"M{first} 100{outline}V100Z\"/>\
         <path class=\"level\" d=\"M0 50H{plies}\"/><path class=\"cursor\"/>{errors}</svg>\n"
    )
}

/// An exercise's number, and who is to move.
pub(super) fn exercise_heading(exercise: &Exercise, number: usize) -> String {
    let solver = exercise.solver();
    format!(
        "<h2><span class=\"number\">{number}</span> <span class=\"turn {solver}\">{} to move</span></h2>\n",
        color_name(solver)
    )
}

/// The rules, unless they are those of chess, the last move, and what the pupil is asked to do.
pub(super) fn task(exercise: &Exercise, style: Style) -> String {
    let start = exercise.game.start();
    let mut sentences = Vec::new();
    if start.variant() != Variant::Standard {
        sentences.push(format!("{}.", start.variant().into_str()));
    }
    if let Some(checks) = start.checks_left(exercise.solver()) {
        sentences.push(format!("{} to go.", counted(checks as usize, "check")));
    }
    if let Some((position, play @ Play::Move(_))) = &exercise.previous {
        let is_named = exercise
            .task
            .as_ref()
            .is_some_and(|task| task.contains(&position.san(*play)) && task.contains(", after "));
        if !is_named {
            sentences.push(format!("Last move: {}.", position.spell_numbered(*play, style)));
        }
    }
    sentences.extend(exercise.task.clone());
    paragraph("task", &sentences.join(" ").replace("... ", "...\u{a0}"))
}
