//! `explain`: what a given line does, without an engine.

use anyhow::Result;
use serde_json::json;

use super::{Context, args::SourcesArg, output::Output};
use crate::{
    game::Game,
    jobs::output::Content,
    library::{GameName, GameNumbers, Selection},
    review::{Explanation, PlayedMove, explain_line},
    rules::Style,
};

#[derive(clap::Args)]
pub(super) struct ExplainArgs {
    #[command(flatten)]
    sources: SourcesArg,
    /// Only these games, from 1: 3, or 3,7,10-12
    #[arg(long, value_name = "N")]
    game: Option<GameNumbers>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: &ExplainArgs, context: &Context) -> Result<()> {
    let library = context.library(&args.sources, &args.output)?;
    let selection = Selection { numbers: args.game.clone(), ..Selection::default() };
    args.output.write(context, &library, Content::Text, &mut |out| {
        let mut games = library.games(&selection, &context.task);
        for (at, game) in &mut games {
            writeln!(out, "{}", line(&library.name_of(at), &game, args.json))?;
        }
        Ok(games.finish()?)
    })
}

/// Says how the rest of a game punishes its mistake: the move before an exercise, else the first.
fn line(name: &GameName, game: &Game, is_json: bool) -> String {
    let mut plays = game.plays_to(game.end()).into_iter();
    let mistake = game.move_before().or_else(|| Some((game.start().clone(), plays.next()?)));
    let Explanation { sentence, motifs, .. } = match mistake {
        Some((ref position, play)) => {
            explain_line(PlayedMove { position, play }, plays.as_slice(), Style::default())
        }
        None => Explanation { sentence: "There is no move to explain.".into(), ..Explanation::default() },
    };
    let motifs: Vec<_> = motifs.iter().map(|motif| motif.name()).collect();
    if is_json {
        return name.added_to(json!({"why": sentence, "motifs": motifs})).to_string();
    }
    let mut line = format!("Game {name}");
    if let Some((position, play)) = mistake {
        line += &format!(", {}", position.spell_numbered(play, Style::default()));
    }
    line += &format!(": {sentence}");
    if !motifs.is_empty() {
        line += &format!(" [{}]", motifs.join(", "));
    }
    line
}
