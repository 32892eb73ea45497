//! One player's games among the open ones, for a worker to go through.

use std::collections::BTreeMap;

use shakmaty::Color;

use crate::{
    app::{
        Context, Tools,
        listing::{Listed, Picked},
    },
    game::Game,
    library::{Filter, Match, Order, search},
    report::{Player, Seated},
    workspace::{GameFeed, GameRef, Searchable},
};

pub(super) struct Roster {
    name: String,
    games: Searchable,
    feed: GameFeed,
}

/// What was made of each of the player's games, and the way back to those games.
pub(super) struct Studied<T> {
    pub(super) games: Searchable,
    pub(super) seated: Vec<Seated<T>>,
}

impl Roster {
    pub(super) fn new(context: &mut Context, name: &str) -> Self {
        Self { name: name.into(), games: context.workspace.searchable(), feed: context.workspace.feed(None) }
    }

    pub(super) fn study<T>(
        mut self,
        tools: &Tools,
        study: impl Fn(Match, &Game, Color) -> T,
    ) -> Result<Studied<T>, String> {
        let player = Player::new(&self.name).map_err(|error| error.to_string())?;
        self.games.wait_for_all();
        let mut seats = BTreeMap::<GameRef, Vec<(Match, Color)>>::new();
        for (color, side) in [(Color::White, "white"), (Color::Black, "black")] {
            let filter = Filter::of_flags(&[(side, self.name.clone())]).map_err(|error| error.to_string())?;
            let found = search(&self.games.sources, &filter, Order::default(), &|_| ())?;
            for hit in found {
                if let Some(listed) = Listed::of_match(&self.games, hit) {
                    seats.entry(listed.game).or_default().push((hit, color));
                }
            }
        }
        let mut seated = Vec::new();
        for (done, read) in self.feed.only(seats.keys().copied().collect()).games().enumerate() {
            tools.count(done, seats.len())?;
            let (identity, game) = read?;
            for &(at, color) in &seats[&identity] {
                let name = game.tags.player(color).to_owned();
                seated.push(Seated { game: at, color, name, value: study(at, &game, color) });
            }
        }
        player.keep_meant(&mut seated);
        if seated.is_empty() {
            return Err(format!("no game of '{}' was found; :spellings lists the names", self.name));
        }
        Ok(Studied { games: self.games, seated })
    }
}

pub(super) fn picked(label: &str, games: &Searchable, matches: &[Match]) -> Picked {
    let listed = matches.iter().filter_map(|&hit| Listed::of_match(games, hit));
    Picked { label: label.into(), games: listed.collect() }
}
