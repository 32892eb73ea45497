//! What the user is training, as last counted. It is read on a thread, after the first frame.

use shakmaty::Color;

use crate::{
    game::Game,
    store::answers::Moment,
    training::{
        repertoire::{Departure, Repertoire},
        schedule::Agenda,
    },
};

#[derive(Clone)]
pub(super) struct Book {
    pub(super) name: String,
    pub(super) repertoire: Repertoire,
}

#[derive(Default)]
pub(crate) struct Studies {
    /// What is due today. None if nothing is being trained.
    pub(super) headline: Option<String>,
    pub(super) books: Vec<Book>,
    /// Tells one count from the last.
    pub(super) generation: u64,
}

impl Studies {
    pub(crate) fn of(agenda: &Agenda, now: Moment) -> Self {
        let mut books = Vec::new();
        for part in &agenda.parts {
            if let Some(repertoire) = part.course.repertoire().cloned() {
                books.push(Book { name: part.course.name().into(), repertoire });
            }
        }
        let trouble = agenda.troubles.first().map(|_| "A file that you train needs a look".into());
        Self { headline: agenda.headline(now).or(trouble), books, generation: 0 }
    }

    /// Where a game left the repertoire that it followed longest. The side at the bottom of the board
    /// is taken for the user's.
    pub(super) fn departure(&self, game: &Game, bottom: Color) -> Option<Departure> {
        let books = self.books.iter().filter(|book| book.repertoire.side() == bottom);
        let longest =
            books.filter_map(|book| book.repertoire.departure(game)).max_by_key(|departure| departure.ply);
        longest.filter(|departure| departure.ply > 0 && departure.left_by.is_some())
    }
}
