//! Games as one web page that needs no other file, in one of four layouts.

mod book;
mod diagram;
mod heading;
mod markup;
mod movetext;
mod prose;
mod quiz;
mod replay;
mod report;
mod viewer;
mod worksheet;

#[cfg(test)]
mod tests;

use std::io::{self, Write};

pub(crate) use self::report::report_page;
use self::{
    diagram::Diagrams,
    markup::{END, Frame},
};
use super::{Homework, Orientation};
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

impl Page {
    fn head(&self, frame: &Frame) -> (String, Diagrams) {
        let (sprites, mut parts) = kit(self.theme);
        parts["style"] = replay::style_json(self.style);
        (frame.head(&self.title, &(sprites + &diagram::hatching()), &parts), Diagrams { parts })
    }

    /// Writes a viewer or a book, and returns the number of its games. With none, it writes not a byte.
    pub(crate) fn write_games(
        &self,
        games: &mut dyn Iterator<Item = Game>,
        out: &mut dyn Write,
    ) -> io::Result<usize> {
        let is_book = self.layout == Layout::Book;
        let (head, diagrams) = self.head(if is_book { &book::FRAME } else { &viewer::FRAME });
        let mut written = 0;
        for game in games {
            let bottom = self.orientation.bottom(&game);
            if written == 0 {
                write!(
                    out,
                    "{head}{}",
                    if is_book { book::opening(&self.title) } else { viewer::opening() }
                )?;
            }
            let article = if is_book {
                book::article(&game, self.style, bottom, &diagrams)
            } else {
                viewer::article(&game, self.style, bottom)
            };
            out.write_all(article.as_bytes())?;
            // The script follows the first game, so that a slow line shows that one long before the last.
            if written == 0 && !is_book {
                out.write_all(viewer::FRAME.script().as_bytes())?;
            }
            written += 1;
        }
        if written > 0 {
            write!(out, "{}{END}", if is_book { book::CLOSING } else { replay::CLOSING })?;
        }
        Ok(written)
    }

    /// Writes a worksheet or a quiz, and returns the number of its exercises. With none, it writes not a byte.
    pub(crate) fn write_homework(&self, homework: &Homework, out: &mut dyn Write) -> io::Result<usize> {
        let Homework { exercises, score_keys, .. } = homework;
        if self.layout == Layout::Worksheet {
            let (head, diagrams) = self.head(&worksheet::FRAME);
            if !exercises.is_empty() {
                write!(
                    out,
                    "{head}{}{END}",
                    worksheet::sheets(exercises, &self.title, self.style, &diagrams)
                )?;
            }
            return Ok(exercises.len());
        }
        let (head, diagrams) = self.head(&quiz::FRAME);
        // An exercise without an answer is only on the worksheet, and keeps its number from being used here.
        let numbered = exercises.iter().zip(1..);
        let articles = Vec::from_iter(
            numbered.filter_map(|(exercise, number)| quiz::article(exercise, number, self.style, &diagrams)),
        );
        if !articles.is_empty() {
            let (opening, script) = (quiz::opening(&self.title, score_keys), quiz::FRAME.script());
            write!(out, "{head}{opening}{}{}{script}{END}", articles.concat(), replay::CLOSING)?;
        }
        Ok(articles.len())
    }
}
