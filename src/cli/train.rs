//! `train`: a repertoire, exercises, or whatever is due.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow, bail};
use serde_json::json;
use shakmaty::Color;

use super::{
    Context, WrongCall, output::Output, repertoire::side, selection::FilterArgs, view::ViewerOptions,
};
use crate::{
    jobs::people,
    pgn::read_text,
    rules::color_name,
    store::{
        Person,
        answers::{Moment, Subject, forget_trained},
    },
    text::counted,
    training::{
        deck::{Counts, Course, Part},
        repertoire::Spot,
        schedule::{Agenda, Choice},
    },
    viewer::Beginning,
};

#[derive(clap::Args)]
pub(super) struct TrainArgs {
    /// A repertoire or a file of puzzles [default: every file that you have trained]
    #[arg(value_name = "SOURCE")]
    source: Option<PathBuf>,
    /// The side whose repertoire it is [default: as last time; else the file holds puzzles]
    #[arg(long, value_parser = side(), requires = "source")]
    side: Option<Color>,
    /// Train as this pupil [default: you]
    #[arg(long, value_name = "NAME")]
    person: Option<String>,
    /// Put the cards on the schedule, and do not train now
    #[arg(long, requires = "source", conflicts_with_all = ["status", "forget", "chapter", "from", "depth"])]
    later: bool,
    /// Only this chapter, which is a game of the file, from 1
    #[arg(long, value_name = "N", requires = "source")]
    chapter: Option<usize>,
    /// Only what follows these moves of the repertoire, such as "e4 e6 d4 d5"
    #[arg(long, value_name = "MOVES", requires = "source")]
    from: Option<String>,
    /// Only up to move N of the repertoire
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// The most new cards a day from a file, today and from now on [default: 20]
    #[arg(long, value_name = "N")]
    new: Option<usize>,
    /// When nothing is due, ask the weakest cards all the same
    #[arg(long)]
    practice: bool,
    /// Count the cards, and do not train
    #[arg(long)]
    status: bool,
    /// With --status: print one JSON object
    #[arg(long, requires = "status")]
    json: bool,
    /// Leave SOURCE out of what is due; its progress is kept
    #[arg(long, requires = "source", conflicts_with = "status")]
    forget: bool,
    #[command(flatten)]
    viewer: ViewerOptions,
    #[command(flatten)]
    filters: FilterArgs,
}

/// A snapshot of the repertoire with the position after some moves.
fn spot_after(moves: &str, course: &Course) -> Result<Spot> {
    let Some(repertoire) = course.repertoire() else {
        bail!(WrongCall("--from is for a repertoire; give its side with --side".into()));
    };
    let reading =
        read_text(moves).into_iter().next().ok_or_else(|| anyhow!("--from: '{moves}' has no moves"))?;
    if let Some(error) = reading.first_error() {
        bail!("--from: {error}");
    }
    let wanted = &reading.game[reading.game.end()].position;
    if repertoire.find(wanted).is_some() {
        for (index, game) in course.games().iter().enumerate() {
            if let Some(snapshot) = game.all().find(|&id| game[id].position == *wanted) {
                return Ok(Spot { game: index, snapshot });
            }
        }
    }
    bail!("--from: {} does not have the position after {moves}", course.name())
}

impl TrainArgs {
    pub(super) fn opens_viewer(&self) -> bool {
        !self.status && !self.forget && !self.later
    }

    /// The user needs no name to have progress.
    fn learner(&self, context: &Context) -> Result<Person> {
        match &self.person {
            Some(name) => Ok(Person::find(&context.folders, Some(name))?),
            None => Ok(Person::nameless_user()),
        }
    }

    fn choice(&self) -> Result<Choice> {
        let subject = self.side.map(|side| Subject::of_side(Some(side)));
        Ok(Choice {
            subject,
            selection: self.filters.selection()?,
            chapter: self.chapter,
            new_per_day: self.new,
        })
    }

    /// What to train, with the options applied.
    fn agenda(&self, context: &Context, now: Moment) -> Result<Agenda> {
        let (learner, choice) = (self.learner(context)?, self.choice()?);
        let mut agenda = match &self.source {
            Some(path) => {
                people::agenda_from(&learner, &context.folders, &context.library_of(path)?, &choice, now)?.0
            }
            None if !choice.selection.is_everything() => bail!(WrongCall("filters need a SOURCE".into())),
            None => people::agenda_of(&learner, &context.folders, &context.opener, now)?,
        };
        for Part { course, options, .. } in &mut agenda.parts {
            options.from = self.from.as_deref().map(|moves| spot_after(moves, course)).transpose()?;
            options.depth = self.depth;
            options.new_per_day = self.new.unwrap_or(options.new_per_day);
            options.practice = self.practice;
        }
        Ok(agenda)
    }
}

fn status_text(agenda: &Agenda, now: Moment) -> String {
    let mut lines = Vec::new();
    for part in &agenda.parts {
        let counts = Counts::of(std::slice::from_ref(part), &agenda.schedule, now);
        let subject = part.course.subject().side().map_or("puzzles", color_name);
        let cards = counted(counts.cards, "card");
        lines.push(format!(
            "{} ({subject}): {cards}, {} new, {} due",
            part.course.name(),
            counts.new,
            counts.due
        ));
    }
    lines.extend_from_slice(&agenda.left_out);
    lines.push(agenda.headline(now).unwrap_or_else(|| NOTHING_TO_TRAIN.into()));
    lines.join("\n")
}

const NOTHING_TO_TRAIN: &str = "There is nothing to train yet. Start with `plyback train REPERTOIRE --side white`, or `plyback train PUZZLES`";

fn status_json(agenda: &Agenda, now: Moment) -> String {
    let file = |part: &Part| {
        let mut object = json!(Counts::of(std::slice::from_ref(part), &agenda.schedule, now));
        object["source"] =
            part.path.as_deref().map_or(part.course.name().into(), Path::to_string_lossy).into();
        object["subject"] = json!(part.course.subject());
        object["left_out"] = part.course.left_out().into();
        object
    };
    let mut all = json!(agenda.counts(now));
    all["files"] = agenda.parts.iter().map(file).collect();
    all.to_string()
}

fn forget(path: &Path, args: &TrainArgs, context: &Context) -> Result<()> {
    if !forget_trained(&args.learner(context)?.folders(&context.folders), path, args.side)? {
        bail!(
            "{} is not among the files that you train; `plyback train --status` lists them",
            path.display()
        );
    }
    context.task.inform(format!("{} is no longer trained; its progress is kept", path.display()));
    Ok(())
}

pub(super) fn run(args: &TrainArgs, context: &Context) -> Result<()> {
    if args.forget
        && let Some(path) = &args.source
    {
        return forget(path, args, context);
    }
    let now = Moment::now();
    if let Some(path) = args.source.as_ref().filter(|_| args.later) {
        let said = people::schedule(
            &args.learner(context)?,
            &context.folders,
            &context.library_of(path)?,
            &args.choice()?,
            now,
        )?;
        context.task.inform(said);
        return Ok(());
    }
    let agenda = args.agenda(context, now)?;
    if !args.status {
        if agenda.parts.is_empty() {
            bail!(
                "{}",
                if agenda.troubles.is_empty() { NOTHING_TO_TRAIN.into() } else { agenda.troubles.join(" ") }
            );
        }
        agenda.keep_limits().context("cannot keep your progress")?;
        return args.viewer.run(context, Beginning::Training(agenda.into()));
    }
    agenda.troubles.iter().for_each(|trouble| context.task.warn(trouble));
    if agenda.is_incomplete {
        context.task.fail();
    }
    Output::default()
        .print(context, &if args.json { status_json(&agenda, now) } else { status_text(&agenda, now) })
}
