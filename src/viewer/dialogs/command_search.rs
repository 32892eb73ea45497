//! Finding commands on the command line.

use std::cmp::Reverse;

use nucleo_matcher::{
    Config, Matcher, Utf32Str,
    pattern::{AtomKind, CaseMatching, Normalization, Pattern},
};

use super::suggestions::{Suggestion, among, latest_players, paths};
use crate::{
    order::OrderBy,
    store::{FileKind, LeftOn, Setting},
    viewer::{
        command::{Command, CommandRow, Scope},
        context::Context,
    },
};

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
    Suggestion::new(
        if needs_more { format!("{} ", command.command.name()) } else { command.command.name().into() },
        if keys.is_empty() { command.help.into() } else { format!("{}  ({keys})", command.help) },
    )
}

fn setting_suggestions(context: &Context, typed: &str) -> Vec<Suggestion> {
    let Some((name, value)) = typed.split_once(' ') else {
        let names: Vec<_> =
            Setting::ALL.iter().map(|setting| Suggestion::new(setting.name, setting.label)).collect();
        return among(&names, typed);
    };
    let Ok(setting) = Setting::named(name) else { return Vec::new() };
    let values = match setting.file_kind() {
        Some(kind) => paths(context, value, kind, false),
        None => among(
            &Vec::from_iter(setting.choices().into_iter().map(|choice| Suggestion::new(choice, ""))),
            value,
        ),
    };
    values.into_iter().map(|value| value.after(&format!("{name} "))).collect()
}

/// The command's row tells what its argument is.
fn argument_suggestions(context: &Context, command: &CommandRow, typed: &str) -> Vec<Suggestion> {
    let people = || {
        context
            .workspace
            .people()
            .unwrap_or_default()
            .into_iter()
            .map(|person| Suggestion::new(person.name, ""))
    };
    let is_word = |word: &&str| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    match command.argument {
        _ if command.command == Command::Set => setting_suggestions(context, typed),
        "[FILE]" => paths(context, typed, FileKind::Games, command.command == Command::Open),
        "[PERSON]" => among(&Vec::from_iter(people()), typed),
        named if named.starts_with("[NAME]") => {
            among(&Vec::from_iter(people().chain(latest_players(context))), typed)
        }
        listed => {
            let words = listed.split(['[', ']', '|']).filter(is_word).map(|word| Suggestion::new(word, ""));
            among(&Vec::from_iter(words), typed)
        }
    }
}

/// Whether Enter should take a line's only suggestion, since the line itself would be refused.
pub(super) fn is_unfinished(context: &Context, typed: &str, only: &Suggestion) -> bool {
    let (name, argument) = typed.trim_start().split_once(' ').unwrap_or((typed, ""));
    match context.keymap.named(name).map(|row| (row.command, row.argument)) {
        None => only.text.starts_with(name) && !name.is_empty(),
        Some(_) if argument.is_empty() => false,
        Some((Command::Open | Command::Compare, _)) => context.workspace.sources_named(argument).is_err(),
        Some((Command::Set, _)) if argument.contains('=') => false,
        Some((Command::Set, _)) => argument
            .split_once(' ')
            .and_then(|(name, _)| Setting::named(name).ok())
            .is_none_or(|setting| setting.file_kind().is_none()),
        Some((_, spec)) => spec == "[PERSON]" || !spec.contains(char::is_uppercase),
    }
}

/// The commands that fit what is typed, the best first; or the arguments, once one has begun.
pub(crate) fn matching_commands(context: &Context, typed: &str) -> Vec<Suggestion> {
    let named = context.keymap.named(typed.split(' ').next().unwrap_or_default());
    // "next game" is more likely a search for `next-game` than an argument to `next`.
    let takes_argument = |row: &&CommandRow| !row.argument.is_empty() && row.command != Command::SeekNext;
    if let (Some(command), Some((name, argument))) = (named.filter(takes_argument), typed.split_once(' ')) {
        let arguments = argument_suggestions(context, command, argument).into_iter();
        return arguments.map(|argument| argument.after(&format!("{name} "))).collect();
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
