//! `explain`: what a given line does, without an engine.

use anyhow::Result;
use serde_json::json;

use super::{Context, args::SourcesArg, output::Output};
use crate::{
    game::Game,
    jobs::output::Content,
    library::{GameName, GameNumbers, Selection},
    review::{Explanation, PlayedMove, explain_line},
    rules::{Language, Play, Position, Style, parse_fen},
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
    let line = if args.json { json_line } else { text_line };
    args.output.write(context, &library, Content::Text, &mut |out| {
        let mut games = library.games(&selection, &context.task);
        for (at, game) in &mut games {
            writeln!(out, "{}", line(&library.name_of(at), &game))?;
        }
        Ok(games.finish()?)
    })
}

/// A mistake, and the line that punishes it.
struct Lesson {
    position: Position,
    mistake: Play,
    punishment: Vec<Play>,
}

impl Lesson {
    /// None for a game without moves.
    fn of(game: &Game) -> Option<Self> {
        let plays: Vec<Play> = game.main_line().filter_map(|id| game[id].played()).collect();
        if let Some((position, mistake)) = move_before(game) {
            return Some(Self { position, mistake, punishment: plays });
        }
        let (&mistake, punishment) = plays.split_first()?;
        Some(Self { position: game.start().clone(), mistake, punishment: punishment.to_vec() })
    }
}

/// An exercise starts after the mistake, and names it in its tags. They count only if they lead to its start.
fn move_before(exercise: &Game) -> Option<(Position, Play)> {
    let position = parse_fen(exercise.tags.get("PreviousFEN")?, Some(exercise.start().variant())).ok()?;
    let play = position.parse_move(exercise.tags.get("PreviousMove")?, Language::English).ok()?;
    (position.after(play).key() == exercise.start().key()).then_some((position, play))
}

fn explain(game: &Game) -> Explanation {
    let Some(Lesson { position, mistake, punishment }) = Lesson::of(game) else {
        return Explanation { sentence: "There is no move to explain.".into(), ..Explanation::default() };
    };
    explain_line(PlayedMove { position: &position, play: mistake }, &punishment, Style::default())
}

fn motif_names(explanation: &Explanation) -> Vec<&'static str> {
    explanation.motifs.iter().map(|motif| motif.name()).collect()
}

fn json_line(name: &GameName, game: &Game) -> String {
    let explanation = explain(game);
    name.added_to(json!({"why": explanation.sentence, "motifs": motif_names(&explanation)})).to_string()
}

fn text_line(name: &GameName, game: &Game) -> String {
    let explanation = explain(game);
    let mut line = format!("Game {name}");
    if let Some(Lesson { position, mistake, .. }) = Lesson::of(game) {
        line += &format!(", {}", position.spell_numbered(mistake, Style::default()));
    }
    line += &format!(": {}", explanation.sentence);
    if !explanation.motifs.is_empty() {
        line += &format!(" [{}]", motif_names(&explanation).join(", "));
    }
    line
}
