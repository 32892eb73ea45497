//! The formats that a game can leave in.

use std::{
    io::{self, Write},
    path::Path,
};

use shakmaty::Color;

use super::{gif::gif, is_exercise};
use crate::{
    game::{Game, Line, SnapshotId},
    picture::{Scene, Theme, png, svg},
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
    if format == Format::Gif {
        return gif(line.snapshots().iter().copied().map(scene).collect(), out);
    }
    let mut still = scene(line.cursor());
    let is_question = line.cursor() == SnapshotId::ROOT && is_exercise(game);
    if is_question {
        // The author's arrows would give the answer away.
        still.marks.clear();
    }
    let solver = is_question.then(|| game.start().turn());
    match format {
        Format::Svg => out.write_all(svg(&still, solver).as_bytes()),
        _ => out.write_all(&png(&still, solver)?),
    }
}
