//! The games that pass the filter, in the chosen order. It outlasts the list's screen, because the
//! explorer shares its filter and stepping to the next game follows its order.

use std::collections::{BTreeMap, BTreeSet};

use shakmaty::Color;
use tui_input::Input;

use super::{Done, Effect, SearchJob};
use crate::{
    library::{Filter, Match, Order},
    rules::{Position, color_name},
    workspace::{GameRef, Revision, Searchable, Workspace},
};

/// A position that the listed games must have reached.
#[derive(Clone)]
pub(super) struct Reaching {
    pub(super) position: Position,
    /// The move that led to it.
    pub(super) label: String,
    /// The colour that the filter's player must have had, as in the explorer that this came from.
    pub(super) side: Option<Color>,
}

/// A game of the list.
#[derive(Clone, Copy)]
pub(super) struct Listed {
    pub(super) game: GameRef,
    /// The half-move that the search found.
    pub(super) ply: Option<usize>,
}

impl Listed {
    pub(super) fn of_match(games: &Searchable, hit: Match) -> Option<Self> {
        let game = games.game_at(hit.source as usize, hit.game as usize)?;
        Some(Self { game, ply: hit.ply.map(|ply| ply as usize) })
    }
}

/// The games of one row of a report, which the list is narrowed to.
#[derive(Clone)]
pub(super) struct Picked {
    pub(super) label: String,
    pub(super) games: Vec<Listed>,
}

enum Found {
    Matches { games: Searchable, matches: Vec<Match> },
    Picked(Vec<Listed>),
}

struct Asked {
    filter: Filter,
    order: Order,
    revision: Revision,
}

#[derive(Default)]
pub(super) struct Listing {
    pub(super) typed: Input,
    pub(super) reaching: Option<Reaching>,
    picked: Option<Picked>,
    /// The filter that comes back when the picked games go.
    typed_before: Input,
    pub(super) marked: BTreeSet<GameRef>,
    pub(super) order: Order,
    pub(super) selected: usize,
    /// Why what is typed is no filter.
    pub(super) fault: Option<String>,
    /// Of the first reading of the files' moves.
    pub(super) progress: Option<f64>,
    /// None for every game in file order.
    found: Option<Found>,
    asked: Option<Asked>,
    /// The generation of the search under way.
    awaited: Option<u64>,
    /// The number that was typed to go to a game.
    typed_number: Option<usize>,
}

impl Listing {
    pub(super) fn is_searching(&self) -> bool {
        self.awaited.is_some()
    }

    pub(super) fn is_filtered(&self) -> bool {
        self.picked.is_some() || self.asked.as_ref().is_some_and(|asked| asked.filter != Filter::default())
    }

    pub(super) fn len(&self, workspace: &Workspace) -> usize {
        match &self.found {
            None => workspace.len(),
            Some(Found::Matches { matches, .. }) => matches.len(),
            Some(Found::Picked(games)) => games.len(),
        }
    }

    pub(super) fn row(&self, workspace: &Workspace, row: usize) -> Option<Listed> {
        match &self.found {
            None => Some(Listed { game: workspace.game_at(row)?, ply: None }),
            Some(Found::Matches { games, matches }) => Listed::of_match(games, *matches.get(row)?),
            Some(Found::Picked(games)) => games.get(row).copied(),
        }
    }

    /// What the listed games have in common, apart from what is typed.
    pub(super) fn scope(&self) -> Option<String> {
        let reaching = self.reaching.as_ref().map(|reaching| match reaching.side {
            Some(side) if self.filter_text().contains("player:") => {
                format!("As {}, reaching {}", color_name(side), reaching.label)
            }
            _ => format!("Reaching {}", reaching.label),
        });
        reaching.or_else(|| Some(self.picked.as_ref()?.label.clone()))
    }

    /// Lists just these games, or with none goes back to the filter that there was.
    pub(super) fn pick(&mut self, picked: Option<Picked>) {
        let found = picked.as_ref().map(|picked| Found::Picked(picked.games.clone()));
        let usual = if self.picked.is_some() { self.typed_before.clone() } else { self.typed.clone() };
        let [typed, typed_before] =
            if picked.is_some() { [Input::default(), usual] } else { [usual, Input::default()] };
        *self = Self {
            picked,
            found,
            typed,
            typed_before,
            marked: std::mem::take(&mut self.marked),
            ..Self::default()
        };
    }

    pub(super) fn has_picked(&self) -> bool {
        self.picked.is_some()
    }

    /// The marked games that are still in their files, in the files' order.
    pub(super) fn marked_games(&self, workspace: &Workspace) -> Vec<GameRef> {
        let mut games: Vec<_> =
            self.marked.iter().filter_map(|&game| Some((workspace.index_of(game)?, game))).collect();
        games.sort();
        games.into_iter().map(|(_, game)| game).collect()
    }

    pub(super) fn chosen(&self, workspace: &Workspace) -> Option<Listed> {
        self.row(workspace, self.selected)
    }

    /// Chooses a game's row, if the list is simply every game.
    pub(super) fn select(&mut self, workspace: &Workspace, game: GameRef) {
        if self.found.is_none()
            && self.reaching.is_none()
            && let Some(index) = workspace.index_of(game)
        {
            self.selected = index;
        }
    }

    /// What is typed, unless that is the number of a game.
    pub(super) fn filter_text(&self) -> &str {
        if self.typed_number.is_some() { "" } else { self.typed.value().trim() }
    }

    pub(super) fn filter(&self) -> Result<Filter, String> {
        match &self.reaching {
            Some(reaching) => {
                let typed = match reaching.side {
                    Some(side) => self.filter_text().replacen("player:", side.fold_wb("white:", "black:"), 1),
                    None => self.filter_text().into(),
                };
                Ok(Filter::parse_without_position(&typed)?.reaching(reaching.position.clone()))
            }
            None => Filter::parse(self.filter_text()),
        }
    }

    /// A bare number goes to that game, in a list that is in file order.
    fn follow_typed_number(&mut self, workspace: &Workspace) {
        let number = self.typed.value().trim().parse().ok();
        let is_plain_list =
            self.reaching.is_none() && self.picked.is_none() && self.order == Order::default();
        let number = number.filter(|number| is_plain_list && (1..=workspace.len()).contains(number));
        if number != self.typed_number {
            self.typed_number = number;
            self.asked = None;
            self.selected = number.map_or(0, |number| number - 1);
        }
    }

    /// Returns the search that the filter, the order or a change of the games has made necessary.
    pub(super) fn refresh(&mut self, workspace: &mut Workspace, generation: u64) -> Option<Effect> {
        self.follow_typed_number(workspace);
        let filter = self.filter();
        self.fault = filter.as_ref().err().cloned();
        let filter = filter.ok()?;
        if let Some(asked) = &self.asked {
            if asked.filter != filter || asked.order != self.order {
                self.selected = 0;
            } else if asked.revision == workspace.revision() || self.is_searching() {
                return None;
            }
        }
        let is_every_game = filter == Filter::default() && self.order == Order::default();
        let games = (!is_every_game).then(|| workspace.searchable());
        self.asked =
            Some(Asked { filter: filter.clone(), order: self.order, revision: workspace.revision() });
        self.progress = None;
        let Some(games) = games else {
            let is_listed = |listed: &&Listed| workspace.number(listed.game).is_some();
            let picked = self.picked.as_ref().map(|picked| picked.games.iter().filter(is_listed).copied());
            self.found = picked.map(|games| Found::Picked(games.collect()));
            self.awaited = None;
            return None;
        };
        self.awaited = Some(generation);
        Some(Effect::Search(SearchJob { generation, games, filter, order: self.order }.into()))
    }

    pub(super) fn advance(&mut self, generation: u64, progress: f64) {
        if self.awaited == Some(generation) {
            self.progress = Some(progress);
        }
    }

    pub(super) fn take_answer(
        &mut self,
        generation: u64,
        games: Searchable,
        matches: Result<Vec<Match>, String>,
    ) -> Done {
        if self.awaited != Some(generation) {
            return Ok(());
        }
        self.awaited = None;
        self.progress = None;
        // After a failure the list is empty, as the earlier rows do not answer this filter.
        let failure = matches.as_ref().err().map(|why| format!("The search cannot read {why}"));
        let matches = matches.unwrap_or_default();
        self.found = Some(match &self.picked {
            None => Found::Matches { games, matches },
            Some(picked) => {
                let wanted: BTreeMap<_, _> =
                    picked.games.iter().map(|listed| (listed.game, *listed)).collect();
                let passed = matches.into_iter().filter_map(|hit| Listed::of_match(&games, hit));
                Found::Picked(passed.filter_map(|listed| wanted.get(&listed.game).copied()).collect())
            }
        });
        failure.map_or(Ok(()), Err)
    }
}
