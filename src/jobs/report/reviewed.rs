//! Has the latest games reviewed, and keeps what a report needs of each review.

use shakmaty::{ByColor, Color};

use super::Played;
use crate::{
    engine::EngineError,
    game::{Edit, Game, Line, SnapshotId},
    order::OrderBy,
    review::{
        ErrorMotifs, Judgement, Report, Review, Verdict, annotate, judge, move_accuracy, points_lost,
        win_percent,
    },
    rules::{Play, color_name, material_lead},
    task::Task,
};

/// How many games a report reviews, unless it is told.
pub(crate) const LATEST_GAMES: usize = 100;
/// A side is winning with more Win% than this, and a lead of more than a pawn.
const WINNING_CHANCES: f64 = 66.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

#[derive(Clone, Debug)]
pub(super) struct JudgedMove {
    /// The ply that it leads to.
    pub(super) ply: usize,
    pub(super) mover: Color,
    pub(super) phase: Phase,
    /// From 0 to 1.
    pub(super) accuracy: f64,
    /// It is a mistake or a blunder.
    pub(super) is_error: bool,
    /// Empty unless it is an error.
    pub(super) motifs: ErrorMotifs,
}

#[derive(Clone, Debug)]
pub(super) struct Reviewed {
    /// Every half-move, in order.
    pub(super) moves: Vec<JudgedMove>,
    /// Each side's for the whole game, from 0 to 1.
    pub(super) accuracy: ByColor<Option<f64>>,
    /// The first ply at which each side was winning.
    pub(super) winning_from: ByColor<Option<usize>>,
}

impl Reviewed {
    /// None unless every position has a score.
    pub(super) fn of(game: &Game, judgements: &[Judgement]) -> Option<Self> {
        let scores = judgements.iter().map(|judgement| judgement.score).collect::<Option<Vec<_>>>()?;
        let line = Line::main(game);
        let phases = [(Phase::Endgame, line.endgame(game)), (Phase::Middlegame, line.middlegame(game))];
        let mut moves = Vec::new();
        for (ply, judgement) in judgements.iter().enumerate().skip(1) {
            let mover = !game[judgement.id].position.turn();
            let begun = phases.iter().find(|(_, first)| first.is_some_and(|first| first < ply));
            let is_error = judgement.verdict >= Some(Verdict::Mistake);
            moves.push(JudgedMove {
                ply,
                mover,
                phase: begun.map_or(Phase::Opening, |&(phase, _)| phase),
                accuracy: move_accuracy(points_lost(scores[ply - 1], scores[ply], mover)) / 100.0,
                is_error,
                motifs: if is_error { judgement.motifs(game) } else { ErrorMotifs::default() },
            });
        }
        let is_winning = |ply: usize, side: Color| {
            let lead = material_lead(&game[judgements[ply].id].position);
            win_percent(scores[ply], side) > WINNING_CHANCES && side.fold_wb(lead, -lead) > 1
        };
        let report = Report::of_judgements(judgements);
        Some(Self {
            moves,
            accuracy: ByColor::new_with(|side| Some(report.side(game, side).accuracy? / 100.0)),
            winning_from: ByColor::new_with(|side| (0..scores.len()).find(|&ply| is_winning(ply, side))),
        })
    }
}

impl Played {
    fn can_be_reviewed(&self) -> bool {
        self.start.as_chess().is_some() && self.plays.len() > 1 && !self.plays.contains(&Play::Null)
    }

    /// The moves alone, so that every game is judged on one scale, whatever notes it has.
    fn bare_game(&self) -> Game {
        let mut game = Game::new(self.start.clone());
        self.plays.iter().fold(SnapshotId::ROOT, |id, &play| game.append(id, play));
        game
    }

    /// The game as the player saw it, with its review if it has one.
    pub(super) fn replay(&self) -> Game {
        let mut game = self.bare_game();
        for (color, name) in [(self.color, &self.name), (!self.color, &self.opponent)] {
            game.tags.set(color_name(color), name);
        }
        let facts = [
            ("Date", self.date().map(|date| date.to_string())),
            ("Result", self.result.map(|result| result.to_string())),
            ("Event", Some(self.speed.clone())),
            ("Orientation", Some(self.color.to_string())),
        ];
        for (name, value) in facts {
            game.tags.set(name, value.as_deref().unwrap_or("?"));
        }
        annotate(&mut Edit::new(&mut game), &self.findings);
        game
    }
}

/// Reviews the latest `most` games of chess, the newest first. After a stop or a failure, those
/// that were finished keep their reviews.
pub(super) fn review_latest(
    review: &Review,
    games: &mut [Played],
    most: usize,
    task: &Task,
) -> Result<(), EngineError> {
    let mut chosen: Vec<_> = games.iter_mut().filter(|game| game.can_be_reviewed()).collect();
    chosen.order_by_key(|game| game.began);
    chosen.reverse();
    chosen.truncate(most);
    let mut reviews = Vec::new();
    let mut bare_games = chosen.iter().map(|game| (game.at.game, game.bare_game()));
    let outcome = review.run(&mut bare_games, task, &mut |reviewed| {
        reviews.push(match reviewed.findings {
            Ok(findings) => (Reviewed::of(&reviewed.game, &judge(&reviewed.game, &findings)), findings),
            Err(refusal) => {
                task.error(format!("a game was not reviewed: {refusal}"));
                (None, Vec::new())
            }
        });
    });
    for (game, reviewed) in chosen.into_iter().zip(reviews) {
        (game.review, game.findings) = reviewed;
    }
    outcome.map(drop)
}
