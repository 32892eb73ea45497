//! Players' names, in the many ways that files spell them.

use crate::{order::OrderBy, text::folded};

/// Words that some files put before a name.
const TITLES: [&str; 9] = ["gm", "im", "fm", "cm", "wgm", "wim", "wfm", "wcm", "dr"];
/// A given name of up to this many letters may stand for a longer one, as in `Polgar,Ju`.
const ABBREVIATION: usize = 2;
/// A name of more words than this is a team's or a sentence, and is compared only as text.
const MOST_WORDS: usize = 8;
/// A number this long beside a name is a rating. A shorter one is part of the name.
const RATING_DIGITS: usize = 3;

/// One way to take a name apart.
#[derive(Clone, Debug, PartialEq)]
struct NameParts {
    /// Without spaces or hyphens.
    surname: String,
    given: Vec<String>,
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    let is_rating =
        |word: &str| word.len() >= RATING_DIGITS && word.bytes().all(|byte| byte.is_ascii_digit());
    words.filter(|word| !word.is_empty() && !is_rating(word)).map(str::to_owned).collect()
}

fn without_title(mut words: Vec<String>, fewest_left: usize) -> Vec<String> {
    if words.len() > fewest_left && TITLES.contains(&words[0].as_str()) {
        words.remove(0);
    }
    words
}

/// A comma says which part is the surname. Without one it may stand first or last.
fn readings(folded_name: &str) -> Vec<NameParts> {
    if let Some((surname, given)) = folded_name.split_once(',') {
        return vec![NameParts { surname: without_title(words(surname), 1).concat(), given: words(given) }];
    }
    if !folded_name.trim().contains([' ', '.']) {
        // A name from a chess site, such as `anna_2010`, is one word.
        return vec![NameParts {
            surname: folded_name.replace(|c: char| !c.is_alphanumeric(), ""),
            given: Vec::new(),
        }];
    }
    let words = without_title(words(folded_name), 2);
    let mut readings = vec![NameParts { surname: words.concat(), given: Vec::new() }];
    if words.len() <= MOST_WORDS {
        for cut in 1..words.len() {
            let (front, back) = words.split_at(cut);
            readings.push(NameParts { surname: back.concat(), given: front.to_vec() });
            readings.push(NameParts { surname: front.concat(), given: back.to_vec() });
        }
    }
    // An initial is no surname.
    readings.retain(|reading| reading.surname.len() > 1 || reading.given.is_empty());
    readings
}

/// A player, as far as a name tells.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ParsedName {
    readings: Vec<NameParts>,
    /// The last word, if nothing says which part of the name is the surname.
    last_word: Option<String>,
    /// One word in lower case is a name on a site, and not the surname of someone else in the file.
    is_account: bool,
}

impl ParsedName {
    pub(crate) fn new(name: &str) -> Self {
        let is_account = name.starts_with(char::is_lowercase) && !name.contains([' ', ',', '.']);
        let name = folded(name);
        let readings = readings(&name);
        let last_word = if readings.len() > 1 { words(&name).pop() } else { None };
        Self { readings, last_word, is_account }
    }

    /// Whether the two names can be one person's.
    pub(crate) fn may_be(&self, other: &Self) -> bool {
        if self.is_account || other.is_account {
            return self.readings == other.readings;
        }
        self.has_surname_of(other) && !self.has_other_given_name_than(other)
    }

    /// Every surname that the name may have.
    pub(crate) fn surnames(&self) -> impl Iterator<Item = &str> {
        self.readings.iter().map(|reading| reading.surname.as_str())
    }

    /// Whether the name says anything, unlike `?`.
    pub(crate) fn is_known(&self) -> bool {
        self.surnames().any(|surname| !surname.is_empty())
    }

    /// Whether both names have a given name, and those cannot be the same.
    pub(crate) fn has_other_given_name_than(&self, other: &Self) -> bool {
        if std::ptr::eq(self, other) {
            return false;
        }
        let pairs =
            || self.readings.iter().flat_map(|ours| other.readings.iter().map(move |theirs| (ours, theirs)));
        let agree = |(ours, theirs): (&NameParts, &NameParts)| ours.may_have_given_name_of(theirs);
        if self.has_surname_of(other) {
            return !pairs().filter(|(ours, theirs)| ours.surname == theirs.surname).any(agree);
        }
        // Nothing tells whether `Wang Hao` and `Wang Yue` differ in a given name, or by a misprint.
        let is_unsure = |person: &Self| {
            person.last_word.is_some() || person.surnames().any(|account| account.contains(char::is_numeric))
        };
        if is_unsure(self) && is_unsure(other) {
            return true;
        }
        let mut named =
            pairs().filter(|(ours, theirs)| !ours.given.is_empty() && !theirs.given.is_empty()).peekable();
        named.peek().is_some() && !named.any(agree)
    }

    pub(crate) fn has_surname_of(&self, other: &Self) -> bool {
        if std::ptr::eq(self, other) {
            return true;
        }
        // `Anna Berg` and `Anna Holm` share a word, so with no comma in either the rest must agree too.
        let is_certain = |ours: &NameParts, theirs: &NameParts| {
            let (ours_given, theirs_given) = (ours.given.concat(), theirs.given.concat());
            let is_last_in_both =
                self.last_word.as_ref() == Some(&ours.surname) && self.last_word == other.last_word;
            is_last_in_both || ours_given.starts_with(&theirs_given) || theirs_given.starts_with(&ours_given)
        };
        let has_doubt = self.last_word.is_some() && other.last_word.is_some();
        self.readings.iter().any(|ours| {
            let agrees = |theirs: &NameParts| {
                ours.surname == theirs.surname && (!has_doubt || is_certain(ours, theirs))
            };
            other.readings.iter().any(agrees)
        })
    }
}

/// How well a name that matches a query fits it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Closeness {
    InsideWords,
    WholeWords,
    WholeName,
}

/// A name that someone looks for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NameQuery {
    text: String,
    /// The readings that have both a surname and a given name.
    readings: Vec<NameParts>,
    /// A name that has none of these words cannot be another spelling.
    telling_words: Vec<String>,
    /// Once it is known who is meant: that person's spellings, and no others match.
    only: Option<Vec<String>>,
}

impl NameQuery {
    pub(crate) fn new(typed: &str) -> Self {
        let text = folded(typed);
        let mut readings = readings(&text);
        readings.retain(|reading| !reading.given.is_empty());
        let mut telling_words = if readings.is_empty() { Vec::new() } else { words(&text) };
        telling_words.retain(|word| word.len() > 1);
        Self { text, readings, telling_words, only: None }
    }

    pub(crate) fn exactly(spellings: Vec<String>) -> Self {
        Self { only: Some(spellings), ..Self::new("") }
    }

    pub(crate) fn has_given_name(&self) -> bool {
        !self.readings.is_empty()
    }

    /// For a name that matches.
    pub(crate) fn closeness(&self, name: &str) -> Closeness {
        let (part, name) = (self.text.trim(), folded(name));
        let [mut typed_words, mut own_words] = [words(part), words(&name)];
        typed_words.order_by(Ord::cmp);
        own_words.order_by(Ord::cmp);
        // An initial, as in `Berg, A`, is meant to be the start of a longer word.
        let last_word = part.rsplit([' ', ',']).next();
        let ends_in_initial = last_word.is_some_and(|word| word.len() <= ABBREVIATION && word != part);
        let is_whole = name.trim() == part || (self.has_given_name() && typed_words == own_words);
        if is_whole && !(ends_in_initial && typed_words.iter().any(|word| word.len() == 1)) {
            return Closeness::WholeName;
        }
        let in_word = |c: char| c.is_alphanumeric() || c == '_';
        let is_inside = |(at, _): (usize, &str)| {
            name[..at].ends_with(in_word)
                || (name[at + part.len()..].starts_with(in_word) && !ends_in_initial)
        };
        if name.contains(part) && name.match_indices(part).all(is_inside) {
            Closeness::InsideWords
        } else {
            Closeness::WholeWords
        }
    }

    /// Whether it matches by more than some letters inside a word, as `ann` does in `hannah77`.
    pub(crate) fn matches_words_of(&self, name: &str) -> bool {
        self.matches(name) && self.closeness(name) > Closeness::InsideWords
    }

    /// Whether the name holds the typed text, or is the same person's in another spelling.
    pub(crate) fn matches(&self, name: &str) -> bool {
        if let Some(spellings) = &self.only {
            return spellings.iter().any(|spelling| spelling == name);
        }
        let name = folded(name);
        if name.contains(&self.text) {
            return true;
        }
        if !self.telling_words.iter().any(|word| name.contains(word)) {
            return false;
        }
        let is_wanted = |found: &NameParts| self.readings.iter().any(|wanted| wanted.accepts(found));
        readings(&name).iter().any(is_wanted)
    }
}

impl NameParts {
    /// An initial stands for any name, but `Daniel` is not `Daniela`.
    fn may_have_given_name_of(&self, other: &Self) -> bool {
        let abbreviates = |short: &str, long: &str| short.len() <= ABBREVIATION && long.starts_with(short);
        let agree = |(a, b): (&String, &String)| a == b || abbreviates(a, b) || abbreviates(b, a);
        self.given.concat() == other.given.concat() || self.given.iter().zip(&other.given).all(agree)
    }

    /// What was typed may be the start of a given name, and what was found may be its initial.
    fn accepts(&self, found: &Self) -> bool {
        if self.surname != found.surname || found.given.is_empty() {
            return false;
        }
        let agree = |(typed, found): (&String, &String)| {
            found.starts_with(typed) || (found.len() <= ABBREVIATION && typed.starts_with(found))
        };
        self.given.concat() == found.given.concat() || self.given.iter().zip(&found.given).all(agree)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn surnames_agree_wherever_they_stand() {
        let agree = |ours, theirs| ParsedName::new(ours).has_surname_of(&ParsedName::new(theirs));
        for (ours, theirs) in [
            ("Berg, Anna", "BERG,P"),
            ("Anna Berg", "Berg, A"),
            ("Anna Berg", "A. Berg"),
            ("Hou Yifan", "Hou,Y"),
            ("Hou Yifan", "Hou Y"),
            ("Vachier Lagrave,M", "Vachier-Lagrave"),
            ("?", ""),
        ] {
            assert!(agree(ours, theirs) && agree(theirs, ours), "{ours} and {theirs}");
        }
        for (ours, theirs) in
            [("Anna Berg", "Anna Borg"), ("Player 1", "Player 2"), ("anna_2010", "anna_2011"), ("?", "Berg")]
        {
            assert!(!agree(ours, theirs) && !agree(theirs, ours), "{ours} and {theirs}");
        }
    }

    #[test]
    fn names_that_may_be_of_two_people_stay_apart() {
        let differ = |ours, theirs| ParsedName::new(ours).has_other_given_name_than(&ParsedName::new(theirs));
        assert!(differ("Wang Hao", "Wang Yue") && differ("anna2010", "anna2012"));
        assert!(!differ("Wang Hao", "Hao Wang") && !differ("Morphy, Paul", "Murphy, Paul"));
    }

    #[test]
    fn a_name_is_found_in_any_spelling() {
        for typed in ["Berg, Anna", "Anna Berg", "berg,anna", "Berg, A.", "BERG ANNA"] {
            let query = NameQuery::new(typed);
            for name in
                ["Berg,Anna", "Anna Berg", "Berg, A.", "Berg A", "A. Berg", "WFM Anna Bérg", "Berg, Anna M."]
            {
                assert!(query.matches(name), "{typed} misses {name}");
            }
            for name in
                ["Berg, Per", "Berg, P.", "Bergman, Anna", "Anna Holm", "Berg", "Holm, A.", "Per Berg"]
            {
                assert!(!query.matches(name), "{typed} finds {name}");
            }
        }
        assert!(!NameQuery::new("Berg, Anna").matches("Berg, Anders"));
        assert!(NameQuery::new("Loek van Wely").matches("Van Wely,L"));
        assert!(NameQuery::new("Vachier-Lagrave, Maxime").matches("Vachier Lagrave,M"));
        assert!(NameQuery::new("Judit Polgar").matches("Polgar,Ju"));
        assert!(NameQuery::new("asparo").matches("Kasparov,G"));
    }
}
