//! Filters as they are typed over the game list.

use super::{FILTERS, Term, tags};
use crate::library::FilterError;

/// Splits at the spaces that are not inside quotes, and drops the quotes.
fn words(typed: &str) -> Vec<String> {
    let mut is_quoted = false;
    let words = typed.split(|c| {
        is_quoted ^= c == '"';
        c == ' ' && !is_quoted
    });
    words.map(|word| word.replace('"', "")).filter(|word| !word.is_empty()).collect()
}

pub(super) fn terms(typed: &str) -> Result<Vec<Term>, FilterError> {
    let mut terms = Vec::new();
    for word in words(typed) {
        let Some((name, value)) = word.split_once(':') else {
            let switch = FILTERS.iter().find(|filter| filter.value_name.is_none() && filter.name == word);
            let are_years = word.len() > 4
                && word.split(['-', '.']).all(|end| matches!(end.len(), 0 | 4))
                && tags::number_range(&word).is_some();
            terms.push(match switch {
                Some(switch) => Term { name: Some(switch.name), value: String::new() },
                None if are_years => Term { name: Some("year"), value: word },
                // Won is a surname too, so the word is an outcome only after a name.
                None if !terms.is_empty() && tags::halves_named(&word).is_some() => {
                    Term { name: Some("outcome"), value: word }
                }
                None => Term { name: None, value: word },
            });
            continue;
        };
        // The value has not been typed yet.
        if value.is_empty() {
            continue;
        }
        let name = match name {
            "elo" => "min-elo",
            "motif" => "theme",
            name => name,
        };
        let Some(definition) = FILTERS.iter().find(|definition| definition.name.eq_ignore_ascii_case(name))
        else {
            return Err(FilterError::Unknown(name.into()));
        };
        terms.push(Term { name: Some(definition.name), value: value.to_owned() });
    }
    Ok(terms)
}
