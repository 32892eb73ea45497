//! `diff`: what a new version of a file adds, drops and changes.

use std::{io::Write, path::PathBuf};

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::{
    AlreadyTold, Context, Status,
    input::Input,
    output::{Output, Writes},
    selection::Selection,
    versions::{Held, Versions},
};
use crate::{
    game::{Branch, Change, CommentPlace, Difference, Game, Tags, differences},
    library::pair_versions,
    review::line_in_san,
    rules::{Position, Style},
    text::printable,
};

#[derive(clap::Args)]
pub(super) struct DiffArgs {
    /// The earlier version: a PGN file, - for standard input, or a sample
    old: PathBuf,
    /// The later version
    new: PathBuf,
    /// Print one JSON object for each game that differs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

/// A game's two versions. One of them is missing where the game was added or dropped.
struct Pair<'a> {
    old: Option<&'a Held>,
    new: Option<&'a Held>,
}

/// What differs in a pair. A missing version counts as a game with no tags and no moves.
struct Compared {
    /// The new version, or else the old one.
    game: Game,
    differences: Vec<Difference>,
}

impl Pair<'_> {
    fn compare(&self) -> Option<Compared> {
        let nothing_like = |game: &Game| Game::from_start(Tags::default(), game.start().clone());
        match (self.old, self.new) {
            (Some(old), Some(new)) if old.pgn != new.pgn => {
                let game = new.game();
                let differences = differences(&old.game(), &game);
                (!differences.is_empty()).then_some(Compared { game, differences })
            }
            (None, Some(new)) => {
                let game = new.game();
                Some(Compared { differences: differences(&nothing_like(&game), &game), game })
            }
            (Some(old), None) => {
                let game = old.game();
                Some(Compared { differences: differences(&game, &nothing_like(&game)), game })
            }
            _ => None,
        }
    }

    fn text(&self, compared: &Compared) -> String {
        let title = compared.game.tags.title();
        let heading = match (self.old, self.new) {
            (Some(old), Some(new)) if old.number == new.number => format!("Game {}, {title}", new.number),
            (Some(old), Some(new)) => format!("Game {} (was {}), {title}", new.number, old.number),
            (None, Some(new)) => return format!("Game {}, {title}, is added", new.number),
            (Some(old), None) => return format!("Old game {}, {title}, is dropped", old.number),
            (None, None) => title,
        };
        let mut lines = vec![heading];
        let start = compared.game.start();
        let main_line = compared.game.plays_to(compared.game.end());
        for difference in &compared.differences {
            // A place in a variation is named by all the moves since it left the main line.
            let shared =
                difference.after.iter().zip(&main_line).take_while(|(own, main)| own == main).count();
            let place = match difference.after.split_at(shared) {
                _ if matches!(difference.change, Change::Tag { .. }) => "Tags".to_owned(),
                (_, []) => difference.place_name(start, Style::default()),
                (shared, variation) => {
                    let fork = shared.iter().fold(start.clone(), |position, &play| position.after(play));
                    format!("({})", fork.spell_line(variation, Style::default()))
                }
            };
            lines.push(format!("  {place}: {}", difference.describe(Style::default())));
        }
        printable(&lines.join("\n")).into_owned()
    }

    fn json(&self, compared: &Compared) -> Value {
        let [old, new] = [self.old, self.new].map(|version| version.map(|held| held.number));
        let start = compared.game.start();
        let changes: Vec<_> =
            compared.differences.iter().map(|difference| change_json(start, difference)).collect();
        json!({"game": new.or(old), "old_game": old, "new_game": new, "changes": changes})
    }
}

fn move_json(old: Option<&Branch>, new: Option<&Branch>) -> Value {
    let first = |branch: &Branch| branch.game.start().san(branch.play);
    let line = |branch: &Branch| line_in_san(branch.game.start(), &branch.line());
    json!({"kind": "move", "old": old.map(first), "new": new.map(first), "old_line": old.map(line), "new_line": new.map(line)})
}

fn change_json(start: &Position, difference: &Difference) -> Value {
    let joined = |comments: &[String]| (!comments.is_empty()).then(|| comments.join(" "));
    let mut change = match &difference.change {
        Change::Tag { name, old, new } => json!({"kind": "tag", "tag": name, "old": old, "new": new}),
        Change::Comment { place, old, new } => {
            let is_before = *place == CommentPlace::BeforeMove;
            json!({"kind": "comment", "before_move": is_before, "old": joined(old), "new": joined(new)})
        }
        Change::Nag { old, new } => json!({"kind": "nag", "old": old, "new": new}),
        Change::Line { old, new } => move_json(old.as_ref(), new.as_ref()),
        Change::MainLine { old, new, .. } => move_json(old.as_ref(), Some(new)),
        Change::Corrected { old, new } => move_json(Some(old), Some(new)),
    };
    change["after"] = line_in_san(start, &difference.after).into();
    change
}

/// The pairs in the order of the new version, and then the games that it drops.
fn pairs(versions: &Versions) -> Vec<Pair<'_>> {
    let (old, new) = (&versions.games[0], &versions.games[1]);
    let mut unpaired: Vec<_> = old.iter().map(Some).collect();
    let mut pairs = Vec::new();
    for (game, paired) in new.iter().zip(pair_versions(
        &Vec::from_iter(&versions.likenesses[0]),
        &Vec::from_iter(&versions.likenesses[1]),
        crate::library::Certainty::Possible,
    )) {
        pairs.push(Pair { old: paired.and_then(|(index, _)| unpaired[index].take()), new: Some(game) });
    }
    pairs.extend(unpaired.into_iter().flatten().map(|game| Pair { old: Some(game), new: None }));
    pairs
}

fn write_differences(args: &DiffArgs, input: &Input, out: &mut dyn Write) -> Result<()> {
    let versions = Versions::read(input, &Selection::default())?;
    // A file that cannot be read must not look like one without games.
    if !input.take_failures().is_empty() {
        bail!(AlreadyTold);
    }
    for pair in pairs(&versions) {
        match pair.compare() {
            Some(compared) if args.json => writeln!(out, "{}", pair.json(&compared))?,
            Some(compared) => writeln!(out, "{}", pair.text(&compared))?,
            None => {}
        }
    }
    Ok(())
}

pub(super) fn run(args: &DiffArgs, context: &Context) -> Result<Status> {
    let input = Input::of_two(&args.old, &args.new, context)?;
    args.output.write_from(&input, Writes::Text, |out| write_differences(args, &input, out))
}
