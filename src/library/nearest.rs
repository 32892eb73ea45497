//! What to say when a filter or a name finds nothing.

use super::{Filter, Found, Library, Selection, filter::THEMES};
use crate::{
    order::OrderBy,
    pgn::Source,
    task::Task,
    text::{capitalised, folded},
};

const NAMES_OFFERED: usize = 3;
/// From 0 to 1. A name that is less alike would only puzzle.
const LEAST_LIKENESS: f64 = 0.55;

/// How nearly each typed word is a word of the name, on average.
fn likeness(typed: &[&str], name: &str) -> f64 {
    let name = folded(name);
    let nearest = |word: &&str| {
        let words = name.split(|c: char| !c.is_alphanumeric());
        words.map(|own| strsim::normalized_damerau_levenshtein(word, own)).fold(0.0, f64::max)
    };
    typed.iter().map(nearest).sum::<f64>() / typed.len().max(1) as f64
}

impl Library {
    fn can_be_read_again(&self) -> bool {
        let is_kept = |source: &Source| {
            source.path().is_some_and(|path| path.is_file()) || matches!(source, Source::Sample { .. })
        };
        self.is_held() || self.sources().all(is_kept)
    }

    /// A sentence with the names that are nearest to one that nobody has, after a space. It is empty if none is near.
    pub(crate) fn nearest_names(&self, typed: &str, task: &Task) -> String {
        let typed = folded(typed);
        let words: Vec<_> =
            typed.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let all = self
            .can_be_read_again()
            .then(|| self.spellings("", &Selection::default(), &task.without_notices()));
        let all = all.and_then(Result::ok).unwrap_or_default();
        let mut near: Vec<_> =
            all.into_iter().map(|spelling| (likeness(&words, &spelling.name), spelling.name)).collect();
        near.retain(|&(likeness, _)| likeness >= LEAST_LIKENESS);
        near.order_by(|(one, _), (other, _)| other.total_cmp(one));
        let names: Vec<_> = near.into_iter().take(NAMES_OFFERED).map(|(_, name)| name).collect();
        if names.is_empty() { String::new() } else { format!(" Nearest: {}.", names.join("; ")) }
    }

    /// For a filter that no game has passed. It names the part to blame, where one is.
    pub(crate) fn why_nothing_passes(&self, filter: &Filter, task: &Task) -> String {
        let quiet = task.without_notices();
        let is_unknown = |flags: &[(&'static str, String)]| {
            let selection = Selection::from(Filter::of_flags(flags).unwrap_or_default());
            self.can_be_read_again()
                && self
                    .fold(
                        &selection,
                        &quiet,
                        |games: &mut usize, found| *games += found.hits.len(),
                        |a, b| a + b,
                    )
                    .is_ok_and(|games| games == 0)
        };
        for (name, may_be_event) in filter.names() {
            if is_unknown(&[("player", name.into())])
                && (!may_be_event || is_unknown(&[("event", name.into())]))
            {
                return format!("No player is called '{name}'.{}", self.nearest_names(name, task));
            }
        }
        self.unknown_theme(filter, task)
            .map_or("No game passes the filters.".into(), |fault| capitalised(fault) + ".")
    }

    /// Any word may be a puzzle's theme, so one is known to be wrong only where no game has a `Themes` tag.
    pub(crate) fn unknown_theme(&self, filter: &Filter, task: &Task) -> Option<String> {
        let theme = filter.puzzle_themes().next().filter(|_| self.can_be_read_again())?;
        let has_themes = |any: &mut bool, found: &Found| {
            *any |= found.hits.iter().any(|hit| found.block.table.exercise(hit.index).is_some())
        };
        let has_puzzles =
            self.fold(&Selection::default(), &task.without_notices(), has_themes, |a, b| a || b).ok()?;
        let names = Vec::from_iter(THEMES.iter().map(|theme| theme.name));
        (!has_puzzles).then(|| format!("there is no theme '{theme}'; try {}", names.join(", ")))
    }
}
