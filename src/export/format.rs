//! The formats that a game can leave in. The viewer and `export` both go through here.

use std::{
    io::{self, Write},
    path::Path,
};

use shakmaty::Color;

use super::{Layout, Orientation, Page, PageError, gif::gif, is_exercise, write_json};
use crate::{
    game::{Game, Line, SnapshotId},
    pgn::write_game,
    picture::{Scene, Theme, exercise_png, exercise_svg, png, svg},
    rules::Style,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Pgn,
    Json,
    Svg,
    Png,
    Gif,
    Html,
}

impl Format {
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "htm" => Some(Self::Html),
            "jsonl" | "ndjson" => Some(Self::Json),
            extension => clap::ValueEnum::from_str(extension, true).ok(),
        }
    }

    pub(crate) fn extension(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// A picture holds one game; the other formats hold any number.
    pub(crate) fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png | Self::Gif)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Export {
    pub(crate) format: Format,
    pub(crate) style: Style,
    pub(crate) theme: Theme,
    pub(crate) bottom: Color,
}

impl Export {
    /// Appends one game as JSON, or else as PGN. `number` is its place in its file.
    pub(crate) fn text(&self, game: &Game, number: usize, out: &mut String) {
        if self.format == Format::Json {
            write_json(game, number, out);
        } else {
            write_game(game, self.style, out);
            out.push('\n');
        }
    }

    /// A whole file of one game. A still picture shows the cursor, and a GIF the line.
    pub(crate) fn single(&self, game: &Game, line: &Line, out: &mut dyn Write) -> io::Result<()> {
        let scene = |id| Scene::of_snapshot(game, id, self.bottom, self.theme);
        let is_question = line.cursor() == SnapshotId::ROOT && is_exercise(game);
        // The author's arrows would give the answer away.
        let question = || Scene { marks: Vec::new(), ..scene(SnapshotId::ROOT) };
        let solver = game.start().turn();
        match self.format {
            Format::Svg if is_question => out.write_all(exercise_svg(&question(), solver).as_bytes()),
            Format::Png if is_question => out.write_all(&exercise_png(&question(), solver)?),
            Format::Svg => out.write_all(svg(&scene(line.cursor())).as_bytes()),
            Format::Png => out.write_all(&png(&scene(line.cursor()))?),
            Format::Gif => gif(line.snapshots().iter().copied().map(scene), out),
            Format::Html => self.page(game, out),
            Format::Pgn | Format::Json => {
                let mut text = String::new();
                self.text(game, 1, &mut text);
                out.write_all(text.as_bytes())
            }
        }
    }

    fn page(&self, game: &Game, out: &mut dyn Write) -> io::Result<()> {
        let page = Page {
            layout: Layout::Viewer,
            title: game.tags.title(),
            style: self.style,
            theme: self.theme,
            orientation: Orientation::Fixed(self.bottom),
        };
        match page.write([game], out) {
            Ok(_) => Ok(()),
            Err(PageError::Io(error)) => Err(error),
            Err(other) => Err(io::Error::other(other)),
        }
    }
}
