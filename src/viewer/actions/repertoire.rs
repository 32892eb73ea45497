//! Checking games against the repertoires that a person trains.

use std::sync::Arc;

use shakmaty::Color;

use super::{
    games,
    players::hold_reference,
    whom::{self, Whom},
};
use crate::{
    document::Document,
    jobs::repertoire,
    store::Person,
    task::Task,
    viewer::{
        context::{Context, Done},
        dialogs::Outline,
    },
};

pub(crate) fn check(context: &mut Context, name: &str) -> Done {
    whom::with_player(context, name, "Whose games?", run)
}

/// A stranger's games are held against the user's repertoire.
fn run(context: &mut Context, whom: Whom) -> Done {
    let games = context.workspace.library();
    let folders =
        whom.person.clone().unwrap_or_else(Person::nameless_user).folders(context.workspace.folders());
    let (reference, kept) = (context.settings.reference.clone(), Arc::clone(&context.reference));
    let mut options = repertoire::Options {
        player: Some(whom.name.clone()),
        games: Some(games.clone()),
        reference: None,
        style: context.style(),
    };
    let work = move |task: &Task| {
        options.reference =
            reference.map(|path| hold_reference(&kept, &path, games.opener(), task)).transpose()?;
        Ok(repertoire::run_on_trained(&folders, &games, &options, task)?)
    };
    context.run_job("Checking the games", work, move |context, documents| show(context, documents, whom))
}

fn show(context: &mut Context, documents: Vec<(Color, Document)>, whom: Whom) -> Done {
    let whose =
        whom.person.as_ref().and_then(Person::pupils_name).map_or("your".into(), |name| format!("{name}'s"));
    let mut outline = Outline::new(format!("Where {whose} repertoire needs mending"));
    for (side, document) in documents {
        outline.heading(document.heading(), "");
        document.notes.iter().for_each(|note| outline.fact(note, ""));
        for section in &document.sections {
            outline.section(section, move |context, picked| {
                games::open_picked(context, picked)?;
                context.choices.is_flipped = side.is_black();
                Ok(())
            });
        }
    }
    outline.heading("More", "");
    outline
        .link("Check again, with what has been saved since", "", move |context| run(context, whom.clone()));
    if context.settings.reference.is_none() {
        outline.fact("To see which likely replies it lacks, name master games with :set reference FILE.", "");
    }
    context.open_dialog(outline)
}
