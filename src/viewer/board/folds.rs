//! Which side lines the move list hides.

use std::collections::HashSet;

use super::Board;
use crate::{
    game::{Game, SnapshotId},
    viewer::context::{Context, Done},
};

/// A line that holds the cursor is shown whatever this says.
#[derive(Default)]
pub(crate) struct Folds {
    are_all_folded: bool,
    /// The first moves of the variations that are the other way.
    exceptions: HashSet<SnapshotId>,
}

impl Folds {
    pub(crate) fn is_folded(&self, first_move: SnapshotId) -> bool {
        self.are_all_folded != self.exceptions.contains(&first_move)
    }

    pub(crate) fn hide_nothing(&self) -> bool {
        !self.are_all_folded && self.exceptions.is_empty()
    }

    fn set(&mut self, first_move: SnapshotId, is_folded: bool) {
        if is_folded == self.are_all_folded {
            self.exceptions.remove(&first_move);
        } else {
            self.exceptions.insert(first_move);
        }
    }
}

/// The variations that could replace a move.
fn alternatives(game: &Game, id: SnapshotId) -> &[SnapshotId] {
    match game[id].parent().map(|parent| game[parent].children()) {
        Some([first, others @ ..]) if *first == id => others,
        _ => &[],
    }
}

impl Board {
    /// Folds one variation and takes the cursor out of it, or unfolds it.
    pub(crate) fn toggle_fold(&mut self, context: &mut Context, first_move: SnapshotId) -> Done {
        let open = context.workspace.look_at(self.game)?;
        let holds_cursor = open.game().backward(open.cursor()).any(|id| id == first_move);
        self.folds.set(first_move, holds_cursor || !self.folds.is_folded(first_move));
        if holds_cursor && let Some(fork) = open.game()[first_move].parent() {
            open.go_along(open.game()[fork].next().unwrap_or(fork));
        }
        Ok(())
    }

    /// Works on the variations beside this move or the next, and else on the one that holds the cursor.
    pub(crate) fn fold(&mut self, context: &mut Context) -> Done {
        let open = self.open(context)?;
        let game = open.game();
        let mut beside = alternatives(game, open.cursor());
        if let ([], Some(next)) = (beside, game[open.cursor()].next()) {
            beside = alternatives(game, next);
        }
        if beside.is_empty() {
            let first_move =
                game.variation_start(open.cursor()).ok_or("There is no side line here to fold")?;
            return self.toggle_fold(context, first_move);
        }
        let any_is_shown = beside.iter().any(|&first_move| !self.folds.is_folded(first_move));
        for &first_move in beside {
            self.folds.set(first_move, any_is_shown);
        }
        Ok(())
    }

    pub(crate) fn fold_all(&mut self, context: &mut Context) -> Done {
        self.folds = Folds { are_all_folded: !self.folds.are_all_folded, exceptions: HashSet::new() };
        if self.folds.are_all_folded {
            context.say("Side lines are folded, and open as you step into them");
        }
        Ok(())
    }
}
