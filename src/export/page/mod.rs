//! Games as one web page that needs no other file, in one of four layouts.

mod book;
mod diagram;
mod heading;
mod markup;
mod movetext;
mod quiz;
mod viewer;
mod worksheet;

#[cfg(test)]
mod tests;

use std::io::{self, Write};

use self::diagram::Diagrams;
use super::{Orientation, exercise::Exercise};
use crate::{
    game::Game,
    picture::{Theme, kit},
    rules::{Notation, Style},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Layout {
    /// Games to play through on a board
    #[default]
    Viewer,
    /// Games to print, in two columns with diagrams
    Book,
    /// Exercises to print, six to a sheet, with the answers at the end
    Worksheet,
    /// Exercises to solve on a board
    Quiz,
}

impl Layout {
    pub(crate) fn holds_exercises(self) -> bool {
        matches!(self, Self::Worksheet | Self::Quiz)
    }

    /// A book has figurines.
    pub(crate) fn usual_style(self) -> Style {
        Style {
            notation: if self == Self::Book { Notation::Figurine } else { Notation::Short },
            ..Style::default()
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Page {
    pub(crate) layout: Layout,
    pub(crate) title: String,
    pub(crate) style: Style,
    pub(crate) theme: Theme,
    /// Worksheets and quizzes always have the side to move at the bottom.
    pub(crate) orientation: Orientation,
}

/// What went into a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Contents {
    pub(crate) games: usize,
    pub(crate) exercises: usize,
    /// Games that a worksheet or a quiz could ask nothing about.
    pub(crate) left_out: usize,
}

impl Page {
    /// Writes the whole file, or not a byte if there is nothing to show.
    pub(crate) fn write(
        &self,
        games: &mut dyn Iterator<Item = Game>,
        out: &mut dyn Write,
    ) -> io::Result<Contents> {
        let frame = match self.layout {
            Layout::Viewer => viewer::FRAME,
            Layout::Book => book::FRAME,
            Layout::Worksheet => worksheet::FRAME,
            Layout::Quiz => quiz::FRAME,
        };
        let (sprites, parts) = kit(self.theme);
        let diagrams = Diagrams { parts: &parts };
        let mut head = frame.head(&self.title, &sprites, &parts);
        let mut contents = Contents::default();
        let mut answers = String::new();
        for game in games {
            let game = &game;
            let bottom = self.orientation.bottom(game);
            let text = match self.layout {
                Layout::Viewer => viewer::article(game, self.style, bottom),
                Layout::Book => book::article(game, self.style, bottom, &diagrams),
                Layout::Worksheet | Layout::Quiz => {
                    self.exercises(game, &diagrams, &mut contents.exercises, &mut answers)
                }
            };
            contents.games += 1;
            if text.is_empty() {
                contents.left_out += 1;
                continue;
            }
            out.write_all(std::mem::take(&mut head).as_bytes())?;
            out.write_all(text.as_bytes())?;
        }
        if contents.left_out < contents.games {
            out.write_all(frame.tail(&self.title, &answers).as_bytes())?;
        }
        Ok(contents)
    }

    /// The exercises of one game, numbered on from `count`.
    fn exercises(&self, game: &Game, diagrams: &Diagrams, count: &mut usize, answers: &mut String) -> String {
        let mut text = String::new();
        for exercise in Exercise::all_in(game, self.style) {
            let number = *count + 1;
            if self.layout == Layout::Worksheet {
                text += &worksheet::question(&exercise, number, &self.title, diagrams);
                *answers += &worksheet::answer(&exercise, number, self.style);
            } else {
                let Some(article) = quiz::article(&exercise, number, self.style, diagrams) else { continue };
                text += &article;
            }
            *count = number;
        }
        text
    }
}
