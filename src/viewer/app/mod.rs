//! The viewer's state as a whole.

mod input;

use std::{collections::VecDeque, time::Duration};

use crossterm::event::{KeyCode, KeyEvent};

use super::{
    actions::following,
    context::{Context, Done, Request, Screen, Waiting},
    dialogs::Sheet,
    modes::Mode,
    remark::Hint,
    thinking::Thinking,
    view::View,
    workers::Running,
};
use crate::{engine::AnalystNews, store::LeftOn, text::capitalised};

pub(crate) struct App {
    mode: Mode,
    /// It is dropped before the context, whose workers then find that no engine is wanted.
    thinking: Thinking,
    pub(crate) context: Context,
    /// The keys that came while a quick job ran.
    typed_ahead: VecDeque<KeyEvent>,
}

impl App {
    /// `mistakes` are those that reading the settings has found.
    pub(crate) fn new(mut context: Context, mut mistakes: Vec<String>) -> Self {
        for binding in &context.settings.keys {
            if let Err(mistake) = context.keymap.bind(&binding.command, &binding.keys.join(" ")) {
                mistakes.push(format!("settings.toml, line {}: {mistake}", binding.line));
            }
        }
        if !mistakes.is_empty() {
            let text = mistakes.join("\n\n") + "\n\nThe other settings are in use.";
            context.dialogs.push(Box::new(Sheet::new("A mistake in the settings", text)));
        }
        let mode = Mode::start(&context);
        Self { mode, thinking: Thinking::default(), context, typed_ahead: VecDeque::new() }
    }

    /// All that the screen or a screen reader may be told.
    pub(crate) fn view(&self) -> View<'_> {
        let context = &self.context;
        let hints = match (&context.waiting, context.dialogs.last()) {
            (Some(_), _) => vec![Hint::key(KeyCode::Esc, "stop")],
            (None, Some(dialog)) => dialog.hints(&context.keymap),
            (None, None) => self.mode.hints(context),
        };
        View {
            hints,
            waiting: context.waiting.as_ref(),
            body: self.mode.view(context),
            panels: self.mode.panels(context),
            dialog: context.dialogs.last().map(Box::as_ref),
            message: context.message.as_ref(),
            has_unsaved_work: context.workspace.is_unsaved(context.workspace.tab()),
            has_other_unsaved_work: context
                .workspace
                .other_tabs()
                .any(|tab| context.workspace.is_unsaved(tab)),
            due: context.trained.headline.as_deref(),
            settings: &context.settings,
            keymap: &context.keymap,
        }
    }

    /// The time between two moves, while the game plays by itself.
    pub(crate) fn autoplay_pause(&self) -> Option<Duration> {
        self.mode.pause(&self.context)
    }

    /// How long until a running clock shows another figure.
    pub(crate) fn until_next_figure(&self) -> Option<Duration> {
        self.mode.until_next_figure(&self.context)
    }

    /// Whether a worker still has to give an answer that the user has asked for.
    pub(crate) fn is_waiting(&self) -> bool {
        let context = &self.context;
        let has_job = context.review.is_some() || context.waiting.is_some();
        has_job || self.thinking.is_awaited() || self.mode.is_waiting(context)
    }

    /// Makes a change, takes in what the workers have found, and starts whatever the new state needs.
    /// The journal is written here, so it is on disk before anything is drawn.
    pub(crate) fn update<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let result = change(self);
        self.settle();
        while self.context.waiting.is_none()
            && let Some(key) = self.typed_ahead.pop_front()
        {
            self.key(key);
            self.settle();
        }
        result
    }

    fn settle(&mut self) {
        self.take_results();
        self.take_engine_news();
        loop {
            self.carry_out_requests();
            self.mode.settle(&mut self.context);
            if self.context.requests.is_empty() {
                break;
            }
        }
        let context = &mut self.context;
        context.in_view = self.mode.game(context);
        context.workspace.keep_journals(context.last_on_board, context.choices.is_flipped);
        for warning in context.workspace.take_warnings() {
            context.warn_too(warning);
        }
        self.thinking.follow(self.mode.inquiry(context), context);
    }

    fn take_results(&mut self) {
        let context = &mut self.context;
        let searched = context.listing.take_answer();
        context.report(searched);
        while let Some(outcome) = context
            .review
            .as_ref()
            .map(|review| &review.job)
            .into_iter()
            .chain(&context.counting_cards)
            .find_map(Running::take)
        {
            let done = outcome(context);
            context.report(done);
        }

        let Some(Waiting { job, .. }) = &context.waiting else { return };
        // Keys that are pressed at a progress bar are seldom meant as commands, so they are dropped.
        if job.task.progress().is_some() || job.task.is_stopped() {
            self.typed_ahead.clear();
        }
        let Some(outcome) = job.take() else { return };
        let trouble = job.task.trouble();
        context.waiting = None;
        let done = outcome(context);
        context.report(done);
        if let Some(trouble) = trouble {
            context.warn_too(trouble);
        }
    }

    fn take_engine_news(&mut self) {
        let context = &mut self.context;
        while let Some((query, news)) = self.thinking.take_news() {
            match news {
                AnalystNews::Found { engine, analysis, is_final } => {
                    context.choices.engine_name = engine.or(context.choices.engine_name.take());
                    if is_final || !self.thinking.is_awaited() {
                        let done = self.mode.hear(context, query, analysis);
                        context.report(done);
                    }
                }
                AnalystNews::EngineFailed(error) => {
                    self.mode.do_without_engine(context);
                    context.warn(capitalised(error));
                }
                AnalystNews::TablesFailed(error) => {
                    context.warn(format!("{}. The engine takes over", capitalised(error)))
                }
            }
        }
    }

    fn carry_out_requests(&mut self) {
        while let Some(request) = self.context.requests.pop_front() {
            let context = &mut self.context;
            let done = match request {
                Request::Enter(screen) => self.enter(screen),
                Request::Run(command, argument) => self.mode.run(context, command, &argument),
                Request::Line(line) => self.mode.run_line(context, &line),
                Request::Key(key) => self.mode.key(context, key),
                Request::Play(position, play) => self.mode.play_in(context, &position, play),
                Request::Look(play) => self.mode.look(context, play),
                Request::Follow(link) => following::follow(context, &link),
                Request::Paste(text) => match context.dialogs.pop() {
                    Some(dialog) => dialog.paste(context, &text),
                    None => self.mode.paste(context, &text),
                },
            };
            self.context.report(done);
        }
    }

    /// Whatever the old mode was waiting for goes with it.
    fn enter(&mut self, screen: Screen) -> Done {
        let context = &mut self.context;
        let is_list = matches!(screen, Screen::List);
        let Some(mode) = Mode::of_screen(context, screen) else { return Ok(()) };
        self.mode = mode;
        self.thinking.forget();
        context.in_view = self.mode.game(context);
        context.left_on = if is_list { LeftOn::List } else { LeftOn::Board };
        match context.last_on_board {
            Some(left) if is_list => context.workspace.drop_if_unused(left),
            Some(left) if Some(left) != context.in_view => context.workspace.release(left),
            _ => {}
        }
        if !is_list {
            context.last_on_board = context.in_view;
        }
        Ok(())
    }
}
