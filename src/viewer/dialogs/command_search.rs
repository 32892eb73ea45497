//! Finding commands on the command line.

use std::cmp::Reverse;

use nucleo_matcher::{
    Config, Matcher, Utf32Str,
    pattern::{AtomKind, CaseMatching, Normalization, Pattern},
};

use crate::{
    order::OrderBy,
    store::LeftOn,
    viewer::{
        command::{Command, CommandRow, Scope},
        context::Context,
    },
};

pub(super) struct Suggestion {
    /// What would be typed.
    pub(super) text: String,
    pub(super) help: String,
}

/// How well a command fits what is typed. Each field counts for more than all that follow it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Relevance {
    is_exact: bool,
    starts_so: bool,
    score: u32,
}

fn suggestion(context: &Context, command: &CommandRow) -> Suggestion {
    let needs_more = !command.argument.is_empty() && !command.argument.starts_with('[');
    let keys = context.keymap.keys(command.command);
    Suggestion {
        text: if needs_more { format!("{} ", command.command.name()) } else { command.command.name().into() },
        help: if keys.is_empty() { command.help.into() } else { format!("{}  ({keys})", command.help) },
    }
}

/// The commands that fit what is typed, the best first. None once an argument has begun.
pub(crate) fn matching_commands(context: &Context, typed: &str) -> Vec<Suggestion> {
    let named = context.keymap.named(typed.split(' ').next().unwrap_or_default());
    // "next game" is more likely a search for `next-game` than an argument to `next`.
    let takes_argument =
        named.is_some_and(|command| !command.argument.is_empty() && command.command != Command::SeekNext);
    if typed.contains(' ') && takes_argument {
        return Vec::new();
    }
    let has_board = context.in_view.is_some() && context.left_on == LeftOn::Board;
    let pattern = Pattern::new(typed, CaseMatching::Ignore, Normalization::Smart, AtomKind::Substring);
    let mut matcher = Matcher::new(Config::DEFAULT);
    let mut buffer = Vec::new();
    let mut found = Vec::new();
    for command in context.keymap.rows().filter(|row| has_board || row.scope == Scope::Anywhere) {
        let words = format!("{} {}", command.command.name(), command.help);
        let score = pattern.score(Utf32Str::new(&words, &mut buffer), &mut matcher);
        let is_exact = named.is_some_and(|named| named.command == command.command) && !typed.contains(' ');
        if is_exact || score.is_some() {
            let fit = Relevance {
                is_exact,
                starts_so: command.command.name().starts_with(typed),
                score: score.unwrap_or(0),
            };
            found.push((Reverse(fit), command));
        }
    }
    found.order_by(|(ours, _), (theirs, _)| ours.cmp(theirs));
    found.into_iter().map(|(_, command)| suggestion(context, command)).collect()
}
