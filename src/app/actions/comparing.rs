//! Stepping through what another version of the open games changes, to take or leave each difference.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use super::files;
use crate::{
    app::{Context, Done, Menu, Prompt, PromptKind, Tools},
    game::{Difference, Game, differences},
    library::{Likeness, pair_versions},
    pgn::Source,
    text::counted,
    workspace::{GameFeed, GameRef},
};

enum Offer {
    /// `version` is the index of the other file's game, among those kept.
    Change {
        game: GameRef,
        version: usize,
        difference: Box<Difference>,
    },
    NewGame {
        version: usize,
    },
}

struct Comparison {
    name: String,
    /// The other file's games that differ from ours, or that we lack.
    versions: Vec<Game>,
    /// Why some of those could be read only in part, by their index.
    errors: BTreeMap<usize, String>,
    offers: Vec<Offer>,
    only_ours: usize,
    /// The other file's games that could be read only in part.
    broken: usize,
}

/// Each feed has the same games: one pass pairs them, and the second compares the pairs.
fn compare(tools: &Tools, source: Source, feeds: [GameFeed; 2]) -> Result<Comparison, String> {
    let name = source.short_name();
    let theirs = tools.opener.open(source, || ()).map_err(|error| error.to_string())?;
    let count = theirs.catalog_of(usize::MAX).len();
    if let Some(failure) = theirs.failure() {
        return Err(format!("{name} breaks off: {failure}"));
    }
    let read = |index| match theirs.read(index) {
        Ok(reading) => Ok(reading.unwrap_or_default()),
        Err(error) => Err(format!("game {} of {name} cannot be read: {error}", index + 1)),
    };
    let [first_pass, second_pass] = feeds;
    let old =
        first_pass.games().map(|read| Ok(Likeness::of(&read?.1))).collect::<Result<Vec<_>, String>>()?;
    let mut new = Vec::new();
    let mut broken = 0;
    for index in 0..count {
        tools.count(index, count)?;
        let reading = read(index)?;
        broken += usize::from(reading.first_error().is_some());
        new.push(Likeness::of(&reading.game));
    }
    let pairs =
        pair_versions(&Vec::from_iter(&old), &Vec::from_iter(&new), crate::library::Certainty::Possible);
    let mut partners = vec![None; old.len()];
    for (new, old) in pairs.iter().enumerate() {
        if let Some((old, _)) = *old {
            partners[old] = Some(new);
        }
    }
    let only_ours = partners.iter().filter(|partner| partner.is_none()).count();
    let mut versions = Vec::new();
    let mut errors = BTreeMap::new();
    let mut offers = Vec::new();
    for (ours, partner) in second_pass.games().zip(partners) {
        let (game, ours) = ours?;
        let Some(partner) = partner else { continue };
        let reading = read(partner)?;
        if reading.refused {
            continue;
        }
        errors.extend(reading.first_error().map(|error| (versions.len(), error.to_string())));
        let other = reading.game;
        let found = differences(&ours, &other);
        if !found.is_empty() {
            let version = versions.len();
            offers.extend(found.into_iter().map(|one| Offer::Change {
                game,
                version,
                difference: one.into(),
            }));
            versions.push(other);
        } else {
            errors.remove(&versions.len());
        }
    }
    for (index, _) in pairs.iter().enumerate().filter(|(_, old)| old.is_none()) {
        let reading = read(index)?;
        if !reading.refused {
            offers.push(Offer::NewGame { version: versions.len() });
            versions.push(reading.game);
        }
    }
    Ok(Comparison { name, versions, errors, offers, only_ours, broken })
}

pub(in crate::app) fn command(context: &mut Context, name: &str) -> Done {
    if name.is_empty() {
        let prompt =
            Prompt::for_command("compare", "Compare with", "An edited copy of these games. Tab completes.");
        return prompt.of_kind(PromptKind::Path).reopen(context);
    }
    let [source] = <[Source; 1]>::try_from(files::sources_named(name)?).map_err(|_| "Name one file")?;
    let feeds = [context.workspace.feed(None), context.workspace.feed(None)];
    context.run_errand(
        "Comparing",
        move |tools| compare(tools, source, feeds),
        |context, comparison| {
            Stepping { comparison: comparison.into(), next: 0, taken: 0, declined: None }.ask(context)
        },
    )
}

#[derive(Clone)]
struct Stepping {
    comparison: Rc<Comparison>,
    next: usize,
    taken: usize,
    /// The last game of the other file in which a difference was left.
    declined: Option<usize>,
}

impl Stepping {
    fn after(&self, taken: usize) -> Self {
        Self { next: self.next + 1, taken: self.taken + taken, ..self.clone() }
    }

    fn ask(self, context: &mut Context) -> Done {
        let comparison = Rc::clone(&self.comparison);
        let Some(offer) = comparison.offers.get(self.next) else { return self.end(context) };
        let style = context.style();
        let text = match offer {
            Offer::Change { game, difference, version } => {
                let open = context.workspace.open_game(*game)?;
                let place = difference.place_name(open.game().start(), style);
                if let Some(id) = difference.place_in(open.game()) {
                    open.go_along(id);
                }
                context.show_game(*game, None)?;
                let mut text = format!("{place}: {} {}", comparison.name, difference.describe(style));
                if let Some(error) = comparison.errors.get(version) {
                    text += &format!("\nTake care: that game has an error ({error}).");
                }
                text
            }
            Offer::NewGame { version } => {
                let tags = &comparison.versions[*version].tags;
                format!("{} adds a game: {} {}", comparison.name, tags.title(), tags.occasion())
            }
        };
        let (Offer::Change { version, .. } | Offer::NewGame { version }) = *offer;
        let [take, leave, merge, stop] = [(); 4].map(|()| self.clone());
        let mut menu = Menu::new(format!("Difference {} of {}", self.next + 1, comparison.offers.len()))
            .text(text)
            .keyed('y', "Take it", move |context| take.take(context))
            .keyed('n', "Leave it", move |context| {
                Self { declined: Some(version), ..leave.after(0) }.ask(context)
            });
        // A merge takes a game whole, and so would bring back what was just left out of it.
        if self.declined != Some(version) {
            menu =
                menu.keyed('m', "Merge the rest, lose nothing", move |context| merge.merge_the_rest(context));
        }
        context.open_dialog(menu.on_cancel(move |context| stop.end(context)))
    }

    fn add_games(&self, context: &mut Context, versions: &[usize]) -> Done {
        if !versions.is_empty() {
            let games = versions.iter().map(|&version| self.comparison.versions[version].clone().into());
            let file = context.file_in_view()?.id();
            context.workspace.add_games(file, games.collect(), context.in_view)?;
        }
        Ok(())
    }

    fn take(&self, context: &mut Context) -> Done {
        let mut is_taken = true;
        match &self.comparison.offers[self.next] {
            Offer::Change { game, difference, .. } => {
                context.workspace.open_game(*game)?;
                is_taken = context.workspace.change(*game)?.edit(|edit| _ = difference.apply(edit));
            }
            Offer::NewGame { version } => self.add_games(context, &[*version])?,
        }
        self.after(usize::from(is_taken)).ask(context)?;
        if is_taken {
            Ok(())
        } else {
            Err("The last one was not taken: its move is no longer in the game".into())
        }
    }

    /// Adds what the other versions of the remaining games have, and drops nothing of ours.
    fn merge_the_rest(&self, context: &mut Context) -> Done {
        let rest = &self.comparison.offers[self.next..];
        let mut pairs = BTreeSet::new();
        let mut new_games = Vec::new();
        for offer in rest {
            match *offer {
                Offer::Change { game, version, .. } => _ = pairs.insert((game, version)),
                Offer::NewGame { version } => new_games.push(version),
            }
        }
        let games: Vec<_> = pairs.iter().map(|&(game, _)| game).collect();
        let mut versions = pairs.iter().map(|&(_, version)| self.comparison.versions[version].clone());
        let merged = context.workspace.edit_games(&games, Vec::new(), &mut |_, _| {
            let version = versions.next().unwrap_or_default();
            Ok(Box::new(move |edit| _ = edit.merge(&version)))
        })?;
        self.add_games(context, &new_games)?;
        let added = counted(new_games.len(), "game");
        context.said(format!(
            "Merged {} and added {added}; {} saves",
            counted(merged, "game"),
            context.key_for("w")
        ))
    }

    fn end(&self, context: &mut Context) -> Done {
        let Comparison { name, offers, only_ours, broken, .. } = &*self.comparison;
        let mut news = match offers.len() {
            0 => format!("{name} adds and changes nothing"),
            all => format!("Took {} of {}", self.taken, counted(all, "difference")),
        };
        if self.taken > 0 {
            news += &format!("; {} saves", context.key_for("w"));
        }
        if *only_ours > 0 {
            news += &format!(". {name} lacks {} of yours; nothing is removed", counted(*only_ours, "game"));
        }
        if *broken > 0 {
            news += &format!(". It has errors in {}: plyback check shows them", counted(*broken, "game"));
        }
        context.said(news)
    }
}
