//! Who is meant by a name? Figures about a player are about one person, and count each game once.

use std::{cmp::Reverse, collections::HashMap, fmt};

use shakmaty::Color;

use super::{
    Filter, Library, Match, ReadGame, ScanError, Selection, Spelling,
    names::{Closeness, NameQuery, ParsedName},
};
use crate::{
    game::Game,
    order::OrderBy,
    rules::color_name,
    task::Task,
    text::{counted, folded},
};

/// Of the other people whom a name fits, a warning names so many.
const OTHERS_NAMED: usize = 5;
/// A name such as `a` fits thousands, and only the busiest of them can be meant.
const MOST_SPELLINGS: usize = 500;

/// One person, in each way that the games spell the name. The commonest comes first.
pub(crate) struct Player(Vec<Spelling>);

impl Player {
    /// The fullest spelling, which fits the fewest other people.
    pub(crate) fn name(&self) -> &str {
        let spellings = self.0.iter().rev().map(|spelling| spelling.name.as_str());
        spellings.max_by_key(|name| name.len()).unwrap_or_default()
    }

    pub(crate) fn games(&self) -> usize {
        self.0.iter().map(|spelling| spelling.games).sum()
    }

    /// A stray `Berg` among the spellings of Anna Berg does not make her the only Berg.
    fn closeness(&self, query: &NameQuery) -> Option<Closeness> {
        let telling = if query.has_given_name() { &self.0[..] } else { &self.0[..1] };
        telling
            .iter()
            .filter(|spelling| query.matches(&spelling.name))
            .map(|spelling| query.closeness(&spelling.name))
            .max()
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name(), counted(self.games(), "game"))
    }
}

/// Gives each spelling, the fullest first, to the busiest player with all of whose spellings it agrees.
fn as_players(mut spellings: Vec<Spelling>) -> Vec<Player> {
    spellings.order_by_key(|spelling| Reverse(spelling.name.len()));
    let mut players: Vec<(Vec<ParsedName>, Player)> = Vec::new();
    for spelling in spellings {
        let person = ParsedName::new(&spelling.name);
        let fitting = players.iter_mut().filter(|(known, _)| known.iter().all(|known| known.may_be(&person)));
        match fitting.max_by_key(|(_, player)| player.games()) {
            Some((known, player)) => {
                known.push(person);
                player.0.push(spelling);
                player.0.order_by_key(|spelling| Reverse(spelling.games));
            }
            None => players.push((vec![person], Player(vec![spelling]))),
        }
    }
    players.into_iter().map(|(_, player)| player).collect()
}

/// For each spelling, the fullest one of the same person. A spelling that may be two of them stays apart.
pub(crate) fn fullest_spellings(spellings: Vec<Spelling>) -> HashMap<String, String> {
    let mut by_surname = HashMap::<_, Vec<Spelling>>::new();
    for spelling in spellings {
        let first_word =
            folded(&spelling.name).split(|c: char| !c.is_alphanumeric()).next().map(str::to_owned);
        by_surname.entry(first_word).or_default().push(spelling);
    }
    let mut fullest = HashMap::new();
    for alike in by_surname.into_values().filter(|alike| alike.len() <= MOST_SPELLINGS) {
        let players = as_players(alike);
        for (player, spelling) in
            players.iter().flat_map(|player| player.0.iter().map(move |spelling| (player, spelling)))
        {
            let own = ParsedName::new(&spelling.name);
            if players.iter().filter(|other| ParsedName::new(other.name()).may_be(&own)).count() == 1 {
                fullest.insert(spelling.name.clone(), player.name().to_owned());
            }
        }
    }
    fullest
}

/// What was made of one of a player's games.
pub(crate) struct PlayersGame<T> {
    pub(crate) at: Match,
    pub(crate) color: Color,
    /// As this game spells it.
    pub(crate) name: String,
    pub(crate) value: T,
}

impl Library {
    fn spellings_that_fit(&self, typed: &str, task: &Task) -> Result<Vec<Spelling>, ScanError> {
        let query = NameQuery::new(typed);
        let mut spellings = self.spellings(typed, &Filter::of_player(typed).into(), task)?;
        spellings.retain(|spelling| query.matches(&spelling.name));
        Ok(spellings)
    }
    /// The people whom a name fits best, the busiest first. A whole name wins over a word of one, and a
    /// word over part of one. No other filter counts, so that the answer is the same for every position.
    pub(crate) fn players_named(&self, typed: &str, task: &Task) -> Result<Vec<Player>, ScanError> {
        let query = NameQuery::new(typed);
        let mut spellings = self.spellings_that_fit(typed, task)?;
        // `Polgar, S.` fits Susan, but may be Sofia's, whom the typed name does not find.
        let shortest = spellings.iter().map(|spelling| spelling.name.clone()).min_by_key(String::len);
        if let Some(short) = shortest.filter(|short| query.has_given_name() && short.len() < typed.len()) {
            let others = self.spellings_that_fit(&short, task)?;
            spellings.extend(others.into_iter().filter(|other| !query.matches(&other.name)));
        }
        if spellings.len() > MOST_SPELLINGS {
            spellings.order_by_key(|spelling| Reverse(query.closeness(&spelling.name)));
        }
        spellings.truncate(MOST_SPELLINGS);
        let mut players = as_players(spellings);
        players.retain(|player| player.closeness(&query).is_some());
        let closest = players.iter().filter_map(|player| player.closeness(&query)).max();
        players.retain(|player| player.closeness(&query) == closest);
        players.order_by_key(|player| Reverse(player.games()));
        Ok(players)
    }

    /// The filter with each of its names standing for one person, and without copies if it has a name.
    /// The library must be held, since it is gone through once for each name.
    pub(crate) fn for_figures(&self, filter: &Filter, task: &Task) -> Result<Filter, ScanError> {
        // The pass that gives the figures tells what is wrong with the sources.
        let quiet = task.without_notices();
        filter.with_one_person_for_each_name(&|typed| {
            let players = self.players_named(typed, &quiet)?;
            let Some((meant, others)) = players.split_first() else { return Ok(Vec::new()) };
            if !others.is_empty() {
                let mut named = Vec::from_iter(others.iter().take(OTHERS_NAMED).map(Player::to_string));
                if others.len() > OTHERS_NAMED {
                    named.push(counted(others.len() - OTHERS_NAMED, "other"));
                }
                let named = named.join("; ");
                task.warn(format!("'{typed}' fits several players. This is about {meant}, and not {named}"));
            }
            Ok(meant.0.iter().map(|spelling| spelling.name.clone()).collect())
        })
    }

    /// Runs `study` on each selected game of the filter's player, on all cores.
    pub(crate) fn games_of_player<T: Send + 'static>(
        &self,
        selection: &Selection,
        task: &Task,
        study: impl Fn(Match, &Game, Color) -> T + Sync,
    ) -> Result<Vec<PlayersGame<T>>, ScanError> {
        let typed = selection.filter.player_name().filter(|name| !name.is_empty());
        let typed = typed.ok_or(ScanError::NoPlayerNamed)?;
        let library = self.hold(task)?;
        let selection =
            Selection { filter: library.for_figures(&selection.filter, task)?, ..selection.clone() };
        let query = selection.filter.player().ok_or(ScanError::NoPlayerNamed)?;
        let found = library.gather(&selection, task, |games, ReadGame { at, reading, .. }| {
            let (at, game) = (Match::from(at.game), &reading.game);
            let name = |color| game.tags.get(color_name(color)).filter(|name| query.matches(name));
            match (name(Color::White), name(Color::Black)) {
                (Some(name), None) | (None, Some(name)) => {
                    let color = Color::from_white(game.tags.get("White") == Some(name));
                    games.push(PlayersGame { at, color, name: name.into(), value: study(at, game, color) });
                }
                _ => task.warn(format!(
                    "left out game {}, where '{typed}' has both colours",
                    self.name_of(at.game)
                )),
            }
        })?;
        if found.is_empty() {
            Err(ScanError::NoSuchPlayer(typed.into(), library.why_nothing_passes(&selection.filter, task)))
        } else {
            Ok(found)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::tests::Folder;

    /// Each game has its own day, so that none is a copy.
    fn folder_of(pairings: &[[&str; 2]]) -> Folder {
        let game = |([white, black], year): (&[&str; 2], u32)| {
            format!("[White \"{white}\"][Black \"{black}\"][Date \"{year}\"] 1. e4 *\n\n")
        };
        Folder::of(&pairings.iter().zip(2000..).map(game).collect::<String>())
    }

    /// The names of the player in the games that are taken to be that player's.
    fn names_meant(typed: &str, pairings: &[[&str; 2]], task: &Task) -> Vec<String> {
        let (folder, filter) = (folder_of(pairings), Filter::of_player(typed));
        let games = folder.library().games_of_player(&filter.clone().into(), task, |_, _, _| ()).unwrap();
        let explored = folder.library().explore(&filter, &Task::default()).unwrap();
        assert_eq!(explored.tally.games, games.len(), "{typed}");
        games.into_iter().map(|game| game.name).collect()
    }

    #[test]
    fn a_whole_name_wins_over_part_of_one() {
        for (typed, found, meant) in [
            ("rival1", &["rival1", "rival10", "Rival1", "rival1_b"][..], &["rival1", "Rival1"][..]),
            ("ann", &["hannah77", "Ann Smith", "Ann Smith", "ann"], &["ann"]),
            ("berg", &["Berg, Anna", "Bergman, Per", "Anna Bérg"], &["Berg, Anna", "Anna Bérg"]),
            ("carls", &["Carlsen,M", "Carlsen,M", "Carls, Carl"], &["Carls, Carl"]),
            ("Berg, A", &["Berg, A.", "Berg, Anna", "A. Berg"], &["Berg, A.", "Berg, Anna", "A. Berg"]),
            ("Anna Berg", &["Berg, Annabel", "Berg, Annabel", "Berg, Anna"], &["Berg, Anna"]),
            ("tal", &["Tal", "Tal, Mikhail", "Tal,M"], &["Tal", "Tal, Mikhail", "Tal,M"]),
            ("asparo", &["Kasparov, G"], &["Kasparov, G"]),
            ("Елкин", &["Ёлкин, Иван", "Елкин, И."], &["Ёлкин, Иван", "Елкин, И."]),
        ] {
            let (pairings, task) =
                (Vec::from_iter(found.iter().map(|&name| [name, "Holm"])), Task::default());
            assert_eq!(names_meant(typed, &pairings, &task), meant);
            assert_eq!(task.trouble(), None, "{typed}");
        }
    }

    #[test]
    fn of_several_people_the_busiest_is_taken_and_the_others_are_named() {
        let task = Task::default();
        let pairings = [["Berg, Anna", "Berg, Per"], ["Berg, Per", "Bergman"]];
        assert_eq!(names_meant("Berg", &pairings, &task), ["Berg, Per"; 2]);
        assert!(task.trouble().unwrap().ends_with("Berg, Per (2 games), and not Berg, Anna (1 game)"));
    }

    #[test]
    fn a_game_under_an_initial_is_one_persons() {
        let pairings =
            ["Polgar, Susan", "Polgar, Susan", "Polgar, Sofia", "Polgar, S."].map(|name| [name, "Holm"]);
        let task = Task::default();
        assert_eq!(names_meant("Polgar, Sofia", &pairings, &task), ["Polgar, Sofia"]);
        assert_eq!((names_meant("Polgar, Susan", &pairings, &task).len(), task.trouble()), (3, None));
        assert_eq!(names_meant("Polgar, S.", &pairings, &task).len(), 3);
        assert!(task.trouble().unwrap().ends_with("and not Polgar, Sofia (1 game)"));
    }

    #[test]
    fn a_copy_counts_once_for_a_player_with_either_colour() {
        let folder = Folder::of(&"[White \"Ash\"][Black \"Elm\"] 1. d4 Nf6 0-1\n\n".repeat(2));
        for (typed, games) in [("player:ash", 1), ("black:elm", 1), ("", 2)] {
            let explored = folder.library().explore(&Filter::parse(typed).unwrap(), &Task::default());
            assert_eq!(explored.unwrap().tally.games, games, "{typed}");
        }
    }
}
