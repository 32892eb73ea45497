//! Is this that player? Which games are a player's, and with which colour.

use std::collections::HashSet;

use shakmaty::Color;

use super::{Library, Match, ReadGame, ScanError, Selection};
use crate::{
    game::Game,
    rules::color_name,
    task::Task,
    text::{counted, folded},
};

/// What was made of one of a player's games.
pub(crate) struct PlayersGame<T> {
    pub(crate) at: Match,
    pub(crate) color: Color,
    /// As this game spells it.
    pub(crate) name: String,
    pub(crate) value: T,
}

impl Library {
    /// Runs `study` on each selected game of the filter's player, on all cores.
    ///
    /// A filter takes any part of a name, but `Berg` does not mean Bergman where there is a Berg. A game
    /// in which both sides could be the player is left out.
    pub(crate) fn games_of_player<T: Send + 'static>(
        &self,
        selection: &Selection,
        task: &Task,
        study: impl Fn(Match, &Game, Color) -> T + Sync,
    ) -> Result<Vec<PlayersGame<T>>, ScanError> {
        let typed = selection.filter.player_name().filter(|name| !name.is_empty());
        let (typed, query) = typed.zip(selection.filter.player()).ok_or(ScanError::NoPlayerNamed)?;
        let mut found = self.gather(selection, task, |games, ReadGame { at, reading, .. }| {
            let (at, game) = (Match::from(at.game), &reading.game);
            for color in Color::ALL {
                if let Some(name) = game.tags.get(color_name(color)).filter(|name| query.matches(name)) {
                    games.push(PlayersGame { at, color, name: name.into(), value: study(at, game, color) });
                }
            }
        })?;

        let part = folded(typed);
        let is_meant = |game: &PlayersGame<T>| !is_only_inside_words(&part, &folded(&game.name));
        if found.iter().any(is_meant) {
            found.retain(is_meant);
        }
        let pairs = found.windows(2).filter(|pair| pair[0].at == pair[1].at);
        let in_doubt: HashSet<_> = pairs.map(|pair| pair[0].at.game).collect();
        if !in_doubt.is_empty() {
            task.warn(format!(
                "left out {} in which '{typed}' fits both players",
                counted(in_doubt.len(), "game")
            ));
            found.retain(|game| !in_doubt.contains(&game.at.game));
        }
        if found.is_empty() { Err(ScanError::NoSuchPlayer(typed.into())) } else { Ok(found) }
    }
}

fn is_only_inside_words(part: &str, name: &str) -> bool {
    // An initial, as in `Berg, A`, is meant to be the start of a longer word.
    let ends_in_initial = part.rsplit([' ', ',']).next().is_some_and(|word| word.len() <= 2 && word != part);
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_inside = |(at, _): (usize, &str)| {
        name[..at].ends_with(in_word) || (name[at + part.len()..].starts_with(in_word) && !ends_in_initial)
    };
    name.contains(part) && name.match_indices(part).all(is_inside)
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::library::{Filter, tests::Folder};

    /// The names of the player in the games that are taken to be that player's.
    fn names_meant(typed: &str, pairings: &[[&str; 2]], task: &Task) -> Vec<String> {
        let game = |[white, black]: &[&str; 2]| format!("[White \"{white}\"][Black \"{black}\"] 1. e4 *\n\n");
        let folder = Folder::of(&pairings.iter().map(game).collect::<String>());
        let selection = Filter::of_player(typed).unwrap().into();
        let games = folder.library().games_of_player(&selection, task, |_, _, _| ()).unwrap();
        games.into_iter().map(|game| game.name).collect()
    }

    #[test]
    fn a_whole_name_wins_over_part_of_one() {
        for (typed, found, meant) in [
            ("rival1", &["rival1", "rival10", "Rival1", "rival1_b"][..], &["rival1", "Rival1"][..]),
            ("berg", &["Berg, Anna", "Bergman, Per", "Anna Bérg"], &["Berg, Anna", "Anna Bérg"]),
            ("Berg, A", &["Berg, A.", "Berg, Anna", "A. Berg"], &["Berg, A.", "Berg, Anna", "A. Berg"]),
            ("asparo", &["Kasparov, G"], &["Kasparov, G"]),
        ] {
            let pairings: Vec<_> = found.iter().map(|&name| [name, "Holm"]).collect();
            assert_eq!(names_meant(typed, &pairings, &Task::default()), meant);
        }
    }

    #[test]
    fn a_game_between_two_who_fit_the_name_is_left_out() {
        let task = Task::default();
        let pairings = [["Berg, Anna", "Berg, Per"], ["Berg, Per", "Bergman"]];
        assert_eq!(names_meant("Berg", &pairings, &task), ["Berg, Per"]);
        assert_eq!(task.trouble().unwrap(), "Left out 1 game in which 'Berg' fits both players");
    }
}
