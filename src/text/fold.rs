//! The case of letters.

/// Text as searches compare it: without case or accents. It is never shown.
pub(crate) fn folded(text: &str) -> String {
    // Russian mostly leaves the dots off this letter, but the two would become different Latin ones.
    if !text.is_ascii() && text.contains(['ё', 'Ё']) {
        return folded(&text.replace('ё', "е").replace('Ё', "Е"));
    }
    deunicode::deunicode(text).to_lowercase()
}

/// The words with a capital first, as at the start of a message.
pub(crate) fn capitalised(words: impl ToString) -> String {
    let words = words.to_string();
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
