//! `repertoire`: its size, where a player's games left it, and its gaps.

use std::{io::Write, path::PathBuf};

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};
use shakmaty::Color;

use super::{
    Context, Status, WrongCall,
    args::{SourceArg, SourcesArg},
    input::{Found, GameName, Input},
    output::{Output, Writes},
    report::games_of,
    selection::Selection,
};
use crate::{
    library::{Filter, Match, Needs},
    report::Player,
    rules::{Style, color_name},
    text::{counted, grouped, printable},
    training::repertoire::{Coverage, Departure, Group, LeftBy, Repertoire, Replies, group_departures},
};

/// The games that a row of the text names.
const EXAMPLES: usize = 3;

#[derive(clap::Args)]
pub(super) struct RepertoireArgs {
    /// A PGN file with variations; each game is a chapter
    #[arg(value_name = "REP")]
    repertoire: PathBuf,
    /// The side that plays it
    #[arg(long, value_parser = side())]
    side: Color,
    /// Show where the games of --player in this file or folder left it; may be repeated
    #[arg(long, value_name = "SOURCE", requires = "player")]
    games: Vec<PathBuf>,
    /// Whose games to take from --games
    #[arg(long, value_name = "NAME", requires = "games")]
    player: Option<String>,
    /// Find the replies in these games that it has no answer to; may be repeated
    #[arg(long, value_name = "SOURCE")]
    reference: Vec<PathBuf>,
    /// The most rows in each table of the text
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

pub(super) fn side() -> impl TypedValueParser<Value = Color> {
    PossibleValuesParser::new(["white", "black"]).map(|name| Color::from_white(name == "white"))
}

fn game_name(input: &Input, game: Match) -> GameName {
    GameName { number: game.game as usize + 1, source: input.source_name(game.source as usize) }
}

/// A player's games with the repertoire's colour.
struct Checked {
    input: Input,
    player: String,
    /// None for a game that has no position of the repertoire.
    games: Vec<(Match, Option<Departure>)>,
    groups: Vec<Group>,
}

fn check_games(repertoire: &Repertoire, input: Input, name: &str) -> Result<Checked> {
    let filter =
        Filter::of_flags(&[("player", name.to_owned())]).map_err(|error| WrongCall(format!("--{error}")))?;
    let selection = Selection { filter, ..Selection::default() };
    let mut found = games_of(name, &input, &selection, |_, game, _| repertoire.departure(game))?;
    found.retain(|seated| seated.color == repertoire.side());
    let player = found.first().map_or(name, |seated| &seated.name).to_owned();
    let games: Vec<_> = found.into_iter().map(|seated| (seated.game, seated.value)).collect();
    let groups = group_departures(games.iter().filter_map(|(game, left)| Some((*game, left.clone()?))));
    Ok(Checked { input, player, games, groups })
}

/// What the player replies with the other colour says nothing about opponents, and is left out.
fn find_gaps(repertoire: &Repertoire, input: &Input, player: Option<&str>) -> Result<Coverage> {
    let player = player.map(Player::new).transpose()?;
    let work = |found: Found| {
        let source = found.source;
        let mut replies = Replies::default();
        let mut problems = found.read(|_, reading| {
            if !player.as_ref().is_some_and(|player| player.may_be(&reading.game, !repertoire.side())) {
                replies.add_game(repertoire, &reading.game);
            }
        })?;
        problems.retain(|problem| problem.is_error());
        Ok((source, problems, replies))
    };
    let mut all = Replies::default();
    input.scan(&Selection::default(), Needs::TEXT, work, |(source, problems, replies)| {
        input.report(source, &problems);
        all.merge(replies);
        Ok(())
    })?;
    Ok(repertoire.coverage(&all))
}

fn departure_json(departure: Option<&Departure>) -> Value {
    let Some(departure) = departure else {
        return json!({"ply": null, "left_by": null, "played": null, "expected": []});
    };
    let san = |&play| departure.position.san(play);
    json!({
        "ply": departure.ply,
        "left_by": departure.left_by,
        "played": departure.played.as_ref().map(san),
        "expected": departure.expected.iter().map(san).collect::<Vec<_>>(),
    })
}

fn with_game(mut object: Value, input: &Input, game: Match) -> Value {
    let name = game_name(input, game);
    object["game"] = name.number.into();
    if let Some(source) = name.source {
        object["source"] = (*source).into();
    }
    object
}

fn to_json(repertoire: &Repertoire, checked: Option<&Checked>, coverage: Option<&Coverage>) -> Value {
    let mut all = json!({"positions": repertoire.answered_positions(), "games": [], "gaps": []});
    if let Some(Checked { input, games, groups, .. }) = checked {
        let game = |(game, left): &(Match, Option<Departure>)| {
            with_game(departure_json(left.as_ref()), input, *game)
        };
        all["games"] = games.iter().map(game).collect();
        let group = |group: &Group| {
            let mut object = departure_json(Some(&group.departure));
            object["after"] = repertoire.path_to_departure(&group.departure).sans().into();
            object["games"] =
                group.games.iter().map(|&at| with_game(json!({"ply": at.ply}), input, at)).collect();
            if group.departure.left_by == Some(LeftBy::End) {
                object["played"] = Value::Null;
            }
            object
        };
        all["departures"] = groups.iter().map(group).collect();
    }
    if let Some(coverage) = coverage {
        all["coverage"] = coverage.covered.into();
        let gaps = coverage.gaps.iter().map(|gap| {
            json!({
                "start": gap.after.start.fen(),
                "after": gap.after.sans(),
                "reply": gap.position.san(gap.reply),
                "share": gap.share,
                "games": gap.games,
            })
        });
        all["gaps"] = gaps.collect();
    }
    all
}

fn write_group(repertoire: &Repertoire, group: &Group, input: &Input, out: &mut dyn Write) -> Result<()> {
    let style = Style::default();
    let departure = &group.departure;
    let played =
        departure.played.map(|play| departure.position.spell_numbered(play, style)).unwrap_or_default();
    let expected = departure.spell_expected(style);
    let what = match departure.left_by {
        Some(LeftBy::Player) => format!("You played {played}; the repertoire has {expected}"),
        Some(LeftBy::Opponent) => format!("The opponent played {played}; the repertoire has {expected}"),
        Some(LeftBy::End) => "The line ends".into(),
        None => "The game stopped".into(),
    };
    writeln!(out, "{:>6}  {what}", group.games.len())?;
    let latest = &group.games[group.games.len().saturating_sub(EXAMPLES)..];
    let names: Vec<_> = latest.iter().map(|&game| game_name(input, game).to_string()).collect();
    let which = match group.games.len() {
        1 => "game",
        2..=EXAMPLES => "games",
        _ => "last in games",
    };
    let path = repertoire.path_to_departure(departure).as_place(style);
    Ok(writeln!(out, "        {path} ({which} {})", names.join(", "))?)
}

fn write_games(repertoire: &Repertoire, checked: &Checked, top: usize, out: &mut dyn Write) -> Result<()> {
    let games = counted(checked.games.len(), "game");
    let player = printable(&checked.player);
    writeln!(out, "\n{games} of {player} with {}", color_name(repertoire.side()))?;
    let reached = checked.games.iter().filter_map(|(_, left)| left.as_ref());
    let count = |left_by| reached.clone().filter(|left| left.left_by == left_by).count();
    for (games, what) in [
        (count(Some(LeftBy::Player)), "you left it first"),
        (count(Some(LeftBy::Opponent)), "the opponent left it first"),
        (count(Some(LeftBy::End)), "reached the end of a line"),
        (count(None), "stopped inside it"),
        (checked.games.len() - reached.clone().count(), "never reached it"),
    ] {
        if games > 0 {
            writeln!(out, "{games:>6}  {what}")?;
        }
    }
    if !checked.groups.is_empty() && top > 0 {
        writeln!(out, "\nWhere they left it, the commonest first")?;
    }
    for group in checked.groups.iter().take(top) {
        write_group(repertoire, group, &checked.input, out)?;
    }
    write_rest(checked.groups.len(), top, out)
}

fn write_rest(rows: usize, top: usize, out: &mut dyn Write) -> Result<()> {
    if rows > top && top > 0 {
        writeln!(out, "        and {} more; --top N shows them", grouped(rows - top))?;
    }
    Ok(())
}

fn write_gaps(coverage: &Coverage, top: usize, out: &mut dyn Write) -> Result<()> {
    let games = counted(coverage.reference_games, "reference game");
    let Some(covered) = coverage.covered else {
        return Ok(writeln!(out, "\nIn {games}, no opponent had a move to make inside the repertoire")?);
    };
    writeln!(out, "\nBy {games}, it answers {:.1}% of the likely replies", 100.0 * covered)?;
    if !coverage.gaps.is_empty() && top > 0 {
        writeln!(out, "\nThe biggest gaps, by the share of your games that would meet them")?;
    }
    for gap in coverage.gaps.iter().take(top) {
        let style = Style::default();
        let reply = gap.position.spell_numbered(gap.reply, style);
        let games = counted(gap.games, "game");
        writeln!(out, "{:>5.1}%  {reply} {} ({games})", 100.0 * gap.share, gap.after.as_place(style))?;
    }
    write_rest(coverage.gaps.len(), top, out)
}

pub(super) fn run(args: &RepertoireArgs, context: &Context) -> Result<Status> {
    let input = Input::of_one(&SourceArg { path: args.repertoire.clone() }, context)?;
    let open = |paths: &[PathBuf]| {
        (!paths.is_empty()).then(|| Input::of(&SourcesArg { paths: paths.to_vec() }, context)).transpose()
    };
    let own_games = open(&args.games)?;
    let reference = open(&args.reference)?;
    // The output guards only the repertoire against being replaced.
    for other in own_games.iter().chain(&reference) {
        if let Some(path) = &args.output.file {
            other.will_replace(path);
        }
        if let Some(source) = other.replaced_source() {
            bail!(WrongCall(format!("-o would replace {}; name another file", source.name())));
        }
    }
    args.output.write_from(&input, Writes::Text, |out| {
        let chapters: Vec<_> =
            input.with_games(&Selection::default(), |games| Ok(games.map(|(_, game)| game).collect()))?;
        let repertoire = Repertoire::new(&chapters, args.side);
        let checked = own_games.zip(args.player.as_deref());
        let checked = checked.map(|(games, player)| check_games(&repertoire, games, player)).transpose()?;
        let coverage = reference
            .as_ref()
            .map(|games| find_gaps(&repertoire, games, args.player.as_deref()))
            .transpose()?;
        for other in checked.iter().map(|checked| &checked.input).chain(&reference) {
            input.note(other.status());
        }
        if args.json {
            return Ok(writeln!(out, "{}", to_json(&repertoire, checked.as_ref(), coverage.as_ref()))?);
        }
        let positions = counted(repertoire.answered_positions(), "position");
        let chapters = counted(chapters.len(), "chapter");
        writeln!(
            out,
            "{}: {positions} with an answer for {}, in {chapters}",
            input.title(),
            color_name(args.side)
        )?;
        if let Some(checked) = &checked {
            write_games(&repertoire, checked, args.top, out)?;
        }
        if let Some(coverage) = &coverage {
            write_gaps(coverage, args.top, out)?;
        }
        Ok(())
    })
}
