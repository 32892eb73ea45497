//! Text for comparing.

/// Text as searches compare it: without case or accents. It is never shown.
pub(crate) fn folded(text: &str) -> String {
    deunicode::deunicode(text).to_lowercase()
}
