//! Keeping a file clean: copies of a game, and spellings of a name.

use std::{collections::BTreeMap, rc::Rc};

use super::games;
use crate::{
    app::{
        Context, Done, Menu, Outline, Prompt, Tools,
        listing::{Listed, Picked},
    },
    collection::{Filter, Order, Rename, Spelling, copies, search, spellings},
    text::{counted, grouped},
    workspace::{GameRef, Searchable},
};

/// The menu's numbers run to nine, and two items are taken.
const OTHER_SPELLINGS: usize = 7;

/// Looks among the games that pass the list's filter.
pub(in crate::app) fn find_copies(context: &mut Context) -> Done {
    let filter = context.listing.filter()?;
    let mut games = context.workspace.searchable();
    let work = move |tools: &Tools| {
        let groups = copies(&games.sources, &filter, &[], &|share| tools.tell_share(share))?;
        games.recount();
        let listed =
            |group: Vec<_>| group.into_iter().filter_map(|hit| Listed::of_match(&games, hit)).collect();
        Ok(groups.into_iter().map(listed).collect())
    };
    context.run_errand("Looking for copies", work, show_copies)
}

fn show_copies(context: &mut Context, mut groups: Vec<Vec<Listed>>) -> Done {
    let workspace = &context.workspace;
    for group in &mut groups {
        group.retain(|listed| !workspace.is_removed(listed.game));
    }
    groups.retain(|group| group.len() > 1);
    if groups.is_empty() {
        return context.said("No game has a copy");
    }
    let extra: usize = groups.iter().map(|group| group.len() - 1).sum();
    let copies = if extra == 1 { "1 copy".into() } else { format!("{} copies", grouped(extra)) };
    let mut outline = Outline::new(format!("{copies} of {}", counted(groups.len(), "game")));
    outline.fact("The first of each stays, and gets the notes and the missing tags of the others.", "");
    let groups = Rc::new(groups);
    let all = Rc::clone(&groups);
    outline.link(format!("Remove the {copies}"), "", move |context| remove_copies(context, &all));
    outline.heading("Look at them first", "games");
    for group in groups.iter() {
        let Some(first) = workspace.summary(group[0].game) else { continue };
        let year = first.year.map(|year| format!(", {year}")).unwrap_or_default();
        let label = format!("{} – {}{year}", first.white, first.black);
        let indexes = group.iter().filter_map(|listed| workspace.index_of(listed.game));
        let mut numbers: Vec<_> = indexes.map(|index| (index + 1).to_string()).collect();
        if numbers.len() > 4 {
            numbers.splice(3.., ["…".into()]);
        }
        let picked = Picked { label: "Copies".into(), games: group.clone() };
        outline.link(label, numbers.join(", "), move |context| games::show_picked(context, &picked));
    }
    context.open_dialog(outline)
}

fn remove_copies(context: &mut Context, groups: &[Vec<Listed>]) -> Done {
    context.last_outline = None;
    let mut others = BTreeMap::new();
    for group in groups {
        // The user may have removed some by hand meanwhile, the first one too.
        let is_there = |game: &GameRef| {
            context.workspace.number(*game).is_some() && !context.workspace.is_removed(*game)
        };
        let mut there = group.iter().map(|listed| listed.game).filter(is_there);
        if let Some(first) = there.next() {
            others.insert(first, there.collect::<Vec<_>>());
        }
    }
    let firsts: Vec<_> = others.keys().copied().collect();
    let leaving: Vec<_> = others.values().flatten().copied().collect();
    let removed = counted(leaving.len(), "game");
    let merged = context.workspace.edit_games(&firsts, leaving, |workspace, first| {
        let copies =
            others[&first].iter().map(|&copy| workspace.peek(copy)).collect::<Result<Vec<_>, _>>()?;
        Ok(Box::new(move |edit| copies.iter().for_each(|copy| edit.merge(copy))))
    })?;
    let gained = counted(merged, "game");
    context.said(format!(
        "{removed} will be removed when you save, and {gained} gained notes or tags; :undo undoes"
    ))
}

pub(in crate::app) fn list_spellings(context: &mut Context, name: &str) -> Done {
    if name.is_empty() {
        return context.open_dialog(Prompt::for_command("spellings", "Spellings of a name", "A surname"));
    }
    context.workspace.wait_for_games(usize::MAX);
    let games = context.workspace.searchable();
    let name = name.to_owned();
    let sought = name.clone();
    context.run_errand(
        "Looking for spellings",
        move |_| spellings(&games.sources, &sought),
        move |context, found| show_spellings(context, &name, found),
    )
}

fn show_spellings(context: &mut Context, name: &str, found: Vec<Spelling>) -> Done {
    if found.is_empty() {
        return Err(format!("No player's name is like '{name}'"));
    }
    let mut outline = Outline::new(format!("Spellings of {name}"));
    outline.fact("Choose one to rename it, or to see its games. Some may be other people.", "");
    let found = Rc::new(found);
    for (index, spelling) in found.iter().enumerate() {
        let all = Rc::clone(&found);
        let name = name.to_owned();
        outline.link(&spelling.name, counted(spelling.games, "game"), move |context| {
            spelling_menu(context, &name, &all[index].name, &all)
        });
    }
    context.open_dialog(outline)
}

fn spelling_menu(context: &mut Context, sought: &str, old: &str, all: &[Spelling]) -> Done {
    let renaming = Renaming { old: old.into(), sought: Some(sought.into()) };
    let own = old.to_owned();
    let mut menu = Menu::new(old).item("List its games", move |context| {
        let label = own.clone();
        with_games_of(context, &own, move |context, games| {
            games::show_picked(context, &Picked { label, games })
        })
    });
    for other in all.iter().filter(|other| other.name != old).take(OTHER_SPELLINGS) {
        let new = other.name.clone();
        let renaming = renaming.clone();
        menu = menu.item(format!("Rename to {new}"), move |context| renaming.to(context, &new));
    }
    context.open_dialog(menu.item("Rename to something else…", move |context| {
        let own = renaming.clone();
        let prompt = Prompt::new("Rename to", "The whole name", move |context, new| own.to(context, new));
        context.open_dialog(prompt.holding(&renaming.old))
    }))
}

fn games_of(mut games: Searchable, spelling: &str) -> Result<Vec<Listed>, String> {
    let found = search(&games.sources, &Filter::of_spelling(spelling), Order::default(), &|_| ())?;
    games.recount();
    Ok(found.into_iter().filter_map(|hit| Listed::of_match(&games, hit)).collect())
}

fn with_games_of(
    context: &mut Context,
    spelling: &str,
    then: impl FnOnce(&mut Context, Vec<Listed>) -> Done + Send + 'static,
) -> Done {
    context.workspace.wait_for_games(usize::MAX);
    let games = context.workspace.searchable();
    let spelling = spelling.to_owned();
    context.run_errand("Looking for the games", move |_| games_of(games, &spelling), then)
}

#[derive(Clone)]
struct Renaming {
    old: String,
    /// The name whose spellings are shown again afterwards.
    sought: Option<String>,
}

impl Renaming {
    fn to(&self, context: &mut Context, new: &str) -> Done {
        if new.trim().is_empty() {
            return Err("Type the new name".into());
        }
        let rename = Rename { old: self.old.clone(), new: new.trim().into() };
        let sought = self.sought.clone();
        with_games_of(context, &self.old, move |context, found| {
            if found.is_empty() {
                return Err(format!("No player is spelled '{}'; :spellings lists the names", rename.old));
            }
            let games: Vec<_> = found.iter().map(|listed| listed.game).collect();
            let renamed = context.workspace.edit_games(&games, Vec::new(), |_, _| {
                let renames = [rename.clone()];
                Ok(Box::new(move |edit| edit.tags(|tags| Rename::apply(&renames, tags))))
            })?;
            context.say(format!("Renamed to {} in {}; :undo undoes", rename.new, counted(renamed, "game")));
            sought.map_or(Ok(()), |sought| list_spellings(context, &sought))
        })
    }
}

pub(in crate::app) fn rename(context: &mut Context, text: &str) -> Done {
    let rename: Rename = text.trim_matches('"').parse().map_err(|_| "Type :rename OLD NAME=NEW NAME")?;
    Renaming { old: rename.old, sought: None }.to(context, &rename.new)
}
