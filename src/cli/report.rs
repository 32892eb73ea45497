//! `report`: how a player scores, and what to work on.

use anyhow::{Result, bail};
use shakmaty::Color;

use super::{
    Context, WrongCall, args::SourcesArg, engine_args::ReviewFlags, output::Output, repertoire::side,
    selection::FilterArgs,
};
use crate::{
    export::report_page,
    jobs::{
        output::Content,
        people,
        repertoire::read_trained,
        report::{self, LATEST_GAMES, opponent},
    },
    rules::Style,
    store::Person,
};

const PLAYER_HELP: &str = "Whose report it is, in any spelling; given again, an opponent";

#[derive(clap::Args)]
#[command(mut_arg("player", |flag| flag.required_unless_present("person").help(PLAYER_HELP)))]
#[command(mut_arg("paths", |sources| sources.required(false).required_unless_present("person")))]
pub(super) struct ReportArgs {
    #[command(flatten)]
    sources: SourcesArg,
    /// One of `plyback people`, in place of --player; without a SOURCE, their own file
    #[arg(long, value_name = "NAME")]
    person: Option<String>,
    /// In place of the report, one page for a game against the player, in which you have this colour
    #[arg(long, value_name = "SIDE", value_parser = side(), conflicts_with = "review")]
    prepare: Option<Color>,
    /// Also review the latest games with an engine; those in the cache cost nothing
    #[arg(long)]
    review: bool,
    /// How many games to review
    #[arg(long, value_name = "N", default_value_t = LATEST_GAMES, requires = "review")]
    latest: usize,
    #[command(flatten)]
    review_flags: ReviewFlags,
    /// The most openings for each colour, and the most tactics, to show
    #[arg(long, value_name = "N", default_value_t = 8)]
    top: usize,
    /// Print one JSON object; without this, -o FILE.html writes a page with charts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: FilterArgs,
}

pub(super) fn run(args: &ReportArgs, context: &Context) -> Result<()> {
    let extension =
        args.output.path().and_then(|path| path.extension()).unwrap_or_default().to_ascii_lowercase();
    let is_page = extension == "html" || extension == "htm";
    if is_page && args.json {
        bail!(WrongCall("--json cannot go into a page".into()));
    }
    if extension == "pgn" {
        bail!(WrongCall("a report holds no games; name a .html, .json or .txt file".into()));
    }
    let mut selection = args.filters.selection()?;
    let person = args.person.as_deref().map(|name| Person::find(&context.folders, Some(name))).transpose()?;
    let library = match &person {
        Some(person) if args.sources.paths.is_empty() => {
            people::games_of(person, &context.opener, &context.task)?
        }
        _ => context.library(&args.sources, &args.output)?,
    };
    let library = library.hold(&context.task)?;
    if let Some(person) = &person {
        let name = people::name_in(&library, person, &context.task)?;
        selection = args.filters.for_player(name.as_deref().unwrap_or(&person.name)).selection()?;
    }
    let review = if args.review { Some((args.review_flags.review(context)?, args.latest)) } else { None };
    let options = report::Options { selection, review };
    let content = if is_page { Content::Whole } else { Content::Text };
    args.output.write(context, &library, content, &mut |out| {
        let document = match args.prepare {
            Some(side) => {
                let repertoires = read_trained(&context.folders, &context.opener, &context.task)?;
                let options = opponent::Options {
                    selection: options.selection.clone(),
                    side,
                    repertoires,
                    style: Style::default(),
                };
                opponent::run(&library, options, &context.task)?.document
            }
            None => report::run(&library, &options, &context.task)?,
        };
        let text = if is_page {
            report_page(&document, args.top, context.settings.theme)
        } else if args.json || extension == "json" {
            format!("{}\n", document.to_json())
        } else {
            document.to_text(args.top)
        };
        Ok(out.write_all(text.as_bytes())?)
    })
}
