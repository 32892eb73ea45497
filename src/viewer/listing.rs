//! The games that pass the filter, in the chosen order. It outlasts the list's screen, because the
//! explorer shares its filter and stepping to the next game follows its order.

use std::collections::{BTreeMap, BTreeSet};

use shakmaty::Color;
use strum::VariantArray;
use tui_input::Input;

use super::{
    workers::{AtExit, Running, Workers},
    workspace::{Revision, Workspace},
};
use crate::{
    library::{Column, Filter, GameRef, Library, Match, Order, ScanError, Summary},
    review::theme_in_words,
    rules::{Position, color_name},
    task::Task,
};

/// A position that the listed games must have reached.
#[derive(Clone)]
pub(crate) struct Reaching {
    pub(crate) position: Position,
    /// The move that led to it.
    pub(crate) label: String,
    /// The colour that the filter's player must have had, as in the explorer that this came from.
    pub(crate) side: Option<Color>,
}

/// The games of one row of a report, which the list is narrowed to.
#[derive(Clone)]
pub(crate) struct Picked {
    pub(crate) label: String,
    pub(crate) games: Vec<Match>,
}

struct Asked {
    filter: Filter,
    order: Order,
    revision: Revision,
}

struct Searched {
    matches: Vec<Match>,
    why_none: String,
}

fn search(library: &Library, filter: Filter, order: Order, task: &Task) -> Result<Searched, ScanError> {
    let mut matches = library.search_so_far(&filter.clone().into(), order, task)?;
    if filter.finds_a_move() {
        // A game opens before the move, where a puzzle would start.
        matches.iter_mut().for_each(|found| found.ply = found.ply.map(|ply| ply.saturating_sub(1)));
    }
    let why_none = if matches.is_empty() { library.why_nothing_passes(&filter, task) } else { String::new() };
    Ok(Searched { matches, why_none })
}

#[derive(Default)]
pub(crate) struct Listing {
    pub(crate) typed: Input,
    pub(crate) reaching: Option<Reaching>,
    picked: Option<Picked>,
    /// The filter that comes back when the picked games go.
    typed_before: Input,
    pub(crate) marked: BTreeSet<GameRef>,
    pub(crate) order: Order,
    pub(crate) selected: usize,
    /// Why what is typed is no filter.
    pub(crate) fault: Option<String>,
    /// None for every game in file order.
    found: Option<Vec<Match>>,
    asked: Option<Asked>,
    search: Option<Running<Result<Searched, ScanError>>>,
    /// What to say while no game is listed.
    pub(crate) why_none: String,
    /// The number that was typed to go to a game.
    typed_number: Option<usize>,
}

pub(crate) fn themes_in_words(game: &Summary) -> impl Iterator<Item = String> {
    game.themes.iter().flat_map(|themes| themes.split([' ', ','])).map(theme_in_words)
}

/// So many games, spread over the files, tell which columns have anything to show.
const GAMES_SAMPLED: usize = 16;

/// A list of puzzles has ratings and themes, and often no players.
pub(crate) fn columns_of(workspace: &Workspace) -> Vec<Column> {
    let indexes = (0..workspace.len()).step_by(workspace.len().div_ceil(GAMES_SAMPLED).max(1));
    let sample: Vec<_> = indexes.filter_map(|index| workspace.summary(workspace.game_at(index)?)).collect();
    let has = |value: fn(&Summary) -> bool| sample.iter().any(value);
    let are_puzzles = has(|game| game.rating.is_some() || game.themes.is_some());
    let has_players = has(|game| game.white != "?" || game.black != "?");
    let is_shown = |column: &Column| match column {
        Column::Number => true,
        Column::Round => !are_puzzles && has(|game| game.round.is_some()),
        Column::Rating => has(|game| game.rating.is_some()),
        Column::Theme => has(|game| game.themes.is_some()),
        Column::White | Column::Black | Column::Date => has_players,
        Column::WhiteElo | Column::BlackElo => has_players && !are_puzzles,
        Column::Result | Column::Eco => !are_puzzles,
        Column::Event => !are_puzzles || !has(|game| game.themes.is_some()),
    };
    Column::VARIANTS.iter().copied().filter(is_shown).collect()
}

impl Listing {
    pub(crate) fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// Of the first reading of the files' moves.
    pub(crate) fn progress(&self) -> Option<f64> {
        self.search.as_ref()?.task.progress()?.fraction
    }

    pub(crate) fn is_filtered(&self) -> bool {
        self.picked.is_some() || self.asked.as_ref().is_some_and(|asked| asked.filter != Filter::default())
    }

    pub(crate) fn len(&self, workspace: &Workspace) -> usize {
        self.found.as_ref().map_or_else(|| workspace.len(), Vec::len)
    }

    pub(crate) fn row(&self, workspace: &Workspace, row: usize) -> Option<Match> {
        match &self.found {
            None => workspace.game_at(row).map(Match::from),
            Some(games) => games.get(row).copied(),
        }
    }

    /// What the listed games have in common, apart from what is typed.
    pub(crate) fn scope(&self) -> Option<String> {
        let reaching = self.reaching.as_ref().map(|reaching| match reaching.side {
            Some(side) if self.filter_text().contains("player:") => {
                format!("As {}, reaching {}", color_name(side), reaching.label)
            }
            _ => format!("Reaching {}", reaching.label),
        });
        reaching.or_else(|| Some(self.picked.as_ref()?.label.clone()))
    }

    /// Lists just these games, or with none goes back to the filter that there was.
    pub(crate) fn pick(&mut self, picked: Option<Picked>) {
        let found = picked.as_ref().map(|picked| picked.games.clone());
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

    pub(crate) fn has_picked(&self) -> bool {
        self.picked.is_some()
    }

    /// The marked games that are still in their files, in the files' order.
    pub(crate) fn marked_games(&self, workspace: &Workspace) -> Vec<GameRef> {
        let mut games: Vec<_> =
            self.marked.iter().filter_map(|&game| Some((workspace.index_of(game)?, game))).collect();
        games.sort();
        games.into_iter().map(|(_, game)| game).collect()
    }

    pub(crate) fn chosen(&self, workspace: &Workspace) -> Option<Match> {
        self.row(workspace, self.selected)
    }

    /// Chooses a game's row, if the list is simply every game.
    pub(crate) fn select(&mut self, workspace: &Workspace, game: GameRef) {
        if self.found.is_none()
            && self.reaching.is_none()
            && let Some(index) = workspace.index_of(game)
        {
            self.selected = index;
        }
    }

    /// What is typed, unless that is the number of a game.
    pub(crate) fn filter_text(&self) -> &str {
        if self.typed_number.is_some() { "" } else { self.typed.value().trim() }
    }

    pub(crate) fn filter(&self) -> Result<Filter, String> {
        match &self.reaching {
            Some(reaching) => {
                let typed = match reaching.side {
                    Some(side) => self.filter_text().replacen("player:", side.fold_wb("white:", "black:"), 1),
                    None => self.filter_text().into(),
                };
                Ok(Filter::parse_without_position(&typed)?.reaching(reaching.position.clone()))
            }
            None => Ok(Filter::parse(self.filter_text())?),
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

    /// Starts the search that the filter, the order or a change of the games has made necessary.
    pub(crate) fn refresh(&mut self, workspace: &mut Workspace, workers: &mut Workers) {
        self.follow_typed_number(workspace);
        let filter = self.filter();
        self.fault = filter.as_ref().err().cloned();
        let Ok(filter) = filter else { return };
        if let Some(asked) = &self.asked {
            if asked.filter != filter || asked.order != self.order {
                self.selected = 0;
            } else if asked.revision == workspace.revision() || self.is_searching() {
                return;
            }
        }
        let is_every_game = filter == Filter::default() && self.order == Order::default();
        let games = (!is_every_game).then(|| workspace.library_as_listed());
        self.asked =
            Some(Asked { filter: filter.clone(), order: self.order, revision: workspace.revision() });
        let Some(library) = games else {
            let is_listed = |listed: &Match| workspace.number(listed.game).is_some();
            self.found =
                self.picked.as_ref().map(|picked| picked.games.iter().copied().filter(is_listed).collect());
            self.search = None;
            return;
        };
        let (order, is_from_explorer) = (self.order, self.reaching.is_some());
        self.search = Some(workers.start(AtExit::Abandon, move |task, send| {
            // The games behind the explorer's figures are those that it counted.
            let filter =
                if is_from_explorer { library.for_figures(&filter, task) } else { Ok(filter.clone()) };
            send(filter.and_then(|filter| search(&library, filter, order, task)))
        }));
    }

    /// After a failure the list is empty, as the earlier rows do not answer this filter.
    pub(crate) fn take_answer(&mut self) -> Result<(), String> {
        let Some(answer) = self.search.as_ref().and_then(Running::take) else { return Ok(()) };
        self.search = None;
        self.found = Some(Vec::new());
        let Searched { mut matches, why_none } =
            answer.map_err(|why| format!("The search cannot read {why}"))?;
        self.why_none = why_none;
        if let Some(picked) = &self.picked {
            let wanted: BTreeMap<_, _> = picked.games.iter().map(|listed| (listed.game, *listed)).collect();
            matches = matches.iter().filter_map(|found| wanted.get(&found.game).copied()).collect();
        }
        self.found = Some(matches);
        Ok(())
    }
}
