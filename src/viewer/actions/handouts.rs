//! Several games going out in one file: as PGN, as JSON, or as a page in one of its layouts.

use std::{io::Write, path::Path, sync::Arc};

use clap::ValueEnum;

use super::{marks, reviewing, writing::Writing};
use crate::{
    export::{Format, Layout, Orientation},
    jobs::export::{self, Shown},
    library::Selection,
    rules::Style,
    task::Task,
    text::{capitalised, counted},
    viewer::{
        context::{Context, Done},
        dialogs::Menu,
    },
};

const LAYOUTS: [(Layout, &str); 4] = [
    (Layout::Viewer, "A page to play through"),
    (Layout::Book, "A book to print, with diagrams"),
    (Layout::Worksheet, "A worksheet to print, with answers"),
    (Layout::Quiz, "A quiz to solve on a phone"),
];

fn with_layouts(mut menu: Menu) -> Menu {
    for (layout, label) in LAYOUTS {
        menu = menu.item(label, move |context| write(context, "", vec![Format::Html], layout));
        menu = menu.detail("HTML");
    }
    menu
}

/// The list's menu of exports.
pub(crate) fn menu(context: &mut Context) -> Done {
    let mut menu = Menu::new(format!("Export {}", counted(marks::chosen(context)?.len(), "game")));
    for (format, label) in [(Format::Pgn, "A new file of games"), (Format::Json, "Data for scripts")] {
        menu = menu.item(label, move |context| write(context, "", vec![format], Layout::Viewer));
        menu = menu.detail(format.extension().to_uppercase());
    }
    context.open_dialog(with_layouts(menu))
}

/// Takes a layout's name, and then perhaps a file's.
pub(crate) fn command(context: &mut Context, text: &str) -> Done {
    if text.is_empty() {
        let games = counted(marks::for_handout(context)?.len(), "game");
        let menu = Menu::new(format!("A handout of {games}")).text("For more games, mark them in the list.");
        return context.open_dialog(with_layouts(menu));
    }
    let (layout, name) = text.split_once(' ').unwrap_or((text, ""));
    let layout =
        Layout::from_str(layout, true).map_err(|_| "The layouts are viewer, book, worksheet and quiz")?;
    write(context, name.trim(), vec![Format::Html], layout)
}

/// The name's extension decides the format.
pub(crate) fn export_chosen(context: &mut Context, name: &str) -> Done {
    if name.is_empty() {
        return menu(context);
    }
    write(context, name, vec![Format::Pgn, Format::Json, Format::Html], Layout::Viewer)
}

fn write(context: &mut Context, name: &str, formats: Vec<Format>, layout: Layout) -> Done {
    let selection = Selection::of_games(if formats == [Format::Html] {
        marks::for_handout(context)?
    } else {
        marks::chosen(context)?
    });
    let ending =
        if formats[0] == Format::Html { format!("{layout:?}").to_lowercase() } else { "chosen".into() };
    let usual_stem = format!("{}-{ending}", context.file_in_view()?.stem());
    let style = Style { language: context.style().language, ..layout.usual_style() };
    let (library, theme) = (context.workspace.library_as_listed(), context.settings.theme);
    let review = reviewing::usual(context);
    let produce = Arc::new(move |path: &Path, format, task: &Task, out: &mut dyn Write| {
        let options = export::Options {
            selection: selection.clone(),
            format,
            style: (format == Format::Html).then_some(style),
            theme,
            orientation: Orientation::Usual,
            layout,
            title: Some(capitalised(
                path.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " "),
            )),
            shown: Shown::MainLine(None),
        };
        let review = layout.holds_exercises().then(|| review(task));
        Ok(export::run(&library, &options, review.as_ref(), task, out)?.in_words())
    });
    Writing { usual_stem, formats, produce }.to(context, name)
}
