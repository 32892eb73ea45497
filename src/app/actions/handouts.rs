//! Several games going out in one file: as PGN, as JSON, or as a page in one of its layouts.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::PathBuf,
    rc::Rc,
};

use clap::ValueEnum;

use super::{marks, share};
use crate::{
    app::{Context, Done, Menu, Prompt, PromptKind, Tools, context::capitalised},
    export::{Export, Format, Layout, Page},
    game::Game,
    store::{Expected, SaveError, with_extension, write_safely},
    text::counted,
    workspace::GameRef,
};

const LAYOUTS: [(Layout, &str); 4] = [
    (Layout::Viewer, "A page to play through"),
    (Layout::Book, "A book to print, with diagrams"),
    (Layout::Worksheet, "A worksheet to print, with answers"),
    (Layout::Quiz, "A quiz to solve on a phone"),
];

#[derive(Clone, Copy)]
enum Kind {
    Text(Format),
    Page(Layout),
}

#[derive(Clone)]
struct Job {
    games: Vec<GameRef>,
    kind: Kind,
}

/// What was written, and what the user should know about it.
struct Written {
    contents: String,
    warning: Option<String>,
}

fn layout_name(layout: Layout) -> String {
    layout.to_possible_value().map_or(String::new(), |value| value.get_name().into())
}

fn with_layouts(mut menu: Menu) -> Menu {
    for (layout, label) in LAYOUTS {
        menu = menu.item(label, move |context| Job::new(context, Kind::Page(layout))?.name(context, ""));
        menu = menu.detail("HTML");
    }
    menu
}

/// The list's menu of exports.
pub(in crate::app) fn menu(context: &mut Context) -> Done {
    let mut menu = Menu::new(format!("Export {}", counted(marks::chosen(context)?.len(), "game")));
    for (format, label) in [(Format::Pgn, "A new file of games"), (Format::Json, "Data for scripts")] {
        menu = menu.item(label, move |context| Job::new(context, Kind::Text(format))?.name(context, ""));
        menu = menu.detail(format.extension().to_uppercase());
    }
    context.open_dialog(with_layouts(menu))
}

/// Takes a layout's name, and then perhaps a file's.
pub(in crate::app) fn command(context: &mut Context, text: &str) -> Done {
    if text.is_empty() {
        let games = counted(marks::chosen(context)?.len(), "game");
        let menu = Menu::new(format!("A handout of {games}")).text("For more games, mark them in the list.");
        return context.open_dialog(with_layouts(menu));
    }
    let (layout, name) = text.split_once(' ').unwrap_or((text, ""));
    let layout =
        Layout::from_str(layout, true).map_err(|_| "The layouts are viewer, book, worksheet and quiz")?;
    Job::new(context, Kind::Page(layout))?.name(context, name.trim())
}

/// The name's extension decides the format.
pub(in crate::app) fn export(context: &mut Context, name: &str) -> Done {
    if name.is_empty() {
        return menu(context);
    }
    let kind = match Format::of_path(&with_extension(name, "pgn")) {
        Some(Format::Html) => Kind::Page(Layout::Viewer),
        Some(format) if !format.is_picture() => Kind::Text(format),
        _ => return Err("The name must end in .pgn, .json or .html; for a picture, open the game".into()),
    };
    Job::new(context, kind)?.name(context, name)
}

fn write_text(
    export: &Export,
    games: impl Iterator<Item = (usize, Game)>,
    out: &mut dyn Write,
) -> io::Result<Written> {
    let mut count = 0;
    for (number, game) in games {
        let mut text = String::new();
        export.text(&game, number, &mut text);
        out.write_all(text.as_bytes())?;
        count += 1;
    }
    Ok(Written { contents: counted(count, "game"), warning: None })
}

fn write_page(page: &Page, games: impl Iterator<Item = Game>, out: &mut dyn Write) -> io::Result<Written> {
    let written = page.write(games, out).map_err(io::Error::other)?;
    let contents = if page.layout.holds_exercises() {
        counted(written.exercises, "exercise")
    } else {
        counted(written.games, "game")
    };
    Ok(Written { contents, warning: written.warning() })
}

impl Job {
    fn new(context: &mut Context, kind: Kind) -> Result<Self, String> {
        Ok(Self { games: marks::chosen(context)?, kind })
    }

    fn format(&self) -> Format {
        match self.kind {
            Kind::Text(format) => format,
            Kind::Page(_) => Format::Html,
        }
    }

    /// Asks for the file's name, unless it is given.
    fn name(&self, context: &mut Context, name: &str) -> Done {
        let extension = self.format().extension();
        if name.is_empty() {
            let ending =
                if let Kind::Page(layout) = self.kind { layout_name(layout) } else { "chosen".into() };
            let usual = format!("{}-{ending}.{extension}", context.file_in_view()?.stem());
            let hint = format!("Type a name, or just Enter for {usual}");
            let job = self.clone();
            let prompt = Prompt::new("Export to", hint, move |context, name| {
                job.name(context, if name.is_empty() { &usual } else { name })
            });
            return prompt.of_kind(PromptKind::Path).reopen(context);
        }
        let path = with_extension(name, &extension);
        if Format::of_path(&path) != Some(self.format()) {
            return Err(format!("The name must end in .{extension}"));
        }
        share::check_is_not_open(context, &path)?;
        self.write(context, path, Expected::Absent)
    }

    fn write(&self, context: &mut Context, path: PathBuf, expected: Expected) -> Done {
        let workspace = &context.workspace;
        let numbers: BTreeMap<_, _> = self.games.iter().map(|&game| (game, workspace.number(game))).collect();
        let feed = context.workspace.feed(Some(self.games.clone()));
        let theme = context.settings.theme;
        let export =
            Export { format: self.format(), style: Default::default(), theme, bottom: context.bottom() };
        let mut page = None;
        if let Kind::Page(layout) = self.kind {
            let title = path.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ");
            let mut own = Page { theme, ..Page::new(layout, &capitalised(title)) };
            own.style.language = context.style().language;
            page = Some(own);
        }
        let target = path.clone();
        let work = move |tools: &Tools| {
            let mut written = None;
            let mut fed = 0;
            let saved = write_safely(&target, &expected, |out| {
                let mut failure = None;
                let games = feed.games().map_while(|read| {
                    let (game, content) =
                        tools.count(fed, numbers.len()).and(read).map_err(|why| failure = Some(why)).ok()?;
                    fed += 1;
                    Some((numbers[&game].unwrap_or(1), content))
                });
                let result = match &page {
                    Some(page) => write_page(page, games.map(|(_, game)| game), out),
                    None => write_text(&export, games, out),
                };
                if let Some(failure) = failure {
                    return Err(io::Error::other(failure));
                }
                written = Some(result?);
                Ok(())
            });
            if let Some(written) = written.as_mut().filter(|_| fed < numbers.len()) {
                written.warning =
                    Some(format!("{} more are past a limit, and were left out", numbers.len() - fed));
            }
            match saved {
                Ok(_) => Ok(written),
                Err(SaveError::Exists) => Ok(None),
                Err(error) => Err(format!("nothing was written to {}: {error}", target.display())),
            }
        };
        let job = self.clone();
        context.run_errand("Exporting", work, move |context, written| job.report(context, path, written))
    }

    /// Without anything written, the file was there already.
    fn report(self, context: &mut Context, path: PathBuf, written: Option<Written>) -> Done {
        let Some(Written { contents, warning }) = written else {
            let job = Rc::new(self);
            let again = Rc::clone(&job);
            let target = path.clone();
            return share::ask_to_replace(
                context,
                &path,
                move |context| again.name(context, ""),
                move |context| job.write(context, target.clone(), Expected::Anything),
            );
        };
        let news = format!("Wrote {contents} to {}", path.display());
        match warning {
            Some(warning) => Err(format!("{news}. {warning}")),
            None => context.said(news),
        }
    }
}
