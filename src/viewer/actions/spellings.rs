//! Listing the spellings of a name, and renaming a player in every game.

use std::rc::Rc;

use super::games;
use crate::{
    library::{Filter, Match, Order, Rename, Selection, Spelling},
    text::counted,
    viewer::{
        command::Command,
        context::{Context, Done},
        dialogs::{Menu, Outline, Prompt, latest_players},
        listing::Picked,
    },
};

/// The menu's numbers run to nine, and two items are taken.
const OTHER_SPELLINGS: usize = 7;

pub(crate) fn list(context: &mut Context, name: &str) -> Done {
    if name.is_empty() {
        let prompt = Prompt::for_command(Command::Spellings, "Spellings of a name", "A surname");
        return prompt.suggesting(latest_players(context)).open(context);
    }
    let library = context.workspace.library();
    let name = name.to_owned();
    let sought = name.clone();
    context.run_job(
        "Looking for spellings",
        move |task| Ok(library.spellings(&sought, &Selection::default(), task)?),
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
        let prompt = Prompt::for_name("Rename to", "", move |context, new| own.to(context, new));
        prompt.holding(&renaming.old).suggesting(latest_players(context)).open(context)
    }))
}

fn with_games_of(
    context: &mut Context,
    spelling: &str,
    then: impl FnOnce(&mut Context, Vec<Match>) -> Done + Send + 'static,
) -> Done {
    let (library, selection) = (context.workspace.library(), Filter::of_spelling(spelling).into());
    context.run_job(
        "Looking for the games",
        move |task| Ok(library.search(&selection, Order::default(), task)?),
        then,
    )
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
            let renamed = context.workspace.edit_games(&games, Vec::new(), &mut |_, _| {
                let renames = [rename.clone()];
                Ok(Box::new(move |edit| edit.tags(|tags| _ = Rename::apply(&renames, tags))))
            })?;
            context.say(format!("Renamed to {} in {}; :undo undoes", rename.new, counted(renamed, "game")));
            sought.map_or(Ok(()), |sought| list(context, &sought))
        })
    }
}

pub(crate) fn rename(context: &mut Context, text: &str) -> Done {
    let rename: Rename = text.trim_matches('"').parse().map_err(|_| "Type :rename OLD NAME=NEW NAME")?;
    Renaming { old: rename.old, sought: None }.to(context, &rename.new)
}
