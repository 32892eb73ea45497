//! An opponent's openings to play against: the moves of their games, as often as they played them.

use shakmaty::Color;

use super::JobError;
use crate::{
    library::{Column, Filter, Library, Order, ScanError, Selection},
    rules::{Play, Position, color_name},
    task::Task,
};

/// A rating is looked for in so many of the latest games.
const GAMES_FOR_RATING: usize = 20;

#[derive(Clone)]
pub(crate) struct Openings {
    library: Library,
    /// With one person for the name.
    filter: Filter,
    /// None for the games as a whole.
    pub(crate) player: Option<String>,
    /// The player's latest, or the average of all.
    pub(crate) rating: Option<u16>,
}

pub(crate) struct BookReply {
    pub(crate) play: Play,
    pub(crate) games: usize,
    /// The games that reached the position and went on.
    pub(crate) of_games: usize,
}

fn latest_rating(library: &Library, filter: &Filter, task: &Task) -> Result<Option<u16>, ScanError> {
    let mut latest =
        library.search(&filter.clone().into(), Order { column: Column::Date, descending: true }, task)?;
    latest.truncate(GAMES_FOR_RATING);
    let mut games =
        library.games(&Selection::of_games(latest.iter().map(|found| found.game).collect()), task);
    let is_theirs = |name: &str| filter.player().is_some_and(|player| player.matches(name));
    Ok(games.find_map(|(_, game)| {
        game.tags.rating(
            Color::ALL.into_iter().find(|&side| game.tags.get(color_name(side)).is_some_and(is_theirs))?,
        )
    }))
}

impl Openings {
    pub(crate) fn of(library: &Library, name: Option<&str>, task: &Task) -> Result<Self, JobError> {
        let library = library.hold(task)?;
        let Some(name) = name else {
            let rating = library.explore(&Filter::default(), task)?.figures.rating;
            return Ok(Self { library, filter: Filter::default(), player: None, rating });
        };
        let Some(player) = library
            .players_named(name, &task.without_notices())?
            .first()
            .map(|player| player.name().to_owned())
        else {
            return Err(ScanError::NoSuchPlayer(
                name.into(),
                library.nearest_names(name, task).trim().into(),
            )
            .into());
        };
        let filter = library.for_figures(&Filter::of_player(name), task)?;
        let rating = latest_rating(&library, &filter, &task.without_notices())?;
        Ok(Self { library, filter, player: Some(player), rating })
    }

    /// Whose they are, in words.
    pub(crate) fn name(&self) -> String {
        self.player.clone().unwrap_or_else(|| self.library.title())
    }

    /// One of the moves that were played in a position, by any order of moves. `chance` is from 0 to 1.
    pub(crate) fn reply(
        &self,
        position: &Position,
        chance: f64,
        task: &Task,
    ) -> Result<Option<BookReply>, ScanError> {
        let mut found =
            self.library.explore(&self.filter.clone().reaching(position.clone()), &task.without_notices())?;
        let own = position.turn().fold_wb(found.as_white.take(), found.as_black.take());
        let mut moves = own.map_or(found.moves, |own| own.moves);
        moves.retain(|next| next.play != Play::Null);
        let of_games: usize = moves.iter().map(|next| next.tally.games).sum();
        let mut draw = (chance * of_games as f64) as usize;
        for next in moves {
            if draw < next.tally.games {
                return Ok(Some(BookReply { play: next.play, games: next.tally.games, of_games }));
            }
            draw -= next.tally.games;
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        library::Opener,
        pgn::{Source, testing::game},
        store::{Folders, Settings},
    };

    #[test]
    fn a_players_own_moves_come_as_often_as_they_were_played_by_any_order() {
        let text = "[White \"A\"][Black \"Holm\"][BlackElo \"1500\"][Date \"2020.01.01\"] 1. d4 Nf6 2. c4 e6 *\n\n\
            [White \"B\"][Black \"Holm\"][BlackElo \"1790\"][Date \"2024.01.01\"] 1. c4 Nf6 2. d4 e6 *\n\n\
            [White \"C\"][Black \"Holm\"] 1. d4 Nf6 2. c4 g6 *\n\n[White \"C\"][Black \"Holm\"] 1. d4 Nf6 2. c4 g6 *\n\n\
            [White \"Holm\"][Black \"D\"] 1. d4 Nf6 2. c4 c5 *\n";
        let (root, task) = (tempfile::tempdir().unwrap(), Task::default());
        let opener = Opener::new(&Folders::under(root.path()), &Settings::default(), Default::default());
        let library = Library::of_sources(vec![Source::Sample { name: "games", text }], &opener);
        let openings = Openings::of(&library, Some("holm"), &task).unwrap();
        let reply = |moves, chance| {
            let game = game(moves);
            let position = &game[game.end()].position;
            openings.reply(position, chance, &task).unwrap().map(|reply| position.san(reply.play))
        };
        assert_eq!(
            [0.0, 0.66, 0.67, 0.99].map(|chance| reply("1. d4 Nf6 2. c4", chance).unwrap()),
            ["e6", "e6", "g6", "g6"]
        );
        assert_eq!((reply("1. e4", 0.5), openings.rating), (None, Some(1790)));
        let refusal = Openings::of(&library, Some("Hlom"), &task).err().unwrap();
        assert!(refusal.to_string().ends_with("Nearest: Holm."), "{refusal}");
    }
}
