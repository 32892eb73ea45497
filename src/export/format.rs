//! The formats that a game can leave in. The viewer and `export` both go through here.

use std::{
    io::{self, Write},
    path::Path,
};

use shakmaty::Color;

use super::{gif::gif, html_game, html_head, html_tail, write_json};
use crate::{
    game::{Game, Line},
    pgn::write_game,
    picture::{Scene, Theme, png, svg},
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
    /// What stands before the first game.
    pub(crate) fn head(&self, title: &str) -> String {
        if self.format == Format::Html { html_head(title, self.theme) } else { String::new() }
    }

    /// Appends one game in a format that holds many. `number` is its place in its file.
    pub(crate) fn text(&self, game: &Game, number: usize, out: &mut String) {
        match self.format {
            Format::Json => write_json(game, number, out),
            Format::Html => out.push_str(&html_game(game, self.style, self.bottom)),
            _ => {
                write_game(game, self.style, out);
                out.push('\n');
            }
        }
    }

    pub(crate) fn tail(&self) -> String {
        if self.format == Format::Html { html_tail() } else { String::new() }
    }

    /// A whole file of one game. A still picture shows the cursor, and a GIF the line.
    pub(crate) fn single(&self, game: &Game, line: &Line, out: &mut dyn Write) -> io::Result<()> {
        let scene = |id| Scene::of_snapshot(game, id, self.bottom, self.theme);
        match self.format {
            Format::Svg => out.write_all(svg(&scene(line.cursor())).as_bytes()),
            Format::Png => out.write_all(&png(&scene(line.cursor()))?),
            Format::Gif => gif(line.snapshots().iter().copied().map(scene), out),
            Format::Pgn | Format::Json | Format::Html => {
                let mut text = self.head(&game.tags.title());
                self.text(game, 1, &mut text);
                out.write_all((text + &self.tail()).as_bytes())
            }
        }
    }
}
