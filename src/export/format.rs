//! The formats that a game can leave in.

use std::{
    io::{self, Write},
    path::Path,
};

use shakmaty::Color;

use super::{gif::gif, is_exercise};
use crate::{
    game::{Game, Line, SnapshotId},
    picture::{Scene, Theme, exercise_png, exercise_svg, png, svg},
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

/// A still picture shows the cursor, and a GIF the line.
pub(crate) fn write_picture(
    format: Format,
    game: &Game,
    line: &Line,
    bottom: Color,
    theme: Theme,
    out: &mut dyn Write,
) -> io::Result<()> {
    let scene = |id| Scene::of_snapshot(game, id, bottom, theme);
    let is_question = line.cursor() == SnapshotId::ROOT && is_exercise(game);
    // The author's arrows would give the answer away.
    let question = || Scene { marks: Vec::new(), ..scene(SnapshotId::ROOT) };
    let solver = game.start().turn();
    match format {
        Format::Gif => gif(line.snapshots().iter().copied().map(scene), out),
        Format::Svg if is_question => out.write_all(exercise_svg(&question(), solver).as_bytes()),
        Format::Svg => out.write_all(svg(&scene(line.cursor())).as_bytes()),
        _ if is_question => out.write_all(&exercise_png(&question(), solver)?),
        _ => out.write_all(&png(&scene(line.cursor()))?),
    }
}
