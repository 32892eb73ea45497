//! Offering the work of an interrupted run, and taking it up.

use super::files;
use crate::{
    pgn::{Source, tags_of},
    store::Interrupted,
    text::{counted, shortened},
    viewer::{
        context::{Context, Done},
        dialogs::{Menu, Sheet},
    },
};

/// Older ones are offered once these are dealt with.
const MOST_OFFERED: usize = 4;

fn describe(run: &Interrupted) -> String {
    let works: Vec<_> = run.journals.iter().map(|journal| &journal.work).collect();
    let name = match works[..] {
        [only] if only.header.name.is_empty() => "A new game".into(),
        [only] => only.header.name.clone(),
        _ => counted(works.len(), "file"),
    };
    let count = works.iter().map(|work| work.games.len() + work.removed.len()).sum();
    let mut text = match works.iter().find_map(|work| work.games.values().next()) {
        Some(only) if count == 1 => format!("{name}: {}", shortened(&tags_of(&only.pgn).title(), 50)),
        _ => format!("{name}: {}", counted(count, "changed game")),
    };
    if let Some(when) = run.modified().and_then(|time| jiff::ZonedDateTime::try_from(time).ok()) {
        text += &when.strftime(", %Y-%m-%d %H:%M").to_string();
    }
    text
}

fn resume(context: &mut Context, index: usize) -> Done {
    let Some(resumed) = context.workspace.resume(index) else { return Ok(()) };
    match resumed.game {
        Some(game) => context.show_game(game, None)?,
        None => files::show_beginning(context)?,
    }
    context.choices.is_flipped = resumed.flipped;
    match resumed.warning {
        Some(warning) => context.warn(format!("Resumed. {warning}")),
        None => context.say("Resumed where you left off"),
    }
    ask(context, "")
}

fn confirm_deletion(context: &mut Context, index: usize, offer: &str) -> Done {
    let question = Menu::new("Delete this work for good?")
        .text(offer)
        .keyed('n', "No, keep it", |context| ask(context, ""))
        .keyed('y', "Yes, delete it", move |context| {
            context.workspace.delete_interrupted(index);
            context.say("The unsaved work was deleted");
            ask(context, "")
        });
    context.open_dialog(question.on_cancel(leave_for_later))
}

fn leave_for_later(context: &mut Context) -> Done {
    context.workspace.release_interrupted();
    Ok(())
}

/// Asks what to do with the journals on offer, if there are any. The notice goes above them.
fn ask(context: &mut Context, notice: &str) -> Done {
    let offers: Vec<_> = context.workspace.interrupted().iter().take(MOST_OFFERED).map(describe).collect();
    if offers.is_empty() {
        return Ok(());
    }
    let letters: Vec<_> = match offers.len() {
        1 => vec![String::new()],
        count => ('A'..).take(count).map(String::from).collect(),
    };
    let mut text = String::from(notice);
    for (offer, letter) in offers.iter().zip(&letters) {
        text += &if letter.is_empty() { format!("\n{offer}") } else { format!("\n{letter}: {offer}") };
    }
    let mut menu = Menu::new("Unsaved work was found").text(text.trim());
    for (index, letter) in letters.iter().enumerate() {
        menu = menu.item(format!("Resume {letter}").trim(), move |context| resume(context, index));
    }
    menu = menu.item("Start fresh, and keep it for later", leave_for_later);
    for (index, (offer, letter)) in offers.into_iter().zip(&letters).enumerate() {
        let label = format!("{}…", format!("Delete {letter}").trim());
        menu = menu.item(label, move |context| confirm_deletion(context, index, &offer));
    }
    context.open_dialog(menu.on_cancel(leave_for_later))
}

/// Offers the dead runs' work on these sources, or with none all of it. Tells whether there is any.
pub(super) fn offer(context: &mut Context, sources: &[Source]) -> bool {
    let notices = context.workspace.find_interrupted(sources);
    if context.workspace.interrupted().is_empty() {
        if !notices.is_empty() {
            context.dialogs.push(Box::new(Sheet::new("A journal was set aside", notices.join("\n\n"))));
        }
        return false;
    }
    let asked = ask(context, &notices.join("\n"));
    context.report(asked);
    true
}
