//! Writes each game as its review ends, and keeps the person who waits informed.

use std::{io::Write, sync::atomic::Ordering};

use anyhow::Result;
use indicatif::ProgressBar;
use shakmaty::Color;

use super::json::json_line;
use crate::{
    cli::{
        Status, engine_args::table_warning, input::GameName, output::check_game, progress::progress_bar, tell,
    },
    engine::EngineError,
    game::{Edit, Game},
    pgn::to_pgn,
    review::{Findings, Judgement, Report, Review, ReviewEvent, annotate, judge},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Pgn,
    Json,
}

pub(super) struct ReviewWriter<'a> {
    review: &'a Review<'a>,
    format: Format,
    out: &'a mut dyn Write,
    bar: ProgressBar,
    status: Status,
    /// Until the engine has given something, its failure should leave no output at all.
    engine_has_answered: bool,
    unwritten: String,
    /// The first failure to write, which stops the review.
    failure: Option<anyhow::Error>,
}

impl<'a> ReviewWriter<'a> {
    pub(super) fn new(review: &'a Review<'a>, format: Format, out: &'a mut dyn Write) -> Self {
        Self {
            review,
            format,
            out,
            bar: progress_bar(None, "{msg} {wide_bar} {pos}/{len} positions"),
            status: Status::Success,
            engine_has_answered: false,
            unwritten: String::new(),
            failure: None,
        }
    }

    fn say(&self, text: &str) {
        self.bar.suspend(|| tell(text));
    }

    pub(super) fn take(&mut self, event: ReviewEvent<GameName>) {
        match event {
            ReviewEvent::Engine { name } => {
                self.say(&format!("Reviewing with {name}, {}", self.review.effort))
            }
            ReviewEvent::Advanced { done, total } => {
                self.bar.set_length(total as u64);
                self.bar.set_position(done as u64);
            }
            ReviewEvent::TableProblem(problem) => self.say(&table_warning(&problem)),
            ReviewEvent::Finished { .. } if self.failure.is_some() => {}
            ReviewEvent::Finished { tag, game, findings } => {
                self.failure = self.write_game(&tag, *game, findings).err();
                if self.failure.is_some() {
                    self.review.stop.store(true, Ordering::Relaxed);
                }
            }
        }
    }

    fn write_game(
        &mut self,
        name: &GameName,
        mut game: Game,
        outcome: Result<Findings, EngineError>,
    ) -> Result<()> {
        if self.review.engine.is_passed_over(game.start().variant()) {
            let reason = "outside engines play chess only, so the built-in one reviewed Dōbutsu";
            self.say(&format!("plyback: game {name}: {reason}"));
        }
        let refusal = outcome.as_ref().err().cloned();
        if let Some(refusal) = &refusal {
            self.say(&format!("plyback: game {name}: {refusal}"));
            self.status = Status::BadInput;
        }
        let findings = outcome.unwrap_or_default();
        let judgements = judge(&game, &findings);
        self.engine_has_answered |= findings.iter().flatten().any(|analysis| analysis.best().is_some());
        if self.engine_has_answered
            && let Some(summary) = summary(name, &game, &judgements)
        {
            self.say(&summary);
        }
        match self.format {
            Format::Json => self.unwritten += &json_line(name, &game, &judgements, refusal.as_ref()),
            Format::Pgn => {
                annotate(&mut Edit::new(&mut game), &findings);
                let text = to_pgn(&game) + "\n";
                check_game(&text)?;
                self.unwritten += &text;
            }
        }
        if self.engine_has_answered {
            self.flush()?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        let text = std::mem::take(&mut self.unwritten);
        self.bar.suspend(|| self.out.write_all(text.as_bytes()).and_then(|()| self.out.flush()))?;
        Ok(())
    }

    /// `outcome` is that of the review as a whole.
    pub(super) fn finish(mut self, outcome: Result<(), EngineError>) -> Result<Status> {
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        match outcome {
            Err(failure) if !self.engine_has_answered => return Err(failure.into()),
            Err(failure) => {
                self.say(&format!("plyback: {failure}; what was done is kept"));
                self.status = Status::BadInput;
            }
            Ok(()) if self.review.stop.load(Ordering::Relaxed) => {
                self.say("Stopped; what was done is kept");
                self.status = Status::Interrupted;
            }
            Ok(()) => {}
        }
        self.flush()?;
        Ok(self.status)
    }
}

/// The players' figures; none for a game without scores.
fn summary(name: &GameName, game: &Game, judgements: &[Judgement]) -> Option<String> {
    let report = Report::of_judgements(judgements);
    if !report.has_scores() {
        return None;
    }
    let mut text = format!("Game {name}");
    if let Some(part) = report.shortfall() {
        text += &format!(", only {part}");
    }
    if judgements.iter().any(|judgement| judgement.is_kept) {
        text += ", which keeps its earlier, deeper review";
    }
    for color in [Color::White, Color::Black] {
        text += &format!("\n  {}: {}", game.tags.player(color), report.side(game, color));
    }
    Some(text)
}
