//! The game list: filtered as one types, sorted by any column.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use tui_input::{Input, backend::crossterm::EventHandler};

use super::{App, Arrival, Effect, Menu, Outcome, Screen, Searching};
use crate::{
    game::Game,
    library::{Column, Match, Order, Query},
    rules::Position,
    store::Slot,
};

#[derive(Default)]
pub(crate) struct GameList {
    pub(crate) filter: Input,
    /// Only games that reached this, with the move's label.
    pub(crate) position: Option<(Position, String)>,
    pub(crate) order: Order,
    pub(crate) selected: usize,
    /// Why the filter cannot be read.
    pub(crate) fault: Option<String>,
    pub(crate) is_searching: bool,
    opens_when_found: bool,
    /// Of the first reading of the file's moves.
    pub(crate) progress: Option<f64>,
    /// None for every game in file order.
    matches: Option<Vec<Match>>,
    /// The chosen stored game; none inside while it is being read.
    preview: Option<(usize, Option<Game>)>,
    /// With the number of games listed then.
    asked: Option<(Query, Order, usize)>,
    /// Rises whenever the open file is another.
    pub(super) file_version: u64,
    generation: u64,
}

/// One game as the list shows it, in the order of [`Column::ALL`].
pub(crate) struct ListRow {
    pub(crate) cells: [String; 9],
    pub(crate) is_changed: bool,
    pub(crate) is_removed: bool,
}

impl GameList {
    pub(super) fn reset(&mut self) {
        *self =
            Self { file_version: self.file_version + 1, generation: self.generation + 1, ..Self::default() };
    }

    /// Keeps the filter, for the same games under new numbers.
    pub(super) fn refresh(&mut self) {
        (self.matches, self.preview, self.asked, self.is_searching) = (None, None, None, false);
        (self.file_version, self.generation) = (self.file_version + 1, self.generation + 1);
    }
}

impl App {
    fn stored_rows(&self) -> usize {
        self.list.matches.as_ref().map_or(self.document.file.catalog.len(), Vec::len)
    }

    /// Games added since the last save always show, at the end.
    pub(crate) fn list_len(&self) -> usize {
        self.stored_rows() + self.document.added()
    }

    /// The game in a row, and the ply that the search found.
    pub(super) fn list_row(&self, row: usize) -> Option<(Slot, Option<usize>)> {
        match (row.checked_sub(self.stored_rows()), &self.list.matches) {
            (Some(added), _) => (added < self.document.added()).then_some((Slot::Added(added), None)),
            (None, Some(matches)) => {
                Some((Slot::Stored(matches[row].game as usize), matches[row].ply.map(|ply| ply as usize)))
            }
            (None, None) => Some((Slot::Stored(row), None)),
        }
    }

    pub(crate) fn list_cells(&self, row: usize) -> Option<ListRow> {
        let (slot, _) = self.list_row(row)?;
        let study = self.study_at(slot);
        let text = |value: Option<u32>| {
            value.filter(|&value| value > 0).map(|value| value.to_string()).unwrap_or_default()
        };
        let ([white, black, event], ratings, result, year, eco) = match (study, slot) {
            (Some(study), _) => {
                let tags = &study.game.tags;
                let ratings = [shakmaty::Color::White, shakmaty::Color::Black]
                    .map(|color| tags.rating(color).unwrap_or(0));
                let eco = tags.known("ECO").map(str::to_owned);
                (
                    ["White", "Black", "Event"].map(|name| tags.get(name).unwrap_or("?")),
                    ratings,
                    study.game.result(),
                    tags.year().map(u32::from),
                    eco,
                )
            }
            (None, Slot::Stored(index)) => {
                let (block, index) = self.document.file.catalog.locate(index)?;
                let row = block.rows().get(index)?;
                (block.names(row), row.ratings, row.result(), row.year(), row.eco())
            }
            (None, Slot::Added(_)) => return None,
        };
        let [white_elo, black_elo] = ratings.map(|rating| text(Some(rating.into())));
        let (number, result) = (self.document.number(slot).to_string(), result.as_str().replace("1/2", "½"));
        Some(ListRow {
            cells: [
                number,
                white.into(),
                white_elo,
                black.into(),
                black_elo,
                result,
                text(year),
                eco.unwrap_or_default(),
                event.into(),
            ],
            is_changed: study.is_some_and(|study| study.is_dirty),
            is_removed: self.document.removed.contains(&slot),
        })
    }

    /// The chosen game, and the ply that the search found.
    pub(crate) fn list_preview(&self) -> Option<(&Game, Option<usize>)> {
        let (slot, ply) = self.list_row(self.list.selected)?;
        let read = self
            .list
            .preview
            .as_ref()
            .filter(|(index, _)| slot == Slot::Stored(*index))
            .and_then(|(_, game)| game.as_ref());
        Some((self.study_at(slot).map(|study| &study.game).or(read)?, ply))
    }

    pub(super) fn show_list(&mut self) -> Outcome {
        (self.screen, self.training, self.autoplay.is_on) = (Screen::List, None, false);
        if self.list.matches.is_none() && self.list.position.is_none() {
            self.list.selected = self.document.number(self.document.slot) - 1;
        }
        Ok(())
    }

    pub(super) fn list_games_here(&mut self) -> Outcome {
        let is_other = |path: &&std::path::PathBuf| {
            self.document.file.header.path.as_ref().is_none_or(|own| !own.ends_with(path))
        };
        let Some(name) =
            self.settings.reference.as_ref().filter(is_other).map(|path| path.display().to_string())
        else {
            return self.list_own_games_here();
        };
        let menu = Menu::new("Games that reached this position")
            .item("In this file", Self::list_own_games_here)
            .item("In the reference file, which opens it", move |app| {
                let (name, place) = (name.clone(), app.place_to_seek());
                app.unless_unsaved("open it", move |app| {
                    app.ask_for(Effect::Open(name.clone(), Some(Arrival::Reaching(place.clone().into()))))
                })
            });
        self.open_dialog(menu.at(usize::from(self.explorer.is_on)))
    }

    fn place_to_seek(&self) -> (Position, String) {
        (self.study.position().clone(), self.study.game.label(self.study.cursor(), self.style()))
    }

    fn list_own_games_here(&mut self) -> Outcome {
        if self.document.file.catalog.len() == 0 {
            return Err("There is no file of games to search".into());
        }
        self.list_reaching(self.place_to_seek())
    }

    pub(crate) fn list_reaching(&mut self, place: (Position, String)) -> Outcome {
        self.list.position = Some(place);
        self.list.filter.reset();
        self.show_list()
    }

    pub(crate) fn filter_list(&mut self, text: &str) {
        self.list.filter = text.into();
    }

    pub(super) fn list_key(&mut self, key: KeyEvent) -> Option<Outcome> {
        let (list, last) = (&self.list, self.list_len().saturating_sub(1));
        let (selected, column, is_blank) =
            (list.selected, list.order.column as usize, list.filter.value().is_empty());
        let backward = key.code == KeyCode::BackTab || key.modifiers.contains(KeyModifiers::SHIFT);
        self.list.selected = match key.code {
            KeyCode::Up => selected.saturating_sub(1),
            KeyCode::Down => (selected + 1).min(last),
            KeyCode::PageUp => selected.saturating_sub(15),
            KeyCode::PageDown => (selected + 15).min(last),
            KeyCode::Home => 0,
            KeyCode::End => last,
            KeyCode::Enter => return Some(self.click_list_row(selected)),
            KeyCode::Delete => return Some(self.remove_game()),
            KeyCode::Left | KeyCode::Right => return Some(self.sort_by(list.order.column)),
            KeyCode::Tab | KeyCode::BackTab => {
                return Some(self.sort_by(Column::ALL[(column + if backward { 8 } else { 1 }) % 9]));
            }
            KeyCode::Esc if !is_blank || list.position.is_some() => {
                self.list.position.take_if(|_| is_blank);
                self.list.filter.reset();
                selected
            }
            KeyCode::Char(':' | '?' | ',' | '[' | ']') if is_blank => return None,
            KeyCode::Char('/') if is_blank => selected,
            KeyCode::Char(c)
                if key.modifiers.contains(KeyModifiers::CONTROL) && !matches!(c, 'u' | 'w' | 'h') =>
            {
                return None;
            }
            _ => return self.list.filter.handle_event(&Event::Key(key)).map(|_| Ok(())),
        };
        Some(Ok(()))
    }

    /// The first click chooses a row, and the second opens it.
    pub(super) fn click_list_row(&mut self, row: usize) -> Outcome {
        // Enter may come before the answer to what was typed just ahead of it.
        self.list.opens_when_found = self.list.is_searching;
        if std::mem::replace(&mut self.list.selected, row) == row && !self.list.is_searching {
            let (slot, ply) = self.list_row(row).ok_or("No game matches")?;
            self.open_slot(slot, ply);
            self.mention_problems();
        }
        Ok(())
    }

    pub(super) fn sort_by(&mut self, column: Column) -> Outcome {
        let order = self.list.order;
        self.list.order = Order { column, descending: column == order.column && !order.descending };
        Ok(())
    }

    pub(super) fn remove_game(&mut self) -> Outcome {
        let listed =
            self.list_row(self.list.selected).filter(|_| !self.list.is_searching).map(|(slot, _)| slot);
        self.toggle_removal(if self.screen == Screen::List {
            listed.ok_or("No game is chosen")?
        } else {
            self.document.slot
        })
    }

    pub(super) fn add_blank_game(&mut self) -> Outcome {
        self.add_study(super::Study::from(Game::default()).unsaved());
        self.said(format!("Added game {}: type its moves; :tag names the players", self.document.len()))
    }

    pub(super) fn keep_listing(&mut self) {
        if self.screen != Screen::List {
            return;
        }
        let (list, games) = (&mut self.list, self.document.file.catalog.len());
        let typed = if list.position.is_some() { Query::parse_without_position } else { Query::parse }(
            list.filter.value(),
        );
        list.fault = typed.clone().err();
        if let Ok(typed) = typed {
            let query =
                list.position.iter().fold(typed, |query, (position, _)| query.reaching(position.clone()));
            let is_new =
                list.asked.as_ref().is_none_or(|(asked, order, _)| (asked, *order) != (&query, list.order));
            let has_grown =
                !list.is_searching && list.asked.as_ref().is_some_and(|&(.., listed)| listed < games);
            if is_new || has_grown {
                list.selected = if is_new && list.asked.is_some() { 0 } else { list.selected };
                (list.asked, list.generation) =
                    (Some((query.clone(), list.order, games)), list.generation + 1);
                list.is_searching = query != Query::default() || list.order != Order::default();
                match list.is_searching {
                    true => self.effects.push(Effect::Search(
                        Searching { generation: list.generation, query, order: list.order }.into(),
                    )),
                    false => (list.matches, list.progress) = (None, None),
                }
            }
        }
        self.list.selected = self.list.selected.min(self.list_len().saturating_sub(1));
        if let Some((Slot::Stored(index), _)) = self.list_row(self.list.selected)
            && self.list.preview.as_ref().is_none_or(|(shown, _)| *shown != index)
        {
            self.list.preview = Some((index, None));
            self.effects.push(Effect::Preview(index));
        }
    }

    pub(crate) fn preview_read(&mut self, index: usize, game: Game) {
        self.list.preview = Some((index, Some(game)));
    }

    pub(crate) fn searched(&mut self, generation: u64, matches: Result<Vec<Match>, String>) {
        if generation != self.list.generation {
            return;
        }
        (self.list.is_searching, self.list.progress) = (false, None);
        match matches {
            Ok(matches) => self.list.matches = Some(matches),
            Err(why) => return self.warn(format!("The search cannot read {why}")),
        }
        if std::mem::take(&mut self.list.opens_when_found) && self.screen == Screen::List {
            self.attempt(|app| app.click_list_row(app.list.selected));
        }
    }
}
