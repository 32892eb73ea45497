//! Finding the copies of games, and removing them without losing a note.

use std::rc::Rc;

use super::games;
use crate::{
    app::{
        Context, Done, Outline, Tools,
        listing::{Listed, Picked},
    },
    library::copies,
    text::{counted, grouped},
};

/// Looks among the games that pass the list's filter.
pub(in crate::app) fn find(context: &mut Context) -> Done {
    let filter = context.listing.filter()?;
    let mut games = context.workspace.searchable();
    let work = move |tools: &Tools| {
        games.wait_for_all();
        let groups = copies(&games.sources, &filter, &[], &|share| tools.tell_share(share))?;
        tools.check_not_stopped()?;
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
    if !context.listing.filter_text().is_empty() {
        outline.fact(format!("Among the games of the filter {}", context.listing.filter_text()), "");
    }
    outline.fact("Copies have the same moves and players, and do not differ in year or round.", "");
    outline.fact("The first of each stays, and gets the notes and the missing tags of the others.", "");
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

fn remove_copies(context: &mut Context, groups: &[Vec<Listed>]) -> Done {
    context.last_outline = None;
    let groups: Vec<_> =
        groups.iter().map(|group| group.iter().map(|listed| listed.game).collect()).collect();
    let done = context.workspace.remove_copies(&groups)?;
    let [removed, gained] = [done.removed, done.merged].map(|games| counted(games, "game"));
    let mut news =
        format!("{removed} will be removed when you save, and {gained} gained notes or tags; :undo undoes");
    match &done.needless_files[..] {
        [] => {}
        [only] => news += &format!(". {only} holds only copies, and stays for you to delete"),
        [first, others @ ..] => {
            news +=
                &format!(". {first} and {} more hold only copies, and stay for you to delete", others.len());
        }
    }
    context.said(news)
}
