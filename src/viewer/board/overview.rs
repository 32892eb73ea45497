//! Diagrams of a game's turning points, to choose one from.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::{Position, Rect, Size};

use super::Board;
use crate::{
    game::Game,
    picture::Scene,
    review::turning_points,
    viewer::{
        canvas::{Canvas, Ink},
        context::{Context, Dialog, Done},
        dialogs::accept_or_cancel,
        keymap::Keymap,
        pointer::Target,
        remark::Hint,
        workspace::MoveRef,
    },
};

const COLUMNS: usize = 3;
const ROWS: usize = 2;
const MOMENT_SIGN: &str = "*";

/// The half-moves to show, in order: the turning points, the last one, and others in the widest gaps.
fn plies_shown(game: &Game) -> Vec<usize> {
    let last = game.main_line().count() - 1;
    let mut plies = turning_points(game, COLUMNS * ROWS - 1, last / (2 * COLUMNS * ROWS));
    plies.extend((!plies.contains(&last)).then_some(last));
    while plies.len() < (COLUMNS * ROWS).min(last) {
        let gap = |ply: &usize| plies.iter().map(|own| own.abs_diff(*ply)).fold(*ply, usize::min);
        plies.extend((1..last).max_by_key(gap));
    }
    plies.sort_unstable();
    plies
}

impl Board {
    pub(crate) fn overview(&mut self, context: &mut Context) -> Done {
        let open = self.open(context)?;
        let game = open.game();
        let mut diagrams = Vec::new();
        for ply in plies_shown(game) {
            let judged = &open.report().plies[ply];
            let mut caption = game.label_with_signs(judged.id, context.style());
            if let Some(score) = judged.score.filter(|score| score.mate() != Some(0)) {
                caption += &format!(" {score}");
            }
            let scene = Scene::of_snapshot(game, judged.id, context.bottom(), context.settings.theme);
            let is_a_moment =
                open.story().is_some_and(|story| story.moments.iter().any(|moment| moment.ply == ply));
            if is_a_moment {
                caption += &format!(" {MOMENT_SIGN}");
            }
            diagrams.push(Diagram {
                at: MoveRef { game: self.game, snapshot: judged.id },
                scene,
                caption,
                is_a_moment,
            });
        }
        let selected = diagrams.iter().position(|diagram| diagram.is_a_moment).unwrap_or(0);
        context.open_dialog(Overview { diagrams, selected })
    }
}

struct Diagram {
    at: MoveRef,
    scene: Scene,
    caption: String,
    /// Whether the game's story counts it among those that decided the game.
    is_a_moment: bool,
}

struct Overview {
    diagrams: Vec<Diagram>,
    selected: usize,
}

impl Overview {
    fn choose(self, context: &mut Context, index: usize) -> Done {
        match self.diagrams.get(index) {
            Some(diagram) => Ok(context.workspace.jump(diagram.at)?),
            None => context.open_dialog(self),
        }
    }
}

impl Dialog for Overview {
    fn key(self: Box<Self>, context: &mut Context, KeyEvent { code, .. }: KeyEvent) -> Done {
        let (current, count) = (self.selected, self.diagrams.len());
        let selected = match code {
            KeyCode::Char('z' | 'q') => return Ok(()),
            KeyCode::Enter | KeyCode::Char(' ') => return self.choose(context, current),
            KeyCode::Char(digit @ '1'..='9') => return self.choose(context, digit as usize - '1' as usize),
            KeyCode::Right => (current + 1) % count,
            KeyCode::Left => (current + count - 1) % count,
            KeyCode::Up | KeyCode::Down => (current + COLUMNS) % (COLUMNS * ROWS),
            _ => current,
        };
        context.open_dialog(Self { selected: selected.min(count - 1), ..*self })
    }

    fn click(self: Box<Self>, context: &mut Context, target: Option<Target>) -> Done {
        match target {
            Some(Target::Row(row)) => self.choose(context, row),
            _ => context.open_dialog(*self),
        }
    }

    fn hints(&self, _: &Keymap) -> Vec<Hint> {
        let has_moments = self.diagrams.iter().any(|diagram| diagram.is_a_moment);
        let legend = has_moments.then(|| Hint::plain(MOMENT_SIGN, "decided the game"));
        let mut hints = accept_or_cancel(vec![Hint::plain("←→", "or a number")], "go there");
        hints.extend(legend);
        hints
    }

    fn fills_screen(&self) -> bool {
        true
    }

    fn takes_a_line(&self) -> bool {
        false
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: Rect) {
        let columns = COLUMNS as u16;
        let cell = Size::new(area.width / columns, area.height / ROWS as u16);
        for (diagram, index) in self.diagrams.iter().zip(0..) {
            let geometry = canvas.fit(diagram.scene.size(), Size::new(cell.width, cell.height - 2), false);
            // Without room for diagrams, the captions alone are still places to jump to.
            let size = geometry.map_or(Size::new(cell.width - 1, 0), |geometry| geometry.size());
            let margin = (cell.width - size.width) / 2;
            let origin = Position::new(
                area.x + index % columns * cell.width + margin,
                area.y + index / columns * cell.height + 1,
            );
            if let Some(geometry) = geometry {
                canvas.board(diagram.scene.clone(), geometry, origin, false);
            }
            let caption_width = diagram.caption.chars().count() as u16 + 4;
            let spill = caption_width.saturating_sub(size.width).div_ceil(2).min(margin);
            let row = Rect::new(origin.x - spill, origin.y + size.height, size.width + margin + spill, 1);
            canvas.line(
                row,
                vec![canvas.span(format!("[{}] ", index + 1), Ink::Accent), diagram.caption.as_str().into()],
            );
            canvas.hit(Rect::from((origin, size)).union(row), Target::Row(index.into()));
            if usize::from(index) == self.selected {
                canvas.highlight(Rect { width: size.width.max(caption_width).min(row.width), ..row });
            }
        }
    }

    fn words(&self) -> String {
        let captions: Vec<_> = self.diagrams.iter().map(|diagram| diagram.caption.as_str()).collect();
        format!("The turning points; type a move's number to go there.\n{}", captions.join("\n"))
    }
}
