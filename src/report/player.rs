//! Which games are a player's, and with which colour.

use std::collections::HashMap;

use shakmaty::Color;

use crate::{
    game::Game,
    library::{FilterError, Match, NameQuery},
    rules::color_name,
    text::folded,
};

pub(crate) struct Player {
    typed: String,
    query: NameQuery,
}

/// What was made of a game in which one side has a name like the player's.
pub(crate) struct Seated<T> {
    pub(crate) game: Match,
    pub(crate) color: Color,
    /// As this game spells it.
    pub(crate) name: String,
    pub(crate) value: T,
}

impl Player {
    pub(crate) fn new(typed: &str) -> Result<Self, FilterError> {
        let typed = typed.trim();
        if typed.is_empty() {
            return Err(FilterError { name: "player", reason: "expected a name".into() });
        }
        Ok(Self { typed: typed.to_owned(), query: NameQuery::new(typed) })
    }

    pub(crate) fn name(&self) -> &str {
        &self.typed
    }

    /// Whether one side of a game has a name like the player's.
    pub(crate) fn may_be(&self, game: &Game, color: Color) -> bool {
        game.tags.get(color_name(color)).is_some_and(|name| self.query.matches(name))
    }

    /// Runs `study` for each side of a game that may be the player.
    pub(crate) fn study<T>(
        &self,
        at: Match,
        game: &Game,
        study: impl Fn(Match, &Game, Color) -> T,
    ) -> Vec<Seated<T>> {
        let mut seated = Vec::new();
        for color in Color::ALL.into_iter().filter(|&color| self.may_be(game, color)) {
            let name = game.tags.player(color).to_owned();
            seated.push(Seated { game: at, color, name, value: study(at, game, color) });
        }
        seated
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
}
