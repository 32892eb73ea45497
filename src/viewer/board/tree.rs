//! Changes to the moves of a game, and their undo.

use std::time::Duration;

use super::Board;
use crate::{
    game::{BranchAs, Clock, Edit, SnapshotId},
    pgn::{replace_move, suggested_repair, take_up_unread},
    review::withdraw,
    rules::Play,
    text::shortened,
    viewer::{
        actions::games,
        command::Command,
        context::{Context, Done},
        dialogs::Prompt,
        workspace::MoveRef,
    },
};

/// Replaces the move that led to `at`, or the unread one after it, where a broken line stops.
fn replace(context: &mut Context, at: MoveRef, is_unread: bool, typed: &str) -> Done {
    let language = context.style().language;
    let open = context.workspace.change_at(at)?;
    let from = if is_unread { at.snapshot } else { open.game()[at.snapshot].parent().unwrap_or_default() };
    let play =
        open.game()[from].position.parse_move(typed, language).map_err(|why| format!("{typed} is {why}"))?;
    let mut stopped = None;
    open.edit_and_go(|edit| {
        if !is_unread {
            withdraw(edit, at.snapshot);
        }
        let old_end = edit.game().end();
        let replacement =
            if is_unread { take_up_unread(edit, from, play) } else { replace_move(edit, at.snapshot, play) };
        edit.record_ending(old_end);
        stopped = replacement.stopped;
        replacement.snapshot
    });
    match stopped {
        Some(stopped) => context.warn(format!("Replaced. The rest is kept, but stops at the {stopped}")),
        None => context
            .say(format!("Replaced, and the rest still plays; {} undoes", context.key_for(Command::Undo))),
    }
    Ok(())
}

impl Board {
    /// Makes an edit and says so, or says why it changed nothing.
    fn edit(
        &mut self,
        context: &mut Context,
        done: &str,
        unchanged: &str,
        edit: impl FnOnce(&mut Edit),
    ) -> Done {
        if !context.workspace.change(self.game)?.edit(edit) {
            return Err(unchanged.into());
        }
        context.said(format!("{done}; {} undoes", context.key_for(Command::Undo)))
    }

    /// Steps into the move if the game has it, and else adds it.
    pub(crate) fn play(&mut self, context: &mut Context, play: Play) -> Done {
        self.play_with_clock(context, play, None)
    }

    /// The same, with the time that the mover has left after it.
    pub(crate) fn play_with_clock(
        &mut self,
        context: &mut Context,
        play: Play,
        left: Option<Duration>,
    ) -> Done {
        let open = context.workspace.look_at(self.game)?;
        let from = open.cursor();
        if let Some(reason) = &open.game().unplayable {
            return Err(format!("No move can be played: {reason}"));
        }
        if play == Play::Null && open.position().passed().is_none() {
            return Err("A side in check cannot pass".into());
        }
        self.is_autoplaying = false;
        match open.game().child_with(from, play) {
            Some(known) => open.go(known),
            None => {
                let open = context.workspace.change(self.game)?;
                open.edit_and_go(|edit| {
                    let played = edit.branch(from, &[play], BranchAs::Variation);
                    if let Some(left) = left {
                        edit.notes(played, |notes| notes.set_command("clk", Some(&Clock::to_command(left))));
                    }
                    played
                });
            }
        }
        Ok(())
    }

    /// Undoes the game's last edit, or the adding or removing of games if that came later.
    pub(crate) fn undo(&mut self, context: &mut Context) -> Done {
        if context.workspace.last_membership() > self.open(context)?.last_edit() {
            return games::undo(context);
        }
        let may_take_back = self.open(context)?.ends_in_resumed_move();
        self.undo_edit(context, may_take_back)
    }

    /// With `may_take_back`, a last move that is older than the history goes too.
    pub(crate) fn undo_edit(&mut self, context: &mut Context, may_take_back: bool) -> Done {
        let style = context.style();
        let open = context.workspace.change(self.game)?;
        let cursor = open.cursor();
        if !(open.undo() || (may_take_back && open.take_back())) {
            return Err("Nothing to undo".into());
        }
        let done = if open.holds(cursor) {
            "Undone".into()
        } else {
            format!("Took back {}", open.game().label(cursor, style))
        };
        context.said(format!("{done}; {} redoes", context.key_for(Command::Redo)))
    }

    /// Redoes whichever was undone last: an edit of this game, or a change to the list.
    pub(crate) fn redo(&mut self, context: &mut Context) -> Done {
        let is_list_first = context.workspace.last_undone_membership() > Some(self.open(context)?.revision());
        if !is_list_first && context.workspace.change(self.game)?.redo() {
            return context.said("Redone");
        }
        games::redo(context)
    }

    pub(crate) fn promote(&mut self, context: &mut Context) -> Done {
        let open = self.open(context)?;
        let first = open.game().variation_start(open.cursor()).ok_or("This is the main line already")?;
        self.edit(context, "Promoted", "This is the main line already", |edit| edit.shift(first, true))
    }

    pub(crate) fn demote(&mut self, context: &mut Context) -> Done {
        let open = self.open(context)?;
        let game = open.game();
        let has_rivals =
            |id: &SnapshotId| game[*id].parent().is_some_and(|parent| game[parent].children().len() > 1);
        let first =
            game.backward(open.cursor()).find(has_rivals).ok_or("There is no other line to go below")?;
        self.edit(context, "Demoted", "This is the last variation already", |edit| edit.shift(first, false))
    }

    pub(crate) fn make_main_line(&mut self, context: &mut Context) -> Done {
        let here = self.open(context)?.cursor();
        self.edit(context, "This is now the main line", "This is the main line already", |edit| {
            edit.branch(here, &[], BranchAs::MainLine);
        })
    }

    pub(crate) fn delete_variation(&mut self, context: &mut Context) -> Done {
        let open = self.open(context)?;
        let first = open.game().variation_start(open.cursor());
        let first = first.ok_or("This is the main line; :cut removes the moves after this one")?;
        self.edit(context, "Variation deleted", "There is no variation here", |edit| edit.delete(first))
    }

    pub(crate) fn cut_rest(&mut self, context: &mut Context) -> Done {
        let here = self.open(context)?.cursor();
        self.edit(context, "The rest is cut", "No moves follow this one", |edit| {
            let was_decided_on_board = edit.game().ending(edit.game().end()).is_some();
            edit.cut_after(here);
            if was_decided_on_board {
                edit.result_from_board();
            }
        })
    }

    /// Replaces the move at the cursor or, where a broken line stops, the one that is unread.
    pub(crate) fn replace(&mut self, context: &mut Context, typed: &str) -> Done {
        let at = self.here(context)?;
        let open = self.open(context)?;
        let game = open.game();
        let style = context.style();
        let unread = if game.unplayable.is_none() { open.notes().broken_line() } else { None };
        let is_unread = unread.is_some();
        let label = match unread {
            Some(rest) => {
                let word = shortened(rest.split(' ').next().unwrap_or(rest), 20);
                format!("{} {word}", open.position().move_number().dotted())
            }
            None if at.snapshot == SnapshotId::ROOT => {
                return Err("Step to the move that is wrong first".into());
            }
            None => game.label(at.snapshot, style),
        };
        if !typed.is_empty() {
            return replace(context, at, is_unread, typed);
        }
        let suggested = suggested_repair(game, at.snapshot).map(|play| open.position().spell(play, style));
        let offer = suggested.as_ref().map(|text| format!(", or just Enter for {text}")).unwrap_or_default();
        let hint = format!("Type the right move{offer}. The rest of the game is kept.");
        context.open_dialog(Prompt::new(format!("Replace {label}"), hint, move |context, typed| {
            match &suggested {
                _ if !typed.is_empty() => replace(context, at, is_unread, typed),
                Some(suggested) => replace(context, at, is_unread, suggested),
                None => Err("Type the right move".into()),
            }
        }))
    }
}
