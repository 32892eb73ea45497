//! `puzzles`: exercises from the errors in games.

use std::{io::Write, sync::atomic::Ordering};

use anyhow::{Result, bail};
use indicatif::ProgressBar;
use shakmaty::Color;

use super::{
    Context, Status,
    args::SourcesArg,
    engine_args::{ReviewFlags, table_warning},
    input::{GameName, Input},
    output::{Output, Writes},
    progress::progress_bar,
    selection::{FilterArgs, GameNumbers, Selection},
    tell,
};
use crate::{
    engine::EngineError,
    game::Game,
    pgn::to_pgn,
    review::{PuzzleEvent, PuzzleFinder, Review},
    text::counted,
};

#[derive(clap::Args)]
pub(super) struct PuzzlesArgs {
    #[command(flatten)]
    sources: SourcesArg,
    /// Only these games, from 1: 3, or 3,7,10-12
    #[arg(long, value_name = "N")]
    game: Option<GameNumbers>,
    #[command(flatten)]
    flags: ReviewFlags,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: FilterArgs,
}

pub(super) fn run(args: &PuzzlesArgs, context: &Context) -> Result<Status> {
    let selection = Selection { numbers: args.game.clone(), ..args.filters.selection()? };
    let input = Input::of(&args.sources, context)?;
    let setup = args.flags.setup(context)?;
    let review = setup.review();
    let player = selection.filter.player();
    let is_wanted =
        |game: &Game, side: Color| player.is_none_or(|player| player.matches(game.tags.player(side)));
    let finder = PuzzleFinder { review: &review, is_wanted: &is_wanted };
    args.output.write_from(&input, Writes::SomeGames, |out| {
        let status = input.with_games(&selection, |games| {
            let mut writer = PuzzleWriter::new(&review, out);
            let outcome = finder.run(games, |event| writer.take(event));
            let has_games = writer.games > 0;
            let has_exercises = writer.exercises > 0;
            let status = writer.finish(outcome)?;
            if !has_games && status == Status::Success {
                bail!("found no chess game to make exercises from; check the player's name and the filters");
            }
            // An empty result must not take the place of earlier puzzles.
            if !has_exercises && args.output.file.is_some() {
                bail!("no exercise was found, so nothing was written");
            }
            Ok(status)
        })?;
        input.note(status);
        Ok(())
    })
}

/// Writes the exercises as they are found, and keeps the person who waits informed.
struct PuzzleWriter<'a> {
    review: &'a Review<'a>,
    out: &'a mut dyn Write,
    bar: ProgressBar,
    status: Status,
    games: usize,
    exercises: usize,
    /// The first failure to write, which stops the search.
    failure: Option<std::io::Error>,
}

impl<'a> PuzzleWriter<'a> {
    fn new(review: &'a Review<'a>, out: &'a mut dyn Write) -> Self {
        let bar = progress_bar(None, "{msg} {wide_bar} {pos}/{len} positions");
        Self { review, out, bar, status: Status::Success, games: 0, exercises: 0, failure: None }
    }

    fn say(&self, text: &str) {
        self.bar.suspend(|| tell(text));
    }

    fn tally(&self) -> String {
        format!("{} from {}", counted(self.exercises, "exercise"), counted(self.games, "game"))
    }

    fn take(&mut self, event: PuzzleEvent<GameName>) {
        match event {
            PuzzleEvent::Engine { name } => self.say(&format!("Looking for exercises with {name}")),
            PuzzleEvent::Advanced { done, total } => {
                self.bar.set_length(total as u64);
                self.bar.set_position(done as u64);
            }
            PuzzleEvent::TableProblem(problem) => self.say(&table_warning(&problem)),
            PuzzleEvent::Finished { tag, exercises: Err(refusal) } => {
                self.say(&format!("plyback: game {tag}: {refusal}"));
                self.status = Status::BadInput;
            }
            PuzzleEvent::Finished { exercises: Ok(exercises), .. } => self.write(&exercises),
        }
    }

    fn write(&mut self, exercises: &[Game]) {
        let text: String = exercises.iter().map(|exercise| to_pgn(exercise) + "\n").collect();
        let written =
            self.bar.suspend(|| self.out.write_all(text.as_bytes()).and_then(|()| self.out.flush()));
        if let Err(failure) = written {
            self.failure.get_or_insert(failure);
            self.review.stop.store(true, Ordering::Relaxed);
        }
        self.games += 1;
        self.exercises += exercises.len();
        self.bar.set_message(self.tally());
    }

    /// `outcome` is that of the search as a whole.
    fn finish(mut self, outcome: Result<(), EngineError>) -> Result<Status> {
        if let Some(failure) = self.failure.take() {
            return Err(failure.into());
        }
        match outcome {
            Err(failure) if self.exercises == 0 => return Err(failure.into()),
            Err(failure) => {
                self.say(&format!("plyback: {failure}; what was done is kept"));
                self.status = Status::BadInput;
            }
            Ok(()) if self.review.stop.load(Ordering::Relaxed) => {
                self.say("Stopped; what was done is kept, and the same command goes on from here");
                self.status = Status::Interrupted;
            }
            Ok(()) => {}
        }
        if self.games > 0 {
            self.say(&self.tally());
        }
        Ok(self.status)
    }
}
