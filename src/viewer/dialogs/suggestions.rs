//! What a prompt offers for the text that has been typed.

use std::collections::HashMap;

use crate::{
    order::OrderBy,
    store::FileKind,
    text::{counted, folded},
    viewer::context::Context,
};

/// More would never be looked at.
const MOST_OFFERED: usize = 200;

#[derive(Clone)]
pub(crate) struct Suggestion {
    /// What would be typed.
    pub(super) text: String,
    pub(super) help: String,
    /// The text as it is compared.
    key: String,
}

impl Suggestion {
    pub(crate) fn new(text: impl Into<String>, help: impl Into<String>) -> Self {
        let text = text.into();
        Self { key: folded(&text), text, help: help.into() }
    }

    pub(crate) fn of_player(name: &str, games: usize) -> Self {
        Self::new(name, counted(games, "game"))
    }

    /// The same, after the start of a line.
    pub(super) fn after(self, start: &str) -> Self {
        Self { text: format!("{start}{}", self.text), ..self }
    }
}

/// Whether each typed word starts a word of the text. Both are folded.
pub(super) fn has_words(text: &str, typed: &str) -> bool {
    let words = |text| str::split(text, |c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut sought = words(typed).peekable();
    match sought.peek() {
        Some(_) => sought.all(|sought| words(text).any(|word| word.starts_with(sought))),
        None => text.contains(typed.trim()),
    }
}

pub(super) fn among(known: &[Suggestion], typed: &str) -> Vec<Suggestion> {
    let typed = folded(typed);
    known.iter().filter(|known| has_words(&known.key, &typed)).take(MOST_OFFERED).cloned().collect()
}

/// With nothing typed, the recent files come first.
pub(super) fn paths(context: &Context, typed: &str, kind: FileKind, with_recent: bool) -> Vec<Suggestion> {
    let recent = if with_recent && typed.is_empty() { context.workspace.recent_files() } else { Vec::new() };
    let recent = recent.iter().map(|path| Suggestion::new(path.display().to_string(), "recent"));
    recent
        .chain(context.workspace.complete_path(typed, kind).into_iter().map(|path| Suggestion::new(path, "")))
        .collect()
}

/// The players of the last games, the commonest first.
pub(crate) fn latest_players(context: &Context) -> Vec<Suggestion> {
    let mut games = HashMap::<String, usize>::new();
    for name in context.workspace.latest_summaries().into_iter().flat_map(|game| [game.white, game.black]) {
        *games.entry(name).or_default() += 1;
    }
    let mut players: Vec<_> =
        games.into_iter().filter(|(name, _)| name.contains(char::is_alphanumeric)).collect();
    players.order_by_key(|(name, games)| (std::cmp::Reverse(*games), name.clone()));
    players.into_iter().map(|(name, _)| Suggestion::new(name, "")).collect()
}
