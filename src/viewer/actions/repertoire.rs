//! Checking games against the repertoires that the user trains.

use shakmaty::Color;

use super::{games, players};
use crate::{
    document::Document,
    jobs::repertoire,
    library::Library,
    task::Task,
    viewer::{
        context::{Context, Done},
        dialogs::Outline,
    },
};

pub(crate) fn check(context: &mut Context, name: &str) -> Done {
    players::with_player(context, name, "Whose games?", |context, name| {
        let games = context.workspace.library();
        let (folders, reference) = (context.workspace.folders().clone(), context.settings.reference.clone());
        let mut options = repertoire::Options {
            player: Some(name.into()),
            games: Some(games.clone()),
            reference: None,
            style: context.style(),
        };
        let work = move |task: &Task| {
            options.reference =
                reference.map(|path| Library::of_path(&path, games.opener(), task)).transpose()?;
            Ok(repertoire::run_on_trained(&folders, &games, &options, task)?)
        };
        context.run_job("Checking the games", work, show)
    })
}

fn show(context: &mut Context, documents: Vec<(Color, Document)>) -> Done {
    let mut outline = Outline::new("Where the games left your repertoire");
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
    if context.settings.reference.is_none() {
        outline.heading("Gaps", "");
        outline.fact("To see which likely replies it lacks, name master games with :set reference FILE.", "");
    }
    context.open_dialog(outline)
}
