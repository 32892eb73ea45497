//! The game list: filtered as one types, sorted by any column.

use std::collections::HashMap;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use tui_input::backend::crossterm::EventHandler;

use crate::{
    game::Game,
    library::{Column, GameRef, Order},
    rules::Opening,
    text::counted,
    viewer::{
        actions::{collecting, finding, games, handouts, marks, reviewing, tabs},
        canvas::games_counted,
        command::Command,
        context::{Context, Done},
        dialogs::cycled,
        listing::{Listing, columns_of},
        remark::{Hint, Ink, Remark},
        view::{ListView, Preview},
        workspace::Workspace,
    },
};

const PAGE: usize = 15;
const MOST_ROWS_SHOWN: usize = 80;

/// A copy of the chosen game, read only for its small board.
struct Peeked {
    game: GameRef,
    /// None if it cannot be read.
    copy: Option<Game>,
}

#[derive(Default)]
pub(crate) struct List {
    peeked: Option<Peeked>,
    /// The ECO codes that games without the tag have by their moves.
    codes: HashMap<GameRef, Option<&'static str>>,
    /// Enter came before the answer to what was typed just ahead of it.
    opens_when_found: bool,
    /// The last key removed a game, so `u` is meant to undo that and not to filter.
    has_just_removed: bool,
    /// The arrows have been used since the last letter, so signs are commands and Space marks.
    is_browsing: bool,
}

pub(super) fn sort_by(context: &mut Context, column: Column) -> Done {
    let order = context.listing.order;
    context.listing.order = Order { column, descending: column == order.column && !order.descending };
    Ok(())
}

fn sort_by_neighbour(context: &mut Context, steps: isize) -> Done {
    sort_by(context, cycled(&columns_of(&context.workspace), context.listing.order.column, steps))
}

impl List {
    fn takes_commands(&self, listing: &Listing) -> bool {
        self.is_browsing || listing.typed.value().is_empty()
    }

    fn is_one_event(&self, workspace: &Workspace) -> bool {
        let ends =
            [0, workspace.len().saturating_sub(1)].map(|index| workspace.summary(workspace.game_at(index)?));
        matches!(ends, [Some(first), Some(last)] if first.round.is_some() && first.event == last.event)
    }

    pub(super) fn hints(&self, context: &Context) -> Vec<Hint> {
        let mut hints = vec![Hint::plain("↑↓", "choose"), Hint::key(KeyCode::Enter, "open")];
        if self.takes_commands(&context.listing) {
            hints.extend([
                Hint::key(KeyCode::Char(' '), "mark"),
                Hint::command(&context.keymap, Command::Edit, "actions"),
            ]);
        }
        hints.extend(context.ways_back());
        if self.is_one_event(&context.workspace) {
            hints.push(Hint::command(&context.keymap, Command::Table, "standings"));
        }
        hints.extend([
            Hint::command(&context.keymap, Command::Find, "themes"),
            Hint::key(KeyCode::Tab, "sort"),
            Hint::command(&context.keymap, Command::SelectAll, "mark all"),
            Hint::plain("←→", "reverse"),
            Hint::plain(":q", "quit"),
            Hint::key(KeyCode::Esc, if context.listing.has_picked() { "back" } else { "clear, menu" }),
            Hint::key(KeyCode::Char('?'), "help"),
        ]);
        hints
    }

    pub(super) fn key(&mut self, context: &mut Context, key: KeyEvent) -> Option<Done> {
        let has_just_removed = std::mem::take(&mut self.has_just_removed);
        let last = context.listing.len(&context.workspace).saturating_sub(1);
        let listing = &mut context.listing;
        let is_blank = listing.typed.value().is_empty();
        let takes_commands = self.takes_commands(listing);
        let is_chord = key.modifiers.contains(KeyModifiers::CONTROL);
        self.is_browsing |= matches!(
            key.code,
            KeyCode::Up | KeyCode::Down | KeyCode::PageUp | KeyCode::PageDown | KeyCode::Home | KeyCode::End
        );
        match key.code {
            KeyCode::Up => listing.selected = listing.selected.saturating_sub(1),
            KeyCode::Down => listing.selected = (listing.selected + 1).min(last),
            KeyCode::PageUp => listing.selected = listing.selected.saturating_sub(PAGE),
            KeyCode::PageDown => listing.selected = (listing.selected + PAGE).min(last),
            KeyCode::Home => listing.selected = 0,
            KeyCode::End => listing.selected = last,
            KeyCode::Enter => return Some(self.open_chosen(context)),
            KeyCode::Delete => return Some(self.toggle_removal(context)),
            KeyCode::Char('u') if has_just_removed && !is_chord => return Some(games::undo(context)),
            KeyCode::Left | KeyCode::Right => return Some(sort_by(context, context.listing.order.column)),
            KeyCode::BackTab => return Some(sort_by_neighbour(context, -1)),
            KeyCode::Tab if key.modifiers.contains(KeyModifiers::SHIFT) => {
                return Some(sort_by_neighbour(context, -1));
            }
            KeyCode::Tab => return Some(sort_by_neighbour(context, 1)),
            KeyCode::Esc if !is_blank => listing.typed.reset(),
            KeyCode::Esc if listing.reaching.is_some() => listing.reaching = None,
            KeyCode::Esc if listing.has_picked() => {
                listing.pick(None);
                return Some(tabs::reopen_findings(context).or(Ok(())));
            }
            KeyCode::Char(' ') if takes_commands => return Some(marks::toggle_and_advance(context)),
            KeyCode::Char(':' | '?' | ',' | '.' | '[' | ']' | '\\') if takes_commands => return None,
            KeyCode::Char('/') if is_blank => {}
            // These three chords edit the line. The others are commands.
            KeyCode::Char(letter) if is_chord && !matches!(letter, 'u' | 'w' | 'h') => return None,
            _ => {
                listing.typed.handle_event(&Event::Key(key))?;
                self.is_browsing = false;
            }
        }
        Some(Ok(()))
    }

    fn open_chosen(&mut self, context: &mut Context) -> Done {
        self.opens_when_found = context.listing.is_searching();
        if self.opens_when_found {
            return Ok(());
        }
        let chosen = context.listing.chosen(&context.workspace).ok_or("No game matches")?;
        context.show_match(chosen)
    }

    /// The first click chooses a row, and the second opens it.
    pub(super) fn click_row(&mut self, context: &mut Context, row: usize) -> Done {
        if context.listing.selected == row {
            return self.open_chosen(context);
        }
        context.listing.selected = row;
        Ok(())
    }

    pub(crate) fn toggle_removal(&mut self, context: &mut Context) -> Done {
        if context.listing.is_searching() {
            return Err("No game is chosen".into());
        }
        if context.listing.marked.is_empty() {
            games::toggle_removal(context)?;
        } else {
            marks::remove(context)?;
        }
        self.has_just_removed = true;
        Ok(())
    }

    pub(super) fn settle(&mut self, context: &mut Context) -> Done {
        let listing = &mut context.listing;
        listing.refresh(&mut context.workspace, &mut context.workers);
        listing.selected = listing.selected.min(listing.len(&context.workspace).saturating_sub(1));
        if self.opens_when_found && !listing.is_searching() {
            return self.open_chosen(context);
        }
        self.look_up_codes(&context.listing, &context.workspace);
        if let Some(chosen) = context.listing.chosen(&context.workspace)
            && context.workspace.game(chosen.game).is_err()
            && self.peeked.as_ref().is_none_or(|peeked| peeked.game != chosen.game)
        {
            self.peeked = Some(Peeked { game: chosen.game, copy: context.workspace.peek(chosen.game).ok() });
        }
        Ok(())
    }

    /// Only the rows that may be on the screen are read. The first frame does not wait for the names.
    fn look_up_codes(&mut self, listing: &Listing, workspace: &Workspace) {
        if !Opening::are_loaded() {
            return;
        }
        let near = listing.selected.saturating_sub(MOST_ROWS_SHOWN)..listing.selected + MOST_ROWS_SHOWN;
        for game in near.filter_map(|row| Some(listing.row(workspace, row)?.game)) {
            self.codes.entry(game).or_insert_with(|| {
                workspace.summary(game).filter(|summary| summary.eco.is_none())?;
                Some(workspace.peek(game).ok()?.last_named(Opening::of)?.1.eco)
            });
        }
    }

    fn preview<'a>(&'a self, context: &'a Context) -> Option<Preview<'a>> {
        let workspace = &context.workspace;
        let chosen = context.listing.chosen(workspace)?;
        let game = match workspace.game(chosen.game) {
            Ok(open) => open.game(),
            Err(_) => self.peeked.as_ref().filter(|peeked| peeked.game == chosen.game)?.copy.as_ref()?,
        };
        let snapshot = chosen.ply.and_then(|ply| game.main_line().nth(ply as usize)).unwrap_or(game.end());
        let file = if workspace.files().len() > 1 { workspace.file(chosen.game.file).ok() } else { None };
        Some(Preview { game, snapshot, file: file.map(|file| file.name()) })
    }

    pub(super) fn view<'a>(&'a self, context: &'a Context) -> ListView<'a> {
        let workspace = &context.workspace;
        let title = match workspace.files() {
            [only] => only.name().into(),
            several => counted(several.len(), "file"),
        };
        let preview = self.preview(context);
        ListView {
            listing: &context.listing,
            workspace,
            title,
            state: state(context),
            preview,
            codes: &self.codes,
        }
    }

    pub(super) fn run(&mut self, context: &mut Context, command: Command, argument: &str) -> Option<Done> {
        Some(match command {
            Command::Undo => games::undo(context),
            Command::Redo => games::redo(context),
            Command::Edit => marks::menu(context),
            Command::Review => reviewing::command(context, argument),
            Command::Explorer => games::explore(context, argument),
            Command::Export => handouts::export_chosen(context, argument),
            Command::Handout => handouts::command(context, argument),
            Command::Collect => collecting::collect(context, argument),
            Command::Find => finding::menu(context, None),
            Command::SelectAll => marks::select_all(context),
            Command::RemoveGame => self.toggle_removal(context),
            _ => return None,
        })
    }
}

fn state(context: &Context) -> Option<Remark> {
    let listing = &context.listing;
    let percent = |progress: f64| format!("{:.0}%", 100.0 * progress);
    Some(if listing.fault.is_some() {
        Remark::new("not a filter", Ink::Bad)
    } else if let Some(progress) = context.workspace.files().iter().find_map(|file| file.progress()) {
        Remark::new(format!("reading the file: {}", percent(progress)), Ink::Note)
    } else if let Some(progress) = listing.progress() {
        Remark::new(format!("reading the moves, once: {}", percent(progress)), Ink::Note)
    } else if listing.is_searching() {
        Remark::new("searching…", Ink::Note)
    } else if let Some(review) = &context.review {
        Remark::new(review.in_words(), Ink::Note)
    } else if listing.is_filtered() {
        let found = listing.len(&context.workspace);
        Remark::new(games_counted(found) + " found", Ink::Good)
    } else {
        return None;
    })
}
