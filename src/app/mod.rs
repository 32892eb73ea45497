//! The viewer's state and what changes it. Files are reached through the workspace, and everything
//! else is asked for as an effect.
//!
//! A change only sets state. [`App::update`] then works out what that state needs (a journal
//! record, a search, an engine's opinion), so no command has to remember to ask.

mod actions;
mod answers;
mod board;
mod commands;
mod context;
mod desk;
mod dialogs;
mod effect;
mod errand;
mod input;
mod listing;
mod modes;
mod pointer;
mod studies;
mod thinking;
pub(crate) mod view;

use std::time::Duration;

use crossterm::event::KeyCode;

#[cfg(test)]
pub(crate) use self::commands::all as all_commands;
pub(crate) use self::{
    actions::{Beginning, NewGame, Reviewing},
    answers::Report as EngineReport,
    board::{Folds, Pick},
    commands::{Keymap, key_reference},
    context::{Context, Done, Message},
    desk::Pin,
    dialogs::{Dialog, Form, Menu, Outline, OutlineRow, Overview, Prompt, PromptKind, Setup, Sheet},
    effect::{Effect, ExplorerAnswer, ExplorerJob, ReviewJob, SearchJob, Thought},
    errand::{Advance, Errand, Outcome, Tools, Waiting},
    modes::{Start, StartItem},
    pointer::{Click, Panel, Target},
    studies::Studies,
};
use self::{
    context::Request,
    modes::Mode,
    thinking::Thinking,
    view::{Hint, View},
};
use crate::{store::LeftOn, workspace::Workspace};

pub(crate) struct App {
    mode: Mode,
    context: Context,
    thinking: Thinking,
}

impl App {
    pub(crate) fn new(context: Context) -> Self {
        Self { mode: Mode::Start(Start::new(&context)), context, thinking: Thinking::default() }
    }

    pub(crate) fn workspace(&self) -> &Workspace {
        &self.context.workspace
    }

    /// All that the screen or a screen reader may be told.
    pub(crate) fn view(&self) -> View<'_> {
        let context = &self.context;
        let body = self.mode.view(context);
        let hints = match (&context.waiting, context.dialogs.last()) {
            (Some(_), _) => vec![Hint::key(KeyCode::Esc, "stop")],
            (None, Some(dialog)) => dialog.hints(),
            (None, None) => self.mode.hints(context),
        };
        View {
            hints,
            waiting: context.waiting.as_ref(),
            body,
            dialog: context.dialogs.last(),
            message: context.message.as_ref(),
            has_unsaved_work: context.workspace.has_unsaved_work(),
            settings: &context.settings,
            keymap: &context.keymap,
        }
    }

    /// The time between two moves, while the game plays by itself.
    pub(crate) fn autoplay_pause(&self) -> Option<Duration> {
        self.mode.pause(&self.context)
    }

    /// Whether a worker still has to give an answer that the user has asked for.
    pub(crate) fn is_waiting(&self) -> bool {
        let context = &self.context;
        let has_job = context.review.is_some() || context.waiting.is_some();
        has_job || self.thinking.is_awaited() || self.mode.is_waiting(context)
    }

    /// Makes a change, and returns what the world must now do.
    pub(crate) fn update<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> (T, Vec<Effect>) {
        let result = change(self);
        loop {
            self.carry_out_requests();
            self.mode.settle(&mut self.context);
            if self.context.requests.is_empty() {
                break;
            }
        }
        let context = &mut self.context;
        context.in_view = self.mode.game(context);
        context.workspace.keep_journals(context.last_on_board, context.desk.is_flipped);
        let mut warnings = context.workspace.take_warnings();
        if !warnings.is_empty() {
            warnings.splice(..0, context.message.take().map(|message| message.text));
            context.warn(warnings.join(". "));
        }
        self.thinking.follow(self.mode.inquiry(context), context);
        (result, std::mem::take(&mut context.effects))
    }

    /// Runs an action that needs no mode, such as opening files. Its failure is the caller's to report.
    pub(crate) fn with_context<T>(&mut self, action: impl FnOnce(&mut Context) -> T) -> T {
        action(&mut self.context)
    }

    fn carry_out_requests(&mut self) {
        while let Some(request) = self.context.requests.pop_front() {
            let done = match request {
                Request::Enter(mode) => {
                    self.enter(*mode);
                    Ok(())
                }
                Request::Command(line) => self.mode.run_line(&mut self.context, &line),
                Request::Key(key) => self.mode.key(&mut self.context, key),
                Request::Play(position, play) => self.mode.play_in(&mut self.context, &position, play),
            };
            self.context.report(done);
        }
    }

    /// Whatever the old mode was waiting for goes with it.
    fn enter(&mut self, mode: Mode) {
        self.mode = mode;
        self.thinking.forget();
        let context = &mut self.context;
        context.in_view = self.mode.game(context);
        context.left_on = if matches!(self.mode, Mode::List(_)) { LeftOn::List } else { LeftOn::Board };
        if let (Mode::List(_), Some(left)) = (&self.mode, context.last_on_board) {
            context.workspace.drop_if_unused(left);
        }
        if context.left_on == LeftOn::Board
            && let Some(left) = std::mem::replace(&mut context.last_on_board, context.in_view)
            && Some(left) != context.in_view
        {
            context.workspace.release(left);
        }
    }
}
