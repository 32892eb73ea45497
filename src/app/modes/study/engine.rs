//! Live analysis and the opponent's threat.

use super::Study;
use crate::{
    app::{
        Context, Done, Panel,
        board::{Excursion, Purpose},
        thinking::Task,
        view::{EngineLine, EngineView, Remark, Threat, Tone},
    },
    engine::{Analysis, EngineChoice, TableResult, is_exact},
    game::{Brush, Mark},
    picture::Scene,
    rules::{Position, Style, Variant},
    workspace::OpenGame,
};

/// More moves than any row holds.
const LINE_PLIES: usize = 20;

/// Every legal move, grouped by what it leads to for the side that makes it.
pub(super) fn results(position: &Position, exact: &Analysis, style: Style) -> Vec<Remark> {
    let mut groups = Vec::new();
    for (result, name, tone) in [
        (TableResult::Win, "Win", Tone::Good),
        (TableResult::CursedWin, "Draw, by the fifty-move rule", Tone::Reason),
        (TableResult::Draw, "Draw", Tone::Reason),
        (TableResult::BlessedLoss, "Saved by the fifty-move rule", Tone::Reason),
        (TableResult::Loss, "Loss", Tone::Bad),
    ] {
        let lines =
            exact.lines.iter().filter(|line| TableResult::of_score(line.score, position.turn()) == result);
        let moves: Vec<_> =
            lines.filter_map(|line| Some(position.spell(*line.plays.first()?, style))).collect();
        if !moves.is_empty() {
            groups.push(Remark::new(format!("{name}: {}", moves.join(" ")), tone));
        }
    }
    groups
}

impl Study {
    pub(in crate::app) fn toggle_engine(&mut self, context: &mut Context) -> Done {
        context.desk.shows_engine = !context.desk.shows_engine;
        self.unfocus(context, Panel::Engine);
        let is_dobutsu = self.board.open(context)?.position().variant() == Variant::Dobutsu;
        if context.desk.shows_engine
            && is_dobutsu
            && EngineChoice::new(&context.settings).is_passed_over(Variant::Dobutsu)
        {
            context.say("Outside engines play chess only, so the built-in one analyses Dōbutsu");
        }
        Ok(())
    }

    pub(in crate::app) fn toggle_threat(&mut self, context: &mut Context) -> Done {
        context.desk.shows_threat = !context.desk.shows_threat;
        Ok(())
    }

    pub(in crate::app::modes) fn do_without_engine(&mut self, context: &mut Context) {
        context.desk.shows_engine = false;
        context.desk.shows_threat = false;
        self.moments = None;
        self.why_at = None;
        self.unfocus(context, Panel::Engine);
    }

    pub(super) fn threat_task(&self, context: &Context, open: &OpenGame) -> Option<Task> {
        let here = open.cursor();
        let is_missing = context.desk.shows_threat && !self.threats.contains_key(&here);
        (is_missing && open.position().passed().is_some()).then_some(Task::Threat(here))
    }

    /// What somebody waits for comes before live analysis, which never ends.
    pub(in crate::app::modes) fn task(&self, context: &Context, open: &OpenGame) -> Option<Task> {
        let here = open.cursor();
        if let Some(hint) = self.board.hint_task(open) {
            return Some(hint);
        }
        if let Some(task) = self.threat_task(context, open).or_else(|| self.why_task(open)) {
            return Some(task);
        }
        if let Some(moment) = self.moments.as_ref().and_then(|moments| moments.task(open)) {
            return Some(moment);
        }
        if !context.desk.shows_engine {
            return None;
        }
        // A tried move is judged against the position before it.
        match open.game()[here].parent() {
            Some(before) if self.tried == Some(here) && !open.evaluations.contains_key(&before) => {
                Some(Task::Glance(before))
            }
            _ => Some(Task::Live(here)),
        }
    }

    pub(in crate::app::modes) fn hear(
        &mut self,
        context: &mut Context,
        task: Task,
        analysis: Analysis,
    ) -> Done {
        match task {
            Task::Live(id) => {
                // A fresh search replaces a deep answer only once it has caught up.
                let evaluations = &mut context.workspace.look_at(self.board.game)?.evaluations;
                let has_caught_up = |known: &Analysis| {
                    analysis.depth >= known.depth || analysis.lines.len() > known.lines.len()
                };
                if evaluations.get(&id).is_none_or(has_caught_up) {
                    evaluations.insert(id, analysis);
                }
            }
            Task::Threat(id) => _ = self.threats.insert(id, analysis),
            Task::Skim(position) if let Some(moments) = &mut self.moments => {
                moments.hear(*position, analysis)
            }
            _ => {}
        }
        Ok(())
    }

    /// The evaluation of the cursor's position, if analysis is on.
    pub(super) fn engine_lines<'a>(&'a self, context: &'a Context) -> Option<&'a Analysis> {
        let open = self.board.open(context).ok().filter(|_| context.desk.shows_engine)?;
        self.frozen_lines.as_ref().or(open.evaluations.get(&open.cursor()))
    }

    /// The lines hold still from now on, so that the one being looked at stays where it is.
    pub(super) fn look_at_engine_line(&mut self, context: &Context, row: usize) {
        self.frozen_lines = self.engine_lines(context).cloned();
        let line = self.frozen_lines.as_ref().and_then(|analysis| analysis.lines.get(row));
        self.excursion = line.zip(self.board.open(context).ok()).map(|(line, open)| {
            Excursion::new(Purpose::EngineLine, open.cursor(), open.position().clone(), line.plays.clone())
        });
    }

    /// The tables have a line for every move, but only the best one is longer than the move itself.
    pub(super) fn lines_shown(&self, context: &Context) -> usize {
        match self.engine_lines(context) {
            Some(analysis) if is_exact(analysis) => 1,
            Some(analysis) => analysis.lines.len().min(context.settings.engine_lines as usize),
            None => 0,
        }
    }

    pub(super) fn threat(&self, context: &Context) -> Option<&Analysis> {
        let open = self.board.open(context).ok().filter(|_| context.desk.shows_threat)?;
        self.threats.get(&open.cursor())
    }

    pub(super) fn draw_engine_arrows(&self, context: &Context, scene: &mut Scene) {
        if self.board.route.is_none() {
            scene.marks.extend(
                self.engine_lines(context).and_then(|lines| Mark::of_play(lines.best()?, Brush::Blue)),
            );
        }
    }

    fn threat_view(&self, context: &Context, open: &OpenGame) -> Threat {
        let Some(passed) = open.position().passed() else { return Threat::TheCheckItself };
        match self.threat(context).and_then(|threat| threat.lines.first()) {
            Some(line) => {
                let plays = line.plays.iter().copied().take(LINE_PLIES).collect();
                Threat::Line { position: passed.into(), score: line.score, plays }
            }
            None => Threat::NotKnownYet,
        }
    }

    pub(super) fn engine_view<'a>(&'a self, context: &'a Context, open: &OpenGame) -> Option<EngineView<'a>> {
        let desk = &context.desk;
        if !desk.shows_engine && !desk.shows_threat {
            return None;
        }
        let analysis = self.engine_lines(context);
        let exact = analysis.filter(|analysis| is_exact(analysis));
        let rows = match exact {
            Some(_) => 1,
            None if desk.shows_engine => context.settings.engine_lines as usize,
            None => 0,
        };
        let chosen = self.chosen_in(Panel::Engine);
        let mut lines = Vec::new();
        for (row, line) in analysis.iter().flat_map(|analysis| &analysis.lines).take(rows).enumerate() {
            // The line being stepped through starts at the move on the board, to keep its next ones in view.
            let excursion = self.excursion.as_ref().filter(|_| chosen == Some(row));
            let skipped =
                excursion.map_or(0, |excursion| excursion.shown.saturating_sub(1)).min(line.plays.len());
            let (passed, ahead) = line.plays.split_at(skipped);
            let from = passed.iter().fold(open.position().clone(), |position, &play| position.after(play));
            let moves = if line.plays.is_empty() {
                "the game is over".into()
            } else {
                from.spell_line(&ahead[..ahead.len().min(LINE_PLIES)], context.style())
            };
            lines.push(EngineLine { score: line.score, moves });
        }
        Some(EngineView {
            name: if exact.is_some() { Some("Tablebase") } else { desk.engine_name.as_deref() },
            depth: analysis.map(|analysis| analysis.depth).filter(|&depth| depth > 0 && exact.is_none()),
            lines,
            rows,
            chosen,
            threat: desk.shows_threat.then(|| self.threat_view(context, open)),
        })
    }
}
