//! Writing the selected games in any format.

use std::{
    collections::HashSet,
    io::{self, Write},
    path::Path,
};

use super::JobError;
use crate::{
    export::{
        Format, Homework, Layout, Orientation, Page, WHAT_GIVES_EXERCISES, is_exercise, write_json,
        write_picture,
    },
    game::{Game, Line, Place},
    library::{Library, ReadGame, Rename, ScanError, Selection},
    pgn::write_game,
    picture::Theme,
    review::Review,
    rules::Style,
    store::check_game,
    task::{Progress, Task},
    text::counted,
};

/// The position that a picture shows, and the line that an animation plays.
#[derive(Clone)]
pub(crate) enum Shown {
    /// Up to this place of the main line. With none, that is its end or an exercise's start.
    MainLine(Option<Place>),
    /// A cursor, on the line that takes these turns at its forks.
    Cursor { turns: Vec<(usize, usize)>, ply: usize },
}

#[derive(Clone)]
pub(crate) struct Options {
    /// A picture is of the first selected game.
    pub(crate) selection: Selection,
    pub(crate) format: Format,
    /// None for the usual one of the format.
    pub(crate) style: Option<Style>,
    pub(crate) theme: Theme,
    pub(crate) orientation: Orientation,
    pub(crate) layout: Layout,
    /// Of a page. None for the source's name.
    pub(crate) title: Option<String>,
    pub(crate) shown: Shown,
}

/// `review` has the engine that works out the answers of a worksheet or a quiz.
pub(crate) fn run(
    library: &Library,
    options: &Options,
    review: Option<&Review>,
    task: &Task,
    out: &mut dyn Write,
) -> Result<Written, JobError> {
    if options.format.is_picture() {
        return picture(library, options, task, out).map(|()| Written::Picture);
    }
    let Exported { written, renamed } = match options.format {
        Format::Html => page(library, options, review, task, out)?,
        _ => text(library, options, task, out)?,
    };
    for Rename { old, .. } in options.selection.renames.iter().filter(|rename| !renamed.contains(&rename.old))
    {
        task.warn(format!(
            "no player written had the whole name '{old}'; `list --spellings` shows the names"
        ));
    }
    Ok(written)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Written {
    Picture,
    Games(usize),
    Puzzles(usize),
}

impl Written {
    pub(crate) fn in_words(self) -> String {
        match self {
            Self::Picture => "a picture".into(),
            Self::Games(count) => counted(count, "game"),
            Self::Puzzles(count) => counted(count, "puzzle"),
        }
    }
}

struct Exported {
    written: Written,
    /// The old names that were met.
    renamed: HashSet<String>,
}

/// Some of the games, as text.
#[derive(Default)]
struct TextBatch {
    text: String,
    games: usize,
    renamed: HashSet<String>,
    dropped_tags: Vec<String>,
}

fn text(
    library: &Library,
    options: &Options,
    task: &Task,
    out: &mut dyn Write,
) -> Result<Exported, JobError> {
    let mut renamed = HashSet::new();
    let each = |part: &mut TextBatch, ReadGame { at, reading, dropped_tags }: ReadGame| {
        if reading.refused {
            return Ok(());
        }
        let name = || library.name_of(at.game);
        part.games += 1;
        part.renamed.extend(Rename::apply(&options.selection.renames, &mut reading.game.tags));
        part.dropped_tags.extend(dropped_tags.iter().map(|dropped| format!("Game {}: {dropped}", name())));
        if options.format == Format::Json {
            write_json(&reading.game, &name(), &mut part.text);
            return Ok(());
        }
        let start = part.text.len();
        write_game(&reading.game, options.style.unwrap_or_default(), &mut part.text);
        part.text.push('\n');
        check_game(&part.text[start..])
            .map_err(|error| io::Error::other(format!("game {} was not written: {error}", name())))
    };
    let mut games = 0;
    library.read_all(&options.selection, task, each, |part| {
        games += part.games;
        renamed.extend(part.renamed);
        part.dropped_tags.iter().for_each(|dropped| task.inform(dropped));
        Ok::<_, JobError>(out.write_all(part.text.as_bytes())?)
    })?;
    Ok(Exported { written: Written::Games(games), renamed })
}

/// A handout's title is printed, so it is a file's name without the extension, or a plain word.
fn usual_title(layout: Layout, library: &Library) -> String {
    if layout == Layout::Viewer {
        return library.title();
    }
    if let [only] = Vec::from_iter(library.sources())[..]
        && let Some(stem) = only.path().and_then(Path::file_stem)
    {
        return stem.to_string_lossy().trim_end_matches(".pgn").trim_end_matches(".csv").replace('_', " ");
    }
    if layout.holds_exercises() { "Puzzles".into() } else { "Games".into() }
}

fn page(
    library: &Library,
    options: &Options,
    review: Option<&Review>,
    task: &Task,
    out: &mut dyn Write,
) -> Result<Exported, JobError> {
    let mut renamed = HashSet::new();
    let title = options.title.clone().unwrap_or_else(|| usual_title(options.layout, library));
    let Options { layout, theme, orientation, style, .. } = *options;
    let page = Page { layout, title, style: style.unwrap_or(layout.usual_style()), theme, orientation };

    let mut games = library.games(&options.selection, task);
    let mut respelled =
        games.by_ref().take_while(|_| !task.is_stopped()).zip(1..).map(|((_, mut game), done)| {
            task.advance(|| Progress { words: counted(done, "game"), fraction: None });
            renamed.extend(Rename::apply(&options.selection.renames, &mut game.tags));
            game
        });
    let mut homework = Homework::default();
    let read = if layout.holds_exercises() {
        homework = Homework::of(&mut respelled, page.style);
        homework.games
    } else {
        page.write_games(&mut respelled, out)?
    };
    task.check().map_err(ScanError::from)?;
    // A source that cannot be read gives no games, and its own error says more than the page's.
    games.finish()?;
    let written = match read {
        0 => return Err(JobError::EmptyPage),
        _ if layout.holds_exercises() => Written::Puzzles(exercises(&page, homework, review, task, out)?),
        _ => Written::Games(read),
    };
    Ok(Exported { written, renamed })
}

/// Returns how many were written.
fn exercises(
    page: &Page,
    mut homework: Homework,
    review: Option<&Review>,
    task: &Task,
    out: &mut dyn Write,
) -> Result<usize, JobError> {
    if let Some(review) = review {
        // On paper nobody answers a wrong move, so a written exercise has all that it needs.
        homework.examine(review, page.layout == Layout::Quiz, task);
    }
    task.check().map_err(ScanError::from)?;
    let written = page.write_homework(&homework, out)?;
    let Homework { games, barren_games, unfair, .. } = homework;
    if unfair > 0 {
        task.inform(format!(
            "Left out {}: lost anyway, given away by an earlier answer, or with no sure answer",
            counted(unfair, "position")
        ));
    }
    if written == 0 {
        return Err(JobError::NoExercises);
    }
    if barren_games > 0 {
        task.warn(format!(
            "{} of {games} gave no puzzle. {WHAT_GIVES_EXERCISES}",
            counted(barren_games, "game")
        ));
    }
    if written < homework.len() {
        let unanswered = counted(homework.len() - written, "puzzle");
        task.warn(format!(
            "the quiz leaves out {unanswered} without a solution, and keeps the worksheet's numbers"
        ));
    }
    Ok(written)
}

fn line_shown(game: &Game, options: &Options) -> Result<Line, JobError> {
    let place = match options.shown {
        Shown::Cursor { ref turns, ply } => return Ok(Line::from_turns(game, turns, ply)),
        Shown::MainLine(place) => place,
    };
    let mut line = Line::main_at(game, place)?;
    if options.format == Format::Gif {
        line = Line::up_to(game, line.cursor());
    } else if place.is_none() && is_exercise(game) {
        line.set_ply(0);
    }
    Ok(line)
}

fn picture(library: &Library, options: &Options, task: &Task, out: &mut dyn Write) -> Result<(), JobError> {
    let first = Selection::of_number(1);
    let selection = if options.selection.is_everything() { &first } else { &options.selection };
    let game = library.first_game(selection, task)?.ok_or(JobError::NothingToDraw)?;
    let bottom = options.orientation.bottom(&game);
    Ok(write_picture(options.format, &game, &line_shown(&game, options)?, bottom, options.theme, out)?)
}
