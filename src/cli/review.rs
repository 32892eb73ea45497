//! `review`: games annotated by an engine.

use std::{
    cell::RefCell,
    io::Write,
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
    engine::EngineChoice,
    game::{Edit, Game, Score},
    pgn::to_pgn,
    review::{Findings, Progress, Report, Reviewer, annotate},
    rules::Style,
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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

fn json_line(number: usize, game: &Game, report: &Report) -> String {
    let moves = report.plies.iter().enumerate().skip(1).filter_map(|(ply, judged)| {
        let (score, before) = (judged.score?, &game[game[judged.id].parent()?].position);
        let cp = if let Score::Centipawns(cp) = score { Some(cp) } else { None };
        let (san, best) = (game.spell(judged.id, Style::default()), judged.best.map(|best| before.san(best)));
        Some(json!({"ply": ply, "san": san, "cp": cp, "mate": score.mate(), "best": best, "verdict": judged.verdict}))
    });
    let [white, black] = [Color::White, Color::Black].map(|color| report.side(game, color));
    format!(
        "{}\n",
        json!({"game": number, "white": white, "black": black, "moves": moves.collect::<Vec<_>>()})
    )
}

/// A reviewed game as it is written, and a line about it for the person who waits.
fn finish(number: usize, mut game: Game, findings: &Findings, as_json: bool) -> (String, Option<String>) {
    let report = Report::of_findings(&game, findings);
    let sides = [Color::White, Color::Black]
        .map(|color| format!("{}: {}", game.tags.player(color), report.side(&game, color)));
    let summary = report.has_scores().then(|| format!("Game {number}\n  {}", sides.join("\n  ")));
    if as_json {
        return (json_line(number, &game, &report), summary);
    }
    annotate(&mut Edit::new(&mut game), findings);
    (to_pgn(&game) + "\n", summary)
}

pub(super) fn run(args: &ReviewArgs, context: &Context) -> Result<Status> {
    let settings = args.engine.applied_to(&context.settings)?;
    let mut input = Input::open(&args.source, context)?;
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
    let chosen = args.game.map(|number| input.game(number).map(|reading| (number, reading))).transpose()?;
    let batches = input.batches().take_while(|_| args.game.is_none());
    let (input, read, count, is_partial) =
        (RefCell::new(input), RefCell::new(Ok(())), RefCell::new(0), RefCell::new(false));
    let every =
        batches.map_while(|batch| batch.map_err(|error| read.replace(Err(error))).ok()).flat_map(|batch| {
            let mut readings = Vec::new();
            let problems = read_batch(&batch, context.input_language, |number, reading| {
                readings.push((number, std::mem::take(reading)))
            });
            input.borrow_mut().report(&problems, false);
            *is_partial.borrow_mut() |= readings.len() < batch.pieces.len();
            readings
        });
    let mut games = chosen.into_iter().chain(every).filter_map(|(number, reading)| {
        *count.borrow_mut() += 1;
        *is_partial.borrow_mut() |= reading.refused;
        (!reading.refused).then_some((number, reading.game))
    });
    args.output.write(|out| {
        let status = write_reviews(&reviewer, &mut games, args.json, out)?;
        let (mut input, read) = (input.borrow_mut(), read.replace(Ok(())));
        if *is_partial.borrow() || read.is_err() {
            args.output.spare(&input.source)?;
        }
        input.conclude(read, *count.borrow())?;
        Ok(status.max(input.status))
    })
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
            let findings = findings.unwrap_or_else(|refusal| {
                say(&format!("plyback: game {number}: {refusal}"));
                status = Status::BadInput;
                Findings::new()
            });
            let (text, summary) = finish(number, *game, &findings, as_json);
            // Until the engine has given something, a failure should leave no output at all.
            has_work |= findings.iter().flatten().any(|analysis| analysis.best().is_some());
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
            (say(&format!("plyback: {failure}; what was done is kept")), status = Status::BadInput).0
        }
        Ok(()) if reviewer.stop.load(Ordering::Relaxed) => {
            (say("Stopped; what was done is kept"), status = Status::Interrupted).0
        }
        Ok(()) => {}
    }
    out.write_all(held_back.as_bytes())?;
    if !as_json {
        games.try_for_each(|(_, game)| writeln!(out, "{}", to_pgn(&game)))?;
    }
    Ok(status)
}
