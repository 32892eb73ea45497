//! Which games are a player's, and with which colour.

use std::{
    collections::HashMap,
    io,
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use shakmaty::{ByColor, Color};

use crate::{
    collection::{Block, Collection, Filter, FilterError, Match, Needs, Visit},
    game::Game,
    text::folded,
};

pub(crate) struct Player {
    typed: String,
    filters: ByColor<Filter>,
}

/// What was made of a game in which one side has a name like the player's.
pub(crate) struct Seated<T> {
    pub(crate) game: Match,
    pub(crate) color: Color,
    /// As this game spells it.
    pub(crate) name: String,
    pub(crate) value: T,
}

/// For each colour, the games of a block in which it has a name like the player's. They are in
/// order, and known by their index in the source.
pub(crate) struct Seats(ByColor<Vec<usize>>);

impl Seats {
    pub(crate) fn has(&self, game: usize, color: Color) -> bool {
        self.0[color].binary_search(&game).is_ok()
    }

    /// Runs `study` for each side of a game that is among them.
    pub(crate) fn study<T>(
        &self,
        at: Match,
        game: &Game,
        study: impl Fn(Match, &Game, Color) -> T,
    ) -> Vec<Seated<T>> {
        let colors = Color::ALL.into_iter().filter(|&color| self.has(at.game as usize, color));
        let seated = |color| Seated {
            game: at,
            color,
            name: game.tags.player(color).to_owned(),
            value: study(at, game, color),
        };
        colors.map(seated).collect()
    }
}

impl Player {
    pub(crate) fn new(typed: &str) -> Result<Self, FilterError> {
        let typed = typed.trim();
        if typed.is_empty() {
            return Err(FilterError { name: "player", reason: "expected a name".into() });
        }
        let filter = |side| Filter::of_flags(&[(side, typed.to_owned())]);
        Ok(Self {
            typed: typed.to_owned(),
            filters: ByColor { white: filter("white")?, black: filter("black")? },
        })
    }

    pub(crate) fn name(&self) -> &str {
        &self.typed
    }

    /// The block needs its rows.
    pub(crate) fn seats(&self, block: &Block) -> io::Result<Seats> {
        let games = |color: Color| -> io::Result<_> {
            Ok(self.filters[color].hits(block)?.iter().map(|hit| block.extent.first + hit.index).collect())
        };
        Ok(Seats(ByColor { white: games(Color::White)?, black: games(Color::Black)? }))
    }

    /// Drops the namesakes, and says how many games went because both sides could be the player.
    ///
    /// A filter takes any part of a name, but `Berg` does not mean Bergman where there is a Berg.
    pub(crate) fn keep_meant<T>(&self, found: &mut Vec<Seated<T>>) -> usize {
        let typed = folded(&self.typed);
        let is_meant = |seated: &Seated<T>| !is_only_inside_words(&typed, &folded(&seated.name));
        if found.iter().any(is_meant) {
            found.retain(is_meant);
        }
        let mut sides = HashMap::<_, usize>::new();
        for seated in found.iter() {
            *sides.entry((seated.game.source, seated.game.game)).or_default() += 1;
        }
        found.retain(|seated| sides[&(seated.game.source, seated.game.game)] == 1);
        sides.len() - found.len()
    }

    /// Runs `study` on each of the player's games in open collections, as they are on disk. After a
    /// stop it gives those that it got to.
    #[allow(dead_code)] // WIRE
    pub(crate) fn games_in<T: Send>(
        &self,
        collections: &[Arc<dyn Collection>],
        stop: &AtomicBool,
        study: impl Fn(Match, &Game, Color) -> T + Sync,
    ) -> io::Result<Vec<Seated<T>>> {
        let mut blocks = Vec::new();
        for (collection, source) in collections.iter().zip(0..) {
            let work = |visit: Visit| self.games_of_block(visit, source, &study);
            collection.scan()?.run(Needs::TEXT.and(Needs::ROWS), work, |block| {
                blocks.push(block);
                if stop.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
        }
        let mut all = Vec::new();
        for block in blocks {
            all.extend(block?);
        }
        self.keep_meant(&mut all);
        Ok(all)
    }

    fn games_of_block<T>(
        &self,
        visit: Visit,
        source: u32,
        study: impl Fn(Match, &Game, Color) -> T,
    ) -> io::Result<Vec<Seated<T>>> {
        let seats = self.seats(&visit.block)?;
        let mut indexes: Vec<_> =
            seats.0.iter().flatten().map(|game| game - visit.block.extent.first).collect();
        indexes.sort_unstable();
        let mut found = Vec::new();
        if indexes.is_empty() {
            return Ok(found);
        }
        let mut reader = visit.reader();
        let batch = visit.into_batch_of(&indexes)?;
        for piece in batch.games() {
            let at = Match { source, game: piece.number as u32 - 1, ply: None };
            found.extend(seats.study(at, &reader.read(&batch, piece).game, &study));
        }
        Ok(found)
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
    use crate::{
        collection::Opener,
        pgn::Source,
        store::{Folders, Settings},
    };

    fn seated(game: u32, name: &str) -> Seated<()> {
        Seated {
            game: Match { source: 0, game, ply: None },
            color: Color::White,
            name: name.into(),
            value: (),
        }
    }

    #[test]
    fn a_whole_name_wins_over_part_of_one() {
        for (typed, found, meant) in [
            ("rival1", &["rival1", "rival10", "Rival1", "rival1_b"][..], &["rival1", "Rival1"][..]),
            ("berg", &["Berg, Anna", "Bergman, Per", "Anna Bérg"], &["Berg, Anna", "Anna Bérg"]),
            ("Berg, A", &["Berg, A.", "Berg, Anna", "A. Berg"], &["Berg, A.", "Berg, Anna", "A. Berg"]),
            ("asparo", &["Kasparov, G"], &["Kasparov, G"]),
        ] {
            let mut found = found.iter().zip(0..).map(|(name, game)| seated(game, name)).collect();
            assert_eq!(Player::new(typed).unwrap().keep_meant(&mut found), 0);
            assert_eq!(found.iter().map(|seated| seated.name.as_str()).collect::<Vec<_>>(), meant);
        }
    }

    #[test]
    fn a_game_between_two_who_fit_the_name_is_left_out() {
        let mut found = vec![
            seated(0, "Berg, Anna"),
            seated(0, "Berg, Per"),
            seated(1, "Berg, Per"),
            seated(1, "Bergman"),
        ];
        assert_eq!(Player::new("Berg").unwrap().keep_meant(&mut found), 1);
        assert_eq!(found.iter().map(|seated| seated.game.game).collect::<Vec<_>>(), [1]);
    }

    #[test]
    fn an_open_collection_gives_the_players_games_with_their_colours() {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().join("club.pgn");
        std::fs::write(
            &path,
            "[White \"Holm\"]\n\n1. c4 *\n\n[Black \"Berg\"]\n\n1. e4 e5 *\n\n[White \"Berg\"]\n\n1. d4 *",
        )
        .unwrap();
        let opener = Opener::new(&Folders::under(root.path()), &Settings::default(), Default::default());
        let collection = opener.open(Source::File(path), || {}).unwrap();
        let study = |at: Match, game: &Game, color| (at.game, color, game.main_line().count());
        let found =
            Player::new("berg").unwrap().games_in(&[collection], &AtomicBool::new(false), study).unwrap();
        let found: Vec<_> = found.into_iter().map(|seated| seated.value).collect();
        assert_eq!(found, [(1, Color::Black, 3), (2, Color::White, 2)]);
    }
}
