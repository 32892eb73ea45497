//! Getting games from lichess and chess.com.

use std::path::PathBuf;

use super::{collecting, files};
use crate::{
    jobs::fetch::{self, GameFile},
    pgn::{Source, read_text},
    sites::{FetchError, Request, Site, Sites, Wanted},
    store::Person,
    task::Task,
    text::capitalised,
    viewer::{
        command::Command,
        context::{Context, Done},
        dialogs::{Menu, Prompt, Suggestion},
    },
};

pub(crate) fn command(context: &mut Context, what: &str) -> Done {
    if !what.is_empty() {
        return fetch(context, Sites::from_environment().request(what).map_err(capitalised)?);
    }
    let mut menu = Menu::new("Get games").text("Only this and catching up use the network.");
    for site in [Site::Lichess, Site::ChessCom] {
        menu = menu.item(format!("From {site}"), move |context| ask_name(context, site));
    }
    context.open_dialog(menu.item("A lichess game, study or broadcast", |context| {
        context.open_dialog(Prompt::for_command(Command::Fetch, "Open from lichess", "Paste its address"))
    }))
}

fn ask_name(context: &mut Context, site: Site) -> Done {
    let prompt = Prompt::for_name(&format!("Games from {site}"), "", move |context, name| {
        let wanted = Wanted::player(site, name).map_err(capitalised)?;
        context.choices.online_name = name.into();
        fetch(context, wanted.into())
    });
    let on_site =
        |person: Person| match Sites::from_environment().request(person.account.as_ref()?).ok()?.wanted {
            Wanted::Player { site: own, name } if own == site => Some(Suggestion::new(name, person.name)),
            _ => None,
        };
    let known = context.workspace.people()?.into_iter().filter_map(on_site).collect();
    prompt
        .with_hint("The name of the account")
        .holding(&context.choices.online_name)
        .suggesting(known)
        .open(context)
}

fn fetch(context: &mut Context, request: Request) -> Done {
    let usual = format!("{}.pgn", request.wanted.name());
    let is_player = matches!(request.wanted, Wanted::Player { .. });
    if is_player {
        collecting::with_file(context, "", &usual, move |context, path| {
            into_file(context, request.clone(), path)
        })
    } else {
        into_memory(context, request)
    }
}

fn title(request: &Request) -> String {
    format!("Getting games from {}", request.wanted.site())
}

fn into_file(context: &mut Context, request: Request, path: PathBuf) -> Done {
    let title = title(&request);
    let file = path.clone();
    let (opener, folders) =
        (context.workspace.opener().guessing_encodings(), context.workspace.folders().clone());
    let work = move |task: &Task| {
        Ok(fetch::run(GameFile { path: &file, opener: &opener, folders: &folders }, &request, task))
    };
    context.run_job(title, work, move |context, added| {
        let summary = added.summary(&path, "ADDRESS");
        if summary.is_some() && added.games + added.known > 0 {
            files::load_sources(context, vec![Source::File(path)])?;
        }
        match (added.failure, summary) {
            (Some(failure), None) => Err(capitalised(failure)),
            (None | Some(FetchError::Interrupted), summary) => context.said(summary.unwrap_or_default()),
            (Some(failure), Some(summary)) => Err(format!("{}. {summary}", capitalised(failure))),
        }
    })
}

fn into_memory(context: &mut Context, request: Request) -> Done {
    let title = title(&request);
    let (name, ply) = (request.wanted.name().to_owned(), request.ply);
    let work = move |task: &Task| Ok(Sites::from_environment().fetch(&request, task));
    context.run_job(title, work, move |context, fetched| match fetched.failure {
        Some(failure) if fetched.games.is_empty() => Err(capitalised(failure)),
        failure => files::unless_unsaved(context, "open it", move |context| {
            open_fetched(context, &name, &fetched.games)?;
            match context.workspace.game_at(0).filter(|_| ply.is_some()) {
                Some(game) => context.show_game(game, ply)?,
                None => files::show_beginning(context)?,
            }
            failure.as_ref().map_or(Ok(()), |failure| Err(format!("Some games may be missing: {failure}")))
        }),
    })
}

/// Opens games that no file holds, in place of the open files.
pub(super) fn open_fetched(context: &mut Context, name: &str, games: &[String]) -> Done {
    let readings: Vec<_> = games.iter().flat_map(|pgn| read_text(pgn)).collect();
    if readings.is_empty() {
        return Err("No game was found there".into());
    }
    if readings.iter().any(|reading| reading.refused) {
        return Err("A game there is past the limits of one game".into());
    }
    // They can be fetched again, so they count as work only once they are edited.
    let file = files::start_file(context, name);
    for reading in readings {
        context.workspace.add_blank(file, reading.into())?;
    }
    Ok(())
}
