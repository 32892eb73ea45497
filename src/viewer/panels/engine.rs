//! Live analysis and the opponent's threat.

use crossterm::event::KeyCode;
use ratatui::{layout::Rect, text::Span};

use super::{Beside, Panel};
use crate::{
    engine::{Analysis, EngineChoice, is_exact},
    game::{Brush, Mark, Score},
    rules::{Play, Position, move_in_words},
    viewer::{
        board::{Board, BoardView, Excursion, Purpose},
        canvas::{BOLD, Canvas, Ink, signed, take_top, wrapped},
        command::{Command, CommandRow},
        context::{Context, Done},
        pointer::Target,
        remark::Hint,
        thinking::Query,
        workspace::OpenGame,
    },
};

/// More moves than any row holds.
const LINE_PLIES: usize = 20;

#[derive(Default)]
pub(super) struct EnginePanel {
    /// The row whose line the board shows, and the lines as they were when the user began to choose.
    /// They hold still, so that the one being looked at stays where it is.
    looked_at: Option<(usize, Option<Analysis>)>,
    engine_changes: u64,
}

/// What the opponent would play if it were their move.
fn threat<'a>(context: &Context, open: &'a OpenGame) -> Option<(Position, Score, &'a [Play])> {
    if !context.shows(Command::Threat) {
        return None;
    }
    let line = open.threats.get(&open.cursor())?.lines.first()?;
    Some((open.position().passed()?, line.score, &line.plays[..line.plays.len().min(LINE_PLIES)]))
}

impl EnginePanel {
    /// The evaluation of the cursor's position, if analysis is on.
    fn analysis<'a>(&'a self, context: &'a Context, board: &Board) -> Option<&'a Analysis> {
        if !context.shows(Command::Engine) {
            return None;
        }
        let open = board.open(context).ok()?;
        self.looked_at.as_ref().and_then(|(_, still)| still.as_ref()).or(open.evaluations.get(&open.cursor()))
    }

    /// How many lines there will be, which keeps the panel steady while they arrive. The tables have a
    /// line for every move, but only the best one is longer than the move itself.
    fn line_rows(&self, context: &Context, board: &Board) -> usize {
        match self.analysis(context, board) {
            Some(analysis) if is_exact(analysis) => 1,
            _ if context.shows(Command::Engine) => context.settings.engine_lines as usize,
            _ => 0,
        }
    }

    fn look_at(&mut self, context: &Context, board: &mut Board, row: usize) {
        let analysis = self.analysis(context, board).cloned();
        let line = analysis.as_ref().and_then(|analysis| analysis.lines.get(row));
        board.excursion = line.zip(board.open(context).ok()).map(|(line, open)| {
            Excursion::new(Purpose::EngineLine, open.cursor(), open.position().clone(), line.plays.clone())
        });
        self.looked_at = Some((row, analysis));
    }

    fn draw_lines(&self, canvas: &mut Canvas, mut area: Rect, Beside { context, board, view }: Beside) {
        // The scores would be taken for those of the position on the board.
        if board.is_away() && board.excursion.as_ref().is_some_and(|line| line.purpose != Purpose::EngineLine)
        {
            return canvas.paragraph(&mut area, ":keep the line to analyse it", canvas.ink(Ink::Note));
        }
        let lines = self.analysis(context, board).into_iter().flat_map(|analysis| &analysis.lines);
        for (row, (index, line)) in area.rows().zip(lines.enumerate()) {
            let is_chosen = board.chosen_in(Command::Engine) == Some(index);
            // The line being stepped through starts at the move on the board, to keep its next ones in view.
            let shown = if is_chosen && let Some(excursion) = &board.excursion { excursion.shown } else { 0 };
            let (passed, ahead) = line.plays.split_at(shown.saturating_sub(1).min(line.plays.len()));
            let from =
                passed.iter().fold(view.open.position().clone(), |position, &play| position.after(play));
            let moves = if line.plays.is_empty() {
                "the game is over".into()
            } else {
                from.spell_line(&ahead[..ahead.len().min(LINE_PLIES)], context.style())
            };
            canvas.line(row, vec![Span::styled(format!("{:>6}  ", signed(line.score)), BOLD), moves.into()]);
            canvas.choice(row, Target::PanelRow(Command::Engine, index), is_chosen);
        }
    }
}

impl Panel for EnginePanel {
    fn command(&self) -> CommandRow {
        Command::Engine.row()
    }

    fn rows(&self, Beside { context, board, view }: Beside, width: u16) -> u16 {
        let results: usize = view.results.iter().map(|group| wrapped(&group.text, width).len()).sum();
        1 + (self.line_rows(context, board) + results) as u16 + u16::from(context.shows(Command::Threat))
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, beside: Beside) {
        let Beside { context, board, view } = beside;
        let (name, depth) = match self.analysis(context, board) {
            Some(analysis) if is_exact(analysis) => (Some("Tablebase"), 0),
            analysis => {
                (context.choices.engine_name.as_deref(), analysis.map_or(0, |analysis| analysis.depth))
            }
        };
        let depth = if depth > 0 { format!("depth {depth}") } else { String::new() };
        let ink = if board.chosen_in(Command::Engine).is_some() { Ink::Accent } else { Ink::Note };
        canvas.heading(&mut area, name.unwrap_or("Starting the engine…"), &depth, ink);
        if context.shows(Command::Threat) {
            let words = match threat(context, view.open) {
                Some((position, score, plays)) => {
                    format!("{}  {}", signed(score), position.spell_line(plays, context.style()))
                }
                None if view.open.position().passed().is_none() => "the check itself".into(),
                None => "…".into(),
            };
            canvas.line(take_top(&mut area, 1), canvas.span(format!("Threat: {words}"), Ink::Bad));
        }
        self.draw_lines(canvas, take_top(&mut area, self.line_rows(context, board) as u16), beside);
        for group in &view.results {
            canvas.paragraph(&mut area, &group.text, canvas.ink(group.ink));
        }
    }

    /// Plain mode asks for a hint in place of live analysis, so only the threat is told here.
    fn words(&self, Beside { context, view, .. }: Beside) -> Option<String> {
        if view.open.position().passed().is_none() {
            return Some("The threat is the check itself.".into());
        }
        view.open.threats.get(&view.open.cursor())?;
        let first = threat(context, view.open)
            .and_then(|(position, _, plays)| Some(move_in_words(&position, *plays.first()?)));
        let words = first.map_or("There is no threat.".into(), |first| format!("The threat is {first}"));
        let reason = view.remarks.iter().rfind(|remark| remark.ink == Ink::Reason);
        Some(reason.map_or(words.clone(), |reason| format!("{words}\n{}", reason.text)))
    }

    fn is_open(&self, context: &Context) -> bool {
        context.shows(Command::Engine) || context.shows(Command::Threat)
    }

    fn close(&mut self, context: &mut Context) {
        context.show(Command::Engine, false);
        context.show(Command::Threat, false);
        self.looked_at = None;
    }

    fn closes_on_escape(&self) -> bool {
        false
    }

    fn run(&mut self, context: &mut Context, board: &mut Board, command: Command, _: &str) -> Option<Done> {
        // The lines may have come only after the row was chosen.
        if let (Command::Forward | Command::Back, None, Some(row)) =
            (command, &board.excursion, board.chosen_in(Command::Engine))
        {
            self.look_at(context, board, row);
        }
        if !matches!(command, Command::Engine | Command::Threat) {
            return None;
        }
        context.show(command, !context.shows(command));
        if command == Command::Engine {
            board.unfocus(command);
            let variant = board.open(context).ok()?.position().variant();
            if context.shows(command) && EngineChoice::new(&context.settings).is_passed_over(variant) {
                context.say("Outside engines play chess only, so the built-in one analyses Dōbutsu");
            }
        }
        Some(self.settle(context, board))
    }

    fn settle(&mut self, context: &mut Context, board: &mut Board) -> Done {
        if std::mem::replace(&mut self.engine_changes, context.choices.engine_changes) != self.engine_changes
        {
            board.unfocus(Command::Engine);
        }
        match board.chosen_in(Command::Engine) {
            Some(row) if self.looked_at.as_ref().is_some_and(|&(known, _)| known == row) => {}
            Some(row) => self.look_at(context, board, row),
            None => {
                self.looked_at = None;
                board.excursion.take_if(|excursion| excursion.purpose == Purpose::EngineLine);
            }
        }
        Ok(())
    }

    fn mark(&self, context: &Context, board: &Board, view: &mut BoardView) {
        if board.route.is_none() {
            view.scene.marks.extend(
                self.analysis(context, board).and_then(|lines| Mark::of_play(lines.best()?, Brush::Blue)),
            );
        }
    }

    fn hints(&self, _: &Context, board: &Board) -> Vec<Hint> {
        if board.chosen_in(Command::Engine).is_none() {
            return Vec::new();
        }
        let keep = Hint::key(KeyCode::Enter, "add as a variation");
        vec![Hint::plain("↑↓", "line"), Hint::plain("←→", "preview"), keep, Hint::key(KeyCode::Esc, "back")]
    }

    fn choices(&self, context: &Context, board: &Board) -> Option<usize> {
        let lines = self.analysis(context, board).map_or(0, |analysis| analysis.lines.len());
        context.shows(Command::Engine).then(|| lines.min(self.line_rows(context, board)))
    }

    /// A first click only shows the line.
    fn choose(&mut self, context: &mut Context, board: &mut Board, row: usize) -> Done {
        if self.looked_at.as_ref().is_some_and(|&(known, _)| known == row) {
            board.keep_excursion(context)
        } else {
            Ok(())
        }
    }

    fn query(&self, context: &Context, board: &Board) -> Option<Query> {
        if !context.shows(Command::Engine) {
            return None;
        }
        let open = board.open(context).ok()?;
        let here = open.cursor();
        // A tried move is judged against the position before it.
        Some(match open.game()[here].parent() {
            Some(before) if board.tried == Some(here) && !open.evaluations.contains_key(&before) => {
                Query::Glance(before)
            }
            _ => Query::Live(here),
        })
    }
}
