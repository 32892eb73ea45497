//! `review`: games annotated by an engine.

use std::{
    collections::VecDeque,
    io::{self, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use anyhow::Result;
use serde_json::json;
use shakmaty::Color;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::{
    Context, Status,
    args::SourceArg,
    input::{Input, progress_bar, read_batch},
    output::Output,
    tell,
    view::EngineArgs,
};
use crate::{
    engine::{EngineChoice, EngineError},
    game::{Edit, Game, Score},
    pgn::{Batch, Batches, Reading, to_pgn},
    review::{Findings, Progress, Report, Reviewer, annotate},
    rules::{Language, Style},
};

#[derive(clap::Args)]
pub(super) struct ReviewArgs {
    #[command(flatten)]
    source: SourceArg,
    /// Only this game, from 1
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    #[command(flatten)]
    engine: EngineArgs,
    /// Nodes for each position; the same number gives the same review [default: 300000]
    #[arg(long, value_name = "N", value_parser = node_count)]
    nodes: Option<u64>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

fn node_count(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&nodes| nodes > 0).ok_or("it must be a whole number from 1 up")
}

fn json_line(number: usize, game: &Game, report: &Report, refusal: Option<&EngineError>) -> String {
    let moves = report.plies.iter().enumerate().skip(1).filter_map(|(ply, judged)| {
        let (score, before) = (judged.score?, &game[game[judged.id].parent()?].position);
        let cp = if let Score::Centipawns(cp) = score { Some(cp) } else { None };
        let (san, best) = (game.spell(judged.id, Style::default()), judged.best.map(|best| before.san(best)));
        Some(json!({"ply": ply, "san": san, "cp": cp, "mate": score.mate(), "best": best, "verdict": judged.verdict}))
    });
    let [white, black] = [Color::White, Color::Black].map(|color| report.side(game, color));
    let mut record =
        json!({"game": number, "white": white, "black": black, "moves": moves.collect::<Vec<_>>()});
    if let Some(refusal) = refusal {
        record["error"] = refusal.to_string().into();
    }
    format!("{record}\n")
}

/// A reviewed game as it is written, and a line about it for the person who waits.
fn finish(
    number: usize,
    mut game: Game,
    outcome: &Result<Findings, EngineError>,
    as_json: bool,
) -> (String, Option<String>) {
    let nothing = Findings::new();
    let findings = outcome.as_ref().unwrap_or(&nothing);
    let report = Report::of_findings(&game, findings);
    let sides = [Color::White, Color::Black]
        .map(|color| format!("{}: {}", game.tags.player(color), report.side(&game, color)));
    let part = report.shortfall().map(|part| format!(", only {part}")).unwrap_or_default();
    let summary = report.has_scores().then(|| format!("Game {number}{part}\n  {}", sides.join("\n  ")));
    if as_json {
        return (json_line(number, &game, &report, outcome.as_ref().err()), summary);
    }
    annotate(&mut Edit::new(&mut game), findings);
    (to_pgn(&game) + "\n", summary)
}

pub(super) fn run(args: &ReviewArgs, context: &Context) -> Result<Status> {
    let settings = args.engine.applied_to(&context.settings)?;
    let input = Input::open(&args.source, context)?;
    if args.game.is_some() || args.json {
        args.output.spare(&input.source)?;
    }
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }
    let reviewer = Reviewer {
        engine: EngineChoice::new(&settings),
        nodes: args.nodes.unwrap_or(settings.review_nodes),
        stop: &stop,
    };
    let mut games = Games::new(input, args.game, context.input_language)?;
    args.output.write(|out| {
        let status = write_reviews(&reviewer, &mut games, args.json, out)?;
        let Games { mut input, read, count, is_partial, .. } = games;
        if is_partial || read.is_err() {
            args.output.spare(&input.source)?;
        }
        input.conclude(read, count)?;
        Ok(status.max(input.status))
    })
}

/// The games to review, with their numbers. They are read only as the engines get to them.
struct Games<'a> {
    input: Input<'a>,
    language: Option<Language>,
    /// None once there is no more to read.
    batches: Option<Batches<'static>>,
    waiting: VecDeque<(usize, Reading)>,
    read: io::Result<()>,
    count: usize,
    /// Whether the source holds something that the output will lack.
    is_partial: bool,
}

impl<'a> Games<'a> {
    fn new(mut input: Input<'a>, only: Option<usize>, language: Option<Language>) -> Result<Self> {
        let (waiting, batches) = match only {
            Some(number) => ([(number, input.game(number)?)].into(), None),
            None => (VecDeque::new(), Some(input.batches())),
        };
        Ok(Self { input, language, batches, waiting, read: Ok(()), count: 0, is_partial: false })
    }

    fn take_in(&mut self, batch: &Batch) {
        let problems = read_batch(batch, self.language, |number, reading| {
            self.waiting.push_back((number, std::mem::take(reading)));
        });
        self.input.report(&problems, false);
        self.is_partial |= self.waiting.len() < batch.pieces.len();
    }
}

impl Iterator for Games<'_> {
    type Item = (usize, Game);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            while let Some((number, reading)) = self.waiting.pop_front() {
                self.count += 1;
                if !reading.refused {
                    return Some((number, reading.game));
                }
                self.is_partial = true;
            }
            match self.batches.as_mut()?.next() {
                Some(Ok(batch)) => self.take_in(&batch),
                Some(Err(error)) => (self.read, self.batches) = (Err(error), None),
                None => self.batches = None,
            }
        }
    }
}

fn write_reviews(
    reviewer: &Reviewer,
    games: &mut impl Iterator<Item = (usize, Game)>,
    as_json: bool,
    out: &mut dyn Write,
) -> Result<Status> {
    let bar = progress_bar(None, "{msg} {wide_bar} {pos}/{len} positions");
    let say = |text: &str| bar.suspend(|| tell(text));
    let (mut engines, mut status, mut written, mut has_work) = (Vec::new(), Status::Success, Ok(()), false);
    let mut held_back = String::new();
    let outcome = reviewer.run(games.by_ref(), |progress| match progress {
        Progress::Engine(name) if engines.contains(&name) => {}
        Progress::Engine(name) => {
            say(&format!("Reviewing with {name}, {} nodes a position", reviewer.nodes));
            engines.push(name);
        }
        Progress::Position(done, all) => {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        }
        Progress::Done(number, game, findings) => {
            if reviewer.engine.is_passed_over(game.start().variant()) {
                say(&format!("plyback: game {number}: outside engines play chess only, so the built-in one reviewed Dōbutsu"));
            }
            if let Err(refusal) = &findings {
                say(&format!("plyback: game {number}: {refusal}"));
                status = Status::BadInput;
            }
            let (text, summary) = finish(number, *game, &findings, as_json);
            // Until the engine has given something, a failure should leave no output at all.
            has_work |= findings.iter().flatten().flatten().any(|analysis| analysis.best().is_some());
            held_back += &text;
            summary.filter(|_| has_work).inspect(|summary| say(summary));
            if has_work && written.is_ok() {
                written = bar.suspend(|| out.write_all(std::mem::take(&mut held_back).as_bytes()).and_then(|()| out.flush()));
                reviewer.stop.fetch_or(written.is_err(), Ordering::Relaxed);
            }
        }
    });
    written?;
    match outcome {
        Err(failure) if !has_work => return Err(failure.into()),
        Err(failure) => {
            say(&format!("plyback: {failure}; what was done is kept"));
            status = Status::BadInput;
        }
        Ok(()) if reviewer.stop.load(Ordering::Relaxed) => {
            say("Stopped; what was done is kept");
            status = Status::Interrupted;
        }
        Ok(()) => {}
    }
    out.write_all(held_back.as_bytes())?;
    if !as_json {
        games.try_for_each(|(_, game)| writeln!(out, "{}", to_pgn(&game)))?;
    }
    Ok(status)
}
