//! "When did this move work?" One move, tried in every position of the line where it was legal.

use shakmaty::Color;

use super::Study;
use crate::{
    app::{
        Context, Done, Prompt,
        board::Direction,
        thinking::Task,
        view::{MomentView, MomentsView, Remark, Tone},
    },
    engine::Analysis,
    game::{Brush, Mark, Score, SnapshotId},
    picture::Scene,
    review::points_lost,
    rules::{MoveError, Play, Position, Style},
    training::Evaluations,
    workspace::OpenGame,
};

/// A move works while it gives up less than this much of the winning chances. An inaccuracy starts at 5.
const MOST_POINTS_LOST: f64 = 4.0;
/// In a position that is decided, chances hardly move, so the score must hold too.
const MOST_CENTIPAWNS_LOST: i32 = 150;

/// A position in which the move was legal.
struct Moment {
    snapshot: SnapshotId,
    play: Play,
}

struct Scored {
    score: Score,
    /// The best move and its score, if that is another move.
    better: Option<(Play, Score)>,
    works: bool,
}

pub(super) struct Moments {
    /// The move as it is spelled in the first of them.
    name: String,
    moments: Vec<Moment>,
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

impl Moments {
    fn scored(&self, open: &OpenGame, moment: &Moment) -> Option<Scored> {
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

    pub(super) fn task(&self, open: &OpenGame) -> Option<Task> {
        for moment in &self.moments {
            let position = &open.game()[moment.snapshot].position;
            let Some(before) = self.evaluations.of(position) else {
                return Some(Task::Skim(position.clone().into()));
            };
            let after = position.after(moment.play);
            if before.best() != Some(moment.play) && self.evaluations.of(&after).is_none() {
                return Some(Task::Skim(after.into()));
            }
        }
        None
    }

    pub(super) fn hear(&mut self, position: Position, analysis: Analysis) {
        self.evaluations.insert(position, analysis);
    }
}

/// `works` says of each moment whether the move works there, as far as that is known.
fn timing(index: usize, works: &[Option<bool>]) -> Option<Remark> {
    let worked_before = works[..index].contains(&Some(true));
    let works_later = works[index + 1..].contains(&Some(true));
    Some(match (works[index]?, worked_before, works_later) {
        (true, ..) => Remark::new("just right", Tone::Good),
        (false, false, true) => Remark::new("too early", Tone::Note),
        (false, true, true) => Remark::new("not now", Tone::Note),
        (false, true, false) => Remark::new("too late", Tone::Bad),
        (false, false, false) => Remark::new("does not work", Tone::Faint),
    })
}

impl Study {
    pub(in crate::app) fn when(&mut self, context: &mut Context, typed: &str) -> Done {
        if typed.is_empty() {
            return context.open_dialog(Prompt::for_command(
                "when",
                "When did this move work?",
                "A move, such as Bxh7+, or ...Bxh2+ for Black",
            ));
        }
        let open = self.board.open(context)?;
        let game = open.game();
        let style = context.style();
        if open.position().parse_move(typed.trim_start_matches(['.', '…']), style.language)
            == Err(MoveError::Unreadable)
        {
            return Err(format!("{typed} is not a move"));
        }
        let moments_of = |side: Color| -> Vec<Moment> {
            let own = open.line.snapshots().iter().copied().filter(|&id| game[id].position.turn() == side);
            let typed = typed.trim_start_matches(['.', '…']);
            own.filter_map(|snapshot| {
                Some(Moment { snapshot, play: meant(&game[snapshot].position, typed, style)? })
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
        self.moments = Some(Moments { name, moments, evaluations: Evaluations::default() });
        self.board.route = None;
        if is_here { Ok(()) } else { self.board.jump(context, start) }
    }

    pub(super) fn go_to_moment(&mut self, context: &mut Context, direction: Direction) -> Done {
        let open = self.board.open(context)?;
        let here = open.line.ply();
        let mut snapshots = self.moments.iter().flat_map(|all| &all.moments).map(|moment| moment.snapshot);
        let found = match direction {
            Direction::Forward => snapshots.find(|&id| open.ply_of(id) > here),
            Direction::Backward => snapshots.rfind(|&id| open.ply_of(id) < here),
        };
        self.board.jump(
            context,
            found.ok_or(direction.pick("It is not legal any later", "It was not legal any earlier"))?,
        )
    }

    /// Draws the move, where the cursor is at one of its moments.
    pub(super) fn draw_moment(&self, open: &OpenGame, scene: &mut Scene) {
        let Some(moments) = &self.moments else { return };
        let Some(moment) = moments.moments.iter().find(|moment| moment.snapshot == open.cursor()) else {
            return;
        };
        let brush = match moments.scored(open, moment) {
            Some(scored) if scored.works => Brush::Green,
            Some(_) => Brush::Red,
            None => Brush::Yellow,
        };
        scene.marks.extend(Mark::of_play(moment.play, brush));
    }

    pub(super) fn moments_view(&self, context: &Context, open: &OpenGame) -> Option<MomentsView> {
        let all = self.moments.as_ref()?;
        let style = context.style();
        let scored: Vec<_> = all.moments.iter().map(|moment| all.scored(open, moment)).collect();
        let works: Vec<_> = scored.iter().map(|scored| scored.as_ref().map(|scored| scored.works)).collect();
        let mut moments = Vec::new();
        let mut working = Vec::new();
        for (index, (moment, scored)) in all.moments.iter().zip(scored).enumerate() {
            let position = &open.game()[moment.snapshot].position;
            if works[index] == Some(true) {
                working.push(position.move_number().number.to_string());
            }
            let better = scored.as_ref().and_then(|scored| scored.better);
            moments.push(MomentView {
                snapshot: moment.snapshot,
                ply: open.ply_of(moment.snapshot),
                label: position.spell_numbered(moment.play, style),
                timing: timing(index, &works),
                score: scored.map(|scored| scored.score),
                best: better.map(|(play, score)| (position.spell(play, style), score)),
            });
        }
        let answer = match working.as_slice() {
            [] => "never".into(),
            [number] => format!("move {number}"),
            [first, second] => format!("moves {first}, {second}"),
            [first, ..] => format!("{}× from {first}", working.len()),
        };
        Some(MomentsView { title: format!("When did {} work?", all.name), answer, moments })
    }
}
