//! A review running beside the viewer, and the way through its errors.

use std::collections::BTreeMap;

use shakmaty::Color;

use super::{App, Effect, Outcome, ReviewJob, Study, capitalised};
use crate::{
    engine::{EngineChoice, EngineError},
    game::Game,
    review::{Findings, annotate},
    store::Slot,
};

#[derive(Default)]
pub(crate) struct Reviewing {
    /// Positions done and in all, of the game in hand, while a review runs.
    pub(crate) progress: Option<(usize, usize)>,
    /// Games done and in all.
    pub(crate) games: (usize, usize),
    /// The side whose mistakes to go through afterwards.
    pub(super) then_learn: Option<Color>,
    was_stopped: bool,
    /// The studies that were open at the start, and the document's epoch then.
    identities: BTreeMap<Slot, u64>,
    epoch: u64,
    generation: u64,
}

impl Reviewing {
    pub(super) fn forget(&mut self) {
        *self = Self { generation: self.generation + 1, ..Self::default() };
    }
}

impl App {
    pub(super) fn review(&mut self, scope: &str) -> Outcome {
        if self.reviewing.progress.is_some() {
            self.stop_review();
            return Ok(());
        }
        let whole_file = match scope {
            "all" => true,
            "" if self.study.game.end() == crate::game::SnapshotId::ROOT => {
                return Err("There are no moves to review".into());
            }
            "" => false,
            _ => return Err("Type :review for this game, or :review all".into()),
        };
        self.reviewing.forget();
        let current = self.document.slot;
        let chosen = self.studies().filter(|(slot, _)| whole_file || *slot == current);
        let (mut games, identities): (BTreeMap<_, _>, _) =
            chosen.map(|(slot, study)| ((slot, Some(study.game.clone())), (slot, study.identity))).unzip();
        games.extend(self.document.removed.iter().map(|&slot| (slot, None)).filter(|_| whole_file));
        let total = if whole_file { self.document.len() - self.document.removed.len() } else { 1 };
        let generation = self.reviewing.generation;
        self.reviewing = Reviewing {
            progress: Some((0, 1)),
            games: (0, total),
            identities,
            epoch: self.document.epoch,
            generation,
            ..Reviewing::default()
        };
        let (engine, nodes) = (EngineChoice::new(&self.settings), self.settings.review_nodes);
        self.ask_for(Effect::Review(ReviewJob { generation, engine, nodes, games, whole_file }))
    }

    pub(super) fn stop_review(&mut self) {
        self.reviewing.was_stopped = true;
        self.effects.push(Effect::StopReview);
    }

    pub(crate) fn review_advanced(&mut self, generation: u64, done: usize, all: usize) {
        if generation == self.reviewing.generation {
            self.reviewing.progress = Some((done, all));
        }
    }

    /// Writes one game's review into it, as far as its moves are still the ones reviewed.
    pub(crate) fn game_reviewed(
        &mut self,
        generation: u64,
        slot: Slot,
        game: Game,
        findings: Result<Findings, EngineError>,
    ) {
        if generation != self.reviewing.generation {
            return;
        }
        self.reviewing.games.0 += 1;
        let mut findings = match findings {
            Ok(findings) => findings,
            Err(refusal) if let (Slot::Stored(index), 2..) = (slot, self.reviewing.games.1) => {
                return self.warn(format!("Game {} was passed over: {refusal}", index + 1));
            }
            Err(refusal) => return self.warn(capitalised(refusal)),
        };
        let identity = self.reviewing.identities.get(&slot).copied();
        let moved_to =
            self.studies().find(|(_, study)| Some(study.identity) == identity).map(|(slot, _)| slot);
        let Some(slot) = moved_to.or((self.reviewing.epoch == self.document.epoch).then_some(slot)) else {
            return;
        };
        let reviewed: Vec<_> = game.main_line().map(|id| game[id].position.key()).collect();
        if self.study_at(slot).is_none() {
            self.document.shelf.insert(slot, Study::from(game));
        }
        let Some((_, study)) = self.studies().find(|(own, _)| *own == slot) else { return };
        let ids = study
            .game
            .main_line()
            .zip(reviewed)
            .map_while(|(id, key)| (study.game[id].position.key() == key).then_some(id));
        let ids: Vec<_> = ids.collect();
        findings.truncate(ids.len());
        let here = study.cursor();
        study.edit(|edit| {
            annotate(edit, &findings);
            here
        });
        for (id, analysis) in ids.into_iter().zip(findings).filter_map(|(id, analysis)| Some((id, analysis?)))
        {
            study.evaluations.entry(id).or_insert(analysis);
        }
    }

    pub(crate) fn review_ended(&mut self, generation: u64, outcome: Result<String, EngineError>) {
        if generation != self.reviewing.generation {
            return;
        }
        self.reviewing.progress = None;
        match outcome {
            Err(failure) => self.warn(format!("The review stopped: {failure}")),
            Ok(_) if self.reviewing.was_stopped => self.say("The review is stopped; what was done is kept"),
            Ok(_) if self.message.as_ref().is_some_and(|message| message.is_error) => {}
            Ok(_) if let Some(side) = self.reviewing.then_learn => {
                self.attempt(|app| app.start_learning(side))
            }
            Ok(engine) => {
                let [next, previous] = ["next-error", "previous-error"].map(|name| self.keymap.hint(name));
                self.say(format!(
                    "Reviewed with {engine}: {previous} and {next} go through the errors, :learn retries them"
                ));
            }
        }
    }

    pub(super) fn go_to_error(&mut self, forward: bool) -> Outcome {
        let (report, ply) = (self.study.report(), self.study.line.ply());
        if !report.has_scores() {
            return Err(format!("Review the game first: {} does that", self.keymap.hint("review")));
        }
        let mut errors = report.plies.iter().enumerate().filter(|(_, judged)| judged.verdict.is_some());
        let found =
            if forward { errors.find(|&(at, _)| at > ply) } else { errors.rfind(|&(at, _)| at < ply) };
        let id = found.ok_or(if forward { "No error comes later" } else { "No error comes earlier" })?.1.id;
        self.jump(id)?;
        self.study.line = crate::game::Line::through(&self.study.game, id);
        Ok(())
    }
}
