//! What the user is training, as last counted. It is read on a worker, after the first frame.

use shakmaty::Color;

use crate::{
    game::Game,
    store::answers::Moment,
    training::{
        repertoire::{Departure, Repertoire},
        schedule::Agenda,
    },
};

#[derive(Default)]
pub(crate) struct Trained {
    /// What is due today. None if nothing is being trained.
    pub(crate) headline: Option<String>,
    pub(crate) for_today: usize,
    repertoires: Vec<Repertoire>,
}

impl Trained {
    pub(crate) fn of(agenda: &Agenda, now: Moment) -> Self {
        let repertoires = agenda.parts.iter().filter_map(|part| part.course.repertoire().cloned()).collect();
        let trouble = agenda.troubles.first().map(|_| "A file that you train needs a look".into());
        Self {
            headline: agenda.headline(now).or(trouble),
            for_today: agenda.counts(now).for_today(),
            repertoires,
        }
    }

    /// Where a game left the repertoire that it followed longest. The side at the bottom of the board
    /// is taken for the user's.
    pub(crate) fn departure(&self, game: &Game, bottom: Color) -> Option<Departure> {
        let own = self.repertoires.iter().filter(|repertoire| repertoire.side() == bottom);
        let longest =
            own.filter_map(|repertoire| repertoire.departure(game)).max_by_key(|departure| departure.ply);
        longest.filter(|departure| departure.ply > 0 && departure.left_by.is_some())
    }
}
