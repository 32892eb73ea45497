use textwrap::{Options, WordSplitter};

/// Lines of at most `width` columns. A move's number stays with its move.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<String> {
    const GLUE: char = '\u{a0}';
    let mut glued = String::new();
    for word in text.split_inclusive(' ') {
        match word.strip_suffix(". ").filter(|number| number.trim_end_matches('.').parse::<u8>().is_ok()) {
            Some(number) => glued += &format!("{number}.{GLUE}"),
            None => glued += word,
        }
    }
    let options = Options::new(width.max(1)).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(&glued, options).iter().map(|line| line.replace(GLUE, " ")).collect()
}
