//! "When did this move work?" One move, tried in every position of the line where it was legal.

use crossterm::event::KeyCode;
use ratatui::{layout::Rect, text::Span};
use shakmaty::Color;

use super::{Beside, Panel};
use crate::{
    engine::Analysis,
    game::{Brush, Mark, Score, SnapshotId},
    review::points_lost,
    rules::{MoveError, Play, Position, Style},
    training::Evaluations,
    viewer::{
        actions::Direction,
        board::{Board, BoardView},
        canvas::{BOLD, Canvas, Ink, scrolled, signed, take_left},
        command::{Command, CommandRow, Scope},
        context::{Context, Done},
        dialogs::Prompt,
        pointer::Target,
        remark::{Hint, Remark},
        thinking::Query,
        workspace::OpenGame,
    },
};

/// A move works while it gives up less than this much of the winning chances. An inaccuracy starts at 5.
const MOST_POINTS_LOST: f64 = 4.0;
/// In a position that is decided, chances hardly move, so the score must hold too.
const MOST_CENTIPAWNS_LOST: i32 = 150;

/// A position in which the move was legal.
struct LegalAt {
    snapshot: SnapshotId,
    play: Play,
}

struct Scored {
    score: Score,
    /// The best move and its score, if that is another move.
    better: Option<(Play, Score)>,
    works: bool,
}

const COMMAND: CommandRow = CommandRow {
    command: Command::OfPanel("when"),
    argument: "[MOVE]",
    keys: "",
    scope: Scope::Board,
    help: "When did this move work?",
};

#[derive(Default)]
pub(super) struct WhenPanel {
    /// The move as it is spelled in the first of them.
    name: String,
    /// Empty while the panel is closed.
    moments: Vec<LegalAt>,
    evaluations: Evaluations,
}

/// The move that the text means here. A written capture has to capture, or it is another move.
fn meant(position: &Position, typed: &str, style: Style) -> Option<Play> {
    let play = match position.parse_move(typed, style.language) {
        Ok(play) => play,
        Err(MoveError::Ambiguous(_)) => position.completions(typed, style).first()?.0,
        Err(_) => return None,
    };
    let captures = play.as_move()?.is_capture();
    (captures || !typed.contains('x')).then_some(play)
}

/// `works` says of each moment whether the move works there, as far as that is known.
fn timing(index: usize, works: &[Option<bool>]) -> Option<Remark> {
    let worked_before = works[..index].contains(&Some(true));
    let works_later = works[index + 1..].contains(&Some(true));
    Some(match (works[index]?, worked_before, works_later) {
        (true, ..) => Remark::new("just right", Ink::Good),
        (false, false, true) => Remark::new("too early", Ink::Note),
        (false, true, true) => Remark::new("not now", Ink::Note),
        (false, true, false) => Remark::new("too late", Ink::Bad),
        (false, false, false) => Remark::new("does not work", Ink::Faint),
    })
}

impl WhenPanel {
    fn scored(&self, open: &OpenGame, moment: &LegalAt) -> Option<Scored> {
        let position = &open.game()[moment.snapshot].position;
        let before = self.evaluations.of(position)?;
        let best_score = before.score()?;
        if before.best() == Some(moment.play) {
            return Some(Scored { score: best_score, better: None, works: true });
        }
        let score = self.evaluations.of(&position.after(moment.play))?.score()?;
        let mover = position.turn();
        let works = points_lost(best_score, score, mover) < MOST_POINTS_LOST
            && best_score.clamped(mover) - score.clamped(mover) <= MOST_CENTIPAWNS_LOST;
        Some(Scored { score, better: before.best().map(|best| (best, best_score)), works })
    }

    /// What is known of each moment, and how well timed the move is there.
    fn judged(&self, open: &OpenGame) -> Vec<(Option<Scored>, Option<Remark>)> {
        let scored: Vec<_> = self.moments.iter().map(|moment| self.scored(open, moment)).collect();
        let works: Vec<_> = scored.iter().map(|scored| scored.as_ref().map(|scored| scored.works)).collect();
        scored.into_iter().enumerate().map(|(index, scored)| (scored, timing(index, &works))).collect()
    }

    fn title(&self) -> String {
        format!("When did {} work?", self.name)
    }

    fn begin(&mut self, context: &mut Context, board: &mut Board, typed: &str) -> Done {
        if typed.is_empty() {
            let hint = "A move, such as Bxh7+, or ...Bxh2+ for Black";
            return Prompt::for_command(COMMAND.command, COMMAND.help, hint).open(context);
        }
        let open = board.open(context)?;
        let game = open.game();
        let style = context.style();
        let undotted = typed.trim_start_matches(['.', '…']);
        if open.position().parse_move(undotted, style.language) == Err(MoveError::Unreadable) {
            return Err(format!("{typed} is not a move"));
        }
        let moments_of = |side: Color| -> Vec<LegalAt> {
            let own = open.line.snapshots().iter().copied().filter(|&id| game[id].position.turn() == side);
            own.filter_map(|snapshot| {
                Some(LegalAt { snapshot, play: meant(&game[snapshot].position, undotted, style)? })
            })
            .collect()
        };
        // Both sides may have such a move. Dots ask for Black's; else the one just played comes first.
        let just_played = game[open.cursor()].parent().is_some_and(|before| {
            meant(&game[before].position, typed, style)
                .is_some_and(|play| game[open.cursor()].played() == Some(play))
        });
        let first_side = match open.position().turn() {
            _ if typed.starts_with(['.', '…']) => Color::Black,
            turn if just_played => !turn,
            turn => turn,
        };
        let mut moments = moments_of(first_side);
        if moments.is_empty() {
            moments = moments_of(!first_side);
        }
        let first = moments.first().ok_or_else(|| format!("{typed} is never legal in this line"))?;
        let start = first.snapshot;
        let name = game[start].position.spell(first.play, style);
        let is_here = moments.iter().any(|moment| moment.snapshot == open.cursor());
        *self = Self { name, moments, evaluations: Evaluations::default() };
        board.route = None;
        if is_here { Ok(()) } else { board.jump(context, start) }
    }

    fn go_to_moment(&self, context: &mut Context, board: &mut Board, direction: Direction) -> Done {
        let open = board.open(context)?;
        let snapshots = self.moments.iter().map(|moment| moment.snapshot);
        let found = direction.nearest(snapshots, open.line.ply(), |&id| open.ply_of(id));
        let why_not = direction.pick("It is not legal any later", "It was not legal any earlier");
        board.jump(context, found.ok_or(why_not)?)
    }

    /// The answer in brief, as the rows may not all fit.
    fn in_brief(&self, open: &OpenGame, judged: &[(Option<Scored>, Option<Remark>)]) -> String {
        let known = judged.iter().filter(|(scored, _)| scored.is_some()).count();
        let moments = self.moments.iter().zip(judged);
        let working = moments.filter(|(_, (scored, _))| scored.as_ref().is_some_and(|it| it.works));
        let numbers: Vec<_> =
            working.map(|(moment, _)| open.game()[moment.snapshot].position.move_number().number).collect();
        match numbers[..] {
            _ if known < judged.len() => format!("{known}/{}…", judged.len()),
            [] => "never".into(),
            [number] => format!("move {number}"),
            [first, second] => format!("moves {first}, {second}"),
            [first, ..] => format!("{}× from {first}", numbers.len()),
        }
    }
}

impl LegalAt {
    fn label(&self, open: &OpenGame, style: Style) -> String {
        open.game()[self.snapshot].position.spell_numbered(self.play, style)
    }
}

impl Panel for WhenPanel {
    fn command(&self) -> CommandRow {
        COMMAND
    }

    fn rows(&self, _: Beside, _: u16) -> u16 {
        1 + self.moments.len().min(999) as u16
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, Beside { context, view, .. }: Beside) {
        let (open, style) = (view.open, context.style());
        let judged = self.judged(open);
        canvas.heading(&mut area, &self.title(), &self.in_brief(open, &judged), Ink::Note);

        let nearest = self.moments.partition_point(|moment| open.ply_of(moment.snapshot) < open.line.ply());
        let top = scrolled(0, nearest.min(judged.len() - 1), judged.len(), area.height.into());
        let label_width =
            self.moments.iter().map(|moment| moment.label(open, style).chars().count()).max().unwrap_or(0);
        let timing_width =
            judged.iter().filter_map(|(_, timing)| Some(timing.as_ref()?.text.len())).max().unwrap_or(0);
        for (whole, (moment, (scored, timing))) in area.rows().zip(self.moments.iter().zip(&judged).skip(top))
        {
            let mut row = whole;
            let label = take_left(&mut row, label_width as u16);
            canvas.line(label, moment.label(open, style));
            let score = scored.as_ref().map(|scored| signed(scored.score)).unwrap_or_default();
            canvas.put(&mut row, Span::styled(format!("{score:>7} "), BOLD));
            if let Some(timing) = timing {
                canvas.line(take_left(&mut row, timing_width as u16 + 1), canvas.remark(timing));
            }
            if row.width > 6
                && let Some((best, score)) = scored.as_ref().and_then(|scored| scored.better)
            {
                let best = open.game()[moment.snapshot].position.spell(best, style);
                canvas.line(row, canvas.span(format!("{best} {}", signed(score)), Ink::Faint));
            }
            canvas.hit(whole, Target::Snapshot(moment.snapshot));
            if moment.snapshot == open.cursor() {
                canvas.highlight(label);
            }
        }
    }

    fn words(&self, Beside { context, view, .. }: Beside) -> Option<String> {
        let mut words = self.title();
        for (moment, (scored, timing)) in self.moments.iter().zip(self.judged(view.open)) {
            words += &format!(
                "\n{}: {}. {}",
                moment.label(view.open, context.style()),
                timing?.text,
                scored?.score.in_words()
            );
        }
        Some(words)
    }

    fn is_open(&self, _: &Context) -> bool {
        !self.moments.is_empty()
    }

    fn close(&mut self, _: &mut Context) {
        self.moments.clear();
    }

    fn run(
        &mut self,
        context: &mut Context,
        board: &mut Board,
        command: Command,
        argument: &str,
    ) -> Option<Done> {
        let direction = match command {
            _ if command == COMMAND.command => return Some(self.begin(context, board, argument)),
            Command::SeekNext => Direction::Forward,
            Command::SeekPrevious => Direction::Backward,
            _ => return None,
        };
        if !argument.is_empty() || board.route.is_some() {
            self.close(context);
        }
        self.is_open(context).then(|| self.go_to_moment(context, board, direction))
    }

    /// Draws the move, where the cursor is at one of its moments.
    fn mark(&self, _: &Context, _: &Board, view: &mut BoardView) {
        let open = view.open;
        let inks =
            self.judged(open).into_iter().map(|(_, timing)| timing.map_or(Ink::Faint, |timing| timing.ink));
        view.timeline = self.moments.iter().map(|moment| moment.snapshot).zip(inks).collect();
        let Some(moment) = self.moments.iter().find(|moment| moment.snapshot == open.cursor()) else {
            return;
        };
        let brush = match self.scored(open, moment) {
            Some(scored) if scored.works => Brush::Green,
            Some(_) => Brush::Red,
            None => Brush::Yellow,
        };
        view.scene.marks.extend(Mark::of_play(moment.play, brush));
    }

    fn hints(&self, context: &Context, board: &Board) -> Vec<Hint> {
        if board.focus.is_some() || board.excursion.is_some() {
            return Vec::new();
        }
        let command = |command, word| Hint::command(&context.keymap, command, word);
        vec![
            command(Command::SeekNext, "later"),
            command(Command::SeekPrevious, "earlier"),
            Hint::plain("←→", "step"),
            Hint::key(KeyCode::Esc, "end"),
        ]
    }

    fn query(&self, context: &Context, board: &Board) -> Option<Query> {
        let open = board.open(context).ok()?;
        for moment in &self.moments {
            let position = &open.game()[moment.snapshot].position;
            let Some(before) = self.evaluations.of(position) else {
                return Some(Query::Skim(position.clone().into()));
            };
            let after = position.after(moment.play);
            if before.best() != Some(moment.play) && self.evaluations.of(&after).is_none() {
                return Some(Query::Skim(after.into()));
            }
        }
        None
    }

    fn hear(&mut self, position: &Position, analysis: &Analysis) {
        self.evaluations.insert(position.clone(), analysis.clone());
    }
}
