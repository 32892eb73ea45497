//! The turning points of a game: where the evaluation, the material or an annotator says so.

use shakmaty::Color;

use super::Board;
use crate::{
    picture::Scene,
    review::win_percent,
    rules::material_lead,
    viewer::{
        context::{Context, Done},
        dialogs::{Diagram, Overview},
        workspace::{MoveRef, OpenGame},
    },
};

/// How much happened at a half-move of the main line, in points of winning chances.
fn weight(open: &OpenGame, ply: usize) -> f64 {
    let game = open.game();
    let plies = &open.report().plies;
    let snapshot = &game[plies[ply].id];
    let mut weight = 0.0;
    if let (Some(before), Some(after)) = (plies[ply - 1].score, plies[ply].score) {
        weight += (win_percent(after, Color::White) - win_percent(before, Color::White)).abs();
    }
    if snapshot.played().and_then(|play| play.as_move()).is_some_and(|played| played.is_capture()) {
        // Material counts once the reply has been made.
        let lead = |ply: usize| material_lead(&game[plies[ply.min(plies.len() - 1)].id].position);
        weight += f64::from((lead(ply + 1) - lead(ply - 1)).abs()) * 2.0 + 1.0;
    }
    weight += match snapshot.notes().judgement() {
        Some(3 | 4) => 20.0,
        Some(_) => 10.0,
        None => 0.0,
    };
    if !snapshot.notes().prose().is_empty() {
        weight += 5.0;
    }
    weight
}

/// The half-moves to show, in order. The last one is always among them.
fn turning_points(open: &OpenGame) -> Vec<usize> {
    let last = open.report().plies.len() - 1;
    let weights: Vec<_> = (1..last).map(|ply| (ply, weight(open, ply))).collect();
    let mut chosen = vec![last];
    while chosen.len() < Overview::COLUMNS * Overview::ROWS {
        // Distance from the others counts too, so that the diagrams spread over the game.
        let gap = |ply: usize| chosen.iter().map(|&own| own.abs_diff(ply)).fold(ply, usize::min);
        let candidates = weights.iter().filter(|&&(ply, _)| gap(ply) > 0);
        let worths = candidates.map(|&(ply, weight)| (ply, (weight + 1.0) * (gap(ply) as f64).sqrt()));
        let Some((best, _)) = worths.max_by(|(_, ours), (_, theirs)| ours.total_cmp(theirs)) else { break };
        chosen.push(best);
    }
    chosen.sort_unstable();
    chosen
}

impl Board {
    pub(crate) fn overview(&mut self, context: &mut Context) -> Done {
        let open = self.open(context)?;
        let game = open.game();
        let mut diagrams = Vec::new();
        for ply in turning_points(open) {
            let judged = &open.report().plies[ply];
            let mut caption = game.label(judged.id, context.style()) + &game[judged.id].notes().symbols();
            if let Some(score) = judged.score.filter(|score| score.mate() != Some(0)) {
                caption += &format!(" {score}");
            }
            let scene = Scene::of_snapshot(game, judged.id, context.bottom(), context.settings.theme);
            diagrams.push(Diagram { at: MoveRef { game: self.game, snapshot: judged.id }, scene, caption });
        }
        context.open_dialog(Overview { diagrams, selected: 0 })
    }
}
