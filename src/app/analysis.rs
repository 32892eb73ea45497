//! The one engine of the viewer: what it should think about now, and what becomes of its answers.

use std::{collections::HashMap, time::Duration};

use super::{App, Effect, Outcome, Panel, Screen, Thought, capitalised};
use crate::{
    engine::{Analysis, EngineChoice, EngineError, Level, Limit, Question},
    game::{BranchAs, Score, SnapshotId},
    review::Verdict,
    rules::{Play, Position, Variant},
};

/// Enough to judge a move, and quick enough to wait for.
const GLANCE: Limit = Limit { depth: Some(16), nodes: None, time: Some(Duration::from_millis(500)) };
const LIVE: Limit = Limit { depth: Some(36), nodes: None, time: None };
const MOVE_PAUSE: Duration = Duration::from_millis(350);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Job {
    Move(SnapshotId),
    Glance(SnapshotId),
    Live(SnapshotId),
    Threat(SnapshotId),
    /// A position that is not in the tree: the one after a guess.
    Trial(Box<Position>),
}

#[derive(Default)]
pub(crate) struct Analyst {
    pub(crate) is_on: bool,
    pub(crate) shows_threat: bool,
    /// As the engine calls itself, once it has started.
    pub(crate) name: Option<String>,
    /// The line on the board, frozen, and how many of its moves are played.
    pub(crate) preview: Option<(Vec<Play>, usize)>,
    preview_at: SnapshotId,
    /// The lines as they were when the user began to choose among them.
    on_offer: Option<Analysis>,
    /// The engine does not move until it is told to.
    pub(super) is_held: bool,
    /// The snapshot that play has reached.
    pub(super) live_at: Option<SnapshotId>,
    pub(super) last_played_score: Option<Score>,
    pub(crate) hint_at: Option<SnapshotId>,
    /// The move that the user last tried.
    tried: Option<SnapshotId>,
    threats: HashMap<SnapshotId, Analysis>,
    /// What the engine was last given, with the study's identity.
    job: Option<(u64, Job)>,
    generation: u64,
}

impl Analyst {
    pub(super) fn leave_game(&mut self) {
        let Self { is_on, shows_threat, generation, .. } = *self;
        *self = Self {
            is_on,
            shows_threat,
            generation,
            name: self.name.take(),
            job: self.job.take(),
            ..Self::default()
        };
    }

    pub(super) fn begin_play(&mut self, at: SnapshotId) {
        (self.is_on, self.shows_threat, self.is_held, self.live_at) = (false, false, false, Some(at));
    }

    pub(super) fn moved_to(&mut self, id: SnapshotId) {
        (self.tried, self.live_at, self.is_held) = (Some(id), Some(id), false);
    }

    /// After a change of engine or of its lines.
    pub(super) fn restart(&mut self) {
        self.threats.clear();
        self.on_offer = None;
        (self.name, self.job) = (None, self.job.take().map(|(_, job)| (u64::MAX, job)));
    }

    pub(crate) fn is_moving(&self) -> bool {
        matches!(self.job, Some((_, Job::Move(_))))
    }

    /// Whether an answer that the user waits for is still to come.
    pub(crate) fn is_awaited(&self) -> bool {
        matches!(self.job, Some((_, Job::Move(_) | Job::Glance(_) | Job::Trial(_) | Job::Threat(_))))
    }
}

impl App {
    fn wanted_job(&self) -> Option<Job> {
        let (study, analyst, here) = (&self.study, &self.analyst, self.study.cursor());
        if self.screen != Screen::Board || study.game.unplayable.is_some() {
            return None;
        }
        let glance = |id: SnapshotId| (!study.evaluations.contains_key(&id)).then_some(Job::Glance(id));
        if let Some(training) = &self.training {
            return training.job(study).or_else(|| analyst.hint_at.and_then(glance));
        }
        if self.is_engines_turn() && !analyst.is_held {
            return Some(Job::Move(here));
        }
        let wants_threat = analyst.shows_threat
            && !analyst.threats.contains_key(&here)
            && study.position().passed().is_some();
        let before_try = study.game[here].parent().filter(|_| analyst.is_on && analyst.tried == Some(here));
        (analyst.hint_at.filter(|&id| id == here).and_then(glance))
            .or(wants_threat.then_some(Job::Threat(here)))
            .or(before_try.and_then(glance))
            .or(analyst.is_on.then_some(Job::Live(here)))
    }

    pub(super) fn keep_thinking(&mut self) {
        // A line is legal only in the position that it was found in.
        if self.analyst.preview_at != self.study.cursor() {
            self.analyst.preview = None;
            self.focus.take_if(|(panel, _)| *panel == Panel::Engine);
        }
        if self.focus.is_none_or(|(panel, _)| panel != Panel::Engine) {
            self.analyst.on_offer = None;
        }
        let wanted = self.wanted_job().map(|job| (self.study.identity, job));
        if wanted == self.analyst.job {
            return;
        }
        self.analyst.generation += 1;
        let (game, lines) = (&self.study.game, self.settings.engine_lines as usize);
        let thought = wanted.as_ref().map(|(_, job)| {
            let question = match job {
                Job::Move(id) => self.level().question(game, *id),
                Job::Glance(id) => Question::at(game, *id, GLANCE, 1),
                Job::Live(id) => Question::at(game, *id, LIVE, lines),
                Job::Threat(id) => Question::about(&game[*id].position.after(Play::Null), GLANCE, 1),
                Job::Trial(position) => Question::about(position, GLANCE, 1),
            };
            let engine = EngineChoice::new(&self.settings).for_variant(game.start().variant());
            let pause = if matches!(job, Job::Move(_)) { MOVE_PAUSE } else { Duration::ZERO };
            Thought { generation: self.analyst.generation, engine, question, pause }
        });
        self.analyst.job = wanted;
        self.effects.push(Effect::Think(thought.map(Box::new)));
    }

    fn level(&self) -> Level {
        Level::new(self.study.seats.map_or(Level::MOST, |seats| seats.level))
    }

    fn current_job(&self, generation: u64) -> Option<Job> {
        self.analyst
            .job
            .as_ref()
            .filter(|_| generation == self.analyst.generation)
            .map(|(_, job)| job.clone())
    }

    /// Takes the engine's word so far, or with `is_final` its last.
    pub(crate) fn engine_said(&mut self, generation: u64, name: String, analysis: Analysis, is_final: bool) {
        let Some(job) = self.current_job(generation) else { return };
        self.analyst.name = Some(name);
        match job {
            Job::Live(id) => {
                // A fresh search replaces a deep answer only once it has caught up.
                let known = self.study.evaluations.get(&id);
                if known.is_none_or(|known| {
                    analysis.depth >= known.depth || analysis.lines.len() > known.lines.len()
                }) {
                    self.study.evaluations.insert(id, analysis);
                }
            }
            _ if !is_final => {}
            Job::Glance(id) => _ = self.study.evaluations.insert(id, analysis),
            Job::Threat(id) => _ = self.analyst.threats.insert(id, analysis),
            Job::Trial(_) => self.trial_judged(&analysis),
            Job::Move(_) => {
                self.analyst.last_played_score = analysis.score();
                let typed = std::mem::take(&mut self.entry.text);
                match self.level().choose(&self.study.position().clone(), &analysis, &mut self.chance) {
                    Some(play) => self.attempt(|app| app.play_move(play)),
                    None => self.analyst.is_held = true,
                }
                self.entry.text = typed;
            }
        }
        self.settle_training();
    }

    pub(crate) fn engine_failed(&mut self, generation: u64, error: &EngineError) {
        if self.current_job(generation).is_some() {
            (self.analyst.is_on, self.analyst.shows_threat, self.analyst.is_held) = (false, false, true);
            (self.analyst.hint_at, self.training) = (None, None);
            self.set_focus(self.focus.filter(|&(panel, _)| panel != Panel::Engine));
            self.warn(capitalised(error));
        }
    }

    pub(super) fn toggle_analysis(&mut self) -> Outcome {
        self.analyst.is_on ^= true;
        self.set_focus(self.focus.filter(|&(panel, _)| panel != Panel::Engine));
        let is_passed_over = EngineChoice::new(&self.settings).is_passed_over(Variant::Dobutsu);
        if self.analyst.is_on && is_passed_over && self.study.position().variant() == Variant::Dobutsu {
            self.say("Outside engines play chess only, so the built-in one analyses Dōbutsu");
        }
        Ok(())
    }

    pub(super) fn toggle_threat(&mut self) -> Outcome {
        self.analyst.shows_threat ^= true;
        Ok(())
    }

    pub(super) fn hint(&mut self) -> Outcome {
        if self.study.position().legal_moves().is_empty() {
            return Err("There is no move to play".into());
        }
        self.analyst.hint_at = Some(self.study.cursor());
        Ok(())
    }

    /// The evaluation of the cursor's position, if analysis is on.
    pub(crate) fn engine_lines(&self) -> Option<&Analysis> {
        let on_offer =
            self.analyst.on_offer.as_ref().filter(|_| self.analyst.preview_at == self.study.cursor());
        on_offer
            .or(self.study.evaluations.get(&self.study.cursor()))
            .filter(|_| self.analyst.is_on && self.training.is_none())
    }

    pub(crate) fn threat(&self) -> Option<&Analysis> {
        self.analyst.threats.get(&self.study.cursor()).filter(|_| self.analyst.shows_threat)
    }

    pub(crate) fn hinted_move(&self) -> Option<Play> {
        self.study.evaluations.get(&self.analyst.hint_at.filter(|&id| id == self.study.cursor())?)?.best()
    }

    /// The engine's word on the move just tried, and how bad it is.
    pub(crate) fn tried_verdict(&self) -> Option<(String, Option<Verdict>)> {
        let (game, here) = (&self.study.game, self.study.cursor());
        let (parent, play) = game[here].origin.filter(|_| self.analyst.tried == Some(here))?;
        let (before, after) = (self.study.evaluations.get(&parent)?, self.engine_lines()?);
        let (tried, best) = (game.spell(here, self.style()), before.best()?);
        let verdict = Verdict::of(before.score()?, after.score()?, game[parent].position.turn())
            .filter(|_| best != play);
        let better = game[parent].position.spell(best, self.style());
        Some(match verdict {
            Some(verdict) => {
                (format!("{tried}: {}. {better} is better", verdict.name().to_lowercase()), Some(verdict))
            }
            None if best == play => (format!("{tried} is the best move"), None),
            None => (format!("{tried} is a good move; the best is {better}"), None),
        })
    }

    pub(super) fn preview_engine_line(&mut self) {
        let row = self.focus.filter(|&(panel, _)| panel == Panel::Engine).map(|(_, row)| row);
        self.analyst.on_offer = row.and(self.engine_lines().cloned());
        self.analyst.preview_at = self.study.cursor();
        self.analyst.preview =
            row.and_then(|row| Some((self.engine_lines()?.lines.get(row)?.plays.clone(), 0)));
    }

    pub(super) fn step_preview(&mut self, forward: bool) {
        if self.analyst.preview.is_none() {
            self.preview_engine_line();
        }
        if let Some((plays, shown)) = &mut self.analyst.preview {
            *shown = shown.saturating_add_signed(if forward { 1 } else { -1 }).min(plays.len());
        }
    }

    /// Adds the line as far as it was previewed, or whole.
    pub(super) fn add_previewed_line(&mut self) -> Outcome {
        let (mut plays, shown) = self
            .analyst
            .preview
            .take()
            .filter(|(plays, _)| !plays.is_empty())
            .ok_or("The engine has no line yet")?;
        plays.truncate(if shown > 0 { shown } else { 10 });
        let from = self.study.cursor();
        let added = self.study.edit(|edit| edit.branch(from, &plays, BranchAs::Analysis));
        self.study.line.set_ply(self.study.line.ply() - plays.len() + shown);
        self.arrived()?;
        self.said(if added { "The line is added; Right plays it" } else { "The game has that line already" })
    }
}
