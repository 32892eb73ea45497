//! Joining two versions of a move's notes, so that nothing is lost and nothing is said twice.

use super::{Edit, Notes, SnapshotId, commands::is_verbatim};

/// The comments' words with one space between them, however they were wrapped.
pub(super) fn unwrapped(comments: &[impl AsRef<str>]) -> String {
    comments.iter().flat_map(|comment| comment.as_ref().split_whitespace()).collect::<Vec<_>>().join(" ")
}

/// Whether `text` is `start`, or goes on from it after a whole word.
fn goes_on_from(text: &str, start: &str) -> bool {
    text.strip_prefix(start).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// Where the first command or sentence of an unwrapped comment ends.
fn first_part_end(text: &str) -> usize {
    if is_verbatim(text) {
        return text.len();
    }
    if text.starts_with("[%") {
        return text.find(']').map_or(text.len(), |close| close + 1);
    }
    let prose = &text[..text.find("[%").unwrap_or(text.len())];
    // A stop after a move or its number ends no sentence.
    let ends_sentence = |&(at, _): &(usize, &str)| {
        prose[..at].ends_with(char::is_lowercase)
            && prose[at + 1..].strip_prefix(' ').is_some_and(|next| next.starts_with(char::is_uppercase))
    };
    prose.match_indices(['.', '!', '?']).find(ends_sentence).map_or(prose.len(), |(at, _)| at + 1)
}

fn parts(mut text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    while !text.is_empty() {
        let (part, rest) = text.split_at(first_part_end(text));
        parts.push(part.trim_end());
        text = rest.trim_start();
    }
    parts
}

/// Adds to `comments` what `theirs` say and `known` do not. `known` includes `comments`.
fn add_comments(comments: &mut Vec<String>, known: &[&String], theirs: &[String]) {
    if theirs.is_empty() || goes_on_from(&unwrapped(known), &unwrapped(theirs)) {
        return;
    }
    let known: Vec<_> = known.iter().map(|comment| unwrapped(&[comment])).collect();
    let known_parts: Vec<_> = known.iter().flat_map(|comment| parts(comment)).collect();
    let mut is_replaceable = vec![true; comments.len()];
    for comment in theirs {
        let text = unwrapped(&[comment]);
        let all = parts(&text);
        let is_new = |part: &&str| !known_parts.iter().any(|known| goes_on_from(known, part));
        let new: Vec<_> = all.iter().copied().filter(is_new).collect();
        if new.is_empty() {
            continue;
        }
        // A comment that was written on takes the place of its shorter self.
        let is_its_start = |&place: &usize| {
            let own = unwrapped(&comments[place..=place]);
            is_replaceable[place] && goes_on_from(&text, &own) && all.len() - new.len() <= parts(&own).len()
        };
        match (0..is_replaceable.len()).find(is_its_start) {
            Some(place) => {
                comments[place].clone_from(comment);
                is_replaceable[place] = false;
            }
            None if new.len() == all.len() => comments.push(comment.clone()),
            None => comments.push(new.join(" ")),
        }
    }
}

/// Gives the first of the twins the notes that none of them has.
pub(super) fn add_notes(edit: &mut Edit, twins: &[SnapshotId], theirs: &Notes) {
    if theirs == Notes::EMPTY {
        return;
    }
    let known: Vec<_> = twins.iter().map(|&twin| edit.game()[twin].notes().clone()).collect();
    edit.notes(twins[0], |notes| {
        if known.iter().all(|own| own == Notes::EMPTY) {
            notes.clone_from(theirs);
            return;
        }
        if notes.command("eval").is_none() {
            notes.eval_unit = theirs.eval_unit;
        }
        notes.nags.extend(theirs.nags.iter().filter(|nag| known.iter().all(|own| !own.nags.contains(nag))));
        let known_before: Vec<_> = known.iter().flat_map(|own| &own.before).collect();
        let known_after: Vec<_> = known.iter().flat_map(|own| &own.after).collect();
        add_comments(&mut notes.before, &known_before, &theirs.before);
        add_comments(&mut notes.after, &known_after, &theirs.after);
    });
}
