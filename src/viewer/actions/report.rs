//! A report on a player, whose rows lead to their games.

use std::{io::Write, path::Path, sync::Arc};

use super::{
    games, reviewing,
    whom::{self, Whom},
    writing::Writing,
};
use crate::{
    document::Document,
    export::{Format, report_page},
    jobs::report::{self, LATEST_GAMES},
    library::Filter,
    store::Theme,
    task::Task,
    viewer::{
        context::{Context, Done},
        dialogs::Outline,
    },
};

/// A page folds away all but so many rows of each group of a ranked table.
const RANKED_ROWS: usize = 8;
const TITLE: &str = "A report on whom?";

/// The word `review` after the name asks for the engine's part too.
pub(crate) fn command(context: &mut Context, text: &str) -> Done {
    let name = text.strip_suffix(" review");
    let is_reviewed = name.is_some();
    whom::with_player(context, name.unwrap_or(text), TITLE, move |context, Whom { name, .. }| {
        let selection = Filter::of_player(&name).into();
        let (library, review) = (context.workspace.library(), reviewing::usual(context));
        let work = move |task: &Task| {
            let review = is_reviewed.then(|| (review(task), LATEST_GAMES));
            Ok(report::run(&library, &report::Options { selection, review }, task)?)
        };
        let to_review = (!is_reviewed).then(|| format!("{name} review"));
        context
            .run_job("Making the report", work, move |context, document| show(context, document, to_review))
    })
}

pub(super) fn as_page(document: Document, name: &'static str, theme: Theme) -> Writing {
    let produce = Arc::new(move |_: &Path, _, _: &Task, out: &mut dyn Write| {
        out.write_all(report_page(&document, RANKED_ROWS, theme).as_bytes())?;
        Ok(format!("the {name}"))
    });
    Writing { usual_stem: name.into(), formats: vec![Format::Html], produce }
}

/// `to_review` is the command's argument for the same report with a review, unless it has one.
fn show(context: &mut Context, document: Document, to_review: Option<String>) -> Done {
    let mut outline = Outline::new(document.heading());
    let (findings, tables) = document.sections.split_at(1);
    outline.section(&findings[0], games::show_picked);
    document.notes.iter().for_each(|note| outline.fact(note, ""));

    outline.heading("More", "");
    if let Some(argument) = to_review {
        let label = format!("Review the latest {LATEST_GAMES} games, for accuracy and tactics");
        outline.link(label, "", move |context| command(context, &argument));
    }
    let writing = as_page(document.clone(), "report", context.settings.theme);
    outline.link("Write this as a page with charts…", "", move |context| writing.clone().to(context, ""));

    outline
        .link("A report on another player…", "", |context| whom::ask_for_player(context, TITLE, command));
    tables.iter().for_each(|section| outline.section(section, games::show_picked));
    context.open_dialog(outline)
}
