//! The user and their pupils: who they are, and what can be done for each.

use std::{path::PathBuf, sync::Arc};

use shakmaty::{ByColor, Color};

use super::{
    tabs, training,
    whose_games::{WithPerson, change, file_prompt, games_menu},
};
use crate::{
    jobs::people::{self, Changes, PersonStatus},
    rules::color_name,
    store::Person,
    text::{counted, shortened},
    viewer::{
        command::Command,
        context::{Context, Done},
        dialogs::{Menu, Prompt, latest_players},
    },
};

fn add(context: &mut Context, title: &str) -> Done {
    let prompt = Prompt::for_name(title, "", |context, name| {
        let is_known = context
            .workspace
            .people()?
            .iter()
            .any(|person| person.name.to_lowercase() == name.to_lowercase());
        if is_known {
            return Err(format!("There is a {name} already"));
        }
        let ask_for_games = |context: &mut Context, person: Person| {
            let then: WithPerson = Arc::new(show_person);
            let menu = games_menu(context, Some(person.name.clone()), &then);
            context.open_dialog(menu.item("Nowhere yet", move |context| show_person(context, person.clone())))
        };
        change(context, name, Changes::default(), Arc::new(ask_for_games))
    });
    prompt.suggesting(latest_players(context)).open(context)
}

fn remove(context: &mut Context, person: &Person) -> Done {
    let (folders, person) = (context.workspace.folders().clone(), person.clone());
    let menu = Menu::new(format!("Remove {}?", person.name))
        .text("The files and the progress stay, and come back with the name.")
        .keyed('n', "No", |context| command(context, ""))
        .keyed('y', "Yes, remove", move |context| {
            let (folders, person) = (folders.clone(), person.clone());
            context.run_job(
                "Keeping that",
                move |_| Ok(person.remove(&folders)?),
                |context, ()| command(context, ""),
            )
        });
    context.open_dialog(menu)
}

/// One detail of a person, and how an answer changes it.
enum Detail {
    Text(Option<String>, &'static str, fn(String) -> Changes),
    File(Option<PathBuf>, Arc<dyn Fn(PathBuf) -> Changes>),
}

fn ask_for_detail(context: &mut Context, name: &str, label: &str, detail: &Detail, row: usize) -> Done {
    let name = name.to_owned();
    let keep = move |context: &mut Context, changes| {
        change(context, &name, changes, Arc::new(move |context, person| details(context, person, row)))
    };
    match detail {
        &Detail::Text(ref value, hint, changes) => {
            let prompt = Prompt::new(label, hint, move |context, typed| keep(context, changes(typed.into())));
            let names = if hint.contains(':') { Vec::new() } else { latest_players(context) };
            prompt.holding(value.as_deref().unwrap_or_default()).suggesting(names).open(context)
        }
        Detail::File(value, changes) => {
            let changes = Arc::clone(changes);
            let prompt = file_prompt(label, move |context, path| keep(context, changes(path)));
            let held = value.as_ref().map(|path| path.display().to_string()).unwrap_or_default();
            prompt.with_hint("Tab completes. Empty for none.").holding(&held).open_for_file(context)
        }
    }
}

fn show_details(context: &mut Context, PersonStatus { person, .. }: PersonStatus, selected: usize) -> Done {
    let repertoire = |side: Color| {
        let changes = move |path: PathBuf| {
            let repertoires = ByColor::new_with(|own| (own == side).then(|| path.clone()));
            Changes { repertoires, ..Changes::default() }
        };
        let file = side.fold_wb(&person.white, &person.black).clone();
        (format!("Repertoire with {}", color_name(side)), Detail::File(file, Arc::new(changes)))
    };
    let account = |account| Changes { account: Some(account), ..Changes::default() };
    let player = |player| Changes { player: Some(player), ..Changes::default() };
    let games = |games| Changes { games: Some(games), ..Changes::default() };
    let rows = [
        repertoire(Color::White),
        repertoire(Color::Black),
        (
            "Account".into(),
            Detail::Text(person.account.clone(), "lichess:NAME or chesscom:NAME; empty for none", account),
        ),
        ("File of games".into(), Detail::File(person.games.clone(), Arc::new(games))),
        (
            "Name in the games".into(),
            Detail::Text(person.player.clone(), "If it differs from the name here", player),
        ),
    ];
    const NAME_ROW: usize = 4;
    let mut menu = Menu::new(&person.name);
    for (row, (label, detail)) in rows.into_iter().enumerate() {
        let value = match &detail {
            Detail::Text(value, ..) => value.clone(),
            Detail::File(path, _) => {
                path.as_ref().and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()))
            }
        };
        let name = person.name.clone();
        menu = menu.item(label.clone(), move |context| ask_for_detail(context, &name, &label, &detail, row));
        let unset = if row == NAME_ROW { "the same" } else { "none" };
        menu = menu.detail(value.map_or(unset.into(), |value| shortened(&value, 24)));
    }
    let [leaving, back, cancelled] = [(); 3].map(|()| person.clone());
    let menu = menu
        .item("Remove…", move |context| remove(context, &leaving))
        .item("Done", move |context| show_person(context, back.clone()));
    context.open_dialog(menu.at(selected).on_cancel(move |context| show_person(context, cancelled.clone())))
}

fn with_status(
    context: &mut Context,
    person: Person,
    then: impl FnOnce(&mut Context, PersonStatus) -> Done + Send + 'static,
) -> Done {
    let (folders, opener, now) =
        (context.workspace.folders().clone(), context.workspace.opener().clone(), context.workspace.now());
    context.run_job(
        "Reading the cards",
        move |_| Ok(people::status_of(person, &folders, &opener, now)?),
        then,
    )
}

pub(super) fn details(context: &mut Context, person: Person, selected: usize) -> Done {
    with_status(context, person, move |context, status| show_details(context, status, selected))
}

pub(super) fn details_of_user(context: &mut Context) -> Done {
    match context.workspace.user()? {
        Some(user) => details(context, user, 0),
        None => Prompt::for_name("First, your own name", "", |context, name| {
            change(context, name, Changes::default(), Arc::new(|context, user| details(context, user, 0)))
        })
        .open(context),
    }
}

fn show_person(context: &mut Context, person: Person) -> Done {
    with_status(context, person, |context, PersonStatus { person, counts }| {
        let [for_games, for_cards, for_details] = [(); 3].map(|()| person.clone());
        let mut menu = Menu::new(&person.name)
            .text(format!("{}.", counts.headline()))
            .item("Catch up", move |context| context.then_run_with(Command::CatchUp, &for_games.name))
            .item("Train what is due", move |context| {
                training::start_what_is_due(context, for_cards.clone())
            });
        for (label, command) in [
            ("Open the games", Command::List),
            ("Report", Command::Report),
            ("Check the repertoire", Command::Repertoire),
        ] {
            let person = person.clone();
            menu = menu.item(label, move |context| {
                let path = person
                    .games
                    .as_ref()
                    .filter(|path| context.workspace.sources_named(&path.to_string_lossy()).is_ok());
                tabs::go_to_file(context, path.ok_or("There are no games yet: catch up first")?)?;
                context.then_run_with(command, if command == Command::List { "" } else { &person.name })
            });
        }
        let menu = menu.item("Repertoires, account and name…", move |context| {
            details(context, for_details.clone(), 0)
        });
        context.open_dialog(menu.on_cancel(|context| command(context, "")))
    })
}

fn show_all(context: &mut Context, all: Vec<PersonStatus>) -> Done {
    if all.is_empty() {
        return add(context, "First, your own name");
    }
    let mut menu = Menu::new("You and your pupils");
    for PersonStatus { person, counts } in all {
        let label = if person.is_user { format!("{} (you)", person.name) } else { person.name.clone() };
        menu = menu.item(label, move |context| show_person(context, person.clone()));
        menu = menu.detail(format!("{} today", counted(counts.for_today(), "card")));
    }
    context.open_dialog(menu.item("Add a pupil…", |context| add(context, "The pupil's name")))
}

pub(super) fn command(context: &mut Context, name: &str) -> Done {
    let (folders, opener, now) =
        (context.workspace.folders().clone(), context.workspace.opener().clone(), context.workspace.now());
    if name.is_empty() {
        return context.run_job(
            "Reading the cards",
            move |_| Ok(people::list(&folders, &opener, now)?),
            show_all,
        );
    }
    let name = name.to_owned();
    context.run_job("Reading the cards", move |_| Ok(Person::find(&folders, Some(&name))?), show_person)
}
