//! Asking where a person's games are, and keeping the answer.

use std::{path::PathBuf, sync::Arc};

use super::{players, training};
use crate::{
    jobs::people::{self, Changes},
    library::Library,
    sites::Site,
    store::Person,
    task::Task,
    text::capitalised,
    viewer::{
        context::{Context, Done},
        dialogs::{Menu, Prompt},
    },
};

pub(super) type WithPerson = Arc<dyn Fn(&mut Context, Person) -> Done + Send + Sync>;

/// Stores a change. `then` gets the person as they now are, or as they were if it could not be made.
pub(super) fn change(context: &mut Context, name: &str, changes: Changes, then: WithPerson) -> Done {
    let (folders, opener, name) = (
        context.workspace.folders().clone(),
        context.workspace.opener().guessing_encodings(),
        name.to_owned(),
    );
    let work = move |_: &Task| {
        Ok((people::change(&folders, &opener, &name, &changes), Person::find(&folders, Some(&name)).ok()))
    };
    context.run_job("Keeping that", work, move |context, (changed, before)| {
        training::count_cards(context);
        match changed {
            Ok(person) => then(context, person),
            Err(failure) => {
                before.map(|person| then(context, person)).transpose()?;
                Err(capitalised(failure))
            }
        }
    })
}

fn ask_for_account(context: &mut Context, name: Option<String>, site: Site, then: WithPerson) -> Done {
    let prompt = Prompt::for_name(&format!("The name on {site}"), "", move |context, online| {
        let prefix = if site == Site::Lichess { "lichess" } else { "chesscom" };
        let account =
            if online.contains([':', '/']) { online.to_owned() } else { format!("{prefix}:{online}") };
        let name = name.as_deref().unwrap_or(online.rsplit([':', '/']).next().unwrap_or(online));
        change(context, name, Changes { account: Some(account), ..Changes::default() }, Arc::clone(&then))
    });
    context.open_dialog(prompt.with_hint("The name of the account. No password is needed."))
}

/// Asks for the person's name among those of a file.
fn take_file(context: &mut Context, name: Option<String>, path: PathBuf, then: WithPerson) -> Done {
    let (opener, file) = (context.workspace.opener().guessing_encodings(), path.clone());
    let title =
        name.as_ref().map_or("Which player are you?".into(), |name| format!("Which player is {name}?"));
    let library = move |task: &Task| Ok(vec![Library::of_path(&file, &opener, task)?]);
    players::ask_for_name(context, &title, library, move |context, player| {
        let changes =
            Changes { games: Some(path.clone()), player: Some(player.into()), ..Changes::default() };
        change(context, name.as_deref().unwrap_or(player), changes, Arc::clone(&then))
    })
}

pub(super) fn file_prompt(title: &str, then: impl Fn(&mut Context, PathBuf) -> Done + 'static) -> Prompt {
    Prompt::new(title, "Tab completes.", move |context, typed| {
        if typed.is_empty() {
            return then(context, PathBuf::new());
        }
        let path = context.workspace.file_named(typed)?;
        then(context, path)
    })
}

/// Without a name, the person is the user, and is called as the games call them.
pub(super) fn games_menu(context: &Context, name: Option<String>, then: &WithPerson) -> Menu {
    let whose = name.as_ref().map_or("your".into(), |name| format!("{name}'s"));
    let mut menu = Menu::new(format!("Where are {whose} games?"))
        .text("plyback asks once. It uses the network only to catch up or fetch.");
    for site in [Site::Lichess, Site::ChessCom] {
        let (name, then) = (name.clone(), Arc::clone(then));
        menu = menu.item(format!("On {site}"), move |context| {
            ask_for_account(context, name.clone(), site, Arc::clone(&then))
        });
    }
    if let Ok(file) = context.file_in_view()
        && let Some(path) = file.path().map(PathBuf::from)
    {
        let (name, then) = (name.clone(), Arc::clone(then));
        menu = menu.item(format!("In {}", file.name()), move |context| {
            take_file(context, name.clone(), path.clone(), Arc::clone(&then))
        });
    }
    let then = Arc::clone(then);
    menu.item("In a file…", move |context| {
        let (name, then) = (name.clone(), Arc::clone(&then));
        let take = move |context: &mut Context, path: PathBuf| match path.as_os_str().is_empty() {
            true => Err("Type a name".into()),
            false => take_file(context, name.clone(), path, Arc::clone(&then)),
        };
        file_prompt("The file with the games", take).open_for_file(context)
    })
}
