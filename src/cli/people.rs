//! `people` and `catch-up`: the user and their pupils.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use anyhow::Result;
use serde_json::json;
use shakmaty::ByColor;

use super::{context::Context, engine_args::ReviewFlags, output::Output};
use crate::{
    jobs::{
        catch_up,
        people::{self, Changes, PersonStatus},
    },
    rules::Style,
    store::{Person, answers::Moment},
    text::{counted, printable},
};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(super) struct PeopleArgs {
    #[command(subcommand)]
    change: Option<Change>,
    /// Print one JSON object for each person
    #[arg(long)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Change {
    /// Add a person, or change one; the first is you. An empty value takes a detail away
    Add(AddArgs),
    /// Forget a person; their files and progress stay
    Remove { name: String },
}

#[derive(clap::Args)]
struct AddArgs {
    name: String,
    /// The file of their games [default: with an account, one in plyback's own folder]
    #[arg(long, value_name = "FILE")]
    games: Option<OsString>,
    /// Their name in the games, if it differs
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// lichess:NAME or chesscom:NAME
    #[arg(long)]
    account: Option<String>,
    /// Their repertoire with White
    #[arg(long, value_name = "REP")]
    white: Option<OsString>,
    /// Their repertoire with Black
    #[arg(long, value_name = "REP")]
    black: Option<OsString>,
}

#[derive(clap::Args)]
pub(super) struct CatchUpArgs {
    /// A pupil [default: you]
    #[arg(long, value_name = "NAME")]
    person: Option<String>,
    /// Review at most the latest N of the games not yet seen [default: all that are new; the first time, 20]
    #[arg(long, value_name = "N")]
    latest: Option<usize>,
    #[command(flatten)]
    flags: ReviewFlags,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn to_json(PersonStatus { person, counts }: &PersonStatus) -> String {
    let [games, white, black] =
        [&person.games, &person.white, &person.black].map(|path| path.as_deref().map(Path::to_string_lossy));
    let object = json!({
        "name": person.name, "player": person.player, "games": games, "account": person.account,
        "white": white, "black": black, "due": counts.for_today(), "user": person.is_user,
    });
    object.to_string()
}

fn to_text(PersonStatus { person, counts }: &PersonStatus) -> String {
    let shown = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
    let mut text =
        format!("{}{}: {}", person.name, if person.is_user { " (you)" } else { "" }, counts.headline());
    for (label, value) in [
        ("Player", person.player.clone()),
        ("Account", person.account.clone()),
        ("Games", shown(&person.games)),
        ("White", shown(&person.white)),
        ("Black", shown(&person.black)),
    ] {
        text.extend(value.map(|value| format!("\n  {label:<9}{value}")));
    }
    printable(&text).into_owned()
}

pub(super) fn run(args: PeopleArgs, context: &Context) -> Result<()> {
    let Context { folders, opener, task, .. } = context;
    match args.change {
        Some(Change::Add(AddArgs { name, games, player, account, white, black })) => {
            let repertoires = ByColor { white, black }.map(|path| path.map(PathBuf::from));
            let changes = Changes { player, games: games.map(PathBuf::from), account, repertoires };
            let person = people::change(folders, opener, &name, &changes)?;
            task.inform(to_text(&people::status_of(person, folders, opener, Moment::now())?));
        }
        Some(Change::Remove { name }) => {
            let person = Person::find(folders, Some(&name))?;
            person.remove(folders)?;
            task.inform(format!("{} is forgotten. Their files and progress stay", person.name));
        }
        None => {
            let all = people::list(folders, opener, Moment::now())?;
            if all.is_empty() {
                task.inform("There is nobody yet: `plyback people add NAME --games FILE` adds you");
                return Ok(());
            }
            let lines: Vec<String> = all.iter().map(if args.json { to_json } else { to_text }).collect();
            Output::default().print(context, &lines.join("\n"))?;
        }
    }
    Ok(())
}

pub(super) fn catch_up(args: &CatchUpArgs, context: &Context) -> Result<()> {
    let options = catch_up::Options {
        person: Person::find(&context.folders, args.person.as_deref())?,
        folders: context.folders.clone(),
        opener: context.opener.clone(),
        review: args.flags.review(context)?,
        latest: args.latest,
        style: Style::default(),
        now: Moment::now(),
    };
    let mut found = catch_up::run(&options, &context.task)?;
    if found.older > 0 {
        found.document.notes.push(format!(
            "Not reviewed: {}. --latest N takes N of them.",
            counted(found.older, "older game")
        ));
    }
    let text =
        if args.json { found.document.to_json().to_string() } else { found.document.to_text(usize::MAX) };
    Output::default().print(context, text.trim_end())
}
