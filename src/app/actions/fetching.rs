//! Getting games from lichess and chess.com.

use std::path::PathBuf;

use super::{collecting, files};
use crate::{
    app::{Advance, Context, Done, Menu, Prompt, Tools, context::capitalised},
    jobs::fetch::{Choice, Target},
    library::append_chosen_games,
    pgn::{Source, read_text},
    sites::{FetchError, Progress, Request, Site, Sites, Wanted, Watch},
    text::counted,
};

pub(in crate::app) fn command(context: &mut Context, what: &str) -> Done {
    if !what.is_empty() {
        return fetch(context, Sites::from_environment().parse(what)?);
    }
    let mut menu = Menu::new("Get my games").text("This is the only time that plyback uses the network.");
    for site in [Site::Lichess, Site::ChessCom] {
        menu = menu.item(format!("From {site}"), move |context| ask_name(context, site));
    }
    context.open_dialog(menu.item("A lichess game, study or broadcast", |context| {
        context.open_dialog(Prompt::for_command("fetch", "Open from lichess", "Paste its address"))
    }))
}

fn ask_name(context: &mut Context, site: Site) -> Done {
    let prompt = Prompt::new(format!("Games from {site}"), "Your name there", move |context, name| {
        if name.is_empty() {
            return Err("Type your name".into());
        }
        let wanted = Wanted::player(site, name)?;
        context.desk.online_name = name.into();
        fetch(context, wanted)
    });
    let prompt = prompt.holding(&context.desk.online_name);
    context.open_dialog(prompt)
}

fn fetch(context: &mut Context, wanted: Wanted) -> Done {
    let usual = format!("{}.pgn", wanted.name());
    let is_player = matches!(wanted, Wanted::Player { .. });
    let request = Request { wanted, since: None, most: None };
    if is_player {
        collecting::with_file(context, "", &usual, move |context, path| {
            into_file(context, request.clone(), path)
        })
    } else {
        into_memory(context, request)
    }
}

fn tell(tools: &Tools, progress: Progress) {
    let words = match progress.pause {
        Some(left) => format!("The site asks for a pause: {} s to go", left.as_secs() + 1),
        None => format!("{} so far", counted(progress.games, "game")),
    };
    (tools.tell)(Advance { words, fraction: progress.fraction });
}

fn title(request: &Request) -> String {
    format!("Getting games from {}", request.wanted.site())
}

fn into_file(context: &mut Context, request: Request, path: PathBuf) -> Done {
    let title = title(&request);
    let file = path.clone();
    let work = move |tools: &Tools| {
        let opener = tools.opener.guessing_encodings();
        let append = |games: Choice| append_chosen_games(&opener, games, &file).map(drop);
        let target =
            Target { path: &file, options: Default::default(), append: &append, folders: tools.folders };
        let watch = Watch { stop: tools.stop, progress: &|progress| tell(tools, progress) };
        Ok(Sites::from_environment().fetch_into(&request, target, watch))
    };
    context.run_errand(title, work, move |context, added| {
        let summary = added.summary(&path.to_string_lossy());
        let news = match added.failure {
            None => Ok(summary),
            Some(failure) if added.games == 0 => return Err(capitalised(failure)),
            Some(FetchError::Interrupted) => Ok(format!("{summary} Fetch again for the rest.")),
            Some(failure) => Err(format!("{}. {summary} Fetch again for the rest.", capitalised(failure))),
        };
        if added.games + added.known > 0 {
            files::load_sources(context, vec![Source::File(path)])?;
        }
        context.said(news?)
    })
}

fn into_memory(context: &mut Context, request: Request) -> Done {
    let title = title(&request);
    let name = request.wanted.name().to_owned();
    let work = move |tools: &Tools| {
        let watch = Watch { stop: tools.stop, progress: &|progress| tell(tools, progress) };
        Ok(Sites::from_environment().fetch(&request, watch))
    };
    context.run_errand(title, work, move |context, fetched| match fetched.failure {
        Some(failure) if fetched.games.is_empty() => Err(capitalised(failure)),
        failure => files::unless_unsaved(context, "open it", move |context| {
            open_fetched(context, &name, &fetched.games)?;
            files::show_beginning(context)?;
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
    files::start_with_many(context, name, readings.into_iter().map(Into::into).collect());
    Ok(())
}
