//! Games going out as pictures, pages and copies.

use std::{io::Write, path::Path, sync::Arc};

use super::writing::Writing;
use crate::{
    export::{Format, Layout, Orientation},
    jobs::export::{self, Shown},
    library::{GameRef, Selection},
    task::Task,
    viewer::{
        command::Command,
        context::{Context, Done},
        dialogs::{Menu, Sheet},
    },
};

const FORMATS: [(Format, &str); 5] = [
    (Format::Png, "A picture of this position"),
    (Format::Svg, "The same, scalable"),
    (Format::Gif, "An animation of this line"),
    (Format::Html, "A web page of the game"),
    (Format::Pgn, "This game alone"),
];

pub(crate) fn menu(context: &mut Context, game: GameRef) -> Done {
    let mut menu = Menu::new("Share");
    for (format, label) in FORMATS {
        menu = menu.item(label, move |context| export_game(context, game, "", format));
        menu = menu.detail(format.extension().to_uppercase());
    }
    let others = [Command::Handout, Command::Collect, Command::AddPuzzle, Command::CopyFen, Command::CopyPgn];
    context.open_dialog(menu.commands(&context.keymap, &others))
}

/// The name's extension decides the format; `usual` serves a name without one.
pub(crate) fn export_game(context: &mut Context, game: GameRef, name: &str, usual: Format) -> Done {
    let open = context.workspace.game(game)?;
    if open.is_refused() {
        return Err("This game is past a limit, so it cannot be written".into());
    }
    let options = export::Options {
        selection: Selection::of_games(vec![game]),
        format: usual,
        style: Some(context.style()),
        theme: context.settings.theme,
        orientation: Orientation::Fixed(context.bottom()),
        layout: Layout::Viewer,
        title: Some(open.game().tags.title()),
        shown: Shown::Cursor { turns: open.line.turns(open.game()), ply: open.line.ply() },
    };
    let file = context.workspace.file(game.file)?;
    let mut usual_stem = file.stem();
    if file.len() > 1 || usual == Format::Pgn {
        usual_stem += &format!("-{}", context.workspace.number(game).unwrap_or(1));
    }
    let others =
        FORMATS.into_iter().map(|(format, _)| format).chain([Format::Json]).filter(|&format| format != usual);
    let library = context.workspace.library_as_listed();
    let produce = Arc::new(move |_: &Path, format, task: &Task, out: &mut dyn Write| {
        // Other programs read only the usual notation.
        let style = if format == Format::Html { options.style } else { None };
        Ok(export::run(&library, &export::Options { format, style, ..options.clone() }, None, task, out)?
            .in_words())
    });
    Writing { usual_stem, formats: [usual].into_iter().chain(others).collect(), produce }.to(context, name)
}

/// A terminal never confirms a copy, so the text is shown too.
pub(crate) fn copy_fen(context: &mut Context, fen: String) -> Done {
    context.copied = Some(fen.clone());
    context.said(format!("For the clipboard: {fen}"))
}

pub(crate) fn copy_pgn(context: &mut Context, game: GameRef) -> Done {
    let pgn = context.workspace.game(game)?.pgn().to_string();
    context.copied = Some(pgn.clone());
    context.open_dialog(Sheet::new("For the clipboard, if the terminal allows it", pgn))
}
