//! Finding commands: on the command line, and in menus.

use std::cmp::Reverse;

use nucleo_matcher::{
    Config, Matcher, Utf32Str,
    pattern::{AtomKind, CaseMatching, Normalization, Pattern},
};

use super::Command;
use crate::{
    app::{Context, Done, Menu, Prompt, PromptKind, dialogs::Suggestion},
    store::LeftOn,
};

pub(in crate::app) fn open_command_line(context: &mut Context, kind: PromptKind) -> Done {
    Prompt::new("Commands", "", |context, line| context.then_run(line)).of_kind(kind).reopen(context)
}

/// How well a command fits what is typed. Each field counts for more than all that follow it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    is_exact: bool,
    starts_so: bool,
    score: u32,
}

fn suggestion(context: &Context, command: &Command) -> Suggestion {
    let needs_more = !command.argument.is_empty() && !command.argument.starts_with('[');
    let keys = context.keymap.keys(command.name);
    Suggestion {
        text: if needs_more { format!("{} ", command.name) } else { command.name.into() },
        help: if keys.is_empty() { command.help.into() } else { format!("{}  ({keys})", command.help) },
    }
}

/// The commands that fit what is typed, the best first. None once an argument has begun.
pub(in crate::app) fn matching_commands(context: &Context, typed: &str) -> Vec<Suggestion> {
    let named = super::find(typed.split(' ').next().unwrap_or_default());
    // "next game" is more likely a search for `next-game` than an argument to `next`.
    let takes_argument = named.is_some_and(|command| !command.argument.is_empty() && command.name != "next");
    if typed.contains(' ') && takes_argument {
        return Vec::new();
    }
    let has_board = context.in_view.is_some() && context.left_on == LeftOn::Board;
    let pattern = Pattern::new(typed, CaseMatching::Ignore, Normalization::Smart, AtomKind::Substring);
    let mut matcher = Matcher::new(Config::DEFAULT);
    let mut buffer = Vec::new();
    let mut found = Vec::new();
    for command in super::all().filter(|command| has_board || command.works_without_board()) {
        let words = format!("{} {}", command.name, command.help);
        let score = pattern.score(Utf32Str::new(&words, &mut buffer), &mut matcher);
        let is_exact = named.is_some_and(|named| named.name == command.name) && !typed.contains(' ');
        if is_exact || score.is_some() {
            let fit = Fit { is_exact, starts_so: command.name.starts_with(typed), score: score.unwrap_or(0) };
            found.push((Reverse(fit), command));
        }
    }
    found.sort_by(|(ours, _), (theirs, _)| ours.cmp(theirs));
    found.into_iter().map(|(_, command)| suggestion(context, command)).collect()
}

/// Adds commands to a menu, each with its help and its keys.
pub(in crate::app) fn command_menu(context: &Context, mut menu: Menu, names: &[&'static str]) -> Menu {
    for command in names.iter().filter_map(|name| super::find(name)) {
        menu = menu.item(command.help, |context| context.then_run(command.name));
        menu = menu.detail(context.keymap.keys(command.name));
    }
    menu
}
