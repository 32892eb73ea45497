//! The opening explorer. It follows the board, and only looks.

mod answer;
mod asking;
mod table;

use std::path::Path;

use crossterm::event::KeyCode;
use ratatui::layout::Rect;

use self::{
    answer::{Explored, Question, Search},
    table::MoveTable,
};
use super::{Beside, Panel};
use crate::{
    library::{Filter, TopGame},
    rules::{Position, color_name},
    text::wrapped,
    viewer::{
        actions::{
            finding,
            players::{self, explored_reference, explorer_filter, set_explorer_filter},
            tabs,
        },
        board::{Board, Focus},
        canvas::{Canvas, Ink, games_counted, take_bottom},
        command::{Command, CommandRow},
        context::{Context, Done},
        dialogs::Menu,
        listing::Reaching,
        remark::Hint,
    },
};

#[derive(Default)]
pub(super) struct ExplorerPanel {
    asked: Option<Question>,
    search: Option<Search>,
    /// The positions that a step would reach are explored while the player looks at this one. The likeliest is last.
    neighbours: Vec<Position>,
    ahead: Option<(Question, Search)>,
    /// Always of the position on the board.
    answer: Option<Explored>,
    /// The early positions are the slow ones, and a player comes back to them again and again.
    remembered: Vec<(Question, Explored)>,
    /// That of the last answer, while only the position and the side have changed.
    filter: Option<Filter>,
    /// How many rows the last answer had.
    last_rows: usize,
}

/// Goes to the reference file, with the explorer's filter. The game stays open.
fn open_reference(context: &mut Context, path: &Path) -> Done {
    let typed = explorer_filter(context).into();
    tabs::go_to_file(context, path)?;
    context.listing.pick(None);
    context.listing.typed = typed;
    Ok(())
}

fn list_reaching(context: &mut Context, reaching: &Reaching) -> Done {
    if Filter::parse_without_position(context.listing.typed.value()).is_err()
        || context.listing.filter_text().is_empty()
    {
        context.listing.typed.reset();
    }
    if context.listing.has_picked() {
        context.listing.pick(None);
    }
    context.listing.reaching = Some(reaching.clone());
    context.show_list()
}

impl ExplorerPanel {
    fn toggle(&mut self, context: &mut Context, board: &mut Board, typed: &str) -> Done {
        if !typed.is_empty() {
            // A bare name is a player's, whose repertoire is what people come for.
            let filter = match typed {
                "all" => String::new(),
                "variations" | "unique" => finding::with_word_toggled(explorer_filter(context), typed),
                _ if typed.contains(':') => typed.into(),
                _ => {
                    return players::explore_player(context, typed, |context, filter| {
                        context.then_run_with(Command::Explorer, filter)
                    });
                }
            };
            Filter::parse_without_position(&filter)?;
            set_explorer_filter(context, filter);
        }
        if self.is_open(context) && typed.is_empty() {
            board.excursion = None;
            self.close(context);
        } else {
            board.focus = Some(Focus { panel: Command::Explorer, row: 0 });
            context.show(Command::Explorer, true);
        }
        Ok(())
    }

    fn is_of_one_side(&self) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.is_of_one_side)
    }

    fn list_games_here(&self, context: &mut Context, board: &Board) -> Done {
        let open = board.open(context)?;
        let mut label = open.game().label(open.cursor(), context.style());
        if let Some(excursion) = board.excursion.as_ref().filter(|excursion| excursion.has_left()) {
            label = excursion.spelled(context);
        }
        let side = self.is_of_one_side().then(|| context.bottom());
        let reaching = Reaching { position: board.position(context)?, label, side };
        let Some(path) = explored_reference(context) else { return list_reaching(context, &reaching) };
        let elsewhere = reaching.clone();
        let menu = Menu::new("Games that reached this position")
            .item("In this file", move |context| list_reaching(context, &reaching))
            .item("In the reference file", move |context| {
                open_reference(context, &path)?;
                list_reaching(context, &elsewhere)
            });
        context.open_dialog(menu.at(usize::from(context.shows(Command::Explorer))))
    }

    /// Its title, and under that the rest of what narrows the games. A heading would cut that short.
    fn title_and_scope(&self, context: &Context) -> (String, String) {
        let file = explored_reference(context)
            .and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
        let mut terms =
            Vec::from_iter(finding::terms(explorer_filter(context)).map(|term| term.replace('"', "")));
        let player =
            terms.iter().position(|term| term.starts_with("player:")).filter(|_| self.is_of_one_side());
        let Some(player) = player.map(|index| terms.remove(index)) else {
            return (file.unwrap_or("Explorer".into()), terms.join(" "));
        };
        terms.extend(file.map(|file| format!("in {file}")));
        (
            format!("As {}: {}", color_name(context.bottom()), player.trim_start_matches("player:")),
            terms.join(" "),
        )
    }

    /// What to say when there are no rows.
    fn explanation(&self, Beside { context, view, .. }: Beside) -> String {
        let Some(answer) = &self.answer else {
            let progress = self.search.as_ref().and_then(|search| search.task.progress()?.fraction);
            return progress
                .map(|done| format!("Reading the moves, once: {:.0}%", 100.0 * done))
                .unwrap_or_default();
        };
        match answer.left_at.and_then(|ply| view.open.line.snapshots().get(ply)) {
            Some(&id) => format!(
                "No game reached this position. The line left them with {}.",
                view.open.game().label(id, context.style())
            ),
            None => "No game reached this position.".into(),
        }
    }
}

impl Panel for ExplorerPanel {
    fn command(&self) -> CommandRow {
        Command::Explorer.row()
    }

    fn rows(&self, beside: Beside, width: u16) -> u16 {
        let (_, scope) = self.title_and_scope(beside.context);
        let scope_rows = if scope.is_empty() { 0 } else { wrapped(&scope, width.into()).len() };
        // The next answer probably has as many rows as the last, so the moves below need not jump.
        2 + (scope_rows + self.last_rows.max(1)) as u16
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, beside: Beside) {
        let Beside { context, board, view } = beside;
        let found = self.answer.as_ref().map(|answer| &answer.found);
        let mut remark = found.map(|found| games_counted(found.tally.games)).unwrap_or_default();
        if self.is_of_one_side()
            && let Some(score) = found.and_then(|found| found.tally.score(context.bottom()))
        {
            remark += &format!(", {score:.0}%");
        }
        let chosen = board.chosen_in(Command::Explorer);
        let ink = if chosen.is_some() { Ink::Accent } else { Ink::Note };
        if let Some(answer) = self.answer.as_ref().filter(|answer| !answer.named.is_empty()) {
            let for_games = if answer.rows_of_games() == 0 {
                0
            } else {
                (answer.rows_of_games() as u16 + 2).min(area.height / 2)
            };
            // The table of games needs two headings and a row.
            let for_names = area.height - if for_games < 3 { 0 } else { for_games };
            let mut below = take_bottom(&mut area, for_names);
            canvas.heading(&mut below, "Named openings", "", ink);
            table::named(canvas, below, &answer.named, view.position(), answer.rows_of_games(), chosen);
            if area.is_empty() {
                return;
            }
        }
        let (title, scope) = self.title_and_scope(context);
        canvas.heading(&mut area, &title, &remark, ink);
        if !scope.is_empty() {
            canvas.paragraph(&mut area, &scope, canvas.ink(Ink::Note));
        }
        let Some(found) = found.filter(|found| found.tally.games > 0) else {
            return canvas.paragraph(&mut area, &self.explanation(beside), Default::default());
        };
        let next = if board.excursion.is_none() { view.open.line.next() } else { None };
        let table = MoveTable {
            found,
            position: view.position(),
            scorer: if self.is_of_one_side() { context.bottom() } else { view.position().turn() },
            played: next.and_then(|next| view.open.game()[next].played()),
            chosen,
        };
        table.draw(canvas, area);
    }

    fn words(&self, beside: Beside) -> Option<String> {
        let (answer, position) = (self.answer.as_ref()?, beside.view.position());
        let figures = match (answer.found.tally.games, table::named_in_words(&answer.named, position)) {
            (0, named) if !named.is_empty() => named.trim().to_owned(),
            (_, named) => table::in_words(&answer.found, position) + &named,
        };
        Some(match explorer_filter(beside.context) {
            "" => figures,
            filter => format!("Only {filter}. {figures}"),
        })
    }

    fn close(&mut self, context: &mut Context) {
        context.show(Command::Explorer, false);
        context.choices.explores_open_files = false;
        if context.choices.lent_reference.take().is_some() {
            context.choices.reference_filter.clear();
        }
        *self = Self::default();
    }

    fn run(
        &mut self,
        context: &mut Context,
        board: &mut Board,
        command: Command,
        argument: &str,
    ) -> Option<Done> {
        Some(match command {
            Command::Explorer => self.toggle(context, board, argument),
            Command::GamesHere => self.list_games_here(context, board),
            _ => return None,
        })
    }

    fn settle(&mut self, context: &mut Context, board: &mut Board) -> Done {
        self.follow(context, board).inspect_err(|_| self.close(context))
    }

    fn is_waiting(&self) -> bool {
        self.search.is_some()
    }

    fn hints(&self, context: &Context, board: &Board) -> Vec<Hint> {
        if board.chosen_in(Command::Explorer).is_none() {
            return Vec::new();
        }
        let command = |command, word| Hint::command(&context.keymap, command, word);
        let mut hints =
            vec![Hint::plain("↑↓", "choose"), Hint::key(KeyCode::Enter, "look"), Hint::plain("←", "back")];
        if board.excursion.is_some() {
            hints.push(command(Command::Keep, "as a variation"));
        }
        hints.extend(context.ways_back());
        hints.extend([
            command(Command::GamesHere, "games"),
            command(Command::Explorer, "close"),
            Hint::plain(":explorer variations", "count side lines"),
        ]);
        hints
    }

    /// Its moves, its top games, and then the named openings.
    fn choices(&self, _: &Context, _: &Board) -> Option<usize> {
        Some(if self.answer.is_some() { self.last_rows } else { 0 })
    }

    /// Looks at a move, or opens a top game.
    fn choose(&mut self, context: &mut Context, board: &mut Board, row: usize) -> Done {
        let Some(answer @ Explored { found, named, .. }) = &self.answer else { return Ok(()) };
        let named = row.checked_sub(answer.rows_of_games()).and_then(|row| named.get(row));
        if let Some(play) =
            found.moves.get(row).map(|continuation| continuation.play).or(named.map(|named| named.play))
        {
            board.focus = Some(Focus { panel: Command::Explorer, row: 0 });
            let open = context.workspace.look_at(board.game)?;
            match open.game().child_with(open.cursor(), play) {
                Some(known) if board.excursion.is_none() => open.go(known),
                _ => board.look_further(context, play)?,
            }
            return Ok(());
        }
        let Some(&TopGame { at, game: number, ply, .. }) = found.top_games.get(row - found.moves.len())
        else {
            return Ok(());
        };
        let Some(path) = self.asked.as_ref().and_then(|asked| asked.reference.clone()) else {
            return context.show_match(at);
        };
        open_reference(context, &path)?;
        let game = context.workspace.game_at(number - 1).ok_or("That game is no longer in its file")?;
        context.show_game(game, Some(ply))
    }
}
