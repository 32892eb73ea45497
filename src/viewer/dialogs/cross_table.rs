//! An event's standings, in which each result leads to its game.

use std::{cell::Cell, rc::Rc};

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::{layout::Rect, style::Style, text::Span};

use super::{accept_or_cancel, moved};
use crate::{
    jobs::table::{Entrant, Standings},
    viewer::{
        canvas::{
            BOLD, BORDERS, Canvas, Ink, centred, framed, more, scrolled, take_bottom, take_left, take_top,
            wrapped,
        },
        command::Command,
        context::{Context, Dialog, Done, Findings, Request},
        keymap::Keymap,
        listing::Picked,
        pointer::Target,
        remark::Hint,
    },
};

const PLACE_WIDTH: u16 = 4;
const NARROWEST_NAME: u16 = 12;
const WIDEST_NAME: u16 = 26;
const FIGURE_WIDTHS: [usize; 4] = [5, 5, 3, 5];
const PLAYERS_IN_WORDS: usize = 60;

type ShowGames = Rc<dyn Fn(&mut Context, &Picked) -> Done>;

pub(crate) struct CrossTable {
    table: Standings,
    /// Those of the results, each with the gap before it.
    widths: Vec<u16>,
    player: usize,
    /// None for the player's name, which leads to all their games.
    column: Option<usize>,
    /// Only the drawing knows how many rows fit, so it keeps this in step.
    top: Cell<usize>,
    show_games: ShowGames,
}

impl CrossTable {
    pub(crate) fn new(table: Standings, show_games: ShowGames) -> Self {
        let widths = (0..table.columns.len()).map(|column| table.width_of(column) as u16 + 1).collect();
        Self { table, widths, player: 0, column: None, top: Cell::new(0), show_games }
    }

    fn leave(self, context: &mut Context) {
        context.findings = Some(Findings { dialog: Box::new(self), tab: Some(context.workspace.tab()) });
    }

    fn choose(self, context: &mut Context) -> Done {
        let Entrant { name, cells, .. } = &self.table.players[self.player];
        let chosen = self.column.and_then(|column| cells.get(column..=column)).unwrap_or(cells);
        let picked =
            Picked { label: name.clone(), games: chosen.iter().filter_map(|cell| cell.game).collect() };
        if picked.games.is_empty() {
            return context.open_dialog(self);
        }
        let show_games = Rc::clone(&self.show_games);
        self.leave(context);
        show_games(context, &picked)
    }

    /// A row has one target for its name, and one for each result.
    fn target(&self, player: usize, column: Option<usize>) -> Target {
        Target::Row(player * (self.widths.len() + 1) + column.map_or(0, |column| column + 1))
    }

    /// The first column to draw, so that the chosen one is in view.
    fn first_column(&self, room: u16) -> usize {
        let chosen = self.column.unwrap_or(0);
        (0..chosen).find(|&first| self.widths[first..=chosen].iter().sum::<u16>() <= room).unwrap_or(chosen)
    }

    /// The headings are the row without a player.
    fn draw_row(&self, canvas: &mut Canvas, mut row: Rect, name_width: u16, player: Option<usize>) {
        let entrant = player.map(|player| &self.table.players[player]);
        let faint = canvas.ink(Ink::Faint);
        let place = player.map(|player| format!("{:>3}", player + 1)).unwrap_or_default();
        canvas.line(take_left(&mut row, PLACE_WIDTH), Span::styled(place, faint));
        let name = take_left(&mut row, name_width);
        let whole = entrant.map_or("", |entrant| entrant.name.as_str());
        canvas.line(
            name,
            if whole.chars().count() > name_width.into() {
                whole.split(',').next().unwrap_or(whole)
            } else {
                whole
            },
        );
        let figures = entrant.map_or(Standings::FIGURES.map(String::from), Entrant::figures);
        for (index, (figure, width)) in figures.into_iter().zip(FIGURE_WIDTHS).enumerate() {
            let style =
                if index == 1 && entrant.is_some() { canvas.ink(Ink::Accent).patch(BOLD) } else { faint };
            canvas.put(&mut row, Span::styled(format!("{figure:>width$}"), style));
        }
        take_left(&mut row, 1);
        let mut cells = vec![(None, name)];
        for column in self.first_column(row.width)..self.widths.len() {
            if row.width < self.widths[column] {
                break;
            }
            let result = entrant.map(|entrant| &entrant.cells[column]);
            let text = result.map_or(&self.table.columns[column], |result| &result.text);
            let style = if result.is_some_and(|result| result.game.is_some()) { Style::new() } else { faint };
            let width = usize::from(self.widths[column] - 1);
            take_left(&mut row, 1);
            cells.push((Some(column), canvas.put(&mut row, Span::styled(format!("{text:>width$}"), style))));
        }
        for (player, (column, area)) in
            player.into_iter().flat_map(|player| cells.iter().map(move |&cell| (player, cell)))
        {
            canvas.choice(area, self.target(player, column), (player, column) == (self.player, self.column));
        }
    }
}

impl Dialog for CrossTable {
    fn key(mut self: Box<Self>, context: &mut Context, KeyEvent { code, .. }: KeyEvent) -> Done {
        let cells = &self.table.players[self.player].cells;
        let has_game = |column: &usize| cells[*column].game.is_some();
        match code {
            KeyCode::Enter => return self.choose(context),
            KeyCode::Char(':') => return context.then_run(Command::Prompt),
            KeyCode::Right => {
                self.column =
                    (self.column.map_or(0, |column| column + 1)..cells.len()).find(has_game).or(self.column)
            }
            KeyCode::Left => self.column = (0..self.column.unwrap_or(0)).rfind(has_game),
            _ => self.player = moved(self.player, self.table.players.len(), code).unwrap_or(self.player),
        }
        context.open_dialog(*self)
    }

    fn click(mut self: Box<Self>, context: &mut Context, target: Option<Target>) -> Done {
        let Some(Target::Row(place)) = target else { return context.open_dialog(*self) };
        let targets = self.widths.len() + 1;
        (self.player, self.column) =
            ((place / targets).min(self.table.players.len() - 1), (place % targets).checked_sub(1));
        self.choose(context)
    }

    fn cancel(self: Box<Self>, context: &mut Context) -> Done {
        self.leave(context);
        Ok(())
    }

    /// Takes a player's place, and lists their games.
    fn answer(mut self: Box<Self>, context: &mut Context, line: &str) -> Done {
        let Some(place) =
            line.parse::<usize>().ok().filter(|place| (1..=self.table.players.len()).contains(place))
        else {
            self.leave(context);
            return context.request(Request::Line(line.into()));
        };
        (self.player, self.column) = (place - 1, None);
        self.choose(context)
    }

    fn hints(&self, _: &Keymap) -> Vec<Hint> {
        let hints = vec![Hint::plain("↑↓", "player"), Hint::plain("←→", "result")];
        accept_or_cancel(hints, if self.column.is_some() { "the game" } else { "their games" })
    }

    fn draw(&self, canvas: &mut Canvas, body: Rect, _: Rect) {
        let players = &self.table.players;
        let others = BORDERS
            + PLACE_WIDTH
            + FIGURE_WIDTHS.iter().sum::<usize>() as u16
            + 1
            + self.widths.iter().sum::<u16>();
        let longest = players
            .iter()
            .map(|player| player.name.chars().count())
            .max()
            .unwrap_or(0)
            .min(WIDEST_NAME.into()) as u16;
        let name_width = longest.min(body.width.saturating_sub(others).max(NARROWEST_NAME));
        let notes = self.table.notes.join(" ");
        let width = (others + name_width)
            .max(self.table.event.chars().count().max(notes.len().min(70)).min(999) as u16 + 6)
            .min(body.width);
        let note_rows = if notes.is_empty() { 0 } else { wrapped(&notes, width - BORDERS).len() as u16 };
        canvas.cover(body);
        let mut inside = framed(
            canvas,
            centred(body, width, players.len().min(999) as u16 + 3 + note_rows),
            &self.table.event,
        );
        canvas.paragraph(&mut take_bottom(&mut inside, note_rows), &notes, canvas.ink(Ink::Faint));
        self.draw_row(canvas, take_top(&mut inside, 1), name_width, None);
        self.top.set(scrolled(self.top.get(), self.player, players.len(), inside.height.into()));
        for (row, player) in inside.rows().zip(self.top.get()..players.len()) {
            self.draw_row(canvas, row, name_width, Some(player));
        }
        more(canvas, inside, self.top.get(), players.len());
    }

    fn words(&self) -> String {
        let line = |(player, place): (&Entrant, usize)| {
            let [_, points, games, _] = player.figures();
            let performance =
                player.performance.map(|rating| format!(", performance {rating}")).unwrap_or_default();
            format!("{place}: {}, {points} of {games}{performance}\n", player.name)
        };
        let players: String = self.table.players.iter().take(PLAYERS_IN_WORDS).zip(1..).map(line).collect();
        let notes: String = self.table.notes.iter().map(|note| format!("{note}\n")).collect();
        format!("{}\n{players}{notes}Type a number for that player's games, or cancel.", self.table.event)
    }
}
