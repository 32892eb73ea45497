//! A reviewed game as one line of JSON.

use serde_json::{Value, json};
use shakmaty::Color;

use crate::{
    game::Game,
    library::Library,
    review::{Judgement, Report, ReviewedGame, judge, line_in_san},
    rules::Style,
};

pub(crate) fn to_json(ReviewedGame { at, game, findings }: &ReviewedGame, library: &Library) -> Value {
    let judgements = judge(game, findings.as_deref().unwrap_or_default());
    let report = Report::of_judgements(&judgements);
    let by_ply = judgements.iter().enumerate();
    let moves: Vec<Value> = by_ply.filter_map(|(ply, judgement)| judged_move(game, ply, judgement)).collect();
    let mut record = json!({
        "white": report.side(game, Color::White),
        "black": report.side(game, Color::Black),
        "moves": moves,
    });
    let story = super::story(game, findings.as_deref().unwrap_or_default(), Style::default());
    record["summary"] = json!(story.as_ref().map(|story| &story.summary));
    let moments = story.iter().flat_map(|story| &story.moments);
    record["moments"] = moments.map(|moment| json!({"ply": moment.ply, "text": moment.text})).collect();
    if let Err(refusal) = findings {
        record["error"] = refusal.to_string().into();
    }
    library.name_of(*at).added_to(record)
}

/// None for the start, and for a move without a score.
fn judged_move(game: &Game, ply: usize, judgement: &Judgement) -> Option<Value> {
    let id = judgement.id;
    let before = &game[game[id].parent()?].position;
    let score = judgement.score?;
    let mut record = json!({
        "ply": ply,
        "san": game.spell(id, Style::default()),
        "cp": score.centipawns(),
        "mate": score.mate(),
        "best": judgement.best.map(|best| before.san(best)),
        "verdict": judgement.verdict,
    });
    let Some(explanation) = &judgement.explanation else { return Some(record) };
    if judgement.verdict.is_some() {
        record["why"] = json!(explanation.sentence);
        record["cause"] = json!(explanation.cause.map(|cause| cause.into_str()));
        record["motifs"] = explanation.motifs.iter().map(|motif| motif.name()).collect();
        record["refutation"] = json!(line_in_san(&game[id].position, &explanation.refutation));
    } else {
        record["praise"] = json!(explanation.sentence);
    }
    if judgement.verdict.is_some() && !explanation.missed.is_empty() {
        record["missed"] = json!(line_in_san(before, &explanation.missed));
    }
    if !explanation.cure.is_empty() {
        record["cure"] = json!(line_in_san(before, &explanation.cure));
    }
    if let Some(moment) = explanation.moment {
        record["moment"] = moment.into_str().into();
    }
    Some(record)
}
