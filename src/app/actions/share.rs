//! Games going out as pictures, pages and copies.

use std::path::{Path, PathBuf};

use crate::{
    app::{Context, Done, Effect, Menu, Prompt, PromptKind, commands::command_menu},
    export::{Export, Format},
    store::{Expected, SaveError, with_extension},
    workspace::GameRef,
};

const FORMATS: [(Format, &str); 5] = [
    (Format::Png, "A picture of this position"),
    (Format::Svg, "The same, scalable"),
    (Format::Gif, "An animation of this line"),
    (Format::Html, "A web page of the game"),
    (Format::Pgn, "This game alone"),
];

pub(in crate::app) fn menu(context: &mut Context, game: GameRef) -> Done {
    let mut menu = Menu::new("Share");
    for (format, label) in FORMATS {
        menu = menu.item(label, move |context| export(context, game, "", format));
        menu = menu.detail(format.extension().to_uppercase());
    }
    context.open_dialog(command_menu(
        context,
        menu,
        &["handout", "collect", "exercise", "copy-fen", "copy-pgn"],
    ))
}

fn ask_name(context: &mut Context, game: GameRef, format: Format) -> Done {
    let file = context.workspace.file(game.file)?;
    let mut usual = file.stem();
    if file.len() > 1 || format == Format::Pgn {
        usual += &format!("-{}", context.workspace.number(game).unwrap_or(1));
    }
    usual += &format!(".{}", format.extension());
    let prompt =
        Prompt::new("Export to", format!("Type a name, or just Enter for {usual}"), move |context, name| {
            export(context, game, if name.is_empty() { &usual } else { name }, format)
        });
    prompt.of_kind(PromptKind::Path).reopen(context)
}

/// The name's extension decides the format; `usual` serves a name without one.
pub(in crate::app) fn export(context: &mut Context, game: GameRef, name: &str, usual: Format) -> Done {
    if context.workspace.game(game)?.is_refused() {
        return Err("This game is past a limit, so it cannot be written".into());
    }
    if name.is_empty() {
        return ask_name(context, game, usual);
    }
    let path = with_extension(name, &usual.extension());
    let format =
        Format::of_path(&path).ok_or("The name must end in .png, .svg, .gif, .html, .json or .pgn")?;
    check_is_not_open(context, &path)?;
    let style = if format == Format::Html { context.style() } else { Default::default() };
    let export = Export { format, style, theme: context.settings.theme, bottom: context.bottom() };
    write(context, game, export, path, &Expected::Absent)
}

pub(super) fn check_is_not_open(context: &Context, path: &Path) -> Done {
    if context.workspace.file_at(path).is_some() {
        return Err(format!(
            "{} holds games, and an export would replace them; use another name",
            path.display()
        ));
    }
    Ok(())
}

pub(super) fn ask_to_replace(
    context: &mut Context,
    path: &Path,
    rename: impl Fn(&mut Context) -> Done + 'static,
    replace: impl Fn(&mut Context) -> Done + 'static,
) -> Done {
    let menu = Menu::new("Replace the file?")
        .text(format!("{} already exists.", path.display()))
        .keyed('n', "No, use another name", rename)
        .keyed('y', "Yes, replace it", replace);
    context.open_dialog(menu)
}

fn write(context: &mut Context, game: GameRef, export: Export, path: PathBuf, expected: &Expected) -> Done {
    let shown = path.display().to_string();
    match context.workspace.export(game, &export, &path, expected) {
        Ok(()) => context.said(format!("Wrote {shown}")),
        Err(SaveError::Exists) => ask_to_replace(
            context,
            &path.clone(),
            move |context| ask_name(context, game, export.format),
            move |context| write(context, game, export, path.clone(), &Expected::Anything),
        ),
        Err(error) => Err(format!("{shown} was not written: {error}")),
    }
}

/// A terminal never confirms a copy, so the text is shown too.
pub(in crate::app) fn copy_fen(context: &mut Context, fen: String) -> Done {
    context.say(format!("Copied: {fen}"));
    context.ask_for(Effect::Copy(fen))
}

pub(in crate::app) fn copy_pgn(context: &mut Context, game: GameRef) -> Done {
    let pgn = context.workspace.game(game)?.pgn().to_string();
    context.show_text("Copied, if the terminal allows it", pgn.clone());
    context.ask_for(Effect::Copy(pgn))
}
