//! Finding the copies of games, and removing them without losing a note.

use std::rc::Rc;

use super::games;
use crate::{
    game::DroppedTag,
    library::Match,
    text::{counted, grouped},
    viewer::{
        context::{Context, Done},
        dialogs::{Outline, Sheet},
        listing::Picked,
    },
};

/// Looks among the games that pass the list's filter.
pub(crate) fn find(context: &mut Context) -> Done {
    let filter = context.listing.filter()?;
    let library = context.workspace.library();
    context.run_job("Looking for copies", move |task| Ok(library.copies(&filter.into(), task)?), show_copies)
}

/// A sentence to add to the news of a merge, or nothing.
pub(super) fn about_dropped(tags: &[DroppedTag]) -> String {
    match tags {
        [] => String::new(),
        [only] => format!(". {only}"),
        [first, others @ ..] => format!(". {first}, and {} like it", grouped(others.len())),
    }
}

fn show_copies(context: &mut Context, groups: Vec<Vec<Match>>) -> Done {
    let workspace = &context.workspace;
    if groups.is_empty() {
        return context.said("No game has a copy");
    }
    let extra: usize = groups.iter().map(|group| group.len() - 1).sum();
    let copies = if extra == 1 { "1 copy".into() } else { format!("{} copies", grouped(extra)) };
    let mut outline = Outline::new(format!("{copies} of {}", counted(groups.len(), "game")));
    if !context.listing.filter_text().is_empty() {
        outline.fact(format!("Among the games of the filter {}", context.listing.filter_text()), "");
    }
    outline.fact("Copies have the same moves and players, and agree in day, time, round and result.", "");
    outline.fact("The first of each stays, and gets the comments and the missing tags of the others.", "");
    let groups = Rc::new(groups);
    let all = Rc::clone(&groups);
    outline.link(format!("Remove the {copies}"), "", move |context| remove_copies(context, &all));
    outline.heading("Look at them first", "games");
    for group in groups.iter() {
        let Some(first) = workspace.summary(group[0].game) else { continue };
        let year = first.year.map(|year| format!(", {year}")).unwrap_or_default();
        let label = format!("{} – {}{year}  {}", first.white, first.black, first.event);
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

fn remove_copies(context: &mut Context, groups: &[Vec<Match>]) -> Done {
    context.findings = None;
    let groups: Vec<_> =
        groups.iter().map(|group| group.iter().map(|listed| listed.game).collect()).collect();
    let done = context.workspace.remove_copies(&groups)?;
    let [removed, gained] = [done.removed, done.merged].map(|games| counted(games, "game"));
    let mut news = format!(
        "{removed} will be removed when you save, and {gained} gained comments or tags; :undo undoes"
    );
    match &done.needless_files[..] {
        [] => {}
        [only] => news += &format!(". {only} holds only copies, and stays for you to delete"),
        [first, others @ ..] => {
            news +=
                &format!(". {first} and {} more hold only copies, and stay for you to delete", others.len());
        }
    }
    if done.dropped_tags.len() > 1 {
        let lines: Vec<_> = done.dropped_tags.iter().map(ToString::to_string).collect();
        context.open_dialog(Sheet::new("Where the copies' tags differed", lines.join("\n")))?;
    }
    context.said(news + &about_dropped(&done.dropped_tags))
}
