//! A review's graph: White's chances after each half-move, with a dot on each error.

use shakmaty::Color;

use crate::{
    game::Game,
    review::{Report, win_percent},
};

/// The game's evaluations, if there are enough of them to tell its story.
pub(super) fn review_of(game: &Game) -> Option<Report> {
    const ENOUGH: usize = 10;
    let report = Report::of_notes(game);
    let scored = report.plies.iter().skip(1).filter(|ply| ply.score.is_some()).count();
    (scored >= ENOUGH || (scored > 1 && scored * 2 >= report.plies.len())).then_some(report)
}

/// It is one unit wide for each half-move and 100 high, and stretches to any shape.
pub(super) fn graph(review: &Report) -> String {
    let mut outline = String::new();
    let mut errors = String::new();
    for (x, ply) in review.plies.iter().enumerate() {
        let Some(score) = ply.score else { continue };
        let y = win_percent(score, Color::Black).round();
        outline += &format!("L{x} {y}");
        if let Some(verdict) = ply.verdict {
            errors += &format!("<path class=\"error {}\" d=\"M{x} {y}h0\"/>", verdict.name().to_lowercase());
        }
    }
    let Some(first) = review.plies.iter().position(|ply| ply.score.is_some()) else { return String::new() };
    let plies = review.plies.len() - 1;
    format!(
        "<svg class=\"graph\" viewBox=\"0 0 {plies} 100\" preserveAspectRatio=\"none\" role=\"img\" \
         aria-label=\"White's chances through the game\">\
         <path class=\"black\" d=\"M{first} 0{outline}V0Z\"/><path class=\"white\" d=\"M{first} 100{outline}V100Z\"/>\
         <path class=\"level\" d=\"M0 50H{plies}\"/><path class=\"cursor\"/>{errors}</svg>\n"
    )
}
