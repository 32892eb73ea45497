//! A reviewed game as one line of JSON.

use serde_json::{Value, json};
use shakmaty::Color;

use crate::{
    cli::input::GameName,
    engine::EngineError,
    game::{Game, Score},
    review::{Judgement, Report, line_in_san},
    rules::Style,
};

pub(super) fn json_line(
    name: &GameName,
    game: &Game,
    judgements: &[Judgement],
    refusal: Option<&EngineError>,
) -> String {
    let report = Report::of_judgements(judgements);
    let moves: Vec<Value> = judgements
        .iter()
        .enumerate()
        .filter_map(|(ply, judgement)| judged_move(game, ply, judgement))
        .collect();
    let mut record = json!({
        "game": name.number,
        "white": report.side(game, Color::White),
        "black": report.side(game, Color::Black),
        "moves": moves,
    });
    if let Some(source) = &name.source {
        record["source"] = (**source).into();
    }
    if let Some(refusal) = refusal {
        record["error"] = refusal.to_string().into();
    }
    format!("{record}\n")
}

/// None for the start, and for a move without a score.
fn judged_move(game: &Game, ply: usize, judgement: &Judgement) -> Option<Value> {
    let id = judgement.id;
    let before = &game[game[id].parent()?].position;
    let score = judgement.score?;
    let centipawns = match score {
        Score::Centipawns(centipawns) => Some(centipawns),
        Score::Mate { .. } => None,
    };
    let mut record = json!({
        "ply": ply,
        "san": game.spell(id, Style::default()),
        "cp": centipawns,
        "mate": score.mate(),
        "best": judgement.best.map(|best| before.san(best)),
        "verdict": judgement.verdict,
    });
    let Some(explanation) = &judgement.explanation else { return Some(record) };
    if judgement.verdict.is_some() {
        record["why"] = json!(explanation.sentence);
        record["motifs"] = explanation.motifs.iter().map(|motif| motif.name()).collect();
        record["refutation"] = json!(line_in_san(&game[id].position, &explanation.refutation));
    } else {
        record["praise"] = json!(explanation.sentence);
    }
    if !explanation.missed.is_empty() {
        record["missed"] = json!(line_in_san(before, &explanation.missed));
    }
    if let Some(moment) = explanation.moment {
        record["moment"] = moment.name().into();
    }
    Some(record)
}
