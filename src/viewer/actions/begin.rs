//! What the viewer opens with.

use std::path::PathBuf;

use super::{NewGame, fetching, files, games, new_game, resume, training};
use crate::{
    game::{Game, Line, Place},
    pgn::Source,
    rules::Position,
    training::schedule::Agenda,
    viewer::context::{Context, Done},
};

pub(crate) enum Beginning {
    StartScreen,
    /// The list, or the only game.
    Sources(Vec<Source>),
    /// The game and the move that these were left at.
    WhereLeft(Vec<Source>),
    Game {
        sources: Vec<Source>,
        /// From 1, and through all sources.
        number: usize,
        place: Option<Place>,
    },
    /// A file that does not exist. It may have left work to resume.
    Missing {
        path: PathBuf,
        /// What to say unless there is such work. With none, plyback offers to create the file.
        complaint: Option<String>,
    },
    Position(Position),
    Play(Box<NewGame>),
    /// Games from the network, each as PGN.
    Fetched {
        name: String,
        games: Vec<String>,
        number: Option<usize>,
        place: Option<Place>,
    },
    Training(Box<Agenda>),
}

fn go_to(context: &mut Context, number: usize, place: Option<Place>) -> Done {
    let is_one_file = context.workspace.files().len() == 1;
    context.workspace.wait_for_games(if is_one_file && number > 0 { number } else { usize::MAX });
    let game = games::numbered(context, number)?;
    let open = context.workspace.open_game(game)?;
    let ply = place.map(|place| Line::main(open.game()).find(open.game(), place)).transpose();
    context.show_game(game, ply.map_err(|error| error.to_string())?)
}

impl Context {
    /// Opens the sources and shows them. If they cannot be opened, their unsaved work may still be offered.
    fn begin_with(&mut self, sources: Vec<Source>, show: impl FnOnce(&mut Self) -> Done) -> Done {
        let opened = files::open(self, sources.clone());
        if opened.is_ok() {
            show(self)?;
        }
        if resume::offer(self, &sources) { Ok(()) } else { opened }
    }

    /// A failure is a reason not to start the viewer at all.
    pub(crate) fn begin(&mut self, beginning: Beginning) -> Done {
        match beginning {
            Beginning::StartScreen => {
                resume::offer(self, &[]);
                Ok(())
            }
            Beginning::Sources(sources) => self.begin_with(sources, files::show_beginning),
            Beginning::WhereLeft(sources) => self.begin_with(sources, files::show_where_left),
            Beginning::Game { sources, number, place } => {
                self.begin_with(sources, |context| go_to(context, number, place))
            }
            Beginning::Missing { path, complaint } => {
                if resume::offer(self, &[Source::File(path.clone())]) {
                    return Ok(());
                }
                complaint.map_or_else(|| files::offer_to_create(self, path), Err)
            }
            Beginning::Position(position) => files::start_with(self, Game::new(position)).map(drop),
            Beginning::Fetched { name, games, number, place } => {
                fetching::open_fetched(self, &name, &games)?;
                if number.is_none() && place.is_none() {
                    return files::show_beginning(self);
                }
                go_to(self, number.unwrap_or(1), place)
            }
            Beginning::Training(agenda) => training::start(self, *agenda),
            Beginning::Play(form) => new_game::start(self, &form),
        }
    }
}
