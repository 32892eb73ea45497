//! Moving the cursor along and between lines.

use super::Board;
use crate::{
    game::{Line, Place, SnapshotId},
    rules::MoveNumber,
    text::capitalised,
    viewer::{
        actions::Direction,
        command::Command,
        context::{Context, Done},
        dialogs::cycled,
        workspace::MoveRef,
    },
};

impl Board {
    pub(crate) fn step(&mut self, context: &mut Context, plies: isize) -> Done {
        self.is_autoplaying = false;
        let line = &mut context.workspace.look_at(self.game)?.line;
        line.set_ply(line.ply().saturating_add_signed(plies));
        Ok(())
    }

    pub(crate) fn jump(&mut self, context: &mut Context, snapshot: SnapshotId) -> Done {
        self.is_autoplaying = false;
        Ok(context.workspace.jump(MoveRef { game: self.game, snapshot })?)
    }

    pub(crate) fn go_to_ply(&mut self, context: &mut Context, ply: usize) -> Done {
        let line = &self.open(context)?.line;
        self.jump(context, line.snapshots()[ply.min(line.last_ply())])
    }

    /// On the current line, or on the main line if only that is long enough.
    pub(super) fn go_to_move(&mut self, context: &mut Context, number: MoveNumber) -> Done {
        let open = self.open(context)?;
        let game = open.game();
        let find_on = |line: &Line| line.find(game, Place::Move(number)).map(|ply| line.snapshots()[ply]);
        match find_on(&open.line).or_else(|_| find_on(&Line::main(game))) {
            Ok(id) => self.jump(context, id),
            Err(_) if number.number == 0 => self.go_to_ply(context, 0),
            Err(error) => Err(capitalised(error)),
        }
    }

    /// Goes through the places that jumps have left.
    pub(crate) fn retrace(&mut self, context: &mut Context, direction: Direction) -> Done {
        let open = context.workspace.look_at(self.game)?;
        while let Some(id) = direction.pick(&mut open.jumps_forward, &mut open.jumps_back).pop() {
            if open.holds(id) {
                let here = open.cursor();
                direction.pick(&mut open.jumps_back, &mut open.jumps_forward).push(here);
                open.go(id);
                return Ok(());
            }
        }
        Err(direction.pick("No later jump", "No earlier jump").into())
    }

    /// At a fork, chooses what a step forward will play. Just after one, switches the last move.
    pub(crate) fn choose_line(&mut self, context: &mut Context, direction: Direction) -> Done {
        let open = context.workspace.look_at(self.game)?;
        let game = open.game();
        let choices_with =
            |id: SnapshotId| game[id].parent().map_or(&[][..], |parent| game[parent].children());
        let mut candidates = open.line.next().into_iter().chain([open.cursor()]);
        let current =
            candidates.find(|&id| choices_with(id).len() > 1).ok_or("There is no other line here")?;
        let chosen = cycled(choices_with(current), current, direction.pick(1, -1));
        let ply = open.line.ply();
        open.go_along(chosen);
        open.line.set_ply(ply);
        Ok(())
    }

    /// Goes to where the current line leaves the game.
    pub(crate) fn return_to_game(&mut self, context: &mut Context) -> Done {
        let open = self.open(context)?;
        let game = open.game();
        let outermost = game.backward(open.cursor()).filter(|&id| game.starts_variation(id)).last();
        let fork = outermost.and_then(|id| game[id].parent()).unwrap_or(open.cursor());
        self.jump(context, fork)?;
        context.workspace.look_at(self.game)?.go_along(fork);
        context.said(if outermost.is_some() { "Back in the game" } else { "This is the game's own line" })
    }

    pub(crate) fn go_to_error(&mut self, context: &mut Context, direction: Direction) -> Done {
        let open = self.open(context)?;
        let report = open.report();
        if !report.has_scores() && context.review.is_some() {
            return Err("The review is still running".into());
        }
        if !report.has_scores() {
            return Err(format!("Review the game first: {} does that", context.key_for(Command::Review)));
        }
        let errors = report.plies.iter().enumerate().filter(|(_, judged)| judged.verdict.is_some());
        let found = direction.nearest(errors, open.line.ply(), |&(ply, _)| ply);
        let (_, judged) = found.ok_or(direction.pick("No error comes later", "No error comes earlier"))?;
        let id = judged.id;
        self.jump(context, id)?;
        context.workspace.look_at(self.game)?.go_along(id);
        Ok(())
    }

    pub(crate) fn toggle_autoplay(&mut self, context: &mut Context) -> Done {
        self.is_autoplaying = !self.is_autoplaying;
        let line = &mut context.workspace.look_at(self.game)?.line;
        if self.is_autoplaying && line.next().is_none() {
            line.set_ply(0);
        }
        Ok(())
    }

    /// Autoplay's pause is over.
    pub(crate) fn tick(&mut self, context: &mut Context) -> Done {
        if let Some(running) = self.excursion.as_mut().filter(|excursion| excursion.is_running()) {
            running.tick();
        } else if self.is_autoplaying && !self.entry.is_open() {
            self.step(context, 1)?;
            self.is_autoplaying = self.open(context)?.line.next().is_some();
        }
        Ok(())
    }
}
