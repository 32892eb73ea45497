//! Games and positions that come in by pasting.

use super::{files, games};
use crate::{
    game::Game,
    pgn::read_text,
    rules::parse_position,
    sites::is_address,
    store::LeftOn,
    text::{counted, printable},
    viewer::{
        command::Command,
        context::{Context, Done},
        dialogs::{Editing, Editor, Prompt},
    },
};

pub(crate) fn command(context: &mut Context, text: &str) -> Done {
    if !text.is_empty() {
        return take(context, text);
    }
    let editor = Editor::new("Paste a PGN or a FEN".into(), "", |context, text, editing| {
        if editing == Editing::Accepted { take(context, text) } else { Ok(()) }
    });
    context.open_dialog(editor)
}

/// A position or games are added, and a file's name is loaded.
pub(crate) fn take(context: &mut Context, text: &str) -> Done {
    let text = text.trim();
    if text.is_empty() {
        return Ok(());
    }
    // Pasting alone never starts a download: the address waits for Enter.
    if is_address(text) && !text.contains(char::is_whitespace) {
        let prompt = Prompt::for_command(Command::Fetch, "Open from the network", "Enter fetches it");
        return context.open_dialog(prompt.holding(&printable(text)));
    }
    let undo = context.key_for(Command::Undo);
    let fault = match parse_position(text) {
        Ok(position) => {
            context.say(format!("Pasted the position as a new game; {undo} undoes"));
            return games::add(context, vec![Game::new(position).into()]);
        }
        Err(fault) => fault,
    };
    let readings = read_text(text);
    if readings.iter().any(|reading| reading.refused) {
        return Err("That is past the limits of one game".into());
    }
    if !readings.is_empty() {
        let into = context.file_in_view().map_or(String::new(), |file| format!(" into {}", file.name()));
        context.say(format!("Pasted {}{into}; {undo} undoes", counted(readings.len(), "game")));
        return games::add(context, readings.into_iter().map(Into::into).collect());
    }
    let is_one_line = text.lines().count() == 1;
    if is_one_line && text.to_lowercase().contains(".pgn") {
        files::load(context, text.trim_matches('\''))
    } else if is_one_line && text.matches('/').count() > 2 {
        Err(format!("Invalid FEN: {fault}"))
    } else if is_one_line && context.left_on == LeftOn::List {
        context.listing.typed = printable(text).as_ref().into();
        Ok(())
    } else {
        Err("That is neither PGN nor a FEN".into())
    }
}
