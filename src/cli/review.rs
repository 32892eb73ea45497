//! `review`: games annotated by an engine.

use std::{cell::RefCell, collections::HashMap, io::Write, sync::atomic::Ordering};

use anyhow::{Result, bail};
use serde_json::json;
use shakmaty::Color;

use super::{
    Context, Status, WrongCall,
    args::SourcesArg,
    engine_args::EngineArgs,
    input::{GameName, Input},
    output::{Output, Writes, check_game},
    progress::progress_bar,
    selection::{GameNumbers, Selection},
    signals::stop_on_signals,
    tell,
};
use crate::{
    engine::{EngineChoice, EngineError},
    game::{Edit, Game, Score},
    pgn::to_pgn,
    review::{Findings, Progress, Report, Reviewer, annotate},
    rules::Style,
};

#[derive(clap::Args)]
pub(super) struct ReviewArgs {
    #[command(flatten)]
    sources: SourcesArg,
    /// Only these games, from 1: 3, or 3,7,10-12
    #[arg(long, value_name = "N")]
    game: Option<GameNumbers>,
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

fn json_line(name: &GameName, game: &Game, report: &Report, refusal: Option<&EngineError>) -> String {
    let moves = report.plies.iter().enumerate().skip(1).filter_map(|(ply, judged)| {
        let (score, before) = (judged.score?, &game[game[judged.id].parent()?].position);
        let cp = if let Score::Centipawns(cp) = score { Some(cp) } else { None };
        let (san, best) = (game.spell(judged.id, Style::default()), judged.best.map(|best| before.san(best)));
        Some(json!({"ply": ply, "san": san, "cp": cp, "mate": score.mate(), "best": best, "verdict": judged.verdict}))
    });
    let [white, black] = [Color::White, Color::Black].map(|color| report.side(game, color));
    let mut record =
        json!({"game": name.number, "white": white, "black": black, "moves": moves.collect::<Vec<_>>()});
    if let Some(source) = &name.source {
        record["source"] = (**source).into();
    }
    if let Some(refusal) = refusal {
        record["error"] = refusal.to_string().into();
    }
    format!("{record}\n")
}

/// A reviewed game as it is written, and a line about it for the person who waits.
fn finish(
    name: &GameName,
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
    let summary = report.has_scores().then(|| format!("Game {name}{part}\n  {}", sides.join("\n  ")));
    if as_json {
        return (json_line(name, &game, &report, outcome.as_ref().err()), summary);
    }
    annotate(&mut Edit::new(&mut game), findings);
    (to_pgn(&game) + "\n", summary)
}

pub(super) fn run(args: &ReviewArgs, context: &Context) -> Result<Status> {
    let settings = args.engine.applied_to(&context.settings)?;
    let input = Input::of(&args.sources, context)?;
    let stop = stop_on_signals()?;
    let reviewer = Reviewer {
        engine: EngineChoice::new(&settings),
        nodes: args.nodes.unwrap_or(settings.review_nodes),
        stop: &stop,
    };
    let selection = Selection { numbers: args.game.clone(), ..Selection::default() };
    let writes = if args.json { Writes::Text } else { Writes::games(&selection) };
    args.output.write_from(&input, writes, |out| {
        input.note(input.with_games(&selection, |games| write_reviews(&reviewer, games, args.json, out))?);
        if input.would_lose_text() {
            bail!(WrongCall("-o would lose part of the source; name another file".into()));
        }
        Ok(())
    })
}

fn write_reviews(
    reviewer: &Reviewer,
    games: &mut dyn Iterator<Item = (GameName, Game)>,
    as_json: bool,
    out: &mut dyn Write,
) -> Result<Status> {
    let bar = progress_bar(None, "{msg} {wide_bar} {pos}/{len} positions");
    let say = |text: &str| bar.suspend(|| tell(text));
    let (mut engines, mut status, mut written, mut has_work) = (Vec::new(), Status::Success, Ok(()), false);
    let mut held_back = String::new();
    let mut unreadable = Ok(());
    let names = RefCell::new(HashMap::new());
    let numbered = (&mut *games).enumerate().map(|(place, (name, game))| {
        names.borrow_mut().insert(place, name);
        (place, game)
    });
    let outcome = reviewer.run(numbered, |progress| match progress {
        Progress::Engine(name) if engines.contains(&name) => {}
        Progress::Engine(name) => {
            say(&format!("Reviewing with {name}, {} nodes a position", reviewer.nodes));
            engines.push(name);
        }
        Progress::Position(done, all) => {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        }
        Progress::Done(place, game, findings) => {
            let Some(name) = names.borrow_mut().remove(&place) else { return };
            if reviewer.engine.is_passed_over(game.start().variant()) {
                say(&format!("plyback: game {name}: outside engines play chess only, so the built-in one reviewed Dōbutsu"));
            }
            if let Err(refusal) = &findings {
                say(&format!("plyback: game {name}: {refusal}"));
                status = Status::BadInput;
            }
            let (text, summary) = finish(&name, *game, &findings, as_json);
            if !as_json && unreadable.is_ok() {
                unreadable = check_game(&text);
            }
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
    unreadable?;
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
        for (_, game) in games {
            writeln!(out, "{}", to_pgn(&game))?;
        }
    }
    Ok(status)
}
